//! Begin, End, and the calls that set current values. All go on to the host; we only take note.

use evalmesh::gl::Attribute;

use crate::context::Topic;
use crate::context::thread::{skips_begin, skips_end, with};
use crate::draw::{Setting, Source};
use crate::enums::*;
use crate::host::{Symbol, symbol};

export! {
    ["glBegin"] (mode: Enum), unless mode <= PATCHES && skips_begin() => |_| with(|context| context.begin(mode));
    ["glEnd"] (), unless skips_end() => |_| with(|context| context.end());

    ["glArrayElement"] (element: i32), unless skips_element() => |_| note_element(element);
    ["glArrayElementEXT"] (element: i32), unless skips_element() => |_| note_element(element);
}

#[inline(always)]
fn skips_element() -> bool {
    Source::note_use();
    !Topic::Primitives.is_watched()
}

fn note_element(element: i32) -> Option<()> {
    Source::note_use();
    let element = usize::try_from(element).ok()?;
    // SAFETY: the host is about to read the same element.
    with(|context| unsafe { context.note_element(element) });
    None
}

/// Notes a value, which `setter` can set again from a pointer. The call is still the host's to carry out.
#[inline(always)]
fn note<T>(attribute: Attribute, setter: &'static Symbol, packing: Option<Enum>, values: &T) -> Option<()> {
    // SAFETY: the macros below pair each function with the values that it reads, which are at most four doubles.
    note_setting(attribute, unsafe {
        Setting::call(setter.get(), packing, (&raw const *values).cast(), size_of::<T>())
    })
}

fn note_setting(attribute: Attribute, setting: Setting) -> Option<()> {
    if Topic::Setting(attribute).is_watched() {
        with(|context| context.note_setting(attribute, setting));
    }
    None
}

/// Exports a call in its plain and its `v` form. With a `$unit`, only unit 0 matters, and `$like` does the same.
macro_rules! setter {
    (
        $attribute:ident [$($name:expr),+] $tail:literal like [$($like:expr),+]
        ($($unit:ident)?) ($($packing:ident)?) $type:ty: $($value:ident)+
    ) => {
        export! {
            [$($name,)+ $tail] ($($unit: Enum,)? $($packing: Enum,)? $($value: $type),+),
            unless !Topic::Setting(Attribute::$attribute).is_watched() => |_| {
                $(($unit == TEXTURE0).then_some(())?;)?
                note(Attribute::$attribute, symbol!($($like),+), None$(.or(Some($packing)))?, &[$($value),+])
            };

            [$($name,)+ "v", $tail]
            ($($unit: Enum,)? $($packing: Enum,)? values: Option<&[$type; [$(stringify!($value)),+].len()]>),
            unless !Topic::Setting(Attribute::$attribute).is_watched() => |_| {
                $(($unit == TEXTURE0).then_some(())?;)?
                note(Attribute::$attribute, symbol!($($like),+), None$(.or(Some($packing)))?, values?)
            };
        }
    };
}

/// Exports the calls of one attribute and size, in each of the types.
macro_rules! setters {
    ($attribute:ident $stem:literal $values:tt $($suffix:literal $type:ty, $tail:literal;)*) => {
        $(setters!(@one $attribute $stem $values $suffix $type, $tail);)*
    };
    (@one Texture $size:literal ($($value:ident)+) $suffix:literal $type:ty, $tail:literal) => {
        setter!(Texture ["glTexCoord", $size, $suffix] $tail
            like ["glTexCoord", $size, $suffix, "v", $tail] () () $type: $($value)+);
        setter!(Texture ["glMultiTexCoord", $size, $suffix] $tail
            like ["glTexCoord", $size, $suffix, "v", $tail] (unit) () $type: $($value)+);
    };
    (@one $attribute:ident $stem:literal ($($value:ident)+) $suffix:literal $type:ty, $tail:literal) => {
        setter!($attribute [$stem, $suffix] $tail like [$stem, $suffix, "v", $tail] () () $type: $($value)+);
    };
}

macro_rules! colors {
    ($($stem:literal $packed:literal $values:tt)*) => {$(
        setters!(Color $stem $values "b" i8, ""; "ub" u8, ""; "s" i16, ""; "us" u16, ""; "i" i32, ""; "ui" u32, "";);
        setters!(Color $stem $values "f" f32, ""; "d" f64, ""; "h" u16, "NV";);
        setter!(Color [$packed] "" like [$packed, "v"] () (packing) u32: value);
    )*};
}

macro_rules! textures {
    ($($size:literal $values:tt)*) => {$(
        setters!(Texture $size $values "s" i16, ""; "i" i32, ""; "f" f32, ""; "d" f64, ""; "h" u16, "NV";);
        textures!(@arb $size $values "s" i16);
        textures!(@arb $size $values "i" i32);
        textures!(@arb $size $values "f" f32);
        textures!(@arb $size $values "d" f64);
        setter!(Texture ["glTexCoordP", $size, "ui"] ""
            like ["glTexCoordP", $size, "uiv"] () (packing) u32: value);
        setter!(Texture ["glMultiTexCoordP", $size, "ui"] ""
            like ["glTexCoordP", $size, "uiv"] (unit) (packing) u32: value);
    )*};
    (@arb $size:literal ($($value:ident)+) $suffix:literal $type:ty) => {
        setter!(Texture ["glMultiTexCoord", $size, $suffix] "ARB"
            like ["glTexCoord", $size, $suffix, "v"] (unit) () $type: $($value)+);
    };
}

colors!("glColor3" "glColorP3ui" (r g b) "glColor4" "glColorP4ui" (r g b a));
textures!("1" (s) "2" (s t) "3" (s t r) "4" (s t r q));
setters!(Normal "glNormal3" (x y z) "b" i8, ""; "s" i16, ""; "i" i32, ""; "f" f32, ""; "d" f64, ""; "h" u16, "NV";);
setter!(Normal ["glNormalP3ui"] "" like ["glNormalP3uiv"] () (packing) u32: value);
setters!(Index "glIndex" (index) "ub" u8, ""; "s" i16, ""; "i" i32, ""; "f" f32, ""; "d" f64, "";);
