//! Files and pictures of a mesh.

use std::path::PathBuf;

use evalmesh::mesh::{Mesh, Up};
use evalmesh_io::{OutputFormat, WriteOptions};
use evalmesh_render::{Options, Size};
use pyo3::prelude::*;

use super::mesh::rebuild;
use super::{Model, choose, unit_named};
use crate::errors::{self, invalid};
use crate::threads::{self, Progress};

fn up_named(axis: &str) -> PyResult<Up> {
    choose("up", axis, [("y", Up::Y), ("z", Up::Z)])
}

/// Runs a writer. Returns its result, and the warning that is due if the format dropped curves.
fn output<R: Send + 'static>(
    source: &Bound<'_, PyAny>,
    format: OutputFormat,
    (up, units): (&str, Option<&str>),
    writer: impl FnOnce(&Mesh, &WriteOptions, &Progress) -> Result<R, evalmesh_io::Error> + Send + 'static,
) -> PyResult<(R, Option<String>)> {
    let own = source.getattr("unit")?.extract::<Option<&str>>()?.map(unit_named).transpose()?;
    let (up, units) = (up_named(up)?, units.map(unit_named).transpose()?);
    let options = WriteOptions::default().with_up(up).with_source_unit(own).with_unit(units);
    let mesh = rebuild(source)?;
    let drops_curves = !format.holds_curves() && !mesh.polylines.is_empty();
    let warning =
        drops_curves.then(|| format!("{format} cannot hold the model's curves; GLB, OBJ and PLY can"));
    let result =
        threads::interruptible(source.py(), None, move |progress| writer(&mesh, &options, progress))?;
    Ok((result.map_err(errors::of_file)?, warning))
}

/// Writes a file, and returns any warning.
#[pyfunction]
pub fn write(
    mesh: &Bound<'_, PyAny>,
    path: PathBuf,
    up: &str,
    units: Option<&str>,
) -> PyResult<Option<String>> {
    let format = OutputFormat::from_path(&path).map_err(errors::of_file)?;
    let written = output(mesh, format, (up, units), move |mesh, options, progress| {
        evalmesh_io::write_with_progress(&path, mesh, options, progress)
    });
    written.map(|((), warning)| warning)
}

/// The bytes of a file, and any warning.
#[pyfunction]
pub fn encode(
    mesh: &Bound<'_, PyAny>,
    format: &str,
    up: &str,
    units: Option<&str>,
) -> PyResult<(Vec<u8>, Option<String>)> {
    let format = choose("the format", format, OutputFormat::ALL.map(|format| (format.extension(), format)))?;
    output(mesh, format, (up, units), move |mesh, options, _| {
        let mut bytes = Vec::new();
        evalmesh_io::write_to(&mut bytes, format, mesh, options).map(|()| bytes)
    })
}

/// The bytes of a PNG picture.
#[pyfunction]
pub fn render(
    mesh: &Bound<'_, PyAny>,
    size: [usize; 2],
    view: [f64; 2],
    up: &str,
    wireframe: bool,
    control_net: Option<Py<Model>>,
) -> PyResult<Vec<u8>> {
    let (size, up) = (Size::new(size[0], size[1]).map_err(invalid)?, up_named(up)?);
    let (py, mesh) = (mesh.py(), rebuild(mesh)?);
    threads::interruptible(py, None, move |_| {
        let mut options = Options::default().with_size(size);
        (options.view, options.up, options.wireframe) = (view, up, wireframe);
        options.control_net = control_net.as_ref().map(|net| &net.get().model);
        let mut png = Vec::new();
        evalmesh_render::render(&mesh, &options).map_err(invalid)?.write_png(&mut png)?;
        Ok(png)
    })?
}
