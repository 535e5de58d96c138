//! Soft shadows, on the model and on the ground under it.

use glam::{Mat3, Vec3};
use rayon::prelude::*;

use crate::field::{Field, SIDE};
use crate::raster::{BAND, Band, Shapes, Spot};
use crate::scene::Scene;

/// A parallel view of the scene from far off, onto a [`Field`].
struct Survey(Mat3);

impl Survey {
    /// The field covers `reach` either side of the scene's centre.
    fn new(from: Vec3, reach: f32) -> Self {
        let (x, y) = from.any_orthonormal_pair();
        let cells = SIDE as f32 / (2. * reach);
        Self(Mat3::from_cols(x * cells, y * cells, from).transpose())
    }

    /// The place in the field, and the nearness.
    #[inline(always)]
    fn project(&self, point: Vec3) -> Vec3 {
        self.0 * point + Vec3::new(0.5, 0.5, 0.) * SIDE as f32
    }

    /// The nearness of the first of the triangles and curves that each cell sees, or `f32::MIN`.
    fn nearness(&self, scene: &Scene<'_>, curves: &[[u32; 2]]) -> Field {
        let spots = Spot::project(scene.vertices(), |point| self.project(point.into()).into());
        let (triangles, curves) =
            (Shapes::new(&spots, &scene.mesh.triangles, 0), Shapes::new(&spots, curves, 0));
        let mut cells = vec![0.; SIDE * SIDE];
        cells.par_chunks_mut(BAND * SIDE).enumerate().for_each_init(
            Band::<1>::default,
            |band, (index, cells)| {
                band.reset(SIDE, index, cells.len());
                band.draw_triangles(&triangles);
                band.draw_lines(&curves, 0.75, 0.);
                cells.iter_mut().zip(&band.pixels).for_each(|(cell, pixel)| *cell = pixel.nearness[0]);
            },
        );
        cells.into()
    }
}

/// Where one light reaches: a variance shadow map (Donnelly and Lauritzen, 2006).
pub struct Shadow {
    survey: Survey,
    mean: Field,
    mean_square: Field,
}

impl Shadow {
    pub fn new(scene: &Scene<'_>, light: Vec3, softness: usize) -> Self {
        let survey = Survey::new(light, 1.1);
        let nearness = survey.nearness(scene, &[]).map(|nearness| nearness.max(-1.));
        let (mean_square, mean) = (nearness.map(|x| x * x).blur(softness), nearness.blur(softness));
        Self { survey, mean, mean_square }
    }

    /// The share of the light that reaches a point, by Chebyshev's bound on how much nearby lies behind it.
    #[inline(always)]
    pub fn visibility(&self, point: Vec3, normal: Vec3) -> f32 {
        // Looking a little off the surface keeps it from shading itself.
        let seen = self.survey.project(point + 0.02 * normal);
        let mean = self.mean.at(seen.truncate());
        let behind = (mean - seen.z).max(0.);
        let variance = (self.mean_square.at(seen.truncate()) - mean * mean).max(1e-3);
        let bound = variance / (variance + behind * behind);
        // The bound is too generous where things overlap, which would show as halos.
        bound * bound * (3. - 2. * bound)
    }
}

/// The level plane that the model stands on, and how much of the sky the model hides from it.
pub struct Ground {
    survey: Survey,
    level: f32,
    shade: Field,
}

impl Ground {
    /// Parts lower than each height darken the ground by a weight, over a radius in cells: close contact makes a
    /// sharp, dark shadow, and an overhang a wide, faint one.
    const LAYERS: [(f32, f32, usize); 5] =
        [(0.02, 0.22, 1), (0.06, 0.2, 2), (0.16, 0.2, 5), (0.45, 0.16, 9), (2., 0.18, 14)];

    pub fn new(scene: &Scene<'_>) -> Self {
        let survey = Survey::new(Vec3::NEG_Z, 2.);
        let level = scene.vertices().iter().map(|point| point.z).fold(f32::MAX, f32::min);
        let heights = survey.nearness(scene, &scene.curves).map(|nearness| -nearness - level);
        let layer = |(top, weight, radius)| heights.map(|h| if h < top { weight } else { 0. }).blur(radius);
        let layers: Vec<Field> = Self::LAYERS.into_par_iter().map(layer).collect();
        let shade =
            Vec::from_iter((0..SIDE * SIDE).map(|cell| layers.iter().map(|layer| layer.0[cell]).sum()))
                .into();
        Self { survey, level, shade }
    }

    /// The shade, from 0 to 1, where a ray comes down on the ground.
    #[inline(always)]
    pub fn shade(&self, eye: Vec3, ray: Vec3) -> f32 {
        let place = self.survey.project(eye + ray * ((self.level - eye.z) / ray.z)).truncate();
        let within = (place.min_element() > 0.) & (place.max_element() < SIDE as f32);
        self.shade.at(place) * f32::from((eye.z > self.level) & (ray.z < 0.) & within)
    }
}
