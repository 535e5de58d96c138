//! Curves and surfaces, alone or in batches.

mod batch;
mod kept;
mod knots;
mod member;
mod results;
mod sink;
mod space;

use evalmesh::bezier::{self, Spacing};
use evalmesh::nurbs;
use numpy::prelude::*;
use numpy::{PyArray1, PyArrayDyn};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use self::batch::{At, Evaluate};
use self::knots::Axis;
pub use self::knots::periodic_knots;
use self::member::Layout;
pub use self::member::Member;
use self::results::Wanted;
pub use self::space::{Has, Space};
use crate::arrays::{Number, copy, empty, helper, narrow, room, take};
use crate::errors::{axes, invalid, of_shape};
use crate::threads;

type Any<'py> = Bound<'py, PyAny>;

/// An immutable batch of curves or of surfaces, which differ only in their control points.
#[pyclass(frozen, module = "evalmesh._native")]
pub struct Shape(Precision);

enum Precision {
    Single(Typed<f32>),
    Double(Typed<f64>),
}

/// Runs `$body` on what a [`Shape`] holds, whichever its precision.
macro_rules! typed {
    ($shape:expr, $typed:ident => $body:expr) => {
        match &$shape.0 {
            Precision::Single($typed) => $body,
            Precision::Double($typed) => $body,
        }
    };
}

#[pymethods]
impl Shape {
    /// The arrays are aligned, C-contiguous and of one precision. `sides` is 1 for curves and 2 for surfaces.
    /// A Bézier shape has no `axes`.
    #[new]
    fn new(
        points: &Any<'_>,
        sides: usize,
        weights: Option<&Any<'_>>,
        homogeneous: bool,
        domain: Option<Vec<[f64; 2]>>,
        axes: Vec<Axis<'_>>,
    ) -> PyResult<Self> {
        let sides = sides.clamp(1, 2);
        Ok(Self(match points.cast() {
            Ok(points) => Precision::Single(Typed::new(points, sides, weights, homogeneous, domain, &axes)?),
            Err(_) => {
                Precision::Double(Typed::new(points.cast()?, sides, weights, homogeneous, domain, &axes)?)
            }
        }))
    }

    /// A copy of the knots of each axis.
    fn knots<'py>(&self, py: Python<'py>) -> Vec<Any<'py>> {
        typed!(self, typed => {
            let axes = typed.members.layout().knots.iter();
            axes.map(|knots| PyArray1::from_slice(py, knots.values()).into_any()).collect()
        })
    }

    /// A copy of the control points, end to end, and in homogeneous form if they are rational.
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        typed!(self, typed => Ok(copy(typed.members.values())?.into_pyarray(py).into_any()))
    }

    /// The ends of each axis.
    fn domain(&self) -> Vec<[f64; 2]> {
        typed!(self, typed => typed.members.domain())
    }

    /// The parameters along one axis of a uniform grid.
    fn steps<'py>(&self, py: Python<'py>, axis: usize, segments: usize) -> PyResult<Any<'py>> {
        let segments = segments.try_into().map_err(|_| invalid(bezier::Error::TooLarge))?;
        typed!(self, typed => typed.steps(py, axis, segments))
    }

    /// Evaluates a lone shape at one point.
    fn point<'py>(&self, u: f64, v: f64, what: &Any<'py>) -> PyResult<Any<'py>> {
        typed!(self, typed => typed.point([u, v], what))
    }

    /// Evaluates at parameters that broadcast against the batch. A curve takes `None` as `v`.
    fn points<'py>(
        &self,
        u: &Any<'py>,
        v: &Any<'py>,
        what: &Any<'py>,
        out: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        typed!(self, typed => typed.points([u, v], what, out))
    }

    /// Evaluates on a uniform grid. A curve takes 1 as `v`.
    fn grid<'py>(&self, u: usize, v: usize, what: &Any<'py>, out: Option<&Any<'py>>) -> PyResult<Any<'py>> {
        typed!(self, typed => typed.grid(At::Segments([u, v]), what, out))
    }

    /// Evaluates a surface at every pair of a u and a v.
    fn lines<'py>(
        &self,
        u: &Any<'py>,
        v: &Any<'py>,
        what: &Any<'py>,
        out: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        typed!(self, typed => {
            let (u, v) = (take(u, "u")?, take(v, "v")?);
            typed.grid(At::Lines([u.as_slice()?, v.as_slice()?]), what, out)
        })
    }
}

impl Shape {
    /// Gives `each` every member in turn, in the mesher's precision.
    pub fn members<const N: usize>(&self, each: impl FnMut(Member<f64, N>) -> PyResult<()>) -> PyResult<()>
    where
        Space: Has<N>,
    {
        typed!(self, typed => typed.widened(each))
    }

    /// The number of members, and of control points in each.
    pub fn size(&self) -> [usize; 2] {
        typed!(self, typed => [typed.batch.iter().product(), typed.members.layout().points()])
    }
}

struct Typed<T> {
    batch: Vec<usize>,
    members: Box<dyn Evaluate<T>>,
}

impl<T: Number> Typed<T> {
    fn new(
        points: &Bound<'_, PyArrayDyn<T>>,
        sides: usize,
        weights: Option<&Any<'_>>,
        homogeneous: bool,
        mut domain: Option<Vec<[f64; 2]>>,
        given: &[Axis<'_>],
    ) -> PyResult<Self> {
        let shape = points.shape();
        let dimensions = match (homogeneous, weights) {
            (true, Some(_)) => return Err(invalid("homogeneous points have their weights in them already")),
            (true, None) => 2..=4,
            (false, Some(_)) => 1..=3,
            (false, None) => 1..=4,
        };
        let (batch, net) = shape.split_at(shape.len().saturating_sub(sides + 1));
        if !net.get(sides).is_some_and(|size| dimensions.contains(size)) || net.contains(&0) {
            let (expected, (low, high)) = (["n", "m, n"][sides - 1], dimensions.into_inner());
            let found = axes(shape);
            return Err(invalid(format!(
                "points must have shape (..., {expected}, d) with d from {low} to {high}, not {found}"
            )));
        }
        let (counts, dimension) = (net[..sides].to_vec(), net[sides] - usize::from(homogeneous));
        let rational = homogeneous || weights.is_some();
        for ends in domain.iter_mut().flatten() {
            let rounded = narrow::<T>(ends, "the ends of the domain").map_err(invalid)?;
            *ends = [rounded[0].wide(), rounded[1].wide()];
        }
        let mut layout = Layout { counts, dimension, rational, knots: Vec::new(), domain };
        if layout.points() > nurbs::MAX_BEZIER_POINTS {
            return Err(invalid(nurbs::Error::TooLarge));
        }
        for (side, axis) in given.iter().enumerate() {
            layout.knots.push(axis.knots(net[side], false, knots::prefix(side, sides))?);
        }
        let points = take::<T>(points, "points")?;
        let points = points.as_slice()?;
        // The core sees the later members of a batch only when they are evaluated.
        let is_bad = |point: &[T]| !point[layout.dimension].wide().is_finite();
        if homogeneous && let Some(index) = points.chunks(layout.components()).position(is_bad) {
            return Err(invalid(format!("weight {index} is not a finite number")));
        }
        let values = match weights {
            Some(weights) => weigh(points, take(weights, "weights")?.as_slice()?, layout.dimension)?,
            None => copy(points)?,
        };
        Ok(Self { batch: batch.into(), members: batch::new(layout, values).map_err(of_shape)? })
    }

    fn widened<const N: usize>(&self, mut each: impl FnMut(Member<f64, N>) -> PyResult<()>) -> PyResult<()>
    where
        Space: Has<N>,
    {
        let layout = self.members.layout().widened().map_err(of_shape)?;
        if layout.dimension != N {
            return Err(invalid(format!("expected {N} dimensions, not {}", layout.dimension)));
        }
        let member = |values: &[T]| Member::new(&layout, &Vec::from_iter(values.iter().map(|&x| x.into())));
        self.members
            .values()
            .chunks(layout.values())
            .try_for_each(|values| each(member(values).map_err(of_shape)?))
    }

    fn steps<'py>(&self, py: Python<'py>, axis: usize, segments: i32) -> PyResult<Any<'py>> {
        let [start, end] = self.members.domain()[axis];
        let (spacing, steps) = (Spacing { segments, start, end }, empty(py, &[segments as usize + 1])?);
        steps
            .readwrite()
            .as_slice_mut()?
            .iter_mut()
            .zip(0..=segments)
            .for_each(|(u, k)| *u = T::of(spacing.at(k)));
        Ok(steps.into_any())
    }

    fn point<'py>(&self, at: [f64; 2], what: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, layout) = (what.py(), self.members.layout());
        let (wanted, [u, v]) = (Wanted::new(what, layout)?, at.map(|x| [T::of(x)]));
        let mut values = [[T::ZERO; 4]; 4];
        let sink = wanted.sink(values.iter_mut().map(|point| &mut point[..layout.dimension]));
        let at = At::Points([&u, &v[..layout.counts.len() - 1]]);
        // The first point of a large spline waits for its pieces.
        threads::run(py, layout.points(), || self.members.evaluate(at, 1, sink)).map_err(of_shape)?;
        wanted.answer(py, |k| PyArray1::from_slice(py, &values[k][..layout.dimension]))
    }

    fn points<'py>(
        &self,
        [u, v]: [&Any<'py>; 2],
        what: &Any<'py>,
        out: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        let is_surface = self.members.layout().counts.len() == 2;
        let both = |u: &Any<'py>, v: &Any<'py>| {
            PyResult::Ok((
                take::<T>(u, "parameters")?,
                is_surface.then(|| take::<T>(v, "parameters")).transpose()?,
            ))
        };
        let (mut u, mut v) = both(u, v)?;
        let shapes = [&self.batch[..], u.shape(), v.as_ref().map_or(&[], |v| v.shape())];
        let mut shape = shapes.into_iter().find(|shape| !shape.is_empty()).unwrap_or_default().to_vec();
        let mut order = None;
        // numpy takes microseconds to broadcast, so it is not asked about equal shapes and bare numbers.
        if shapes.iter().any(|&other| !other.is_empty() && other != shape) {
            let given = Vec::from_iter([&u].into_iter().chain(&v).map(|array| array.as_any()));
            let batch = PyTuple::new(what.py(), &self.batch)?;
            let spread: Vec<Any<'py>>;
            (spread, shape, order) = helper(what.py(), "broadcast")?.call1((batch, given))?.extract()?;
            (u, v) = both(&spread[0], &spread[spread.len() - 1])?;
        }
        let mut at = [u.as_slice()?, v.as_ref().map_or(Ok(&[][..]), |v| v.as_slice())?];
        let mut repeated;
        for side in 0..2 {
            if let (&[number], len @ 2..) = (at[side], at[1 - side].len()) {
                repeated = room(len)?;
                repeated.resize(len, number);
                at[side] = &repeated;
                break;
            }
        }
        self.evaluate(At::Points(at), shape, order, what, out)
    }

    fn grid<'py>(&self, at: At<'_, T>, what: &Any<'py>, out: Option<&Any<'py>>) -> PyResult<Any<'py>> {
        let sides = match at {
            At::Segments(segments) => segments.map(|segments| segments.saturating_add(1)),
            At::Points(lines) | At::Lines(lines) => lines.map(<[T]>::len),
        };
        let mut shape = Vec::with_capacity(self.batch.len() + 3);
        shape.extend(self.batch.iter().chain(&sides[..self.members.layout().counts.len()]));
        self.evaluate(at, shape, None, what, out)
    }

    /// `order` lists the axes of the result with those along which the member changes first.
    fn evaluate<'py>(
        &self,
        at: At<'_, T>,
        mut shape: Vec<usize>,
        order: Option<Vec<usize>>,
        what: &Any<'py>,
        out: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        let (py, members) = (what.py(), &self.members);
        let (wanted, dimension) = (Wanted::new(what, members.layout())?, members.layout().dimension);
        shape.push(dimension);
        let arrays = wanted.arrays::<T>(py, &shape, out)?;
        let turn = |order: Vec<usize>| arrays.iter().map(move |array| array.permute(Some(&order[..])));
        let turned = order.map(|order| turn(order).collect::<PyResult<Vec<_>>>()).transpose()?;

        let size = arrays.first().map_or(0, |array| array.len());
        let len = size / dimension / self.batch.iter().product::<usize>().max(1);
        let inputs = if let At::Points(inputs) | At::Lines(inputs) = at { inputs } else { [&[][..]; 2] };
        results::fill(&wanted, turned.as_ref().unwrap_or(&arrays), inputs, |sink| {
            threads::run(py, size + members.values().len(), || members.evaluate(at, len, sink))
                .map_err(of_shape)
        })?;
        wanted.answer(py, |k| arrays[k].clone())
    }
}

/// Plain points in homogeneous form, which is how the core takes the members of a batch.
fn weigh<T: Number>(points: &[T], weights: &[T], dimension: usize) -> PyResult<Vec<T>> {
    if let Some(index) = weights.iter().position(|&w| !(T::ZERO < w && w <= T::MAX)) {
        return Err(invalid(nurbs::Error::Weight(index)));
    }
    let mut values = room(points.len() + weights.len())?;
    for (point, &weight) in points.chunks(dimension).zip(weights) {
        values.extend(point.iter().map(|&x| x * weight));
        values.push(weight);
    }
    Ok(values)
}
