//! Laying shapes out for the shaders. A patch's record is its [header], its net, and its [maps].

use evalmesh::bezier::Patch;
use evalmesh::mesh::Part;
use glam::Vec4;

use super::Shape;
use super::header::{Layout, header};
use super::maps::{self, Maps};
use super::nets::Nets;
use super::seams::Seams;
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
pub struct Packer {
    pub rows: Vec<Vec4>,
    pub records: Vec<Record>,
    pub seams: Seams,
    nets: Nets,
}

impl Packer {
    pub fn new(shapes: &[impl Shape]) -> Self {
        let (mut nets, mut candidates) = (Nets::default(), Vec::new());
        // A polynomial patch keeps the numbers that it was given.
        let is_rounded = |pieces: &[Patch<_>]| pieces.len() > 1 || pieces[0].is_rational();
        if shapes.len() > 1 && shapes.iter().any(|shape| is_rounded(shape.pieces().0)) {
            for (index, shape) in shapes.iter().enumerate() {
                nets.load(shape);
                candidates.extend(Seams::candidates(index, &nets));
            }
        }
        Self { seams: Seams::new(candidates), nets, ..Self::default() }
    }

    /// Appends the records of shape number `index`.
    pub fn push(&mut self, index: usize, shape: &impl Shape, maps: Maps) -> Result<(), Error> {
        if shape.face().is_some_and(|face| !face.loops.is_empty()) {
            return Err(Error::Trimmed(part(index, shape)));
        }
        self.nets.load(shape);
        self.seams.join(index, &mut self.nets);
        let (pieces, layout) = (shape.pieces().0, self.nets.layout);
        for (piece, net) in
            pieces.iter().zip(self.nets.points.chunks_exact(layout.orders[0] * layout.orders[1]))
        {
            let start = self.rows.len();
            self.rows.extend(header(net, layout).ok_or_else(|| Error::ControlPoint(part(index, shape)))?);
            self.rows.extend_from_slice(net);
            if maps != Maps::default() {
                let domains = [piece, &pieces[0], &pieces[pieces.len() - 1]]
                    .map(|piece| piece.domain().map(|ends| ends.map(Into::into)));
                let mapped = self.rows.len();
                maps::push(&mut self.rows, maps, shape.face(), domains);
                if !self.rows[mapped..].iter().all(|row| row.abs().cmple(Vec4::splat(MAX_COORDINATE)).all()) {
                    return Err(Error::ControlPoint(part(index, shape)));
                }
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
