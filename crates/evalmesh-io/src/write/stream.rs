//! Output in blocks small enough to stay in the cache, with a count of progress.

use std::io::{self, Write};
use std::ops::Range;

use super::parallel::pipeline;

/// The vertices, triangles or segments in one block, which then has a few hundred kilobytes.
const BLOCK: usize = 8192;

pub struct Stream<'a> {
    out: &'a mut dyn Write,
    progress: &'a dyn Fn(f64),
    done: usize,
    total: usize,
}

impl<'a> Stream<'a> {
    pub fn new(out: &'a mut dyn Write, progress: &'a dyn Fn(f64)) -> Self {
        Self { out, progress, done: 0, total: 0 }
    }

    /// Writes a header, which `items` items will follow.
    pub fn start(&mut self, header: &[u8], items: usize) -> io::Result<()> {
        self.total = items;
        self.out.write_all(header)
    }

    /// Writes the items of `range`, as `encode` appends any part of it to a buffer.
    pub fn items(
        &mut self,
        range: Range<usize>,
        encode: impl Fn(Range<usize>, &mut Vec<u8>) + Sync,
    ) -> io::Result<()> {
        self.runs([((), range)], |(), range, buffer| encode(range, buffer))
    }

    /// The same for many ranges, each with a tag. Long ones are split among blocks, and short ones share.
    pub fn runs<T: Copy + Sync>(
        &mut self,
        runs: impl IntoIterator<Item = (T, Range<usize>)>,
        encode: impl Fn(T, Range<usize>, &mut Vec<u8>) + Sync,
    ) -> io::Result<()> {
        let (mut blocks, mut block, mut room) = (Vec::new(), Vec::new(), BLOCK);
        for (tag, mut range) in runs {
            while !range.is_empty() {
                let len = range.len().min(room);
                block.push((tag, range.start..range.start + len));
                range.start += len;
                room -= len;
                if room == 0 {
                    blocks.push(std::mem::take(&mut block));
                    room = BLOCK;
                }
            }
        }
        blocks.extend((room < BLOCK).then_some(block));

        pipeline(
            &blocks,
            |block, buffer| block.iter().for_each(|(tag, range)| encode(*tag, range.clone(), buffer)),
            |block, bytes| {
                self.out.write_all(bytes)?;
                self.done += block.iter().map(|(_, range)| range.len()).sum::<usize>();
                debug_assert!(self.done <= self.total);
                (self.progress)(self.done as f64 / self.total as f64);
                Ok(())
            },
        )
    }

    pub fn finish(self) -> io::Result<()> {
        debug_assert_eq!(self.done, self.total);
        self.out.flush()
    }
}

/// Lengthens a buffer by `count` records of `size` bytes, and gives them to be filled.
#[inline]
pub fn records(buffer: &mut Vec<u8>, count: usize, size: usize) -> impl Iterator<Item = Record<'_>> {
    let start = buffer.len();
    buffer.resize(start + count * size, 0);
    buffer[start..].chunks_exact_mut(size).map(Record)
}

/// The part of a binary record that is still to be filled. Numbers are little-endian.
pub struct Record<'a>(&'a mut [u8]);

impl Record<'_> {
    #[inline]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        let (field, rest) = self.0.split_at_mut(bytes.len());
        field.copy_from_slice(bytes);
        Self(rest)
    }

    #[inline]
    pub fn integers<const N: usize>(self, values: [u32; N]) -> Self {
        self.bytes(values.map(u32::to_le_bytes).as_flattened())
    }

    /// Narrows the values to `f32`.
    #[inline]
    pub fn floats<const N: usize>(self, values: [f64; N]) -> Self {
        self.bytes(values.map(|value| (value as f32).to_le_bytes()).as_flattened())
    }

    #[inline]
    pub fn doubles<const N: usize>(self, values: [f64; N]) -> Self {
        self.bytes(values.map(f64::to_le_bytes).as_flattened())
    }
}
