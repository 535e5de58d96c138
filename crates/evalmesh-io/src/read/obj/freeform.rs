//! Faces and curves from `surf`, `curv` and `l`.

use std::iter::repeat_n;

use evalmesh::bezier::MAX_ORDER;
use evalmesh::mesh::{Corner, Face, Loop, Wire};
use evalmesh::nurbs::{Curve, Knots, Surface};

use super::reject;
use super::written::{ABSENT, Element, Kind, TrimLoop, Written, entry};
use crate::Error;
use crate::error::quote;
use crate::read::limits::{Room, spline_points, trim_points};
use crate::read::{Document, Origin};

pub fn build(written: &Written, document: &mut Document) -> Result<(), Error> {
    let trim_curves = written.elements.iter().filter(|element| element.kind == Kind::TrimCurve);
    let trim_curves = trim_curves.map(|element| {
        let curve = element.made(|| {
            let points =
                element.points.iter().map(|point| entry(&written.parameters, point.position, "vp").copied());
            element.curve(points.collect::<Result<_, _>>()?)
        });
        curve.map_err(|error| error.within(format_args!("`curv2` at line {}", element.line)))
    });
    let mut builder = Builder { written, trim_curves: trim_curves.collect(), room: Room::new(0) };

    for element in &written.elements {
        let label = &written.labels[element.label];
        let added = match element.kind {
            Kind::TrimCurve => continue,
            Kind::Surface => builder.face(element).map(|mut face| {
                (face.name, face.part, face.tint) = (label.name.clone(), label.part, label.tint);
                document.model.faces.push(face);
                document.origins.push(Origin { what: "`surf`", line: element.line });
            }),
            Kind::Line | Kind::Curve => element.made(|| builder.wire(element)).map(|mut wire| {
                wire.name.clone_from(&label.name);
                document.model.curves.push(wire);
            }),
        };
        // A shape that went past the limit is no fault to skip.
        builder.room.take(0).map_err(|error| error.at(element.line))?;
        if let Err(error) = added {
            let name = label.name.as_ref().map(|name| format!(" ({name:?})")).unwrap_or_default();
            let (keyword, line) = (element.kind.keyword(), element.line);
            let place = if error.line() == Some(line) { String::new() } else { format!(" at line {line}") };
            reject(document, error.within(format_args!("`{keyword}`{name}{place}")))?;
        }
    }
    Ok(())
}

struct Builder<'a> {
    written: &'a Written,
    /// One that is broken matters only to the faces that use it.
    trim_curves: Vec<Result<Curve<f64, 2>, Error>>,
    room: Room,
}

impl Builder<'_> {
    fn face(&mut self, element: &Element) -> Result<Face, Error> {
        let mut face = element.made(|| self.untrimmed(element))?;
        face.loops = element.loops.iter().map(|trim| self.trim_loop(trim)).collect::<Result<_, _>>()?;
        Ok(face)
    }

    fn untrimmed(&mut self, element: &Element) -> Result<Face, String> {
        let knots = [element.knots(0)?, element.knots(1)?];
        let [u, v] = knots.each_ref().map(Knots::count);
        if u.checked_mul(v) != Some(element.points.len()) {
            let found = element.points.len();
            return Err(format!("`deg` and `parm` call for {u} × {v} control points, found {found}"));
        }
        self.room.take(spline_points(&knots)).map_err(|error| error.to_string())?;
        let net = Vec::from_iter((0..u * v).map(|k| element.points[k % v * u + k / v]));
        let (points, weights): (Vec<_>, Vec<_>) = self.positions(&net)?.into_iter().unzip();
        let whole = match element.needs_weights(&weights)? {
            true => Surface::rational(knots.clone(), &points, &weights),
            false => Surface::new(knots.clone(), &points),
        };
        let whole = whole.map_err(|error| error.to_string())?;
        let [u, v] = [0, 1].map(|axis| clip(element.ranges[axis], knots[axis].domain()));
        let [u, v] = [u?, v?];
        let surface = if [u, v] == whole.domain() { Ok(whole) } else { whole.within(u, v) };

        let (mut face, lists) = (Face::new(surface.map_err(|error| error.to_string())?), &self.written.lists);
        face.texture = map(&knots, net.iter().map(|point| point.texture), &lists.texture_coordinates, "vt")?;
        face.normal = map(&knots, net.iter().map(|point| point.normal), &lists.normals, "vn")?;
        Ok(face)
    }

    fn trim_loop(&mut self, trim: &TrimLoop) -> Result<Loop, Error> {
        let fault = |cause| Error::invalid(trim.line, cause);
        let mut curves = Vec::new();
        for &(range, index) in &trim.stretches {
            let curve =
                entry(&self.trim_curves, index, "curv2").map_err(fault)?.as_ref().map_err(Error::clone)?;
            let curve = stretch(curve, range).map_err(fault)?;
            // A long curve can be named many times in a short line.
            self.room.take(trim_points(&curve))?;
            curves.push(curve);
        }
        Ok(if trim.is_hole { Loop::hole(curves) } else { Loop::outer(curves) })
    }

    fn wire(&mut self, element: &Element) -> Result<Wire, String> {
        let points = self.positions(&element.points)?;
        let curve = match element.kind {
            Kind::Line if points.len() < 2 => {
                Err(format!("expected at least 2 points, found {}", points.len()))
            }
            Kind::Line => Curve::polyline(&Vec::from_iter(points.iter().map(|point| point.0)))
                .map_err(|error| error.to_string()),
            _ => stretch(&element.curve(points)?, element.ranges[0]),
        }?;
        self.room.take(spline_points([curve.knots()])).map_err(|error| error.to_string())?;
        Ok(Wire::new(curve))
    }

    /// With their weights.
    fn positions(&self, points: &[Corner]) -> Result<Vec<([f64; 3], f64)>, String> {
        let Written { lists, weights, .. } = self.written;
        let weight = |index: u32| weights.get(index as usize).copied().unwrap_or(1.);
        points
            .iter()
            .map(|point| Ok((*entry(&lists.positions, point.position, "v")?, weight(point.position))))
            .collect()
    }
}

impl Element {
    /// What `make` gives, if the element was written soundly.
    fn made<T>(&self, make: impl FnOnce() -> Result<T, String>) -> Result<T, Error> {
        self.fault.clone().map_or_else(|| make().map_err(|cause| Error::invalid(self.line, cause)), Err)
    }

    fn curve<const N: usize>(&self, points: Vec<([f64; N], f64)>) -> Result<Curve<f64, N>, String> {
        let (knots, (points, weights)): (_, (Vec<_>, Vec<_>)) = (self.knots(0)?, points.into_iter().unzip());
        if !self.loops.is_empty() {
            return Err("only a `surf` can have a `trim` or a `hole`".into());
        }
        if knots.count() != points.len() {
            return Err(format!(
                "`deg` and `parm` call for {} control points, found {}",
                knots.count(),
                points.len()
            ));
        }
        let curve = match self.needs_weights(&weights)? {
            true => Curve::rational(knots, &points, &weights),
            false => Curve::new(knots, &points),
        };
        curve.map_err(|error| error.to_string())
    }

    fn needs_weights(&self, weights: &[f64]) -> Result<bool, String> {
        match weights.iter().find(|&&weight| weight <= 0.) {
            Some(weight) if self.basis.is_rational => {
                Err(format!("a weight must be positive, found {weight}"))
            }
            _ => Ok(self.basis.is_rational && weights.iter().any(|&weight| weight != 1.)),
        }
    }

    fn knots(&self, axis: usize) -> Result<Knots<f64>, String> {
        let is_bezier = match self.basis.name.as_deref().ok_or("no `cstype` comes before it")? {
            "bezier" => true,
            "bspline" => false,
            name => {
                return Err(format!(
                    "its `cstype` is {}, and only `bezier` and `bspline` are read",
                    quote(name)
                ));
            }
        };
        let (name, given) = (["u", "v"][axis], &self.parameters[axis][..]);
        let degree =
            self.basis.degrees[axis].ok_or_else(|| format!("no `deg` gives its degree in {name}"))?;
        if !(1..MAX_ORDER).contains(&degree) {
            return Err(format!("its degree must be from 1 to {}, found {degree}", MAX_ORDER - 1));
        }
        let knots = match (given, is_bezier) {
            ([], false) => return Err(format!("it has no `parm {name}`")),
            (_, false) => Knots::new(degree + 1, given),
            ([], true) => Knots::clamped(degree + 1, degree + 1),
            _ if (given.len() - 1) * degree >= self.points.len() => {
                let (segments, found) = (given.len() - 1, self.points.len());
                return Err(format!(
                    "{found} control points are too few for {segments} segments of degree {degree}"
                ));
            }
            // Segments that share their end points are a spline whose knots each occur `degree` times.
            ([first, .., last], true) if given.is_sorted_by(|a, b| a < b) => {
                let inner = given.iter().flat_map(|knot| repeat_n(knot, degree));
                Knots::new(
                    degree + 1,
                    &Vec::from_iter([first].into_iter().chain(inner).chain([last]).copied()),
                )
            }
            _ => {
                return Err(format!(
                    "`parm {name}` must list the ends of the Bézier segments, each above the last"
                ));
            }
        };
        knots.map_err(|error| format!("`parm {name}`: {error}"))
    }
}

/// The map that the control points' indices into another list give, if they have any. It takes no weights.
fn map<const N: usize>(
    knots: &[Knots<f64>; 2],
    indices: impl Iterator<Item = u32> + Clone,
    list: &[[f64; N]],
    keyword: &str,
) -> Result<Option<Surface<f64, N>>, String> {
    if indices.clone().all(|index| index == ABSENT) {
        return Ok(None);
    }
    let values = indices.map(|index| match index {
        ABSENT => Err(format!("only some of its control points have a `{keyword}`")),
        _ => entry(list, index, keyword).copied(),
    });
    Surface::new(knots.clone(), &values.collect::<Result<Vec<_>, _>>()?)
        .map(Some)
        .map_err(|error| error.to_string())
}

/// The mesher finds out for itself which way a trim curve should run.
fn stretch<const N: usize>(curve: &Curve<f64, N>, range: [f64; 2]) -> Result<Curve<f64, N>, String> {
    curve.within(clip(range, curve.domain())?).map_err(|error| error.to_string())
}

/// The part of a domain that a range asks for, ascending. An empty range stands for all of it.
fn clip([a, b]: [f64; 2], [first, last]: [f64; 2]) -> Result<[f64; 2], String> {
    match [a.min(b).max(first), a.max(b).min(last)] {
        _ if a == b => Ok([first, last]),
        [start, end] if start < end => Ok([start, end]),
        _ => Err(format!(
            "the range from {a:?} to {b:?} lies outside the knots' domain, from {first:?} to {last:?}"
        )),
    }
}
