//! A frame drawn straight from the buffers, against a sphere traced ray by ray.

use evalmesh::bezier::Patch;
use evalmesh::mesh::Face;
use evalmesh_wgpu::{Attributes, Batch, Budget, Geometry, GridMesh, View, ViewMesh};
use glam::{Mat4, Vec3, vec3};

use crate::painter::{Painter, texture};
use crate::shapes::sphere;
use crate::support::{GPU, view_from};

const EYE: Vec3 = vec3(1.8, 1.2, 1.8);
/// Red and green are the normal's x and y, and alpha is the texture's t. Blue is the colour map's.
const SHADER: &str = "
    @group(0) @binding(0) var<uniform> camera: mat4x4f;
    struct Varyings { @builtin(position) clip: vec4f, @location(0) color: vec4f }

    @vertex fn vertex(
        @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) st: vec2f, @location(3) color: vec4f,
    ) -> Varyings {
        return Varyings(camera * vec4f(position, 1.), vec4f(.5 + .5 * normal.xy, color.b, st.y));
    }

    @fragment fn fragment(in: Varyings) -> @location(0) vec4f { return in.color; }";

fn draw(geometry: &Geometry, view: &View, record: impl FnOnce(&mut wgpu::CommandEncoder)) -> Vec<[u8; 4]> {
    let ([width, height], format, device) = (view.size, wgpu::TextureFormat::Rgba8Unorm, GPU.device());
    let target = texture(device, wgpu::Extent3d { width, height, depth_or_array_layers: 1 }, format);
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let size = u64::from(4 * width * height);
    let buffer =
        device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });

    let mut encoder = device.create_command_encoder(&Default::default());
    record(&mut encoder);
    let camera = Mat4::from_cols_array_2d(&view.clip_from_model);
    Painter::new(&GPU, SHADER, geometry, format).paint(&mut encoder, &target, geometry, camera);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
    let (sender, mapped) = std::sync::mpsc::channel();
    encoder
        .map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    GPU.queue().submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(..).unwrap())
}

/// Where the ray through a point of the screen meets the unit sphere.
fn trace(view: &View, x: f32, y: f32) -> Option<Vec3> {
    let ndc = vec3(2. * x / view.size[0] as f32 - 1., 1. - 2. * y / view.size[1] as f32, 0.95);
    let ray =
        (Mat4::from_cols_array_2d(&view.clip_from_model).inverse().project_point3(ndc) - EYE).normalize();
    let nearest = EYE - ray * EYE.dot(ray);
    (nearest.length() < 1.).then(|| nearest - ray * (1. - nearest.length_squared()).sqrt())
}

/// The pixels that are not the sphere's, leaving out those within half a pixel of its outline.
fn wrong_pixels(picture: &[[u8; 4]], view: &View) -> usize {
    let is_wrong = |(k, pixel): &(u32, &[u8; 4])| {
        let [x, y] = [k % view.size[0], k / view.size[0]].map(|c| c as f32);
        let hits = [[0., 0.], [0., 1.], [1., 0.], [1., 1.]]
            .iter()
            .filter_map(|[i, j]| trace(view, x + i, y + j))
            .count();
        let Some(point) = trace(view, x + 0.5, y + 0.5).filter(|_| hits == 4) else {
            return hits == 0 && pixel[2] > 10;
        };
        // Along a rational quarter circle, the parameter is linear in the tangent of half the angle from its middle.
        let (latitude, eighth) = (point.z.asin().abs(), std::f32::consts::FRAC_PI_8);
        let t = 0.5 + point.z.signum() * (1. + (latitude / 2. - eighth).tan() / eighth.tan()) / 4.;
        let expected = [0.5 + 0.5 * point.x, 0.5 + 0.5 * point.y, 0.25 + 0.75 * t, t];
        // At the outline, half a pixel is a long way round.
        let slack = 1.5 + 1. / point.dot((EYE - point).normalize());
        (0..4).any(|c| (f32::from(pixel[c]) - 255. * expected[c]).abs() > slack)
    };
    (0..).zip(picture).filter(is_wrong).count()
}

#[test]
fn a_frame_shows_the_sphere_with_its_normals_and_maps() {
    let mut face = Face::new(sphere([0.; 3], 1.));
    let ramp = Patch::new([1, 2], &[[0., 0., 0.25, 1.], [0., 0., 1., 1.]]).unwrap();
    face.color = Some(ramp.with_domain([0., 4.], [0., 2.]).unwrap().into());
    let batch = Batch::with_attributes(&GPU, &[face], Attributes { texture_coordinates: true, colors: true })
        .unwrap();
    let view = view_from(EYE, Vec3::ZERO, 0.25);

    let on_grid = |segments: u32| {
        let mesh = GridMesh::new(&batch, [segments; 2]).unwrap();
        wrong_pixels(&draw(mesh.geometry(), &view, |encoder| mesh.record(encoder)), &view)
    };
    assert_eq!(on_grid(40), 0);
    assert!(on_grid(4) > 1000);

    let mesh = ViewMesh::new(&batch, Budget { vertices: 100_000, max_level: 256 }).unwrap();
    let picture = draw(mesh.geometry(), &view, |encoder| mesh.record(encoder, &view).unwrap());
    assert_eq!(wrong_pixels(&picture, &view), 0);
}
