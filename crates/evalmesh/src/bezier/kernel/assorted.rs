//! Points that each lie on a patch of their own, as on a spline with more pieces than points.
//!
//! Each point's sums are taken as a [lone one's](super::point) are. The weights before that, and the division and the
//! normal after it, have a point in each lane.

use fearless_simd::prelude::*;

use super::emit::{Span, write, write_jet};
use super::jet::Jet;
use super::pack::unpack;
use super::point::{for_orders, net_sums};
use super::sum::{basis, room};
use super::{MAX_LANES, Noise, Wide, for_kind, has_normals};
use crate::bezier::level::dispatch;
use crate::bezier::map::Map;
use crate::bezier::output::Stores;
use crate::bezier::{MAX_ORDER, Real, leading};

/// A patch, and the parameters of a point on it.
pub type Place<'a, T> = (&'a Map<T>, [T; 2]);

/// For each of the three nets, the sum of each lane's point.
type Sums<T> = [[[T; 4]; MAX_LANES]; 3];

/// The patches must have the same kind, orders and level.
#[inline(always)]
pub fn evaluate<T: Real>(places: &[Place<'_, T>], stores: &mut Stores<'_, T>, at: usize) {
    let Some(&(model, _)) = places.first() else { return };
    dispatch!(model.level, simd => run(simd, model, places, stores, at));
}

#[inline(always)]
fn run<T: Real, S: Simd>(
    simd: S,
    model: &Map<T>,
    places: &[Place<'_, T>],
    stores: &mut Stores<'_, T>,
    mut at: usize,
) {
    let (one, slopes) = (Wide::<T, S>::splat(simd, T::ONE), stores.wants_slopes());
    let mut sums = [[[T::ZERO; 4]; MAX_LANES]; 3];
    room!(weights = [one; 2 * (model.orders[0] + model.orders[1] - 1)], 4 * MAX_ORDER);
    for places in places.chunks(Wide::<T, S>::LEN) {
        let (mut t, mut rates, mut noise) = ([one; 2], [one; 2], Noise::default());
        for (lane, (map, parameters)) in places.iter().enumerate() {
            for axis in 0..2 {
                t[axis][lane] = map.domain[axis].normalize(parameters[axis]);
                rates[axis][lane] = map.domain[axis].rate;
            }
            noise = noise.plus(&map.noise);
        }
        for_orders!(model.orders, true, orders => take_sums(simd, orders, (places, slopes), t, weights, &mut sums));
        for_kind!(model.kind => complete::<T, S, C, RATIONAL>(simd, places, &sums, (rates, noise), stores, at));
        at += places.len();
    }
}

#[inline(always)]
fn take_sums<T: Real, S: Simd>(
    simd: S,
    [u, v]: [usize; 2],
    (places, slopes): (&[Place<'_, T>], bool),
    t: [Wide<T, S>; 2],
    weights: &mut [Wide<T, S>],
    sums: &mut Sums<T>,
) {
    let (one, weights) = (Wide::<T, S>::splat(simd, T::ONE), &mut weights[..2 * (u + v - 1)]);
    basis::<T, _>(t[0], one, &mut weights[..2 * u - 1]);
    basis::<T, _>(t[1], one, &mut weights[2 * u - 1..]);
    for lane in 0..places.len().min(Wide::<T, S>::LEN) {
        let [value, du, dv] = net_sums(simd, places[lane].0, [u, v], slopes, |k| weights[k][lane]);
        (sums[0][lane], sums[1][lane], sums[2][lane]) = (value.to_array(), du.to_array(), dv.to_array());
    }
}

/// `noise` is at least that of each patch.
#[inline(always)]
fn complete<T: Real, S: Simd, const C: usize, const RATIONAL: bool>(
    simd: S,
    places: &[Place<'_, T>],
    sums: &Sums<T>,
    (rates, noise): ([Wide<T, S>; 2], Noise<T>),
    stores: &mut Stores<'_, T>,
    at: usize,
) {
    let sums = [unpack::<T, S, C>(simd, &sums[0]), unpack(simd, &sums[1]), unpack(simd, &sums[2])];
    let (jet, [u, v]) = (Jet::new(simd, sums, RATIONAL), places[0].0.orders);
    let (span, fits) = (Span { at, len: places.len(), stride: 1 }, at + Wide::<T, S>::LEN <= stores.len());
    let mut derivatives = [jet.position; 2];
    if stores.du.is_wanted() || stores.dv.is_wanted() {
        derivatives = [jet.derivative(0, u, rates[0]), jet.derivative(1, v, rates[1])];
    }
    match fits {
        true => write_jet::<T, S, C, RATIONAL, true>(simd, stores, span, &jet, &derivatives),
        false => write_jet::<T, S, C, RATIONAL, false>(simd, stores, span, &jet, &derivatives),
    }
    if has_normals(C, RATIONAL) && stores.normal.is_wanted() {
        let (normal, mut doubtful) = jet.normal(&noise);
        match fits {
            true => write::<T, S, true>(simd, &mut stores.normal, span, normal, 3),
            false => write::<T, S, false>(simd, &mut stores.normal, span, normal, 3),
        }
        while let Some(&(map, [u, v])) = places.get(doubtful.trailing_zeros() as usize) {
            stores.normal.set::<3>(at + doubtful.trailing_zeros() as usize, leading(map.point(u, v).normal));
            doubtful &= doubtful - 1;
        }
    }
}
