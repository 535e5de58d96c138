use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use evalmesh::bezier::{Level, Patch};
use fastrand::Rng;

use crate::reference::Net;
use crate::*;

everywhere!(
    regular_normals_are_the_cross_product,
    a_tip_has_the_normal_of_its_triangle,
    a_sphere_has_normals_at_its_poles,
    a_pole_that_a_file_has_rounded_apart_is_still_a_pole,
    an_apex_takes_the_limit_along_its_parameter_line,
    collapsed_rows_give_the_limit_from_inside,
    repeated_corner_points_give_the_limit_along_the_diagonal,
    parallel_tangents_give_the_limit,
    deeply_collapsed_edges_have_normals,
    normals_do_not_depend_on_scale_or_shape,
    only_a_patch_without_area_has_zero_normals,
    finite_input_never_gives_nan,
    the_sign_of_the_weights_and_the_domain_do_not_matter,
    flat_rational_patches_have_their_normal_wherever_they_are,
);

fn patch<T: Number>(level: Level, orders: [usize; 2], points: &[[f64; 3]]) -> Patch<T> {
    Patch::new(orders, &points.iter().map(|point| point.map(T::near)).collect::<Vec<_>>())
        .unwrap()
        .with_level(level)
}

fn normal<T: Number>(patch: &Patch<T>, u: f64, v: f64) -> [T; 3] {
    patch.sample(T::near(u), T::near(v)).normal
}

#[track_caller]
fn assert_near<T: Number>(found: [T; 3], expected: [f64; 3], epsilons: f64) {
    assert!(distance(found, expected) <= epsilons * T::EPS, "found {found:?}, expected {expected:?}");
}

/// A gently bumpy net of values that both precisions hold exactly, and whose point (0, 0) is the origin.
fn bumpy(random: &mut Rng, [m, n]: [usize; 2]) -> Vec<[f64; 3]> {
    let mut point = |k: usize| [k / n, k % n, 0].map(|x| x as f64 + f64::from(random.i8(-16..=16)) / 64.);
    (0..m * n).map(|k| if k == 0 { [0.; 3] } else { point(k) }).collect()
}

/// The exact normal a hair's breadth from `t` in `direction`.
fn normal_nearby(orders: [usize; 2], points: &[[f64; 3]], t: [f64; 2], direction: [f64; 2]) -> [f64; 3] {
    let net = Net { orders, domain: [[0., 1.]; 2], size: 3, values: points.concat() };
    let t = net.normalized(t);
    unit(net.cross([0, 1].map(|axis| t[axis] + direction[axis] * 1e-15)))
}

fn regular_normals_are_the_cross_product<T: Number>(level: Level) {
    let (mut random, mut compared) = (Rng::with_seed(1), 0);
    for builder in [polynomial::<T, 3>(), rational()].repeat(100) {
        let case = Case::random(&mut random, level, builder);
        let [u, v] = [0, 1].map(|axis| case.parameter(&mut random, axis, false));
        let t = case.net.normalized([u.into(), v.into()]);
        let exact = case.net.cross(t);
        // Errors of the tangents grow by their size over that of the cross product.
        let condition = (case.net.orders[0] * case.net.orders[1]) as f64 / distance(exact, [0.; 3]);
        if condition < 1e3 {
            assert_near(case.patch.sample(u, v).normal, unit(exact), 4. + 32. * condition);
            compared += 1;
        }
    }
    assert!(compared > 100);
}

fn a_tip_has_the_normal_of_its_triangle<T: Number>(level: Level) {
    let tip = patch::<T>(level, [2, 2], &[[0., 0., 0.], [1., 2., 0.], [2., 0., 0.], [1., 2., 0.]]);
    let sample = tip.sample(T::near(0.5), T::near(1.));
    assert_eq!([sample.position, sample.normal], [[1., 2., 0.], [0., 0., 1.]].map(|v| v.map(T::near)));
}

fn a_sphere_has_normals_at_its_poles<T: Number>(level: Level) {
    for (centre, radius) in [
        ([3., 5., 7.], 1.),
        ([0.; 3], 1.),
        ([0., 0., -1.], 1.),
        ([3e-9, 0., 1e-9], 1e-9),
        ([90., -70., 20.], 1.),
        ([1e4, 1.5e4, 2e4], 1.),
    ] {
        for (quadrant, sign) in (0..4).flat_map(|quadrant| [(quadrant, 1.), (quadrant, -1.)]) {
            // Sines and cosines leave the pole's control points apart by rounding, as real programs do.
            let arc = |start: f64, sweep: f64, k: usize| {
                let (weight, angle) = ([1., FRAC_1_SQRT_2, 1.][k], start + sweep * k as f64 / 2.);
                ([angle.cos() / weight, angle.sin() / weight], weight)
            };
            let (points, weights): (Vec<_>, Vec<_>) = (0..9)
                .map(|k| {
                    let ([x, y], around) = arc(f64::from(quadrant) * FRAC_PI_2, sign * FRAC_PI_2, k / 3);
                    let ([r, z], up) = arc(0., sign * FRAC_PI_2, k % 3);
                    let point = [r * x, r * y, z];
                    ([0, 1, 2].map(|c| T::near(centre[c] + radius * point[c])), T::near(around * up))
                })
                .unzip();
            let octant = Patch::rational([3, 3], &points, &weights).unwrap().with_level(level);
            let (positions, normals) = octant.grid(13, 8).unwrap();
            let rounding = 16. + 8. * distance(centre, [0.; 3]) / radius;
            for (k, (position, normal)) in positions.into_iter().zip(normals).enumerate() {
                let radial = [0, 1, 2].map(|c| (position[c].into() - centre[c]) / radius);
                assert_near(normal, if k % 9 == 8 { [0., 0., sign] } else { radial }, rounding);
            }
        }
    }
}

fn a_pole_that_a_file_has_rounded_apart_is_still_a_pole<T: Number>(level: Level) {
    for gap in [5e-13, 1e-10, 1e-8] {
        // The edge at v = 1 runs backwards, so taken exactly, the patch folds over there.
        let points = [[-1., -1., 0.], [gap, 0., 0.], [1., -1., 0.], [-gap, 0., 0.]];
        let weighted =
            Patch::rational([2, 2], &points.map(|p| p.map(T::near)), &[1., 2., 3., 2.].map(T::near));
        for tip in [patch::<T>(level, [2, 2], &points), weighted.unwrap().with_level(level)] {
            tip.grid(4, 4).unwrap().1.into_iter().for_each(|normal| assert_near(normal, [0., 0., 1.], 4.));
        }
    }
}

fn an_apex_takes_the_limit_along_its_parameter_line<T: Number>(level: Level) {
    let apex = [0., 0., 2.];
    let cone = patch::<T>(level, [3, 2], &[[1., 0., 0.], apex, [1., 1., 0.], apex, [0., 1., 0.], apex]);
    for u in [0., 0.2, 0.5, 0.9, 1.] {
        assert_near(normal(&cone, u, 1.), normal(&cone, u, 0.).map(Into::into), 8.);
    }
}

fn collapsed_rows_give_the_limit_from_inside<T: Number>(level: Level) {
    let mut random = Rng::with_seed(2);
    for (orders @ [m, n], rows) in
        [([4, 4], 1), ([4, 4], 2), ([4, 4], 3), ([6, 3], 4), ([2, 9], 1), ([12, 12], 2)]
    {
        let mut points = bumpy(&mut random, orders);
        points[..rows * n].fill([0.; 3]);
        let reversed: Vec<_> = points.iter().rev().copied().collect();
        let transposed: Vec<_> = (0..m * n).map(|k| points[k % m * n + k / m]).collect();
        for v in [0., 0.25, 0.5, 0.875, 1.] {
            let limit = normal_nearby(orders, &points, [0., v], [1., 0.]);
            assert_near(normal(&patch::<T>(level, orders, &points), 0., v), limit, 400.);
            assert_near(normal(&patch::<T>(level, orders, &reversed), 1., 1. - v), limit, 400.);
            assert_near(normal(&patch::<T>(level, [n, m], &transposed), v, 0.), limit.map(|x| -x), 400.);
            // Close to the edge, exact data still gives the exact normal.
            let close = normal_nearby(orders, &points, [1. / 1024., v], [0., 0.]);
            assert_near(normal(&patch::<T>(level, orders, &points), 1. / 1024., v), close, 400.);
        }
    }
}

fn repeated_corner_points_give_the_limit_along_the_diagonal<T: Number>(level: Level) {
    let mut random = Rng::with_seed(3);
    for repeated in [&[1][..], &[4], &[1, 4], &[1, 4, 5], &[1, 2, 4, 5, 6, 8, 9, 10], &[1, 2, 3, 4, 8, 12]] {
        let mut points = bumpy(&mut random, [4, 4]);
        repeated.iter().for_each(|&k| points[k] = [0.; 3]);
        let limit = normal_nearby([4, 4], &points, [0., 0.], [1., 1.]);
        assert_near(normal(&patch::<T>(level, [4, 4], &points), 0., 0.), limit, 400.);
    }
}

fn parallel_tangents_give_the_limit<T: Number>(level: Level) {
    // A disc from one patch: at the corner, the two edges run on in one straight line.
    let plane = |[x, y]: [f64; 2]| [0.1 * x + 0.7 * y, 0.3 * x - 0.2 * y, 0.9 * x + 0.1 * y];
    let disc =
        [[0., -1.], [-1., -1.], [-1., 0.], [1., -1.], [0., 0.], [-1., 1.], [1., 0.], [1., 1.], [0., 1.]];
    let up = unit(cross(plane([1., 0.]), plane([0., 1.])));
    for normal in patch::<T>(level, [3, 3], &disc.map(plane)).grid(4, 4).unwrap().1 {
        assert_near(normal, up, 32.);
    }
}

fn deeply_collapsed_edges_have_normals<T: Number>(level: Level) {
    for (order, rows) in [(8, 6), (20, 12), (64, 40)] {
        let point =
            |k: usize| [1., [-1., 1.][k % 2], 0.].map(|x| x * (k / 2 + 1).saturating_sub(rows) as f64);
        let wedge = patch::<T>(level, [order, 2], &(0..2 * order).map(point).collect::<Vec<_>>());
        wedge.grid(16, 2).unwrap().1.into_iter().for_each(|normal| assert_near(normal, [0., 0., 1.], 4.));
    }
}

fn normals_do_not_depend_on_scale_or_shape<T: Number>(level: Level) {
    let huge = if T::EPS > 1e-10 { 3e38 } else { 1.7e308 };
    let sizes = [1e-4 / huge, 1e-30, 1e-12, 1e-7, 1., 1e10, 1e30, huge];
    for (width, height) in sizes.map(|size| (size, size)).into_iter().chain([(1., 1e-20), (1e15, 1e-3)]) {
        let corners =
            [[-width, -height, 0.], [-width, height, 0.], [width, -height, 0.], [width, height, 0.]];
        for normal in patch::<T>(level, [2, 2], &corners).grid(5, 5).unwrap().1 {
            assert_near(normal, [0., 0., 1.], 0.);
        }
    }
    // Small and far away, and so thin that its tangents are nearly parallel.
    let far = 0.25 / T::EPS;
    let sliver = [[0., 0.], [100., 101.], [100., 100.], [200., 201.]].map(|[x, y]| [x + far, y + far, far]);
    assert_near(normal(&patch::<T>(level, [2, 2], &sliver), 0.3, 0.6), [0., 0., 1.], 0.);
}

fn only_a_patch_without_area_has_zero_normals<T: Number>(level: Level) {
    let on_a_line: Vec<_> = (0..16).map(|k| [1., 2., 3.].map(|x| x * f64::from(k * k % 11))).collect();
    let bumpy = bumpy(&mut Rng::with_seed(4), [1, 4]);
    for (orders, points) in
        [([4, 4], &on_a_line[..]), ([2, 2], &[[1., 2., 3.]; 4]), ([1, 4], &bumpy), ([4, 1], &bumpy)]
    {
        patch::<T>(level, orders, points)
            .grid(5, 5)
            .unwrap()
            .1
            .into_iter()
            .for_each(|n| assert_near(n, [0.; 3], 0.));
    }
}

fn finite_input_never_gives_nan<T: Number>(level: Level) {
    let mut random = Rng::with_seed(5);
    let awkward = [0., 0., 0., 1., 1., -1., 2., 0.1, 1e-40, 1e-20, 1e20, 3e38, -3e38];
    let mut with_area = 0;
    for (build, size) in [polynomial::<T, 3>(), rational()].repeat(1000) {
        let (orders, choices) = ([random.usize(2..5), random.usize(2..5)], &awkward[..random.usize(4..=13)]);
        let values: Vec<T> =
            (0..orders[0] * orders[1] * size).map(|_| T::near(*random.choice(choices).unwrap())).collect();
        let patch = build(orders, [orders[1] * size, size], &values).unwrap().with_level(level);
        let lengths = [[0., 0.], [0.5, 0.5], [1., 0.3], [-2., 1e30]]
            .map(|[u, v]| distance(normal(&patch, u, v), [0.; 3]));
        assert!(
            lengths.iter().all(|&length| length == 0. || (length - 1.).abs() < 4. * T::EPS),
            "{values:?}"
        );
        with_area += usize::from(lengths[0] > 0.);
    }
    assert!(with_area > 1000);
}

fn the_sign_of_the_weights_and_the_domain_do_not_matter<T: Number>(level: Level) {
    let values = [0., 0., 0., 1., 0., 2., 1., 2., 3., 0., 1., 3., 0.5, 0.5, 2., 0.5];
    for (sign, domain) in [(1., [0., 1.]), (-1., [0., 1.]), (1., [1., 0.]), (-1., [-7., 8.])] {
        let patch = Patch::<T>::homogeneous([2, 2], [8, 4], &values.map(|x| T::near(sign * x))).unwrap();
        let patch = patch.with_domain(domain.map(T::near), [0., 1.].map(T::near)).unwrap().with_level(level);
        assert!(distance(normal(&patch, 0.5, 0.5), [-0.581729, -0.705126, 0.405448]) < 2e-6);
    }
}

fn flat_rational_patches_have_their_normal_wherever_they_are<T: Number>(level: Level) {
    let cases = [
        (1. / 32. / T::EPS, [1., 0.5, 2., 1.]),
        (1e5, [1., 2., 1., 2.]),
        (3., [1., 1., 1. / T::EPS, 1. / T::EPS]),
    ];
    for (offset, weights) in cases {
        let corners =
            [[0., 0., 0.], [0., 1., 0.], [1., 0., 0.], [1., 1., 0.]].map(|p| p.map(|x| T::near(x + offset)));
        let square = Patch::rational([2, 2], &corners, &weights.map(T::near)).unwrap().with_level(level);
        for normal in square.grid(6, 6).unwrap().1 {
            assert!(distance(normal, [0., 0., 1.]) < 0.02, "{normal:?} at {offset} with {weights:?}");
        }
    }
}
