//! The caller's device, and the shaders compiled for it.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

use bytemuck::Pod;
use evalmesh::bezier::MAX_ORDER;
use wgpu::{Buffer, BufferUsages, ComputePipeline, Device, Queue};

use crate::Error;
use crate::kernel::{GROUP, Kernel};

/// Evaluators on one device. Keep one, or clones of it: each shader is compiled when it is first needed, and kept.
#[derive(Clone, Debug)]
pub struct Evaluator {
    pub(crate) device: Device,
    pub(crate) queue: Queue,
    pub(crate) binomials: Buffer,
    /// The most bytes in a buffer that is bound whole.
    pub(crate) max_bytes: u64,
    /// The most threads of one dispatch.
    pub(crate) max_threads: u64,
    pipelines: Arc<Mutex<HashMap<Kernel, ComputePipeline>>>,
}

impl Evaluator {
    /// Works with your device and its queue. It needs no features, and no limits above WebGPU's defaults.
    pub fn new(device: &Device, queue: &Queue) -> Result<Self, Error> {
        let limits = device.limits();
        let max_bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(1 << 31);
        let threads = limits.max_compute_invocations_per_workgroup.min(limits.max_compute_workgroup_size_x);
        for (limit, found, needed) in [
            ("number of threads in a workgroup", threads.into(), GROUP.into()),
            ("number of storage buffers", limits.max_storage_buffers_per_shader_stage.into(), 6),
            ("number of workgroups", limits.max_compute_workgroups_per_dimension.into(), 16),
            ("largest storage buffer", max_bytes, 1 << 17),
        ] {
            if found < needed {
                return Err(Error::Unsupported { limit, found, needed });
            }
        }
        let table = binomials();
        let evaluator = Self {
            device: device.clone(),
            queue: queue.clone(),
            binomials: buffer(device, "binomials", size_of_val(&*table) as u64, BufferUsages::STORAGE)?,
            max_bytes,
            max_threads: (u64::from(limits.max_compute_workgroups_per_dimension) * u64::from(GROUP))
                .min(1 << 31),
            pipelines: Arc::default(),
        };
        evaluator.write(&evaluator.binomials, 0, &table)?;
        Ok(evaluator)
    }

    /// Asks for the fastest adapter and a device with default limits, for a program that has none of its own.
    pub async fn headless(instance: &wgpu::Instance) -> Result<Self, Error> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter =
            instance.request_adapter(&options).await.map_err(|e| Error::NoAdapter(e.to_string()))?;
        let request = adapter.request_device(&wgpu::DeviceDescriptor::default());
        let (device, queue) = request.await.map_err(|e| Error::NoDevice(e.to_string()))?;
        Self::new(&device, &queue)
    }

    /// The device that it works with.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The device's queue.
    pub fn queue(&self) -> &Queue {
        &self.queue
    }

    /// A buffer of zeros that can be copied to and from.
    pub(crate) fn buffer(&self, label: &str, size: u64, usage: BufferUsages) -> Result<Buffer, Error> {
        buffer(&self.device, label, size, usage)
    }

    pub(crate) fn buffer_of<T: Pod>(
        &self,
        label: &str,
        data: &[T],
        usage: BufferUsages,
    ) -> Result<Buffer, Error> {
        let buffer = self.buffer(label, size_of_val(data) as u64, usage)?;
        self.write(&buffer, 0, data).map(|()| buffer)
    }

    /// Writes through the queue, from item `first` on. That is also how a lost device shows, as a device has only
    /// one callback for it, and that is the caller's.
    pub(crate) fn write<T: Pod>(&self, buffer: &Buffer, first: usize, data: &[T]) -> Result<(), Error> {
        let Some(size) = wgpu::BufferSize::new(size_of_val(data) as u64) else { return Ok(()) };
        let offset = (first * size_of::<T>()) as u64;
        let view = allocating(&self.device, || self.queue.write_buffer_with(buffer, offset, size))?;
        view.ok_or(Error::DeviceLost)?.copy_from_slice(bytemuck::cast_slice(data));
        Ok(())
    }

    pub(crate) fn pipeline(&self, kernel: Kernel) -> ComputePipeline {
        let mut pipelines = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        pipelines.entry(kernel).or_insert_with(|| self.compile(kernel)).clone()
    }

    fn compile(&self, kernel: Kernel) -> ComputePipeline {
        let label = format!("evalmesh {kernel:?}");
        let source = wgpu::ShaderSource::Wgsl(kernel.source().into());
        let descriptor = wgpu::ShaderModuleDescriptor { label: Some(&label), source };
        // wgpu would give each loop a counter of its own, which adds a fifth to the instructions of the sums.
        let checks =
            wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..wgpu::ShaderRuntimeChecks::checked() };
        #[allow(unsafe_code)]
        // SAFETY: The shaders are ours, and each of their loops ends. All other checks are kept.
        let module = unsafe { self.device.create_shader_module_trusted(descriptor, checks) };
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(&label),
            layout: None,
            module: &module,
            entry_point: None,
            // Our shaders write workgroup memory before they read it.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        })
    }
}

fn buffer(device: &Device, label: &str, size: u64, usage: BufferUsages) -> Result<Buffer, Error> {
    let label = format!("evalmesh {label}");
    let usage = usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
    let descriptor = wgpu::BufferDescriptor { label: Some(&label), size, usage, mapped_at_creation: false };
    allocating(device, || device.create_buffer(&descriptor))
}

/// Catches a refusal of memory. A browser tells of one only later, to the device's own handler of errors.
pub fn allocating<T>(device: &Device, make: impl FnOnce() -> T) -> Result<T, Error> {
    if cfg!(target_family = "wasm") {
        return Ok(make());
    }
    let scope = device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
    let made = make();
    match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(Some(_)) => Err(Error::OutOfMemory),
        _ => Ok(made),
    }
}

/// Pascal's triangle, each number with the one above and to its left.
fn binomials() -> Vec<[f32; 2]> {
    let (mut table, mut row) = (Vec::new(), [0_u64; MAX_ORDER + 1]);
    row[1] = 1;
    table.push([1., 0.]);
    for order in 2..=MAX_ORDER {
        table.extend(row.windows(2).take(order).map(|above| [(above[0] + above[1]) as f32, above[0] as f32]));
        (1..=order).rev().for_each(|i| row[i] += row[i - 1]);
    }
    table
}
