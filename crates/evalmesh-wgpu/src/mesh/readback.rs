//! Reading buffers back, without waiting for the GPU unless asked to.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use wgpu::util::DownloadBuffer;
use wgpu::{BufferSlice, Device};

use super::{Draw, Geometry, Vertex};
use crate::evaluator::allocating;
use crate::{Error, Evaluator};

/// The contents of each buffer that was read.
type Words = Vec<Vec<u32>>;

/// Something on its way back from the device.
pub struct Pending<T> {
    device: Device,
    receivers: Vec<Receiver<Result<Vec<u32>, Error>>>,
    words: Words,
    finish: Box<dyn Fn(&Words) -> T + Send + Sync>,
}

/// A copy of a mesh, with its pages joined.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Readback {
    /// The positions and normals.
    pub vertices: Vec<Vertex>,
    /// One for each vertex, or none.
    pub texture_coordinates: Vec<[f32; 2]>,
    /// One for each vertex, or none.
    pub colors: Vec<[f32; 4]>,
    /// At a pole, some have two corners in one place.
    pub triangles: Vec<[u32; 3]>,
}

impl<T> Pending<T> {
    pub(super) fn new(
        evaluator: &Evaluator,
        slices: Vec<BufferSlice<'_>>,
        finish: impl Fn(&Words) -> T + Send + Sync + 'static,
    ) -> Self {
        let Evaluator { device, queue, .. } = evaluator;
        let start = |slice: &BufferSlice<'_>| {
            let (sender, receiver) = channel();
            let arrived = sender.clone();
            let started = allocating(device, || {
                DownloadBuffer::read_buffer(device, queue, slice, move |bytes| {
                    let words = bytes.map(|bytes| bytemuck::pod_collect_to_vec(&bytes));
                    // Nobody may be waiting any more.
                    _ = arrived.send(words.map_err(|_| Error::DeviceLost));
                });
            });
            if let Err(error) = started {
                _ = sender.send(Err(error));
            }
            receiver
        };
        let receivers = slices.iter().map(start).collect();
        Self { device: device.clone(), receivers, words: Vec::new(), finish: Box::new(finish) }
    }

    /// The result, if it has arrived. Ask again on a later frame if not.
    pub fn try_get(&mut self) -> Result<Option<T>, Error> {
        self.device.poll(wgpu::PollType::Poll).map_err(|_| Error::DeviceLost)?;
        while let Some(receiver) = self.receivers.get(self.words.len()) {
            match receiver.try_recv() {
                Ok(words) => self.words.push(words?),
                Err(TryRecvError::Empty) => return Ok(None),
                Err(TryRecvError::Disconnected) => return Err(Error::DeviceLost),
            }
        }
        Ok(Some((self.finish)(&self.words)))
    }

    /// Blocks until the result has arrived. A browser cannot block.
    #[cfg(not(target_family = "wasm"))]
    pub fn wait(mut self) -> Result<T, Error> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|_| Error::DeviceLost)?;
        for receiver in &self.receivers[self.words.len()..] {
            self.words.push(receiver.recv().map_err(|_| Error::DeviceLost)??);
        }
        Ok((self.finish)(&self.words))
    }
}

impl Geometry {
    /// Starts to copy the mesh back, as the work submitted so far leaves it. Drawing does not need this.
    pub fn read(&self) -> Pending<Readback> {
        let (mut slices, mut counts) = (Vec::new(), Vec::new());
        for page in &self.pages {
            let buffers = [Some(&page.vertices), page.texture_coordinates.as_ref(), page.colors.as_ref()];
            slices
                .extend(buffers.into_iter().flatten().chain([&page.indices]).map(|buffer| buffer.slice(..)));
            counts.push(match &page.draw {
                Draw::Indices(count) => Some(*count),
                Draw::Indirect(arguments) => {
                    slices.push(arguments.slice(..));
                    None
                }
            });
        }
        let attributes = self.attributes;
        Pending::new(&self.evaluator, slices, move |words| {
            let (mut mesh, mut words) = (Readback::default(), words.iter());
            for count in &counts {
                let mut next =
                    |present: bool| present.then(|| words.next()).flatten().map_or(&[][..], Vec::as_slice);
                let (vertices, coordinates) = (next(true), next(attributes.texture_coordinates));
                let (colors, indices) = (next(attributes.colors), next(true));
                let indices = &indices[..count.unwrap_or_else(|| next(true)[0]) as usize];
                let (base, len) =
                    (mesh.vertices.len() as u32, indices.iter().max().map_or(0, |&last| last as usize + 1));
                mesh.triangles
                    .extend(indices.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(|k| base + k)));
                mesh.vertices.extend(bytemuck::cast_slice::<_, Vertex>(vertices).iter().take(len));
                mesh.texture_coordinates
                    .extend(bytemuck::cast_slice::<_, [f32; 2]>(coordinates).iter().take(len));
                mesh.colors.extend(bytemuck::cast_slice::<_, [f32; 4]>(colors).iter().take(len));
            }
            mesh
        })
    }
}
