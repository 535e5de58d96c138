//! A mesh, while its arrays are copied out.

use evalmesh::mesh::{self, FaceRange, Polyline};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::span;

#[wasm_bindgen]
pub struct Mesh {
    pub(super) mesh: mesh::Mesh,
    pub(super) warnings: Vec<String>,
}

#[wasm_bindgen]
impl Mesh {
    /// The address and the length of the positions, normals, texture coordinates, colours, indices and welds.
    pub fn arrays(&self) -> Vec<usize> {
        let mesh = &self.mesh;
        let spans = [
            span(mesh.positions.as_flattened()),
            span(mesh.normals.as_flattened()),
            span(mesh.texture_coordinates.as_flattened()),
            span(mesh.colors.as_flattened()),
            span(mesh.triangles.as_flattened()),
            span(&mesh.welded),
        ];
        spans.concat()
    }

    /// What those addresses are in.
    pub fn memory(&self) -> JsValue {
        wasm_bindgen::memory()
    }

    pub fn fits_floats(&self) -> bool {
        evalmesh_io::fits_floats(&self.mesh)
    }

    pub fn list_open_edges(&self) -> Vec<u32> {
        self.mesh.list_open_edges().into_flattened()
    }

    /// As JSON.
    pub fn summary(&self) -> String {
        let face = |FaceRange { name, tint, triangles, closed, .. }: &FaceRange| {
            let (start, count) = (3 * triangles.start, 3 * triangles.len());
            json!({ "name": name, "tint": tint, "start": start, "count": count, "closed": closed })
        };
        let polyline = |Polyline { name, vertices, .. }: &Polyline| json!({ "name": name, "start": vertices.start, "count": vertices.len() });
        let summary = json!({
            "faces": Vec::from_iter(self.mesh.faces.iter().map(face)),
            "polylines": Vec::from_iter(self.mesh.polylines.iter().map(polyline)),
            "openEdges": self.mesh.open_edges,
            "tolerance": self.mesh.tolerance,
            "closingTolerance": self.mesh.closing_tolerance,
            "warnings": self.warnings,
        });
        summary.to_string()
    }
}
