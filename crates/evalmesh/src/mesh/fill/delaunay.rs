//! Triangles that keep to Delaunay's rule as they are added, by Lawson's flips.
//!
//! Coordinates are whole numbers, so it is known exactly which way three points turn.

use crate::mesh::vector::{Uv, dot, each, sub};

/// No half-edge.
pub const NONE: u32 = u32::MAX;
/// The flips that each triangle earns. A few are usual, but points on an oval could take time in their number squared.
const FLIPS: usize = 64;

pub struct Site {
    /// Sites are in the order of these.
    pub exact: [i64; 2],
    /// Where it is, in the proportions in which triangles are to be well shaped.
    pub place: Uv,
    pub vertex: u32,
}

/// One direction of an edge. The other has the same number, but for its last bit.
#[derive(Clone, Copy)]
pub struct HalfEdge {
    pub start: u32,
    /// The next one round the triangle on its left. Until it has a triangle, this is the caller's to use.
    pub next: u32,
    /// The winding number of that triangle, or 0.
    pub winding: i32,
}

#[derive(Default)]
pub struct Delaunay {
    pub sites: Vec<Site>,
    pub halves: Vec<HalfEdge>,
    unchecked: Vec<u32>,
    flips: usize,
}

impl Delaunay {
    pub fn clear(&mut self) {
        self.sites.clear();
        self.halves.clear();
        self.flips = 0;
    }

    /// Positive if three sites run counter-clockwise.
    #[inline(always)]
    pub fn turn(&self, a: u32, b: u32, c: u32) -> i128 {
        let [a, b, c] = each(|k| self.sites[[a, b, c][k] as usize].exact);
        let product = |x: i64, y: i64| i128::from(x) * i128::from(y);
        product(b[0] - a[0], c[1] - a[1]) - product(b[1] - a[1], c[0] - a[0])
    }

    #[inline(always)]
    pub fn half(&self, half: u32) -> HalfEdge {
        self.halves[half as usize]
    }

    /// Adds an edge, and gives its half that runs from `start`.
    #[inline(always)]
    pub fn edge(&mut self, start: u32, end: u32) -> u32 {
        self.halves.extend([start, end].map(|start| HalfEdge { start, next: NONE, winding: 0 }));
        self.halves.len() as u32 - 2
    }

    /// Makes a triangle of two half-edges that follow each other, and gives the outer half of its third side.
    #[inline(always)]
    pub fn close(&mut self, first: u32, second: u32, winding: i32) -> u32 {
        let third = self.edge(self.half(second ^ 1).start, self.half(first).start);
        for (half, next) in [(first, second), (second, third), (third, first)] {
            let half = &mut self.halves[half as usize];
            (half.next, half.winding) = (next, winding);
        }
        self.flips += FLIPS;
        self.unchecked.extend([first, second]);
        third ^ 1
    }

    /// Flips edges until those of the new triangles keep the rule. Only an edge between two triangles can flip.
    pub fn settle(&mut self) {
        while let Some(half) = self.unchecked.pop() {
            let (one, other) = (self.half(half), self.half(half ^ 1));
            if other.winding == 0 || self.flips == 0 {
                continue;
            }
            // The edge runs from a to b, with c on its left and d on its right.
            let (bc, ad) = (one.next, other.next);
            let (ca, db) = (self.half(bc).next, self.half(ad).next);
            let (a, b, c, d) = (one.start, other.start, self.half(ca).start, self.half(db).start);
            if self.is_too_long([a, b], [c, d]) && self.turn(a, d, c) > 0 && self.turn(b, c, d) > 0 {
                (self.halves[half as usize].start, self.halves[half as usize ^ 1].start) = (d, c);
                for (from, to) in [(half, ca), (ca, ad), (ad, half), (half ^ 1, db), (db, bc), (bc, half ^ 1)]
                {
                    self.halves[from as usize].next = to;
                }
                self.unchecked.extend([bc, ad, ca, db]);
                self.flips -= 1;
            }
        }
    }

    /// Whether the two angles opposite an edge add up to clearly more than a half turn.
    #[inline(always)]
    fn is_too_long(&self, [a, b]: [u32; 2], [c, d]: [u32; 2]) -> bool {
        let angle = |apex: u32, from: u32, to: u32| {
            let place = |site: u32| self.sites[site as usize].place;
            let (p, q) = (sub(place(from), place(apex)), sub(place(to), place(apex)));
            (p[0] * q[1] - p[1] * q[0], dot(p, q))
        };
        let ((sin_c, cos_c), (sin_d, cos_d)) = (angle(c, a, b), angle(d, b, a));
        sin_c * cos_d + cos_c * sin_d < -1e-9 * (sin_c * cos_d).abs()
    }

    /// The vertices of each triangle, and its winding number.
    pub fn triangles(&self) -> impl Iterator<Item = ([u32; 3], i32)> {
        (0..).zip(&self.halves).filter(|(_, half)| half.winding != 0).filter_map(|(number, first)| {
            let second = self.half(first.next);
            (number < first.next && number < second.next).then(|| {
                let starts = [first.start, second.start, self.half(second.next).start];
                (each(|k| self.sites[starts[k] as usize].vertex), first.winding)
            })
        })
    }
}
