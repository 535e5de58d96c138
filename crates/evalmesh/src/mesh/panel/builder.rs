//! Checking a face, and cutting it into panels along its loops and creases.

use core::array::from_fn;
use std::borrow::Cow;
use std::sync::Arc;

use super::clip::Half;
use super::stock::{Stock, Stocked};
use super::{Bounded, FITS, Panel, Path, Ticks, clamped, crease, inside, is_single, loops};
use crate::bezier::{Grid, Output};
use crate::mesh::vector::{Uv, Vector, bounds, cross, lerp, peak, scale, sub, turn};
use crate::mesh::{Face, Fault, check};
use crate::nurbs::Surface;

/// The rounding error of a point, as a share of its coordinates: that of the control points and of evaluating.
const COORDINATE_ERROR: f64 = 32. * f64::EPSILON;
/// Near the origin, a face still carries the error of the larger numbers that it was computed from.
const SIZE_ERROR: f64 = 1e-12;
/// However coarse the floats are where a face lies, this share of its size is a real distance.
const ALWAYS_REAL: f64 = 1. / 1024.;
/// A trim curve this near a line of constant u or v is on it.
const TRIM_ERROR: f64 = 1e-9;
/// A border that is shorter than this share of its surface's size may be a pole.
const POLE: f64 = 1e-6;
const UNIT_SQUARE: [Uv; 2] = [[0.; 2], [1.; 2]];

/// The sides of the unit square, counter-clockwise from the origin.
pub fn square<'a>() -> [Path<'a>; 4] {
    let corners = [[0., 0.], [1., 0.], [1., 1.], [0., 1.]];
    from_fn(|k| Path::straight([corners[k], corners[(k + 1) % 4]]))
}

/// Scratch memory.
#[derive(Default)]
pub struct Builder {
    grid: Option<Grid<f64>>,
    parameters: Vec<Uv>,
    points: Vec<Vector>,
}

impl Builder {
    /// Checks a face, and cuts it into panels. It has none if it has no area.
    pub fn panels<'a>(
        &mut self,
        face: &'a Face,
        index: usize,
        stock: &Arc<Stock>,
    ) -> Result<Vec<Bounded<'a>>, Fault> {
        check::face(face)?;
        let surface = match face.surface.domain() == [[0., 1.]; 2] && is_single(&face.surface) {
            true => Cow::Borrowed(&face.surface),
            false => Cow::Owned(face.surface.uncut().over_unit_square()),
        };
        let (creases, mut boundary) = (crease::creases(&surface), Vec::from(square()));
        let blur = if face.loops.is_empty() { 0. } else { TRIM_ERROR };
        let mut window = UNIT_SQUARE;
        if !face.loops.is_empty() {
            (boundary, window) = trimmed(face, &surface)?;
        }
        if window == UNIT_SQUARE && creases.iter().all(Vec::is_empty) {
            return Ok(Vec::from_iter(self.panel([index, face.part], stock, surface, window, boundary)?));
        }

        let (mut panels, mut pending) = (Vec::new(), vec![(boundary, UNIT_SQUARE)]);
        while let Some((mut boundary, cell)) = pending.pop() {
            let window = extent(&boundary, cell);
            if (0..2).any(|axis| window[0][axis] >= window[1][axis]) {
                continue;
            }
            let cuts = [0, 1].map(|axis| inside(&creases[axis], window[0][axis], window[1][axis]));
            let axis = usize::from(cuts[1].len() > cuts[0].len());
            if let Some(&at) = cuts[axis].get(cuts[axis].len() / 2) {
                pending.extend([true, false].map(|upper| {
                    let mut cell = cell;
                    cell[usize::from(!upper)][axis] = at;
                    (Half { axis, at, upper, blur, is_strict: true }.of(&boundary), cell)
                }));
            } else if let Ok(part) = surface.within(window.map(|p| p[0]), window.map(|p| p[1])) {
                boundary.iter_mut().for_each(|path| path.reframe(window));
                panels.extend(self.panel(
                    [index, face.part],
                    stock,
                    Cow::Owned(part.over_unit_square()),
                    window,
                    boundary,
                )?);
            }
        }
        Ok(panels)
    }

    fn panel<'a>(
        &mut self,
        [face, part]: [usize; 2],
        stock: &Arc<Stock>,
        surface: Cow<'a, Surface<f64>>,
        window: [Uv; 2],
        boundary: Vec<Path<'a>>,
    ) -> Result<Option<Bounded<'a>>, Fault> {
        let area = |path: &Path<'_>| turn([0.5; 2], path.ends[0], path.ends[1]) / 2.;
        let is_rectangle = boundary.iter().all(|path| path.border().is_some() && area(path) > 0.)
            && (boundary.iter().map(area).sum::<f64>() - 1.).abs() < 1e-9;
        let ticks = Ticks::new(&surface);

        if is_rectangle {
            let grid = self.grid.get_or_insert_with(Grid::empty);
            grid.set(&ticks.0[0], &ticks.0[1]).expect(FITS);
            self.points.resize(grid.len(), [0.; 3]);
            surface.eval_grid(grid, Output::new().positions(&mut self.points)).expect(FITS);
        } else {
            self.list_enclosed(&boundary, &ticks);
            self.points.resize(self.parameters.len(), [0.; 3]);
            surface.eval_points(&self.parameters, Output::new().positions(&mut self.points)).expect(FITS);
        }
        check::results(&self.points)?;
        let [low, high] = bounds(self.points.iter().copied());
        let (size, magnitude) = (peak(sub(high, low)), peak(low).max(peak(high)));
        // With this much room, no sum or derivative overflows.
        check::results(&[[magnitude * 1024.]])?;
        let panel = Panel {
            face,
            part,
            surface: Stocked::new(surface, stock),
            window,
            is_rectangle,
            ticks,
            joints: None,
            slack: 0.,
            bounds: [low, high],
            size,
            resolution: magnitude * f64::EPSILON,
            rounding: (magnitude * COORDINATE_ERROR + size * SIZE_ERROR).min(size * ALWAYS_REAL),
        };
        Ok(panel.has_area().then_some((panel, boundary)))
    }

    /// Lists points of a boundary, and the crossings of ticks that it encloses.
    fn list_enclosed(&mut self, boundary: &[Path<'_>], Ticks([us, vs]): &Ticks) {
        let mut crossings = Vec::new();
        self.parameters.clear();
        for path in boundary {
            let first = self.parameters.len();
            self.parameters.extend(path.points(path.divided(path.order())).into_iter().map(clamped));
            for pair in self.parameters[first..].windows(2) {
                let ([a, b], [c, d]) = (pair[0], pair[1]);
                let rows = &us[us.partition_point(|&u| u < a.min(c))..us.partition_point(|&u| u < a.max(c))];
                crossings.extend(rows.iter().map(|&u| [u, lerp(b, d, (u - a) / (c - a))]));
            }
        }
        crossings.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        for [[u, from], [_, to]] in crossings.as_chunks().0 {
            self.parameters.extend(inside(vs, *from, *to).iter().map(|&v| [*u, v]));
        }
    }
}

/// The boundary of what a face's loops leave of the unit square, and a box that holds it.
fn trimmed<'a>(face: &'a Face, surface: &Surface<f64>) -> Result<(Vec<Path<'a>>, [Uv; 2]), Fault> {
    let (mut inner, is_bordered) = loops::boundary(face, surface)?;
    let halves = [(0, true), (0, false), (1, true), (1, false)].map(|(axis, upper)| Half {
        axis,
        at: if upper { 0. } else { 1. },
        upper,
        blur: TRIM_ERROR,
        is_strict: false,
    });
    // The domain's border cuts the paths that reach it, and is a loop itself if the largest is a hole.
    let (mut boundary, mut hull) = (Vec::from_iter(square().into_iter().filter(|_| is_bordered)), bounds([]));
    boundary.extend(inner.extract_if(.., |path| {
        let own = path.hull();
        hull = [from_fn(|c| own[0][c].min(hull[0][c])), from_fn(|c| own[1][c].max(hull[1][c]))];
        !halves.iter().all(|half| half.holds(own))
    }));
    for half in halves.into_iter().filter(|half| !half.holds(hull)) {
        boundary = Half { is_strict: is_pole(surface, half.axis, half.at), ..half }.of(&boundary);
    }
    let mut window = extent(&boundary, UNIT_SQUARE);
    boundary.append(&mut inner);
    if window != UNIT_SQUARE {
        window = extent(&boundary, UNIT_SQUARE);
    }
    if boundary.is_empty() { Err(Fault::TrimmedAway) } else { Ok((boundary, window)) }
}

/// Whether the row of control points at which one parameter is 0 or 1 is about one point.
///
/// Points of the surface would tell too, but only once it had been cut into pieces.
fn is_pole(surface: &Surface<f64>, axis: usize, at: f64) -> bool {
    let (counts, points) = (surface.counts(), || surface.control_points().map(|point| point.0));
    let row = if at == 0. { 0 } else { counts[axis] - 1 };
    let border = points().enumerate().filter(|(k, _)| [k / counts[1], k % counts[1]][axis] == row);
    let size = |[low, high]: [Vector; 2]| peak(sub(high, low));
    size(bounds(border.map(|(_, point)| point))) <= POLE * size(bounds(points()))
}

/// A box within `cell` that holds a boundary.
fn extent(boundary: &[Path<'_>], cell: [Uv; 2]) -> [Uv; 2] {
    let [low, high] = bounds(boundary.iter().flat_map(Path::hull));
    [from_fn(|c| low[c].max(cell[0][c])), from_fn(|c| high[c].min(cell[1][c]))]
}

impl Panel<'_> {
    /// Whether the tangents anywhere span a parallelogram that is wider than the rounding error.
    fn has_area(&self) -> bool {
        let is_wide = |u: f64, v: f64| {
            let [du, dv] = self.surface.get().derivatives(u, v).map(|tangent| scale(tangent, 1. / self.size));
            peak(cross(du, dv)) > self.rounding / self.size * (peak(du) + peak(dv))
        };
        let [us, vs] = &self.ticks.0;
        let between = |ends: &[f64], share| lerp(ends[0], ends[1], share);
        // No usual symmetry falls on these shares.
        let mut probes =
            us.windows(2).flat_map(|u| vs.windows(2).map(move |v| (between(u, 0.31), between(v, 0.57))));
        self.size > 4. * self.resolution && probes.any(|(u, v)| is_wide(u, v))
    }
}
