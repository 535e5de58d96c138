//! Each method keeps its tolerance, and neighbours meet.

use std::array::from_fn;
use std::collections::BTreeSet;

use evalmesh::gl;
use evalmesh::glu::{self, Nurbs, Tessellation};

use crate::support::*;

/// A rational surface about the origin, over a domain from 0 to 2.
pub struct Random {
    orders: [usize; 2],
    knots: [Vec<f32>; 2],
    points: Vec<Vec<[f32; 4]>>,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let orders = [(); 2].map(|()| random.usize(2..=5));
        let knots = orders.map(|order| [vec![0.; order], vec![0.5 + random.f32()], vec![2.; order]].concat());
        let mut point = |i: usize, j: usize| {
            let [x, y] = [(i, 0), (j, 1)].map(|(k, axis)| 2. * k as f32 / orders[axis] as f32 - 1.);
            let w = 0.5 + random.f32();
            [x * w, y * w, (random.f32() - 0.5 + x) * w, w]
        };
        let points = (0..=orders[0]).map(|i| (0..=orders[1]).map(|j| point(i, j)).collect()).collect();
        Self { orders, knots, points }
    }

    /// Its texture coordinates are its parameters.
    pub fn tessellate(&self, nurbs: &mut Nurbs) -> Tessellation {
        let (knots, strides) =
            (self.knots.each_ref().map(|knots| &knots[..]), [4 * self.points[0].len() as i32, 4]);
        let (points, orders) = (self.points.concat(), self.orders.map(|order| order as i32));
        let (ends, parameters) = ([0., 0., 2., 2.], [0., 0., 0., 2., 2., 0., 2., 2.]);
        nurbs.begin_surface().unwrap();
        nurbs.surface(knots, strides, points.as_flattened(), orders, gl::MAP2_VERTEX_4).unwrap();
        nurbs.surface([&ends; 2], [4, 2], &parameters, [2, 2], gl::MAP2_TEXTURE_COORD_2).unwrap();
        nurbs.end_surface().unwrap();
        nurbs.take().unwrap()
    }

    /// Its side at u = 0, as a curve. Its texture coordinates are (0, v).
    fn tessellate_side(&self, nurbs: &mut Nurbs) -> Tessellation {
        let (points, order) = (self.points[0].as_flattened(), self.orders[1] as i32);
        nurbs.begin_curve().unwrap();
        nurbs.curve(&self.knots[1], 4, points, order, gl::MAP1_VERTEX_4).unwrap();
        nurbs.curve(&[0., 0., 2., 2.], 2, &[0., 0., 0., 2.], 2, gl::MAP1_TEXTURE_COORD_2).unwrap();
        nurbs.end_curve().unwrap();
        nurbs.take().unwrap()
    }

    /// By the Cox–de Boor recurrence.
    fn point(&self, at: [f64; 2]) -> [f64; 3] {
        fn basis(knots: &[f32], order: usize, u: f64) -> f64 {
            let knot = |k: usize| f64::from(knots[k]);
            if order == 1 {
                return (knot(0) <= u && u < knot(1)).into();
            }
            let ramp = |rise: f64, run: f64| if run == 0. { 0. } else { rise / run };
            ramp(u - knot(0), knot(order - 1) - knot(0)) * basis(knots, order - 1, u)
                + ramp(knot(order) - u, knot(order) - knot(1)) * basis(&knots[1..], order - 1, u)
        }
        let [us, vs] = [0, 1].map(|axis| {
            let (order, u) = (self.orders[axis], at[axis].clamp(0., 2. - 1e-12));
            Vec::from_iter((0..=order).map(|k| basis(&self.knots[axis][k..], order, u)))
        });
        let row = |row: &Vec<[f32; 4]>, c: usize| {
            row.iter().zip(&vs).map(|(p, b)| f64::from(p[c]) * b).sum::<f64>()
        };
        let sum: [f64; 4] =
            from_fn(|c| self.points.iter().zip(&us).map(|(points, b)| row(points, c) * b).sum());
        from_fn(|c| sum[c] / sum[3])
    }

    /// An upper bound on the distance from a point to the surface, by a search from some parameters near it.
    fn gap(&self, point: [f64; 3], mut at: [f64; 2], moves: &[[f64; 2]], seen: Seen, enough: f64) -> f64 {
        let gap = |at| distance(seen(self.point(at)), seen(point));
        let (mut best, mut step) = (gap(at), 0.05);
        while best > enough && step > 1e-6 {
            let trials = moves.iter().map(|by| from_fn(|k| (at[k] + step * by[k]).clamp(0., 2.)));
            match trials.map(|trial| (gap(trial), trial)).find(|&(gap, _)| gap < best) {
                Some(better) => (best, at) = better,
                None => step /= 2.,
            }
        }
        best
    }
}

/// Takes a point to the space in which the tolerance holds.
type Seen = fn([f64; 3]) -> [f64; 3];

/// The nearest point of a surface is then about a quarter as far as the furthest.
const DISTANCE: f32 = 2.2;

fn pixels([x, y, z]: [f64; 3]) -> [f64; 3] {
    [x, y, 0.].map(|c| 200. * c / (f64::from(DISTANCE) - z))
}

/// For random surfaces and curves, visits the positions and parameters of each triangle, and of each segment as a
/// triangle with a repeated corner.
fn each_triangle(mut nurbs: Nurbs, mut visit: impl FnMut(&Random, bool, [[f64; 3]; 3], [[f64; 2]; 3])) {
    nurbs.load_sampling_matrices(perspective(DISTANCE));
    for random in (0..40).map(Random::new) {
        for tessellation in [random.tessellate(&mut nurbs), random.tessellate_side(&mut nurbs)] {
            let parameters = tessellation.attributes().texture_coordinates;
            let segments =
                tessellation.lines().iter().flat_map(|line| line.windows(2).map(|s| [s[0], s[1], s[1]]));
            for corners in tessellation.triangles().iter().copied().chain(segments) {
                let positions = corners.map(|k| tessellation.positions()[k as usize].map(f64::from));
                let parameters = corners.map(|k| from_fn(|c| parameters[k as usize][c].into()));
                visit(&random, corners[1] == corners[2], positions, parameters);
            }
        }
    }
}

#[test]
fn no_edge_in_view_is_longer_than_the_path_length() {
    for (method, limit, seen) in
        [(glu::OBJECT_PATH_LENGTH, 0.1, (|p| p) as Seen), (glu::PATH_LENGTH, 20., pixels)]
    {
        let mut longest = 0_f64;
        each_triangle(sampling(method, limit as f32), |_, _, positions, _| {
            let [a, b, c] = positions.map(seen);
            let in_view = |[x, y, _]: [f64; 3]| x.abs() <= 250. && y.abs() <= 200.;
            let edges = [(a, b), (b, c), (c, a)].into_iter().filter(|&(p, q)| in_view(p) || in_view(q));
            longest = edges.fold(longest, |longest, (p, q)| longest.max(distance(p, q)));
        });
        assert!(limit / 2. < longest && longest <= limit * 1.0001, "{method}: {longest}");
    }
}

#[test]
fn no_point_is_further_off_than_the_parametric_tolerance() {
    let around = Vec::from_iter(
        (0..16).map(|k| f64::from(k) * std::f64::consts::FRAC_PI_8).map(|angle| [angle.cos(), angle.sin()]),
    );
    let methods =
        [(glu::OBJECT_PARAMETRIC_ERROR, 0.01, (|p| p) as Seen), (glu::PARAMETRIC_ERROR, 0.5, pixels)];
    for (method, limit, seen) in methods {
        each_triangle(sampling(method, limit as f32), |random, is_curve, positions, parameters| {
            for shares in [[0.5, 0.5, 0.], [0., 0.5, 0.5], [0.5, 0., 0.5], [0.3, 0.3, 0.4], [0.75, 0.25, 0.]]
            {
                let point = from_fn(|c| (0..3).map(|k| shares[k] * positions[k][c]).sum());
                let at = from_fn(|c| (0..3).map(|k| shares[k] * parameters[k][c]).sum());
                let gap = random.gap(
                    point,
                    at,
                    if is_curve { &[[0., 1.], [0., -1.]] } else { &around },
                    seen,
                    limit,
                );
                assert!(gap <= limit, "{method}: {gap} at {at:?}");
            }
        });
    }
}

#[test]
fn steps_are_counted_for_each_unit_of_parameter() {
    let mut nurbs = steps(4.);
    nurbs.set_property(glu::V_STEP, 3.).unwrap();
    nurbs.surface([&[1., 1., 3., 3.], LINEAR], [6, 3], SQUARE, [2, 2], gl::MAP2_VERTEX_3).unwrap();
    let square = nurbs.take().unwrap();
    assert_eq!((square.positions().len(), square.triangles().len()), (9 * 4, 2 * 8 * 3));
}

#[test]
fn matrices_come_from_the_gl_until_loading_is_turned_off() {
    let mut nurbs = Nurbs::new().with_gl(|| Some(perspective(1.)));
    let [near, far] = [1., 0.].map(|auto_load| {
        nurbs.set_property(glu::AUTO_LOAD_MATRIX, auto_load).unwrap();
        nurbs.load_sampling_matrices(perspective(10.));
        bilinear(&mut nurbs, SQUARE, gl::MAP2_VERTEX_3).unwrap();
        nurbs.take().unwrap().triangles().len()
    });
    assert!(near >= 32 && far == 2, "{near}, {far}");
}

#[test]
fn a_floor_that_runs_behind_the_eye_is_drawn() {
    for (method, amount) in [(glu::PATH_LENGTH, 50.), (glu::PARAMETRIC_ERROR, 0.5)] {
        let mut nurbs = sampling(method, amount);
        nurbs.load_sampling_matrices(perspective(0.));
        let floor = [-50., -1., -50., -50., -1., 50., 50., -1., -50., 50., -1.5, 50.];
        bilinear(&mut nurbs, &floor, gl::MAP2_VERTEX_3).unwrap();
        let count = nurbs.take().unwrap().triangles().len();
        assert!(count < 1_000_000, "{method}: {count}");
    }
}

#[test]
fn surfaces_sent_one_by_one_share_the_vertices_of_their_border() {
    let methods = [
        (glu::PATH_LENGTH, 15.),
        (glu::PARAMETRIC_ERROR, 0.2),
        (glu::OBJECT_PATH_LENGTH, 0.1),
        (glu::OBJECT_PARAMETRIC_ERROR, 0.001),
        (glu::DOMAIN_DISTANCE, 7.),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (method, amount) in methods.repeat(10) {
        let mut nurbs = sampling(method, amount);
        nurbs.load_sampling_matrices(perspective(3.));
        // They meet where x is 0, along v of the first and backwards along u of the second.
        let mut row = |x: f32| from_fn::<_, 4, _>(|j| [x, j as f32 / 3., random.f32()]);
        let first = [row(0.), row(-0.3), row(-0.5), row(-1.)];
        let far = row(1.);
        let second = [3, 2, 1, 0].map(|j| [first[0][j], far[j]]);
        let mut border = |knots, strides, points: &[[f32; 3]], orders| {
            nurbs.surface(knots, strides, points.as_flattened(), orders, gl::MAP2_VERTEX_3).unwrap();
            let tessellation = nurbs.take().unwrap();
            let on_border = tessellation.positions().iter().filter(|point| point[0] == 0.);
            BTreeSet::from_iter(on_border.map(|point| point.map(f32::to_bits)))
        };
        let shared = border([CUBIC; 2], [12, 3], first.as_flattened(), [4, 4]);
        assert!(shared.len() > 2);
        assert_eq!(shared, border([CUBIC, LINEAR], [6, 3], second.as_flattened(), [4, 2]), "{method}");
    }
}

#[test]
fn a_floor_that_passes_under_the_eye_is_cut_finely_only_there() {
    for (size, depth) in [(1., 0.1), (10., 1.), (1000., 0.1)] {
        let mut nurbs = sampling(glu::PATH_LENGTH, 50.);
        nurbs.load_sampling_matrices(perspective(0.));
        let net = [[-size, -size], [-size, size], [size, -size], [size, size]].map(|[x, z]| [x, -depth, z]);
        bilinear(&mut nurbs, net.as_flattened(), gl::MAP2_VERTEX_3).unwrap();
        let floor = nurbs.take().unwrap();
        assert!(floor.triangles().len() < 30_000);
        let pixel = |[x, y, z]: [f64; 3]| {
            (z < -0.1 && x.abs() < -1.25 * z && y > z).then(|| [200. * x / z, 200. * y / z, 0.])
        };
        let edges = corners(&floor).flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        let longest = edges.filter_map(|[a, b]| Some(distance(pixel(a)?, pixel(b)?))).fold(0., f64::max);
        assert!(10. < longest && longest <= 50., "{longest}");
    }
}

#[test]
fn a_tolerance_holds_in_single_precision_or_is_refused() {
    // The vertices of z = xy, far from the origin.
    for (shift, is_refused) in [(0., false), (1000., false), (2000., false), (4000., true), (1e6, true)] {
        let saddle = [0., 0., 0., 0., 1., 0., 1., 0., 0., 1., 1., 1.].map(|x| x + shift);
        let mut nurbs = sampling(glu::OBJECT_PARAMETRIC_ERROR, 0.001);
        let result = bilinear(&mut nurbs, &saddle, gl::MAP2_VERTEX_3);
        assert_eq!(result.err(), is_refused.then_some(glu::Error::InvalidValue));
        for [a, b, c] in nurbs.take().iter().flat_map(corners) {
            for [p, q] in [[a, a], [a, b], [b, c], [c, a]] {
                let [x, y, z] = [0, 1, 2].map(|k| p[k].midpoint(q[k]) - f64::from(shift));
                assert!((z - x * y).abs() <= 0.001 * (1. + x * x + y * y).sqrt());
            }
        }
    }
}

#[test]
fn a_border_follows_its_colours_and_keeps_the_chords_that_a_neighbour_has() {
    let arch = [[0., 0., 0.], [0., 1., 0.], [0.5, 0., 0.2], [0.5, 1., 0.2], [1., 0., 0.], [1., 1., 0.]];
    let quadratic = [0., 0., 0., 1., 1., 1.];
    let [plain, colored] = [0., 1.].map(|red| {
        let mut nurbs = sampling(glu::OBJECT_PARAMETRIC_ERROR, 0.02);
        let colors = [0., 0., 2. * red, 2. * red, 0., 0.].map(|red| [red, 0., 0., 1.]);
        nurbs.begin_surface().unwrap();
        nurbs.surface([&quadratic, LINEAR], [6, 3], arch.as_flattened(), [3, 2], gl::MAP2_VERTEX_3).unwrap();
        nurbs.surface([&quadratic, LINEAR], [8, 4], colors.as_flattened(), [3, 2], gl::MAP2_COLOR_4).unwrap();
        nurbs.end_surface().unwrap();
        nurbs.take().unwrap()
    });
    let open_edges = |tessellation: &Tessellation| {
        let bits = corners(tessellation).map(|corners| corners.map(|corner| corner.map(f64::to_bits)));
        let edges = BTreeSet::from_iter(bits.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]));
        Vec::from_iter(edges.iter().copied().filter(|&[a, b]| !edges.contains(&[b, a])))
    };
    assert_eq!(open_edges(&plain), open_edges(&colored));
    // Seen from above, the skirts have no area.
    for [a, b, c] in corners(&colored).filter(|[a, b, c]| a[1] != b[1] || b[1] != c[1]) {
        // Red is 4x(1 - x), so a blend errs by the square of the width.
        assert!([a[0] - b[0], b[0] - c[0], c[0] - a[0]].iter().all(|width| width * width < 1.5 / 64.));
    }
}
