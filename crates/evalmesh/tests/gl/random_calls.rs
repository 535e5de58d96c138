//! Random sequences of calls, valid and hostile. For a longer run, set `EVALMESH_SEEDS`, as in `1000..500000`.

use evalmesh::bezier::Level;
use evalmesh::gl::*;
use fastrand::Rng;

use crate::extremes::EXTREMES;
use crate::support::*;

/// The most vertices that either sink takes.
const ROOM: u32 = 3000;

#[derive(Debug)]
enum Call {
    Map { surface: bool, double: bool, target: Enum, ends: [f64; 4], steps: [i32; 4], points: Vec<f64> },
    Switch(Enum, bool),
    Grid([i32; 2], [f64; 4]),
    Mesh { surface: bool, mode: Enum, range: [i32; 4] },
    Begin(Enum),
    End,
    Coord(bool, [f64; 2]),
    Point(bool, [i32; 2]),
    Vertex([f32; 4]),
    Current(u8, [f32; 4]),
    Push(Enum),
    Pop,
    Host { unit: u32, shader: bool },
    Query { target: Enum, query: Enum, size: i32 },
}

/// Makes arguments, of which one in `rarity` is hostile.
struct Maker {
    rng: Rng,
    rarity: u32,
}

impl Maker {
    fn is_hostile(&mut self) -> bool {
        self.rng.u32(..self.rarity) == 0
    }

    fn integer(&mut self, usual: std::ops::RangeInclusive<i32>) -> i32 {
        let wild = [i32::MIN, i32::MIN + 1, -1, 0, 1, 64, 65, 1 << 16, 1 << 30, i32::MAX - 1, i32::MAX];
        if self.is_hostile() { self.rng.choice(wild).unwrap() } else { self.rng.i32(usual) }
    }

    fn number(&mut self, usual: f64) -> f64 {
        if self.is_hostile() { self.rng.choice(EXTREMES).unwrap() } else { usual }
    }

    fn fraction(&mut self) -> f64 {
        let usual = [0., 1., self.rng.f64(), self.rng.f64() * 1.5 - 0.25][self.rng.usize(..4)];
        self.number(usual)
    }

    fn choice(&mut self, usual: impl Iterator<Item = Enum>) -> Enum {
        let usual = self.rng.choice(Vec::from_iter(usual)).unwrap();
        let wild = [usual + 1, usual ^ 0x20, usual.wrapping_sub(9), self.rng.u32(..)];
        if self.is_hostile() { self.rng.choice(wild).unwrap() } else { usual }
    }

    fn target(&mut self) -> Enum {
        self.choice(targets().chain([MAP1_VERTEX_3, MAP2_VERTEX_3, MAP2_VERTEX_4].repeat(4)))
    }

    fn ends(&mut self) -> [f64; 4] {
        let usual = self.rng.choice([[0., 1., 0., 1.], [0., 1., 0., 1.], [1., 0., -0.25, 1.25]]).unwrap();
        usual.map(|end| self.number(end))
    }

    /// A net of any size from 1e-9 to 1e9, perhaps far from the origin, and perhaps with repeated points.
    fn map(&mut self) -> Call {
        let (target, most) = (self.target(), self.rng.choice([4, 4, 4, 9, 20]).unwrap());
        let [m, n] = [(); 2].map(|()| self.integer(1..=most));
        let row = 4 * n.clamp(1, 64);
        let steps = [self.integer(row..=row + 1), m, self.integer(4..=4), n];
        let scale = 10f64.powi(self.rng.i32(-9..=9));
        let offset = scale * self.rng.choice([0., 0., 1e2, 1e4, 1e9]).unwrap();
        let mut points = Vec::new();
        for _ in 0..m.clamp(1, 64) * (row + 1) {
            points.push(offset + scale * (0.5 + self.rng.f64()));
        }
        if self.rng.bool() {
            (4..row as usize).for_each(|k| points[k] = points[k % 4]);
        }
        let (spoilt, len) = (self.rng.usize(..points.len()), points.len());
        points[spoilt] = self.number(points[spoilt]);
        points.truncate(if self.is_hostile() { spoilt } else { len });
        let surface = is_surface(target) != self.is_hostile();
        Call::Map { surface, double: self.rng.bool(), target, ends: self.ends(), steps, points }
    }

    fn call(&mut self, open: bool) -> Call {
        let surface = self.rng.u8(..3) > 0;
        match if open == self.is_hostile() { self.rng.u8(8..30) } else { self.rng.u8(..9) } {
            0..3 => Call::Coord(surface, [self.fraction(), self.fraction()]),
            3..5 => Call::Point(surface, [self.integer(-1..=9), self.integer(-1..=9)]),
            5 => Call::Vertex([(); 4].map(|()| self.fraction() as f32)),
            6..8 => Call::End,
            8 => Call::Current(self.rng.u8(..4), [(); 4].map(|()| self.fraction() as f32)),
            9..14 => self.map(),
            14..18 => Call::Switch(self.target(), self.rng.u8(..4) > 0),
            18 => Call::Switch(AUTO_NORMAL, self.rng.u8(..4) > 0),
            19 => Call::Grid([self.integer(1..=20), self.integer(1..=20)], self.ends()),
            20..24 => {
                let [i, j] = [self.integer(-1..=2), self.integer(-1..=2)];
                let [m, n] = [self.integer(0..=20), self.integer(0..=20)];
                let range = [i, i.saturating_add(m), j, j.saturating_add(n)];
                Call::Mesh { surface, mode: self.choice(POINT..=FILL), range }
            }
            24..26 => Call::Begin(self.choice(POINTS..=POLYGON)),
            26 => Call::Push(self.rng.u32(..)),
            27 => Call::Pop,
            28 => Call::Host { unit: self.is_hostile().into(), shader: self.rng.u8(..4) == 0 },
            _ => {
                let (target, query) = (self.target(), self.choice(COEFF..=DOMAIN));
                Call::Query { target, query, size: self.integer(0..=400) }
            }
        }
    }
}

impl Call {
    fn make<S: Sink<Real = f32>>(&self, gl: &mut Context<S>) -> Result<(), Error> {
        match *self {
            Self::Map { surface, double, target, ends, steps: [us, m, vs, n], ref points } => {
                let floats = Vec::from_iter(points.iter().map(|&x| x as f32));
                let ([a, b, c, d], [e, f, g, h]) = (ends, ends.map(|x| x as f32));
                match (surface, double) {
                    (false, false) => gl.map1f(target, e, f, us, m, &floats),
                    (false, true) => gl.map1d(target, a, b, us, m, points),
                    (true, false) => gl.map2f(target, e, f, us, m, g, h, vs, n, &floats),
                    (true, true) => gl.map2d(target, a, b, us, m, c, d, vs, n, points),
                }
            }
            Self::Switch(capability, true) => gl.enable(capability),
            Self::Switch(capability, false) => gl.disable(capability),
            Self::Grid([m, n], [a, b, c, d]) => {
                gl.map_grid2d(m, a, b, n, c, d).and_then(|()| gl.map_grid1d(n, c, d))
            }
            Self::Mesh { surface: false, mode, range: [a, b, ..] } => gl.eval_mesh1(mode, a, b),
            Self::Mesh { surface: true, mode, range: [a, b, c, d] } => gl.eval_mesh2(mode, a, b, c, d),
            Self::Begin(mode) => gl.begin(mode),
            Self::End => gl.end(),
            Self::Coord(false, [u, _]) => gl.eval_coord1d(u),
            Self::Coord(true, [u, v]) => gl.eval_coord2d(u, v),
            Self::Point(false, [i, _]) => gl.eval_point1(i),
            Self::Point(true, [i, j]) => gl.eval_point2(i, j),
            Self::Vertex(position) => gl.vertex(position),
            Self::Current(which, values @ [x, y, z, _]) => {
                match which {
                    0 => gl.color(values),
                    1 => gl.normal([x, y, z]),
                    2 => gl.tex_coord(values),
                    _ => gl.index(x),
                }
                Ok(())
            }
            Self::Push(mask) => gl.push_attrib(mask),
            Self::Pop => gl.pop_attrib(),
            Self::Host { unit, shader } => {
                gl.set_active_texture_unit(unit);
                gl.set_vertex_shader_active(shader);
                Ok(())
            }
            Self::Query { target, query, size } => gl.getn_map::<i32>(target, query, size).map(drop),
        }
    }
}

/// Bit for bit, but that any NaN is as good as another.
fn same(a: &[f32], b: &[f32]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan())
}

fn check_arrays(arrays: &Arrays) {
    let count = arrays.positions().len();
    let (normals, colors) = (arrays.normals().len(), arrays.colors().len());
    let lengths = [normals, colors, arrays.texture_coordinates().len(), arrays.color_indices().len()];
    assert!(count <= ROOM as usize && lengths.iter().all(|&len| len == 0 || len == count));
    assert!(arrays.indices().iter().all(|&index| (index as usize) < count));
    let end = arrays.draws().iter().fold(0, |start, Draw { topology, indices }| {
        let corners = (*topology as usize + 1).min(3);
        assert!(indices.start == start && !indices.is_empty() && indices.len() % corners == 0);
        indices.end
    });
    assert_eq!(end, arrays.indices().len());
}

/// The mesh that `arrays` hold from vertex `first` on is what `eval_point` makes, and its normals are sound.
fn check_mesh(
    arrays: &Arrays,
    first: usize,
    gl: &mut Gl,
    surface: bool,
    [i, _, j, last]: [i32; 4],
    raw: bool,
) {
    let (count, width) =
        (arrays.positions().len() - first, if surface { (last - j) as usize + 1 } else { 1 });
    let target = if gl.is_enabled(MAP2_VERTEX_4) == Ok(true) { MAP2_VERTEX_4 } else { MAP2_VERTEX_3 };
    let is_finite = gl.get_map::<f32>(target, COEFF).unwrap().iter().all(|x| x.is_finite());
    let has_unit_normals = surface && is_finite && !raw && gl.is_enabled(AUTO_NORMAL) == Ok(true);
    for k in (0..count).step_by(7).chain([count - 1]) {
        let point = Call::Point(surface, [i + (k / width) as i32, j + (k % width) as i32]);
        let (vertex, k) = (gl.points(|gl| point.make(gl))[0], first + k);
        assert!(same(&vertex.position, &arrays.positions()[k]));
        assert!(arrays.normals().get(k).is_none_or(|normal| same(normal, &vertex.normal)));
        assert!(arrays.colors().get(k).is_none_or(|color| same(color, &vertex.color)));
        assert!(arrays.texture_coordinates().get(k).is_none_or(|texture| same(texture, &vertex.texture)));
        assert!(arrays.color_indices().get(k).is_none_or(|&index| same(&[index], &[vertex.index])));
        let square: f32 = vertex.normal.iter().map(|x| x * x).sum();
        assert!(!has_unit_normals || square == 0. || (square - 1.).abs() < 1e-5, "{vertex:?}");
    }
}

/// Makes the same calls on a context that gathers arrays and on one that streams.
fn run(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let level = rng.choice(Vec::from_iter(Level::available())).unwrap();
    let mut maker = Maker { rarity: rng.choice([3, 12, 60, 1000]).unwrap(), rng };
    let mut gathering = Context::with_sink(Arrays::with_limit(ROOM)).with_level(level);
    let (mut streaming, mut raw) = (new().with_level(level), false);
    for _ in 0..150 {
        let call = maker.call(streaming.sink().open);
        let sizes = |gl: &Context| (gl.sink().positions().len(), gl.sink().indices().len());
        let before = sizes(&gathering);
        streaming.sink_mut().room = ROOM as usize;
        let (gathered, streamed) = (call.make(&mut gathering), call.make(&mut streaming));
        assert!(gathered == streamed || [gathered, streamed].contains(&Err(Error::OutOfMemory)), "{call:?}");
        assert!(gathered.is_ok() || sizes(&gathering) == before, "{call:?}");
        match call {
            Call::Host { shader, .. } => raw = shader,
            Call::Mesh { surface, range, .. } if sizes(&gathering) != before => {
                streaming.take();
                streaming.sink_mut().room = usize::MAX;
                check_mesh(gathering.sink(), before.0, &mut streaming, surface, range, raw);
            }
            _ => {}
        }
        if !streaming.sink().open && maker.rng.u8(..16) == 0 {
            check_arrays(gathering.sink());
            gathering.sink_mut().clear();
        }
    }
}

#[test]
fn any_sequence_gives_sound_output_or_an_error() {
    let seeds = std::env::var("EVALMESH_SEEDS").unwrap_or("0..500".into());
    let (first, end) = seeds.split_once("..").expect("a range");
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        assert!(std::panic::catch_unwind(|| run(seed)).is_ok(), "seed {seed}");
    }
}
