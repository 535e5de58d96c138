//! How far a mesh is from its surfaces, by dense sampling and with none of the mesher's reasoning.

use std::array::from_fn;

use evalmesh::mesh::{Face, Mesh, Model};
use evalmesh::nurbs::Surface;
use rstar::primitives::{GeomWithData, Line};
use rstar::{AABB, PointDistance, RTree, RTreeObject};

use crate::audit::{cross, dot};
use crate::shapes::Point;

type Uv = [f64; 2];

fn sub(a: Point, b: Point) -> Point {
    from_fn(|c| a[c] - b[c])
}

struct Triangle([Point; 3]);

impl RTreeObject for Triangle {
    type Envelope = AABB<Point>;

    fn envelope(&self) -> AABB<Point> {
        AABB::from_points(&self.0)
    }
}

impl PointDistance for Triangle {
    fn distance_2(&self, point: &Point) -> f64 {
        let [a, b, c] = self.0;
        let (normal, edges) = (cross(sub(b, a), sub(c, a)), [[a, b], [b, c], [c, a]]);
        if edges.iter().all(|&[p, q]| dot(cross(sub(q, p), sub(*point, p)), normal) > 0.) {
            return dot(sub(*point, a), normal).powi(2) / dot(normal, normal);
        }
        edges.iter().map(|&[p, q]| Line::new(p, q).distance_2(point)).fold(f64::INFINITY, f64::min)
    }
}

/// So many segments over the domain, at least four to a piece, and more towards the ends of a rational piece.
fn parameters(breaks: &[f64], segments: usize, is_rational: bool) -> Vec<f64> {
    let n = segments.div_ceil(breaks.len() - 1).max(4);
    let crowded =
        (1..40).filter(|_| is_rational).map(|k| 0.7f64.powi(k) / n as f64).flat_map(|t| [t, 1. - t]);
    let mut shares = Vec::from_iter((0..=n).map(|k| k as f64 / n as f64).chain(crowded));
    shares.sort_by(f64::total_cmp);
    breaks.windows(2).flat_map(|ends| shares.iter().map(|t| ends[0] * (1. - t) + ends[1] * t)).collect()
}

/// Fine polygons that follow a face's loops.
fn polygons(face: &Face) -> Vec<Vec<Uv>> {
    let polygon = |curves: &[evalmesh::nurbs::Curve<f64, 2>]| {
        let points = curves.iter().flat_map(|curve| {
            parameters(curve.knots().breaks(), 400, false).into_iter().map(|t| curve.point(t))
        });
        Vec::from_iter(points)
    };
    face.loops.iter().map(|trim| polygon(&trim.curves)).collect()
}

/// Points of a face: a lattice, less what is trimmed away, and its loops.
fn samples(face: &Face, segments: usize) -> Vec<Uv> {
    let [us, vs] = face
        .surface
        .knots()
        .each_ref()
        .map(|knots| parameters(knots.breaks(), segments, face.surface.is_rational()));
    let (polygons, mut samples) = (polygons(face), Vec::new());
    let largest = face.loops.iter().max_by(|a, b| a.signed_area().abs().total_cmp(&b.signed_area().abs()));
    let outermost = usize::from(largest.is_none_or(|trim| trim.is_hole));
    for u in us {
        let segments = polygons.iter().flat_map(|polygon| polygon.iter().zip(polygon.iter().cycle().skip(1)));
        let crossed = segments.filter(|(a, b)| (a[0] <= u) != (b[0] <= u));
        let crossings =
            Vec::from_iter(crossed.map(|(a, b)| a[1] + (b[1] - a[1]) * (u - a[0]) / (b[0] - a[0])));
        let is_inside = |v: f64| (outermost + crossings.iter().filter(|&&x| x <= v).count()) % 2 == 1;
        samples.extend(vs.iter().filter(|&&v| is_inside(v)).map(|&v| [u, v]));
    }
    let domain = face.surface.domain();
    let on_surface = |point: &Uv| (0..2).all(|c| domain[c][0] < point[c] && point[c] < domain[c][1]);
    samples.extend(polygons.into_iter().flatten().filter(on_surface));
    samples
}

/// The distance to a surface, by descent from some parameters. It stops once that is below `enough`.
fn descend(surface: &Surface<f64>, mut at: Uv, point: Point, enough: f64) -> f64 {
    let domain = surface.domain();
    let distance = |[u, v]: Uv| dot(sub(surface.point(u, v), point), sub(surface.point(u, v), point)).sqrt();
    let mut best = distance(at);
    for _ in 0..40 {
        let ([du, dv], miss) = (surface.derivatives(at[0], at[1]), sub(point, surface.point(at[0], at[1])));
        let ([e, f, g], [p, q]) = ([dot(du, du), dot(du, dv), dot(dv, dv)], [dot(miss, du), dot(miss, dv)]);
        let steps = [
            [(g * p - f * q) / (e * g - f * f), (e * q - f * p) / (e * g - f * f)],
            [p / e, 0.],
            [0., q / g],
        ];
        let trials = [1., 0.3, 0.03]
            .into_iter()
            .flat_map(|share| steps.map(|step| from_fn(|c| at[c] + share * step[c])));
        let mut trials = trials.map(|trial: Uv| from_fn(|c| trial[c].clamp(domain[c][0], domain[c][1])));
        let Some(next) = trials.find(|&trial| best > enough && distance(trial) < best * 0.9995) else {
            break;
        };
        (at, best) = (next, distance(next));
    }
    best
}

/// The furthest that the surfaces are from the mesh, and the mesh from them, in tolerances. Those below ½ are rough.
pub fn distances(model: &Model, mesh: &Mesh, tolerance: f64) -> [f64; 2] {
    let corners = |triangle: &[u32; 3]| triangle.map(|vertex| mesh.positions[vertex as usize]);
    let mut worst = [0f64; 2];
    for (face, range) in model.faces.iter().zip(&mesh.faces).filter(|(_, range)| !range.triangles.is_empty())
    {
        let triangles = &mesh.triangles[range.triangles.clone()];
        let tree = RTree::bulk_load(triangles.iter().map(|triangle| Triangle(corners(triangle))).collect());
        let samples = samples(face, (3 * triangles.len().isqrt()).clamp(61, 301));
        let samples = Vec::from_iter(
            samples.into_iter().map(|[u, v]| GeomWithData::new(face.surface.point(u, v), [u, v])),
        );
        for sample in &samples {
            worst[0] =
                worst[0].max(tree.nearest_neighbor(*sample.geom()).unwrap().distance_2(sample.geom()).sqrt());
        }

        let (samples, domain) = (RTree::bulk_load(samples), face.surface.domain());
        for triangle in triangles {
            for weights in
                (0..=6).flat_map(|i| (0..=6 - i).map(move |j| [i, j, 6 - i - j].map(|k| f64::from(k) / 6.)))
            {
                let blend = |value: &dyn Fn(usize) -> f64| {
                    (0..3).map(|k| weights[k] * value(triangle[k] as usize)).sum::<f64>()
                };
                let point = from_fn(|c| blend(&|vertex| mesh.positions[vertex][c]));
                let guess = from_fn(|c| {
                    domain[c][0]
                        + (domain[c][1] - domain[c][0]) * blend(&|vertex| mesh.texture_coordinates[vertex][c])
                });
                let enough = worst[1].max(tolerance / 2.);
                let mut distance = descend(&face.surface, guess, point, enough);
                if distance > enough {
                    // Where weights crowd the samples, the nearest few can all lead to one wrong fold.
                    for (k, seed) in samples.nearest_neighbor_iter(point).take(1000).enumerate() {
                        if distance <= enough || k >= 8 && distance <= tolerance {
                            break;
                        }
                        distance = distance.min(descend(&face.surface, seed.data, point, enough));
                    }
                }
                worst[1] = worst[1].max(distance);
            }
        }
    }
    worst.map(|distance| distance / tolerance)
}
