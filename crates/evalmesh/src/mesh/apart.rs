//! Meshing one face or curve at a time, as GLU does, so that it meets neighbours that it never sees.

use std::sync::Arc;

pub use super::gauge::View;
use super::gauge::{Gauge, Lattice};
use super::job::{Scratch, check_size};
use super::panel::{Bounded, Path, inside};
use super::pipeline::{Draft, lattice_size, strands};
use super::topology::Topology;
use super::vector::{Vector, each, length};
use super::{Error, Fault, Mesh, Model, Options};

/// The share of a limit that rounding the mesh to `f32` may take.
const NARROWING_SHARE: f64 = 0.25;

/// How finely to mesh. With a view, a distance is in pixels.
pub enum Sampling {
    /// So many segments to a unit of u, and of v.
    Steps([f64; 2]),
    /// The furthest that the mesh may be from the surface.
    Error(f64, Option<View>),
    /// The longest that an edge may be.
    Length(f64, Option<View>),
}

/// Scratch memory, to be kept from one face to the next.
#[derive(Default)]
pub struct Mesher(Scratch);

impl Mesher {
    /// Without a view, the mesh keeps its limits once it is rounded to `f32`.
    ///
    /// No face is turned over, and maps are left to the caller: the texture coordinates are the parameters,
    /// scaled to run from 0 to 1.
    pub fn mesh(&mut self, model: &Model, sampling: &Sampling) -> Result<Mesh, Error> {
        let limit = Options::default().max_triangles;
        let mut gauge = match sampling {
            Sampling::Steps(steps) => {
                check_size(lattice_size(model, Lattice::PerUnit(*steps)), limit)?;
                Gauge { lattice: Some(Lattice::PerUnit(*steps)), ..Gauge::NONE }
            }
            Sampling::Error(distance @ f64::MIN_POSITIVE.., view) => {
                Gauge { distance: *distance, view: view.as_ref(), ..Gauge::NONE }
            }
            Sampling::Length(length @ f64::MIN_POSITIVE.., view) => {
                Gauge { length: *length, view: view.as_ref(), ..Gauge::NONE }
            }
            _ => return Err(Error::Tolerance),
        };
        let (mut bounded, stock) = (Vec::new(), Arc::default());
        for (index, face) in model.faces.iter().enumerate() {
            bounded.extend(
                self.0.builder.panels(face, index, &stock).map_err(|fault| fault.of_face(model, index))?,
            );
        }
        bounded.iter_mut().for_each(split_borders);
        let strands = strands(model)?;
        if gauge.view.is_none() {
            // A border keeps enough in hand as it is, and must not depend on the rest of its face.
            for (panel, _) in &mut bounded {
                panel.slack =
                    narrowing(panel.bounds, &gauge).map_err(|fault| fault.of_face(model, panel.face))?;
            }
            for (index, strand) in strands.iter().enumerate() {
                gauge = gauge
                    .less(narrowing(strand.bounds, &gauge).map_err(|fault| fault.of_curve(model, index))?);
            }
        }
        let draft = Draft { model, topology: &Topology::alone(bounded), is_alone: true, limit };
        draft.mesh(gauge, &strands, &mut self.0, &|_| {})
    }
}

/// How far a point of a box may move when it is rounded to `f32`, unless that would take too much of the gauge.
fn narrowing([low, high]: [Vector; 2], gauge: &Gauge<'_>) -> Result<f64, Fault> {
    let step = f64::from(f32::EPSILON) / 2. * length(each::<_, 3>(|c| low[c].abs().max(high[c].abs())));
    if step <= NARROWING_SHARE * gauge.distance.min(gauge.length / 2.) {
        Ok(step)
    } else {
        Err(Fault::TooFine)
    }
}

/// Gives each Bézier piece along a panel's border a side of its own.
fn split_borders((panel, boundary): &mut Bounded<'_>) {
    let knots = panel.surface.definition().knots();
    for side in 0..boundary.len() {
        let (Some(axis), [start, end]) = (boundary[side].border(), boundary[side].ends) else { continue };
        let breaks = inside(knots[1 - axis].breaks(), start[1 - axis], end[1 - axis]).iter();
        let mut stops =
            Vec::from_iter(breaks.map(|&x| if axis == 0 { [start[0], x] } else { [x, start[1]] }));
        stops.retain(|stop| [start, end].iter().all(|end| (stop[1 - axis] - end[1 - axis]).abs() > 1e-9));
        if start > end {
            stops.reverse();
        }
        let Some(&first) = stops.first() else { continue };
        stops.push(end);
        boundary[side] = Path::straight([start, first]);
        boundary.extend(stops.windows(2).map(|ends| Path::straight([ends[0], ends[1]])));
    }
}
