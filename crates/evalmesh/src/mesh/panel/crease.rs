//! Finding the knots at which a surface has a crease or a jump, or at which its pace changes abruptly.

use crate::mesh::vector::{dot, lerp, near, peak, sub};
use crate::nurbs::Surface;

/// Normals whose dot product is less than this differ by over half a degree.
const SMOOTH: f64 = 1. - 4e-5;

/// A piece that is this share of its neighbours is as good as a crease, if the normals at its ends differ by 5°.
const TINY: f64 = 1e-3;
const SHARP: f64 = 0.996;
/// Across a knot, a change of pace by more than this would bend every line that is straight in (u, v).
const ABRUPT: f64 = 24.;

/// The values of u, and of v, in order.
pub fn creases(surface: &Surface<f64>) -> [Vec<f64>; 2] {
    [0, 1].map(|axis| {
        let (knots, others) = (&surface.knots()[axis], &surface.knots()[1 - axis]);
        // Whether the surface differs between the end of the piece before one and the start of that, or of a later one.
        let differs = |[piece, later]: [usize; 2], least: f64| {
            let mut places =
                (0..others.pieces()).flat_map(|other| (0..others.order()).map(move |k| (other, k)));
            places.any(|(other, k)| {
                let share = (k as f64 + 0.5) / others.order() as f64;
                let along = lerp(others.breaks()[other], others.breaks()[other + 1], share);
                let [a, b] = [(piece - 1, piece), (later, later)].map(|(piece, knot)| match axis {
                    0 => {
                        surface.pieces()[piece * others.pieces() + other].sample(knots.breaks()[knot], along)
                    }
                    _ => surface.pieces()[other * knots.pieces() + piece].sample(along, knots.breaks()[knot]),
                });
                let may_jump = knots.multiplicity(piece) == knots.order();
                dot(a.normal, b.normal) < least
                    || may_jump && !near(a.position, b.position, 1e-13 * peak(a.position))
            })
        };
        let span = |piece: usize| knots.breaks()[piece + 1] - knots.breaks()[piece];
        let pace = |piece: usize| {
            let steps = others.breaks().iter().map(|&other| {
                let [a, b] = [piece, piece + 1]
                    .map(|k| knots.breaks()[k])
                    .map(|x| if axis == 0 { surface.point(x, other) } else { surface.point(other, x) });
                peak(sub(b, a))
            });
            steps.fold(0., f64::max) / span(piece)
        };
        let is_abrupt = |short: usize, long: usize| {
            span(long) > ABRUPT * span(short) && pace(short) > ABRUPT * pace(long) && pace(long) > 0.
        };
        let is_kink = |piece: usize| {
            (1..knots.pieces() - 1).contains(&piece)
                && span(piece) < TINY * span(piece - 1).min(span(piece + 1))
                && differs([piece, piece + 1], SHARP)
        };
        let is_cut = |&piece: &usize| {
            knots.multiplicity(piece) + 1 >= knots.order() && differs([piece; 2], SMOOTH)
                || is_kink(piece - 1)
                || is_kink(piece)
                || is_abrupt(piece - 1, piece)
                || is_abrupt(piece, piece - 1)
        };
        (1..knots.pieces()).filter(is_cut).map(|piece| knots.breaks()[piece]).collect()
    })
}
