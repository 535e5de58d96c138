//! The first jobs on a large spline, which cut only the pieces that they reach, and keep none.
//!
//! Making all the pieces is put off until doing without them has cost about as much. So no sequence of calls takes much
//! more than twice as long as the better way would have. Work is counted in pieces of a surface cut in passing.

use alloc::vec::Vec;

use super::cached::Cached;
use super::{Error, Surface};
use crate::bezier::{Chain, Grid, Parameters, Patch, Piecewise, Real, Stores, assorted};

/// A spline with fewer pieces than this makes them all at once.
const MANY: usize = 32;

/// The work of a piece that is kept, which must also get its memory.
const KEPT: usize = 2;

/// The work of setting up a job.
const JOB: usize = 4;

/// So many points of a grid add the work of one piece, as its rows of pieces share no tables.
const GRID_POINTS: usize = 32;

/// The work of a point of a curve, where that of a kept piece is [`KEPT`].
const CURVE_POINT: usize = 10;

/// How many scattered points have their pieces cut at a time: a vector of them, which the cache holds.
const GROUP: usize = 16;

impl<T: Real, const N: usize> Surface<T, N> {
    fn piece_count(&self) -> usize {
        self.knots()[0].pieces() * self.knots()[1].pieces()
    }

    /// Whether there are many pieces, which are yet to be made.
    #[inline]
    fn lacks<V: Default>(&self, pieces: &Cached<V>) -> bool {
        !crate::COMPACT && pieces.is_missing() && self.piece_count() >= MANY
    }

    /// Whether a job of so much work should do without the pieces. If so, the work is counted.
    #[inline]
    fn does_without<V: Default>(&self, pieces: &Cached<V>, work: usize) -> bool {
        self.lacks(pieces) && pieces.spend(work.saturating_add(JOB), KEPT * self.piece_count())
    }

    fn place(&self, [u, v]: [T; 2]) -> [usize; 2] {
        [self.knots()[0].piece_at(u), self.knots()[1].piece_at(v)]
    }

    /// Asks the piece that (u, v) belongs to.
    #[inline]
    pub(super) fn on_piece<R>(&self, u: T, v: T, ask: impl Fn(&Patch<T, N>) -> R) -> R {
        if self.lacks(&self.pieces)
            && let Some(lone) = self.lone_piece([u, v])
        {
            return ask(&lone[0]);
        }
        ask(&self.pieces()[self.piece_at(u, v)])
    }

    #[cold]
    fn lone_piece(&self, at: [T; 2]) -> Option<Vec<Patch<T, N>>> {
        let mut lone = Vec::new();
        (self.does_without(&self.pieces, 1) && self.cut_some(&[self.place(at)], &mut lone).is_ok())
            .then_some(lone)
    }

    /// Evaluates at scattered points, into stores that are as long.
    pub(super) fn scatter(&self, points: &[[T; 2]], stores: &mut Stores<'_, T>) -> Result<(), Error> {
        if !self.does_without(&self.pieces, points.len()) {
            self.piecewise().scatter(points, stores);
            return Ok(());
        }
        let (mut places, mut pieces) = ([[0; 2]; GROUP], Vec::new());
        for (group, points) in points.chunks(GROUP).enumerate() {
            places.iter_mut().zip(points).for_each(|(place, &point)| *place = self.place(point));
            self.cut_some(&places[..points.len()], &mut pieces).or(Err(Error::OutOfMemory))?;
            let mut pairs = [(&pieces[0].0, points[0]); GROUP];
            for ((pair, piece), &point) in pairs.iter_mut().zip(&pieces).zip(points) {
                *pair = (&piece.0, point);
            }
            assorted::<T, N>(&pairs[..points.len()], stores, group * GROUP);
        }
        Ok(())
    }

    /// Evaluates at every point of a grid, into stores that are as long.
    pub(super) fn on_grid(&self, grid: &mut Grid<T>, stores: &mut Stores<'_, T>) -> Result<(), Error> {
        if self.lacks(&self.pieces) {
            if grid.is_empty() {
                return Ok(());
            }
            let [u, v] = self.knots();
            let (us, vs) = (grid.parameters(0, u.domain()), grid.parameters(1, v.domain()));
            let bands = us.chunk_by(|&a, &b| u.piece_at(a) == u.piece_at(b));
            let mut columns = Vec::from_iter(vs.iter().map(|&at| v.piece_at(at)));
            columns.sort_unstable();
            columns.dedup();
            let work = (bands.clone().count() * columns.len()).saturating_add(grid.len() / GRID_POINTS);
            if self.does_without(&self.pieces, work) {
                return self.band_by_band(bands, (&vs, &columns), stores);
            }
        }
        self.piecewise().grid(grid, stores);
        Ok(())
    }

    /// Each band of rows lies in one piece along u. `columns` are the pieces along v that `vs` reach, in order.
    fn band_by_band<'a>(
        &self,
        bands: impl Iterator<Item = &'a [T]>,
        (vs, columns): (&[T], &[usize]),
        stores: &mut Stores<'_, T>,
    ) -> Result<(), Error> {
        let [u, v] = self.knots();
        // Each piece stands in for those after it that no parameter reaches.
        let breaks = Vec::from_iter(columns.iter().map(|&j| v.breaks()[j]).chain([v.domain()[1]]));
        let (mut grid, mut places, mut pieces) = (Grid::empty(), Vec::new(), Vec::new());
        for band in bands {
            let i = u.piece_at(band[0]);
            places.clear();
            places.extend(columns.iter().map(|&j| [i, j]));
            self.cut_some(&places, &mut pieces).or(Err(Error::OutOfMemory))?;
            grid.set(band, vs)?;
            let mut stores = stores.take(grid.len());
            Piecewise { breaks: [&u.ends(i), &breaks], patches: &pieces }.grid(&mut grid, &mut stores);
        }
        Ok(())
    }

    /// The position at one point of a curve, or else the derivative.
    #[inline]
    pub(super) fn on_curve(&self, u: T, derivative: bool) -> [T; 4] {
        if self.does_without(&self.chain, CURVE_POINT)
            && let Ok(link) = self.link(u, &mut Vec::new())
        {
            return T::on_chain(&link, u, derivative);
        }
        T::on_chain(&self.chain(), u, derivative)
    }

    /// Evaluates a curve at scattered parameters, into stores that are as long.
    pub(super) fn scatter_curve(&self, parameters: &[T], stores: &mut Stores<'_, T>) -> Result<(), Error> {
        if !self.does_without(&self.chain, parameters.len().saturating_mul(CURVE_POINT)) {
            self.chain().scatter(Parameters::Singles(parameters), stores);
            return Ok(());
        }
        let mut net = Vec::new();
        for &u in parameters {
            self.link(u, &mut net)?.scatter(Parameters::Singles(&[u]), &mut stores.take(1));
        }
        Ok(())
    }

    /// The piece of a curve that a parameter belongs to, cut into `net`.
    fn link<'a>(&'a self, u: T, net: &'a mut Vec<[T; 4]>) -> Result<Chain<'a, T>, Error> {
        let piece = self.knots()[0].piece_at(u);
        self.cut_chain(piece..piece + 1, net).or(Err(Error::OutOfMemory))?;
        Ok(self.chain_of(&self.knots()[0].breaks()[piece..piece + 2], net))
    }
}
