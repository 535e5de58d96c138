use alloc::boxed::Box;
use alloc::vec::Vec;
use core::array::from_fn;

use once_cell::race::OnceBox;

use super::{Error, Homogeneous, Knots};
use crate::bezier::{self, Patch, Real, Sample};

/// A NURBS surface whose points have `N` components: 1 to 4, or 1 to 3 and a weight.
///
/// It takes little more memory than its control points until it is first evaluated, when its pieces are made.
#[derive(Clone, Debug)]
pub struct Surface<T = f32, const N: usize = 3> {
    knots: [Knots<T>; 2],
    /// In homogeneous form, end to end, v fastest.
    values: Vec<T>,
    rational: bool,
    pieces: OnceBox<Vec<Patch<T, N>>>,
}

impl<T: Real, const N: usize> Surface<T, N> {
    /// A polynomial surface. With n control points along v, point (i, j) is `points[i * n + j]`.
    pub fn new(knots: [Knots<T>; 2], points: &[[T; N]]) -> Result<Self, Error> {
        Self::checked(knots, points.as_flattened().to_vec(), false)
    }

    /// A rational surface, from plain points and their positive weights. The weights are multiplied in for you.
    pub fn rational(knots: [Knots<T>; 2], points: &[[T; N]], weights: &[T]) -> Result<Self, Error> {
        if weights.len() != points.len() {
            return Err(bezier::Error::WeightCount { expected: points.len(), found: weights.len() }.into());
        }
        if let Some(index) = weights.iter().position(|&w| !(T::ZERO < w && w <= T::MAX)) {
            return Err(Error::Weight(index));
        }
        let mut values = Vec::with_capacity((N + 1) * points.len());
        values.extend(
            points.iter().zip(weights).flat_map(|(point, &w)| point.map(|x| x * w).into_iter().chain([w])),
        );
        Self::checked(knots, values, true)
    }

    /// A rational surface, from points that have been multiplied by their weights. Those may have any sign.
    pub fn homogeneous(knots: [Knots<T>; 2], points: &[Homogeneous<T, N>]) -> Result<Self, Error> {
        if let Some(index) = points.iter().position(|point| !point.weight.wide().is_finite()) {
            return Err(Error::Weight(index));
        }
        let values = points.iter().flat_map(|point| point.weighted.into_iter().chain([point.weight]));
        Self::checked(knots, values.collect(), true)
    }

    fn checked(knots: [Knots<T>; 2], values: Vec<T>, rational: bool) -> Result<Self, Error> {
        const { assert!(1 <= N && N <= 4, "a point has 1 to 4 components") };
        let surface = Self { knots, values, rational, pieces: OnceBox::new() };
        let ([m, n], found) = (surface.counts(), surface.values.len() / surface.components());
        match m.saturating_mul(n) {
            _ if surface.components() > 4 => Err(Error::TooManyComponents),
            expected if expected != found => Err(bezier::Error::PointCount { expected, found }.into()),
            _ => Ok(surface),
        }
    }

    /// The part of the surface whose parameters lie within these ascending ranges, which may reach past the domain.
    pub fn within(&self, u: [T; 2], v: [T; 2]) -> Result<Self, Error> {
        let ((u, rows), (v, columns)) = (self.knots[0].within(u)?, self.knots[1].within(v)?);
        let (size, width) = (self.components(), self.counts()[1]);
        let row = |i: usize| &self.values[(i * width + columns.start) * size..][..columns.len() * size];
        Self::checked([u, v], Vec::from_iter(rows.map(row)).concat(), self.rational)
    }

    /// The same surface, with its parameters shifted and scaled to run from 0 to 1.
    #[must_use]
    pub fn over_unit_square(mut self) -> Self {
        self.knots.iter_mut().for_each(Knots::normalize);
        Self { pieces: OnceBox::new(), ..self }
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
        self.pieces.get_or_init(|| {
            let ([u, v], mut scratch) = (&self.knots, Default::default());
            let places = (0..u.pieces() * v.pieces()).map(|k| [k / v.pieces(), k % v.pieces()]);
            Box::new(places.map(|place| self.make_piece(place, &mut scratch)).collect())
        })
    }

    fn make_piece(
        &self,
        [i, j]: [usize; 2],
        (net, narrow): &mut (Vec<[f64; 4]>, Vec<[T; 4]>),
    ) -> Patch<T, N> {
        let ([u, v], size, [m, n]) = (&self.knots, self.components(), self.orders());
        net.clear();
        for row in u.support(i) {
            let row = self.values[(row * v.count() + v.support(j).start) * size..].chunks_exact(size).take(n);
            net.extend(row.map(|point| from_fn(|c| point.get(c).map_or(0., |x| x.wide()))));
        }
        (0..m).for_each(|row| v.to_bezier(j, &mut net[row * n..], 1));
        (0..n).for_each(|column| u.to_bezier(i, &mut net[column..], n));
        narrow.clear();
        narrow.extend(net.iter().map(|point| point.map(T::of)));
        let source = bezier::Source {
            kind: bezier::Kind { components: size, rational: self.rational },
            orders: [m, n],
            strides: [4 * n, 4],
            values: narrow.as_flattened(),
        };
        let mut map = bezier::Map::load_new(&source);
        map.domain = [(u, i), (v, j)]
            .map(|(knots, k)| bezier::Domain::new([knots.breaks()[k], knots.breaks()[k + 1]]));
        Patch(map)
    }

    /// The place in [`pieces`](Self::pieces) of the one that (u, v) belongs to.
    #[inline]
    pub fn piece_at(&self, u: T, v: T) -> usize {
        self.knots[0].piece_at(u) * self.knots[1].pieces() + self.knots[1].piece_at(v)
    }

    /// The value at (u, v).
    #[inline]
    pub fn point(&self, u: T, v: T) -> [T; N] {
        self.pieces()[self.piece_at(u, v)].point(u, v)
    }

    /// The derivatives with respect to u and to v.
    #[inline]
    pub fn derivatives(&self, u: T, v: T) -> [[T; N]; 2] {
        self.pieces()[self.piece_at(u, v)].derivatives(u, v)
    }
}

impl<T: Real> Surface<T, 3> {
    /// The position, unit normal and derivatives at (u, v).
    #[inline]
    pub fn sample(&self, u: T, v: T) -> Sample<T> {
        self.pieces()[self.piece_at(u, v)].sample(u, v)
    }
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
            pieces: OnceBox::with_value(Box::new(alloc::vec![patch])),
        }
    }
}
