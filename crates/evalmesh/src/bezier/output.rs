//! The caller's memory that results go into.

use alloc::vec::Vec;

use super::{Error, Real};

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
pub struct Output<'a, T, const N: usize = 3>(pub(crate) Stores<'a, T>);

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

    /// The number of entries, unless the store is absent.
    #[inline(always)]
    fn len(&self) -> Option<usize> {
        match self {
            Self::Absent => None,
            Self::Packed { values, width: 3 } => Some(values.len() / 3),
            Self::Packed { values, width } => Some(values.len() >> width.trailing_zeros()),
            Self::Planar { planes, .. } => Some(planes[0].len()),
        }
    }

    #[inline]
    pub(super) fn set<const N: usize>(&mut self, entry: usize, point: [T; N]) {
        match self {
            Self::Absent => {}
            Self::Packed { values, .. } => values.as_chunks_mut().0[entry] = point,
            Self::Planar { planes, .. } => {
                planes.iter_mut().zip(point).for_each(|(plane, x)| plane[entry] = x)
            }
        }
    }

    #[inline]
    fn check(&self, expected: usize) -> Result<(), Error> {
        let wrong = match self {
            Self::Planar { planes, width } => {
                planes[..*width].iter().map(|p| p.len()).find(|&n| n != expected)
            }
            _ => self.len().filter(|&len| len != expected),
        };
        wrong.map_or(Ok(()), |found| Err(Error::OutputLength { expected, found }))
    }

    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Store<'_, T> {
        match self {
            Self::Absent => Store::Absent,
            Self::Packed { values, width } => Store::Packed { values, width: *width },
            Self::Planar { planes: [x, y, z, w], width } => {
                Store::Planar { planes: [x, y, z, w], width: *width }
            }
        }
    }

    #[inline(always)]
    fn known<const LAYOUT: u8>(&mut self, len: usize) -> Store<'_, T> {
        match (LAYOUT, self) {
            (PLANAR, Self::Planar { planes: [x, y, z, _], .. }) => {
                Store::Planar { planes: [&mut x[..len], &mut y[..len], &mut z[..len], &mut []], width: 3 }
            }
            (PACKED, Self::Packed { values, .. }) => {
                Store::Packed { values: &mut values[..3 * len], width: 3 }
            }
            _ => unreachable!("the store has another layout"),
        }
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

/// The layouts that get loops of their own: positions and normals alone, both planar or both packed.
pub const PLANAR: u8 = 0;
pub const PACKED: u8 = 1;
/// Any layout at all.
pub const ANY: u8 = 2;

impl<T> Stores<'_, T> {
    #[inline(always)]
    pub(super) fn layout(&self) -> u8 {
        use Store::*;
        match (&self.position, &self.normal, &self.du, &self.dv) {
            (Planar { .. }, Planar { .. }, Absent, Absent) => PLANAR,
            (Packed { width: 3, .. }, Packed { .. }, Absent, Absent) => PACKED,
            _ => ANY,
        }
    }

    /// The same stores, rebuilt from their [`layout`](Self::layout) so that the compiler knows their variants, and
    /// that their lengths are equal. A loop over them then has no branch but one bounds check.
    #[inline(always)]
    pub(super) fn known<const LAYOUT: u8>(&mut self) -> Stores<'_, T> {
        if LAYOUT == ANY {
            return self.reborrow();
        }
        let len = self.len();
        let (position, normal) = (self.position.known::<LAYOUT>(len), self.normal.known::<LAYOUT>(len));
        Stores { position, normal, du: Store::Absent, dv: Store::Absent }
    }

    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Stores<'_, T> {
        let Self { position, normal, du, dv } = self;
        Stores {
            position: position.reborrow(),
            normal: normal.reborrow(),
            du: du.reborrow(),
            dv: dv.reborrow(),
        }
    }

    #[inline(always)]
    pub(super) fn wants_slopes(&self) -> bool {
        self.normal.is_wanted() || self.du.is_wanted() || self.dv.is_wanted()
    }

    /// The number of entries in each store that is wanted.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.position.len().or_else(|| self.normal.len().or(self.du.len()).or(self.dv.len())).unwrap_or(0)
    }

    /// Each slice of memory, and how many of its values an entry takes.
    pub(super) fn slices(&mut self) -> impl Iterator<Item = (&mut [T], usize)> {
        [&mut self.position, &mut self.normal, &mut self.du, &mut self.dv].into_iter().flat_map(|store| {
            let (slices, size) = match store {
                Store::Absent => (&mut [][..], 0),
                Store::Packed { values, width } => (core::slice::from_mut(values), *width),
                Store::Planar { planes, width } => (&mut planes[..*width], 1),
            };
            slices.iter_mut().map(move |slice| (&mut **slice, size))
        })
    }

    /// Stores of `len` entries in other memory, which want the same in the same layouts.
    pub(super) fn alike<'m>(&mut self, len: usize, memory: &'m mut Vec<T>) -> Stores<'m, T>
    where
        T: Real,
    {
        let needed = len * self.slices().map(|(_, size)| size).sum::<usize>();
        memory.resize(needed.max(memory.len()), T::ZERO);
        let mut memory = &mut memory[..];
        let mut slice = |size: usize| memory.split_off_mut(..len * size).unwrap_or_default();
        let [position, normal, du, dv] =
            [&self.position, &self.normal, &self.du, &self.dv].map(|store| match *store {
                Store::Absent => Store::Absent,
                Store::Packed { width, .. } => Store::Packed { values: slice(width), width },
                Store::Planar { width, .. } => {
                    Store::Planar { planes: core::array::from_fn(|c| slice(usize::from(c < width))), width }
                }
            });
        Stores { position, normal, du, dv }
    }

    /// Refuses what only a surface has.
    #[inline]
    pub fn check_curve(&self) -> Result<(), Error> {
        if self.normal.is_wanted() || self.dv.is_wanted() { Err(Error::NotASurface) } else { Ok(()) }
    }

    #[inline]
    pub fn check(&self, count: usize) -> Result<(), Error> {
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
