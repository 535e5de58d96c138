use alloc::vec::Vec;

use super::kernel::{self, Parameters};
use super::map::{Kind, Map, Source, check_orders};
use super::{Error, Grid, Level, Output, Real};

/// A tensor-product Bézier patch whose points have `N` components: 1 to 4, or 1 to 3 and a weight.
///
/// Its domain is the unit square unless [`with_domain`](Self::with_domain) gives it another.
#[derive(Clone, Debug)]
pub struct Patch<T = f32, const N: usize = 3>(pub(crate) Map<T>);

/// All that is known of a surface at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample<T> {
    /// The point on the surface.
    pub position: [T; 3],
    /// The unit normal.
    pub normal: [T; 3],
    /// The derivative with respect to u.
    pub du: [T; 3],
    /// The derivative with respect to v.
    pub dv: [T; 3],
}

impl<T: Real, const N: usize> Patch<T, N> {
    const POLYNOMIAL: Kind = {
        assert!(1 <= N && N <= 4, "a point has 1 to 4 components");
        Kind { components: N, rational: false }
    };
    const RATIONAL: Kind = {
        assert!(1 <= N && N <= 3, "a weighted point has 1 to 3 components");
        Kind { components: N + 1, rational: true }
    };

    /// A polynomial patch. With `orders` `[m, n]`, control point (i, j) is `points[i * n + j]`.
    pub fn new(orders: [usize; 2], points: &[[T; N]]) -> Result<Self, Error> {
        check_count(orders, points.len())?;
        Self::strided(orders, [orders[1] * N, N], points.as_flattened())
    }

    /// A rational patch, from plain points and their weights. The weights are multiplied in for you.
    ///
    /// ```
    /// # use evalmesh::bezier::Patch;
    /// // A quarter of a cylinder of radius 5.
    /// let points = [[5., 0., 0.], [5., 0., 1.], [5., 5., 0.], [5., 5., 1.], [0., 5., 0.], [0., 5., 1.]];
    /// let wall = Patch::rational([3, 2], &points, &[1., 1., 1., 1., 2., 2.])?;
    /// assert_eq!(wall.point(0.5, 1.), [3., 4., 1.]);
    /// # Ok::<(), evalmesh::bezier::Error>(())
    /// ```
    pub fn rational(orders: [usize; 2], points: &[[T; N]], weights: &[T]) -> Result<Self, Error> {
        check_count(orders, points.len())?;
        if weights.len() != points.len() {
            return Err(Error::WeightCount { expected: points.len(), found: weights.len() });
        }
        let weighted =
            points.iter().zip(weights).flat_map(|(point, &w)| point.map(|x| x * w).into_iter().chain([w]));
        Self::homogeneous(orders, [orders[1] * (N + 1), N + 1], &weighted.collect::<Vec<T>>())
    }

    /// A polynomial patch whose point (i, j) is the `N` values from `values[i * strides[0] + j * strides[1]]` on.
    pub fn strided(orders: [usize; 2], strides: [usize; 2], values: &[T]) -> Result<Self, Error> {
        Map::new(Source { kind: Self::POLYNOMIAL, orders, strides, values }).map(Self)
    }

    /// A rational patch, from points of `N + 1` values such as (wx, wy, wz, w), laid out as for
    /// [`strided`](Self::strided).
    pub fn homogeneous(orders: [usize; 2], strides: [usize; 2], values: &[T]) -> Result<Self, Error> {
        Map::new(Source { kind: Self::RATIONAL, orders, strides, values }).map(Self)
    }

    /// Sets the parameters at the two ends of each axis. They may descend.
    pub fn with_domain(mut self, u: [T; 2], v: [T; 2]) -> Result<Self, Error> {
        self.0.set_domain(0, u)?;
        self.0.set_domain(1, v)?;
        Ok(self)
    }

    /// Evaluates on the given instruction set instead of the best.
    #[must_use]
    pub fn with_level(mut self, level: Level) -> Self {
        self.0.level = level;
        self
    }

    /// Replaces the control points in place, with no allocation, as for each frame of an animation.
    ///
    /// `values` holds the points end to end, v fastest: `N` values each, or `N + 1` in homogeneous form if the
    /// patch is rational.
    #[inline]
    pub fn set_points(&mut self, values: &[T]) -> Result<(), Error> {
        let (kind, orders) = (self.0.kind, self.0.orders);
        let source = Source { kind, orders, strides: [orders[1] * kind.components, kind.components], values };
        source.check()?;
        if values.len() != orders[0] * source.strides[0] {
            check_count(orders, values.len().div_ceil(kind.components))?;
        }
        T::load(&mut self.0, &source);
        Ok(())
    }

    /// The number of control points along u and along v.
    pub fn orders(&self) -> [usize; 2] {
        self.0.orders
    }

    /// The parameters at the two ends of u, and of v.
    pub fn domain(&self) -> [[T; 2]; 2] {
        self.0.domain.map(|domain| domain.ends)
    }

    /// Whether the control points have weights.
    pub fn is_rational(&self) -> bool {
        self.0.kind.rational
    }

    /// Each control point, v fastest, as a plain point and its weight, which is 1 in a polynomial patch.
    ///
    /// A point of weight zero lies at infinity, so its coordinates are not finite.
    pub fn control_points(&self) -> impl ExactSizeIterator<Item = ([T; N], T)> + DoubleEndedIterator + Clone {
        let rational = self.is_rational();
        self.weighted_points().map(move |(point, w)| (if rational { point.map(|x| x / w) } else { point }, w))
    }

    /// Each control point, v fastest, in homogeneous form: multiplied by its weight, and that weight.
    pub fn weighted_points(
        &self,
    ) -> impl ExactSizeIterator<Item = ([T; N], T)> + DoubleEndedIterator + Clone {
        let rational = self.is_rational();
        self.0
            .points()
            .iter()
            .map(move |&point| (leading(point), if rational { point[N % 4] } else { T::ONE }))
    }

    /// The value at (u, v).
    #[inline]
    pub fn point(&self, u: T, v: T) -> [T; N] {
        leading(self.0.value(u, v).position)
    }

    /// The derivatives with respect to u and to v.
    #[inline]
    pub fn derivatives(&self, u: T, v: T) -> [[T; N]; 2] {
        let point = self.0.point(u, v);
        [leading(point.du), leading(point.dv)]
    }

    /// Evaluates at scattered `[u, v]` pairs.
    pub fn eval_points(&self, parameters: &[[T; 2]], mut output: Output<'_, T, N>) -> Result<(), Error> {
        output.0.check(parameters.len())?;
        kernel::scatter(&self.0, Parameters::Pairs(parameters), &mut output.0);
        Ok(())
    }

    /// Evaluates at every point of a grid, v fastest.
    #[inline]
    pub fn eval_grid(&self, grid: &mut Grid<T>, output: Output<'_, T, N>) -> Result<(), Error> {
        Self::eval_grids(core::slice::from_ref(self), grid, output)
    }

    /// Evaluates many patches on one grid, each after the last in `output`.
    ///
    /// Prefer this to a loop: patches that are each too small to share among threads may be enough together.
    #[inline]
    pub fn eval_grids(
        patches: &[Self],
        grid: &mut Grid<T>,
        mut output: Output<'_, T, N>,
    ) -> Result<(), Error> {
        output.0.check(grid.len().checked_mul(patches.len()).ok_or(Error::TooLarge)?)?;
        grid.evaluate(patches.len(), |index| &patches[index].0, &mut output.0);
        Ok(())
    }
}

impl<T: Real> Patch<T, 3> {
    /// The position, unit normal and derivatives at (u, v).
    #[inline]
    pub fn sample(&self, u: T, v: T) -> Sample<T> {
        let point = self.0.point(u, v);
        Sample {
            position: leading(point.position),
            normal: leading(point.normal),
            du: leading(point.du),
            dv: leading(point.dv),
        }
    }

    /// The positions and unit normals on a [uniform grid](Grid::uniform), v fastest, in new vectors.
    #[expect(
        clippy::type_complexity,
        reason = "two plain vectors are simpler to use than a type that names them"
    )]
    pub fn grid(&self, u_segments: usize, v_segments: usize) -> Result<(Vec<[T; 3]>, Vec<[T; 3]>), Error> {
        vertices([u_segments, v_segments], |grid, output| self.eval_grid(grid, output))
    }
}

/// The positions and normals that `evaluate` gives on a uniform grid.
pub fn vertices<T: Real, E: From<Error>>(
    [u_segments, v_segments]: [usize; 2],
    evaluate: impl FnOnce(&mut Grid<T>, Output<'_, T>) -> Result<(), E>,
) -> Result<Vertices<T>, E> {
    let mut grid = Grid::uniform(u_segments, v_segments)?;
    let (mut positions, mut normals) = (zeros(grid.len())?, zeros(grid.len())?);
    evaluate(&mut grid, Output::new().positions(&mut positions).normals(&mut normals))?;
    Ok((positions, normals))
}

type Vertices<T> = (Vec<[T; 3]>, Vec<[T; 3]>);

fn check_count(orders: [usize; 2], found: usize) -> Result<(), Error> {
    check_orders(orders)?;
    let expected = orders[0] * orders[1];
    if found == expected { Ok(()) } else { Err(Error::PointCount { expected, found }) }
}

#[inline(always)]
pub fn leading<T: Copy, const N: usize>(components: [T; 4]) -> [T; N] {
    core::array::from_fn(|c| components[c])
}

pub fn zeros<T: Real, const N: usize>(len: usize) -> Result<Vec<[T; N]>, Error> {
    let mut points = Vec::new();
    points.try_reserve_exact(len).map_err(|_| Error::TooLarge)?;
    points.resize(len, [T::ZERO; N]);
    Ok(points)
}
