//! Meshes a file on the GPU, with no window, and writes what comes back.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use evalmesh::mesh::{FaceRange, Mesh};
use evalmesh_io::{OutputFormat, WriteOptions};
use evalmesh_wgpu::{Attributes, Batch, Evaluator, GridMesh, Readback};

/// Meshes the untrimmed surfaces of a file on the GPU
#[derive(Parser)]
struct Arguments {
    /// Any file that `evalmesh mesh` reads
    file: PathBuf,
    /// The segments each way on every Bézier patch
    n: u32,
    /// A .ply file, or .glb, .obj or .stl
    out: PathBuf,
}

fn main() -> Result<()> {
    let Arguments { file, n, out } = Arguments::parse();
    OutputFormat::from_path(&out)?;
    let document = evalmesh_io::read(&file)?;
    document.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let model = document.model;
    ensure!(!model.faces.is_empty(), "{} has no curved surfaces", file.display());
    if !model.curves.is_empty() || !model.facets.is_empty() {
        eprintln!(
            "warning: only surfaces are meshed here; `evalmesh mesh` takes the file's curves and polygons too"
        );
    }

    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let gpu = pollster::block_on(Evaluator::headless(&instance))?;
    let colors = model.faces.iter().any(|face| face.color.is_some() || face.tint.is_some());
    let batch = Batch::with_attributes(&gpu, &model.faces, Attributes { texture_coordinates: true, colors })?;
    let grid = GridMesh::new(&batch, [n, n])?;

    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    grid.record(&mut encoder);
    gpu.queue().submit([encoder.finish()]);
    let mesh = mesh_of(grid.geometry().read().wait()?);

    let options = WriteOptions::default().with_source_unit(model.unit);
    evalmesh_io::write(&out, &mesh, &options).context("the mesh was not written")?;
    let (vertices, triangles, adapter) =
        (mesh.positions.len(), mesh.triangles.len(), gpu.device().adapter_info().name);
    println!("{}: {vertices} vertices and {triangles} triangles, from {adapter}", out.display());
    Ok(())
}

fn mesh_of(copy: Readback) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.positions = copy.vertices.iter().map(|vertex| vertex.position.map(f64::from)).collect();
    mesh.normals = copy.vertices.iter().map(|vertex| vertex.normal.map(f64::from)).collect();
    mesh.texture_coordinates = copy.texture_coordinates.iter().map(|st| st.map(f64::from)).collect();
    mesh.colors = copy.colors.iter().map(|color| color.map(f64::from)).collect();
    mesh.welded = (0..copy.vertices.len() as u32).collect();
    // A rasteriser ignores the triangles that collapse at a pole, but a file is better without them.
    mesh.triangles = copy.triangles;
    mesh.triangles.retain(|corners| {
        let [a, b, c] = corners.map(|k| copy.vertices[k as usize].position);
        a != b && b != c && c != a
    });
    let mut face = FaceRange::default();
    (face.vertices, face.triangles) = (0..mesh.positions.len(), 0..mesh.triangles.len());
    mesh.faces.push(face);
    mesh
}
