//! From a vector for each component to packed points, and back.

use fearless_simd::prelude::*;

use super::{MAX_LANES, Wide};
use crate::bezier::Real;

/// The first `C` components of as many points as a vector has lanes.
#[inline(always)]
pub fn unpack<T: Real, S: Simd, const C: usize>(simd: S, points: &[[T; 4]; MAX_LANES]) -> [Wide<T, S>; C] {
    let (lanes, zero) = (Wide::<T, S>::LEN, Wide::<T, S>::splat(simd, T::ZERO));
    let (mut packed, mut components) = ([zero; 4], [zero; C]);
    for k in 0..4 {
        packed[k] = Wide::<T, S>::from_slice(simd, &points.as_flattened()[k * lanes..][..lanes]);
    }
    let (low, high) = (packed[0].deinterleave(packed[1]), packed[2].deinterleave(packed[3]));
    let ((x, z), (y, w)) = (low.0.deinterleave(high.0), low.1.deinterleave(high.1));
    components.copy_from_slice(&[x, y, z, w][..C]);
    components
}

/// Interleaves the first `width` vectors: xxxx yyyy zzzz becomes xyzx yzxy zxyz.
#[inline(always)]
pub fn pack<T: Real, S: Simd, V: SimdFloat<S, Element = T>>(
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
    // WebAssembly's `select` takes three instructions and a mask, but a shuffle like this becomes a blend.
    if cfg!(target_feature = "simd128") {
        return V::from_fn(simd, |lane| [x, y, z][(VECTOR * V::LEN + lane) % 3][lane]);
    }
    let (is_x, is_y) =
        (V::Mask::from_bitmask(simd, every_third), V::Mask::from_bitmask(simd, every_third >> 2));
    is_x.select(x, is_y.select(y, z))
}
