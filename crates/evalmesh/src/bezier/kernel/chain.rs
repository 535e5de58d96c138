//! Curves, which need no [`Map`]: they have no normals, and their few differences are quickly taken afresh.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::emit::{Span, write_jet};
use super::jet::Jet;
use super::pack::unpack;
use super::point::gather;
use super::sum::{basis, combine, room, spread};
use super::{MAX_LANES, Parameters, SPECIALISE, Wide, for_kind};
use crate::bezier::breaks::{Bounds, piece_at};
use crate::bezier::level::dispatch;
use crate::bezier::map::{Kind, Map};
use crate::bezier::output::Stores;
use crate::bezier::parallel::{Load, share_batch};
use crate::bezier::{Domain, Level, MAX_ORDER, Real};

/// The control points of Bézier curves of one kind and order, end to end.
#[derive(Clone, Copy)]
pub struct Chain<'a, T> {
    pub kind: Kind,
    pub order: usize,
    pub level: Level,
    /// The ends of the pieces. They ascend, unless there is only one piece.
    pub breaks: &'a [T],
    /// How many curves there are, to be evaluated one after another. Several must each be of one piece.
    pub curves: usize,
    pub values: &'a [T],
    /// From one point to the next. It is 4 if there are several pieces.
    pub stride: usize,
}

impl<'a, T: Real> Chain<'a, T> {
    /// One curve of one piece.
    #[inline(always)]
    pub fn of(map: &'a Map<T>) -> Self {
        let (breaks, values) = (&map.domain[0].ends, map.points().as_flattened());
        Self { kind: map.kind, order: map.orders[0], level: map.level, breaks, curves: 1, values, stride: 4 }
    }

    /// Evaluates one curve into stores of the right length, on as many threads as it deserves.
    #[inline]
    pub fn scatter(&self, parameters: Parameters<'_, T>, stores: &mut Stores<'_, T>) {
        share_batch(Load::of_batch(self.order), [parameters.len(), 1], stores, &|part, stores| {
            T::chain(self, parameters, part, stores);
        });
    }

    /// The same for several curves.
    pub fn scatter_each(&self, parameters: Parameters<'_, T>, stores: &mut Stores<'_, T>) {
        let (len, size) = (parameters.len(), self.order * self.stride);
        // Each pass over a block writes a vector of every curve, so the cache should hold its results.
        let block = (2048 / len.max(1)).max(8);
        share_batch(Load::of_batch(self.order), [self.curves, len], stores, &|part, stores| {
            for values in self.values[part.start * size..part.end * size].chunks(block * size) {
                let curves = values.len() / size;
                T::chain(
                    &Self { values, curves, ..*self },
                    parameters,
                    0..len,
                    &mut stores.take(curves * len),
                );
            }
        });
    }

    #[inline(always)]
    fn domain(&self, piece: usize) -> Domain<T> {
        Domain::new([self.breaks[piece], self.breaks[piece + 1]])
    }

    #[inline(always)]
    fn net(&self, order: usize, piece: usize) -> &'a [[T; 4]] {
        &self.values.as_chunks().0[piece * order..][..order]
    }

    /// The piece that holds all of the first `len` parameters, if there is one. `last` is tried first.
    #[inline(always)]
    fn common_piece<S: Simd>(&self, u: Wide<T, S>, len: usize, last: usize) -> Option<usize> {
        macro_rules! holds {
            ($piece:expr) => {{
                let Bounds([start, end]) = Bounds::of(self.breaks, $piece);
                (u.simd_ge(start) & u.simd_lt(end)).to_bitmask() | u64::MAX << len == u64::MAX
            }};
        }
        if self.breaks.len() == 2 || holds!(last) {
            return Some(last);
        }
        let first = piece_at(self.breaks, u[0]);
        holds!(first).then_some(first)
    }
}

/// The sums over some points and, if `slopes`, over their differences, as a patch of one column has them.
#[inline(always)]
fn sums<T: Real, S: Simd, V: SimdFloat<S, Element = T>, const C: usize>(
    simd: S,
    (order, slopes): (usize, bool),
    weight: impl Fn(usize) -> V,
    point: impl Fn(usize) -> [V; C],
) -> [[V; C]; 3] {
    let mut sums = [[V::splat(simd, T::ZERO); C]; 3];
    sums[0] = combine(
        simd,
        order,
        #[inline(always)]
        |i| weight(i),
        #[inline(always)]
        |i| point(i),
    );
    if slopes {
        sums[1] = combine(
            simd,
            order - 1,
            #[inline(always)]
            |i| weight(order + i),
            #[inline(always)]
            |i| {
                let (mut step, from) = (point(i + 1), point(i));
                for c in 0..C {
                    step[c] -= from[c];
                }
                step
            },
        );
    }
    // This is the outer sum, which turns a product that has underflowed to −0 into +0.
    for c in 0..C {
        (sums[0][c], sums[1][c]) = (sums[0][c] + T::ZERO, sums[1][c] + T::ZERO);
    }
    sums
}

/// The same for one point, with its components in the lanes.
#[inline(always)]
fn sums_alone<T: Real, S: Simd>(
    simd: S,
    (net, slopes): (&[[T; 4]], bool),
    weight: impl Fn(usize) -> T,
) -> [[T; 4]; 2] {
    let [[value], [slope], _] = sums(
        simd,
        (net.len(), slopes),
        #[inline(always)]
        |k| T::Quad::splat(simd, weight(k)),
        #[inline(always)]
        |i| [T::Quad::load_array(simd, net[i])],
    );
    [value.to_array(), slope.to_array()]
}

/// The position at one parameter, or else the derivative.
#[inline(always)]
pub fn point<T: Real>(chain: &Chain<'_, T>, u: T, derivative: bool) -> [T; 4] {
    match chain.order {
        2 if SPECIALISE => dispatch!(chain.level, simd => point_at(simd, chain, 2, u, derivative)),
        3 if SPECIALISE => dispatch!(chain.level, simd => point_at(simd, chain, 3, u, derivative)),
        4 if SPECIALISE => dispatch!(chain.level, simd => point_at(simd, chain, 4, u, derivative)),
        order => dispatch!(chain.level, simd => point_at(simd, chain, order, u, derivative)),
    }
}

#[inline(always)]
fn point_at<T: Real, S: Simd>(simd: S, chain: &Chain<'_, T>, order: usize, u: T, derivative: bool) -> [T; 4] {
    let piece = piece_at(chain.breaks, u);
    let domain = chain.domain(piece);
    room!(weights = [T::ZERO; 2 * order - 1], 2 * MAX_ORDER);
    basis::<T, T>(domain.normalize(u), T::ONE, weights);
    let [value, slope] = sums_alone(simd, (chain.net(order, piece), derivative), |k| weights[k]);
    for_kind!(chain.kind => {
        let sums = [spread::<T, S, T::Quad<S>, C>(simd, &value), spread(simd, &slope), spread(simd, &slope)];
        let jet = Jet::new(simd, sums, RATIONAL);
        gather(if derivative { jet.derivative(0, order, T::Quad::splat(simd, domain.rate)) } else { jet.position })
    })
}

/// Evaluates each curve at the parameters in `part`, into `stores` from their first entry on.
#[inline(always)]
pub fn evaluate<T: Real>(
    chain: &Chain<'_, T>,
    parameters: Parameters<'_, T>,
    part: Range<usize>,
    stores: &mut Stores<'_, T>,
) {
    macro_rules! run {
        ($order:expr) => {
            dispatch!(chain.level, simd => run::<T, _, C, RATIONAL>(simd, chain, $order, parameters, part, stores))
        };
    }
    for_kind!(chain.kind => match chain.order {
        4 if const { SPECIALISE && C >= 2 } => run!(4),
        order => run!(order),
    });
}

#[inline(always)]
fn run<T: Real, S: Simd, const C: usize, const RATIONAL: bool>(
    simd: S,
    &chain: &Chain<'_, T>,
    order: usize,
    parameters: Parameters<'_, T>,
    part: Range<usize>,
    stores: &mut Stores<'_, T>,
) {
    let (lanes, one) = (Wide::<T, S>::LEN, Wide::<T, S>::splat(simd, T::ONE));
    let (room, slopes, steps) = (stores.len(), stores.du.is_wanted(), part.len().div_ceil(lanes));
    let ends = [chain.breaks[0], chain.breaks[chain.breaks.len() - 1]];
    room!(weights = [one; 2 * order - 1], 2 * MAX_ORDER);
    let (mut last, mut quads) = (0, [[[T::ZERO; 4]; MAX_LANES]; 2]);
    for step in 0..steps {
        // The last vector of a curve spills into the start of the next, so several are done from right to left.
        let done = lanes * if chain.curves > 1 { steps - 1 - step } else { step };
        let len = lanes.min(part.len() - done);
        let (u, _): (Wide<T, S>, _) = parameters.load(simd, ends, part.start + done);
        macro_rules! write {
            ($at:expr, $sums:expr, $length:expr) => {{
                let (jet, span) = (Jet::new(simd, $sums, RATIONAL), Span { at: $at, len, stride: 1 });
                let derivative = if slopes { jet.derivative(0, order, one / $length) } else { jet.position };
                if span.at + lanes <= room {
                    write_jet::<T, S, C, RATIONAL, true>(simd, stores, span, &jet, &[derivative]);
                } else {
                    write_jet::<T, S, C, RATIONAL, false>(simd, stores, span, &jet, &[derivative]);
                }
            }};
        }

        if let Some(piece) = chain.common_piece::<S>(u, len, last) {
            let (domain, size) = (chain.domain(piece), order * chain.stride);
            basis::<T, _>(domain.normalize(u), one, weights);
            for curve in 0..chain.curves {
                let net = &chain.values[(piece + curve) * size..][..size];
                let sums = sums::<T, S, _, C>(
                    simd,
                    (order, slopes),
                    #[inline(always)]
                    |k| weights[k],
                    #[inline(always)]
                    |i| spread(simd, &net[i * chain.stride..][..C]),
                );
                write!(curve * part.len() + done, sums, domain.ends[1] - domain.ends[0]);
            }
            last = piece;
        } else {
            let (mut pieces, mut start, mut end) = ([0; MAX_LANES], one, one);
            for lane in 0..len {
                pieces[lane] = piece_at(chain.breaks, u[lane]);
                [start[lane], end[lane]] = chain.domain(pieces[lane]).ends;
            }
            basis::<T, _>((u - start) / (end - start), one, weights);
            for lane in 0..len {
                let net = chain.net(order, pieces[lane]);
                [quads[0][lane], quads[1][lane]] = sums_alone(simd, (net, slopes), |k| weights[k][lane]);
            }
            let [value, slope] = [unpack::<T, S, C>(simd, &quads[0]), unpack::<T, S, C>(simd, &quads[1])];
            write!(done, [value, slope, slope], end - start);
            last = pieces[len - 1];
        }
    }
}
