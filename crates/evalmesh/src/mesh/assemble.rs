//! Evaluating filled panels straight into one mesh, and making their shared points one.

use super::edge::{Border, Edges, Shared, settled};
use super::fill::Filling;
use super::indexed::Vertices;
use super::job::Job;
use super::panel::{FITS, Panel};
use super::vector::Vector;
use super::{Error, Mesh, work};
use crate::bezier::Output;

/// The mesh of the faces, followed by room for so many `more` vertices.
pub fn assemble(job: &Job<'_>, edges: &Edges, fillings: &[Filling], more: usize) -> Result<Mesh, Error> {
    let (topology, sizes) =
        (job.topology, fillings.iter().map(|filling| [filling.uv.len(), filling.triangles.len()]));
    let mut mesh =
        Mesh::with_room(job.model, topology.panels.iter().map(|panel| panel.face).zip(sizes), more)?;
    let (mut vertices, mut triangles) = Vertices::of(&mut mesh);
    let jobs = topology.panels.iter().zip(fillings).map(|(panel, filling)| {
        (
            panel,
            filling,
            vertices.take(filling.uv.len()),
            triangles.split_off_mut(..filling.triangles.len()).unwrap_or_default(),
        )
    });
    work::map(
        jobs,
        job.least(fillings.len()).saturating_mul(2),
        &mut (),
        |(), (panel, filling, out, triangles)| {
            let output = Output::new().positions(out.positions).normals(out.normals);
            panel.surface.get().eval_points(&filling.uv, output).expect(FITS);
            out.fractions
                .iter_mut()
                .zip(&filling.uv)
                .for_each(|(fraction, &uv)| *fraction = panel.in_face(uv));
            out.welded.iter_mut().zip(out.first as u32..).for_each(|(welded, vertex)| *welded = vertex);
            let corners = triangles.as_flattened_mut().iter_mut().zip(filling.triangles.as_flattened());
            corners.for_each(|(corner, local)| *corner = out.first as u32 + local);
        },
    );

    // The shared points are numbered: the corners, and then the cuts of each edge.
    let (mut starts, mut count) = (Vec::with_capacity(topology.sides.len()), topology.corner_count());
    for (index, side) in topology.sides.iter().enumerate() {
        starts.push(count);
        count += if side.edge == index { edges.len(index) } else { 0 };
    }
    let number = |shared| match shared {
        Shared::Corner(corner) => corner as usize,
        Shared::Cut { edge, index } => starts[edge as usize] + index as usize,
    };
    let (mut firsts, mut first) = (vec![u32::MAX; count], 0);
    let agreed = if job.is_alone { agreed_points(job, edges) } else { Vec::new() };
    for filling in fillings {
        for (vertex, &shared) in (first..).zip(&filling.shared) {
            let number = number(shared);
            firsts[number] = firsts[number].min(vertex as u32);
            let point = mesh.positions[firsts[number] as usize];
            mesh.welded[vertex] = firsts[number];
            mesh.positions[vertex] = match shared {
                _ if !job.is_alone => point,
                Shared::Cut { edge, index } => {
                    agreed[edge as usize].get(index as usize).copied().unwrap_or(point)
                }
                Shared::Corner(_) => settled(point),
            };
        }
        first += filling.uv.len();
    }
    let skirts = edges.skirts.iter().map(|skirt| skirt.map(|shared| firsts[number(shared)]));
    mesh.triangles.extend(skirts.filter(|&[a, b, c]| a != b && ![a, b, c].contains(&u32::MAX)));

    // Gaps, coarse lattices and loops that touch can all make or unmake edges, and an open side's chord can be another
    // edge too. Then only the triangles tell.
    let open = (0..topology.sides.len()).filter(|&side| topology.is_open(side));
    let open = open.map(|side| edges.len(side) + 1).sum();
    let is_plain = |(panel, &moved): (&Panel<'_>, &f64)| panel.is_rectangle && moved == 0.;
    mesh.open_edges = if job.is_alone
        || open == 0
            && job.gauge.lattice.is_none()
            && topology.panels.iter().zip(&topology.moved).all(is_plain)
    {
        open
    } else {
        let is_shared =
            fillings.iter().flat_map(|filling| (0..filling.uv.len()).map(|k| k < filling.shared.len()));
        let is_shared = Vec::from_iter(is_shared);
        mesh.count_unpaired(mesh.edges().filter(|&[a, b]| is_shared[a] && is_shared[b]))
    };
    Ok(mesh)
}

/// For each edge on a border, the points at its cuts that a neighbour will have too.
fn agreed_points(job: &Job<'_>, edges: &Edges) -> Vec<Vec<Vector>> {
    let sides = job.topology.sides.iter().enumerate();
    Vec::from_iter(sides.map(|(index, side)| {
        let is_cut = side.edge == index && edges.len(index) > 0;
        let border = is_cut.then(|| Border::new(&job.topology.panels[side.panel], &side.path)).flatten();
        border.map_or(Vec::new(), |border| border.points(edges.cuts(job.topology, index).map(|cut| cut.0)))
    }))
}
