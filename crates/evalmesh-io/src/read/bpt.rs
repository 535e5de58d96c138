//! BPT: a count, then for each patch a line of two degrees and a line for each point.

use evalmesh::bezier::MAX_ORDER;
use evalmesh::mesh::Model;

use super::add_patch;
use super::records::{Records, coordinate, whole};
use crate::Error;

pub fn parse(text: &str) -> Result<Model, Error> {
    let mut records = Records::new(text);
    let mut model = Model::default();
    let mut values = Vec::new();

    let count = records.expect_patch_count()?;
    for patch in 1..=count {
        let what = format_args!("the degrees of patch {patch} of {count}");
        let header = records.expect(what)?;
        let orders = header.parse(what, degree)?.map(|degree| degree + 1);

        values.clear();
        let points = orders[0] * orders[1];
        for point in 1..=points {
            let what = format_args!("point {point} of {points} of patch {patch}");
            values.extend(records.expect(what)?.parse::<f64, 3>(what, coordinate)?);
        }
        add_patch(&mut model, header.line, orders, &values)?;
    }
    records.finish(format_args!("its last patch (the patch count is {count})"))?;
    Ok(model)
}

fn degree(field: &str) -> Result<usize, String> {
    match whole(field)? {
        degree @ ..MAX_ORDER => Ok(degree),
        degree => Err(format!("degree {degree} is above the limit of {}", MAX_ORDER - 1)),
    }
}
