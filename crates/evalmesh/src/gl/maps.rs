//! The eighteen maps, their enable flags, and which of them take effect.

use super::enums::*;
use super::{Attributes, Error};
use crate::bezier::{Domain, Kind, Level, MAX_ORDER, Map, Real, Source};

/// What each target of one dimension holds at first, in the order of their enums.
const INITIAL_POINTS: [&[f32]; 9] = [
    &[1., 1., 1., 1.],
    &[1.],
    &[0., 0., 1.],
    &[0.],
    &[0., 0.],
    &[0., 0., 0.],
    &[0., 0., 0., 1.],
    &[0., 0., 0.],
    &[0., 0., 0., 1.],
];

/// Whether a call concerns the `MAP1` or the `MAP2` state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Curve,
    Surface,
}

/// One of the eighteen map targets.
#[derive(Clone, Copy)]
pub struct Target {
    pub dimension: Dimension,
    /// The offset of its enum from that of `COLOR_4`.
    place: usize,
}

impl Target {
    #[inline]
    pub fn new(target: Enum) -> Result<Self, Error> {
        let (dimension, first) = match target {
            MAP1_COLOR_4..=MAP1_VERTEX_4 => (Dimension::Curve, MAP1_COLOR_4),
            MAP2_COLOR_4..=MAP2_VERTEX_4 => (Dimension::Surface, MAP2_COLOR_4),
            _ => return Err(Error::Enum(target)),
        };
        Ok(Self { dimension, place: (target - first) as usize })
    }

    #[inline]
    fn kind(self) -> Kind {
        Kind { components: INITIAL_POINTS[self.place].len(), rational: self.place == place(MAP1_VERTEX_4) }
    }
}

#[inline(always)]
const fn place(curve_target: Enum) -> usize {
    (curve_target - MAP1_COLOR_4) as usize
}

/// Whether `glEnable` of this value is the evaluators' business: it is a map target, or [`AUTO_NORMAL`].
#[inline(always)]
pub fn is_capability(value: Enum) -> bool {
    value == AUTO_NORMAL || Target::new(value).is_ok()
}

/// The nineteen enable flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    /// For each dimension, a bit for each place.
    maps: [u16; 2],
    auto_normal: bool,
}

impl Flags {
    pub fn get(self, capability: Enum) -> Result<bool, Error> {
        if capability == AUTO_NORMAL {
            return Ok(self.auto_normal);
        }
        Target::new(capability).map(|target| self.maps[target.dimension as usize] >> target.place & 1 == 1)
    }

    pub fn set(&mut self, capability: Enum, on: bool) -> Result<(), Error> {
        if capability == AUTO_NORMAL {
            self.auto_normal = on;
        } else {
            let Target { dimension, place } = Target::new(capability)?;
            let bits = &mut self.maps[dimension as usize];
            *bits = *bits & !(1 << place) | u16::from(on) << place;
        }
        Ok(())
    }
}

/// A map in the precision that it was given in.
#[derive(Clone, Debug)]
pub enum AnyMap {
    Single(Map<f32>),
    Double(Map<f64>),
}

/// Runs `$body` on the map inside an [`AnyMap`], whichever its precision.
macro_rules! with_map {
    ($any:expr, $map:ident => $body:expr) => {
        match $any {
            $crate::gl::maps::AnyMap::Single($map) => $body,
            $crate::gl::maps::AnyMap::Double(_) if $crate::COMPACT => unreachable!("none can be defined"),
            $crate::gl::maps::AnyMap::Double($map) => $body,
        }
    };
}
pub(super) use with_map;

/// A precision's place in an [`AnyMap`].
pub trait Stored: Real {
    fn wrap(map: Map<Self>) -> AnyMap;
    fn unwrap(any: &mut AnyMap) -> Option<&mut Map<Self>>;
}

macro_rules! stored {
    ($float:ty, $variant:ident) => {
        impl Stored for $float {
            fn wrap(map: Map<Self>) -> AnyMap {
                AnyMap::$variant(map)
            }

            #[inline]
            fn unwrap(any: &mut AnyMap) -> Option<&mut Map<Self>> {
                if let AnyMap::$variant(map) = any { Some(map) } else { None }
            }
        }
    };
}

stored!(f32, Single);
stored!(f64, Double);

/// The arguments of a `glMap` call, as given. A curve has order 1 along v.
pub struct Definition<'a, T> {
    pub dimension: Dimension,
    pub target: Enum,
    pub domain: [[T; 2]; 2],
    pub strides: [i32; 2],
    pub orders: [i32; 2],
    pub points: &'a [T],
}

/// How many values a map call with these arguments reads, or 0 if it is bound to be refused.
///
/// For a curve, give its stride twice and 1 as the second order. Where the answer is 0, pass any slice that is not
/// empty to get the right error.
#[inline]
pub fn map_extent(target: Enum, strides: [i32; 2], orders: [i32; 2]) -> usize {
    let Ok(components) = Target::new(target).map(|target| target.kind().components as i32) else { return 0 };
    if bad_order(orders).is_some() || strides.iter().any(|&stride| stride < components) {
        return 0;
    }
    let last = |axis: usize| i64::from(orders[axis] - 1) * i64::from(strides[axis]);
    let extent = last(0) + last(1) + i64::from(components);
    // No slice of doubles is longer than this.
    if extent <= isize::MAX as i64 / 8 { extent as usize } else { 0 }
}

/// The slice to give a map call, for a caller that has only a pointer to the control points.
///
/// `read` is absent if the pointer is null. It is given the call's [`map_extent`], unless that is 0.
#[inline(always)]
pub fn map_points<'a, T: Real>(
    target: Enum,
    strides: [i32; 2],
    orders: [i32; 2],
    read: Option<impl FnOnce(usize) -> &'a [T]>,
) -> &'a [T] {
    match (read, map_extent(target, strides, orders)) {
        (None, _) => &[],
        (_, 0) => bytemuck::cast_slice(&[0u64]),
        (Some(read), len) => read(len),
    }
}

#[inline]
fn bad_order([u, v]: [i32; 2]) -> Option<i32> {
    let bad = |order| (!(1..=MAX_ORDER as i32).contains(&order)).then_some(order);
    bad(u).or(bad(v))
}

/// The maps that take effect in one dimension.
#[derive(Clone, Copy)]
pub struct Active<'a> {
    pub vertex: &'a AnyMap,
    pub auto_normal: bool,
    pub normal: Option<&'a AnyMap>,
    pub color: Option<&'a AnyMap>,
    pub texture: Option<&'a AnyMap>,
    pub index: Option<&'a AnyMap>,
}

impl Active<'_> {
    #[inline]
    pub fn attributes(&self) -> Attributes {
        Attributes {
            normal: self.auto_normal || self.normal.is_some(),
            color: self.color.is_some(),
            texture: self.texture.is_some(),
            index: self.index.is_some(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Maps([[AnyMap; 9]; 2]);

impl Maps {
    pub fn new() -> Self {
        Self([Dimension::Curve, Dimension::Surface].map(|dimension| {
            core::array::from_fn(|place| {
                let (kind, values) = (Target { dimension, place }.kind(), INITIAL_POINTS[place]);
                AnyMap::Single(Map::load_new(&Source { kind, orders: [1, 1], strides: [0, 0], values }))
            })
        }))
    }

    pub fn set_level(&mut self, level: Level) {
        self.0.as_flattened_mut().iter_mut().for_each(|any| with_map!(any, map => map.level = level));
    }

    pub fn forbid_threads(&mut self) {
        self.0.as_flattened_mut().iter_mut().for_each(|any| with_map!(any, map => map.threads = false));
    }

    pub fn get(&self, target: Target) -> &AnyMap {
        &self.0[target.dimension as usize][target.place]
    }

    /// Checks a definition, and stores it if it is sound. Where several errors apply, the order is Mesa's.
    #[inline(always)]
    pub fn define<T: Stored>(&mut self, given: &Definition<'_, T>, texture_unit: u32) -> Result<(), Error> {
        const { assert!(!crate::COMPACT || size_of::<T>() == 4, "a compact build has no maps of doubles") };
        if given.domain.iter().any(|[start, end]| start == end) {
            return Err(Error::EmptyDomain);
        }
        if let Some(order) = bad_order(given.orders) {
            return Err(Error::Order(order));
        }
        if given.points.is_empty() {
            return Err(Error::TooFewPoints);
        }
        let target = Target::new(given.target)?;
        let kind = target.kind();
        if let Some(&stride) = given.strides.iter().find(|&&stride| stride < kind.components as i32) {
            return Err(Error::Stride(stride));
        }
        if texture_unit != 0 {
            return Err(Error::TextureUnit(texture_unit));
        }
        if target.dimension != given.dimension {
            return Err(Error::Enum(given.target));
        }
        let ([m, n], [u_stride, v_stride]) = (given.orders, given.strides);
        let (orders, strides) = ([m as usize, n as usize], [u_stride as usize, v_stride as usize]);
        let source = Source { kind, orders, strides, values: given.points };
        source.check().map_err(|_| Error::TooFewPoints)?;

        let any = &mut self.0[target.dimension as usize][target.place];
        let ([u, v], (level, threads)) = (given.domain, with_map!(&*any, old => (old.level, old.threads)));
        let load = |map: &mut Map<T>| {
            map.reserve(orders).map_err(|_| Error::OutOfMemory)?;
            map.domain = [Domain::new(u), Domain::new(v)];
            T::load(map, &source);
            Ok(())
        };
        if let Some(map) = T::unwrap(any) {
            return load(map);
        }
        let mut map = Map::empty(level);
        map.threads = threads;
        load(&mut map)?;
        *any = T::wrap(map);
        Ok(())
    }

    /// The maps that take effect, or none if no vertex map is on.
    #[inline(always)]
    pub fn active(&self, flags: Flags, dimension: Dimension) -> Option<Active<'_>> {
        let (maps, bits) = (&self.0[dimension as usize], flags.maps[dimension as usize]);
        // Among rivals the one with most components wins, and that is the last in enum order.
        let winner = |first: Enum, last: Enum| {
            let rivals = bits & ((2 << place(last)) - (1 << place(first)));
            rivals.checked_ilog2().map(|place| &maps[place as usize])
        };
        let auto_normal = flags.auto_normal && dimension == Dimension::Surface;
        Some(Active {
            vertex: winner(MAP1_VERTEX_3, MAP1_VERTEX_4)?,
            auto_normal,
            normal: winner(MAP1_NORMAL, MAP1_NORMAL).filter(|_| !auto_normal),
            color: winner(MAP1_COLOR_4, MAP1_COLOR_4),
            texture: winner(MAP1_TEXTURE_COORD_1, MAP1_TEXTURE_COORD_4),
            index: winner(MAP1_INDEX, MAP1_INDEX),
        })
    }
}
