//! Display lists.

use std::ffi::c_void;

use super::submit;
use crate::context::thread::with;
use crate::context::{Command, Topic};
use crate::enums::*;
use crate::host::{call, symbol};
use crate::lists::any_recipes;

/// Whether calling a list can neither involve us nor change what we know.
#[inline(always)]
fn calls_are_plain() -> bool {
    !any_recipes() && !Topic::Primitives.is_watched()
}

/// The offsets that `glCallLists` is given, unless the host is to refuse or ignore the call.
///
/// # Safety
///
/// `lists` must be null or hold `count` values of that kind.
unsafe fn offsets(count: i32, kind: Enum, lists: *const c_void) -> Option<Box<[u32]>> {
    let (size, read): (usize, fn(&[u8]) -> u32) = match kind {
        BYTE => (1, |b| b[0] as i8 as u32),
        SHORT => (2, |b| i16::from_ne_bytes([b[0], b[1]]) as u32),
        UNSIGNED_SHORT => (2, |b| u16::from_ne_bytes([b[0], b[1]]).into()),
        INT | UNSIGNED_INT => (4, |b| u32::from_ne_bytes([b[0], b[1], b[2], b[3]])),
        FLOAT => (4, |b| f32::from_ne_bytes([b[0], b[1], b[2], b[3]]) as i32 as u32),
        UNSIGNED_BYTE => (1, big_endian),
        TWO_BYTES => (2, big_endian),
        THREE_BYTES => (3, big_endian),
        FOUR_BYTES => (4, big_endian),
        _ => return None,
    };
    let count = usize::try_from(count).ok().filter(|_| !lists.is_null())?;
    // SAFETY: the caller's.
    Some(unsafe { std::slice::from_raw_parts(lists.cast(), count * size) }.chunks(size).map(read).collect())
}

fn big_endian(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

export! {
    ["glNewList"] (name: u32, mode: Enum) => |_| with(|context| context.new_list(name, mode));
    ["glEndList"] () => |_| with(|context| context.end_list());
    ["glIsList"] (name: u32) -> u8 => |_| with(|context| context.is_list(name).into());
    ["glDeleteLists"] (first: u32, range: i32) => |_| with(|context| context.delete_lists(first, range));
    ["glListBase"] (base: u32) => |_| submit(|| Command::ListBase(base));
    ["glCallList"] (name: u32), unless calls_are_plain() => |_| submit(|| Command::CallList(name));

    ["glCallLists"] (count: i32, kind: Enum, lists: *const c_void), unless calls_are_plain()
    // SAFETY: the program's.
    => |_| unsafe { offsets(count, kind, lists) }.and_then(|offsets| submit(|| Command::CallLists(offsets)));

    ["glXUseXFont"] (font: usize, first: i32, count: i32, base: u32) => |_| with(|context| {
        let count = u32::try_from(count).ok().filter(|&count| !context.all_plain(base, count))?;
        for offset in 0..count {
            let (glyph, one) = (first.wrapping_add_unsigned(offset), 1);
            context.import_list(base.wrapping_add(offset), |list| {
                // SAFETY: it is the program's call, for one of its glyphs.
                unsafe { call!(symbol!("glXUseXFont").get(), (font: usize, glyph: i32, one: i32, list: u32)) }
            });
        }
        Some(())
    })?;
}
