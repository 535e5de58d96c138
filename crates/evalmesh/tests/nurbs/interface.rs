use evalmesh::bezier::{self, Output};
use evalmesh::nurbs::{Curve, Error, Homogeneous, Knots, Surface};

use crate::distance;

#[test]
fn weights_are_multiplied_in() {
    let arc = Curve::rational(Knots::clamped(3, 3).unwrap(), &[[5., 0.], [5., 5.], [0., 5.]], &[1., 1., 2.]);
    assert_eq!(arc.unwrap().point(0.5), [3., 4.]);
}

#[test]
fn weighted_and_plain_points_stay_apart() {
    let points = [([5., 0.], 1.), ([5., 5.], 1.), ([0., 10.], 2.)];
    let points = points.map(|(weighted, weight)| Homogeneous { weighted, weight });
    let arc = Curve::homogeneous(Knots::clamped(3, 3).unwrap(), &points).unwrap();
    assert_eq!((arc.point(0.5), arc.point(1.)), ([3., 4.], [0., 5.]));
    assert_eq!(arc.control_points().last(), Some(([0., 5.], 2.)));
    assert!(arc.weighted_points().eq(points));
}

#[test]
fn the_last_knot_is_in_the_domain() {
    let knots = Knots::new(3, &[0., 0., 0., 2., 7., 7., 7.]).unwrap();
    let curve = Curve::new(knots, &[[1., 1.], [2., 4.], [5., 4.], [6., 2.]]).unwrap();
    assert_eq!(curve.point(7.), [6., 2.]);
    assert!(distance(curve.point(2.), [20. / 7., 4.]) <= 4. * f64::EPSILON);
}

#[test]
fn a_crease_keeps_both_normals() {
    let knots = [Knots::new(3, &[0., 0., 0., 1., 1., 2., 2., 2.]).unwrap(), Knots::clamped(2, 2).unwrap()];
    let step = [[0., 0.], [1., 0.], [2., 0.], [2., 1.], [2., 2.]].map(|[x, z]| [[x, 0., z], [x, 1., z]]);
    let step = Surface::new(knots, step.as_flattened()).unwrap();
    assert_eq!(step.knots()[0].multiplicity(1), 2);
    assert_eq!(step.sample(1., 0.5).normal, [-1., 0., 0.]);
    assert_eq!(step.pieces()[0].sample(1., 0.5).normal, [0., 0., 1.]);
    assert_eq!(step.within([0., 1.], [0., 1.]).unwrap().sample(1., 0.5).normal, [0., 0., 1.]);
}

#[test]
fn bad_knots_are_named() {
    let error = |order, values: &[f64]| Knots::new(order, values).unwrap_err();
    assert_eq!(error(0, &[0., 1.]), bezier::Error::Order(0).into());
    assert_eq!(error(65, &[0., 1.]), bezier::Error::Order(65).into());
    assert_eq!(error(2, &[0., 0., 1.]), Error::TooFewKnots { order: 2, found: 3 });
    assert_eq!(error(2, &[0., 0., f64::NAN, 1.]), Error::KnotNotFinite(2));
    assert_eq!(error(2, &[0., 0., 1., f64::INFINITY]), Error::KnotNotFinite(3));
    assert_eq!(error(1, &[f64::MIN, f64::MAX]), Error::KnotNotFinite(1));
    assert_eq!(error(2, &[0., 2., 1., 3.]), Error::KnotsDecrease(2));
    assert_eq!(error(2, &[0., 1., 1., 2.]), Error::EmptyDomain);
    assert_eq!(error(2, &[0., 0., 1., 1., 1., 2., 2.]), Error::Multiplicity(2));
    assert_eq!(Knots::<f32>::clamped(4, 3), Err(Error::TooFewKnots { order: 4, found: 7 }));
}

#[test]
fn bad_points_weights_and_outputs_are_named() {
    let (knots, points) = (|| Knots::clamped(2, 2).unwrap(), [[0., 0., 0.], [1., 1., 1.]]);
    for weight in [0., -1., f64::NAN, f64::INFINITY] {
        assert_eq!(Curve::rational(knots(), &points, &[1., weight]).unwrap_err(), Error::Weight(1));
    }
    let nan = points.map(|weighted| Homogeneous { weighted, weight: f64::NAN });
    assert_eq!(Curve::homogeneous(knots(), &nan).unwrap_err(), Error::Weight(0));
    let (expected, found) = (2, 1);
    let error = Curve::rational(knots(), &points, &[1.]).unwrap_err();
    assert_eq!(error, bezier::Error::WeightCount { expected, found }.into());
    let error = Curve::new(knots(), &points[..1]).unwrap_err();
    assert_eq!(error, bezier::Error::PointCount { expected, found }.into());
    assert_eq!(Curve::rational(knots(), &[[0.; 4]; 2], &[1.; 2]).unwrap_err(), Error::TooManyComponents);

    let (line, one) = (Curve::new(knots(), &points).unwrap(), &mut [[0.; 3]]);
    for range in [[0.5, 0.5], [0.7, 0.2], [1., 2.], [f64::NAN, 1.]] {
        assert_eq!(line.within(range).unwrap_err(), Error::EmptyDomain);
    }
    let error = line.eval_points(&[0., 1.], Output::new().positions(&mut *one));
    assert_eq!(error, Err(bezier::Error::OutputLength { expected, found }.into()));
    assert_eq!(line.eval_points(&[0.], Output::new().normals(one)), Err(bezier::Error::NotASurface.into()));
}
