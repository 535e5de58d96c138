//! Properties, brackets and bad data.

use evalmesh::gl::{self, Enum};
use evalmesh::glu::{self, Callback, Error, Nurbs};

use crate::support::*;

fn number(result: Result<(), Error>) -> Enum {
    result.unwrap_err().code() - 100_250
}

#[test]
fn properties_have_defaults_and_keep_them_when_a_value_is_refused() {
    let mut nurbs = Nurbs::new();
    for property in [glu::SAMPLING_TOLERANCE, glu::PARAMETRIC_TOLERANCE, glu::U_STEP, glu::V_STEP] {
        for value in [0., -1., f32::NAN, f32::INFINITY] {
            assert_eq!(nurbs.set_property(property, value), Err(Error::InvalidValue));
        }
    }
    assert_eq!(nurbs.set_property(glu::SAMPLING_METHOD, 1.), Err(Error::InvalidValue));
    assert_eq!(nurbs.set_property(glu::DISPLAY_MODE, 1.), Err(Error::InvalidValue));
    assert_eq!(nurbs.set_property(glu::NURBS_MODE, 1.), Err(Error::InvalidEnum));
    assert_eq!(nurbs.set_property(1, 1.), Err(Error::InvalidEnum));
    assert_eq!(nurbs.property(1), Err(Error::InvalidEnum));
    assert_eq!(Callback::from_enum(glu::NURBS_END_DATA + 1), Err(Error::InvalidEnum));

    let values =
        Vec::from_iter((glu::AUTO_LOAD_MATRIX..=glu::V_STEP).map(|name| nurbs.property(name).unwrap()));
    assert_eq!(values, [1., 0., 0.5, 50., 100_012., 100_215., 100., 100.]);
    assert!(nurbs.renders());
}

#[test]
fn a_method_in_object_space_stops_loading_matrices() {
    assert_eq!(sampling(glu::OBJECT_PATH_LENGTH, 1.).property(glu::AUTO_LOAD_MATRIX), Ok(0.));
    assert_eq!(sampling(glu::PARAMETRIC_ERROR, 1.).property(glu::AUTO_LOAD_MATRIX), Ok(1.));
}

#[test]
fn bad_data_is_named_once_and_gives_nothing() {
    let cases = [
        (LINEAR, 3, SQUARE, 0, gl::MAP1_VERTEX_3, 1),
        (LINEAR, 3, SQUARE, -1, gl::MAP1_VERTEX_3, 1),
        (LINEAR, 3, SQUARE, 3, gl::MAP1_VERTEX_3, 2),
        (&[0., 1., 1., 2.], 3, SQUARE, 2, gl::MAP1_VERTEX_3, 3),
        (&[0., 0., 2., 1.], 3, SQUARE, 2, gl::MAP1_VERTEX_3, 4),
        (&[0., 0., 0., 1., 1.], 3, SQUARE, 2, gl::MAP1_VERTEX_3, 5),
        (LINEAR, 3, SQUARE, 2, glu::MAP1_TRIM_2, 22),
        (&[0., 0., f32::NAN, 1.], 3, SQUARE, 2, gl::MAP1_VERTEX_3, 32),
        (LINEAR, -3, SQUARE, 2, gl::MAP1_VERTEX_3, 34),
        (LINEAR, 3, SQUARE, 2, 1, 35),
        (LINEAR, 3, SQUARE, 2, gl::MAP2_VERTEX_3, 35),
        (LINEAR, 3, &[], 2, gl::MAP1_VERTEX_3, 36),
        (LINEAR, i32::MAX, SQUARE, 2, gl::MAP1_VERTEX_3, 36),
    ];
    let mut nurbs = steps(4.);
    for (knots, stride, points, order, target, expected) in cases {
        nurbs.begin_curve().unwrap();
        assert_eq!(number(nurbs.curve(knots, stride, points, order, target)), expected);
        nurbs.curve(LINEAR, 3, SQUARE, 2, gl::MAP1_VERTEX_3).unwrap();
        nurbs.end_curve().unwrap();
        assert!(nurbs.take().is_none());
    }
}

#[test]
fn an_object_has_one_position_and_at_most_one_of_each_attribute() {
    let mut nurbs = steps(4.);
    nurbs.begin_surface().unwrap();
    bilinear(&mut nurbs, SQUARE, gl::MAP2_NORMAL).unwrap();
    assert_eq!(number(nurbs.end_surface()), 8);

    begin_square(&mut nurbs);
    assert_eq!(number(bilinear(&mut nurbs, SQUARE, gl::MAP2_VERTEX_3)), 8);
    nurbs.end_surface().unwrap();

    begin_square(&mut nurbs);
    bilinear(&mut nurbs, SQUARE, gl::MAP2_TEXTURE_COORD_3).unwrap();
    assert_eq!(number(bilinear(&mut nurbs, &SQUARE[..8], gl::MAP2_TEXTURE_COORD_2)), 10);
    nurbs.end_surface().unwrap();
    assert!(nurbs.take().is_none());
}

#[test]
fn stray_calls_change_nothing() {
    let mut nurbs = steps(4.);
    assert_eq!([nurbs.end_curve(), nurbs.end_surface(), nurbs.begin_trim()].map(number), [7, 13, 15]);
    begin_square(&mut nurbs);
    assert_eq!(
        [nurbs.end_trim(), polyline(&mut nurbs, &rectangle([0., 1.], [0., 0.5]))].map(number),
        [17, 19]
    );
    nurbs.end_surface().unwrap();
    assert_eq!(area(&nurbs.take().unwrap()), 1.);
}

#[test]
fn a_bracket_left_open_is_reported_and_closed() {
    let mut nurbs = steps(4.);
    begin_square(&mut nurbs);
    assert_eq!(number(nurbs.begin_surface()), 27);
    assert_eq!(area(&nurbs.take().unwrap()), 1.);

    bilinear(&mut nurbs, SQUARE, gl::MAP2_VERTEX_3).unwrap();
    nurbs.begin_trim().unwrap();
    polyline(&mut nurbs, &rectangle([0., 1.], [0., 1.])).unwrap();
    assert_eq!(number(nurbs.begin_trim()), 16);
    polyline(&mut nurbs, &rectangle([0.75, 0.25], [0.25, 0.75])).unwrap();
    assert_eq!(number(nurbs.end_surface()), 12);
    assert!((area(&nurbs.take().unwrap()) - 0.75).abs() < 1e-6);

    nurbs.begin_curve().unwrap();
    nurbs.curve(LINEAR, 3, SQUARE, 2, gl::MAP1_VERTEX_3).unwrap();
    assert_eq!(number(nurbs.begin_curve()), 6);
    assert_eq!(nurbs.take().unwrap().lines().len(), 1);
}

#[test]
fn what_cannot_be_meshed_is_an_error() {
    let hill = [0., 0., 0., 0., 1., 0., 1., 0., 0., 1., 1., 1.];
    for method in [glu::OBJECT_PATH_LENGTH, glu::OBJECT_PARAMETRIC_ERROR] {
        assert_eq!(
            bilinear(&mut sampling(method, 1e-10), &hill, gl::MAP2_VERTEX_3),
            Err(Error::InvalidValue)
        );
    }
    let mut fine = sampling(glu::OBJECT_PATH_LENGTH, 1e-5);
    assert_eq!(bilinear(&mut fine, &hill, gl::MAP2_VERTEX_3), Err(Error::OutOfMemory));
    let beyond_f32 = [0., 0., 0., 1., 0., 3e38, 0., 0.5, 3e38, 0., 0., 1., 3e38, 3e38, 0., 1.];
    assert_eq!(bilinear(&mut steps(1.), &beyond_f32, gl::MAP2_VERTEX_4), Err(Error::InvalidValue));
    begin_square(&mut fine);
    assert_eq!(bilinear(&mut fine, &[f32::NAN; 8], gl::MAP2_TEXTURE_COORD_2), Err(Error::InvalidValue));
    assert_eq!(bilinear(&mut steps(1e30), &hill, gl::MAP2_VERTEX_3), Err(Error::OutOfMemory));
    assert_eq!(bilinear(&mut Nurbs::new(), &hill, gl::MAP2_VERTEX_3), Err(Error::NoMatrices));
    assert_eq!(bilinear(&mut steps(4.), &[f32::NAN; 12], gl::MAP2_VERTEX_3), Err(Error::InvalidValue));
    let through_infinity = [0., 0., 0., 1., 1., 0., 0., -1.];
    assert_eq!(steps(4.).curve(LINEAR, 4, &through_infinity, 2, gl::MAP1_VERTEX_4), Err(Error::InvalidValue));

    let knots = Vec::from_iter((0..100_000).map(|k| k as f32));
    assert_eq!(
        steps(1.).surface([&knots; 2], [0, 0], &hill, [2, 2], gl::MAP2_VERTEX_3),
        Err(Error::OutOfMemory)
    );
}

#[test]
fn a_surface_with_no_area_gives_nothing_and_is_no_error() {
    let mut nurbs = sampling(glu::OBJECT_PARAMETRIC_ERROR, 0.1);
    assert_eq!(bilinear(&mut nurbs, &[1.; 12], gl::MAP2_VERTEX_3), Ok(()));
    assert!(nurbs.take().is_none());
}
