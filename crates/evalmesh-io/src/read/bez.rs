//! CS184's `.bez`: a count, then a stream of numbers, 48 to a bicubic patch.

use evalmesh::mesh::Model;

use super::add_patch;
use super::limits::check_elements;
use super::words::{Separator, Words};
use crate::{Error, Warning};

/// In one patch.
pub const NUMBERS: usize = 48;

pub fn parse(text: &str, warnings: &mut Vec<Warning>) -> Result<Model, Error> {
    let mut words = Words::new(text, Separator::None);
    words.expect_line("the patch count")?;
    let first = words.clone();
    let count = words
        .whole()
        .unwrap_or(Ok(0))
        .map_err(|cause| first.error(format!("{cause}, in the patch count")))?;

    let mut model = Model::default();
    let (mut values, mut filled, mut start) = ([0.; NUMBERS], 0, first.line);
    while words.has_word() || words.next_line() {
        let Some(value) = words.real() else { break };
        if filled == 0 {
            start = words.line;
        }
        let patch = model.faces.len() + 1;
        values[filled] = value.map_err(|cause| words.error(format!("{cause}, in patch {patch}")))?;
        filled += 1;
        if filled == NUMBERS {
            check_elements(patch).map_err(|error| error.at(start))?;
            add_patch(&mut model, start, [4, 4], &values)?;
            filled = 0;
        }
    }

    let found = model.faces.len();
    if filled > 0 {
        let cause = format!("patch {} has only {filled} of its {NUMBERS} numbers", found + 1);
        return Err(match odd_line(text) {
            Some((odd, usual)) => odd
                .error(format!("this line has {} numbers where most have {usual}, so {cause}", odd.width())),
            None => Error::invalid(start, cause),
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
fn odd_line(text: &str) -> Option<(Words<'_>, usize)> {
    let mut lines = Words::new(text, Separator::None).lines().skip(1);
    let mut widths: Vec<usize> = lines.clone().take(9).map(Words::count).collect();
    widths.sort_unstable();
    let usual = *widths.get(widths.len() / 2).filter(|&&usual| NUMBERS.is_multiple_of(usual))?;
    lines.find(|line| line.width() != usual).map(|odd| (odd, usual))
}
