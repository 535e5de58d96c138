//! The quick test of a triangle, eight at a time, from its corners, the middles of its edges and its centre.
//!
//! Above an edge the surface is taken to be the arch `t(1 - t)(4·height ± skew·(2t - 1))`. The middle gives the height,
//! and the normals at the ends give the skew. They give a height too, and how far the two differ says how far the arch
//! can be trusted.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use super::Sheet;
use super::judge::{Judge, STEEP, Triangle};
use super::lanes::{Extremes, LANES, add, cross, dot, load, planar, scale, sub};
use crate::mesh::panel::FITS;
use crate::mesh::vector::{Uv, between, each};

pub const BATCH: usize = 64;
/// The test is trusted across this many ticks.
const SMALL: f64 = 3.;

/// What was found, with a bit for each triangle of a batch.
#[derive(Default)]
pub struct Findings {
    /// Surely within the distance, and surely or very nearly beyond it. Neither is known of the rest.
    pub close: u64,
    pub far: u64,
    pub long: u64,
    pub bent: u64,
    pub askew: u64,
    pub backward: u64,
}

/// A value for each triangle of a batch.
type Column = [f64; BATCH];

/// Scratch memory.
pub struct Screen {
    /// For each corner, the position and the normal.
    corners: [[Column; 6]; 3],
    ticks: Column,
    units: Column,
    /// The middles of the first edges, of the second and of the third, and the centres.
    parameters: [Uv; 4 * BATCH],
    /// Their positions and normals, with room for a last vector.
    samples: [[f64; 4 * BATCH + LANES]; 6],
}

impl Default for Screen {
    fn default() -> Self {
        let (corners, samples) = ([[[0.; BATCH]; 6]; 3], [[0.; 4 * BATCH + LANES]; 6]);
        Self { corners, ticks: [0.; BATCH], units: [1.; BATCH], parameters: [[0.; 2]; 4 * BATCH], samples }
    }
}

impl Screen {
    /// Tests up to [`BATCH`] triangles.
    pub fn test(&mut self, judge: &Judge<'_>, sheet: &Sheet, triangles: &[Triangle]) -> Findings {
        let count = triangles.len().min(BATCH);
        for (k, &triangle) in triangles[..count].iter().enumerate() {
            for (columns, corner) in self.corners.iter_mut().zip(triangle) {
                let ([x, y, z], [l, m, n]) = sheet.vertex(corner);
                (columns[0][k], columns[1][k], columns[2][k]) = (x, y, z);
                (columns[3][k], columns[4][k], columns[5][k]) = (l, m, n);
            }
            self.units[k] = judge.unit(sheet, triangle);
            if judge.gauge.distance.is_finite() {
                let uv = each(|corner| sheet.uv[triangle[corner] as usize]);
                self.ticks[k] = judge.ticks_across(uv);
                for (sample, at) in places(sheet, triangle, uv).into_iter().enumerate() {
                    self.parameters[sample * count + k] = at;
                }
            }
        }
        if judge.gauge.distance.is_finite() {
            let [x, y, z, l, m, n] = &mut self.samples;
            let output = planar([x, y, z, l, m, n], 4 * count);
            judge.panel.surface.get().eval_points(&self.parameters[..4 * count], output).expect(FITS);
        }
        let mut findings = Findings::default();
        dispatch!(Level::new(), simd => {
            for first in 0..count.div_ceil(LANES) {
                self.test_lanes(simd, judge, [first * LANES, count], &mut findings);
            }
        });
        findings
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "iterators would not be compiled for the instruction set")]
    fn test_lanes<S: Simd>(
        &self,
        simd: S,
        judge: &Judge<'_>,
        [first, count]: [usize; 2],
        findings: &mut Findings,
    ) {
        let (zero, one) = (f64x8::splat(simd, 0.), f64x8::splat(simd, 1.));
        let (mut points, mut normals) = ([[zero; 3]; 7], [[zero; 3]; 7]);
        for c in 0..3 {
            for k in 0..3 {
                points[k][c] = load(simd, &self.corners[k][c], first);
                normals[k][c] = load(simd, &self.corners[k][3 + c], first);
            }
            for k in 0..4 {
                points[3 + k][c] = load(simd, &self.samples[c], k * count + first);
                normals[3 + k][c] = load(simd, &self.samples[3 + c], k * count + first);
            }
        }
        let (ticks, unit) = (load(simd, &self.ticks, first), load(simd, &self.units, first));
        let chords = [sub(points[1], points[0]), sub(points[2], points[1]), sub(points[0], points[2])];
        let squares = [dot(chords[0], chords[0]), dot(chords[1], chords[1]), dot(chords[2], chords[2])];
        let (longest, area) = (squares[0].larger(squares[1]).larger(squares[2]), cross(chords[0], chords[1]));
        let (area_squared, normal) = (dot(area, area), add(add(normals[0], normals[1]), normals[2]));
        let agreement = dot(normals[0], normals[1])
            .smaller(dot(normals[1], normals[2]))
            .smaller(dot(normals[2], normals[0]));

        let (facing, noise, allowed) =
            (dot(area, normal), 16. * judge.panel.resolution, unit * judge.gauge.length);
        let backward = (facing * facing.abs()).simd_le(longest * (noise * noise));
        let steep = (facing * facing).simd_lt(area_squared * dot(normal, normal) * (STEEP * STEEP));
        findings.backward |= backward.to_bitmask() << first;
        findings.askew |= ((backward | steep) & agreement.simd_gt(zero)).to_bitmask() << first;
        findings.bent |= agreement.simd_lt(one * judge.least_agreement).to_bitmask() << first;
        findings.long |= longest.simd_gt(allowed * allowed).to_bitmask() << first;

        let (mut heights, mut skew, mut misfit, mut swerve, mut slip) = ([zero; 3], zero, zero, zero, zero);
        let (mut least_facing, mut least_agreement) = (dot(area, normals[6]), agreement);
        for k in 0..3 {
            let (chord, from, to, middle) = (chords[k], normals[k], normals[(k + 1) % 3], normals[3 + k]);
            let offset = sub(sub(points[3 + k], points[k]), scale(chord, one * 0.5));
            // The sample has slipped along the chord by this share of it, and swerved aside within the surface.
            let along = dot(offset, chord) / squares[k];
            let offset = sub(offset, scale(chord, along));
            let (rise, fall, height) = (-dot(chord, from), dot(chord, to), dot(offset, middle));
            swerve = swerve.larger(dot(offset, offset) - height * height);
            (heights[k], slip, skew) =
                (height, slip.larger(along.abs()), skew.larger((rise - fall).abs() * 0.5));
            misfit = misfit.larger((height - (rise + fall) * 0.125).abs());
            least_facing = least_facing.smaller(dot(area, from)).smaller(dot(area, middle));
            least_agreement = least_agreement.smaller(dot(middle, from)).smaller(dot(middle, to));
        }

        // A quadratic peaks on an edge unless the triangle is acute in its metric, and then at the circumcentre.
        let [x, y, z] = heights;
        let (highest, sum) = (x.abs().larger(y.abs()).larger(z.abs()), (x + y + z).abs());
        let inner = (x * y * z).abs() * 4. / (sum * sum - (x * x + y * y + z * z) * 2.);
        let quadratic = sum.simd_gt(highest * 2.).select(inner, highest);
        // Skew moves the peak aside, which raises it little until it rules.
        let cubic = skew * (skew / (quadratic * 64. + f64::MIN_POSITIVE) + 0.02).smaller(one * 0.1);
        let centre = add(points[0], scale(sub(chords[0], chords[2]), one * (1. / 3.)));
        let at_centre = dot(sub(points[6], centre), normals[6]).abs();
        let error = quadratic + cubic + (at_centre - sum * (4. / 9.)).larger(zero);

        // A chord that swerves by δ passes beneath surface that has bent away by up to κδ²/2. The normals turn across
        // no less than the triangle's width, which bounds κ.
        let curvature = ((one - least_agreement).larger(zero) * longest * 2. / area_squared).sqrt();
        // Nor is the surface further than the sample itself.
        let doubt = (curvature * swerve * 0.75).smaller((highest * highest + swerve * 1.3).sqrt() - highest)
            + misfit * judge.misfit_share
            + skew * (slip + ticks * ticks * 0.005)
            + error * (ticks * ticks * 0.004 + slip * slip * 5. + judge.margin);
        let is_trusted = !backward
            & ticks.simd_le(one * SMALL)
            & least_agreement.simd_gt(one * 0.2)
            & slip.simd_le(one * 0.15)
            & (least_facing * least_facing.abs()).simd_gt(area_squared * (STEEP * STEEP));
        let tolerance = unit * judge.gauge.distance;
        findings.close |= (is_trusted & (error + doubt).simd_le(tolerance)).to_bitmask() << first;
        findings.far |=
            (is_trusted & (error - doubt * 0.25 - misfit).simd_gt(tolerance * 0.96)).to_bitmask() << first;
    }
}

/// The (u, v) of the middles of a triangle's edges, and of its centre.
#[inline(always)]
fn places(sheet: &Sheet, triangle: Triangle, uv: [Uv; 3]) -> [Uv; 4] {
    let [a, b, c] = uv;
    let mut places =
        [between(a, b, 0.5), between(b, c, 0.5), between(c, a, 0.5), between(a, between(b, c, 0.5), 2. / 3.)];
    if sheet.has_poles() {
        for k in (0..3).filter(|&k| sheet.pole(triangle[k]).is_some()) {
            let towards = |end: Uv, share| between(sheet.start_towards(triangle[k], end), end, share);
            let (next, last) = ((k + 1) % 3, (k + 2) % 3);
            (places[k], places[last], places[3]) =
                (towards(uv[next], 0.5), towards(uv[last], 0.5), towards(places[next], 2. / 3.));
        }
    }
    places
}
