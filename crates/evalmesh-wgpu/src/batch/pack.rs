//! Laying shapes out for the shaders. A patch's record is two rows of header, its net, and its [maps](super::maps).
//!
//! A net holds plain points and their weights, not their products, so that patches that share a corner have the same
//! numbers for it whatever their weights.

use evalmesh::bezier::{Patch, Real};
use evalmesh::mesh::Part;
use glam::{DVec3, Vec4};

use super::header::{HEADER, Layout, header};
use super::maps::{self, Maps};
use super::{Shape, weld};
use crate::{Error, MAX_COORDINATE};

/// What a patch must keep through an update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub layout: Layout,
    /// The number of rows.
    pub len: usize,
}

/// Records end to end. Its memory is kept from one update to the next.
#[derive(Debug, Default)]
pub struct Packed {
    pub rows: Vec<Vec4>,
    pub records: Vec<Record>,
    /// The nets of the shape at hand.
    nets: Vec<Vec4>,
}

impl Packed {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.records.clear();
    }

    /// Appends the records of shape number `index`.
    pub fn push(&mut self, index: usize, shape: &impl Shape, maps: Maps) -> Result<(), Error> {
        if shape.face().is_some_and(|face| !face.loops.is_empty()) {
            return Err(Error::Trimmed(part(index, shape)));
        }
        let (pieces, columns) = shape.pieces();
        // A net with one row is the same as one with that row twice, which has tangents to look at.
        let layout =
            Layout { orders: pieces[0].orders().map(|n| n.max(2)), rational: pieces[0].is_rational() };
        self.nets.clear();
        let scale = layout.rational.then(|| weight_scale(pieces));
        pieces.iter().for_each(|piece| narrow(piece, scale, &mut self.nets));
        weld::pieces(&mut self.nets, layout.orders, columns);

        for (k, net) in self.nets.chunks_exact(layout.orders[0] * layout.orders[1]).enumerate() {
            let start = self.rows.len();
            let header = header(net, layout).ok_or_else(|| Error::ControlPoint(part(index, shape)))?;
            self.rows.extend(header);
            self.rows.extend_from_slice(net);
            let domains = [&pieces[k], &pieces[0], &pieces[pieces.len() - 1]].map(Patch::domain);
            maps::push(
                &mut self.rows,
                maps,
                shape.face(),
                domains.map(|axes| axes.map(|ends| ends.map(Into::into))),
            );
            let mapped = &self.rows[start + HEADER + net.len()..];
            if !mapped.iter().all(|row| row.abs().cmple(Vec4::splat(MAX_COORDINATE)).all()) {
                return Err(Error::ControlPoint(part(index, shape)));
            }
            self.records.push(Record { layout, len: self.rows.len() - start });
        }
        Ok(())
    }
}

/// How an error names shape number `index`.
pub fn part(index: usize, shape: &impl Shape) -> Part {
    Part::Face { index, name: shape.face().and_then(|face| face.name.clone()) }
}

/// The power of two that takes a positive number into `1..2`. For zero it is infinite.
pub fn unit_scale(size: f64) -> f64 {
    1. / f64::from_bits(size.to_bits() & f64::INFINITY.to_bits())
}

/// The power of two that makes a surface's first weight positive, and its largest near 1.
fn weight_scale<T: Real + Into<f64>>(pieces: &[Patch<T>]) -> f64 {
    let mut weights = pieces.iter().flat_map(Patch::weighted_points).map(|(_, w)| w.into()).peekable();
    let sign = weights.peek().map_or(1., |w: &f64| w.signum());
    sign * unit_scale(weights.fold(0., |heaviest, w| w.abs().max(heaviest)))
}

/// Appends a piece's net in `f32`. A rational one has a `scale` for its weights.
fn narrow<T: Real + Into<f64>>(piece: &Patch<T>, scale: Option<f64>, nets: &mut Vec<Vec4>) {
    let start = nets.len();
    let points = piece.weighted_points().map(|(point, w)| (DVec3::from(point.map(Into::into)), w.into()));
    // Adding zero leaves only one kind of zero, as neighbours are matched by their bits.
    let row = |point: DVec3, weight: f64| point.as_vec3().extend(weight as f32) + 0.;
    match scale {
        None => nets.extend(points.map(|(point, _)| row(point, 1.))),
        Some(scale) => nets.extend(points.map(|(point, w)| {
            // A point at infinity is one so far off, and so light, that rounding hides the difference.
            let w = if w == 0. { f64::from(f32::EPSILON / 256.) / scale } else { w };
            row(point / w, w * scale)
        })),
    }

    let [m, n] = piece.orders();
    if n == 1 {
        nets.extend_from_within(start..);
        (0..2 * m).rev().for_each(|k| nets[start + k] = nets[start + k / 2]);
    }
    if m == 1 {
        nets.extend_from_within(start..);
    }
}
