//! A list of dispatches that is built once, with its bindings, and replayed for each frame.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use wgpu::{BindGroup, Buffer, BufferUsages, CommandEncoder, ComputePipeline};

use crate::batch::Chunk;
use crate::kernel::{GROUP, Kernel, Slot};
use crate::{Error, Evaluator};

/// What one dispatch is to do. `shaders/common/net.wgsl` explains it.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Work {
    pub begin: u32,
    pub end: u32,
    pub base: u32,
    pub first_patch: u32,
    pub lanes: u32,
    pub page_end: u32,
    pub segments: [u32; 2],
}

impl Work {
    /// Visits these entries of a chunk's directory.
    pub fn on(self, chunk: &Chunk, entries: Range<usize>) -> Self {
        Self {
            begin: entries.start as u32,
            end: entries.end as u32,
            base: chunk.patches.start as u32,
            ..self
        }
    }
}

/// The buffer for each slot that has one so far.
#[derive(Default)]
pub struct Bindings([Option<Buffer>; Slot::Page as usize + 1]);

impl Bindings {
    pub fn set(&mut self, slot: Slot, buffer: &Buffer) {
        self.0[slot as usize] = Some(buffer.clone());
    }

    pub fn set_chunk(&mut self, chunk: &Chunk) {
        self.set(Slot::Nets, &chunk.nets);
        self.set(Slot::Directory, &chunk.directory);
    }
}

#[derive(Debug)]
struct Dispatch {
    pipeline: ComputePipeline,
    bindings: BindGroup,
    groups: u32,
}

#[derive(Debug, Default)]
pub struct Program(Vec<Dispatch>);

impl Program {
    pub fn push(
        &mut self,
        evaluator: &Evaluator,
        bindings: &mut Bindings,
        kernel: Kernel,
        work: Work,
        threads: u64,
    ) -> Result<(), Error> {
        bindings.set(Slot::Work, &evaluator.buffer_of("work", &[work], BufferUsages::UNIFORM)?);
        bindings.set(Slot::Binomials, &evaluator.binomials);
        let pipeline = evaluator.pipeline(kernel);
        let entries = kernel.slots().map(|slot| wgpu::BindGroupEntry {
            binding: slot as u32,
            resource: bindings.0[slot as usize]
                .as_ref()
                .expect("each slot is set before its use")
                .as_entire_binding(),
        });
        let bindings = evaluator.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("evalmesh"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &Vec::from_iter(entries),
        });
        self.0.push(Dispatch { pipeline, bindings, groups: threads.div_ceil(GROUP.into()) as u32 });
        Ok(())
    }

    /// Records one compute pass.
    pub fn record(&self, encoder: &mut CommandEncoder) {
        let descriptor = wgpu::ComputePassDescriptor { label: Some("evalmesh"), timestamp_writes: None };
        let mut pass = encoder.begin_compute_pass(&descriptor);
        for dispatch in &self.0 {
            pass.set_pipeline(&dispatch.pipeline);
            pass.set_bind_group(0, &dispatch.bindings, &[]);
            pass.dispatch_workgroups(dispatch.groups, 1, 1);
        }
    }
}
