//! Cutting a spline into its Bézier pieces. The arithmetic is in `f64`, whatever the spline's precision.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::array::from_fn;

use super::{Knots, Surface};
use crate::bezier::{Domain, Map, Patch, Real, Source};

/// How many pieces along v are cut at a time. Their blends are kept while all those along u go by.
const BLOCK: usize = 32;

/// Replaces one of two neighbouring rows of points with a weighted sum of both.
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
    let mut add = |first: usize, into_second: bool, [low, high]: [f64; 2], at: f64| {
        if at != if into_second { high } else { low } {
            let weights = [high - at, at - low].map(|part| part / (high - low));
            take(Blend { first, into_second, weights });
        }
    };
    for round in 0..degree {
        for k in 0..degree - round {
            add(k, false, [knots[k + round].wide(), knots[k + degree].wide()], start);
        }
    }
    for round in 0..degree {
        for k in (round..degree).rev() {
            add(k, true, [start, knots[k + degree - round].wide()], end);
        }
    }
}

/// Applies blends to rows of `len` points each.
#[inline(always)]
fn apply(blends: &[Blend], rows: &mut [[f64; 4]], len: usize) {
    for &Blend { first, into_second, weights: [s, t] } in blends {
        let (a, b) = rows[first * len..][..2 * len].split_at_mut(len);
        let (into, other, s, t) = if into_second { (b, a, t, s) } else { (a, b, s, t) };
        for (into, &other) in into.iter_mut().zip(&*other) {
            // Equal neighbours, as at a pole, stay exactly equal.
            *into = from_fn(|c| if into[c] == other[c] { into[c] } else { s * into[c] + t * other[c] });
        }
    }
}

#[inline(always)]
fn widen<T: Real>(point: &[T]) -> [f64; 4] {
    from_fn(|c| point.get(c).map_or(0., |x| x.wide()))
}

impl<T: Real, const N: usize> Surface<T, N> {
    /// Makes the control points of a curve's pieces, in the memory that `chain` has.
    pub(super) fn cut_chain(&self, chain: &mut Vec<[T; 4]>) -> Result<(), TryReserveError> {
        chain.clear();
        chain.try_reserve_exact(self.knots()[0].pieces() * self.orders()[0])?;
        // With these known, the loops unroll and the divisions overlap.
        match (self.orders()[0], self.is_rational()) {
            (4, false) => self.cut_each(N, &mut [[0.; 4]; 4], chain),
            (4, true) => self.cut_each(N + 1, &mut [[0.; 4]; 4], chain),
            (order @ ..=8, _) => self.cut_each(self.kind().components, &mut [[0.; 4]; 8][..order], chain),
            (order, _) => self.cut_each(self.kind().components, &mut alloc::vec![[0.; 4]; order], chain),
        }
        Ok(())
    }

    /// `net` is room for one piece, whose points have `size` values.
    #[inline(always)]
    fn cut_each(&self, size: usize, net: &mut [[f64; 4]], chain: &mut Vec<[T; 4]>) {
        let (knots, order) = (&self.knots()[0], net.len());
        for piece in 0..knots.pieces() {
            let values = &self.values[knots.support(piece).start * size..][..order * size];
            net.iter_mut().zip(values.chunks_exact(size)).for_each(|(into, point)| *into = widen(point));
            plan(
                knots,
                order,
                piece,
                #[inline(always)]
                |blend| apply(&[blend], net, 1),
            );
            chain.extend(net.iter().map(|point| point.map(T::of)));
        }
    }

    /// Makes the pieces, in the memory of any that `pieces` holds.
    pub(super) fn cut(&self, pieces: &mut Vec<Patch<T, N>>) -> Result<(), TryReserveError> {
        let ([u, v], [m, n]) = (self.knots(), self.orders());
        let kind = self.kind();
        pieces.try_reserve_exact(u.pieces() * v.pieces() - pieces.len())?;
        pieces.resize_with(u.pieces() * v.pieces(), || Patch(Map::empty(self.level)));
        let (mut net, mut narrow) = (alloc::vec![[0.; 4]; m * n], alloc::vec![[T::ZERO; 4]; m * n]);
        let mut load = |i: usize, j: usize, net: &[[f64; 4]]| {
            narrow.iter_mut().zip(net).for_each(|(into, point)| *into = point.map(T::of));
            let (map, values) = (&mut pieces[i * v.pieces() + j].0, narrow.as_flattened());
            map.reserve([m, n])?;
            T::load(map, &Source { kind, orders: [m, n], strides: [4, 4 * m], values });
            map.domain = [Domain::new(u.ends(i)), Domain::new(v.ends(j))];
            Ok::<(), TryReserveError>(())
        };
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
                apply(&along_u, &mut strip, columns.len());

                for (k, j) in block.clone().enumerate() {
                    // Transposed, so that the points that a blend takes are together.
                    for (row, points) in net.chunks_exact_mut(m).zip(v.support(j)) {
                        let column = strip[points - columns.start..].iter().step_by(columns.len());
                        row.iter_mut().zip(column).for_each(|(into, &point)| *into = point);
                    }
                    apply(&along_v[starts[k]..starts[k + 1]], &mut net, m);
                    load(i, j, &net)?;
                }
            }
        }
        Ok(())
    }
}
