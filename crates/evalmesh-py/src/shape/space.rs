//! What the core's types allow only in some dimensions.

use evalmesh::bezier::{Curve, Output, Patch, Real};
use evalmesh::nurbs::Error;

use super::Member;

/// Stands for the space of `N` dimensions in a bound, as `Space: Has<N>`.
pub struct Space;

pub trait Has<const N: usize> {
    /// A rational Bézier curve or patch.
    fn rational<T: Real>(counts: &[usize], values: &[T]) -> Result<Member<T, N>, Error> {
        Ok(match *counts {
            [m, n] => Member::Patch(Patch::homogeneous([m, n], [n * (N + 1), N + 1], values)?),
            _ => Member::Curve(Curve::homogeneous(counts[0], N + 1, values)?),
        })
    }

    /// Asks for normals, where there are any.
    fn with_normals<'a, T>(output: Output<'a, T, N>, _: &'a mut [[T; N]]) -> Output<'a, T, N> {
        output
    }
}

impl Has<1> for Space {}

impl Has<2> for Space {}

impl Has<3> for Space {
    fn with_normals<'a, T>(output: Output<'a, T, 3>, normals: &'a mut [[T; 3]]) -> Output<'a, T, 3> {
        output.normals(normals)
    }
}

impl Has<4> for Space {
    fn rational<T: Real>(_: &[usize], _: &[T]) -> Result<Member<T, 4>, Error> {
        Err(Error::TooManyComponents)
    }
}
