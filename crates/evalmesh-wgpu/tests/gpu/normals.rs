//! Normals where `du × dv` vanishes.

use evalmesh::bezier::Patch;
use fastrand::Rng;

use crate::accuracy::bound;
use crate::shapes::{bumpy, sphere, weigh};
use crate::support::{distance, grids};

/// The patch with its axes swapped and reversed in every way.
fn turned(patch: &Patch) -> Vec<Patch> {
    let ([m, n], net) = (patch.orders(), Vec::from_iter(patch.control_points()));
    let turn = |way: usize| {
        let swapped = way & 4 != 0;
        let place = |k: usize| {
            let (i, j) = if swapped { (k % m, k / m) } else { (k / n, k % n) };
            net[[i, m - 1 - i][way & 1] * n + [j, n - 1 - j][way >> 1 & 1]]
        };
        let ((points, weights), orders): ((Vec<_>, Vec<_>), _) =
            ((0..m * n).map(place).unzip(), if swapped { [n, m] } else { [m, n] });
        if patch.is_rational() {
            Patch::rational(orders, &points, &weights)
        } else {
            Patch::new(orders, &points)
        }
    };
    (0..8).map(|way| turn(way).unwrap()).collect()
}

/// Compares with the CPU's limits in double precision.
#[track_caller]
fn assert_as_on_cpu(patch: &Patch, segments: u32, tolerance: f32) {
    let patches = turned(patch);
    for (way, (patch, found)) in patches.iter().zip(grids(&patches, [segments; 2])).enumerate() {
        let (points, weights): (Vec<_>, Vec<_>) =
            patch.control_points().map(|(point, w)| (point.map(f64::from), f64::from(w))).unzip();
        let exact = Patch::rational(patch.orders(), &points, &weights).unwrap();
        let (positions, normals) = exact.grid(segments as usize, segments as usize).unwrap();
        for (k, found) in found.iter().enumerate() {
            let [position, normal] = [positions[k], normals[k]].map(|vector| vector.map(|x| x as f32));
            assert!(
                distance(found.normal, normal) <= tolerance,
                "way {way}, vertex {k}: {found:?} for {normal:?}"
            );
            assert!(distance(found.position, position) <= bound(patch));
        }
    }
}

#[track_caller]
fn assert_all(patches: &[Patch], segments: [u32; 2], normal: [f32; 3], tolerance: f32) {
    for (k, vertices) in grids(patches, segments).iter().enumerate() {
        for vertex in vertices {
            assert!(distance(vertex.normal, normal) <= tolerance, "patch {k}: {vertex:?}");
        }
    }
}

#[test]
fn collapsed_rows_give_the_limit_from_inside() {
    let mut random = Rng::with_seed(1);
    for (orders, rows) in
        [([2, 2], 1), ([4, 4], 1), ([4, 4], 2), ([4, 4], 3), ([6, 3], 4), ([2, 9], 1), ([12, 12], 2)]
    {
        for rational in [false, true] {
            let mut points = bumpy(&mut random, orders);
            points[..rows * orders[1]].fill([0.; 3]);
            assert_as_on_cpu(&weigh(&mut random, orders, &points, rational), 16, 2e-4);
        }
    }
}

#[test]
fn rows_next_to_a_pole_are_accurate_on_fine_grids() {
    let mut random = Rng::with_seed(2);
    for rows in [1, 2] {
        let mut points = bumpy(&mut random, [4, 4]);
        points[..4 * rows].fill([0.; 3]);
        assert_as_on_cpu(&Patch::new([4, 4], &points).unwrap(), 300, 2e-4);
    }
}

#[test]
fn repeated_corner_points_give_the_limit_along_the_diagonal() {
    let mut random = Rng::with_seed(3);
    for repeated in [&[1][..], &[4], &[1, 4], &[1, 4, 5], &[1, 2, 4, 5, 6, 8, 9, 10], &[1, 2, 3, 4, 8, 12]] {
        let mut points = bumpy(&mut random, [4, 4]);
        repeated.iter().for_each(|&k| points[k] = [0.; 3]);
        assert_as_on_cpu(&Patch::new([4, 4], &points).unwrap(), 4, 2e-4);
    }
}

#[test]
fn a_doubled_row_and_a_cusp_give_their_limits() {
    let mut points = bumpy(&mut Rng::with_seed(4), [4, 4]);
    points.copy_within(..4, 4);
    assert_as_on_cpu(&Patch::new([4, 4], &points).unwrap(), 8, 2e-4);
    // It stands still at u = 1/2, and runs on.
    let points = Vec::from_iter((0..8).map(|k| [[0., 1., 0., 1.][k / 2], (k % 2) as f32, 0.]));
    assert_all(&[Patch::new([4, 2], &points).unwrap()], [8, 8], [0., 0., 1.], 1e-6);
}

#[test]
fn a_sphere_has_normals_at_its_poles() {
    for (centre, radius) in
        [([0.; 3], 1.), ([3., 5., 7.], 1.), ([3e-9, 0., 1e-9], 1e-9), ([90., -70., 20.], 1.)]
    {
        let rounding = (32. + 8. * glam::DVec3::from(centre).length() / radius) as f32 * f32::EPSILON;
        for vertex in grids(&[sphere(centre, radius)], [13, 8]).concat() {
            let radial = [0, 1, 2].map(|c| ((f64::from(vertex.position[c]) - centre[c]) / radius) as f32);
            assert!(distance(vertex.normal, radial) <= rounding, "{vertex:?} for {radial:?}");
        }
    }
}

#[test]
fn a_pole_that_rounding_has_spread_is_still_a_pole() {
    let mut random = Rng::with_seed(5);
    let mut points =
        Vec::from_iter(bumpy(&mut random, [4, 4]).into_iter().map(|point| point.map(|x| x + 1.25)));
    points[..4].fill([1.25; 3]);
    let exact = Patch::new([4, 4], &points).unwrap();
    points[..4].iter_mut().flatten().for_each(|x| *x += f32::from(random.i8(-1..=1)) * f32::EPSILON);
    let found = grids(&[Patch::new([4, 4], &points).unwrap()], [8, 8]).concat();
    for (found, expected) in found.iter().zip(exact.grid(8, 8).unwrap().1) {
        assert!(distance(found.normal, expected) < 1e-4, "{found:?} for {expected:?}");
    }
}

#[test]
fn parallel_tangents_give_the_limit() {
    let plane = |[x, y]: [f32; 2]| glam::vec3(0.1 * x + 0.7 * y, 0.3 * x - 0.2 * y, 0.9 * x + 0.1 * y);
    let disc =
        [[0., -1.], [-1., -1.], [-1., 0.], [1., -1.], [0., 0.], [-1., 1.], [1., 0.], [1., 1.], [0., 1.]];
    let up = plane([1., 0.]).cross(plane([0., 1.])).normalize();
    assert_all(
        &[Patch::new([3, 3], &disc.map(|point| plane(point).into())).unwrap()],
        [4, 4],
        up.into(),
        1e-5,
    );
}

#[test]
fn deeply_collapsed_edges_have_normals() {
    let wedges = [(8, 6), (20, 12), (64, 40)].map(|(order, rows)| {
        let point =
            |k: usize| [1., [-1., 1.][k % 2], 0.].map(|x| x * (k / 2 + 1).saturating_sub(rows) as f32);
        Patch::new([order, 2], &Vec::from_iter((0..2 * order).map(point))).unwrap()
    });
    assert_all(&wedges, [16, 2], [0., 0., 1.], 1e-6);
}

#[test]
fn normals_do_not_depend_on_scale_or_shape() {
    let sizes = [1e-36, 1e-30, 1e-12, 1., 1e10, 1e18].map(|size| (size, size));
    let mut patches =
        Vec::from_iter(sizes.into_iter().chain([(1., 1e-20), (1e15, 1e-3)]).map(|(x, y)| {
            Patch::new([2, 2], &[[-x, -y, 0.], [-x, y, 0.], [x, -y, 0.], [x, y, 0.]]).unwrap()
        }));
    // Small and far away, and so thin that its tangents are nearly parallel.
    let far = 0.25 / f32::EPSILON;
    let sliver = [[0., 0.], [100., 101.], [100., 100.], [200., 201.]].map(|[x, y]| [x + far, y + far, far]);
    patches.push(Patch::new([2, 2], &sliver).unwrap());
    for (offset, weights) in
        [(far / 8., [1., 0.5, 2., 1.]), (1e5, [1., 2., 1., 2.]), (3., [1., 1., 4. * far, 4. * far])]
    {
        let corners =
            [[0., 0., 0.], [0., 1., 0.], [1., 0., 0.], [1., 1., 0.]].map(|point| point.map(|x| x + offset));
        patches.push(Patch::rational([2, 2], &corners, &weights).unwrap());
    }
    assert_all(&patches, [5, 5], [0., 0., 1.], 1e-6);
}

#[test]
fn only_a_patch_without_area_has_zero_normals() {
    let on_a_line = Vec::from_iter((0..16).map(|k| [1., 2., 3.].map(|x| x * (k * k % 11) as f32)));
    let curve = bumpy(&mut Rng::with_seed(6), [1, 4]);
    let nets = [([4, 4], &on_a_line[..]), ([2, 2], &[[1., 2., 3.]; 4]), ([1, 4], &curve), ([4, 1], &curve)];
    assert_all(&nets.map(|(orders, points)| Patch::new(orders, points).unwrap()), [5, 5], [0.; 3], 0.);
}

#[test]
fn awkward_nets_give_unit_normals_wherever_the_cpu_does() {
    let mut random = Rng::with_seed(7);
    let awkward = [0., 0., 0., 1., 1., -1., 2., 0.1];
    let patches = Vec::from_iter((0..2000).map(|k| {
        let (orders, choices) = ([random.usize(2..5), random.usize(2..5)], &awkward[..random.usize(4..=8)]);
        let points = Vec::from_iter(
            (0..orders[0] * orders[1]).map(|_| [0; 3].map(|_| *random.choice(choices).unwrap())),
        );
        weigh(&mut random, orders, &points, k % 2 == 1)
    }));
    for (patch, found) in patches.iter().zip(grids(&patches, [4, 4])) {
        for (found, expected) in found.iter().zip(patch.grid(4, 4).unwrap().1) {
            let [found, expected] = [found.normal, expected].map(|normal| distance(normal, [0.; 3]));
            assert!(
                (found - expected).abs() < 1e-6,
                "{found} for {expected}: {:?}",
                Vec::from_iter(patch.control_points())
            );
        }
    }
}
