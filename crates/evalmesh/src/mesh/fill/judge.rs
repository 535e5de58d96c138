//! Whether a triangle is close enough to its surface.
//!
//! Error is measured along the surface's normal, and not between points of equal (u, v), which may drift far apart
//! within the surface. If the triangles face as the surface does and the boundary's chords are close, that bounds the
//! distance both ways.
//!
//! A small triangle is judged from its corners alone: their normals give the slope of the surface at both ends of each
//! edge, and so a cubic above it. Any other is [probed](super::probe).

use super::Sheet;
use super::probe::Probe;
use crate::mesh::gauge::{Gauge, MAX_TURN};
use crate::mesh::panel::Panel;
use crate::mesh::vector::{Vector, add, bounds, cross, dot, larger, smaller, sub};

/// The cubic is trusted across this many ticks, while the normal turns by less than the angle with this cosine.
const SMALL: f64 = 2.;
const GENTLE: f64 = 0.8;
/// A triangle is steep if the cosine of its angle with the surface is less than this.
const STEEP: f64 = 0.25;

pub type Triangle = [u32; 3];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Good,
    /// Close enough, but the normal turns too far across it. At a cusp that cannot be helped.
    Bent,
    /// Close enough, but flat, steep or backward. Where the surface folds that cannot be helped.
    Askew,
    Bad,
}

/// What the corners say of a triangle.
struct Estimate {
    /// As shares of what is allowed.
    error: f64,
    squared_length: f64,
    /// The least cosine between two normals.
    agreement: f64,
    is_askew: bool,
    is_backward: bool,
    tolerance: f64,
}

pub struct Judge<'a> {
    pub panel: &'a Panel<'a>,
    gauge: Gauge<'a>,
    /// The cosine of the largest turn that is allowed.
    least_agreement: f64,
    /// Along each axis, the most ticks in a unit of parameter; 0 if the surface is straight that way.
    tick_rates: [f64; 2],
    /// By what factor the cubic can fall short, however small the triangle. Curvature can jump at a knot.
    margin: f64,
}

impl<'a> Judge<'a> {
    pub fn new(panel: &'a Panel<'a>, gauge: Gauge<'a>) -> Self {
        let knots = panel.surface.knots();
        let rate = |axis: usize| {
            panel.ticks.0[axis].windows(2).map(|ends| 1. / (ends[1] - ends[0])).fold(0., larger)
        };
        Self {
            panel,
            gauge,
            least_agreement: if gauge.lattice.is_some() && gauge.angle.is_infinite() {
                -2.
            } else {
                gauge.angle.min(1.5 * MAX_TURN).cos()
            },
            tick_rates: [0, 1].map(|axis| if knots[axis].count() <= 2 { 0. } else { rate(axis) }),
            margin: if knots.iter().all(|knots| knots.pieces() == 1) { 1.01 } else { 1.06 },
        }
    }

    pub fn has_lattice(&self) -> bool {
        self.gauge.lattice.is_some()
    }

    /// How far the surface is above an edge's middle, and how lopsided its arch is.
    #[inline(always)]
    fn arch(chord: Vector, [from, to]: [Vector; 2]) -> (f64, f64) {
        let (rise, fall) = (-dot(chord, from), dot(chord, to));
        ((rise + fall) / 8., (rise - fall).abs() / 2.)
    }

    /// Roughly the error along an edge.
    #[inline]
    pub fn edge_error(sheet: &Sheet, a: u32, b: u32) -> f64 {
        let chord = sub(sheet.positions[b as usize], sheet.positions[a as usize]);
        let (height, skew) = Self::arch(chord, [a, b].map(|end| sheet.normals[end as usize]));
        height.abs() + skew / 16.
    }

    /// The largest share of any limit that an edge takes, squared where that makes them comparable.
    pub fn edge_cost(&self, sheet: &Sheet, a: u32, b: u32) -> f64 {
        let ([p, q], [m, n]) =
            ([a, b].map(|end| sheet.positions[end as usize]), [a, b].map(|end| sheet.normals[end as usize]));
        let unit = self.gauge.unit_at(p);
        let turn = (1. - dot(m, n)) / (1. - self.least_agreement);
        larger(
            larger(turn, Self::edge_error(sheet, a, b) / (self.gauge.distance * unit)),
            dot(sub(p, q), sub(p, q)) / (self.gauge.length * unit).powi(2),
        )
    }

    #[inline(always)]
    fn estimate(&self, sheet: &Sheet, triangle: Triangle) -> Estimate {
        let [a, b, c] = triangle.map(|corner| sheet.positions[corner as usize]);
        let [l, m, n] = triangle.map(|corner| sheet.normals[corner as usize]);
        let chords = [sub(b, a), sub(c, b), sub(a, c)];
        let [(x, p), (y, q), (z, r)] =
            [Self::arch(chords[0], [l, m]), Self::arch(chords[1], [m, n]), Self::arch(chords[2], [n, l])];

        // A quadratic peaks on an edge unless the triangle is acute in its metric, and then at the circumcentre.
        let (highest, sum) = (larger(larger(x.abs(), y.abs()), z.abs()), (x + y + z).abs());
        let is_acute = (x * y > 0.) & (y * z > 0.) & (sum > 2. * highest);
        let inner = 4. * (x * y * z).abs() / (sum * sum - 2. * (x * x + y * y + z * z));
        let (quadratic, skew) = (if is_acute { inner } else { highest }, larger(larger(p, q), r));
        let cubic = skew * smaller(0.1, 0.02 + skew / (64. * quadratic));

        let unit = match self.gauge.view {
            Some(_) => {
                [a, b, c].map(|corner| self.gauge.unit_at(corner)).into_iter().fold(f64::INFINITY, smaller)
            }
            None => 1.,
        };
        let longest =
            larger(larger(dot(chords[0], chords[0]), dot(chords[1], chords[1])), dot(chords[2], chords[2]));
        let (area, normal) = (cross(chords[0], chords[1]), add(add(l, m), n));
        let (facing, noise) = (dot(area, normal), 16. * self.panel.resolution);
        let is_backward = (facing <= 0.) | (facing * facing <= noise * noise * longest);
        Estimate {
            error: (quadratic + cubic) / (self.gauge.distance * unit),
            squared_length: longest / (self.gauge.length * unit).powi(2),
            agreement: smaller(smaller(dot(l, m), dot(m, n)), dot(n, l)),
            is_askew: is_backward | (facing * facing < STEEP * STEEP * dot(area, area) * dot(normal, normal)),
            is_backward,
            tolerance: self.gauge.distance * unit,
        }
    }

    /// A number that is less for a better triangle, and about 1 at the limits.
    pub fn badness(&self, sheet: &Sheet, triangle: Triangle) -> f64 {
        if sheet.is_collapsed(triangle) {
            return 0.;
        }
        let estimate = self.estimate(sheet, triangle);
        let turn = (1. - estimate.agreement) / (1. - self.least_agreement);
        let size = larger(larger(turn, estimate.error), estimate.squared_length);
        let flaws = [
            (estimate.is_askew, 2.),
            (estimate.is_backward, 1e3),
            (sheet.banned_edge(triangle).is_some(), 1e6),
        ];
        size + flaws.iter().filter(|flaw| flaw.0).map(|flaw| flaw.1).sum::<f64>()
    }

    #[inline(always)]
    pub fn verdict(&self, sheet: &Sheet, triangle: Triangle, probe: &mut Probe) -> Verdict {
        if sheet.is_collapsed(triangle) {
            return Verdict::Good;
        }
        let estimate = self.estimate(sheet, triangle);
        if estimate.squared_length > 1. || sheet.banned_edge(triangle).is_some() {
            return Verdict::Bad;
        }
        let look = match estimate.agreement {
            agreement if agreement < self.least_agreement => Verdict::Bent,
            agreement if estimate.is_askew && agreement > 0. => Verdict::Askew,
            _ => Verdict::Good,
        };
        if self.gauge.distance.is_infinite() {
            return look;
        }
        if estimate.agreement > GENTLE && !estimate.is_backward {
            let [low, high] = bounds(triangle.map(|corner| sheet.uv[corner as usize]));
            let mut ticks =
                larger((high[0] - low[0]) * self.tick_rates[0], (high[1] - low[1]) * self.tick_rates[1]);
            let passes = |ticks: f64| {
                ticks <= SMALL
                    && estimate.error * (self.margin + (1. - estimate.agreement) / 2.) + ticks * ticks * 0.06
                        <= 1.
            };
            if passes(ticks) {
                return look;
            }
            if self.margin > 1.01 || self.panel.surface.is_rational() {
                ticks = self.ticks_apart(low, high);
            }
            if passes(ticks) {
                return look;
            } else if ticks <= SMALL && estimate.error > 1.1 + ticks * ticks * 0.1 {
                return Verdict::Bad;
            }
        }
        if probe.is_close(self, sheet, triangle, estimate.tolerance, estimate.is_backward) {
            look
        } else {
            Verdict::Bad
        }
    }

    /// The most ticks between two points, along an axis on which the surface is not straight.
    pub fn ticks_apart(&self, a: [f64; 2], b: [f64; 2]) -> f64 {
        let along = |axis: usize| {
            (self.panel.ticks.place(axis, a[axis]) - self.panel.ticks.place(axis, b[axis])).abs()
        };
        (0..2).filter(|&axis| self.tick_rates[axis] > 0.).map(along).fold(0., larger)
    }
}
