//! A perspective view that frames the scene.

use glam::{Vec2, Vec3A};
use rayon::prelude::*;

use crate::Options;

/// From the centre of the unit ball to the eye: a long lens, which distorts little.
const DISTANCE: f32 = 4.5;
/// The share of the picture's width or height that the scene spans. The rest leaves room for its shadow.
const FILL: f32 = 0.8;
/// A scene that looks smaller than this, such as a point, is not magnified further.
const LEAST_EXTENT: f32 = 0.25;

pub struct Camera {
    pub right: Vec3A,
    pub up: Vec3A,
    /// Towards the eye.
    pub back: Vec3A,
    /// Pixels for each unit of length at the scene's centre.
    pub zoom: f32,
    /// Where the scene's centre is in the picture.
    origin: Vec2,
}

impl Camera {
    pub fn frame(points: &[Vec3A], options: &Options<'_>) -> Self {
        let [(sin_a, cos_a), (sin_e, cos_e)] =
            options.view.map(|angle| (angle % 360.).to_radians().sin_cos());
        let right = Vec3A::new(cos_a as f32, sin_a as f32, 0.);
        let back = Vec3A::new((sin_a * cos_e) as f32, (-cos_a * cos_e) as f32, sin_e as f32);
        let unframed = Self { right, up: back.cross(right), back, zoom: 1., origin: Vec2::ZERO };

        let (low, high) = (points.par_iter().map(|&point| unframed.project(point).truncate()))
            .map(|point| (point, point))
            .reduce(|| (Vec2::MAX, Vec2::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        let picture = Vec2::new(options.size.width() as f32, options.size.height() as f32);
        let extent = high - low;
        let zoom = FILL * (picture / extent).min_element().min(picture.max_element() / LEAST_EXTENT);
        Self { zoom, origin: (picture - zoom * (low + high)) / 2., ..unframed }
    }

    pub fn eye(&self) -> Vec3A {
        DISTANCE * self.back
    }

    /// How much larger perspective makes things at a point than at the scene's centre.
    pub fn magnification(&self, point: Vec3A) -> f32 {
        DISTANCE / (DISTANCE - point.dot(self.back))
    }

    /// Pixels right and down from the picture's corner, and a nearness that is linear across a flat triangle.
    pub fn project(&self, point: Vec3A) -> Vec3A {
        let seen = Vec3A::new(point.dot(self.right), -point.dot(self.up), point.dot(self.back));
        let seen = seen * self.magnification(point);
        Vec3A::new(self.origin.x + self.zoom * seen.x, self.origin.y + self.zoom * seen.y, seen.z)
    }

    /// The direction from the eye through a place in the picture.
    pub fn ray(&self, pixel: Vec2) -> Vec3A {
        let offset = (pixel - self.origin) / self.zoom;
        offset.x * self.right - offset.y * self.up - self.eye()
    }

    /// The unit vector with the given parts to the right, up and towards the eye.
    pub fn direction(&self, [right, up, back]: [f32; 3]) -> Vec3A {
        (right * self.right + up * self.up + back * self.back).normalize()
    }
}
