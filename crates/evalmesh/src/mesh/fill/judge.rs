//! Whether a triangle is close enough to its surface.
//!
//! Error is measured along the surface's normal, and not between points of equal (u, v), which may drift far apart
//! within the surface. If the triangles face as the surface does and the boundary's chords are close, that bounds the
//! distance both ways. Most triangles are settled by a [screen](super::screen), and the rest are [probed](super::probe).

use super::Sheet;
use super::probe::{LONG, Probe};
use super::screen::{BATCH, Screen};
use crate::mesh::gauge::{Gauge, MAX_TURN};
use crate::mesh::panel::{Panel, inside, is_single};
use crate::mesh::vector::{Uv, add, bounds, cross, dot, each, larger, smaller, square, sub};

/// A triangle is steep if the cosine of its angle with the surface is less than this.
pub const STEEP: f64 = 0.25;

pub type Triangle = [u32; 3];

/// What is wrong with a triangle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// Close enough, but the normal turns too far across it. At a cusp that cannot be helped.
    Bent,
    /// Close enough, but flat, steep or backward. Where the surface folds that cannot be helped.
    Askew,
    Bad,
}

/// A triangle's place in the sheet, its corners when it was judged, and what is wrong with it.
pub type Failure = (u32, Triangle, Verdict);

/// Scratch memory.
#[derive(Default)]
pub struct Court {
    screen: Screen,
    probe: Probe,
}

impl Court {
    /// How many points it has ever probed.
    pub fn probed(&self) -> u64 {
        self.probe.0.total
    }
}

pub struct Judge<'a> {
    pub panel: &'a Panel<'a>,
    pub gauge: Gauge<'a>,
    /// The cosine of the largest turn that is allowed.
    pub least_agreement: f64,
    /// Along each axis, the most ticks in a unit of parameter; 0 if the surface is straight that way.
    tick_rates: [f64; 2],
    has_even_ticks: bool,
    /// By what share a cubic can fall short, however small the triangle. Curvature can jump at a knot.
    pub margin: f64,
    /// The share of an arch's misfit that may add to its height. Across a knot, the peak can be far from the middle.
    pub misfit_share: f64,
}

impl<'a> Judge<'a> {
    pub fn new(panel: &'a Panel<'a>, gauge: Gauge<'a>) -> Self {
        let (knots, ticks) = (panel.surface.definition().knots(), &panel.ticks.0);
        let rate = |axis: usize| 1. / ticks[axis].windows(2).map(|ends| ends[1] - ends[0]).fold(1., smaller);
        let tick_rates = [0, 1].map(|axis| if knots[axis].count() <= 2 { 0. } else { rate(axis) });
        let is_free = gauge.lattice.is_some() && gauge.angle.is_infinite();
        let (margin, misfit_share) =
            if is_single(panel.surface.definition()) { (0.005, 0.5) } else { (0.02, 1.) };
        Self {
            panel,
            gauge,
            least_agreement: if is_free { -2. } else { gauge.angle.min(1.5 * MAX_TURN).cos() },
            tick_rates,
            has_even_ticks: (0..2).all(|axis| tick_rates[axis] <= ticks[axis].len() as f64),
            margin,
            misfit_share,
        }
    }

    /// The length that the limits count as 1 on a triangle.
    #[inline(always)]
    pub fn unit(&self, sheet: &Sheet, triangle: Triangle) -> f64 {
        self.gauge.view.map_or(1., |_| self.gauge.unit_over(&each::<_, 3>(|k| sheet.vertex(triangle[k]).0)))
    }

    /// Roughly the largest share of any limit that an edge takes, squared where that makes them comparable.
    pub fn cost(&self, sheet: &Sheet, [a, b]: [u32; 2]) -> f64 {
        let ((p, m), (q, n)) = (sheet.vertex(a), sheet.vertex(b));
        let (unit, turn) = (self.gauge.unit_over(&[p, q]), (1. - dot(m, n)) / (1. - self.least_agreement));
        let (error, allowed) = (sheet.sag([a, b]) / (self.gauge.distance * unit), self.gauge.length * unit);
        let cost = larger(larger(turn, error), square(sub(q, p)) / (allowed * allowed));
        if sheet.is_banned([a, b]) { f64::INFINITY } else { cost }
    }

    /// 0 if a triangle faces as its corners do, 1 if it is steep, and 3 if it is flat or backward.
    pub fn flaw(&self, sheet: &Sheet, triangle: Triangle) -> u8 {
        // Rounding must not depend on which corner is named first, or flips could undo each other.
        let first = (0..3).min_by_key(|&k| triangle[k]).unwrap_or(0);
        let [i, j, k] = each(|k| triangle[(first + k) % 3]);
        let ((a, l), (b, m), (c, n)) = (sheet.vertex(i), sheet.vertex(j), sheet.vertex(k));
        let (area, normal) = (cross(sub(b, a), sub(c, a)), add(add(l, m), n));
        match dot(area, normal) {
            _ if sheet.is_collapsed(triangle) => 0,
            facing
                if facing * facing.abs()
                    <= (16. * self.panel.resolution).powi(2)
                        * larger(square(sub(b, a)), square(sub(c, a))) =>
            {
                3
            }
            facing => u8::from(facing * facing < STEEP * STEEP * square(area) * square(normal)),
        }
    }

    /// Whether a triangle is flat because it joins a pole to two points of a straight line from there.
    ///
    /// It has area in (u, v), so this can be mended even where the surface folds.
    pub fn is_on_meridian(&self, sheet: &Sheet, triangle: Triangle) -> bool {
        let [a, b, c] = each(|k| sheet.positions[triangle[k] as usize]);
        triangle.iter().any(|&corner| sheet.pole(corner).is_some())
            && square(cross(sub(b, a), sub(c, a)))
                <= (16. * self.panel.resolution).powi(2) * larger(square(sub(b, a)), square(sub(c, a)))
    }

    /// Judges some of a sheet's triangles, and lists those that fail.
    pub fn review(
        &self,
        sheet: &Sheet,
        indices: impl Iterator<Item = u32>,
        court: &mut Court,
        failed: &mut Vec<Failure>,
    ) {
        let mut wanted = indices
            .map(|index| (index, sheet.triangles[index as usize]))
            .filter(|&(_, triangle)| !sheet.is_collapsed(triangle));
        let (mut indices, mut triangles) = ([0; BATCH], [[0; 3]; BATCH]);
        loop {
            let mut count = 0;
            while count < BATCH
                && let Some(next) = wanted.next()
            {
                (indices[count], triangles[count]) = next;
                count += 1;
            }
            if count == 0 {
                return;
            }
            let mut found = court.screen.test(self, sheet, &triangles[..count]);
            if self.gauge.distance.is_infinite() {
                (found.close, found.far) = (u64::MAX, 0);
            }
            for k in (0..if sheet.banned.is_empty() { 0 } else { count })
                .filter(|&k| super::edges(triangles[k]).iter().any(|&edge| sheet.is_banned(edge)))
            {
                found.long |= 1 << k;
            }
            let mut suspects =
                (!found.close | found.long | found.bent | found.askew) & u64::MAX >> (BATCH - count);
            while suspects != 0 {
                let (k, bit) = (suspects.trailing_zeros() as usize, suspects & suspects.wrapping_neg());
                let (has, triangle) = (|bits: u64| bits & bit != 0, triangles[k]);
                let tolerance = self.gauge.distance * self.unit(sheet, triangle);
                let is_close = has(found.close)
                    || !has(found.far | found.long)
                        && court.probe.is_close(self, sheet, triangle, tolerance, has(found.backward));
                let faults = [
                    (!is_close || has(found.long), Verdict::Bad),
                    (has(found.bent), Verdict::Bent),
                    (
                        has(found.askew) || has(found.backward) && self.is_on_meridian(sheet, triangle),
                        Verdict::Askew,
                    ),
                ];
                failed
                    .extend(faults.iter().find(|fault| fault.0).map(|fault| (indices[k], triangle, fault.1)));
                suspects ^= bit;
            }
        }
    }

    /// The most ticks that a triangle spans.
    #[inline(always)]
    pub fn ticks_across(&self, [a, b, c]: [Uv; 3]) -> f64 {
        let span = |axis: usize| {
            (larger(larger(a[axis], b[axis]), c[axis]) - smaller(smaller(a[axis], b[axis]), c[axis]))
                * self.tick_rates[axis]
        };
        match larger(span(0), span(1)) {
            most if self.has_even_ticks || most < 1. => most,
            _ => self.ticks_apart(bounds([a, b, c])[0], bounds([a, b, c])[1]),
        }
    }

    /// The most ticks between two points, along an axis on which the surface is not straight.
    pub fn ticks_apart(&self, a: Uv, b: Uv) -> f64 {
        let along = |axis: usize| match self.tick_rates[axis] {
            rate if self.has_even_ticks || rate == 0. => rate * (a[axis] - b[axis]).abs(),
            _ => {
                // Evenly spread points would miss an interval that is much shorter than the rest.
                let (ticks, span) = (&self.panel.ticks, (a[axis] - b[axis]).abs());
                let hides = inside(&ticks.0[axis], a[axis], b[axis])
                    .windows(2)
                    .take(4)
                    .any(|pair| 12. * (pair[1] - pair[0]) < span);
                larger(
                    (ticks.place(axis, a[axis]) - ticks.place(axis, b[axis])).abs(),
                    if hides { LONG + 0.1 } else { 0. },
                )
            }
        };
        larger(along(0), along(1))
    }
}
