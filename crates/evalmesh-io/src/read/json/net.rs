//! One map of a face or curve: its control points, weights and domain.

use std::fmt;

use evalmesh::bezier::{self, Curve, MAX_ORDER, Patch};
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

use super::source::{Source, locate};
use crate::Error;

/// Whether a map has one parameter or two.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Curve,
    Face,
}

/// What a map gives, which decides what its points may be.
pub struct Target {
    pub key: &'static str,
    /// The numbers of components that a plain point may have.
    pub components: &'static [usize],
    /// The same, for messages.
    pub spelling: &'static str,
    pub takes_weights: bool,
}

/// A map as it is written.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map such as {\"points\": […]}")]
struct Written<Points, Weights, Domain> {
    points: Option<Points>,
    weights: Option<Weights>,
    homogeneous: Option<Points>,
    domain: Option<Domain>,
}

type Rows<T> = Vec<Vec<T>>;
type Table = Written<Rows<Point>, Rows<f64>, [[f64; 2]; 2]>;

/// A checked map. A curve is the one row of a patch, and so runs along v.
pub struct Net<'a> {
    source: Source<'a>,
    pub text: &'a str,
    orders: [usize; 2],
    /// With v fastest. Components that were not written are those of (0, 0, 0, 1).
    pub points: Vec<[f64; 4]>,
    /// How many components each point has, a weight included.
    pub components: usize,
    pub domain: [[f64; 2]; 2],
}

impl<'a> Net<'a> {
    /// Reads the map in `text`. It has `domain` unless it states its own.
    pub fn read(
        source: Source<'a>,
        text: &'a str,
        shape: Shape,
        target: &Target,
        domain: [[f64; 2]; 2],
    ) -> Result<Self, Error> {
        let fault = |key: &str, indices: &[usize], cause: String| {
            let indices = if shape == Shape::Curve { indices.get(1..).unwrap_or_default() } else { indices };
            source.error(locate(text, key, indices), format!("in the {} map, {cause}", target.key))
        };
        let table = table(source, text, shape)?;
        if !target.takes_weights && (table.weights.is_some() || table.homogeneous.is_some()) {
            return Err(fault("", &[], "only `points` and `domain` are allowed".into()));
        }
        let (key, rows, allowed, spelling) = match (&table.points, &table.homogeneous, &table.weights) {
            (Some(rows), None, _) => ("points", rows, target.components, target.spelling),
            (None, Some(rows), None) => ("homogeneous", rows, &[4][..], "[wx, wy, wz, w]"),
            _ => {
                return Err(fault(
                    "",
                    &[],
                    "expected `points`, with or without `weights`, or else `homogeneous`".into(),
                ));
            }
        };

        let orders = [rows.len(), rows.first().map_or(0, Vec::len)];
        if let Some(order) = orders.into_iter().find(|order| !(1..=MAX_ORDER).contains(order)) {
            return Err(fault(
                key,
                &[],
                format!("expected 1 to {MAX_ORDER} points along an axis, found {order}"),
            ));
        }
        let mut components = rows[0][0].len;
        let mut points = Vec::with_capacity(orders[0] * orders[1]);
        for (i, row) in rows.iter().enumerate() {
            if row.len() != orders[1] {
                let cause = format!("the first row has {} points, but this one has {}", orders[1], row.len());
                return Err(fault(key, &[i], cause));
            }
            for (j, &Point { values, len }) in row.iter().enumerate() {
                if !allowed.contains(&len) {
                    return Err(fault(
                        key,
                        &[i, j],
                        format!("a point is {spelling}, but this one has {len} numbers"),
                    ));
                }
                if len != components {
                    let cause = format!("the first point has {components} numbers, but this one has {len}");
                    return Err(fault(key, &[i, j], cause));
                }
                points.push(values);
            }
        }

        if let Some(weights) = &table.weights {
            if weights.len() != orders[0] {
                let cause = format!("expected {} rows of weights, found {}", orders[0], weights.len());
                return Err(fault("weights", &[], cause));
            }
            if let Some(i) = weights.iter().position(|row| row.len() != orders[1]) {
                let cause = format!("expected {} weights, found {}", orders[1], weights[i].len());
                return Err(fault("weights", &[i], cause));
            }
            for (point, weight) in points.iter_mut().zip(weights.iter().flatten()) {
                *point = point.map(|x| x * weight);
            }
            if !points.as_flattened().iter().all(|x| x.is_finite()) {
                return Err(fault(
                    "weights",
                    &[],
                    "a point times its weight is too large to be finite".into(),
                ));
            }
            components += 1;
        }
        Ok(Self { source, text, orders, points, components, domain: table.domain.unwrap_or(domain) })
    }

    /// The points that the map passes through.
    pub fn corners(&self) -> [[f64; 4]; 4] {
        let (row, all) = (self.orders[1], self.points.len());
        [0, row - 1, all - row, all - 1].map(|index| self.points[index])
    }

    /// The polynomial map of the first `N` components.
    pub fn polynomial<M: Bezier<N>, const N: usize>(&self) -> Result<M, Error> {
        M::polynomial(self).map_err(|error| self.domain_error(error))
    }

    /// The map of the first `N` components, divided by the next if the points were written with four.
    pub fn projected<M: Bezier<N>, const N: usize>(&self) -> Result<M, Error> {
        let map = if self.components == 4 { M::rational(self) } else { M::polynomial(self) };
        map.map_err(|error| self.domain_error(error))
    }

    /// All else has been checked, so only the domain is left for the kernel to refuse.
    fn domain_error(&self, error: bezier::Error) -> Error {
        self.source.error(locate(self.text, "domain", &[]), error.to_string())
    }
}

fn table<'a>(source: Source<'a>, text: &'a str, shape: Shape) -> Result<Table, Error> {
    if !text.starts_with('{') {
        return Err(source.error(text, "expected a map such as {\"points\": […]}"));
    }
    if shape == Shape::Face {
        return source.parse(text);
    }
    let curve: Written<Vec<Point>, Vec<f64>, [f64; 2]> = source.parse(text)?;
    Ok(Written {
        points: curve.points.map(|row| vec![row]),
        weights: curve.weights.map(|row| vec![row]),
        homogeneous: curve.homogeneous.map(|row| vec![row]),
        domain: curve.domain.map(|domain| [[0., 1.], domain]),
    })
}

/// What a net can become.
pub trait Bezier<const N: usize>: Sized {
    fn polynomial(net: &Net<'_>) -> Result<Self, bezier::Error>;
    fn rational(net: &Net<'_>) -> Result<Self, bezier::Error>;
}

impl<const N: usize> Bezier<N> for Patch<f64, N> {
    fn polynomial(net: &Net<'_>) -> Result<Self, bezier::Error> {
        let [u, v] = net.domain;
        Self::strided(net.orders, [4 * net.orders[1], 4], net.points.as_flattened())?.with_domain(u, v)
    }

    fn rational(net: &Net<'_>) -> Result<Self, bezier::Error> {
        let [u, v] = net.domain;
        Self::homogeneous(net.orders, [4 * net.orders[1], 4], net.points.as_flattened())?.with_domain(u, v)
    }
}

impl<const N: usize> Bezier<N> for Curve<f64, N> {
    fn polynomial(net: &Net<'_>) -> Result<Self, bezier::Error> {
        Self::strided(net.orders[1], 4, net.points.as_flattened())?.with_domain(net.domain[1])
    }

    fn rational(net: &Net<'_>) -> Result<Self, bezier::Error> {
        Self::homogeneous(net.orders[1], 4, net.points.as_flattened())?.with_domain(net.domain[1])
    }
}

/// A list of `len` numbers, of which the first four are kept.
struct Point {
    values: [f64; 4],
    len: usize,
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
