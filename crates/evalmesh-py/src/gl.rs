//! OpenGL's evaluator calls, as methods of a context.

#![expect(clippy::too_many_arguments, reason = "they are OpenGL's")]

use evalmesh::gl::{self, Arrays, Enum, Taken};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::{Number, give, take};
use crate::errors::of_gl;
use crate::threads;

/// The evaluator state of one GL context. `evalmesh.gl.Context` completes it.
#[pyclass(subclass, module = "evalmesh._native")]
pub struct Context(Precision);

enum Precision {
    Single(gl::Context<Arrays<f32>>),
    Double(gl::Context<Arrays<f64>>),
}

/// Runs `$body` on the core's context, whichever the precision of its output.
macro_rules! with {
    ($context:ident, $gl:ident => $body:expr) => {
        match &mut $context.0 {
            Precision::Single($gl) => $body,
            Precision::Double($gl) => $body,
        }
    };
}

/// Makes a call that OpenGL may refuse.
macro_rules! call {
    ($context:ident.$name:ident($($argument:expr),*)) => {
        with!($context, gl => gl.$name($($argument),*)).map_err(of_gl)
    };
}

#[pymethods]
impl Context {
    #[new]
    fn new(double: bool, max_vertices: u32) -> Self {
        Self(match double {
            false => Precision::Single(gl::Context::with_sink(Arrays::with_limit(max_vertices))),
            true => Precision::Double(gl::Context::with_sink(Arrays::with_limit(max_vertices))),
        })
    }

    /// `glMap1f`. Point i starts at `points.flat[i * stride]`, and is copied.
    fn map1f(
        &mut self,
        target: Enum,
        u1: f32,
        u2: f32,
        stride: i32,
        order: i32,
        points: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        call!(self.map1f(target, u1, u2, stride, order, take(points, "points")?.as_slice()?))
    }

    /// `glMap1d`. Point i starts at `points.flat[i * stride]`, and is copied.
    fn map1d(
        &mut self,
        target: Enum,
        u1: f64,
        u2: f64,
        stride: i32,
        order: i32,
        points: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        call!(self.map1d(target, u1, u2, stride, order, take(points, "points")?.as_slice()?))
    }

    /// `glMap2f`. Point (i, j) starts at `points.flat[i * ustride + j * vstride]`, and is copied.
    fn map2f(
        &mut self,
        target: Enum,
        u1: f32,
        u2: f32,
        ustride: i32,
        uorder: i32,
        v1: f32,
        v2: f32,
        vstride: i32,
        vorder: i32,
        points: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        call!(self.map2f(
            target,
            u1,
            u2,
            ustride,
            uorder,
            v1,
            v2,
            vstride,
            vorder,
            take(points, "points")?.as_slice()?
        ))
    }

    /// `glMap2d`. Point (i, j) starts at `points.flat[i * ustride + j * vstride]`, and is copied.
    fn map2d(
        &mut self,
        target: Enum,
        u1: f64,
        u2: f64,
        ustride: i32,
        uorder: i32,
        v1: f64,
        v2: f64,
        vstride: i32,
        vorder: i32,
        points: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        call!(self.map2d(
            target,
            u1,
            u2,
            ustride,
            uorder,
            v1,
            v2,
            vstride,
            vorder,
            take(points, "points")?.as_slice()?
        ))
    }

    /// `glMapGrid1f`
    fn map_grid1f(&mut self, un: i32, u1: f32, u2: f32) -> PyResult<()> {
        call!(self.map_grid1f(un, u1, u2))
    }

    /// `glMapGrid1d`
    fn map_grid1d(&mut self, un: i32, u1: f64, u2: f64) -> PyResult<()> {
        call!(self.map_grid1d(un, u1, u2))
    }

    /// `glMapGrid2f`
    fn map_grid2f(&mut self, un: i32, u1: f32, u2: f32, vn: i32, v1: f32, v2: f32) -> PyResult<()> {
        call!(self.map_grid2f(un, u1, u2, vn, v1, v2))
    }

    /// `glMapGrid2d`
    fn map_grid2d(&mut self, un: i32, u1: f64, u2: f64, vn: i32, v1: f64, v2: f64) -> PyResult<()> {
        call!(self.map_grid2d(un, u1, u2, vn, v1, v2))
    }

    /// `glEnable`, for a map target or `AUTO_NORMAL`.
    fn enable(&mut self, capability: Enum) -> PyResult<()> {
        call!(self.enable(capability))
    }

    /// `glDisable`
    fn disable(&mut self, capability: Enum) -> PyResult<()> {
        call!(self.disable(capability))
    }

    /// `glIsEnabled`
    fn is_enabled(&mut self, capability: Enum) -> PyResult<bool> {
        call!(self.is_enabled(capability))
    }

    /// `glEvalMesh1`. The range includes both ends.
    fn eval_mesh1(&mut self, py: Python<'_>, mode: Enum, i1: i32, i2: i32) -> PyResult<()> {
        threads::run(py, steps(i1, i2), || call!(self.eval_mesh1(mode, i1, i2)))
    }

    /// `glEvalMesh2`. The ranges include both ends.
    fn eval_mesh2(&mut self, py: Python<'_>, mode: Enum, i1: i32, i2: i32, j1: i32, j2: i32) -> PyResult<()> {
        let size = steps(i1, i2).saturating_mul(steps(j1, j2));
        threads::run(py, size, || call!(self.eval_mesh2(mode, i1, i2, j1, j2)))
    }

    /// `glBegin`
    fn begin(&mut self, mode: Enum) -> PyResult<()> {
        call!(self.begin(mode))
    }

    /// `glEnd`
    fn end(&mut self) -> PyResult<()> {
        call!(self.end())
    }

    /// `glEvalCoord1f`
    fn eval_coord1f(&mut self, u: f32) -> PyResult<()> {
        call!(self.eval_coord1f(u))
    }

    /// `glEvalCoord1d`
    fn eval_coord1d(&mut self, u: f64) -> PyResult<()> {
        call!(self.eval_coord1d(u))
    }

    /// `glEvalCoord2f`
    fn eval_coord2f(&mut self, u: f32, v: f32) -> PyResult<()> {
        call!(self.eval_coord2f(u, v))
    }

    /// `glEvalCoord2d`
    fn eval_coord2d(&mut self, u: f64, v: f64) -> PyResult<()> {
        call!(self.eval_coord2d(u, v))
    }

    /// `glEvalPoint1`
    fn eval_point1(&mut self, i: i32) -> PyResult<()> {
        call!(self.eval_point1(i))
    }

    /// `glEvalPoint2`
    fn eval_point2(&mut self, i: i32, j: i32) -> PyResult<()> {
        call!(self.eval_point2(i, j))
    }

    /// `glVertex`: a plain vertex with the current values.
    #[pyo3(signature = (x, y, z = 0., w = 1.))]
    fn vertex(&mut self, x: f64, y: f64, z: f64, w: f64) -> PyResult<()> {
        call!(self.vertex(narrow([x, y, z, w])))
    }

    /// `glColor`
    #[pyo3(signature = (red, green, blue, alpha = 1.))]
    fn color(&mut self, red: f64, green: f64, blue: f64, alpha: f64) {
        with!(self, gl => gl.color(narrow([red, green, blue, alpha])));
    }

    /// `glNormal`
    fn normal(&mut self, x: f64, y: f64, z: f64) {
        with!(self, gl => gl.normal(narrow([x, y, z])));
    }

    /// `glTexCoord`
    #[pyo3(signature = (s, t = 0., r = 0., q = 1.))]
    fn tex_coord(&mut self, s: f64, t: f64, r: f64, q: f64) {
        with!(self, gl => gl.tex_coord(narrow([s, t, r, q])));
    }

    /// `glIndex`
    fn index(&mut self, index: f64) {
        with!(self, gl => gl.index(narrow([index])[0]));
    }

    /// `glPushAttrib`
    fn push_attrib(&mut self, mask: Enum) -> PyResult<()> {
        call!(self.push_attrib(mask))
    }

    /// `glPopAttrib`
    fn pop_attrib(&mut self) -> PyResult<()> {
        call!(self.pop_attrib())
    }

    /// `glGetDoublev`, for `MAX_EVAL_ORDER`, the grids' domains and segments, and the enable flags.
    fn get(&mut self, name: Enum) -> PyResult<Vec<f64>> {
        call!(self.get(name))
    }

    /// `glGetMapdv`: a map's `ORDER`, `DOMAIN` or `COEFF`.
    fn get_map(&mut self, target: Enum, query: Enum) -> PyResult<Vec<f64>> {
        call!(self.get_map(target, query))
    }

    /// Forgets all output, and keeps the state.
    fn clear(&mut self) {
        with!(self, gl => gl.sink_mut().clear());
    }

    /// The number of vertices gathered so far.
    #[getter]
    fn vertex_count(&mut self) -> usize {
        with!(self, gl => gl.sink().positions().len())
    }

    /// Hands over the output.
    fn _take<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        // Half a primitive has no indices yet. Any query is refused there.
        call!(self.is_enabled(gl::AUTO_NORMAL))?;
        with!(self, gl => arrays(py, gl.sink_mut().take()))
    }
}

fn steps(first: i32, last: i32) -> usize {
    last.abs_diff(first).saturating_add(1) as usize
}

fn narrow<T: Number, const N: usize>(values: [f64; N]) -> [T; N] {
    values.map(T::of)
}

fn arrays<T: Number>(py: Python<'_>, taken: Taken<T>) -> PyResult<Bound<'_, PyTuple>> {
    let draw = |draw: &gl::Draw| (draw.topology as Enum, draw.indices.start, draw.indices.end);
    (
        give(py, taken.positions),
        give(py, taken.normals),
        give(py, taken.colors),
        give(py, taken.texture_coordinates),
        taken.color_indices.into_pyarray(py),
        taken.indices.into_pyarray(py),
        Vec::from_iter(taken.draws.iter().map(draw)),
    )
        .into_pyobject(py)
}
