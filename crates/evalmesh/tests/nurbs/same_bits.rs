//! Batches and grids give what single points do, in any order and layout, on any number of threads.

use evalmesh::bezier::{Grid, Level, Output, Spacing, Target};
use evalmesh::nurbs::{Curve, Knots, Surface};
use fastrand::Rng;

use crate::{Number, in_both_precisions, random_knots, random_parameter, random_surface};

in_both_precisions!(grids, batches, curves, large_jobs, first_jobs, first_jobs_on_curves);

fn bits<T: Number>(vector: [T; 3]) -> [u64; 3] {
    vector.map(|x| if x.into().is_nan() { 0 } else { x.into().to_bits() })
}

/// Checks what `evaluate` stores, for a random choice of quantities and layout.
fn check<T: Number>(random: &mut Rng, surface: &Surface<T>, at: &[[T; 2]], evaluate: impl FnOnce(Output<T>)) {
    let (wanted, packed, len) = (*random.choice(&[1, 3, 3, 13, 15, 2]).unwrap(), random.bool(), at.len());
    let mut memory = [(); 4].map(|()| vec![T::near(7.); 3 * len]);
    let (mut output, asks) = (Output::new(), [Output::positions, Output::normals, Output::du, Output::dv]);
    for (k, values) in memory.iter_mut().enumerate().filter(|(k, _)| wanted >> k & 1 == 1) {
        let target: Target<T, 3> = if packed {
            values.as_chunks_mut().0.into()
        } else {
            let (x, rest) = values.split_at_mut(len);
            let (y, z) = rest.split_at_mut(len);
            [x, y, z].into()
        };
        output = asks[k](output, target);
    }
    evaluate(output);
    for (entry, &[u, v]) in at.iter().enumerate() {
        let sample = surface.sample(u, v);
        assert_eq!(bits(sample.position), bits(surface.point(u, v)));
        for (k, expected) in [sample.position, sample.normal, sample.du, sample.dv].into_iter().enumerate() {
            let found = [0, 1, 2].map(|c| memory[k][if packed { 3 * entry + c } else { c * len + entry }]);
            assert!(wanted >> k & 1 == 0 || bits(found) == bits(expected), "quantity {k}, entry {entry}");
        }
    }
}

/// Ascending, descending or mixed, and now and then outside the domain or no number at all.
fn parameters<T: Number>(random: &mut Rng, knots: &Knots<T>, len: usize) -> Vec<T> {
    let mut values = Vec::from_iter((0..len).map(|_| random_parameter(random, knots)));
    let [start, end]: [f64; 2] = knots.domain().map(Into::into);
    if len > 0 && random.u8(..4) == 0 {
        let odd = [1.1 * start - 0.1 * end, 1.1 * end - 0.1 * start, f64::NAN, f64::INFINITY];
        values[random.usize(..len)] = T::near(random.choice(odd).unwrap());
    }
    let direction = f64::from(random.i8(-1..=1));
    if direction != 0. {
        values.sort_by(|&a, &b| (direction * a.into()).total_cmp(&(direction * b.into())));
    }
    values
}

fn steps<T: Number>(knots: &Knots<T>, segments: usize) -> Vec<T> {
    let ([start, end], segments) = (knots.domain().map(Into::into), segments as i32);
    (0..=segments).map(|k| T::near(Spacing { segments, start, end }.at(k))).collect()
}

fn check_grid<T: Number>(random: &mut Rng, surface: &Surface<T>, grid: &mut Grid<T>, [u, v]: [Vec<T>; 2]) {
    let pairs = Vec::from_iter(u.iter().flat_map(|&u| v.iter().map(move |&v| [u, v])));
    check(random, surface, &pairs, |output| surface.eval_grid(grid, output).unwrap());
}

fn surfaces<T: Number>(seed: u64, count: usize) -> impl Iterator<Item = Surface<T>> {
    let (mut random, levels) = (Rng::with_seed(seed), Vec::from_iter(Level::available()));
    (0..count).map(move |k| random_surface(&mut random).0.with_level(levels[k % levels.len()]))
}

fn grids<T: Number>() {
    let (random, given) = (&mut Rng::with_seed(1), &mut Grid::uniform(1, 1).unwrap());
    let uniform = &mut Grid::uniform(13, 37).unwrap();
    for surface in surfaces::<T>(2, 400) {
        let [u, v] = surface.knots().each_ref().map(|knots| {
            let most = random.choice([3, 12, 90]).unwrap();
            let len = random.usize(..=most);
            parameters(random, knots, len)
        });
        given.set(&u, &v).unwrap();
        check_grid(random, &surface, given, [u, v]);
        check_grid(
            random,
            &surface,
            uniform,
            [steps(&surface.knots()[0], 13), steps(&surface.knots()[1], 37)],
        );
    }
}

fn check_batch<T: Number>(random: &mut Rng, surface: &Surface<T>, len: usize) {
    let [u, v] = surface.knots().each_ref().map(|knots| parameters(random, knots, len));
    let pairs = Vec::from_iter(u.into_iter().zip(v).map(<[T; 2]>::from));
    check(random, surface, &pairs, |output| surface.eval_points(&pairs, output).unwrap());
}

fn batches<T: Number>() {
    let random = &mut Rng::with_seed(3);
    for (surface, most) in surfaces::<T>(4, 300).zip([5, 50, 200, 9000].into_iter().cycle()) {
        let len = random.usize(..most);
        check_batch(random, &surface, len);
    }
}

fn curves<T: Number>() {
    let random = &mut Rng::with_seed(5);
    for (order, len) in (1..=7).cycle().zip([1, 9, 100, 700, 5000].repeat(20)).chain([(4, 300_000)]) {
        let knots = random_knots::<T>(random, order);
        let points = Vec::from_iter((0..knots.count()).map(|_| [(); 3].map(|()| T::near(random.f64()))));
        let level = random.choice(Vec::from_iter(Level::available())).unwrap();
        let weights = Vec::from_iter(points.iter().map(|point| T::near(0.5 + point[0].into())));
        let curve = if random.bool() {
            Curve::new(knots, &points)
        } else {
            Curve::rational(knots, &points, &weights)
        };
        let curve = curve.unwrap().with_level(level);
        let expected = steps(curve.knots(), len).into_iter().map(|u| bits(curve.point(u)));
        assert!(curve.grid(len).unwrap().into_iter().map(bits).eq(expected));

        let (at, mut slopes) = (parameters(random, curve.knots(), len), vec![[T::near(0.); 3]; len]);
        curve.eval_points(&at, Output::new().du(&mut slopes)).unwrap();
        assert!(slopes.into_iter().map(bits).eq(at.iter().map(|&u| bits(curve.derivative(u)))));
    }
}

/// A new spline cuts only the pieces that a job reaches. The expected values are from one that has them all.
fn first_jobs<T: Number>() {
    let random = &mut Rng::with_seed(7);
    for new in surfaces::<T>(8, 600) {
        let mut whole = new.clone();
        whole.prepare().unwrap();
        let [u, v] = new.knots().each_ref().map(|knots| {
            let most = random.choice([3, 12, 40]).unwrap();
            let len = random.usize(..=most);
            parameters(random, knots, len)
        });
        let uniform = [steps(&new.knots()[0], 3), steps(&new.knots()[1], 20)];
        for (grid, [u, v]) in [(Grid::new(&u, &v), [u, v]), (Grid::uniform(3, 20), uniform)] {
            let pairs = Vec::from_iter(u.iter().flat_map(|&u| v.iter().map(move |&v| [u, v])));
            check(random, &whole, &pairs, |output| {
                new.clone().eval_grid(&mut grid.unwrap(), output).unwrap()
            });
            check(random, &whole, &pairs, |output| new.clone().eval_points(&pairs, output).unwrap());
            check(random, &new.clone(), &pairs, |output| whole.eval_points(&pairs, output).unwrap());
        }
    }
}

fn first_jobs_on_curves<T: Number>() {
    let random = &mut Rng::with_seed(9);
    for (order, len) in (1..=7).cycle().zip([0, 1, 9, 30, 100].repeat(14)) {
        let points = [(); 200].map(|()| [(); 3].map(|()| T::near(random.f64())));
        let knots = Knots::clamped(order, 200).unwrap();
        let new = match random.bool() {
            true => Curve::new(knots, &points).unwrap(),
            false => {
                Curve::rational(knots, &points, &points.map(|point| T::near(0.5 + point[0].into()))).unwrap()
            }
        };
        let (mut whole, at) = (new.clone(), parameters(random, new.knots(), len));
        whole.prepare().unwrap();
        let [mut positions, mut slopes] = [(); 2].map(|()| vec![[T::near(0.); 3]; len]);
        new.clone().eval_points(&at, Output::new().positions(&mut positions).du(&mut slopes)).unwrap();
        for (k, &u) in at.iter().enumerate() {
            let expected = [whole.point(u), whole.derivative(u)].map(bits);
            assert_eq!([positions[k], slopes[k]].map(bits), expected);
            assert_eq!([new.point(u), new.derivative(u)].map(bits), expected);
        }
    }
}

/// Enough for several threads, and with cells that the kernel cuts into tiles.
fn large_jobs<T: Number>() {
    let random = &mut Rng::with_seed(6);
    let knots = [Knots::clamped(4, 5).unwrap(), Knots::clamped(4, 6).unwrap()];
    let points = [(); 30].map(|()| [(); 3].map(|()| T::near(random.f64())));
    let surface = Surface::new(knots, &points).unwrap();
    rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(|| {
        for lens in [[400, 400], [31, 5003], [9001, 15], [150, 513], [70, 256]].repeat(3) {
            let [u, v] = [0, 1].map(|axis| parameters(random, &surface.knots()[axis], lens[axis]));
            check_grid(random, &surface, &mut Grid::new(&u, &v).unwrap(), [u, v]);
            check_batch(random, &surface, 50_000);
        }
    });
}
