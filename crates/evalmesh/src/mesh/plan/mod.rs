//! Deciding where a panel's vertices should go, before any is made.

mod graded;
mod survey;

use self::graded::Graded;
pub use self::survey::{AIM, COLOR_ERROR, Survey};
use super::Face;
use super::gauge::Gauge;
use super::panel::Panel;
use super::vector::Uv;

/// A survey is taken again, more finely, if this many cells would lie between two nodes.
const CELLS_PER_NODE: f64 = 3.;

pub enum Plan {
    /// The lines of constant u, and of constant v, that lie inside the panel.
    Lattice([Vec<f64>; 2]),
    Graded(Graded),
}

/// The vertices inside a panel's unit square, as rows of constant u or v.
#[derive(Default)]
pub struct Rows {
    /// The parameter that is constant along a row.
    pub axis: usize,
    /// Its value on each row.
    pub places: Vec<f64>,
    /// The other parameter of each point, row after row.
    pub points: Vec<f64>,
    /// Where each row ends in `points`.
    ends: Vec<usize>,
    densities: Vec<f64>,
}

impl Rows {
    fn start(&mut self, axis: usize) {
        self.axis = axis;
        self.places.clear();
        self.points.clear();
        self.ends.clear();
    }

    /// The place of a row in `points`.
    pub fn range(&self, row: usize) -> core::ops::Range<usize> {
        row.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[row]
    }

    pub fn uv(&self, across: f64, along: f64) -> Uv {
        if self.axis == 0 { [across, along] } else { [along, across] }
    }
}

impl Plan {
    pub fn new(panel: &Panel<'_>, face: &Face, gauge: &Gauge<'_>, survey: &mut Survey) -> Self {
        if let Some(lattice) = gauge.lattice {
            return Self::Lattice([0, 1].map(|axis| {
                let [low, high] = panel.window.map(|corner| corner[axis]);
                let lines =
                    lattice.lines(axis, &face.surface.knots()[axis]).map(|x| (x - low) / (high - low));
                lines.filter(|x| (1e-9..1. - 1e-9).contains(x)).collect()
            }));
        }
        let mut plan = |parts| {
            survey.take(panel, gauge, parts);
            if let Some(map) = &face.color {
                survey.follow_colors(map, |point| panel.in_domain(face, point));
            }
            Graded::new(survey, gauge.angle.is_finite())
        };
        let first = plan([1; 2]);
        let parts =
            |axis: usize| first.cells()[axis] / CELLS_PER_NODE / (panel.ticks.0[axis].len() - 1) as f64;
        let parts = [0, 1].map(|axis| (parts(axis) as usize).clamp(1, 4));
        Self::Graded(if parts == [1; 2] { first } else { plan(parts) })
    }

    /// Roughly the number of triangles in the whole unit square.
    pub fn triangles(&self) -> f64 {
        let [u, v] = self.cells();
        2. * u * v
    }

    fn cells(&self) -> Uv {
        match self {
            Self::Lattice(lines) => lines.each_ref().map(|lines| lines.len() as f64 + 1.),
            Self::Graded(graded) => graded.cells(),
        }
    }

    /// The lengths of the unit square's sides at which well-shaped triangles are the best.
    pub fn proportions(&self) -> Uv {
        match self {
            Self::Lattice(_) => self.cells(),
            Self::Graded(graded) => graded.proportions(),
        }
    }

    /// Makes the rows. `cuts` gives the places at which the boundary is cut along an axis, in order.
    pub fn rows(&self, cuts: impl FnOnce(usize) -> Vec<f64>, out: &mut Rows) {
        match self {
            Self::Graded(graded) => graded.rows(&graded.tied_axis().map_or(Vec::new(), cuts), out),
            Self::Lattice([us, vs]) => {
                out.start(0);
                out.places.extend(us);
                us.iter().for_each(|_| out.points.extend(vs));
                out.ends.extend((1..=us.len()).map(|rows| rows * vs.len()));
            }
        }
    }
}
