//! Triangulating what an outline winds round, in one sweep, and finding where it crosses itself.
//!
//! ```text
//!    o-----------------      Between each two segments that the sweep line meets is a gap. Its front runs from
//!     \   upper              the segment above to the one below, and is furthest on at its tip, the latest site.
//!      o--.
//!  done    o tip    o        A new site is joined to the tip, and makes a triangle with each edge of the front
//!        _/                  that it can see from there.
//!    o--'  lower
//!     '----------------
//! ```
//!
//! Nothing outside the outline is triangulated, which makes this several times as fast as filling the convex hull.

use super::delaunay::{Delaunay, NONE, Site};
use super::judge::Triangle;
use crate::mesh::vector::{Uv, larger};

/// What 1 becomes as a whole number. With a slant of up to [`STEEPEST`], no product overflows.
const ONE: f64 = (1u64 << 53) as f64;
const STEEPEST: f64 = 255.;

/// A segment of the outline from one site to a later one, and the gap above it.
#[derive(Clone, Copy)]
struct Segment {
    ends: [u32; 2],
    /// By how much the winding number is greater above it.
    step: i32,
    /// Another that starts at the same site.
    sibling: u32,
    gap: Gap,
}

#[derive(Clone, Copy)]
struct Gap {
    winding: i32,
    tip: u32,
    /// The half-edges of the front that end and start at the tip. Each one's `next` is further from there.
    upper: u32,
    lower: u32,
}

impl Gap {
    const OUTSIDE: Self = Self { winding: 0, tip: NONE, upper: NONE, lower: NONE };
}

/// Scratch memory.
#[derive(Default)]
pub struct Sweep {
    mesh: Delaunay,
    order: Vec<(i64, u32)>,
    /// The site of each vertex, and the first segment that starts at each site.
    sites: Vec<u32>,
    firsts: Vec<u32>,
    segments: Vec<Segment>,
    /// The segments that the sweep line meets, from the bottom up, and those that leave its site.
    met: Vec<u32>,
    leaving: Vec<u32>,
}

impl Sweep {
    /// Triangulates an outline and some loose vertices, unless it crosses itself. Lists the ends of segments that do.
    pub fn run(&mut self, uv: &[Uv], outline: &[[u32; 2]], loose: &[u32], proportions: Uv) -> Vec<[u32; 4]> {
        self.sort(uv, outline.as_flattened().iter().chain(loose), proportions);
        self.segments.clear();
        self.firsts.clear();
        self.firsts.resize(self.mesh.sites.len(), NONE);
        for &[a, b] in outline {
            let (a, b) = (self.sites[a as usize], self.sites[b as usize]);
            if a != b {
                let sibling =
                    core::mem::replace(&mut self.firsts[a.min(b) as usize], self.segments.len() as u32);
                let (ends, step) = if a < b { ([a, b], 1) } else { ([b, a], -1) };
                self.segments.push(Segment { ends, step, sibling, gap: Gap::OUTSIDE });
            }
        }
        self.met.clear();
        let mut crossings = Vec::new();
        (0..self.mesh.sites.len() as u32).for_each(|site| self.pass(site, &mut crossings));
        crossings
    }

    /// The triangles of the last run, each with the outline's winding number round it, which is not 0.
    pub fn triangles(&self) -> impl Iterator<Item = (Triangle, i32)> {
        self.mesh.triangles()
    }

    /// Makes one site of the vertices at each place.
    ///
    /// The sweep is slanted. If it met a whole row at once, that would make a fan, which takes many flips to undo.
    fn sort<'a>(&mut self, uv: &[Uv], vertices: impl Iterator<Item = &'a u32>, proportions: Uv) {
        let gain = STEEPEST / larger(proportions[0], 0.6 * proportions[1]);
        let slant = [proportions[0], 0.6 * proportions[1]].map(|x| ((x * gain) as i64).max(1));
        let exact = |vertex: u32| {
            let [u, v] = uv[vertex as usize];
            [slant[0] * (u * ONE) as i64 + slant[1] * (v * ONE) as i64, (v * ONE) as i64]
        };
        self.sites.clear();
        self.sites.resize(uv.len(), NONE);
        self.order.clear();
        for &vertex in vertices {
            if core::mem::replace(&mut self.sites[vertex as usize], 0) == NONE {
                self.order.push((exact(vertex)[0], vertex));
            }
        }
        self.order.sort_unstable_by_key(|entry| entry.0);
        self.mesh.clear();
        for level in self.order.chunk_by_mut(|a, b| a.0 == b.0) {
            level.sort_unstable_by_key(|&(_, vertex)| (exact(vertex)[1], vertex));
            for &mut (_, vertex) in level {
                let (exact, [u, v]) = (exact(vertex), uv[vertex as usize]);
                if self.mesh.sites.last().is_none_or(|last| last.exact != exact) {
                    self.mesh.sites.push(Site {
                        exact,
                        place: [u * proportions[0], v * proportions[1]],
                        vertex,
                    });
                }
                self.sites[vertex as usize] = self.mesh.sites.len() as u32 - 1;
            }
        }
    }

    /// Positive if a site is above a segment.
    #[inline(always)]
    fn height(&self, segment: u32, site: u32) -> i128 {
        let [start, end] = self.segments[segment as usize].ends;
        self.mesh.turn(start, end, site)
    }

    /// Moves the sweep line past a site.
    fn pass(&mut self, site: u32, crossings: &mut Vec<[u32; 4]>) {
        let first = self.met.partition_point(|&segment| self.height(segment, site) > 0);
        let last =
            first + self.met[first..].iter().take_while(|&&segment| self.height(segment, site) == 0).count();
        let below = first.checked_sub(1).map(|k| self.met[k]);
        let lowest = below.map_or(Gap::OUTSIDE, |segment| self.advance(segment, site));
        let highest = (first..last).fold(lowest, |_, k| self.advance(self.met[k], site));
        self.mesh.settle();

        self.list_leaving(site, first..last);
        let mut gap = Gap { tip: site, upper: NONE, ..lowest };
        let mut floor = below;
        for &segment in &self.leaving {
            floor.into_iter().for_each(|floor| self.segments[floor as usize].gap = gap);
            gap = Gap { winding: gap.winding + self.segments[segment as usize].step, lower: NONE, ..gap };
            floor = Some(segment);
        }
        floor
            .into_iter()
            .for_each(|floor| self.segments[floor as usize].gap = Gap { upper: highest.upper, ..gap });
        match self.leaving[..] {
            [only] if last == first + 1 => self.met[first] = only,
            [] if last == first => return,
            _ => _ = self.met.splice(first..last, self.leaving.iter().copied()),
        }
        // The first crossing is between neighbours. One of them is dropped, so that the rest stay in order.
        for upper in [first + self.leaving.len(), first] {
            while let Some(&[one, other]) = self.met.get(upper.wrapping_sub(1)..upper + 1)
                && self.cross(one, other)
            {
                let ends = [one, other].map(|segment| self.segments[segment as usize].ends);
                crossings.push(core::array::from_fn(|k| self.mesh.sites[ends[k / 2][k % 2] as usize].vertex));
                self.met.remove(upper);
            }
        }
    }

    /// Lists the segments that start at a site or pass through it, from the bottom up. Those that run both ways cancel.
    fn list_leaving(&mut self, site: u32, arriving: core::ops::Range<usize>) {
        let Self { mesh, segments, leaving, .. } = self;
        leaving.clear();
        leaving
            .extend(self.met[arriving].iter().filter(|&&segment| segments[segment as usize].ends[1] != site));
        let mut segment = self.firsts[site as usize];
        while segment != NONE {
            leaving.push(segment);
            segment = segments[segment as usize].sibling;
        }
        if leaving.len() < 2 {
            return;
        }
        let end = |segment: &u32| segments[*segment as usize].ends[1];
        leaving.sort_unstable_by(|a, b| 0.cmp(&mesh.turn(site, end(a), end(b))).then(end(a).cmp(&end(b))));
        leaving.dedup_by(|&mut twin, &mut kept| {
            let (twin, kept) = (segments[twin as usize], &mut segments[kept as usize]);
            (twin.ends[1] == kept.ends[1]).then(|| kept.step += twin.step).is_some()
        });
        leaving.retain(|&segment| segments[segment as usize].step != 0);
    }

    /// Whether the first of two segments, which is now the lower, passes right through the other.
    #[inline(always)]
    fn cross(&self, lower: u32, upper: u32) -> bool {
        let [a, b] = [self.segments[lower as usize].ends[1], self.segments[upper as usize].ends[1]];
        if a < b { self.height(upper, a) > 0 } else { self.height(lower, b) < 0 }
    }

    /// The gap above a segment, with a site as its new tip.
    #[inline(always)]
    fn advance(&mut self, segment: u32, site: u32) -> Gap {
        let (mesh, Gap { winding, tip, mut upper, mut lower }) =
            (&mut self.mesh, self.segments[segment as usize].gap);
        if winding == 0 {
            return Gap::OUTSIDE;
        }
        let mut inward = mesh.edge(tip, site);
        let mut outward = inward ^ 1;
        while upper != NONE && mesh.turn(mesh.half(upper).start, mesh.half(inward).start, site) > 0 {
            let further = mesh.half(upper).next;
            (inward, upper) = (mesh.close(upper, inward, winding), further);
        }
        while lower != NONE && mesh.turn(site, mesh.half(lower).start, mesh.half(lower ^ 1).start) > 0 {
            let further = mesh.half(lower).next;
            (outward, lower) = (mesh.close(outward, lower, winding), further);
        }
        (mesh.halves[inward as usize].next, mesh.halves[outward as usize].next) = (upper, lower);
        Gap { winding, tip: site, upper: inward, lower: outward }
    }
}
