use alloc::vec::Vec;
use core::array::from_fn;
use core::ops::Range;

use super::cached::Cached;
use super::{Error, Homogeneous, Knots, MAX_BEZIER_POINTS, room};
use crate::bezier::{self, Chain, Grid, Kind, Level, Output, Patch, Piecewise, Real, Sample};

/// A NURBS surface whose points have `N` components: 1 to 4, or 1 to 3 and a weight.
///
/// It takes little more memory than its control points until its pieces are made, which a large one puts off while its
/// jobs reach few of them.
#[derive(Clone, Debug)]
pub struct Surface<T = f32, const N: usize = 3> {
    knots: [Knots<T>; 2],
    /// In homogeneous form, end to end, v fastest.
    pub(super) values: Vec<T>,
    rational: bool,
    pub(super) level: Level,
    pub(super) pieces: Cached<Vec<Patch<T, N>>>,
    /// What a [`Curve`](super::Curve) is evaluated from instead: the bare control points of its pieces, end to end.
    pub(super) chain: Cached<Vec<[T; 4]>>,
}

impl<T: Real, const N: usize> Surface<T, N> {
    /// A polynomial surface. With n control points along v, point (i, j) is `points[i * n + j]`.
    pub fn new(knots: [Knots<T>; 2], points: &[[T; N]]) -> Result<Self, Error> {
        let mut values = room(N * points.len())?;
        values.extend_from_slice(points.as_flattened());
        Self::checked(knots, values, false)
    }

    /// A rational surface, from plain points and their positive weights. The weights are multiplied in for you.
    pub fn rational(knots: [Knots<T>; 2], points: &[[T; N]], weights: &[T]) -> Result<Self, Error> {
        if weights.len() != points.len() {
            return Err(bezier::Error::WeightCount { expected: points.len(), found: weights.len() }.into());
        }
        if let Some(index) = weights.iter().position(|&w| !(T::ZERO < w && w <= T::MAX)) {
            return Err(Error::Weight(index));
        }
        let mut values = room((N + 1) * points.len())?;
        values.extend(
            points.iter().zip(weights).flat_map(|(point, &w)| point.map(|x| x * w).into_iter().chain([w])),
        );
        Self::checked(knots, values, true)
    }

    /// A rational surface, from points that have been multiplied by their weights. Those may have any sign.
    pub fn homogeneous(knots: [Knots<T>; 2], points: &[Homogeneous<T, N>]) -> Result<Self, Error> {
        check_weights(points.iter().map(|point| point.weight))?;
        let mut values = room((N + 1) * points.len())?;
        values.extend(points.iter().flat_map(|point| point.weighted.into_iter().chain([point.weight])));
        Self::checked(knots, values, true)
    }

    fn checked(knots: [Knots<T>; 2], values: Vec<T>, rational: bool) -> Result<Self, Error> {
        const { assert!(1 <= N && N <= 4, "a point has 1 to 4 components") };
        let (pieces, chain) = Default::default();
        let surface = Self { knots, values, rational, level: Level::best(), pieces, chain };
        let [u, v] = surface.knots.each_ref().map(|knots| knots.pieces().saturating_mul(knots.order()));
        let ([m, n], found) = (surface.counts(), surface.values.len() / surface.components());
        match m.saturating_mul(n) {
            _ if surface.components() > 4 => Err(Error::TooManyComponents),
            expected if expected != found => Err(bezier::Error::PointCount { expected, found }.into()),
            _ if u.saturating_mul(v) > MAX_BEZIER_POINTS => Err(Error::TooLarge),
            _ => Ok(surface),
        }
    }

    /// The part of the surface whose parameters lie within these ascending ranges, which may reach past the domain.
    pub fn within(&self, u: [T; 2], v: [T; 2]) -> Result<Self, Error> {
        let ((u, rows), (v, columns)) = (self.knots[0].within(u)?, self.knots[1].within(v)?);
        let row = |i: usize| self.row(i, columns.clone());
        let part = Self::checked([u, v], Vec::from_iter(rows.map(row)).concat(), self.rational)?;
        Ok(part.with_level(self.level))
    }

    /// The same surface, with its parameters shifted and scaled to run from 0 to 1.
    #[must_use]
    pub fn over_unit_square(mut self) -> Self {
        self.knots.iter_mut().for_each(Knots::normalize);
        self.change_pieces(|patch| patch.0.domain = [bezier::Domain::UNIT; 2])
    }

    /// Evaluates on the given instruction set instead of the best.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }.change_pieces(|patch| patch.0.level = level)
    }

    /// Applies a change to a lone piece that is at hand. Any others are made again.
    fn change_pieces(mut self, change: impl FnOnce(&mut Patch<T, N>)) -> Self {
        match &mut self.pieces {
            Cached::Given(pieces) if pieces.len() == 1 => change(&mut pieces[0]),
            pieces => *pieces = Cached::default(),
        }
        self.chain = Cached::default();
        self
    }

    /// Replaces the control points, as for each frame of an animation. From the second call on, the pieces keep their
    /// memory.
    ///
    /// `values` holds the points end to end, v fastest: `N` values each, or `N + 1` in homogeneous form if the
    /// surface is rational.
    pub fn set_points(&mut self, values: &[T]) -> Result<(), Error> {
        self.replace_values(values)?;
        self.chain = Cached::default();
        self.prepare()
    }

    /// Makes the pieces now. Left to an evaluation, a lack of memory for them is a panic instead of an error.
    pub fn prepare(&mut self) -> Result<(), Error> {
        let mut pieces = self.pieces.take();
        self.cut(&mut pieces).map_err(|_| Error::OutOfMemory)?;
        self.pieces = Cached::Given(pieces);
        Ok(())
    }

    /// The same for a curve.
    pub(super) fn prepare_chain(&mut self) -> Result<(), Error> {
        let mut chain = self.chain.take();
        self.pieces = Cached::default();
        self.cut_chain(0..self.knots[0].pieces(), &mut chain).map_err(|_| Error::OutOfMemory)?;
        self.chain = Cached::Given(chain);
        Ok(())
    }

    pub(super) fn replace_values(&mut self, values: &[T]) -> Result<(), Error> {
        let size = self.components();
        if values.len() != self.values.len() {
            let (expected, found) = (self.values.len() / size, values.len() / size);
            let found = if found == expected { found + 1 } else { found };
            return Err(bezier::Error::PointCount { expected, found }.into());
        }
        check_weights(values.chunks_exact(size).filter_map(|point| point.get(N).copied()))?;
        self.values.copy_from_slice(values);
        Ok(())
    }

    /// A copy without the pieces.
    #[cfg(feature = "mesh")]
    pub(crate) fn uncut(&self) -> Self {
        let (knots, values) = (self.knots.clone(), self.values.clone());
        Self { knots, values, pieces: Cached::default(), chain: Cached::default(), ..*self }
    }

    /// The knots along u and along v.
    pub fn knots(&self) -> &[Knots<T>; 2] {
        &self.knots
    }

    /// The degree plus one, along u and along v.
    pub fn orders(&self) -> [usize; 2] {
        self.knots.each_ref().map(Knots::order)
    }

    /// The number of control points along u and along v.
    pub fn counts(&self) -> [usize; 2] {
        self.knots.each_ref().map(Knots::count)
    }

    /// The parameters at the two ends of u, and of v.
    pub fn domain(&self) -> [[T; 2]; 2] {
        self.knots.each_ref().map(Knots::domain)
    }

    /// Whether the control points have weights.
    pub fn is_rational(&self) -> bool {
        self.rational
    }

    fn components(&self) -> usize {
        N + usize::from(self.rational)
    }

    pub(super) fn kind(&self) -> Kind {
        Kind { components: self.components(), rational: self.rational }
    }

    /// The values of some control points of one row.
    pub(super) fn row(&self, row: usize, columns: Range<usize>) -> &[T] {
        let size = self.components();
        &self.values[(row * self.counts()[1] + columns.start) * size..][..columns.len() * size]
    }

    /// Each control point, v fastest, as a plain point and its weight, which is 1 in a polynomial surface.
    pub fn control_points(&self) -> impl ExactSizeIterator<Item = ([T; N], T)> + DoubleEndedIterator + Clone {
        let rational = self.rational;
        self.weighted_points().map(move |Homogeneous { weighted, weight }| {
            (if rational { weighted.map(|x| x / weight) } else { weighted }, weight)
        })
    }

    /// Each control point, v fastest, in homogeneous form.
    pub fn weighted_points(
        &self,
    ) -> impl ExactSizeIterator<Item = Homogeneous<T, N>> + DoubleEndedIterator + Clone {
        self.values.chunks_exact(self.components()).map(|point| Homogeneous {
            weighted: from_fn(|c| point[c]),
            weight: point.get(N).copied().unwrap_or(T::ONE),
        })
    }

    /// The Bézier pieces, v fastest, each over its own part of the domain.
    #[inline]
    pub fn pieces(&self) -> &[Patch<T, N>] {
        self.pieces.get(|pieces| self.cut(pieces))
    }

    /// The pieces of a curve.
    #[inline]
    pub(super) fn chain(&self) -> Chain<'_, T> {
        if let Cached::Given(pieces) = &self.pieces
            && let [piece] = &pieces[..]
        {
            return Chain::of(&piece.0);
        }
        let knots = &self.knots[0];
        self.chain_of(knots.breaks(), self.chain.get(|chain| self.cut_chain(0..knots.pieces(), chain)))
    }

    #[inline]
    pub(super) fn chain_of<'a>(&self, breaks: &'a [T], points: &'a [[T; 4]]) -> Chain<'a, T> {
        let (order, values) = (self.knots[0].order(), points.as_flattened());
        Chain { kind: self.kind(), order, level: self.level, breaks, curves: 1, values, stride: 4 }
    }

    #[inline]
    pub(super) fn piecewise(&self) -> Piecewise<'_, T, N> {
        Piecewise { breaks: self.knots.each_ref().map(Knots::breaks), patches: self.pieces() }
    }

    /// The place in [`pieces`](Self::pieces) of the one that (u, v) belongs to.
    #[inline]
    pub fn piece_at(&self, u: T, v: T) -> usize {
        self.knots[0].piece_at(u) * self.knots[1].pieces() + self.knots[1].piece_at(v)
    }

    /// The value at (u, v).
    #[inline]
    pub fn point(&self, u: T, v: T) -> [T; N] {
        self.on_piece(u, v, |piece| piece.point(u, v))
    }

    /// The derivatives with respect to u and to v.
    #[inline]
    pub fn derivatives(&self, u: T, v: T) -> [[T; N]; 2] {
        self.on_piece(u, v, |piece| piece.derivatives(u, v))
    }

    /// Evaluates at scattered `[u, v]` pairs, in any order.
    pub fn eval_points(&self, parameters: &[[T; 2]], mut output: Output<'_, T, N>) -> Result<(), Error> {
        output.0.check(parameters.len())?;
        self.scatter(parameters, &mut output.0)
    }

    /// Evaluates at every point of a grid, v fastest. A uniform one spans the whole domain.
    pub fn eval_grid(&self, grid: &mut Grid<T>, mut output: Output<'_, T, N>) -> Result<(), Error> {
        output.0.check(grid.len())?;
        self.on_grid(grid, &mut output.0)
    }
}

impl<T: Real> Surface<T, 3> {
    /// The position, unit normal and derivatives at (u, v).
    #[inline]
    pub fn sample(&self, u: T, v: T) -> Sample<T> {
        self.on_piece(u, v, |piece| piece.sample(u, v))
    }

    /// The positions and unit normals on a [uniform grid](Grid::uniform), v fastest, in new vectors.
    #[expect(clippy::type_complexity, reason = "it is what a patch returns")]
    pub fn grid(&self, u_segments: usize, v_segments: usize) -> Result<(Vec<[T; 3]>, Vec<[T; 3]>), Error> {
        bezier::vertices([u_segments, v_segments], |grid, output| self.eval_grid(grid, output))
    }
}

fn check_weights<T: Real>(mut weights: impl Iterator<Item = T>) -> Result<(), Error> {
    weights.position(|weight| !weight.wide().is_finite()).map_or(Ok(()), |index| Err(Error::Weight(index)))
}

/// A surface of one piece.
impl<T: Real, const N: usize> From<Patch<T, N>> for Surface<T, N> {
    fn from(patch: Patch<T, N>) -> Self {
        let size = patch.0.kind.components;
        let mut values = Vec::with_capacity(size * patch.0.points().len());
        patch.0.points().iter().for_each(|point| values.extend(&point[..size]));
        Self {
            knots: from_fn(|axis| Knots::single(patch.orders()[axis], patch.domain()[axis])),
            values,
            rational: patch.is_rational(),
            level: patch.0.level,
            pieces: Cached::Given(alloc::vec![patch]),
            chain: Cached::default(),
        }
    }
}
