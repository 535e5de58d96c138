//! From a file to a mesh, beside Open CASCADE.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use evalmesh::mesh::{Mesh, Options};
use serde_json::Value;

use crate::peers;
use crate::timing::on_threads;

/// Prints a Markdown table of the IGES files in a folder whose names contain `only`, at the default tolerance.
pub fn run(folder: &Path, only: &str, with_peer: bool) -> Result<()> {
    println!(
        "| File | Faces | Triangles | Open edges | Area | Read ms | Mesh ms \
         | Open CASCADE: faces | triangles | free edges | area | read ms | sew and mesh ms | Speed |"
    );
    println!("| --- |{}", " ---: |".repeat(13));
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_iges = [".igs", ".iges"].iter().any(|end| name.to_lowercase().ends_with(end));
        if !is_iges || !name.contains(only) {
            continue;
        }
        match on_threads(1, || ours(&path)) {
            Ok(ours) => {
                let theirs = with_peer.then(|| occt(&path, &ours).unwrap_or_else(|_| "no result".into()));
                println!("| {name} | {} | {} |", ours.cells(), theirs.unwrap_or_default());
            }
            Err(error) => println!("| {name} | {error} |"),
        }
    }
    Ok(())
}

struct Outcome {
    faces: usize,
    mesh: Mesh,
    read_ms: f64,
    mesh_ms: f64,
}

impl Outcome {
    fn area(&self) -> f64 {
        let area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|vertex| self.mesh.positions[vertex as usize]);
            let shadow = |i: usize, j: usize| (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
            shadow(0, 1).hypot(shadow(1, 2)).hypot(shadow(2, 0)) / 2.
        };
        self.mesh.triangles.iter().map(area).sum()
    }

    fn cells(&self) -> String {
        let Self { faces, mesh, read_ms, mesh_ms } = self;
        let (triangles, open, area) = (mesh.triangles.len(), mesh.open_edges, self.area());
        format!("{faces} | {triangles} | {open} | {area:.4e} | {read_ms:.2} | {mesh_ms:.2}")
    }
}

/// The best of 7 for each stage. Meshing includes sewing.
fn ours(path: &Path) -> Result<Outcome> {
    let once = || {
        let start = Instant::now();
        let model = evalmesh_io::read(path)?.model;
        let read = Instant::now();
        let mesh = model.mesh(&Options::default())?;
        let [read_ms, mesh_ms] = [read - start, read.elapsed()].map(|time| 1e3 * time.as_secs_f64());
        anyhow::Ok(Outcome { faces: model.faces.len(), mesh, read_ms, mesh_ms })
    };
    (1..7).try_fold(once()?, |best, _| {
        let Outcome { read_ms, mesh_ms, .. } = once()?;
        Ok(Outcome { read_ms: best.read_ms.min(read_ms), mesh_ms: best.mesh_ms.min(mesh_ms), ..best })
    })
}

/// Its cells, with our ratios to its triangles and its area, and how many times faster we are over all.
fn occt(path: &Path, ours: &Outcome) -> Result<String> {
    let report: Value =
        serde_json::from_str(&peers::run("occt-mesh", &[&path.to_string_lossy(), "-0.001"])?)?;
    let number = |key: &str| report[key].as_f64().with_context(|| format!("Open CASCADE gave no {key}"));
    let (triangles, area) = (number("triangles")?, number("area")?);
    let (read_ms, mesh_ms) = (number("read_ms")?, number("sew_ms")? + number("mesh_ms")?);
    Ok(format!(
        "{} | {triangles} ({:.2}) | {} | {area:.4e} ({:.3}) | {read_ms:.1} | {mesh_ms:.1} | {:.1}×",
        number("faces")?,
        ours.mesh.triangles.len() as f64 / triangles,
        number("free_edges")?,
        ours.area() / area,
        (read_ms + mesh_ms) / (ours.read_ms + ours.mesh_ms),
    ))
}
