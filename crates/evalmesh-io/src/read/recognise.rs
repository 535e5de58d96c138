//! Tells formats apart by their content.
//!
//! The three classic formats all open with a count, and differ in the lengths of the lines after it. Several
//! lines are weighed, so that a file with one broken line still reaches the reader that can point at it.

use super::words::{Separator, Words, whole};
use super::{InputFormat, bez, iges, obj};
use crate::error::quote;
use crate::{Error, ErrorKind};

/// How many bytes tell a binary file from text.
pub const HEAD: usize = 4096;

/// How many lines tell text formats apart: enough to pass over several patches of a BPT file.
const LINES: usize = 100;

const READABLE: &str = "the formats read are IGES, Wavefront OBJ, Newell, BPT, CS184 .bez and evalmesh JSON";

fn unsupported(what: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("this is {what}; {READABLE}"))
}

/// Refuses, by name where it can, a file whose first bytes are not those of a text.
pub fn refuse_binary(bytes: &[u8]) -> Result<(), Error> {
    const SIGNATURES: [(&[u8], &str); 9] = [
        (b"glTF", "a GLB mesh"),
        (b"ply\n", "a PLY mesh"),
        (b"ply\r", "a PLY mesh"),
        (b"Kaydara FBX", "an FBX scene"),
        (b"3D Geometry File Format", "a Rhino 3DM file"),
        (b"BLENDER", "a Blender file"),
        (b"PK\x03\x04", "a ZIP archive"),
        (b"\x1f\x8b", "a gzip archive"),
        (b"\x89PNG", "a PNG image"),
    ];
    if let Some((_, name)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(unsupported(name));
    }
    let head = &bytes[..bytes.len().min(HEAD)];
    // The strings in an IGES header may be padded with zeros.
    if !encoding_rs::UTF_8.decode(head).0.contains('\0') || iges::first_section(head) == Some(b'S') {
        return Ok(());
    }
    Err(unsupported(if head.get(72) == Some(&b'B') && head.get(79) == Some(&b'1') {
        "a binary IGES file"
    } else if is_binary_stl(head) {
        "a binary STL mesh"
    } else {
        "binary data, or UTF-16 with no byte-order mark"
    }))
}

/// STL has no signature, but the count after its 80-byte header is followed by as many records of 50 bytes,
/// each ending in a word that is nearly always zero.
fn is_binary_stl(head: &[u8]) -> bool {
    let Some((&count, records)) = head.get(80..).and_then(<[u8]>::split_first_chunk) else { return false };
    let size = 84 + 50 * u64::from(u32::from_le_bytes(count));
    size.min(HEAD as u64) == head.len() as u64
        && records.chunks_exact(50).all(|record| record[48..] == [0, 0])
}

/// IGES, or an error that names its compressed form. Nothing if the bytes are something else.
pub fn iges(bytes: &[u8]) -> Option<Result<InputFormat, Error>> {
    Some(match iges::first_section(bytes)? {
        b'C' => Err(unsupported("a compressed IGES file")),
        b'B' => Err(unsupported("a binary IGES file")),
        _ => Ok(InputFormat::Iges),
    })
}

/// The format of a text, or an error that says what else it is.
pub fn format(text: &str) -> Result<InputFormat, Error> {
    let lines: Vec<Words<'_>> = Words::new(text, Separator::Comma).lines().take(LINES).collect();
    let Some((first, body)) = lines.split_first() else {
        return Err(Error::new(ErrorKind::Invalid, "the file is empty, or holds only comments"));
    };
    let word = first.clone().next().unwrap_or_default();

    if word.starts_with(['{', '/']) && !is_geomview(&lines) {
        Ok(InputFormat::Json)
    } else if let Some(name) = foreign(word, &lines) {
        Err(unsupported(name))
    } else if obj::is_keyword(word) {
        Ok(InputFormat::Obj)
    } else if !word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
        let cause = format!("expected a patch count or `{{`, found {}; {READABLE}", quote(word));
        Err(Error::new(ErrorKind::Unsupported, cause).at(first.line))
    } else if is_newell(text, word, body) {
        Ok(InputFormat::Newell)
    } else if is_bpt(body) {
        Ok(InputFormat::Bpt)
    } else {
        Ok(InputFormat::Bez)
    }
}

fn is_newell(text: &str, count: &str, body: &[Words<'_>]) -> bool {
    // Decimal commas would be at most half as many as the fields that they seem to part.
    let commas = |line: &Words<'_>| {
        2 * line.name().matches([',', '#']).take_while(|&mark| mark == ",").count() > line.width()
    };
    let indices = |line: &Words<'_>| line.clone().all(|word| whole(word).is_ok());
    // Without commas, indices look like coordinates that happen to be whole, so only the counts can tell.
    let adds_up_as_bez = |count: usize| {
        let body = Words::new(text, Separator::None).lines().skip(1).map(Words::count);
        body.clone().nth(count) != Some(1) && count.checked_mul(bez::NUMBERS) == Some(body.sum())
    };
    match body {
        [only_patch, vertex_count, ..] if commas(only_patch) && vertex_count.width() == 1 => true,
        _ => (body.iter().take(3).filter(|line| (13..20).contains(&line.width())))
            .any(|line| commas(line) || (indices(line) && !whole(count).is_ok_and(adds_up_as_bez))),
    }
}

fn is_bpt(body: &[Words<'_>]) -> bool {
    let widths: Vec<usize> = body.iter().map(|line| line.width()).collect();
    let lines_of = |width| widths.iter().filter(|&&other| other == width).count();
    let mostly_points = 2 * lines_of(3) > widths.len();
    match widths[..] {
        [] | [2, 2, 2, 2, ..] => false,
        [2, ..] => true,
        // The first line of degrees is broken or missing.
        [first, ..] => mostly_points && (first % 3 != 0 || lines_of(2) > 1),
    }
}

/// The name of a text format that is often taken for one of ours.
fn foreign(word: &str, lines: &[Words<'_>]) -> Option<&'static str> {
    Some(match word {
        _ if is_geomview(lines) => "a Geomview file, which has only its extension in common with CS184's",
        _ if word.starts_with("ISO-10303") => "a STEP file",
        _ if word.starts_with('<') => "an XML or HTML document",
        "solid" => "an STL mesh",
        "OFF" | "COFF" | "NOFF" => "an OFF mesh",
        _ => return None,
    })
}

/// Geomview's patches open with `[ST]BBP` or `[C]BEZuvn[_ST]`, perhaps after `{ =`.
fn is_geomview(lines: &[Words<'_>]) -> bool {
    let words = lines.iter().cloned().flatten();
    let keyword = words.map(|word| word.trim_start_matches(['{', '='])).find(|word| !word.is_empty());
    keyword.is_some_and(|word| ["BBP", "STBBP", "BEZ", "CBEZ"].iter().any(|start| word.starts_with(start)))
}
