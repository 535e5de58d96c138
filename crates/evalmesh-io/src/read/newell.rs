//! Newell's format: a count, 16 indices for each patch, a count, and the vertices.

use evalmesh::mesh::Model;

use super::add_patch;
use super::records::{Records, coordinate, whole};
use crate::Error;

pub fn parse(text: &str) -> Result<Model, Error> {
    let mut records = Records::with_commas(text);

    let count = records.expect_patch_count()?;
    let mut patches = Vec::new();
    for number in 1..=count {
        let what = format_args!("the indices of patch {number} of {count}");
        let record = records.expect(what)?;
        patches.push((record.line, record.parse::<usize, 16>(what, whole)?));
    }

    let count = records.expect_count(&format!("the vertex count (the patch count is {count})"))?;
    let mut vertices = Vec::new();
    for number in 1..=count {
        let what = format_args!("vertex {number} of {count}");
        vertices.push(records.expect(what)?.parse::<f64, 3>(what, coordinate)?);
    }
    records.finish(format_args!("its last vertex (the vertex count is {count})"))?;

    let mut model = Model::default();
    for (line, indices) in patches {
        if let Some(index) = indices.iter().find(|&index| !(1..=count).contains(index)) {
            return Err(Error::invalid(line, format!("index {index} is outside the vertices, 1 to {count}")));
        }
        add_patch(&mut model, line, [4, 4], indices.map(|index| vertices[index - 1]).as_flattened())?;
    }
    Ok(model)
}
