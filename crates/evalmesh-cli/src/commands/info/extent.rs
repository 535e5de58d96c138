//! What only a mesh can tell.

use std::array::from_fn;

use evalmesh::mesh::{Length, Options};
use evalmesh_io::{Document, report};

use crate::progress::Progress;

/// The most triangles that are spent on measuring a model finely.
const FINE_TRIANGLES: u64 = 500_000;

pub struct Extent {
    pub bounds: Option<Bounds>,
    pub faults: Vec<String>,
}

impl Extent {
    /// Of what `mesh` would write. A small model is measured ten times as finely as it would be meshed.
    pub fn of(document: &mut Document, progress: &Progress) -> Self {
        let Document { model, origins, .. } = document;
        let curves = model.take_stray_curves();
        let usual = Options::default().skipping_bad_faces(true);
        let limit = FINE_TRIANGLES + model.facets.len() as u64;
        let fine = usual.clone().with_tolerance(Length::Relative(1e-4)).with_max_triangles(limit);
        let step = progress.step("measuring");
        let mesh = model.mesh_with_progress(&fine, &step).ok().filter(|mesh| mesh.skipped.is_empty());
        let mesh = mesh.map_or_else(|| model.mesh_with_progress(&usual, &step), Ok);
        model.curves.extend(curves);
        match mesh {
            Ok(mesh) => Self {
                bounds: mesh.bounds().map(|ends| Bounds::rounded(ends, mesh.tolerance)),
                faults: report::skipped(origins, &mesh).collect(),
            },
            Err(error) => Self { bounds: None, faults: vec![report::explain(origins, &error)] },
        }
    }
}

/// A box, without digits that mean nothing.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// The least and the greatest coordinates.
    pub ends: [[f64; 3]; 2],
    pub size: [f64; 3],
}

impl Bounds {
    /// To the power of ten nearest to the tolerance, or else to about 13 digits, past which lies rounding error.
    pub fn rounded(ends @ [low, high]: [[f64; 3]; 2], tolerance: Option<f64>) -> Self {
        let noise = 1e-13 * ends.as_flattened().iter().fold(0., |most, x| x.abs().max(most));
        let power = tolerance.unwrap_or(noise).log10().round();
        // By way of decimal text, as a multiple of a power of ten is not the double nearest to it.
        let round = |x: f64| format!("{}e{power}", (x / 10f64.powf(power)).round()).parse().unwrap_or(x) + 0.;
        Self { ends: ends.map(|end| end.map(round)), size: from_fn(|c| round(high[c] - low[c])) }
    }
}
