//! Meshing to a tolerance, beside Open CASCADE and libGLU.

mod models;

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use evalmesh::mesh::{Model, Options};
use serde_json::Value;

use self::models::{Patches, WORKLOADS};
use crate::peers;
use crate::timing::on_threads;

/// Open CASCADE would take minutes to sew more faces than this.
const MOST_FOR_OCCT: usize = 10_000;

/// Prints a Markdown table for a file or, without one, for the generated workloads whose names contain `only`.
pub fn run(file: Option<&Path>, tolerances: &[f64], only: &str, with_peers: bool) -> Result<()> {
    println!(
        "| Model | Tolerance | Triangles | ms | Open CASCADE: triangles | ms | and to sew | libGLU: triangles | ms |"
    );
    println!("| --- |{}", " ---: |".repeat(8));
    let rows = |name: &str, model: &Model, patches: Option<Patches>, tolerances: &[f64]| {
        let patches = patches.filter(|_| with_peers);
        tolerances.iter().try_for_each(|&tolerance| row(name, model, patches.as_ref(), tolerance))
    };
    if let Some(file) = file {
        let model = evalmesh_io::read(file)?.model;
        return rows(
            &file.file_name().unwrap_or_default().to_string_lossy(),
            &model,
            Patches::of(&model),
            tolerances,
        );
    }
    for (name, make, tolerances) in WORKLOADS.iter().filter(|workload| workload.0.contains(only)) {
        let patches = make();
        rows(name, &patches.model()?, Some(patches), tolerances)?;
    }
    Ok(())
}

/// The triangles of a mesh, and the milliseconds that it took.
#[derive(Clone, Copy)]
struct Outcome(f64, f64);

fn row(name: &str, model: &Model, patches: Option<&Patches>, tolerance: f64) -> Result<()> {
    let Outcome(triangles, ms) = on_threads(1, || ours(model, tolerance))?;
    let cells = |Outcome(their_triangles, their_ms)| {
        format!(
            "{their_triangles} ({:.2}) | {their_ms:.2} ({:.1}×)",
            triangles / their_triangles,
            their_ms / ms
        )
    };
    let (mut occt_cells, mut glu_cells) = (" | | ".to_owned(), " | ".to_owned());
    if let Some(patches) = patches {
        let file = tempfile::Builder::new().suffix(".bpt").tempfile()?;
        fs::write(&file, patches.to_string())?;
        let arguments = [&*file.path().to_string_lossy(), &tolerance.to_string()];
        if patches.nets.len() <= MOST_FOR_OCCT {
            let (outcome, sewing) = occt(&arguments)?;
            occt_cells = format!("{} | {sewing:.2}", cells(outcome));
        }
        if patches.holes.is_empty() {
            glu_cells = cells(glu(&arguments)?);
        }
    }
    println!("| {name} | {tolerance} | {triangles} | {ms:.2} | {occt_cells} | {glu_cells} |");
    Ok(())
}

/// The best of 7, sewing included. Each run has a fresh copy, as a spline keeps its pieces once it has made them.
fn ours(model: &Model, tolerance: f64) -> Result<Outcome> {
    let options = Options::default().with_tolerance(tolerance);
    (0..7).try_fold(Outcome(0., f64::INFINITY), |Outcome(_, best), _| {
        let model = model.clone();
        let start = Instant::now();
        let mesh = model.mesh(&options)?;
        Ok(Outcome(mesh.triangles.len() as f64, best.min(1e3 * start.elapsed().as_secs_f64())))
    })
}

/// With the milliseconds that sewing took besides.
fn occt(arguments: &[&str]) -> Result<(Outcome, f64)> {
    let report: Value = serde_json::from_str(&peers::run("occt-mesh", arguments)?)?;
    ensure!(report["unmeshed_faces"] == 0, "Open CASCADE left faces out: {report}");
    let number = |key: &str| report[key].as_f64().with_context(|| format!("Open CASCADE gave no {key}"));
    Ok((Outcome(number("triangles")?, number("mesh_ms")?), number("sew_ms")?))
}

fn glu(arguments: &[&str]) -> Result<Outcome> {
    let report = peers::run("glu-mesh", arguments)?;
    let (triangles, ms) = report.trim().split_once(' ').with_context(|| format!("libGLU gave {report:?}"))?;
    Ok(Outcome(triangles.parse()?, ms.parse()?))
}
