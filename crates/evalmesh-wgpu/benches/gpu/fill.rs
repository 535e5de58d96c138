//! The limit: a shader that only writes, 16 bytes to a thread, over the same vertex buffers.

use anyhow::Result;
use evalmesh_wgpu::{Evaluator, Geometry};

use crate::stopwatch::on_device;

const SHADER: &str = "
    @group(0) @binding(0) var<storage, read_write> rows: array<vec4u>;

    @compute @workgroup_size(256)
    fn main(@builtin(global_invocation_id) id: vec3u) {
        if id.x < arrayLength(&rows) {
            rows[id.x] = id.x * vec4u(0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f);
        }
    }";

pub fn time(gpu: &Evaluator, geometry: &Geometry) -> Result<f64> {
    let device = gpu.device();
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let layout = &pipeline.get_bind_group_layout(0);
    let pages = Vec::from_iter(geometry.pages().iter().map(|page| {
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: page.vertices.as_entire_binding() }];
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
        (bindings, page.vertices.size().div_ceil(16 * 256) as u32)
    }));
    on_device(gpu, |encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        for (bindings, groups) in &pages {
            pass.set_bind_group(0, bindings, &[]);
            pass.dispatch_workgroups(*groups, 1, 1);
        }
        Ok(())
    })
}
