//! The form in which the kernel holds any curve or patch.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::kernel::Point;
use super::level::dispatch;
use super::{Error, Level, MAX_ORDER, Real};

/// The components of a map's control points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    /// How many are stored, from 1 to 4.
    pub components: usize,
    /// Whether the last of them is a weight, already multiplied into the others.
    pub rational: bool,
}

/// Control points in the caller's memory: point (i, j) starts at `values[i * strides[0] + j * strides[1]]`.
#[derive(Clone, Copy)]
pub struct Source<'a, T> {
    pub kind: Kind,
    pub orders: [usize; 2],
    pub strides: [usize; 2],
    pub values: &'a [T],
}

impl<T> Source<'_, T> {
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        check_orders(self.orders)?;
        let last = |axis: usize| (self.orders[axis] - 1).saturating_mul(self.strides[axis]);
        let needed = last(0).saturating_add(last(1)).saturating_add(self.kind.components);
        let found = self.values.len();
        if needed > found { Err(Error::TooFewValues { needed, found }) } else { Ok(()) }
    }
}

#[inline]
pub fn check_orders(orders: [usize; 2]) -> Result<(), Error> {
    match orders.into_iter().find(|order| !(1..=MAX_ORDER).contains(order)) {
        Some(order) => Err(Error::Order(order)),
        None => Ok(()),
    }
}

/// A tensor-product polynomial with one to four components. A curve has order 1 along u and runs along v.
#[derive(Clone, Debug)]
pub struct Map<T> {
    pub kind: Kind,
    pub orders: [usize; 2],
    /// The two ends of each axis.
    pub domain: [[T; 2]; 2],
    pub level: Level,
    /// The three [nets](Self::nets) end to end, each point padded with zeros.
    nets: Vec<[T; 4]>,
    /// The largest magnitude of each component in each net.
    pub(super) peaks: [[T; 4]; 3],
    /// A cross product whose squared length is below this may be rounding error alone.
    pub(super) doubt: T,
}

impl<T: Real> Map<T> {
    /// A map over the unit square.
    pub fn new(source: Source<'_, T>) -> Result<Self, Error> {
        source.check().map(|()| Self::load_new(&source))
    }

    /// As [`new`](Self::new), from a source that has been checked.
    pub fn load_new(source: &Source<'_, T>) -> Self {
        let mut map = Self {
            kind: source.kind,
            orders: source.orders,
            domain: [[T::ZERO, T::ONE]; 2],
            level: Level::best(),
            nets: Vec::new(),
            peaks: [[T::ZERO; 4]; 3],
            doubt: T::ZERO,
        };
        T::load(&mut map, source);
        map
    }

    /// The position and homogeneous position at one point.
    #[inline]
    pub fn value(&self, u: T, v: T) -> Point<T> {
        T::value(self, u, v)
    }

    /// Everything at one point.
    #[inline]
    pub fn point(&self, u: T, v: T) -> Point<T> {
        T::point(self, u, v)
    }

    /// The control points, their differences along u, and their differences along v.
    ///
    /// A derivative is a Bézier patch over a difference net. Subtracting before evaluating keeps its error in
    /// proportion to the patch's size, however far the patch lies from the origin.
    #[inline(always)]
    pub(super) fn nets(&self, [u, v]: [usize; 2]) -> [&[[T; 4]]; 3] {
        let (points, differences) = self.nets[..3 * u * v - u - v].split_at(u * v);
        let (along_u, along_v) = differences.split_at((u - 1) * v);
        [points, along_u, along_v]
    }

    /// The control points, v fastest.
    pub fn points(&self) -> &[[T; 4]] {
        self.nets(self.orders)[0]
    }

    /// Control point `index` as a plain point and its weight.
    pub(super) fn control_point<const N: usize>(&self, index: usize) -> ([T; N], T) {
        let point = self.points()[index];
        let weight = if self.kind.rational { point[self.kind.components - 1] } else { T::ONE };
        (core::array::from_fn(|c| point[c] / weight), weight)
    }

    pub(super) fn set_domain(&mut self, axis: usize, [start, end]: [T; 2]) -> Result<(), Error> {
        if start == end || !(end - start).wide().is_finite() {
            return Err(Error::Domain);
        }
        self.domain[axis] = [start, end];
        Ok(())
    }

    /// Replaces the control points with those of a source that has been checked.
    pub(super) fn load(&mut self, source: &Source<'_, T>) {
        let [u, v] = source.orders;
        (self.kind, self.orders) = (source.kind, source.orders);
        self.nets.resize(3 * u * v - u - v, [T::ZERO; 4]);
        dispatch!(self.level, simd => match (source.kind.components, source.orders) {
            (3, [4, 4]) => self.fill::<_, 3>(simd, [4, 4], source),
            (1, orders) => self.fill::<_, 1>(simd, orders, source),
            (2, orders) => self.fill::<_, 2>(simd, orders, source),
            (3, orders) => self.fill::<_, 3>(simd, orders, source),
            (_, orders) => self.fill::<_, 4>(simd, orders, source),
        });
        self.doubt = super::kernel::doubt(self);
    }

    #[inline(always)]
    fn fill<S: Simd, const C: usize>(&mut self, simd: S, [u, v]: [usize; 2], source: &Source<'_, T>) {
        let (points, differences) = self.nets[..3 * u * v - u - v].split_at_mut(u * v);
        let (along_u, along_v) = differences.split_at_mut((u - 1) * v);
        let zero = T::Quad::splat(simd, T::ZERO);
        let mut peaks = [zero; 3];
        for i in 0..u {
            let mut previous = zero;
            for j in 0..v {
                let mut padded = [T::ZERO; 4];
                padded[..C]
                    .copy_from_slice(&source.values[i * source.strides[0] + j * source.strides[1]..][..C]);
                let point = T::Quad::load_array(simd, padded);
                point.store_array(&mut points[i * v + j]);
                peaks[0] = peaks[0].max(point.abs());
                if i > 0 {
                    let step = point - T::Quad::load_array(simd, points[(i - 1) * v + j]);
                    step.store_array(&mut along_u[(i - 1) * v + j]);
                    peaks[1] = peaks[1].max(step.abs());
                }
                if j > 0 {
                    let step = point - previous;
                    step.store_array(&mut along_v[i * (v - 1) + j - 1]);
                    peaks[2] = peaks[2].max(step.abs());
                }
                previous = point;
            }
        }
        self.peaks = [peaks[0].to_array(), peaks[1].to_array(), peaks[2].to_array()];
    }
}
