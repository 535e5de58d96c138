use evalmesh::bezier::{Curve, Grid, Level, Output, Patch, Target};
use fastrand::Rng;

use crate::*;

everywhere!(every_call_and_layout_agrees, normals_agree, curves_agree, the_number_of_threads_does_not_matter);

/// Memory for one quantity, in either layout. It starts as NaN, so that an entry left unwritten shows.
struct Memory<T, const N: usize> {
    values: Vec<T>,
    packed: bool,
}

impl<T: Number, const N: usize> Memory<T, N> {
    fn new(len: usize, random: &mut Rng) -> Self {
        Self { values: vec![T::near(f64::NAN); len * N], packed: random.bool() }
    }

    fn target(&mut self) -> Target<'_, T, N> {
        if self.packed {
            return self.values.as_chunks_mut().0.into();
        }
        let (len, mut rest) = (self.values.len() / N, &mut self.values[..]);
        std::array::from_fn(|_| rest.split_off_mut(..len).unwrap()).into()
    }

    fn bits(&self, entry: usize) -> [u64; N] {
        let at = |c| if self.packed { entry * N + c } else { c * self.values.len() / N + entry };
        bits(std::array::from_fn(|c| self.values[at(c)]))
    }
}

fn bits<T: Number, const N: usize>(values: [T; N]) -> [u64; N] {
    values.map(|x| x.into().to_bits())
}

/// A grid of any shape from empty to more than a tile, and its parameters in order.
fn random_grid<T: Number, const N: usize>(random: &mut Rng, case: &Case<T, N>) -> (Grid<T>, Vec<[T; 2]>) {
    let shape = match random.u8(..12) {
        _ if case.net.values.len() > 1000 => [random.usize(1..5), random.usize(1..20)],
        0 => [random.usize(1..4), random.usize(1270..1310)],
        1 => [random.usize(1270..1310), random.usize(1..4)],
        2..6 => [random.usize(..7), random.usize(..7)],
        _ => [random.usize(1..20), random.usize(1..40)],
    };
    let [us, vs] =
        [0, 1].map(|axis| (0..shape[axis]).map(|_| case.parameter(random, axis, true)).collect::<Vec<_>>());
    (Grid::new(&us, &vs).unwrap(), us.iter().flat_map(|&u| vs.iter().map(move |&v| [u, v])).collect())
}

fn calls_agree<T: Number, const N: usize>(level: Level, builder: Builder<T, N>) {
    let mut random = Rng::with_seed(10 + N as u64);
    for _ in 0..50 {
        let case = Case::random(&mut random, level, builder);
        let (mut grid, pairs) = random_grid(&mut random, &case);
        // Another patch goes first, and must leave nothing behind in the grid.
        let other = Case::random(&mut random, Level::best(), builder);
        other.patch.eval_grid(&mut grid, Output::new()).unwrap();
        for on_grid in [true, false] {
            let [mut position, mut du, mut dv] = [(); 3].map(|()| Memory::new(pairs.len(), &mut random));
            let (mut output, slopes) = (Output::new().positions(position.target()), random.bool());
            if slopes {
                output = output.du(du.target()).dv(dv.target());
            }
            if on_grid {
                case.patch.eval_grid(&mut grid, output)
            } else {
                case.patch.eval_points(&pairs, output)
            }
            .unwrap();
            for (k, &[u, v]) in pairs.iter().enumerate() {
                assert_eq!(position.bits(k), bits(case.patch.point(u, v)), "{k} of {:?}", grid.shape());
                assert!(!slopes || [du.bits(k), dv.bits(k)] == case.patch.derivatives(u, v).map(bits));
            }
        }
    }
}

fn every_call_and_layout_agrees<T: Number>(level: Level) {
    [polynomial(), rational()].into_iter().for_each(|builder| calls_agree::<T, 1>(level, builder));
    [polynomial(), rational()].into_iter().for_each(|builder| calls_agree::<T, 2>(level, builder));
    [polynomial(), rational()].into_iter().for_each(|builder| calls_agree::<T, 3>(level, builder));
    calls_agree::<T, 4>(level, polynomial());
}

fn normals_agree<T: Number>(level: Level) {
    let mut random = Rng::with_seed(20);
    for builder in [polynomial::<T, 3>(), rational()].repeat(60) {
        let case = Case::random(&mut random, level, builder);
        let (mut grid, pairs) = random_grid(&mut random, &case);
        let [mut position, mut on_grid, mut in_batch] =
            [(); 3].map(|()| Memory::new(pairs.len(), &mut random));
        case.patch
            .eval_grid(&mut grid, Output::new().positions(position.target()).normals(on_grid.target()))
            .unwrap();
        case.patch.eval_points(&pairs, Output::new().normals(in_batch.target())).unwrap();
        for (k, &[u, v]) in pairs.iter().enumerate() {
            let sample = case.patch.sample(u, v);
            assert_eq!([position.bits(k), bits(case.patch.point(u, v))], [bits(sample.position); 2]);
            assert_eq!(
                [on_grid.bits(k), in_batch.bits(k)],
                [bits(sample.normal); 2],
                "{k} of {:?}",
                grid.shape()
            );
        }
    }
}

fn curves_agree<T: Number>(level: Level) {
    let mut random = Rng::with_seed(30);
    for order in (1..=20).chain([4; 10]).chain([64]) {
        let points: Vec<[T; 3]> =
            (0..order).map(|_| [(); 3].map(|()| between(&mut random, -1., 1.))).collect();
        let weights: Vec<T> = (0..order).map(|_| between(&mut random, 0.5, 2.)).collect();
        let curve = if random.bool() { Curve::new(&points) } else { Curve::rational(&points, &weights) };
        let (curve, segments) = (curve.unwrap().with_level(level), random.usize(1..70));
        let us: Vec<T> = (0..=segments).map(|k| T::near(k as f64 / segments as f64)).collect();
        let [mut uniform, mut given, mut du] = [(); 3].map(|()| Memory::new(us.len(), &mut random));
        curve.eval_grid(segments, Output::new().positions(uniform.target())).unwrap();
        curve.eval_points(&us, Output::new().positions(given.target()).du(du.target())).unwrap();
        for (k, &u) in us.iter().enumerate() {
            assert_eq!([uniform.bits(k), given.bits(k)], [bits(curve.point(u)); 2]);
            assert_eq!(du.bits(k), bits(curve.derivative(u)));
        }

        // Many at once give what each does as a patch of one column.
        let (count, size) = (random.usize(..200), 3 + usize::from(curve.is_rational()));
        let values = Vec::from_iter((0..count * order * size).map(|_| between::<T>(&mut random, 0.5, 2.)));
        let [mut position, mut du] = [(); 2].map(|()| Memory::new(count * us.len(), &mut random));
        curve.eval_many(&values, &us, Output::new().positions(position.target()).du(du.target())).unwrap();
        let (build, _) = if curve.is_rational() { rational::<T, 3>() } else { polynomial() };
        for (net, first) in values.chunks(order * size).zip((0..).step_by(us.len())) {
            let patch = build([order, 1], [size, 0], net).unwrap().with_level(level);
            for (k, &u) in (first..).zip(&us) {
                assert_eq!(
                    [position.bits(k), du.bits(k)],
                    [patch.point(u, u), patch.derivatives(u, u)[0]].map(bits)
                );
            }
        }
    }
}

fn the_number_of_threads_does_not_matter<T: Number>(level: Level) {
    let mut random = Rng::with_seed(40);
    let mut patch = |orders: [usize; 2]| {
        let mut points: Vec<[T; 3]> =
            (0..orders[0] * orders[1]).map(|_| [(); 3].map(|()| between(&mut random, -1., 1.))).collect();
        (1..orders[0]).for_each(|i| points[i * orders[1]] = points[0]);
        Patch::new(orders, &points).unwrap().with_level(level)
    };
    let patches = [patch([3, 16]), patch([4, 4]), patch([5, 7])];
    let pairs: Vec<[T; 2]> = (0..50_001).map(|_| [(); 2].map(|()| between(&mut random, 0., 1.))).collect();
    let mut results = [1, 2, 3, 5].into_iter().map(|threads| {
        let mut grid = Grid::uniform(130, 300).unwrap();
        let lengths = [3 * grid.len(), 3 * grid.len(), pairs.len()];
        let mut memory = lengths.map(|len| Memory::<T, 3>::new(len, &mut random));
        let [positions, normals, scattered] = &mut memory;
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let output = Output::new().positions(positions.target()).normals(normals.target());
            Patch::eval_grids(&patches, &mut grid, output).unwrap();
            patches[0].eval_points(&pairs, Output::new().normals(scattered.target())).unwrap();
        });
        assert_eq!(
            positions.bits(2 * grid.len() + 65 * 301 + 75),
            bits(patches[2].point(T::near(0.5), T::near(0.25)))
        );
        memory
            .iter()
            .zip(lengths)
            .flat_map(|(memory, len)| (0..len).map(|k| memory.bits(k)))
            .collect::<Vec<_>>()
    });
    let alone = results.next().unwrap();
    assert!(results.all(|shared| shared == alone));
}
