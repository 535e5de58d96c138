//! Finding the closed shells that are cavities in others.
//!
//! One shell is inside another if a point of it is, and their surfaces do not meet. Both are judged on their
//! triangles, and only for shells whose boxes are nested.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::orient::Frame;
use super::shell::Shell;
use crate::mesh::Mesh;
use crate::mesh::vector::{Vector, bounds, cross, dot, peak, sub};

/// Facets are sheared by these slopes, so that a ray along z runs through no edge of any usual model.
const SHEAR: [f64; 2] = [0.037_548_776_662, 0.056_984_029_099];

type Triangle = [Vector; 3];

/// A closed shell that holds some volume.
pub struct Solid<'a> {
    /// Its place among all the shells.
    pub index: usize,
    pub shell: &'a Shell,
    pub frame: Frame,
    /// The cube root of its volume.
    pub girth: f64,
}

impl Solid<'_> {
    fn triangles(&self, mesh: &Mesh) -> impl Iterator<Item = Triangle> {
        let triangles = self
            .shell
            .faces
            .iter()
            .flat_map(|&(face, _)| &mesh.triangles[mesh.faces[face].triangles.clone()]);
        triangles.map(|triangle| triangle.map(|vertex| mesh.positions[vertex as usize]))
    }
}

/// The indices of the solids that lie inside an odd number of others, one within the next.
pub fn cavities(mesh: &Mesh, mut solids: Vec<Solid<'_>>) -> Vec<usize> {
    if solids.len() < 2 {
        return Vec::new();
    }
    solids.sort_by(|a, b| a.girth.total_cmp(&b.girth));
    let anchor = |solid: usize| solids[solid].frame.origin;
    let mut anchors =
        RTree::bulk_load((0..solids.len()).map(|solid| GeomWithData::new(anchor(solid), solid)).collect());
    let spans = Vec::from_iter(solids.iter().map(|solid| envelope(solid.triangles(mesh).flatten())));

    // From the smallest up, so that the first solid found around another is the nearest.
    let mut parents = vec![None; solids.len()];
    for (outer, solid) in solids.iter().enumerate() {
        let (hull, mut wall) = (spans[outer], None);
        for inner in Vec::from_iter(anchors.locate_in_envelope(hull).map(|anchor| anchor.data)) {
            let strictly_within = |c: usize| {
                hull.lower()[c] < spans[inner].lower()[c] && spans[inner].upper()[c] < hull.upper()[c]
            };
            if inner < outer && (0..3).all(strictly_within) {
                let wall = wall.get_or_insert_with(|| Wall::new(solid.triangles(mesh), solid.frame));
                if wall.surrounds(anchor(inner)) && !wall.meets(solids[inner].triangles(mesh)) {
                    parents[inner] = Some(outer);
                    anchors.remove(&GeomWithData::new(anchor(inner), inner));
                }
            }
        }
    }
    let mut is_cavity = vec![false; solids.len()];
    for solid in (0..solids.len()).rev() {
        is_cavity[solid] = parents[solid].is_some_and(|parent: usize| !is_cavity[parent]);
    }
    solids.iter().zip(is_cavity).filter_map(|(solid, is_cavity)| is_cavity.then_some(solid.index)).collect()
}

/// The facets of a solid, in its sheared frame.
struct Wall {
    frame: Frame,
    facets: RTree<GeomWithData<Rectangle<Vector>, Triangle>>,
}

impl Wall {
    fn new(triangles: impl Iterator<Item = Triangle>, frame: Frame) -> Self {
        let facets = triangles.map(|triangle| triangle.map(|corner| sheared(&frame, corner)));
        let boxed = |facet| GeomWithData::new(Rectangle::from_aabb(envelope(facet)), facet);
        Self { frame, facets: RTree::bulk_load(facets.map(boxed).collect()) }
    }

    /// Whether a ray from the point crosses the wall an odd number of times.
    fn surrounds(&self, point: Vector) -> bool {
        let point = sheared(&self.frame, point);
        let ray = AABB::from_corners(point, [point[0], point[1], f64::MAX]);
        let crossed = self.facets.locate_in_envelope_intersecting(ray).filter(|facet| {
            let [a, b, c] = facet.data.map(|corner| sub(corner, point));
            let turns = [cross(b, c)[2], cross(c, a)[2], cross(a, b)[2]];
            // The turns are the crossing's barycentric coordinates, up to a factor of either sign.
            let height = dot(turns, [a[2], b[2], c[2]]);
            turns.iter().all(|turn| turn * height > 0.)
        });
        crossed.count() % 2 == 1
    }

    /// Whether any of the triangles crosses or touches the wall.
    fn meets(&self, triangles: impl Iterator<Item = Triangle>) -> bool {
        let margin = self.frame.rounding;
        let beside = |[low, high]: [Vector; 2]| {
            let around = AABB::from_corners(low.map(|x| x - margin), high.map(|x| x + margin));
            self.facets.locate_in_envelope_intersecting(around)
        };
        triangles
            .map(|triangle| triangle.map(|corner| sheared(&self.frame, corner)))
            .any(|triangle| beside(bounds(triangle)).any(|facet| !are_apart(triangle, facet.data, margin)))
    }
}

fn sheared(frame: &Frame, point: Vector) -> Vector {
    let [x, y, z] = frame.point(point);
    [x + SHEAR[0] * z, y + SHEAR[1] * z, z]
}

fn envelope(points: impl IntoIterator<Item = Vector>) -> AABB<Vector> {
    let [low, high] = bounds(points);
    AABB::from_corners(low, high)
}

/// Whether some axis separates two triangles by more than `margin`. If any does, one of these does: a normal,
/// the cross product of an edge of each or, for triangles in one plane, of an edge and a normal.
fn are_apart(a: Triangle, b: Triangle, margin: f64) -> bool {
    let edges = |[p, q, r]: Triangle| [sub(q, p), sub(r, q), sub(p, r)];
    let (a_edges, b_edges) = (edges(a), edges(b));
    let normals = [cross(a_edges[0], a_edges[1]), cross(b_edges[0], b_edges[1])];
    let with_normals = |edges: [Vector; 3]| edges.into_iter().chain(normals);
    let across = with_normals(a_edges).flat_map(|p| with_normals(b_edges).map(move |q| cross(p, q)));
    normals.into_iter().chain(across).any(|axis| {
        let gaps = a.map(|p| b.map(|q| dot(sub(q, p), axis)));
        let (gaps, least) = (gaps.as_flattened(), margin * peak(axis));
        gaps.iter().all(|&gap| gap > least) || gaps.iter().all(|&gap| gap < -least)
    })
}
