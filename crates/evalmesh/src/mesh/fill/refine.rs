//! Mending the triangles that the plan left too far from the surface.
//!
//! An edge is flipped if that is enough, and split if not. The boundary is shared, so a cut there is only requested.

use foldhash::HashMap;

use super::Sheet;
use super::judge::{Judge, Triangle, Verdict};
use super::probe::Probe;
use crate::mesh::Fault;
use crate::mesh::edge::Request;
use crate::mesh::vector::{between, dot, foot, larger, lerp, sub, turn};

/// A triangle that has been halved this often is not halved again for being askew, or for being bent.
const ASKEW_DEPTH: u8 = 3;
const BENT_DEPTH: u8 = 8;
/// From this depth on the longest edge is split, which is wasteful but sure.
const SURE_DEPTH: u8 = 8;
const MAX_DEPTH: u8 = 120;

/// Scratch memory.
#[derive(Default)]
pub struct Refiner {
    probe: Probe,
    /// How often each triangle has been halved.
    depths: Vec<u8>,
    /// The triangle on the left of each edge, around the vertices that are marked.
    owners: HashMap<[u32; 2], u32>,
    marked: Vec<bool>,
    /// Triangles that failed, with their corners, as they may change before their turn.
    failed: Vec<(u32, Triangle, Verdict)>,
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
        (0..sheet.triangles.len()).for_each(|index| self.judge(sheet, leave.judge, index as u32));
        self.depths.clear();
        self.depths.resize(if self.failed.is_empty() { 0 } else { sheet.triangles.len() }, 0);
        while !self.failed.is_empty() {
            self.index(sheet);
            let mut deferred = Vec::new();
            self.failed.reverse();
            while let Some(failure @ (index, triangle, verdict)) = self.failed.pop() {
                if sheet.triangles[index as usize] != triangle {
                    continue;
                }
                if triangle.iter().filter(|&&corner| self.marked[corner as usize]).count() < 2 {
                    deferred.push(failure);
                } else if !self.flip_to_mend(sheet, leave.judge, triangle) {
                    self.split_to_mend(sheet, leave, (index, verdict), requests)?;
                }
            }
            self.failed = deferred;
        }
        Ok(())
    }

    #[inline(always)]
    fn judge(&mut self, sheet: &Sheet, judge: &Judge<'_>, index: u32) {
        let triangle = sheet.triangles[index as usize];
        let verdict = judge.verdict(sheet, triangle, &mut self.probe);
        if verdict != Verdict::Good {
            self.failed.push((index, triangle, verdict));
        }
    }

    /// Finds the neighbours of the failures. Few triangles fail, so the rest are left out.
    fn index(&mut self, sheet: &Sheet) {
        self.marked.clear();
        self.marked.resize(sheet.uv.len(), false);
        self.failed
            .iter()
            .flat_map(|failure| failure.1)
            .for_each(|corner| self.marked[corner as usize] = true);
        self.owners.clear();
        for (index, &triangle) in sheet.triangles.iter().enumerate() {
            if triangle.iter().any(|&corner| self.marked[corner as usize]) {
                self.owners.extend(edges(triangle).map(|edge| (edge, index as u32)));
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
        self.owners.extend(edges(triangle).map(|edge| (edge, index)));
    }

    /// How bad the worse triangle beside an edge is now, and would be if the edge were flipped.
    fn weigh_flip(&self, sheet: &Sheet, judge: &Judge<'_>, [a, b]: [u32; 2]) -> Option<[f64; 2]> {
        let ((_, c), (_, d)) = (self.left_of(sheet, [a, b])?, self.left_of(sheet, [b, a])?);
        let [p, q, r, s] = [a, b, c, d].map(|corner| sheet.uv[corner as usize]);
        let least = 1e-6 * (turn(p, q, r) + turn(q, p, s));
        let worse = |one, other| larger(judge.badness(sheet, one), judge.badness(sheet, other));
        (turn(p, s, r) > least && turn(q, r, s) > least)
            .then(|| [worse([a, b, c], [b, a, d]), worse([a, d, c], [b, c, d])])
    }

    fn flip(&mut self, sheet: &mut Sheet, [a, b]: [u32; 2]) -> [u32; 2] {
        let Some(((one, c), (other, d))) = self.left_of(sheet, [a, b]).zip(self.left_of(sheet, [b, a]))
        else {
            return [0; 2];
        };
        self.owners.remove(&[a, b]);
        self.owners.remove(&[b, a]);
        let depth = self.depths[one as usize].max(self.depths[other as usize]);
        self.set(sheet, one, [a, d, c], depth);
        self.set(sheet, other, [b, c, d], depth);
        [one, other]
    }

    /// Each flip makes the worse of two triangles better, so flips cannot go round in a circle.
    fn flip_to_mend(&mut self, sheet: &mut Sheet, judge: &Judge<'_>, triangle: Triangle) -> bool {
        let weighed =
            edges(triangle).into_iter().filter_map(|edge| Some((edge, self.weigh_flip(sheet, judge, edge)?)));
        let helpful = weighed.filter(|(_, [now, then])| *then < 0.97 * now);
        let Some((edge, _)) = helpful.min_by(|a, b| a.1[1].total_cmp(&b.1[1])) else { return false };
        self.flip(sheet, edge).into_iter().for_each(|index| self.judge(sheet, judge, index));
        true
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
        let squared = |[a, b]: [u32; 2]| dot(sub(position(a), position(b)), sub(position(a), position(b)));
        let longest = edges(triangle).map(squared).into_iter().fold(f64::MIN_POSITIVE, larger);
        // If the corners do not show why it failed, length decides.
        let by_cost = depth < SURE_DEPTH && verdict != Verdict::Askew;
        let mut ranked = edges(triangle).map(|edge| {
            let cost = if by_cost { judge.edge_cost(sheet, edge[0], edge[1]) } else { 0. };
            (
                if sheet.banned_edge(triangle) == Some(edge) {
                    f64::INFINITY
                } else {
                    cost + 0.3 * squared(edge) / longest
                },
                edge,
            )
        });
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let [worst, ..] = ranked.map(|(_, edge)| self.along_meridian(sheet, edge));

        let is_fixed =
            |[a, b]: [u32; 2]| self.left_of(sheet, [a, b]).is_none() || self.left_of(sheet, [b, a]).is_none();
        let is_due = verdict != Verdict::Bad || depth >= SURE_DEPTH / 2;
        if is_due
            && is_fixed(worst)
            && let Some(segment) = sheet.segment(worst).filter(|segment| (leave.can_cut)(segment.side))
        {
            // A cut opposite the third corner brings the vertices of a thin face into line.
            let corner = triangle[0] ^ triangle[1] ^ triangle[2] ^ worst[0] ^ worst[1];
            let is_own = verdict == Verdict::Askew && triangle.contains(&corner);
            let share =
                if is_own { foot(position(corner), segment.ends.map(position)).clamp(0.1, 0.9) } else { 0.5 };
            requests.push(Request::Cut { side: segment.side, t: lerp(segment.ts[0], segment.ts[1], share) });
            return Ok(());
        }
        match verdict {
            Verdict::Askew if depth >= ASKEW_DEPTH || is_fixed(worst) || judge.has_lattice() => return Ok(()),
            Verdict::Bent if depth >= BENT_DEPTH || is_fixed(worst) => return Ok(()),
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
        while let Some((_, corner)) = self.left_of(sheet, [edge[1], edge[0]])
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
        let depth = self.depths[index as usize] + 1;
        let mut changed = vec![index];
        for &([a, b], old, is_reused) in &ring {
            let new = if is_reused { old } else { sheet.triangles.len() as u32 };
            self.set(sheet, new, [a, b, vertex], depth.max(self.depths[old as usize]));
            changed.push(new);
        }
        for &(edge, ..) in &ring {
            if self.weigh_flip(sheet, judge, edge).is_some_and(|[now, then]| now > 1. && then < 0.97 * now) {
                changed.extend(self.flip(sheet, edge));
            }
        }
        changed.sort_unstable();
        changed.dedup();
        changed.into_iter().for_each(|index| self.judge(sheet, judge, index));
    }
}

#[inline(always)]
pub fn edges([a, b, c]: Triangle) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}
