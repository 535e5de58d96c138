//! The calls that read state. They are never compiled into a list.

use evalmesh::gl::{self, Value, is_capability};

use crate::context::Topic;
use crate::context::thread::with;
use crate::enums::*;

#[inline(always)]
fn is_our_state(name: Enum) -> bool {
    is_capability(name)
        || matches!(
            name,
            gl::MAX_EVAL_ORDER | gl::MAP1_GRID_DOMAIN..=gl::MAP2_GRID_SEGMENTS | LIST_INDEX | LIST_MODE
        )
}

/// # Safety
///
/// `out` must be null or have room for the answer.
unsafe fn write<T>(answer: impl IntoIterator<Item = T>, out: *mut T) {
    for (k, value) in answer.into_iter().enumerate().filter(|_| !out.is_null()) {
        // SAFETY: the caller's.
        unsafe { out.add(k).write(value) };
    }
}

/// `glGet`
///
/// # Safety
///
/// As for [`write()`].
unsafe fn get<T>(name: Enum, out: *mut T, convert: fn(f64) -> T) -> Option<()> {
    is_our_state(name).then_some(())?;
    with(|context| {
        let answer = match (name, &context.recording) {
            // The host is compiling only a piece of the list.
            (LIST_INDEX, Some(recording)) if !context.is_open() => vec![recording.name.into()],
            (LIST_MODE, Some(recording)) if !context.is_open() => vec![recording.mode.into()],
            (LIST_INDEX | LIST_MODE, _) => return None,
            _ => context.report(context.evaluator.get(name)).unwrap_or_default(),
        };
        // SAFETY: the caller's.
        unsafe { write(answer.into_iter().map(convert), out) };
        Some(())
    })?
}

/// `glGetnMap`, with a size in bytes.
///
/// # Safety
///
/// As for [`write()`], if the answer is within that size.
unsafe fn get_map<V: Value>(target: Enum, query: Enum, size: i32, out: *mut V) -> Option<()> {
    with(|context| {
        let answer = context.evaluator.getn_map(target, query, size);
        // SAFETY: the caller's.
        unsafe { write(context.report(answer).unwrap_or_default(), out) };
    })
}

macro_rules! gets {
    ($($name:literal: $type:ty = $convert:expr;)*) => {
        export! {$(
            ["glGet", $name, "v"] (name: Enum, out: *mut $type), unless !is_our_state(name)
            // SAFETY: the program's.
            => |_| unsafe { get(name, out, $convert) };
        )*}
    };
}

gets! {
    "Boolean": u8 = |value| bool::from_state(value).into();
    "Integer": i32 = i32::from_state;
    "Integer64": i64 = |value| value.round() as i64;
    "Fixed": i32 = |value| i32::from_state(value * 65536.);
    "Float": f32 = f32::from_state;
    "Double": f64 = f64::from_state;
}

macro_rules! get_maps {
    ($($suffix:literal: $type:ty),*) => {
        export! {$(
            ["glGetMap", $suffix] (target: Enum, query: Enum, out: *mut $type)
            // SAFETY: the program's.
            => |_| unsafe { get_map(target, query, i32::MAX, out) };

            ["glGetnMap", $suffix] (target: Enum, query: Enum, size: i32, out: *mut $type)
            // SAFETY: the program's.
            => |_| unsafe { get_map(target, query, size, out) };

            ["glGetnMap", $suffix, "ARB"] (target: Enum, query: Enum, size: i32, out: *mut $type)
            // SAFETY: the program's.
            => |_| unsafe { get_map(target, query, size, out) };
        )*}
    };
}

get_maps!("fv": f32, "dv": f64, "iv": i32);

export! {
    ["glIsEnabled"] (flag: Enum) -> u8, unless !is_capability(flag) => |_| {
        is_capability(flag).then_some(())?;
        with(|context| context.report(context.evaluator.is_enabled(flag)).unwrap_or_default().into())
    };

    ["glGetError"] () -> Enum, unless !Topic::Errors.is_watched() => |_| with(|context| context.take_error());
}
