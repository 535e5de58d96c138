//! Finding the corners that are one point, and the sides that are one curve.
//!
//! Sides are compared by their values, not their control points, so neither order nor the scale of the weights matters.

use super::outline::nodes;
use super::{FACE_BATCH, Outline, along_side};
use crate::mesh::vector::{Vector, dot, near};
use crate::mesh::work;

/// Points are sorted along this direction, to which no usual model is aligned. Its components add up to 1.
const SWEEP: Vector = [0.474_626_617_5, 0.324_717_957_2, 0.200_655_425_3];

/// How a side runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Curve,
    /// Out and back the same way, so that it closes on itself.
    Fold,
    /// It stays at one point.
    Pole,
}

#[derive(Clone, Copy)]
pub struct Side {
    pub shape: Shape,
    /// The side that stands for all those along this edge.
    pub edge: usize,
    /// Whether it runs against that side.
    pub reversed: bool,
}

pub struct Seams {
    /// For each corner, the one that stands for all those at that point.
    pub corners: Vec<usize>,
    pub sides: Vec<Side>,
    /// For each side that stands for an edge, the number of sides along it.
    pub uses: Vec<u32>,
}

impl Seams {
    pub fn new(outlines: &[Outline<'_>]) -> Self {
        let count = 4 * outlines.len();
        let entry = |index: usize, group, key| {
            let outline = &outlines[index / 4];
            Entry { group, key, window: outline.tolerance + 4. * outline.resolution, index }
        };

        let point = |corner: usize| outlines[corner / 4].sides[corner % 4][0];
        let mut corners = Vec::from_iter(0..count);
        sweep((0..count).map(|corner| entry(corner, [0; 2], dot(point(corner), SWEEP))), |corner, leader| {
            let same = near(point(corner), point(leader), tolerance(outlines, corner, leader));
            if same {
                corners[corner] = leader;
            }
            same
        });

        let curves = Curves { outlines, corners: &corners };
        let alone = |side| Side { shape: curves.shape(side), edge: side, reversed: false };
        let mut sides = work::map(0..count, 4 * FACE_BATCH, || (), |(), side| alone(side));
        let entries = (0..count).filter(|&side| sides[side].shape != Shape::Pole).map(|side| {
            let ([from, to], [first, second]) = (curves.ends(side), curves.marks(side));
            entry(side, [from.min(to) as u32, from.max(to) as u32], dot(first, SWEEP).max(dot(second, SWEEP)))
        });
        let mut uses = vec![1; count];
        sweep(Vec::from_iter(entries), |side, edge| {
            let direction = [true, false].into_iter().find(|&reversed| curves.coincide(side, edge, reversed));
            if let Some(reversed) = direction {
                sides[side] = Side { shape: sides[edge].shape, edge, reversed };
                uses[edge] += 1;
            }
            direction.is_some()
        });
        Self { corners, sides, uses }
    }

    /// Whether a side has nothing on its other side.
    pub fn is_open(&self, side: usize) -> bool {
        let Side { shape, edge, .. } = self.sides[side];
        shape == Shape::Curve && self.uses[edge] == 1
    }
}

/// The finer of two faces decides, so that a huge one does not swallow the details beside it.
fn tolerance(outlines: &[Outline<'_>], a: usize, b: usize) -> f64 {
    outlines[a / 4].tolerance.min(outlines[b / 4].tolerance)
}

/// A corner or a side. It can match only those of its `group` whose `key` is within `window` of its own.
struct Entry {
    group: [u32; 2],
    key: f64,
    window: f64,
    index: usize,
}

/// Offers each entry the leaders that it could match, until it `joins` one. Failing that, it becomes a leader.
///
/// Sorting needs no cell size, as hashing would, so one model can hold faces of any sizes.
fn sweep(entries: impl IntoIterator<Item = Entry>, mut joins: impl FnMut(usize, usize) -> bool) {
    let mut entries = Vec::from_iter(entries);
    work::sort(&mut entries, |a, b| {
        a.group.cmp(&b.group).then_with(|| a.key.total_cmp(&b.key)).then_with(|| a.index.cmp(&b.index))
    });
    let mut leaders: Vec<&Entry> = Vec::new();
    for entry in &entries {
        let in_reach =
            |leader: &&&Entry| leader.group == entry.group && entry.key - leader.key <= entry.window;
        if !leaders.iter().rev().take_while(in_reach).any(|leader| joins(entry.index, leader.index)) {
            leaders.push(entry);
        }
    }
}

/// The sides as curves between known corners.
struct Curves<'a> {
    outlines: &'a [Outline<'a>],
    corners: &'a [usize],
}

impl Curves<'_> {
    fn ends(&self, side: usize) -> [usize; 2] {
        [self.corners[side], self.corners[side / 4 * 4 + (side + 1) % 4]]
    }

    fn marks(&self, side: usize) -> [Vector; 2] {
        let [_, marks @ ..] = self.outlines[side / 4].sides[side % 4];
        marks
    }

    /// The degrees of a side's numerator and denominator.
    fn degrees(&self, side: usize) -> [usize; 2] {
        let outline = &self.outlines[side / 4];
        let degree = usize::from(outline.degrees[side % 2]);
        [degree, if outline.is_rational { degree } else { 0 }]
    }

    /// A side as a function of the parameter from 0 to 1.
    fn curve(&self, side: usize) -> impl Fn(f64) -> Vector {
        let surface = self.outlines[side / 4].surface();
        move |t| {
            let [u, v] = along_side(side, t, 1.);
            surface.point(u, v)
        }
    }

    fn shape(&self, side: usize) -> Shape {
        if !self.coincide(side, side, true) {
            return Shape::Curve;
        }
        let (outline, curve) = (&self.outlines[side / 4], self.curve(side));
        let stays = |t| near(curve(t), outline.sides[side % 4][0], outline.tolerance);
        if nodes(self.degrees(side)[0]).all(stays) { Shape::Pole } else { Shape::Fold }
    }

    /// Whether a(t) = b(t) throughout or, if `reversed`, a(t) = b(1 - t).
    fn coincide(&self, a: usize, b: usize, reversed: bool) -> bool {
        let (mut ends, mut marks) = (self.ends(b), self.marks(b));
        if reversed {
            ends.reverse();
            marks.reverse();
        }
        let tolerance = tolerance(self.outlines, a, b);
        if self.ends(a) != ends || !self.marks(a).into_iter().zip(marks).all(|(p, q)| near(p, q, tolerance)) {
            return false;
        }
        // The difference of P/w and Q/x has the numerator Px - Qw. The four points so far settle a cubic.
        let ([p, w], [q, x]) = (self.degrees(a), self.degrees(b));
        let degree = (p + x).max(q + w);
        degree <= 3 || {
            let (a, b) = (self.curve(a), self.curve(b));
            nodes(degree - 1).all(|t| near(a(t), b(if reversed { 1. - t } else { t }), tolerance))
        }
    }
}
