//! Reading state back.

use alloc::vec;
use alloc::vec::Vec;

use super::enums::*;
use super::maps::{Dimension, Target, with_map};
use super::{Attributes, Context, Error, Sink};
use crate::bezier::{MAX_ORDER, Map, Real};

/// A type that a query can answer in: `f32`, `f64`, `i32` or `bool`.
pub trait Value: Copy {
    /// Converts by OpenGL's rules for state queries.
    fn from_state(value: f64) -> Self;
}

impl Value for f64 {
    fn from_state(value: f64) -> Self {
        value
    }
}

impl Value for f32 {
    fn from_state(value: f64) -> Self {
        value as f32
    }
}

impl Value for i32 {
    /// The nearest integer there is, with halves going away from zero. NaN gives 0.
    fn from_state(value: f64) -> Self {
        let whole = value as i32;
        let rest = value - f64::from(whole);
        whole.saturating_add(i32::from(rest >= 0.5) - i32::from(rest <= -0.5))
    }
}

impl Value for bool {
    fn from_state(value: f64) -> Self {
        value != 0.
    }
}

impl<S: Sink> Context<S> {
    /// `glIsEnabled`
    pub fn is_enabled(&self, capability: Enum) -> Result<bool, Error> {
        self.outside_begin()?;
        self.settings.flags.get(capability)
    }

    /// Which attributes the enabled maps give the vertices of a curve and of a surface. Where no vertex map is on,
    /// there are no vertices.
    pub fn evaluated(&self) -> [Option<Attributes>; 2] {
        [Dimension::Curve, Dimension::Surface]
            .map(|dimension| self.maps.active(self.settings.flags, dimension).map(|maps| maps.attributes()))
    }

    /// `glGet`, for [`MAX_EVAL_ORDER`], the grids' domains and segments, and the enable flags.
    pub fn get<V: Value>(&self, name: Enum) -> Result<Vec<V>, Error> {
        self.outside_begin()?;
        let (curve, [u, v]) = (self.settings.curve_grid, self.settings.surface_grid);
        let values = match name {
            MAX_EVAL_ORDER => vec![MAX_ORDER as f64],
            MAP1_GRID_DOMAIN => vec![curve.start, curve.end],
            MAP1_GRID_SEGMENTS => vec![curve.segments.into()],
            MAP2_GRID_DOMAIN => vec![u.start, u.end, v.start, v.end],
            MAP2_GRID_SEGMENTS => vec![u.segments.into(), v.segments.into()],
            _ => vec![self.settings.flags.get(name)?.into()],
        };
        Ok(values.into_iter().map(V::from_state).collect())
    }

    /// `glGetMapfv`, `glGetMapdv` and `glGetMapiv`: a map's [`ORDER`] or [`DOMAIN`], u first, or its [`COEFF`],
    /// in which point (i, j) is number `i * vorder + j`.
    pub fn get_map<V: Value>(&self, target: Enum, query: Enum) -> Result<Vec<V>, Error> {
        self.outside_begin()?;
        let target = Target::new(target)?;
        let values = with_map!(self.maps.get(target), map => describe(map, target.dimension, query))?;
        Ok(values.into_iter().map(V::from_state).collect())
    }

    /// `glGetnMap`: [`get_map`](Self::get_map), unless the answer has more than `size` *bytes*.
    pub fn getn_map<V: Value>(&self, target: Enum, query: Enum, size: i32) -> Result<Vec<V>, Error> {
        let answer = self.get_map::<V>(target, query)?;
        let (room, needed) =
            (usize::try_from(size).map_err(|_| Error::NegativeSize(size))?, size_of_val(&answer[..]));
        if room < needed { Err(Error::BufferTooSmall(needed)) } else { Ok(answer) }
    }
}

fn describe<T: Real>(map: &Map<T>, dimension: Dimension, query: Enum) -> Result<Vec<f64>, Error> {
    let axes = if dimension == Dimension::Curve { 1 } else { 2 };
    Ok(match query {
        ORDER => map.orders[..axes].iter().map(|&order| order as f64).collect(),
        DOMAIN => map.domain[..axes].iter().flat_map(|domain| domain.ends).map(|end| end.wide()).collect(),
        COEFF => {
            map.points().iter().flat_map(|point| &point[..map.kind.components]).map(|x| x.wide()).collect()
        }
        _ => return Err(Error::Enum(query)),
    })
}
