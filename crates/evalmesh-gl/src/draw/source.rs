//! The values that `glArrayElement` makes current.

use std::ffi::CString;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use evalmesh::gl::Attribute;

use super::Setting;
use super::array::{Array, Layout};
use super::attribute::on_first_unit;
use crate::enums::*;
use crate::host::{self, Address};

/// Whether the process has ever called `glArrayElement`. Few do.
static IN_USE: AtomicBool = AtomicBool::new(false);

/// Until it has, buffers longer than this are copied at each Begin only while the allowance of bytes lasts.
const SMALL: usize = 1 << 16;
static ALLOWANCE: AtomicUsize = AtomicUsize::new(1 << 28);

/// An enabled array of the program's.
pub struct Source {
    layout: Layout,
    /// The host's function that takes one element, and that element's size.
    reader: Option<(Address, usize)>,
    /// What its buffer object holds from its first element on.
    copy: Vec<u8>,
}

// SAFETY: the pointers are used only by the thread on which the context is current, as the host uses them.
unsafe impl Send for Source {}

impl Source {
    #[inline(always)]
    pub fn note_use() {
        if !IN_USE.load(Relaxed) {
            IN_USE.store(true, Relaxed);
        }
    }

    /// The attribute's array, if it is enabled. No primitive may be open.
    #[inline]
    pub fn enabled(attribute: Attribute) -> Option<Self> {
        let array = Array::of(attribute);
        let unit =
            if attribute == Attribute::Texture { host::integer(CLIENT_ACTIVE_TEXTURE) } else { TEXTURE0 };
        let layout =
            on_first_unit(unit, host::client_active_texture, || array.is_enabled().then(|| array.layout()))?;
        Some(Self { layout, reader: reader(attribute, &layout), copy: Vec::new() })
    }

    /// Makes the elements readable between Begin and End, where a buffer object is not.
    pub fn held(self) -> Self {
        let afford = |size| ALLOWANCE.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(size)).is_ok();
        let wanted = |size| (size <= SMALL || IN_USE.load(Relaxed) || afford(size)).then_some(size);
        Self { copy: self.download(0, wanted).unwrap_or_default(), ..self }
    }

    /// An element of a source that is [held](Self::held).
    ///
    /// # Safety
    ///
    /// The array must have such an element.
    pub unsafe fn peek(&self, element: usize) -> Option<Setting> {
        let ((function, size), offset) = (self.reader?, self.offset(element)?);
        let values = match self.layout.buffer {
            0 => self.layout.pointer.cast::<u8>().wrapping_add(offset),
            _ => self.copy.get(offset..)?.get(..size)?.as_ptr(),
        };
        let packing = Some(self.layout.kind).filter(|&kind| is_packed(kind));
        // SAFETY: the caller vouches for the element, and one in BGRA order is four bytes.
        let swapped = (self.layout.size as Enum == BGRA).then(|| unsafe { values.cast::<[u8; 4]>().read() });
        let swapped = swapped.map(|bytes| swap_red_and_blue(bytes, packing.is_some()));
        let values = swapped.as_ref().map_or(values, |bytes| bytes.as_ptr());
        // SAFETY: the function was chosen for the element's type and size, and the caller vouches for the element.
        Some(unsafe { Setting::call(Some(function), packing, values, size) })
    }

    /// An element, while no primitive is open.
    ///
    /// # Safety
    ///
    /// The array must have such an element.
    pub unsafe fn fetch(self, element: usize) -> Option<Setting> {
        if self.layout.buffer == 0 {
            // SAFETY: the caller's.
            return unsafe { self.peek(element) };
        }
        let size = self.reader?.1;
        let copy = self.download(self.offset(element)?, |left| (size <= left).then_some(size))?;
        // SAFETY: the copy holds that element alone.
        unsafe { Self { copy, ..self }.peek(0) }
    }

    fn offset(&self, element: usize) -> Option<usize> {
        element.checked_mul(if self.layout.stride == 0 {
            self.reader?.1
        } else {
            self.layout.stride as usize
        })
    }

    /// Reads the buffer object from `offset` past the first element. `wanted` says how many of the bytes left.
    fn download(&self, offset: usize, wanted: impl FnOnce(usize) -> Option<usize>) -> Option<Vec<u8>> {
        let start = self.layout.pointer.addr().checked_add(offset).filter(|_| self.layout.buffer != 0)?;
        let bound = host::integer(ARRAY_BUFFER_BINDING);
        host::bind_buffer(ARRAY_BUFFER, self.layout.buffer);
        let [size, mapped] = [BUFFER_SIZE, BUFFER_MAPPED].map(|name| {
            let mut value = 0;
            // SAFETY: each is one integer.
            unsafe { host::get_buffer_parameter(ARRAY_BUFFER, name, &mut value) };
            value as usize
        });
        let copy = size.checked_sub(start).filter(|_| mapped == 0).and_then(wanted).and_then(|size| {
            let mut copy = Vec::new();
            copy.try_reserve_exact(size).ok()?;
            copy.resize(size, 0);
            // SAFETY: the size is that of the copy.
            unsafe { host::get_buffer_data(ARRAY_BUFFER, start as isize, size as isize, copy.as_mut_ptr()) };
            Some(copy)
        });
        host::bind_buffer(ARRAY_BUFFER, bound);
        copy
    }
}

fn is_packed(kind: Enum) -> bool {
    matches!(kind, INT_2_10_10_10_REV | UNSIGNED_INT_2_10_10_10_REV)
}

fn swap_red_and_blue([blue, green, red, alpha]: [u8; 4], packed: bool) -> [u8; 4] {
    let word = u32::from_ne_bytes([blue, green, red, alpha]);
    match packed {
        true => (word & 0xC00F_FC00 | (word & 0x3FF) << 20 | word >> 20 & 0x3FF).to_ne_bytes(),
        false => [red, green, blue, alpha],
    }
}

fn reader(attribute: Attribute, layout: &Layout) -> Option<(Address, usize)> {
    let size = if layout.size as Enum == BGRA { 4 } else { layout.size as usize };
    let (suffix, bytes) = match layout.kind {
        BYTE => ("bv", size),
        UNSIGNED_BYTE => ("ubv", size),
        SHORT => ("sv", 2 * size),
        UNSIGNED_SHORT => ("usv", 2 * size),
        HALF_FLOAT => ("hvNV", 2 * size),
        INT => ("iv", 4 * size),
        UNSIGNED_INT => ("uiv", 4 * size),
        FLOAT => ("fv", 4 * size),
        DOUBLE => ("dv", 8 * size),
        kind if is_packed(kind) => ("uiv", 4),
        _ => return None,
    };
    let packed = if is_packed(layout.kind) { "P" } else { "" };
    let name = match attribute {
        Attribute::Normal => format!("glNormal{packed}3{suffix}"),
        Attribute::Color => format!("glColor{packed}{size}{suffix}"),
        Attribute::Texture => format!("glTexCoord{packed}{size}{suffix}"),
        Attribute::Index => format!("glIndex{suffix}"),
    };
    Some((host::find(&CString::new(name).ok()?)?, bytes))
}
