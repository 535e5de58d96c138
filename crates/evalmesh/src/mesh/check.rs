//! Refusing faces and curves that are not finite, or whose shape the floats cannot follow.

use super::vector::bounds;
use super::{Face, Fault, Wire};
use crate::nurbs::Surface;

/// The most halvings spent on showing that weights of mixed signs never add up to zero.
const MAX_SPLITS: usize = 1024;
/// The most that a weight of a piece may be, where that of a corner is 1.
const MAX_WEIGHT: f64 = 1e12;

pub fn face(face: &Face) -> Result<(), Fault> {
    face.normal.iter().try_for_each(control_points)?;
    face.texture.iter().try_for_each(geometry)?;
    face.color.iter().try_for_each(control_points)?;
    face.loops.iter().flat_map(|trim| &trim.curves).try_for_each(|curve| geometry(&curve.0))?;
    geometry(&face.surface)
}

pub fn wire(wire: &Wire) -> Result<(), Fault> {
    wire.normal.iter().try_for_each(|map| control_points(&map.0))?;
    wire.texture.iter().try_for_each(|map| geometry(&map.0))?;
    wire.color.iter().try_for_each(|map| control_points(&map.0))?;
    geometry(&wire.curve.0)
}

pub fn geometry<const N: usize>(surface: &Surface<f64, N>) -> Result<(), Fault> {
    control_points(surface)?;
    if !surface.is_rational() {
        return Ok(());
    }
    let [[low], [high]] = bounds(surface.weighted_points().map(|point| [point.weight]));
    if low > 0. && high <= MAX_WEIGHT * low {
        return Ok(());
    }
    surface.pieces().iter().try_for_each(|piece| {
        let (net, columns) = (Vec::from_iter(piece.weighted_points().map(|(_, w)| w)), piece.orders()[1]);
        one_sign(&net, columns).and_then(|()| evenness(&net, columns))
    })
}

pub fn results<const N: usize>(values: &[[f64; N]]) -> Result<(), Fault> {
    let finite = values.as_flattened().iter().fold(true, |finite, x| finite & x.is_finite());
    if finite { Ok(()) } else { Err(Fault::NotFinite) }
}

/// A point of weight zero is a direction, and rightly has no finite coordinates.
fn control_points<const N: usize>(surface: &Surface<f64, N>) -> Result<(), Fault> {
    let is_finite =
        |(point, w): ([f64; N], f64)| w == 0. || (w.is_finite() && point.iter().all(|x| x.is_finite()));
    let finite = surface.control_points().all(is_finite);
    if finite { Ok(()) } else { Err(Fault::ControlPoint) }
}

/// Shows that the weight function keeps one sign, between the samples too.
///
/// It lies within the range of its coefficients, and those of its halves close in on it. So halve the net until
/// each piece has one sign, or the corner of one, which is a value of the function, has the other.
fn one_sign(given: &[f64], columns: usize) -> Result<(), Fault> {
    let mut pieces = vec![(Vec::from_iter(given.iter().map(|w| w * given[0].signum())), columns)];
    let mut splits = 0;
    while let Some((net, columns)) = pieces.pop() {
        if net.iter().all(|&w| w > 0.) {
            continue;
        }
        if corners(&net, columns).iter().any(|&w| w <= 0.) || splits == MAX_SPLITS {
            return Err(Fault::Weights);
        }
        splits += 1;
        let rows = net.len() / columns;
        pieces.extend(transposed_halves(net, columns).map(|half| (half, rows)));
    }
    Ok(())
}

/// A corner that is `n` times lighter than another point holds the shape for a share `1 / n` of the piece, at worst.
///
/// Any other point may be as light as it likes: it only ceases to matter.
fn evenness(net: &[f64], columns: usize) -> Result<(), Fault> {
    let lightest = corners(net, columns).map(f64::abs).into_iter().fold(f64::INFINITY, f64::min);
    net.iter().all(|w| w.abs() <= MAX_WEIGHT * lightest).then_some(()).ok_or(Fault::UnevenWeights)
}

fn corners(net: &[f64], columns: usize) -> [f64; 4] {
    [0, columns - 1, net.len() - columns, net.len() - 1].map(|corner| net[corner])
}

/// Halves each row by de Casteljau's algorithm. The transposition makes the next cut run the other way.
fn transposed_halves(mut net: Vec<f64>, columns: usize) -> [Vec<f64>; 2] {
    let rows = net.len() / columns;
    let (mut front, mut back) = (net.clone(), net.clone());
    for (i, row) in net.chunks_mut(columns).enumerate() {
        for (j, last) in (0..columns).rev().enumerate() {
            (front[j * rows + i], back[last * rows + i]) = (row[0], row[last]);
            for k in 0..last {
                row[k] = row[k].midpoint(row[k + 1]);
            }
        }
    }
    [front, back]
}
