//! The calls that we carry out ourselves, at once or from a display list.

use std::borrow::Cow;

use evalmesh::gl::{INVALID_OPERATION, map_extent};
use evalmesh::glu::Tessellation;

use super::Context;
use crate::enums::*;
use crate::host;
use crate::lists::Piece;

/// Parameters are held as doubles, which loses nothing.
pub enum Command {
    Map(Box<Map<'static>>),
    Enable(Enum),
    Disable(Enum),
    Grid1(i32, [f64; 2]),
    Grid2([i32; 2], [f64; 4]),
    Coord1(f64),
    Coord2(f64, f64),
    Point1(i32),
    Point2(i32, i32),
    Mesh1(Enum, [i32; 2]),
    Mesh2(Enum, [i32; 4]),
    /// A curve or surface of GLU's.
    Nurbs(Box<Tessellation>),
    /// Those of a primitive that may be cut.
    Begin(Enum),
    End,
    PushAttrib(Enum),
    PopAttrib,
    ListBase(u32),
    CallList(u32),
    /// Offsets from the list base.
    CallLists(Box<[u32]>),
    /// Whatever else a list holds between two of the above.
    Host(Piece),
}

/// The arguments of `glMap`. A curve has its stride twice, and order 1 along v.
pub struct Map<'a> {
    pub surface: bool,
    pub target: Enum,
    pub domain: [f64; 4],
    pub strides: [i32; 2],
    pub orders: [i32; 2],
    pub points: Points<'a>,
}

pub enum Points<'a> {
    Single(Cow<'a, [f32]>),
    Double(Cow<'a, [f64]>),
}

impl Map<'_> {
    /// A copy for a display list, without the gaps between the points.
    fn into_owned(self) -> Map<'static> {
        let mut strides = self.strides;
        let points = match &self.points {
            Points::Single(values) => Points::Single(self.pack(values, &mut strides).into()),
            Points::Double(values) => Points::Double(self.pack(values, &mut strides).into()),
        };
        Map { strides, points, ..self }
    }

    fn pack<T: Copy>(&self, values: &[T], strides: &mut [i32; 2]) -> Vec<T> {
        if values.is_empty() || map_extent(self.target, self.strides, self.orders) == 0 {
            // The call is to be refused when the list runs, and for the same reason.
            return values.to_vec();
        }
        let size = map_extent(self.target, self.strides, [1, 1]);
        *strides = [size as i32 * self.orders[1], size as i32];
        let starts =
            |axis: usize| (0..self.orders[axis] as usize).map(move |k| k * self.strides[axis] as usize);
        starts(0).flat_map(|i| starts(1).flat_map(move |j| &values[i + j..][..size])).copied().collect()
    }
}

impl Context {
    /// Takes a call from the program.
    #[inline(always)]
    pub fn submit(&mut self, command: Command) {
        if self.recording.is_some() { self.record(command) } else { self.run(&command, 0) }
    }

    /// Takes a `glMap` from the program. Its points are copied only once.
    #[inline]
    pub fn submit_map(&mut self, map: Map<'_>) {
        if self.recording.is_some() {
            self.record(Command::Map(map.into_owned().into()))
        } else {
            self.define(&map)
        }
    }

    /// Carries out a command, from within `depth` lists.
    #[inline(always)]
    pub fn run(&mut self, command: &Command, depth: u32) {
        let evaluator = &mut self.evaluator;
        let result = match *command {
            Command::Map(ref map) => return self.define(map),
            Command::Enable(capability) => evaluator.enable(capability).map(|()| self.review_interest()),
            Command::Disable(capability) => evaluator.disable(capability).map(|()| self.review_interest()),
            Command::Grid1(un, [u1, u2]) => evaluator.map_grid1d(un, u1, u2),
            Command::Grid2([un, vn], [u1, u2, v1, v2]) => evaluator.map_grid2d(un, u1, u2, vn, v1, v2),
            Command::Coord1(u) => evaluator.eval_coord1d(u),
            Command::Coord2(u, v) => evaluator.eval_coord2d(u, v),
            Command::Point1(i) => evaluator.eval_point1(i),
            Command::Point2(i, j) => evaluator.eval_point2(i, j),
            Command::Mesh1(mode, [i1, i2]) => evaluator.eval_mesh1(mode, i1, i2),
            Command::Mesh2(mode, [i1, i2, j1, j2]) => evaluator.eval_mesh2(mode, i1, i2, j1, j2),
            Command::Nurbs(ref tessellation) => return self.draw_nurbs(tessellation),
            Command::Begin(mode) => return self.begin(mode),
            Command::End => return self.end(),
            Command::PushAttrib(mask) => return self.push_attrib(mask),
            Command::PopAttrib => return self.pop_attrib(),
            Command::ListBase(base) => return self.set_list_base(base),
            Command::CallList(name) => return self.call_list(name, depth),
            Command::CallLists(ref offsets) => return self.call_lists(offsets, depth),
            Command::Host(ref piece) => return self.call_piece(piece),
        };
        self.report(result);
    }

    fn define(&mut self, map: &Map<'_>) {
        let Map { target, strides: [us, vs], orders: [m, n], .. } = *map;
        let evaluator = &mut self.evaluator;
        if !self.open {
            evaluator.set_active_texture_unit(host::integer(ACTIVE_TEXTURE).saturating_sub(TEXTURE0));
        }
        let ([u1, u2, v1, v2], [s1, s2, t1, t2]) = (map.domain, map.domain.map(|end| end as f32));
        let result = match (&map.points, map.surface) {
            (Points::Single(points), false) => evaluator.map1f(target, s1, s2, us, m, points),
            (Points::Double(points), false) => evaluator.map1d(target, u1, u2, us, m, points),
            (Points::Single(points), true) => evaluator.map2f(target, s1, s2, us, m, t1, t2, vs, n, points),
            (Points::Double(points), true) => evaluator.map2d(target, u1, u2, us, m, v1, v2, vs, n, points),
        };
        self.report(result);
    }

    fn draw_nurbs(&mut self, tessellation: &Tessellation) {
        if self.open || self.profile.embedded {
            return self.raise(INVALID_OPERATION);
        }
        let attributes = tessellation.attributes_under(&self.evaluator);
        self.evaluator.sink_mut().draw_nurbs(tessellation, &attributes);
    }

    fn set_list_base(&mut self, base: u32) {
        if !self.open {
            self.list_base = base;
        }
        host::list_base(base);
    }
}
