//! Making the pieces of one surface share their sides bit for bit. Cutting a spline leaves them a rounding apart.

use glam::Vec4;

/// One axis of a surface whose pieces' nets lie end to end. Each pair is a count, and a stride among the points.
#[derive(Clone, Copy)]
struct Axis {
    pieces: (usize, usize),
    points: (usize, usize),
}

impl Axis {
    /// Each point of a line along the axis, by its offset from the first.
    fn line(self) -> impl Iterator<Item = usize> + Clone {
        let Self { pieces, points } = self;
        (0..pieces.0).flat_map(move |piece| (0..points.0).map(move |k| piece * pieces.1 + k * points.1))
    }

    /// The offset of the last point of a piece.
    fn end_of(self, piece: usize) -> usize {
        piece * self.pieces.1 + (self.points.0 - 1) * self.points.1
    }
}

/// Takes the nets end to end, `columns` to a row.
pub fn pieces(nets: &mut [Vec4], [m, n]: [usize; 2], columns: usize) {
    if nets.len() == m * n {
        return;
    }
    let u = Axis { pieces: (nets.len() / (columns * m * n), columns * m * n), points: (m, n) };
    let v = Axis { pieces: (columns, m * n), points: (n, 1) };
    let size = nets.iter().fold(Vec4::ZERO, |size, point| size.max((*point * point.w).abs()));
    let is_near = |a: Vec4, b: Vec4| ((a - b) * b.w).abs().cmple(4. * f32::EPSILON * size).all();

    for (axis, other) in [(u, v), (v, u)].into_iter().filter(|(axis, _)| axis.pieces.0 > 1) {
        let mut closed = true;
        // The first piece is tried against the last.
        for piece in 0..axis.pieces.0 {
            let before = axis.end_of((piece + axis.pieces.0 - 1) % axis.pieces.0);
            for offset in other.line() {
                let (theirs, ours) = (nets[before + offset], &mut nets[piece * axis.pieces.1 + offset]);
                let near = is_near(theirs, *ours);
                closed &= near;
                *ours = if near { theirs } else { *ours };
            }
        }
        // A closed border that is one point has no neighbour to disagree with.
        for border in [0, other.end_of(other.pieces.0 - 1)].into_iter().filter(|_| closed) {
            let (pole, points) = (nets[border], axis.line().map(|offset| border + offset));
            if points.clone().all(|k| is_near(pole.with_w(nets[k].w), nets[k])) {
                points.for_each(|k| nets[k] = pole.with_w(nets[k].w));
            }
        }
    }
}
