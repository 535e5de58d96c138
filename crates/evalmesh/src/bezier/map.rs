//! The form in which the kernel holds any curve or patch.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::kernel::{Noise, Point, SPECIALISE, SPECIALISE_COMMONEST};
use super::level::dispatch;
use super::{Domain, Error, Level, MAX_ORDER, Real};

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
pub fn check_orders([u, v]: [usize; 2]) -> Result<(), Error> {
    let check = |order| if (1..=MAX_ORDER).contains(&order) { Ok(()) } else { Err(Error::Order(order)) };
    check(u).and(check(v))
}

/// A tensor-product polynomial with one to four components. A curve has order 1 along v.
#[derive(Clone, Debug)]
pub struct Map<T> {
    pub kind: Kind,
    pub orders: [usize; 2],
    pub domain: [Domain<T>; 2],
    pub level: Level,
    /// Whether large jobs may be shared among threads.
    pub threads: bool,
    /// The three [nets](Self::nets) end to end, each point padded with zeros.
    nets: Vec<[T; 4]>,
    /// The largest magnitude of each component in each net.
    pub(super) peaks: [[T; 4]; 3],
    pub(super) noise: Noise<T>,
}

impl<T: Real> Map<T> {
    /// A map over the unit square.
    pub fn new(source: Source<'_, T>) -> Result<Self, Error> {
        source.check().map(|()| Self::load_new(&source))
    }

    /// As [`new`](Self::new), from a source that has been checked.
    pub fn load_new(source: &Source<'_, T>) -> Self {
        let mut map = Self::empty(Level::best());
        T::load(&mut map, source);
        map
    }

    /// A map whose control points are yet to be loaded.
    pub fn empty(level: Level) -> Self {
        Self {
            kind: Kind { components: 0, rational: false },
            orders: [0; 2],
            domain: [Domain::UNIT; 2],
            level,
            threads: true,
            nets: Vec::new(),
            peaks: [[T::ZERO; 4]; 3],
            noise: Noise::default(),
        }
    }

    /// Makes sure that a source of these orders can be loaded without allocating.
    #[inline]
    pub fn reserve(&mut self, orders: [usize; 2]) -> Result<(), TryReserveError> {
        self.nets.try_reserve_exact(net_starts(orders)[3].saturating_sub(self.nets.len()))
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
    ///
    /// Each slice runs on past its net, so that a vector can be loaded from any point of it.
    #[inline(always)]
    pub(super) fn nets(&self, orders: [usize; 2]) -> [&[[T; 4]]; 3] {
        let [_, second, third, end] = net_starts(orders);
        let nets = &self.nets[..end];
        [nets, &nets[second..], &nets[third..]]
    }

    /// The control points, v fastest.
    pub fn points(&self) -> &[[T; 4]] {
        &self.nets[..self.orders[0] * self.orders[1]]
    }

    pub(super) fn set_domain(&mut self, axis: usize, [start, end]: [T; 2]) -> Result<(), Error> {
        if start == end || !(end - start).wide().is_finite() {
            return Err(Error::Domain);
        }
        self.domain[axis] = Domain::new([start, end]);
        Ok(())
    }

    /// Replaces the control points with those of a source that has been checked.
    #[inline(always)]
    pub(super) fn load(&mut self, source: &Source<'_, T>) {
        (self.kind, self.orders) = (source.kind, source.orders);
        self.nets.resize(net_starts(source.orders)[3], [T::ZERO; 4]);
        macro_rules! fill {
            ($components:literal, $orders:expr, $strides:expr) => {
                dispatch!(self.level, simd => self.fill::<_, $components>(simd, $orders, $strides, source.values))
            };
        }
        match (source.kind.components, source.orders, source.strides) {
            (3, [4, 4], [12, 3]) if SPECIALISE => fill!(3, [4, 4], [12, 3]),
            (3, [4, 4], _) if SPECIALISE_COMMONEST => fill!(3, [4, 4], source.strides),
            (4, [4, 4], _) if SPECIALISE => fill!(4, [4, 4], source.strides),
            (2, [4, 1], _) if SPECIALISE => fill!(2, [4, 1], source.strides),
            (3, [4, 1], _) if SPECIALISE => fill!(3, [4, 1], source.strides),
            (3, [u, 1], _) if SPECIALISE => fill!(3, [u, 1], source.strides),
            (1, ..) => fill!(1, source.orders, source.strides),
            (2, ..) => fill!(2, source.orders, source.strides),
            (3, ..) => fill!(3, source.orders, source.strides),
            _ => fill!(4, source.orders, source.strides),
        }
    }

    #[inline(always)]
    fn fill<S: Simd, const C: usize>(
        &mut self,
        simd: S,
        [u, v]: [usize; 2],
        strides: [usize; 2],
        values: &[T],
    ) {
        let [_, along_u, along_v, end] = net_starts([u, v]);
        let (nets, values) =
            (&mut self.nets[..end], &values[..(u - 1) * strides[0] + (v - 1) * strides[1] + C]);
        let zero = T::Quad::splat(simd, T::ZERO);
        let mut peaks = [zero; 3];
        for i in 0..u {
            let (mut previous, mut row_peaks) = (zero, [zero; 3]);
            for j in 0..v {
                let mut padded = [T::ZERO; 4];
                padded[..C].copy_from_slice(&values[i * strides[0] + j * strides[1]..][..C]);
                let point = T::Quad::load_array(simd, padded);
                point.store_array(&mut nets[i * v + j]);
                row_peaks[0] = larger(row_peaks[0], point.abs());
                if i > 0 {
                    let step = point - T::Quad::load_array(simd, nets[(i - 1) * v + j]);
                    step.store_array(&mut nets[along_u + (i - 1) * v + j]);
                    row_peaks[1] = larger(row_peaks[1], step.abs());
                }
                if j > 0 {
                    let step = point - previous;
                    step.store_array(&mut nets[along_v + i * (v - 1) + j - 1]);
                    row_peaks[2] = larger(row_peaks[2], step.abs());
                }
                previous = point;
            }
            peaks = [
                larger(peaks[0], row_peaks[0]),
                larger(peaks[1], row_peaks[1]),
                larger(peaks[2], row_peaks[2]),
            ];
        }
        self.peaks = [peaks[0].to_array(), peaks[1].to_array(), peaks[2].to_array()];
        // Only normals need it, and those of a map without area are zero whatever it says.
        if C >= 3 && v > 1 {
            self.noise = Noise::new(self, C == 4 && self.kind.rational);
        }
    }
}

/// Where each net starts, and where the room ends that lets a vector of four points be loaded from the last point.
#[inline(always)]
fn net_starts([u, v]: [usize; 2]) -> [usize; 4] {
    [0, u * v, 2 * u * v - v, 3 * u * v - u - v + 3]
}

/// The greater in each lane. WebAssembly's `max` takes several instructions over NaN and −0, which do not matter here.
#[inline(always)]
fn larger<S: Simd, V: SimdFloat<S>>(a: V, b: V) -> V {
    if cfg!(target_feature = "simd128") { a.simd_lt(b).select(b, a) } else { a.max(b) }
}
