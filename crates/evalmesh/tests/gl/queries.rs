//! Reading state back.

use evalmesh::gl::*;

use crate::support::*;

#[test]
fn a_map_reads_back_with_u_first_and_v_fastest() {
    let mut gl = new();
    let padded = [0., 10., -1., 1., 11., -1., 2., 12.];
    gl.map2f(MAP2_INDEX, 1., 2., 1, 2, 4., 3., 3, 3, &padded).unwrap();
    assert_eq!(gl.get_map(MAP2_INDEX, ORDER), Ok(vec![2., 3.]));
    assert_eq!(gl.get_map(MAP2_INDEX, DOMAIN), Ok(vec![1f32, 2., 4., 3.]));
    assert_eq!(gl.get_map(MAP2_INDEX, COEFF), Ok(vec![0, 1, 2, 10, 11, 12]));

    gl.map1f(MAP1_NORMAL, 5., 6., 4, 2, &padded).unwrap();
    assert_eq!(gl.get_map(MAP1_NORMAL, ORDER), Ok(vec![2]));
    assert_eq!(gl.get_map(MAP1_NORMAL, DOMAIN), Ok(vec![5, 6]));
    assert_eq!(gl.get_map(MAP1_NORMAL, COEFF), Ok(vec![0, 10, -1, 11, -1, 2]));
}

#[test]
fn integers_are_the_nearest_with_halves_away_from_zero() {
    let cases = [
        (0.5, 1),
        (2.5, 3),
        (-2.5, -3),
        (0.49999997f32.into(), 0),
        (0.5f64.next_down(), 0),
        (-0.6, -1),
        (2147483646.5, i32::MAX),
        (2147483647.5, i32::MAX),
        (3e9, i32::MAX),
        (1e20, i32::MAX),
        (-3e9, i32::MIN),
        (f64::NEG_INFINITY, i32::MIN),
        (f64::NAN, 0),
    ];
    let mut gl = new();
    for (value, integer) in cases {
        gl.map1d(MAP1_COLOR_4, value, 7., 4, 1, &[value; 4]).and(gl.map_grid1d(1, value, 7.)).unwrap();
        assert_eq!(gl.get_map(MAP1_COLOR_4, COEFF), Ok(vec![integer; 4]), "{value}");
        assert_eq!(gl.get_map(MAP1_COLOR_4, DOMAIN), Ok(vec![integer, 7]), "{value}");
        assert_eq!(gl.get(MAP1_GRID_DOMAIN), Ok(vec![integer, 7]), "{value}");
    }
}

#[test]
fn grids_read_back() {
    let names = [MAP1_GRID_SEGMENTS, MAP1_GRID_DOMAIN, MAP2_GRID_SEGMENTS, MAP2_GRID_DOMAIN];
    let read = |gl: &Gl| names.map(|name| gl.get::<f64>(name).unwrap());
    let mut gl = new();
    assert_eq!(read(&gl), [&[1.][..], &[0., 1.], &[1., 1.], &[0., 1., 0., 1.]]);
    gl.map_grid1d(i32::MAX, 0.1, 0.).and(gl.map_grid2f(3, 4., 5., 6, 7., 8.)).unwrap();
    assert_eq!(read(&gl), [&[2147483647.][..], &[0.1, 0.], &[3., 6.], &[4., 5., 7., 8.]]);
    assert_eq!(gl.get(MAP1_GRID_DOMAIN), Ok(vec![true, false]));
}

#[test]
fn each_flag_starts_off_and_answers_alone_to_both_queries() {
    let mut gl = new();
    for chosen in capabilities() {
        gl.enable(chosen).unwrap();
        for capability in capabilities() {
            let on = capability == chosen;
            assert_eq!(gl.is_enabled(capability), Ok(on));
            assert_eq!((gl.get(capability), gl.get(capability)), (Ok(vec![on]), Ok(vec![i32::from(on)])));
        }
        gl.disable(chosen).unwrap();
    }
}

#[test]
fn a_bounded_query_counts_bytes() {
    let gl: Gl = square();
    assert_eq!(gl.getn_map::<f32>(MAP1_VERTEX_3, COEFF, 23), Err(Error::BufferTooSmall(24)));
    assert_eq!(gl.getn_map::<f64>(MAP1_VERTEX_3, COEFF, 47), Err(Error::BufferTooSmall(48)));
    assert_eq!(gl.getn_map::<i32>(MAP1_VERTEX_3, COEFF, -1), Err(Error::NegativeSize(-1)));

    assert_eq!(gl.getn_map(MAP1_VERTEX_3, COEFF, 24), Ok(vec![0f32, 0., 0., 2., 0., 0.]));
    assert_eq!(gl.getn_map(MAP1_VERTEX_3, COEFF, 48), Ok(vec![0f64, 0., 0., 2., 0., 0.]));
    assert_eq!(gl.getn_map(MAP2_VERTEX_3, ORDER, i32::MAX), Ok(vec![2, 2]));
}

#[test]
fn a_bounded_query_reports_a_bad_enum_before_a_bad_size() {
    for size in [-1, 0] {
        assert_eq!(new().getn_map::<i32>(7, COEFF, size), Err(Error::Enum(7)));
        assert_eq!(new().getn_map::<i32>(MAP1_INDEX, 7, size), Err(Error::Enum(7)));
    }
}
