//! The steps that the commands share: read a file, mesh it, and guard the output.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Result, anyhow, ensure};
use evalmesh::mesh::{Density, Error, Fault, Length, Mesh, Model, Options, Up};
use evalmesh_io::Document;

use crate::progress::Progress;
use crate::{console, values};

/// Reads a model and prints its warnings.
pub fn read(path: &Path, progress: &Progress) -> Result<Document> {
    let _ = progress.step("reading");
    let document = evalmesh_io::read(path)?;
    document.warnings.iter().for_each(|warning| progress.warn(warning));
    Ok(document)
}

/// Refuses, before any work is done, an output that cannot be written or that would destroy the input.
pub fn check_output(input: &Path, output: &Path) -> Result<()> {
    // A pipe or a device can be opened only once.
    if output.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Ok(());
    }
    let same = input.is_file() && same_file::is_same_file(input, output).unwrap_or(false);
    ensure!(!same, "{}: the output would overwrite the input", output.display());

    // A write that is abandoned at once meets every obstacle that the real one would, and leaves nothing behind.
    let mut opened = false;
    let trial = evalmesh_io::write_whole(output, |_| {
        opened = true;
        Err(io::Error::from(io::ErrorKind::Interrupted))
    });
    if opened { Ok(()) } else { Ok(trial?) }
}

/// The options of the commands that make a mesh.
#[derive(clap::Args)]
pub struct Meshing {
    /// The furthest the mesh may be from the model: in the file's units, or a share of its diagonal [default: 0.1%]
    #[arg(long, value_name = "T", value_parser = values::tolerance, allow_hyphen_values = true)]
    tolerance: Option<Length>,
    /// Instead of a tolerance: segments each way on every Bézier piece
    #[arg(long, value_name = "N", value_parser = values::positive, conflicts_with = "tolerance")]
    grid: Option<usize>,
    /// The most that the normal may turn across a triangle, in degrees
    #[arg(long, value_name = "DEG", value_parser = values::angle, allow_hyphen_values = true)]
    angle: Option<f64>,
    /// The model's vertical axis
    #[arg(long, value_name = "AXIS", value_parser = values::up(), ignore_case = true, default_value = "z")]
    pub up: Up,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    threads: Option<usize>,
    /// Refuse a mesh of more triangles than this
    #[arg(long, value_name = "N", default_value_t = Options::default().max_triangles)]
    max_triangles: u64,
}

impl Meshing {
    /// Does a job on the chosen threads, with a progress bar.
    pub fn run<T>(&self, job: impl FnOnce(&Progress) -> Result<T>) -> Result<T> {
        let Some(threads) = self.threads else { return Progress::during(job) };
        // More threads than cores would gain nothing.
        let threads = threads.min(thread::available_parallelism().map_or(1, usize::from));
        // This thread is one of them: a new one would spend a small job growing its own heap.
        let _pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build()?;
        Progress::during(job)
    }

    /// Meshes the model that was read from `path`, and names the faces that gave nothing. The time is of meshing alone.
    pub fn mesh(&self, path: &Path, model: &Model, progress: &Progress) -> Result<(Mesh, Duration)> {
        let (options, report) = (self.options(), progress.step("meshing"));
        let start = Instant::now();
        let mesh = model.mesh_with_progress(&options, &report);
        let time = start.elapsed();
        let mesh = mesh.map_err(|error| anyhow!("{}: {error}{}", path.display(), self.advice(&error)))?;
        let empty = console::list(mesh.faces_without_area().map(|face| face.to_string()));
        if !empty.is_empty() {
            let at = if self.grid.is_some() { " at this grid" } else { "" };
            progress.warn(format!("{}: no area{at}, and so no triangles: {empty}", path.display()));
        }
        Ok((mesh, time))
    }

    fn options(&self) -> Options {
        let mut options = Options::default().with_max_triangles(self.max_triangles);
        let density = self.grid.map(Density::Grid).or(self.tolerance.map(Density::Tolerance));
        (options.density, options.angle) = (density.unwrap_or(options.density), self.angle);
        options
    }

    /// What to change, among the options in force.
    fn advice(&self, error: &Error) -> String {
        let coarser = match (self.grid, self.angle) {
            (Some(_), None) => "lower --grid",
            (Some(_), Some(_)) => "lower --grid, raise --angle",
            (None, None) => "raise --tolerance",
            (None, Some(_)) => "raise --tolerance, raise --angle",
        };
        match error {
            Error::TooManyTriangles { .. } => format!("; {coarser} or raise --max-triangles"),
            Error::TooManyVertices | Error::OutOfMemory => format!("; {}", coarser.replace(',', " or")),
            Error::Invalid { fault: Fault::TooFine, .. } => "; raise --tolerance".into(),
            Error::Invalid { fault: Fault::TooCoarse, .. } if self.grid.is_some() => "; raise --grid".into(),
            _ => String::new(),
        }
    }
}
