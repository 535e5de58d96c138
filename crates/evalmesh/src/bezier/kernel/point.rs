//! One point at a time, with its components side by side in a vector.

use fearless_simd::prelude::*;

use super::jet::Jet;
use super::limit;
use super::sum::{Weights, normalize, spread};
use crate::bezier::level::dispatch;
use crate::bezier::map::Map;
use crate::bezier::output::Stores;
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
    // Known orders unroll, and their weights stay in registers. Otherwise clearing room for the weights is a
    // large part of the cost, so there are two sizes of it.
    match map.orders {
        [4, 4] => dispatch!(map.level, simd => at::<T, _, 4, SLOPES>(simd, map, [4, 4], u, v)),
        [3, 3] => dispatch!(map.level, simd => at::<T, _, 3, SLOPES>(simd, map, [3, 3], u, v)),
        [2, 2] => dispatch!(map.level, simd => at::<T, _, 2, SLOPES>(simd, map, [2, 2], u, v)),
        [1, 4] => dispatch!(map.level, simd => at::<T, _, 4, SLOPES>(simd, map, [1, 4], u, v)),
        [..=8, ..=8] => dispatch!(map.level, simd => at::<T, _, 8, SLOPES>(simd, map, map.orders, u, v)),
        _ => dispatch!(map.level, simd => at::<T, _, MAX_ORDER, SLOPES>(simd, map, map.orders, u, v)),
    }
}

#[inline(always)]
fn at<T: Real, S: Simd, const CAP: usize, const SLOPES: bool>(
    simd: S,
    map: &Map<T>,
    orders: [usize; 2],
    u: T,
    v: T,
) -> Point<T> {
    let t = [
        normalize(T::Quad::splat(simd, u), map.domain[0]),
        normalize(T::Quad::splat(simd, v), map.domain[1]),
    ];
    let [[value], [du], [dv]] = Weights::<_, CAP>::new(T::Quad::splat(simd, T::ZERO)).sums(
        map.nets(orders),
        orders,
        t,
        SLOPES,
        #[inline(always)]
        |point| [T::Quad::load_array_ref(simd, point)],
    );
    let sums = [value, du, dv];
    super::for_kind!(map.kind => complete::<T, S, C, RATIONAL, SLOPES>(simd, map, sums, t))
}

#[inline(always)]
fn complete<T: Real, S: Simd, const C: usize, const RATIONAL: bool, const SLOPES: bool>(
    simd: S,
    map: &Map<T>,
    [value, du, dv]: [T::Quad<S>; 3],
    t: [T::Quad<S>; 2],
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
        (point.du, point.dv) = (gather(jet.derivative(map, 0)), gather(jet.derivative(map, 1)));
        if C - RATIONAL as usize == 3 {
            let (normal, trusted) = jet.normal(map);
            point.normal =
                if trusted.all_true() { gather(normal) } else { limit::normal(simd, map, t[0][0], t[1][0]) };
        }
    }
    point
}

#[inline(always)]
fn gather<T: Real, S: Simd, V: SimdFloat<S, Element = T>>([x, y, z, w]: [V; 4]) -> [T; 4] {
    [x[0], y[0], z[0], w[0]]
}

/// Evaluates one point into entry `index`. This serves jobs too short to fill a vector.
pub fn store<T: Real>(map: &Map<T>, [u, v]: [T; 2], stores: &mut Stores<'_, T>, index: usize) {
    let point = if stores.wants_slopes() { T::point(map, u, v) } else { T::value(map, u, v) };
    let position = if stores.position.is_homogeneous() { &point.homogeneous } else { &point.position };
    stores.position.set(index, position);
    stores.normal.set(index, &point.normal);
    stores.du.set(index, &point.du);
    stores.dv.set(index, &point.dv);
}
