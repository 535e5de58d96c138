//! Writing out the triangles of cells that have been cut.

use super::Layout;
use super::cells::{self, PLAIN};
use crate::mesh::Error;
use crate::mesh::work::{self, BATCH, Progress};

pub fn write(cuts: &[u8], layout: Layout, progress: &Progress<'_>) -> Result<Vec<[u32; 3]>, Error> {
    let (n, rows) = (layout.segments, BATCH.div_ceil(layout.segments));
    let counts = Vec::from_iter(cuts.chunks(rows * n).map(cells::triangle_count));
    let mut triangles = work::zeroed(counts.iter().sum())?;
    let mut rest = &mut triangles[..];
    let outputs = counts.iter().map(|&count| rest.split_off_mut(..count).unwrap_or_default());

    let write_band = |(): &mut (), (band, (cuts, out)): (usize, (&[u8], &mut [[u32; 3]]))| {
        let mut at = 0;
        for (cuts, [face, i]) in cuts.chunks_exact(n).zip(layout.rows(band * rows)) {
            for (&cut, first) in cuts.iter().zip(layout.vertex(face, [i, 0])..) {
                let corners = layout.corners(first).map(|vertex| vertex as u32);
                let mut push = |[a, b, c]: [usize; 3]| {
                    out[at] = [corners[a], corners[b], corners[c]];
                    at += 1;
                };
                // With a constant cut, the loop unrolls.
                match cut {
                    PLAIN => cells::triangles(PLAIN).for_each(&mut push),
                    _ => cells::triangles(cut).for_each(&mut push),
                }
            }
        }
        progress.advance(cuts.len());
    };
    work::map(cuts.chunks(rows * n).zip(outputs).enumerate(), 1, &mut (), write_band);
    Ok(triangles)
}
