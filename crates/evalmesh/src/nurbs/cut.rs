//! Cutting a spline into its Bézier pieces. The arithmetic is in `f64`, whatever the spline's precision.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::array::from_fn;
use core::ops::Range;

use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::{Knots, Surface};
use crate::bezier::level::dispatch;
use crate::bezier::{Domain, Level, MAX_ORDER, Map, Patch, Real, Source};

/// How many pieces along v are cut at a time. Their blends are kept while all those along u go by.
const BLOCK: usize = 32;

/// Replaces one of two neighbouring rows of points with a weighted sum of both.
#[derive(Clone, Copy)]
struct Blend {
    first: usize,
    into_second: bool,
    weights: [f64; 2],
}

/// Lists the blends that turn the control points that bear on a piece into its Bézier points.
///
/// Control point k is the spline's blossom at `degree` consecutive knots, and Bézier point k its blossom at the
/// piece's start and, k times, its end. A blossom is affine in each argument, so interpolating two neighbours swaps
/// one knot for another: first the earlier ones for the start, then the later ones for the end.
#[inline(always)]
fn plan<T: Real>(axis: &Knots<T>, order: usize, piece: usize, mut take: impl FnMut(Blend)) {
    let degree = order - 1;
    let knots = &axis.values()[axis.support(piece).start + 1..][..2 * degree];
    let [start, end] = axis.ends(piece).map(T::wide);
    // `take` stays out of this closure, which might not be inlined, and would then lack the instruction set.
    let blend = |first: usize, into_second: bool, [low, high]: [f64; 2], at: f64| {
        let weights = || [(high - at) / (high - low), (at - low) / (high - low)];
        (at != if into_second { high } else { low }).then(|| Blend { first, into_second, weights: weights() })
    };
    for round in 0..degree {
        for k in 0..degree - round {
            if let Some(blend) = blend(k, false, [knots[k + round].wide(), knots[k + degree].wide()], start) {
                take(blend);
            }
        }
    }
    for round in 0..degree {
        for k in (round..degree).rev() {
            if let Some(blend) = blend(k, true, [start, knots[k + degree - round].wide()], end) {
                take(blend);
            }
        }
    }
}

/// Applies a blend to rows of `len` points each.
#[inline(always)]
fn apply<S: Simd>(simd: S, blend: Blend, rows: &mut [[f64; 4]], len: usize) {
    let Blend { first, into_second, weights: [s, t] } = blend;
    let (a, b) = rows[first * len..][..2 * len].split_at_mut(len);
    let (into, other, s, t) = if into_second { (b, a, t, s) } else { (a, b, s, t) };
    for (into, &other) in into.iter_mut().zip(&*other) {
        let (own, other) = (f64x4::load_array(simd, *into), f64x4::load_array(simd, other));
        // Equal neighbours, as at a pole, stay exactly equal.
        own.simd_eq(other).select(own, own * s + other * t).store_array(into);
    }
}

#[inline(never)]
fn apply_all(level: Level, blends: &[Blend], rows: &mut [[f64; 4]], len: usize) {
    dispatch!(level, simd => for &blend in blends {
        apply(simd, blend, rows, len);
    });
}

/// Turns the `order` rows of control points that bear on a piece into its Bézier points.
#[inline(always)]
fn refine<T: Real, S: Simd>(
    simd: S,
    (axis, piece): (&Knots<T>, usize),
    rows: &mut [[f64; 4]],
    [order, len]: [usize; 2],
) {
    plan(
        axis,
        order,
        piece,
        #[inline(always)]
        |blend| apply(simd, blend, rows, len),
    );
}

#[inline(always)]
fn widen<T: Real>(point: &[T]) -> [f64; 4] {
    from_fn(|c| point.get(c).map_or(0., |x| x.wide()))
}

impl<T: Real, const N: usize> Surface<T, N> {
    /// Makes the control points of some of a curve's pieces, in the memory that `chain` has.
    pub(super) fn cut_chain(
        &self,
        pieces: Range<usize>,
        chain: &mut Vec<[T; 4]>,
    ) -> Result<(), TryReserveError> {
        chain.clear();
        chain.try_reserve_exact(pieces.len() * self.orders()[0])?;
        macro_rules! cut {
            ($size:expr, $net:expr) => {
                dispatch!(self.level, simd => self.cut_links(simd, pieces, $size, $net, chain))
            };
        }
        // With these known, the loops unroll and the divisions overlap.
        match (self.orders()[0], self.is_rational()) {
            (4, false) => cut!(N, &mut [[0.; 4]; 4]),
            (4, true) => cut!(N + 1, &mut [[0.; 4]; 4]),
            (order, _) => cut!(self.kind().components, &mut [[0.; 4]; MAX_ORDER][..order]),
        }
        Ok(())
    }

    /// `net` is room for one piece, whose points have `size` values.
    #[inline(always)]
    fn cut_links<S: Simd>(
        &self,
        simd: S,
        pieces: Range<usize>,
        size: usize,
        net: &mut [[f64; 4]],
        chain: &mut Vec<[T; 4]>,
    ) {
        let (knots, order) = (&self.knots()[0], net.len());
        for piece in pieces {
            let values = &self.values[knots.support(piece).start * size..][..order * size];
            for (k, point) in net.iter_mut().enumerate() {
                *point = widen(&values[k * size..][..size]);
            }
            refine(simd, (knots, piece), net, [order, 1]);
            for point in &*net {
                chain.push(point.map(T::of));
            }
        }
    }

    /// Makes the pieces at some places, each on its own, in the memory of any that `pieces` holds.
    pub(super) fn cut_some(
        &self,
        places: &[[usize; 2]],
        pieces: &mut Vec<Patch<T, N>>,
    ) -> Result<(), TryReserveError> {
        self.resize(pieces, places.len())?;
        macro_rules! cut {
            ($size:expr, $orders:expr, $wide:expr, $narrow:expr) => {
                dispatch!(self.level, simd => self.cut_each(simd, (places, pieces), ($size, $orders), $wide, $narrow))
            };
        }
        match (self.orders(), self.is_rational()) {
            ([4, 4], false) => cut!(N, [4, 4], &mut [[0.; 4]; 32], &mut [[T::ZERO; 4]; 16]),
            ([4, 4], true) => cut!(N + 1, [4, 4], &mut [[0.; 4]; 32], &mut [[T::ZERO; 4]; 16]),
            ([m, n], _) => {
                let (mut wide, mut narrow) =
                    (alloc::vec![[0.; 4]; 2 * m * n], alloc::vec![[T::ZERO; 4]; m * n]);
                cut!(self.kind().components, [m, n], &mut wide, &mut narrow)
            }
        }
    }

    /// `wide` is room for two nets, and `narrow` for one.
    #[inline(always)]
    fn cut_each<S: Simd>(
        &self,
        simd: S,
        (places, pieces): (&[[usize; 2]], &mut [Patch<T, N>]),
        (size, [m, n]): (usize, [usize; 2]),
        wide: &mut [[f64; 4]],
        narrow: &mut [[T; 4]],
    ) -> Result<(), TryReserveError> {
        let ([u, v], (rows, net)) = (self.knots(), wide.split_at_mut(m * n));
        for (&[i, j], piece) in places.iter().zip(pieces) {
            let (top, left) = (u.support(i).start, v.support(j).start);
            for row in 0..m {
                let values = &self.values[((top + row) * v.count() + left) * size..][..n * size];
                for column in 0..n {
                    rows[row * n + column] = widen(&values[column * size..][..size]);
                }
            }
            refine(simd, (u, i), rows, [m, n]);
            for row in 0..m {
                for column in 0..n {
                    net[column * m + row] = rows[row * n + column];
                }
            }
            refine(simd, (v, j), net, [n, m]);
            self.load([i, j], net, narrow, piece)?;
        }
        Ok(())
    }

    fn resize(&self, pieces: &mut Vec<Patch<T, N>>, len: usize) -> Result<(), TryReserveError> {
        pieces.try_reserve_exact(len.saturating_sub(pieces.len()))?;
        pieces.resize_with(len, || Patch(Map::empty(self.level)));
        Ok(())
    }

    /// Gives a piece its Bézier points, which have u fastest, by way of `narrow`.
    #[inline(always)]
    fn load(
        &self,
        [i, j]: [usize; 2],
        net: &[[f64; 4]],
        narrow: &mut [[T; 4]],
        Patch(map): &mut Patch<T, N>,
    ) -> Result<(), TryReserveError> {
        let ([u, v], orders) = (self.knots(), self.orders());
        for (into, point) in narrow.iter_mut().zip(net) {
            *into = point.map(T::of);
        }
        map.reserve(orders)?;
        let values = narrow.as_flattened();
        T::load(map, &Source { kind: self.kind(), orders, strides: [4, 4 * orders[0]], values });
        map.domain = [Domain::new(u.ends(i)), Domain::new(v.ends(j))];
        Ok(())
    }

    /// Makes all the pieces, in the memory of any that `pieces` holds. Neighbours share their blends along u.
    pub(super) fn cut(&self, pieces: &mut Vec<Patch<T, N>>) -> Result<(), TryReserveError> {
        let ([u, v], [m, n]) = (self.knots(), self.orders());
        let kind = self.kind();
        self.resize(pieces, u.pieces() * v.pieces())?;
        let (mut net, mut narrow) = (alloc::vec![[0.; 4]; m * n], alloc::vec![[T::ZERO; 4]; m * n]);
        let (mut along_u, mut along_v, mut starts) = (Vec::new(), Vec::new(), [0; BLOCK + 1]);
        let mut strip = Vec::new();
        for block in (0..v.pieces()).step_by(BLOCK).map(|from| from..v.pieces().min(from + BLOCK)) {
            along_v.clear();
            for (k, j) in block.clone().enumerate() {
                plan(v, n, j, |blend| along_v.push(blend));
                starts[k + 1] = along_v.len();
            }
            let columns = v.support(block.start).start..v.support(block.end - 1).end;
            for i in 0..u.pieces() {
                strip.clear();
                for row in u.support(i) {
                    strip.extend(self.row(row, columns.clone()).chunks_exact(kind.components).map(widen));
                }
                along_u.clear();
                plan(u, m, i, |blend| along_u.push(blend));
                apply_all(self.level, &along_u, &mut strip, columns.len());

                for (k, j) in block.clone().enumerate() {
                    // Transposed, so that the points that a blend takes are together.
                    for (row, points) in net.chunks_exact_mut(m).zip(v.support(j)) {
                        let column = strip[points - columns.start..].iter().step_by(columns.len());
                        row.iter_mut().zip(column).for_each(|(into, &point)| *into = point);
                    }
                    apply_all(self.level, &along_v[starts[k]..starts[k + 1]], &mut net, m);
                    self.load([i, j], &net, &mut narrow, &mut pieces[i * v.pieces() + j])?;
                }
            }
        }
        Ok(())
    }
}
