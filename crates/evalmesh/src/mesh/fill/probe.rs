//! Measuring a triangle against points of its surface.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use super::Sheet;
use super::judge::{Judge, Triangle};
use super::lanes::{self, Extremes, LANES, load, splat};
use super::rungs::Rungs;
use crate::mesh::panel::{Panel, is_single};
use crate::mesh::project::towards;
use crate::mesh::vector::{
    Uv, Vector, add, between, cross, dot, each, larger, length, scale, smaller, square, sub,
};

/// A line is probed at the ticks that it crosses, if it crosses more than this many.
pub const LONG: f64 = 4.;

/// Normals are no guide where one less the cosine between them is more than this.
const SHARP: f64 = 1.;

/// Where it is more than this, a spline may do most of its turning at one knot, between a few points.
const GENTLE: f64 = 0.15;

/// Across a knot the error is not one arch. The margin is this many times as wide, and a few points may show only one
/// part in this many of the peak.
const KNOT_MARGIN: f64 = 2.;

/// Along many pieces an arch can be as short as one, and rise well above its points. So the surface is probed again
/// beside each point that takes this share of the limit.
const PEAK: f64 = 0.85;

/// A triangle is thin if it is this many times as long as it is wide.
const THIN: f64 = 3.;
/// The normal may turn up to this many times as fast in one place as it does across the whole of a thin triangle.
const CROWDED: f64 = 8.;

/// A point that has drifted by less than this many tolerances must itself be close to the triangle.
const OVERHEAD: f64 = 2.;

/// Folds and ridges are sharp, so more hides between the points.
const FOLD_MARGIN: f64 = 1.03;

/// Scratch memory.
#[derive(Default)]
pub struct Probe(pub Rungs);

/// A point's height above the tangent plane at a sample, how far the surface may have bent away beneath it, and its
/// squared distance from the sample.
#[derive(Clone, Copy)]
struct Gap(f64, f64, f64);

impl Probe {
    #[inline(never)]
    pub fn is_close(
        &mut self,
        judge: &Judge<'_>,
        sheet: &Sheet,
        triangle: Triangle,
        tolerance: f64,
        is_backward: bool,
    ) -> bool {
        let uv = |k: usize| sheet.uv[triangle[k % 3] as usize];
        let bases: [f64; 3] = each(|k| judge.ticks_apart(uv(k + 1), uv(k + 2)));
        let pole = (0..3).find(|&k| sheet.pole(triangle[k]).is_some());
        let apex = pole.unwrap_or((0..3).fold(0, |best, k| if bases[k] < bases[best] { k } else { best }));
        let (triangle, longest) =
            (each(|k| triangle[(apex + k) % 3]), larger(bases[0], larger(bases[1], bases[2])));
        let normal = |k: usize| sheet.vertex(triangle[k]).1;
        let turn = 1.
            - smaller(
                smaller(dot(normal(0), normal(1)), dot(normal(1), normal(2))),
                dot(normal(2), normal(0)),
            );

        // A few points are enough to fail a triangle, but only a small one passes on them.
        let is_small = longest <= 2.5 && (turn <= GENTLE || is_single(judge.panel.surface.definition()));
        // A long one nearly always passes that, and it would only add to the cost.
        for parts in [4, 8].into_iter().skip(usize::from(longest > LONG)) {
            let has_knots = self.0.place(judge, sheet, triangle, parts, longest > LONG);
            // The peak may fall between the points, and the more so if it is sharp.
            let margin = smaller((1.4 + 4. * turn) / (parts * parts) as f64, 0.7 / parts as f64 - 0.05);
            let limit = tolerance / (1. + if has_knots { KNOT_MARGIN * margin } else { margin });
            let is_folded = is_backward || turn > SHARP;
            let error = self.measure(judge.panel, sheet, triangle, [limit, tolerance], is_folded);
            if longest > LONG && error <= limit && !self.0.peaks.is_empty() {
                self.0.close_in(judge, sheet, triangle, 1. / larger(8., longest));
                // These points are closer together, and so need less of a margin.
                let limit = tolerance / (1. + margin / 4.);
                return self.measure(judge.panel, sheet, triangle, [limit, tolerance], is_folded) <= limit;
            }
            let is_settled = parts == 8 || is_small && (!has_knots || KNOT_MARGIN * error <= limit);
            if error <= limit && is_settled || error > 0.98 * tolerance {
                return error <= limit;
            }
        }
        false
    }

    /// The largest error at the points that were last placed.
    fn measure(
        &mut self,
        panel: &Panel<'_>,
        sheet: &Sheet,
        triangle: Triangle,
        limits: [f64; 2],
        is_folded: bool,
    ) -> f64 {
        let error = match is_folded {
            true => None,
            false => dispatch!(Level::new(), simd => self.error(simd, panel, sheet, triangle, limits)),
        };
        error.unwrap_or_else(|| {
            dispatch!(Level::new(), simd => self.folded_error(simd, each(|k| sheet.vertex(triangle[k]).0)))
        })
    }

    /// The largest error at the points, unless the surface turns edge-on. It is rough below `limit` and above `tolerance`.
    #[inline(always)]
    fn error<S: Simd>(
        &mut self,
        simd: S,
        panel: &Panel<'_>,
        sheet: &Sheet,
        triangle: Triangle,
        [limit, tolerance]: [f64; 2],
    ) -> Option<f64> {
        let corners: [_; 3] = each(|k| sheet.vertex(triangle[k]));
        let (apex, down, across) =
            (corners[0].0, sub(corners[1].0, corners[0].0), sub(corners[2].0, corners[1].0));
        let (area, zero) = (cross(down, across), f64x8::splat(simd, 0.));
        // Roughly the greatest curvature, from how the normal turns between the corners and the points.
        let (mut rate, mut facing, near) = (zero, zero + f64::INFINITY, (1e-6 * panel.size).powi(2));
        let mut turns = zero;
        for block in 0..self.0.parameters.len() / LANES {
            let [position, normal] = self.0.load(simd, block * LANES);
            facing = facing.smaller(lanes::dot(normal, splat(simd, area)));
            for corner in &corners {
                let (step, turn) =
                    (lanes::sub(position, splat(simd, corner.0)), lanes::sub(normal, splat(simd, corner.1)));
                let (step, turn) = (lanes::dot(step, step), lanes::dot(turn, turn));
                turns = turns.larger(turn);
                rate = rate.larger(step.simd_gt(zero + near).select(turn / step, zero));
            }
        }
        if facing.reduce_min() <= 0.05 * length(area) {
            return None;
        }
        // In a thin triangle those steps all run lengthways, and can miss most of the curvature across it. At worst, the
        // normal makes its whole turn within a small share of the width, as it does in a fan.
        let longer = |a, b| if square(b) > square(a) { b } else { a };
        let longest = longer(longer(down, across), add(down, across));
        let (widest_turn, per_width) = (turns.reduce_max().sqrt(), length(longest) / length(area));
        let crowding = per_width * (per_width * length(longest) - THIN).clamp(0., CROWDED);
        let lengthways = splat(simd, scale(longest, 1. / length(longest)));
        let downwards = splat(simd, scale(down, 1. / length(down)));

        let (curvature, mut worst) = (1.5 * rate.reduce_max().sqrt(), 0.);
        let has_pieces = !is_single(panel.surface.definition());
        // Allowing for that is slow, so it is done only if the most suspect point is further off than it seemed.
        for is_wary in [false, true] {
            let (mut suspect, mut suspicion) = (None, tolerance);
            for block in 0..self.0.parameters.len() / LANES {
                let first = block * LANES;
                let ([position, normal], s) =
                    (self.0.load(simd, first), load(simd, &self.0.places[0], first));
                let steps = lanes::add(
                    lanes::scale(splat(simd, down), s),
                    lanes::scale(splat(simd, across), s * load(simd, &self.0.places[1], first)),
                );
                let offset = lanes::add(lanes::sub(splat(simd, apex), position), steps);
                let (height, squared) = (lanes::dot(offset, normal).abs(), lanes::dot(offset, offset));
                let (drift, distance) = (squared - height * height, squared.sqrt());
                let point = |lane: usize| each(|c| apex[c] + steps[c][lane]);
                let mut doubt = drift * (curvature / 2.);
                if crowding > 0. {
                    let slip = lanes::dot(offset, lengthways);
                    let swerve = (drift - slip * slip).larger(zero);
                    let wary = doubt.larger((swerve * crowding).smaller(swerve.sqrt()) * widest_turn);
                    let feared = (height + wary).smaller(distance);
                    if is_wary {
                        doubt = wary;
                    } else if feared.simd_gt(zero + suspicion).any_true() {
                        suspicion = feared.reduce_max();
                        let lane =
                            feared.simd_eq(zero + suspicion).to_bitmask().trailing_zeros() as usize % LANES;
                        let gap = Gap(height[lane], wary[lane], squared[lane]);
                        let seemed = height[lane] + doubt[lane];
                        // One that is unsure is followed anyway.
                        let is_unsure = seemed > limit && doubt[lane] > tolerance / 128.;
                        suspect = (!is_unsure).then_some((
                            self.0.parameters[first + lane],
                            point(lane),
                            gap,
                            seemed,
                        ));
                    }
                }
                let (least, most) = (height - doubt, (height + doubt).smaller(distance));
                if least.simd_gt(zero + tolerance).any_true() {
                    return Some(least.reduce_max());
                }
                // Points that drift sideways by the radius of curvature may have gone round a fold.
                let along = lanes::dot(offset, downwards);
                if ((drift - along * along) * (curvature * curvature)).simd_gt(zero + 1.).any_true() {
                    return None;
                }
                if has_pieces && !is_wary && most.simd_gt(zero + PEAK * limit).any_true() {
                    let lane =
                        most.simd_eq(zero + most.reduce_max()).to_bitmask().trailing_zeros() as usize % LANES;
                    self.0.peaks.push(each(|c| self.0.places[c][first + lane]));
                }
                let unsure = most.simd_gt(zero + limit) & doubt.simd_gt(zero + tolerance / 128.);
                worst = larger(worst, unsure.select(zero, most).reduce_max());
                let mut unsure = unsure.to_bitmask();
                while unsure != 0 && worst <= tolerance {
                    let lane = unsure.trailing_zeros() as usize;
                    let (at, gap) =
                        (self.0.parameters[first + lane], Gap(height[lane], doubt[lane], squared[lane]));
                    worst =
                        larger(worst, descend(panel, at, point(lane), gap, curvature, [limit, tolerance]));
                    // Descent from a sharp ridge ends on a flank, which is nearer to the triangle than the ridge is.
                    if height[lane] > larger(worst, limit) && drift[lane] < (OVERHEAD * tolerance).powi(2) {
                        let squared = distances_squared(simd, position, each(|k| corners[k].0)).1[lane];
                        worst = larger(worst, smaller(height[lane], FOLD_MARGIN * squared.sqrt()));
                    }
                    unsure &= unsure - 1;
                }
            }
            let Some((at, point, gap, seemed)) = suspect.filter(|_| worst <= limit) else { break };
            if descend(panel, at, point, gap, curvature, [limit, tolerance])
                <= smaller(limit, seemed + tolerance / 128.)
            {
                break;
            }
        }
        Some(worst)
    }

    /// Where normals are no guide: the distance of each point from the triangle, or from the edge that it belongs to.
    #[inline(always)]
    fn folded_error<S: Simd>(&self, simd: S, corners: [Vector; 3]) -> f64 {
        let (zero, one) = (f64x8::splat(simd, 0.), f64x8::splat(simd, 1.));
        let mut worst = zero;
        for block in 0..self.0.parameters.len() / LANES {
            let first = block * LANES;
            let (s, r) = (load(simd, &self.0.places[0], first), load(simd, &self.0.places[1], first));
            let ([left, base, right], whole) = distances_squared(simd, self.0.load(simd, first)[0], corners);
            let others = s.simd_eq(one).select(base, r.simd_eq(one).select(right, whole));
            worst = worst.larger(r.simd_eq(zero).select(left, others));
        }
        FOLD_MARGIN * worst.reduce_max().sqrt()
    }
}

/// The squared distances of points from each edge of a triangle, and from the whole of it.
#[inline(always)]
fn distances_squared<S: Simd>(
    simd: S,
    points: lanes::Vectors<S>,
    corners: [Vector; 3],
) -> ([f64x8<S>; 3], f64x8<S>) {
    let (zero, area) =
        (f64x8::splat(simd, 0.), cross(sub(corners[1], corners[0]), sub(corners[2], corners[0])));
    let (mut edges, mut depth) = ([zero; 3], zero + f64::INFINITY);
    for k in 0..3 {
        let (chord, offset) =
            (sub(corners[(k + 1) % 3], corners[k]), lanes::sub(points, splat(simd, corners[k])));
        let share =
            lanes::dot(offset, splat(simd, scale(chord, 1. / larger(f64::MIN_POSITIVE, square(chord)))));
        let stray =
            lanes::sub(offset, lanes::scale(splat(simd, chord), share.larger(zero).smaller(zero + 1.)));
        edges[k] = lanes::dot(stray, stray);
        depth = depth.smaller(lanes::dot(offset, splat(simd, cross(area, chord))));
    }
    let normal = scale(area, 1. / larger(f64::MIN_POSITIVE, square(area)).sqrt());
    let height = lanes::dot(lanes::sub(points, splat(simd, corners[0])), splat(simd, normal));
    (edges, depth.simd_gt(zero).select(height * height, edges[0].smaller(edges[1]).smaller(edges[2])))
}

/// A bound on the distance from a point to the surface, tightened by Newton's method until it settles the matter.
#[inline(never)]
fn descend(
    panel: &Panel<'_>,
    mut at: Uv,
    point: Vector,
    mut gap: Gap,
    mut curvature: f64,
    [limit, tolerance]: [f64; 2],
) -> f64 {
    let surface = panel.surface.get();
    let mut sample = surface.sample(at[0], at[1]);
    let bound = |Gap(height, doubt, squared)| smaller(height + doubt, squared.sqrt());
    for _ in 0..10 {
        let next = towards(&sample, at, point);
        let mut trials = [1., 0.3, 0.05].into_iter().map(|share| {
            let [u, v] = between(at, next, share);
            let sample = surface.sample(u, v);
            ([u, v], sample, square(sub(point, sample.position)))
        });
        let Some((closer, found, squared)) = trials.find(|trial| trial.2 < gap.2) else { break };
        // The step shows the curvature in the direction that matters.
        let rate = square(sub(found.normal, sample.normal)) / square(sub(found.position, sample.position));
        curvature = larger(curvature, 1.5 * rate.sqrt());
        let height = dot(sub(point, found.position), found.normal).abs();
        (at, sample, gap) =
            (closer, found, Gap(height, curvature * (squared - height * height) / 2., squared));
        if bound(gap) <= limit || gap.0 - gap.1 > tolerance || gap.1 < tolerance / 128. {
            break;
        }
    }
    bound(gap)
}
