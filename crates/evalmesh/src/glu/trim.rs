//! GLU's rules for trimming loops, which are stricter than the mesher's.

use super::Error;
use crate::mesh::Loop;
use crate::nurbs::Curve;

/// A gap is closed if it is within this share of its loop's size. That allows for a circle drawn with π as 3.14.
const GAP: f64 = 0.005;

/// A surface's loops.
#[derive(Default)]
pub struct Loops {
    loops: Vec<Loop>,
    /// The signed area of the largest.
    outermost: f64,
}

impl Loops {
    /// Adds a loop of pieces that must follow one another. Its direction gives its role.
    pub fn add(&mut self, pieces: Vec<Curve<f64, 2>>) -> Result<(), Error> {
        check_closed(&pieces)?;
        let mut closed = Loop::outer(pieces);
        let area = closed.signed_area();
        closed.is_hole = area < 0.;
        self.loops.push(closed);
        self.outermost = if area.abs() >= self.outermost.abs() { area } else { self.outermost };
        Ok(())
    }

    /// Checks that the largest runs counter-clockwise. The mesher would put the domain's border round one that did
    /// not, and it finds the other ways to nest wrongly for itself.
    pub fn finish(self) -> Result<Vec<Loop>, Error> {
        if self.loops.is_empty() || self.outermost > 0. { Ok(self.loops) } else { Err(Error::BadLoops) }
    }
}

fn check_closed(pieces: &[Curve<f64, 2>]) -> Result<(), Error> {
    let is_finite =
        |piece: &Curve<f64, 2>| piece.weighted_points().all(|p| p.weighted.iter().all(|x| x.is_finite()));
    if pieces.is_empty() || !pieces.iter().all(is_finite) {
        return Err(Error::BadTrimCurve);
    }
    let ends = Vec::from_iter(pieces.iter().map(|piece| piece.domain().map(|u| piece.point(u))));
    let distance = |a: [f64; 2], b: [f64; 2]| (a[0] - b[0]).hypot(a[1] - b[1]);
    let size = pieces
        .iter()
        .flat_map(Curve::control_points)
        .filter(|&(_, weight)| weight != 0.)
        .fold(0., |size, (point, _)| distance(point, ends[0][0]).max(size));
    let next = ends.iter().cycle().skip(1);
    let is_closed = ends.iter().zip(next).all(|([_, end], [start, _])| distance(*end, *start) <= GAP * size);
    if is_closed { Ok(()) } else { Err(Error::Gap) }
}
