//! Measuring a triangle against points of its surface.
//!
//! The points lie on rungs across the triangle, from its apex to its base, and are as dense as the ticks need.

use super::Sheet;
use super::judge::{Judge, Triangle};
use crate::bezier::Output;
use crate::mesh::panel::{FITS, Panel, inside};
use crate::mesh::vector::{
    Uv, Vector, between, cross, dot, larger, length, scale, smaller, stray_squared, sub,
};

/// A triangle's edge is probed at the ticks that it crosses, if it crosses more than this many.
const LONG: f64 = 4.;

/// Scratch memory.
#[derive(Default)]
pub struct Probe {
    rungs: Vec<f64>,
    steps: Vec<f64>,
    /// For each point, the shares of the way to the base and along its rung.
    places: Vec<Uv>,
    parameters: Vec<Uv>,
    positions: Vec<Vector>,
    normals: Vec<Vector>,
}

impl Probe {
    #[inline(never)]
    pub fn is_close(
        &mut self,
        judge: &Judge<'_>,
        sheet: &Sheet,
        mut triangle: Triangle,
        tolerance: f64,
        is_backward: bool,
    ) -> bool {
        let uv = |corner: u32| sheet.uv[corner as usize];
        let mut bases = [1, 2, 0].map(|k| judge.ticks_apart(uv(triangle[k]), uv(triangle[(k + 1) % 3])));
        let pole = (0..3).find(|&k| sheet.pole(triangle[k]).is_some());
        let apex = pole.unwrap_or((0..3).fold(0, |best, k| if bases[k] < bases[best] { k } else { best }));
        triangle.rotate_left(apex);
        bases.rotate_left(apex);

        let longest = larger(bases[0], larger(bases[1], bases[2]));
        let mut parts = (2. * longest).ceil().clamp(4., 8.);
        loop {
            self.place(judge, sheet, triangle, parts, longest > LONG);
            // The peak may fall between the points.
            let limit = tolerance / (1. + 1.4 / (parts * parts));
            let error = self.error(judge.panel, sheet, triangle, is_backward, [limit, tolerance]);
            if error <= limit || error > tolerance || parts >= 8. {
                return error <= limit;
            }
            parts = 8.;
        }
    }

    fn place(&mut self, judge: &Judge<'_>, sheet: &Sheet, triangle: Triangle, parts: f64, is_long: bool) {
        let [_, left, right] = triangle.map(|corner| sheet.uv[corner as usize]);
        let start = |end: Uv| sheet.start_towards(triangle[0], end);
        let divide = |shares: &mut Vec<f64>, parts: f64, lines: &[[Uv; 2]]| {
            shares.clear();
            shares.extend((0..=parts as usize).map(|k| k as f64 / parts));
            for &[a, b] in lines.iter().filter(|&&[a, b]| is_long && judge.ticks_apart(a, b) > LONG) {
                for axis in 0..2 {
                    let ticks = inside(&judge.panel.ticks.0[axis], a[axis], b[axis]);
                    let between = ticks.windows(2).map(|pair| pair[0].midpoint(pair[1]));
                    shares.extend(
                        ticks.iter().copied().chain(between).map(|x| (x - a[axis]) / (b[axis] - a[axis])),
                    );
                }
            }
        };
        self.places.clear();
        self.parameters.clear();
        let is_narrow = is_long && judge.ticks_apart(left, right) <= 1.;
        divide(
            &mut self.rungs,
            parts,
            &[[start(left), left], [start(right), right]][usize::from(is_narrow)..],
        );
        for &s in &self.rungs[1..] {
            let [from, to] = [left, right].map(|end| between(start(end), end, s));
            let across = if is_narrow { 4. } else { parts };
            divide(
                &mut self.steps,
                if start(left) == start(right) { (s * across - 1e-9).ceil().max(1.) } else { across },
                &[[from, to]],
            );
            // The corners themselves are exact.
            for &r in self.steps.iter().filter(|&&r| s < 1. || (0. < r && r < 1.)) {
                self.places.push([s, r]);
                self.parameters.push(between(from, to, r));
            }
        }
        self.positions.resize(self.places.len(), [0.; 3]);
        self.normals.resize(self.places.len(), [0.; 3]);
        let output = Output::new().positions(&mut self.positions).normals(&mut self.normals);
        judge.panel.surface.eval_points(&self.parameters, output).expect(FITS);
    }

    /// The largest error at the points. It need not be exact below `limit`, or above `tolerance`.
    fn error(
        &self,
        panel: &Panel<'_>,
        sheet: &Sheet,
        triangle: Triangle,
        is_backward: bool,
        [limit, tolerance]: [f64; 2],
    ) -> f64 {
        let corners @ [apex, left, right] = triangle.map(|corner| sheet.positions[corner as usize]);
        let area = cross(sub(left, apex), sub(right, apex));
        let least = 0.05 * length(area);
        if is_backward || self.normals.iter().any(|&normal| dot(normal, area) <= least) {
            return self.folded_error(corners);
        }
        // Roughly the greatest curvature, from how the normal turns between the corners and on the way to the middle.
        let middle = self.positions.len() / 2;
        let [a, b, c] =
            triangle.map(|corner| (sheet.positions[corner as usize], sheet.normals[corner as usize]));
        let m = (self.positions[middle], self.normals[middle]);
        let rates = [(a, b), (b, c), (c, a), (a, m), (b, m)]
            .map(|(p, q)| dot(sub(p.1, q.1), sub(p.1, q.1)) / dot(sub(p.0, q.0), sub(p.0, q.0)));
        let curvature = 2. * rates.into_iter().fold(0., larger).sqrt();
        // The height of a point above a tangent plane, and how much the surface may have bent away beneath it.
        let height = |offset: Vector, normal: Vector| {
            let (height, squared) = (dot(offset, normal).abs(), dot(offset, offset));
            (height, curvature * (squared - height * height) / 2., squared)
        };

        let mut worst = 0.;
        for (k, &[s, r]) in self.places.iter().enumerate() {
            let point = between(apex, between(left, right, r), s);
            let (mut above, mut doubt, mut squared) = height(sub(point, self.positions[k]), self.normals[k]);
            let mut at = self.parameters[k];
            for _ in 0..10 {
                if smaller(above + doubt, squared.sqrt()) <= limit
                    || above - doubt > tolerance
                    || doubt < tolerance / 256.
                {
                    break;
                }
                let next = towards(panel, at, point);
                let mut trials = [1., 0.3, 0.05].into_iter().map(|share| {
                    let [u, v] = between(at, next, share);
                    let sample = panel.surface.sample(u, v);
                    ([u, v], height(sub(point, sample.position), sample.normal))
                });
                let Some(closer) = trials.find(|(_, height)| height.2 < squared) else { break };
                (at, (above, doubt, squared)) = closer;
            }
            worst = larger(worst, smaller(above + doubt, squared.sqrt()));
            if worst > tolerance {
                break;
            }
        }
        worst
    }

    /// Where normals are no guide: the distance of each point from the triangle, or from the edge that it belongs to.
    fn folded_error(&self, [apex, left, right]: [Vector; 3]) -> f64 {
        let (edges, area) =
            ([[apex, left], [left, right], [right, apex]], cross(sub(left, apex), sub(right, apex)));
        let squared =
            |(&[s, r], &point): (&Uv, &Vector)| match [r == 0., s == 1., r == 1.].iter().position(|&on| on) {
                Some(edge) => stray_squared(point, edges[edge]),
                None if edges.iter().all(|&[a, b]| dot(cross(sub(b, a), sub(point, a)), area) > 0.) => {
                    dot(sub(point, apex), area).powi(2) / dot(area, area)
                }
                None => edges.map(|edge| stray_squared(point, edge)).into_iter().fold(f64::INFINITY, smaller),
            };
        self.places.iter().zip(&self.positions).map(squared).fold(0., larger).sqrt()
    }
}

/// One step of Newton's method towards the parameters that are nearest to a point.
fn towards(panel: &Panel<'_>, at: Uv, point: Vector) -> Uv {
    let sample = panel.surface.sample(at[0], at[1]);
    let (miss, area) = (sub(point, sample.position), cross(sample.du, sample.dv));
    let dual = scale(area, 1. / larger(f64::MIN_POSITIVE, dot(area, area)));
    let step = [dot(cross(miss, sample.dv), dual), dot(cross(sample.du, miss), dual)];
    let mut next = [0, 1].map(|c| at[c] + step[c]);
    // Stopped by a border, it goes as far along that as helps.
    for (c, along) in [(0, sample.dv), (1, sample.du)] {
        if !(0. ..=1.).contains(&next[c]) {
            let rest = sub(miss, scale([sample.du, sample.dv][c], next[c].clamp(0., 1.) - at[c]));
            next[1 - c] = at[1 - c] + dot(rest, along) / dot(along, along);
            break;
        }
    }
    next.map(|x| smaller(1., larger(0., x)))
}
