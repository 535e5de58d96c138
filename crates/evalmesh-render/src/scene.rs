//! The mesh, checked and moved into the unit ball with z up, where `f32` is precise enough for any model.

use std::array::from_fn;

use evalmesh::mesh::{Mesh, Model};
use glam::Vec3A;
use rayon::prelude::*;

use crate::{Error, Options, Up};

/// Everything that is drawn. A line is two indices into `points`, and a dot is a line from a point to itself.
pub struct Scene<'a> {
    pub mesh: &'a Mesh,
    /// The mesh's vertices, then the control points.
    pub points: Vec<Vec3A>,
    pub curves: Vec<[u32; 2]>,
    pub net_lines: Vec<[u32; 2]>,
    pub net_dots: Vec<[u32; 2]>,
    up: Up,
}

impl<'a> Scene<'a> {
    pub fn new(mesh: &'a Mesh, options: &Options<'_>) -> Result<Self, Error> {
        check(mesh)?;
        let mut net = Net { first: mesh.positions.len(), points: Vec::new(), lines: Vec::new() };
        if let Some(model) = options.control_net {
            net.add_model(model);
        }
        let (curves, end) = (curves(mesh), net.first + net.points.len());
        if end.max(mesh.triangles.len() + curves.len() + net.lines.len() + net.points.len())
            >= u32::MAX as usize
        {
            return Err(Error::TooLarge);
        }
        let points = normalise(mesh.positions.par_iter().chain(&net.points).copied(), options.up);
        let net_dots = (net.first..end).map(|index| [index as u32; 2]).collect();
        Ok(Self { mesh, points, curves, net_lines: net.lines, net_dots, up: options.up })
    }

    /// The mesh's own vertices.
    pub fn vertices(&self) -> &[Vec3A] {
        &self.points[..self.mesh.positions.len()]
    }

    pub fn normal(&self, vertex: u32) -> Vec3A {
        upright(self.mesh.normals[vertex as usize], self.up)
    }

    /// The vertex's sRGB colour, if the mesh has colours.
    pub fn color(&self, vertex: u32) -> Option<Vec3A> {
        self.mesh.colors.get(vertex as usize).copied().map(rgb)
    }

    /// The sRGB colours of a triangle's corners, under its face's tint, if it has either.
    pub fn corner_colors(&self, corners: [u32; 3]) -> Option<[Vec3A; 3]> {
        let face = self.mesh.faces.partition_point(|face| face.vertices.end <= corners[0] as usize);
        let tint = self.mesh.faces.get(face).and_then(|face| face.tint).map(rgb);
        (tint.is_some() || !self.mesh.colors.is_empty())
            .then(|| corners.map(|k| self.color(k).unwrap_or(Vec3A::ONE) * tint.unwrap_or(Vec3A::ONE)))
    }
}

fn rgb([red, green, blue, _]: [f64; 4]) -> Vec3A {
    Vec3A::new(red as f32, green as f32, blue as f32)
}

fn check(mesh: &Mesh) -> Result<(), Error> {
    let count = mesh.positions.len();
    let mut ranges =
        mesh.polylines.iter().map(|line| &line.vertices).chain(mesh.faces.iter().map(|f| &f.vertices));
    if count == 0 {
        Err(Error::Empty)
    } else if !mesh.positions.par_iter().all(is_finite) {
        Err(Error::NotFinite)
    } else if mesh.normals.len() != count
        || ![0, count].contains(&mesh.colors.len())
        || ranges.any(|range| range.end > count)
        || mesh.triangles.par_iter().any(|corners| corners.iter().any(|&index| index as usize >= count))
    {
        Err(Error::Inconsistent)
    } else {
        Ok(())
    }
}

fn is_finite(point: &[f64; 3]) -> bool {
    point.iter().all(|x| x.is_finite())
}

/// The segments of the polylines, and a dot at each vertex of a face with no area, which would else not be seen.
fn curves(mesh: &Mesh) -> Vec<[u32; 2]> {
    let segments = mesh.polylines.iter().flat_map(|line| {
        let start = line.vertices.start;
        line.vertices.clone().map(move |end| [end.saturating_sub(1).max(start) as u32, end as u32])
    });
    let collapsed = mesh.faces.iter().filter(|face| face.triangles.is_empty());
    segments.chain(collapsed.flat_map(|face| face.vertices.clone().map(|index| [index as u32; 2]))).collect()
}

fn upright([x, y, z]: [f64; 3], up: Up) -> Vec3A {
    match up {
        Up::Y => Vec3A::new(x as f32, -z as f32, y as f32),
        Up::Z => Vec3A::new(x as f32, y as f32, z as f32),
    }
}

fn normalise(points: impl ParallelIterator<Item = [f64; 3]> + Clone, up: Up) -> Vec<Vec3A> {
    let [low, high] = points.clone().map(|point| [point; 2]).reduce(
        || [[f64::MAX; 3], [f64::MIN; 3]],
        |a, b| [from_fn(|c| a[0][c].min(b[0][c])), from_fn(|c| a[1][c].max(b[1][c]))],
    );
    // Halving first cannot overflow. A model no larger than its rounding error is a point, and is not magnified.
    let centre: [f64; 3] = from_fn(|c| low[c] / 2. + high[c] / 2.);
    let halves = (0..3).map(|c| (high[c] / 2. - low[c] / 2.).max(centre[c].abs() * (4096. * f64::EPSILON)));
    let half = halves.fold(f64::MIN_POSITIVE, f64::max);

    let mut points: Vec<Vec3A> =
        points.map(|p| upright(from_fn(|c| (p[c] - centre[c]) / half), up)).collect();
    let shrink = points.iter().map(|point| point.length_squared()).fold(1., f32::max).sqrt().recip();
    points.iter_mut().for_each(|point| *point *= shrink);
    points
}

/// Control points, numbered from `first`, and the lines between neighbours.
struct Net {
    first: usize,
    points: Vec<[f64; 3]>,
    lines: Vec<[u32; 2]>,
}

impl Net {
    fn add_model(&mut self, model: &Model) {
        for face in &model.faces {
            self.add_rows(face.surface.counts()[1], face.surface.control_points());
        }
        for wire in &model.curves {
            self.add_rows(wire.curve.knots().count(), wire.curve.control_points());
        }
    }

    /// Adds rows of `width` points. Those of weight zero lie at infinity and are left out.
    fn add_rows(&mut self, width: usize, points: impl Iterator<Item = ([f64; 3], f64)>) {
        let mut indices: Vec<Option<u32>> = Vec::new();
        for (k, (point, _)) in points.enumerate() {
            let index = is_finite(&point).then(|| (self.first + self.points.len()) as u32);
            indices.push(index);
            let Some(index) = index else { continue };
            self.points.push(point);
            let neighbours = [(k % width > 0).then(|| k - 1), k.checked_sub(width)];
            self.lines.extend(neighbours.into_iter().filter_map(|other| Some([indices[other?]?, index])));
        }
    }
}
