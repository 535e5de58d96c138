use evalmesh::bezier::{self, Grid, Output, Patch};
use evalmesh::nurbs::{Curve, Error, Homogeneous, Knots, Surface};

use crate::distance;
use crate::reference::Spline;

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
fn long_knot_vectors_find_the_right_piece_however_they_are_spaced() {
    let spacings: [fn(f32) -> f32; 4] = [|k| k / 300., |k| 1e6 - 70. + k, |k| k * k, |k| k + k.sin() / 2.];
    for spacing in spacings {
        let knots = Knots::new(3, &Vec::from_iter((0..300).map(|k| spacing(k as f32)))).unwrap();
        let (breaks, points) = (knots.breaks(), Vec::from_iter((0..297).map(|k| [(k * k % 7) as f32])));
        let near = breaks.iter().flat_map(|&u| [u.next_down(), u, u.next_up()]);
        let us = Vec::from_iter(near.chain([f32::MIN, f32::MAX, f32::INFINITY, f32::NAN]));
        for &u in &us {
            assert_eq!(
                knots.piece_at(u),
                breaks[1..knots.pieces()].iter().filter(|&&start| start <= u).count()
            );
        }
        let (curve, us) = (Curve::new(knots.clone(), &points).unwrap(), &us[..3 * breaks.len()]);
        let mut found = vec![[0.]; us.len()];
        curve.eval_points(us, Output::new().positions(&mut found)).unwrap();
        assert!(us.iter().map(|&u| curve.point(u)).eq(found));
    }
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
    assert_eq!(Knots::periodic(3, &[0., 2., 1.]), Err(Error::KnotsDecrease(2)));
    assert_eq!(Knots::periodic(2, &[0., 1., 1., 1., 2.]), Err(Error::Multiplicity(1)));
    assert_eq!(Knots::periodic(3, &[0.]), Err(Error::EmptyDomain));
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

fn flat(order: usize, count: usize) -> Result<Surface<f64>, Error> {
    let knots = Knots::clamped(order, count)?;
    let points = Vec::from_iter((0..count * count).map(|k| [(k / count) as f64, (k % count) as f64, 0.]));
    Surface::new([knots.clone(), knots], &points)
}

#[test]
fn too_much_is_refused() {
    assert_eq!(flat(64, 127).unwrap().counts(), [127; 2]);
    assert_eq!(flat(64, 128).unwrap_err(), Error::TooLarge);
    assert_eq!(Knots::<f32>::clamped(4, usize::MAX), Err(Error::TooLarge));
    assert_eq!(flat(2, 3).unwrap().grid(1 << 30, 1 << 30), Err(bezier::Error::TooLarge.into()));
    assert_eq!(flat(2, 3).unwrap().grid(0, 1), Err(bezier::Error::NoSegments.into()));
}

#[test]
fn a_grid_is_moved_and_reused_without_allocating() {
    let (surfaces, mut grid) = ([flat(4, 4).unwrap(), flat(4, 7).unwrap()], Grid::uniform(1, 1).unwrap());
    let ascending = Vec::from_iter((0..20).map(|k| f64::from(k) / 19.));
    let mixed = Vec::from_iter((0..20).map(|k| ascending[k * 7 % 20]));
    let (pairs, mut normals) = (Vec::from_iter(ascending.iter().map(|&u| [u, 0.4])), [[0.; 3]; 400]);
    let mut run = || {
        for surface in &surfaces {
            for (u, v) in [(&ascending, &mixed), (&mixed, &ascending)] {
                grid.set(u, v).unwrap();
                surface.eval_grid(&mut grid, Output::new().normals(&mut normals)).unwrap();
            }
            surface.eval_points(&pairs, Output::new().normals(&mut normals[..20])).unwrap();
        }
    };
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
    assert_eq!(normals, [[0., 0., 1.]; 400]);
}

#[test]
fn a_large_surface_keeps_its_pieces_only_once_they_repay_it() {
    let (surface, mut positions) = (flat(4, 100).unwrap(), [[0.; 3]; 100]);
    let (mut grid, pairs) = (Grid::uniform(9, 9).unwrap(), [[0.3, 0.6]; 100]);
    let mut run = || {
        surface.eval_grid(&mut grid, Output::new().positions(&mut positions)).unwrap();
        surface.eval_points(&pairs, Output::new().positions(&mut positions)).unwrap();
        assert_eq!(surface.point(0.3, 0.6), positions[0]);
    };
    // All the pieces take 16 MB.
    assert!(allocation_counter::measure(&mut run).bytes_max < 100_000);
    (0..200).for_each(|_| run());
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}

#[test]
fn a_patch_becomes_a_surface_cheaply() {
    let patch: Patch = Patch::new([4, 4], &[[0.; 3]; 16]).unwrap();
    assert_eq!(allocation_counter::measure(|| drop(Surface::from(patch).over_unit_square())).count_total, 4);
}

#[test]
fn new_points_make_a_new_surface() {
    let (mut surface, mut random) = (flat(3, 70).unwrap(), fastrand::Rng::with_seed(1));
    for _ in 0..2 {
        let points = Vec::from_iter((0..70 * 70).map(|_| [(); 3].map(|()| random.f64())));
        surface.set_points(points.as_flattened()).unwrap();
        assert_eq!(
            surface.grid(99, 99),
            Surface::new(surface.knots().clone(), &points).unwrap().grid(99, 99)
        );
        let spline = Spline::new(surface.knots(), &points, &[1.; 70 * 70]);
        for v in (0..=200).map(|k| f64::from(k) / 200.) {
            assert!(distance(surface.point(0.3, v), spline.jet([0.3, v])[0]) <= 24. * f64::EPSILON);
        }
    }
    let error = bezier::Error::PointCount { expected: 70 * 70, found: 1 };
    assert_eq!(surface.set_points(&[0.; 3]), Err(error.into()));
}
