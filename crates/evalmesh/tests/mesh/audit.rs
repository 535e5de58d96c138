//! What a mesh really is, found from its positions and triangles alone.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use evalmesh::mesh::Mesh;

use crate::shapes::Point;

#[derive(Debug)]
pub struct Audit {
    pub area: f64,
    pub volume: f64,
    pub open_edges: usize,
    /// Edges that two triangles run along in the same direction.
    pub clashes: usize,
    /// Triangles that face away from their normals.
    pub backward: usize,
    /// V - E + F.
    pub euler: i64,
}

pub fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|c| a[c] * b[c]).sum()
}

pub fn cross(a: Point, b: Point) -> Point {
    [1, 2, 3].map(|c| a[c % 3] * b[(c + 1) % 3] - a[(c + 1) % 3] * b[c % 3])
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// The signed volume of some faces.
pub fn volume(mesh: &Mesh, faces: Range<usize>) -> f64 {
    let triangles = mesh.faces[faces].iter().flat_map(|face| &mesh.triangles[face.triangles.clone()]);
    let corners = triangles.map(|triangle| triangle.map(|k| mesh.positions[k as usize]));
    corners.map(|[a, b, c]| dot(a, cross(b, c)) / 6.).sum()
}

/// Checks what holds for every mesh, and measures the rest in the given unit of length.
#[track_caller]
pub fn audit_in(mesh: &Mesh, unit: f64) -> Audit {
    let bits = |vertex: u32| mesh.positions[vertex as usize].map(f64::to_bits);
    for (vertex, &first) in (0..).zip(&mesh.welded) {
        assert!(first <= vertex && mesh.welded[first as usize] == first);
        assert_eq!(bits(vertex), bits(first));
    }
    for face in &mesh.faces {
        mesh.normals[face.vertices.clone()].iter().for_each(|&n| assert_near(dot(n, n), 1., 1e-14));
        let mut used = mesh.triangles[face.triangles.clone()].iter().flatten();
        assert!(used.all(|&vertex| face.vertices.contains(&(vertex as usize))));
    }
    assert_eq!(mesh.faces.iter().map(|face| face.triangles.len()).sum::<usize>(), mesh.triangles.len());

    let mut audit = Audit { area: 0., volume: 0., open_edges: 0, clashes: 0, backward: 0, euler: 0 };
    let mut edges = HashMap::<_, Vec<bool>>::new();
    let between = |a: u32, b: u32| {
        [0, 1, 2].map(|c| (mesh.positions[b as usize][c] - mesh.positions[a as usize][c]) / unit)
    };
    for &[a, b, c] in &mesh.triangles {
        let twice_area = cross(between(a, b), between(a, c));
        // A tiny hole has tiny triangles, so it is the height that must be more than rounding.
        let base = [between(a, b), between(a, c)].map(|side| dot(side, side));
        assert!(
            dot(twice_area, twice_area) > 1e-26 * base[0].max(base[1]),
            "triangle {:?} has no area",
            [a, b, c]
        );
        audit.area += dot(twice_area, twice_area).sqrt() / 2.;
        audit.volume += dot(twice_area, between(0, a)) / 6.;
        let facing: f64 = [a, b, c].iter().map(|&k| dot(twice_area, mesh.normals[k as usize])).sum();
        audit.backward += usize::from(facing <= 0.);
        for [p, q] in [[a, b], [b, c], [c, a]].map(|ends| ends.map(bits)) {
            edges.entry([p.min(q), p.max(q)]).or_default().push(p < q);
        }
    }
    audit.open_edges = edges.values().filter(|uses| uses.len() == 1).count();
    audit.clashes = edges.values().filter(|uses| matches!(uses[..], [a, b] if a == b)).count();
    let vertices: HashSet<_> = edges.keys().flatten().collect();
    audit.euler = (vertices.len() + mesh.triangles.len()) as i64 - edges.len() as i64;
    assert_eq!(mesh.open_edges, audit.open_edges);
    audit
}

/// The same, for a mesh that must also be wound consistently and as its normals say.
#[track_caller]
pub fn sound_in(mesh: &Mesh, unit: f64) -> Audit {
    let audit = audit_in(mesh, unit);
    assert_eq!((audit.clashes, audit.backward), (0, 0), "{audit:?}");
    audit
}

#[track_caller]
pub fn sound(mesh: &Mesh) -> Audit {
    sound_in(mesh, 1.)
}

pub fn flips(mesh: &Mesh) -> Vec<bool> {
    mesh.faces.iter().map(|face| face.flipped).collect()
}
