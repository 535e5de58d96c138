//! A map as it is written, and where.

use std::fmt::{self, Display};

use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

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

pub type Rows<T> = Vec<Vec<T>>;
pub type Table<'a> = Written<'a, Rows<Point>, Rows<f64>, [[f64; 2]; 2]>;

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
        if self.shape == Shape::Face {
            return self.source.parse(self.text);
        }
        let Written::<Vec<Point>, Vec<f64>, [f64; 2]> {
            points,
            weights,
            homogeneous,
            domain,
            degree,
            knots,
            periodic,
        } = self.source.parse(self.text)?;
        Ok(Written {
            points: points.map(|row| vec![row]),
            weights: weights.map(|row| vec![row]),
            homogeneous: homogeneous.map(|row| vec![row]),
            domain: domain.map(|domain| [[0., 1.], domain]),
            degree,
            knots,
            periodic,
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

/// A list of `len` numbers, of which the first four are kept. The others are those of (0, 0, 0, 1).
pub struct Point {
    pub values: [f64; 4],
    pub len: usize,
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self { values: [0., 0., 0., 1.], len: 0 })
    }
}

impl<'de> Visitor<'de> for Point {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a point in brackets: a curve has a list of points, and a face a list of rows of points")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut numbers: A) -> Result<Self, A::Error> {
        while let Some(number) = numbers.next_element()? {
            if let Some(slot) = self.values.get_mut(self.len) {
                *slot = number;
            }
            self.len += 1;
        }
        Ok(self)
    }
}
