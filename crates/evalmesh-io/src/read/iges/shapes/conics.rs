//! Arcs of circles (100) and of other conics (104), in a plane of constant z.

use std::f64::consts::TAU;

use crate::read::iges::fault::{Fault, Result};
use crate::read::iges::file::Parameters;
use crate::read::iges::geometry::frame::Frame;
use crate::read::iges::geometry::path::Path;
use crate::read::iges::geometry::{Curve, spline};
use crate::vector::distance;

/// Angles that differ by less than this are equal but for rounding.
const ROUNDING: f64 = 1e-8;

/// The angles of an arc that runs counter-clockwise between two directions. If they are equal, it is a whole turn.
fn angles(ends: [[f64; 2]; 2]) -> [f64; 2] {
    let [start, end] = ends.map(|[x, y]| y.atan2(x));
    let (start, sweep) = (if start < -ROUNDING { start + TAU } else { start }, (end - start).rem_euclid(TAU));
    [start, start + if sweep < ROUNDING { TAU } else { sweep }]
}

pub fn circle(p: &mut Parameters<'_>) -> Result<Path> {
    let [z, x, y, x1, y1, x2, y2] = p.reals()?;
    let radius = distance([x, y], [x1, y1]);
    let angles = angles([[x1 - x, y1 - y], [x2 - x, y2 - y]]);
    Ok(Path::ellipse([x, y, z], [[radius, 0., 0.], [0., radius, 0.]], angles)?)
}

/// `A x² + B xy + C y² + D x + E y + F = 0`. It should be in standard position, but in old files it need not be.
pub fn conic(p: &mut Parameters<'_>, form: i16) -> Result<Path> {
    let [a, b, c, d, e, f, z, x1, y1, x2, y2] = p.reals()?;
    // Turn the axes by the least angle that removes the term in xy.
    let (sin, cos) = if b == 0. { (0., 1.) } else { ((b / (a - c)).atan() / 2.).sin_cos() };
    let turned = |x: f64, y: f64| [x * cos + y * sin, y * cos - x * sin];
    let squares = [(cos, sin), (-sin, cos)].map(|(x, y)| a * x * x + b * x * y + c * y * y);
    let (linear, ends) = (turned(d, e), [turned(x1, y1), turned(x2, y2)]);

    let least = usize::from(squares[1].abs() < squares[0].abs());
    let path = if form == 3 || squares[least].abs() <= 1e-14 * squares[1 - least].abs() {
        parabola(
            1 - least,
            -2. * squares[1 - least] / linear[least],
            -linear[1 - least] / linear[least],
            ends,
        )?
    } else {
        let centre = [0, 1].map(|k| -linear[k] / (2. * squares[k]));
        let level = -f - (linear[0] * centre[0] + linear[1] * centre[1]) / 2.;
        central(centre, squares.map(|square| level / square), ends)?
    };
    if !path.curve.control_points().all(|(point, _)| point.iter().all(|x| x.is_finite())) {
        return Err(no_conic());
    }
    Ok(path.moved(&Frame { origin: [0., 0., z], axes: [[cos, sin, 0.], [-sin, cos, 0.], [0., 0., 1.]] })?)
}

fn no_conic() -> Fault {
    Fault::invalid("its coefficients and ends make no arc of a conic")
}

/// The graph, over one of the coordinates, of a function whose slope at t is `bend t + slope`.
fn parabola(over: usize, bend: f64, slope: f64, ends: [[f64; 2]; 2]) -> Result<Path> {
    let [start, end] = ends.map(|point| point[over]);
    let mut middle = [(start + end) / 2.; 2];
    middle[1 - over] = ends[0][1 - over] + (bend * start + slope) * (end - start) / 2.;
    let domain = if start < end { [start, end] } else { [-start, -end] };
    Ok(Curve::new(spline::bezier_knots(2, &domain)?, &[ends[0], middle, ends[1]].map(|[x, y]| [x, y, 0.]))?
        .into())
}

/// An ellipse or a hyperbola, from the squares of its half axes. One of a hyperbola's is negative.
fn central(centre: [f64; 2], squares: [f64; 2], ends: [[f64; 2]; 2]) -> Result<Path> {
    let radii = squares.map(|square| square.abs().sqrt());
    let ends = ends.map(|point| [0, 1].map(|k| (point[k] - centre[k]) / radii[k]));
    let path = match squares.map(|square| square > 0.) {
        [true, true] => Path::ellipse([0.; 3], [[1., 0., 0.], [0., 1., 0.]], angles(ends))?,
        [false, false] => return Err(no_conic()),
        // The point (sec t, tan t) is (1, sin t) with the weight cos t.
        [_, is_upright] => {
            let (real, other) = (usize::from(is_upright), usize::from(!is_upright));
            let sense = (ends[1][other] - ends[0][other]).signum();
            Path::conic(ends.map(|point| (sense * point[other]).atan()), |[cos, sin, one]| {
                let mut point = [0.; 3];
                (point[real], point[other]) = (one.copysign(ends[0][real]), sense * sin);
                (point, cos)
            })?
        }
    };
    let axes = [[radii[0], 0., 0.], [0., radii[1], 0.], [0., 0., 1.]];
    Ok(path.moved(&Frame { origin: [centre[0], centre[1], 0.], axes })?)
}
