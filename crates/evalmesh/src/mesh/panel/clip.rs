//! Cutting a region along a line of constant u or v.
//!
//! A region is given by its boundary, as paths in any order.

use super::path::Path;
use crate::mesh::vector::{Uv, lerp};

/// The side of a line that is kept.
#[derive(Clone, Copy)]
pub struct Half {
    /// The parameter that is constant along the line, and its value.
    pub axis: usize,
    pub at: f64,
    /// Whether it is the side on which that parameter is greater.
    pub upper: bool,
    /// Points this near the line are on it.
    pub blur: f64,
    /// Whether the smallest slip across the line counts. Beyond a crease the surface can have any pace, and all that
    /// is beyond a pole is one point. Beyond any other border, a path just runs along that.
    pub is_strict: bool,
}

impl Half {
    /// How far inside it a point of a path is.
    fn depth(self, path: &Path<'_>, t: f64) -> f64 {
        let offset = path.at(t)[self.axis] - self.at;
        if self.upper { offset } else { -offset }
    }

    pub fn holds(self, [low, high]: [Uv; 2]) -> bool {
        if self.upper { low[self.axis] > self.at + self.blur } else { high[self.axis] < self.at - self.blur }
    }

    /// The boundary of the part of a region that lies in this half.
    pub fn of<'a>(self, boundary: &[Path<'a>]) -> Vec<Path<'a>> {
        let mut kept = Vec::with_capacity(boundary.len() + 2);
        boundary.iter().for_each(|path| self.keep(path, &mut kept));

        // Paths that end on the line are joined along it to those that start there.
        let ends = kept.iter().flat_map(|path| [(path.ends[0], -1), (path.ends[1], 1)]);
        let mut stops = Vec::from_iter(ends.filter(|(point, _)| point[self.axis] == self.at));
        stops.sort_by(|a, b| a.0[1 - self.axis].total_cmp(&b.0[1 - self.axis]));
        let mut flow = 0i32;
        for pair in stops.windows(2) {
            let (from, to) = (pair[0].0, pair[1].0);
            flow += pair[0].1;
            let line = Path::straight(if flow > 0 { [from, to] } else { [to, from] });
            kept.extend((0..flow.abs()).filter(|_| from != to).map(|_| line.clone()));
        }
        kept
    }

    /// Adds the parts of a path that lie inside, and not along the line.
    fn keep<'a>(self, path: &Path<'a>, kept: &mut Vec<Path<'a>>) {
        let is_clear = |end: Uv| self.holds([end; 2]);
        if is_clear(path.ends[0]) && is_clear(path.ends[1]) && self.holds(path.hull()) {
            return kept.push(path.clone());
        }
        let mut add = |from: f64, to: f64| {
            let mut part = path.part(from, to);
            let mut ends = part.ends;
            for (end, t) in ends.iter_mut().zip([from, to]) {
                if 0. < t && t < 1. || (end[self.axis] - self.at).abs() <= self.blur {
                    end[self.axis] = self.at;
                }
            }
            part.move_ends(ends);
            part.straighten();
            kept.push(part);
        };
        // Where the present part starts, and the last mark that was clearly on one side.
        let (mut start, mut last) = (0., None);
        for (t, depth) in self.soundings(path).into_iter().filter(|(_, depth)| depth.abs() > self.blur) {
            if let Some((before, was_inside)) = last
                && was_inside != (depth > 0.)
            {
                let crossing = self.crossing(path, [before, t]);
                if was_inside {
                    add(start, crossing);
                }
                start = crossing;
            }
            last = Some((t, depth > 0.));
        }
        if last.is_some_and(|(_, is_inside)| is_inside) {
            add(start, 1.);
        }
    }

    /// The depth at a path's marks, and wherever it may slip across a strict line and back between two of them.
    fn soundings(self, path: &Path<'_>) -> Vec<(f64, f64)> {
        let sound = |t: f64| (t, self.depth(path, t));
        let mut soundings = Vec::from_iter(path.marks().map(sound));
        if path.order() <= 2 || !self.is_strict {
            return soundings;
        }
        for k in 1..soundings.len() {
            let [(mut from, a), (mut to, b)] = [soundings[k - 1], soundings[k]];
            let (side, middle) = ((a + b).signum(), self.depth(path, from.midpoint(to)));
            if a * b >= 0. && a.abs().min(b.abs()) < (a - middle).abs() + (b - middle).abs() {
                for _ in 0..32 {
                    let [p, q] = [0.45, 0.55].map(|share| sound(lerp(from, to, share)));
                    if side * p.1 < side * q.1 { to = q.0 } else { from = p.0 }
                }
                soundings.extend(Some(sound(from.midpoint(to))).filter(|nearest| side * nearest.1 < 0.));
            }
        }
        soundings.sort_by(|a, b| a.0.total_cmp(&b.0));
        soundings
    }

    /// Found by bisection, and the same for both halves.
    fn crossing(self, path: &Path<'_>, [mut from, mut to]: [f64; 2]) -> f64 {
        let is_below = |t| path.at(t)[self.axis] < self.at;
        if path.is_straight() {
            let [a, b] = path.ends.map(|end| end[self.axis]);
            return ((self.at - a) / (b - a)).clamp(f64::MIN_POSITIVE, 1. - f64::EPSILON);
        }
        let starts_below = is_below(from);
        for _ in 0..56 {
            let middle = from.midpoint(to);
            *(if is_below(middle) == starts_below { &mut from } else { &mut to }) = middle;
        }
        from
    }
}
