//! One map of a face or curve, checked, and the surface or curve that it becomes.

use std::array::from_fn;

use evalmesh::bezier::{self, Patch};
use evalmesh::nurbs::{self, Curve, Homogeneous, Surface};

use super::basis::Basis;
use super::written::{Point, Rows, Site};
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
    /// With v fastest. A weight is multiplied in, and follows the other components.
    pub points: Vec<[f64; 4]>,
    /// How many components each point has, a weight included.
    pub components: usize,
}

impl<'a> Net<'a> {
    /// Reads a map, which has `domain` unless it states its own.
    pub fn read(site: Site<'a>, target: &Target, domain: [[f64; 2]; 2]) -> Result<Self, Error> {
        let table = site.table()?;
        let (rows, form) = match (&table.points, &table.weights, &table.homogeneous, target.homogeneous) {
            (_, Some(_), _, None) | (_, _, Some(_), None) => {
                return Err(site.fault("", &[], "only positions take `weights` or `homogeneous`"));
            }
            (Some(rows), _, None, _) => (rows, target.plain),
            (None, None, Some(rows), Some(form)) => (rows, form),
            _ => {
                let cause = "expected `points`, with or without `weights`, or else `homogeneous`";
                return Err(site.fault("", &[], cause));
            }
        };
        let counts = [rows.len(), rows.first().map_or(0, Vec::len)];
        let basis = Basis::read(site, &table, counts, domain)?;
        let points = flatten(site, table.points_key(), rows, form)?;
        let mut net = Self { site, basis, counts, points, components: rows[0][0].len };
        table.weights.iter().try_for_each(|weights| net.weigh(weights))?;
        Ok(net)
    }

    fn weigh(&mut self, weights: &Rows<f64>) -> Result<(), Error> {
        let (site, [rows, columns]) = (self.site, self.counts);
        if weights.len() != rows {
            let cause = format!("expected {rows} rows of weights, found {}", weights.len());
            return Err(site.fault("weights", &[], cause));
        }
        if let Some(i) = weights.iter().position(|row| row.len() != columns) {
            let cause = format!("expected {columns} weights, found {}", weights[i].len());
            return Err(site.fault("weights", &[i], cause));
        }
        for (k, (point, &weight)) in self.points.iter_mut().zip(weights.iter().flatten()).enumerate() {
            point[self.components] = 1.;
            *point = point.map(|x| x * weight);
            let cause = match self.basis {
                Basis::Spline(_) if weight <= 0. => {
                    "a spline's weights must be positive; others need `homogeneous`"
                }
                _ if point.iter().all(|x| x.is_finite()) => continue,
                _ => "a point times its weight is too large to be finite",
            };
            return Err(site.fault("weights", &[k / columns, k % columns], cause));
        }
        self.components += 1;
        Ok(())
    }

    /// The control points at the corners, which a Bézier map passes through.
    pub fn corners(&self) -> [[f64; 4]; 4] {
        let (row, all) = (self.counts[1], self.points.len());
        [0, row - 1, all - row, all - 1].map(|index| self.points[index])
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

    /// The control points that a spline's knots call for. A periodic axis goes round its points again.
    fn spline_points<P>(&self, wanted: [usize; 2], convert: impl Fn([f64; 4]) -> P) -> Vec<P> {
        let rows = self.points.chunks(self.counts[1]).cycle().take(wanted[0]);
        rows.flat_map(|row| row.iter().copied().cycle().take(wanted[1])).map(convert).collect()
    }
}

/// The points of some rows, if they are all alike.
fn flatten(site: Site<'_>, key: &str, rows: &Rows<Point>, form: Form) -> Result<Vec<[f64; 4]>, Error> {
    let (Form(allowed, spelling), columns, first) = (form, rows[0].len(), rows[0][0].len);
    let mut points = Vec::with_capacity(rows.iter().map(Vec::len).sum());
    for (i, row) in rows.iter().enumerate() {
        if row.len() != columns {
            let cause = format!("the first row has {columns} points, but this one has {}", row.len());
            return Err(site.fault(key, &[i], cause));
        }
        if let Some(j) = row.iter().position(|point| point.len != first || !allowed.contains(&point.len)) {
            let cause = match row[j].len {
                len if allowed.contains(&len) => {
                    format!("the first point has {first} numbers, but this one has {len}")
                }
                len => format!("a point is {spelling}, but this one has {len} numbers"),
            };
            return Err(site.fault(key, &[i, j], cause));
        }
        points.extend(row.iter().map(|point| point.values));
    }
    Ok(points)
}

fn plain<const N: usize>(point: [f64; 4]) -> [f64; N] {
    from_fn(|c| point[c])
}

fn weighted<const N: usize>(point: [f64; 4]) -> Homogeneous<f64, N> {
    Homogeneous { weighted: plain(point), weight: point[N] }
}

/// What a net can become.
pub trait Map<const N: usize>: Sized {
    fn polynomial(net: &Net<'_>) -> Result<Self, nurbs::Error>;
    fn rational(net: &Net<'_>) -> Result<Self, nurbs::Error>;
}

impl<const N: usize> Map<N> for Surface<f64, N> {
    fn polynomial(net: &Net<'_>) -> Result<Self, nurbs::Error> {
        match &net.basis {
            &Basis::Bezier([u, v]) => {
                let patch = Patch::strided(net.counts, [4 * net.counts[1], 4], net.points.as_flattened());
                Ok(patch?.with_domain(u, v)?.into())
            }
            Basis::Spline(knots @ [u, v]) => {
                Self::new(knots.clone(), &net.spline_points([u.count(), v.count()], plain))
            }
        }
    }

    fn rational(net: &Net<'_>) -> Result<Self, nurbs::Error> {
        match &net.basis {
            &Basis::Bezier([u, v]) => {
                let patch = Patch::homogeneous(net.counts, [4 * net.counts[1], 4], net.points.as_flattened());
                Ok(patch?.with_domain(u, v)?.into())
            }
            Basis::Spline(knots @ [u, v]) => {
                Self::homogeneous(knots.clone(), &net.spline_points([u.count(), v.count()], weighted))
            }
        }
    }
}

impl<const N: usize> Map<N> for Curve<f64, N> {
    fn polynomial(net: &Net<'_>) -> Result<Self, nurbs::Error> {
        match &net.basis {
            &Basis::Bezier([_, v]) => {
                Ok(bezier::Curve::strided(net.counts[1], 4, net.points.as_flattened())?
                    .with_domain(v)?
                    .into())
            }
            Basis::Spline([_, v]) => Self::new(v.clone(), &net.spline_points([1, v.count()], plain)),
        }
    }

    fn rational(net: &Net<'_>) -> Result<Self, nurbs::Error> {
        match &net.basis {
            &Basis::Bezier([_, v]) => {
                let curve = bezier::Curve::homogeneous(net.counts[1], 4, net.points.as_flattened());
                Ok(curve?.with_domain(v)?.into())
            }
            Basis::Spline([_, v]) => {
                Self::homogeneous(v.clone(), &net.spline_points([1, v.count()], weighted))
            }
        }
    }
}
