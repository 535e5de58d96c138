//! Making splines, and remaking them. What is returned has not been evaluated, so it is still compact.

use evalmesh::nurbs::Error;

use super::frame::Frame;
use super::{Curve, Knots, Surface};
use crate::vector::{Point, between};

/// A curve that has weights only if they differ.
pub fn curve<const N: usize>(knots: Knots, points: &[[f64; N]], weights: &[f64]) -> Result<Curve<N>, Error> {
    if are_equal(weights) { Curve::new(knots, points) } else { Curve::rational(knots, points, weights) }
}

/// A surface, v fastest, that has weights only if they differ.
pub fn surface(knots: [Knots; 2], net: impl Iterator<Item = (Point, f64)>) -> Result<Surface, Error> {
    let (points, weights): (Vec<_>, Vec<_>) = net.unzip();
    if are_equal(&weights) {
        Surface::new(knots, &points)
    } else {
        Surface::rational(knots, &points, &weights)
    }
}

fn are_equal(weights: &[f64]) -> bool {
    weights.iter().all(|&weight| weight == weights[0])
}

/// The places in a net of `rows` by `columns`, columns fastest.
pub fn places(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows * columns).map(move |k| (k / columns, k % columns))
}

/// The knots of Bézier pieces that meet at these parameters.
pub fn bezier_knots(degree: usize, breaks: &[f64]) -> Result<Knots, Error> {
    let repeats = |k: usize| degree + usize::from(k == 0 || k + 1 == breaks.len());
    let values = breaks.iter().enumerate().flat_map(|(k, &knot)| std::iter::repeat_n(knot, repeats(k)));
    Knots::new(degree + 1, &Vec::from_iter(values))
}

/// The image of a curve under an affine map.
pub fn mapped<const M: usize, const N: usize>(
    source: &Curve<M>,
    map: impl Fn([f64; M]) -> [f64; N],
) -> Result<Curve<N>, Error> {
    let (points, weights): (Vec<_>, Vec<_>) = source.control_points().map(|(p, w)| (map(p), w)).unzip();
    curve(source.knots().clone(), &points, &weights)
}

/// The curve that is at −t where this one is at t.
pub fn reversed(source: &Curve) -> Result<Curve, Error> {
    let (points, weights): (Vec<_>, Vec<_>) = source.control_points().rev().unzip();
    let knots = Vec::from_iter(source.knots().values().iter().rev().map(|knot| -knot));
    let [start, end] = source.domain();
    curve(Knots::new(source.order(), &knots)?, &points, &weights)?.within([-end, -start])
}

pub fn moved(source: Surface, frame: &Frame) -> Result<Surface, Error> {
    if *frame == Frame::IDENTITY {
        return Ok(source);
    }
    surface(source.knots().clone(), source.control_points().map(|(p, w)| (frame.point(p), w)))
}

/// The surface with u and v exchanged, which turns it over.
pub fn transposed(source: &Surface) -> Result<Surface, Error> {
    let (net, [u, v]) = (Vec::from_iter(source.control_points()), source.knots().clone());
    let [m, n] = source.counts();
    surface([v, u], places(n, m).map(|(j, i)| net[i * n + j]))
}

/// Parameters that cut each piece into `steps` equal parts, with both ends of the domain.
pub fn parameters(knots: &Knots, steps: usize) -> impl Iterator<Item = f64> + '_ {
    let inner = places(knots.pieces(), steps).map(move |(piece, k)| {
        between([knots.breaks()[piece], knots.breaks()[piece + 1]], k as f64 / steps as f64)
    });
    inner.chain([knots.domain()[1]])
}

/// Points along a curve, close enough together to show its shape.
pub fn outline<const N: usize>(curve: &Curve<N>) -> impl Iterator<Item = [f64; N]> + '_ {
    let steps = if curve.order() <= 2 { 1 } else { (16 / curve.knots().pieces()).max(curve.order()) };
    parameters(curve.knots(), steps).map(|t| curve.point(t))
}
