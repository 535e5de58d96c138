//! Devices, and checks on what comes back from them.

use std::collections::HashMap;
use std::sync::LazyLock;

use evalmesh_wgpu::{Batch, Evaluator, GridMesh, Outcome, Readback, Shape, Vertex, View, ViewMesh};
use glam::Vec3;
use glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};

/// The device that most tests share, with WebGPU's default limits.
pub static GPU: LazyLock<Evaluator> = LazyLock::new(|| {
    pollster::block_on(Evaluator::headless(&INSTANCE))
        .expect("these tests need an adapter, such as Mesa's lavapipe")
});
static INSTANCE: LazyLock<wgpu::Instance> = LazyLock::new(wgpu::Instance::default);

pub fn device_with(required_limits: wgpu::Limits) -> (wgpu::Device, wgpu::Queue) {
    let power_preference = wgpu::PowerPreference::HighPerformance;
    let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    let adapter = pollster::block_on(INSTANCE.request_adapter(&options)).unwrap();
    pollster::block_on(
        adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }),
    )
    .unwrap()
}

pub fn run_grid(gpu: &Evaluator, mesh: &GridMesh) -> Readback {
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    mesh.record(&mut encoder);
    gpu.queue().submit([encoder.finish()]);
    mesh.geometry().read().wait().unwrap()
}

pub fn run_view(gpu: &Evaluator, mesh: &ViewMesh, view: &View) -> (Readback, Outcome) {
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    mesh.record(&mut encoder, view).unwrap();
    gpu.queue().submit([encoder.finish()]);
    (mesh.geometry().read().wait().unwrap(), mesh.outcome().wait().unwrap())
}

pub fn on_grid(shapes: &[impl Shape], segments: [u32; 2]) -> (GridMesh, Readback) {
    let mesh = GridMesh::new(&Batch::new(&GPU, shapes).unwrap(), segments).unwrap();
    let copy = run_grid(&GPU, &mesh);
    (mesh, copy)
}

/// Where each patch's vertices are, in the CPU's order.
pub fn cpu_order(mesh: &GridMesh, [m, n]: [u32; 2]) -> Vec<usize> {
    (0..=m).flat_map(|i| (0..=n).map(move |j| mesh.vertex_of([i, j]) as usize)).collect()
}

/// Each patch's vertices, in the CPU's order.
pub fn grids(shapes: &[impl Shape], segments: [u32; 2]) -> Vec<Vec<Vertex>> {
    let (mesh, copy) = on_grid(shapes, segments);
    let order = cpu_order(&mesh, segments);
    copy.vertices.chunks(order.len()).map(|patch| order.iter().map(|&k| patch[k]).collect()).collect()
}

pub fn view_from(eye: Vec3, target: Vec3, tolerance: f32) -> View {
    let matrix = perspective(0.9, 4. / 3., 0.1, 100.) * look_at_mat4(eye, target, Vec3::Z);
    View { clip_from_model: matrix.to_cols_array_2d(), size: [640, 480], tolerance }
}

pub fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    Vec3::from(a).distance(b.into())
}

/// How many more edges run one way than the other between two places, summed. Places must agree bit for bit.
pub fn open_edges(mesh: &Readback) -> usize {
    let mut balance = HashMap::<_, isize>::new();
    for triangle in &mesh.triangles {
        let places = triangle.map(|k| mesh.vertices[k as usize].position.map(f32::to_bits));
        for (a, b) in [0, 1, 2].map(|k| (places[k], places[(k + 1) % 3])) {
            *balance.entry((a.min(b), a.max(b))).or_default() += a.cmp(&b) as isize;
        }
    }
    balance.values().map(|excess| excess.unsigned_abs()).sum()
}

/// The triangles by their corners' bits, in an order that does not depend on the buffers'.
pub fn sorted_triangles(mesh: &Readback) -> Vec<[[u32; 6]; 3]> {
    let bits = |k: u32| bytemuck::cast::<_, [u32; 6]>(mesh.vertices[k as usize]);
    let mut triangles = Vec::from_iter(mesh.triangles.iter().map(|corners| corners.map(bits)));
    triangles.sort_unstable();
    triangles
}
