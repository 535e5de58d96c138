//! A fault of Open CASCADE's writer, undone.
//!
//! It writes a whole ellipse as a spline whose parameter is the angle. To make that start at an angle other than 0, it
//! turns the ellipse in its plane, which would be right only for a circle. The spline then starts at the end of the long
//! axis though its parameter says otherwise, and lies off the surfaces that it bounds.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use crate::read::iges::fault::Result;
use crate::read::iges::geometry::Curve;
use crate::read::iges::geometry::path::Path;
use crate::vector::{distance, dot, length, minus, step};

/// How closely such a spline follows its ellipse, as a share of the long radius, and its parameter the angle.
const FIT: f64 = 1e-5;

/// The ellipse that was meant, if the curve is one that was turned, or else the curve.
pub fn ellipse(curve: Curve) -> Result<Path> {
    let [start, end] = curve.domain();
    if (end - start - TAU).abs() > FIT || start.sin().abs() < FIT {
        return Ok(curve.into());
    }
    let probe = curve.clone();
    let at = |angle: f64| probe.point(start + angle);
    let centre = step(at(0.), 0.5, minus(at(PI), at(0.)));
    let [long, short] = [0., FRAC_PI_2].map(|angle| minus(at(angle), centre));
    let [a, b] = [long, short].map(length);
    let fits =
        |angle: f64| distance(at(angle), step(step(centre, angle.cos(), long), angle.sin(), short)) < FIT * a;
    let starts_on_long_axis = a - b > FIT * a && dot(long, short).abs() < FIT * a * b;
    if !starts_on_long_axis || !(1..7).map(f64::from).all(fits) {
        return Ok(curve.into());
    }
    let (sin, cos) = start.sin_cos();
    let axes =
        [step(long.map(|x| x * cos), -sin * a / b, short), step(short.map(|x| x * cos), sin * b / a, long)];
    Ok(Path::ellipse(centre, axes, [start, start + TAU])?)
}
