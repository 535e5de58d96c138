//! Poles, repeated corners and faces without area.

use evalmesh::bezier::{Curve, MAX_ORDER, Patch};
use evalmesh::mesh::{Face, Part, Wire};

use crate::audit::{assert_near, audit_in, sound};
use crate::shapes::{Net, cube, grid, mesh, model_of, panel};

/// A net in all eight ways of running u and v.
fn symmetries(net: Net) -> impl Iterator<Item = Net> {
    (0..8).map(move |k| {
        (0..k).fold(net.clone(), |net, step| if step % 2 == 0 { net.reversed() } else { net.transposed() })
    })
}

#[test]
fn a_tip_has_no_collapsed_triangles() {
    for net in symmetries(Net::new(&[[[0., 0., 0.], [1., 2., 0.]], [[2., 0., 0.], [1., 2., 0.]]])) {
        for (segments, triangles) in [(1, 1), (2, 6), (5, 45)] {
            let mesh = mesh(std::slice::from_ref(&net), segments);
            assert_eq!((mesh.triangles.len(), mesh.open_edges), (triangles, 3 * segments));
            assert_near(sound(&mesh).area, 2., 1e-14);
        }
    }
}

#[test]
fn a_straight_corner_is_not_cut_off() {
    for net in symmetries(Net::new(&[[[0., 0., 0.], [-1., 0., 0.]], [[1., 0., 0.], [0., 1., 0.]]])) {
        for segments in 1..5 {
            assert_near(sound(&mesh(std::slice::from_ref(&net), segments)).area, 1., 1e-14);
        }
    }
}

#[test]
fn a_concave_cell_is_cut_along_its_inner_diagonal() {
    let dart = [
        [[0., 0., 0.], [-1., 1., 0.], [-2., -0.2, 0.]],
        [[1., 1., 0.], [0., 2., 0.], [-2., 3., 0.]],
        [[2., -0.2, 0.], [2., 3., 0.], [0., 4., 0.]],
    ];
    for net in symmetries(Net::new(&dart)) {
        assert_near(audit_in(&mesh(&[net], 1), 1.).area, 8., 1e-14);
    }
}

#[test]
fn repeated_corner_points_give_sound_triangles() {
    let ends = [0., 0., 3., 3.];
    let mut rows = ends.map(|x| ends.map(|y| [x, y, 0.]));
    (rows[1][1], rows[1][2], rows[2][1], rows[2][2]) =
        ([1., 1., 0.], [1., 2., 0.], [2., 1., 0.], [2., 2., 0.]);
    for segments in [1, 2, 3, 16, 64] {
        let mesh = mesh(&[Net::new(&rows)], segments);
        assert_eq!(mesh.triangles.len(), 2 * segments * segments);
        assert_near(sound(&mesh).area, 9., 1e-11);
    }
}

#[test]
fn a_pinch_inside_a_face_is_welded() {
    let arc = [[1., 0., 1.], [1., 1., 1.], [0., 1., 1.]];
    let double_cone = Net::new(&[arc, arc.map(|point| point.map(|x| -x))]).placed(0.7, [0.1, 0.2, 0.3]);
    let mesh = mesh(&[double_cone], 6);
    assert_eq!((mesh.triangles.len(), audit_in(&mesh, 1.).open_edges), (72 - 12, 24));
}

#[test]
fn faces_without_area_are_reported_and_disturb_nothing() {
    let point = Net::new(&[[[1.; 3]]]);
    let along_an_edge = Net::new(&[[[0.; 3], [1., 0., 0.]]; 2]);
    let slanted_line = Net::new(&[[0., 0.3], [0.7, 1.1]].map(|row| row.map(|t| [0.1 + t, 0.3 * t, 0.7 * t])));
    let mesh = mesh(&[vec![point, along_an_edge], cube(0., 1.), vec![slanted_line]].concat(), 3);
    assert_eq!(
        Vec::from_iter(mesh.faces_without_area()),
        [0, 1, 8].map(|index| Part::Face { index, name: None })
    );
    assert_near(sound(&mesh).volume, 1., 1e-14);
}

#[test]
fn a_thin_face_is_still_a_face() {
    assert_eq!(mesh(&[panel([0., 1e-10])], 4).triangles.len(), 32);
}

#[test]
fn a_lens_that_the_grid_flattens_goes_without_a_crack() {
    let arc = |bulge: f64| [[0., 0., 0.], [bulge, 1., 0.], [0., 2., 0.]];
    let line = |x: f64| [[x, 0., 0.], [x, 1., 0.], [x, 2., 0.]];
    let nets = [[line(-2.), arc(-1.)], [arc(-1.), arc(1.)], [arc(1.), line(2.)]].map(|rows| Net::new(&rows));
    let mesh = mesh(&nets, 1);
    assert_eq!(Vec::from_iter(mesh.faces_without_area()), [Part::Face { index: 1, name: None }]);
    assert_eq!((sound(&mesh).open_edges, sound(&mesh).area), (6, 8.));
}

#[test]
fn a_line_of_the_highest_order_has_no_area() {
    let points = Vec::from_iter((0..MAX_ORDER.pow(2)).map(|k| [1., 2., 3.].map(|x| x * k as f64)));
    let line = Face::new(Patch::new([MAX_ORDER; 2], &points).unwrap());
    let mesh = model_of([panel([0., 1.]).face(), line]).mesh(&grid(2)).unwrap();
    assert_eq!(Vec::from_iter(mesh.faces_without_area()), [Part::Face { index: 1, name: None }]);
}

#[test]
fn the_domain_makes_no_difference_however_coarse_or_vast() {
    let over = |domain: [f64; 2]| {
        let mut face = panel([0., 1.]).face();
        face.surface = face.surface.pieces()[0].clone().with_domain(domain, domain).unwrap().into();
        face.texture = Some(
            Patch::new([2, 1], &[[0., 1.], [3., 5.]]).unwrap().with_domain(domain, domain).unwrap().into(),
        );
        let mut model = model_of([face]);
        model.curves.push(Wire::new(Curve::new(&[[0.; 3], [1.; 3]]).unwrap().with_domain(domain).unwrap()));
        model.mesh(&grid(7)).unwrap()
    };
    for domain in [[1e16, 1e16 + 2.], [0., 1e308], [0.7, -0.1]] {
        assert!(over(domain) == over([0., 1.]), "{domain:?}");
    }
}

/// Two faces, whose semicircles each have a control point at infinity.
fn ball(radius: f64, centre: [f64; 3]) -> [Face; 2] {
    [1., -1.].map(|side| {
        let net = [[1., 0., 1.], [0., side, 0.], [-1., 0., 1.]].map(|[x, y, a]| {
            [[0., -1., 1.], [1., 0., 0.], [0., 1., 1.]].map(|[r, z, b]| {
                let (point, w) = ([x * r, y * r, z * a], a * b);
                let [x, y, z] = [0, 1, 2].map(|c| radius * point[c] + centre[c] * w);
                [x, y, z, w]
            })
        });
        Face::new(Patch::homogeneous([3, 3], [12, 4], net.as_flattened().as_flattened()).unwrap())
    })
}

#[test]
fn control_points_at_infinity_make_a_hollow_ball() {
    let centre = [3., 5., 7.];
    let mesh = model_of([ball(2., centre), ball(1., centre)].concat()).mesh(&grid(8)).unwrap();
    assert_eq!(sound(&mesh).open_edges, 0);
    for (face, signed_radius) in mesh.faces.iter().zip([2., 2., -1., -1.]) {
        for (vertex, c) in face.vertices.clone().flat_map(|vertex| [0, 1, 2].map(|c| (vertex, c))) {
            assert_near(
                mesh.positions[vertex][c],
                centre[c] + signed_radius * mesh.normals[vertex][c],
                1e-12,
            );
        }
    }
}
