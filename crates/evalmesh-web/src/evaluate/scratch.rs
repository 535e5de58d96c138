//! The memory through which numbers come and go.

use alloc::vec::Vec;

use evalmesh::bezier::{Error, Grid, Output};
use wasm_bindgen::prelude::*;

/// Arrays for the input, and then for positions, normals, du and dv. An output that is empty is not wanted.
#[wasm_bindgen]
#[derive(Default)]
pub struct Scratch {
    arrays: [Vec<f32>; 5],
    /// The last grid used, as it keeps its tables.
    grid: Option<Grid>,
}

#[wasm_bindgen]
impl Scratch {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives an array its length, and returns its address, or 0 if there is no room.
    pub fn resize(&mut self, array: usize, len: usize) -> usize {
        let values = &mut self.arrays[array];
        if values.try_reserve_exact(len.saturating_sub(values.len())).is_err() {
            return 0;
        }
        values.resize(len, 0.);
        values.as_ptr().addr()
    }
}

impl Scratch {
    pub fn input(&mut self) -> &mut [f32] {
        &mut self.arrays[0]
    }

    /// The input, and the outputs that are wanted.
    pub fn batch(&mut self) -> (&[f32], Output<'_, f32>) {
        let [input, outputs @ ..] = &mut self.arrays;
        (input, output(outputs))
    }

    /// A uniform grid, and the outputs that are wanted.
    pub fn grid(&mut self, [u, v]: [usize; 2]) -> Result<(&mut Grid, Output<'_, f32>), Error> {
        let grid = match self.grid.take().filter(|grid| grid.shape() == [u + 1, v + 1]) {
            Some(grid) => grid,
            None => Grid::uniform(u, v)?,
        };
        let [_, outputs @ ..] = &mut self.arrays;
        Ok((self.grid.insert(grid), output(outputs)))
    }
}

fn output(arrays: &mut [Vec<f32>; 4]) -> Output<'_, f32> {
    let requests: [fn(_, _) -> _; 4] = [Output::positions, Output::normals, Output::du, Output::dv];
    let wanted = arrays.iter_mut().zip(requests).filter(|(values, _)| !values.is_empty());
    wanted.fold(Output::new(), |output, (values, request)| request(output, values.as_chunks_mut::<3>().0))
}
