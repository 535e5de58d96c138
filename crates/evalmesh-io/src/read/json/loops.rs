//! The trim loops of a face.

use std::f64::consts::FRAC_1_SQRT_2;

use evalmesh::mesh::Loop;
use evalmesh::nurbs::{self, Curve, Knots};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::net::{Form, Target};
use super::source::{items, locate};
use super::written::Shape;
use super::{Reader, UNIT_SQUARE};
use crate::Error;
use crate::read::limits::TRIM_POINTS;

const TRIM: Target = Target { plain: Form(&[2], "[u, v]"), homogeneous: Some(Form(&[3], "[wu, wv, w]")) };

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written<'a> {
    #[serde(borrow)]
    outer: Option<&'a RawValue>,
    hole: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Circle {
    #[serde(alias = "centre")]
    center: [f64; 2],
    radius: f64,
}

/// The keys that tell a circle from a map.
#[derive(Deserialize)]
struct CircleKeys {
    #[serde(alias = "centre")]
    center: Option<IgnoredAny>,
    radius: Option<IgnoredAny>,
}

/// An entry of a loop.
enum Step {
    Point([f64; 2]),
    Curve(Box<Curve<f64, 2>>),
}

impl<'a> Reader<'a, '_> {
    pub(super) fn loops(&mut self, text: &'a str) -> Result<Vec<Loop>, Error> {
        if !text.starts_with('[') {
            return Err(self.source.error(text, "expected a list").within("loops"));
        }
        let read =
            |(index, trim)| self.trim_loop(trim).map_err(|error| error.within(format!("loops[{index}]")));
        items(text).enumerate().map(read).collect()
    }

    fn trim_loop(&mut self, text: &'a str) -> Result<Loop, Error> {
        let written = text.starts_with('{').then(|| self.source.parse(text)).transpose()?;
        match written {
            Some(Written { outer: Some(chain), hole: None }) => {
                self.chain("outer", chain.get()).map(Loop::outer)
            }
            Some(Written { outer: None, hole: Some(chain) }) => {
                self.chain("hole", chain.get()).map(Loop::hole)
            }
            _ => Err(self.source.error(text, "expected either {\"outer\": …} or {\"hole\": …}")),
        }
    }

    /// The curves of a loop that is written as one curve, or as a list of points and curves.
    fn chain(&mut self, key: &str, text: &'a str) -> Result<Vec<Curve<f64, 2>>, Error> {
        if !text.starts_with('[') {
            self.take_room(text, TRIM_POINTS)?;
            return Ok(vec![self.trim_curve(text).map_err(|error| error.within(key))?]);
        }
        let steps = items(text).enumerate().map(|(index, entry)| {
            self.take_room(entry, TRIM_POINTS)?;
            self.step(entry).map_err(|error| error.within(format!("{key}[{index}]")))
        });
        let steps = steps.collect::<Result<Vec<_>, _>>()?;
        let fault = |cause: String| self.source.error(text, cause).within(key);
        if steps.len() < 3 && steps.iter().all(|step| matches!(step, Step::Point(_))) {
            return Err(fault("a loop needs a curve, or three points".into()));
        }
        join(steps).map_err(|error| fault(error.to_string()))
    }

    fn step(&mut self, text: &'a str) -> Result<Step, Error> {
        if text.starts_with('{') {
            return self.trim_curve(text).map(|curve| Step::Curve(curve.into()));
        }
        let cause = "expected a point [u, v], or a curve such as {\"points\": […]}";
        serde_json::from_str(text).map(Step::Point).map_err(|_| self.source.error(text, cause))
    }

    fn trim_curve(&mut self, text: &'a str) -> Result<Curve<f64, 2>, Error> {
        let keys = serde_json::from_str::<CircleKeys>(text);
        if !keys.is_ok_and(|keys| keys.center.is_some() || keys.radius.is_some()) {
            return self.net(text, Shape::Curve, &TRIM, UNIT_SQUARE)?.projected();
        }
        let circle: Circle = self.source.parse(text)?;
        let curve = circle.curve().ok().filter(|_| circle.radius > 0.);
        let cause = "expected a positive number";
        curve.ok_or_else(|| self.source.error(locate(text, "radius", &[]), cause).within("radius"))
    }
}

impl Circle {
    /// Four quadratic arcs, counter-clockwise from the side of greatest u.
    fn curve(&self) -> Result<Curve<f64, 2>, nurbs::Error> {
        const COSINES: [f64; 8] = [1., 1., 0., -1., -1., -1., 0., 1.];
        let [u, v] = self.center;
        let point = |k: usize| [u + self.radius * COSINES[k % 8], v + self.radius * COSINES[(k + 6) % 8]];
        let knots = Knots::new(3, &[0., 0., 0., 1., 1., 2., 2., 3., 3., 4., 4., 4.])?;
        let weights: [f64; 9] = std::array::from_fn(|k| [1., FRAC_1_SQRT_2][k % 2]);
        Curve::rational(knots, &std::array::from_fn::<_, 9, _>(point), &weights)
    }
}

/// Joins each point by straight lines to the entries on both sides of it. The last entry is next to the first.
fn join(steps: Vec<Step>) -> Result<Vec<Curve<f64, 2>>, nurbs::Error> {
    let ends = Vec::from_iter(steps.iter().map(|step| match step {
        Step::Point(point) => [*point; 2],
        Step::Curve(curve) => curve.domain().map(|t| curve.point(t)),
    }));
    let is_point = Vec::from_iter(steps.iter().map(|step| matches!(step, Step::Point(_))));
    let (mut curves, mut line) = (Vec::new(), Vec::new());
    for (k, step) in steps.into_iter().enumerate() {
        let next = (k + 1) % ends.len();
        if let Step::Curve(curve) = step {
            curves.push(*curve);
        }
        if is_point[k] || is_point[next] {
            line.extend([ends[k][1], ends[next][0]]);
        }
        if !is_point[next] || next == 0 {
            line.dedup();
            if line.len() > 1 {
                curves.push(Curve::polyline(&line)?);
            }
            line.clear();
        }
    }
    Ok(curves)
}
