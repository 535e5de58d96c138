//! Mending the triangles that the plan left too far from the surface.
//!
//! An edge is flipped if that is enough, and split if not. The boundary is shared, so a cut there is only requested.

use core::cmp::Ordering;

use foldhash::HashMap;

use super::Sheet;
use super::judge::{Court, Failure, Judge, Triangle, Verdict};
use crate::mesh::Fault;
use crate::mesh::edge::Request;
use crate::mesh::vector::{between, cross, each, foot, larger, lerp, square, sub, turn};

/// A triangle that has been halved this often is not halved again for its looks, or for an angle that was asked for.
const LOOKS_DEPTH: u8 = 3;
const ANGLE_DEPTH: u8 = 16;
/// From this depth on the longest edge in (u, v) is split and none is flipped, which is wasteful but sure.
const SURE_DEPTH: u8 = 8;
const MAX_DEPTH: u8 = 120;
/// How often edges that are doubled at a pole are looked for.
const PARTINGS: usize = 16;
/// The points that mending may probe: for each triangle that there may be, for each crossing of two ticks, and for each
/// point of the first review. Where ticks crowd, one triangle can take thousands, so the count of triangles is no bound.
const PROBES: [u64; 3] = [128, 1024, 4];

/// Scratch memory.
#[derive(Default)]
pub struct Refiner {
    court: Court,
    /// How often each triangle has been halved.
    depths: Vec<u8>,
    /// The triangle on the left of each edge, around the vertices that are marked.
    owners: HashMap<[u32; 2], u32>,
    marked: Vec<bool>,
    /// They may change before their turn comes.
    failed: Vec<Failure>,
    /// The triangles that are to be judged again.
    changed: Vec<u32>,
    /// How many more flips may be made. They all improve the mesh, but nothing else should have to rest on that.
    flips: usize,
    /// The count of probed points at which it gives up.
    last_probe: u64,
}

/// What a refinement may do.
pub struct Leave<'a> {
    pub judge: &'a Judge<'a>,
    /// Whether a side takes requests.
    pub can_cut: &'a dyn Fn(usize) -> bool,
    pub max_triangles: usize,
}

impl Refiner {
    pub fn refine(
        &mut self,
        sheet: &mut Sheet,
        leave: &Leave<'_>,
        requests: &mut Vec<Request>,
    ) -> Result<(), Fault> {
        self.failed.clear();
        let before = self.court.probed();
        leave.judge.review(sheet, 0..sheet.triangles.len() as u32, &mut self.court, &mut self.failed);
        let (now, [us, vs]) =
            (self.court.probed(), leave.judge.panel.ticks.0.each_ref().map(|ticks| ticks.len() as u64));
        self.last_probe =
            now + PROBES[0] * leave.max_triangles as u64 + PROBES[1] * us * vs + PROBES[2] * (now - before);
        self.depths.clear();
        self.depths.resize(if self.failed.is_empty() { 0 } else { sheet.triangles.len() }, 0);
        self.marked.clear();
        self.owners.clear();
        self.flips = 4 * sheet.triangles.len() + 64;
        self.mend(sheet, leave, requests)?;
        for _ in 0..if sheet.is_pinched { PARTINGS } else { 0 } {
            if !self.part_meridians(sheet, leave.judge) {
                break;
            }
            self.mend(sheet, leave, requests)?;
        }
        Ok(())
    }

    /// Flips and splits until no triangle fails that can be helped.
    fn mend(
        &mut self,
        sheet: &mut Sheet,
        leave: &Leave<'_>,
        requests: &mut Vec<Request>,
    ) -> Result<(), Fault> {
        while !self.failed.is_empty() {
            if self.court.probed() > self.last_probe {
                return Err(Fault::Unresolved);
            }
            let is_known = |corner: &&u32| self.marked.get(**corner as usize).is_some_and(|&marked| marked);
            if self.failed.iter().any(|failure| failure.1.iter().filter(is_known).count() < 2) {
                self.index(sheet);
            }
            self.changed.clear();
            for k in 0..self.failed.len() {
                let (index, triangle, verdict) = self.failed[k];
                if sheet.triangles[index as usize] == triangle
                    && !self.flip_to_mend(sheet, leave.judge, triangle)
                {
                    self.split_to_mend(sheet, leave, (index, verdict), requests)?;
                }
            }
            self.review_changed(sheet, leave.judge);
        }
        Ok(())
    }

    fn review_changed(&mut self, sheet: &Sheet, judge: &Judge<'_>) {
        self.changed.sort_unstable();
        self.changed.dedup();
        self.failed.clear();
        judge.review(sheet, self.changed.iter().copied(), &mut self.court, &mut self.failed);
    }

    /// Splits the edges that join one vertex to two stretches of a pole, and so are one edge in space. Says if any did.
    fn part_meridians(&mut self, sheet: &mut Sheet, judge: &Judge<'_>) -> bool {
        let mut meridians = Vec::new();
        for (index, &triangle) in (0..).zip(&sheet.triangles).filter(|found| !sheet.is_collapsed(*found.1)) {
            for edge in edges(triangle) {
                let end = (0..2).find(|&end| sheet.pole(edge[end]).is_some());
                let key = end.map(|end| (sheet.shared[edge[end] as usize], edge[1 - end], end));
                meridians.extend(key.map(|key| (key, edge, (index, triangle, Verdict::Bad))));
            }
        }
        meridians.sort_by_key(|meridian| meridian.0);
        let doubled = meridians.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1).flatten();
        let doubled = Vec::from_iter(doubled.filter(|meridian| sheet.segment(meridian.1).is_none()));
        self.failed.extend(doubled.iter().map(|meridian| meridian.2));
        self.depths.resize(sheet.triangles.len(), 0);
        self.index(sheet);
        self.changed.clear();
        for &(_, [a, b], (index, triangle, _)) in doubled {
            if sheet.triangles[index as usize] == triangle && self.left_of(sheet, [b, a]).is_some() {
                self.split(sheet, judge, Some([a, b]), index);
            }
        }
        self.review_changed(sheet, judge);
        !self.changed.is_empty()
    }

    /// Finds the neighbours of the failures. Few triangles fail, so the rest are left out.
    fn index(&mut self, sheet: &Sheet) {
        self.marked.resize(sheet.uv.len(), false);
        let mut is_new = vec![false; sheet.uv.len()];
        for corner in self.failed.iter().flat_map(|failure| failure.1) {
            is_new[corner as usize] |= !core::mem::replace(&mut self.marked[corner as usize], true);
        }
        for (index, &triangle @ [a, b, c]) in sheet.triangles.iter().enumerate() {
            if is_new[a as usize] | is_new[b as usize] | is_new[c as usize] {
                edges(triangle).into_iter().for_each(|edge| _ = self.owners.insert(edge, index as u32));
            }
        }
    }

    /// The triangle on the left of an edge, and its third corner.
    fn left_of(&self, sheet: &Sheet, [a, b]: [u32; 2]) -> Option<(u32, u32)> {
        let index = *self.owners.get(&[a, b])?;
        let [p, q, r] = sheet.triangles[index as usize];
        Some((index, p ^ q ^ r ^ a ^ b))
    }

    fn set(&mut self, sheet: &mut Sheet, index: u32, triangle: Triangle, depth: u8) {
        if index as usize == sheet.triangles.len() {
            sheet.triangles.push(triangle);
            self.depths.push(depth);
        }
        (sheet.triangles[index as usize], self.depths[index as usize]) = (triangle, depth);
        edges(triangle).into_iter().for_each(|edge| _ = self.owners.insert(edge, index));
        self.changed.push(index);
    }

    /// Flips an edge if that makes its triangles face better, or if it costs more than `least` and the other less.
    ///
    /// So flips cannot go round in a circle.
    fn try_flip(&mut self, sheet: &mut Sheet, judge: &Judge<'_>, [a, b]: [u32; 2], least: f64) -> bool {
        let Some(((one, c), (other, d))) = self.left_of(sheet, [a, b]).zip(self.left_of(sheet, [b, a]))
        else {
            return false;
        };
        let uv = |corner: u32| sheet.uv[corner as usize];
        let (p, q, r, s) = (uv(a), uv(b), uv(c), uv(d));
        let sliver = 1e-6 * (turn(p, q, r) + turn(q, p, s));
        if self.depths[one as usize] > SURE_DEPTH
            && judge.flaw(sheet, [a, b, c]) + judge.flaw(sheet, [b, a, d]) < 3
            && !sheet.is_banned([a, b])
            || turn(p, s, r) <= sliver
            || turn(q, r, s) <= sliver
        {
            return false;
        }
        let (now, then) = (judge.cost(sheet, [a, b]), judge.cost(sheet, [c, d]));
        let flaws = |one, other| judge.flaw(sheet, one) + judge.flaw(sheet, other);
        let is_better = self.flips > 0
            && then <= larger(now, 1.)
            && match flaws([a, d, c], [b, c, d]).cmp(&flaws([a, b, c], [b, a, d])) {
                Ordering::Less => true,
                Ordering::Equal => now > least && then < 0.9 * now,
                Ordering::Greater => false,
            };
        if is_better {
            self.flips -= 1;
            self.owners.remove(&[a, b]);
            self.owners.remove(&[b, a]);
            let depth = self.depths[one as usize].max(self.depths[other as usize]);
            self.set(sheet, one, [a, d, c], depth);
            self.set(sheet, other, [b, c, d], depth);
        }
        is_better
    }

    fn flip_to_mend(&mut self, sheet: &mut Sheet, judge: &Judge<'_>, triangle: Triangle) -> bool {
        edges(triangle).into_iter().any(|edge| self.try_flip(sheet, judge, edge, 0.5))
    }

    fn split_to_mend(
        &mut self,
        sheet: &mut Sheet,
        leave: &Leave<'_>,
        (index, verdict): (u32, Verdict),
        requests: &mut Vec<Request>,
    ) -> Result<(), Fault> {
        let (triangle, depth, judge) =
            (sheet.triangles[index as usize], self.depths[index as usize], leave.judge);
        let position = |corner: u32| sheet.positions[corner as usize];
        // Where the surface folds, an edge can be long in (u, v) and short in space.
        let squared = |[a, b]: [u32; 2]| match depth < SURE_DEPTH || verdict != Verdict::Bad {
            true => square(sub(position(a), position(b))),
            false => square(sub(sheet.uv[a as usize], sheet.uv[b as usize])),
        };
        let longest = edges(triangle).into_iter().map(squared).fold(f64::MIN_POSITIVE, larger);
        // If the corners do not show why it failed, length decides.
        let by_cost = verdict == Verdict::Bent || verdict == Verdict::Bad && depth < SURE_DEPTH;
        let mut ranked = each::<_, 3>(|k| {
            let edge = edges(triangle)[k];
            let cost = if by_cost || sheet.is_banned(edge) { judge.cost(sheet, edge) } else { 0. };
            (cost + 0.3 * squared(edge) / longest, edge)
        });
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let worst = self.along_meridian(sheet, ranked[0].1);

        let is_fixed =
            |[a, b]: [u32; 2]| self.left_of(sheet, [a, b]).is_none() || self.left_of(sheet, [b, a]).is_none();
        let is_speck = square(sub(position(worst[0]), position(worst[1])))
            < (judge.gauge.distance.min(judge.panel.size / 100.) / 16.).powi(2);
        let is_due = match verdict {
            Verdict::Askew => !is_speck,
            Verdict::Bent => true,
            Verdict::Bad => depth >= SURE_DEPTH / 2,
        };
        if is_due
            && is_fixed(worst)
            && let Some(segment) = sheet.segment(worst).filter(|segment| (leave.can_cut)(segment.side))
        {
            // A cut opposite the third corner brings the vertices of a thin face into line.
            let corner = triangle[0] ^ triangle[1] ^ triangle[2] ^ worst[0] ^ worst[1];
            let is_own = verdict == Verdict::Askew && triangle.contains(&corner);
            let share = if is_own {
                foot(position(corner), segment.ends.map(position)).clamp(0.025, 0.975)
            } else {
                0.5
            };
            requests.push(Request::Cut { side: segment.side, t: lerp(segment.ts[0], segment.ts[1], share) });
            return Ok(());
        }
        // Whether it is narrower than a share of the tolerance. Halving such a triangle only makes more that are askew.
        let [a, b, c] = each(|k| position(triangle[k]));
        let is_sliver = |share: f64| {
            let base = larger(square(sub(b, a)), square(sub(c, a)));
            square(cross(sub(b, a), sub(c, a)))
                < base * (judge.gauge.distance * judge.unit(sheet, triangle) * share).powi(2)
        };
        match verdict {
            // A sliver on the boundary is as close as its segment, which was checked when the edge was cut.
            Verdict::Bad
                if depth > 2 * SURE_DEPTH
                    && judge.gauge.length.is_infinite()
                    && is_fixed(worst)
                    && is_sliver(1. / 64.) =>
            {
                return Ok(());
            }
            Verdict::Askew
                if depth >= LOOKS_DEPTH
                    || is_sliver(0.5) && !judge.is_on_meridian(sheet, triangle)
                    || is_fixed(worst)
                    || judge.gauge.lattice.is_some() =>
            {
                return Ok(());
            }
            Verdict::Bent
                if depth >= if judge.gauge.angle.is_finite() { ANGLE_DEPTH } else { LOOKS_DEPTH }
                    || is_fixed(worst) =>
            {
                return Ok(());
            }
            // It may be waiting for a cut, after which the panel is filled again.
            _ if depth > 2 * SURE_DEPTH && !requests.is_empty() => return Ok(()),
            _ if depth >= MAX_DEPTH || sheet.triangles.len() > leave.max_triangles => {
                return Err(Fault::Unresolved);
            }
            _ => {}
        }
        let free = ranked
            .into_iter()
            .flat_map(|(_, edge)| [self.along_meridian(sheet, edge), edge])
            .find(|&edge| !is_fixed(edge));
        self.split(sheet, judge, free, index);
        Ok(())
    }

    /// Several edges from a pole to one vertex are the same edge in space. This is the straightest in (u, v).
    fn along_meridian(&self, sheet: &Sheet, mut edge: [u32; 2]) -> [u32; 2] {
        let length =
            |[a, b]: [u32; 2]| crate::mesh::vector::length(sub(sheet.uv[a as usize], sheet.uv[b as usize]));
        while sheet.has_poles()
            && let Some((_, corner)) = self.left_of(sheet, [edge[1], edge[0]])
            && sheet.is_collapsed([edge[0], edge[1], corner])
        {
            let next = if sheet.pole(edge[0]).is_some() { [corner, edge[1]] } else { [edge[0], corner] };
            if length(next) >= length(edge) {
                break;
            }
            edge = next;
        }
        edge
    }

    /// Adds a vertex in the middle of an edge or, with none, of the triangle `index`.
    fn split(&mut self, sheet: &mut Sheet, judge: &Judge<'_>, edge: Option<[u32; 2]>, index: u32) {
        let (uv, failure) = (|corner: u32| sheet.uv[corner as usize], sheet.triangles[index as usize]);
        // The edges around the new vertex, each with a triangle to reuse or else the one that it came from.
        let mut ring = Vec::with_capacity(8);
        let place = match edge {
            Some([a, b]) => {
                for [a, b] in [[a, b], [b, a]] {
                    ring.extend(
                        self.left_of(sheet, [a, b])
                            .iter()
                            .flat_map(|&(old, c)| [([b, c], old, true), ([c, a], old, false)]),
                    );
                    self.owners.remove(&[a, b]);
                }
                between(uv(a), uv(b), 0.5)
            }
            None => {
                ring.extend(edges(failure).map(|edge| (edge, index, edge[0] == failure[0])));
                between(uv(failure[0]), between(uv(failure[1]), uv(failure[2]), 0.5), 2. / 3.)
            }
        };
        let vertex = sheet.add(judge.panel, place);
        self.marked.push(true);
        self.flips += 8;
        let depth = self.depths[index as usize] + 1;
        for &([a, b], old, is_reused) in &ring {
            let new = if is_reused { old } else { sheet.triangles.len() as u32 };
            self.set(sheet, new, [a, b, vertex], depth.max(self.depths[old as usize]));
        }
        ring.into_iter().for_each(|(edge, ..)| _ = self.try_flip(sheet, judge, edge, 0.8));
        // The edge may have been another triangle's, at a pole.
        self.changed.push(index);
    }
}

#[inline(always)]
pub fn edges([a, b, c]: Triangle) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}
