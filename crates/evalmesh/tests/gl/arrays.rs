//! The sink that gathers.

use evalmesh::gl::*;

use crate::support::*;

fn draw(gl: &mut Context, primitive: Enum, vertices: u8) {
    gl.begin(primitive).unwrap();
    (0..vertices).try_for_each(|k| gl.eval_coord1f(k.into())).unwrap();
    gl.end().unwrap();
}

/// The lengths of the five vertex arrays.
fn lengths(gl: &Context) -> [usize; 5] {
    let arrays = gl.sink();
    let (colors, textures) = (arrays.colors(), arrays.texture_coordinates());
    [
        arrays.positions().len(),
        arrays.normals().len(),
        colors.len(),
        textures.len(),
        arrays.color_indices().len(),
    ]
}

#[test]
fn every_primitive_becomes_a_list_with_its_winding_and_its_flat_shading_vertex_last() {
    use Topology::*;
    let cases: [(Enum, u8, Topology, &[u32]); 10] = [
        (POINTS, 3, Points, &[0, 1, 2]),
        (LINES, 5, Lines, &[0, 1, 2, 3]),
        (LINE_LOOP, 3, Lines, &[0, 1, 1, 2, 2, 0]),
        (LINE_STRIP, 3, Lines, &[0, 1, 1, 2]),
        (TRIANGLES, 8, Triangles, &[0, 1, 2, 3, 4, 5]),
        (TRIANGLE_STRIP, 5, Triangles, &[0, 1, 2, 2, 1, 3, 2, 3, 4]),
        (TRIANGLE_FAN, 5, Triangles, &[0, 1, 2, 0, 2, 3, 0, 3, 4]),
        (QUADS, 11, Triangles, &[0, 1, 3, 1, 2, 3, 4, 5, 7, 5, 6, 7]),
        (QUAD_STRIP, 7, Triangles, &[0, 1, 3, 2, 0, 3, 2, 3, 5, 4, 2, 5]),
        (POLYGON, 5, Triangles, &[1, 2, 0, 2, 3, 0, 3, 4, 0]),
    ];
    for (primitive, vertices, topology, indices) in cases {
        assert_eq!(Primitive::try_from(primitive).map(|primitive| primitive as Enum), Ok(primitive));
        let mut gl = square();
        draw(&mut gl, primitive, vertices);
        draw(&mut gl, primitive, vertices);
        let second: Vec<u32> = indices.iter().map(|index| index + u32::from(vertices)).collect();
        assert_eq!(gl.sink().indices(), [indices, &second].concat(), "primitive {primitive}");
        assert_eq!(gl.sink().draws(), [Draw { topology, indices: 0..2 * indices.len() }]);
    }
}

#[test]
fn a_primitive_too_short_to_draw_leaves_no_trace() {
    for (primitive, least) in (POINTS..=POLYGON).zip([1, 2, 2, 2, 3, 3, 3, 4, 4, 3]) {
        let mut gl = square();
        draw(&mut gl, POINTS, 2);
        gl.enable(MAP1_COLOR_4).unwrap();
        (0..least).for_each(|vertices| draw(&mut gl, primitive, vertices));
        assert_eq!((lengths(&gl), gl.sink().indices()), ([2, 0, 0, 0, 0], &[0, 1][..]));
        draw(&mut gl, primitive, least);
        assert!(gl.sink().indices().len() > 2);
    }
}

#[test]
fn a_mesh_too_thin_to_draw_leaves_no_trace() {
    let mut gl = square();
    gl.eval_mesh1(LINE, 3, 3).and(gl.eval_mesh2(LINE, 3, 3, 4, 4)).unwrap();
    gl.eval_mesh2(FILL, 0, 0, i32::MIN, i32::MAX).and(gl.eval_mesh2(FILL, 0, 9, 1, 1)).unwrap();
    assert_eq!((lengths(&gl), gl.sink().draws()), ([0; 5], &[][..]));
}

#[test]
fn a_filled_cell_runs_clockwise_about_its_normal_and_ends_at_its_far_corner() {
    let mut gl: Context = square();
    gl.enable(AUTO_NORMAL).and(gl.eval_mesh2(FILL, 0, 1, 0, 1)).unwrap();
    let arrays = gl.sink();
    assert_eq!(arrays.positions(), [[0., 0., 0.], [0., 2., 0.], [2., 0., 0.], [2., 2., 0.]]);
    assert_eq!(arrays.normals(), [[0., 0., 1.]; 4]);
    assert_eq!(arrays.indices(), [0, 1, 3, 2, 0, 3]);
}

#[test]
fn draws_are_cut_where_the_topology_changes() {
    let mut gl = square();
    gl.eval_mesh2(FILL, 0, 1, 0, 1).unwrap();
    draw(&mut gl, TRIANGLE_FAN, 3);
    gl.eval_mesh2(LINE, 0, 1, 0, 1).and(gl.eval_mesh1(POINT, 0, 1)).unwrap();
    let draws: Vec<_> = gl.sink().draws().iter().map(|d| (d.topology as Enum, d.indices.clone())).collect();
    assert_eq!(draws, [(TRIANGLES, 0..9), (LINES, 9..17), (POINTS, 17..19)]);
}

#[test]
fn an_attribute_array_is_empty_or_whole() {
    let (white, grey, black) = ([1.; 4], [0.5; 4], [0.; 4]);
    let mut gl = square();
    // The second round finds the first one's values in the memory.
    for _ in 0..2 {
        gl.eval_mesh1(POINT, 0, 1).unwrap();
        assert_eq!(lengths(&gl), [2, 0, 0, 0, 0]);
        gl.color(grey);
        gl.eval_mesh1(POINT, 0, 0).unwrap();
        gl.color(white);
        draw(&mut gl, POINTS, 1);
        gl.curve(MAP1_COLOR_4, &black);
        draw(&mut gl, POINTS, 1);
        assert_eq!(gl.sink().colors(), [white, white, grey, white, black]);
        assert_eq!(lengths(&gl), [5, 0, 5, 0, 0]);

        gl.sink_mut().clear();
        draw(&mut gl, POINTS, 5);
        gl.disable(MAP1_COLOR_4).unwrap();
        gl.sink_mut().clear();
        assert_eq!((lengths(&gl), gl.sink().indices(), gl.sink().draws()), ([0; 5], &[][..], &[][..]));
    }
}

#[test]
fn a_plain_vertex_is_divided_and_takes_the_current_values() {
    let mut gl = Context::new();
    gl.begin(POINTS).unwrap();
    gl.normal([1., 2., 3.]);
    gl.tex_coord([4., 5., 6., 7.]);
    gl.index(8.);
    gl.vertex([2., 4., 6., 2.]).and(gl.end()).unwrap();
    let arrays = gl.into_sink();
    assert_eq!([arrays.positions(), arrays.normals()], [[[1., 2., 3.]]; 2]);
    assert_eq!((arrays.texture_coordinates(), arrays.color_indices()), (&[[4., 5., 6., 7.]][..], &[8.][..]));
}

#[test]
fn a_range_of_billions_is_out_of_memory_before_any_work() {
    let gl = &mut square::<Arrays>();
    gl.eval_mesh2(FILL, 0, 1, 0, 1).unwrap();
    for (first, last) in [(0, i32::MAX), (i32::MIN, i32::MAX), (0, 100_000_000)] {
        assert_refused(gl, Error::OutOfMemory, |gl| gl.eval_mesh1(LINE, first, last));
        for mode in [POINT, LINE, FILL] {
            assert_refused(gl, Error::OutOfMemory, |gl| gl.eval_mesh2(mode, first, last, first, last));
            assert_refused(gl, Error::OutOfMemory, |gl| gl.eval_mesh2(mode, 0, 1, first, last));
            assert_refused(gl, Error::OutOfMemory, |gl| gl.eval_mesh2(mode, 0, 65_535, 0, 65_535));
        }
    }
}

#[test]
fn the_limit_counts_all_vertices_since_the_last_clear() {
    let gl = &mut square::<Arrays>();
    *gl.sink_mut() = Arrays::with_limit(6);
    gl.eval_mesh2(FILL, 0, 1, 0, 1).unwrap();
    assert_refused(gl, Error::OutOfMemory, |gl| gl.eval_mesh1(LINE, 0, 2));
    gl.begin(LINE_STRIP).and(gl.eval_point1(0)).and(gl.eval_point1(1)).unwrap();
    assert_refused(gl, Error::OutOfMemory, |gl| gl.eval_point1(2));
    gl.end().unwrap();
    assert_eq!(gl.sink().indices()[6..], [4, 5]);
    gl.sink_mut().clear();
    assert_eq!(gl.eval_mesh2(FILL, 0, 2, 0, 1), Ok(()));
}

#[test]
fn taking_the_output_leaves_none_and_none_of_what_was_cleared() {
    let mut gl = Context::new();
    gl.map1f(MAP1_VERTEX_3, 0., 1., 3, 2, &[0., 0., 0., 1., 0., 0.]).unwrap();
    gl.enable(MAP1_VERTEX_3).unwrap();
    draw(&mut gl, POINTS, 9);
    gl.sink_mut().clear();
    for _ in 0..2 {
        draw(&mut gl, LINES, 2);
        let taken = gl.sink_mut().take();
        assert_eq!((taken.positions, taken.indices), (vec![[0.; 3], [1., 0., 0.]], vec![0, 1]));
        assert_eq!((taken.draws.len(), lengths(&gl), gl.sink().draws()), (1, [0; 5], &[][..]));
    }
}
