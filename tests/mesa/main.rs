//! Makes the same random calls on `evalmesh::gl` and on Mesa, and compares errors, answers and vertices.

mod call;
mod osmesa;
mod random;
mod tolerance;

use std::collections::BTreeMap;

use evalmesh::gl::*;

use call::{Call, Capture, GridAxis, Type, widened};
use osmesa::{Caught, Mesa};
use random::Random;
use tolerance::Evaluator;

const SEQUENCES: u64 = 90;
const STEPS: usize = 1000;

/// How many comparisons of each kind were made.
type Tally = BTreeMap<String, usize>;

#[test]
fn random_call_sequences_agree_with_mesa() {
    let mut tally = Tally::new();
    for seed in 0..SEQUENCES {
        let mut random = Random::new(seed);
        let mut pair =
            Pair { ours: Context::default(), mesa: Mesa::new(), tally: &mut tally, place: [seed, 0] };
        pair.compare_state();
        // Until it is given a grid, Mesa's meshes do not advance.
        let unit = GridAxis { segments: 1, ends: [0., 1.] };
        (1..=2).for_each(|axes| pair.call(&Call::MapGrid(Type::Float, vec![unit; axes])));
        for step in 0..STEPS {
            pair.place[1] = step as u64;
            if random.one_in(5) { pair.draw(random.drawing()) } else { pair.call(&random.call()) }
        }
        pair.compare_state();
    }

    println!("{tally:#?}");
    let errors = (INVALID_ENUM..=STACK_UNDERFLOW).map(|code| (format!("error {code:#06x}"), 50));
    let primitives = (POINTS..=POLYGON).map(|mode| (format!("vertices of primitive {mode}"), 500));
    let meshes = (POINT..=FILL).map(|mode| (format!("vertices of mesh {mode:#06x}"), 5000));
    let values = ["position", "colour", "texture coordinate", "normal"]
        .map(|name| (format!("evaluated {name}"), 50_000));
    for (what, least) in
        errors.chain(primitives).chain(meshes).chain(values).chain([("answers".into(), 5000)])
    {
        let count = tally.get(&what).copied().unwrap_or(0);
        assert!(count >= least, "only {count} comparisons of {what}");
    }
}

struct Pair<'a> {
    ours: Context<Capture>,
    mesa: Mesa,
    tally: &'a mut Tally,
    /// The seed and the step.
    place: [u64; 2],
}

impl Pair<'_> {
    fn count(&mut self, what: impl Into<String>, times: usize) {
        *self.tally.entry(what.into()).or_default() += times;
    }

    fn compare_error(&mut self, ours: Option<Error>, calls: &[Call]) {
        let code = ours.map_or(0, Error::code);
        assert_eq!(code, self.mesa.error(), "{:?}: {ours:?} from {calls:?}", self.place);
        self.count(format!("error {code:#06x}"), 1);
    }

    /// Compares a call that draws nothing.
    fn call(&mut self, call: &Call) {
        let (ours, theirs) = (call.run(&mut self.ours), self.mesa.run(call));
        self.compare_error(ours.as_ref().err().copied(), std::slice::from_ref(call));
        if let Ok(ours) = ours {
            assert_eq!(ours, theirs, "{:?}: {call:?}", self.place);
            self.count("answers", usize::from(!ours.is_empty()));
        }
    }

    fn compare_state(&mut self) {
        for target in (MAP1_COLOR_4..=MAP1_VERTEX_4).chain(MAP2_COLOR_4..=MAP2_VERTEX_4) {
            self.call(&Call::IsEnabled(target));
            (COEFF..=DOMAIN).for_each(|query| self.call(&Call::GetMap(Type::Double, target, query, None)));
        }
        for name in (MAP1_GRID_DOMAIN..=MAP2_GRID_SEGMENTS).chain([AUTO_NORMAL]) {
            self.call(&Call::Get(Type::Double, name));
        }
    }

    fn draw(&mut self, (topology, calls): (Topology, Vec<Call>)) {
        let evaluators = [1, 2].map(|axes| Evaluator::read(&self.mesa, axes));
        if evaluators[1].overruns() {
            return self.call(&Call::Disable(AUTO_NORMAL));
        }
        *self.ours.sink_mut() = Capture::default();
        let (mut error, mut tolerances) = (None, Vec::new());
        let caught = self.mesa.catch(topology, || {
            for call in &calls {
                match call.run(&mut self.ours) {
                    Ok(_) => tolerances.extend(tolerances_of(call, &evaluators)),
                    Err(new) => error = error.or(Some(new)),
                }
                self.mesa.run(call);
                if matches!(
                    call,
                    Call::Begin(_) | Call::EvalCoord(..) | Call::EvalPoint(_) | Call::EvalMesh(..)
                ) {
                    mend_current_values(&self.mesa, self.ours.current());
                }
            }
        });
        self.compare_error(error, &calls);

        let (mut corners, vertices) = (self.ours.sink().corners(), self.ours.sink().vertices.clone());
        assert_eq!(
            [corners.len(), vertices.len()],
            [caught.len(), tolerances.len()],
            "{:?}: {calls:?}",
            self.place
        );
        match calls[0] {
            Call::Begin(mode) => self.count(format!("vertices of primitive {mode}"), caught.len()),
            Call::EvalMesh(mode, _) => self.count(format!("vertices of mesh {mode:#06x}"), caught.len()),
            _ => unreachable!("a drawing starts with one of those"),
        }
        if matches!(calls[0], Call::Begin(QUAD_STRIP)) {
            // Mesa cuts each quad into the same two triangles, but draws the other one first.
            corners.chunks_mut(6).for_each(|quad| quad.rotate_left(3));
        }
        for (number, theirs) in corners.into_iter().zip(caught) {
            self.compare_vertex(&vertices[number], theirs, tolerances[number], &calls);
        }
    }

    fn compare_vertex(&mut self, vertex: &Vertex, theirs: Caught, tolerances: [f64; 15], calls: &[Call]) {
        let ours = [&vertex.homogeneous[..], &vertex.color, &vertex.texture, &vertex.normal].concat();
        for (k, tolerance) in tolerances.into_iter().enumerate() {
            assert!(
                (f64::from(ours[k]) - f64::from(theirs[k])).abs() <= tolerance || tolerance == f64::INFINITY,
                "{:?}: value {k} is off by more than {tolerance:e}\nours {ours:?}\nMesa {theirs:?}\n{calls:?}",
                self.place,
            );
        }
        // Only a tight tolerance makes a comparison worth counting.
        for (name, tolerances) in
            ["position", "colour", "texture coordinate", "normal"].iter().zip(tolerances.chunks(4))
        {
            self.count(format!("evaluated {name}"), usize::from(0. < tolerances[0] && tolerances[0] < 1e-3));
        }
    }
}

/// Evaluation can spoil Mesa's current values, even in earlier vertices of the same primitive. Setting them again
/// after it, and at the start of a primitive, prevents that.
fn mend_current_values(mesa: &Mesa, current: &Vertex) {
    for call in [Call::Color(current.color), Call::Normal(current.normal), Call::TexCoord(current.texture)] {
        mesa.run(&call);
    }
}

/// The tolerances of each vertex that a sound call makes, in order.
fn tolerances_of(call: &Call, evaluators: &[Evaluator; 2]) -> Vec<[f64; 15]> {
    let on_grid = |at: &[i32]| evaluators[at.len() - 1].grid_point(at);
    let parameters = match call {
        Call::Vertex(_) => return vec![[0.; 15]],
        Call::EvalCoord(_, at) => vec![widened(at)],
        Call::EvalPoint(at) => vec![on_grid(at)],
        Call::EvalMesh(mode, ranges) => mesh_points(*mode, ranges).iter().map(|at| on_grid(at)).collect(),
        _ => Vec::new(),
    };
    let evaluated = parameters.iter().map(|at| (&evaluators[at.len() - 1], at));
    evaluated
        .filter(|(evaluator, _)| evaluator.draws())
        .map(|(evaluator, at)| evaluator.tolerances(at))
        .collect()
}

/// The grid indices that a mesh visits, in order.
fn mesh_points(mode: Enum, ranges: &[[i32; 2]]) -> Vec<Vec<i32>> {
    let [i1, i2] = ranges[0];
    let Some(&[j1, j2]) = ranges.get(1) else { return (i1..=i2).map(|i| vec![i]).collect() };
    let rows = (j1..=j2).flat_map(|j| (i1..=i2).map(move |i| vec![i, j]));
    match mode {
        POINT => rows.collect(),
        LINE => rows.chain((i1..=i2).flat_map(|i| (j1..=j2).map(move |j| vec![i, j]))).collect(),
        _ => {
            rows.filter(|at| at[1] < j2).flat_map(|at| [vec![at[0], at[1]], vec![at[0], at[1] + 1]]).collect()
        }
    }
}
