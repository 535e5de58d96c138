//! Keeping the chords of a panel's boundary from crossing where its curves do not.
//!
//! Between a curve and its chord lies a sliver. While no vertex is in any sliver, the chords nest as the curves do,
//! unless two are the same chord.
//!
//! ```text
//!       .-'''''-.            .--o''-.
//!     .'    o    '.        .' / o \  '.      The vertex of a small hole is in the sliver,
//!    o-------------o      o--'     '---o     so the chord is cut above it.
//! ```

use super::{Edges, Request};
use crate::mesh::nearby::Nearby;
use crate::mesh::panel::Path;
use crate::mesh::topology::Topology;
use crate::mesh::vector::{Uv, dot, each, larger, lerp, near, smaller, square, sub, turn};

/// A vertex this near a path, in (u, v), touches it.
const TOUCH: f64 = 1e-9;
/// A cut makes a vertex that may lie in the next loop's sliver, and so on. After this many rounds, all slivers as thick
/// as one that holds a vertex are halved too, until they are thinner than the space between the loops.
const PATIENCE: usize = 5;
/// Slivers this thin are left over where loops are tangent, and no halving would part those.
const THIN: f64 = 1e-5;

/// A vertex of the boundary: its side, and the parameters before it, at it and after it unless it is a corner.
struct Vertex(usize, Option<[f64; 3]>);

/// The changes that a trimmed panel's sides need in this round.
pub fn untangle(topology: &Topology<'_>, edges: &Edges, sides: &[u32], round: usize) -> Vec<Request> {
    let sides = || sides.iter().map(|&side| (side as usize, &topology.sides[side as usize].path));
    // Straight sides have no slivers, but a cut in one may touch another.
    if sides().all(|(side, path)| path.is_straight() && edges.cuts(topology, side).len() == 0) {
        return Vec::new();
    }
    let stops = |side| {
        Vec::from_iter([0.].into_iter().chain(edges.cuts(topology, side).map(|cut| cut.0)).chain([1.]))
    };
    let (stops, mut vertices) = (Vec::from_iter(sides().map(|(side, _)| stops(side))), Vec::new());
    // The points of each side at its stops, and at the thirds between them.
    let thirds = |ends: &[f64]| each::<_, 3>(|k| lerp(ends[0], ends[1], k as f64 / 3.));
    let points = sides()
        .zip(&stops)
        .map(|((_, path), stops)| path.points(stops.windows(2).flat_map(thirds).chain([1.])));
    let points = Vec::from_iter(points);
    for (((side, path), stops), points) in sides().zip(&stops).zip(&points) {
        let cuts = stops.windows(3).map(|ts| Vertex(side, Some(each(|k| ts[k]))));
        vertices.extend(points.iter().copied().step_by(3).skip(1).zip(cuts));
        vertices.push((path.ends[1], Vertex(side, None)));
    }
    let near_by = Nearby::new(vertices);

    let uncut = sides().zip(&stops).filter(|(_, stops)| stops.len() == 2).map(|(side, _)| side);
    let (mut requests, mut middles, mut thickest) = (open_lenses(uncut), Vec::new(), 0.);
    for (((side, path), stops), points) in sides().zip(&stops).zip(&points) {
        for (ends, points) in stops.windows(2).zip(points.windows(4).step_by(3)) {
            let (sliver, before) =
                (Sliver::new(path, [ends[0], ends[1]], each(|k| points[k])), requests.len());
            near_by.along(
                sliver.ends,
                2.25 * sliver.thickness + 2. * TOUCH,
                |point, &Vertex(other, around)| {
                    let at_end = sliver.ends.iter().any(|&end| near(point, end, TOUCH));
                    match (if at_end { Some((0., true)) } else { sliver.find(point) }, around) {
                        _ if at_end && topology.sides[other].edge == topology.sides[side].edge => {}
                        // The loops touch here, and a neighbouring face would not know. Chords either side of it do not.
                        (Some((_, true)), Some([before, t, after])) if round < PATIENCE => {
                            requests.extend(
                                [before, after]
                                    .map(|end| Request::Cut { side: other, t: lerp(t, end, 0.25) }),
                            );
                            requests.push(Request::Drop { side: other, t });
                        }
                        (Some((share, _)), _)
                            if !at_end && !path.is_straight() && requests.len() < before + 2 =>
                        {
                            requests.push(Request::Cut {
                                side,
                                t: lerp(ends[0], ends[1], share.clamp(0.03, 0.97)),
                            });
                            thickest = larger(thickest, sliver.thickness);
                        }
                        _ => {}
                    }
                },
            );
            middles.extend(
                (round >= PATIENCE)
                    .then_some((sliver.thickness, Request::Cut { side, t: ends[0].midpoint(ends[1]) })),
            );
        }
    }
    requests.extend(
        middles
            .into_iter()
            .filter(|middle| thickest > THIN && middle.0 > thickest / 2.)
            .map(|middle| middle.1),
    );
    requests
}

/// Cuts the curves among uncut sides that have the same two ends. Their chords would enclose nothing.
fn open_lenses<'a>(uncut: impl Iterator<Item = (usize, &'a Path<'a>)>) -> Vec<Request> {
    let ends = |path: &Path<'_>| {
        let [a, b] = path.ends.map(|end| end.map(|x| (x + 0.).to_bits()));
        [a.min(b), a.max(b)]
    };
    let mut uncut = Vec::from_iter(uncut);
    uncut.sort_by_key(|(_, path)| ends(path));
    let lenses = uncut.chunk_by(|a, b| ends(a.1) == ends(b.1)).filter(|sides| sides.len() > 1);
    let cut = |&(side, path): &(usize, &Path<'_>)| {
        let bulge = |t: &f64| turn(path.ends[0], path.ends[1], path.at(*t)).abs();
        let t = path.marks().max_by(|a, b| bulge(a).total_cmp(&bulge(b)))?;
        Some(Request::Cut { side, t: t.clamp(0.03, 0.97) })
    };
    lenses.flatten().filter(|(_, path)| !path.is_straight()).filter_map(cut).collect()
}

/// The space between a stretch of a path and its chord.
struct Sliver<'a> {
    path: &'a Path<'a>,
    ts: [f64; 2],
    ends: [Uv; 2],
    /// The least and the greatest offset to the chord's left that it may have, as a share of the chord.
    offsets: [f64; 2],
    thickness: f64,
}

impl<'a> Sliver<'a> {
    /// From the path's points at the ends and the thirds of the stretch.
    fn new(path: &'a Path<'a>, ts: [f64; 2], points: [Uv; 4]) -> Self {
        let mut sliver = Self { path, ts, ends: [points[0], points[3]], offsets: [0.; 2], thickness: 0. };
        let (a, b) = (sliver.place(points[1])[1], sliver.place(points[2])[1]);
        let (spare, length) = (larger(a.abs(), b.abs()), square(sub(points[3], points[0])).sqrt());
        sliver.offsets = [
            smaller(0., 2. * smaller(a, b)) - spare / 4. - TOUCH / length,
            larger(0., 2. * larger(a, b)) + spare / 4. + TOUCH / length,
        ];
        // A chord of no length has no sides.
        sliver.thickness = larger(0., spare * length);
        sliver
    }

    /// Along the chord from 0 to 1, and to its left in the same unit.
    fn place(&self, point: Uv) -> Uv {
        let ([start, end], chord) = (self.ends, sub(self.ends[1], self.ends[0]));
        [dot(sub(point, start), chord) / square(chord), turn(start, end, point) / square(chord)]
    }

    /// If it holds a point: the share of the parameter at which the path passes over that, and whether it touches.
    fn find(&self, point: Uv) -> Option<(f64, bool)> {
        let [x, y] = self.place(point);
        (0. < x && x < 1. && self.offsets[0] <= y && y <= self.offsets[1]).then_some(())?;
        // False position, from the two ends.
        let (mut low, mut high, mut found) = ([0., 0.], [1., 1.], (x, 0.));
        for _ in 0..if self.path.is_straight() { 0 } else { 12 } {
            let share = lerp(low[0], high[0], (x - low[1]) / (high[1] - low[1]));
            let [along, height] = self.place(self.path.at(lerp(self.ts[0], self.ts[1], share)));
            found = (share, height);
            *(if along < x { &mut low } else { &mut high }) = [share, along];
            if (along - x).abs() < 1e-11 {
                break;
            }
        }
        let touch = TOUCH / square(sub(self.ends[1], self.ends[0])).sqrt();
        let (share, height) = found;
        (smaller(0., height) - touch <= y && y <= larger(0., height) + touch)
            .then_some((share, (y - height).abs() <= touch))
    }
}
