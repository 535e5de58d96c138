//! Which way shells face.

use std::f64::consts::PI;

use evalmesh::mesh::Mesh;
use fastrand::Rng;

use crate::audit::{assert_near, audit_in, flips, sound, volume};
use crate::shapes::{Net, cube, cuboid, mesh, panel, placed, scrambled, sphere, torus};

/// Meshes some shells together, and says of each whether it faces out.
fn outward(shells: &[Vec<Net>]) -> Vec<bool> {
    let mut rng = Rng::with_seed(6);
    let mesh = mesh(&Vec::from_iter(shells.iter().flat_map(|nets| scrambled(nets, &mut rng))), 3);
    assert!(mesh.faces.iter().all(|face| face.closed));
    let mut end = 0;
    let faces_out = |nets: &Vec<Net>| {
        end += nets.len();
        volume(&mesh, end - nets.len()..end) > 0.
    };
    shells.iter().map(faces_out).collect()
}

#[test]
fn a_lone_patch_is_counter_clockwise_about_du_cross_dv() {
    let mesh = mesh(&[panel([0., 2.])], 1);
    assert_eq!(mesh.positions, [[0., 0., 0.], [0., 2., 0.], [2., 0., 0.], [2., 2., 0.]]);
    assert_eq!(mesh.normals, [[0., 0., 1.]; 4]);
    assert_eq!((sound(&mesh).area, mesh.faces[0].closed, mesh.faces[0].flipped), (4., false, false));
    assert_eq!(mesh.bounds(), Some([[0.; 3], [2., 2., 0.]]));
    assert_eq!(Mesh::default().bounds(), None);
}

#[test]
fn an_open_shell_keeps_the_side_of_most_of_its_area() {
    let mesh = mesh(&[panel([0., 1.]), panel([1., 2.]), panel([5., 2.])], 2);
    assert_eq!((flips(&mesh), sound(&mesh).open_edges), (vec![true, true, false], 16));
    assert!(mesh.normals.iter().all(|&normal| normal == [0., 0., -1.]));
}

#[test]
fn a_tie_goes_to_the_first_face() {
    assert_eq!(flips(&mesh(&[panel([0.3, 0.2]), panel([0.1, 0.2])], 2)), [false, true]);
}

#[test]
fn an_open_bowl_that_faces_in_is_left_so() {
    let bowl = Vec::from_iter(sphere().into_iter().skip(1).map(Net::reversed));
    assert_eq!(flips(&mesh(&bowl, 4)), [false; 7]);
}

#[test]
fn nested_shells_alternate() {
    let shells = [cube(-2., 2.), placed(&sphere(), 9., [0.; 3]), sphere(), cube(-3., 3.), cube(3.5, 4.)];
    assert_eq!(outward(&shells), [true, true, false, false, false]);
}

#[test]
fn a_thin_wall_still_has_a_cavity() {
    assert_eq!(outward(&[sphere(), placed(&sphere(), 0.99, [0.004, 0., 0.001])]), [true, false]);
    assert_eq!(outward(&[cube(0., 1.), cube(1e-9, 1. - 1e-9)]), [true, false]);
}

#[test]
fn cavities_are_found_at_any_scale_and_distance() {
    for (scale, offset) in [(1e-200, 0.), (1e200, 0.), (1., 1e9)] {
        let nets = placed(&[placed(&sphere(), 2., [0.; 3]), sphere()].concat(), scale, [offset; 3]);
        assert_eq!(flips(&mesh(&nets, 2)), [[false; 8], [true; 8]].concat());
    }
}

#[test]
fn a_ball_is_a_cavity_in_a_ring_but_not_in_its_hole() {
    let shells = [torus(), placed(&sphere(), 0.5, [3., 0., 0.]), placed(&sphere(), 0.5, [0.; 3])];
    assert_eq!(outward(&shells), [true, false, true]);
}

#[test]
fn shells_that_cross_or_touch_are_no_cavities() {
    // Every corner of the bar is inside the ring, but it spans the hole.
    assert_eq!(outward(&[torus(), cuboid([-3., -0.1, -0.1], [3., 0.1, 0.1])]), [true; 2]);
    assert_eq!(outward(&[sphere(), cube(0., 0.6)]), [true; 2]);
    for other in
        [cube(1., 5.), cube(4., 5.), cuboid([1., 1., 0.], [2.; 3]), cuboid([4., 4., 0.], [5., 5., 4.])]
    {
        assert_eq!(outward(&[cube(0., 4.), other]), [true; 2]);
    }
}

#[test]
fn a_fin_does_not_open_a_solid() {
    let fin = Net::new(&[[[0., 0., 0.], [0., 1., 0.]], [[-1., 0., -1.], [-1., 1., -1.]]]);
    let mesh = mesh(&[cube(0., 1.), vec![fin]].concat(), 2);
    assert_eq!(
        Vec::from_iter(mesh.faces.iter().map(|face| face.closed)),
        [true, true, true, true, true, true, false]
    );
    assert_near(volume(&mesh, 0..6), 1., 1e-14);
}

#[test]
fn solids_that_share_a_wall_face_out() {
    let blocks = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [1., 1., 0.], [1., 1., 1.]];
    let nets = Vec::from_iter(blocks.iter().flat_map(|&offset| placed(&cube(0., 1.), 1., offset)));
    for seed in 0..20 {
        let audit = audit_in(&mesh(&scrambled(&nets, &mut Rng::with_seed(seed)), 2), 1.);
        assert_eq!((audit.open_edges, audit.clashes), (0, 0));
        assert_near(audit.volume, 5., 1e-12);
    }
}

#[test]
fn a_mobius_strip_clashes_along_one_edge_only() {
    let rung = |k: u8| {
        let angle = f64::from(k) * PI / 4.;
        [-1., 1.].map(|s| {
            let radius = 3. + s * (angle / 2.).cos();
            [radius * angle.cos(), radius * angle.sin(), s * (angle / 2.).sin()]
        })
    };
    let nets = Vec::from_iter((0..8).map(|k| Net::new(&[rung(k), rung(k + 1)])));
    let audit = audit_in(&mesh(&scrambled(&nets, &mut Rng::with_seed(7)), 4), 1.);
    assert_eq!((audit.open_edges, audit.clashes, audit.backward, audit.euler), (64, 4, 0, 0));
}
