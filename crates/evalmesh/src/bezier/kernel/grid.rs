//! Grids. The inner sums are taken once for each column, which leaves one short sum for each point.
//!
//! Rows such as 17 points long would waste half the lanes, so vectors run on from one row into the next.
//! For that, the columns' sums are continued by a vector's length, wrapping around, and each row's weights are
//! repeated. One load of each, at the right offset, then lines up with the points:
//!
//! ```text
//! sums of column    0 1 2 [3 4 0 1] 2            5 columns, 4 lanes
//! weights of row  a a a a b b [b b c c] c c      points b3, b4, c0, c1
//! ```

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;

use super::emit::Emitter;
use super::sum::{combine, spread};
use super::table::Table;
use super::{MAX_LANES, Wide, for_kind, point};
use crate::bezier::Real;
use crate::bezier::grid::Axis;
use crate::bezier::level::dispatch;
use crate::bezier::map::Map;
use crate::bezier::output::Stores;

/// A larger grid is cut into tiles of this size, so that its tables stay in the cache.
const TILE_ROWS: usize = 512;
const TILE_COLUMNS: usize = 272;

/// One component of one inner sum, for each column of a tile.
#[derive(Clone, Debug)]
#[repr(align(64))]
struct Plane<T>([T; TILE_COLUMNS + MAX_LANES]);

/// One thread's tables and scratch memory.
#[derive(Clone, Debug, Default)]
pub struct Workspace<T> {
    along_u: Table<T>,
    along_v: Table<T>,
    planes: Vec<Plane<T>>,
}

impl<T: Real> Workspace<T> {
    /// To be called when the axes change.
    pub fn forget(&mut self) {
        self.along_u.forget();
        self.along_v.forget();
    }
}

#[inline(always)]
pub fn evaluate<T: Real>(
    map: &Map<T>,
    axes: &[Axis<T>; 2],
    rows: Range<usize>,
    workspace: &mut Workspace<T>,
    stores: &mut Stores<'_, T>,
    at: usize,
) {
    let (width, lanes) = (axes[1].len(), dispatch!(map.level, simd => super::lanes::<T, _>(simd)));
    if rows.len() * width < lanes {
        let mut parameters = [[T::ZERO; MAX_LANES]; 2];
        let [us, vs] = &mut parameters;
        axes[0].read(map.domain[0], rows.start, &mut us[..rows.len()]);
        axes[1].read(map.domain[1], 0, &mut vs[..width]);
        let pairs = us[..rows.len()].iter().flat_map(|&u| vs[..width].iter().map(move |&v| [u, v]));
        return pairs.enumerate().for_each(|(k, pair)| point::store(map, pair, stores, at + k));
    }
    let planes = 3 * map.orders[0] * map.kind.components;
    if workspace.planes.len() < planes {
        workspace.planes.resize(planes, Plane([T::ZERO; TILE_COLUMNS + MAX_LANES]));
    }
    for band in pieces(rows.clone(), TILE_ROWS) {
        for columns in pieces(0..width, TILE_COLUMNS) {
            let at = at + (band.start - rows.start) * width + columns.start;
            let tile = &Tile { map, axes, rows: band.clone(), columns, at };
            macro_rules! run {
                ($orders:expr) => {
                    dispatch!(map.level, simd => tile.evaluate::<_, C, RATIONAL>(simd, $orders, workspace, stores))
                };
            }
            for_kind!(map.kind => match map.orders {
                [4, 4] if C >= 3 => run!([4, 4]),
                _ => run!(map.orders),
            });
        }
    }
}

/// Cuts `range` into pieces of at most `most`. The last starts early if need be, to be at least a vector long.
#[inline(always)]
fn pieces(range: Range<usize>, most: usize) -> impl Iterator<Item = Range<usize>> {
    let latest = range.end.saturating_sub(MAX_LANES).max(range.start);
    range.clone().step_by(most).map(move |start| start.min(latest)..range.end.min(start + most))
}

struct Tile<'a, T> {
    map: &'a Map<T>,
    axes: &'a [Axis<T>; 2],
    rows: Range<usize>,
    columns: Range<usize>,
    /// The entry of the tile's first point.
    at: usize,
}

impl<T: Real> Tile<'_, T> {
    #[inline(always)]
    fn evaluate<S: Simd, const C: usize, const RATIONAL: bool>(
        &self,
        simd: S,
        [u, v]: [usize; 2],
        Workspace { along_u, along_v, planes }: &mut Workspace<T>,
        stores: &mut Stores<'_, T>,
    ) {
        let (lanes, grid_width, width) = (Wide::<T, S>::LEN, self.axes[1].len(), self.columns.len());
        // A tile of whole rows is one run of consecutive entries. In any other, each row is a run.
        let (runs, run_len, span) = match width == grid_width {
            true => (1, self.rows.len() * width, width + lanes - 1),
            false => (self.rows.len(), width, width),
        };
        let repeat = width.min(lanes);
        along_u.prepare(simd, self.map, (0, &self.axes[0]), self.rows.clone(), repeat);
        along_v.prepare(simd, self.map, (1, &self.axes[1]), self.columns.start..self.columns.start + span, 1);

        let (nets, slopes) = (self.map.nets([u, v]), stores.wants_slopes());
        let (points, rest) = planes.as_chunks_mut::<C>().0[..3 * u - 1].split_at_mut(u);
        let (du, dv) = rest.split_at_mut(u - 1);
        for step in 0..span.div_ceil(lanes) {
            sum_columns(simd, points, nets[0], v, (along_v, 1), step * lanes);
            if slopes {
                sum_columns(simd, du, nets[1], v, (along_v, 1), step * lanes);
                sum_columns(simd, dv, nets[2], v - 1, (along_v, 1 + v), step * lanes);
            }
        }

        let mut emitter = Emitter::new(self.map, stores);
        for run in 0..runs {
            let (mut row, mut column, mut at) = (run, 0, self.at + run * grid_width);
            let last = at + run_len - lanes;
            loop {
                let offset = (row + 1) * repeat - repeat.min(width - column);
                let mut sums = [[Wide::<T, S>::splat(simd, T::ZERO); C]; 3];
                sums[0] = sum_rows(simd, points, column, (along_u, 1), offset);
                if slopes {
                    sums[1] = sum_rows(simd, du, column, (along_u, 1 + u), offset);
                    sums[2] = sum_rows(simd, dv, column, (along_u, 1), offset);
                }
                emitter.emit::<S, C, RATIONAL>(
                    simd,
                    at,
                    sums,
                    #[inline(always)]
                    || [along_u.load(simd, 0, offset), along_v.load(simd, 0, column)],
                );
                if at == last {
                    break;
                }
                // The last vector steps back to end with the run. Points done twice come out the same.
                let step = lanes.min(last - at);
                (at, column) = (at + step, column + step);
                while column >= width {
                    (row, column) = (row + 1, column - width);
                }
            }
        }
        emitter.finish(simd);
    }
}

/// The inner sums of each row of `net`, for a vector of columns. The weights start at `first` in the table.
#[inline(always)]
fn sum_columns<T: Real, S: Simd, const C: usize>(
    simd: S,
    sums: &mut [[Plane<T>; C]],
    net: &[[T; 4]],
    row_len: usize,
    (table, first): (&Table<T>, usize),
    column: usize,
) {
    for (i, planes) in sums.iter_mut().enumerate() {
        let row = &net[i * row_len..][..row_len];
        let sum: [Wide<T, S>; C] = combine(
            simd,
            row_len,
            #[inline(always)]
            |j| table.load(simd, first + j, column),
            #[inline(always)]
            |j| spread(simd, &row[j]),
        );
        for c in 0..C {
            sum[c].store_slice(&mut planes[c].0[column..column + Wide::<T, S>::LEN]);
        }
    }
}

/// The outer sum for a vector of points. The weights start at `first` in the table.
#[inline(always)]
fn sum_rows<T: Real, S: Simd, const C: usize>(
    simd: S,
    sums: &[[Plane<T>; C]],
    column: usize,
    (table, first): (&Table<T>, usize),
    offset: usize,
) -> [Wide<T, S>; C] {
    combine(
        simd,
        sums.len(),
        #[inline(always)]
        |i| table.load(simd, first + i, offset),
        #[inline(always)]
        |i| {
            let mut term = [Wide::<T, S>::splat(simd, T::ZERO); C];
            for c in 0..C {
                term[c] = Wide::<T, S>::from_slice(simd, &sums[i][c].0[column..column + Wide::<T, S>::LEN]);
            }
            term
        },
    )
}
