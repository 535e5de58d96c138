//! Which calls fail, and with what. `assert_refused` also checks that a failing call changes nothing.

use evalmesh::gl::*;

use crate::support::*;

const POINTS_ENOUGH: &[f32] = &[1.; 32];
const NOT_TARGETS: [Enum; 7] =
    [0, MAP1_COLOR_4 - 1, MAP1_VERTEX_4 + 1, MAP2_COLOR_4 - 1, MAP2_VERTEX_4 + 1, COEFF, Enum::MAX];

/// A context with state and output to lose.
fn busy() -> Context {
    let mut gl: Context = square();
    gl.map_grid1f(3, 1., 2.).unwrap();
    gl.map_grid2f(2, 1., 2., 3, 3., 4.).unwrap();
    gl.eval_mesh2(FILL, 0, 2, 0, 2).unwrap();
    gl
}

#[test]
fn each_error_knows_its_code() {
    use Error::*;
    let invalid_value = [EmptyDomain, Order(0), Stride(0), TooFewPoints, Segments(0), NegativeSize(-1)];
    assert_eq!(invalid_value.map(Error::code), [0x0501; 6]);
    assert_eq!([BufferTooSmall(4), InsideBegin, OutsideBegin, TextureUnit(1)].map(Error::code), [0x0502; 4]);
    let others = [Enum(0), StackOverflow, StackUnderflow, OutOfMemory];
    assert_eq!(others.map(Error::code), [0x0500, 0x0503, 0x0504, 0x0505]);
}

#[test]
fn only_vertices_and_current_values_are_allowed_between_begin_and_end() {
    type Call = fn(&mut Context) -> Result<(), Error>;
    // Some have bad arguments too, which are not looked at.
    let forbidden: [Call; 20] = [
        |gl| gl.map1f(MAP1_INDEX, 0., 1., 1, 1, &[0.]),
        |gl| gl.map1d(0, 1., 1., 0, 0, &[]),
        |gl| gl.map2f(MAP2_INDEX, 0., 1., 1, 1, 0., 1., 1, 1, &[0.]),
        |gl| gl.map2d(0, 1., 1., 0, 0, 1., 1., 0, 0, &[]),
        |gl| gl.map_grid1f(1, 0., 1.),
        |gl| gl.map_grid1d(0, 0., 1.),
        |gl| gl.map_grid2f(1, 0., 1., 1, 0., 1.),
        |gl| gl.map_grid2d(0, 0., 1., 0, 0., 1.),
        |gl| gl.eval_mesh1(LINE, 0, 1),
        |gl| gl.eval_mesh1(FILL, 0, 1),
        |gl| gl.eval_mesh2(0, 0, 1, 0, 1),
        |gl| gl.enable(AUTO_NORMAL),
        |gl| gl.disable(MAP2_VERTEX_3),
        |gl| gl.is_enabled(AUTO_NORMAL).map(drop),
        |gl| gl.get::<i32>(MAX_EVAL_ORDER).map(drop),
        |gl| gl.get_map::<f32>(MAP1_INDEX, COEFF).map(drop),
        |gl| gl.getn_map::<i32>(0, 0, -1).map(drop),
        |gl| gl.push_attrib(EVAL_BIT),
        |gl| gl.pop_attrib(),
        |gl| gl.begin(POINTS),
    ];
    let mut gl = busy();
    gl.push_attrib(EVAL_BIT).unwrap();
    gl.begin(LINE_STRIP).unwrap();
    gl.eval_coord1f(0.).unwrap();
    gl.eval_coord2f(0., 0.).unwrap();
    forbidden.into_iter().for_each(|call| assert_refused(&mut gl, Error::InsideBegin, call));
    gl.eval_point1(0).unwrap();
    gl.eval_point2(0, 0).unwrap();
    gl.end().unwrap();
    assert_eq!(gl.sink().indices()[24..], [9, 10, 10, 11, 11, 12]);
}

#[test]
fn begin_needs_a_primitive_and_end_needs_a_begin() {
    let gl = &mut busy();
    assert_refused(gl, Error::Enum(POLYGON + 1), |gl| gl.begin(POLYGON + 1));
    assert_refused(gl, Error::OutsideBegin, Context::end);
}

#[test]
fn unknown_targets_are_refused_everywhere() {
    let gl = &mut busy();
    for bad in NOT_TARGETS {
        let error = Error::Enum(bad);
        assert_refused(gl, error, |gl| gl.map1f(bad, 0., 1., 4, 2, POINTS_ENOUGH));
        assert_refused(gl, error, |gl| gl.map2f(bad, 0., 1., 4, 2, 0., 1., 8, 2, POINTS_ENOUGH));
        assert_refused(gl, error, |gl| gl.enable(bad));
        assert_refused(gl, error, |gl| gl.disable(bad));
        assert_refused(gl, error, |gl| gl.is_enabled(bad));
        assert_refused(gl, error, |gl| gl.get::<f32>(bad));
        assert_refused(gl, error, |gl| gl.get_map::<f32>(bad, COEFF));
    }
    assert_refused(gl, Error::Enum(AUTO_NORMAL), |gl| gl.get_map::<f32>(AUTO_NORMAL, COEFF));
    assert_refused(gl, Error::Enum(FILL), |gl| gl.get_map::<f32>(MAP1_INDEX, FILL));
}

#[test]
fn a_bad_axis_is_refused_on_every_target() {
    let gl = &mut busy();
    for target in targets() {
        let k = components(target) as i32;
        let faults = [
            ((2., 2., k, 2), Error::EmptyDomain),
            ((0., -0., k, 2), Error::EmptyDomain),
            ((0., 1., k, 0), Error::Order(0)),
            ((0., 1., k, 65), Error::Order(65)),
            ((0., 1., k, i32::MIN), Error::Order(i32::MIN)),
            ((0., 1., k - 1, 2), Error::Stride(k - 1)),
            ((0., 1., k - 1, 1), Error::Stride(k - 1)),
            ((0., 1., -k, 2), Error::Stride(-k)),
            ((0., 1., 33 - k, 2), Error::TooFewPoints),
            ((0., 1., i32::MAX, 64), Error::TooFewPoints),
        ];
        for ((a, b, stride, order), error) in faults {
            let points = POINTS_ENOUGH;
            if is_surface(target) {
                assert_refused(gl, error, |gl| gl.map2f(target, a, b, stride, order, 0., 1., k, 1, points));
                assert_refused(gl, error, |gl| gl.map2f(target, 0., 1., k, 1, a, b, stride, order, points));
            } else {
                assert_refused(gl, error, |gl| gl.map1f(target, a, b, stride, order, points));
            }
        }
    }
}

#[test]
fn the_first_fault_of_a_definition_wins() {
    for surface in [false, true] {
        let (own, other) = if surface { (MAP2_NORMAL, MAP1_NORMAL) } else { (MAP1_NORMAL, MAP2_NORMAL) };
        let errors = [
            Error::EmptyDomain,
            Error::Order(0),
            Error::TooFewPoints,
            Error::Enum(7),
            Error::Stride(2),
            Error::TextureUnit(1),
            Error::Enum(other),
        ];
        // Each round mends one more fault.
        for (mended, error) in errors.into_iter().enumerate() {
            let pick = |fault, bad, good| if mended <= fault { bad } else { good };
            let (end, order, stride) = (pick(0, 0, 1) as f32, pick(1, 0, 2), pick(4, 2, 3));
            let points = &POINTS_ENOUGH[..pick(2, 0, 32) as usize];
            let target = pick(3, 7, pick(6, other as i32, own as i32)) as Enum;
            let gl = &mut busy();
            gl.set_active_texture_unit(pick(5, 1, 0) as u32);
            assert_refused(gl, error, |gl| match surface {
                true => gl.map2f(target, 0., 1., stride, order, 0., end, 6, 2, points),
                false => gl.map1f(target, 0., end, stride, order, points),
            });
        }
    }
}

#[test]
fn the_active_texture_unit_bars_every_definition_and_nothing_else() {
    let gl = &mut busy();
    gl.set_active_texture_unit(3);
    for target in targets() {
        assert_refused(gl, Error::TextureUnit(3), |gl| match is_surface(target) {
            true => gl.map2f(target, 0., 1., 4, 2, 0., 1., 8, 2, POINTS_ENOUGH),
            false => gl.map1f(target, 0., 1., 4, 2, POINTS_ENOUGH),
        });
    }
    gl.sink_mut().clear();
    gl.enable(MAP1_TEXTURE_COORD_2).unwrap();
    gl.map_grid1f(1, 0., 1.).unwrap();
    gl.eval_mesh1(POINT, 1, 1).unwrap();
    assert_eq!(gl.get_map(MAP1_TEXTURE_COORD_2, COEFF), Ok(vec![0, 0]));
    assert_eq!(gl.sink().positions(), [[2., 0., 0.]]);
    assert_eq!(gl.sink().texture_coordinates(), [[0., 0., 0., 1.]]);
}

#[test]
fn a_grid_needs_a_segment_on_each_axis() {
    let gl = &mut busy();
    for n in [0, -1, i32::MIN] {
        assert_refused(gl, Error::Segments(n), |gl| gl.map_grid1f(n, 0., 1.));
        assert_refused(gl, Error::Segments(n), |gl| gl.map_grid2f(n, 0., 1., 5, 0., 1.));
        assert_refused(gl, Error::Segments(n), |gl| gl.map_grid2d(5, 0., 1., n, 0., 1.));
    }
}

#[test]
fn a_bad_mesh_mode_is_refused_even_with_nothing_to_draw() {
    for (gl, last) in [(&mut busy(), 1), (&mut busy(), -1), (&mut Context::new(), 1)] {
        assert_refused(gl, Error::Enum(FILL), |gl| gl.eval_mesh1(FILL, 0, last));
        for mode in [POINTS, LINES, POINT - 1, FILL + 1] {
            assert_refused(gl, Error::Enum(mode), |gl| gl.eval_mesh1(mode, 0, last));
            assert_refused(gl, Error::Enum(mode), |gl| gl.eval_mesh2(mode, 0, last, 0, last));
        }
    }
}

#[test]
fn a_primitive_that_the_sink_refuses_has_not_begun() {
    #[derive(Debug, Default)]
    struct Closed;

    impl Sink for Closed {
        type Real = f32;
        fn begin(&mut self, _: Primitive) -> Result<(), Error> {
            Err(Error::OutOfMemory)
        }
        fn vertex(&mut self, _: &Vertex) -> Result<(), Error> {
            panic!("a vertex followed a refusal")
        }
        fn end(&mut self) -> Result<(), Error> {
            panic!("an end followed a refusal")
        }
    }

    let gl = &mut square::<Closed>();
    assert_refused(gl, Error::OutOfMemory, |gl| gl.begin(POINTS));
    assert_refused(gl, Error::OutsideBegin, Context::end);
    assert_refused(gl, Error::OutOfMemory, |gl| gl.eval_mesh2(FILL, 0, 1, 0, 1));
}
