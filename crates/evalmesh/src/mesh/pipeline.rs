//! From a model to a mesh, step by step.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::edge::Allowance;
use super::gauge::{Gauge, Lattice};
use super::job::{Job, PANEL_WORK, Scratch, check_size};
use super::panel::{Bounded, Thinner};
use super::topology::{Facing, Topology, orient};
use super::vector::{bounds, length, peak, scale, sub};
use super::wire::Strand;
use super::{Density, Error, Fault, Mesh, Model, Options, Part, assemble, attributes, grid, work};

/// A mesh of fewer triangles than this may be too coarse to show which way its shells face.
const TELLING: usize = 1 << 15;
/// The mesh takes this share of the tolerance, and leaves the rest for rounding it into a file.
const MESH_SHARE: f64 = 0.99;

pub fn mesh(model: &Model, options: &Options, report: &(dyn Fn(f64) + Sync)) -> Result<Mesh, Error> {
    check_options(options)?;
    let (mut scratch, mut skipped) = (Scratch::default(), BTreeMap::new());
    loop {
        // A face that fails late has been sewn to others by then, so all starts again without it.
        let (error, known) = match mesh_without(model, options, &skipped, &mut scratch, report) {
            Ok(mesh) => {
                let name = |(index, fault): (usize, _)| {
                    (Part::Face { index, name: model.faces[index].name.clone() }, fault)
                };
                return Ok(Mesh { skipped: skipped.into_iter().map(name).collect(), ..mesh });
            }
            Err(error) => (error, skipped.len()),
        };
        if let Error::Invalid { part: Part::Face { index, .. }, fault } = error
            && options.skips_bad_faces
        {
            skipped.extend(scratch.faults.drain(..).chain([(index, fault)]));
        }
        let has_only_faces = model.curves.is_empty() && model.facets.is_empty();
        if skipped.len() == known || skipped.len() == model.faces.len() && has_only_faces {
            return Err(error);
        }
    }
}

fn mesh_without(
    model: &Model,
    options: &Options,
    skipped: &BTreeMap<usize, Fault>,
    scratch: &mut Scratch,
    report: &(dyn Fn(f64) + Sync),
) -> Result<Mesh, Error> {
    let mut gauge = Gauge { angle: options.angle.unwrap_or(f64::INFINITY), ..Gauge::NONE };
    if let Density::Grid(segments) = options.density {
        gauge.lattice = Some(Lattice::PerPiece(segments));
        check_size(lattice_size(model, Lattice::PerPiece(segments)), options.max_triangles)?;
    }
    let points = model.faces.iter().map(|face| face.surface.control_points().len() as f64).sum::<f64>();
    let least = work::least(model.faces.len(), points + PANEL_WORK / 4. * model.faces.len() as f64);
    let stock = Arc::default();
    let faces = model.faces.iter().enumerate().filter(|(index, _)| !skipped.contains_key(index));
    let panels = work::map(faces, least, &mut scratch.builder, |builder, (index, face)| {
        builder.panels(face, index, &stock).map_err(|fault| (index, fault))
    });
    let mut bounded: Vec<Bounded<'_>> = Vec::with_capacity(panels.len());
    scratch.sift(model, panels, |panels| bounded.extend(panels))?;
    let strands = strands(model)?;
    if bounded.is_empty() && strands.is_empty() {
        return if model.faces.is_empty() || !model.facets.is_empty() {
            Mesh::with_room(model, [].into_iter(), 0)
        } else {
            Err(Fault::NoArea.of_face(model, 0))
        };
    }

    let [low, high] = bounds(
        bounded
            .iter()
            .map(|(panel, _)| panel.bounds)
            .chain(strands.iter().map(|strand| strand.bounds))
            .chain(model.facets.bounds())
            .flatten(),
    );
    let size = peak(sub(high, low));
    // A model that is one point has no size to take a share of, and any tolerance will do.
    let diagonal =
        if size > 0. { size * length(scale(sub(high, low), 1. / size)) } else { peak(high).max(1.) };
    if let Density::Tolerance(tolerance) = options.density {
        gauge.distance = MESH_SHARE * tolerance.given(diagonal);
    }
    if gauge.distance.is_finite() && gauge.angle.is_infinite() {
        // Colours are sampled at the ticks too, and may need them all.
        let plain = bounded.iter_mut().filter(|(panel, _)| model.faces[panel.face].color.is_none());
        work::map(plain, least, &mut Thinner::default(), |thinner, (panel, _)| {
            thinner.thin(panel, gauge.distance)
        });
    }
    let topology = Topology::new(bounded, options.sew_gap.given(diagonal), gauge.distance);

    let draft = Draft { model, topology: &topology, is_alone: false, limit: options.max_triangles };
    let mut mesh = draft.mesh(gauge, &strands, scratch, report)?;
    let facings = draft.facings(&mut mesh, gauge, scratch)?;
    mesh.closing_tolerance = topology.closing_distance.map(|distance| distance / MESH_SHARE);
    if let Density::Tolerance(tolerance) = options.density {
        mesh.tolerance = Some(tolerance.given(diagonal));
    }
    attributes::turn_over(&mut mesh, model, &facings);
    attributes::map_colors_and_textures(&mut mesh, model)?;
    Ok(mesh)
}

fn check_options(options: &Options) -> Result<(), Error> {
    let is_positive = |x: f64| x > 0. && x.is_finite();
    match options.density {
        Density::Grid(0) => Err(Error::NoSegments),
        Density::Tolerance(tolerance) if !is_positive(tolerance.given(1.)) => Err(Error::Tolerance),
        _ if !options.angle.is_none_or(is_positive) => Err(Error::Angle),
        _ if !(0. ..f64::INFINITY).contains(&options.sew_gap.given(1.)) => Err(Error::SewGap),
        _ => Ok(()),
    }
}

/// The number of triangles and segments that a lattice makes, trimming aside.
pub fn lattice_size(model: &Model, lattice: Lattice) -> f64 {
    let faces = model.faces.iter().map(|face| {
        let [u, v] = face.surface.knots();
        let pieces = face.loops.iter().flat_map(|trim| &trim.curves).filter(|curve| curve.order() > 2);
        2. * lattice.count(0, u) * lattice.count(1, v)
            + pieces.map(|curve| curve.knots().pieces() as f64 * lattice.segments(0, 0.)).sum::<f64>()
    });
    faces.chain(model.curves.iter().map(|wire| lattice.count(0, wire.curve.knots()))).sum()
}

pub fn strands(model: &Model) -> Result<Vec<Strand<'_>>, Error> {
    let curves = model.curves.iter().enumerate();
    curves.map(|(index, wire)| Strand::new(wire).map_err(|fault| fault.of_curve(model, index))).collect()
}

/// What makes a mesh whose faces are as the model has them, with their own normals.
pub struct Draft<'a> {
    pub model: &'a Model,
    pub topology: &'a Topology<'a>,
    pub is_alone: bool,
    pub limit: u64,
}

impl Draft<'_> {
    pub fn mesh(
        &self,
        gauge: Gauge<'_>,
        strands: &[Strand<'_>],
        scratch: &mut Scratch,
        report: &(dyn Fn(f64) + Sync),
    ) -> Result<Mesh, Error> {
        let Self { model, topology, is_alone, limit } = *self;
        let counts = strands.iter().enumerate().map(|(index, strand)| {
            strand.count(&gauge, &mut scratch.cutter.chords).map_err(|fault| fault.of_curve(model, index))
        });
        let segments = counts.sum::<Result<f64, _>>()?;
        check_size(segments, limit)?;
        let regular = grid::segments(topology, &gauge).filter(|_| !is_alone);
        let job = regular
            .is_none()
            .then(|| Job::new((model, topology), (gauge, is_alone), (segments, limit), scratch))
            .transpose()?;

        let allowance = Allowance::new(limit);
        let stops = Vec::from_iter(
            strands.iter().map(|strand| strand.stops(&gauge, &mut scratch.cutter.chords, &allowance)),
        );
        allowance.check()?;
        let more = stops.iter().map(Vec::len).sum::<usize>();
        let mut mesh = match &job {
            Some(job) => {
                let (edges, fillings) = job.run(scratch, report)?;
                let triangles = fillings.iter().map(|filling| filling.triangles.len()).sum::<usize>();
                check_size((triangles + more - strands.len()) as f64, limit)?;
                assemble::assemble(job, &edges, &fillings, more)?
            }
            None => grid::mesh(model, topology, regular.unwrap_or(1), more, report)?,
        };
        let mut first = mesh.positions.len() - more;
        for (index, (strand, stops)) in strands.iter().zip(&stops).enumerate() {
            strand.write(stops, &mut mesh, first).map_err(|fault| fault.of_curve(model, index))?;
            first += stops.len();
        }
        match topology.panels.first() {
            Some(panel) if mesh.triangles.is_empty() && strands.is_empty() && !is_alone => {
                Err(Fault::TooCoarse.of_face(model, panel.face))
            }
            _ => Ok(mesh),
        }
    }

    /// Maps a mesh's normals, and finds which way its faces should face. If it is too coarse to tell, a finer one does.
    fn facings(
        &self,
        mesh: &mut Mesh,
        gauge: Gauge<'_>,
        scratch: &mut Scratch,
    ) -> Result<Vec<Facing>, Error> {
        attributes::map_normals(mesh, self.model)?;
        let found = orient(mesh, self.model, self.topology);
        let finer = match gauge.lattice {
            Some(Lattice::PerPiece(segments)) if found.is_measured => {
                let finer = (TELLING as f64 / lattice_size(self.model, Lattice::PerPiece(1))).sqrt() as usize;
                (finer >= 2 * segments)
                    .then_some(Gauge { lattice: Some(Lattice::PerPiece(finer)), ..Gauge::NONE })
            }
            None if found.thinnest < gauge.distance && mesh.triangles.len() < TELLING => {
                let share = (mesh.triangles.len() as f64 / TELLING as f64).clamp(1. / 64., 1. / 4.);
                let largest = self.topology.panels.iter().map(|panel| panel.size).fold(0., f64::max);
                Some(Gauge { distance: gauge.distance.min(largest / 4.) * share, ..Gauge::NONE })
            }
            _ => None,
        };
        let unlimited = Draft { limit: u32::MAX.into(), ..*self };
        let finer = finer.and_then(|gauge| unlimited.mesh(gauge, &[], scratch, &|_| {}).ok());
        let Some(mut finer) = finer else { return Ok(found.facings) };
        attributes::map_normals(&mut finer, self.model)?;
        Ok(orient(&finer, self.model, self.topology).facings)
    }
}
