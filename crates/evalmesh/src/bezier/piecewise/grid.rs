//! Grids. The rows and the columns that lie in one piece make a *cell*, which is a grid for the kernel.

use alloc::vec::Vec;
use core::ops::Range;

use super::sorter::Sorter;
use super::{ASSORTED, Piecewise, alone, assorted};
use crate::bezier::breaks::{Bounds, piece_at};
use crate::bezier::grid::Axis;
use crate::bezier::kernel::{Cell, Table, Workspace};
use crate::bezier::output::Stores;
use crate::bezier::{Grid, Patch, Real, parallel};

/// The most points of a cell that are quicker one by one.
const FEW: usize = 3;

/// Cells with fewer points than this, on average, are not worth setting up.
const SPARSE: usize = if crate::COMPACT { 0 } else { 16 };

/// The most rows of a strip, and the entries that it adds to each.
const BAND: usize = 32;
const PADDING: usize = 40;

/// One thread's memory.
#[derive(Clone, Debug, Default)]
pub struct Scratch<T: Real> {
    cells: Cells<T>,
    down: Side,
    spare: Vec<T>,
}

/// What it takes to evaluate a row of cells.
#[derive(Clone, Debug, Default)]
struct Cells<T: Real> {
    /// The parameters, with those of each piece together.
    axes: [Axis<T>; 2],
    across: Side,
    /// One for each run of columns, which all the cells below each other share.
    tables: Vec<Table<T>>,
    workspace: Workspace<T>,
}

impl<T: Real> Cells<T> {
    /// Takes new columns, and says whether they had to be sorted.
    fn plan(&mut self, columns: &Axis<T>, breaks: &[T], spare: &mut Vec<T>) -> bool {
        let sorted = self.across.plan((columns, 0..columns.len()), breaks, self.axes[1].given_mut(), spare);
        let runs = self.across.runs.len();
        self.tables.resize_with(runs.max(self.tables.len()), Table::default);
        self.tables[..runs].iter_mut().for_each(Table::forget);
        self.workspace.forget();
        sorted
    }

    /// Evaluates `rows` that lie in one row of `patches`, into rows of `width` entries from entry `at` on.
    fn evaluate<const N: usize>(
        &mut self,
        patches: &[Patch<T, N>],
        rows: Range<usize>,
        width: usize,
        stores: &mut Stores<'_, T>,
        at: usize,
    ) {
        let Self { axes, across, tables, workspace } = self;
        let [Axis::Given(us), Axis::Given(vs)] = &*axes else { unreachable!("both have been planned") };
        for ((piece, columns), table) in across.runs.iter().zip(tables) {
            let map = &patches[*piece].0;
            if rows.len() * columns.len() <= FEW {
                for (row, &u) in us[rows.clone()].iter().enumerate() {
                    for column in columns.clone() {
                        alone::<T, N>((map, [u, vs[column]]), stores, at + row * width + column);
                    }
                }
            } else {
                let cell = Cell { axes, rows: rows.clone(), columns: columns.clone(), width };
                workspace.swap_columns(table);
                T::grid(map, &cell, workspace, stores, at);
                workspace.swap_columns(table);
            }
        }
    }

    /// The same, point by point, into rows with nothing between them.
    fn evaluate_sparse<const N: usize>(
        &self,
        patches: &[Patch<T, N>],
        rows: Range<usize>,
        stores: &mut Stores<'_, T>,
        mut at: usize,
    ) {
        let [Axis::Given(us), Axis::Given(vs)] = &self.axes else { unreachable!("both have been planned") };
        let (mut places, mut len) = ([(&patches[0].0, [T::ZERO; 2]); ASSORTED], 0);
        for &u in &us[rows] {
            for (piece, columns) in &self.across.runs {
                for &v in &vs[columns.clone()] {
                    (places[len], len) = ((&patches[*piece].0, [u, v]), len + 1);
                    if len == ASSORTED {
                        assorted::<T, N>(&places, stores, at);
                        (at, len) = (at + len, 0);
                    }
                }
            }
        }
        assorted::<T, N>(&places[..len], stores, at);
    }
}

/// How the parameters along one side fall into pieces.
#[derive(Clone, Debug, Default)]
struct Side {
    /// A piece, and the entries that lie in it.
    runs: Vec<(usize, Range<usize>)>,
    sorter: Sorter,
}

impl Side {
    /// Reads some `entries` of an axis into `parameters` and finds their runs. Says whether they had to be sorted.
    fn plan<T: Real>(
        &mut self,
        (axis, entries): (&Axis<T>, Range<usize>),
        breaks: &[T],
        parameters: &mut Vec<T>,
        spare: &mut Vec<T>,
    ) -> bool {
        parameters.resize(entries.len(), T::ZERO);
        axis.read([breaks[0], breaks[breaks.len() - 1]], entries.start, parameters);
        self.find_runs(breaks, parameters);
        let pieces = self.runs.iter().map(|run| run.0);
        if pieces.clone().is_sorted() || pieces.rev().is_sorted() {
            return false;
        }
        self.sorter.sort(parameters, breaks.len() - 1, |u| piece_at(breaks, u), spare);
        parameters.copy_from_slice(spare);
        self.find_runs(breaks, parameters);
        true
    }

    fn find_runs<T: Real>(&mut self, breaks: &[T], parameters: &[T]) {
        self.runs.clear();
        let mut start = 0;
        while let Some((&first, rest)) = parameters[start..].split_first() {
            let piece = piece_at(breaks, first);
            let bounds = Bounds::of(breaks, piece);
            let end = start + 1 + rest.iter().take_while(|&&u| bounds.hold(u)).count();
            self.runs.push((piece, start..end));
            start = end;
        }
    }
}

impl<T: Real, const N: usize> Piecewise<'_, T, N> {
    /// Evaluates at every point of a grid, into stores that are as long.
    pub fn grid(&self, grid: &mut Grid<T>, stores: &mut Stores<'_, T>) {
        let (map, [rows, width]) = (&self.patches[0].0, grid.shape());
        if self.patches.len() == 1 || grid.is_empty() {
            return grid.evaluate(1, |_| map, stores);
        }
        let threads = parallel::threads_for_grid(map, grid.len());
        if grid.piecewise.len() < threads {
            grid.piecewise.resize_with(threads, Scratch::default);
        }
        let axes = &grid.axes;
        parallel::share(&mut grid.piecewise[..threads], 0..rows, width, stores, &|scratch, rows, stores| {
            self.rows(axes, rows, scratch, stores);
        });
    }

    fn rows(
        &self,
        given: &[Axis<T>; 2],
        rows: Range<usize>,
        scratch: &mut Scratch<T>,
        stores: &mut Stores<'_, T>,
    ) {
        let (Scratch { cells, down, spare }, width) = (scratch, given[1].len());
        let sorted_rows = down.plan((&given[0], rows), self.breaks[0], cells.axes[0].given_mut(), spare);
        let sorted_columns = cells.plan(&given[1], self.breaks[1], spare);
        let is_crowded = stores.slices().count() > 2 && rows_collide(width * size_of::<T>());
        for &(piece, ref rows) in &down.runs {
            let patches = &self.patches[self.index([piece, 0])..];
            if rows.len() * width < SPARSE * cells.across.runs.len() {
                cells.evaluate_sparse(patches, rows.clone(), stores, rows.start * width);
            } else if is_crowded && rows.len() > FEW {
                for band in rows.clone().step_by(BAND).map(|top| top..rows.end.min(top + BAND)) {
                    let padded = width + PADDING;
                    let mut strip = stores.alike(band.len() * padded, spare);
                    cells.evaluate(patches, band.clone(), padded, &mut strip, 0);
                    for ((into, size), (from, _)) in stores.slices().zip(strip.slices()) {
                        let into = into[band.start * width * size..].chunks_exact_mut(width * size);
                        for (into, from) in into.zip(from.chunks_exact(padded * size)) {
                            into.copy_from_slice(&from[..width * size]);
                        }
                    }
                }
            } else {
                cells.evaluate(patches, rows.clone(), width, stores, rows.start * width);
            }
            if sorted_columns {
                rows.clone().for_each(|row| cells.across.sorter.restore(stores, row * width, 1, spare));
            }
        }
        if sorted_rows {
            down.sorter.restore(stores, 0, width, spare);
        }
    }
}

/// Whether rows so many bytes apart compete for a few sets of the cache, as those of 2ⁿ + 1 points do.
///
/// A cell in several planes would then evict itself. Going by way of a strip with longer rows is twice as fast.
fn rows_collide(bytes: usize) -> bool {
    (1..=4).any(|rows| rows * bytes > 32 && (rows * bytes + 32) % 4096 <= 64)
}
