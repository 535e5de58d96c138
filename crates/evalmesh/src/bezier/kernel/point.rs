//! One point at a time. The inner sums take several control points to a vector, and the outer sum one.

use fearless_simd::prelude::*;

use super::jet::Jet;
use super::sum::{basis, combine, room, spread};
use super::{SPECIALISE, SPECIALISE_COMMONEST, for_kind, has_normals, limit};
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

#[inline(always)]
pub fn evaluate<T: Real, const SLOPES: bool>(map: &Map<T>, u: T, v: T) -> Point<T> {
    // Known orders unroll, and their weights stay in registers.
    macro_rules! unrolled {
        ($([$u:literal, $v:literal])*) => {
            match map.orders {
                $([$u, $v] if const { SPECIALISE || SPECIALISE_COMMONEST && SLOPES && $u == 4 && $v == 4 } => {
                    dispatch!(map.level, simd => at::<T, _, SLOPES>(simd, map, [$u, $v], u, v))
                })*
                _ => dispatch!(map.level, simd => at::<T, _, SLOPES>(simd, map, map.orders, u, v)),
            }
        };
    }
    unrolled!([4, 4] [2, 1] [3, 1] [4, 1] [2, 2] [3, 3] [2, 4] [4, 2] [3, 4] [4, 3] [5, 5] [6, 6])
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
    let ((value_u, slope_u), (value_v, slope_v)) =
        (basis::<T, T>(t[0], T::ONE, along_u), basis::<T, T>(t[1], T::ONE, along_v));
    room!(columns = [[T::ZERO; 4]; orders[1].next_multiple_of(4)], MAX_ORDER);

    let nets = map.nets(orders);
    let mut sums = [T::Quad::splat(simd, T::ZERO); 3];
    sums[0] = tensor(simd, nets[0], value_u, value_v, columns);
    if SLOPES {
        sums[1] = tensor(simd, nets[1], slope_u, value_v, columns);
        sums[2] = tensor(simd, nets[2], value_u, slope_v, columns);
    }
    for_kind!(map.kind => complete::<T, S, C, RATIONAL, SLOPES>(simd, map, orders, sums, t))
}

/// The sum over a whole net. A row's last vector may run on into the next row; those lanes go unused.
#[inline(always)]
fn tensor<T: Real, S: Simd>(
    simd: S,
    net: &[[T; 4]],
    along_u: &[T],
    along_v: &[T],
    columns: &mut [[T; 4]],
) -> T::Quad<S> {
    let points = T::Quads::<S>::LEN / 4;
    for step in 0..along_v.len().div_ceil(points) {
        let j = step * points;
        let [sum] = combine(
            simd,
            along_u.len(),
            #[inline(always)]
            |i| T::Quads::splat(simd, along_u[i]),
            #[inline(always)]
            |i| [T::Quads::from_slice(simd, net[i * along_v.len() + j..][..points].as_flattened())],
        );
        sum.store_slice(columns[j..][..points].as_flattened_mut());
    }
    let [sum] = combine(
        simd,
        along_v.len(),
        #[inline(always)]
        |j| T::Quad::splat(simd, along_v[j]),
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
    let sums = [spread::<T, S, T::Quad<S>, C>(simd, &value), spread(simd, &du), spread(simd, &dv)];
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
        (point.du, point.dv) =
            (gather(jet.derivative(map, orders, 0)), gather(jet.derivative(map, orders, 1)));
        if has_normals(C, RATIONAL) {
            let (normal, doubtful) = jet.normal(map);
            point.normal = if doubtful == 0 { gather(normal) } else { limit::normal(simd, map, t) };
        }
    }
    point
}

#[inline(always)]
fn gather<T: Real, S: Simd, V: SimdFloat<S, Element = T>>([x, y, z, w]: [V; 4]) -> [T; 4] {
    [x[0], y[0], z[0], w[0]]
}
