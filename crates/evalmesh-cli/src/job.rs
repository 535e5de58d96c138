//! The steps that the commands share: read a file, mesh it, and guard the output.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Result, anyhow, bail, ensure};
use evalmesh::mesh::{Density, Error, Fault, Length, Mesh, Model, Options, Part, Up};
use evalmesh_io::{Document, ReadOptions, report};

use crate::progress::Progress;
use crate::{console, values};

const SKIPPING: &str = "; --skip-bad-faces leaves it out";

/// Reads a model and prints its warnings. What could not be read is for the caller to report.
pub fn read(path: &Path, progress: &Progress) -> Result<Document> {
    let _ = progress.step("reading");
    let document = evalmesh_io::read_with(path, &ReadOptions::default().with_skip_bad_faces(true))?;
    document.warnings.iter().for_each(|warning| progress.warn(warning));
    Ok(document)
}

/// What a command has read, to be meshed.
pub struct Input<'a> {
    path: &'a Path,
    pub document: Document,
    pub curves_left_out: usize,
}

impl Input<'_> {
    /// How many shapes could not be read or meshed.
    pub fn skipped(&self, mesh: &Mesh) -> usize {
        self.document.unreadable.len() + mesh.skipped.len()
    }

    /// What the mesh lacks, as phrases for a summary.
    pub fn omissions(&self, mesh: &Mesh) -> impl Iterator<Item = String> {
        let counts = [
            (self.skipped(mesh), "bad shape", "skipped"),
            (self.curves_left_out, "curve", "left out (see --curves)"),
        ];
        let counts = counts.into_iter().filter(|&(count, ..)| count > 0);
        counts.map(|(count, noun, fate)| format!("{} {fate}", console::counted(count, noun)))
    }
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
    /// Sew together edges that are this close: in the file's units, or a share of its diagonal [default: 0.01%]
    #[arg(long, value_name = "GAP", value_parser = values::gap, allow_hyphen_values = true)]
    sew_gap: Option<Length>,
    /// Include free curves beside faces
    #[arg(long)]
    curves: bool,
    /// Leave out and list what cannot be read or meshed, instead of stopping
    #[arg(long)]
    skip_bad_faces: bool,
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

    /// Reads what is to be meshed, and lists what could not be read.
    pub fn read<'a>(&self, path: &'a Path, progress: &Progress) -> Result<Input<'a>> {
        let mut document = read(path, progress)?;
        if let Some(error) = document.unreadable.first().filter(|_| !self.skip_bad_faces) {
            bail!("{error}{SKIPPING}");
        }
        document.unreadable.iter().for_each(|error| progress.warn(format!("skipped: {error}")));
        let curves_left_out = if self.curves { 0 } else { document.model.take_stray_curves().len() };
        Ok(Input { path, document, curves_left_out })
    }

    /// Meshes a model, and names the faces that gave nothing. The time is of meshing alone.
    pub fn mesh(&self, input: &Input<'_>, progress: &Progress) -> Result<(Mesh, Duration)> {
        let (path, document) = (input.path.display(), &input.document);
        let (options, step) = (self.options(), progress.step("meshing"));
        let start = Instant::now();
        let mesh = document.model.mesh_with_progress(&options, &step);
        let time = start.elapsed();
        let mesh = mesh.map_err(|error| {
            anyhow!(
                "{path}: {}{}",
                report::explain(&document.origins, &error),
                self.advice(&error, &document.model)
            )
        })?;
        for reason in report::skipped(&document.origins, &mesh) {
            progress.warn(format!("skipped: {path}: {reason}"));
        }
        if let Some(warning) = report::without_area(&document.origins, &mesh) {
            progress.warn(format!("{path}: {warning}"));
        }
        Ok((mesh, time))
    }

    fn options(&self) -> Options {
        let mut options = Options::default().with_max_triangles(self.max_triangles);
        let density = self.grid.map(Density::Grid).or(self.tolerance.map(Density::Tolerance));
        (options.density, options.angle) = (density.unwrap_or(options.density), self.angle);
        options.sew_gap = self.sew_gap.unwrap_or(options.sew_gap);
        options.skipping_bad_faces(self.skip_bad_faces)
    }

    /// What to change, among the options in force.
    fn advice(&self, error: &Error, model: &Model) -> String {
        let has_more = model.faces.len() > 1 || !model.facets.is_empty();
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
            Error::Invalid { fault: Fault::NoArea, .. } => String::new(),
            Error::Invalid { part: Part::Face { .. }, .. } if has_more && !self.skip_bad_faces => {
                SKIPPING.into()
            }
            _ => String::new(),
        }
    }
}
