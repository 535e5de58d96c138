//! Meshing one face or curve at a time, as GLU does, so that it meets neighbours that it never sees.

use std::sync::Arc;

pub use super::gauge::View;
use super::gauge::{Gauge, Lattice};
use super::job::{Scratch, check_size};
use super::panel::{Bounded, Path, inside};
use super::pipeline::{Draft, lattice_size, strands};
use super::topology::Topology;
use super::{Error, Mesh, Model, Options};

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
    /// No face is turned over, and maps are left to the caller: the texture coordinates are the parameters,
    /// scaled to run from 0 to 1.
    pub fn mesh(&mut self, model: &Model, sampling: &Sampling) -> Result<Mesh, Error> {
        let limit = Options::default().max_triangles;
        let gauge = match sampling {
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
        let draft = Draft { model, topology: &Topology::alone(bounded), is_alone: true, limit };
        draft.mesh(gauge, &strands(model)?, &mut self.0, &|_| {})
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
