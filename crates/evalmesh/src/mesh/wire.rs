//! Free curves as polylines.

use super::edge::{Allowance, Chords, Course};
use super::gauge::Gauge;
use super::panel::{FITS, Ticks};
use super::vector::{Vector, bounds, peak};
use super::{Fault, Mesh, Polyline, Wire, check};
use crate::bezier::Output;
use crate::nurbs::Curve;

/// A curve that has been checked.
pub struct Strand<'a> {
    wire: &'a Wire,
    /// Over the domain from 0 to 1.
    curve: Curve<f64>,
    stations: Vec<f64>,
    /// Of some of its points, and so a little too small.
    pub bounds: [Vector; 2],
}

impl<'a> Strand<'a> {
    pub fn new(wire: &'a Wire) -> Result<Self, Fault> {
        check::wire(wire)?;
        let curve = Curve(wire.curve.0.clone().over_unit_square());
        let Ticks([stations, _]) = Ticks::new(&curve.0);
        let mut points = vec![[0.; 3]; stations.len()];
        curve.eval_points(&stations, Output::new().positions(&mut points)).expect(FITS);
        check::results(&points)?;
        // Squares of lengths must stay in range.
        points.iter().all(|&point| peak(point) < 1e150).then_some(()).ok_or(Fault::NotFinite)?;
        Ok(Self { wire, curve, stations, bounds: bounds(points) })
    }

    fn with_course<R>(&self, work: impl FnOnce(&Course<'_>) -> R) -> R {
        work(&Course {
            trace: &|ts: &[f64], points: &mut [Vector]| {
                self.curve.eval_points(ts, Output::new().positions(points)).expect(FITS)
            },
            stations: &self.stations,
            joints: if self.curve.order() == 2 { self.curve.knots().breaks() } else { &[] },
            wish: &|_, _| {},
            rounding: self.rounding(),
            is_closed: false,
        })
    }

    fn rounding(&self) -> f64 {
        32. * f64::EPSILON * peak(self.bounds[0]).max(peak(self.bounds[1]))
    }

    /// Roughly the number of segments.
    pub fn count(&self, gauge: &Gauge<'_>, chords: &mut Chords) -> Result<f64, Fault> {
        match gauge.lattice {
            Some(lattice) => Ok(lattice.count(0, self.wire.curve.knots())),
            None if gauge.view.is_none() && gauge.distance < 8. * self.rounding() => Err(Fault::TooFine),
            None => Ok(self.with_course(|course| chords.count(course, gauge))),
        }
    }

    /// The parameters of the vertices, from 0 to 1.
    pub fn stops(&self, gauge: &Gauge<'_>, chords: &mut Chords, allowance: &Allowance) -> Vec<f64> {
        let mut stops = vec![0.];
        stops.extend(gauge.lattice.iter().flat_map(|lattice| lattice.lines(0, self.wire.curve.knots())));
        if gauge.lattice.is_none() || gauge.angle.is_finite() {
            stops.extend(
                self.with_course(|course| chords.cuts(course, gauge, allowance)).into_iter().chain([1.]),
            );
            stops.sort_by(f64::total_cmp);
            stops.dedup_by(|a, b| gauge.lattice.is_some() && *a - *b < 1e-9);
        }
        stops
    }

    /// Writes the vertices at `stops` into a mesh, from number `first` on.
    pub fn write(&self, stops: &[f64], mesh: &mut Mesh, first: usize) -> Result<(), Fault> {
        let vertices = first..first + stops.len();
        self.curve
            .eval_points(stops, Output::new().positions(&mut mesh.positions[vertices.clone()]))
            .expect(FITS);
        for (vertex, &t) in vertices.clone().zip(stops) {
            (mesh.texture_coordinates[vertex], mesh.welded[vertex]) = ([t, 0.], vertex as u32);
        }
        check::results(&mesh.positions[vertices.clone()])?;
        mesh.polylines.push(Polyline {
            name: self.wire.name.clone(),
            vertices,
            has_normals: self.wire.normal.is_some(),
        });
        Ok(())
    }
}
