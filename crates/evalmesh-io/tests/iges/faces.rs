use std::f64::consts::{PI, TAU};

use crate::writer::list;
use crate::{Iges, assert_area, assert_near, model, refused};

/// A square of side 3, less a circle of radius 1.
const PLATE: f64 = 9. - PI;

/// Its outline and its hole, which serve as well in (u, v) as in space.
fn plate(file: &mut Iges) -> [i32; 2] {
    [file.rectangle([0.5, 3.5], [0.5, 3.5]), file.circle([2., 2., 0.], 1.)]
}

#[test]
fn either_curve_of_a_loop_will_do() {
    for [flat, spatial] in [[1, 0], [0, 1], [1, 1]] {
        let mut file = Iges::new();
        let (surface, curves) = (file.square(4.), plate(&mut file));
        file.trimmed(surface, &curves.map(|curve| [curve * flat, curve * spatial]));
        assert_area(&file, PLATE);
        assert_eq!((model(&file).faces.len(), model(&file).curves.len()), (1, 0));
    }
}

#[test]
fn a_hole_may_be_called_the_outer_loop() {
    let mut file = Iges::new();
    let (surface, [outline, hole]) = (file.square(4.), plate(&mut file));
    file.trimmed(surface, &[[hole, 0], [outline, 0]]);
    assert_area(&file, PLATE);
}

#[test]
fn the_surfaces_own_border_may_be_the_outer_loop() {
    let mut file = Iges::new();
    let (surface, circle) = (file.square(3.), file.circle([1.5, 1.5, 0.], 1.));
    let hole = file.add(format!("142,0,{surface},{circle},0,1"));
    file.add(format!("144,{surface},0,1,0,{hole}"));
    assert_area(&file, PLATE);
}

#[test]
fn curves_in_space_replace_flat_ones_that_are_elsewhere() {
    let mut file = Iges::new();
    let (surface, wrong, right) =
        (file.square(4.), file.circle([20., 20., 0.], 10.), file.circle([2., 2., 0.], 1.));
    file.trimmed(surface, &[[wrong, right]]);
    assert_area(&file, PI);

    // Here u is given as half of what it should be.
    let mut file = Iges::new();
    let line = file.line([0.; 3], [4., 0., 0.]);
    let (surface, wrong) = (file.add(format!("122,{line},0,4,0")), file.rectangle([0.1, 0.3], [0.25, 0.5]));
    let right = file.rectangle([0.8, 2.4], [1., 2.]);
    file.trimmed(surface, &[[wrong, right]]);
    assert_area(&file, 1.6);
}

#[test]
fn a_tube_may_have_two_rims_and_no_seam() {
    for has_flat in [0, 1] {
        let mut file = Iges::new();
        ["116,0,0,0", "123,0,0,1", "123,1,0,0"].into_iter().for_each(|text| _ = file.add(text));
        let surface = file.add_form(1, "192,1,3,2,5");
        let rims = [1., 4.].map(|z| {
            let flat = file.line([0., z, 0.], [360., z, 0.]);
            file.entity(flat).status = 10500;
            [has_flat * flat, file.circle([0., 0., z], 2.)]
        });
        file.trimmed(surface, &rims);
        assert_area(&file, 6. * TAU);
    }
}

#[test]
fn angles_may_be_a_turn_away_from_an_arcs_own() {
    let mut file = Iges::new();
    let (axis, meridian) = (file.line([0.; 3], [0., 1., 0.]), file.add("100,0,0,0,0,-1,0,1"));
    let (sphere, part) =
        (file.add(format!("120,{axis},{meridian},0,{TAU}")), file.rectangle([-0.3, 1.], [-1., 2.]));
    file.trimmed(sphere, &[[part, 0]]);
    assert_area(&file, 3. * (1f64.sin() + 0.3f64.sin()));
}

#[test]
fn bounded_surfaces() {
    for has_flat in [false, true] {
        let mut file = Iges::new();
        let (surface, circle) = (file.square(4.), file.circle([2., 2., 0.], 1.));
        let flat = file.sides(&[[0.5, 0.5], [3.5, 0.5], [3.5, 3.5], [0.5, 3.5]]);
        let backwards = file.line([3.5, 0.5, 0.], [0.5, 0.5, 0.]);
        let edge = |curve: i32, sense: u8, flat: i32| match has_flat {
            true => format!("{curve},{sense},1,{flat}"),
            false => format!("{curve},{sense},0"),
        };
        let edges = [edge(backwards, 2, flat[0]), list(flat[1..].iter().map(|&side| edge(side, 1, side)))];
        let hole = file.add(format!("141,1,0,{surface},1,{}", edge(circle, 2, circle)));
        let outer = file.add(format!("141,1,0,{surface},4,{}", list(edges)));
        file.add(format!("143,1,{surface},2,{hole},{outer}"));
        assert_area(&file, PLATE);
    }
}

#[test]
fn a_plane_may_have_its_own_border_and_holes() {
    let mut file = Iges::new();
    let [outline, hole] = plate(&mut file);
    let planes =
        [(1, outline), (-1, hole)].map(|(form, curve)| file.add_form(form, format!("108,0,0,2,0,{curve}")));
    planes.into_iter().for_each(|plane| _ = file.transform(plane, "1,0,0,0,0,0,-1,0,0,1,0,5"));
    assert_near(assert_area(&file, 9.).bounds().unwrap()[0], [0.5, 0., 5.5], 1e-12);
    file.add_form(9, format!("402,1,1,{}", list(planes)));
    assert_area(&file, PLATE);
}

#[test]
fn a_surface_is_moved_before_its_loops_in_space_and_the_face_after() {
    let mut file = Iges::new();
    let (plane, circle) = (file.add("108,1,0,0,0,0"), file.circle([0., 0., 2.], 1.));
    file.transform(plane, "0,0,-1,0,0,1,0,0,1,0,0,2");
    let face = file.trimmed(plane, &[[0, circle]]);
    file.transform(face, "1,0,0,10,0,1,0,0,0,0,1,1");
    assert_near(assert_area(&file, PI).bounds().unwrap()[0], [9., -1., 3.], 1e-3);
}

/// A disc of radius 1 on a square of side 4, as a face of edges.
fn disc(file: &mut Iges, has_outer: u8, sense: u8) -> i32 {
    let (surface, circle) = (file.square(4.), file.circle([2., 2., 0.], 1.));
    let vertices = file.add_form(1, "502,1,3,2,0");
    let edges = file.add_form(1, format!("504,1,{circle},{vertices},1,{vertices},1"));
    let rim = file.add_form(1, format!("508,1,0,{edges},1,{sense},0"));
    file.add_form(1, format!("510,{surface},1,{has_outer},{rim}"))
}

#[test]
fn with_no_outer_loop_named_the_face_is_on_the_left() {
    for (has_outer, sense, area) in [(1, 0, PI), (0, 1, PI), (0, 0, 16. - PI)] {
        let mut file = Iges::new();
        disc(&mut file, has_outer, sense);
        assert_area(&file, area);
    }
}

#[test]
fn a_shell_says_which_side_of_a_face_is_the_front() {
    for (agrees, z) in [(1, 1.), (0, -1.)] {
        let mut file = Iges::new();
        let face = disc(&mut file, 1, 1);
        file.add_form(2, format!("514,1,{face},{agrees}"));
        assert_near(assert_area(&file, PI).normals[0], [0., 0., z], 1e-12);
    }
}

#[test]
fn a_surface_without_ends_needs_a_loop() {
    let mut file = Iges::new();
    let plane = file.add("108,0,0,1,0,0");
    file.add(format!("144,{plane},0,0,0"));
    refused(file, "no loop bounds it");
}
