//! Attribute maps, and curves.

use evalmesh::bezier::{Curve, Patch};
use evalmesh::mesh::{Model, Wire};

use crate::audit::{assert_near, flips, sound};
use crate::shapes::{cube, grid, mesh, model, model_of, panel, torus};

#[test]
fn corner_colours_blend_and_other_faces_are_white() {
    let mut model = model(&[panel([0., 2.]), panel([2., 4.])]);
    assert!(model.mesh(&grid(2)).unwrap().colors.is_empty());
    let corners = [[1., 0., 0., 1.], [0., 0., 1., 1.], [0., 1., 0., 1.], [0., 0., 0., 1.]];
    model.faces[0].color = Some(Patch::new([2, 2], &corners).unwrap().into());
    let colors = model.mesh(&grid(2)).unwrap().colors;
    assert_eq!((colors[4], colors[6]), ([0.25, 0.25, 0.25, 1.], [0., 1., 0., 1.]));
    assert_eq!(colors[9..], [[1.; 4]; 9]);
}

#[test]
fn each_map_takes_the_parameters_through_its_own_domain() {
    let identity = Patch::new([2, 2], &[[0., 0.], [0., 1.], [1., 0.], [1., 1.]]).unwrap();
    let faces = [([2., 4.], true), ([1., 0.], true), ([2., 4.], false)].map(|(u, is_mapped)| {
        let mut face = panel([0., 2.]).face();
        face.surface = face.surface.pieces()[0].clone().with_domain(u, [0., 1.]).unwrap().into();
        face.texture = is_mapped.then(|| identity.clone().with_domain([0., 4.], [1., 0.]).unwrap().into());
        face
    });
    let expected = [
        [[0.5, 1.], [0.5, 0.], [1., 1.], [1., 0.]],
        [[0.25, 1.], [0.25, 0.], [0., 1.], [0., 0.]],
        [[0., 0.], [0., 1.], [1., 0.], [1., 1.]],
    ];
    assert_eq!(model_of(faces).mesh(&grid(1)).unwrap().texture_coordinates, expected.as_flattened());
}

#[test]
fn mapped_normals_are_unit_and_set_the_winding() {
    for length in [1e-200, 1., -1., -1e200] {
        let mut model = model(&[panel([0., 2.])]);
        model.faces[0].normal =
            Some(Patch::new([2, 1], &[[0.; 3], [0., 3. * length, 4. * length]]).unwrap().into());
        let (mesh, sign) = (model.mesh(&grid(2)).unwrap(), f64::signum(length));
        assert_eq!((sound(&mesh).area, flips(&mesh)), (4., vec![length < 0.]));
        // Where the map is zero, the surface's own normal stands in.
        assert_eq!(mesh.normals[0], [0., 0., sign]);
        assert_near(mesh.normals[8][1], 0.6 * sign, 1e-15);
    }
}

#[test]
fn a_solid_turns_its_mapped_normals_outwards() {
    let mut model = model(&cube(-1., 1.));
    for face in &mut model.faces {
        let inward = Vec::from_iter(face.surface.control_points().map(|(point, _)| point.map(|x| -x)));
        face.normal = Some(Patch::new([2, 2], &inward).unwrap().into());
    }
    assert_near(sound(&model.mesh(&grid(3)).unwrap()).volume, 8., 1e-13);
}

#[test]
fn a_lone_faces_vertices_are_the_kernels_own() {
    let net = torus().swap_remove(0);
    let mesh = mesh(std::slice::from_ref(&net), 7);
    assert_eq!((mesh.positions, mesh.normals), net.face().surface.grid(7, 7).unwrap());
}

#[test]
fn curves_follow_the_faces_as_polylines() {
    let mut arc =
        Wire::new(Curve::rational(&[[5., 0., 0.], [5., 5., 0.], [0., 5., 0.]], &[1., 1., 2.]).unwrap());
    let mut model = model(&[panel([0., 2.])]);
    model.curves.push(arc.clone());
    arc.name = Some("arc".into());
    arc.normal = Some(Curve::new(&[[0., 0., 9.]]).unwrap().into());
    arc.color = Some(Curve::new(&[[0.; 4], [1.; 4]]).unwrap().with_domain([0., 2.]).unwrap().into());
    model.curves.push(arc);

    let mesh = model.mesh(&grid(2)).unwrap();
    let [plain, mapped] = &mesh.polylines[..] else { panic!("there are two curves") };
    assert_eq!((plain.vertices.clone(), plain.has_normals), (9..12, false));
    assert_eq!(
        (mapped.vertices.clone(), mapped.has_normals, mapped.name.as_deref()),
        (12..15, true, Some("arc"))
    );
    assert_eq!(mesh.positions[9..12], [[5., 0., 0.], [3., 4., 0.], [0., 5., 0.]]);
    assert_eq!(mesh.texture_coordinates[9..12], [[0., 0.], [0.5, 0.], [1., 0.]]);
    assert_eq!((mesh.normals[10], mesh.normals[13]), ([0.; 3], [0., 0., 1.]));
    assert_eq!((mesh.colors[10], mesh.colors[13]), ([1.; 4], [0.25; 4]));

    model.faces.clear();
    assert_eq!(model.mesh(&grid(2)).unwrap().positions, mesh.positions[9..]);
    assert!(Model::default().mesh(&grid(usize::MAX)).unwrap().positions.is_empty());
}
