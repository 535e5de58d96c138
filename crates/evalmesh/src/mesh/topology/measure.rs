//! Integrals over a face, by Gauss–Legendre quadrature.

use std::collections::BTreeMap;

use super::Outline;
use super::shell::Shell;
use crate::bezier::{Grid, Output};
use crate::mesh::vector::{Vector, cross, dot, scale, sub, unit};

/// Coordinates in which a shell is near the origin and of moderate size, so that products keep their digits.
#[derive(Clone, Copy)]
pub struct Frame {
    origin: Vector,
    /// The length that counts as 1.
    pub unit: f64,
    /// The largest tolerance of the shell's faces, in that unit.
    pub tolerance: f64,
}

impl Frame {
    pub fn new(outlines: &[Outline<'_>], shell: &Shell) -> Self {
        let faces = || shell.faces.iter().map(|&(face, _)| &outlines[face]);
        let unit = faces().map(|face| face.size).fold(0., f64::max);
        let tolerance = faces().map(|face| face.tolerance).fold(0., f64::max) / unit;
        Self { origin: outlines[shell.faces[0].0].sides[0][0], unit, tolerance }
    }

    pub fn point(&self, point: Vector) -> Vector {
        self.vector(sub(point, self.origin))
    }

    fn vector(&self, vector: Vector) -> Vector {
        scale(vector, 1. / self.unit)
    }
}

/// What a face adds to its shell, in the shell's frame, taking `du × dv` to point outwards.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    pub area: f64,
    /// The signed volume of the cone from the origin to the face.
    pub volume: f64,
    /// Negative if the normal map mostly opposes `du × dv`.
    pub flux: f64,
}

/// One thread's rules, by their number of nodes, and scratch memory.
#[derive(Default)]
pub struct Integrator {
    rules: BTreeMap<usize, Rule>,
    samples: [Vec<Vector>; 3],
}

impl Integrator {
    pub fn measure(&mut self, outline: &Outline<'_>, frame: &Frame) -> Measure {
        // The volume's integrand has degree 3n - 1, which this many nodes integrate exactly unless there are weights.
        let degree = usize::from(outline.degrees[0].max(outline.degrees[1]));
        let count = (3 * degree).div_ceil(2) * if outline.is_rational { 3 } else { 1 };
        let Rule { nodes, grid } = self.rules.entry(count).or_insert_with(|| Rule::new(count));
        self.samples.iter_mut().for_each(|samples| samples.resize(grid.len(), [0.; 3]));
        let [points, du, dv] = &mut self.samples;
        let output = Output::new().positions(&mut *points).du(&mut *du).dv(&mut *dv);
        outline.surface().eval_grid(grid, output).expect("the samples fit the grid");

        let mut sum = Measure::default();
        for (i, &(u, u_weight)) in nodes.iter().enumerate() {
            for (k, &(v, v_weight)) in (i * count..).zip(nodes.iter()) {
                let element = scale(cross(frame.vector(du[k]), frame.vector(dv[k])), u_weight * v_weight);
                sum.area += dot(element, element).sqrt();
                sum.volume += dot(frame.point(points[k]), element) * (1. / 3.);
                if let Some(map) = &outline.face.normal {
                    let [[u0, u1], [v0, v1]] = outline.face.surface.domain();
                    let normal = unit(map.point(u0 + u * (u1 - u0), v0 + v * (v1 - v0)));
                    sum.flux += normal.map_or(0., |normal| dot(normal, element));
                }
            }
        }
        sum
    }
}

struct Rule {
    /// Parameters between 0 and 1, and their weights.
    nodes: Vec<(f64, f64)>,
    grid: Grid<f64>,
}

impl Rule {
    /// The nodes are the roots of the Legendre polynomial of degree `count`, found by Newton's method.
    fn new(count: usize) -> Self {
        let n = count as f64;
        let node = |k: usize| {
            let (mut x, mut slope) = ((core::f64::consts::PI * (k as f64 + 0.75) / (n + 0.5)).cos(), 1.);
            for _ in 0..6 {
                let (below, value) = (1..count).map(|m| m as f64).fold((1., x), |(below, value), m| {
                    (value, ((2. * m + 1.) * x * value - m * below) / (m + 1.))
                });
                slope = n * (x * value - below) / (x * x - 1.);
                x -= value / slope;
            }
            ((1. - x) / 2., 1. / ((1. - x * x) * slope * slope))
        };
        let nodes = Vec::from_iter((0..count).map(node));
        let parameters = Vec::from_iter(nodes.iter().map(|node| node.0));
        Self { nodes, grid: Grid::new(&parameters, &parameters).expect("orders are limited") }
    }
}
