//! Evaluating one coordinate: values, precedence among maps, and current values.

use evalmesh::gl::*;

use crate::support::*;

fn with_current_values() -> Gl {
    let mut gl: Gl = square();
    gl.color([0.1, 0.2, 0.3, 0.4]);
    gl.normal([5., 6., 7.]);
    gl.tex_coord([8., 9., 10., 11.]);
    gl.index(12.);
    gl
}

#[test]
fn each_map_has_its_own_domain_and_order_and_is_never_clamped() {
    let mut gl: Gl = square();
    gl.map1f(MAP1_INDEX, 0., 2., 1, 3, &[0., 0., 1.]).unwrap();
    gl.map1f(MAP1_TEXTURE_COORD_1, 4., 0., 1, 2, &[0., 1.]).unwrap();
    [MAP1_INDEX, MAP1_TEXTURE_COORD_1].into_iter().try_for_each(|target| gl.enable(target)).unwrap();
    for (u, values) in [(0.5, [1., 0.0625, 0.875]), (-2., [-4., 1., 1.5]), (6., [12., 9., -0.5])] {
        let vertex = gl.at1(u);
        assert_eq!([vertex.position[0], vertex.index, vertex.texture[0]], values);
    }
}

#[test]
fn a_surface_is_the_tensor_product() {
    let mut gl = new();
    let net: Vec<f32> =
        (0..16).flat_map(|k| [k % 4, 2 * (k / 4), (k % 4) * (k / 4)]).map(|x| x as f32).collect();
    gl.surface(MAP2_VERTEX_3, [4, 4], &net);
    assert_eq!(gl.at2(0.5, 0.25).position, [1.5, 1.5, 1.125]);
    gl.map2f(MAP2_VERTEX_3, 1., 3., 3, 4, 4., 0., 12, 4, &net).unwrap();
    assert_eq!(gl.at2(2., 3.).position, [1.5, 1.5, 1.125]);
}

#[test]
fn all_eight_forms_agree() {
    let mut gl: Gl = square();
    let vertices = gl.points(|gl| {
        gl.eval_coord1f(0.25)?;
        gl.eval_coord1d(0.25)?;
        gl.eval_coord1fv(&[0.25])?;
        gl.eval_coord1dv(&[0.25])?;
        gl.eval_coord2f(0.25, 0.75)?;
        gl.eval_coord2d(0.25, 0.75)?;
        gl.eval_coord2fv(&[0.25, 0.75])?;
        gl.eval_coord2dv(&[0.25, 0.75])
    });
    let positions: Vec<_> = vertices.iter().map(|vertex| vertex.position).collect();
    assert_eq!(positions, [[[0.5, 0., 0.]; 4], [[0.5, 1.5, 0.]; 4]].concat());
}

#[test]
fn each_dimension_sees_only_its_own_maps() {
    let mut gl: Gl = square();
    gl.curve(MAP1_COLOR_4, &[0.; 4]);
    gl.surface(MAP2_INDEX, [1, 1], &[5.]);
    let (curve, surface) = (gl.at1(0.), gl.at2(0., 0.));
    assert_eq!([(curve.color, curve.index), (surface.color, surface.index)], [([0.; 4], 1.), ([1.; 4], 5.)]);
}

#[test]
fn nothing_is_drawn_without_a_vertex_map_of_that_dimension() {
    let mut gl = new();
    capabilities().try_for_each(|capability| gl.enable(capability)).unwrap();
    gl.push_attrib(ENABLE_BIT).unwrap();
    gl.disable(MAP1_VERTEX_3).and(gl.disable(MAP1_VERTEX_4)).unwrap();
    gl.eval_mesh1(LINE, 0, 1).unwrap();
    assert_eq!(gl.take(), []);
    assert_eq!(gl.points(|gl| gl.eval_coord1f(0.).and(gl.eval_point1(0))), []);

    gl.pop_attrib().unwrap();
    gl.disable(MAP2_VERTEX_3).and(gl.disable(MAP2_VERTEX_4)).unwrap();
    gl.eval_mesh2(FILL, 0, 1, 0, 1).unwrap();
    assert_eq!(gl.take(), []);
    assert_eq!(gl.points(|gl| gl.eval_coord2f(0., 0.).and(gl.eval_point2(0, 0))), []);
}

#[test]
fn a_four_component_vertex_wins_and_is_passed_on_undivided() {
    let mut gl: Gl = square();
    assert_eq!(gl.at1(0.5).homogeneous, [1., 0., 0., 1.]);
    // A quarter circle of radius 5, with weights 1, 1 and 2 multiplied in.
    gl.curve(MAP1_VERTEX_4, &[5., 0., 0., 1., 5., 5., 0., 1., 0., 10., 0., 2.]);
    gl.enable(MAP1_VERTEX_3).unwrap();
    let both = |vertex: Vertex| (vertex.homogeneous, vertex.position);
    assert_eq!(both(gl.at1(0.5)), ([3.75, 5., 0., 1.25], [3., 4., 0.]));
    assert_eq!(both(gl.at1(1.)), ([0., 10., 0., 2.], [0., 5., 0.]));
    gl.surface(MAP2_VERTEX_4, [1, 1], &[2., 4., 6., 2.]);
    assert_eq!(both(gl.at2(0., 0.)), ([2., 4., 6., 2.], [1., 2., 3.]));
}

#[test]
fn the_widest_texture_map_wins_and_is_completed_from_the_defaults() {
    let results = [[1., 0., 0., 1.], [2., 2., 0., 1.], [3., 3., 3., 1.], [4., 4., 4., 4.]];
    for chosen in 1..16u32 {
        let mut gl = with_current_values();
        for k in (0..4).filter(|k| chosen >> k & 1 == 1) {
            let point = &results[k as usize][..=k as usize];
            gl.curve(MAP1_TEXTURE_COORD_1 + k, point);
            gl.surface(MAP2_TEXTURE_COORD_1 + k, [1, 1], point);
        }
        assert_eq!([gl.at1(0.).texture, gl.at2(0., 0.).texture], [results[chosen.ilog2() as usize]; 2]);
    }
}

#[test]
fn an_attribute_with_no_map_takes_its_current_value() {
    let mut gl = with_current_values();
    gl.eval_mesh2(POINT, 0, 0, 0, 0).unwrap();
    assert_eq!([gl.vertices()[0], gl.at1(0.), gl.at2(0., 0.)], [*gl.current(); 3]);
    let recoloured = gl.points(|gl| {
        gl.color([0.5; 4]);
        gl.eval_point1(0)
    });
    assert_eq!(recoloured[0].color, [0.5; 4]);
}

#[test]
fn colours_are_not_clamped_nor_mapped_normals_made_unit() {
    let mut gl: Gl = square();
    gl.curve(MAP1_COLOR_4, &[-1., 2., 3., 4.]);
    gl.curve(MAP1_NORMAL, &[0., 3., 4.]);
    let vertex = gl.at1(0.5);
    assert_eq!((vertex.color, vertex.normal), ([-1., 2., 3., 4.], [0., 3., 4.]));
}

#[test]
fn colour_and_index_vary_across_a_surface() {
    let mut gl: Gl = square();
    let corners = [[1., 0., 0., 1.], [0., 1., 0., 1.], [0., 0., 1., 1.], [0., 0., 0., 1.]];
    gl.surface(MAP2_COLOR_4, [2, 2], corners.as_flattened());
    gl.surface(MAP2_INDEX, [2, 2], &[0., 4., 8., 16.]);
    let centre = gl.at2(0.5, 0.5);
    assert_eq!((centre.color, centre.index), ([0.25, 0.25, 0.25, 1.], 7.));
    assert_eq!(centre.evaluated, Attributes { color: true, index: true, ..Attributes::default() });
}

#[test]
fn evaluation_never_changes_the_current_values() {
    for mut gl in [square(), with_current_values()] {
        let before = *gl.current();
        capabilities().try_for_each(|capability| gl.enable(capability)).unwrap();
        gl.disable(MAP2_TEXTURE_COORD_4).and(gl.disable(MAP2_TEXTURE_COORD_3)).unwrap();
        gl.curve(MAP1_COLOR_4, &[0.; 4]);
        let vertices = gl.points(|gl| {
            gl.eval_coord1f(0.5)?;
            gl.eval_coord2f(0.5, 0.5)?;
            gl.vertex([0., 0., 0., 1.])
        });
        gl.eval_mesh1(LINE, 0, 1).and(gl.eval_mesh2(FILL, 0, 1, 0, 1)).unwrap();
        assert_eq!([vertices[2], *gl.current()], [before; 2]);
    }
}

#[test]
fn a_vertex_outside_begin_and_end_is_ignored() {
    let mut gl: Gl = square();
    let results = [gl.eval_coord1f(0.), gl.eval_coord2f(0., 0.), gl.eval_point1(0), gl.eval_point2(0, 0)];
    assert_eq!((results, gl.vertex([1.; 4])), ([Ok(()); 4], Ok(())));
    assert_eq!(gl.take(), []);
}
