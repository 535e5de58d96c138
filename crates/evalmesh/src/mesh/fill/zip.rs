//! Triangulating a rectangular panel, one strip between two rows at a time.
//!
//! ```text
//!   o----o---o----o      Each row is tied to the nearest vertex of the sides that it runs between,
//!   | \ / \ / \ / |      and neighbouring rows are then zipped together.
//!   o--o---o---o--o
//!   | /  \   /  \ |
//!   o-----o-------o
//! ```

use super::Sheet;
use crate::mesh::plan::Rows;
use crate::mesh::vector::{each, square, sub, turn};

/// Scratch memory.
#[derive(Default)]
pub struct Zipper {
    /// The vertices of the sides v = 0, u = 1, v = 1 and u = 0, each in ascending order.
    sides: [Vec<u32>; 4],
    rows: [Vec<u32>; 2],
}

struct Strip<'a> {
    sheet: &'a mut Sheet,
    /// The parameter that is constant along a row.
    axis: usize,
    is_valid: bool,
}

impl Zipper {
    /// Triangulates a sheet whose boundary is in order from the origin and is followed by `rows`.
    ///
    /// Says whether that worked. It may not if the sides are cut very differently from the rows.
    pub fn zip(&mut self, sheet: &mut Sheet, rows: &Rows) -> bool {
        let (count, mut vertex) = (sheet.shared.len(), 0);
        for (side, corner) in self.sides.iter_mut().zip([[1., 0.], [1., 1.], [0., 1.], [0., 0.]]) {
            let Some(end) = (vertex + 1..=count).find(|k| sheet.uv[k % count] == corner) else {
                return false;
            };
            side.clear();
            side.extend((vertex..=end).map(|k| if k < count { k as u32 } else { 0 }));
            vertex = end;
        }
        self.sides[2..].iter_mut().for_each(|side| side.reverse());
        let [bottom, right, top, left] = &self.sides;
        let ([first, last], ends) =
            if rows.axis == 0 { ([left, right], [bottom, top]) } else { ([bottom, top], [left, right]) };

        let ([before, after], mut tied) = (&mut self.rows, [0; 2]);
        let mut strip = Strip { sheet, axis: rows.axis, is_valid: true };
        before.clone_from(first);
        for row in 0..=rows.places.len() {
            let previous = tied;
            match rows.places.get(row) {
                Some(&place) => {
                    tied = [0, 1].map(|end| strip.nearest(ends[end], tied[end], place));
                    after.clear();
                    after.push(ends[0][tied[0]]);
                    after.extend(rows.range(row).map(|k| (count + k) as u32));
                    after.push(ends[1][tied[1]]);
                }
                None => {
                    tied = ends.map(|side| side.len() - 1);
                    after.clone_from(last);
                }
            }
            strip.fill(before, after, [0, 1].map(|end| &ends[end][previous[end]..=tied[end]]));
            before.clone_from(after);
            if let Some(row) = (row < rows.places.len()).then_some(before.len() - 1) {
                (before[0], before[row]) = (ends[0][tied[0]], ends[1][tied[1]]);
            }
        }
        strip.is_valid
    }
}

/// Zips two rows along which `axis` is constant, and greater on the second.
pub fn zip_rows(sheet: &mut Sheet, axis: usize, before: &[u32], after: &[u32]) {
    Strip { sheet, axis, is_valid: true }.join(before, after, false);
}

impl Strip<'_> {
    /// The vertex of a side, from number `from` on, that is nearest to a row.
    fn nearest(&self, side: &[u32], from: usize, place: f64) -> usize {
        let at = |k: usize| self.sheet.uv[side[k] as usize][self.axis];
        (from..side.len() - 1).find(|&k| place < at(k).midpoint(at(k + 1))).unwrap_or(side.len() - 1)
    }

    /// Adds a triangle that is counter-clockwise when rows have constant u.
    #[inline(always)]
    fn add(&mut self, [a, b, c]: [u32; 3], mirrored: bool) {
        if a != b && b != c && c != a {
            let triangle = if (self.axis == 1) != mirrored { [a, c, b] } else { [a, b, c] };
            let [a, b, c] = each(|k| self.sheet.uv[triangle[k] as usize]);
            self.is_valid &= turn(a, b, c) > 0.;
            self.sheet.triangles.push(triangle);
        }
    }

    /// Fills the space between two rows, given the stretch of side that joins them at each end.
    fn fill(&mut self, before: &mut [u32], after: &mut [u32], ends: [&[u32]; 2]) {
        let has_points = [before.len() > 2, after.len() > 2];
        if has_points == [false; 2] {
            return self.join(ends[0], ends[1], true);
        }
        // A stretch of several segments fans out from the points next to it, until one or none is left.
        let mut closed = [0; 2];
        for (end, side) in ends.into_iter().enumerate() {
            let [(tip, inner), (other_tip, other_inner)] =
                [before.len(), after.len()].map(|len| if end == 0 { (0, 1) } else { (len - 1, len - 2) });
            let last = side.len() - 1;
            let [from, to] = match has_points {
                _ if last < 2 => [0, last],
                [true, true] => [last / 2; 2],
                [true, _] => [last - 1, last],
                _ => [0, 1],
            };
            side[..=from].windows(2).for_each(|pair| self.add([pair[0], pair[1], before[inner]], end == 1));
            side[to..].windows(2).for_each(|pair| self.add([pair[0], pair[1], after[other_inner]], end == 1));
            (before[tip], after[other_tip]) = (side[from], side[to]);
            if from == to && has_points == [true; 2] {
                self.add([side[from], after[other_inner], before[inner]], end == 1);
                closed[end] = 1;
            }
        }
        self.join(
            &before[closed[0]..before.len() - closed[1]],
            &after[closed[0]..after.len() - closed[1]],
            false,
        );
    }

    /// Zips two chains, which run across the rows if `mirrored`.
    #[inline]
    fn join(&mut self, a: &[u32], b: &[u32], mirrored: bool) {
        let along = usize::from((self.axis == 0) != mirrored);
        let (mut i, mut j) = (0, 0);
        while i + 1 < a.len() || j + 1 < b.len() {
            let takes_a = j + 1 == b.len()
                || i + 1 < a.len() && self.is_better([a[i + 1], b[j]], [a[i], b[j + 1]], along);
            self.add([a[i], b[j], if takes_a { a[i + 1] } else { b[j + 1] }], mirrored);
            (i, j) = (i + usize::from(takes_a), j + usize::from(!takes_a));
        }
    }

    /// Which of two diagonals to take: the one that is clearly straighter across, or else that strays less.
    #[inline(always)]
    fn is_better(&self, one: [u32; 2], other: [u32; 2], along: usize) -> bool {
        let sheet = &*self.sheet;
        let slant = |[a, b]: [u32; 2]| (sheet.uv[a as usize][along] - sheet.uv[b as usize][along]).abs();
        let (x, y) = (slant(one), slant(other));
        if x < 0.5 * y || y < 0.5 * x {
            return x < y;
        }
        let stray = |[a, b]: [u32; 2]| {
            // Length settles a tie, as on a plane.
            sheet.sag([a, b]) + 1e-7 * square(sub(sheet.vertex(a).0, sheet.vertex(b).0)) * sheet.per_size
        };
        let (x, y) = (stray(one), stray(other));
        x < y * (1. - 1e-6)
    }
}
