//! One map of a face or curve, checked, and the surface or curve that it becomes.

use std::array::from_fn;
use std::borrow::Cow;

use evalmesh::bezier::{self, Patch};
use evalmesh::nurbs::{self, Curve, Homogeneous, Knots, Surface};

use super::basis::Basis;
use super::lists::{NET, Numbers, Odd, POINT, ROW};
use super::written::Site;
use crate::Error;

/// What a map gives, which decides what its points may be.
pub struct Target {
    pub plain: Form,
    /// Only a map that has this form takes weights.
    pub homogeneous: Option<Form>,
}

/// The numbers of components that a point may have, and the same for messages.
#[derive(Clone, Copy)]
pub struct Form(pub &'static [usize], pub &'static str);

/// A checked map.
pub struct Net<'a> {
    pub site: Site<'a>,
    pub basis: Basis,
    counts: [usize; 2],
    /// The points end to end, v fastest. A weight is multiplied in, and follows the other components.
    pub values: Vec<f64>,
    /// How many components each point has, a weight included.
    pub components: usize,
}

impl<'a> Net<'a> {
    /// Reads a map, which has `domain` unless it states its own.
    pub fn read(site: Site<'a>, target: &Target, domain: [[f64; 2]; 2]) -> Result<Self, Error> {
        let mut table = site.table()?;
        let (lists, form) = match (&table.points, &table.weights, &table.homogeneous, target.homogeneous) {
            (_, Some(_), _, None) | (_, _, Some(_), None) => {
                return Err(site.fault("", &[], "only positions take `weights` or `homogeneous`"));
            }
            (Some(lists), _, None, _) => (lists, target.plain),
            (None, None, Some(lists), Some(form)) => (lists, form),
            _ => {
                let cause = "expected `points`, with or without `weights`, or else `homogeneous`";
                return Err(site.fault("", &[], cause));
            }
        };
        let (counts, components) = ([lists.len(NET), lists.len(ROW)], lists.len(POINT));
        let basis = Basis::read(site, &table, counts, domain)?;
        check_points(site, table.points_key(), lists, form)?;
        let values = table.points.take().or(table.homogeneous).unwrap_or_default().values;
        let mut net = Self { site, basis, counts, values, components };
        table.weights.iter().try_for_each(|weights| net.weigh(weights))?;
        Ok(net)
    }

    fn weigh(&mut self, weights: &Numbers) -> Result<(), Error> {
        let (site, [rows, columns]) = (self.site, self.counts);
        if weights.len(NET) != rows {
            let cause = format!("expected {rows} rows of weights, found {}", weights.len(NET));
            return Err(site.fault("weights", &[], cause));
        }
        if let Some(Odd { place, len, .. }) = weights.first_unlike(ROW, |len| len == columns) {
            return Err(site.fault(
                "weights",
                &place[..ROW],
                format!("expected {columns} weights, found {len}"),
            ));
        }
        let mut values = Vec::with_capacity((self.components + 1) * rows * columns);
        for (k, (mut point, &weight)) in self.points().zip(&weights.values).enumerate() {
            point[self.components] = 1.;
            point = point.map(|x| x * weight);
            values.extend(&point[..=self.components]);
            let cause = match self.basis {
                Basis::Spline(_) if weight <= 0. => {
                    "a spline's weights must be positive; others need `homogeneous`"
                }
                _ if point.iter().all(|x| x.is_finite()) => continue,
                _ => "a point times its weight is too large to be finite",
            };
            return Err(site.fault("weights", &[k / columns, k % columns], cause));
        }
        (self.values, self.components) = (values, self.components + 1);
        Ok(())
    }

    /// A control point. The components that it lacks are those of (0, 0, 0, 1).
    fn point(&self, index: usize) -> [f64; 4] {
        let point = &self.values[index * self.components..][..self.components];
        from_fn(|c| point.get(c).copied().unwrap_or([0., 0., 0., 1.][c]))
    }

    pub fn points(&self) -> impl Iterator<Item = [f64; 4]> {
        (0..self.counts[0] * self.counts[1]).map(|index| self.point(index))
    }

    /// The control points at the corners, which a Bézier map passes through.
    pub fn corners(&self) -> [[f64; 4]; 4] {
        let (row, all) = (self.counts[1], self.counts[0] * self.counts[1]);
        [0, row - 1, all - row, all - 1].map(|index| self.point(index))
    }

    /// The polynomial map of the first `N` components.
    pub fn polynomial<M: Map<N>, const N: usize>(&self) -> Result<M, Error> {
        M::polynomial(self).map_err(|error| self.refusal(error))
    }

    /// The map of the first `N` components, divided by the next if the points have one.
    pub fn projected<M: Map<N>, const N: usize>(&self) -> Result<M, Error> {
        let map = if self.components > N { M::rational(self) } else { M::polynomial(self) };
        map.map_err(|error| self.refusal(error))
    }

    fn refusal(&self, error: nurbs::Error) -> Error {
        self.site.fault(if error == bezier::Error::Domain.into() { "domain" } else { "" }, &[], error)
    }

    /// The control points that the basis calls for. A periodic axis goes round its points again.
    fn wanted(&self) -> impl Iterator<Item = [f64; 4]> {
        let ([rows, columns], [m, n]) = (self.counts, self.wanted_counts());
        (0..m * n).map(move |k| self.point(k / n % rows * columns + k % n % columns))
    }

    fn wanted_counts(&self) -> [usize; 2] {
        match &self.basis {
            Basis::Bezier(_) => self.counts,
            Basis::Spline(knots) => knots.each_ref().map(Knots::count),
        }
    }

    fn plain<const N: usize>(&self) -> Cow<'_, [[f64; N]]> {
        if self.components == N && self.counts == self.wanted_counts() {
            return self.values.as_chunks().0.into();
        }
        self.wanted().map(|point| from_fn(|c| point[c])).collect()
    }

    fn weighted<const N: usize>(&self) -> Vec<Homogeneous<f64, N>> {
        self.wanted().map(|point| Homogeneous { weighted: from_fn(|c| point[c]), weight: point[N] }).collect()
    }
}

/// Checks that the rows are all alike, and the points.
fn check_points(
    site: Site<'_>,
    key: &str,
    lists: &Numbers,
    Form(allowed, spelling): Form,
) -> Result<(), Error> {
    let Some(Odd { level, place, len }) = lists.first_unlike(POINT, |len| allowed.contains(&len)) else {
        return Ok(());
    };
    let first = lists.len(level);
    let cause = match level {
        ROW => format!("the first row has {first} points, but this one has {len}"),
        _ if allowed.contains(&len) => format!("the first point has {first} numbers, but this one has {len}"),
        _ => format!("a point is {spelling}, but this one has {len} numbers"),
    };
    Err(site.fault(key, &place[..level], cause))
}

/// What a net can become.
pub trait Map<const N: usize>: Sized {
    fn polynomial(net: &Net<'_>) -> Result<Self, nurbs::Error>;
    fn rational(net: &Net<'_>) -> Result<Self, nurbs::Error>;
}

impl<const N: usize> Map<N> for Surface<f64, N> {
    fn polynomial(net: &Net<'_>) -> Result<Self, nurbs::Error> {
        match &net.basis {
            &Basis::Bezier([u, v]) => Ok(Patch::new(net.counts, &net.plain())?.with_domain(u, v)?.into()),
            Basis::Spline(knots) => Self::new(knots.clone(), &net.plain()),
        }
    }

    fn rational(net: &Net<'_>) -> Result<Self, nurbs::Error> {
        match &net.basis {
            &Basis::Bezier([u, v]) => {
                let patch = Patch::homogeneous(net.counts, [(N + 1) * net.counts[1], N + 1], &net.values);
                Ok(patch?.with_domain(u, v)?.into())
            }
            Basis::Spline(knots) => Self::homogeneous(knots.clone(), &net.weighted()),
        }
    }
}

impl<const N: usize> Map<N> for Curve<f64, N> {
    fn polynomial(net: &Net<'_>) -> Result<Self, nurbs::Error> {
        match &net.basis {
            &Basis::Bezier([_, v]) => Ok(bezier::Curve::new(&net.plain())?.with_domain(v)?.into()),
            Basis::Spline([_, v]) => Self::new(v.clone(), &net.plain()),
        }
    }

    fn rational(net: &Net<'_>) -> Result<Self, nurbs::Error> {
        match &net.basis {
            &Basis::Bezier([_, v]) => {
                Ok(bezier::Curve::homogeneous(net.counts[1], N + 1, &net.values)?.with_domain(v)?.into())
            }
            Basis::Spline([_, v]) => Self::homogeneous(v.clone(), &net.weighted()),
        }
    }
}
