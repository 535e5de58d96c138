//! Where a grid's points are, and the tables that make it cheap to evaluate again.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;

use super::kernel::{Cell, Workspace};
use super::map::Map;
use super::output::Stores;
use super::{Error, Real, parallel, piecewise};

/// Equal steps from `start` to `end`, as `glMapGrid` defines them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spacing {
    /// The number of steps.
    pub segments: i32,
    /// The parameter at index 0.
    pub start: f64,
    /// The parameter at index `segments`.
    pub end: f64,
}

impl Spacing {
    /// The parameter at `index`. It is exact at both ends, and extrapolates beyond them.
    #[inline]
    pub fn at(&self, index: i32) -> f64 {
        let (i, n, length) = (f64::from(index), f64::from(self.segments), self.end - self.start);
        // The first form rounds best, but could overflow.
        let between = match length.abs() < 1e290 {
            true => self.start + i * length / n,
            false => self.start * (1. - i / n) + self.end * (i / n),
        };
        let ended = if index == self.segments { self.end } else { between };
        if index == 0 { self.start } else { ended }
    }
}

/// The parameters along one side of a grid.
#[derive(Clone, Debug, PartialEq)]
pub enum Axis<T> {
    /// Equal steps across the domain of whichever map is evaluated.
    Uniform {
        segments: i32,
    },
    /// `len` steps, from index `first` on.
    Steps {
        spacing: Spacing,
        first: i32,
        len: usize,
    },
    Given(Vec<T>),
}

impl<T> Default for Axis<T> {
    fn default() -> Self {
        Self::Given(Vec::new())
    }
}

impl<T: Real> Axis<T> {
    pub fn uniform(segments: usize) -> Result<Self, Error> {
        match i32::try_from(segments) {
            Ok(0) => Err(Error::NoSegments),
            Ok(segments) => Ok(Self::Uniform { segments }),
            Err(_) => Err(Error::TooLarge),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Uniform { segments } => *segments as usize + 1,
            Self::Steps { len, .. } => *len,
            Self::Given(parameters) => parameters.len(),
        }
    }

    /// The given parameters, to be overwritten. An axis of another kind becomes one that has none.
    pub(super) fn given_mut(&mut self) -> &mut Vec<T> {
        match self {
            Self::Given(parameters) => parameters,
            _ => {
                *self = Self::default();
                self.given_mut()
            }
        }
    }

    /// Fills `parameters` from entry `from` on. Any that lie past the end are arbitrary.
    #[inline(always)]
    pub(super) fn read(&self, [start, end]: [T; 2], from: usize, parameters: &mut [T]) {
        let (spacing, first) = match *self {
            Self::Uniform { segments } => (Spacing { segments, start: start.wide(), end: end.wide() }, 0),
            Self::Steps { spacing, first, .. } => (spacing, first),
            Self::Given(ref given) => {
                let len = parameters.len().min(given.len() - from);
                return parameters[..len].copy_from_slice(&given[from..][..len]);
            }
        };
        let first = first.wrapping_add(from as i32);
        for (k, parameter) in parameters.iter_mut().enumerate() {
            *parameter = T::of(spacing.at(first.wrapping_add(k as i32)));
        }
    }
}

/// A rectangular array of parameters, with v varying fastest.
///
/// A grid keeps the basis functions of the last patch evaluated on it, and its scratch memory. Reuse it: the
/// next patch with the same orders and domain then needs no set-up and no allocation.
#[derive(Clone, Debug)]
pub struct Grid<T: Real = f32> {
    pub(super) axes: [Axis<T>; 2],
    /// One for each thread.
    workspaces: Vec<Workspace<T>>,
    /// The same, for surfaces of many pieces.
    pub(super) piecewise: Vec<piecewise::Scratch<T>>,
}

impl<T: Real> Grid<T> {
    /// Equal segments across a patch's domain: `(u_segments + 1) * (v_segments + 1)` points.
    pub fn uniform(u_segments: usize, v_segments: usize) -> Result<Self, Error> {
        Self::checked([Axis::uniform(u_segments)?, Axis::uniform(v_segments)?])
    }

    /// Every pair of one of `u` and one of `v`, which are parameters of the patch's domain, in any order.
    pub fn new(u: &[T], v: &[T]) -> Result<Self, Error> {
        let mut grid = Self::empty();
        grid.set(u, v).map(|()| grid)
    }

    /// Moves the points to those of [`Grid::new(u, v)`](Self::new), keeping the memory.
    pub fn set(&mut self, u: &[T], v: &[T]) -> Result<(), Error> {
        u.len().checked_mul(v.len()).ok_or(Error::TooLarge)?;
        u.clone_into(self.axes[0].given_mut());
        v.clone_into(self.axes[1].given_mut());
        self.workspaces.iter_mut().for_each(Workspace::forget);
        Ok(())
    }

    fn checked(axes: [Axis<T>; 2]) -> Result<Self, Error> {
        axes[0].len().checked_mul(axes[1].len()).ok_or(Error::TooLarge)?;
        Ok(Self { axes, ..Self::empty() })
    }

    /// A grid of no points.
    pub(crate) const fn empty() -> Self {
        let axes = [Axis::Given(Vec::new()), Axis::Given(Vec::new())];
        Self { axes, workspaces: Vec::new(), piecewise: Vec::new() }
    }

    /// Moves the points, keeping the memory.
    #[inline(always)]
    pub(crate) fn set_axes(&mut self, axes: &[Axis<T>; 2]) {
        if self.axes[0] != axes[0] || self.axes[1] != axes[1] {
            self.axes.clone_from(axes);
            self.workspaces.iter_mut().for_each(Workspace::forget);
        }
    }

    /// The parameters along one side, on a map whose domain has these ends.
    pub(crate) fn parameters(&self, axis: usize, ends: [T; 2]) -> Vec<T> {
        let mut parameters = alloc::vec![T::ZERO; self.axes[axis].len()];
        self.axes[axis].read(ends, 0, &mut parameters);
        parameters
    }

    /// The number of points along u and along v.
    #[inline]
    pub fn shape(&self) -> [usize; 2] {
        [self.axes[0].len(), self.axes[1].len()]
    }

    /// The number of points.
    #[inline]
    pub fn len(&self) -> usize {
        self.axes[0].len() * self.axes[1].len()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Evaluates `count` maps, one after another, into stores that are equally long, and long enough.
    pub(crate) fn evaluate<'m>(
        &mut self,
        count: usize,
        map: impl Fn(usize) -> &'m Map<T> + Sync,
        stores: &mut Stores<'_, T>,
    ) {
        let [rows, columns] = self.shape();
        if count == 0 || self.is_empty() {
            return;
        }
        let threads = parallel::threads_for_grid(map(0), count * rows * columns);
        if self.workspaces.len() < threads {
            self.workspaces.resize_with(threads, Workspace::default);
        }
        let axes = &self.axes;
        // The rows of all the maps are numbered through, so one large patch splits as well as many small ones.
        parallel::share(
            &mut self.workspaces[..threads],
            0..count * rows,
            columns,
            stores,
            &|workspace, part, stores| {
                let (mut index, mut row) =
                    if part.start == 0 { (0, 0) } else { (part.start / rows, part.start % rows) };
                let mut done = 0;
                while done < part.len() {
                    let end = rows.min(row + part.len() - done);
                    let cell = Cell { axes, rows: row..end, columns: 0..columns, width: columns };
                    T::grid(map(index), &cell, workspace, stores, done * columns);
                    (done, index, row) = (done + end - row, index + 1, 0);
                }
            },
        );
    }
}
