//! Memory that each thread keeps from one call to the next, as making it takes longer than a small job does.

use std::any::Any;
use std::cell::Cell;

use evalmesh::bezier::{Grid, Patch, Real};
use evalmesh::nurbs::Error;

/// The longest side of a grid whose tables are kept.
const MAX_SEGMENTS: usize = 1 << 12;
/// The control points in a block of patches, which should stay in the nearest cache.
const BLOCK_POINTS: usize = 256;

// What is in use is taken out, since a thread that waits for another may be given a second job meanwhile.
thread_local! {
    static GRID: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) };
    static BLOCK: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) };
}

/// Lends a uniform grid.
pub fn with_grid<T: Real>(
    segments: [usize; 2],
    work: impl FnOnce(&mut Grid<T>) -> Result<(), Error>,
) -> Result<(), Error> {
    let last = GRID.take().and_then(|last| last.downcast::<Grid<T>>().ok());
    let mut grid = match last.filter(|grid| grid.shape().map(|len| len - 1) == segments) {
        Some(grid) => grid,
        None => Box::new(Grid::uniform(segments[0], segments[1])?),
    };
    let result = work(&mut grid);
    if segments.iter().all(|&side| side <= MAX_SEGMENTS) {
        GRID.set(Some(grid));
    }
    result
}

/// Lends from 1 to `count` patches that are like `model` in all but their control points.
pub fn with_block<T: Real, const N: usize, R>(
    model: &Patch<T, N>,
    count: usize,
    work: impl FnOnce(&mut [Patch<T, N>]) -> R,
) -> R {
    let kind = |patch: &Patch<T, N>| (patch.orders(), patch.is_rational(), patch.domain());
    let last = BLOCK.take().and_then(|last| last.downcast::<Vec<Patch<T, N>>>().ok());
    let mut block = last.filter(|block| kind(&block[0]) == kind(model)).unwrap_or_default();
    let len = count.min(BLOCK_POINTS / model.orders().iter().product::<usize>()).max(1);
    if block.len() < len {
        block.resize(len, model.clone());
    }
    let result = work(&mut block[..len]);
    BLOCK.set(Some(block));
    result
}
