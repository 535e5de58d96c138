//! A sink that records, and short forms of the calls that every test makes.

use std::fmt::Debug;

use evalmesh::bezier::Real;
use evalmesh::gl::*;
use fastrand::Rng;

/// The number of components of each target, in the order of their enums.
pub const COMPONENTS: [usize; 9] = [4, 1, 3, 1, 2, 3, 4, 3, 4];

/// A bilinear square of side 2, u fastest. Its point at (u, v) is (2u, 2v, 0).
pub const SQUARE: [f32; 12] = [0., 0., 0., 2., 0., 0., 0., 2., 0., 2., 2., 0.];

pub fn targets() -> impl Iterator<Item = Enum> {
    (MAP1_COLOR_4..=MAP1_VERTEX_4).chain(MAP2_COLOR_4..=MAP2_VERTEX_4)
}

pub fn capabilities() -> impl Iterator<Item = Enum> {
    targets().chain([AUTO_NORMAL])
}

pub fn is_surface(target: Enum) -> bool {
    target >= MAP2_COLOR_4
}

pub fn components(target: Enum) -> usize {
    COMPONENTS[(target & 0xF) as usize]
}

/// Keeps each primitive as it arrives, and refuses vertices once `room` is used up.
#[derive(Debug)]
pub struct Recorder<T = f32> {
    pub primitives: Vec<(Primitive, Vec<Vertex<T>>)>,
    pub open: bool,
    pub room: usize,
}

impl<T> Default for Recorder<T> {
    fn default() -> Self {
        Self { primitives: Vec::new(), open: false, room: usize::MAX }
    }
}

impl<T: Real> Sink for Recorder<T> {
    type Real = T;

    fn begin(&mut self, primitive: Primitive) -> Result<(), Error> {
        assert!(!std::mem::replace(&mut self.open, true), "a primitive began inside another");
        self.primitives.push((primitive, Vec::new()));
        Ok(())
    }

    fn vertex(&mut self, vertex: &Vertex<T>) -> Result<(), Error> {
        assert!(self.open, "a vertex came outside a primitive");
        self.room = self.room.checked_sub(1).ok_or(Error::OutOfMemory)?;
        self.primitives.last_mut().unwrap().1.push(*vertex);
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        assert!(std::mem::take(&mut self.open), "a primitive ended twice");
        Ok(())
    }
}

pub type Gl<T = f32> = Context<Recorder<T>>;

pub fn new() -> Gl {
    Gl::default()
}

/// A context whose surface is [`SQUARE`], and whose curve is the line from the origin to (2, 0, 0).
pub fn square<S: Sink + Default>() -> Context<S> {
    let mut gl = Context::default();
    gl.curve(MAP1_VERTEX_3, &SQUARE[..6]);
    gl.surface(MAP2_VERTEX_3, [2, 2], &SQUARE);
    gl
}

/// Defines a map over the unit domain, and enables it.
pub trait Define {
    fn curve(&mut self, target: Enum, points: &[f32]);
    /// `points` has u varying fastest.
    fn surface(&mut self, target: Enum, orders: [i32; 2], points: &[f32]);
}

impl<S: Sink> Define for Context<S> {
    fn curve(&mut self, target: Enum, points: &[f32]) {
        let k = components(target) as i32;
        self.map1f(target, 0., 1., k, points.len() as i32 / k, points).unwrap();
        self.enable(target).unwrap();
    }

    fn surface(&mut self, target: Enum, [m, n]: [i32; 2], points: &[f32]) {
        let k = components(target) as i32;
        self.map2f(target, 0., 1., k, m, 0., 1., k * m, n, points).unwrap();
        self.enable(target).unwrap();
    }
}

/// Takes what has been recorded.
pub trait Record<T: Real>: Sized {
    fn take(&mut self) -> Vec<(Primitive, Vec<Vertex<T>>)>;
    /// The vertices that `calls` make between `begin` and `end`.
    fn points(&mut self, calls: impl FnOnce(&mut Self) -> Result<(), Error>) -> Vec<Vertex<T>>;
    fn at1(&mut self, u: f64) -> Vertex<T>;
    fn at2(&mut self, u: f64, v: f64) -> Vertex<T>;

    fn vertices(&mut self) -> Vec<Vertex<T>> {
        self.take().into_iter().flat_map(|(_, vertices)| vertices).collect()
    }

    /// Each primitive, with the x and y of its vertices.
    fn outlines(&mut self) -> Vec<(Primitive, Vec<[T; 2]>)> {
        let flat = |vertex: &Vertex<T>| [vertex.position[0], vertex.position[1]];
        self.take().into_iter().map(|(kind, vertices)| (kind, vertices.iter().map(flat).collect())).collect()
    }
}

impl<T: Real> Record<T> for Gl<T> {
    fn take(&mut self) -> Vec<(Primitive, Vec<Vertex<T>>)> {
        assert!(!self.sink().open, "a primitive was left open");
        std::mem::take(&mut self.sink_mut().primitives)
    }

    fn points(&mut self, calls: impl FnOnce(&mut Self) -> Result<(), Error>) -> Vec<Vertex<T>> {
        self.begin(POINTS).and_then(|()| calls(self)).and_then(|()| self.end()).unwrap();
        self.vertices()
    }

    fn at1(&mut self, u: f64) -> Vertex<T> {
        only(self.points(|gl| gl.eval_coord1d(u)))
    }

    fn at2(&mut self, u: f64, v: f64) -> Vertex<T> {
        only(self.points(|gl| gl.eval_coord2d(u, v)))
    }
}

fn only<V>(mut items: Vec<V>) -> V {
    assert_eq!(items.len(), 1);
    items.remove(0)
}

/// Checks that `call` fails with `error`, and leaves the whole context, sink included, as it was.
#[track_caller]
pub fn assert_refused<S: Sink<Real: Debug> + Debug, V>(
    gl: &mut Context<S>,
    error: Error,
    call: impl FnOnce(&mut Context<S>) -> Result<V, Error>,
) {
    let before = format!("{gl:?}");
    assert_eq!(call(gl).err(), Some(error));
    assert!(format!("{gl:?}") == before, "a call that failed with {error:?} changed the context");
}

#[track_caller]
pub fn assert_near<T: Into<f64> + Copy + Debug, const N: usize>(found: [T; N], wanted: [f64; N], by: f64) {
    let near = found.iter().zip(wanted).all(|(&found, wanted)| (found.into() - wanted).abs() <= by);
    assert!(near, "{found:?} is not within {by} of {wanted:?}");
}

/// Control values between -1 and 1, but for weights, which are between 1 and 2.
pub fn random_points(rng: &mut Rng, target: Enum, count: usize) -> Vec<f64> {
    let weighted = matches!(target, MAP1_VERTEX_4 | MAP2_VERTEX_4);
    let value = |k| if weighted && k % 4 == 3 { 1. + rng.f64() } else { 2. * rng.f64() - 1. };
    (0..count * components(target)).map(value).collect()
}
