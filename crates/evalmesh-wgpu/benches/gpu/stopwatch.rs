//! Timing work on the device by timestamp queries, and on the host by the clock.

use std::sync::mpsc::channel;
use std::time::Instant;

use anyhow::Result;
use evalmesh_wgpu::Evaluator;
use wgpu::{BufferSlice, BufferUsages, CommandEncoder};

/// Each figure is the best of so many.
const TRIES: usize = 7;

/// The seconds that the device takes for what `record` records, as one of several frames in a row.
pub fn on_device(gpu: &Evaluator, record: impl Fn(&mut CommandEncoder) -> Result<()>) -> Result<f64> {
    let device = gpu.device();

    let query_set = device.create_query_set(&wgpu::QuerySetDescriptor {
        label: None,
        ty: wgpu::QueryType::Timestamp,
        count: 2,
    });
    let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
    let stamps = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 16,
        usage,
        mapped_at_creation: false,
    });
    let stamp = |encoder: &mut CommandEncoder, index: u32| {
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &query_set,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
    };
    let time = |frames: u32| {
        let mut encoder = device.create_command_encoder(&Default::default());
        stamp(&mut encoder, 0);
        (0..frames).try_for_each(|_| record(&mut encoder))?;
        stamp(&mut encoder, 1);
        encoder.resolve_query_set(&query_set, 0..2, &stamps, 0);
        gpu.queue().submit([encoder.finish()]);
        let ticks: Vec<u64> = download(gpu, stamps.slice(..))?;
        Ok((ticks[1] - ticks[0]) as f64 * f64::from(gpu.queue().get_timestamp_period()) * 1e-9
            / f64::from(frames))
    };
    // A slow frame needs no company to hide the cost of the timestamps.
    let frames = if time(1)?.min(time(1)?) < 0.01 { 20 } else { 1 };
    best(|| time(frames))
}

/// The seconds from the start of `work` until the device has finished what that queued.
pub fn on_host(gpu: &Evaluator, mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    best(|| {
        let start = Instant::now();
        work()?;
        gpu.queue().submit([]);
        gpu.device().poll(wgpu::PollType::wait_indefinitely())?;
        Ok(start.elapsed().as_secs_f64())
    })
}

fn best(mut time: impl FnMut() -> Result<f64>) -> Result<f64> {
    (0..TRIES).try_fold(f64::INFINITY, |least, _| Ok(least.min(time()?)))
}

pub fn download<T: bytemuck::Pod + Send>(gpu: &Evaluator, slice: BufferSlice<'_>) -> Result<Vec<T>> {
    let (sender, receiver) = channel();
    wgpu::util::DownloadBuffer::read_buffer(gpu.device(), gpu.queue(), &slice, move |bytes| {
        _ = sender.send(bytes.map(|bytes| bytemuck::pod_collect_to_vec(&bytes)));
    });
    gpu.device().poll(wgpu::PollType::wait_indefinitely())?;
    Ok(receiver.recv()??)
}
