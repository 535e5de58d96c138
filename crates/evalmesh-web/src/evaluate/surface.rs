//! NURBS surfaces. A Bézier patch is one with a single piece, and a curve is one with a single row.

use alloc::vec::Vec;

use evalmesh::bezier::Sample;
use evalmesh::nurbs::{self, Knots};
use wasm_bindgen::prelude::*;

use super::net::weighted;
use super::scratch::Scratch;

/// The knots along one direction.
#[wasm_bindgen]
pub struct Axis(Knots);

#[wasm_bindgen]
impl Axis {
    pub fn given(order: usize, knots: &[f32]) -> Result<Self, JsError> {
        Ok(Self(Knots::new(order, knots)?))
    }

    pub fn clamped(order: usize, count: usize) -> Result<Self, JsError> {
        Ok(Self(Knots::clamped(order, count)?))
    }

    pub fn domain(&self) -> Vec<f32> {
        self.0.domain().into()
    }
}

#[wasm_bindgen]
pub struct Surface {
    surface: nurbs::Surface,
    weights: Vec<f32>,
    sample: [[f32; 3]; 4],
}

#[wasm_bindgen]
impl Surface {
    /// With no weights, it is polynomial.
    #[wasm_bindgen(constructor)]
    pub fn new(u: &Axis, v: &Axis, points: &[f32], weights: Vec<f32>) -> Result<Self, JsError> {
        weighted(points, &weights, &mut Vec::new())?;
        let (knots, points) = ([u.0.clone(), v.0.clone()], points.as_chunks().0);
        let surface = match weights.is_empty() {
            true => nurbs::Surface::new(knots, points),
            false => nurbs::Surface::rational(knots, points, &weights),
        };
        Ok(Self { surface: surface?, weights, sample: Default::default() })
    }

    pub fn set_points(&mut self, scratch: &mut Scratch) -> Result<(), JsError> {
        Ok(self.surface.set_points(weighted(scratch.input(), &self.weights, &mut Vec::new())?)?)
    }

    /// The address of the position, normal, du and dv.
    pub fn sample(&mut self, u: f32, v: f32) -> usize {
        let Sample { position, normal, du, dv } = self.surface.sample(u, v);
        self.sample = [position, normal, du, dv];
        self.sample.as_ptr().addr()
    }

    pub fn points(&self, scratch: &mut Scratch) -> Result<(), JsError> {
        let (parameters, output) = scratch.batch();
        Ok(self.surface.eval_points(parameters.as_chunks().0, output)?)
    }

    pub fn grid(&self, scratch: &mut Scratch, u_segments: usize, v_segments: usize) -> Result<(), JsError> {
        let (grid, output) = scratch.grid([u_segments, v_segments])?;
        Ok(self.surface.eval_grid(grid, output)?)
    }
}
