//! Times the compute passes beside a shader that only fills the same buffers, and beside the CPU and an upload.
//!
//! `cargo bench -p evalmesh-wgpu [-- NAME…]` runs the rows whose names contain a NAME, or all of them.

mod fill;
mod stopwatch;

use anyhow::{Context, Result, ensure};
use evalmesh::bezier::{Grid, Output, Patch};
use evalmesh_wgpu::{Attributes, Batch, Budget, Evaluator, GridMesh, Vertex, View, ViewMesh};
use glam::Vec3;
use glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};

use self::stopwatch::{download, on_device, on_host};

/// The vertices of a large batch: 805 MB, far more than any cache.
const LARGE: usize = 1 << 25;

#[derive(Clone, Copy)]
enum Kind {
    Polynomial(usize),
    Rational(usize),
    /// Orders from 2 to 6 along each axis, and every other patch rational.
    Mixed,
    /// Bicubic, and one in four has a pole, as in the teapot.
    Poles,
    /// Bicubic, with texture coordinates and colours.
    Mapped,
}

fn main() -> Result<()> {
    let names = Vec::from_iter(std::env::args().skip(1).filter(|argument| argument != "--bench"));
    let wanted = |name: &str| names.is_empty() || names.iter().any(|part| name.contains(part));
    let gpu = pollster::block_on(device())?;
    let adapter = gpu.device().adapter_info();
    println!("{} ({:?}, {:?}, {})", adapter.name, adapter.device_type, adapter.backend, adapter.driver_info);
    if adapter.device_type == wgpu::DeviceType::Cpu {
        println!("This is a software adapter, so these are not GPU figures.");
    }

    println!("\nFixed grids. Rates are in millions of vertices a second, and times in microseconds.");
    println!(
        "{:22}{:>9}{:>12}{:>9}{:>9}{:>7}{:>12}{:>9}",
        "", "patches", "time", "rate", "fill", "share", "CPU+upload", "update"
    );
    let bicubic = Kind::Polynomial(4);
    let mut rows = Vec::new();
    rows.extend([4, 8, 16, 64, 256].map(|segments| ("bicubic", bicubic, segments, None)));
    rows.extend([4, 16, 64, 256].map(|segments| ("small", bicubic, segments, Some(32))));
    rows.extend([16, 64].map(|segments| ("poles", Kind::Poles, segments, None)));
    rows.extend([
        ("small poles", Kind::Poles, 16, Some(32)),
        ("biquadratic", Kind::Polynomial(3), 64, None),
        ("rational", Kind::Rational(4), 64, None),
        ("rational order 8", Kind::Rational(8), 64, None),
        ("order 16", Kind::Polynomial(16), 64, None),
        ("order 64", Kind::Polynomial(64), 256, None),
        ("mixed", Kind::Mixed, 16, None),
        ("mapped", Kind::Mapped, 64, None),
    ]);
    for (name, kind, segments, count) in rows {
        let name = format!("{name} {segments}");
        if wanted(&name) {
            let count = count.unwrap_or(LARGE / (segments + 1_usize).pow(2));
            grid_row(&gpu, &name, kind, segments, count)?;
        }
    }

    println!("\nBy the view, at 3840 by 2160 pixels, with the indices and the choice of levels.");
    println!("{:22}{:>9}{:>12}{:>9}{:>11}{:>11}", "", "patches", "time", "rate", "vertices", "budget");
    for (count, tolerance, budget) in [
        (32, 0.25, 1 << 18),
        (1024, 0.25, 1 << 20),
        (1024, 0.01, 1 << 24),
        (102_400, 0.25, 1 << 22),
        (102_400, 0.05, 1 << 24),
    ] {
        let name = format!("view {tolerance} px");
        if wanted(&name) {
            view_row(&gpu, &name, count, tolerance, budget)?;
        }
    }
    Ok(())
}

async fn device() -> Result<Evaluator> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let power_preference = wgpu::PowerPreference::HighPerformance;
    let adapter = instance
        .request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..Default::default() })
        .await?;
    let descriptor =
        wgpu::DeviceDescriptor { required_features: wgpu::Features::TIMESTAMP_QUERY, ..Default::default() };
    let (device, queue) = adapter.request_device(&descriptor).await?;
    Ok(Evaluator::new(&device, &queue)?)
}

/// Bumpy unit squares, side by side in a square field.
fn patches(kind: Kind, count: usize) -> Result<Vec<Patch>> {
    let (mut random, width) = (fastrand::Rng::with_seed(1), count.isqrt());
    let patch = |k: usize| {
        let ([m, n], rational) = match kind {
            Kind::Polynomial(order) => ([order; 2], false),
            Kind::Rational(order) => ([order; 2], true),
            Kind::Mixed => ([random.usize(2..=6), random.usize(2..=6)], k % 2 == 1),
            Kind::Poles | Kind::Mapped => ([4; 2], false),
        };
        let mut points = Vec::from_iter((0..m * n).map(|p| {
            let (x, y) = ((p / n) as f32 / (m - 1) as f32, (p % n) as f32 / (n - 1) as f32);
            [(k / width) as f32 + x, (k % width) as f32 + y, random.f32() / m as f32]
        }));
        if matches!(kind, Kind::Poles) && k.is_multiple_of(4) {
            let pole = points[1];
            points[..n].fill(pole);
        }
        let weights = Vec::from_iter((0..m * n).map(|_| 0.9 + 0.2 * random.f32()));
        if rational { Patch::rational([m, n], &points, &weights) } else { Patch::new([m, n], &points) }
    };
    Ok((0..count).map(patch).collect::<Result<_, _>>()?)
}

fn grid_row(gpu: &Evaluator, name: &str, kind: Kind, segments: usize, count: usize) -> Result<()> {
    let patches = patches(kind, count)?;
    let mapped = matches!(kind, Kind::Mapped);
    let mut batch =
        Batch::with_attributes(gpu, &patches, Attributes { texture_coordinates: mapped, colors: mapped })?;
    let mesh = GridMesh::new(&batch, [segments as u32; 2])?;
    let time = on_device(gpu, |encoder| {
        mesh.record(encoder);
        Ok(())
    })?;
    check(gpu, &mesh, &patches[count - 1], segments)?;
    let fill = fill::time(gpu, mesh.geometry())?;
    let update = on_host(gpu, || Ok(batch.update(0, &patches)?))?;

    // On all of the CPU's threads, a page at a time, as positions and then normals.
    let mut grid = Grid::uniform(segments, segments)?;
    let (pages, each) = (mesh.geometry().pages(), grid.len());
    let mut memory = vec![[0.; 3]; pages[0].vertices.size() as usize / 12];
    let cpu = on_host(gpu, || {
        for (page, patches) in pages.iter().zip(patches.chunks(memory.len() / 2 / each)) {
            let memory = &mut memory[..2 * each * patches.len()];
            let (positions, normals) = memory.split_at_mut(each * patches.len());
            Patch::eval_grids(patches, &mut grid, Output::new().positions(positions).normals(normals))?;
            gpu.queue().write_buffer(&page.vertices, 0, bytemuck::cast_slice(memory));
        }
        Ok(())
    })?;

    let rate = |seconds: f64| (count * each) as f64 / seconds / 1e6;
    let (share, rates) = (100. * fill / time, [time, fill, cpu].map(rate));
    let (time, update) = (time * 1e6, update * 1e6);
    println!(
        "{name:22}{count:9}{time:12.1}{:9.0}{:9.0}{share:6.0}%{:12.0}{update:9.0}",
        rates[0], rates[1], rates[2]
    );
    Ok(())
}

/// Compares the mesh's last patch with the CPU's.
fn check(gpu: &Evaluator, mesh: &GridMesh, patch: &Patch, segments: usize) -> Result<()> {
    let (positions, normals) = patch.grid(segments, segments)?;
    let buffer = &mesh.geometry().pages().last().context("no pages")?.vertices;
    let found: Vec<Vertex> = download(gpu, buffer.slice(buffer.size() - 24 * positions.len() as u64..))?;
    for (k, (&position, normal)) in positions.iter().zip(normals).enumerate() {
        let vertex =
            found[mesh.vertex_of([k / (segments + 1), k % (segments + 1)].map(|i| i as u32)) as usize];
        let size = Vec3::from(position).length().max(1.);
        ensure!(Vec3::from(vertex.position).distance(position.into()) < 1e-5 * size, "position {k} is wrong");
        ensure!(Vec3::from(vertex.normal).distance(normal.into()) < 1e-2, "normal {k} is wrong");
    }
    Ok(())
}

fn view_row(gpu: &Evaluator, name: &str, count: usize, tolerance: f32, budget: u32) -> Result<()> {
    let batch = Batch::new(gpu, &patches(Kind::Polynomial(4), count)?)?;
    let mesh = ViewMesh::new(&batch, Budget { vertices: budget, max_level: 1024 })?;
    let width = count.isqrt() as f32;
    let camera = look_at_mat4(width * Vec3::new(-0.1, -0.1, 0.5), width * Vec3::new(0.4, 0.4, 0.), Vec3::Z);
    let clip_from_model = (perspective(1., 16. / 9., 0.1, 1e4) * camera).to_cols_array_2d();
    let view = View { clip_from_model, size: [3840, 2160], tolerance };
    let time = on_device(gpu, |encoder| Ok(mesh.record(encoder, &view)?))?;
    let outcome = mesh.outcome().wait()?;
    ensure!(!outcome.coarsened, "the budget is too small for {name}");
    let (time, vertices) = (time * 1e6, outcome.vertices);
    println!("{name:22}{count:9}{time:12.1}{:9.0}{vertices:11}{budget:11}", f64::from(vertices) / time);
    Ok(())
}
