//! Indices, which count from 1, or if negative back from the end of a list as it is so far.

use evalmesh::mesh::Corner;

use super::written::ABSENT;
use crate::error::quote;
use crate::read::words::{Words, digits};

/// The next word as an index into a list of `count` entries, counted from 0.
pub fn index(words: &mut Words<'_>, count: usize) -> Option<Result<u32, String>> {
    words.value(|bytes| leading_index(bytes, count), |word| Err(refusal(word, [count; 3])))
}

/// The next word as `v`, `v/vt`, `v//vn` or `v/vt/vn`, given the lengths of those lists.
#[inline]
pub fn corner(words: &mut Words<'_>, counts: [usize; 3]) -> Option<Result<Corner, String>> {
    words.value(|bytes| leading_corner(bytes, counts), |word| Err(refusal(word, counts)))
}

/// The index that some bytes start with, and its length.
#[inline]
fn leading_index(bytes: &[u8], count: usize) -> Option<(u32, usize)> {
    let sign = usize::from(matches!(bytes.first()?, b'-' | b'+'));
    let (number, len) = digits(&bytes[sign..]).filter(|&(number, _)| number > 0)?;
    let index = if bytes[0] == b'-' { (count as u32).checked_sub(number)? } else { number - 1 };
    Some((index, sign + len))
}

#[inline]
fn leading_corner(bytes: &[u8], counts: [usize; 3]) -> Option<(Corner, usize)> {
    let (position, mut end) = leading_index(bytes, counts[0])?;
    let mut optional = |count| {
        let [b'/', field @ ..] = &bytes[end..] else { return ABSENT };
        // Some writers put a 0 for none.
        let (index, len) =
            leading_index(field, count).unwrap_or((ABSENT, usize::from(field.starts_with(b"0"))));
        end += 1 + len;
        index
    };
    Some((Corner { position, texture: optional(counts[1]), normal: optional(counts[2]) }, end))
}

#[cold]
fn refusal(word: &str, counts: [usize; 3]) -> String {
    let mut numbers = word.split('/').map(|field| field.parse::<i64>().unwrap_or(0)).zip(counts);
    match numbers.find(|&(number, count)| number < -(count as i64)) {
        Some((number, count)) => {
            format!("index {number} counts back past the start: there are {count} so far")
        }
        None => format!("{} is not an index, which counts from 1 or back from -1", quote(word)),
    }
}
