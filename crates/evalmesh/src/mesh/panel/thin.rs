//! Dropping the ticks that a tolerance does not need.
//!
//! Exported surfaces often have far more knots than shape. Where one cubic follows many pieces to within a sliver of
//! the tolerance, they count as one piece, and every later step looks at that many times fewer points.

use super::ticks::fenced;
use super::{FITS, Panel, inside};
use crate::bezier::{Grid, Output};
use crate::mesh::vector::{Vector, add, each, lerp, scale, square, sub};

/// How far the surface may be from the cubic, as a share of the distance allowed, and how far its unit normal may be.
const ROUGHNESS: f64 = 0.01;
const NORMAL_ROUGHNESS: f64 = 0.02;
/// A cubic keeps three intervals, so fewer than this are not worth replacing.
const FEWEST: usize = 5;

/// Scratch memory: the surface at each crossing of its ticks, v fastest.
#[derive(Default)]
pub struct Thinner {
    grid: Option<Grid<f64>>,
    positions: Vec<Vector>,
    normals: Vec<Vector>,
}

impl Thinner {
    /// Thins a panel's ticks, at the cost of some of the `distance` that its mesh may stray.
    pub fn thin(&mut self, panel: &mut Panel<'_>, distance: f64) {
        let is_dense =
            [0, 1].map(|axis| panel.joints(axis).len() > 2 && panel.ticks.0[axis].len() > 2 * FEWEST);
        if is_dense == [false; 2] {
            return;
        }
        let ([us, vs], grid) = (&panel.ticks.0, self.grid.get_or_insert_with(Grid::empty));
        grid.set(us, vs).expect(FITS);
        self.positions.resize(grid.len(), [0.; 3]);
        self.normals.resize(grid.len(), [0.; 3]);
        let output = Output::new().positions(&mut self.positions).normals(&mut self.normals);
        panel.surface.get().eval_grid(grid, output).expect(FITS);

        let [(us, u_joints), (vs, v_joints)] = [0, 1].map(|axis| match is_dense[axis] {
            true => self.thinned(panel, axis, ROUGHNESS * distance),
            false => (panel.ticks.0[axis].clone(), panel.joints(axis).to_vec()),
        });
        if us.len() * vs.len() < self.positions.len() {
            // A wiggle may be missed at one point, and mislead at another.
            panel.slack = 2. * ROUGHNESS * distance;
            (panel.ticks.0, panel.joints) = ([us, vs], Some(Box::new([u_joints, v_joints])));
        }
    }

    /// The ticks and joints of an axis. Runs of ticks are halved until a cubic fits them, or they are short.
    fn thinned(&self, panel: &Panel<'_>, axis: usize, roughness: f64) -> (Vec<f64>, Vec<f64>) {
        let (old, knots) = (&panel.ticks.0[axis], panel.joints(axis));
        let halves =
            |[first, last]: [usize; 2]| [[first.midpoint(last), last], [first, first.midpoint(last)]];
        let (mut ticks, mut joints, mut runs) = (vec![0.], vec![0.], Vec::from(halves([0, old.len() - 1])));
        while let Some(run @ [first, last]) = runs.pop() {
            if last - first < FEWEST {
                ticks.extend(&old[first + 1..=last]);
                joints.extend(inside(knots, old[first], old[last].next_up()));
            } else if let Some(nodes) = self.fit(panel, axis, run, roughness) {
                ticks.extend(nodes[1..].iter().map(|&node| old[node]));
                joints.extend([old[first], old[last]]);
            } else {
                runs.extend(halves(run));
            }
        }
        joints.dedup();
        (fenced(ticks), joints)
    }

    /// Four ticks of a run, about evenly spread, if the cubics through them follow the surface at all the others.
    fn fit(
        &self,
        panel: &Panel<'_>,
        axis: usize,
        [first, last]: [usize; 2],
        roughness: f64,
    ) -> Option<[usize; 4]> {
        let (ticks, lines) = (&panel.ticks.0[axis], panel.ticks.0[1 - axis].len());
        let after = |share| ticks.partition_point(|&tick| tick < lerp(ticks[first], ticks[last], share));
        let nodes = [first, after(0.33), after(0.67) - 1, last];
        nodes.is_sorted_by(|a, b| a < b).then_some(())?;
        let strides = if axis == 0 { [lines, 1] } else { [1, ticks.len()] };
        let follows = |tick: usize| {
            // Lagrange's weights.
            let weights: [f64; 4] = each(|k| {
                let others = each::<_, 3>(|step| ticks[nodes[(k + step + 1) % 4]]);
                let product = |x: f64| (x - others[0]) * (x - others[1]) * (x - others[2]);
                product(ticks[tick]) / product(ticks[nodes[k]])
            });
            (0..lines).all(|line| {
                let miss = |values: &[Vector]| {
                    let at = |tick: usize| values[tick * strides[0] + line * strides[1]];
                    let term = |k: usize| scale(sub(at(nodes[k]), at(tick)), weights[k]);
                    square(add(add(term(0), term(1)), add(term(2), term(3))))
                };
                miss(&self.positions) <= roughness * roughness
                    && miss(&self.normals) <= NORMAL_ROUGHNESS * NORMAL_ROUGHNESS
            })
        };
        (first + 1..last).all(follows).then_some(nodes)
    }
}
