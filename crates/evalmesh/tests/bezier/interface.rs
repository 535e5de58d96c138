//! Known values, errors and allocation.

use evalmesh::bezier::{Curve, Error, Grid, Level, MAX_ORDER, Output, Patch, Spacing};

/// A square of side 2, with u fastest.
const SQUARE: [f32; 12] = [0., 0., 0., 2., 0., 0., 0., 2., 0., 2., 2., 0.];

fn square() -> Patch {
    Patch::strided([2, 2], [3, 6], &SQUARE).unwrap()
}

#[test]
fn strides_say_which_axis_is_which() {
    assert_eq!(square().point(0.25, 0.75), [0.5, 1.5, 0.]);
    assert_eq!(Patch::<f32>::strided([2, 2], [6, 3], &SQUARE).unwrap().point(0.25, 0.75), [1.5, 0.5, 0.]);
    let overlapping = Patch::<f32, 1>::strided([2, 2], [1, 1], &[0., 4., 16.]).unwrap();
    assert_eq!(overlapping.point(0.5, 0.5), [6.]);
}

#[test]
fn an_evenly_spaced_bicubic_net_is_linear() {
    let points: Vec<_> = (0..16).map(|k| [(k / 4) as f32, (k % 4 * 2) as f32, 0.]).collect();
    let sample = Patch::new([4, 4], &points).unwrap().sample(0.5, 0.25);
    assert_eq!([sample.position, sample.du, sample.dv], [[1.5, 1.5, 0.], [3., 0., 0.], [0., 6., 0.]]);
}

#[test]
fn derivatives_are_with_respect_to_the_domain() {
    let sample = square().with_domain([4., 0.], [0., 0.5]).unwrap().sample(1., 0.125);
    assert_eq!([sample.position, sample.du, sample.dv], [[1.5, 0.5, 0.], [-0.5, 0., 0.], [0., 4., 0.]]);
    assert_eq!(sample.normal, [0., 0., 1.]);
}

#[test]
fn weighted_and_plain_points_give_the_same_arc() {
    let plain = Curve::rational(&[[5., 0.], [5., 5.], [0., 5.]], &[1., 1., 2.]).unwrap();
    let weighted = Curve::<f64, 2>::homogeneous(3, 3, &[5., 0., 1., 5., 5., 1., 0., 10., 2.]).unwrap();
    for arc in [plain, weighted] {
        assert_eq!([arc.point(0.5), arc.point(1.)], [[3., 4.], [0., 5.]]);
        assert_eq!(arc.control_points().last(), Some(([0., 5.], 2.)));
        assert_eq!(arc.weighted_points().last(), Some(([0., 10.], 2.)));
    }
}

#[test]
fn a_curve_of_high_order_keeps_its_shape() {
    let points: Vec<_> = (0..12).map(|i| [f64::from(i), f64::from(i * i)]).collect();
    assert_eq!(Curve::new(&points).unwrap().point(0.5), [5.5, 33.]);
}

#[test]
fn colours_blend_across_a_patch() {
    let corners = [[1., 0., 0., 1.], [0., 0., 1., 1.], [0., 1., 0., 1.], [0., 0., 0., 1.]];
    assert_eq!(Patch::new([2, 2], &corners).unwrap().point(0.5, 0.5), [0.25, 0.25, 0.25, 1.]);
}

#[test]
fn equal_steps_end_exactly() {
    for segments in 1..=200 {
        let spacing = Spacing { segments, start: 0.1, end: 0.7 };
        assert_eq!([spacing.at(0), spacing.at(segments)], [0.1, 0.7]);
        assert!((spacing.at(-segments) + 0.5).abs() < 1e-15);
    }
}

#[test]
fn equal_steps_span_the_whole_range_of_doubles() {
    let line = Curve::new(&[[0.], [1.]]).unwrap().with_domain([0., 1e308]).unwrap();
    assert_eq!(line.grid(4).unwrap(), [[0.], [0.25], [0.5], [0.75], [1.]]);
    assert_eq!(Spacing { segments: 4, start: -f64::MAX, end: f64::MAX }.at(2), 0.);
}

#[test]
fn bad_patches_are_refused_with_the_cause() {
    let new = |orders, len| Patch::<f32>::new(orders, &vec![[0.; 3]; len]).err();
    assert_eq!(new([0, 2], 0), Some(Error::Order(0)));
    assert_eq!(new([2, MAX_ORDER + 1], 130), Some(Error::Order(65)));
    assert_eq!(new([usize::MAX, usize::MAX], 1), Some(Error::Order(usize::MAX)));
    assert_eq!(new([2, 2], 5), Some(Error::PointCount { expected: 4, found: 5 }));
    assert_eq!(new([MAX_ORDER; 2], 4096), None);
    let strided = |strides| Patch::<f32>::strided([2, 2], strides, &SQUARE).err();
    assert_eq!(strided([4, 6]), Some(Error::TooFewValues { needed: 13, found: 12 }));
    assert_eq!(strided([usize::MAX, 6]), Some(Error::TooFewValues { needed: usize::MAX, found: 12 }));
    assert_eq!(
        Curve::rational(&[[0.; 3]; 2], &[1.]).err(),
        Some(Error::WeightCount { expected: 2, found: 1 })
    );
    for ends in [[1., 1.], [0., -0.], [0., f32::NAN], [0., f32::INFINITY], [-f32::MAX, f32::MAX]] {
        assert_eq!(square().with_domain([0., 1.], ends).err(), Some(Error::Domain));
    }
}

#[test]
fn bad_grids_and_outputs_are_refused_before_anything_is_written() {
    assert_eq!(square().grid(0, 4), Err(Error::NoSegments));
    assert_eq!(square().grid(usize::MAX, 1), Err(Error::TooLarge));
    assert_eq!(square().grid(2_000_000_000, 2_000_000_000), Err(Error::TooLarge));

    let (mut right, mut short) = ([[7.; 3]; 4], [[7.; 3]; 3]);
    let output = Output::new().positions(&mut right).normals(&mut short);
    let refused = square().eval_grid(&mut Grid::uniform(1, 1).unwrap(), output);
    assert_eq!((refused, right), (Err(Error::OutputLength { expected: 4, found: 3 }), [[7.; 3]; 4]));
    let ragged = [&mut [0.; 2][..], &mut [0.; 2], &mut [0.; 1]];
    let refused = square().eval_points(&[[0.; 2]; 2], Output::new().du(ragged));
    assert_eq!(refused, Err(Error::OutputLength { expected: 2, found: 1 }));
    let line = Curve::new(&[[0.; 3]; 2]).unwrap();
    assert_eq!(line.eval_grid(3, Output::new().normals(&mut right)), Err(Error::NotASurface));
}

#[test]
fn new_points_replace_the_old_unless_their_count_is_wrong() {
    let mut patch = square().with_domain([0., 2.], [0., 1.]).unwrap();
    assert!(patch.set_points(&[1.; 9]).is_err() && patch.set_points(&[1.; 13]).is_err());
    assert_eq!(patch.point(0.5, 0.75), [0.5, 1.5, 0.]);
    patch.set_points(&SQUARE).unwrap();
    assert_eq!(patch.point(0.5, 0.75), [1.5, 0.5, 0.]);
}

#[test]
fn nothing_is_allocated_once_warm() {
    let tip = [0., 0., 0., 1., 2., 0., 2., 0., 0., 1., 2., 0.];
    let (mut patch, curve) = (square(), Curve::new(&[[0.; 3]; 5]).unwrap());
    let mut grid = Grid::uniform(9, 399).unwrap();
    let (mut memory, pairs) = (vec![[0.; 3]; 4000], vec![[0.5, 1.]; 4000]);
    let mut work = || {
        patch.set_points(&tip).unwrap();
        curve.eval_grid(3999, Output::new().positions(&mut memory)).unwrap();
        patch.eval_grid(&mut grid, Output::new().normals(&mut memory)).unwrap();
        patch.eval_points(&pairs, Output::new().normals(&mut memory)).unwrap();
        assert_eq!(patch.sample(0.5, 1.).normal, memory[0]);
    };
    assert!(allocation_counter::measure(&mut work).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut work).count_total, 0);
}

#[test]
fn the_levels_run_from_the_best_to_the_baseline() {
    let names: Vec<_> = Level::available().map(Level::name).collect();
    assert_eq!((names[0], names[names.len() - 1]), (Level::best().name(), "baseline"));
    assert!(["avx512", "avx2", "baseline"].ends_with(&names));
}
