//! The vertex attributes that maps can give, and values for them.

use std::ffi::c_void;

use evalmesh::gl::{Attributes, Vertex};

use crate::enums::*;
use crate::host::{self, Address, call};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attribute {
    Normal,
    Color,
    /// Of texture unit 0.
    Texture,
    Index,
}

impl Attribute {
    pub const ALL: [Self; 4] = [Self::Normal, Self::Color, Self::Texture, Self::Index];

    #[inline(always)]
    pub fn is_in(self, choice: Attributes) -> bool {
        [choice.normal, choice.color, choice.texture, choice.index][self as usize]
    }

    /// Calls `visit` on those in `choice`. It is spelt out, so that each call is compiled for its own attribute.
    #[inline(always)]
    pub fn each(choice: Attributes, mut visit: impl FnMut(Self)) {
        choice.normal.then(|| visit(Self::Normal));
        choice.color.then(|| visit(Self::Color));
        choice.texture.then(|| visit(Self::Texture));
        choice.index.then(|| visit(Self::Index));
    }

    #[inline(always)]
    fn send(self, [x, y, z, w]: [f32; 4]) {
        match self {
            Self::Normal => host::normal(x, y, z),
            Self::Color => host::color(x, y, z, w),
            Self::Texture => host::multi_tex_coord(TEXTURE0, x, y, z, w),
            Self::Index => host::index(x),
        }
    }

    /// The host's current value. No primitive may be open.
    pub fn query(self) -> Setting {
        let name = [CURRENT_NORMAL, CURRENT_COLOR, CURRENT_TEXTURE_COORDS, CURRENT_INDEX][self as usize];
        let unit = if self == Self::Texture { host::integer(ACTIVE_TEXTURE) } else { TEXTURE0 };
        Setting::Floats(on_first_unit(unit, host::active_texture, || host::floats(name)))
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
    Attribute::each(
        vertex.evaluated,
        #[inline(always)]
        |attribute| {
            let [x, y, z] = vertex.normal;
            attribute
                .send([[x, y, z, 0.], vertex.color, vertex.texture, [vertex.index; 4]][attribute as usize])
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
            Self::Floats(values) => attribute.send(*values),
            Self::Call(Call { function, packing, values }) => {
                // After a longer call, Mesa can fail to reset the components that a shorter one leaves out.
                if matches!(attribute, Attribute::Color | Attribute::Texture) {
                    attribute.send([0., 0., 0., 1.]);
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
