//! The one evaluation kernel, generic over precision, component count and vector type.
//!
//! Every value is `Σⱼ Bⱼ(v) · (Σᵢ Bᵢ(u) · Rᵢⱼ)`, summed in that order by [`sum::combine`] over the weights of
//! [`sum::basis`], and completed by [`jet`]. The drivers differ only in what a vector's lanes hold and in
//! which sums they can reuse, which is why they agree bit for bit:
//!
//! | Driver | Lanes | Reuses |
//! | --- | --- | --- |
//! | [`point`] | the components of one point | nothing |
//! | [`batch`] | unrelated points | nothing |
//! | [`assorted`] | both in turn, as each point has a patch of its own | nothing |
//! | [`chain`] | points of a curve | the weights, from one curve to the next |
//! | [`grid`] | consecutive grid points | the weights, and the inner sums of each row |
//!
//! Whatever handles vectors is `#[inline(always)]`, closures included, and loops by index: code is compiled for
//! an instruction set only once it is inlined into the function that `dispatch!` makes for that set.

#![allow(clippy::needless_range_loop, clippy::redundant_closure)]

mod assorted;
mod batch;
mod chain;
mod doubts;
mod emit;
mod frame;
mod grid;
mod jet;
mod limit;
mod pack;
mod point;
mod series;
mod sum;
mod table;

use core::ops::Range;

use fearless_simd::prelude::*;

pub use assorted::Place;
pub use batch::{Parameters, scatter};
pub use chain::Chain;
pub use grid::{Cell, Workspace};
pub use limit::Noise;
pub use point::Point;
pub use table::Table;

use super::map::{Map, Source};
use super::output::{PACKED, Stores};
use super::real::Float;
use crate::COMPACT;

/// The widest vector of `T` at level `S`.
type Wide<T, S> = <T as SimdFloatElement>::Native<S>;

/// The most lanes that a [`Wide`] vector has.
pub const MAX_LANES: usize = 16;

/// Whether common orders and layouts get code of their own. A target with no SIMD is more likely short of room.
pub const SPECIALISE: bool =
    !COMPACT && cfg!(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"));

/// The same for the commonest of all: bicubics, and packed positions and normals.
pub const SPECIALISE_COMMONEST: bool = SPECIALISE || COMPACT;

/// Whether a layout gets code of its own. Bicubics do too, when they are stored in it.
#[inline(always)]
const fn specialises(layout: u8) -> bool {
    SPECIALISE || SPECIALISE_COMMONEST && layout == PACKED
}

/// Whether the points of a map with so many stored components are in three dimensions.
const fn has_normals(components: usize, rational: bool) -> bool {
    components - rational as usize == 3
}

/// Whether there is code for the derivatives of such a map.
const fn has_slopes(components: usize, rational: bool) -> bool {
    !COMPACT || has_normals(components, rational)
}

/// Marks the branch that calls it as rare.
#[cold]
fn cold() {}

/// Runs `$body` with the constants `C` and `RATIONAL` set from a map's kind.
macro_rules! for_kind {
    ($kind:expr => $body:expr) => {
        $crate::bezier::kernel::for_kind!(
            $kind => $body; (1, false) (2, false) (3, false) (4, false) (2, true) (3, true) (4, true)
        )
    };
    ($kind:expr => $body:expr; $(($components:literal, $rational:literal))*) => {
        match ($kind.components, $kind.rational) {
            $(($components, $rational) if const { !$crate::COMPACT || !$rational || $components == 4 } => {
                const C: usize = $components;
                const RATIONAL: bool = $rational;
                $body
            })*
            _ => unreachable!("a map has 1 to 4 components, or 2 to 4 with a weight"),
        }
    };
}
use for_kind;

/// Runs `$body` with the constant `LAYOUT` set from the stores if `$specialised`, and to `ANY` if not.
macro_rules! for_layout {
    ($stores:expr, $specialised:expr => $body:expr) => {
        $crate::bezier::kernel::for_layout!($stores.layout(), $specialised => $body; PLANAR PACKED)
    };
    ($layout:expr, $specialised:expr => $body:expr; $($common:ident)*) => {
        match $layout {
            $($crate::bezier::output::$common
                if const { $specialised && $crate::bezier::kernel::specialises($crate::bezier::output::$common) } =>
            {
                const LAYOUT: u8 = $crate::bezier::output::$common;
                $body
            })*
            _ => {
                const LAYOUT: u8 = $crate::bezier::output::ANY;
                $body
            }
        }
    };
}
use for_layout;

/// The kernel's entry points. Being free of generics, they are compiled once, here, and not in each user's crate.
pub trait Kernel: Float {
    /// Replaces a map's control points with those of a source that has been checked.
    fn load(map: &mut Map<Self>, source: &Source<'_, Self>);
    /// The position and homogeneous position at one point. The other fields are zero.
    fn value(map: &Map<Self>, u: Self, v: Self) -> Point<Self>;
    /// Everything at one point.
    fn point(map: &Map<Self>, u: Self, v: Self) -> Point<Self>;
    /// The parameters in `part`, into `stores` from entry `at` on.
    fn batch(
        map: &Map<Self>,
        parameters: Parameters<'_, Self>,
        part: Range<usize>,
        stores: &mut Stores<'_, Self>,
        at: usize,
    );
    /// Points that each have their own patch, into `stores` from entry `at` on.
    fn assorted(places: &[Place<'_, Self>], stores: &mut Stores<'_, Self>, at: usize);
    /// The parameters in `part`, on each curve in turn.
    fn chain(
        chain: &Chain<'_, Self>,
        parameters: Parameters<'_, Self>,
        part: Range<usize>,
        stores: &mut Stores<'_, Self>,
    );
    /// The position at one point of a curve, or else the derivative.
    fn on_chain(chain: &Chain<'_, Self>, u: Self, derivative: bool) -> [Self; 4];
    /// A cell of a grid, into `stores`, where its first row starts at entry `at`.
    fn grid(
        map: &Map<Self>,
        cell: &Cell<'_, Self>,
        workspace: &mut Workspace<Self>,
        stores: &mut Stores<'_, Self>,
        at: usize,
    );
}

macro_rules! kernel {
    ($float:ty) => {
        impl Kernel for $float {
            #[inline(never)]
            fn load(map: &mut Map<Self>, source: &Source<'_, Self>) {
                map.load(source);
            }

            #[inline(never)]
            fn value(map: &Map<Self>, u: Self, v: Self) -> Point<Self> {
                point::evaluate::<Self, false>(map, u, v)
            }

            #[inline(never)]
            fn point(map: &Map<Self>, u: Self, v: Self) -> Point<Self> {
                point::evaluate::<Self, true>(map, u, v)
            }

            #[inline(never)]
            fn batch(
                map: &Map<Self>,
                parameters: Parameters<'_, Self>,
                part: Range<usize>,
                stores: &mut Stores<'_, Self>,
                at: usize,
            ) {
                batch::evaluate(map, parameters, part, stores, at);
            }

            #[inline(never)]
            fn assorted(places: &[Place<'_, Self>], stores: &mut Stores<'_, Self>, at: usize) {
                assorted::evaluate(places, stores, at);
            }

            #[inline(never)]
            fn chain(
                chain: &Chain<'_, Self>,
                parameters: Parameters<'_, Self>,
                part: Range<usize>,
                stores: &mut Stores<'_, Self>,
            ) {
                chain::evaluate(chain, parameters, part, stores);
            }

            #[inline(never)]
            fn on_chain(chain: &Chain<'_, Self>, u: Self, derivative: bool) -> [Self; 4] {
                chain::point(chain, u, derivative)
            }

            #[inline(never)]
            fn grid(
                map: &Map<Self>,
                cell: &Cell<'_, Self>,
                workspace: &mut Workspace<Self>,
                stores: &mut Stores<'_, Self>,
                at: usize,
            ) {
                grid::evaluate(map, cell, workspace, stores, at);
            }
        }
    };
}

kernel!(f32);
kernel!(f64);
