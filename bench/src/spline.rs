//! The workloads on NURBS surfaces.

use std::hint::black_box;

use evalmesh::bezier::Grid;
use evalmesh::nurbs::{Homogeneous, Knots, Surface};

use crate::timing::best_seconds;
use crate::workload::{Number, Workload, output};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SplineCall {
    /// A uniform grid of so many segments each way, after loading the control points again.
    Reloaded(usize),
    /// The same, with the pieces kept.
    Grid(usize),
    /// The same, with the grid's parameters given afresh each time.
    Given(usize),
    /// So many random points in one batch.
    Scattered(usize),
    /// A batch of so many points along a line that crosses three pieces at most.
    Path(usize),
}

impl SplineCall {
    pub fn points(self) -> usize {
        match self {
            Self::Reloaded(segments) | Self::Grid(segments) | Self::Given(segments) => (segments + 1).pow(2),
            Self::Scattered(count) | Self::Path(count) => count,
        }
    }
}

impl Workload {
    /// Times one rational surface.
    pub fn time_spline<T: Number>(&self, pieces: [usize; 2], call: SplineCall) -> f64 {
        let (nets, parameters) = (self.nets::<T>(), self.parameters::<T>());
        let knots = [0, 1].map(|k| Knots::clamped(self.orders[k], pieces[k] + self.orders[k] - 1).unwrap());
        let values = &nets[0].0;
        let points =
            values.as_chunks().0.iter().map(|&[x, y, z, weight]| Homogeneous { weighted: [x, y, z], weight });
        let mut surface =
            Surface::homogeneous(knots, &Vec::from_iter(points)).unwrap().with_level(self.level);
        let side = call.points().isqrt();
        let mut grid = Grid::uniform(side - 1, side - 1).unwrap();
        let steps = Vec::from_iter(parameters[..side].iter().map(|pair| pair[1]));

        let mut run = |[positions, normals]: &mut [Vec<T>; 2]| {
            let output = output(positions, normals, self.packed);
            match call {
                SplineCall::Scattered(_) | SplineCall::Path(_) => {
                    return surface.eval_points(&parameters, output);
                }
                SplineCall::Reloaded(_) => surface.set_points(black_box(values))?,
                SplineCall::Given(_) => grid.set(black_box(&steps), &steps)?,
                SplineCall::Grid(_) => {}
            }
            surface.eval_grid(&mut grid, output)
        };
        let mut memory = [(); 2].map(|()| vec![T::narrow(0.); 3 * call.points()]);
        run(&mut memory).unwrap();
        self.check_memory(&nets, &memory, self.packed);
        best_seconds(|| run(black_box(&mut memory)).unwrap())
    }
}
