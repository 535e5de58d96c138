//! Grids. The inner sums are taken once for each row, which leaves one short sum for each point.
//!
//! Rows go in bands, one to a lane, so their inner sums are vector work too. Vectors then run along each row.
//! A row of 2ⁿ + 1 points would end in a nearly empty vector, so such columns run down the band instead:
//!
//! ```text
//! [a a a a] [b b b b] ┌i┐
//! [c c c c] [d d d d] │i│       4 lanes, 9 columns: nine vectors for a band, not twelve
//! [e e e e] [f f f f] │i│
//! [g g g g] [h h h h] └i┘
//! ```

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;

use super::doubts::Doubts;
use super::emit::{Emitter, Span};
use super::sum::{column_sum, combine, room};
use super::table::{FEW, Line, Pairs, Table};
use super::{Parameters, SPECIALISE, Wide, for_kind, for_layout, has_normals, has_slopes, specialises};
use crate::bezier::grid::Axis;
use crate::bezier::level::dispatch;
use crate::bezier::map::Map;
use crate::bezier::output::Stores;
use crate::bezier::{Float, MAX_ORDER, Real};

/// A grid longer than this either way is cut into tiles, so that its tables stay in the cache.
const TILE: usize = 1280;

/// One thread's tables and scratch memory.
#[derive(Clone, Debug, Default)]
pub struct Workspace<T: Float> {
    tables: [Table<T>; 2],
    /// The inner sums of a band: for each net, for each of its columns, a line for each component.
    sums: Vec<Line<T>>,
    doubts: Doubts<T>,
    few: Pairs<T>,
}

impl<T: Real> Workspace<T> {
    /// To be called when the axes change.
    pub fn forget(&mut self) {
        self.tables.iter_mut().for_each(Table::forget);
        self.few.forget();
    }

    /// Exchanges the table of the columns for one that the caller keeps.
    #[inline]
    pub fn swap_columns(&mut self, table: &mut Table<T>) {
        core::mem::swap(&mut self.tables[1], table);
    }
}

/// Some rows and columns of a grid.
///
/// Evaluating it may overwrite entries to its right and in later rows, but none to its left.
pub struct Cell<'a, T> {
    pub axes: &'a [Axis<T>; 2],
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// The entries from the start of one row to that of the next.
    pub width: usize,
}

#[inline(always)]
pub fn evaluate<T: Real>(
    map: &Map<T>,
    &Cell { axes, ref rows, ref columns, width }: &Cell<'_, T>,
    workspace: &mut Workspace<T>,
    stores: &mut Stores<'_, T>,
    at: usize,
) {
    let lines = 3 * map.orders[1] * map.kind.components;
    let (count, lanes) = (rows.len() * width, map.level.lanes::<T>());
    // Short rows waste most lanes, which can cost more than doing the inner sums afresh for each vector.
    if count <= FEW
        && columns.len() == width
        && (count <= lanes || count <= 2 * lanes && map.orders[0] < rows.len())
    {
        let pairs = workspace.few.get(map, axes, rows.clone());
        return T::batch(map, Parameters::Pairs(pairs), 0..count, stores, at);
    }
    if workspace.sums.len() < lines {
        workspace.sums.resize(lines, Line::zero());
    }
    // The start of the next row may belong to a cell that is done.
    let must_fit = columns.start > 0 && columns.start + columns.len().next_multiple_of(lanes) > width;
    for down in 0..rows.len().div_ceil(TILE) {
        // From right to left, as the last vector of a row spills into the start of the next.
        for across in (0..columns.len().div_ceil(TILE)).rev() {
            let (top, left) = (rows.start + down * TILE, columns.start + across * TILE);
            let (rows, columns) = (top..rows.end.min(top + TILE), left..columns.end.min(left + TILE));
            let tile =
                &Tile { map, axes, rows, columns, width, at: at + down * TILE * width + left, must_fit };
            macro_rules! run {
                ($orders:expr, $specialised:expr) => {
                    for_layout!(stores, $specialised && has_normals(C, RATIONAL) => dispatch!(map.level, simd => {
                        tile.evaluate::<_, C, RATIONAL>(simd, $orders, workspace, stores.known::<LAYOUT>())
                    }))
                };
            }
            for_kind!(map.kind => match map.orders {
                [4, 4] if const { has_normals(C, RATIONAL) } && specialises(stores.layout()) => run!([4, 4], true),
                _ => run!(map.orders, SPECIALISE),
            });
        }
    }
}

struct Tile<'a, T> {
    map: &'a Map<T>,
    axes: &'a [Axis<T>; 2],
    rows: Range<usize>,
    columns: Range<usize>,
    /// That of the whole grid.
    width: usize,
    /// The entry of the tile's first point.
    at: usize,
    /// Whether nothing may be stored past the last column.
    must_fit: bool,
}

impl<T: Real> Tile<'_, T> {
    #[inline(always)]
    fn evaluate<S: Simd, const C: usize, const RATIONAL: bool>(
        &self,
        simd: S,
        [u, v]: [usize; 2],
        Workspace { tables: [along_u, along_v], sums, doubts, .. }: &mut Workspace<T>,
        stores: Stores<'_, T>,
    ) {
        let (lanes, nets) = (Wide::<T, S>::LEN, self.map.nets([u, v]));
        let slopes = has_slopes(C, RATIONAL) && stores.wants_slopes();
        let along_u = along_u.get(simd, self.map, self.axes, 0, self.rows.clone());
        let along_v = along_v.get(simd, self.map, self.axes, 1, self.columns.clone());
        let sums = &mut sums.as_chunks_mut::<C>().0[..3 * v - 1];
        room!(weights = [Wide::<T, S>::splat(simd, T::ZERO); 2 * u - 1], 2 * MAX_ORDER);
        let (columns, upright) =
            (self.columns.len(), self.upright_columns(lanes, if slopes { 3 * v } else { v }));
        let vectors = (columns - upright).div_ceil(lanes);
        let (whole, left_over) = along_v.split_at(vectors * 2 * v);

        let mut emitter = Emitter::new(self.map, stores, doubts);
        for band in 0..self.rows.len().div_ceil(lanes) {
            let (at, height) =
                (self.at + band * lanes * self.width, lanes.min(self.rows.len() - band * lanes));
            let band = &along_u[band * 2 * u..][..2 * u];
            for k in 0..weights.len() {
                weights[k] = band[1 + k].load(simd);
            }
            let (value, slope) = weights.split_at(u);
            sum_band(simd, &mut sums[..v], nets[0], value);
            if slopes {
                sum_band(simd, &mut sums[v..2 * v], nets[1], slope);
                sum_band(simd, &mut sums[2 * v..], nets[2], value);
            }

            for row in 0..height {
                let (weight, term, mut runs) = (Across::Lanes, Across::One(row), whole);
                let (mut at, end) = (at + row * self.width, at + row * self.width + columns);
                while let Some(run) = runs.split_off(..2 * v) {
                    emitter.emit::<S, C, RATIONAL>(
                        simd,
                        at,
                        outer_sums(simd, (&run[1..], weight), (sums, term), slopes),
                        #[inline(always)]
                        || (lanes.min(end - at), [term.read(simd, &band[0]), weight.read(simd, &run[0])]),
                    );
                    at += lanes;
                }
            }
            for lane in 0..upright {
                let run = &left_over[..2 * v];
                let span = Span { at: at + vectors * lanes + lane, len: height, stride: self.width };
                let (weight, term) = (Across::One(lane), Across::Lanes);
                emitter.emit_apart::<S, C, RATIONAL>(
                    simd,
                    span,
                    outer_sums(simd, (&run[1..], weight), (sums, term), slopes),
                    [term.read(simd, &band[0]), weight.read(simd, &run[0])],
                );
            }
        }
        emitter.finish(simd);
    }

    /// How many of the last columns to run down the bands, given the `terms` of a point's outer sums.
    #[inline(always)]
    fn upright_columns(&self, lanes: usize, terms: usize) -> usize {
        // Storing a point by itself costs about as much as four terms for a whole vector.
        let (left_over, height, vector) = (self.columns.len() % lanes, lanes.min(self.rows.len()), terms + 6);
        if self.must_fit || left_over * (vector + 4 * height) < vector * height { left_over } else { 0 }
    }
}

/// How a line becomes a vector.
#[derive(Clone, Copy)]
enum Across {
    /// As it is.
    Lanes,
    /// As one of its lanes, repeated.
    One(usize),
}

impl Across {
    #[inline(always)]
    fn read<T: Real, S: Simd>(self, simd: S, line: &Line<T>) -> Wide<T, S> {
        match self {
            Self::Lanes => line.load(simd),
            Self::One(lane) => Wide::<T, S>::splat(simd, line.lane(lane % Wide::<T, S>::LEN)),
        }
    }
}

/// The inner sums of each column of `net`, for a band of rows with these `weights`.
#[inline(always)]
fn sum_band<T: Real, S: Simd, const C: usize>(
    simd: S,
    sums: &mut [[Line<T>; C]],
    net: &[[T; 4]],
    weights: &[Wide<T, S>],
) {
    for j in 0..sums.len() {
        let sum: [Wide<T, S>; C] = column_sum(simd, (net, sums.len()), j, weights);
        for c in 0..C {
            sums[j][c].store::<S>(sum[c]);
        }
    }
}

/// The outer sums over the three nets; the last two are zero unless `slopes`.
#[inline(always)]
fn outer_sums<T: Real, S: Simd, const C: usize>(
    simd: S,
    (weights, weight): (&[Line<T>], Across),
    (sums, term): (&[[Line<T>; C]], Across),
    slopes: bool,
) -> [[Wide<T, S>; C]; 3] {
    let (value, slope) = weights.split_at(weights.len().div_ceil(2));
    let (zero, v) = ([Wide::<T, S>::splat(simd, T::ZERO); C], value.len());
    macro_rules! sum {
        ($weights:expr, $from:expr) => {{
            let sums = &sums[$from..][..$weights.len()];
            combine(
                simd,
                sums.len(),
                #[inline(always)]
                |j| weight.read(simd, &$weights[j]),
                #[inline(always)]
                |j| {
                    let mut terms = zero;
                    for c in 0..C {
                        terms[c] = term.read(simd, &sums[j][c]);
                    }
                    terms
                },
            )
        }};
    }
    if slopes { [sum!(value, 0), sum!(value, v), sum!(slope, 2 * v)] } else { [sum!(value, 0), zero, zero] }
}
