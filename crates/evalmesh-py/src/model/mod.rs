//! Models: read or built, and then meshed.

mod export;
mod mesh;
mod output;
mod parts;

use std::borrow::Cow;
use std::path::PathBuf;

use evalmesh::mesh::{self as core, Density, Error, Options, Unit};
use evalmesh_io::{Document, Origin, ReadOptions, report};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

pub use self::output::{encode, render, write};
use crate::errors::{self, MeshError, invalid};
use crate::threads;

/// Faces and curves, and what their file said of them.
#[pyclass(frozen, module = "evalmesh._native")]
#[derive(Default)]
pub struct Model {
    model: core::Model,
    origins: Vec<Origin>,
    /// What messages start with.
    prefix: String,
    /// The name of the file's format.
    #[pyo3(get)]
    format: Option<String>,
    /// What reading had to say.
    #[pyo3(get)]
    warnings: Vec<String>,
    /// The shapes that could not be read, each with its reason.
    #[pyo3(get)]
    unreadable: Vec<String>,
}

/// The keywords of `Model.mesh`. Lengths and angles come as the command's text, and go through its parsers.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Request {
    tolerance: Option<String>,
    grid: Option<usize>,
    angle: Option<String>,
    sew_gap: Option<String>,
    curves: bool,
    skip_bad_faces: bool,
    threads: Option<usize>,
    max_triangles: Option<u64>,
}

impl Request {
    fn options(&self) -> PyResult<Options> {
        fn parse<T>(
            name: &str,
            text: &Option<String>,
            parser: fn(&str) -> Result<T, String>,
        ) -> PyResult<Option<T>> {
            let parse =
                |text: &str| parser(text).map_err(|expected| invalid(format!("{name}={text}: {expected}")));
            text.as_deref().map(parse).transpose()
        }
        let mut options = Options::default().skipping_bad_faces(self.skip_bad_faces);
        let tolerance = parse("tolerance", &self.tolerance, evalmesh_cli::tolerance)?;
        let density = self.grid.map(Density::Grid).or(tolerance.map(Density::Tolerance));
        options.density = density.unwrap_or(options.density);
        options.angle = parse("angle", &self.angle, evalmesh_cli::angle)?;
        options.sew_gap = parse("sew_gap", &self.sew_gap, evalmesh_cli::gap)?.unwrap_or(options.sew_gap);
        options.max_triangles = self.max_triangles.unwrap_or(options.max_triangles);
        Ok(options)
    }
}

#[pymethods]
impl Model {
    #[new]
    fn new(faces: Vec<parts::Face>, curves: Vec<parts::Wire>, unit: Option<&str>) -> PyResult<Self> {
        let mut model = parts::assemble(&faces, &curves)?;
        model.unit = unit.map(unit_named).transpose()?;
        Ok(Self { model, ..Self::default() })
    }

    /// Reads a file.
    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf, skip_bad_faces: bool) -> PyResult<Self> {
        let prefix = format!("{}: ", path.display());
        let model = Self::load(py, skip_bad_faces, move |options| evalmesh_io::read_with(&path, options))?;
        Ok(Self { prefix, ..model })
    }

    /// Reads the bytes of a file.
    #[staticmethod]
    fn parse(py: Python<'_>, content: PyBackedBytes, skip_bad_faces: bool) -> PyResult<Self> {
        Self::load(py, skip_bad_faces, move |options| evalmesh_io::parse_with(&content, options))
    }

    /// The symbol of the unit of length.
    #[getter]
    fn unit(&self) -> Option<&'static str> {
        self.model.unit.map(Unit::symbol)
    }

    /// The numbers of faces, curves and ready-made triangles.
    #[getter]
    fn counts(&self) -> (usize, usize, usize) {
        (self.model.faces.len(), self.model.curves.len(), self.model.facets.len())
    }

    /// The fields of each face.
    fn faces<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        self.model.faces.iter().map(|face| export::face_fields(py, face)).collect()
    }

    /// The fields of each free curve.
    fn curves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        self.model.curves.iter().map(|wire| export::wire_fields(py, wire)).collect()
    }

    /// The fields of a mesh, and the warnings that go with it.
    fn mesh<'py>(this: &Bound<'py, Self>, request: Request) -> PyResult<(Bound<'py, PyDict>, Vec<String>)> {
        let (py, Self { origins, prefix, .. }) = (this.py(), this.get());
        let (held, options) = (this.clone().unbind(), request.options()?);
        let (mesh, left_out) = threads::interruptible(py, request.threads, move |progress| {
            let mut model = Cow::Borrowed(&held.get().model);
            let drops = !request.curves && !model.curves.is_empty();
            let left_out = if drops { model.to_mut().take_stray_curves().len() } else { 0 };
            (model.mesh_with_progress(&options, progress), left_out)
        })?;
        let mesh = mesh.map_err(|error| {
            let message = format!("{prefix}{}", report::explain(origins, &error));
            match error {
                Error::OutOfMemory => PyMemoryError::new_err(message),
                Error::TooManyTriangles { .. } => {
                    MeshError::new_err(message + "; mesh more coarsely, or raise max_triangles")
                }
                _ => MeshError::new_err(message),
            }
        })?;

        let skipped =
            Vec::from_iter(report::skipped(origins, &mesh).map(|reason| format!("{prefix}{reason}")));
        let mut warnings = Vec::from_iter(skipped.iter().map(|reason| format!("skipped: {reason}")));
        warnings.extend(report::without_area(origins, &mesh).map(|warning| format!("{prefix}{warning}")));
        let fields = mesh::fields(py, mesh)?;
        fields.set_item("skipped", skipped)?;
        fields.set_item("curves_left_out", left_out)?;
        Ok((fields, warnings))
    }
}

impl Model {
    fn load(
        py: Python<'_>,
        skip_bad_faces: bool,
        read: impl FnOnce(&ReadOptions) -> Result<Document, evalmesh_io::Error> + Send + 'static,
    ) -> PyResult<Self> {
        let options = ReadOptions::default().with_skip_bad_faces(skip_bad_faces);
        let Document { model, format, warnings, origins, unreadable, .. } =
            threads::interruptible(py, None, move |_| read(&options))?.map_err(errors::of_file)?;
        Ok(Self {
            model,
            origins,
            prefix: String::new(),
            format: Some(format.to_string()),
            warnings: warnings.iter().map(ToString::to_string).collect(),
            unreadable: unreadable.iter().map(ToString::to_string).collect(),
        })
    }
}

fn unit_named(symbol: &str) -> PyResult<Unit> {
    choose("a unit", symbol, Unit::ALL.map(|unit| (unit.symbol(), unit)))
}

/// The value that goes by a name, in either case.
fn choose<T: Copy, const N: usize>(what: &str, name: &str, choices: [(&str, T); N]) -> PyResult<T> {
    let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name));
    let names = || choices.map(|choice| choice.0).join(", ");
    found
        .map(|choice| choice.1)
        .ok_or_else(|| invalid(format!("{what} must be one of {}, not '{name}'", names())))
}
