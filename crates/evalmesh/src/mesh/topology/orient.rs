//! Choosing the outside of each shell.

use super::measure::{Frame, Integrator, Measure};
use super::nest::{self, Solid};
use super::shell::Shell;
use super::{FACE_BATCH, Outline};
use crate::mesh::work;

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

pub fn facings(outlines: &[Outline<'_>], shells: &[Shell]) -> Vec<Facing> {
    let frames = Vec::from_iter(shells.iter().map(|shell| Frame::new(outlines, shell)));
    let measures = measures(outlines, shells, &frames);
    let opposes = |face: usize| measures[face].flux < 0.;
    let signed = |value: f64, negative: bool| if negative { -value } else { value };

    let (mut turn_over, mut solids) = (Vec::new(), Vec::new());
    for (index, (shell, &frame)) in shells.iter().zip(&frames).enumerate() {
        let (mut area, mut volume, mut vote) = (0., 0., 0.);
        for &(face, turned) in &shell.faces {
            area += measures[face].area;
            volume += signed(measures[face].volume, turned);
            vote += signed(measures[face].area, turned != opposes(face));
        }
        if shell.is_closed && shell.is_orientable && volume.abs() > area * frame.tolerance {
            solids.push(Solid { index, shell, frame, girth: volume.abs().cbrt() * frame.unit });
            turn_over.push(volume < 0.);
        } else {
            let (first, turned) = shell.faces[0];
            turn_over.push(if vote.abs() > area * TIE { vote < 0. } else { turned != opposes(first) });
        }
    }
    for cavity in nest::cavities(outlines, solids) {
        turn_over[cavity] ^= true;
    }

    let mut facings = vec![Facing::default(); outlines.len()];
    for (shell, turn_over) in shells.iter().zip(turn_over) {
        for &(face, turned) in &shell.faces {
            let flipped = turned != turn_over;
            facings[face] = Facing { closed: shell.is_closed, flipped, negated: flipped != opposes(face) };
        }
    }
    facings
}

/// Each face's measure. They are left at zero in an open shell whose faces already agree.
fn measures(outlines: &[Outline<'_>], shells: &[Shell], frames: &[Frame]) -> Vec<Measure> {
    let in_doubt = |&(face, turned): &(usize, bool)| turned || outlines[face].face.normal.is_some();
    let mut jobs = vec![None; outlines.len()];
    for (shell, frame) in shells.iter().zip(frames) {
        if shell.is_closed || shell.faces.iter().any(in_doubt) {
            shell.faces.iter().for_each(|&(face, _)| jobs[face] = Some(frame));
        }
    }
    work::map(outlines.iter().zip(jobs), FACE_BATCH, Integrator::default, |integrator, (outline, frame)| {
        frame.map_or_else(Measure::default, |frame| integrator.measure(outline, frame))
    })
}
