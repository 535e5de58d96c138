//! How a panel bends, measured at the nodes of a coarse lattice.

use crate::bezier::{Grid, Output};
use crate::mesh::gauge::{Gauge, MAX_TURN};
use crate::mesh::panel::{FITS, Panel};
use crate::mesh::vector::{Uv, Vector, angle, dot, larger, length, lerp, scale, smaller, sub};
use crate::nurbs::Surface;

/// The share of the tolerance that a plan aims at. The rest allows for what happens between the nodes.
pub const AIM: f64 = 0.86;
/// The step of a finite difference, as a share of the interval between two nodes.
const NUDGE: f64 = 1. / 128.;
/// The share of a limit that each side of a cell gets, as its diagonal is longer.
const SIDE: f64 = 0.65;
/// How far a colour may be from the blend of a triangle's corners.
pub const COLOR_ERROR: f64 = 1. / 64.;

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The second fundamental form: a chord `(h, k)` strays by `bend[0]·h² + 2·twist·h·k + bend[1]·k²` tolerances.
    pub bend: [f64; 2],
    pub twist: f64,
    /// The segments to a unit of u, and of v, that the other limits need.
    pub floor: Uv,
    /// The lengths of du and dv.
    pub speed: Uv,
}

#[derive(Default)]
pub struct Survey {
    pub axes: [Vec<f64>; 2],
    /// With v fastest.
    pub nodes: Vec<Node>,
    /// Each of `axes`, followed by a parameter just beside it.
    paired: [Vec<f64>; 2],
    grid: Option<Grid<f64>>,
    positions: Vec<Vector>,
    normals: Vec<Vector>,
    /// At each node, the directions of du and dv; NaN where they have none.
    tangents: Vec<[Vector; 2]>,
}

impl Survey {
    /// Surveys a panel at its ticks, with each interval cut into so many `parts`.
    pub fn take(&mut self, panel: &Panel<'_>, gauge: &Gauge<'_>, parts: [usize; 2]) {
        for (axis, parts) in parts.into_iter().enumerate() {
            let (nodes, paired) = (&mut self.axes[axis], &mut self.paired[axis]);
            nodes.clear();
            for ends in panel.ticks.0[axis].windows(2) {
                nodes.extend((0..parts).map(|k| lerp(ends[0], ends[1], k as f64 / parts as f64)));
            }
            nodes.push(1.);
            paired.clear();
            paired.extend(nodes.windows(2).flat_map(|ends| [ends[0], lerp(ends[0], ends[1], NUDGE)]));
            paired.extend([1., lerp(1., nodes[nodes.len() - 2], NUDGE)]);
        }
        let ([us, vs], grid) = (&self.paired, self.grid.get_or_insert_with(Grid::empty));
        grid.set(us, vs).expect(FITS);
        self.positions.resize(grid.len(), [0.; 3]);
        self.normals.resize(grid.len(), [0.; 3]);
        let output = Output::new().positions(&mut self.positions).normals(&mut self.normals);
        panel.surface.get().eval_grid(grid, output).expect(FITS);

        self.nodes.clear();
        self.tangents.clear();
        for (i, u) in us.chunks(2).enumerate() {
            for (j, v) in vs.chunks(2).enumerate() {
                let (here, rates) = (2 * (i * vs.len() + j), [1. / (u[1] - u[0]), 1. / (v[1] - v[0])]);
                let step = |values: &[Vector], step: usize| sub(values[here + step], values[here]);
                let (du, dv) = (step(&self.positions, vs.len()), step(&self.positions, 1));
                let (nu, nv) = (step(&self.normals, vs.len()), step(&self.normals, 1));
                // A plan cannot follow the sharp peak of density near the eye, so that is left to refinement.
                let unit = gauge.view.map_or(1., |_| {
                    let beside = [
                        here.wrapping_sub(2),
                        here + 2,
                        here.wrapping_sub(2 * vs.len()),
                        here + 2 * vs.len(),
                    ];
                    let units =
                        beside.into_iter().filter_map(|k| Some(0.6 * gauge.unit_at(*self.positions.get(k)?)));
                    units.fold(gauge.unit_at(self.positions[here]), larger)
                });
                let (gain, per_length) =
                    (1. / (8. * AIM * gauge.distance * unit), 1. / (SIDE * gauge.length * unit));
                let lengths = [length(du), length(dv)];
                let speed = [lengths[0] * rates[0].abs(), lengths[1] * rates[1].abs()];
                let direction = |step, c: usize| {
                    scale(
                        step,
                        if lengths[c] > panel.rounding { rates[c].signum() / lengths[c] } else { f64::NAN },
                    )
                };
                self.tangents.push([direction(du, 0), direction(dv, 1)]);
                // At a pole the normal may be noise, but its product with the short tangent is not.
                let twist = smaller(dot(du, nv).abs(), dot(dv, nu).abs());
                self.nodes.push(Node {
                    bend: [
                        dot(du, nu) * rates[0] * rates[0] * gain,
                        dot(dv, nv) * rates[1] * rates[1] * gain,
                    ],
                    twist: twist * (rates[0] * rates[1]).abs() * gain,
                    floor: [speed[0] * per_length, speed[1] * per_length],
                    speed,
                });
            }
        }
        self.limit_turns(gauge);
    }

    /// The mean length of the lines along an axis.
    pub fn length(&self, axis: usize) -> f64 {
        let weight =
            |nodes: &[f64], k: usize| (nodes[(k + 1).min(nodes.len() - 1)] - nodes[k.saturating_sub(1)]) / 2.;
        let rows = self.nodes.chunks(self.axes[1].len()).enumerate();
        let sum = |row: &[Node]| {
            row.iter().enumerate().map(|(j, node)| node.speed[axis] * weight(&self.axes[1], j)).sum::<f64>()
        };
        rows.map(|(i, row)| sum(row) * weight(&self.axes[0], i)).sum()
    }

    /// Raises the floors of each pair of neighbours along an axis to what `segments` gives for the interval.
    fn raise(&mut self, axis: usize, segments: impl Fn(&Self, [usize; 2], [usize; 2]) -> f64) {
        let [rows, columns] = self.axes.each_ref().map(Vec::len);
        for i in 0..rows - usize::from(axis == 0) {
            for j in 0..columns - axis {
                let (from, to) = ([i, j], [i + 1 - axis, j + axis]);
                let density =
                    segments(self, from, to) / (self.axes[axis][to[axis]] - self.axes[axis][from[axis]]);
                for [i, j] in [from, to] {
                    let floor = &mut self.nodes[i * columns + j].floor[axis];
                    *floor = larger(*floor, density);
                }
            }
        }
    }

    fn limit_turns(&mut self, gauge: &Gauge<'_>) {
        let (per_turn, width) = (1. / MAX_TURN.min(SIDE * gauge.angle), self.paired[1].len());
        for axis in 0..2 {
            self.raise(axis, |survey, from, to| {
                let normal = |[i, j]: [usize; 2]| survey.normals[2 * (i * width + j)];
                let tangent = |[i, j]: [usize; 2]| survey.tangents[i * width / 2 + j][axis];
                larger(
                    angle(normal(from), normal(to)) * per_turn,
                    angle(tangent(from), tangent(to)) / MAX_TURN,
                )
            });
        }
    }

    /// Adds what it takes for the blend of a cell's corners to show a colour map, which `color` takes the panel's (u, v) to.
    pub fn follow_colors(&mut self, map: &Surface<f64, 4>, place: impl Fn(Uv) -> Uv) {
        let color = |point: Uv| map.point(place(point)[0], place(point)[1]);
        let point = |survey: &Self, [i, j]: [usize; 2]| [survey.axes[0][i], survey.axes[1][j]];
        for axis in 0..2 {
            self.raise(axis, |survey, from, to| {
                // Along the interval, and along a diagonal beside it.
                let mut beside = to;
                beside[1 - axis] = if to[1 - axis] == 0 { 1 } else { to[1 - axis] - 1 };
                let strays = [to, beside].map(|to| {
                    let (a, b) = (point(survey, from), point(survey, to));
                    let [start, middle, end] = [a, [a[0].midpoint(b[0]), a[1].midpoint(b[1])], b].map(color);
                    (0..4).map(|c| (start[c].midpoint(end[c]) - middle[c]).abs()).fold(0., larger)
                });
                (smaller(1., larger(strays[0], strays[1])) / COLOR_ERROR).sqrt()
            });
        }
    }
}
