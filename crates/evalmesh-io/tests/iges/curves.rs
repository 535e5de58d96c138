use std::f64::consts::{FRAC_1_SQRT_2, PI, TAU};

use evalmesh::nurbs::Curve;

use crate::{Iges, Point, across, assert_near, distance, model, refused};

fn curve(form: i32, parameters: impl Into<String>) -> Curve<f64> {
    let mut file = Iges::new();
    file.add_form(form, parameters);
    let [wire] = model(&file).curves.try_into().unwrap();
    wire.curve
}

/// Checks a curve's start, middle and end, and that `equation` is zero along it.
#[track_caller]
fn assert_arc(curve: &Curve<f64>, expected: [Point; 3], equation: impl Fn(Point) -> f64) {
    let points = Vec::from_iter(across(curve.domain()).map(|t| curve.point(t)));
    points.iter().step_by(5).zip(expected).for_each(|(&found, expected)| assert_near(found, expected, 1e-12));
    assert!(points.iter().all(|&point| equation(point).abs() < 1e-11), "{points:?}");
}

#[test]
fn circular_arcs_run_counter_clockwise() {
    let (on_circle, d) = (|point| distance(point, [1., 2., 7.]) - 2., 2. * FRAC_1_SQRT_2);
    let quarter = curve(0, "100,7,1,2,3,2,1,4");
    assert_arc(&quarter, [[3., 2., 7.], [1. + d, 2. + d, 7.], [1., 4., 7.]], on_circle);
    let rest = curve(0, "100,7,1,2,1,4,3,2");
    assert_arc(&rest, [[1., 4., 7.], [1. - d, 2. - d, 7.], [3., 2., 7.]], on_circle);
    let whole = curve(0, "100,7,1,2,1,0,1,0");
    assert_arc(&whole, [[1., 0., 7.], [1., 4., 7.], [1., 0., 7.]], on_circle);
    assert_eq!(whole.domain(), [1.5 * PI, 1.5 * PI + TAU]);
}

#[test]
fn conics_in_standard_position() {
    let ellipse = curve(1, "104,4,0,9,0,0,-36,1,3,0,-3,0");
    assert_arc(&ellipse, [[3., 0., 1.], [0., 2., 1.], [-3., 0., 1.]], |[x, y, _]| {
        4. * x * x + 9. * y * y - 36.
    });
    let hyperbola = curve(2, "104,1,0,-1,0,0,-9,0,-5,4,-5,-4");
    assert_arc(&hyperbola, [[-5., 4., 0.], [-3., 0., 0.], [-5., -4., 0.]], |[x, y, _]| x * x - y * y - 9.);
    let upright = curve(2, "104,1,0,-1,0,0,9,0,-4,5,4,5");
    assert_arc(&upright, [[-4., 5., 0.], [0., 3., 0.], [4., 5., 0.]], |[x, y, _]| x * x - y * y + 9.);
    let parabola = curve(3, "104,0,0,1,-2,0,0,0,8,4,2,-2");
    assert_arc(&parabola, [[8., 4., 0.], [0.5, 1., 0.], [2., -2., 0.]], |[x, y, _]| y * y - 2. * x);
}

#[test]
fn conics_in_any_position() {
    // (x - 1)² + (x - 1) y + y² = 3, and (x + y)² = x - y.
    let ellipse = curve(0, "104,1,1,1,-2,-1,-2,0,2,1,0,-1");
    let middle = [1. - 3f64.sqrt(), 3f64.sqrt(), 0.];
    assert_arc(&ellipse, [[2., 1., 0.], middle, [0., -1., 0.]], |[x, y, _]| {
        (x - 1.) * (x - 1. + y) + y * y - 3.
    });
    let parabola = curve(0, "104,1,2,1,-1,1,0,0,3,-1,1,-3");
    assert_arc(&parabola, [[3., -1., 0.], [0.; 3], [1., -3., 0.]], |[x, y, _]| (x + y) * (x + y) - x + y);

    let mut file = Iges::new();
    file.add("104,1,0,1,0,0,1,0,1,0,0,1");
    refused(file, "no arc of a conic");
}

#[test]
fn polylines_in_each_layout() {
    let corners = |curve: Curve<f64>| Vec::from_iter(curve.control_points().map(|(point, _)| point));
    assert_eq!(corners(curve(11, "106,1,2,5,1,2,3,4")), [[1., 2., 5.], [3., 4., 5.]]);
    assert_eq!(corners(curve(12, "106,2,2,1,2,3,4,5,6")), [[1., 2., 3.], [4., 5., 6.]]);
    assert_eq!(corners(curve(13, "106,3,2,1,2,3,0,0,1,4,5,6,0,0,1")), [[1., 2., 3.], [4., 5., 6.]]);
    assert_eq!(corners(curve(63, "106,1,3,0,0,0,1,0,0,1")), [[0.; 3], [1., 0., 0.], [0., 1., 0.], [0.; 3]]);
}

#[test]
fn piecewise_cubics() {
    // (t, t², t³) from 0 to 3, about t = 0 and t = 2.
    let cubic = curve(0, "112,3,2,3,2,0,2,3,0,1,0,0,0,0,1,0,0,0,0,1,2,1,0,0,4,4,1,0,8,12,6,1");
    across([0., 3.]).for_each(|t| assert_near(cubic.point(t), [t, t * t, t * t * t], 1e-13));
}

#[test]
fn weights_count_whatever_the_flag_says() {
    let arc = curve(0, "126,2,2,0,0,1,0,0,0,0,1,1,1,1,1,2,5,0,0,5,5,0,0,5,0,0,1");
    assert_near(arc.point(0.5), [3., 4., 0.], 1e-14);
}

#[test]
fn a_stated_range_is_cut_to_the_knots() {
    let domain = |range: &str| curve(0, format!("126,1,1,0,0,1,0,0,0,4,8,1,1,0,0,0,1,0,0{range}")).domain();
    assert_eq!([",1,3", ",0,8", ",0,0", ""].map(domain), [[1., 3.], [0., 4.], [0., 4.], [0., 4.]]);
}

#[test]
fn knots_may_be_repeated_too_often_or_dip_by_rounding() {
    let line = curve(0, "126,3,1,0,0,1,0,0,0,0,1,2,1.9999999999999,1,1,1,1,9,9,9,0,0,0,1,0,0,1,1,0,0,2");
    assert_eq!([0., 1., 2.].map(|t| line.point(t)), [[0.; 3], [1., 0., 0.], [1., 1., 0.]]);
}

#[test]
fn composites_nest_and_transforms_chain() {
    let mut file = Iges::new();
    let (line, point) = (file.line([0.; 3], [1., 0., 0.]), file.add("116,1,0,0"));
    let turn = file.transform(line, "0,-1,0,0,1,0,0,0,0,0,1,0");
    file.transform(turn, "1,0,0,5,0,1,0,0,0,0,1,0");
    let inner = file.composite(&[line, point]);
    let outer = file.composite(&[inner]);
    file.transform(outer, "2,0,0,0,0,2,0,0,0,0,2,1");
    let [wire] = model(&file).curves.try_into().unwrap();
    assert_eq!([0., 1.].map(|t| wire.curve.point(t)), [[10., 0., 1.], [10., 2., 1.]]);
}
