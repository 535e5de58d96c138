//! NaN, infinity and the ends of the number range are legal arguments.

use evalmesh::bezier::Level;
use evalmesh::gl::*;
use fastrand::Rng;

use crate::support::*;

pub const EXTREMES: [f64; 10] =
    [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, f64::MIN, 3e38, -3e38, 1e-45, 5e-324, -0.];

#[test]
fn domains_that_are_not_finite_are_accepted_and_read_back() {
    let mut gl = new();
    gl.map2f(MAP2_INDEX, f32::NAN, f32::NAN, 1, 1, f32::NEG_INFINITY, f32::INFINITY, 1, 1, &[0.]).unwrap();
    assert_eq!(format!("{:?}", gl.get_map::<f32>(MAP2_INDEX, DOMAIN)), "Ok([NaN, NaN, -inf, inf])");
}

#[test]
fn a_bad_value_spoils_only_its_own_attribute() {
    let mut gl: Gl = square();
    gl.surface(MAP2_COLOR_4, [1, 1], &[f32::NAN, f32::INFINITY, 0.5, 1.]);
    let vertex = gl.at2(0.5, 0.5);
    assert_eq!(format!("{:?} {:?}", vertex.position, vertex.color), "[1.0, 1.0, 0.0] [NaN, inf, 0.5, 1.0]");
}

/// Makes 6 × 7 vertices by mesh and one alone, on a surface and on a curve, from numbers of which some are wild.
fn evaluate_wildly<S: Sink + Default>(seed: u64, level: Level) -> S {
    let (rng, mut gl) = (&mut Rng::with_seed(seed), Context::<S>::default().with_level(level));
    let rarity = rng.choice([2, 8, 64]).unwrap();
    let number =
        |rng: &mut Rng| if rng.u8(..rarity) == 0 { rng.choice(EXTREMES).unwrap() } else { rng.f64() };
    for target in targets() {
        let (m, n) = (rng.i32(1..=5), rng.i32(1..=5));
        let doubles: [f64; 104] = std::array::from_fn(|_| number(rng));
        let floats = doubles.map(|x| x as f32);
        let ([.., a, b, c, d], [.., e, f, g, h]) = (doubles, floats);
        let result = match (is_surface(target), rng.bool()) {
            (false, false) => gl.map1f(target, e, f, 4, m, &floats),
            (false, true) => gl.map1d(target, a, b, 4, m, &doubles),
            (true, false) => gl.map2f(target, e, f, 4, m, g, h, 20, n, &floats),
            (true, true) => gl.map2d(target, a, b, 4, m, c, d, 20, n, &doubles),
        };
        assert!(matches!(result, Ok(()) | Err(Error::EmptyDomain)));
    }
    let certain = |capability| matches!(capability, MAP1_VERTEX_3 | MAP2_VERTEX_3);
    capabilities().filter(|&c| certain(c) || rng.bool()).try_for_each(|c| gl.enable(c)).unwrap();
    gl.set_vertex_shader_active(rng.u8(..4) == 0);

    let [a, b, c, d, u, v] = std::array::from_fn(|_| number(rng));
    gl.map_grid1d(41, a, b).and(gl.map_grid2d(5, a, b, 6, c, d)).unwrap();
    gl.eval_mesh1(POINT, 0, 41).and(gl.eval_mesh2(POINT, 0, 5, 0, 6)).unwrap();
    gl.begin(POINTS).and(gl.eval_coord1d(u)).and(gl.eval_coord2d(u, v)).and(gl.end()).unwrap();
    gl.into_sink()
}

#[test]
fn wild_numbers_anywhere_still_give_every_vertex() {
    for level in Level::available() {
        for seed in 0..1000 {
            assert_eq!(evaluate_wildly::<Arrays>(seed, level).positions().len(), 86);
            let streamed = evaluate_wildly::<Recorder<f64>>(seed, level).primitives;
            assert_eq!(streamed.iter().map(|(_, vertices)| vertices.len()).sum::<usize>(), 86);
        }
    }
}
