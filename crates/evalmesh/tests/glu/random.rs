//! Random sequences of calls, valid and not. Whatever comes out must be drawable, and no fault may outlast its bracket.

use evalmesh::gl::{self, Enum, Primitive};
use evalmesh::glu::{self, Nurbs, Tessellation};
use fastrand::Rng;

use crate::support::{Log, area, begin_square, perspective, polyline, rectangle};

const ODD: [f32; 9] = [0., -1., f32::NAN, f32::INFINITY, f32::MAX, f32::MIN_POSITIVE, 1e-42, 1e9, 1e-9];
const CURVES: [Enum; 6] = [
    gl::MAP1_VERTEX_3,
    gl::MAP1_VERTEX_4,
    gl::MAP1_NORMAL,
    gl::MAP1_COLOR_4,
    gl::MAP1_TEXTURE_COORD_2,
    gl::MAP1_INDEX,
];
const TO_SURFACE: Enum = gl::MAP2_VERTEX_3 - gl::MAP1_VERTEX_3;

struct Caller {
    nurbs: Nurbs,
    rng: Rng,
    /// The share of arguments and calls that are out of place.
    mischief: f32,
}

impl Caller {
    fn errs(&mut self) -> bool {
        self.rng.f32() < self.mischief
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn spoil(&mut self, mut values: Vec<f32>) -> Vec<f32> {
        if !values.is_empty() && self.errs() {
            let (place, odd) = (self.rng.usize(..values.len()), self.pick(&ODD));
            if self.rng.u8(..4) == 0 { values.truncate(place) } else { values[place] = odd }
        }
        values
    }

    fn integer(&mut self, right: usize) -> i32 {
        if self.errs() { self.pick(&[0, 1, -1, 3, 65, i32::MAX, i32::MIN]) } else { right as i32 }
    }

    /// An order, a number of control points, and knots from 0 to 1.
    fn knots(&mut self) -> (i32, usize, Vec<f32>) {
        let (order, more) = (self.rng.usize(1..6), self.rng.usize(..4));
        let mut inner = Vec::from_iter((0..more).map(|_| f32::from(self.rng.u8(1..8)) / 8.));
        inner.sort_by(f32::total_cmp);
        let knots = [vec![0.; order], inner, vec![1.; order]].concat();
        (self.integer(order), order + more, self.spoil(knots))
    }

    /// Of four values each, the last of which can be a weight. They are often on a lattice, and so coincide.
    fn points(&mut self, count: usize) -> Vec<f32> {
        let is_snapped = self.rng.bool();
        let mut value = |k: usize| match (k % 4, is_snapped) {
            (3, _) => 0.5 + self.rng.f32(),
            (_, true) => f32::from(self.rng.u8(..3)) / 2.,
            _ => self.rng.f32(),
        };
        let values = (0..4 * count).map(&mut value).collect();
        self.spoil(values)
    }

    fn curve(&mut self, target: Enum) {
        let (order, count, knots) = self.knots();
        let (stride, points) = (self.integer(4), self.points(count));
        _ = self.nurbs.curve(&knots, stride, &points, order, target);
    }

    fn surface(&mut self, target: Enum) {
        let [(m, rows, u), (n, columns, v)] = [self.knots(), self.knots()];
        let (strides, points) = ([self.integer(4 * columns), self.integer(4)], self.points(rows * columns));
        _ = self.nurbs.surface([&u, &v], strides, &points, [m, n], target);
    }

    fn rectangle(&mut self, is_hole: bool) {
        let mut range = || [self.rng.i8(-1..4), self.rng.i8(5..10)].map(|k| f32::from(k) / 8.);
        let [u, v] = [range(), range()].map(|range| range.map(|x| if is_hole { 0.3 + 0.4 * x } else { x }));
        let corners = rectangle(if is_hole { [u[1], u[0]] } else { u }, v).concat();
        let (count, points, stride) = (self.integer(5), self.spoil(corners), self.integer(2));
        _ = self.nurbs.pwl_curve(count, &points, stride, glu::MAP1_TRIM_2);
    }

    fn property(&mut self) {
        let enums = |choices: &[Enum]| Vec::from_iter(choices.iter().map(|&choice| choice as f32));
        let methods = [
            glu::PATH_LENGTH,
            glu::PARAMETRIC_ERROR,
            glu::DOMAIN_DISTANCE,
            glu::OBJECT_PATH_LENGTH,
            glu::OBJECT_PARAMETRIC_ERROR,
        ];
        let properties = [
            (glu::SAMPLING_METHOD, enums(&methods)),
            (glu::DISPLAY_MODE, enums(&[glu::FILL, glu::OUTLINE_POLYGON, glu::OUTLINE_PATCH])),
            (glu::CULLING, vec![0., 1.]),
            (glu::SAMPLING_TOLERANCE, vec![30., 200.]),
            (glu::PARAMETRIC_TOLERANCE, vec![0.3, 5.]),
            (glu::U_STEP, vec![0.5, 9.]),
            (glu::V_STEP, vec![1., 7.]),
        ];
        let (property, values) = &properties[self.rng.usize(..properties.len())];
        let value = if self.errs() { self.pick(&ODD) } else { self.pick(values) };
        _ = self.nurbs.set_property(*property, value);
    }

    /// Makes a call, unless it is forgotten, and perhaps a stray one first.
    fn call(&mut self, call: impl FnOnce(&mut Self)) {
        if self.errs() {
            let target = self.pick(&[CURVES[0], CURVES[3], glu::MAP1_TRIM_2, glu::MAP1_TRIM_3, 0]);
            match self.rng.u8(..9) {
                0 => _ = self.nurbs.begin_curve(),
                1 => _ = self.nurbs.end_curve(),
                2 => _ = self.nurbs.begin_surface(),
                3 => _ = self.nurbs.end_surface(),
                4 => _ = self.nurbs.begin_trim(),
                5 => _ = self.nurbs.end_trim(),
                6 => self.curve(target),
                7 => self.surface(target + TO_SURFACE),
                _ => self.rectangle(false),
            }
        }
        if !self.errs() {
            call(self);
        }
    }

    fn object(&mut self) {
        let (positions, attribute) = (self.pick(&CURVES[..2]), self.pick(&CURVES[2..]));
        let targets = &[positions, attribute][..self.rng.usize(1..3)];
        if self.rng.u8(..4) == 0 {
            self.call(|caller| _ = caller.nurbs.begin_curve());
            targets.iter().for_each(|&target| self.call(|caller| caller.curve(target)));
            return self.call(|caller| _ = caller.nurbs.end_curve());
        }
        self.call(|caller| _ = caller.nurbs.begin_surface());
        targets.iter().for_each(|target| self.call(|caller| caller.surface(target + TO_SURFACE)));
        for k in 0..self.rng.usize(..3) {
            self.call(|caller| _ = caller.nurbs.begin_trim());
            self.call(|caller| caller.rectangle(k > 0));
            self.call(|caller| _ = caller.nurbs.end_trim());
        }
        self.call(|caller| _ = caller.nurbs.end_surface());
    }
}

fn assert_drawable(tessellation: &Tessellation) {
    let (positions, attributes) = (tessellation.positions(), tessellation.attributes());
    assert!(positions.as_flattened().iter().chain(attributes.normals.as_flattened()).all(|x| x.is_finite()));
    assert!(attributes.colors.iter().chain(&attributes.texture_coordinates).flatten().all(|x| x.is_finite()));
    let counts = [attributes.normals.len(), attributes.colors.len(), attributes.texture_coordinates.len()];
    assert!(counts.iter().all(|count| [0, positions.len()].contains(count)));
    assert!(tessellation.triangles().iter().all(|[a, b, c]| a != b && b != c && c != a));
    let reported =
        Log::of(tessellation).primitives.into_iter().map(|(primitive, vertices)| match primitive {
            Primitive::Triangles => vertices.len() / 3,
            Primitive::TriangleStrip => vertices.len() - 2,
            _ => 0,
        });
    assert_eq!(reported.sum::<usize>(), tessellation.triangles().len());
}

pub fn run(seed: u64) {
    let mischief = [0., 0.01, 0.05, 0.3][seed as usize % 4];
    let mut caller = Caller { nurbs: Nurbs::new(), rng: Rng::with_seed(seed), mischief };
    let camera = perspective(caller.pick(&[0.5, 4., 4., 30.]));
    caller.nurbs.load_sampling_matrices(camera);
    for _ in 0..6 {
        (0..3).for_each(|_| caller.property());
        caller.object();
        std::iter::from_fn(|| caller.nurbs.take()).for_each(|done| assert_drawable(&done));
    }

    let mut nurbs = caller.nurbs;
    _ = (nurbs.end_surface(), nurbs.end_curve());
    std::iter::from_fn(|| nurbs.take()).for_each(|done| assert_drawable(&done));
    let (method, fill) = (glu::OBJECT_PATH_LENGTH as f32, glu::FILL as f32);
    for (property, value) in [
        (glu::SAMPLING_METHOD, method),
        (glu::SAMPLING_TOLERANCE, 1.),
        (glu::DISPLAY_MODE, fill),
        (glu::CULLING, 0.),
    ] {
        nurbs.set_property(property, value).unwrap();
    }
    begin_square(&mut nurbs);
    nurbs.begin_trim().unwrap();
    polyline(&mut nurbs, &rectangle([0., 0.5], [0., 1.])).unwrap();
    nurbs.end_trim().and(nurbs.end_surface()).unwrap();
    assert_eq!(area(&nurbs.take().unwrap()), 0.5);
}

#[test]
fn any_calls_give_drawable_output_or_an_error() {
    for seed in 0..100 {
        println!("seed {seed}");
        run(seed);
    }
}
