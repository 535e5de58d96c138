//! Finding the sides that are one curve.
//!
//! Sides are compared by their points, not their control points, so neither orders nor weights matter. The surest
//! matches are made first, and each later pass sees only the sides that are still open:
//!
//! 1. the same points at the same parameters;
//! 2. the same curve at another pace or across a gap, the closest first;
//! 3. the same again, once sides are split where others end.
//!
//! All of that is done within each part of an assembly, and then between them.

use super::{MARKS, Side, Topology, shell};
use crate::mesh::nearby::Nearby;
use crate::mesh::panel::Panel;
use crate::mesh::vector::{Vector, between, dot, larger, length, near, peak, sub};
use crate::mesh::work;

/// Points are sorted along this direction, to which no usual model is aligned. Its components add up to 1.
const SWEEP: Vector = [0.474_626_617_5, 0.324_717_957_2, 0.200_655_425_3];
/// Sewing may move a point by this share of the distance allowed.
const SEWING_SHARE: f64 = 0.8;
/// A side that is shorter than this share of the gap is a point from the start.
const SCRAP: f64 = 1. / 64.;
/// Sides that are within the gap on average may be this many times as far apart in places.
const WEDGE: f64 = 2.;
/// A gap of more than this share of the smaller faces is tried only after a narrower one.
const DETAIL: f64 = 0.01;
/// Between two sides of one face that form a seam, the face goes further from them than this many gaps.
pub const BETWEEN: f64 = 4.;
/// However coarse the floats are where it lies, a face or a hole that is this share of its panel wide stays open.
const HAIRLINE: f64 = 1e-6;
/// A side is compared with at most this many others that have the same ends.
const RIVALS: usize = 64;

/// Two sides that are one curve.
struct Match {
    sides: [usize; 2],
    reversed: bool,
    gap: f64,
}

impl Topology<'_> {
    pub(super) fn sew_in_step(&mut self, gap: f64) {
        self.split_where_loops_touch();
        (0..self.sides.len()).for_each(|side| self.find_pole(side));
        self.join_along_poles();
        self.collapse_stubs(SCRAP * gap, |_, _| true);
        self.match_in_step();
    }

    pub(super) fn sew(&mut self, gap: f64, distance: f64) {
        self.sew_in_step(self.ladder(gap.min(distance))[0]);
        for side in 0..self.sides.len() {
            // A side that runs out and back the same way is split, so that its halves will match.
            if self.is_open(side) && self.are_in_step([side; 2], true) {
                let tip = self.corners.add();
                self.split(side, &[(0.5, tip)]);
            }
        }
        if gap <= distance / 8. {
            return self.sew_across(gap);
        }
        // It may move a point too far, and have to be undone. Only open sides change.
        let open = Vec::from_iter(self.open_sides().into_iter().map(|side| (side, self.sides[side].clone())));
        let (count, corners, mut gap) = (self.sides.len(), self.corners.clone(), gap);
        loop {
            self.sew_across(gap);
            let furthest = self.moved.iter().copied().fold(0., f64::max);
            if furthest <= SEWING_SHARE * distance {
                return;
            }
            self.closing_distance.get_or_insert(1.02 * furthest / SEWING_SHARE);
            self.sides.truncate(count);
            open.iter().for_each(|(index, side)| self.sides[*index] = side.clone());
            self.corners = corners.clone();
            self.moved.fill(0.);
            gap = if gap > distance / 1024. { (0.6 * gap).min(SEWING_SHARE * distance) } else { 0. };
        }
    }

    fn sew_across(&mut self, widest: f64) {
        for joins_parts in [false, true] {
            if joins_parts && self.panels.iter().all(|panel| panel.part == self.panels[0].part) {
                break;
            }
            self.joins_parts = joins_parts;
            if joins_parts {
                self.match_in_step();
            }
            for gap in self.ladder(widest) {
                self.match_open(gap);
                if self.split_where_others_end(gap) {
                    self.match_open(gap);
                }
            }
        }
        for side in shell::misfits(self) {
            let leader = core::mem::replace(&mut self.sides[side].edge, side);
            (self.sides[leader].uses, self.sides[side].reversed, self.sides[side].in_step) = (1, false, true);
        }
        if widest > 0. {
            // A crease holds nothing, or a tiny hole would go for lying across one. A follower speaks for its leader.
            self.collapse_stubs(widest, |topology, side| {
                let leader = topology.sides[side].edge;
                leader != side && !topology.are_crease([side, leader])
            });
            self.measure_corners();
        }
    }

    /// The gaps to try in turn. That of a whole assembly would blur the details of its small parts.
    fn ladder(&self, widest: f64) -> Vec<f64> {
        let mut sizes = Vec::from_iter(self.panels.iter().map(|panel| panel.size));
        let small = if sizes.is_empty() {
            0.
        } else {
            *sizes.select_nth_unstable_by(self.panels.len() / 4, f64::total_cmp).1
        };
        let gaps = core::iter::successors(Some(widest), |gap| (*gap > DETAIL * small).then_some(gap / 16.));
        let mut gaps = Vec::from_iter(gaps.take(4));
        gaps.reverse();
        gaps
    }

    pub(super) fn may_meet(&self, [a, b]: [usize; 2]) -> bool {
        self.joins_parts || self.panels[self.sides[a].panel].part == self.panels[self.sides[b].panel].part
    }

    /// The finer of two panels decides, so that a huge one does not swallow the details beside it.
    pub(super) fn rounding(&self, sides: [usize; 2]) -> f64 {
        let [a, b] = sides.map(|side| self.panels[self.sides[side].panel].rounding);
        a.min(b)
    }

    /// The width up to which the two sides of a thin face or hole are one curve. To sew them takes it away.
    pub(super) fn hairline(&self, sides: [usize; 2]) -> f64 {
        self.rounding(sides).min(HAIRLINE * self.panels[self.sides[sides[0]].panel].size)
    }

    /// Whether two sides that are `width` apart are those of a thin face or hole, and so are no seam.
    fn are_banks(&self, sides: [usize; 2], width: f64) -> bool {
        let is_beside = |middle| self.track(sides[0]).nearest(middle).1 <= BETWEEN * width;
        width > self.hairline(sides) && self.halfway(sides, [0.5; 2]).is_some_and(is_beside)
    }

    fn find_pole(&mut self, side: usize) {
        let (marks, rounding) = (self.sides[side].marks, self.rounding([side; 2]));
        if marks.iter().all(|&mark| near(mark, marks[0], rounding)) && self.track(side).size() <= rounding {
            self.make_pole(side);
        }
    }

    fn make_pole(&mut self, side: usize) {
        self.sides[side].is_pole = true;
        self.corners.join(self.sides[side].corners[0], self.sides[side].corners[1]);
    }

    /// Whether a(t) = b(t) throughout or, if `reversed`, a(t) = b(1 - t).
    fn are_in_step(&self, sides: [usize; 2], reversed: bool) -> bool {
        let ([a, b], rounding) = (sides.map(|side| &self.sides[side]), self.rounding(sides));
        let marks = |k: usize| (a.marks[k], b.marks[if reversed { 3 - k } else { k }]);
        if !(0..4).map(marks).all(|(p, q)| near(p, q, rounding)) {
            return false;
        }
        let width = (0..4).map(marks).map(|(p, q)| peak(sub(p, q))).fold(0., larger);
        if sides[0] != sides[1] && self.are_banks(sides, width) {
            return false;
        }
        // Four points settle a cubic.
        let is_cubic = |side: &Side<'_>| {
            let surface = self.panels[side.panel].surface.definition();
            let along = side.path.constant_axis().map(|axis| &surface.knots()[1 - axis]);
            !surface.is_rational()
                && along.is_some_and(|knots| knots.count() <= MARKS.len() && knots.pieces() == 1)
        };
        is_cubic(a) && is_cubic(b) || {
            let [a, b] = sides.map(|side| self.track(side));
            let (fine, other) = if a.ts.len() < b.ts.len() { (b, a) } else { (a, b) };
            let ts = Vec::from_iter(fine.ts.iter().map(|&t| if reversed { 1. - t } else { t }));
            fine.points.iter().zip(other.at(&ts)).all(|(&p, q)| near(p, q, rounding))
        }
    }

    /// How far the middle of a side can be from that of its match.
    fn window(&self, side: usize, gap: f64) -> f64 {
        let panel = &self.panels[self.sides[side].panel];
        gap + panel.rounding + 4. * panel.resolution
    }

    pub(super) fn open_sides(&self) -> Vec<usize> {
        (0..self.sides.len()).filter(|&side| self.is_open(side)).collect()
    }

    /// Sorting needs no cell size, as hashing would, so faces of any sizes can mix.
    fn match_in_step(&mut self) {
        let key =
            |[a, b, c, d]: [Vector; 4]| dot(between(between(a, d, 0.5), between(b, c, 0.5), 0.37), SWEEP);
        let mut entries =
            Vec::from_iter(self.open_sides().into_iter().map(|side| (key(self.sides[side].marks), side)));
        work::sort(&mut entries, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut leaders: Vec<(f64, usize)> = Vec::new();
        for (key, side) in entries {
            let in_reach = leaders.iter().rev().take_while(|leader| key - leader.0 <= self.window(side, 0.));
            let mut ways =
                in_reach.flat_map(|leader| [true, false].map(|reversed| ([leader.1, side], reversed)));
            match ways.find(|&(sides, reversed)| self.may_meet(sides) && self.are_in_step(sides, reversed)) {
                Some((sides, reversed)) => self.link(&Match { sides, reversed, gap: 0. }, true),
                None => leaders.push((key, side)),
            }
        }
    }

    /// Pairs open sides that have the same ends and the same shape, the closest first.
    fn match_open(&mut self, gap: f64) {
        let middle = |side: usize| between(self.sides[side].marks[0], self.sides[side].marks[3], 0.5);
        let open = self.open_sides();
        let middles = Nearby::new(open.iter().map(|&side| (middle(side), side)).collect());
        let found = work::map(open, 256, &mut Vec::new(), |near_by, side| {
            near_by.clear();
            // The window is along each axis, and so further along a diagonal.
            middles.along([middle(side); 2], 1.75 * self.window(side, WEDGE * gap), |_, &other| {
                near_by.extend((other < side).then_some(other))
            });
            let ways =
                near_by.iter().flat_map(|&other| [true, false].map(|reversed| ([other, side], reversed)));
            let meeting = ways.filter_map(|(sides, reversed)| self.ends_meet(sides, reversed, WEDGE * gap));
            Vec::from_iter(meeting.take(RIVALS).filter_map(|ends| self.shapes_meet(ends, gap)))
        });
        let mut matches = Vec::from_iter(found.into_iter().flatten());
        matches.sort_by(|a, b| a.gap.total_cmp(&b.gap));
        for found in matches {
            if found.sides.iter().all(|&side| self.is_open(side)) {
                self.link(&found, false);
            }
        }
    }

    fn ends_meet(&self, sides: [usize; 2], reversed: bool, gap: f64) -> Option<Match> {
        let [a, [from, to]] = sides.map(|side| self.sides[side].ends());
        let b = if reversed { [to, from] } else { [from, to] };
        let meet = self.may_meet(sides) && (0..2).all(|end| near(a[end], b[end], gap + self.rounding(sides)));
        meet.then(|| Match { sides, reversed, gap: length(sub(a[0], b[0])).max(length(sub(a[1], b[1]))) })
    }

    fn shapes_meet(&self, ends: Match, gap: f64) -> Option<Match> {
        // Newton's method does not quite reach the rounding error.
        let noise = 16. * self.rounding(ends.sides);
        // The two sides of a thin face or a tiny hole are near, but no seam: nothing lies between them.
        let halfway = self.halfway(ends.sides, [0.5; 2]);
        let is_beside = |middle| length(sub(middle, self.point(ends.sides[0], 0.5))) <= BETWEEN * ends.gap;
        if ends.gap > noise && halfway.is_some_and(is_beside) {
            return None;
        }
        let [a, b] = ends.sides.map(|side| self.track(side));
        let allowed = WEDGE * gap + noise;
        let mut widest = ends.gap;
        for (one, other, ts) in [(&a, &b, &[0.4][..]), (&a, &b, &b.ts), (&b, &a, &a.ts)] {
            let (found, gap) = one.follow(other, ts, ends.reversed);
            widest = widest.max(gap);
            // A closed curve is as near to itself the wrong way round, but its points then come in the wrong order.
            let backward = found.windows(2).filter(|pair| (pair[1] < pair[0]) != ends.reversed).count();
            (widest <= allowed && 2 * backward < found.len()).then_some(())?;
        }
        if widest > gap + noise {
            let gaps = [0.1, 0.3, 0.5, 0.7, 0.9].map(|t| a.follow(&b, &[t], ends.reversed).1);
            (gaps.iter().sum::<f64>() <= 5. * gap).then_some(())?;
        }
        let gap = if widest > noise { widest } else { 0. };
        // A side that is hardly longer than the gap would match any other, either way round.
        (a.size().min(b.size()) > 4. * gap).then_some(())?;
        (!self.are_banks(ends.sides, widest)).then_some(Match { gap, ..ends })
    }

    /// The point halfway in (u, v) between points of two sides of one face, unless they are the two sides of a crease.
    pub(super) fn halfway(&self, sides: [usize; 2], ts: [f64; 2]) -> Option<Vector> {
        let [a, b] = sides.map(|side| &self.sides[side]);
        let face = self.panels[a.panel].face;
        (face == self.panels[b.panel].face && !self.are_crease(sides)).then_some(())?;
        let [from, to] =
            [(a, ts[0]), (b, ts[1])].map(|(side, t)| self.panels[side.panel].in_face(side.path.at(t)));
        let place = between(from, to, 0.5);
        let miss = |panel: &&Panel<'_>| length(sub(panel.in_face(panel.nearest_to(place)), place));
        let later = &self.panels[self.panels.partition_point(|panel| panel.face < face)..];
        let own = later.iter().take_while(|panel| panel.face == face);
        let panel = if a.panel == b.panel {
            &self.panels[a.panel]
        } else {
            own.min_by(|a, b| miss(a).total_cmp(&miss(b)))?
        };
        let [u, v] = panel.nearest_to(place);
        Some(panel.surface.get().point(u, v))
    }

    /// Whether two sides lie on the line at which a face was cut into their panels.
    fn are_crease(&self, sides: [usize; 2]) -> bool {
        let [a, b] = sides.map(|side| {
            let Side { panel, path, .. } = &self.sides[side];
            let panel = &self.panels[*panel];
            path.border().map(|axis| (panel.face, axis, panel.in_face(path.ends[0])[axis]))
        });
        a.is_some() && a == b && self.sides[sides[0]].panel != self.sides[sides[1]].panel
    }

    fn link(&mut self, &Match { sides: [leader, side], reversed, gap }: &Match, in_step: bool) {
        self.sides[leader].uses += 1;
        (self.sides[side].edge, self.sides[side].reversed, self.sides[side].in_step) =
            (leader, reversed, in_step);
        for end in 0..2 {
            self.corners
                .join(self.sides[leader].corners[end ^ usize::from(reversed)], self.sides[side].corners[end]);
        }
        for panel in [leader, side].map(|side| self.sides[side].panel) {
            self.moved[panel] = self.moved[panel].max(gap);
        }
    }

    /// Shrinks to a point each open side that is within the gap, and that ends on a longer side that `holds` it.
    ///
    /// So the scraps that mending and splitting leave at a corner go, but a tiny hole stays.
    fn collapse_stubs(&mut self, gap: f64, holds: impl Fn(&Self, usize) -> bool) {
        let is_short = |topology: &Self, side: usize| {
            let marks = topology.sides[side].marks;
            marks.iter().all(|&mark| near(mark, marks[0], gap)) && topology.track(side).size() <= gap
        };
        let mut stubs =
            Vec::from_iter((0..self.sides.len()).filter(|&side| self.is_open(side) && is_short(self, side)));
        if stubs.is_empty() {
            return;
        }
        let mut is_held = vec![false; self.corners.len()];
        for side in 0..self.sides.len() {
            if !self.sides[side].is_pole && stubs.binary_search(&side).is_err() && holds(self, side) {
                self.sides[side].corners.iter().for_each(|&corner| is_held[self.corners.root(corner)] = true);
            }
        }
        // Twice, for a stub between two others.
        for _ in 0..2 {
            stubs.retain(|&side| {
                let goes = self.sides[side].corners.iter().any(|&corner| is_held[self.corners.root(corner)]);
                if goes {
                    self.make_pole(side);
                    is_held[self.corners.root(self.sides[side].corners[0])] = true;
                }
                !goes
            });
        }
    }

    /// Notes how far each corner is from the others of its set.
    fn measure_corners(&mut self) {
        let mut places = vec![None; self.corners.len()];
        for side in &self.sides {
            for (corner, point) in side.corners.into_iter().zip(side.ends()) {
                let place = *places[self.corners.root(corner)].get_or_insert(point);
                self.moved[side.panel] = self.moved[side.panel].max(length(sub(point, place)));
            }
        }
    }
}
