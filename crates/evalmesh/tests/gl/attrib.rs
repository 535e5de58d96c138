//! The attribute stack.

use evalmesh::gl::*;

use crate::support::*;

fn change_everything(gl: &mut Gl) {
    gl.map2f(MAP2_INDEX, 2., 3., 1, 2, 4., 5., 2, 1, &[6., 7.]).unwrap();
    capabilities().try_for_each(|capability| gl.enable(capability)).unwrap();
    gl.map_grid1f(2, 3., 4.).and(gl.map_grid2f(5, 6., 7., 8, 9., 10.)).unwrap();
    gl.color([0.; 4]);
    gl.set_active_texture_unit(1);
}

/// The flags, the grids, the current colour, and whether a map can be defined.
fn saveable_state(gl: &mut Gl) -> [Vec<f32>; 4] {
    let read = |name| gl.get::<f32>(name).unwrap();
    [
        capabilities().flat_map(read).collect(),
        (MAP1_GRID_DOMAIN..=MAP2_GRID_SEGMENTS).flat_map(read).collect(),
        gl.current().color.to_vec(),
        vec![gl.map1f(MAP1_INDEX, 0., 1., 1, 1, &[0.]).is_ok().into()],
    ]
}

#[test]
fn each_bit_restores_its_own_state_and_none_restores_a_map() {
    let known = ENABLE_BIT | EVAL_BIT | CURRENT_BIT | TEXTURE_BIT;
    let masks = [
        (ENABLE_BIT, [true, false, false, false]),
        (EVAL_BIT, [true, true, false, false]),
        (CURRENT_BIT, [false, false, true, false]),
        (TEXTURE_BIT, [false, false, false, true]),
        (ALL_ATTRIB_BITS, [true; 4]),
        (!known, [false; 4]),
    ];
    for ((mask, restored), own_stack) in masks.into_iter().flat_map(|case| [(case, false), (case, true)]) {
        let mut gl = new();
        let (before, saved) = (saveable_state(&mut gl), gl.save(mask));
        gl.push_attrib(mask).unwrap();
        change_everything(&mut gl);
        let changed = saveable_state(&mut gl);
        if own_stack {
            gl.restore(&saved)
        } else {
            gl.pop_attrib().unwrap()
        }

        for (part, after) in saveable_state(&mut gl).into_iter().enumerate() {
            assert_ne!(before[part], changed[part]);
            assert_eq!(after, if restored[part] { &before } else { &changed }[part], "mask {mask:#x}");
        }
        let map = [COEFF, ORDER, DOMAIN].map(|query| gl.get_map::<i32>(MAP2_INDEX, query).unwrap());
        assert_eq!(map.concat(), [6, 7, 2, 1, 2, 3, 4, 5]);
    }
}

#[test]
fn the_stack_is_sixteen_deep() {
    let gl = &mut new();
    for depth in 1..=16 {
        gl.map_grid1f(depth, 0., 1.).and(gl.push_attrib(EVAL_BIT)).unwrap();
    }
    assert_refused(gl, Error::StackOverflow, |gl| gl.push_attrib(EVAL_BIT));
    for depth in (1..=16).rev() {
        gl.pop_attrib().unwrap();
        assert_eq!(gl.get(MAP1_GRID_SEGMENTS), Ok(vec![depth]));
    }
    assert_refused(gl, Error::StackUnderflow, Context::pop_attrib);
}

#[test]
fn evaluation_follows_the_restored_state_and_the_latest_map() {
    let mut gl: Gl = square();
    gl.push_attrib(ENABLE_BIT | EVAL_BIT).unwrap();
    change_everything(&mut gl);
    gl.eval_mesh2(FILL, 0, 4, 0, 4).unwrap();
    gl.take();
    gl.set_active_texture_unit(0);
    gl.surface(MAP2_VERTEX_3, [2, 2], &SQUARE.map(|x| 2. * x));
    gl.pop_attrib().and(gl.eval_mesh2(POINT, 1, 1, 1, 1)).unwrap();
    let vertex = gl.vertices()[0];
    assert_eq!((vertex.position, vertex.evaluated), ([4., 4., 0.], Attributes::default()));
}
