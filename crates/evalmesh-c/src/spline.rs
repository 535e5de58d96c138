//! How C describes a NURBS curve or surface.

use alloc::vec::Vec;
use core::array::from_fn;
use core::slice;

use evalmesh::bezier::{self, MAX_ORDER, Real};
use evalmesh::nurbs::{self, Curve, Homogeneous, Knots, MAX_BEZIER_POINTS, Surface};

use crate::error::Error;

/// One direction of a spline.
#[repr(C)]
pub struct Axis {
    /// The degree plus one, from 1 to 64.
    pub order: usize,
    /// The number of control points, which is at least the order.
    pub count: usize,
    /// `count + order` knots that never decrease. If null they are clamped, and evenly spaced from 0 to 1.
    pub knots: *const f64,
}

/// A NURBS surface, or a curve if `v` is all zeros. Give either `points` or `homogeneous`, and leave the other null.
/// Control point (i, j) is entry `i * v.count + j` of each array.
#[repr(C)]
pub struct Spline {
    pub u: Axis,
    pub v: Axis,
    /// Plain points: x, y and z, or in a trim loop u and v.
    pub points: *const f64,
    /// Null, or a positive weight for each of `points`. They are multiplied in for you.
    pub weights: *const f64,
    /// Points as OpenGL takes them: wx, wy, wz and w, or in a trim loop wu, wv and w.
    pub homogeneous: *const f64,
}

/// The `len` values at `start`, which is readable for that many, or else null.
pub unsafe fn array<'a, T>(start: *const T, len: usize) -> Result<&'a [T], Error> {
    match len {
        0 => Ok(&[]),
        _ if start.is_null() => Err(Error::Null),
        _ if len > isize::MAX as usize / size_of::<T>() => {
            Err(Error::Misuse("a count is too large for any array"))
        }
        // SAFETY: the caller's promise.
        _ => Ok(unsafe { slice::from_raw_parts(start, len) }),
    }
}

fn rounded<T: Real>(values: &[f64]) -> Result<Vec<T>, Error> {
    if values.iter().any(|&value| value.is_finite() && !T::of(value).wide().is_finite()) {
        return Err(Error::Misuse("a number is too large for floats"));
    }
    collect(values.iter().map(|&value| T::of(value)))
}

fn collect<V>(items: impl ExactSizeIterator<Item = V>) -> Result<Vec<V>, Error> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len()).map_err(|_| nurbs::Error::OutOfMemory)?;
    all.extend(items);
    Ok(all)
}

impl Axis {
    unsafe fn knots<T: Real>(&self) -> Result<Knots<T>, Error> {
        let Self { order, count, knots } = *self;
        if !(1..=MAX_ORDER).contains(&order) {
            return Err(bezier::Error::Order(order).into());
        }
        match count {
            _ if count < order => Err(Error::Misuse("there are fewer control points than the order")),
            _ if count > MAX_BEZIER_POINTS => Err(nurbs::Error::TooLarge.into()),
            _ if knots.is_null() => Ok(Knots::clamped(order, count)?),
            // SAFETY: the header's promise.
            _ => Ok(Knots::new(order, &rounded(unsafe { array(knots, count + order) }?)?)?),
        }
    }
}

/// A spline's control points, in the precision that it will have.
enum Net<T, const N: usize> {
    Plain(Vec<T>),
    Weighted(Vec<T>, Vec<T>),
    Homogeneous(Vec<Homogeneous<T, N>>),
}

impl Spline {
    pub fn is_curve(&self) -> bool {
        self.v.order == 0 && self.v.count == 0
    }

    pub unsafe fn surface<T: Real>(&self) -> Result<Surface<T>, Error> {
        if self.is_curve() {
            return Err(Error::Misuse("a surface needs an order and a count along v"));
        }
        // SAFETY: the header's promise, here and below.
        let knots = |axis: &Axis, name| unsafe { axis.knots() }.map_err(|error| error.within(name));
        let knots = [knots(&self.u, "along u")?, knots(&self.v, "along v")?];
        // SAFETY: as above.
        Ok(match unsafe { self.net(self.u.count.saturating_mul(self.v.count)) }? {
            Net::Plain(points) => Surface::new(knots, points.as_chunks().0),
            Net::Weighted(points, weights) => Surface::rational(knots, points.as_chunks().0, &weights),
            Net::Homogeneous(points) => Surface::homogeneous(knots, &points),
        }?)
    }

    pub unsafe fn curve<T: Real, const N: usize>(&self) -> Result<Curve<T, N>, Error> {
        if !self.is_curve() {
            return Err(Error::Misuse("a curve has no order or count along v"));
        }
        // SAFETY: the header's promise.
        let (knots, net) = unsafe { (self.u.knots()?, self.net(self.u.count)?) };
        Ok(match net {
            Net::Plain(points) => Curve::new(knots, points.as_chunks().0),
            Net::Weighted(points, weights) => Curve::rational(knots, points.as_chunks().0, &weights),
            Net::Homogeneous(points) => Curve::homogeneous(knots, &points),
        }?)
    }

    unsafe fn net<T: Real, const N: usize>(&self, count: usize) -> Result<Net<T, N>, Error> {
        if count > MAX_BEZIER_POINTS {
            return Err(nurbs::Error::TooLarge.into());
        }
        // SAFETY: each array that is not null has an entry of this size for each control point.
        let read = |start, size: usize| unsafe { array(start, count * size) }.and_then(rounded::<T>);
        match [self.points, self.weights, self.homogeneous].map(|start| !start.is_null()) {
            [true, false, false] => Ok(Net::Plain(read(self.points, N)?)),
            [true, true, false] => Ok(Net::Weighted(read(self.points, N)?, read(self.weights, 1)?)),
            [false, false, true] => {
                let point =
                    |values: &[T]| Homogeneous { weighted: from_fn(|c| values[c]), weight: values[N] };
                collect(read(self.homogeneous, N + 1)?.chunks(N + 1).map(point)).map(Net::Homogeneous)
            }
            _ => Err(Error::Misuse(
                "a spline needs points, with or without weights, or else homogeneous points",
            )),
        }
    }
}
