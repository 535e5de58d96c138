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
use crate::mesh::panel::Path;
use crate::mesh::topology::Topology;
use crate::mesh::vector::{Uv, bounds, dot, each, larger, lerp, near, smaller, square, sub, turn};

/// A vertex this near a path, in (u, v), touches it.
const TOUCH: f64 = 1e-9;
/// A cut makes a vertex that may lie in the next loop's sliver, and so on. After this many rounds, all slivers as thick
/// as one that holds a vertex are halved too, until they are thinner than the space between the loops.
const PATIENCE: usize = 5;
/// Slivers this thin are left over where loops are tangent, and no halving would part those.
const THIN: f64 = 1e-5;

/// A vertex of the boundary: its place, its side, and the parameters before it, at it and after it unless it is a corner.
struct Vertex(Uv, usize, Option<[f64; 3]>);

/// The changes that a trimmed panel's sides need in this round.
pub fn untangle(topology: &Topology<'_>, edges: &Edges, sides: &[u32], round: usize) -> Vec<Request> {
    let sides = || sides.iter().map(|&side| (side as usize, &topology.sides[side as usize].path));
    if sides().all(|(_, path)| path.is_straight()) {
        return Vec::new();
    }
    let stops = |side| {
        Vec::from_iter([0.].into_iter().chain(edges.cuts(topology, side).map(|cut| cut.0)).chain([1.]))
    };
    let (stops, mut vertices) = (Vec::from_iter(sides().map(|(side, _)| stops(side))), Vec::new());
    for ((side, path), stops) in sides().zip(&stops) {
        vertices.extend(stops.windows(3).map(|ts| Vertex(path.at(ts[1]), side, Some(each(|k| ts[k])))));
        vertices.push(Vertex(path.ends[1], side, None));
    }
    let near_by = Columns::new(vertices);

    let uncut = sides().zip(&stops).filter(|(_, stops)| stops.len() == 2).map(|(side, _)| side);
    let (mut requests, mut middles, mut thickest) = (open_lenses(uncut), Vec::new(), 0.);
    for ((side, path), stops) in sides().zip(&stops) {
        for ends in stops.windows(2) {
            let (sliver, before) = (Sliver::new(path, [ends[0], ends[1]]), requests.len());
            for &Vertex(point, other, around) in near_by.within(sliver.hull) {
                let at_end = sliver.ends.iter().any(|&end| near(point, end, TOUCH));
                match (if at_end { Some((0., true)) } else { sliver.find(point) }, around) {
                    _ if at_end && topology.sides[other].edge == topology.sides[side].edge => {}
                    // The loops touch here, and a neighbouring face would not know. Chords either side of it do not.
                    (Some((_, true)), Some([before, t, after])) if round < PATIENCE => {
                        requests.extend(
                            [before, after].map(|end| Request::Cut { side: other, t: lerp(t, end, 0.25) }),
                        );
                        requests.push(Request::Drop { side: other, t });
                    }
                    (Some((share, _)), _)
                        if !at_end && !path.is_straight() && requests.len() < before + 2 =>
                    {
                        requests
                            .push(Request::Cut { side, t: lerp(ends[0], ends[1], share.clamp(0.03, 0.97)) });
                        thickest = larger(thickest, sliver.thickness);
                    }
                    _ => {}
                }
            }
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
    hull: [Uv; 2],
}

impl<'a> Sliver<'a> {
    fn new(path: &'a Path<'a>, ts: [f64; 2]) -> Self {
        let points: [Uv; 4] = each(|k| path.at(lerp(ts[0], ts[1], k as f64 / 3.)));
        let mut sliver = Self {
            path,
            ts,
            ends: [points[0], points[3]],
            offsets: [0.; 2],
            thickness: 0.,
            hull: bounds(points),
        };
        let (a, b) = (sliver.place(points[1])[1], sliver.place(points[2])[1]);
        let (spare, length) = (larger(a.abs(), b.abs()), square(sub(points[3], points[0])).sqrt());
        sliver.offsets = [
            smaller(0., 2. * smaller(a, b)) - spare / 4. - TOUCH / length,
            larger(0., 2. * larger(a, b)) + spare / 4. + TOUCH / length,
        ];
        sliver.thickness = spare * length;
        sliver.hull =
            each(|end| each(|c| sliver.hull[end][c] + (sliver.thickness + TOUCH) * (2. * end as f64 - 1.)));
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

/// Vertices, sorted into columns of u and by v within each.
struct Columns {
    vertices: Vec<Vertex>,
    /// The least u of each.
    starts: Vec<f64>,
    len: usize,
}

impl Columns {
    fn new(mut vertices: Vec<Vertex>) -> Self {
        let len = 4 * vertices.len().isqrt().max(4);
        vertices.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let starts = vertices.chunks(len).map(|column| column[0].0[0]).collect();
        vertices.chunks_mut(len).for_each(|column| column.sort_by(|a, b| a.0[1].total_cmp(&b.0[1])));
        Self { vertices, starts, len }
    }

    fn within(&self, [low, high]: [Uv; 2]) -> impl Iterator<Item = &Vertex> {
        let first = self.starts.partition_point(|&start| start < low[0]).saturating_sub(1);
        let columns = self
            .vertices
            .chunks(self.len)
            .take(self.starts.partition_point(|&start| start <= high[0]))
            .skip(first);
        columns.flat_map(move |column| {
            let later = column[column.partition_point(|vertex| vertex.0[1] < low[1])..].iter();
            later
                .take_while(move |vertex| vertex.0[1] <= high[1])
                .filter(move |vertex| (low[0]..=high[0]).contains(&vertex.0[0]))
        })
    }
}
