//! The caller's memory that results go into.

use alloc::vec::Vec;

use super::Error;

/// Memory for one quantity, with exactly one entry for each point evaluated.
///
/// A `&mut` slice, array or vector of `[T; N]` converts to a *packed* target: xyz xyz xyz.
/// `N` separate slices convert to a *planar* one: xxx, yyy, zzz. Planar is a little faster.
#[derive(Debug)]
pub struct Target<'a, T, const N: usize>(Store<'a, T>);

impl<'a, T, const N: usize> From<&'a mut [[T; N]]> for Target<'a, T, N> {
    fn from(points: &'a mut [[T; N]]) -> Self {
        Self(Store::packed(points))
    }
}

impl<'a, T, const N: usize, const LEN: usize> From<&'a mut [[T; N]; LEN]> for Target<'a, T, N> {
    fn from(points: &'a mut [[T; N]; LEN]) -> Self {
        Self(Store::packed(points))
    }
}

impl<'a, T, const N: usize> From<&'a mut Vec<[T; N]>> for Target<'a, T, N> {
    fn from(points: &'a mut Vec<[T; N]>) -> Self {
        Self(Store::packed(points))
    }
}

impl<'a, T, const N: usize> From<[&'a mut [T]; N]> for Target<'a, T, N> {
    fn from(components: [&'a mut [T]; N]) -> Self {
        let mut components = components.into_iter();
        Self(Store::Planar {
            planes: core::array::from_fn(|_| components.next().unwrap_or_default()),
            width: N,
        })
    }
}

/// Which quantities to compute, and where to put each. Those not named cost nothing.
#[derive(Debug)]
#[must_use]
pub struct Output<'a, T, const N: usize = 3>(pub(super) Stores<'a, T>);

impl<'a, T, const N: usize> Output<'a, T, N> {
    /// An output that asks for nothing yet.
    pub fn new() -> Self {
        Self(Stores::default())
    }

    /// Asks for the values of the map; those of a rational map are divided by the weight.
    pub fn positions(mut self, target: impl Into<Target<'a, T, N>>) -> Self {
        self.0.position = target.into().0;
        self
    }

    /// Asks for the derivatives with respect to u, which is also the parameter of a curve.
    pub fn du(mut self, target: impl Into<Target<'a, T, N>>) -> Self {
        self.0.du = target.into().0;
        self
    }

    /// Asks for the derivatives of a patch with respect to v.
    pub fn dv(mut self, target: impl Into<Target<'a, T, N>>) -> Self {
        self.0.dv = target.into().0;
        self
    }
}

impl<'a, T> Output<'a, T, 3> {
    /// Asks for the unit normals of a patch.
    pub fn normals(mut self, target: impl Into<Target<'a, T, 3>>) -> Self {
        self.0.normal = target.into().0;
        self
    }
}

impl<T, const N: usize> Default for Output<'_, T, N> {
    fn default() -> Self {
        Self::new()
    }
}

/// A [`Target`] whose number of components is known at run time.
///
/// A packed store four wide takes any map's values in homogeneous form: those of a rational map undivided,
/// and shorter ones completed from (0, 0, 0, 1).
#[derive(Debug)]
pub enum Store<'a, T> {
    Absent,
    Packed { values: &'a mut [T], width: usize },
    Planar { planes: [&'a mut [T]; 4], width: usize },
}

impl<'a, T> Store<'a, T> {
    pub fn packed<const N: usize>(points: &'a mut [[T; N]]) -> Self {
        Self::Packed { values: points.as_flattened_mut(), width: N }
    }

    #[inline(always)]
    pub fn is_wanted(&self) -> bool {
        !matches!(self, Self::Absent)
    }

    #[inline(always)]
    pub(super) fn is_homogeneous(&self) -> bool {
        matches!(self, Self::Packed { width: 4, .. })
    }

    /// Writes the leading components of `point` to entry `index`.
    #[inline]
    pub(super) fn set(&mut self, index: usize, point: &[T])
    where
        T: Copy,
    {
        match self {
            Self::Absent => {}
            Self::Packed { values, width } => {
                values[index * *width..][..*width].iter_mut().zip(point).for_each(|(to, from)| *to = *from);
            }
            Self::Planar { planes, width } => {
                planes[..*width].iter_mut().zip(point).for_each(|(to, from)| to[index] = *from);
            }
        }
    }

    #[inline]
    fn check(&self, expected: usize) -> Result<(), Error> {
        let wrong = match self {
            Self::Absent => None,
            Self::Packed { values, width } => {
                (expected.checked_mul(*width) != Some(values.len())).then(|| values.len() / width)
            }
            Self::Planar { planes, width } => {
                planes[..*width].iter().map(|p| p.len()).find(|&n| n != expected)
            }
        };
        wrong.map_or(Ok(()), |found| Err(Error::OutputLength { expected, found }))
    }

    /// Splits off the first `count` entries.
    fn take(&mut self, count: usize) -> Self {
        let front = |values: &mut &'a mut [T], len: usize| values.split_off_mut(..len).unwrap_or_default();
        match self {
            Self::Absent => Self::Absent,
            Self::Packed { values, width } => {
                Self::Packed { values: front(values, count * *width), width: *width }
            }
            Self::Planar { planes, width } => {
                Self::Planar { planes: planes.each_mut().map(|plane| front(plane, count)), width: *width }
            }
        }
    }
}

/// An [`Output`] whose number of components is known at run time.
#[derive(Debug)]
pub struct Stores<'a, T> {
    pub position: Store<'a, T>,
    pub normal: Store<'a, T>,
    pub du: Store<'a, T>,
    pub dv: Store<'a, T>,
}

impl<T> Default for Stores<'_, T> {
    fn default() -> Self {
        Self { position: Store::Absent, normal: Store::Absent, du: Store::Absent, dv: Store::Absent }
    }
}

impl<T> Stores<'_, T> {
    #[inline(always)]
    pub(super) fn wants_slopes(&self) -> bool {
        self.normal.is_wanted() || self.du.is_wanted() || self.dv.is_wanted()
    }

    #[inline]
    pub(super) fn check(&self, count: usize) -> Result<(), Error> {
        self.position.check(count)?;
        self.normal.check(count)?;
        self.du.check(count)?;
        self.dv.check(count)
    }

    /// Splits off the first `count` entries.
    pub fn take(&mut self, count: usize) -> Self {
        Self {
            position: self.position.take(count),
            normal: self.normal.take(count),
            du: self.du.take(count),
            dv: self.dv.take(count),
        }
    }
}
