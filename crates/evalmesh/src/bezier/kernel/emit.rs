//! Writing a vector of points to the caller's memory.

use fearless_simd::prelude::*;

use super::doubts::Doubts;
use super::jet::Jet;
use super::pack::pack;
use super::{Wide, cold, has_normals, has_slopes};
use crate::bezier::Real;
use crate::bezier::level::vectorize;
use crate::bezier::map::Map;
use crate::bezier::output::{Store, Stores};

/// The entries that the first `len` lanes of a vector belong to: `at`, `at + stride` and so on.
#[derive(Clone, Copy)]
pub struct Span {
    pub at: usize,
    pub len: usize,
    pub stride: usize,
}

/// Completes sums and stores the results.
///
/// Nothing that is not inlined gets to see the emitter itself, so that it can live in registers.
pub struct Emitter<'a, T> {
    map: &'a Map<T>,
    stores: Stores<'a, T>,
    /// The number of entries in each store.
    len: usize,
    doubts: &'a mut Doubts<T>,
}

impl<'a, T: Real> Emitter<'a, T> {
    #[inline(always)]
    pub fn new(map: &'a Map<T>, stores: Stores<'a, T>, doubts: &'a mut Doubts<T>) -> Self {
        Self { map, len: stores.len(), stores, doubts }
    }

    /// Stores consecutive points from entry `at` on. `rest` gives their number and their normalised parameters.
    ///
    /// Where there is room the spare lanes are stored too, so the entries that follow must be emitted later.
    #[inline(always)]
    pub fn emit<S: Simd, const C: usize, const RATIONAL: bool>(
        &mut self,
        simd: S,
        at: usize,
        sums: [[Wide<T, S>; C]; 3],
        rest: impl Fn() -> (usize, [Wide<T, S>; 2]),
    ) {
        // Calls clobber the vector registers, so on both paths they come last.
        if at < self.len.saturating_sub(Wide::<T, S>::LEN - 1) {
            self.complete::<S, C, RATIONAL, true>(
                simd,
                Span { at, len: Wide::<T, S>::LEN, stride: 1 },
                sums,
                rest,
            );
        } else {
            cold();
            let ([value, du, dv], (len, t)) = (sums, rest());
            let mut copy = Emitter { stores: self.stores.reborrow(), doubts: self.doubts, ..*self };
            copy.emit_last::<S, C, RATIONAL>(simd, Span { at, len, stride: 1 }, &[value, du, dv], &t);
        }
    }

    #[inline(never)]
    fn emit_last<S: Simd, const C: usize, const RATIONAL: bool>(
        &mut self,
        simd: S,
        span: Span,
        sums: &[[Wide<T, S>; C]; 3],
        t: &[Wide<T, S>; 2],
    ) {
        vectorize!(simd => self.emit_apart::<S, C, RATIONAL>(simd, span, *sums, *t));
    }

    /// Stores points one by one, and nothing else.
    #[inline(always)]
    pub fn emit_apart<S: Simd, const C: usize, const RATIONAL: bool>(
        &mut self,
        simd: S,
        span: Span,
        sums: [[Wide<T, S>; C]; 3],
        t: [Wide<T, S>; 2],
    ) {
        let span = Span { len: span.len.min(Wide::<T, S>::LEN), ..span };
        self.complete::<S, C, RATIONAL, false>(simd, span, sums, || (span.len, t));
    }

    #[inline(always)]
    fn complete<S: Simd, const C: usize, const RATIONAL: bool, const WHOLE: bool>(
        &mut self,
        simd: S,
        span: Span,
        sums: [[Wide<T, S>; C]; 3],
        rest: impl Fn() -> (usize, [Wide<T, S>; 2]),
    ) {
        let (map, stores) = (self.map, &mut self.stores);
        let jet = Jet::new(simd, sums, RATIONAL);
        write_jet::<T, S, C, RATIONAL, WHOLE>(simd, stores, span, &jet, &[]);
        macro_rules! derivative {
            ($store:ident, $axis:literal) => {
                if has_slopes(C, RATIONAL) && stores.$store.is_wanted() {
                    let rate = Wide::<T, S>::splat(simd, map.domain[$axis].rate);
                    let derivative = jet.derivative($axis, map.orders[$axis], rate);
                    write::<T, S, WHOLE>(simd, &mut stores.$store, span, derivative, C - RATIONAL as usize);
                }
            };
        }
        derivative!(du, 0);
        derivative!(dv, 1);
        if has_normals(C, RATIONAL) && stores.normal.is_wanted() {
            let (normal, doubtful) = jet.normal(&map.noise);
            write::<T, S, WHOLE>(simd, &mut stores.normal, span, normal, 3);
            if doubtful != 0 {
                let ((len, t), normals) = (rest(), &mut stores.normal.reborrow());
                self.doubts.add(simd, (map, normals), [span.at, span.stride], doubtful & ((1 << len) - 1), t);
            }
        }
    }

    #[inline(always)]
    pub fn finish<S: Simd>(mut self, simd: S) {
        if !self.doubts.is_empty() {
            self.doubts.settle(simd, self.map, &mut self.stores.normal.reborrow());
        }
    }
}

/// Writes the positions, and any `derivatives` that are given: along u, and then along v.
#[inline(always)]
pub fn write_jet<T: Real, S: Simd, const C: usize, const RATIONAL: bool, const WHOLE: bool>(
    simd: S,
    stores: &mut Stores<'_, T>,
    span: Span,
    jet: &Jet<Wide<T, S>>,
    derivatives: &[[Wide<T, S>; 4]],
) {
    let width = C - RATIONAL as usize;
    if stores.position.is_homogeneous() {
        write::<T, S, WHOLE>(simd, &mut stores.position, span, jet.homogeneous, 4);
    } else {
        write::<T, S, WHOLE>(simd, &mut stores.position, span, jet.position, width);
    }
    if let Some(&du) = derivatives.first() {
        write::<T, S, WHOLE>(simd, &mut stores.du, span, du, width);
    }
    if let Some(&dv) = derivatives.get(1) {
        write::<T, S, WHOLE>(simd, &mut stores.dv, span, dv, width);
    }
}

/// Writes the first `width` components, a constant once inlined: as `WHOLE` vectors, or else lane by lane.
#[inline(always)]
pub fn write<T: Real, S: Simd, const WHOLE: bool>(
    simd: S,
    store: &mut Store<'_, T>,
    Span { at, len, stride }: Span,
    components: [Wide<T, S>; 4],
    width: usize,
) {
    let lanes = Wide::<T, S>::LEN;
    match store {
        Store::Absent => {}
        Store::Planar { .. } if crate::COMPACT => unreachable!("a compact build has no planar output"),
        Store::Planar { planes, .. } if WHOLE => {
            for c in 0..width {
                components[c].store_slice(&mut planes[c][at..at + lanes]);
            }
        }
        Store::Packed { values, .. } if WHOLE => {
            let (packed, values) =
                (pack(simd, components, width), &mut values[at * width..(at + lanes) * width]);
            for k in 0..width {
                packed[k].store_slice(&mut values[k * lanes..][..lanes]);
            }
        }
        Store::Planar { planes, .. } => {
            for lane in 0..len {
                for c in 0..width {
                    planes[c][at + lane * stride] = components[c][lane];
                }
            }
        }
        Store::Packed { values, .. } => {
            let values = &mut values[at * width..];
            for lane in 0..len {
                let point = &mut values[lane * stride * width..][..width];
                for c in 0..width {
                    point[c] = components[c][lane];
                }
            }
        }
    }
}
