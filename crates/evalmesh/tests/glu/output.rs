//! Primitives, attributes, display modes and culling.

use std::collections::BTreeSet;

use evalmesh::gl::{self, Primitive};
use evalmesh::glu::{self, Tessellation};

use crate::sampling::Random;
use crate::support::*;

const RED_TO_BLUE: &[f32] = &[1., 0., 0., 1., 1., 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 1.];

fn assert_values<const N: usize>(
    of: &Tessellation,
    values: &[[f32; N]],
    expected: impl Fn(f32, f32) -> [f32; N],
) {
    assert_eq!(values.len(), of.positions().len());
    for (value, &[x, y, _]) in values.iter().zip(of.positions()) {
        assert!(value.iter().zip(expected(x, y)).all(|(a, b)| (a - b).abs() < 1e-6), "{value:?} at {x}, {y}");
    }
}

#[test]
fn the_primitives_are_the_triangles_and_mostly_strips() {
    // A triangle, whichever corner it starts from.
    let key = |[a, b, c]: [[f32; 3]; 3]| {
        [[a, b, c], [b, c, a], [c, a, b]].map(|t| t.map(|p| p.map(f32::to_bits))).into_iter().min()
    };
    for seed in 0..20 {
        let mut nurbs = if seed % 2 == 0 { steps(8.) } else { sampling(glu::OBJECT_PARAMETRIC_ERROR, 0.002) };
        let tessellation = Random::new(seed).tessellate(&mut nurbs);
        let (mut reported, mut vertices) = (Vec::new(), 0);
        for (primitive, points) in Log::of(&tessellation).primitives {
            vertices += points.len();
            match primitive {
                Primitive::Triangles => reported.extend(points.as_chunks().0.iter().copied().map(key)),
                Primitive::TriangleStrip => reported
                    .extend(points.windows(3).enumerate().map(|(k, p)| key([p[k % 2], p[1 - k % 2], p[2]]))),
                other => panic!("{other:?}"),
            }
        }
        let mut expected =
            Vec::from_iter(corners(&tessellation).map(|t| key(t.map(|p| p.map(|x| x as f32)))));
        reported.sort();
        expected.sort();
        assert!(
            reported == expected && vertices < 2 * expected.len(),
            "seed {seed}: {vertices} {}",
            expected.len()
        );
    }
}

#[test]
fn each_attribute_has_its_own_knots_and_comes_before_the_position() {
    let mut nurbs = steps(4.);
    begin_square(&mut nurbs);
    bilinear(&mut nurbs, RED_TO_BLUE, gl::MAP2_COLOR_4).unwrap();
    bilinear(&mut nurbs, &[0., 0., 2., 0., 1., 2., 0., 0., 2., 0., 1., 2.], gl::MAP2_NORMAL).unwrap();
    bilinear(&mut nurbs, &[0., 1., 8., 9.], gl::MAP2_INDEX).unwrap();
    let knots: [&[f32]; 2] = [&[-1., -1., 0.5, 2., 2.], &[0., 1.]];
    nurbs.surface(knots, [1, 0], &[1.5, 0., 1.5], [2, 1], gl::MAP2_TEXTURE_COORD_1).unwrap();
    nurbs.end_surface().unwrap();

    let square = nurbs.take().unwrap();
    let attributes = square.attributes();
    assert_values(&square, &attributes.colors, |u, _| [1. - u, 0., u, 1.]);
    assert_values(&square, &attributes.normals, |_, v| [0., v, 2.]);
    assert_values(&square, &attributes.color_indices, |u, v| [8. * u + v]);
    assert_values(&square, &attributes.texture_coordinates, |u, _| [(u - 0.5).abs(), 0., 0., 1.]);
    assert_eq!(Log::of(&square).calls.replace("tcnv", "").replace("be", ""), "");

    assert_values(&square, &square.rendered_attributes(true).normals, |_, _| [0., 0., 1.]);
    assert_eq!(square.rendered_attributes(false).normals, attributes.normals);
}

#[test]
fn only_the_parameters_that_all_maps_share_are_drawn() {
    let mut nurbs = steps(4.);
    begin_square(&mut nurbs);
    nurbs.surface([&[0.5, 0.5, 1.5, 1.5], LINEAR], [8, 4], RED_TO_BLUE, [2, 2], gl::MAP2_COLOR_4).unwrap();
    nurbs.end_surface().unwrap();
    let half = nurbs.take().unwrap();
    assert_eq!(area(&half), 0.5);
    assert_values(&half, &half.attributes().colors, |u, _| [1.5 - u, 0., u - 0.5, 1.]);
}

#[test]
fn a_renderer_takes_missing_attributes_from_the_maps_of_the_gl() {
    let mut nurbs = steps(4.);
    begin_square(&mut nurbs);
    bilinear(&mut nurbs, RED_TO_BLUE, gl::MAP2_COLOR_4).unwrap();
    nurbs.end_surface().unwrap();
    let (square, mut context) = (nurbs.take().unwrap(), gl::Context::new());
    let bare = square.attributes_under(&context);
    assert!(bare.normals.is_empty() && bare.texture_coordinates.is_empty());

    let texture = [0., 0., 0., 1., 1., 0., 1., 1.];
    context.map2f(gl::MAP2_TEXTURE_COORD_2, 0., 2., 4, 2, 1., 0., 2, 2, &texture).unwrap();
    for flag in [gl::MAP2_TEXTURE_COORD_1, gl::MAP2_TEXTURE_COORD_2, gl::MAP2_COLOR_4, gl::AUTO_NORMAL] {
        context.enable(flag).unwrap();
    }
    let attributes = square.attributes_under(&context);
    assert_values(&square, &attributes.texture_coordinates, |u, v| [u / 2., 1. - v, 0., 1.]);
    assert_values(&square, &attributes.colors, |u, _| [1. - u, 0., u, 1.]);
    assert_values(&square, &attributes.normals, |_, _| [0., 0., 1.]);
}

#[test]
fn a_curve_is_one_strip_without_normals() {
    let mut nurbs = steps(2.);
    nurbs.begin_curve().unwrap();
    nurbs.curve(&[2., 2., 4., 4.], 5, &[0., 0., 0., 2., 9., 2., 0., 0., 2.], 2, gl::MAP1_VERTEX_4).unwrap();
    nurbs.curve(&[2., 2., 4., 4.], 8, RED_TO_BLUE, 2, gl::MAP1_COLOR_4).unwrap();
    nurbs.end_curve().unwrap();
    let line = nurbs.take().unwrap();
    let log = Log::of(&line);
    assert_eq!(log.calls, "bcvcvcvcvcve");
    assert_eq!(
        log.primitives,
        [(Primitive::LineStrip, [0., 0.25, 0.5, 0.75, 1.].map(|x| [x, 0., 0.]).into())]
    );
    assert_values(&line, &line.rendered_attributes(true).colors, |u, _| [1. - u, 0., u, 1.]);
    assert!(line.rendered_attributes(true).normals.is_empty());
}

fn length(outline: &Tessellation) -> f64 {
    let position = |k: u32| outline.positions()[k as usize].map(f64::from);
    let edges = BTreeSet::from_iter(outline.lines().iter().flat_map(|line| line.windows(2)));
    edges.iter().map(|edge| distance(position(edge[0]), position(edge[1]))).sum()
}

#[test]
fn a_patch_outline_is_the_borders_and_the_trims() {
    let mut nurbs = steps(8.);
    nurbs.set_property(glu::DISPLAY_MODE, glu::OUTLINE_PATCH as f32).unwrap();
    begin_square(&mut nurbs);
    for points in [rectangle([0., 1.], [0., 1.]), rectangle([0.7, 0.2], [0.2, 0.7])] {
        nurbs.begin_trim().and(polyline(&mut nurbs, &points)).and(nurbs.end_trim()).unwrap();
    }
    nurbs.end_surface().unwrap();
    let outline = nurbs.take().unwrap();
    assert!(outline.triangles().is_empty() && outline.lines().len() == 2);
    assert!((length(&outline) - 6.).abs() < 1e-5);

    // An octahedron is closed, with two poles, creases, and a seam that is the border on both sides.
    let ring = [[1., 0., 0.], [0., 1., 0.], [-1., 0., 0.], [0., -1., 0.], [1., 0., 0.]];
    let points = [[[0., 0., -1.]; 5], ring, [[0., 0., 1.]; 5]];
    let knots: [&[f32]; 2] = [&[0., 0., 1., 2., 2.], &[0., 0., 1., 2., 3., 4., 4.]];
    nurbs.surface(knots, [15, 3], points.as_flattened().as_flattened(), [2, 2], gl::MAP2_VERTEX_3).unwrap();
    let length = length(&nurbs.take().unwrap());
    assert!((length - 4. * 2_f64.sqrt()).abs() < 1e-5, "{length}");
}

#[test]
fn culling_drops_only_what_is_out_of_view() {
    let mut nurbs = steps(2.);
    nurbs.load_sampling_matrices(perspective(2.));
    let mut is_drawn = |culling: f32, [left, right]: [f32; 2], z: f32| {
        nurbs.set_property(glu::CULLING, culling).unwrap();
        bilinear(&mut nurbs, &[left, 0., z, left, 1., z, right, 0., z, right, 1., z], gl::MAP2_VERTEX_3)
            .unwrap();
        nurbs.take().is_some()
    };
    assert!(is_drawn(1., [2.4, 9.], 0.) && is_drawn(1., [-9., 9.], 0.) && is_drawn(0., [2.6, 9.], 0.));
    assert!(!is_drawn(1., [2.6, 9.], 0.) && !is_drawn(1., [-9., -2.6], 0.) && !is_drawn(1., [-1., 1.], 3.));
}
