//! From a mesh to a file: survey it, decide on the precision, then stream it out in blocks.

mod colors;
mod frame;
mod glb;
mod narrowing;
mod obj;
mod options;
mod parallel;
mod ply;
mod stl;
mod stream;
mod survey;
mod whole;

use std::io::Write;
use std::path::Path;

use evalmesh::mesh::{Mesh, Unit, Up};

use self::frame::Frame;
pub use self::options::{OutputFormat, WriteOptions};
use self::stream::Stream;
use self::survey::Survey;
pub use self::whole::write_whole;
use crate::Error;

/// Writes a mesh in the format that the path's extension names, [whole or not at all](write_whole).
pub fn write(path: impl AsRef<Path>, mesh: &Mesh, options: &WriteOptions) -> Result<(), Error> {
    write_with_progress(path, mesh, options, &|_| {})
}

/// As [`write()`], calling `progress` with the share done, from 0 to 1.
pub fn write_with_progress(
    path: impl AsRef<Path>,
    mesh: &Mesh,
    options: &WriteOptions,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<(), Error> {
    let path = path.as_ref();
    let format = OutputFormat::from_path(path)?;
    write_whole(path, |file| encode(Stream::new(file, progress), format, mesh, options))
}

/// Writes a mesh to any stream, in large blocks. Only an error of the stream's own can leave it partly written.
pub fn write_to(
    mut out: impl Write,
    format: OutputFormat,
    mesh: &Mesh,
    options: &WriteOptions,
) -> Result<(), Error> {
    encode(Stream::new(&mut out, &|_| {}), format, mesh, options)
}

/// Whether a mesh's positions may be rounded to `f32`, by the rule that STL is refused under.
pub fn fits_floats(mesh: &Mesh) -> bool {
    let frame = Frame::new(1., false);
    let Ok(survey) = Survey::new(mesh, OutputFormat::Ply, &frame) else { return mesh.positions.is_empty() };
    let job = Job { mesh, survey, frame, unit: None };
    narrowing::Narrowing::new(&job, &job.frame).is_ok()
}

/// A sound mesh, and how it is to be written.
struct Job<'a> {
    mesh: &'a Mesh,
    survey: Survey,
    frame: Frame,
    unit: Option<Unit>,
}

impl Job<'_> {
    /// A line for the file's header.
    fn credit(&self) -> String {
        let unit = self.unit.map(|unit| format!(", unit: {}", unit.symbol()));
        format!("evalmesh {}{}", env!("CARGO_PKG_VERSION"), unit.unwrap_or_default())
    }
}

fn encode(
    mut stream: Stream<'_>,
    format: OutputFormat,
    mesh: &Mesh,
    options: &WriteOptions,
) -> Result<(), Error> {
    let unit = options.output_unit(format)?;
    let scale = options.source_unit.zip(unit).map_or(1., |(from, to)| from.metres() / to.metres());
    let frame = Frame::new(scale, format == OutputFormat::Glb && options.up == Up::Z);
    let job = Job { mesh, survey: Survey::new(mesh, format, &frame)?, frame, unit };
    match format {
        OutputFormat::Glb => glb::write(&job, &mut stream)?,
        OutputFormat::Obj => obj::write(&job, &mut stream)?,
        OutputFormat::Ply => ply::write(&job, &mut stream)?,
        OutputFormat::Stl => stl::write(&job, &mut stream)?,
    }
    Ok(stream.finish()?)
}
