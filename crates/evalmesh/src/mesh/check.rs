//! Refusing faces and curves that are not finite.

use super::{Face, Fault, Wire};
use crate::nurbs::Surface;

/// The most halvings spent on showing that weights of mixed signs never add up to zero.
const MAX_SPLITS: usize = 1024;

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
    if !surface.is_rational() || surface.weighted_points().all(|point| point.weight > 0.) {
        return Ok(());
    }
    surface.pieces().iter().try_for_each(|piece| weights(piece.weighted_points(), piece.orders()[1]))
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
fn weights<P>(points: impl Iterator<Item = (P, f64)> + Clone, columns: usize) -> Result<(), Fault> {
    let given = points.map(|(_, w)| w);
    let sign = given.clone().next().map_or(1., f64::signum);
    if given.clone().all(|w| w * sign > 0.) {
        return Ok(());
    }
    let mut pieces = vec![(Vec::from_iter(given.map(|w| w * sign)), columns)];
    let mut splits = 0;
    while let Some((net, columns)) = pieces.pop() {
        if net.iter().all(|&w| w > 0.) {
            continue;
        }
        let corners = [0, columns - 1, net.len() - columns, net.len() - 1];
        if corners.iter().any(|&corner| net[corner] <= 0.) || splits == MAX_SPLITS {
            return Err(Fault::Weights);
        }
        splits += 1;
        let rows = net.len() / columns;
        pieces.extend(transposed_halves(net, columns).map(|half| (half, rows)));
    }
    Ok(())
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
