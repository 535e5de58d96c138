//! A photographer's studio: three lamps that move with the camera, a sky, and a glazed material. All colours here
//! are linear.

use glam::{Vec2, Vec3A};

use crate::camera::Camera;
use crate::scene::Scene;
use crate::shadow::{Ground, Shadow};

/// Key, fill and rim: the direction of each (right, up, towards the eye), and its colour.
const LAMPS: [([f32; 3], Vec3A); 3] = [
    ([-0.6, 0.64, 0.48], Vec3A::new(1.12, 1.04, 0.92)),
    ([0.8, 0.02, 0.6], Vec3A::new(0.12, 0.14, 0.17)),
    ([0.7, 0.45, -0.55], Vec3A::new(0.8, 0.83, 0.88)),
];
const SKY: Vec3A = Vec3A::new(0.25, 0.27, 0.31);
const FLOOR: Vec3A = Vec3A::new(0.13, 0.12, 0.11);
/// The backdrop at the top of the picture and at the bottom.
const BACKDROP: [Vec3A; 2] = [Vec3A::new(0.76, 0.79, 0.83), Vec3A::new(0.93, 0.93, 0.93)];

pub struct Studio {
    eye: Vec3A,
    lamps: [(Vec3A, Vec3A); 3],
    key_shadow: Shadow,
    sky_shadow: Shadow,
    ground: Ground,
}

impl Studio {
    pub fn new(scene: &Scene<'_>, camera: &Camera) -> Self {
        let lamps = LAMPS.map(|(direction, color)| (camera.direction(direction), color));
        let key_shadow = Shadow::new(scene, lamps[0].0, 3);
        let sky_shadow = Shadow::new(scene, Vec3A::Z, 12);
        Self { eye: camera.eye(), lamps, key_shadow, sky_shadow, ground: Ground::new(scene) }
    }

    /// What is seen past the model, at a pixel that lies `down` of the way from top to bottom.
    #[inline]
    pub fn backdrop(&self, camera: &Camera, pixel: Vec2, down: f32) -> Vec3A {
        BACKDROP[0].lerp(BACKDROP[1], down) * (1. - self.ground.shade(self.eye, camera.ray(pixel)))
    }

    /// The light that a point sends to the eye.
    #[inline]
    pub fn shade(&self, point: Vec3A, normal: Vec3A, albedo: Vec3A) -> Vec3A {
        let view = (self.eye - point).normalize();
        let facing = normal.dot(view).max(0.);
        let open = 0.4 + 0.6 * self.sky_shadow.visibility(point, normal);
        let reach = [0.1 + 0.9 * self.key_shadow.visibility(point, normal), open, open];

        // Light that has bounced off the model has its colour, which keeps shadows from turning grey.
        let mut diffuse = FLOOR.lerp(SKY * open, 0.5 + 0.5 * normal.z) * (0.75 + 0.7 * albedo);
        // The glaze mirrors the room, most at a grazing angle (Schlick).
        let mirrored = 2. * facing * normal.z - view.z;
        let room = FLOOR.lerp(SKY * 2., (0.5 + 2. * mirrored).clamp(0., 1.)) * open;
        let mut specular = room * (0.03 + 0.6 * (1. - facing).powi(4));
        for ((direction, color), reach) in self.lamps.into_iter().zip(reach) {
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
fn highlight(aligned: f32, roughness: f32) -> f32 {
    (roughness / (1. - aligned * (1. - roughness))).powi(2)
}

/// Bends bright values smoothly towards 1, so that highlights do not clip.
fn shoulder(color: Vec3A) -> Vec3A {
    const KNEE: f32 = 0.6;
    let over = (color - KNEE).max(Vec3A::ZERO);
    color - over + over * (1. - KNEE) / (over + (1. - KNEE))
}
