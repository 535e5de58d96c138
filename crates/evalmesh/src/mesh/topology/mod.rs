//! Which faces meet, and which way they face.
//!
//! A *side* is a smooth stretch of a panel's boundary, from one *corner* to the next. An *edge* is a curve that one or
//! more sides run along, and a *shell* is a set of faces joined by edges. Edges are found from the surfaces, before
//! anything is meshed.

mod junction;
mod nest;
mod orient;
mod sew;
mod shell;
mod track;

pub use orient::{Facing, orient};
pub use track::Track;

use super::panel::{Bounded, FITS, Panel, Path, clamped};
use super::vector::{Uv, Vector, each, near};
use super::work::Sets;
use crate::bezier::Output;

/// Where a side is marked. They mirror each other exactly, and no usual symmetry falls on them.
const MARKS: [f64; 4] = [0., 309. / 1024., 715. / 1024., 1.];

#[derive(Clone)]
pub struct Side<'a> {
    pub panel: usize,
    pub path: Path<'a>,
    /// At its start and its end.
    pub corners: [usize; 2],
    /// Its points at [`MARKS`].
    marks: [Vector; 4],
    /// Whether it stays at one point.
    pub is_pole: bool,
    /// The side that stands for all those along its edge: their *leader*.
    pub edge: usize,
    /// Whether it runs against that side.
    pub reversed: bool,
    /// Whether equal parameters, counted from the same end, give the same points on both.
    pub in_step: bool,
    /// In a leader, the number of sides along the edge.
    pub uses: u32,
}

impl<'a> Side<'a> {
    fn new(panel: usize, path: Path<'a>, marks: [Vector; 4], corners: [usize; 2], index: usize) -> Self {
        Self {
            panel,
            path,
            corners,
            marks,
            is_pole: false,
            edge: index,
            reversed: false,
            in_step: true,
            uses: 1,
        }
    }

    fn ends(&self) -> [Vector; 2] {
        [self.marks[0], self.marks[3]]
    }
}

/// Finds the marks of a panel's paths in one batch.
#[derive(Default)]
struct Marker {
    places: Vec<[Uv; 4]>,
    marks: Vec<[Vector; 4]>,
}

impl Marker {
    fn mark(&mut self, panel: &Panel<'_>, paths: &[Path<'_>]) {
        self.places.clear();
        self.places.extend(paths.iter().map(|path| each(|k| clamped(path.at(MARKS[k])))));
        self.marks.resize(paths.len(), [[0.; 3]; 4]);
        let output = Output::new().positions(self.marks.as_flattened_mut());
        panel.surface.get().eval_points(self.places.as_flattened(), output).expect(FITS);
    }
}

pub struct Topology<'a> {
    pub panels: Vec<Panel<'a>>,
    /// At first those of each panel in turn. When one is split, its later parts go at the end.
    pub sides: Vec<Side<'a>>,
    /// The corners that are one point. Once all is sewn, each side names the least of its set.
    corners: Sets,
    /// For each panel, the furthest that sewing moves any of its points.
    pub moved: Vec<f64>,
    /// If gaps were left open for the sake of the distance allowed, one that would allow them to be closed.
    pub closing_distance: Option<f64>,
    /// Whether sides of different parts may be sewn yet.
    joins_parts: bool,
}

impl<'a> Topology<'a> {
    /// Sews the sides that are no more than `gap` apart, as far as that moves no point by most of `distance`.
    pub fn new(bounded: Vec<Bounded<'a>>, gap: f64, distance: f64) -> Self {
        Self::sewn(bounded, |topology| topology.sew(gap, distance))
    }

    /// Sews only the sides that are plainly the same, and so leaves each border as a neighbour will see it.
    pub fn alone(bounded: Vec<Bounded<'a>>) -> Self {
        Self::sewn(bounded, |topology| topology.sew_in_step(0.))
    }

    fn sewn(bounded: Vec<Bounded<'a>>, sew: impl FnOnce(&mut Self)) -> Self {
        let (panels, boundaries): (Vec<_>, Vec<_>) = bounded.into_iter().unzip();
        let mut sides = Vec::with_capacity(boundaries.iter().map(Vec::len).sum());
        let (mut corners, mut marker) = (Sets::default(), Marker::default());
        for (panel, boundary) in boundaries.into_iter().enumerate() {
            let first = sides.len();
            marker.mark(&panels[panel], &boundary);
            for (path, &marks) in boundary.into_iter().zip(&marker.marks) {
                sides.push(Side::new(panel, path, marks, [corners.add(), corners.add()], sides.len()));
            }
            join_neighbours(&sides[first..], &mut corners);
        }
        let mut topology = Self {
            moved: vec![0.; panels.len()],
            panels,
            sides,
            corners,
            closing_distance: None,
            joins_parts: false,
        };
        sew(&mut topology);
        for side in &mut topology.sides {
            side.corners = side.corners.map(|corner| topology.corners.root(corner));
        }
        topology
    }

    pub fn corner_count(&self) -> usize {
        self.corners.len()
    }

    /// Whether a side has nothing on its other side.
    pub fn is_open(&self, side: usize) -> bool {
        !self.sides[side].is_pole && self.sides[self.sides[side].edge].uses == 1
    }

    fn point(&self, side: usize, t: f64) -> Vector {
        let [u, v] = clamped(self.sides[side].path.at(t));
        self.panels[self.sides[side].panel].surface.get().point(u, v)
    }

    pub fn track(&self, side: usize) -> Track<'_> {
        Track::new(&self.panels[self.sides[side].panel], &self.sides[side].path)
    }
}

/// Joins the corners that one panel's sides have at the same (u, v).
fn join_neighbours(sides: &[Side<'_>], corners: &mut Sets) {
    let next = |k: usize| &sides[(k + 1) % sides.len()];
    if sides.len() <= 4 && (0..sides.len()).all(|k| sides[k].path.ends[1] == next(k).path.ends[0]) {
        return (0..sides.len()).for_each(|k| corners.join(sides[k].corners[1], next(k).corners[0]));
    }
    let mut ends =
        Vec::from_iter(sides.iter().flat_map(|side| [0, 1].map(|k| (side.path.ends[k], side.corners[k]))));
    ends.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]).then(a.0[1].total_cmp(&b.0[1])));
    ends.windows(2)
        .filter(|pair| near(pair[0].0, pair[1].0, 0.))
        .for_each(|pair| corners.join(pair[0].1, pair[1].1));
}
