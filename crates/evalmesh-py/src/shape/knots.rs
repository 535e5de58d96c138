//! The knots of a spline, from whichever of its knots and its degree the caller gave.

use evalmesh::bezier::MAX_ORDER;
use evalmesh::nurbs::Knots;
use numpy::PyArray1;
use numpy::prelude::*;
use pyo3::prelude::*;

use crate::arrays::{Number, helper, narrow, take};
use crate::errors::{axes, invalid};

const DEFAULT_DEGREE: usize = 3;

/// The knots and the degree along one axis.
#[derive(FromPyObject)]
pub struct Axis<'py>(Option<Bound<'py, PyAny>>, Option<Bound<'py, PyAny>>);

impl Axis<'_> {
    /// The knots for `count` control points. Messages start with `prefix`.
    pub fn knots<T: Number>(&self, count: usize, periodic: bool, prefix: &str) -> PyResult<Knots<T>> {
        let whole = |degree: &Bound<'_, PyAny>| {
            let checked = |_| helper(degree.py(), "whole")?.call1((degree, "the degree", 0))?.extract();
            degree.extract::<usize>().or_else(checked)
        };
        let degree = self.1.as_ref().map(whole).transpose()?;
        let array = self.0.as_ref().map(|knots| take::<f64>(knots, "knots")).transpose()?;
        let knots = match &array {
            Some(array) if array.ndim() != 1 => {
                Err(format!("knots must have one axis, not shape {}", axes(array.shape())))
            }
            Some(array) => narrow(array.as_slice()?, "the knots")
                .and_then(|knots| resolve(count, Some(&knots), degree, periodic)),
            None => resolve(count, None, degree, periodic),
        };
        knots.map_err(|cause| invalid(format!("{prefix}{cause}")))
    }
}

/// What messages about one axis of a shape start with.
pub fn prefix(side: usize, sides: usize) -> &'static str {
    if sides == 1 { "" } else { ["along u: ", "along v: "][side] }
}

fn resolve<T: Number>(
    count: usize,
    given: Option<&[T]>,
    degree: Option<usize>,
    periodic: bool,
) -> Result<Knots<T>, String> {
    if count == 0 {
        return Err("expected at least one control point".into());
    }
    let most = if periodic { MAX_ORDER } else { MAX_ORDER.min(count) } - 1;
    let order = 1 + match (degree, given) {
        (Some(degree), _) if degree > most => {
            return Err(format!(
                "the degree must be from 0 to {most} with {count} control points, not {degree}"
            ));
        }
        (Some(degree), _) => degree,
        (None, Some(knots)) if !periodic => {
            let (found, fewest) = (knots.len(), count + 1);
            found.checked_sub(fewest).filter(|&degree| degree <= most).ok_or_else(|| {
                let expected = format!("{fewest} to {} knots (points + degree + 1)", fewest + most);
                format!("expected {expected} for {count} control points, found {found}")
            })?
        }
        (None, _) => DEFAULT_DEGREE.min(most),
    };

    let needed = count + if periodic { 1 } else { order };
    let knots = match given {
        Some(knots) if knots.len() != needed => {
            let kind = if periodic { "in a period".into() } else { format!("of degree {}", order - 1) };
            return Err(format!(
                "expected {needed} knots for {count} control points {kind}, found {}",
                knots.len()
            ));
        }
        Some(period) if periodic => Knots::periodic(order, period),
        Some(knots) => Knots::new(order, knots),
        None if periodic => Knots::clamped(1, count).and_then(|even| Knots::periodic(order, even.breaks())),
        None => Knots::clamped(order, count),
    };
    knots.map_err(|error| error.to_string())
}

/// The whole knot vector that closes one of a shape's `sides`, and the number of control points that it takes.
#[pyfunction]
pub fn periodic_knots<'py>(
    py: Python<'py>,
    axis: Axis<'py>,
    count: usize,
    side: usize,
    sides: usize,
) -> PyResult<(Bound<'py, PyArray1<f64>>, usize)> {
    let knots = axis.knots::<f64>(count, true, prefix(side, sides))?;
    Ok((PyArray1::from_slice(py, knots.values()), knots.count()))
}
