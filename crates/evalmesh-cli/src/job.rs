//! The steps that the commands share: read a file, mesh it, and guard the output.

use std::path::Path;
use std::{io, thread};

use anyhow::{Result, anyhow, ensure};
use evalmesh::mesh::{Error, Mesh, Model, Options, Up};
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
    /// Segments each way on every patch, and along every curve
    #[arg(long, value_name = "N", value_parser = values::positive, default_value_t = 16)]
    grid: usize,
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
    pub fn run<T: Send>(&self, job: impl FnOnce(&Progress) -> Result<T> + Send) -> Result<T> {
        let Some(threads) = self.threads else { return Progress::during(job) };
        // More threads than cores would gain nothing.
        let threads = threads.min(thread::available_parallelism().map_or(1, usize::from));
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| Progress::during(job))
    }

    /// Meshes the model that was read from `path`, and names the faces that gave nothing.
    pub fn mesh(&self, path: &Path, model: &Model, progress: &Progress) -> Result<Mesh> {
        let options = Options::default().with_grid(self.grid).with_max_triangles(self.max_triangles);
        let mesh = model.mesh_with_progress(&options, &progress.step("meshing"));
        let mesh = mesh.map_err(|error| {
            let advice = match error {
                Error::TooManyTriangles { .. } => "; lower --grid or raise --max-triangles",
                _ => "",
            };
            anyhow!("{}: {error}{advice}", path.display())
        })?;
        let empty = console::list(mesh.faces_without_area().map(|face| face.to_string()));
        if !empty.is_empty() {
            progress.warn(format!("{}: no area at this grid, and so no triangles: {empty}", path.display()));
        }
        Ok(mesh)
    }
}
