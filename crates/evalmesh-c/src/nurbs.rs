//! Evaluating NURBS curves and surfaces.

use alloc::boxed::Box;
use core::{ptr, slice};

use evalmesh::bezier::{self, Grid, Output, Real};
use evalmesh::nurbs::{Curve, Surface};

use crate::context::{Handle, call, enter};
use crate::error::{Code, Error};
use crate::spline::{Spline, array};

/// A curve or surface that is evaluated in floats. One thread at a time may use it, with any context.
pub struct Nurbsf(Shape<f32>);

/// The same, in doubles.
pub struct Nurbsd(Shape<f64>);

/// Where results go: three values for each point, in arrays that do not overlap. Those left null are not computed.
/// A curve has only `positions` and `du`.
#[repr(C)]
pub struct Samplesf {
    pub positions: *mut f32,
    /// Unit vectors along du x dv. At a pole they are its limit.
    pub normals: *mut f32,
    pub du: *mut f32,
    pub dv: *mut f32,
}

/// The same, in doubles.
#[repr(C)]
pub struct Samplesd {
    pub positions: *mut f64,
    pub normals: *mut f64,
    pub du: *mut f64,
    pub dv: *mut f64,
}

/// cbindgen:ignore
enum Shape<T: Real> {
    Curve(Curve<T>),
    /// With the last grid, whose tables serve again.
    Surface(Surface<T>, Option<Box<Grid<T>>>),
}

/// Where to evaluate.
///
/// cbindgen:ignore
enum Places<T> {
    Point([T; 2]),
    Points(usize, *const T),
    Grid([usize; 2]),
}

impl<T: Real> Shape<T> {
    unsafe fn new(spline: Option<&Spline>) -> Result<Self, Error> {
        let spline = spline.ok_or(Error::Null)?;
        Ok(if spline.is_curve() {
            // SAFETY: the header's promise.
            let mut curve = unsafe { spline.curve() }?;
            curve.prepare().map(|()| Self::Curve(curve))?
        } else {
            // SAFETY: likewise.
            let mut surface = unsafe { spline.surface() }?;
            surface.prepare().map(|()| Self::Surface(surface, None))?
        })
    }

    /// `arrays` are the positions, normals, du and dv.
    #[inline]
    unsafe fn evaluate(&mut self, places: Places<T>, arrays: [*mut T; 4]) -> Result<(), Error> {
        // SAFETY: the header's promise: each array is null, or has room for every point.
        let output = |count| unsafe { output(arrays, count) };
        // SAFETY: the header's promise: there are `size` parameters for each point.
        let parameters = |start, count: usize, size| unsafe { array(start, count.saturating_mul(size)) };
        Ok(match (self, places) {
            (Self::Curve(curve), Places::Point([u, _])) => curve.eval_points(&[u], output(1)?),
            (Self::Curve(curve), Places::Points(count, start)) => {
                curve.eval_points(parameters(start, count, 1)?, output(count)?)
            }
            (Self::Curve(curve), Places::Grid([segments, _])) => {
                curve.eval_grid(segments, output(segments.saturating_add(1))?)
            }
            (Self::Surface(surface, _), Places::Point([u, v])) => {
                let sample = surface.sample(u, v);
                for (start, value) in
                    arrays.into_iter().zip([sample.position, sample.normal, sample.du, sample.dv])
                {
                    if !start.is_null() {
                        // SAFETY: the array has room for one point.
                        unsafe { start.cast::<[T; 3]>().write(value) };
                    }
                }
                Ok(())
            }
            (Self::Surface(surface, _), Places::Points(count, start)) => {
                surface.eval_points(parameters(start, count, 2)?.as_chunks().0, output(count)?)
            }
            (Self::Surface(surface, last), Places::Grid([u, v])) => {
                let grid = match last {
                    Some(grid) if grid.shape().map(|points| points - 1) == [u, v] => grid,
                    _ => last.insert(Grid::uniform(u, v)?.into()),
                };
                let output = output(grid.len())?;
                surface.eval_grid(grid, output)
            }
        }?)
    }
}

/// The arrays that are not null, each of which has room for `count` points.
unsafe fn output<'a, T>(arrays: [*mut T; 4], count: usize) -> Result<Output<'a, T>, Error> {
    if count > isize::MAX as usize / size_of::<[T; 3]>() {
        return Err(bezier::Error::TooLarge.into());
    }
    let asks =
        [Output::positions, Output::normals, Output::du, Output::dv] as [fn(_, &'a mut [[T; 3]]) -> _; 4];
    let wanted = arrays.into_iter().zip(asks).filter(|(start, _)| !start.is_null());
    // SAFETY: the caller's promise, and no two overlap.
    let points = |start: *mut T| unsafe { slice::from_raw_parts_mut(start.cast(), count) };
    Ok(wanted.fold(Output::new(), |output, (start, ask)| ask(output, points(start))))
}

/// A new object, or null with the error recorded.
pub fn create<T>(context: Handle, make: impl FnOnce() -> Result<T, Error>) -> *mut T {
    enter(context, |_| make()).map_or(ptr::null_mut(), |object| Box::into_raw(Box::new(object)))
}

/// Evaluates the object behind C's pointer into C's arrays, in either precision.
macro_rules! evaluate {
    ($context:expr, $nurbs:expr, $places:expr, $samples:expr) => {
        call($context, |_| {
            let (nurbs, to) = $nurbs.zip($samples).ok_or(Error::Null)?;
            // SAFETY: the header's promise.
            unsafe { nurbs.0.evaluate($places, [to.positions, to.normals, to.du, to.dv]) }
        })
    };
}

/// Copies a spline, rounding it to floats. On failure it returns null, and `evalmesh_get_error` says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_nurbsf_new(context: Handle, spline: Option<&Spline>) -> *mut Nurbsf {
    // SAFETY: the header's promise.
    create(context, || unsafe { Shape::new(spline) }.map(Nurbsf))
}

/// Frees a curve or surface. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_nurbsf_free(nurbs: Option<Box<Nurbsf>>) {
    drop(nurbs);
}

/// Evaluates one point. A curve ignores v. Outside the domain, the nearest piece is extrapolated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_nurbsf_point(
    context: Handle,
    nurbs: Option<&mut Nurbsf>,
    u: f32,
    v: f32,
    samples: Option<&Samplesf>,
) -> Code {
    evaluate!(context, nurbs, Places::Point([u, v]), samples)
}

/// Evaluates `count` points, in any order. `parameters` holds u for each on a curve, and u and v on a surface.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_nurbsf_points(
    context: Handle,
    nurbs: Option<&mut Nurbsf>,
    count: usize,
    parameters: *const f32,
    samples: Option<&Samplesf>,
) -> Code {
    evaluate!(context, nurbs, Places::Points(count, parameters), samples)
}

/// Evaluates the `(u_segments + 1) * (v_segments + 1)` points of an even grid over the domain, with v varying fastest.
/// A curve ignores `v_segments`, and has `u_segments + 1` points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_nurbsf_grid(
    context: Handle,
    nurbs: Option<&mut Nurbsf>,
    u_segments: usize,
    v_segments: usize,
    samples: Option<&Samplesf>,
) -> Code {
    evaluate!(context, nurbs, Places::Grid([u_segments, v_segments]), samples)
}

/// `evalmesh_nurbsf_new`, in doubles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_nurbsd_new(context: Handle, spline: Option<&Spline>) -> *mut Nurbsd {
    // SAFETY: the header's promise.
    create(context, || unsafe { Shape::new(spline) }.map(Nurbsd))
}

/// `evalmesh_nurbsf_free`, in doubles.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_nurbsd_free(nurbs: Option<Box<Nurbsd>>) {
    drop(nurbs);
}

/// `evalmesh_nurbsf_point`, in doubles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_nurbsd_point(
    context: Handle,
    nurbs: Option<&mut Nurbsd>,
    u: f64,
    v: f64,
    samples: Option<&Samplesd>,
) -> Code {
    evaluate!(context, nurbs, Places::Point([u, v]), samples)
}

/// `evalmesh_nurbsf_points`, in doubles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_nurbsd_points(
    context: Handle,
    nurbs: Option<&mut Nurbsd>,
    count: usize,
    parameters: *const f64,
    samples: Option<&Samplesd>,
) -> Code {
    evaluate!(context, nurbs, Places::Points(count, parameters), samples)
}

/// `evalmesh_nurbsf_grid`, in doubles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_nurbsd_grid(
    context: Handle,
    nurbs: Option<&mut Nurbsd>,
    u_segments: usize,
    v_segments: usize,
    samples: Option<&Samplesd>,
) -> Code {
    evaluate!(context, nurbs, Places::Grid([u_segments, v_segments]), samples)
}
