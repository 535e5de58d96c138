//! Grids. The rows and the columns that lie in one piece make a *cell*, which is a grid for the kernel.

use alloc::vec::Vec;
use core::ops::Range;

use super::sorter::Sorter;
use super::{Bounds, Piecewise, alone, piece_at};
use crate::bezier::grid::Axis;
use crate::bezier::kernel::{Cell, Table, Workspace};
use crate::bezier::output::Stores;
use crate::bezier::{Grid, Real, parallel};

/// The most points of a cell that are quicker one by one.
const FEW: usize = 3;

/// One thread's memory.
#[derive(Clone, Debug)]
pub struct Scratch<T: Real> {
    /// The parameters, with those of each piece together.
    axes: [Axis<T>; 2],
    sides: [Side; 2],
    /// One for each run of columns, which all the cells below each other share.
    tables: Vec<Table<T>>,
    workspace: Workspace<T>,
    spare: Vec<T>,
}

impl<T: Real> Default for Scratch<T> {
    fn default() -> Self {
        let (axes, sides, tables, workspace, spare) = Default::default();
        Self { axes, sides, tables, workspace, spare }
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
        let Scratch { axes, sides: [down, across], tables, workspace, spare } = scratch;
        let width = given[1].len();
        let sorted_rows = down.plan((&given[0], rows), self.breaks[0], axes[0].given_mut(), spare);
        let sorted_columns = across.plan((&given[1], 0..width), self.breaks[1], axes[1].given_mut(), spare);
        if tables.len() < across.runs.len() {
            tables.resize_with(across.runs.len(), Table::default);
        }
        tables[..across.runs.len()].iter_mut().for_each(Table::forget);
        workspace.forget();
        let [Axis::Given(us), Axis::Given(vs)] = &*axes else { unreachable!("both have just been given") };

        for (i, rows) in &down.runs {
            for ((j, columns), table) in across.runs.iter().zip(&mut *tables) {
                let map = &self.patches[self.index([*i, *j])].0;
                if rows.len() * columns.len() <= FEW {
                    for row in rows.clone() {
                        for column in columns.clone() {
                            alone::<T, N>(map, [us[row], vs[column]], stores, row * width + column);
                        }
                    }
                } else {
                    let cell = Cell { axes, rows: rows.clone(), columns: columns.clone() };
                    workspace.swap_columns(table);
                    T::grid(map, &cell, workspace, stores, rows.start * width);
                    workspace.swap_columns(table);
                }
            }
            if sorted_columns {
                rows.clone().for_each(|row| across.sorter.restore(stores, row * width, 1, spare));
            }
        }
        if sorted_rows {
            down.sorter.restore(stores, 0, width, spare);
        }
    }
}
