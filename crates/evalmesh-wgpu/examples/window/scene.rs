//! Setting the evaluators up, and what a frame does with them.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use evalmesh::nurbs::Surface;
use evalmesh_wgpu::{Attributes, Batch, Budget, Evaluator, GridMesh, Outcome, Pending, View, ViewMesh};
use glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};
use glam::{Mat4, Vec3};
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::painter::Painter;
use crate::ring;

const SEGMENTS: u32 = 8;

pub struct Scene {
    pub azimuth: f32,
    pub elevation: f32,
    pub distance: f32,
    pub by_view: bool,
    pub tolerance: f32,
    pub frames: u64,
    start: Instant,
    ring: Surface,
    points: Vec<f32>,
    gpu: Evaluator,
    batch: Batch,
    grid: GridMesh,
    adaptive: ViewMesh,
    outcome: Option<Pending<Outcome>>,
    painter: Painter,
    screen: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    window: Arc<Window>,
}

impl Scene {
    pub async fn new(event_loop: &ActiveEventLoop) -> Result<Self> {
        let window = Arc::new(event_loop.create_window(Window::default_attributes().with_title("evalmesh"))?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let screen = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&screen), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let configuration =
            screen.get_default_config(&adapter, 1, 1).context("the adapter cannot draw in this window")?;
        screen.configure(&device, &configuration);

        let (gpu, ring) = (Evaluator::new(&device, &queue)?, ring::surface()?);
        let batch =
            Batch::with_attributes(&gpu, &[&ring], Attributes { texture_coordinates: true, colors: false })?;
        let grid = GridMesh::new(&batch, [SEGMENTS; 2])?;
        let adaptive = ViewMesh::new(&batch, Budget { vertices: 1_000_000, max_level: 256 })?;
        Ok(Self {
            azimuth: 0.,
            elevation: 0.7,
            distance: 8.,
            by_view: true,
            tolerance: 0.5,
            frames: 0,
            start: Instant::now(),
            ring,
            points: Vec::new(),
            painter: Painter::new(&gpu, include_str!("shader.wgsl"), grid.geometry(), configuration.format),
            gpu,
            batch,
            grid,
            adaptive,
            outcome: None,
            screen,
            configuration,
            window,
        })
    }

    pub fn frame(&mut self) -> Result<()> {
        self.window.request_redraw();
        let Some(picture) = self.next_picture()? else { return Ok(()) };
        let seconds = self.start.elapsed().as_secs_f32();
        self.points.clear();
        self.points.extend(ring::points(seconds).flatten());
        self.ring.set_points(&self.points)?;
        self.batch.update(0, &[&self.ring])?;

        let size = [picture.texture.width(), picture.texture.height()];
        let camera = self.camera(seconds, size);
        let mut encoder = self.gpu.device().create_command_encoder(&Default::default());
        let geometry = if self.by_view {
            let view = View { clip_from_model: camera.to_cols_array_2d(), size, tolerance: self.tolerance };
            self.adaptive.record(&mut encoder, &view)?;
            self.adaptive.geometry()
        } else {
            self.grid.record(&mut encoder);
            self.grid.geometry()
        };
        self.painter.paint(&mut encoder, &picture.texture, geometry, camera);
        self.gpu.queue().submit([encoder.finish()]);
        self.gpu.queue().present(picture);
        self.frames += 1;
        self.report()
    }

    fn next_picture(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let size = self.window.inner_size();
        let size = (size.width.max(1), size.height.max(1));
        if size == (self.configuration.width, self.configuration.height) {
            match self.screen.get_current_texture() {
                CurrentSurfaceTexture::Success(picture) | CurrentSurfaceTexture::Suboptimal(picture) => {
                    return Ok(Some(picture));
                }
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return Ok(None),
                CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                    bail!("the window's surface was lost")
                }
                CurrentSurfaceTexture::Outdated => {}
            }
        }
        (self.configuration.width, self.configuration.height) = size;
        self.screen.configure(self.gpu.device(), &self.configuration);
        Ok(None)
    }

    fn camera(&self, seconds: f32, [width, height]: [u32; 2]) -> Mat4 {
        let (azimuth, elevation) = (self.azimuth + seconds / 8., self.elevation);
        let eye =
            Vec3::new(azimuth.cos() * elevation.cos(), azimuth.sin() * elevation.cos(), elevation.sin());
        perspective(0.75, width as f32 / height as f32, 0.1, 300.)
            * look_at_mat4(self.distance * eye, Vec3::ZERO, Vec3::Z)
    }

    /// Now and then, asks how a frame came out, and shows the answer when it arrives. No frame waits for it.
    fn report(&mut self) -> Result<()> {
        if let Some(outcome) = self.outcome.as_mut().map(Pending::try_get).transpose()?.flatten() {
            let note = if outcome.coarsened { ", coarsened to the budget" } else { "" };
            self.window.set_title(&match self.by_view {
                true => {
                    format!("evalmesh: within {} pixels, {} vertices{note}", self.tolerance, outcome.vertices)
                }
                false => format!(
                    "evalmesh: a grid of {SEGMENTS} by {SEGMENTS} on {} patches",
                    self.batch.patch_count()
                ),
            });
            self.outcome = None;
        }
        if self.outcome.is_none() && self.frames % 16 == 1 {
            self.outcome = Some(self.adaptive.outcome());
        }
        Ok(())
    }
}
