//! Grids, and the primitives that a mesh streams.

use evalmesh::gl::Primitive::{LineStrip, Points, QuadStrip};
use evalmesh::gl::*;

use crate::support::*;

/// A context in which grid point (i, j) is at (i, j, 0), and point i of the curve at (i, 0, 0).
fn lattice() -> Gl {
    let mut gl: Gl = square();
    gl.map_grid1f(2, 0., 1.).unwrap();
    gl.map_grid2f(2, 0., 1., 2, 0., 1.).unwrap();
    gl
}

#[test]
fn the_initial_grids_are_usable() {
    let mut gl: Gl = square();
    gl.eval_mesh1(POINT, 0, 2).and(gl.eval_mesh2(POINT, 0, 1, 1, 1)).unwrap();
    let (curve, surface) = (vec![[0., 0.], [2., 0.], [4., 0.]], vec![[0., 2.], [2., 2.]]);
    assert_eq!(gl.outlines(), [(Points, curve), (Points, surface)]);
}

#[test]
fn the_two_grids_are_separate() {
    let mut gl: Gl = square();
    gl.map_grid1f(4, 1., 2.).unwrap();
    assert_eq!(gl.points(|gl| gl.eval_point2(1, 1))[0].position, [2., 2., 0.]);
    gl.map_grid2f(2, 0., 1., 8, 0., 1.).unwrap();
    assert_eq!(gl.points(|gl| gl.eval_point1(1))[0].position, [2.5, 0., 0.]);
    assert_eq!(gl.points(|gl| gl.eval_point2(1, 1))[0].position, [1., 0.25, 0.]);
}

#[test]
fn grid_ends_are_exact_for_any_number_of_segments() {
    let ends = [0.3, -0.7, 0.9, 1.1, 0.2, -0.6];
    for [a, b] in [[0., 1.], [0.1, 0.7], [41., -0.3]] {
        let (mut single, mut double) = (new(), Gl::<f64>::default());
        single.map1f(MAP1_VERTEX_3, a as f32, b as f32, 3, 2, &ends.map(|x| x as f32)).unwrap();
        double.map1d(MAP1_VERTEX_3, a, b, 3, 2, &ends).unwrap();
        single.enable(MAP1_VERTEX_3).and(double.enable(MAP1_VERTEX_3)).unwrap();
        for n in (1..=100).chain([100_000]) {
            // A grid of doubles over a map of floats is what libGLU uses.
            single.map_grid1d(n, a, b).and(double.map_grid1d(n, a, b)).unwrap();
            single.eval_mesh1(LINE, 0, n).and(double.eval_mesh1(LINE, 0, n)).unwrap();
            let (floats, doubles, last) = (single.vertices(), double.vertices(), n as usize);
            assert_eq!([floats[0].position, floats[last].position].concat(), ends.map(|x| x as f32));
            assert_eq!([doubles[0].position, doubles[last].position].concat(), ends);
            assert_eq!(double.points(|gl| gl.eval_point1(n)), [doubles[last]]);
        }
    }
}

#[test]
fn a_grid_may_descend_or_stand_still_and_extrapolates() {
    let mut gl: Gl = square();
    gl.map_grid2f(2, 1., 0., 3, 0.5, 0.5).unwrap();
    gl.eval_mesh2(POINT, -1, 3, 7, 7).unwrap();
    assert_eq!(gl.outlines(), [(Points, vec![[3., 1.], [2., 1.], [1., 1.], [0., 1.], [-1., 1.]])]);
}

#[test]
fn an_empty_range_draws_nothing() {
    let mut gl = lattice();
    for (first, last) in [(1, 0), (i32::MAX, i32::MIN)] {
        gl.eval_mesh1(POINT, first, last).and(gl.eval_mesh1(LINE, first, last)).unwrap();
        for mode in [POINT, LINE, FILL] {
            gl.eval_mesh2(mode, first, last, i32::MIN, i32::MAX).unwrap();
            gl.eval_mesh2(mode, i32::MIN, i32::MAX, first, last).unwrap();
        }
    }
    assert_eq!(gl.take(), []);
}

#[test]
fn a_curve_is_one_primitive_and_needs_no_surface_map() {
    let mut gl = lattice();
    gl.disable(MAP2_VERTEX_3).unwrap();
    gl.eval_mesh1(POINT, 1, 3).and(gl.eval_mesh1(LINE, 1, 3)).unwrap();
    let points = vec![[1., 0.], [2., 0.], [3., 0.]];
    assert_eq!(gl.outlines(), [(Points, points.clone()), (LineStrip, points)]);
}

#[test]
fn points_come_with_i_varying_fastest() {
    let mut gl = lattice();
    gl.eval_mesh2(POINT, 0, 2, 1, 2).unwrap();
    assert_eq!(gl.outlines(), [(Points, vec![[0., 1.], [1., 1.], [2., 1.], [0., 2.], [1., 2.], [2., 2.]])]);
}

#[test]
fn lines_run_along_i_and_then_along_j_with_no_diagonals() {
    let mut gl = lattice();
    gl.eval_mesh2(LINE, 0, 2, 1, 2).unwrap();
    let strips = [
        vec![[0., 1.], [1., 1.], [2., 1.]],
        vec![[0., 2.], [1., 2.], [2., 2.]],
        vec![[0., 1.], [0., 2.]],
        vec![[1., 1.], [1., 2.]],
        vec![[2., 1.], [2., 2.]],
    ];
    assert_eq!(gl.outlines(), strips.map(|strip| (LineStrip, strip)));
}

#[test]
fn a_fill_is_a_quad_strip_for_each_row() {
    let mut gl = lattice();
    gl.eval_mesh2(FILL, 1, 2, 0, 2).unwrap();
    let strips = [[[1., 0.], [1., 1.], [2., 0.], [2., 1.]], [[1., 1.], [1., 2.], [2., 1.], [2., 2.]]];
    assert_eq!(gl.outlines(), strips.map(|strip| (QuadStrip, strip.to_vec())));
}

#[test]
fn a_fill_of_one_row_or_column_has_no_polygon() {
    let mut gl = lattice();
    gl.eval_mesh2(FILL, 0, 2, 1, 1).and(gl.eval_mesh2(FILL, 1, 1, 0, 1)).unwrap();
    assert_eq!(gl.outlines(), [(QuadStrip, vec![[1., 0.], [1., 1.]])]);
}

#[test]
fn a_range_may_end_at_either_end_of_the_integers() {
    let mut gl = Gl::<f64>::default();
    let unit_square = SQUARE.map(|x| f64::from(x) / 2.);
    gl.map1d(MAP1_VERTEX_3, 0., 1., 3, 2, &unit_square).unwrap();
    gl.map2d(MAP2_VERTEX_3, 0., 1., 3, 2, 0., 1., 6, 2, &unit_square).unwrap();
    gl.enable(MAP1_VERTEX_3).and(gl.enable(MAP2_VERTEX_3)).unwrap();
    for range in [i32::MAX - 40..=i32::MAX, i32::MIN..=i32::MIN + 40] {
        let (first, last) = (*range.start(), *range.end());
        gl.eval_mesh1(LINE, first, last).unwrap();
        gl.eval_mesh2(POINT, first, last, 0, 0).and(gl.eval_mesh2(POINT, 0, 0, first, last)).unwrap();
        let along_x: Vec<_> = range.map(|i| [f64::from(i), 0.]).collect();
        let along_y = along_x.iter().map(|&[x, y]| [y, x]).collect();
        assert_eq!(gl.outlines(), [(LineStrip, along_x.clone()), (Points, along_x), (Points, along_y)]);
        for (mode, count) in [(POINT, 41 * 41), (LINE, 2 * 41 * 41), (FILL, 2 * 41 * 40)] {
            gl.eval_mesh2(mode, first, last, first, last).unwrap();
            assert_eq!(gl.vertices().len(), count);
        }
    }
}

#[test]
fn a_sink_can_stop_a_mesh_over_all_the_integers() {
    const ROOM: usize = 20_000;
    let (min, max) = (i32::MIN, i32::MAX);
    let mut gl = lattice();
    let mut stops = |call: &dyn Fn(&mut Gl) -> Result<(), Error>| {
        gl.sink_mut().room = ROOM;
        assert_eq!(call(&mut gl), Err(Error::OutOfMemory));
        assert_eq!(gl.vertices().len(), ROOM);

        gl.sink_mut().room = 1;
        gl.eval_mesh2(POINT, 1, 1, 2, 2).unwrap();
        assert_eq!(gl.outlines(), [(Points, vec![[1., 2.]])]);
    };
    stops(&|gl| gl.eval_mesh1(POINT, min, max));
    stops(&|gl| gl.eval_mesh1(LINE, 0, max));
    for mode in [POINT, LINE, FILL] {
        stops(&|gl| gl.eval_mesh2(mode, min, max, min, max));
        stops(&|gl| gl.eval_mesh2(mode, 0, 1, min, max));
        stops(&|gl| gl.eval_mesh2(mode, min, max, 0, 1));
    }
}

#[test]
fn a_sink_can_take_part_of_a_mesh_into_longer_buffers() {
    #[derive(Default)]
    struct Corner(Vec<[f32; 3]>);

    impl Sink for Corner {
        type Real = f32;
        fn begin(&mut self, _: Primitive) -> Result<(), Error> {
            unreachable!()
        }
        fn vertex(&mut self, _: &Vertex) -> Result<(), Error> {
            unreachable!()
        }
        fn end(&mut self) -> Result<(), Error> {
            unreachable!()
        }
        fn mesh(&mut self, mesh: &mut GridMesh<'_>) -> Result<(), Error> {
            let (mut position, mut normal) = ([[9.; 3]; 30], [[9.; 3]; 7]);
            let buffers = Buffers { position: &mut position, normal: &mut normal, ..Buffers::default() };
            mesh.part([3, 1], [2, 3]).fill(buffers);
            self.0 = [&position[..6], &normal[5..6]].concat();
            Ok(())
        }
    }

    let mut gl: Context<Corner> = square();
    gl.map_grid2f(2, 0., 1., 2, 0., 1.).and(gl.enable(AUTO_NORMAL)).unwrap();
    gl.eval_mesh2(FILL, -2, 1_000_000_000, 10, 1_000_000_000).unwrap();
    let expected = [1., 2.].map(|x| [11., 12., 13.].map(|y| [x, y, 0.]));
    assert_eq!(gl.sink().0, [expected.as_flattened(), &[[0., 0., 1.]]].concat());
}
