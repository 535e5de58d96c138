//! Models that both we and the peers can mesh, and the generated workloads.

use std::f64::consts::FRAC_1_SQRT_2;
use std::fmt;

use anyhow::Result;
use evalmesh::bezier::Patch;
use evalmesh::mesh::{Face, Loop, Model};
use evalmesh::nurbs::{Curve, Knots};

/// A name, what makes the model, and the tolerances to mesh it to.
type Workload = (&'static str, fn() -> Patches, &'static [f64]);

pub const WORKLOADS: [Workload; 6] = [
    ("plate-100", || pierced(2, 10, 0.), &[0.05, 0.005]),
    ("plate-2500", || pierced(2, 50, 0.), &[0.005]),
    ("dome-25", || pierced(4, 5, 60.), &[0.1, 0.01, 0.001]),
    ("patches-1000", || terrain(40, 25), &[0.01]),
    ("patches-10000", || terrain(100, 100), &[0.01]),
    ("patches-100000", || terrain(400, 250), &[0.01]),
];

/// Polynomial Bézier patches. They display as a BPT file, followed by a line for each hole.
pub struct Patches {
    /// The orders of each, and its points with u fastest.
    pub nets: Vec<([usize; 2], Vec<[f64; 3]>)>,
    /// The u, v and radius of the round holes that every patch has.
    pub holes: Vec<[f64; 3]>,
}

impl Patches {
    /// Those of a model that has nothing else.
    pub fn of(model: &Model) -> Option<Self> {
        let net = |face: &Face| {
            let (surface, orders @ [m, n]) = (&face.surface, face.surface.orders());
            let is_plain = face.loops.is_empty() && !surface.is_rational() && surface.counts() == orders;
            let piece = is_plain.then(|| surface.clone())?;
            let points = Vec::from_iter(piece.pieces()[0].control_points());
            Some((orders, Vec::from_iter((0..m * n).map(|k| points[k % m * n + k / m].0))))
        };
        let nets = model.faces.iter().map(net).collect::<Option<_>>()?;
        model.curves.is_empty().then_some(Self { nets, holes: Vec::new() })
    }

    pub fn model(&self) -> Result<Model> {
        let holes = self.holes.iter().map(|&hole| circle(hole)).collect::<Result<Vec<_>>>()?;
        let mut model = Model::default();
        for (orders, points) in &self.nets {
            let mut face = Face::new(Patch::strided(*orders, [3, 3 * orders[0]], points.as_flattened())?);
            face.loops.clone_from(&holes);
            model.faces.push(face);
        }
        Ok(model)
    }
}

impl fmt::Display for Patches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.nets.len())?;
        for ([m, n], points) in &self.nets {
            writeln!(f, "{} {}", m - 1, n - 1)?;
            points.iter().try_for_each(|[x, y, z]| writeln!(f, "{x} {y} {z}"))?;
        }
        self.holes.iter().try_for_each(|[u, v, radius]| writeln!(f, "{u} {v} {radius}"))
    }
}

fn circle([u, v, radius]: [f64; 3]) -> Result<Loop> {
    let corners =
        [[1., 0.], [1., 1.], [0., 1.], [-1., 1.], [-1., 0.], [-1., -1.], [0., -1.], [1., -1.], [1., 0.]];
    let points = corners.map(|[x, y]| [u + radius * x, v + radius * y]);
    let weights = corners.map(|[x, y]| if x * y == 0. { 1. } else { FRAC_1_SQRT_2 });
    let knots = Knots::new(3, &[0., 0., 0., 1., 1., 2., 2., 3., 3., 4., 4., 4.])?;
    Ok(Loop::hole(vec![Curve::rational(knots, &points, &weights)?]))
}

/// The patch over a square, whose control points have the given heights.
fn square(
    order: usize,
    [x, y]: [f64; 2],
    side: f64,
    height: impl Fn(f64, f64) -> f64,
) -> ([usize; 2], Vec<[f64; 3]>) {
    let along = |k: usize| side * (k as f64 / (order - 1) as f64);
    let places = (0..order * order).map(|k| (x + along(k % order), y + along(k / order)));
    ([order; 2], places.map(|(x, y)| [x, y, height(x, y)]).collect())
}

/// One patch, 100 across, with `rows` by `rows` holes.
fn pierced(order: usize, rows: u32, rise: f64) -> Patches {
    let net = square(order, [-50.; 2], 100., |x, y| rise * (1. - (x * x + y * y) / 5000.));
    let pitch = 1. / f64::from(rows);
    let place = |k: u32| (f64::from(k) + 0.5) * pitch;
    Patches {
        nets: vec![net],
        holes: (0..rows * rows).map(|k| [place(k / rows), place(k % rows), 0.3 * pitch]).collect(),
    }
}

/// Rolling hills of bicubic patches that meet along their edges.
fn terrain(columns: u32, rows: u32) -> Patches {
    let height = |x: f64, y: f64| 0.5 * (1.1 * x + 0.3 * y).sin() * (0.9 * y).cos();
    let nets = (0..columns * rows).map(|k| square(4, [k % columns, k / columns].map(f64::from), 1., height));
    Patches { nets: nets.collect(), holes: Vec::new() }
}
