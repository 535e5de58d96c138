//! `AUTO_NORMAL`.

use evalmesh::gl::*;

use crate::support::*;

const UP: [f32; 3] = [0., 0., 1.];
const RATIONAL: [f32; 16] = [0., 0., 0., 1., 3., 0., 1., 3., 0., 2., 1., 2., 0.5, 0.5, 2., 0.5];

fn automatic(target: Enum, orders: [i32; 2], points: &[f32]) -> Gl {
    let mut gl = new();
    gl.surface(target, orders, points);
    gl.enable(AUTO_NORMAL).unwrap();
    gl
}

/// The normals of a 4 × 4 mesh over the unit square.
fn mesh_normals(gl: &mut Gl) -> Vec<[f32; 3]> {
    gl.map_grid2f(4, 0., 1., 4, 0., 1.).unwrap();
    gl.eval_mesh2(POINT, 0, 4, 0, 4).unwrap();
    gl.vertices().iter().map(|vertex| vertex.normal).collect()
}

#[test]
fn it_beats_a_normal_map_on_surfaces_and_leaves_curves_alone() {
    let mut gl: Gl = square();
    gl.normal([1., 2., 3.]);
    gl.surface(MAP2_NORMAL, [1, 1], &[7., 8., 9.]);
    assert_eq!(gl.at2(0.5, 0.5).normal, [7., 8., 9.]);
    gl.enable(AUTO_NORMAL).unwrap();
    assert_eq!([gl.at2(0.5, 0.5).normal, gl.at1(0.5).normal], [UP, [1., 2., 3.]]);
    assert_eq!(mesh_normals(&mut gl), [UP; 25]);
    gl.curve(MAP1_NORMAL, &[4., 5., 6.]);
    assert_eq!(gl.at1(0.5).normal, [4., 5., 6.]);
}

#[test]
fn reversing_or_rescaling_a_domain_or_grid_neither_flips_nor_scales_it() {
    let rectangle = [0., 0., 0., 2., 0., 0., 0., 3., 0., 2., 3., 0.];
    let mut gl = automatic(MAP2_VERTEX_3, [2, 2], &rectangle);
    for (shader, normal) in [(false, UP), (true, [0., 0., 6.]), (false, UP)] {
        for [u1, u2, v1, v2] in [[0., 1., 0., 1.], [1., 0., 0., 1.], [0., 8., 0.5, 0.25], [4., 0., 2., 0.]] {
            gl.set_vertex_shader_active(shader);
            gl.map2f(MAP2_VERTEX_3, u1, u2, 3, 2, v1, v2, 6, 2, &rectangle).unwrap();
            assert_eq!(mesh_normals(&mut gl), [normal; 25]);
            gl.map_grid2f(2, 4., 0., 2, 0., 1.).unwrap();
            assert_eq!(gl.points(|gl| gl.eval_point2(1, 1))[0].normal, normal);
        }
    }
}

#[test]
fn a_rational_normal_is_that_of_the_divided_surface_whatever_the_sign_of_w() {
    for sign in [1., -1.] {
        let mut gl = automatic(MAP2_VERTEX_4, [2, 2], &RATIONAL.map(|x| sign * x));
        let vertex = gl.at2(0.5, 0.5);
        assert_eq!(vertex.homogeneous, [0.875, 0.625, 1., 1.625].map(|x| sign * x));
        assert_near(vertex.normal, [-0.581729, -0.705126, 0.405448], 1e-6);

        // (w·Pu − wu·P) × (w·Pv − wv·P) / w⁴, with both factors worked out by hand.
        let (a, b) = ([2.625, -1.375, 1.375], [-1.375, 2.5, 2.375]);
        let raw = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| (a[i] * b[j] - a[j] * b[i]) / 1.625f64.powi(4));
        gl.set_vertex_shader_active(true);
        assert_near(gl.at2(0.5, 0.5).normal, raw, 1e-6);
    }
}

#[test]
fn a_vertex_shader_does_not_affect_mapped_normals() {
    let mut gl: Gl = square();
    gl.surface(MAP2_NORMAL, [1, 1], &[7., 8., 9.]);
    gl.set_vertex_shader_active(true);
    assert_eq!(mesh_normals(&mut gl), [[7., 8., 9.]; 25]);
}

#[test]
fn a_collapsed_edge_gets_its_limit() {
    let mut gl = automatic(MAP2_VERTEX_3, [2, 2], &[0., 0., 0., 2., 0., 0., 1., 2., 0., 1., 2., 0.]);
    let tip = gl.at2(0.5, 1.);
    assert_eq!((tip.position, tip.normal), ([1., 2., 0.], UP));
    assert_eq!(mesh_normals(&mut gl), [UP; 25]);
}

#[test]
fn the_pole_of_a_sphere_far_from_the_origin_gets_its_limit_in_both_precisions() {
    let arc = [(1., 0., 1.), (1., 1., 0.5f64.sqrt()), (0., 1., 1.)];
    for side in [1., -1.] {
        // An octant of the unit sphere at (3, 5, 7). Mirroring y with z keeps the normal outward.
        let point = |(x, y, wu): (f64, f64, f64), (r, z, wv): (f64, f64, f64)| {
            [3. + x * r, 5. + side * y * r, 7. + side * z, 1.].map(|c| c * wu * wv)
        };
        let net: Vec<f64> = arc.iter().flat_map(|&v| arc.map(|u| point(u, v))).flatten().collect();
        let mut gl = automatic(MAP2_VERTEX_4, [3, 3], &net.iter().map(|&x| x as f32).collect::<Vec<_>>());
        mesh_normals(&mut gl)[20..].iter().for_each(|&normal| assert_near(normal, [0., 0., side], 1e-5));
        gl.map2d(MAP2_VERTEX_4, 0., 1., 4, 3, 0., 1., 12, 3, &net).unwrap();
        mesh_normals(&mut gl)[20..].iter().for_each(|&normal| assert_near(normal, [0., 0., side], 1e-13));
    }
}

#[test]
fn a_weight_of_zero_gives_no_nan() {
    let mut gl = automatic(MAP2_VERTEX_4, [2, 2], &RATIONAL);
    for corners in [1, 2, 4] {
        let mut net = RATIONAL;
        net.iter_mut().skip(3).step_by(4).take(corners).for_each(|w| *w = 0.);
        gl.surface(MAP2_VERTEX_4, [2, 2], &net);
        let normals = mesh_normals(&mut gl);
        assert!(normals.as_flattened().iter().all(|x| x.is_finite()), "{normals:?}");
    }
}

#[test]
fn an_order_of_one_gives_a_zero_normal_and_the_same_position() {
    for orders in [[1, 1], [1, 2], [2, 1]] {
        for shader in [false, true] {
            let mut gl = automatic(MAP2_VERTEX_3, orders, &[1., 2., 3., 5., 4., 3.]);
            gl.set_vertex_shader_active(shader);
            assert_eq!(mesh_normals(&mut gl), [[0.; 3]; 25]);
            let with = gl.at2(0.5, 0.5);
            gl.disable(AUTO_NORMAL).unwrap();
            let middle = if orders == [1, 1] { [1., 2., 3.] } else { [3.; 3] };
            assert_eq!([with.normal, with.position, gl.at2(0.5, 0.5).position], [[0.; 3], middle, middle]);
        }
    }
}

#[test]
fn it_is_unit_length_at_any_scale() {
    for side in [1e-36, 1e-12, 1e10, 1e37] {
        let mut gl = automatic(MAP2_VERTEX_3, [2, 2], &SQUARE.map(|x| x * side));
        assert_eq!(gl.at2(0.5, 0.5).normal, UP, "side {side}");
        assert_eq!(mesh_normals(&mut gl), [UP; 25], "side {side}");
    }
}
