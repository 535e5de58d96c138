//! OpenGL's calls. Each returns its error code, which is cheaper to pass than an exception.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use evalmesh::gl::{self, Arrays, Enum};
use wasm_bindgen::prelude::*;

use crate::span;

#[wasm_bindgen]
pub struct Context {
    gl: gl::Context,
    error: Option<gl::Error>,
    answer: Vec<f64>,
}

impl Context {
    fn code(&mut self, result: Result<(), gl::Error>) -> Enum {
        result.map_or_else(|error| self.error.insert(error).code(), |()| 0)
    }

    fn keep(&mut self, answer: Result<Vec<f64>, gl::Error>) -> Enum {
        let result = answer.map(|answer| self.answer = answer);
        self.code(result)
    }
}

macro_rules! calls {
    ($($name:ident($($argument:ident: $(&[$element:ty])? $($type:ident)?),*);)*) => {$(
        #[wasm_bindgen]
        impl Context {
            #[allow(clippy::too_many_arguments, reason = "they are OpenGL's")]
            pub fn $name(&mut self, $($argument: $(&[$element])? $($type)?),*) -> Enum {
                let result = self.gl.$name($($argument),*);
                self.code(result)
            }
        }
    )*};
}

calls! {
    map1f(target: Enum, u1: f32, u2: f32, stride: i32, order: i32, points: &[f32]);
    map2f(
        target: Enum, u1: f32, u2: f32, ustride: i32, uorder: i32, v1: f32, v2: f32, vstride: i32, vorder: i32,
        points: &[f32]
    );
    map_grid1d(un: i32, u1: f64, u2: f64);
    map_grid2d(un: i32, u1: f64, u2: f64, vn: i32, v1: f64, v2: f64);
    enable(capability: Enum);
    disable(capability: Enum);
    eval_mesh1(mode: Enum, i1: i32, i2: i32);
    eval_mesh2(mode: Enum, i1: i32, i2: i32, j1: i32, j2: i32);
    begin(mode: Enum);
    end();
    eval_coord1d(u: f64);
    eval_coord2d(u: f64, v: f64);
    eval_point1(i: i32);
    eval_point2(i: i32, j: i32);
    push_attrib(mask: Enum);
    pop_attrib();
}

#[wasm_bindgen]
impl Context {
    #[wasm_bindgen(constructor)]
    pub fn new(max_vertices: u32) -> Self {
        Self { gl: gl::Context::with_sink(Arrays::with_limit(max_vertices)), error: None, answer: Vec::new() }
    }

    /// Why the last call that failed did.
    pub fn message(&self) -> String {
        self.error.map(|error| error.to_string()).unwrap_or_default()
    }

    pub fn vertex(&mut self, x: f32, y: f32, z: f32, w: f32) -> Enum {
        let result = self.gl.vertex([x, y, z, w]);
        self.code(result)
    }

    pub fn color(&mut self, red: f32, green: f32, blue: f32, alpha: f32) {
        self.gl.color([red, green, blue, alpha]);
    }

    pub fn normal(&mut self, x: f32, y: f32, z: f32) {
        self.gl.normal([x, y, z]);
    }

    pub fn tex_coord(&mut self, s: f32, t: f32, r: f32, q: f32) {
        self.gl.tex_coord([s, t, r, q]);
    }

    pub fn index(&mut self, index: f32) {
        self.gl.index(index);
    }

    pub fn is_enabled(&mut self, capability: Enum) -> Enum {
        self.keep(self.gl.is_enabled(capability).map(|on| alloc::vec![on.into()]))
    }

    pub fn get(&mut self, name: Enum) -> Enum {
        self.keep(self.gl.get(name))
    }

    pub fn get_map(&mut self, target: Enum, query: Enum) -> Enum {
        self.keep(self.gl.get_map(target, query))
    }

    /// What the last query found.
    pub fn answer(&mut self) -> Vec<f64> {
        core::mem::take(&mut self.answer)
    }

    pub fn clear(&mut self) {
        self.gl.sink_mut().clear();
    }

    /// The address and the length of each array, and then the mode, start and length of each draw.
    pub fn arrays(&self) -> Vec<usize> {
        let sink = self.gl.sink();
        let spans = [
            span(sink.positions().as_flattened()),
            span(sink.normals().as_flattened()),
            span(sink.colors().as_flattened()),
            span(sink.texture_coordinates().as_flattened()),
            span(sink.color_indices()),
            span(sink.indices()),
        ];
        let mut numbers = spans.as_flattened().to_vec();
        for draw in sink.draws() {
            numbers.extend([draw.topology as usize, draw.indices.start, draw.indices.len()]);
        }
        numbers
    }
}

/// How many values a map call reads, or 0 if it is bound to be refused.
#[wasm_bindgen]
pub fn map_extent(target: Enum, ustride: i32, uorder: i32, vstride: i32, vorder: i32) -> usize {
    gl::map_extent(target, [ustride, vstride], [uorder, vorder])
}
