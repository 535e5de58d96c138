//! Newell's format: a count, 16 indices for each patch, a count, and the vertices.

use evalmesh::mesh::Model;

use super::add_patch;
use super::words::{Separator, Words};
use crate::Error;

pub fn parse(text: &str) -> Result<Model, Error> {
    let mut words = Words::new(text, Separator::Comma);

    let count = words.expect_patch_count()?;
    let mut patches = Vec::new();
    for number in 1..=count {
        let indices: [usize; 16] =
            words.expect(format_args!("the indices of patch {number} of {count}"), Words::whole)?;
        patches.push((words.line, indices));
    }

    let [count] =
        words.expect(format_args!("the vertex count (the patch count is {count})"), Words::whole)?;
    let mut vertices = Vec::<[f64; 3]>::new();
    for number in 1..=count {
        vertices.push(words.expect(format_args!("vertex {number} of {count}"), Words::real)?);
    }
    words.finish(format_args!("its last vertex (the vertex count is {count})"))?;

    let mut model = Model::default();
    for (line, indices) in patches {
        if let Some(index) = indices.iter().find(|&index| !(1..=count).contains(index)) {
            return Err(Error::invalid(line, format!("index {index} is outside the vertices, 1 to {count}")));
        }
        add_patch(&mut model, line, [4, 4], indices.map(|index| vertices[index - 1]).as_flattened())?;
    }
    Ok(model)
}
