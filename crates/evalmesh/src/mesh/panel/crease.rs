//! Finding the knots at which a surface has a crease or a jump.

use crate::mesh::vector::{dot, lerp, near, peak};
use crate::nurbs::Surface;

/// Normals whose dot product is less than this differ by over half a degree.
const SMOOTH: f64 = 1. - 4e-5;

/// The values of u, and of v, in order.
pub fn creases(surface: &Surface<f64>) -> [Vec<f64>; 2] {
    [0, 1].map(|axis| {
        let (knots, others) = (&surface.knots()[axis], &surface.knots()[1 - axis]);
        let is_creased = |piece: usize, other: usize| {
            let [before, after] = [piece - 1, piece].map(|k| match axis {
                0 => &surface.pieces()[k * others.pieces() + other],
                _ => &surface.pieces()[other * knots.pieces() + k],
            });
            (0..others.order()).any(|k| {
                let share = (k as f64 + 0.5) / others.order() as f64;
                let mut at = [lerp(others.breaks()[other], others.breaks()[other + 1], share); 2];
                at[axis] = knots.breaks()[piece];
                let [a, b] = [before, after].map(|patch| patch.sample(at[0], at[1]));
                dot(a.normal, b.normal) < SMOOTH
                    || !near(a.position, b.position, 1e-13 * peak(a.position))
                        && knots.multiplicity(piece) == knots.order()
            })
        };
        let suspects = (1..knots.pieces()).filter(|&piece| knots.multiplicity(piece) + 1 >= knots.order());
        let creased = suspects.filter(|&piece| (0..others.pieces()).any(|other| is_creased(piece, other)));
        creased.map(|piece| knots.breaks()[piece]).collect()
    })
}
