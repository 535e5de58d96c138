//! The normal where `du × dv` is lost in rounding error, or leaves the range of the floats.
//!
//! Walk into the patch along the diagonal, at distance τ. The tangents become power series in τ, and so does
//! their cross product: `m₀ + m₁τ + m₂τ² + …`. As τ shrinks, the first coefficient that is not zero wins, so it is
//! the limit. On a collapsed edge every direction gives the same limit, that along the parameter line.
//!
//! Whether a coefficient is zero is judged against a running bound on its error. Control points come from
//! arithmetic of their own, so a difference of a few units in the last place counts as error too.

use fearless_simd::prelude::*;

use super::Wide;
use super::frame::{Framed, spatial_peak};
use super::jet::cross;
use super::series::{Ray, Series};
use crate::bezier::Real;
use crate::bezier::level::vectorize;
use crate::bezier::map::Map;

/// How far apart, in units of ε times their size, two control points may be and still be meant as one.
const SAME_POINT: f64 = 4.;
/// However coarse the floats are where a patch lies, this share of its longest step along an axis is real.
const ALWAYS_REAL: f64 = 1. / 64.;
/// An edge shorter than this share of the longest step along its axis is a pole, whose points a file has rounded apart.
const POLE: f64 = 1e-7;
/// Enough terms for four collapsed rows. Deeper limits are taken a short way inside instead.
const TERMS: usize = 8;

/// The error that a difference came with, between points of magnitude `size`, where the longest is `reach`.
#[inline(always)]
fn given_error<T: Real>(size: T, reach: T) -> T {
    (size * (T::EPSILON * T::of(SAME_POINT))).smaller(reach * T::of(ALWAYS_REAL))
}

#[inline(always)]
fn summing_error<T: Real>(map: &Map<T>) -> T {
    T::from((map.orders[0] + map.orders[1]) as u8) * T::EPSILON
}

/// When the cross product of the kernel's tangents may be error alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Noise<T> {
    /// The squared error of each tangent, with a margin.
    pub tangents: [T; 2],
    /// The squared error of the cross product, where the tangents are at their longest.
    pub anywhere: T,
}

impl<T: Real> Noise<T> {
    #[inline(always)]
    pub fn new(map: &Map<T>, rational: bool) -> Self {
        let size = spatial_peak(map.peaks[0]);
        let [u, v] = [1, 2].map(|net| {
            let reach = spatial_peak(map.peaks[net]);
            if rational { reach + size / map.peaks[0][3] * map.peaks[net][3] } else { reach }
        });
        let errors =
            [u, v].map(|reach| given_error(size, reach) + reach * (summing_error(map) + T::of(POLE)));
        let tangents = errors.map(|error| T::of(32.) * error * error);
        Self {
            tangents,
            anywhere: T::of(3.) * (tangents[0] * (v * v) + tangents[1] * (u * u)) + Self::floor(),
        }
    }

    /// A noise that covers both. Unlike the greater of the two, it keeps a NaN.
    #[inline(always)]
    pub fn plus(self, other: &Self) -> Self {
        let tangents = [self.tangents[0] + other.tangents[0], self.tangents[1] + other.tangents[1]];
        Self { tangents, anywhere: self.anywhere + other.anywhere }
    }

    /// Below this, a sum of products has lost digits to underflow.
    #[inline(always)]
    pub fn floor() -> T {
        T::MIN_POSITIVE / T::EPSILON
    }
}

/// The normal at one pair of normalised parameters.
#[cold]
#[inline(never)]
pub fn normal<T: Real, S: Simd>(simd: S, map: &Map<T>, [u, v]: [T; 2]) -> [T; 4] {
    let [x, y, z] =
        vectorize!(simd => normals(simd, map, [Wide::<T, S>::splat(simd, u), Wide::<T, S>::splat(simd, v)]));
    [x[0], y[0], z[0], T::ZERO]
}

/// The normals at vectors of normalised parameters. No lane's result depends on another's.
#[inline(never)]
pub fn normals<T: Real, S: Simd>(simd: S, map: &Map<T>, t: [Wide<T, S>; 2]) -> [Wide<T, S>; 3] {
    vectorize!(simd => {
        let mut search = Search::new(simd, map);
        if search.net.reach[0] > T::ZERO && search.net.reach[1] > T::ZERO {
            search.run(t);
        }
        search.unit_normal()
    })
}

struct Search<'a, T: Real, S: Simd> {
    simd: S,
    map: &'a Map<T>,
    net: Framed<'a, T, S>,
    normal: [Wide<T, S>; 3],
    found: <Wide<T, S> as SimdBase<S>>::Mask,
}

impl<'a, T: Real, S: Simd> Search<'a, T, S> {
    #[inline(always)]
    fn new(simd: S, map: &'a Map<T>) -> Self {
        let (normal, found) = ([Wide::<T, S>::splat(simd, T::ZERO); 3], SimdMask::splat(simd, false));
        Self { simd, map, net: Framed::new(simd, map), normal, found }
    }

    #[inline(always)]
    fn run(&mut self, t: [Wide<T, S>; 2]) {
        if self.net.is_straight() || self.on_collapsed_edges(t) {
            return;
        }
        let half = Wide::<T, S>::splat(self.simd, T::of(0.5));
        let inward = [t[0].simd_le(half).select(half, -half), t[1].simd_le(half).select(half, -half)];
        // For a patch that is degenerate all along its diagonal.
        let askew = [inward[0], inward[1] * T::of(0.618)];
        if self.probe::<2>(t, inward, false) || self.probe::<TERMS>(t, inward, false) {
            return;
        }
        let mut done = self.probe::<TERMS>(t, askew, true);
        // From here on, stay near the patch: far outside it, the sums overflow.
        let (zero, one) = (T::ZERO, T::ONE);
        let near = [t[0].max_precise(zero).min(one), t[1].max_precise(zero).min(one)];
        let mut step = T::of(1. / 65536.);
        while !done && step <= T::ONE {
            done = self.probe::<2>([near[0] + askew[0] * step, near[1] + askew[1] * step], askew, true);
            step *= T::of(4.);
        }
        // Weights can crowd all of a patch's area against one edge.
        for corner in [[zero, zero], [zero, one], [one, zero], [one, one]] {
            let [u, v] =
                [Wide::<T, S>::splat(self.simd, corner[0]), Wide::<T, S>::splat(self.simd, corner[1])];
            done = done || self.probe::<2>([u, v], [half - u, half - v], true);
        }
    }

    /// The usual case, from one row of the net; says whether every lane now has its normal.
    ///
    /// Near an edge that is one point, the patch is a cone from that apex over b, the next row as seen from it.
    #[inline(always)]
    fn on_collapsed_edges(&mut self, t: [Wide<T, S>; 2]) -> bool {
        let (simd, orders) = (self.simd, self.map.orders);
        let strides = [orders[1], 1];
        for (across, along, end) in [(0, 1, 0), (0, 1, 1), (1, 0, 0), (1, 0, 1)] {
            let inside = t[along].simd_ge(T::ZERO) & t[along].simd_le(T::ONE);
            let lanes = t[across].simd_eq(T::from(end as u8)) & inside;
            if lanes.all_false() {
                continue;
            }
            let (net, len, stride) = (&self.net, orders[along], strides[along]);
            let first = end * (orders[across] - 1) * strides[across];
            let next = if end == 0 { strides[across] } else { first - strides[across] };
            let (apex, mut collapsed) = (net.plain(first), true);
            for k in 1..len {
                let index = first + k * stride;
                let rounding = given_error(net.given_size(index), net.reach[along])
                    .larger(T::of(POLE) * net.reach[along] * net.weight(index));
                collapsed &= net.seen_from(apex, index).abs().simd_le(rounding).all_true();
            }
            if !collapsed {
                continue;
            }
            // b' × b is the normal at v = 0. The far end turns it over, and so does swapping the axes.
            let sign = Wide::<T, S>::splat(simd, if end == across { -T::ONE } else { T::ONE });
            let (reach, gain) = (net.reach[across], T::ONE / net.reach[across].binade());
            let [x, y, z] = Series::<_, 2>::of_curve(
                Ray::new(t[along], sign),
                len,
                #[inline(always)]
                |k| {
                    let [x, y, z, _] = (net.seen_from(apex, next + k * stride) * gain).to_array();
                    [x, y, z]
                },
            );
            let m = cross([x.0[1], y.0[1], z.0[1]], [x.0[0], y.0[0], z.0[0]]);
            let [size, slope] = Series::peak(&[x, y, z]).0;
            let error = gain * (given_error(net.given_size(next), reach) + reach * summing_error(self.map));
            let error = size.mul_add(T::from(2 * len as u8), slope) * (error * T::of(3.));
            self.accept(m, lanes.select(error, Wide::<T, S>::splat(simd, T::MAX)));
        }
        self.found.all_true()
    }

    /// Looks at `K` coefficients of the cross product, and says whether every lane now has its normal.
    ///
    /// Where none stands out, `as_given` takes the clearer of the first two, unless summing alone could have made
    /// it: the patch may really be that thin, or that far away.
    #[inline(never)]
    fn probe<const K: usize>(
        &mut self,
        t: [Wide<T, S>; 2],
        direction: [Wide<T, S>; 2],
        as_given: bool,
    ) -> bool {
        let simd = self.simd;
        vectorize!(simd => {
            let rays = [Ray::new(t[0], direction[0]), Ray::new(t[1], direction[1])];
            let [(a, a_error), (b, b_error)] = self.tangents::<K>(rays);
            let m = [
                a[1].times(&b[2]).minus(&a[2].times(&b[1])),
                a[2].times(&b[0]).minus(&a[0].times(&b[2])),
                a[0].times(&b[1]).minus(&a[1].times(&b[0])),
            ];
            let error = a_error.times(&Series::peak(&b)).plus(&b_error.times(&Series::peak(&a)));
            for k in 0..K {
                self.accept([m[0].0[k], m[1].0[k], m[2].0[k]], error.0[k] * T::of(3.));
            }
            if as_given {
                let [first, second] = [[m[0].0[0], m[1].0[0], m[2].0[0]], [m[0].0[1], m[1].0[1], m[2].0[1]]];
                let clearer = (peak(first) * error.0[1]).simd_ge(peak(second) * error.0[0]);
                let summing = Wide::<T, S>::splat(simd, T::of(4.) * summing_error(self.map));
                self.accept(first, clearer.select(summing, Wide::<T, S>::splat(simd, T::MAX)));
                self.accept(second, summing * T::from((self.map.orders[0] + self.map.orders[1]) as u8));
            }
            self.found.all_true()
        })
    }

    /// Takes `m` in the lanes that have no normal yet and where it exceeds its error.
    #[inline(always)]
    fn accept(&mut self, m: [Wide<T, S>; 3], error: Wide<T, S>) {
        let size = peak(m);
        let finite = (m[0] + m[1] + m[2]).is_finite();
        let taken = size.simd_gt(error + Noise::<T>::floor()) & finite & !self.found;
        for c in 0..3 {
            self.normal[c] = taken.select(m[c], self.normal[c]);
        }
        self.found |= taken;
    }

    /// The tangents along u and v, each up to a positive factor, and bounds on their errors.
    #[inline(always)]
    #[expect(clippy::type_complexity)]
    fn tangents<const K: usize>(
        &self,
        rays: [Ray<Wide<T, S>>; 2],
    ) -> [([Series<Wide<T, S>, K>; 3], Series<Wide<T, S>, K>); 2] {
        let (simd, map, [u, v]) = (self.simd, self.map, self.map.orders);
        let zero = Series::zero(simd);
        let mut value = [zero; 4];
        if map.kind.rational {
            value = Series::of_net(
                rays,
                [u, v],
                #[inline(always)]
                |i, j| self.net.point(i * v + j).to_array(),
            );
        }
        let mut tangents = [([zero; 3], zero); 2];
        for (axis, orders, next) in [(0, [u - 1, v], v), (1, [u, v - 1], 1)] {
            let reach = self.net.reach[axis];
            let gain = T::ONE / reach.binade();
            let [x, y, z, w] = Series::of_net(
                rays,
                orders,
                #[inline(always)]
                |i, j| (self.net.step(i * v + j, next) * gain).to_array(),
            );
            let [error] = Series::of_net(
                [rays[0].magnitude(), rays[1].magnitude()],
                orders,
                #[inline(always)]
                |i, j| {
                    // No difference is further from zero, which may be what was meant, than its own length.
                    let step = self.net.step(i * v + j, next).abs().reduce_max();
                    let given = given_error(self.net.given_size(i * v + j), reach).smaller(step);
                    [gain * (given + step * summing_error(map))]
                },
            );
            tangents[axis] = ([x, y, z], error);
            if map.kind.rational {
                // w² · (P / w)' = w · P' - w' · P, which stays finite where w is zero.
                for c in 0..3 {
                    tangents[axis].0[c] = value[3].times(&tangents[axis].0[c]).minus(&w.times(&value[c]));
                }
                let size = Series::peak(&value);
                tangents[axis].1 = error.times(&size.plus(&size));
            }
        }
        tangents
    }

    #[inline(always)]
    fn unit_normal(&self) -> [Wide<T, S>; 3] {
        let [x, y, z] = self.normal;
        let one = Wide::<T, S>::splat(self.simd, T::ONE);
        // Dividing by the largest component first keeps the squares in range.
        let size = self.found.select(peak(self.normal), one);
        let [x, y, z] = [x / size, y / size, z / size];
        let length = self.found.select((x * x + y * y + z * z).sqrt(), one);
        [x / length, y / length, z / length]
    }
}

#[inline(always)]
fn peak<S: Simd, V: SimdFloat<S>>([x, y, z]: [V; 3]) -> V {
    x.abs().max(y.abs()).max(z.abs())
}
