//! What rounding its positions to `f32` would do to a mesh.

use std::ops::Range;

use super::Job;
use super::frame::{Bounds, Frame, corners, narrow};
use super::parallel::map_blocks;
use crate::vector::{Point, area, dot, length, minus};

/// How far rounding may move a coordinate, as a share of the bounding box's diagonal. Floats allow this up to a few
/// hundred diagonals from the origin.
const DRIFT: f64 = 1e-5;

/// How far rounding may move a vertex, as a share of the mesh's tolerance, of which meshing has used nearly all.
const TOLERANCE_SHARE: f64 = 0.01;

/// The share of a face's area that may lie in triangles which rounding flattens or turns over.
///
/// Where control points almost coincide, a few slivers are thinner than floats can tell, wherever the origin is.
const SLIVERS: f64 = 1e-3;

/// Why floats cannot hold a mesh.
pub enum Loss {
    Position,
    Tolerance,
    Face(usize),
}

impl Loss {
    pub fn explain(&self, format: &str) -> String {
        let cause = match self {
            Self::Position => {
                "the mesh is too far from the origin for its size, or beyond their range".into()
            }
            Self::Tolerance => "the tolerance is too fine for the size of the coordinates".into(),
            Self::Face(face) => {
                format!("the triangles of face {face} are too small for their distance from the origin")
            }
        };
        format!("{format}'s 32-bit floats cannot hold this: {cause}; OBJ and PLY can")
    }
}

/// Proof that floats hold a mesh, but for some slivers.
pub struct Narrowing {
    /// The slivers in which two corners become one, in order. Their neighbours close up, so they can be left out.
    merged: Vec<usize>,
    spoils_slivers: bool,
}

impl Narrowing {
    pub fn new(job: &Job<'_>, frame: &Frame) -> Result<Self, Loss> {
        let mesh = job.mesh;
        let drift = drift(&mesh.positions[..job.survey.vertices], frame);
        if drift > 2. * DRIFT * frame.bounds(job.survey.bounds).radius() || drift.is_infinite() {
            return Err(Loss::Position);
        }
        if breaks_tolerance(job, drift / frame.scale()) {
            return Err(Loss::Tolerance);
        }

        let placed =
            |triangle: usize| corners(&mesh.positions, mesh.triangles[triangle]).map(|p| frame.point(p));
        let is_spoilt = |triangle: usize| {
            let (before, after) = (area(placed(triangle)), area(placed(triangle).map(narrow)));
            dot(before, after) <= 0. && before != [0.; 3]
        };
        let mesh_drift = drift / frame.scale();
        let is_doubtful =
            |triangle| !survives(corners(&mesh.positions, mesh.triangles[triangle]), mesh_drift);
        let mut spoilt = map_blocks(mesh.triangles.len(), |range| {
            range.filter(|&triangle| is_doubtful(triangle) && is_spoilt(triangle)).collect::<Vec<usize>>()
        })
        .concat();

        let size = |triangle: usize| length(area(placed(triangle)));
        for (index, face) in mesh.faces.iter().enumerate() {
            let slivers = among(&spoilt, &face.triangles);
            let lost: f64 = slivers.iter().copied().map(size).sum();
            // Both areas may underflow to zero.
            if !slivers.is_empty() && lost >= SLIVERS * face.triangles.clone().map(size).sum::<f64>() {
                return Err(Loss::Face(index));
            }
        }

        let spoils_slivers = !spoilt.is_empty();
        spoilt.retain(|&triangle| {
            let [a, b, c] = placed(triangle).map(narrow);
            a == b || b == c || c == a
        });
        Ok(Self { merged: spoilt, spoils_slivers })
    }

    /// The runs of triangles within `range` that are to be written.
    pub fn kept(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let gaps = among(&self.merged, &range);
        let starts = [range.start].into_iter().chain(gaps.iter().map(|gap| gap + 1));
        starts.zip(gaps.iter().copied().chain([range.end])).map(|(start, end)| start..end)
    }

    /// How many those are.
    pub fn count(&self, range: Range<usize>) -> usize {
        range.len() - among(&self.merged, &range).len()
    }
}

/// Whether a format that has the choice should write doubles.
pub fn needs_doubles(job: &Job<'_>) -> bool {
    // The shortest digits of a float may be a whole step from the double, even where the float itself is exact.
    let Bounds { min, max } = job.survey.bounds;
    let step = f64::from(f32::EPSILON) * min.iter().chain(&max).fold(0., |most, x| x.abs().max(most));
    !job.survey.texture_fits
        || breaks_tolerance(job, step)
        || Narrowing::new(job, &job.frame).map_or(true, |narrowing| narrowing.spoils_slivers)
}

/// Whether it is too much to move each coordinate by `drift`, in the mesh's units.
fn breaks_tolerance(job: &Job<'_>, drift: f64) -> bool {
    job.mesh.tolerance.is_some_and(|tolerance| 3f64.sqrt() * drift > TOLERANCE_SHARE * tolerance)
}

/// The furthest that rounding moves any coordinate in the file.
fn drift(positions: &[Point], frame: &Frame) -> f64 {
    let blocks = map_blocks(positions.len(), |range| {
        positions[range].iter().fold([0.; 3], |most: Point, &position| {
            let point = frame.point(position);
            let moved = minus(narrow(point), point).map(f64::abs);
            std::array::from_fn(|c| if moved[c] > most[c] { moved[c] } else { most[c] })
        })
    });
    blocks.into_iter().flatten().fold(0., f64::max)
}

/// A quick test that a triangle keeps its side however each coordinate moves by up to `drift`.
///
/// The edges u and v each change by at most d = 2√3 · drift, so u × v changes by at most d(|u| + |v| + d), whose
/// square is at most 3d²(u² + v² + d²).
#[inline]
fn survives([a, b, c]: [Point; 3], drift: f64) -> bool {
    let (u, v, normal) = (minus(b, a), minus(c, a), area([a, b, c]));
    let d2 = 12. * drift * drift;
    dot(normal, normal) > 3. * d2 * (dot(u, u) + dot(v, v) + d2)
}

/// The part of a sorted list that lies in a range.
fn among<'a>(sorted: &'a [usize], range: &Range<usize>) -> &'a [usize] {
    let [start, end] = [range.start, range.end].map(|bound| sorted.partition_point(|&item| item < bound));
    &sorted[start..end]
}
