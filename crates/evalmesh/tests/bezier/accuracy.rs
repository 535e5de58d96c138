use evalmesh::bezier::{Curve, Level, Patch};
use fastrand::Rng;

use crate::*;

everywhere!(
    polynomials_keep_the_error_bound,
    rational_patches_are_as_accurate_as_their_quotient_allows,
    corners_are_exact,
    a_boundary_is_the_curve_of_its_own_row,
    derivatives_stay_accurate_far_from_the_origin,
);

/// Compares values and derivatives with the reference. `factor` allows for what a quotient adds.
fn compare<T: Number, const N: usize>(level: Level, builder: Builder<T, N>, outside: bool, factor: [f64; 2]) {
    let mut random = Rng::with_seed(N as u64);
    for _ in 0..30 {
        let case = Case::random(&mut random, level, builder);
        for _ in 0..4 {
            let [u, v] = [0, 1].map(|axis| case.parameter(&mut random, axis, outside));
            let t = case.net.normalized([u.into(), v.into()]);
            let (exact, bound) = (case.net.jet::<N>(t), case.net.bound(t, T::EPS));
            let (value, derivatives) = (case.patch.point(u, v), case.patch.derivatives(u, v));
            for c in 0..N {
                let error = (exact[c][0] - value[c].into()).hi().abs();
                assert!(error <= factor[0] * bound, "{error} > {bound}: {:?} at {t:?}", case.net.orders);
                for axis in 0..2 {
                    // The control values of a derivative are up to twice the degree times as large.
                    let ([start, end], growth) =
                        (case.net.domain[axis], 2. * (case.net.orders[axis] - 1) as f64);
                    let error = (exact[c][1 + axis] - derivatives[axis][c].into() * (end - start)).hi().abs();
                    assert!(
                        error <= factor[1] * growth * bound,
                        "derivative off by {error}: {:?}",
                        case.net.orders
                    );
                }
            }
        }
    }
}

fn polynomials_keep_the_error_bound<T: Number>(level: Level) {
    compare::<T, 1>(level, polynomial(), true, [1.; 2]);
    compare::<T, 2>(level, polynomial(), true, [1.; 2]);
    compare::<T, 3>(level, polynomial(), true, [1.; 2]);
    compare::<T, 4>(level, polynomial(), true, [1.; 2]);
}

fn rational_patches_are_as_accurate_as_their_quotient_allows<T: Number>(level: Level) {
    // With w ≥ 1/2 and |P| ≤ 1, an error e in each gives (1 + |q|) e / w ≤ 6e in q, and 6² e in its derivative.
    compare::<T, 1>(level, rational(), false, [6., 36.]);
    compare::<T, 2>(level, rational(), false, [6., 36.]);
    compare::<T, 3>(level, rational(), false, [6., 36.]);
}

fn corners_are_exact<T: Number>(level: Level) {
    let mut random = Rng::with_seed(5);
    for builder in [polynomial::<T, 3>(), rational()].repeat(100) {
        let Case { patch, .. } = Case::random(&mut random, level, builder);
        let ([m, n], [us, vs]) = (patch.orders(), patch.domain());
        let points: Vec<_> = patch.control_points().map(|(point, _)| point).collect();
        let segments = [random.usize(1..100), random.usize(1..100)];
        let (grid, _) = patch.grid(segments[0], segments[1]).unwrap();
        for (i, j) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let corner = points[i * (m - 1) * n + j * (n - 1)];
            assert_eq!(patch.point(us[i], vs[j]), corner);
            assert_eq!(grid[i * segments[0] * (segments[1] + 1) + j * segments[1]], corner);
        }
    }
}

fn a_boundary_is_the_curve_of_its_own_row<T: Number>(level: Level) {
    let mut random = Rng::with_seed(6);
    for _ in 0..100 {
        let Case { patch, .. } = Case::random(&mut random, level, polynomial::<T, 3>());
        let ([m, n], [us, vs]) = (patch.orders(), patch.domain());
        let points: Vec<_> = patch.control_points().map(|(point, _)| point).collect();
        let edge = |first: usize, step: usize, len: usize, domain| {
            let row: Vec<_> = points[first..].iter().step_by(step).take(len).copied().collect();
            Curve::new(&row).unwrap().with_domain(domain).unwrap().with_level(level).grid(20).unwrap()
        };
        let (grid, _) = patch.grid(20, 20).unwrap();
        let line = |first: usize, step: usize| {
            grid[first..].iter().step_by(step).take(21).copied().collect::<Vec<_>>()
        };
        assert_eq!(line(0, 1), edge(0, 1, n, vs));
        assert_eq!(line(420, 1), edge((m - 1) * n, 1, n, vs));
        assert_eq!(line(0, 21), edge(0, n, m, us));
        assert_eq!(line(20, 21), edge(n - 1, n, m, us));
    }
}

fn derivatives_stay_accurate_far_from_the_origin<T: Number>(level: Level) {
    // Whole numbers, so the offset changes no difference.
    let patch = |offset: f64| {
        let point = |k: usize| [k / 4 * 8, k % 4 * 8, k * k % 7].map(|x| T::near(x as f64 + offset));
        Patch::new([4, 4], &(0..16).map(point).collect::<Vec<_>>()).unwrap().with_level(level)
    };
    let [near, far] = [0., 1. / T::EPS].map(|offset| patch(offset).sample(T::near(0.3), T::near(0.8)));
    assert_eq!((near.du, near.dv), (far.du, far.dv));
    assert!(distance(far.normal, near.normal.map(Into::into)) < 8. * T::EPS);
}
