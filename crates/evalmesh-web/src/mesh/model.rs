//! A file that has been read.

use std::cell::OnceCell;

use evalmesh::mesh::{ControlNet, Unit, Up};
use evalmesh_io::{Document, OutputFormat, ReadOptions, WriteOptions, report};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::options::Options;
use super::result::Mesh;

#[wasm_bindgen]
pub struct Model {
    document: Document,
    /// The file's name, for messages.
    name: String,
    skips_bad_faces: bool,
    curves_left_out: usize,
    /// Made when it is first needed.
    net: OnceCell<ControlNet>,
}

#[wasm_bindgen]
pub fn max_input_bytes() -> f64 {
    evalmesh_io::MAX_INPUT_BYTES as f64
}

#[wasm_bindgen]
impl Model {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], name: String, curves: bool, skips_bad_faces: bool) -> Result<Self, JsError> {
        let options = ReadOptions::default().with_skip_bad_faces(skips_bad_faces);
        let mut document = evalmesh_io::parse_named(bytes, &name, &options)?;
        let curves_left_out = if curves { 0 } else { document.model.take_stray_curves().len() };
        Ok(Self { document, name, skips_bad_faces, curves_left_out, net: OnceCell::new() })
    }

    /// As JSON.
    pub fn summary(&self) -> String {
        let Document { model, format, warnings, unreadable, .. } = &self.document;
        let skipped = unreadable.iter().map(|error| format!("skipped: {error}"));
        let summary = json!({
            "format": format.to_string(),
            "unit": model.unit.map(Unit::symbol),
            "faces": model.faces.len(),
            "curves": model.curves.len(),
            "curvesLeftOut": self.curves_left_out,
            "warnings": Vec::from_iter(warnings.iter().map(ToString::to_string).chain(skipped)),
        });
        summary.to_string()
    }

    pub fn mesh(&self, options: &Options) -> Result<Mesh, JsError> {
        let (name, Document { model, origins, .. }) = (&self.name, &self.document);
        let mesh = model.mesh(&options.0.clone().skipping_bad_faces(self.skips_bad_faces));
        let mesh =
            mesh.map_err(|error| JsError::new(&format!("{name}: {}", report::explain(origins, &error))))?;
        let skipped = report::skipped(origins, &mesh).map(|reason| format!("skipped: {name}: {reason}"));
        let empty = report::without_area(origins, &mesh).map(|warning| format!("{name}: {warning}"));
        Ok(Mesh { warnings: skipped.chain(empty).collect(), mesh })
    }

    /// The file that a mesh of this model makes. Its format is given as an extension.
    pub fn write(
        &self,
        mesh: &Mesh,
        format: &str,
        y_up: bool,
        unit: Option<String>,
    ) -> Result<Vec<u8>, JsError> {
        let format = OutputFormat::ALL.into_iter().find(|known| known.extension() == format);
        let format = format.ok_or_else(|| JsError::new("the format must be glb, obj, ply or stl"))?;
        let unit = unit.map(|symbol| {
            let known = Unit::ALL.into_iter().find(|unit| unit.symbol() == symbol);
            known.ok_or_else(|| {
                JsError::new(&format!("unit must be one of {:?}", Unit::ALL.map(Unit::symbol)))
            })
        });
        let options = WriteOptions::default()
            .with_up(if y_up { Up::Y } else { Up::Z })
            .with_source_unit(self.document.model.unit)
            .with_unit(unit.transpose()?);
        let mut bytes = Vec::new();
        evalmesh_io::write_to(&mut bytes, format, &mesh.mesh, &options)?;
        Ok(bytes)
    }

    pub fn control_points(&self) -> Vec<f64> {
        self.net().points().concat()
    }

    pub fn control_edges(&self) -> Vec<u32> {
        self.net().edges().concat()
    }

    pub fn move_point(&mut self, index: usize, x: f64, y: f64, z: f64) -> Result<(), JsError> {
        let count = self.net().points().len();
        match self.net.get_mut() {
            Some(net) if index < count => Ok(net.move_point(&mut self.document.model, index, [x, y, z])?),
            _ => Err(JsError::new(&format!("there is no control point {index}, as there are {count}"))),
        }
    }

    fn net(&self) -> &ControlNet {
        self.net.get_or_init(|| ControlNet::new(&self.document.model))
    }
}
