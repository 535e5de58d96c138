//! The initial state, and defining maps.

use evalmesh::gl::*;

use crate::support::*;

const INITIAL: [&[f32]; 9] = [
    &[1., 1., 1., 1.],
    &[1.],
    &[0., 0., 1.],
    &[0.],
    &[0., 0.],
    &[0., 0., 0.],
    &[0., 0., 0., 1.],
    &[0., 0., 0.],
    &[0., 0., 0., 1.],
];

#[test]
fn every_map_starts_as_one_point_over_the_unit_domain() {
    let gl = new();
    assert_eq!(targets().count(), 18);
    for (target, point) in targets().zip(INITIAL.iter().cycle()) {
        let axes = 1 + usize::from(is_surface(target));
        assert_eq!(gl.get_map::<f32>(target, COEFF).unwrap(), *point);
        assert_eq!(gl.get_map::<i32>(target, ORDER).unwrap(), [1].repeat(axes));
        assert_eq!(gl.get_map::<f32>(target, DOMAIN).unwrap(), [0., 1.].repeat(axes));
    }
}

#[test]
fn a_map_never_defined_yields_its_initial_point() {
    let mut gl = new();
    gl.color([0.5; 4]);
    gl.normal([0.5; 3]);
    gl.tex_coord([0.5; 4]);
    gl.index(0.5);
    targets().try_for_each(|target| gl.enable(target)).unwrap();
    let mut initial = Vertex::default();
    initial.evaluated = Attributes { normal: true, color: true, texture: true, index: true };
    assert_eq!([gl.at1(0.3), gl.at2(0.3, 7.)], [initial; 2]);
}

#[test]
fn the_eighteen_maps_are_independent() {
    let mut gl = new();
    let point = |target| vec![target as f32; components(target)];
    for target in targets() {
        match is_surface(target) {
            true => gl.surface(target, [1, 1], &point(target)),
            false => gl.curve(target, &point(target)),
        }
    }
    targets().for_each(|target| assert_eq!(gl.get_map(target, COEFF), Ok(point(target))));
}

#[test]
fn defining_a_map_copies_its_points_and_leaves_its_flag() {
    for enabled in [false, true] {
        let mut gl = new();
        if enabled {
            gl.enable(MAP2_VERTEX_3).unwrap();
        }
        let mut points = SQUARE;
        gl.map2f(MAP2_VERTEX_3, 0., 1., 3, 2, 0., 1., 6, 2, &points).unwrap();
        points.fill(9.);
        assert_eq!(gl.is_enabled(MAP2_VERTEX_3), Ok(enabled));
        gl.enable(MAP2_VERTEX_3).unwrap();
        assert_eq!(gl.at2(1., 1.).position, [2., 2., 0.]);
    }
}

#[test]
fn either_stride_may_be_the_larger() {
    let mut gl: Gl = square();
    assert_eq!(gl.at2(0.25, 0.75).position, [0.5, 1.5, 0.]);
    gl.map2f(MAP2_VERTEX_3, 0., 1., 6, 2, 0., 1., 3, 2, &SQUARE).unwrap();
    assert_eq!(gl.at2(0.25, 0.75).position, [1.5, 0.5, 0.]);
}

#[test]
fn strides_count_scalars_and_points_may_be_padded_or_overlap() {
    let mut gl = new();
    let values = [0., 1., 2., 3., 4., 5., 6., 7.];
    gl.map1d(MAP1_TEXTURE_COORD_2, 0., 1., 3, 3, &values).unwrap();
    assert_eq!(gl.get_map(MAP1_TEXTURE_COORD_2, COEFF), Ok(vec![0, 1, 3, 4, 6, 7]));
    gl.map2d(MAP2_TEXTURE_COORD_2, 0., 1., 2, 2, 0., 1., 3, 2, &values).unwrap();
    assert_eq!(gl.get_map(MAP2_TEXTURE_COORD_2, COEFF), Ok(vec![0, 1, 3, 4, 2, 3, 5, 6]));
}

#[test]
fn a_stride_that_is_never_taken_may_be_huge() {
    let mut gl = new();
    gl.map2f(MAP2_INDEX, 0., 1., i32::MAX, 1, 0., 1., 1, 2, &[3., 4.]).unwrap();
    assert_eq!(gl.get_map(MAP2_INDEX, COEFF), Ok(vec![3, 4]));
}

#[test]
fn both_axes_reach_the_greatest_order() {
    let mut gl = new();
    assert_eq!(gl.get(MAX_EVAL_ORDER), Ok(vec![64]));
    let net: Vec<f32> = (0..64 * 64).flat_map(|k| [k % 64, k / 64, 0]).map(|x| x as f32).collect();
    gl.surface(MAP2_VERTEX_3, [64, 64], &net);
    let bound = 4. * 128. * f64::from(f32::EPSILON) * 63.;
    assert_near(gl.at2(0.5, 0.25).position, [31.5, 15.75, 0.], bound);
}

#[test]
fn a_high_order_curve_outlives_an_order_past_the_limit() {
    let mut gl = new();
    let points: Vec<f32> = (0..65).flat_map(|i| [i, i * i, 0]).map(|x| x as f32).collect();
    gl.curve(MAP1_VERTEX_3, &points[..12 * 3]);
    assert_refused(&mut gl, Error::Order(65), |gl| gl.map1f(MAP1_VERTEX_3, 0., 1., 3, 65, &points));
    assert_eq!(gl.at1(0.5).position, [5.5, 33., 0.]);
}

#[test]
fn doubles_are_kept_and_evaluated_as_doubles() {
    let mut gl = Gl::<f64>::default();
    let points = [0.1, 0., 0., 0.1, 1e300, 1e-300];
    gl.map1d(MAP1_VERTEX_3, 1., 1. + 1e-12, 3, 2, &points).unwrap();
    gl.enable(MAP1_VERTEX_3).unwrap();
    assert_eq!(gl.get_map(MAP1_VERTEX_3, COEFF), Ok(points.to_vec()));
    assert_eq!(gl.get_map(MAP1_VERTEX_3, DOMAIN), Ok(vec![1., 1. + 1e-12]));
    assert_eq!(gl.at1(1. + 1e-12).position, points[3..]);
}

#[test]
fn a_map_takes_the_precision_of_its_last_definition() {
    let mut gl: Gl<f64> = square();
    let rounded = 2. * f64::from(0.1f32);
    assert_eq!(gl.at1(0.1).position[0], rounded);
    gl.map1d(MAP1_VERTEX_3, 0., 1., 3, 2, &SQUARE.map(f64::from)).unwrap();
    assert_eq!(gl.at1(0.1).position[0], 0.2);
    gl.map1f(MAP1_VERTEX_3, 0., 1., 3, 2, &SQUARE).unwrap();
    assert_eq!(gl.at1(0.1).position[0], rounded);
}

#[test]
fn the_extent_of_a_map_is_exactly_what_it_reads() {
    for (target, strides, orders) in
        [(MAP2_VERTEX_3, [3, 14], [4, 3]), (MAP2_INDEX, [1, 1], [1, 1]), (MAP2_COLOR_4, [4, 4], [64, 2])]
    {
        let points = vec![0.; map_extent(target, strides, orders)];
        let define = |points| {
            Context::new().map2f(target, 0., 1., strides[0], orders[0], 0., 1., strides[1], orders[1], points)
        };
        assert_eq!([define(&points), define(&points[1..])], [Ok(()), Err(Error::TooFewPoints)]);
    }
    for (target, strides, orders) in [
        (AUTO_NORMAL, [3, 3], [2, 2]),
        (MAP2_NORMAL, [3, 2], [2, 1]),
        (MAP1_NORMAL, [3, 3], [65, 1]),
        (MAP2_NORMAL, [3, 3], [i32::MIN, 1]),
    ] {
        assert_eq!(map_extent(target, strides, orders), 0);
    }
}
