//! BPT: a count, then for each patch a line of two degrees and a line for each point.

use evalmesh::bezier::MAX_ORDER;
use evalmesh::mesh::Model;

use super::add_patch;
use super::words::{Separator, Words};
use crate::Error;

pub fn parse(text: &str) -> Result<Model, Error> {
    let mut words = Words::new(text, Separator::None);
    let mut model = Model::default();
    let mut points = Vec::<[f64; 3]>::new();

    let count = words.expect_patch_count()?;
    for patch in 1..=count {
        let orders = words.expect(format_args!("the degrees of patch {patch} of {count}"), order)?;
        let (line, size) = (words.line, orders[0] * orders[1]);
        points.clear();
        for point in 1..size + 1 {
            points.push(words.expect(format_args!("point {point} of {size} of patch {patch}"), Words::real)?);
        }
        add_patch(&mut model, line, orders, points.as_flattened())?;
    }
    words.finish(format_args!("its last patch (the patch count is {count})"))?;
    Ok(model)
}

fn order(words: &mut Words<'_>) -> Option<Result<usize, String>> {
    Some(words.whole()?.and_then(|degree| match degree {
        ..MAX_ORDER => Ok(degree + 1),
        _ => Err(format!("degree {degree} is above the limit of {}", MAX_ORDER - 1)),
    }))
}
