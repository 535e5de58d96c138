//! Cutting each edge into segments, once, for all the panels that share it.

mod allowance;
mod alone;
mod chords;
mod skirt;
mod untangle;

pub use self::allowance::Allowance;
pub use self::alone::{Border, settled};
pub use self::chords::{Chords, Course};
pub use self::untangle::untangle;
use super::job::Job;
use super::panel::{Path, inside, locate};
use super::plan::Plan;
use super::topology::{Topology, Track};
use super::vector::{Vector, lerp};
use super::{Error, work};

/// A new cut must be at least this share of a segment from its ends.
const CLEARANCE: f64 = 0.02;
/// Cuts that two lattices make this near each other are one.
const SAME_CUT: f64 = 1e-7;

/// A point that panels may share: a corner, or a cut of an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shared {
    Corner(u32),
    Cut { edge: u32, index: u32 },
}

/// A change that a panel wants in one of its sides, at that side's own parameter.
#[derive(Clone, Copy)]
pub enum Request {
    Cut { side: usize, t: f64 },
    Drop { side: usize, t: f64 },
}

pub struct Edges {
    /// For each side that leads an edge or is out of step with its leader, its parameters at the cuts, in the leader's
    /// order.
    cuts: Vec<Vec<f64>>,
    /// Triangles that lie between a border's cuts and its chords.
    pub skirts: Vec<[Shared; 3]>,
}

/// Scratch memory.
#[derive(Default)]
pub struct Cutter {
    pub chords: Chords,
    stations: Vec<f64>,
}

impl Edges {
    pub fn new(job: &Job<'_>, least: usize, cutter: &mut Cutter) -> Result<Self, Error> {
        let allowance = Allowance::new(job.limit);
        let cuts = |cutter: &mut Cutter, edge: usize| match job.gauge.lattice {
            _ if job.topology.sides[edge].is_pole || job.along.of(edge).is_empty() => Vec::new(),
            Some(_) => lattice_cuts(job, edge),
            None => {
                cutter.with_course(job, edge, |chords, course, gauge| chords.cuts(course, gauge, &allowance))
            }
        };
        let cuts = work::map(0..job.topology.sides.len(), least, cutter, cuts);
        allowance.check()?;
        let mut edges = Self { cuts, skirts: Vec::new() };
        if job.is_alone && job.gauge.lattice.is_none() {
            edges.follow_colors(job);
        }
        edges.follow(job.topology, |_| true);
        Ok(edges)
    }

    /// Roughly the number of segments that [`new`](Self::new) would make without a lattice.
    pub fn count(job: &Job<'_>, cutter: &mut Cutter) -> f64 {
        let edges = (0..job.topology.sides.len()).filter(|&edge| !job.along.of(edge).is_empty());
        edges.map(|edge| cutter.with_course(job, edge, Chords::count)).sum()
    }

    /// Finds the cuts of the changed edges on the sides that are out of step with them.
    fn follow(&mut self, topology: &Topology<'_>, is_changed: impl Fn(usize) -> bool) {
        let sides =
            topology.sides.iter().enumerate().filter(|(_, side)| !side.in_step && is_changed(side.edge));
        let found = work::map(Vec::from_iter(sides), 64, &mut (), |(), (index, side)| {
            let (own, leader, cuts) =
                (topology.track(index), topology.track(side.edge), &self.cuts[side.edge]);
            let (ts, _) = own.follow(&leader, cuts, side.reversed);
            let ends = [f64::from(side.reversed), f64::from(!side.reversed)];
            // Across a gap, the nearest points can fall out of order.
            let stops = [&ends[..1], &ts, &ends[1..]].concat();
            let is_ordered = stops.windows(2).all(|pair| (pair[1] - pair[0]) * (ends[1] - ends[0]) > 0.);
            (
                index,
                if is_ordered {
                    ts
                } else {
                    cuts.iter().map(|&t| own.opposite(&leader, t, side.reversed)).collect()
                },
            )
        });
        found.into_iter().for_each(|(side, ts)| self.cuts[side] = ts);
    }

    /// The number of cuts that a side has as a leader.
    pub fn len(&self, edge: usize) -> usize {
        self.cuts[edge].len()
    }

    /// A side's cuts, in its own order and at its own parameters.
    pub fn cuts(
        &self,
        topology: &Topology<'_>,
        index: usize,
    ) -> impl ExactSizeIterator<Item = (f64, Shared)> + use<'_> {
        let side = &topology.sides[index];
        let (ts, edge, reversed) =
            (&self.cuts[if side.in_step { side.edge } else { index }], side.edge as u32, side.reversed);
        let mirrored = reversed && side.in_step;
        (0..ts.len()).map(move |k| {
            let k = if reversed { ts.len() - 1 - k } else { k };
            (if mirrored { 1. - ts[k] } else { ts[k] }, Shared::Cut { edge, index: k as u32 })
        })
    }

    /// Grants requests, and lists the edges that have changed.
    pub fn grant(&mut self, topology: &Topology<'_>, requests: &[Request]) -> Vec<usize> {
        let mut changes = Vec::from_iter(requests.iter().map(|&request| {
            let (Request::Cut { side, t } | Request::Drop { side, t }) = request;
            (
                topology.sides[side].edge,
                self.on_leader(topology, side, t),
                matches!(request, Request::Drop { .. }),
            )
        }));
        changes.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut changed = Vec::new();
        for changes in changes.chunk_by(|a, b| a.0 == b.0) {
            let edge = changes[0].0;
            let stops = [&[0.], &self.cuts[edge][..], &[1.]].concat();
            let (mut cuts, mut last) = (self.cuts[edge].clone(), -1.);
            for &(_, t, is_drop) in changes {
                let (k, share) = locate(&stops, t);
                if is_drop {
                    cuts[(k + share.round() as usize).clamp(1, stops.len() - 2) - 1] = f64::NAN;
                } else if (CLEARANCE..1. - CLEARANCE).contains(&share)
                    && k as f64 + share > last + CLEARANCE
                    && stops[k + 1] - stops[k] > 1e-11
                {
                    cuts.push(t);
                    last = k as f64 + share;
                }
            }
            cuts.retain(|t| !t.is_nan());
            cuts.sort_by(f64::total_cmp);
            if cuts != self.cuts[edge] {
                self.cuts[edge] = cuts;
                changed.push(edge);
            }
        }
        self.follow(topology, |edge| changed.binary_search(&edge).is_ok());
        changed
    }

    /// Roughly the leader's parameter at a point of a side.
    fn on_leader(&self, topology: &Topology<'_>, index: usize, t: f64) -> f64 {
        let side = &topology.sides[index];
        if side.in_step {
            return if side.reversed { 1. - t } else { t };
        }
        // The cuts before and after it, in the leader's order.
        let (own, leader) = (&self.cuts[index], &self.cuts[side.edge]);
        let k = own.partition_point(|&cut| (cut < t) != side.reversed);
        let around = |cuts: &[f64], ends: [f64; 2]| {
            [cuts.get(k.wrapping_sub(1)).map_or(ends[0], |&t| t), cuts.get(k).map_or(ends[1], |&t| t)]
        };
        let ([a, b], [c, d]) =
            (around(own, [side.reversed.into(), (!side.reversed).into()]), around(leader, [0., 1.]));
        lerp(c, d, (t - a) / (b - a))
    }
}

/// The tracks of the sides along an edge that are out of step, after the leader's own.
fn tracks<'a>(job: &'a Job<'_>, edge: usize) -> Vec<(usize, Track<'a>)> {
    let sides = job.along.of(edge).iter().map(|&side| side as usize);
    let out_of_step = |side: &usize| !job.topology.sides[*side].in_step;
    let wanted = sides.clone().any(|side| out_of_step(&side));
    [edge]
        .into_iter()
        .chain(sides.filter(out_of_step))
        .filter(|_| wanted)
        .map(|side| (side, job.topology.track(side)))
        .collect()
}

impl Cutter {
    fn with_course<R>(
        &mut self,
        job: &Job<'_>,
        edge: usize,
        work: impl FnOnce(&mut Chords, &Course<'_>, &super::gauge::Gauge<'_>) -> R,
    ) -> R
    where
        R: alone::Mirrored,
    {
        let (topology, leader) = (job.topology, &job.topology.sides[edge]);
        let panel = &topology.panels[leader.panel];
        if let Some(border) = job.is_alone.then(|| Border::new(panel, &leader.path)).flatten() {
            return border.with_course(&job.gauge, |course, gauge| work(&mut self.chords, course, gauge));
        }
        panel.stations(&leader.path, &mut self.stations);
        let tracks = tracks(job, edge);
        let wish = |ts: &[f64], counts: &mut [f64]| {
            for &index in job.along.of(edge) {
                let side = &topology.sides[index as usize];
                let Plan::Graded(graded) = &job.plans[side.panel] else { continue };
                match tracks.iter().skip(1).find(|track| track.0 == index as usize) {
                    Some((_, track)) => graded.wish(
                        &side.path,
                        ts.iter().map(|&t| track.opposite(&tracks[0].1, t, side.reversed)),
                        counts,
                    ),
                    None => graded.wish(
                        &side.path,
                        ts.iter().map(|&t| if side.reversed { 1. - t } else { t }),
                        counts,
                    ),
                }
            }
        };
        let joints = if leader.path.order() == 2 { leader.path.joints() } else { Vec::new() };
        let course = Course {
            trace: &|ts: &[f64], points: &mut [Vector]| panel.trace(&leader.path, ts, points),
            stations: &self.stations,
            joints: &Vec::from_iter(joints.iter().map(|joint| joint.0)),
            wish: &wish,
            rounding: panel.rounding,
            is_closed: leader.corners[0] == leader.corners[1],
        };
        // Sewing moves the points of the sides, and their chords differ by a little more.
        let panels = job.along.of(edge).iter().map(|&side| topology.sides[side as usize].panel);
        let used = panels.map(|panel| 1.1 * topology.moved[panel] + topology.panels[panel].slack);
        work(&mut self.chords, &course, &job.gauge.less(used.fold(0., f64::max)))
    }
}

/// An edge takes the cuts that the lattice of each of its sides makes.
fn lattice_cuts(job: &Job<'_>, edge: usize) -> Vec<f64> {
    let (tracks, mut cuts) = (tracks(job, edge), Vec::new());
    for &index in job.along.of(edge) {
        let side = &job.topology.sides[index as usize];
        let Plan::Lattice(lines) = &job.plans[side.panel] else { continue };
        let own = crossings(&side.path, lines, job.segments_per_piece());
        match tracks.iter().skip(1).find(|track| track.0 == index as usize) {
            Some((_, track)) => cuts.extend(tracks[0].1.follow(track, &own, side.reversed).0),
            None => cuts.extend(own.into_iter().map(|t| if side.reversed { 1. - t } else { t })),
        }
    }
    cuts.retain(|t| (SAME_CUT..1. - SAME_CUT).contains(t));
    cuts.sort_by(f64::total_cmp);
    cuts.dedup_by(|a, b| *a - *b < SAME_CUT);
    cuts
}

/// Where a path crosses the lines of a lattice, and the ends of so many segments on each piece of it that is curved.
fn crossings(path: &Path<'_>, lines: &[Vec<f64>; 2], segments: usize) -> Vec<f64> {
    let least = if path.ends[0] == path.ends[1] { 3usize.div_ceil(path.joints().len() + 1) } else { 1 };
    let mut cuts = Vec::from_iter(path.divided(if path.order() > 2 { segments.max(least) } else { 1 }));
    for k in 1..cuts.len() {
        let (from, to) = (cuts[k - 1], cuts[k]);
        for (axis, lines) in lines.iter().enumerate() {
            let [a, b] = [from, to].map(|t| path.at(t)[axis]);
            let shares = inside(lines, a, b).iter().map(|x| (x - a) / (b - a));
            // On a curve, a crossing just beside a cut would only make a sliver.
            let margin = if path.order() > 2 { CLEARANCE } else { 0. };
            cuts.extend(
                shares
                    .filter(|share| (margin..1. - margin).contains(share))
                    .map(|share| lerp(from, to, share)),
            );
        }
    }
    cuts
}
