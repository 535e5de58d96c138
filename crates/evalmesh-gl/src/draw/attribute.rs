//! Giving the host the values of attributes. Texture coordinates are those of unit 0.

use std::ffi::c_void;

use evalmesh::gl::{Attribute, Attributes, Vertex};

use crate::enums::*;
use crate::host::{self, Address, call};

/// Calls `visit` on those in `choice`. It is spelt out, so that each call is compiled for its own attribute.
#[inline(always)]
pub fn each(choice: Attributes, mut visit: impl FnMut(Attribute)) {
    choice.normal.then(|| visit(Attribute::Normal));
    choice.color.then(|| visit(Attribute::Color));
    choice.texture.then(|| visit(Attribute::Texture));
    choice.index.then(|| visit(Attribute::Index));
}

#[inline(always)]
fn set(attribute: Attribute, [x, y, z, w]: [f32; 4]) {
    match attribute {
        Attribute::Normal => host::normal(x, y, z),
        Attribute::Color => host::color(x, y, z, w),
        Attribute::Texture => host::multi_tex_coord(TEXTURE0, x, y, z, w),
        Attribute::Index => host::index(x),
    }
}

/// Runs `work` with texture unit 0 selected instead of `unit`.
pub fn on_first_unit<R>(unit: Enum, select: fn(Enum), work: impl FnOnce() -> R) -> R {
    if unit == TEXTURE0 {
        return work();
    }
    select(TEXTURE0);
    let result = work();
    select(unit);
    result
}

/// Gives the host a vertex, with the attributes that were evaluated.
#[inline(always)]
pub fn send(vertex: &Vertex) {
    each(
        vertex.evaluated,
        #[inline(always)]
        |attribute| {
            let [x, y, z] = vertex.normal;
            set(
                attribute,
                [[x, y, z, 0.], vertex.color, vertex.texture, [vertex.index; 4]][attribute as usize],
            )
        },
    );
    let [x, y, z, w] = vertex.homogeneous;
    host::vertex(x, y, z, w);
}

/// A current value, as the means to set it again.
#[derive(Clone, Copy)]
pub enum Setting {
    Floats([f32; 4]),
    Call(Call),
}

/// A call such as `glColor3ubv` or `glNormalP3uiv`. Repeating it leaves every conversion to the host.
#[derive(Clone, Copy)]
pub struct Call {
    function: Option<Address>,
    packing: Option<Enum>,
    values: [u64; 4],
}

// SAFETY: the address is that of a function.
unsafe impl Send for Call {}
// SAFETY: likewise.
unsafe impl Sync for Call {}

impl Setting {
    /// The host's current value. No primitive may be open.
    pub fn query(attribute: Attribute) -> Self {
        let name = [CURRENT_NORMAL, CURRENT_COLOR, CURRENT_TEXTURE_COORDS, CURRENT_INDEX][attribute as usize];
        let unit = if attribute == Attribute::Texture { host::integer(ACTIVE_TEXTURE) } else { TEXTURE0 };
        Self::Floats(on_first_unit(unit, host::active_texture, || host::floats(name)))
    }

    /// # Safety
    ///
    /// `function` must take `packing`, if there is one, and then a pointer. It must read no more than `size` bytes from
    /// that, at most 32, and `values` must have as many.
    #[inline(always)]
    pub unsafe fn call(
        function: Option<Address>,
        packing: Option<Enum>,
        values: *const u8,
        size: usize,
    ) -> Self {
        let mut call = Call { function, packing, values: [0; 4] };
        // SAFETY: the caller's.
        unsafe { values.copy_to_nonoverlapping(call.values.as_mut_ptr().cast(), size) };
        Self::Call(call)
    }

    #[inline(always)]
    pub fn apply(&self, attribute: Attribute) {
        match self {
            Self::Floats(values) => set(attribute, *values),
            Self::Call(Call { function, packing, values }) => {
                // After a longer call, Mesa can fail to reset the components that a shorter one leaves out.
                if matches!(attribute, Attribute::Color | Attribute::Texture) {
                    set(attribute, [0., 0., 0., 1.]);
                }
                let values = values.as_ptr().cast();
                // SAFETY: the caller of `call` vouched for the function.
                unsafe {
                    match *packing {
                        Some(packing) => call!(*function, (packing: Enum, values: *const c_void)),
                        None => call!(*function, (values: *const c_void)),
                    }
                }
            }
        }
    }
}
