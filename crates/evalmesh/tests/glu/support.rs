//! Shapes, and ways to look at what comes out.

use evalmesh::gl::{self, Enum, Primitive};
use evalmesh::glu::{self, Callbacks, Camera, Error, Nurbs, Tessellation};

pub const LINEAR: &[f32] = &[0., 0., 1., 1.];
pub const CUBIC: &[f32] = &[0., 0., 0., 0., 1., 1., 1., 1.];
/// The surface on which (x, y) is (u, v).
pub const SQUARE: &[f32] = &[0., 0., 0., 0., 1., 0., 1., 0., 0., 1., 1., 0.];
pub const IDENTITY: [f32; 16] = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.];

/// An object that samples by this method, with the tolerance or step that the method reads.
pub fn sampling(method: Enum, amount: f32) -> Nurbs {
    let mut nurbs = Nurbs::new();
    nurbs.set_property(glu::SAMPLING_METHOD, method as f32).unwrap();
    let properties: &[Enum] = match method {
        glu::DOMAIN_DISTANCE => &[glu::U_STEP, glu::V_STEP],
        glu::PATH_LENGTH | glu::OBJECT_PATH_LENGTH => &[glu::SAMPLING_TOLERANCE],
        _ => &[glu::PARAMETRIC_TOLERANCE],
    };
    properties.iter().for_each(|&property| nurbs.set_property(property, amount).unwrap());
    nurbs
}

pub fn steps(count: f32) -> Nurbs {
    sampling(glu::DOMAIN_DISTANCE, count)
}

pub fn bilinear(nurbs: &mut Nurbs, points: &[f32], target: Enum) -> Result<(), Error> {
    let size = points.len() as i32 / 4;
    nurbs.surface([LINEAR; 2], [2 * size, size], points, [2, 2], target)
}

pub fn begin_square(nurbs: &mut Nurbs) {
    nurbs.begin_surface().unwrap();
    bilinear(nurbs, SQUARE, gl::MAP2_VERTEX_3).unwrap();
}

pub fn polyline(nurbs: &mut Nurbs, points: &[[f32; 2]]) -> Result<(), Error> {
    nurbs.pwl_curve(points.len() as i32, points.as_flattened(), 2, glu::MAP1_TRIM_2)
}

/// A counter-clockwise loop if `low < high` on both axes or on neither.
pub fn rectangle([left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> Vec<[f32; 2]> {
    vec![[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]
}

/// Seen from `distance` along +z, with a right angle of view on 500 by 400 pixels.
pub fn perspective(distance: f32) -> Camera {
    let mut modelview = IDENTITY;
    modelview[14] = -distance;
    let projection = [0.8, 0., 0., 0., 0., 1., 0., 0., 0., 0., -1.002, -1., 0., 0., -0.2002, 0.];
    Camera { modelview, projection, viewport: [0, 0, 500, 400] }
}

pub fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|c| (a[c] - b[c]).powi(2)).sum::<f64>().sqrt()
}

pub fn corners(tessellation: &Tessellation) -> impl Iterator<Item = [[f64; 3]; 3]> {
    let position = |k: u32| tessellation.positions()[k as usize].map(f64::from);
    tessellation.triangles().iter().map(move |triangle| triangle.map(position))
}

/// The area seen from +z, where every triangle must be counter-clockwise.
pub fn area(tessellation: &Tessellation) -> f64 {
    let area =
        |[a, b, c]: [[f64; 3]; 3]| ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.;
    corners(tessellation).map(area).inspect(|&area| assert!(area > -1e-8)).sum()
}

/// What the callbacks were told.
#[derive(Default)]
pub struct Log {
    /// The first letter of each callback.
    pub calls: String,
    pub primitives: Vec<(Primitive, Vec<[f32; 3]>)>,
}

impl Log {
    pub fn of(tessellation: &Tessellation) -> Self {
        let mut log = Self::default();
        tessellation.report(&tessellation.attributes(), &mut log);
        log
    }
}

impl Callbacks for Log {
    fn begin(&mut self, primitive: Primitive) {
        self.calls.push('b');
        self.primitives.push((primitive, Vec::new()));
    }

    fn texture_coord(&mut self, _: [f32; 4]) {
        self.calls.push('t');
    }

    fn color(&mut self, _: [f32; 4]) {
        self.calls.push('c');
    }

    fn normal(&mut self, _: [f32; 3]) {
        self.calls.push('n');
    }

    fn vertex(&mut self, position: [f32; 3]) {
        self.calls.push('v');
        self.primitives.last_mut().unwrap().1.push(position);
    }

    fn end(&mut self) {
        self.calls.push('e');
    }
}
