use evalmesh::bezier::Patch;
use evalmesh::nurbs::{Curve, Knots, Surface};
use fastrand::Rng;

use crate::reference::Spline;
use crate::{Number, distance, in_both_precisions, random_knots, random_parameter, random_surface};

in_both_precisions!(
    surfaces_meet_the_definition,
    curves_meet_the_definition,
    parts_are_the_same_surface,
    a_descending_patch_is_a_surface,
);

/// The kernel's bound, for control values of about 1.
fn bound<T: Number>([u, v]: [usize; 2]) -> f64 {
    4. * (u + v) as f64 * T::EPS
}

fn check<T: Number>(surface: &Surface<T>, spline: &Spline, at: [T; 2]) {
    let (sample, [position, du, dv]) = (surface.sample(at[0], at[1]), spline.jet(at.map(Into::into)));
    let (bound, piece) = (bound::<T>(surface.orders()), &surface.pieces()[surface.piece_at(at[0], at[1])]);
    assert!(distance(sample.position, position) <= bound, "{at:?} of {surface:?}");
    // A derivative is the degree times a difference, over the length of the piece.
    let errors = [0, 1].map(|axis| {
        let [start, end]: [f64; 2] = piece.domain()[axis].map(Into::into);
        2. * bound * surface.orders()[axis] as f64 / (end - start)
    });
    assert!(
        distance(sample.du, du) <= errors[0] && distance(sample.dv, dv) <= errors[1],
        "{at:?} of {surface:?}"
    );
    let length = |vector| distance([0.; 3], vector);
    let cross = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| du[i] * dv[j] - du[j] * dv[i]);
    let (area, doubt) = (length(cross), errors[0] * length(dv) + errors[1] * length(du));
    if area > 4. * doubt {
        assert!(
            distance(sample.normal, cross.map(|x| x / area)) <= 2. * doubt / area,
            "{at:?} of {surface:?}"
        );
    }
}

fn surfaces_meet_the_definition<T: Number>() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..400 {
        let (surface, spline) = random_surface::<T>(random);
        let [u, v] = surface.domain();
        (0..4).for_each(|corner| check(&surface, &spline, [u[corner / 2], v[corner % 2]]));
        for _ in 0..20 {
            check(&surface, &spline, surface.knots().each_ref().map(|knots| random_parameter(random, knots)));
        }
    }
}

fn curves_meet_the_definition<T: Number>() {
    let random = &mut Rng::with_seed(2);
    for order in (1..=12).chain([30, 64]).cycle().take(140) {
        let knots = random_knots::<T>(random, order);
        let points = Vec::from_iter((0..knots.count()).map(|_| [(); 3].map(|()| T::near(random.f64()))));
        let weights = Vec::from_iter(points.iter().map(|_| T::near(0.5 + random.f64())));
        let spline = Spline::new(&[knots.clone(), Knots::clamped(1, 1).unwrap()], &points, &weights);
        let shortest =
            knots.breaks().windows(2).map(|ends| (ends[1] - ends[0]).into()).fold(f64::MAX, f64::min);
        let (curve, bound) = (Curve::rational(knots, &points, &weights).unwrap(), bound::<T>([order, 1]));
        for u in (0..20).map(|_| random_parameter(random, curve.knots())) {
            let [position, slope, _] = spline.jet([u.into(), 0.]);
            assert!(distance(curve.point(u), position) <= bound);
            assert!(distance(curve.derivative(u), slope) <= 2. * bound * order as f64 / shortest);
        }
    }
}

fn parts_are_the_same_surface<T: Number>() {
    let random = &mut Rng::with_seed(3);
    for _ in 0..300 {
        let (mut surface, spline) = random_surface::<T>(random);
        // A part, and a part of that.
        for _ in 0..2 {
            let [u, v] = surface.knots().each_ref().map(|knots| {
                let [a, b] = [(); 2].map(|()| random_parameter(random, knots));
                if a < b { [a, b] } else { knots.domain() }
            });
            surface = surface.within(u, v).unwrap();
            assert_eq!(surface.domain(), [u, v]);
            for _ in 0..10 {
                let at = surface.knots().each_ref().map(|knots| random_parameter(random, knots));
                // The far ends of a part belong to it, and in the whole to the piece beyond.
                if at[0] < u[1] && at[1] < v[1] {
                    check(&surface, &spline, at);
                }
            }
        }
    }
}

fn a_descending_patch_is_a_surface<T: Number>() {
    let (random, n) = (&mut Rng::with_seed(4), T::near);
    let points = [(); 12].map(|()| [(); 3].map(|()| n(random.f64())));
    let patch = Patch::new([4, 3], &points).unwrap().with_domain([n(3.), n(-1.)], [n(0.), n(2.)]).unwrap();
    let surface = Surface::from(patch.clone());
    assert_eq!(surface.domain(), patch.domain());
    assert_eq!(surface.sample(n(2.), n(1.)), patch.sample(n(2.), n(1.)));
    assert_eq!(surface.clone().over_unit_square().point(n(0.25), n(0.5)), patch.point(n(2.), n(1.)));

    let part = surface.within([n(0.), n(2.5)], [n(0.5), n(9.)]).unwrap();
    assert_eq!(part.domain(), [[n(2.5), n(0.)], [n(0.5), n(2.)]]);
    assert!(
        distance(part.point(n(2.), n(1.)), patch.point(n(2.), n(1.)).map(Into::into)) <= bound::<T>([4, 3])
    );
}

#[test]
fn the_unit_square_holds_the_same_surface() {
    let random = &mut Rng::with_seed(5);
    for _ in 0..100 {
        let (surface, spline) = random_surface::<f64>(random);
        let (domain, unit, t) = (surface.domain(), surface.over_unit_square(), [random.f64(), random.f64()]);
        let at = [0, 1].map(|axis| domain[axis][0] + t[axis] * (domain[axis][1] - domain[axis][0]));
        assert_eq!(unit.domain(), [[0., 1.]; 2]);
        // Parameters near 1,000 are rounded to 1e-13.
        assert!(distance(unit.point(t[0], t[1]), spline.jet(at)[0]) < 1e-11);
    }
}

#[test]
fn periodic_curves_close_smoothly() {
    let random = &mut Rng::with_seed(6);
    for (order, len) in (3..=8).flat_map(|order| (1..=9).map(move |len| (order, len))) {
        let points = Vec::from_iter((0..len).map(|_| [(); 3].map(|()| random.f64())));
        let period = Vec::from_iter((0..=len).map(|k| k as f64 + 0.5 * random.f64() - 3.));
        let knots = Knots::periodic(order, &period).unwrap();
        assert_eq!(knots.breaks(), period);
        let wrapped = Vec::from_iter((0..knots.count()).map(|k| points[k % len]));
        let spline = Spline::new(&[knots.clone(), Knots::clamped(1, 1).unwrap()], &wrapped, &[1.; 20]);
        let (uneven, bound) = (Curve::new(knots, &wrapped).unwrap(), bound::<f64>([order, 1]));
        let u = random_parameter(random, uneven.knots());
        assert!(distance(uneven.point(u), spline.jet([u, 0.])[0]) <= bound);
        for curve in [uneven, Curve::periodic(order, &points).unwrap()] {
            let [start, end] = curve.domain();
            assert!(distance(curve.point(start), curve.point(end)) <= bound);
            assert!(distance(curve.derivative(start), curve.derivative(end)) <= bound * (order * len) as f64);
        }
    }
}

#[test]
fn knots_that_scaling_merges_lose_their_piece() {
    let knots = Knots::new(2, &[-1e9f32, -1e9, 1., 2., 1e9, 1e9]).unwrap();
    let line = Surface::new([knots, Knots::clamped(1, 1).unwrap()], &[[0.], [2.], [4.], [8.]]).unwrap();
    let line = line.over_unit_square();
    assert_eq!(line.knots()[0].breaks(), [0., 0.5, 1.]);
    assert_eq!([0.25, 0.75].map(|u| line.point(u, 0.)), [[1.], [6.]]);
}
