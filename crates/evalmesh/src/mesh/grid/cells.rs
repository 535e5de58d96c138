//! Deciding how to cut each cell into triangles.
//!
//! ```text
//! 3---2    3---2
//! | / |    | \ |     A cut is one byte: the diagonal, and which of its two triangles exist.
//! 0---1    0---1
//! rising   falling
//! ```

use super::Layout;
use crate::mesh::Mesh;
use crate::mesh::panel::Panel;
use crate::mesh::vector::{Vector, add, cross, dot, near, peak, scale, sub};
use crate::mesh::work::{self, BATCH};

/// The bits of a cut that say that its first and its second triangle exist.
const HALVES: [u8; 2] = [1, 2];
const FALLING: u8 = 4;
/// Set if neither triangle has area.
const FLAT: u8 = 8;
/// The cut of nearly every cell.
pub const PLAIN: u8 = HALVES[0] | HALVES[1];

/// The error of a position, in units of the floats' spacing.
const NOISE: f64 = 4.;
/// However coarse the floats are, this share of an average cell is a real distance.
const ALWAYS_REAL: f64 = 1. / 1024.;

/// The corners of a cut's triangles, counter-clockwise in (u, v).
#[inline]
pub fn triangles(cut: u8) -> impl Iterator<Item = [usize; 3]> {
    let both = if cut & FALLING == 0 { [[0, 1, 2], [0, 2, 3]] } else { [[0, 1, 3], [1, 2, 3]] };
    both.into_iter().zip(HALVES).filter(move |(_, half)| cut & half != 0).map(|(corners, _)| corners)
}

pub fn triangle_count(cuts: &[u8]) -> usize {
    // Sums of bytes vectorise well, and this many cannot overflow.
    let sum = |cuts: &[u8]| cuts.iter().map(|cut| (cut & 1) + (cut >> 1 & 1)).sum::<u8>();
    cuts.chunks(96).map(|cuts| usize::from(sum(cuts))).sum()
}

/// Takes every triangle from the faces in which none has area, and lists those faces.
pub fn clear_flat_faces(cuts: &mut [u8], layout: Layout) -> Vec<usize> {
    let mut flat = Vec::new();
    for (face, cuts) in cuts.chunks_mut(layout.cells_per_face()).enumerate() {
        if cuts.iter().all(|cut| cut & FLAT != 0) {
            cuts.fill(FLAT);
            flat.push(face);
        }
    }
    flat
}

/// Fills in the cut of every cell, and returns the *pinches*: neighbours that coincide but are not yet welded,
/// as at the waist of a double cone.
pub fn plan(
    cuts: &mut [u8],
    mesh: &Mesh,
    panels: &[Panel<'_>],
    layout: Layout,
    advance: &(dyn Fn(usize) + Sync),
) -> Vec<[usize; 2]> {
    let (n, rows) = (layout.segments, BATCH.div_ceil(layout.segments));
    let plan_band = |(): &mut (), (band, cuts): (usize, &mut [u8])| {
        let mut pinches = Vec::new();
        for (cuts, [face, i]) in cuts.chunks_exact_mut(n).zip(layout.rows(band * rows)) {
            let panel = &panels[face];
            let judge = Judge {
                mesh,
                size: panel.size,
                noise: (panel.resolution * NOISE).min(panel.size * ALWAYS_REAL / n as f64),
            };
            let first = layout.vertex(face, [i, 0]);
            judge.mark_plain(cuts, first);
            for (j, cut) in cuts.iter_mut().enumerate() {
                // A diagonal should run into the face's corner. One that cut it off would join two boundary
                // vertices, which the next face may join too.
                let falling = n > 1 && i + j == n - 1 && (i == 0 || j == 0);
                if *cut != PLAIN || falling {
                    let corners = layout.corners(first + j);
                    pinches.extend(judge.pinches(corners));
                    *cut = judge.best_cut(corners, if falling { FALLING } else { 0 });
                }
            }
        }
        advance(cuts.len());
        pinches
    };
    work::map(cuts.chunks_mut(rows * n).enumerate(), 1, &mut (), plan_band).concat()
}

/// What is wrong with a triangle, from the least to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flaw {
    None,
    /// Two corners are welded. It is left out, and its other two edges close up.
    Collapsed,
    /// It faces away from its normals.
    Backward,
    /// Its corners are three points of a line. Leaving it out would open a crack.
    Flat,
}

/// Judges the triangles of one face.
struct Judge<'a> {
    mesh: &'a Mesh,
    size: f64,
    /// Positions are uncertain by this much.
    noise: f64,
}

impl Judge<'_> {
    /// The quick test, for a row of cells from vertex `first` on. A cell is plain if, seen along the normals,
    /// corners 1 and 3 lie clearly on their own sides of the rising diagonal.
    fn mark_plain(&self, cuts: &mut [u8], first: usize) {
        let width = cuts.len() + 1;
        let rows = |values| <[Vector]>::split_at(&<[Vector]>::split_at(values, first).1[..2 * width], width);
        let ((low, high), (low_normals, high_normals)) =
            (rows(&self.mesh.positions), rows(&self.mesh.normals));
        // Dividing by the size keeps the products in range.
        let (gain, margin) = (1. / self.size, 16. * self.noise / self.size);
        for (j, cut) in cuts.iter_mut().enumerate() {
            let diagonal = sub(high[j + 1], low[j]);
            let left = cross(scale(add(low_normals[j], high_normals[j + 1]), gain), diagonal);
            let least = margin * peak(diagonal);
            let is_plain =
                (dot(sub(low[j], high[j]), left) > least) & (dot(sub(low[j + 1], low[j]), left) > least);
            *cut = if is_plain { PLAIN } else { 0 };
        }
    }

    fn pinches(&self, [a, b, c, d]: [usize; 4]) -> impl Iterator<Item = [usize; 2]> {
        let Mesh { positions, welded, .. } = self.mesh;
        let is_pinched =
            |&[p, q]: &[usize; 2]| near(positions[p], positions[q], self.noise) && welded[p] != welded[q];
        [[a, b], [b, c], [c, d], [d, a]].into_iter().filter(is_pinched)
    }

    /// Cuts along the `preferred` diagonal, unless the other makes better triangles.
    fn best_cut(&self, corners: [usize; 4], preferred: u8) -> u8 {
        let first = self.cut(corners, preferred);
        if first.0[0] == Flaw::None {
            return first.1;
        }
        let second = self.cut(corners, preferred ^ FALLING);
        if second.0 < first.0 { second.1 } else { first.1 }
    }

    /// The flaws of a diagonal's two triangles, the worse first, and the cut.
    fn cut(&self, corners: [usize; 4], diagonal: u8) -> ([Flaw; 2], u8) {
        let (mut flaws, mut cut) = ([Flaw::None; 2], diagonal | FLAT);
        for (k, triangle) in triangles(diagonal | PLAIN).enumerate() {
            flaws[k] = self.flaw(triangle.map(|corner| corners[corner]));
            match flaws[k] {
                Flaw::Collapsed => {}
                Flaw::Flat => cut |= HALVES[k],
                Flaw::None | Flaw::Backward => cut = cut & !FLAT | HALVES[k],
            }
        }
        ([flaws[0].max(flaws[1]), flaws[0].min(flaws[1])], cut)
    }

    fn flaw(&self, [a, b, c]: [usize; 3]) -> Flaw {
        let Mesh { positions, normals, welded, .. } = self.mesh;
        if welded[a] == welded[b] || welded[b] == welded[c] || welded[c] == welded[a] {
            return Flaw::Collapsed;
        }
        let per_size = 1. / self.size;
        let [p, q] = [b, c].map(|corner| scale(sub(positions[corner], positions[a]), per_size));
        let area = cross(p, q);
        if peak(area) <= self.noise * per_size * peak(p).max(peak(q)) {
            Flaw::Flat
        } else if dot(area, add(add(normals[a], normals[b]), normals[c])) <= 0. {
            Flaw::Backward
        } else {
            Flaw::None
        }
    }
}
