//! Pictures against what geometry says that they must show.

use std::f64::consts::PI;
use std::sync::Mutex;

use evalmesh::bezier::{Curve, Patch};
use evalmesh::mesh::{self, Face, Mesh, Model, Wire};
use evalmesh::nurbs::{Knots, Surface};
use evalmesh_render::{Error, Image, Options, Size, Up, render, render_with_progress};
use fast_srgb8::srgb8_to_f32;

const SIDE: usize = 200;
const RED: [f64; 4] = [1., 0., 0., 1.];
const GREEN: [f64; 4] = [0., 1., 0., 1.];
const BLUE: [f64; 4] = [0., 0., 1., 1.];

fn options<'a>(azimuth: f64, elevation: f64) -> Options<'a> {
    Options::default().with_size(Size::new(SIDE, SIDE).unwrap()).with_view(azimuth, elevation)
}

fn model(faces: impl IntoIterator<Item = Face>) -> Model {
    let mut model = Model::default();
    model.faces.extend(faces);
    model
}

fn meshed(model: &Model, grid: usize) -> Mesh {
    model.mesh(&mesh::Options::default().with_grid(grid)).unwrap()
}

fn draw(model: &Model, options: &Options<'_>) -> Image {
    render(&meshed(model, 4), options).unwrap()
}

/// The parallelogram `centre ± a ± b`.
fn tile(centre: [f64; 3], a: [f64; 3], b: [f64; 3], color: [f64; 4]) -> Face {
    let corners = [[-1., -1.], [-1., 1.], [1., -1.], [1., 1.]];
    let points = corners.map(|[s, t]| std::array::from_fn(|c| centre[c] + s * a[c] + t * b[c]));
    let mut face = Face::new(Patch::new([2, 2], &points).unwrap());
    face.color = Some(Patch::new([1, 1], &[color]).unwrap().into());
    face
}

/// A level square of side `2 * half`.
fn level(z: f64, half: f64, color: [f64; 4]) -> Face {
    tile([0., 0., z], [half, 0., 0.], [0., half, 0.], color)
}

fn sphere() -> Model {
    let (arc, weights) = ([[1., 0.], [1., 1.], [0., 1.]], [1., 1., 2., 1., 1., 2., 2., 2., 4.]);
    model((0..8).map(|octant| {
        let [x, y, z] = [1, 2, 4].map(|bit| if octant & bit == 0 { 1. } else { -1. });
        let points = arc.map(|a| arc.map(|b| [x * a[0] * b[0], y * a[1] * b[0], z * b[1]]));
        Face::new(Patch::rational([3, 3], points.as_flattened(), &weights).unwrap())
    }))
}

/// Whether one channel is far above the other two.
fn is(channel: usize, pixel: [u8; 3]) -> bool {
    (0..3).all(|other| other == channel || i32::from(pixel[channel]) > i32::from(pixel[other]) + 50)
}

/// The columns and rows of the pixels in which one channel dominates.
fn places(image: &Image, channel: usize) -> Vec<[usize; 2]> {
    let indices = (0..SIDE * SIDE).filter(|&k| is(channel, image.pixels()[k]));
    indices.map(|k| [k % SIDE, k / SIDE]).collect()
}

fn middle(image: &Image) -> [u8; 3] {
    image.pixels()[SIDE / 2 * (SIDE + 1)]
}

/// How much of each pixel a model with no red in it covers. Seen from below, the backdrop is even along a row.
fn coverage(image: &Image) -> Vec<f64> {
    let red = |pixel: &[u8; 3]| f64::from(srgb8_to_f32(pixel[0]));
    let full = red(&middle(image));
    let rows = image.pixels().chunks(SIDE);
    rows.flat_map(|row| row.iter().map(move |pixel| (red(&row[0]) - red(pixel)) / (red(&row[0]) - full)))
        .collect()
}

fn largest_difference(a: &Image, b: &Image) -> u8 {
    a.pixels()
        .as_flattened()
        .iter()
        .zip(b.pixels().as_flattened())
        .map(|(a, b)| a.abs_diff(*b))
        .max()
        .unwrap()
}

#[test]
fn a_sphere_is_a_disc_without_holes_that_spans_four_fifths_of_the_picture() {
    let image = render(&meshed(&sphere(), 32), &options(20., -50.)).unwrap();
    let (radius, mut area) = (0.4 * SIDE as f64, 0.);
    for (k, pixel) in image.pixels().iter().enumerate() {
        let [x, y] = [k % SIDE, k / SIDE].map(|n| n as f64 + 0.5 - SIDE as f64 / 2.);
        let covered = *pixel != image.pixels()[k - k % SIDE];
        assert!(covered == (x.hypot(y) < radius) || (x.hypot(y) - radius).abs() < 0.75, "at {x}, {y}");
        area += f64::from(covered);
    }
    // A pixel counts once it is touched at all, which adds up to half a pixel to the radius.
    assert!((PI * radius.powi(2)..PI * (radius + 0.64).powi(2)).contains(&area), "{area}");
}

#[test]
fn edge_pixels_hold_the_covered_share_in_linear_light() {
    for angle in [0.03f64, 0.3, 0.7, 1.5] {
        let (sin, cos) = angle.sin_cos();
        let square = model([tile([0.; 3], [cos, sin, 0.], [-sin, cos, 0.], BLUE)]);
        let coverage = coverage(&draw(&square, &options(0., -90.)));
        let side = 0.8 * SIDE as f64 / (sin + cos);
        let area: f64 = coverage.iter().sum();
        assert!((area / side.powi(2) - 1.).abs() < 0.005, "{area} for {}", side.powi(2));

        for (k, found) in coverage.iter().enumerate() {
            // From below, y runs down the picture.
            let inside = |n: &usize| {
                let [x, y] = [(k % SIDE, n % 16), (k / SIDE, n / 16)]
                    .map(|(whole, part)| whole as f64 + (part as f64 + 0.5) / 16. - SIDE as f64 / 2.);
                (x * cos + y * sin).abs().max((y * cos - x * sin).abs()) < side / 2.
            };
            let exact = (0..256).filter(inside).count() as f64 / 256.;
            assert!((found - exact).abs() < 2. / 8., "{found} for {exact}, at angle {angle}");
        }
    }
}

#[test]
fn the_nearer_face_hides_the_farther_in_either_order() {
    for heights in [[0.001, 0.], [0., 0.001]] {
        let pair = model([level(heights[0], 1., RED), level(heights[1], 1., GREEN)]);
        let top = usize::from(heights[1] > heights[0]);
        assert!(is(top, middle(&draw(&pair, &options(10., 60.)))));
        assert!(is(1 - top, middle(&draw(&pair, &options(10., -60.)))));
    }
}

#[test]
fn faces_that_cross_change_places_where_they_meet() {
    let slope = |rise, color| tile([0.; 3], [1., 0., rise], [0., 1., 0.], color);
    let image = render(&meshed(&model([slope(0.5, RED), slope(-0.5, GREEN)]), 1), &options(0., 90.)).unwrap();
    assert_eq!(places(&image, 0).iter().map(|place| place[0]).min(), Some(SIDE / 2));
    assert_eq!(places(&image, 1).iter().map(|place| place[0]).max(), Some(SIDE / 2 - 1));
}

#[test]
fn nearer_things_are_larger() {
    let at = |x: f64, z: f64, color| tile([x, 0., z], [0.5, 0., 0.], [0., 0.5, 0.], color);
    let image = draw(&model([at(-1., 1., RED), at(1., -1., GREEN)]), &options(0., 90.));
    // The eye is 4.5 radii from the centre.
    let distance = 4.5 * 3.5f64.sqrt();
    let ratio = places(&image, 0).len() as f64 / places(&image, 1).len() as f64;
    assert!((ratio / ((distance + 1.) / (distance - 1.)).powi(2) - 1.).abs() < 0.05, "{ratio}");
}

#[test]
fn views_and_the_up_axis_follow_the_convention() {
    let [x, y, z] = [[1., 0., 0.], [0., 1., 0.], [0., 0., 1.]];
    let half = |axis: [f64; 3]| axis.map(|c| c / 2.);
    let marks = model(
        [(x, y, z, RED), (y, z, x, GREEN), (z, x, y, BLUE)].map(|(n, a, b, c)| tile(n, half(a), half(b), c)),
    );
    let seen = |azimuth, elevation, up| {
        let image = draw(&marks, &options(azimuth, elevation).with_up(up));
        (0..3).max_by_key(|&channel| places(&image, channel).len()).unwrap()
    };
    assert_eq!([seen(90., 0., Up::Z), seen(180., 0., Up::Z), seen(0., 90., Up::Z)], [0, 1, 2]);
    assert_eq!([seen(90., 0., Up::Y), seen(0., 90., Up::Y), seen(0., 0., Up::Y)], [0, 1, 2]);

    // From between all three, x is on the left, y on the right and z on top: the picture is not mirrored.
    let image = draw(&marks, &options(135., 35.));
    assert!(places(&image, 0).iter().all(|place| place[0] < SIDE / 2));
    assert!(places(&image, 1).iter().all(|place| place[0] > SIDE / 2));
    assert!(places(&image, 2).iter().all(|place| place[1] < SIDE / 2));
}

#[test]
fn both_sides_of_a_face_are_lit_alike() {
    let [front, back] = [1., -1.].map(|x| model([tile([0.; 3], [x, 0., 0.], [0., 1., 0.], GREEN)]));
    let [front, back] = [front, back].map(|model| middle(&draw(&model, &options(30., 50.))));
    assert!(front[1] > 150 && front[1].abs_diff(back[1]) <= 1, "{front:?} and {back:?}");
}

#[test]
fn a_model_shades_the_ground_and_itself() {
    let table = model([level(0., 1., GREEN), level(0.6, 0.6, RED)]);
    let [covered, bare] = [table, model([level(0., 1., GREEN)])].map(|model| draw(&model, &options(0., 20.)));
    let darkest = |image: &Image| places(image, 1).iter().map(|[x, y]| image.pixels()[y * SIDE + x][1]).min();
    assert!(darkest(&covered) < darkest(&bare).map(|green| green - 40));

    let [x, y] = *places(&bare, 1).last().unwrap();
    assert!(bare.pixels()[(y + 2) * SIDE + x / 2][0] < bare.pixels()[(y + 2) * SIDE][0] - 5);
}

#[test]
fn scale_and_place_make_no_difference() {
    let mesh = meshed(&sphere(), 6);
    let expected = render(&mesh, &options(30., 25.)).unwrap();
    for (scale, offset) in [(1e-300, 0.), (1e-9, 0.), (1e9, 0.), (1.7e308, 0.), (1e-2, 1e6)] {
        let mut moved = mesh.clone();
        moved.positions.as_flattened_mut().iter_mut().for_each(|x| *x = *x * scale + offset);
        let image = render(&moved, &options(30., 25.)).unwrap();
        // Rounding may move an edge across a sample here and there.
        let changed = image.pixels().iter().zip(expected.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 1);
        assert!(changed.count() < 10, "scale {scale}");
    }
}

#[test]
fn the_thread_count_makes_no_difference() {
    let sphere = sphere();
    let (mesh, options) =
        (meshed(&sphere, 9), options(30., 25.).with_wireframe(true).with_control_net(&sphere));
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| render(&mesh, &options).unwrap())
    });
    assert_eq!(largest_difference(&one, &five), 0);
}

#[test]
fn triangles_far_smaller_than_a_pixel_leave_no_gaps() {
    let (square, options) =
        (model([level(0., 1., BLUE)]), options(0., -90.).with_size(Size::new(20, 20).unwrap()));
    let [coarse, fine] = [1, 301].map(|grid| render(&meshed(&square, grid), &options).unwrap());
    assert!(largest_difference(&coarse, &fine) <= 2);
}

#[test]
fn the_largest_side_has_room_for_the_largest_triangles() {
    let strip = model([tile([0.; 3], [200., 0., 0.], [0., 1., 0.], BLUE)]);
    let size = Size::new(Size::MAX_SIDE, 64).unwrap();
    let image = render(&meshed(&strip, 1), &options(0., -90.).with_size(size)).unwrap();
    let row = &image.pixels()[32 * Size::MAX_SIDE..][..Size::MAX_SIDE];
    assert!(row.iter().filter(|pixel| is(2, **pixel)).count().abs_diff(Size::MAX_SIDE * 4 / 5) <= 2);
}

#[test]
fn a_curve_is_a_line_and_a_point_is_a_dot() {
    let of = |points: &[[f64; 3]]| {
        let mut model = Model::default();
        model.curves.push(Wire::new(Curve::new(points).unwrap()));
        places(&draw(&model, &options(0., 0.)), 0)
    };
    let line = of(&[[0., 0., 0.], [1., 0., 1.]]);
    assert!(line.iter().all(|[x, y]| (x + y).abs_diff(SIDE - 1) <= 3));
    assert!((SIDE / 10..SIDE * 9 / 10).all(|x| line.contains(&[x, SIDE - 1 - x])));

    for dot in [of(&[[0.; 3]]), of(&[[0.1, 1e9, -7.3]; 4]), of(&[[0., 0., 0.], [0., 1., 0.]])] {
        assert!(!dot.is_empty() && dot.as_flattened().iter().all(|n| n.abs_diff(SIDE / 2) <= 2), "{dot:?}");
    }
}

#[test]
fn a_curve_shows_on_a_face_that_it_lies_in_but_not_through_one() {
    for (z, visible) in [(0., true), (-0.3, false)] {
        let mut model = model([level(0., 1., GREEN)]);
        let mut wire = Wire::new(Curve::new(&[[-0.3, 0., z], [0.3, 0., z]]).unwrap());
        wire.color = Some(Curve::new(&[RED]).unwrap().into());
        model.curves.push(wire);
        assert_eq!(places(&draw(&model, &options(20., 45.)), 0).len() > 50, visible);
    }
}

#[test]
fn the_wireframe_shows_visible_edges_only() {
    let cover = model([level(0., 1., GREEN)]);
    let covered = model([level(0., 1., GREEN), level(-0.01, 0.3, GREEN)]);
    let dark = |model: &Model, wireframe| {
        let image = render(&meshed(model, 1), &options(0., 90.).with_wireframe(wireframe)).unwrap();
        let row = &image.pixels()[SIDE * 2 / 5 * SIDE..][SIDE / 5..SIDE * 4 / 5];
        row.iter().filter(|pixel| pixel[1] < row[0][1] - 25).count()
    };
    // The row crosses the diagonal and nothing else.
    assert_eq!([dark(&cover, false), dark(&cover, true), dark(&covered, true)], [0, 1, 1]);
}

#[test]
fn a_splines_net_has_its_own_rows() {
    let points = Vec::from_iter((0..12).map(|k| [k / 4, k % 4, k % 2].map(f64::from)));
    let knots = [3, 4].map(|count| Knots::clamped(2, count).unwrap());
    let spline = model([Face::new(Surface::new(knots, &points).unwrap())]);
    let patch = model([Face::new(Patch::new([3, 4], &points).unwrap())]);
    let mesh = meshed(&spline, 1);
    let with = |net| render(&mesh, &options(20., 50.).with_control_net(net)).unwrap();
    assert!(with(&spline).pixels() == with(&patch).pixels());
}

#[test]
fn the_control_net_is_solid_in_front_and_faint_behind() {
    let mesh = meshed(&model([level(0., 1., BLUE)]), 1);
    let reddest = |z| {
        let net = model([level(z, 0.3, BLUE)]);
        let image = render(&mesh, &options(0., 90.).with_control_net(&net)).unwrap();
        let inner =
            (SIDE / 4..SIDE * 3 / 4).flat_map(|y| &image.pixels()[y * SIDE..][SIDE / 4..SIDE * 3 / 4]);
        inner.map(|pixel| pixel[0]).max().unwrap()
    };
    assert!(reddest(0.3) > 200 && reddest(0.) > 200);
    assert!((90..140).contains(&reddest(-0.3)), "{}", reddest(-0.3));
}

#[test]
fn a_control_point_at_infinity_is_left_out() {
    let mut half_circle = Model::default();
    let points = [1., 0., 0., 1., 0., 0., 1., 0., -1., 0., 0., 1.];
    half_circle.curves.push(Wire::new(Curve::homogeneous(3, 4, &points).unwrap()));
    let image = draw(&half_circle, &options(0., 0.).with_control_net(&half_circle));
    assert!(places(&image, 0).len() > 2 * SIDE);
}

#[test]
fn the_png_holds_the_pixels_and_progress_reaches_the_end() {
    let (shares, mesh) = (Mutex::new(Vec::new()), meshed(&sphere(), 2));
    for (width, height) in [(1, 1), (37, 21)] {
        let options = Options::default().with_size(Size::new(width, height).unwrap());
        let image =
            render_with_progress(&mesh, &options, &|share| shares.lock().unwrap().push(share)).unwrap();
        assert_eq!(shares.lock().unwrap().drain(..).fold(0., f64::max), 1.);

        let (mut file, mut pixels) = (Vec::new(), vec![0; 3 * width * height]);
        image.write_png(&mut file).unwrap();
        let frame = png::Decoder::new(std::io::Cursor::new(file))
            .read_info()
            .unwrap()
            .next_frame(&mut pixels)
            .unwrap();
        assert_eq!((frame.width as usize, frame.height as usize), (width, height));
        assert_eq!(pixels, image.pixels().as_flattened());
    }
}

#[test]
fn bad_input_is_an_error() {
    assert_eq!([Size::new(0, 1), Size::new(1, Size::MAX_SIDE + 1)], [Err(Error::Size); 2]);
    let after = |change: fn(&mut Mesh)| {
        let mut mesh = meshed(&sphere(), 2);
        change(&mut mesh);
        render(&mesh, &options(0., 0.)).err()
    };
    assert_eq!(after(|mesh| *mesh = Mesh::default()), Some(Error::Empty));
    assert_eq!(after(|mesh| mesh.positions[3][1] = f64::NAN), Some(Error::NotFinite));
    assert_eq!(after(|mesh| mesh.triangles[0][0] = 9999), Some(Error::Inconsistent));
    assert_eq!(after(|mesh| mesh.normals.clear()), Some(Error::Inconsistent));
    assert_eq!(render(&meshed(&sphere(), 2), &options(f64::NAN, 0.)).err(), Some(Error::View));
}

#[test]
fn a_tint_looks_like_a_map_of_that_colour() {
    let mapped = model([level(0., 1., RED), level(1., 0.5, GREEN)]);
    let mut tinted = mapped.clone();
    for (face, tint) in tinted.faces.iter_mut().zip([RED, GREEN]) {
        (face.color, face.tint) = (None, Some(tint));
    }
    assert!(draw(&tinted, &options(20., 50.)) == draw(&mapped, &options(20., 50.)));
}
