//! An animated NURBS surface in a window. Only its control points go to the GPU, which meshes it for each frame.

mod painter;
mod ring;
mod scene;

use anyhow::Result;
use clap::Parser;
use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::WindowId;

use self::scene::Scene;

/// Drag to orbit and scroll to zoom. Space switches between the view and a grid; up and down change the tolerance.
#[derive(Parser)]
struct Arguments {
    /// Close after this many frames
    #[arg(long)]
    frames: Option<u64>,
}

struct App {
    frames: Option<u64>,
    scene: Option<Scene>,
    cursor: [f32; 2],
    dragging: bool,
    result: Result<()>,
}

fn main() -> Result<()> {
    let mut app = App {
        frames: Arguments::parse().frames,
        scene: None,
        cursor: [0.; 2],
        dragging: false,
        result: Ok(()),
    };
    EventLoop::new()?.run_app(&mut app)?;
    app.result
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.result = pollster::block_on(Scene::new(event_loop)).map(|scene| self.scene = Some(scene));
        if self.result.is_err() {
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(scene) = self.scene.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                self.result = scene.frame();
                if self.result.is_err() || self.frames.is_some_and(|frames| scene.frames >= frames) {
                    println!("{} frames drawn", scene.frames);
                    event_loop.exit();
                }
            }
            WindowEvent::MouseInput { state, .. } => self.dragging = state.is_pressed(),
            WindowEvent::CursorMoved { position, .. } => {
                let [x, y] = std::mem::replace(&mut self.cursor, position.into());
                if self.dragging {
                    scene.azimuth -= (self.cursor[0] - x) / 200.;
                    scene.elevation = (scene.elevation + (self.cursor[1] - y) / 200.).clamp(-1.5, 1.5);
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let lines = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 40.,
                };
                scene.distance = (scene.distance * 0.9_f32.powf(lines)).clamp(0.5, 200.);
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { logical_key: Key::Named(key), state: ElementState::Pressed, .. },
                ..
            } => match key {
                NamedKey::Space => scene.by_view = !scene.by_view,
                NamedKey::ArrowUp => scene.tolerance = (scene.tolerance * 2.).min(64.),
                NamedKey::ArrowDown => scene.tolerance = (scene.tolerance / 2.).max(1. / 64.),
                NamedKey::Escape => event_loop.exit(),
                _ => {}
            },
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.scene = None;
    }
}
