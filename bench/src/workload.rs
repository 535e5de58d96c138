//! What is timed: positions and unit normals of random patches. Each repeat loads the control points again.

use std::hint::black_box;

use evalmesh::bezier::{Curve, Grid, Level, Output, Patch, Real, Target};
use evalmesh::gl::{self, Context};

use crate::reference::{Net, knots};
use crate::spline::SplineCall;
use crate::timing::{best_seconds, on_threads};

/// Where the patches are evaluated, and through which call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    /// A uniform grid of so many segments.
    Grid([usize; 2]),
    /// So many random points in one batch.
    Scattered(usize),
    /// The same, one call each.
    OneByOne(usize),
    /// So many segments of a curve, whose order is the second. Positions only.
    Curve(usize),
    /// A spline of so many pieces along each axis.
    Spline([usize; 2], SplineCall),
    /// `map2f` and `eval_mesh2` into the gathering sink, indices included.
    GlMesh { segments: usize, mode: gl::Enum, attributes: bool },
    /// `eval_coord2f` at so many random points, into the gathering sink.
    GlCoord(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Workload {
    pub call: Call,
    pub patches: usize,
    pub orders: [usize; 2],
    pub rational: bool,
    /// Whether every fourth patch has a collapsed edge, as in the Utah teapot.
    pub poles: bool,
    pub packed: bool,
    pub double: bool,
    pub threads: usize,
    pub level: Level,
}

/// The rows that the peers have too.
pub fn standard(level: Level) -> Vec<(String, Workload)> {
    let bicubic = |patches, call| Workload {
        call,
        patches,
        orders: [4, 4],
        rational: false,
        poles: false,
        packed: false,
        double: false,
        threads: 1,
        level,
    };
    let mut rows =
        [4, 8, 16, 64, 256].map(|n| (format!("grid-{n}"), bicubic(32, Call::Grid([n, n])))).to_vec();
    rows.push(("scattered".into(), bicubic(1, Call::Scattered(1_000_000))));
    rows.push(("one-by-one".into(), bicubic(1, Call::OneByOne(1_000_000))));
    rows.push((
        "order-8".into(),
        Workload { orders: [8, 8], rational: true, ..bicubic(1, Call::Grid([64, 64])) },
    ));
    let nurbs = Call::Spline([29, 29], SplineCall::Reloaded(512));
    rows.push(("nurbs".into(), Workload { rational: true, ..bicubic(1, nurbs) }));
    rows
}

/// A precision that converts both ways.
pub trait Number: Real + Into<f64> {
    fn narrow(value: f64) -> Self;
}

impl Number for f32 {
    fn narrow(value: f64) -> Self {
        value as f32
    }
}

impl Number for f64 {
    fn narrow(value: f64) -> Self {
        value
    }
}

impl Workload {
    /// Million vertices per second.
    pub fn rate(&self) -> f64 {
        let seconds = on_threads(self.threads, || match self.call {
            Call::GlMesh { .. } | Call::GlCoord(_) => self.time_gl(),
            Call::Spline(pieces, call) if self.double => self.time_spline::<f64>(pieces, call),
            Call::Spline(pieces, call) => self.time_spline::<f32>(pieces, call),
            _ if self.double => self.time::<f64>(),
            _ => self.time::<f32>(),
        });
        (self.patches * self.points_each()) as f64 / seconds / 1e6
    }

    /// The multiply-adds that the Bernstein sums of one vertex need at the least.
    pub fn multiply_adds(&self) -> f64 {
        let ([u, v], components) = (self.orders.map(|order| order as f64), self.components() as f64);
        let (outer, inner) = (3. * v - 1., 3. * u * v - u - v);
        components
            * match self.call {
                Call::Grid([_, segments]) | Call::GlMesh { segments, .. } => {
                    outer + inner / (segments + 1) as f64
                }
                Call::Curve(_) => v,
                Call::Spline(_, SplineCall::Reloaded(_) | SplineCall::Grid(_) | SplineCall::Given(_)) => {
                    outer
                }
                _ => outer + inner,
            }
    }

    fn components(&self) -> usize {
        3 + usize::from(self.rational)
    }

    fn points_each(&self) -> usize {
        match self.call {
            Call::Grid([u, v]) => (u + 1) * (v + 1),
            Call::GlMesh { segments, .. } => (segments + 1).pow(2),
            Call::Curve(segments) => segments + 1,
            Call::Spline(_, call) => call.points(),
            Call::Scattered(count) | Call::OneByOne(count) | Call::GlCoord(count) => count,
        }
    }

    /// The parameters of each point of a patch, in the order of the output.
    pub fn parameters<T: Number>(&self) -> Vec<[T; 2]> {
        let mut random = fastrand::Rng::with_seed(2);
        let on_grid =
            |k: usize, [u, v]: [usize; 2]| [(k / (v + 1)) as f64 / u as f64, (k % (v + 1)) as f64 / v as f64];
        let pair = |k| match self.call {
            Call::Grid(segments) => on_grid(k, segments),
            Call::GlMesh { segments, .. } => on_grid(k, [segments; 2]),
            Call::Curve(segments) => on_grid(k, [1, segments]),
            Call::Spline(_, SplineCall::Reloaded(n) | SplineCall::Grid(n) | SplineCall::Given(n)) => {
                on_grid(k, [n, n])
            }
            Call::Spline(pieces, SplineCall::Path(count)) => {
                pieces.map(|pieces| k as f64 / count as f64 * (3. / pieces as f64).min(1.))
            }
            _ => [random.f64(), random.f64()],
        };
        (0..self.points_each()).map(pair).map(|pair| pair.map(T::narrow)).collect()
    }

    /// Each patch's control values, and the same as a reference.
    pub fn nets<T: Number>(&self) -> Vec<(Vec<T>, Net)> {
        let pieces = if let Call::Spline(pieces, _) = self.call { pieces } else { [1, 1] };
        let knots = [0, 1].map(|axis| knots(self.orders[axis], pieces[axis]));
        let (mut random, [u, v]) =
            (fastrand::Rng::with_seed(1), [0, 1].map(|k| pieces[k] + self.orders[k] - 1));
        let net = |index: usize| {
            let value = |c| if c < self.components() { f64::from(0.5 + 1.5 * random.f32()) } else { 1. };
            let mut points =
                (0..u * v * 4).map(|k| k % 4).map(value).collect::<Vec<_>>().as_chunks().0.to_vec();
            if self.poles && index.is_multiple_of(4) {
                // Alternately along u and along v.
                let (len, step) = if index.is_multiple_of(8) { (v, 1) } else { (u, v) };
                (1..len).for_each(|k| points[k * step] = points[0]);
            }
            let values = points.iter().flat_map(|point| &point[..self.components()]).map(|&x| T::narrow(x));
            (values.collect(), Net { knots: knots.clone(), orders: self.orders, points })
        };
        (0..self.patches).map(net).collect()
    }

    /// Checks positions and normals that were stored through [`output`].
    pub fn check_memory<T: Number>(&self, nets: &[(Vec<T>, Net)], memory: &[Vec<T>; 2], packed: bool) {
        let total = memory[0].len() / 3;
        let at = |entry: usize, c: usize| if packed { 3 * entry + c } else { c * total + entry };
        self.check(nets, |entry| memory.each_ref().map(|values| [0, 1, 2].map(|c| values[at(entry, c)])));
    }

    /// Checks a spread of entries of the output, which `vertex` reads.
    fn check<T: Number>(&self, nets: &[(Vec<T>, Net)], vertex: impl Fn(usize) -> [[T; 3]; 2]) {
        let (parameters, total) = (self.parameters::<T>(), self.patches * self.points_each());
        for entry in (0..=40).map(|k| k * (total - 1) / 40) {
            let [position, normal] = vertex(entry).map(|vector| vector.map(Into::into));
            let normal = (!matches!(self.call, Call::Curve(_))).then_some(normal);
            nets[entry / parameters.len()].1.check(
                parameters[entry % parameters.len()].map(Into::into),
                position,
                normal,
            );
        }
    }

    fn time<T: Number>(&self) -> f64 {
        let (nets, parameters, size) = (self.nets::<T>(), self.parameters::<T>(), self.components());
        let (orders, strides, first) = (self.orders, [self.orders[1] * size, size], &nets[0].0);
        let (patch, curve) = match self.rational {
            true => (Patch::homogeneous(orders, strides, first), Curve::homogeneous(orders[1], size, first)),
            false => (Patch::strided(orders, strides, first), Curve::strided(orders[1], size, first)),
        };
        let (patch, mut curve) =
            (patch.unwrap().with_level(self.level), curve.unwrap().with_level(self.level));
        let mut patches = vec![patch; self.patches];
        let [u_segments, v_segments] = if let Call::Grid(segments) = self.call { segments } else { [1, 1] };
        let mut grid = Grid::uniform(u_segments, v_segments).unwrap();

        let total = self.patches * self.points_each();
        let packed = self.packed || matches!(self.call, Call::OneByOne(_));
        let mut run = |[positions, normals]: &mut [Vec<T>; 2]| {
            if !matches!(self.call, Call::Curve(_)) {
                patches
                    .iter_mut()
                    .zip(&nets)
                    .for_each(|(patch, (net, _))| patch.set_points(black_box(net)).unwrap());
            }
            match self.call {
                Call::Grid(_) => {
                    Patch::eval_grids(&patches, &mut grid, output(positions, normals, packed)).unwrap()
                }
                Call::Scattered(_) => {
                    patches[0].eval_points(&parameters, output(positions, normals, packed)).unwrap()
                }
                Call::Curve(segments) => {
                    for ((net, _), positions) in nets.iter().zip(positions.chunks_mut(3 * (segments + 1))) {
                        curve.set_points(black_box(net)).unwrap();
                        curve.eval_grid(segments, Output::new().positions(target(positions, true))).unwrap();
                    }
                }
                _ => {
                    let vertices = positions.as_chunks_mut().0.iter_mut().zip(normals.as_chunks_mut().0);
                    for (&[u, v], (position, normal)) in parameters.iter().zip(vertices) {
                        let sample = black_box(&patches[0]).sample(u, v);
                        (*position, *normal) = (sample.position, sample.normal);
                    }
                }
            }
        };
        let mut memory = [(); 2].map(|()| vec![T::narrow(0.); 3 * total]);
        run(&mut memory);
        self.check_memory(&nets, &memory, packed || matches!(self.call, Call::Curve(_)));
        best_seconds(|| run(black_box(&mut memory)))
    }

    fn time_gl(&self) -> f64 {
        let (nets, parameters, size) =
            (self.nets::<f32>(), self.parameters::<f32>(), self.components() as i32);
        let ([u, v], vertex) = (
            self.orders.map(|n| n as i32),
            [gl::MAP2_VERTEX_3, gl::MAP2_VERTEX_4][usize::from(self.rational)],
        );
        let run = |gl: &mut Context| -> Result<(), gl::Error> {
            gl.sink_mut().clear();
            gl.enable(vertex)?;
            gl.enable(gl::AUTO_NORMAL)?;
            for (net, _) in &nets {
                gl.map2f(vertex, 0., 1., v * size, u, 0., 1., size, v, black_box(net))?;
                if let Call::GlMesh { segments, mode, attributes } = self.call {
                    for target in
                        [gl::MAP2_COLOR_4, gl::MAP2_TEXTURE_COORD_2].into_iter().filter(|_| attributes)
                    {
                        gl.map2f(target, 0., 1., 4, 2, 0., 1., 4, 2, net)?;
                        gl.enable(target)?;
                    }
                    let n = segments as i32;
                    gl.map_grid2f(n, 0., 1., n, 0., 1.)?;
                    gl.eval_mesh2(mode, 0, n, 0, n)?;
                } else {
                    gl.begin(gl::POINTS)?;
                    parameters.iter().try_for_each(|uv| gl.eval_coord2fv(uv))?;
                    gl.end()?;
                }
            }
            Ok(())
        };
        let mut gl = Context::new().with_level(self.level);
        run(&mut gl).unwrap();
        self.check(&nets, |entry| [gl.sink().positions()[entry], gl.sink().normals()[entry]]);
        best_seconds(|| run(black_box(&mut gl)).unwrap())
    }
}

pub fn output<'a, T>(positions: &'a mut [T], normals: &'a mut [T], packed: bool) -> Output<'a, T> {
    Output::new().positions(target(positions, packed)).normals(target(normals, packed))
}

fn target<T>(values: &mut [T], packed: bool) -> Target<'_, T, 3> {
    if packed {
        return values.as_chunks_mut().0.into();
    }
    let mut planes = values.chunks_exact_mut(values.len() / 3);
    std::array::from_fn(|_| planes.next().unwrap()).into()
}
