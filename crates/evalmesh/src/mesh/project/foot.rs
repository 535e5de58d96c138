//! The point of a surface that is nearest to a point in space.

use crate::bezier::Sample;
use crate::mesh::panel::Ticks;
use crate::mesh::vector::{
    Uv, Vector, between, bounds, cross, dot, each, larger, near, peak, scale, smaller, square, sub,
};
use crate::nurbs::Surface;

/// Two borders that are within this share of the surface's size are a seam, and one that is no longer is a pole.
const CLOSED: f64 = 1e-5;

/// A surface over the unit square, and points of it to start from.
pub struct Target {
    pub surface: Surface<f64>,
    pub size: f64,
    /// Whether it meets itself where u ends, and where v does.
    pub is_closed: [bool; 2],
    seeds: Vec<(Uv, Vector)>,
}

impl Target {
    pub fn new(surface: Surface<f64>) -> Self {
        let middles = Ticks::new(&surface)
            .0
            .map(|ticks| Vec::from_iter(ticks.windows(2).map(|ends| ends[0].midpoint(ends[1]))));
        let seeds = Vec::from_iter(
            middles[0]
                .iter()
                .flat_map(|&u| middles[1].iter().map(move |&v| [u, v]))
                .map(|[u, v]| ([u, v], surface.point(u, v))),
        );
        let [low, high] = bounds(seeds.iter().map(|seed| seed.1));
        let mut target = Self { surface, size: peak(sub(high, low)), is_closed: [false; 2], seeds };
        target.is_closed = [0, 1].map(|axis| {
            let on_border =
                |at: f64, along: f64| target.point(if axis == 0 { [at, along] } else { [along, at] });
            middles[1 - axis]
                .iter()
                .all(|&along| near(on_border(0., along), on_border(1., along), CLOSED * target.size))
        });
        target
    }

    pub fn point(&self, [u, v]: Uv) -> Vector {
        self.surface.point(u, v)
    }

    pub fn is_near_pole(&self, [u, v]: Uv) -> bool {
        self.surface.derivatives(u, v).iter().any(|&tangent| peak(tangent) < 1e-2 * self.size)
            && [u, v].iter().any(|x| x.min(1. - x) < 1e-2)
    }

    /// Whether the straight line between two points of the border is a real edge of the surface: no seam, and no pole.
    pub fn is_rim(&self, from: Uv, to: Uv) -> bool {
        let is_seam = (0..2).any(|axis| self.is_closed[axis] && from[axis] == to[axis]);
        !is_seam
            && ![0.4, 1.]
                .iter()
                .all(|&t| near(self.point(from), self.point(between(from, to, t)), 100. * CLOSED * self.size))
    }

    /// The nearest parameters that can be reached from some, without crossing a seam, and the squared distance.
    pub fn descend(&self, point: Vector, mut at: Uv) -> (Uv, f64) {
        let mut sample = self.surface.sample(at[0], at[1]);
        for _ in 0..32 {
            let (next, squared) = (towards(&sample, at, point), square(sub(point, sample.position)));
            if near(next, at, 1e-13) {
                break;
            }
            let mut trials = [1., 0.3, 0.03]
                .into_iter()
                .map(|share| between(at, next, share))
                .map(|[u, v]| ([u, v], self.surface.sample(u, v)));
            let Some(closer) = trials.find(|(_, sample)| square(sub(point, sample.position)) < squared)
            else {
                break;
            };
            (at, sample) = closer;
        }
        (at, square(sub(point, sample.position)))
    }

    /// The nearest parameters of all, given those of a point near by and its squared distance.
    pub fn nearest(&self, point: Vector, beside: Option<(Uv, f64)>) -> (Uv, f64) {
        let from = |start: Uv| {
            let mut best = self.descend(point, start);
            for axis in (0..2).filter(|&axis| self.is_closed[axis]) {
                if [0., 1.].contains(&best.0[axis]) {
                    let across =
                        self.descend(point, each(|c| if c == axis { 1. - best.0[c] } else { best.0[c] }));
                    best = if across.1 < best.1 { across } else { best };
                }
            }
            best
        };
        let first = beside.map(|(start, squared)| (from(start), squared));
        match first {
            Some((found, squared)) if found.1 <= larger(4. * squared, (1e-6 * self.size).powi(2)) => found,
            _ => {
                let mut seeds =
                    Vec::from_iter(self.seeds.iter().map(|seed| (square(sub(seed.1, point)), seed.0)));
                let (closest, third, _) = seeds.select_nth_unstable_by(2, |a, b| a.0.total_cmp(&b.0));
                let found = closest.iter().map(|seed| from(seed.1)).chain(first.map(|first| first.0));
                found.fold(from(third.1), |best, next| if next.1 <= best.1 { next } else { best })
            }
        }
    }
}

/// One step of Newton's method towards the parameters that are nearest to a point.
pub fn towards(sample: &Sample<f64>, at: Uv, point: Vector) -> Uv {
    let (miss, area) = (sub(point, sample.position), cross(sample.du, sample.dv));
    let dual = scale(area, 1. / larger(f64::MIN_POSITIVE, dot(area, area)));
    let step = [dot(cross(miss, sample.dv), dual), dot(cross(sample.du, miss), dual)];
    let mut next = [at[0] + step[0], at[1] + step[1]];
    // Stopped by a border, it goes as far along that as helps.
    for (c, along) in [(0, sample.dv), (1, sample.du)] {
        if !(0. ..=1.).contains(&next[c]) {
            let rest = sub(miss, scale([sample.du, sample.dv][c], next[c].clamp(0., 1.) - at[c]));
            next[1 - c] = at[1 - c] + dot(rest, along) / dot(along, along);
            break;
        }
    }
    each(|c| smaller(1., larger(0., next[c])))
}
