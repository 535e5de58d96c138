//! Bézier patches of one shape, which a single call evaluates together.

use alloc::vec::Vec;

use evalmesh::bezier::Patch;
use wasm_bindgen::prelude::*;

use super::net::weighted;
use super::scratch::Scratch;

#[wasm_bindgen]
pub struct Patches {
    patches: Vec<Patch>,
    weights: Vec<f32>,
}

#[wasm_bindgen]
impl Patches {
    /// `count` patches whose points are all zero. With no weights, they are polynomial.
    #[wasm_bindgen(constructor)]
    pub fn new(count: usize, m: usize, n: usize, weights: Vec<f32>) -> Result<Self, JsError> {
        let patch = match weights.is_empty() {
            true => Patch::strided([m, n], [0, 0], &[0.; 3]),
            false => Patch::homogeneous([m, n], [0, 0], &[0., 0., 0., 1.]),
        };
        Ok(Self { patches: alloc::vec![patch?; count], weights })
    }

    pub fn set_points(&mut self, scratch: &mut Scratch) -> Result<(), JsError> {
        let mut room = Vec::new();
        let values = weighted(scratch.input(), &self.weights, &mut room)?;
        let nets = values.chunks(values.len() / self.patches.len());
        Ok(self.patches.iter_mut().zip(nets).try_for_each(|(patch, net)| patch.set_points(net))?)
    }

    /// Evaluates the patches from `start` up to `end`.
    pub fn grid(
        &self,
        scratch: &mut Scratch,
        start: usize,
        end: usize,
        u_segments: usize,
        v_segments: usize,
    ) -> Result<(), JsError> {
        let (grid, output) = scratch.grid([u_segments, v_segments])?;
        Ok(Patch::eval_grids(&self.patches[start..end], grid, output)?)
    }
}
