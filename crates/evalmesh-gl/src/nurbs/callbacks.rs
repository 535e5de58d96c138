//! The program's callbacks. Each is looked up when it is due, as one may replace another.

use std::cell::Cell;
use std::ffi::c_void;
use std::mem::transmute;

use evalmesh::gl::Primitive;
use evalmesh::glu::{Callback, Callbacks, Error};

use crate::enums::Enum;

/// A function of the type that its [`Callback`] has. In C++ it may throw.
pub type Untyped = unsafe extern "C-unwind" fn();

#[derive(Default)]
pub struct Table {
    /// For each callback, the plain function and its twin that takes `data`.
    functions: [[Cell<Option<Untyped>>; 2]; Callback::COUNT],
    pub data: Cell<*mut c_void>,
}

/// Calls a callback, if it is set.
macro_rules! invoke {
    ($table:expr, $callback:ident $(, $argument:expr => $type:ty)?) => {{
        type Plain = unsafe extern "C-unwind" fn($($type)?);
        type Twin = unsafe extern "C-unwind" fn($($type,)? *mut c_void);
        let [plain, twin] = &$table.functions[Callback::$callback as usize];
        // SAFETY: the caller of `set` vouched for the function's type.
        unsafe {
            if let Some(twin) = twin.get() {
                transmute::<Untyped, Twin>(twin)($($argument,)? $table.data.get());
            } else if let Some(plain) = plain.get() {
                #[allow(clippy::useless_transmute)]
                transmute::<Untyped, Plain>(plain)($($argument)?);
            }
        }
    }};
}

impl Table {
    /// `gluNurbsCallback`
    ///
    /// # Safety
    ///
    /// The function must have the type that GLU gives that callback.
    pub unsafe fn set(&self, which: Enum, function: Option<Untyped>) {
        match Callback::from_enum(which) {
            Ok((callback, twin)) => self.functions[callback as usize][usize::from(twin)].set(function),
            Err(error) => self.error(error),
        }
    }

    pub fn error(&self, error: Error) {
        invoke!(self, Error, error.code() => Enum);
    }
}

/// Values are passed as copies, since the pointers are not `const`.
impl Callbacks for &Table {
    fn begin(&mut self, primitive: Primitive) {
        invoke!(self, Begin, primitive as Enum => Enum);
    }

    fn texture_coord(&mut self, mut coordinates: [f32; 4]) {
        invoke!(self, TextureCoord, coordinates.as_mut_ptr() => *mut f32);
    }

    fn color(&mut self, mut color: [f32; 4]) {
        invoke!(self, Color, color.as_mut_ptr() => *mut f32);
    }

    fn normal(&mut self, mut normal: [f32; 3]) {
        invoke!(self, Normal, normal.as_mut_ptr() => *mut f32);
    }

    fn vertex(&mut self, mut position: [f32; 3]) {
        invoke!(self, Vertex, position.as_mut_ptr() => *mut f32);
    }

    fn end(&mut self) {
        invoke!(self, End);
    }
}
