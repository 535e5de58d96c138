//! GLU's rules for trimming loops, which are stricter than the mesher's.

use super::Error;
use crate::mesh::Loop;
use crate::nurbs::Curve;

/// A gap is closed if it is within this share of its loop's size. That allows for a circle drawn with π as 3.14.
const GAP: f64 = 0.005;

/// Makes a loop of pieces that must follow one another. Its direction gives its role.
pub fn close(pieces: Vec<Curve<f64, 2>>) -> Result<Loop, Error> {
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
    if !ends.iter().zip(next).all(|([_, end], [start, _])| distance(*end, *start) <= GAP * size) {
        return Err(Error::Gap);
    }
    let mut closed = Loop::outer(pieces);
    closed.is_hole = closed.signed_area() < 0.;
    Ok(closed)
}

/// Checks that the largest loop runs counter-clockwise. The mesher would put the domain's border round one that did
/// not, and it finds the other ways to nest wrongly for itself.
pub fn check_outermost(loops: &[Loop]) -> Result<(), Error> {
    let largest = loops.iter().map(Loop::signed_area).max_by(|a, b| a.abs().total_cmp(&b.abs()));
    if largest.is_none_or(|area| area > 0.) { Ok(()) } else { Err(Error::BadLoops) }
}
