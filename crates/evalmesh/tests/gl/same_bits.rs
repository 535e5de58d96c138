//! A vertex has the same bits whichever call made it, and a mesh the same order whichever sink took it.

use evalmesh::bezier::{Curve, Level, Patch, Real, Spacing};
use evalmesh::gl::*;
use fastrand::Rng;

use crate::support::*;

/// A sink's precision.
trait Precision: Real + Into<f64> {}
impl<T: Real + Into<f64>> Precision for T {}

const DOMAIN_ENDS: [[f64; 2]; 2] = [[-0.25, 1.5], [2., 0.125]];

/// The grid along one axis. It covers the domain, and ranges start one step before it.
fn spacing(axis: usize, len: i32) -> Spacing {
    let [start, end] = DOMAIN_ENDS[axis];
    Spacing { segments: (len - 2).max(1), start, end }
}

/// A random choice of maps, each of random orders and precision, with grids to suit `shape`.
fn scene<S: Sink + Default>(seed: u64, level: Level, shape: [i32; 2]) -> Context<S> {
    let (rng, mut gl) = (&mut Rng::with_seed(seed), Context::default().with_level(level));
    let [[u1, u2], [v1, v2]] = DOMAIN_ENDS;
    for target in targets() {
        let [m, n] = rng.choice([[4, 4], [4, 4], [2, 2], [3, 3], [1, 3], [5, 2], [3, 11]]).unwrap();
        let (k, doubles) = (components(target) as i32, random_points(rng, target, (m * n) as usize));
        let floats: Vec<f32> = doubles.iter().map(|&x| x as f32).collect();
        let [a, b, c, d] = [u1, u2, v1, v2].map(|x| x as f32);
        match (is_surface(target), rng.bool()) {
            (false, false) => gl.map1f(target, a, b, k, n, &floats),
            (false, true) => gl.map1d(target, u1, u2, k, n, &doubles),
            (true, false) => gl.map2f(target, a, b, k * n, m, c, d, k, n, &floats),
            (true, true) => gl.map2d(target, u1, u2, k * n, m, v1, v2, k, n, &doubles),
        }
        .unwrap();
        if matches!(target, MAP1_VERTEX_3 | MAP2_VERTEX_3) || rng.bool() {
            gl.enable(target).unwrap();
        }
    }
    // The seed's low bits walk through no automatic normal, a unit one and a raw one.
    if !seed.is_multiple_of(3) {
        gl.enable(AUTO_NORMAL).unwrap();
    }
    gl.set_vertex_shader_active(seed % 3 == 2);
    let [u, v] = [0, 1].map(|axis| spacing(axis, shape[axis]).segments);
    gl.map_grid1d(u, u1, u2).and(gl.map_grid2d(u, u1, u2, v, v1, v2)).unwrap();
    gl
}

/// The bits of each attribute that [`Arrays`] keeps.
fn bits<T: Precision>(v: &Vertex<T>) -> [u64; 15] {
    let mut values = v.position.iter().chain(&v.normal).chain(&v.color).chain(&v.texture).chain([&v.index]);
    std::array::from_fn(|_| (*values.next().unwrap()).into().to_bits())
}

/// The vertex of each index, in order.
fn indexed<T: Precision>(arrays: &Arrays<T>) -> impl Iterator<Item = [u64; 15]> {
    arrays.indices().iter().map(|&index| {
        let (index, mut vertex) = (index as usize, Vertex::default());
        vertex.position = arrays.positions()[index];
        vertex.normal = *arrays.normals().get(index).unwrap_or(&vertex.normal);
        vertex.color = *arrays.colors().get(index).unwrap_or(&vertex.color);
        vertex.texture = *arrays.texture_coordinates().get(index).unwrap_or(&vertex.texture);
        vertex.index = *arrays.color_indices().get(index).unwrap_or(&vertex.index);
        bits(&vertex)
    })
}

/// The grid indices of each primitive of a mesh, as the specification spells them out.
fn spelt_out(mode: Enum, [m, n]: [i32; 2], surface: bool) -> Vec<(Primitive, Vec<[i32; 2]>)> {
    let (is, js) = (-1..m - 1, -1..if surface { n - 1 } else { 0 });
    let row = |j| is.clone().map(move |i| [i, j]);
    let columns = is.clone().filter(|_| surface).map(|i| js.clone().map(|j| [i, j]).collect());
    match mode {
        POINT => vec![(Primitive::Points, js.clone().flat_map(row).collect())],
        LINE => {
            js.clone().map(|j| row(j).collect()).chain(columns).map(|s| (Primitive::LineStrip, s)).collect()
        }
        _ => (-1..n - 2)
            .map(|j| (Primitive::QuadStrip, row(j).flat_map(|[i, j]| [[i, j], [i, j + 1]]).collect()))
            .collect(),
    }
}

fn mesh<S: Sink>(gl: &mut Context<S>, mode: Enum, [m, n]: [i32; 2], surface: bool) {
    if surface { gl.eval_mesh2(mode, -1, m - 2, -1, n - 2) } else { gl.eval_mesh1(mode, -1, m - 2) }.unwrap()
}

/// Checks every kind of mesh, streamed and gathered, against `eval_point` and `eval_coord`.
fn check_meshes<T: Precision>(seed: u64, level: Level, shape: [i32; 2]) {
    let mut streaming: Gl<T> = scene(seed, level, shape);
    let mut gathering: Context<Arrays<T>> = scene(seed, level, shape);
    let [u, v] = [0, 1].map(|axis| spacing(axis, shape[axis]));
    for (surface, mode) in [(false, POINT), (false, LINE), (true, POINT), (true, LINE), (true, FILL)] {
        let case = format!("seed {seed}, {}, {shape:?}, surface {surface}, mode {mode:#x}", level.name());
        mesh(&mut streaming, mode, shape, surface);
        let (streamed, wanted) = (streaming.take(), spelt_out(mode, shape, surface));
        assert_eq!(streamed.len(), wanted.len(), "{case}");

        let mut replayed = Arrays::<T>::default();
        for ((primitive, vertices), (kind, indices)) in streamed.iter().zip(wanted) {
            let singles = streaming.points(|gl| {
                indices.iter().try_for_each(|&[i, j]| match surface {
                    true => gl.eval_point2(i, j).and(gl.eval_coord2d(u.at(i), v.at(j))),
                    false => gl.eval_point1(i).and(gl.eval_coord1d(u.at(i))),
                })
            });
            let whole = |v: &Vertex<T>| (bits(v), v.homogeneous.map(|x| x.into().to_bits()), v.evaluated);
            assert_eq!(*primitive, kind, "{case}");
            assert!(vertices.iter().flat_map(|v| [whole(v); 2]).eq(singles.iter().map(whole)), "{case}");

            replayed.begin(kind).unwrap();
            vertices.iter().try_for_each(|vertex| replayed.vertex(vertex)).and(replayed.end()).unwrap();
        }

        gathering.sink_mut().clear();
        mesh(&mut gathering, mode, shape, surface);
        assert_eq!(gathering.sink().draws(), replayed.draws(), "{case}");
        assert!(indexed(gathering.sink()).eq(indexed(&replayed)), "{case}");
    }
}

#[test]
fn small_meshes_match_single_points_at_every_level_and_in_any_mix_of_precisions() {
    for level in Level::available() {
        for seed in 0..120 {
            let rng = &mut Rng::with_seed(!seed);
            let shape = [(); 2].map(|()| rng.choice([1, 2, 3, 5, 8, 17, 33]).unwrap());
            check_meshes::<f32>(seed, level, shape);
            check_meshes::<f64>(seed, level, shape);
        }
    }
}

#[test]
fn large_meshes_match_single_points_whichever_side_is_long() {
    // Streaming works in windows of 8192 vertices, at most 4096 to a side; conversion in blocks of 8192.
    let shapes = [[4096, 3], [4097, 3], [3, 4097], [8200, 4], [4, 8200], [1, 8193], [130, 131]];
    for (shape, first) in shapes.into_iter().zip((0..).step_by(3)) {
        check_meshes::<f32>(first + 1, Level::best(), shape);
        check_meshes::<f64>(first + 1, Level::best(), shape);
        check_meshes::<f32>(first + 2, Level::best(), shape);
    }
}

#[test]
fn a_mesh_owes_nothing_to_the_one_before() {
    type Change = fn(&mut Context) -> Result<(), Error>;
    const NET: [f32; 18] = [1., 7., 2., 9., 4., 3., 8., 5., 6., 0., 2., 4., 7., 1., 8., 3., 9., 5.];
    let changes: [Change; 6] = [
        |gl| gl.map2f(MAP2_VERTEX_3, 0., 1., 3, 2, 0., 1., 6, 2, &NET),
        |gl| gl.map2f(MAP2_VERTEX_3, 0., 3., 3, 2, 1., 0., 6, 2, &NET),
        |gl| gl.map2f(MAP2_VERTEX_3, 0., 3., 3, 3, 1., 0., 9, 2, &NET),
        |gl| gl.map_grid2f(7, 0., 1., 9, 0., 1.),
        |gl| gl.map_grid2f(7, 0., 1., 9, 0., 2.),
        |gl| gl.enable(AUTO_NORMAL).and(gl.enable(MAP2_VERTEX_4)),
    ];
    let mut used: Context = square();
    for done in 1..=changes.len() {
        let mut fresh: Context = square();
        changes[..done].iter().try_for_each(|change| change(&mut fresh)).unwrap();
        changes[done - 1](&mut used).unwrap();
        used.sink_mut().clear();
        [&mut used, &mut fresh].into_iter().for_each(|gl| mesh(gl, FILL, [9, 9], true));
        assert!(indexed(used.sink()).eq(indexed(fresh.sink())), "change {done}");
    }
}

macro_rules! matches_the_kernel {
    ($name:ident, $float:ty, $map1:ident, $map2:ident) => {
        #[test]
        fn $name() {
            let rng = &mut Rng::with_seed(1);
            let [u_ends, v_ends] = DOMAIN_ENDS.map(|ends| ends.map(|x| x as $float));
            let ([u1, u2], [v1, v2]) = (u_ends, v_ends);
            let raw = |values: &[[$float; 3]]| {
                values.as_flattened().iter().map(|x| x.to_bits()).collect::<Vec<_>>()
            };
            for level in Level::available() {
                for (target, [m, n]) in [MAP2_VERTEX_3, MAP2_VERTEX_4]
                    .into_iter()
                    .flat_map(|target| [[2, 2], [4, 4], [3, 7], [16, 5]].map(|orders| (target, orders)))
                {
                    let k = components(target);
                    let net: Vec<_> =
                        random_points(rng, target, m * n).iter().map(|&x| x as $float).collect();
                    let (patch, curve): (Result<Patch<$float>, _>, Result<Curve<$float>, _>) = match k {
                        3 => (Patch::strided([m, n], [k * n, k], &net), Curve::strided(n, k, &net)),
                        _ => (Patch::homogeneous([m, n], [k * n, k], &net), Curve::homogeneous(n, k, &net)),
                    };
                    let patch = patch.unwrap().with_domain(u_ends, v_ends).unwrap().with_level(level);
                    let curve = curve.unwrap().with_domain(v_ends).unwrap().with_level(level);

                    let mut gl = Context::<Arrays<$float>>::default().with_level(level);
                    let (curve_target, [k, m, n]) = (target - 0x20, [k, m, n].map(|x| x as i32));
                    gl.$map1(curve_target, v1, v2, k, n, &net).unwrap();
                    gl.$map2(target, u1, u2, k * n, m, v1, v2, k, n, &net).unwrap();
                    [curve_target, target, AUTO_NORMAL].into_iter().try_for_each(|c| gl.enable(c)).unwrap();
                    gl.map_grid1f(37, v1 as f32, v2 as f32).unwrap();
                    gl.map_grid2f(10, u1 as f32, u2 as f32, 7, v1 as f32, v2 as f32).unwrap();

                    gl.eval_mesh2(FILL, 0, 10, 0, 7).unwrap();
                    gl.begin(POINTS).and(gl.eval_coord2d(0.3, 0.7)).and(gl.end()).unwrap();
                    let ((mut positions, mut normals), sample) =
                        (patch.grid(10, 7).unwrap(), patch.sample(0.3, 0.7));
                    positions.push(sample.position);
                    normals.push(sample.normal);
                    assert_eq!(raw(gl.sink().positions()), raw(&positions));
                    assert_eq!(raw(gl.sink().normals()), raw(&normals));

                    gl.sink_mut().clear();
                    gl.eval_mesh1(LINE, 0, 37).unwrap();
                    assert_eq!(raw(gl.sink().positions()), raw(&curve.grid(37).unwrap()));
                }
            }
        }
    };
}

matches_the_kernel!(floats_match_patches_and_curves_at_every_level, f32, map1f, map2f);
matches_the_kernel!(doubles_match_patches_and_curves_at_every_level, f64, map1d, map2d);
