//! A photographer's studio: three lamps that move with the camera, a sky, and a glazed material. All colours here
//! are linear.
//!
//! Light is worked out for many points at once. The code for one point has no branches, and is inlined into a loop that
//! the compiler vectorises for each instruction set.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};
use glam::{Vec2, Vec3, Vec3A};

use crate::camera::Camera;
use crate::scene::Scene;
use crate::shadow::{Ground, Shadow};

/// Key, fill and rim: the direction of each (right, up, towards the eye), and its colour.
const LAMPS: [([f32; 3], Vec3); 3] = [
    ([-0.6, 0.64, 0.48], Vec3::new(1.12, 1.04, 0.92)),
    ([0.8, 0.02, 0.6], Vec3::new(0.12, 0.14, 0.17)),
    ([0.7, 0.45, -0.55], Vec3::new(0.8, 0.83, 0.88)),
];
const SKY: Vec3 = Vec3::new(0.25, 0.27, 0.31);
const FLOOR: Vec3 = Vec3::new(0.13, 0.12, 0.11);
/// The backdrop at the top of the picture and at the bottom.
const BACKDROP: [Vec3; 2] = [Vec3::new(0.76, 0.79, 0.83), Vec3::new(0.93, 0.93, 0.93)];

/// How many points are lit at once.
pub const BATCH: usize = 32;

/// A point of a surface.
#[derive(Clone, Copy)]
pub struct Sample {
    pub point: Vec3A,
    /// Of any length but zero.
    pub normal: Vec3A,
    pub albedo: Vec3A,
}

/// A batch of vectors, a coordinate at a time.
#[derive(Default)]
struct Lanes([[f32; BATCH]; 3]);

impl Lanes {
    #[inline(always)]
    fn get(&self, k: usize) -> Vec3 {
        Vec3::new(self.0[0][k], self.0[1][k], self.0[2][k])
    }

    #[inline(always)]
    fn set(&mut self, k: usize, vector: Vec3) {
        [self.0[0][k], self.0[1][k], self.0[2][k]] = vector.into();
    }
}

pub struct Studio {
    level: Level,
    eye: Vec3,
    lamps: [(Vec3, Vec3); 3],
    key_shadow: Shadow,
    sky_shadow: Shadow,
    ground: Ground,
}

impl Studio {
    pub fn new(scene: &Scene<'_>, camera: &Camera) -> Self {
        let lamps = LAMPS.map(|(direction, color)| (camera.direction(direction).into(), color));
        let key_shadow = Shadow::new(scene, lamps[0].0, 3);
        let sky_shadow = Shadow::new(scene, Vec3::Z, 12);
        Self {
            level: Level::new(),
            eye: camera.eye().into(),
            lamps,
            key_shadow,
            sky_shadow,
            ground: Ground::new(scene),
        }
    }

    /// What is seen past the model in the row at `y`, which lies `down` of the way from top to bottom.
    pub fn backdrop(&self, camera: &Camera, y: f32, down: f32, row: &mut [Vec3A]) {
        let color = Vec3A::from(BACKDROP[0].lerp(BACKDROP[1], down));
        let step = Vec3::from(camera.right) / camera.zoom;
        for (index, pixels) in row.chunks_mut(BATCH).enumerate() {
            let first = Vec3::from(camera.ray(Vec2::new((index * BATCH) as f32 + 0.5, y)));
            let shades = dispatch!(self.level, _ => {
                let mut shades = [0.; BATCH];
                for (k, shade) in shades.iter_mut().enumerate() {
                    *shade = self.ground.shade(self.eye, first + k as i32 as f32 * step);
                }
                shades
            });
            pixels.iter_mut().zip(shades).for_each(|(pixel, shade)| *pixel = color * (1. - shade));
        }
    }

    /// The light that each of up to [`BATCH`] samples sends to the eye.
    pub fn shade(&self, samples: impl Iterator<Item = Sample>) -> [Vec3A; BATCH] {
        let [mut points, mut normals, mut albedos] = <[Lanes; 3]>::default();
        for (k, sample) in (0..BATCH).zip(samples) {
            points.set(k, sample.point.into());
            normals.set(k, sample.normal.into());
            albedos.set(k, sample.albedo.into());
        }
        let colors = dispatch!(self.level, _ => {
            let mut colors = Lanes::default();
            for k in 0..BATCH {
                colors.set(k, self.light(points.get(k), normals.get(k), albedos.get(k)));
            }
            colors
        });
        from_fn(|k| colors.get(k).into())
    }

    #[inline(always)]
    fn light(&self, point: Vec3, normal: Vec3, albedo: Vec3) -> Vec3 {
        let (view, normal) = ((self.eye - point).normalize(), normal.normalize());
        let facing = normal.dot(view).max(0.);
        let open = 0.4 + 0.6 * self.sky_shadow.visibility(point, normal);
        let reach = [0.1 + 0.9 * self.key_shadow.visibility(point, normal), open, open];

        // Light that has bounced off the model has its colour, which keeps shadows from turning grey.
        let mut diffuse = FLOOR.lerp(SKY * open, 0.5 + 0.5 * normal.z) * (0.75 + 0.7 * albedo);
        // The glaze mirrors the room, most at a grazing angle (Schlick).
        let mirrored = 2. * facing * normal.z - view.z;
        let room = FLOOR.lerp(SKY * 2., (0.5 + 2. * mirrored).clamp(0., 1.)) * open;
        let mut specular = room * (0.03 + 0.6 * (1. - facing).powi(4));
        for (&(direction, color), reach) in self.lamps.iter().zip(&reach) {
            let light = color * (reach * normal.dot(direction).max(0.));
            let half = direction + view;
            let aligned = (normal.dot(half).powi(2) / half.length_squared()).min(1.);
            diffuse += light;
            specular += light * (0.9 * highlight(aligned, 0.008) + 0.1 * highlight(aligned, 0.12));
        }
        shoulder(albedo * diffuse + specular)
    }
}

/// The GGX distribution, scaled to a peak of 1, from the squared cosine to the half vector and squared roughness.
#[inline(always)]
fn highlight(aligned: f32, roughness: f32) -> f32 {
    (roughness / (1. - aligned * (1. - roughness))).powi(2)
}

/// Bends bright values smoothly towards 1, so that highlights do not clip.
#[inline(always)]
fn shoulder(color: Vec3) -> Vec3 {
    const KNEE: f32 = 0.6;
    let over = (color - KNEE).max(Vec3::ZERO);
    color - over + over * (1. - KNEE) / (over + (1. - KNEE))
}
