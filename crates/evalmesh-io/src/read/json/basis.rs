//! What makes a map a spline: its degrees, its knots, and whether it closes.

use evalmesh::bezier::MAX_ORDER;
use evalmesh::nurbs::{self, Knots};

use super::source::locate;
use super::written::{Shape, Site, Table};
use crate::Error;

/// How a map's control points are blended.
pub enum Basis {
    /// Over this domain, which may descend.
    Bezier([[f64; 2]; 2]),
    Spline([Knots<f64>; 2]),
}

impl Basis {
    /// The basis of `counts` control points. The map has `domain` unless it states its own.
    pub fn read(
        site: Site<'_>,
        table: &Table<'_>,
        counts: [usize; 2],
        domain: [[f64; 2]; 2],
    ) -> Result<Self, Error> {
        let domain = table.domain.unwrap_or(domain);
        if table.degree.is_none() {
            if table.knots.is_some() || table.periodic.is_some() {
                return Err(site.fault("", &[], "a spline needs a `degree`, which is its order less one"));
            }
            let Some(count) = counts.into_iter().find(|count| !(1..=MAX_ORDER).contains(count)) else {
                return Ok(Self::Bezier(domain));
            };
            let advice = if count > 0 { "; a `degree` makes it a spline, which may have more" } else { "" };
            let cause = format!("expected 1 to {MAX_ORDER} points along an axis, found {count}{advice}");
            return Err(site.fault(table.points_key(), &[], cause));
        }
        if table.knots.is_some() && table.domain.is_some() {
            return Err(site.fault(
                "domain",
                &[],
                "the knots give the domain, so leave out one or the other",
            ));
        }

        let degrees = site.per_axis("degree", table.degree, "a whole number")?;
        let periodic = site.per_axis("periodic", table.periodic, "true or false")?;
        let knots = site.per_axis("knots", table.knots, "a list of numbers")?;
        let [u, v] = [0, 1].map(|index| {
            let (degree, periodic) = (degrees[index], periodic[index]);
            let axis = Axis { site, index, count: counts[index], degree, periodic };
            axis.knots(&knots[index], domain[index])
        });
        Ok(Self::Spline([u?, v?]))
    }

    pub fn domain(&self) -> [[f64; 2]; 2] {
        match self {
            Self::Bezier(domain) => *domain,
            Self::Spline(knots) => knots.each_ref().map(Knots::domain),
        }
    }
}

/// One axis of a spline, as it is written.
struct Axis<'a> {
    site: Site<'a>,
    index: usize,
    count: usize,
    degree: f64,
    periodic: bool,
}

impl Axis<'_> {
    /// The knots that are given, or else even ones over `domain`.
    fn knots(&self, given: &Option<Vec<f64>>, [start, end]: [f64; 2]) -> Result<Knots<f64>, Error> {
        let order = self.order()?;
        let new = if self.periodic { Knots::periodic } else { Knots::new };
        if let Some(values) = given {
            self.check_length(order, values.len())?;
            return new(order, values).map_err(|error| self.knots_fault(error));
        }
        let even = Knots::<f64>::clamped(if self.periodic { 1 } else { order }, self.count);
        let even = even.map_err(|error| self.fault("degree", error.to_string()))?;
        let values = Vec::from_iter(even.values().iter().map(|t| (1. - t) * start + t * end));
        let cause = "a spline's domain must ascend, and leave room between its knots";
        new(order, &values).map_err(|_| self.fault("domain", cause.into()))
    }

    fn order(&self) -> Result<usize, Error> {
        let Self { degree, count, .. } = *self;
        if degree.fract() != 0. || !(0. ..MAX_ORDER as f64).contains(&degree) {
            let cause = format!("expected a whole number from 0 to {}, found {degree:?}", MAX_ORDER - 1);
            return Err(self.fault("degree", cause));
        }
        let least = if self.periodic { 1 } else { degree as usize + 1 };
        if count < least {
            return Err(self.fault("degree", format!("{degree} needs {least} points or more, found {count}")));
        }
        Ok(degree as usize + 1)
    }

    fn check_length(&self, order: usize, found: usize) -> Result<(), Error> {
        let Self { degree, count, periodic, .. } = *self;
        let expected = count + if periodic { 1 } else { order };
        let cause = match found {
            _ if found == expected => return Ok(()),
            _ if periodic => format!("a period of {count} points needs {expected} knots, found {found}"),
            _ => format!("{count} points of degree {degree} need {expected} knots, found {found}"),
        };
        // Rhino and Maya leave out the outermost knots.
        let is_short_form = !periodic && found + 2 == expected;
        let advice =
            if is_short_form { "; if the degree is right, repeat the first and the last" } else { "" };
        Err(self.fault("knots", cause + advice))
    }

    /// The fault, at the line of the knot that it names.
    fn knots_fault(&self, error: nurbs::Error) -> Error {
        use nurbs::Error::{KnotNotFinite, KnotsDecrease, Multiplicity};
        let fault = self.fault("knots", error.to_string());
        let (KnotNotFinite(knot) | KnotsDecrease(knot) | Multiplicity(knot)) = error else { return fault };
        let Site { source, text, shape, .. } = self.site;
        let has_two_lists = shape == Shape::Face && locate(text, "knots", &[self.index]).starts_with('[');
        fault.at(source.line(locate(text, "knots", &[self.index, knot][usize::from(!has_two_lists)..])))
    }

    fn fault(&self, key: &str, cause: String) -> Error {
        let along = if self.site.shape == Shape::Face { ["along u, ", "along v, "][self.index] } else { "" };
        self.site.fault(key, &[], format!("{along}{cause}"))
    }
}
