//! GLU's NURBS calls.

use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use evalmesh::glu::{Camera, Error, Nurbs, net_extent, pwl_extent};

use crate::enums::Enum;
use crate::nurbs::{Object, Untyped};

/// The program's `GLUnurbs *`. It vouches for that, so none is made here but by `gluNewNurbsRenderer`.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
struct Handle(*const c_void);

impl Handle {
    /// Runs `work` on the object, or gives nothing if it is libGLU's. A null handle is ignored.
    fn with(self, work: impl FnOnce(&Object)) -> Option<()> {
        if !self.0.is_null() {
            // SAFETY: the program's. It keeps its count.
            let object = ManuallyDrop::new(unsafe { Object::claim(self.0) }?);
            work(&Rc::clone(&object));
        }
        Some(())
    }

    fn call(self, call: impl FnOnce(&mut Nurbs) -> Result<(), Error>) -> Option<()> {
        self.with(|object| object.call(call))
    }
}

/// The program's values. A null pointer has none.
///
/// # Safety
///
/// Any other must have `len` of them.
unsafe fn floats<'a>(values: *const f32, len: impl TryInto<usize>) -> &'a [f32] {
    match len.try_into() {
        // SAFETY: the caller's.
        Ok(len) if !values.is_null() => unsafe { std::slice::from_raw_parts(values, len) },
        _ => &[],
    }
}

export! {
    ["gluNewNurbsRenderer"] () -> Handle => |_| Some(Handle(Object::create()));

    ["gluDeleteNurbsRenderer"] (handle: Handle)
    // SAFETY: the program's.
    => |_| unsafe { Object::claim(handle.0) }.map(drop).or(handle.0.is_null().then_some(()));

    ["gluBeginCurve"] (handle: Handle) => |_| handle.call(Nurbs::begin_curve);
    ["gluEndCurve"] (handle: Handle) => |_| handle.call(Nurbs::end_curve);
    ["gluBeginSurface"] (handle: Handle) => |_| handle.call(Nurbs::begin_surface);
    ["gluEndSurface"] (handle: Handle) => |_| handle.call(Nurbs::end_surface);
    ["gluBeginTrim"] (handle: Handle) => |_| handle.call(Nurbs::begin_trim);
    ["gluEndTrim"] (handle: Handle) => |_| handle.call(Nurbs::end_trim);

    ["gluNurbsCurve"] (
        handle: Handle, count: i32, knots: *const f32, stride: i32, points: *const f32, order: i32, target: Enum
    ) => |_| {
        // SAFETY: the program's.
        let knots = unsafe { floats(knots, count) };
        // SAFETY: likewise.
        let points = unsafe { floats(points, net_extent([knots.len(), 2], [stride, 0], [order, 1], target)) };
        handle.call(|nurbs| nurbs.curve(knots, stride, points, order, target))
    };

    ["gluNurbsSurface"] (
        handle: Handle, ucount: i32, uknots: *const f32, vcount: i32, vknots: *const f32,
        ustride: i32, vstride: i32, points: *const f32, uorder: i32, vorder: i32, target: Enum
    ) => |_| {
        let (strides, orders) = ([ustride, vstride], [uorder, vorder]);
        // SAFETY: the program's.
        let knots = unsafe { [floats(uknots, ucount), floats(vknots, vcount)] };
        // SAFETY: likewise.
        let points = unsafe { floats(points, net_extent(knots.map(<[_]>::len), strides, orders, target)) };
        handle.call(|nurbs| nurbs.surface(knots, strides, points, orders, target))
    };

    ["gluPwlCurve"] (handle: Handle, count: i32, points: *const f32, stride: i32, target: Enum) => |_| {
        // SAFETY: the program's.
        let points = unsafe { floats(points, pwl_extent(count, stride, target)) };
        handle.call(|nurbs| nurbs.pwl_curve(count, points, stride, target))
    };

    ["gluNurbsProperty"] (handle: Handle, property: Enum, value: f32)
    => |_| handle.call(|nurbs| nurbs.set_property(property, value));

    ["gluGetNurbsProperty"] (handle: Handle, property: Enum, answer: *mut f32) => |_| handle.call(|nurbs| {
        let value = nurbs.property(property)?;
        // SAFETY: the program's.
        std::ptr::NonNull::new(answer).map(|answer| unsafe { answer.write(value) }).ok_or(Error::InvalidValue)
    });

    ["gluLoadSamplingMatrices"] (
        handle: Handle, modelview: Option<&[f32; 16]>, projection: Option<&[f32; 16]>, viewport: Option<&[i32; 4]>
    ) => |_| handle.call(|nurbs| {
        let camera = || Some(Camera { modelview: *modelview?, projection: *projection?, viewport: *viewport? });
        camera().map(|camera| nurbs.load_sampling_matrices(camera)).ok_or(Error::InvalidValue)
    });

    ["gluNurbsCallback"] (handle: Handle, which: Enum, function: Option<Untyped>)
    // SAFETY: the program's.
    => |_| handle.with(|object| unsafe { object.callbacks.set(which, function) });

    ["gluNurbsCallbackData"] (handle: Handle, data: *mut c_void)
    => |_| handle.with(|object| object.callbacks.data.set(data));

    ["gluNurbsCallbackDataEXT"] (handle: Handle, data: *mut c_void)
    => |_| handle.with(|object| object.callbacks.data.set(data));
}
