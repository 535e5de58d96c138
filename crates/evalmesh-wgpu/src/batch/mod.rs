//! Shapes on the device, as Bézier patches.

mod header;
mod maps;
mod nets;
mod pack;
mod seams;
mod shape;

use std::ops::Range;

use wgpu::{Buffer, BufferUsages};

pub(crate) use self::header::{ALWAYS_REAL, Layout, SAME_POINT};
pub(crate) use self::maps::Maps;
use self::pack::{Packer, Record, part};
pub use self::shape::Shape;
use crate::kernel::Class;
use crate::{Error, Evaluator};

/// The vertex buffers that meshes have beside positions and normals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attributes {
    /// The texture map's values, or else the surface's parameters, scaled to run from 0 to 1.
    pub texture_coordinates: bool,
    /// The colour map's values, or else the face's tint, or else white.
    pub colors: bool,
}

/// The control points of many shapes, on the device. Any number of meshes may be made from one batch.
#[derive(Debug)]
pub struct Batch {
    pub(crate) evaluator: Evaluator,
    pub(crate) chunks: Vec<Chunk>,
    pub(crate) maps: Maps,
    /// The layout of every patch, if they are all alike.
    pub(crate) layout: Option<Layout>,
    /// The first patch and the first row of each shape, and then the counts of both.
    starts: Vec<[usize; 2]>,
    records: Vec<Record>,
    packer: Packer,
}

/// As many patches as one binding and one dispatch can take.
#[derive(Debug)]
pub(crate) struct Chunk {
    pub nets: Buffer,
    /// The patches' records and numbers, sorted by class.
    pub directory: Buffer,
    /// The same, for the host.
    pub entries: Vec<(Class, u32)>,
    /// The numbers of its patches, and so of its entries.
    pub patches: Range<usize>,
    rows: Range<usize>,
}

impl Batch {
    /// Uploads shapes. Meshes get texture coordinates if any face has that map, and colours if any has a map or a tint.
    pub fn new(evaluator: &Evaluator, shapes: &[impl Shape]) -> Result<Self, Error> {
        let faces = || shapes.iter().filter_map(|shape| shape.face());
        let attributes = Attributes {
            texture_coordinates: faces().any(|face| face.texture.is_some()),
            colors: faces().any(|face| face.color.is_some() || face.tint.is_some()),
        };
        Self::with_attributes(evaluator, shapes, attributes)
    }

    /// Uploads shapes, for meshes with exactly these attributes.
    pub fn with_attributes(
        evaluator: &Evaluator,
        shapes: &[impl Shape],
        Attributes { texture_coordinates, colors }: Attributes,
    ) -> Result<Self, Error> {
        let normals = shapes.iter().filter_map(|shape| shape.face()).any(|face| face.normal.is_some());
        let maps = Maps { normals, texture_coordinates, colors };
        let max_rows = evaluator.max_bytes as usize / 16;
        let (mut packer, mut starts) = (Packer::new(shapes), vec![[0, 0]]);
        for (index, shape) in shapes.iter().enumerate() {
            packer.push(index, shape, maps)?;
            if packer.records[starts[index][0]..].iter().any(|record| record.len > max_rows) {
                return Err(Error::PatchTooLarge(part(index, shape)));
            }
            starts.push([packer.records.len(), packer.rows.len()]);
        }

        let mut chunks: Vec<Chunk> = Vec::new();
        let (mut patch, mut row) = (0, 0);
        while patch < packer.records.len() {
            let (mut entries, mut len) = (Vec::new(), 0);
            for (number, record) in packer.records.iter().enumerate().skip(patch) {
                if len + record.len > max_rows || entries.len() as u64 == evaluator.max_threads {
                    break;
                }
                entries.push((record.layout.class(), [len as u32, number as u32]));
                len += record.len;
            }
            entries.sort();
            let directory = Vec::from_iter(entries.iter().map(|entry| entry.1));
            chunks.push(Chunk {
                nets: evaluator.buffer_of("nets", &packer.rows[row..row + len], BufferUsages::STORAGE)?,
                directory: evaluator.buffer_of("directory", &directory, BufferUsages::STORAGE)?,
                entries: entries.iter().map(|&(class, [_, number])| (class, number)).collect(),
                patches: patch..patch + entries.len(),
                rows: row..row + len,
            });
            (patch, row) = (patch + entries.len(), row + len);
        }
        packer.seams.finish(true);
        packer.rows = Vec::new();
        let records = std::mem::take(&mut packer.records);
        let first = records.first().map(|record| record.layout);
        let layout = first.filter(|&layout| records.iter().all(|record| record.layout == layout));
        Ok(Self { evaluator: evaluator.clone(), chunks, maps, layout, starts, records, packer })
    }

    /// Replaces the control points of the shapes from number `first` on, and those of their maps, in place.
    ///
    /// Each must have the orders, pieces and maps of the one that it replaces, and be rational if that is. The new
    /// points go through the queue, so they hold for everything in the next submission. After an error, none do.
    /// A map has no effect unless the batch has its [attribute](Attributes).
    pub fn update(&mut self, first: usize, shapes: &[impl Shape]) -> Result<(), Error> {
        let count = self.shape_count();
        if first.saturating_add(shapes.len()) > count {
            return Err(Error::NoSuchShape { last: first.saturating_add(shapes.len().max(1) - 1), count });
        }
        self.packer.rows.clear();
        let packed = (first..).zip(shapes).try_for_each(|(index, shape)| self.repack(index, shape));
        self.packer.seams.finish(packed.is_ok());
        packed?;
        let rows = self.starts[first][1]..self.starts[first + shapes.len()][1];
        for chunk in &self.chunks {
            let (start, end) = (rows.start.max(chunk.rows.start), rows.end.min(chunk.rows.end));
            if start < end {
                let data = &self.packer.rows[start - rows.start..end - rows.start];
                self.evaluator.write(&chunk.nets, start - chunk.rows.start, data)?;
            }
        }
        Ok(())
    }

    fn repack(&mut self, index: usize, shape: &impl Shape) -> Result<(), Error> {
        self.packer.records.clear();
        self.packer.push(index, shape, self.maps)?;
        let has_room = self.maps.normals || shape.face().is_none_or(|face| face.normal.is_none());
        let is_alike = has_room && self.packer.records == self.records[self.patches_of(index)];
        if is_alike { Ok(()) } else { Err(Error::Changed(part(index, shape))) }
    }

    /// The number of shapes.
    pub fn shape_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of Bézier patches. A NURBS surface is one for each of its pieces.
    pub fn patch_count(&self) -> usize {
        self.records.len()
    }

    /// The numbers of the patches of one shape.
    ///
    /// # Panics
    ///
    /// If there is no such shape.
    pub fn patches_of(&self, shape: usize) -> Range<usize> {
        self.starts[shape][0]..self.starts[shape + 1][0]
    }
}

impl Chunk {
    /// For each class, the entries of those of its patches whose numbers are in a range.
    pub fn classes(&self, patches: Range<usize>) -> impl Iterator<Item = (Class, Range<usize>)> {
        let mut end = self.patches.start;
        let runs = self.entries.chunk_by(|a, b| a.0 == b.0).map(move |run| {
            let start = end;
            end += run.len();
            let place = |patch: usize| start + run.partition_point(|entry| (entry.1 as usize) < patch);
            (run[0].0, place(patches.start)..place(patches.end))
        });
        runs.filter(|(_, entries)| !entries.is_empty())
    }
}
