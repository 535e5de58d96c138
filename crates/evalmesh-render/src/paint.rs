//! Turns what each sample sees into pixels. A shape is shaded once in each pixel that shows it.

use std::array::from_fn;
use std::mem::take;
use std::sync::atomic::{AtomicUsize, Ordering};

use fast_srgb8::{f32x4_to_srgb8, srgb8_to_f32};
use glam::{Vec2, Vec3A};
use rayon::prelude::*;

use crate::camera::Camera;
use crate::light::{BATCH, Sample, Studio};
use crate::raster::{BAND, Band, NOTHING, Pixel, Shapes, Spot, sample_offset};
use crate::scene::Scene;
use crate::{Image, Options};

const SAMPLES: usize = 8;

// Linear colours, of what has none of its own.
const SURFACE: Vec3A = Vec3A::new(0.035, 0.22, 0.43);
const CURVE: Vec3A = Vec3A::new(0.72, 0.11, 0.05);
const WIREFRAME: Vec3A = Vec3A::new(0.005, 0.012, 0.025);
const NET_LINE: Vec3A = Vec3A::new(0.8, 0.3, 0.02);
const NET_DOT: Vec3A = Vec3A::new(0.62, 0.09, 0.01);
/// How much of the control net shows through what hides it.
const HIDDEN_NET: f32 = 0.2;

// Radii in pixels, in a picture of the default size.
const CURVE_RADIUS: f32 = 3.;
const NET_LINE_RADIUS: f32 = 0.9;
const NET_DOT_RADIUS: f32 = 3.5;
const WIREFRAME_RADIUS: f32 = 0.5;

pub fn paint(
    scene: &Scene<'_>,
    camera: &Camera,
    studio: &Studio,
    options: &Options<'_>,
    progress: &(dyn Fn(f64) + Sync),
) -> Image {
    let (width, height) = (options.size.width(), options.size.height());
    let spots = Spot::project(&scene.points, |point| camera.project(point));
    let painter = Painter {
        scene,
        camera,
        studio,
        options,
        pen: (width.min(height) as f32 / 768.).max(0.6),
        triangles: Shapes::new(&spots, &scene.mesh.triangles, 0),
        curves: Shapes::new(&spots, &scene.curves, scene.mesh.triangles.len()),
        net_lines: Shapes::new(&spots, &scene.net_lines, 0),
        net_dots: Shapes::new(&spots, &scene.net_dots, scene.net_lines.len()),
    };
    let mut pixels = vec![[0; 3]; width * height];
    let done = AtomicUsize::new(0);
    pixels.par_chunks_mut(BAND * width).enumerate().for_each_init(
        Default::default,
        |layers, (index, out)| {
            painter.band(layers, index, out);
            progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / height.div_ceil(BAND) as f64);
        },
    );
    Image { size: options.size, pixels }
}

struct Painter<'a> {
    scene: &'a Scene<'a>,
    camera: &'a Camera,
    studio: &'a Studio,
    options: &'a Options<'a>,
    /// Scales the radii, so that a larger picture looks the same.
    pen: f32,
    triangles: Shapes<'a, 3>,
    curves: Shapes<'a, 2>,
    net_lines: Shapes<'a, 2>,
    net_dots: Shapes<'a, 2>,
}

impl Painter<'_> {
    fn band(&self, [model, net]: &mut [Band<SAMPLES>; 2], index: usize, out: &mut [[u8; 3]]) {
        let width = self.options.size.width();
        // The lift lets the whole width of a line show on a surface that is tilted by up to 70°.
        let draw = |band: &mut Band<SAMPLES>, lines, radius: f32| {
            band.draw_lines(lines, radius * self.pen, 3. * radius * self.pen / self.camera.zoom);
        };
        model.reset(width, index, out.len());
        model.draw_triangles(&self.triangles);
        draw(model, &self.curves, CURVE_RADIUS);
        if self.options.control_net.is_some() {
            net.reset(width, index, out.len());
            draw(net, &self.net_lines, NET_LINE_RADIUS);
            draw(net, &self.net_dots, NET_DOT_RADIUS);
        }

        let (mut colors, mut fragments) = (vec![Vec3A::ZERO; width], Vec::new());
        for (y, out) in out.chunks_mut(width).enumerate() {
            let (top, pixels) = ((index * BAND + y) as f32, &model.pixels[y * width..][..width]);
            self.row(top, pixels, &mut fragments, &mut colors);
            for (x, over) in net.pixels.iter().skip(y * width).take(width).enumerate() {
                if over.shape != [NOTHING; SAMPLES] {
                    colors[x] = self.overlay(colors[x], &pixels[x], over);
                }
            }
            for (out, color) in out.iter_mut().zip(&colors) {
                let [red, green, blue, _] = f32x4_to_srgb8(color.extend(0.).into());
                *out = [red, green, blue];
            }
        }
    }

    /// The mean colour of each pixel's samples. `fragments` is only room to work in.
    fn row(&self, top: f32, pixels: &[Pixel<SAMPLES>], fragments: &mut Vec<Fragment>, colors: &mut [Vec3A]) {
        self.studio.backdrop(self.camera, top + 0.5, (top + 0.5) / self.options.size.height() as f32, colors);
        fragments.clear();
        // The next pixel is likely to show the same triangle.
        let mut facet = None::<Facet>;
        for (x, pixel) in pixels.iter().enumerate().filter(|(_, pixel)| pixel.shape != [NOTHING; SAMPLES]) {
            let (corner, backdrop) = (Vec2::new(x as f32, top), take(&mut colors[x]));
            for (shape, share, offset) in shares(pixel) {
                if shape == NOTHING {
                    colors[x] += share * backdrop;
                    continue;
                }
                if facet.as_ref().is_none_or(|facet| facet.shape != shape) {
                    facet =
                        self.triangles.get(shape).map(|(corners, spots)| self.facet(shape, corners, spots));
                }
                if let Some(facet) = &facet {
                    let ink = if self.options.wireframe { self.edge_cover(facet, corner + 0.5) } else { 0. };
                    colors[x] += share * ink * WIREFRAME;
                    fragments.push(Fragment {
                        x,
                        share: share * (1. - ink),
                        sample: facet.at(corner + offset),
                    });
                } else if let Some((ends, spots)) = self.curves.get(shape) {
                    fragments.push(Fragment { x, share, sample: self.tube(ends, spots, corner + offset) });
                }
            }
        }
        for batch in fragments.chunks(BATCH) {
            let lights = self.studio.shade(batch.iter().map(|fragment| fragment.sample));
            batch
                .iter()
                .zip(&lights)
                .for_each(|(fragment, &light)| colors[fragment.x] += fragment.share * light);
        }
    }

    fn facet(&self, shape: u32, corners: [u32; 3], spots: [Spot; 3]) -> Facet {
        let points: [Vec3A; 3] = from_fn(|k| self.scene.points[corners[k] as usize]);
        let (view, across) =
            (self.camera.eye() - points[0], (points[1] - points[0]).cross(points[2] - points[0]));
        let front = if across.dot(view) < 0. { -across } else { across }.normalize_or(self.camera.back);
        // Each normal is turned to the side that is seen, whichever way the triangle winds.
        let normals = from_fn(|k| {
            let normal = self.scene.normal(corners[k]);
            if normal.dot(front) < 0. { -normal } else { normal }
        });
        Facet {
            shape,
            pixels: from_fn(|k| spots[k].pixel()),
            magnifications: from_fn::<_, 3, _>(|k| self.camera.magnification(points[k])).into(),
            points,
            normals,
            front,
            colors: self.scene.corner_colors(corners),
        }
    }

    /// How much of a pixel the triangle's edges cover. Being part of the surface, they are hidden exactly as it is.
    fn edge_cover(&self, facet: &Facet, centre: Vec2) -> f32 {
        let lengths = Vec3A::from(from_fn(|k| facet.pixels[(k + 1) % 3].distance(facet.pixels[(k + 2) % 3])));
        let distance = (facet.areas(centre).abs() / lengths).min_element();
        let radius = WIREFRAME_RADIUS * self.pen;
        // Lines fade as triangles shrink to their width, or a fine mesh would be drawn black.
        let strength = (lengths.max_element() / (16. * radius)).clamp(0.3, 0.85);
        strength * (radius + 0.5 - distance).clamp(0., (2. * radius).min(1.))
    }

    /// A curve is lit as a thin tube.
    fn tube(&self, ends: [u32; 2], spots: [Spot; 2], place: Vec2) -> Sample {
        let (offset, step) = (place - spots[0].pixel(), spots[1].pixel() - spots[0].pixel());
        let t = (offset.dot(step) / step.length_squared().max(f32::MIN_POSITIVE)).clamp(0., 1.);
        let [from, to] = ends.map(|end| self.scene.points[end as usize]);
        let aside = (offset - t * step) / (CURVE_RADIUS * self.pen);
        let aside = aside.x * self.camera.right - aside.y * self.camera.up;
        // Dropping the part along the curve keeps the round end of each segment from showing as a bead.
        let aside = aside
            .reject_from_normalized((to - from).reject_from_normalized(self.camera.back).normalize_or_zero());
        let normal = aside + self.camera.back * (1. - aside.length_squared()).max(0.).sqrt();
        let colors = self.scene.color(ends[0]).zip(self.scene.color(ends[1]));
        Sample {
            point: from.lerp(to, t),
            normal,
            albedo: colors.map_or(CURVE, |(a, b)| linear(a.lerp(b, t))),
        }
    }

    fn overlay(&self, color: Vec3A, model: &Pixel<SAMPLES>, net: &Pixel<SAMPLES>) -> Vec3A {
        let sample = |s: usize| {
            let ink = if self.net_dots.get(net.shape[s]).is_some() { NET_DOT } else { NET_LINE };
            let opacity = if net.nearness[s] > model.nearness[s] { 1. } else { HIDDEN_NET };
            if net.shape[s] == NOTHING { color } else { color.lerp(ink, opacity) }
        };
        (0..SAMPLES).map(sample).sum::<Vec3A>() / SAMPLES as f32
    }
}

/// Each shape that a pixel shows, the share of the samples that see it, and their mean offset in the pixel.
#[inline]
fn shares(pixel: &Pixel<SAMPLES>) -> impl Iterator<Item = (u32, f32, Vec2)> {
    let mut left = (1u32 << SAMPLES) - 1;
    std::iter::from_fn(move || {
        let shape = *pixel.shape.get(left.trailing_zeros() as usize)?;
        if pixel.shape == [shape; SAMPLES] {
            left = 0;
            return Some((shape, 1., Vec2::splat(0.5)));
        }
        let (mut count, mut offsets) = (0., Vec2::ZERO);
        for s in 0..SAMPLES {
            let sees = pixel.shape[s] == shape;
            left &= !(u32::from(sees) << s);
            (count, offsets) =
                (count + f32::from(sees), offsets + f32::from(sees) * sample_offset::<SAMPLES>(s));
        }
        Some((shape, count / SAMPLES as f32, offsets / count))
    })
}

/// A share of the pixel at `x`, which is yet to be lit.
struct Fragment {
    x: usize,
    share: f32,
    sample: Sample,
}

/// A triangle, ready to be shaded.
struct Facet {
    shape: u32,
    pixels: [Vec2; 3],
    magnifications: Vec3A,
    points: [Vec3A; 3],
    normals: [Vec3A; 3],
    /// The flat normal of the side that is seen.
    front: Vec3A,
    colors: Option<[Vec3A; 3]>,
}

impl Facet {
    /// What is seen at a place in the picture.
    #[inline]
    fn at(&self, place: Vec2) -> Sample {
        let weights = self.areas(place).abs() * self.magnifications + f32::MIN_POSITIVE;
        let weights = weights / weights.element_sum();
        let blend = |[a, b, c]: [Vec3A; 3]| weights.x * a + weights.y * b + weights.z * c;
        Sample {
            point: blend(self.points),
            // Where the normals cancel or are zero, the flat one is left.
            normal: blend(self.normals) + 1e-6 * self.front,
            albedo: self.colors.map_or(SURFACE, |colors| linear(blend(colors))),
        }
    }

    /// Twice the signed area that a place makes with the edge facing each corner.
    fn areas(&self, place: Vec2) -> Vec3A {
        let [a, b, c] = [self.pixels[0] - place, self.pixels[1] - place, self.pixels[2] - place];
        Vec3A::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b))
    }
}

fn linear(srgb: Vec3A) -> Vec3A {
    srgb.map(|value| srgb8_to_f32((value * 255. + 0.5) as u8))
}
