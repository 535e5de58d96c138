//! Trimming loops, good and bad.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use evalmesh::gl;
use evalmesh::glu::{self, Error, Nurbs};

use crate::support::*;

/// The area that is left of the unit square, or the first error.
fn trimmed(loops: &[Vec<[f32; 2]>]) -> Result<f64, Error> {
    let mut nurbs = steps(5.);
    begin_square(&mut nurbs);
    let results =
        loops.iter().map(|points| nurbs.begin_trim().and(polyline(&mut nurbs, points)).and(nurbs.end_trim()));
    let result = Vec::from_iter(results).into_iter().collect::<Result<(), _>>().and(nurbs.end_surface());
    let tessellation = nurbs.take();
    assert_eq!(result.is_ok(), tessellation.is_some(), "{result:?}");
    result.map(|()| area(&tessellation.unwrap()))
}

fn assert_area(loops: &[Vec<[f32; 2]>], expected: f64) {
    let area = trimmed(loops).unwrap();
    assert!((area - expected).abs() < 1e-5, "{area}, not {expected}");
}

/// Counter-clockwise.
fn island(low: f32, high: f32) -> Vec<[f32; 2]> {
    rectangle([low, high], [low, high])
}

fn hole(low: f32, high: f32) -> Vec<[f32; 2]> {
    rectangle([high, low], [low, high])
}

#[test]
fn the_region_on_the_left_is_kept() {
    assert_area(&[island(0.1, 0.6)], 0.25);
    assert_area(&[island(0., 0.3), island(0.5, 1.)], 0.34);
    assert_area(&[island(0.4, 0.6), hole(0.25, 0.75), island(0., 1.)], 0.79);
    assert_area(&[island(0., 1.), vec![[0., 0.5], [0.5, 0.75], [0.5, 0.25], [0., 0.5]]], 0.875);
}

#[test]
fn a_loop_may_reach_past_the_domain() {
    assert_area(&[island(-1., 2.)], 1.);
    assert_area(&[island(0.5, 2.)], 0.25);
}

#[test]
fn bad_loops_are_errors() {
    assert_eq!(trimmed(&[hole(0.25, 0.75)]), Err(Error::BadLoops));
    assert_eq!(trimmed(&[hole(0.25, 0.75), island(0.4, 0.6)]), Err(Error::BadLoops));
    assert_eq!(trimmed(&[island(0., 1.), island(0.4, 0.6)]), Err(Error::BadLoops));
    assert_eq!(trimmed(&[island(0., 1.), hole(0.2, 0.8), hole(0.4, 0.6)]), Err(Error::BadLoops));
    assert_eq!(trimmed(&[island(0., 0.5), hole(0.6, 0.8)]), Err(Error::BadLoops));
    assert_eq!(trimmed(&[island(0., 1.), hole(0.1, 0.5), hole(0.4, 0.8)]), Err(Error::BadLoops));
    assert_eq!(trimmed(&[vec![[0., 0.], [1., 0.], [0.4, 0.9], [0.7, 0.9], [0., 0.]]]), Err(Error::BadLoops));
    assert_eq!(trimmed(&[island(0., 1.)[..4].to_vec()]), Err(Error::Gap));
    assert_eq!(trimmed(&[vec![]]), Err(Error::BadTrimCurve));
    assert_eq!(trimmed(&[island(2., 3.)]), Err(Error::BadTrimCurve));
    assert_eq!(trimmed(&[island(0., f32::NAN)]), Err(Error::BadTrimCurve));
}

#[test]
fn repeated_points_and_a_rough_pi_do_no_harm() {
    assert_area(&[island(0., 0.5).into_iter().flat_map(|point| [point; 2]).collect()], 0.25);
    for turn in [TAU, TAU - 0.0032, TAU + 0.0017] {
        let circle =
            (0..=40).map(|k| k as f32 * turn / 40.).map(|a| [a.cos(), a.sin()].map(|x| 0.5 + 0.4 * x));
        let area = trimmed(&[circle.collect()]).unwrap();
        assert!((area - 0.5006).abs() < 5e-4, "{turn}: {area}");
    }
}

/// The half of a circle of radius 0.4 about the middle that runs from its right to its left, as two rational arcs.
fn arch(nurbs: &mut Nurbs) -> Result<(), Error> {
    let points = [[0.9, 0.5], [0.9, 0.9], [0.5, 0.9], [0.1, 0.9], [0.1, 0.5]];
    let points = std::array::from_fn::<_, 5, _>(|k| {
        [points[k][0], points[k][1], 1.].map(|x| x * [1., FRAC_1_SQRT_2][k % 2])
    });
    nurbs.curve(&[0., 0., 0., 1., 1., 2., 2., 2.], 3, points.as_flattened(), 3, glu::MAP1_TRIM_3)
}

#[test]
fn a_loop_chains_curves_and_polylines() {
    let mut nurbs = sampling(glu::OBJECT_PARAMETRIC_ERROR, 1e-4);
    begin_square(&mut nurbs);
    nurbs.begin_trim().unwrap();
    nurbs.begin_curve().and(arch(&mut nurbs)).and(nurbs.end_curve()).unwrap();
    nurbs.pwl_curve(3, &[0.2, 1., 2., 9., 1.5, 0., 3., 9., 0.9, 0.5, 1.], 4, glu::MAP1_TRIM_3).unwrap();
    nurbs.end_trim().and(nurbs.end_surface()).unwrap();
    let expected = 0.08 * std::f64::consts::PI + 0.2;
    assert!((area(&nurbs.take().unwrap()) - expected).abs() < 1.3e-4);
}

#[test]
fn bad_pieces_are_errors() {
    let first_error = |add: fn(&mut Nurbs) -> Result<(), Error>| {
        let mut nurbs = steps(4.);
        begin_square(&mut nurbs);
        let result = nurbs.begin_trim().and(add(&mut nurbs)).and(nurbs.end_trim());
        assert!(nurbs.end_surface().is_ok() && nurbs.take().is_none());
        result.unwrap_err()
    };
    assert_eq!(
        first_error(|nurbs| nurbs.curve(LINEAR, 3, SQUARE, 2, gl::MAP1_VERTEX_3)),
        Error::NotATrimType
    );
    assert_eq!(first_error(|nurbs| nurbs.pwl_curve(2, SQUARE, 3, gl::MAP1_VERTEX_3)), Error::MisusedTrimType);
    assert_eq!(first_error(|nurbs| nurbs.pwl_curve(-1, SQUARE, 3, glu::MAP1_TRIM_2)), Error::NegativeCount);
    assert_eq!(first_error(|nurbs| arch(nurbs).and(polyline(nurbs, &[[0.1, 0.45], [0.9, 0.5]]))), Error::Gap);
}
