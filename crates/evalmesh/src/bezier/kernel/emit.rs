//! Writing a vector of points to the caller's memory, and coming back for the normals that need a limit.

use fearless_simd::prelude::*;

use super::jet::Jet;
use super::{MAX_LANES, Wide, limit};
use crate::bezier::Real;
use crate::bezier::level::vectorize;
use crate::bezier::map::Map;
use crate::bezier::output::{Store, Stores};

/// Completes sums and stores the results.
///
/// A pole can put one doubtful normal in every vector of a grid, so these wait until they fill a vector of their own.
pub struct Emitter<'a, 's, T> {
    map: &'a Map<T>,
    stores: &'a mut Stores<'s, T>,
    doubts: Doubts<T>,
}

/// The entries whose normals are still to be found, and their normalised parameters.
struct Doubts<T> {
    len: usize,
    indices: [usize; MAX_LANES],
    t: [[T; MAX_LANES]; 2],
}

impl<'a, 's, T: Real> Emitter<'a, 's, T> {
    #[inline(always)]
    pub fn new(map: &'a Map<T>, stores: &'a mut Stores<'s, T>) -> Self {
        Self { map, stores, doubts: Doubts { len: 0, indices: [0; MAX_LANES], t: [[T::ZERO; MAX_LANES]; 2] } }
    }

    /// Stores a vector of points from entry `at` on. `t` gives their normalised parameters.
    #[inline(always)]
    pub fn emit<S: Simd, const C: usize, const RATIONAL: bool>(
        &mut self,
        simd: S,
        at: usize,
        sums: [[Wide<T, S>; C]; 3],
        t: impl Fn() -> [Wide<T, S>; 2],
    ) {
        let (map, stores) = (self.map, &mut *self.stores);
        let width = C - RATIONAL as usize;
        let jet = Jet::new(simd, sums, RATIONAL);
        if stores.position.is_homogeneous() {
            write(simd, &mut stores.position, at, jet.homogeneous, 4);
        } else {
            write(simd, &mut stores.position, at, jet.position, width);
        }
        if stores.du.is_wanted() {
            write(simd, &mut stores.du, at, jet.derivative(map, 0), width);
        }
        if stores.dv.is_wanted() {
            write(simd, &mut stores.dv, at, jet.derivative(map, 1), width);
        }
        if width == 3 && stores.normal.is_wanted() {
            let (normal, trusted) = jet.normal(map);
            write(simd, &mut stores.normal, at, normal, 3);
            if trusted.any_false() {
                self.doubts.add(simd, map, &mut stores.normal, at, (!trusted).to_bitmask(), t());
            }
        }
    }

    #[inline(always)]
    pub fn finish<S: Simd>(mut self, simd: S) {
        if self.doubts.len > 0 {
            self.doubts.settle(simd, self.map, &mut self.stores.normal);
        }
    }
}

impl<T: Real> Doubts<T> {
    #[cold]
    #[inline(never)]
    fn add<S: Simd>(
        &mut self,
        simd: S,
        map: &Map<T>,
        normals: &mut Store<'_, T>,
        at: usize,
        mut lanes: u64,
        t: [Wide<T, S>; 2],
    ) {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            (self.indices[self.len], self.t[0][self.len], self.t[1][self.len]) =
                (at + lane, t[0][lane], t[1][lane]);
            self.len += 1;
            if self.len == Wide::<T, S>::LEN {
                self.settle(simd, map, normals);
            }
        }
    }

    #[inline(never)]
    fn settle<S: Simd>(&mut self, simd: S, map: &Map<T>, normals: &mut Store<'_, T>) {
        let (len, lanes) = (core::mem::take(&mut self.len), Wide::<T, S>::LEN);
        // Spare lanes repeat a point, so that they cannot prolong the search.
        for t in &mut self.t {
            let first = t[0];
            t[len..].fill(first);
        }
        let [x, y, z] = vectorize!(simd => {
            let [u, v] = [&self.t[0][..lanes], &self.t[1][..lanes]];
            limit::normals(simd, map, [Wide::<T, S>::from_slice(simd, u), Wide::<T, S>::from_slice(simd, v)])
        });
        for lane in 0..len {
            normals.set(self.indices[lane], &[x[lane], y[lane], z[lane]]);
        }
    }
}

/// Writes the first `width` components, a constant once inlined, from entry `at` on.
#[inline(always)]
fn write<T: Real, S: Simd, V: SimdFloat<S, Element = T>>(
    simd: S,
    store: &mut Store<'_, T>,
    at: usize,
    components: [V; 4],
    width: usize,
) {
    match store {
        Store::Absent => {}
        Store::Planar { planes, .. } => {
            for c in 0..width {
                components[c].store_slice(&mut planes[c][at..at + V::LEN]);
            }
        }
        Store::Packed { values, .. } => {
            let (packed, values) =
                (pack(simd, components, width), &mut values[at * width..][..V::LEN * width]);
            for k in 0..width {
                packed[k].store_slice(&mut values[k * V::LEN..][..V::LEN]);
            }
        }
    }
}

/// Interleaves the first `width` vectors: xxxx yyyy zzzz becomes xyzx yzxy zxyz.
#[inline(always)]
fn pack<T: Real, S: Simd, V: SimdFloat<S, Element = T>>(
    simd: S,
    [x, y, z, w]: [V; 4],
    width: usize,
) -> [V; 4] {
    match width {
        1 => [x, y, z, w],
        2 => {
            let (first, second) = x.interleave(y);
            [first, second, z, w]
        }
        3 => {
            // Element e of component c lands in lane (3e + c) mod LEN of some vector. As LEN is a power of two,
            // these lanes all differ, so each component is permuted once, and the rest is blending.
            let placed =
                [place::<T, S, V, 0>(simd, x), place::<T, S, V, 1>(simd, y), place::<T, S, V, 2>(simd, z)];
            [
                blend::<T, S, V, 0>(simd, placed),
                blend::<T, S, V, 1>(simd, placed),
                blend::<T, S, V, 2>(simd, placed),
                w,
            ]
        }
        _ => {
            let ((xz_low, xz_high), (yw_low, yw_high)) = (x.interleave(z), y.interleave(w));
            let ((first, second), (third, fourth)) = (xz_low.interleave(yw_low), xz_high.interleave(yw_high));
            [first, second, third, fourth]
        }
    }
}

#[inline(always)]
fn place<T: Real, S: Simd, V: SimdFloat<S, Element = T>, const COMPONENT: usize>(simd: S, vector: V) -> V {
    let bytes = const {
        let (mut bytes, mut byte, size) = ([0u8; 64], 0, size_of::<T>());
        while byte < V::LEN * size {
            bytes[(3 * (byte / size) + COMPONENT) % V::LEN * size + byte % size] = byte as u8;
            byte += 1;
        }
        bytes
    };
    vector.swizzle_dyn(V::ByteVector::from_slice(simd, &bytes[..V::ByteVector::LEN]))
}

#[inline(always)]
fn blend<T: Real, S: Simd, V: SimdFloat<S, Element = T>, const VECTOR: usize>(
    simd: S,
    [x, y, z]: [V; 3],
) -> V {
    // The lanes in which output vector `VECTOR` holds x; y follows one lane later.
    let every_third = 0x9249_2492_4924_9249_u64 >> (VECTOR * V::LEN % 3);
    let (is_x, is_y) =
        (V::Mask::from_bitmask(simd, every_third), V::Mask::from_bitmask(simd, every_third >> 2));
    is_x.select(x, is_y.select(y, z))
}
