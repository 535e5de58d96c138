//! One point at a time. The inner sums take several control points to a vector, and the outer sum one.

use fearless_simd::prelude::*;

use super::jet::Jet;
use super::sum::{basis, combine, room, spread};
use super::{for_kind, has_normals, limit};
use crate::bezier::level::dispatch;
use crate::bezier::map::Map;
use crate::bezier::{MAX_ORDER, Real};

/// A [`Jet`] at one point, completed.
#[derive(Clone, Copy, Debug)]
pub struct Point<T> {
    pub homogeneous: [T; 4],
    pub position: [T; 4],
    pub normal: [T; 4],
    pub du: [T; 4],
    pub dv: [T; 4],
}

/// Runs `$body` with `$orders` bound to those given, as constants if they are common: then the sums unroll.
macro_rules! for_orders {
    ($given:expr, $slopes:expr, $orders:ident => $body:expr) => {
        for_orders!(
            $given, $slopes, $orders => $body;
            [4, 4] [2, 1] [3, 1] [4, 1] [2, 2] [2, 3] [3, 2] [3, 3] [2, 4] [4, 2] [3, 4] [4, 3] [5, 5] [6, 6]
        )
    };
    ($given:expr, $slopes:expr, $orders:ident => $body:expr; $([$u:literal, $v:literal])*) => {
        match $given {
            $([$u, $v] if const { super::SPECIALISE || super::SPECIALISE_COMMONEST && $u == 4 && ($v == 4 || $v == 1 && !$slopes) } => {
                // A closure would capture a variable, and forget its value.
                #[allow(non_upper_case_globals)]
                const $orders: [usize; 2] = [$u, $v];
                $body
            })*
            $orders => $body,
        }
    };
}
pub(super) use for_orders;

#[inline(always)]
pub fn evaluate<T: Real, const SLOPES: bool>(map: &Map<T>, u: T, v: T) -> Point<T> {
    for_orders!(map.orders, SLOPES, orders => dispatch!(map.level, simd => at::<T, _, SLOPES>(simd, map, orders, u, v)))
}

#[inline(always)]
fn at<T: Real, S: Simd, const SLOPES: bool>(
    simd: S,
    map: &Map<T>,
    orders: [usize; 2],
    u: T,
    v: T,
) -> Point<T> {
    let t = [map.domain[0].normalize(u), map.domain[1].normalize(v)];
    room!(weights = [T::ZERO; 2 * (orders[0] + orders[1] - 1)], 4 * MAX_ORDER);
    let (along_u, along_v) = weights.split_at_mut(2 * orders[0] - 1);
    basis::<T, T>(t[0], T::ONE, along_u);
    basis::<T, T>(t[1], T::ONE, along_v);
    let sums = net_sums(simd, map, orders, SLOPES, |k| weights[k]);
    for_kind!(map.kind => complete::<T, S, C, RATIONAL, SLOPES>(simd, map, orders, sums, t))
}

/// The sums over the three nets; the last two are zero unless `slopes`. The [`basis`] of v follows that of u in `weight`.
#[inline(always)]
pub fn net_sums<T: Real, S: Simd>(
    simd: S,
    map: &Map<T>,
    [u, v]: [usize; 2],
    slopes: bool,
    weight: impl Fn(usize) -> T,
) -> [T::Quad<S>; 3] {
    room!(columns = [[T::ZERO; 4]; v.next_multiple_of(4)], MAX_ORDER);
    let (nets, mut sums, along_v) = (map.nets([u, v]), [T::Quad::splat(simd, T::ZERO); 3], 2 * u - 1);
    sums[0] = tensor(simd, nets[0], [u, v], ([0, along_v], &weight), columns);
    if slopes {
        sums[1] = tensor(simd, nets[1], [u - 1, v], ([u, along_v], &weight), columns);
        sums[2] = tensor(simd, nets[2], [u, v - 1], ([0, along_v + v], &weight), columns);
    }
    sums
}

/// The sum over a whole net. A row's last vector may run on into the next row; those lanes go unused.
#[inline(always)]
fn tensor<T: Real, S: Simd>(
    simd: S,
    net: &[[T; 4]],
    [u, v]: [usize; 2],
    (first, weight): ([usize; 2], &impl Fn(usize) -> T),
    columns: &mut [[T; 4]],
) -> T::Quad<S> {
    let points = T::Quads::<S>::LEN / 4;
    for step in 0..v.div_ceil(points) {
        let j = step * points;
        let [sum] = combine(
            simd,
            u,
            #[inline(always)]
            |i| T::Quads::splat(simd, weight(first[0] + i)),
            #[inline(always)]
            |i| [T::Quads::from_slice(simd, net[i * v + j..][..points].as_flattened())],
        );
        sum.store_slice(columns[j..][..points].as_flattened_mut());
    }
    let [sum] = combine(
        simd,
        v,
        #[inline(always)]
        |j| T::Quad::splat(simd, weight(first[1] + j)),
        #[inline(always)]
        |j| [T::Quad::load_array(simd, columns[j])],
    );
    sum
}

#[inline(always)]
fn complete<T: Real, S: Simd, const C: usize, const RATIONAL: bool, const SLOPES: bool>(
    simd: S,
    map: &Map<T>,
    orders: [usize; 2],
    [value, du, dv]: [T::Quad<S>; 3],
    t: [T; 2],
) -> Point<T> {
    let sums = [spread::<T, S, T::Quad<S>, C>(simd, &*value), spread(simd, &*du), spread(simd, &*dv)];
    let jet = Jet::new(simd, sums, RATIONAL);
    let zero = [T::ZERO; 4];
    let mut point = Point {
        homogeneous: gather(jet.homogeneous),
        position: gather(jet.position),
        normal: zero,
        du: zero,
        dv: zero,
    };
    if SLOPES {
        point.du = gather(jet.derivative(0, orders[0], T::Quad::splat(simd, map.domain[0].rate)));
        point.dv = gather(jet.derivative(1, orders[1], T::Quad::splat(simd, map.domain[1].rate)));
        if has_normals(C, RATIONAL) {
            let (normal, doubtful) = jet.normal(&map.noise);
            point.normal = if doubtful == 0 { gather(normal) } else { limit::normal(simd, map, t) };
        }
    }
    point
}

#[inline(always)]
pub fn gather<T: Real, S: Simd, V: SimdFloat<S, Element = T>>([x, y, z, w]: [V; 4]) -> [T; 4] {
    [x[0], y[0], z[0], w[0]]
}
