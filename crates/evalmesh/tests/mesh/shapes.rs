//! Control nets with known answers, and ways to restate them without changing the surface.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_4};

use evalmesh::bezier::Patch;
use evalmesh::mesh::{Face, Mesh, Model, Options};
use fastrand::Rng;

pub type Point = [f64; 3];

/// Homogeneous control points, indexed `[u][v]`.
#[derive(Clone)]
pub struct Net(pub Vec<Vec<[f64; 4]>>);

impl Net {
    pub fn new<const V: usize>(rows: &[[Point; V]]) -> Self {
        Self(rows.iter().map(|row| row.map(|[x, y, z]| [x, y, z, 1.]).to_vec()).collect())
    }

    pub fn face(&self) -> Face {
        Face::new(self.patch())
    }

    pub fn patch(&self) -> Patch<f64> {
        let (orders, values) = ([self.0.len(), self.0[0].len()], self.0.concat());
        let build =
            if values.iter().all(|point| point[3] == 1.) { Patch::strided } else { Patch::homogeneous };
        build(orders, [4 * orders[1], 4], values.as_flattened()).unwrap()
    }

    /// With u running the other way.
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    pub fn transposed(self) -> Self {
        Self((0..self.0[0].len()).map(|j| self.0.iter().map(|row| row[j]).collect()).collect())
    }

    /// With one more control point along v.
    pub fn elevated(self) -> Self {
        let elevate = |row: Vec<[f64; 4]>| {
            let n = row.len();
            let blend = |k: usize, c: usize| {
                let t = k as f64 / n as f64;
                t * row[k.max(1) - 1][c] + (1. - t) * row[k.min(n - 1)][c]
            };
            (0..=n).map(|k| [0, 1, 2, 3].map(|c| blend(k, c))).collect()
        };
        Self(self.0.into_iter().map(elevate).collect())
    }

    pub fn reweighted(mut self, factor: f64) -> Self {
        self.0.iter_mut().flatten().flatten().for_each(|x| *x *= factor);
        self
    }

    /// Scaled about the origin, then moved.
    pub fn placed(mut self, scale: f64, offset: Point) -> Self {
        for point in self.0.iter_mut().flatten() {
            (0..3).for_each(|c| point[c] = point[c] * scale + offset[c] * point[3]);
        }
        self
    }
}

pub fn model(nets: &[Net]) -> Model {
    model_of(nets.iter().map(Net::face))
}

pub fn model_of(faces: impl IntoIterator<Item = Face>) -> Model {
    let mut model = Model::default();
    model.faces.extend(faces);
    model
}

pub fn grid(segments: usize) -> Options {
    Options::default().with_grid(segments).with_sew_gap(0.)
}

pub fn mesh(nets: &[Net], segments: usize) -> Mesh {
    model(nets).mesh(&grid(segments)).unwrap()
}

pub fn placed(nets: &[Net], scale: f64, offset: Point) -> Vec<Net> {
    nets.iter().map(|net| net.clone().placed(scale, offset)).collect()
}

/// The same surfaces in another order, each randomly reversed, transposed, elevated and reweighted.
pub fn scrambled(nets: &[Net], rng: &mut Rng) -> Vec<Net> {
    let mut restate = |net: Net, _| match rng.u8(..8) {
        0..3 => net.reversed(),
        3..6 => net.transposed(),
        6 => net.elevated(),
        _ => net.reweighted([0.3, 7., -2.][rng.usize(..3)]),
    };
    let mut nets = Vec::from_iter(nets.iter().map(|net| (0..6).fold(net.clone(), &mut restate)));
    rng.shuffle(&mut nets);
    nets
}

/// The rectangle from `x[0]` to `x[1]` and from 0 to 2 in y, facing +z if x ascends.
pub fn panel(x: [f64; 2]) -> Net {
    Net::new(&x.map(|x| [[x, 0., 0.], [x, 2., 0.]]))
}

/// The box between two corners. Half of its faces face in.
pub fn cuboid(low: Point, high: Point) -> Vec<Net> {
    let wall = |k: usize| {
        let corner = |i, j| [0, 1, 2].map(|c| [low, high][[k % 2, i, j][(c + k / 2) % 3]][c]);
        Net::new(&[0, 1].map(|i| [corner(i, 0), corner(i, 1)]))
    };
    (0..6).map(wall).collect()
}

pub fn cube(low: f64, high: f64) -> Vec<Net> {
    cuboid([low; 3], [high; 3])
}

/// Quarter `k` of the unit circle as weighted points, with the noise of real sines and cosines.
fn quarter(k: i32) -> [[f64; 3]; 3] {
    [0, 1, 2].map(|step| {
        let (sin, cos) = (f64::from(2 * k + step) * FRAC_PI_4).sin_cos();
        [cos, sin, if step == 1 { FRAC_1_SQRT_2 } else { 1. }]
    })
}

/// Some quarters of a unit circle at distance `radius` from the z axis, revolved about it. They face out.
fn revolved(radius: f64, quarters: std::ops::Range<i32>) -> Vec<Net> {
    let net = |around, up| {
        let row = |[x, y, w]: [f64; 3]| {
            quarter(up).map(|[r, z, m]| [(r + radius * m) * x, (r + radius * m) * y, z * w, m * w])
        };
        Net(quarter(around).map(|point| row(point).to_vec()).to_vec())
    };
    (0..4).flat_map(|around| quarters.clone().map(move |up| net(around, up))).collect()
}

pub fn sphere() -> Vec<Net> {
    revolved(0., -1..1)
}

/// Of radii 3 and 1.
pub fn torus() -> Vec<Net> {
    revolved(3., 0..4)
}

/// A lumpy ball of `6 * n * n` bicubic patches.
pub fn blob(n: usize, rng: &mut Rng) -> Vec<Net> {
    let waves = [(); 3].map(|()| 4. * rng.f64());
    let lump = |point: Point| {
        let length = point.iter().map(|x| x * x).sum::<f64>().sqrt();
        let radius = 1. + 0.1 * (0..3).map(|c| waves[c] * point[c]).sum::<f64>().sin();
        point.map(|x| x / length * radius)
    };
    let mut nets = Vec::new();
    for wall in cube(-1., 1.).iter().map(|net| net.face().surface) {
        let at = |i: usize, j: usize| lump(wall.point(i as f64 / (3 * n) as f64, j as f64 / (3 * n) as f64));
        let net = |k: usize| {
            Net::new(&[0, 1, 2, 3].map(|i| [0, 1, 2, 3].map(|j| at(k / n * 3 + i, k % n * 3 + j))))
        };
        nets.extend((0..n * n).map(net));
    }
    nets
}
