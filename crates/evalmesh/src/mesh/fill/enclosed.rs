//! The part of a plan that lies well inside a trimmed panel.
//!
//! Its rows are zipped together as a rectangle's are, which leaves only a band along the loops to be triangulated.

use core::ops::Range;

use super::Sheet;
use super::zip::zip_rows;
use crate::mesh::plan::Rows;
use crate::mesh::vector::{larger, lerp, smaller};

/// With fewer points than this, nearly all are in the band anyway.
const WORTH_ZIPPING: usize = 32;
/// A loop that is within this share of a strip's width from it counts as in it.
const GRAZE: f64 = 0.02;

/// A stretch of a row, or of a strip, that a segment of the boundary comes near.
struct Block {
    row: usize,
    from: f64,
    to: f64,
    /// How the winding number changes past it, along the row.
    step: i32,
}

/// The blocks of each of some ascending slabs, in order.
fn blocks(sheet: &Sheet, rows: &Rows, slabs: &[[f64; 2]]) -> Vec<Block> {
    let (across, along, mut blocks) = (rows.axis, 1 - rows.axis, Vec::new());
    for segment in &sheet.segments {
        let (a, b) = (sheet.uv[segment.ends[0] as usize], sheet.uv[segment.ends[1] as usize]);
        let (low, high, step) = if a[across] < b[across] { (a, b, 1) } else { (b, a, -1) };
        let first = slabs.partition_point(|slab| slab[1] < low[across]);
        for (row, slab) in
            slabs.iter().enumerate().skip(first).take_while(|(_, slab)| slab[0] <= high[across])
        {
            let share = |x: f64| (x - low[across]) / (high[across] - low[across]);
            let from = lerp(low[along], high[along], larger(0., share(slab[0])));
            let to = lerp(low[along], high[along], smaller(1., share(slab[1])));
            let step = i32::from((low[across]..high[across]).contains(&rows.places[row]))
                * if across == 0 { step } else { -step };
            blocks.push(Block { row, from: from.min(to), to: from.max(to), step });
        }
    }
    blocks.sort_unstable_by(|a, b| a.row.cmp(&b.row).then(a.from.total_cmp(&b.from)));
    blocks
}

/// Adds the points of `rows` that lie inside the boundary, and further from it than a share `clearance` of a cell.
///
/// Returns the vertices that each row has gained.
pub fn add_points(sheet: &mut Sheet, rows: &Rows, clearance: f64) -> Vec<Range<u32>> {
    let around = |values: &[f64], k: usize| {
        let (before, after) =
            (k.checked_sub(1).map_or(0., |k| values[k]), values.get(k + 1).copied().unwrap_or(1.));
        [lerp(values[k], before, clearance), lerp(values[k], after, clearance)]
    };
    let slabs = Vec::from_iter((0..rows.places.len()).map(|row| around(&rows.places, row)));
    let mut added = vec![0..0; slabs.len()];
    for blocks in blocks(sheet, rows, &slabs).chunk_by(|a, b| a.row == b.row) {
        let (row, first, mut blocks) = (blocks[0].row, sheet.uv.len() as u32, blocks.iter().peekable());
        let (points, mut winding, mut blocked) = (&rows.points[rows.range(row)], 0, f64::NEG_INFINITY);
        for (k, &point) in points.iter().enumerate() {
            let [from, to] = around(points, k);
            while let Some(block) = blocks.next_if(|block| block.from <= to) {
                (winding, blocked) = (winding + block.step, blocked.max(block.to));
            }
            if winding == 1 && blocked < from {
                sheet.uv.push(rows.uv(rows.places[row], point));
            }
        }
        added[row] = first..sheet.uv.len() as u32;
    }
    added
}

/// What is left to triangulate, beside the boundary.
pub struct Band {
    /// The edges of what has been zipped, with the band on their left.
    pub rim: Vec<[u32; 2]>,
    /// The vertices that are in no triangle yet.
    pub loose: Vec<u32>,
}

/// Zips neighbouring rows of `added` points wherever the boundary does not come between them.
pub fn zip(sheet: &mut Sheet, rows: &Rows, added: &[Range<u32>]) -> Band {
    let (first, mut rim) = (sheet.shared.len(), Vec::new());
    if added.is_empty() || sheet.uv.len() - first < WORTH_ZIPPING {
        return Band { rim, loose: (first as u32..sheet.uv.len() as u32).collect() };
    }
    // For each vertex: whether it is used, and the triangles after less those before its edge to the next.
    let (mut uses, mut chains) = (vec![(false, 0i8); sheet.uv.len()], [Vec::new(), Vec::new()]);
    // A strip reaches a little past its rows, or its edge could graze a loop that only touches one.
    let strip = |pair: &[f64]| [-GRAZE, 1. + GRAZE].map(|share| lerp(pair[0], pair[1], share));
    let slabs = Vec::from_iter(rows.places.windows(2).map(strip));
    for blocks in blocks(sheet, rows, &slabs).chunk_by(|a, b| a.row == b.row) {
        let (mut pair, mut free) = ([0, 1].map(|k| added[blocks[0].row + k].clone()), blocks[0].to);
        for block in &blocks[1..] {
            let at = |vertex: &u32| sheet.uv[*vertex as usize][1 - rows.axis];
            for (chain, row) in chains.iter_mut().zip(&mut pair) {
                chain.clear();
                while row.start < row.end && at(&row.start) < block.from {
                    chain.extend(row.next().filter(|vertex| at(vertex) > free));
                }
            }
            free = free.max(block.to);
            // Where one chain runs on past the other, the band takes the rest.
            let [a, b] = [0, 1].map(|k| match chains[1 - k][..] {
                [start, .., end] => {
                    let [from, to] =
                        [start, end].map(|end| chains[k].partition_point(|vertex| at(vertex) < at(&end)));
                    &chains[k][from.saturating_sub(1)..chains[k].len().min(to + 1)]
                }
                _ => &[],
            });
            let (&[a0, .., a1], &[b0, .., b1]) = (a, b) else { continue };
            zip_rows(sheet, rows.axis, a, b);
            rim.extend([[b0, a0], [a1, b1]]);
            for (chain, side) in [(a, 1), (b, -1)] {
                chain.iter().for_each(|&vertex| uses[vertex as usize].0 = true);
                chain[1..].iter().for_each(|&vertex| uses[vertex as usize - 1].1 += side);
            }
        }
    }
    let mut loose = Vec::new();
    for (vertex, &(is_used, side)) in (0..).zip(&uses).skip(first) {
        loose.extend((!is_used).then_some(vertex));
        rim.extend((side != 0).then_some(if side > 0 { [vertex, vertex + 1] } else { [vertex + 1, vertex] }));
    }
    if rows.axis == 1 {
        rim.iter_mut().for_each(|ends| ends.reverse());
    }
    Band { rim, loose }
}
