//! A map as it is written, and where.

use std::fmt::Display;

use serde::de::Deserialize;
use serde_json::value::RawValue;

use super::lists::{NET, Nested, Numbers, POINT, ROW};
use super::source::{Source, locate};
use crate::Error;

/// Whether a map has one parameter or two. A curve is the one row of a patch, and so runs along v.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Curve,
    Face,
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map such as {\"points\": […]}")]
pub struct Written<'a, Points, Weights, Domain> {
    pub points: Option<Points>,
    pub weights: Option<Weights>,
    pub homogeneous: Option<Points>,
    pub domain: Option<Domain>,
    #[serde(borrow)]
    pub degree: Option<&'a RawValue>,
    pub knots: Option<&'a RawValue>,
    pub periodic: Option<&'a RawValue>,
}

pub type Table<'a> = Written<'a, Numbers, Numbers, [[f64; 2]; 2]>;

impl<'a, const FIRST: usize, D> Written<'a, Nested<FIRST, POINT>, Nested<FIRST, ROW>, D> {
    fn table(self, domain: fn(D) -> [[f64; 2]; 2]) -> Table<'a> {
        let Self { points, weights, homogeneous, degree, knots, periodic, .. } = self;
        let ([points, homogeneous], weights) =
            ([points, homogeneous].map(|lists| Some(lists?.0)), weights.map(|lists| lists.0));
        Written { points, weights, homogeneous, domain: self.domain.map(domain), degree, knots, periodic }
    }
}

impl Table<'_> {
    /// The key that holds the control points.
    pub fn points_key(&self) -> &'static str {
        if self.points.is_some() { "points" } else { "homogeneous" }
    }
}

/// The text of one map.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub source: Source<'a>,
    pub text: &'a str,
    pub shape: Shape,
}

impl<'a> Site<'a> {
    pub fn table(self) -> Result<Table<'a>, Error> {
        if !self.text.starts_with('{') {
            return Err(self.fault("", &[], "expected a map such as {\"points\": […]}"));
        }
        Ok(match self.shape {
            Shape::Face => self
                .source
                .parse::<Written<Nested<NET, POINT>, Nested<NET, ROW>, _>>(self.text)?
                .table(|both| both),
            Shape::Curve => self
                .source
                .parse::<Written<Nested<ROW, POINT>, Nested<ROW, ROW>, _>>(self.text)?
                .table(|v| [[0., 1.], v]),
        })
    }

    /// A value for u and one for v. A face may state one for both.
    pub fn per_axis<T: Deserialize<'a> + Default + Clone>(
        self,
        key: &str,
        value: Option<&'a RawValue>,
        spelling: &str,
    ) -> Result<[T; 2], Error> {
        let Some(text) = value.map(RawValue::get) else { return Ok(Default::default()) };
        let (values, or_pair) = match (self.shape, serde_json::from_str::<T>(text)) {
            (Shape::Curve, value) => (value.map(|value| [T::default(), value]), ""),
            (Shape::Face, Ok(value)) => (Ok([value.clone(), value]), ""),
            (Shape::Face, Err(_)) => (serde_json::from_str(text), ", or one each for [u, v]"),
        };
        values.map_err(|_| self.fault(key, &[], format!("expected {spelling}{or_pair}")))
    }

    /// A fault in a member of the map, or with no key in the whole. `indices` are a row and a place in it.
    pub fn fault(self, key: &str, indices: &[usize], cause: impl Display) -> Error {
        let indices = if self.shape == Shape::Curve { indices.get(1..).unwrap_or_default() } else { indices };
        let error = self.source.error(locate(self.text, key, indices), cause.to_string());
        let path = String::from_iter(indices.iter().map(|index| format!("[{index}]")));
        if key.is_empty() { error } else { error.within(format!("{key}{path}")) }
    }
}
