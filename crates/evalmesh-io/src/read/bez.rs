//! CS184's `.bez`: a count, then a stream of numbers, 48 to a bicubic patch.

use evalmesh::mesh::Model;

use super::records::{Record, Records, coordinate, whole};
use super::{add_patch, check_elements};
use crate::{Error, Warning};

/// In one patch.
pub const NUMBERS: usize = 48;

pub fn parse(text: &str, warnings: &mut Vec<Warning>) -> Result<Model, Error> {
    let first = Records::new(text).expect("the patch count")?;
    let mut fields = Records::new(text).flat_map(|record| record.fields().map(move |field| (record, field)));
    let (_, count) = fields.next().unwrap_or((first, ""));
    let count = whole(count).map_err(|cause| first.error(format!("{cause}, in the patch count")))?;

    let mut model = Model::default();
    let (mut values, mut filled, mut start) = ([0.; NUMBERS], 0, first);
    for (record, field) in fields {
        if filled == 0 {
            start = record;
        }
        let patch = model.faces.len() + 1;
        values[filled] =
            coordinate(field).map_err(|cause| record.error(format!("{cause}, in patch {patch}")))?;
        filled = (filled + 1) % NUMBERS;
        if filled == 0 {
            check_elements(patch).map_err(|error| error.at(start.line))?;
            add_patch(&mut model, start.line, [4, 4], &values)?;
        }
    }

    let found = model.faces.len();
    if filled > 0 {
        let cause = format!("patch {} has only {filled} of its {NUMBERS} numbers", found + 1);
        return Err(match odd_line(text) {
            Some((odd, usual)) => odd
                .error(format!("this line has {} numbers where most have {usual}, so {cause}", odd.width())),
            None => start.error(cause),
        });
    }
    if found != count {
        let cause = format!("the patch count is {count}, but the file holds {found}");
        // Real files have wrong counts. But unless it stands alone, this number may be no count at all.
        if found == 0 || first.width() > 1 {
            return Err(first.error(cause));
        }
        warnings.push(Warning::new(first.line, format!("{cause}; reading those")));
    }
    Ok(model)
}

/// The first line that is not as long as most are, and their length.
///
/// A lost number shows only at the end of the stream, but in a tidy file this is where it was lost.
fn odd_line(text: &str) -> Option<(Record<'_>, usize)> {
    let mut records = Records::new(text).skip(1);
    let mut widths: Vec<usize> = records.clone().take(9).map(Record::width).collect();
    widths.sort_unstable();
    let usual = *widths.get(widths.len() / 2).filter(|&&usual| NUMBERS.is_multiple_of(usual))?;
    records.find(|record| record.width() != usual).map(|odd| (odd, usual))
}
