//! The options of meshing, from plain numbers.

use evalmesh::mesh::{self, Density, Length};
use wasm_bindgen::prelude::*;

/// What is not set keeps the library's default.
#[wasm_bindgen]
pub struct Options(pub(super) mesh::Options);

#[wasm_bindgen]
impl Options {
    #[wasm_bindgen(constructor)]
    pub fn new(max_triangles: u32) -> Self {
        Self(mesh::Options::default().with_max_triangles(max_triangles.into()))
    }

    pub fn grid(&mut self, segments: usize) {
        self.0.density = Density::Grid(segments);
    }

    pub fn tolerance(&mut self, value: f64, is_share: bool) {
        self.0.density = Density::Tolerance(length(value, is_share));
    }

    pub fn sew_gap(&mut self, value: f64, is_share: bool) {
        self.0.sew_gap = length(value, is_share);
    }

    pub fn angle(&mut self, degrees: f64) {
        self.0.angle = Some(degrees.to_radians());
    }
}

fn length(value: f64, is_share: bool) -> Length {
    if is_share { Length::Relative(value) } else { Length::Absolute(value) }
}
