//! Choosing the outside of each shell.

use super::Topology;
use super::nest::{self, Solid};
use super::shell::{Shell, shells};
use crate::mesh::vector::{Vector, add, cross, dot, length, scale, sub};
use crate::mesh::{Mesh, Model, work};

/// Two sides whose areas differ by less than this share are level, and the first face decides.
const TIE: f64 = 1e-9;

/// Which way a face is to face.
#[derive(Clone, Copy, Default)]
pub struct Facing {
    /// Whether its shell is closed.
    pub closed: bool,
    /// Whether its outside opposes `du × dv`.
    pub flipped: bool,
    /// Whether its outside opposes its normals as given: those of its normal map, or else `du × dv`.
    pub negated: bool,
}

pub struct Orientation {
    /// One for each face of the model.
    pub facings: Vec<Facing>,
    /// Whether any area or volume had a say.
    pub is_measured: bool,
    /// The least ratio of a closed shell's volume to its area. A mesh that errs by as much could mislead.
    pub thinnest: f64,
}

/// Judges a mesh whose triangles are all still counter-clockwise about `du × dv`.
pub fn orient(mesh: &Mesh, model: &Model, topology: &Topology<'_>) -> Orientation {
    let shells = shells(topology, model.faces.len());
    let frames = frames(mesh, topology, &shells);
    let measures = measures(mesh, model, &shells, &frames);
    let opposes = |face: usize| measures[face].flux < 0.;
    let signed = |value: f64, negative: bool| if negative { -value } else { value };

    let (mut turn_over, mut solids, mut thinnest) = (Vec::new(), Vec::new(), f64::INFINITY);
    for (index, (shell, &frame)) in shells.iter().zip(&frames).enumerate() {
        let (mut area, mut volume, mut vote) = (0., 0., 0.);
        for &(face, turned) in &shell.faces {
            area += measures[face].area;
            volume += signed(measures[face].volume, turned);
            vote += signed(measures[face].area, turned != opposes(face));
        }
        let is_solid = shell.is_closed && shell.is_orientable;
        if is_solid {
            thinnest = thinnest.min(volume.abs() / area.max(f64::MIN_POSITIVE) * frame.unit);
        }
        if is_solid && volume.abs() > area * frame.rounding {
            solids.push(Solid { index, shell, frame, girth: volume.abs().cbrt() * frame.unit });
            turn_over.push(volume < 0.);
        } else {
            let (first, turned) = shell.faces[0];
            turn_over.push(if vote.abs() > area * TIE { vote < 0. } else { turned != opposes(first) });
        }
    }
    for cavity in nest::cavities(mesh, solids) {
        turn_over[cavity] ^= true;
    }

    let mut facings = vec![Facing::default(); model.faces.len()];
    for (shell, turn_over) in shells.iter().zip(turn_over) {
        for &(face, turned) in &shell.faces {
            let flipped = turned != turn_over;
            facings[face] = Facing { closed: shell.is_closed, flipped, negated: flipped != opposes(face) };
        }
    }
    let is_measured = shells.iter().any(|shell| is_in_doubt(shell, model));
    Orientation { facings, is_measured, thinnest }
}

/// Coordinates in which a shell is near the origin and of moderate size, so that products keep their digits.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// A vertex of the shell.
    pub origin: Vector,
    /// The length that counts as 1.
    pub unit: f64,
    /// The largest rounding error of the shell's faces, in that unit.
    pub rounding: f64,
}

impl Frame {
    pub fn point(&self, point: Vector) -> Vector {
        scale(sub(point, self.origin), 1. / self.unit)
    }
}

fn frames(mesh: &Mesh, topology: &Topology<'_>, shells: &[Shell]) -> Vec<Frame> {
    let mut scales = vec![[0f64; 2]; mesh.faces.len()];
    for panel in &topology.panels {
        let [size, rounding] = scales[panel.face];
        scales[panel.face] = [size.max(panel.size), rounding.max(panel.rounding)];
    }
    Vec::from_iter(shells.iter().map(|shell| {
        let [unit, rounding] =
            [0, 1].map(|k| shell.faces.iter().map(|&(face, _)| scales[face][k]).fold(0., f64::max));
        let vertex = shell.faces.iter().find_map(|&(face, _)| mesh.faces[face].vertices.clone().next());
        Frame {
            origin: vertex.map_or([0.; 3], |vertex| mesh.positions[vertex]),
            unit,
            rounding: rounding / unit,
        }
    }))
}

/// What a face adds to its shell, in the shell's frame, taking `du × dv` to point outwards.
#[derive(Clone, Copy, Default)]
struct Measure {
    area: f64,
    /// The signed volume of the cone from the origin to the face.
    volume: f64,
    /// Negative if the normal map mostly opposes `du × dv`.
    flux: f64,
}

fn is_in_doubt(shell: &Shell, model: &Model) -> bool {
    shell.is_closed || shell.faces.iter().any(|&(face, turned)| turned || model.faces[face].normal.is_some())
}

/// Each face's measure. They are left at zero in an open shell whose faces already agree.
fn measures(mesh: &Mesh, model: &Model, shells: &[Shell], frames: &[Frame]) -> Vec<Measure> {
    let is_mapped = |face: usize| model.faces[face].normal.is_some();
    let mut jobs = vec![None; mesh.faces.len()];
    for (shell, frame) in shells.iter().zip(frames) {
        if is_in_doubt(shell, model) {
            shell.faces.iter().for_each(|&(face, _)| jobs[face] = Some(frame));
        }
    }
    let least = work::least(mesh.faces.len(), mesh.triangles.len() as f64 / 8.);
    work::map(jobs.into_iter().enumerate(), least, &mut (), |(), (face, frame)| {
        let (mut sum, Some(frame)) = (Measure::default(), frame) else { return Measure::default() };
        for triangle in &mesh.triangles[mesh.faces[face].triangles.clone()] {
            let [a, b, c] = triangle.map(|vertex| frame.point(mesh.positions[vertex as usize]));
            let twice_area = cross(sub(b, a), sub(c, a));
            sum.area += length(twice_area) / 2.;
            sum.volume += dot(a, twice_area) * (1. / 6.);
            if is_mapped(face) {
                let [a, b, c] = triangle.map(|vertex| mesh.normals[vertex as usize]);
                sum.flux += dot(add(add(a, b), c), twice_area);
            }
        }
        sum
    })
}
