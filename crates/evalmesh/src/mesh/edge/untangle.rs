//! Keeping the chords of a panel's boundary from crossing where its curves do not.
//!
//! Between a curve and its chord lies a sliver. While no vertex is in any sliver, the chords nest as the curves do.
//!
//! ```text
//!       .-'''-.  o          .-'''-.
//!     .'   o-----'-.      .'   o---'-o      The small hole's vertex o is in the sliver,
//!    o--------------o    o---'        o     so the chord is cut.
//! ```

use super::{Edges, Request};
use crate::mesh::topology::Topology;
use crate::mesh::vector::{Uv, bounds, dot, larger, lerp, near, smaller, sub, turn};

/// A vertex this near a chord, in (u, v), touches it.
const TOUCH: f64 = 1e-9;

/// The changes that a trimmed panel's sides need next.
pub fn untangle(topology: &Topology<'_>, edges: &Edges, sides: &[u32]) -> Vec<Request> {
    let sides = || sides.iter().map(|&side| (side as usize, &topology.sides[side as usize].path));
    if sides().all(|(_, path)| path.is_straight()) {
        return Vec::new();
    }
    let stops = |side| {
        Vec::from_iter([0.].into_iter().chain(edges.cuts(topology, side).map(|cut| cut.0)).chain([1.]))
    };
    let stops = Vec::from_iter(sides().map(|(side, _)| stops(side)));
    // Each vertex, with its side's place in `sides` and its own along that.
    let mut vertices: Vec<(Uv, usize, usize)> = Vec::new();
    for (k, (_, path)) in sides().enumerate() {
        vertices.extend(stops[k].iter().enumerate().skip(1).map(|(index, &t)| (path.at(t), k, index)));
    }
    vertices.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    let numbers = Vec::from_iter(sides().map(|(side, _)| side));

    let mut requests = Vec::new();
    for (k, (side, path)) in sides().enumerate() {
        for ends in stops[k].windows(2) {
            let points = [0., 0.25, 0.5, 0.75, 1.].map(|share| path.at(lerp(ends[0], ends[1], share)));
            let (start, end) = (points[0], points[4]);
            let (chord, squared) = (sub(end, start), dot(sub(end, start), sub(end, start)));
            // Along the chord from 0 to 1, and to its left in the same unit.
            let place = |point| [dot(sub(point, start), chord) / squared, turn(start, end, point) / squared];
            // The sliver lies between two parabolas of these heights.
            let heights = points[1..4]
                .iter()
                .map(|&point| place(point))
                .map(|[x, y]| y / larger(0.1, 4. * x * (1. - x)));
            let (low, high) = heights.fold((0., 0.), |(low, high), y| (smaller(low, y), larger(high, y)));
            let (margin, [min, max]) = (larger(-low, high) * squared.sqrt() / 2. + TOUCH, bounds(points));

            let candidates = &vertices[vertices.partition_point(|vertex| vertex.0[0] < min[0] - margin)..];
            for &(point, other, index) in
                candidates.iter().take_while(|vertex| vertex.0[0] <= max[0] + margin)
            {
                if point[1] < min[1] - margin || point[1] > max[1] + margin {
                    continue;
                }
                let ([x, y], is_cut) = (place(point), index + 1 < stops[other].len());
                let at_end = near(point, start, TOUCH) || near(point, end, TOUCH);
                let is_mate = topology.sides[numbers[other]].edge == topology.sides[side].edge;
                let is_harmless = if at_end { is_mate || !is_cut } else { x <= 0. || x >= 1. };
                if is_harmless {
                    continue;
                }
                if y.abs() * squared.sqrt() <= TOUCH && is_cut {
                    // The loops touch here, and a neighbouring face would not know. Chords either side of it do not.
                    let [before, t, after] = [index - 1, index, index + 1].map(|index| stops[other][index]);
                    let side = numbers[other];
                    requests.extend([before, after].map(|end| Request::Cut { side, t: lerp(t, end, 0.25) }));
                    requests.push(Request::Drop { side, t });
                } else if (low..=high).contains(&(y / (4. * x * (1. - x)))) && high - low > TOUCH {
                    requests.push(Request::Cut { side, t: lerp(ends[0], ends[1], x.clamp(0.25, 0.75)) });
                    break;
                }
            }
        }
    }
    requests
}
