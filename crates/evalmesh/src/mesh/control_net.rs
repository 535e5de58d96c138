//! A model's control points, to be shown and moved.

use core::iter;

use foldhash::HashMap;

use super::vector::{Vector, bounds, length, near, peak, scale, sub};
use super::{Model, Options};
use crate::nurbs::{Error, Homogeneous, Surface};

/// Stands for a control point of weight zero, which is nowhere.
const NONE: u32 = u32::MAX;
/// Points this close, as a share of their distance from the origin, differ only by rounding.
const ROUNDING: f64 = 1e-12;

/// The control points of a model's faces and curves. Those that are close enough to be sewn count as one, so moving it
/// keeps neighbours together, poles collapsed and closed splines closed.
///
/// ```
/// use evalmesh::bezier::Patch;
/// use evalmesh::mesh::{ControlNet, Face, Model, Options};
///
/// let square = |x| Patch::new([2, 2], &[[x, 0., 0.], [x, 1., 0.], [x + 1., 0., 0.], [x + 1., 1., 0.]]);
/// let mut model = Model::default();
/// model.faces.extend([Face::new(square(0.)?), Face::new(square(1.)?)]);
///
/// let mut net = ControlNet::new(&model);
/// assert_eq!((net.points().len(), net.edges().len(), net.points()[2]), (6, 7, [1., 0., 0.]));
/// net.move_point(&mut model, 2, [1., 0., 5.])?;
/// assert_eq!(model.faces[1].surface.point(0., 0.), [1., 0., 5.]);
/// assert_eq!(model.mesh(&Options::default().with_grid(1))?.list_open_edges().len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ControlNet {
    points: Vec<Vector>,
    edges: Vec<[u32; 2]>,
    /// For each face and then each curve, which of `points` each of its control points is.
    numbers: Vec<Vec<u32>>,
}

impl ControlNet {
    /// The net of a model as it now stands.
    pub fn new(model: &Model) -> Self {
        let mut pool = Pool { gap: gap(model), points: Vec::new(), cells: HashMap::default() };
        let (mut edges, mut numbers) = (Vec::new(), Vec::new());
        for spline in splines(model) {
            let own = Vec::from_iter(spline.control_points().map(|(point, _)| pool.number(point)));
            let width = spline.counts()[1];
            let along = own.chunks(width).flat_map(|row| iter::zip(row, &row[1..]));
            let pairs = along.chain(iter::zip(&own, &own[width..])).map(|(&a, &b)| [a.min(b), a.max(b)]);
            edges.extend(pairs.filter(|&[a, b]| a != b && b != NONE));
            numbers.push(own);
        }
        edges.sort_unstable();
        edges.dedup();
        Self { points: pool.points, edges, numbers }
    }

    /// Each point once.
    pub fn points(&self) -> &[[f64; 3]] {
        &self.points
    }

    /// The pairs of [`points`](Self::points) that are neighbours in some face or curve.
    pub fn edges(&self) -> &[[u32; 2]] {
        &self.edges
    }

    /// Moves a point in every face and curve that has it. Weights stay as they are.
    ///
    /// `model` is the one that the net was made from.
    ///
    /// # Panics
    ///
    /// If there is no such point.
    pub fn move_point(&mut self, model: &mut Model, index: usize, to: [f64; 3]) -> Result<(), Error> {
        self.points[index] = to;
        let faces = model.faces.iter_mut().map(|face| &mut face.surface);
        let splines = faces.chain(model.curves.iter_mut().map(|wire| &mut wire.curve.0));
        for (spline, numbers) in splines.zip(&self.numbers).filter(|(_, own)| own.contains(&(index as u32))) {
            let mut values = Vec::new();
            for (Homogeneous { weighted, weight }, &number) in spline.weighted_points().zip(numbers) {
                values.extend(if number as usize == index { scale(to, weight) } else { weighted });
                values.extend(spline.is_rational().then_some(weight));
            }
            spline.set_points(&values)?;
        }
        Ok(())
    }
}

fn splines(model: &Model) -> impl Iterator<Item = &Surface<f64>> {
    model.faces.iter().map(|face| &face.surface).chain(model.curves.iter().map(|wire| &wire.curve.0))
}

/// How close two points are if they are one.
fn gap(model: &Model) -> f64 {
    fn points<'a>(splines: impl Iterator<Item = &'a Surface<f64>>) -> impl Iterator<Item = Vector> {
        splines.flat_map(Surface::control_points).map(|(point, _)| point).filter(is_finite)
    }
    // A trimmed face's surface can be far larger than the model, so it says nothing of the size.
    let is_whole = model.faces.iter().map(|face| face.loops.is_empty()).chain(iter::repeat(true));
    let whole = splines(model).zip(is_whole).filter_map(|(spline, is_whole)| is_whole.then_some(spline));
    let mut whole = points(whole).peekable();
    let box_of_whole = whole.peek().is_some().then(|| bounds(whole));
    let diagonal = box_of_whole.map_or(0., |[low, high]| length(sub(high, low)));
    let reach = points(splines(model)).map(peak).fold(0., f64::max);
    Options::default().sew_gap.given(diagonal).max(ROUNDING * reach).max(f64::MIN_POSITIVE)
}

fn is_finite(point: &Vector) -> bool {
    point.iter().all(|x| x.is_finite())
}

/// Distinct points, with at most one in each cube of a grid as fine as the gap.
struct Pool {
    gap: f64,
    points: Vec<Vector>,
    cells: HashMap<[i64; 3], u32>,
}

impl Pool {
    fn number(&mut self, point: Vector) -> u32 {
        if !is_finite(&point) {
            return NONE;
        }
        let cell @ [x, y, z] = point.map(|x| (x / self.gap).floor() as i64);
        let around = (0..27).map(|k| [x + k % 3 - 1, y + k / 3 % 3 - 1, z + k / 9 - 1]);
        let mut known = iter::once(cell).chain(around).filter_map(|cell| self.cells.get(&cell).copied());
        known.find(|&number| near(self.points[number as usize], point, self.gap)).unwrap_or_else(|| {
            self.cells.insert(cell, self.points.len() as u32);
            self.points.push(point);
            self.points.len() as u32 - 1
        })
    }
}
