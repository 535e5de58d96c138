//! Files and pictures of a mesh.

use std::path::PathBuf;

use evalmesh::mesh::{Mesh, Up};
use evalmesh_io::{OutputFormat, WriteOptions};
use evalmesh_render::{Options, Size};
use pyo3::prelude::*;

use super::mesh::rebuild;
use super::{Model, choose, unit_named};
use crate::errors::{self, invalid};
use crate::threads::{self, LONG};

fn up_named(axis: &str) -> PyResult<Up> {
    choose("up", axis, [("y", Up::Y), ("z", Up::Z)])
}

/// Runs a writer, and returns the warning that is due if the format dropped curves.
fn output(
    source: &Bound<'_, PyAny>,
    format: OutputFormat,
    (up, units): (&str, Option<&str>),
    writer: impl FnOnce(&Mesh, &WriteOptions) -> Result<(), evalmesh_io::Error> + Send,
) -> PyResult<Option<String>> {
    let own = source.getattr("unit")?.extract::<Option<&str>>()?.map(unit_named).transpose()?;
    let (up, units) = (up_named(up)?, units.map(unit_named).transpose()?);
    let options = WriteOptions::default().with_up(up).with_source_unit(own).with_unit(units);
    let mesh = rebuild(source)?;
    threads::run(source.py(), LONG, || writer(&mesh, &options)).map_err(errors::of_file)?;
    let drops_curves = !format.holds_curves() && !mesh.polylines.is_empty();
    Ok(drops_curves.then(|| format!("{format} cannot hold the model's curves; GLB, OBJ and PLY can")))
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
    output(mesh, format, (up, units), |mesh, options| evalmesh_io::write(&path, mesh, options))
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
    let mut bytes = Vec::new();
    let writer =
        |mesh: &Mesh, options: &WriteOptions| evalmesh_io::write_to(&mut bytes, format, mesh, options);
    output(mesh, format, (up, units), writer).map(|warning| (bytes, warning))
}

/// The bytes of a PNG picture.
#[pyfunction]
pub fn render(
    mesh: &Bound<'_, PyAny>,
    size: [usize; 2],
    view: [f64; 2],
    up: &str,
    wireframe: bool,
    control_net: Option<&Model>,
) -> PyResult<Vec<u8>> {
    let mut options = Options::default().with_size(Size::new(size[0], size[1]).map_err(invalid)?);
    (options.view, options.up, options.wireframe) = (view, up_named(up)?, wireframe);
    options.control_net = control_net.map(|net| &net.model);
    let (py, mesh) = (mesh.py(), rebuild(mesh)?);
    threads::run(py, LONG, || {
        let mut png = Vec::new();
        evalmesh_render::render(&mesh, &options).map_err(invalid)?.write_png(&mut png)?;
        Ok(png)
    })
}
