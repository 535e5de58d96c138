//! Triangles that a model already has, which pass into its mesh as they are.

use core::iter;

use foldhash::HashMap;

use super::job::check_size;
use super::vector::{Vector, bounds, unit};
use super::{Error, FaceRange, Fault, Mesh, Part, check, work};

const NONE: u32 = u32::MAX;
/// How many of a position's latest vertices are searched for one to use again. The hub of a fan may have millions.
const LOOK_BACK: usize = 12;

/// Ready-made triangles, over lists that they share. They are not refined, sewn across gaps or turned over.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Facets {
    /// The points. Some may go unused.
    pub positions: Vec<[f64; 3]>,
    /// The colours of the first so many positions, as on a [`Face`](super::Face). The rest are white.
    pub colors: Vec<[f64; 4]>,
    /// They need not have unit length.
    pub normals: Vec<[f64; 3]>,
    /// The texture coordinates.
    pub texture_coordinates: Vec<[f64; 2]>,
    /// Each becomes one of [`Mesh::faces`], after those of the model's faces.
    pub groups: Vec<FacetGroup>,
}

/// Triangles of one name and colour.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FacetGroup {
    /// Any text.
    pub name: Option<String>,
    /// The part of an assembly that they belong to.
    pub part: usize,
    /// One colour for them all, as [on a face](super::Face::tint).
    pub tint: Option<[f64; 4]>,
    /// Counter-clockwise, seen from the front.
    pub triangles: Vec<[Corner; 3]>,
}

/// A corner of a triangle, as an index into each of the lists of [`Facets`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Corner {
    pub position: u32,
    pub normal: u32,
    pub texture: u32,
}

impl Facets {
    /// The number of triangles.
    pub fn len(&self) -> usize {
        self.groups.iter().map(|group| group.triangles.len()).sum()
    }

    /// Whether there are no triangles.
    pub fn is_empty(&self) -> bool {
        self.groups.iter().all(|group| group.triangles.is_empty())
    }

    /// Of the positions that are used and finite, if there are triangles.
    pub(super) fn bounds(&self) -> Option<[Vector; 2]> {
        let corners = self.groups.iter().flat_map(|group| group.triangles.as_flattened());
        let points = corners.filter_map(|corner| self.positions.get(corner.position as usize).copied());
        (!self.is_empty()).then(|| bounds(points.filter(|point| point.iter().all(|x| x.is_finite()))))
    }

    /// Adds the groups to the mesh of the faces and curves, unless that makes more than `limit` triangles.
    pub(super) fn join(&self, mesh: &mut Mesh, limit: u64) -> Result<(), Error> {
        if self.is_empty() {
            return Ok(());
        }
        check_size((mesh.triangles.len() + self.len()) as f64, limit)?;
        let start = mesh.faces.last().map_or(0, |face| face.vertices.end);
        let first_group = mesh.faces.len();
        if mesh.positions.len() + 3 * self.len() >= NONE as usize {
            return Err(Error::TooManyVertices);
        }
        let corners = self.number_vertices(mesh, start)?;

        // The new vertices go between those of the faces and those of the curves.
        let (at, count) = (start..start, corners.len());
        if !self.colors.is_empty() || !mesh.colors.is_empty() {
            let color =
                |corner: &Corner| self.colors.get(corner.position as usize).copied().unwrap_or([1.; 4]);
            mesh.colors.resize(mesh.positions.len(), [1.; 4]);
            mesh.colors.splice(at.clone(), corners.iter().map(color));
        }
        let normal = |corner: &Corner| unit(self.normals[corner.normal as usize]).unwrap_or_default();
        mesh.normals.splice(at.clone(), corners.iter().map(normal));
        mesh.positions
            .splice(at.clone(), corners.iter().map(|corner| self.positions[corner.position as usize]));
        let texture = |corner: &Corner| self.texture_coordinates[corner.texture as usize];
        mesh.texture_coordinates.splice(at, corners.iter().map(texture));

        let mut firsts = vec![NONE; self.positions.len()];
        mesh.welded.truncate(start);
        mesh.welded.extend(corners.into_iter().zip(start as u32..).map(|(corner, vertex)| {
            let first = &mut firsts[corner.position as usize];
            *first = vertex.min(*first);
            *first
        }));
        mesh.welded.extend((start + count) as u32..mesh.positions.len() as u32);
        for line in &mut mesh.polylines {
            line.vertices = line.vertices.start + count..line.vertices.end + count;
        }
        for (index, face) in mesh.faces.iter().enumerate().skip(first_group) {
            check::results(&mesh.positions[face.vertices.clone()])
                .and(check::results(&mesh.texture_coordinates[face.vertices.clone()]))
                .map_err(|fault| Error::Invalid {
                    part: Part::Face { index, name: face.name.clone() },
                    fault,
                })?;
        }
        close_seams(mesh);
        Ok(())
    }

    /// Adds the triangles and the groups' ranges, and lists the corner that each vertex from `start` on is.
    fn number_vertices(&self, mesh: &mut Mesh, start: usize) -> Result<Vec<Corner>, Error> {
        // The vertices at one position form a chain, from the latest back.
        let (mut corners, mut earlier) = (Vec::<Corner>::new(), Vec::new());
        let mut latest = vec![NONE; self.positions.len()];
        mesh.triangles.try_reserve_exact(self.len()).map_err(|_| Error::OutOfMemory)?;
        for FacetGroup { name, part, tint, triangles } in &self.groups {
            if !triangles.as_flattened().iter().all(|corner| self.has(corner)) {
                let part = Part::Face { index: mesh.faces.len(), name: name.clone() };
                return Err(Error::Invalid { part, fault: Fault::Index });
            }
            let own = corners.len() as u32..NONE;
            let mut vertex = |corner: Corner| {
                let head = &mut latest[corner.position as usize];
                let chain = iter::successors(Some(*head), |&k| earlier.get(k as usize).copied());
                let mut chain = chain.take(LOOK_BACK).take_while(|k| own.contains(k));
                let found = chain.find(|&k| corners[k as usize] == corner);
                start as u32
                    + found.unwrap_or_else(|| {
                        earlier.push(*head);
                        *head = corners.len() as u32;
                        corners.push(corner);
                        *head
                    })
            };
            let first = mesh.triangles.len();
            mesh.triangles.extend(triangles.iter().map(|triangle| triangle.map(&mut vertex)));
            mesh.faces.push(FaceRange {
                name: name.clone(),
                part: *part,
                tint: *tint,
                vertices: start + own.start as usize..start + corners.len(),
                triangles: first..mesh.triangles.len(),
                ..FaceRange::default()
            });
        }
        Ok(corners)
    }

    fn has(&self, corner: &Corner) -> bool {
        (corner.position as usize) < self.positions.len()
            && (corner.normal as usize) < self.normals.len()
            && (corner.texture as usize) < self.texture_coordinates.len()
    }
}

/// Welds the ends of open edges that are at one position, and counts the edges that stay open.
///
/// No other vertex is touched, so closed shells that meet stay apart.
fn close_seams(mesh: &mut Mesh) {
    let ends = mesh.edges().map(|ends| ends.map(|vertex| mesh.welded[vertex])).filter(|[a, b]| a != b);
    let mut edges = Vec::with_capacity(3 * mesh.triangles.len());
    edges.extend(ends.map(|[a, b]| u64::from(a.min(b)) << 32 | u64::from(a.max(b))));
    work::sort(&mut edges, Ord::cmp);
    let mut is_on_rim = vec![false; mesh.welded.len()];
    for edge in edges.chunk_by(|a, b| a == b).filter(|uses| uses.len() == 1) {
        (is_on_rim[(edge[0] >> 32) as usize], is_on_rim[edge[0] as u32 as usize]) = (true, true);
    }

    let mut firsts = HashMap::default();
    for (vertex, &is_on_rim) in is_on_rim.iter().enumerate() {
        // Adding zero turns −0 into 0.
        let position = mesh.positions[vertex].map(|x| (x + 0.).to_bits());
        mesh.welded[vertex] = match is_on_rim {
            true => *firsts.entry(position).or_insert(vertex as u32),
            false => mesh.welded[mesh.welded[vertex] as usize],
        };
    }
    let edges = edges.iter().map(|&edge| [(edge >> 32) as usize, edge as u32 as usize]);
    mesh.open_edges = mesh.count_unpaired(edges.filter(|&[a, b]| is_on_rim[a] && is_on_rim[b]));
}
