//! Meshing to a tolerance.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use evalmesh::bezier::{Curve as Bezier, Patch};
use evalmesh::mesh::{Error, Face, Fault, Length, Loop, Model, Options, Wire};
use evalmesh::nurbs::{Curve, Knots, Surface};
use fastrand::Rng;
use rstar::PointDistance;
use rstar::primitives::Line;

use crate::audit::{assert_near, audit_in, dot, sound, sound_in};
use crate::shapes::{Net, blob, cube, grid, model, model_of, panel, placed, scrambled, sphere};
use crate::splines::{arc, circle, extruded, plane, random_surface, revolved, trimmed, within};

fn tolerance(tolerance: f64) -> Options {
    Options::default().with_tolerance(tolerance)
}

fn ball() -> Model {
    model_of([Face::new(revolved(&arc(2, [0.; 2], 1., -FRAC_PI_2), 0.))])
}

#[test]
fn random_faces_keep_the_tolerance() {
    let hard = [
        751,   // A border has a slight kink between the quarters of a chord.
        3626,  // So has one with few stations.
        2078,  // A thin triangle lies along a fan, which bends across it.
        4379,  // A ridge is about as sharp as the tolerance.
        25108, // Weights draw a border into a corner, under chords that its face wants short.
        80630, // An edge crosses a double knot, and peaks between its quarters.
        97157, // The peak is a third higher than the quarters show.
        65447, // It is too sharp even for the eighths.
        85208, // It is on a knot, inside the triangle.
        78260, // It is far from the middle of an edge that looks nearly like an arch.
    ];
    for seed in (0..70).chain(hard) {
        println!("seed {seed}");
        let mesh =
            within(&model_of([Face::new(random_surface(seed))]), [0.05, 0.01, 0.002][seed as usize % 3]);
        assert_eq!(audit_in(&mesh, 1.).clashes, 0);
    }
}

#[test]
fn random_shells_close_and_face_out() {
    for seed in 0..30 {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let nets = if seed % 5 == 0 { sphere() } else { blob(rng.usize(1..3), &mut rng) };
        let audit = sound(&within(&model(&scrambled(&nets, &mut rng)), 10f64.powf(-2.5 * rng.f64())));
        assert!(audit.open_edges == 0 && audit.euler == 2 && audit.volume > 1., "{audit:?}");
    }
}

#[test]
fn exact_shapes_have_their_area_volume_and_euler_number() {
    let ring = model_of([Face::new(revolved(&arc(4, [3., 0.], 1., 0.3), 0.))]);
    let profile = Curve::polyline(&[[0., 0.], [1., 0.], [1., 2.], [0., 2.]]).unwrap();
    let can = model_of([Face::new(revolved(&profile, 0.))]);
    for (model, area, volume, euler) in
        [(ball(), 4. * PI, 4. / 3. * PI, 2), (ring, 12. * PI * PI, 6. * PI * PI, 0), (can, 6. * PI, TAU, 2)]
    {
        for tolerance in [10., 0.1, 0.002] {
            let audit = sound(&within(&model, tolerance));
            assert_eq!((audit.open_edges, audit.euler), (0, euler));
            // The surface moves by no more than the tolerance, and its curvatures are at most 1.
            assert_near(audit.volume, volume, area * tolerance);
            assert_near(audit.area, area, 2. * area * tolerance);
        }
    }
}

#[test]
fn a_flat_quadrilateral_is_two_triangles() {
    let corners = Patch::new([2, 2], &[[0., 0., 0.], [-1., 2., 1.], [3., 0., 3.], [2., 5., 7.]]).unwrap();
    let uneven = [0., 0.1, 0.3, 1.];
    let cubic = Net::new(&uneven.map(|u| uneven.map(|v| corners.point(u, v))));
    let spline = Surface::new(
        [(); 2].map(|()| Knots::clamped(3, 4).unwrap()),
        &Vec::from_iter(cubic.face().surface.control_points().map(|point| point.0)),
    );
    for face in [Face::new(corners), cubic.face(), Face::new(spline.unwrap())] {
        assert_eq!(within(&model_of([face]), 1e-6).triangles.len(), 2);
    }
}

#[test]
fn a_cylinder_and_a_cone_are_cut_one_way() {
    let uneven =
        Curve::new(Knots::clamped(4, 4).unwrap(), &[[1., 0.], [1., 0.5], [1., 1.], [1., 9.]]).unwrap();
    let cone = Curve::polyline(&[[1., 0.], [0.5, 9.]]).unwrap();
    for surface in [extruded(&arc(4, [0.; 2], 1., 0.), [0., 9.]), revolved(&uneven, 0.), revolved(&cone, 0.)]
    {
        let mesh = within(&model_of([Face::new(surface)]), 0.001);
        assert!(mesh.positions.iter().all(|point| point[2] < 1e-9 || point[2] > 9. - 1e-9));
        // A chord of the unit circle that strays by 0.001 spans a seventieth of it.
        assert!(mesh.triangles.len() < 2 * 80, "{}", mesh.triangles.len());
    }
}

#[test]
fn a_sphere_is_not_far_from_the_lightest_possible() {
    // An equilateral triangle with circumradius r strays by r² / 2.
    let least = 4. * PI / (0.75 * 3f64.sqrt() * 2. * 0.001);
    assert!((within(&ball(), 0.001).triangles.len() as f64) < 1.7 * least);
}

#[test]
fn a_bump_that_no_midpoint_shows_is_found() {
    let mut points = Vec::from_iter((0..30 * 30).map(|k| [f64::from(k / 30), f64::from(k % 30), 0.]));
    points[7 * 30 + 11][2] = 0.1;
    let surface = Surface::new([(); 2].map(|()| Knots::clamped(4, 30).unwrap()), &points).unwrap();
    assert!(within(&model_of([Face::new(surface)]), 0.01).triangles.len() < 200);
}

#[test]
fn the_angle_limits_the_turn_of_the_normal() {
    for (model, degrees) in [(ball(), 10f64), (model_of([Face::new(random_surface(14))]), 5.)] {
        for options in [tolerance(1.), grid(2)] {
            let mesh = model.mesh(&options.with_angle(degrees.to_radians())).unwrap();
            let normals =
                mesh.triangles.iter().map(|triangle| triangle.map(|vertex| mesh.normals[vertex as usize]));
            let least = normals.flat_map(|[a, b, c]| [dot(a, b), dot(b, c), dot(c, a)]).fold(1., f64::min);
            let turn = least.acos().to_degrees();
            assert!(degrees / 2. < turn && turn <= degrees, "{turn}");
        }
    }
}

#[test]
fn a_crease_keeps_both_normals() {
    let roof = extruded(&Curve::polyline(&[[0., 0.], [1., 1.], [2., 0.]]).unwrap(), [0., 1.]);
    for options in [tolerance(0.01), grid(1)] {
        let mesh = model_of([Face::new(roof.clone())]).mesh(&options).unwrap();
        assert_eq!((mesh.triangles.len(), sound(&mesh).open_edges), (4, 6));
        let ridge = (0..8).filter(|&vertex| mesh.positions[vertex] == [1., 1., 0.]);
        assert_eq!(Vec::from_iter(ridge.map(|vertex| mesh.normals[vertex][0].signum())), [1., -1.]);
    }
}

#[test]
fn a_grid_gives_each_piece_its_segments() {
    let mesh = ball().mesh(&grid(3)).unwrap();
    assert_eq!((mesh.triangles.len(), sound(&mesh).open_edges), (2 * 12 * 6 - 2 * 12, 0));
}

#[test]
fn edges_are_shared_at_any_pace_and_along_several_sides() {
    // A can whose wall and lids start at different angles, and a box with one wall in two parts.
    let lid = |z, phase| trimmed(plane([-2., 2.], z), [Loop::outer(vec![arc(4, [0.; 2], 1., phase)])]);
    let can = model_of([Face::new(extruded(&arc(4, [0.; 2], 1., 0.), [0., 1.])), lid(0., 0.7), lid(1., 2.)]);
    let mut walls = model(&cube(0., 1.));
    let wall = walls.faces.remove(0).surface;
    walls.faces.extend([[0., 0.3], [0.3, 1.]].map(|u| Face::new(wall.within(u, [0., 1.]).unwrap())));
    for (model, volume) in [(can, PI), (walls, 1.)] {
        for mesh in [within(&model, 0.001), model.mesh(&grid(16)).unwrap()] {
            let audit = sound(&mesh);
            assert_eq!((audit.open_edges, audit.euler), (0, 2));
            assert_near(audit.volume, volume, 0.01);
        }
    }
}

#[test]
fn neighbours_of_different_densities_share_their_edge() {
    let arch = [[0., 0., 0.], [2., 0., 4.], [4., 0., 0.]];
    let flat = Net::new(&[arch, arch.map(|[x, _, z]| [x, -1., z])]);
    let wavy =
        Net::new(&[arch, [[0., 1., 9.], [2., 1., -9.], [4., 1., 9.]], arch.map(|[x, _, z]| [x, 2., z])]);
    let mesh = within(&model(&[flat, wavy.reversed().transposed().elevated()]), 0.02);
    let on_edge = |face: usize| {
        let mut points = Vec::from_iter(
            mesh.faces[face].vertices.clone().map(|k| mesh.positions[k]).filter(|p| p[1] == 0.),
        );
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        points
    };
    assert!(on_edge(0).len() > 10 && on_edge(0) == on_edge(1));
}

#[test]
fn gaps_are_sewn_as_far_as_asked_and_the_tolerance_allows() {
    let lid = |z, radius| trimmed(plane([-2., 2.], z), [Loop::outer(circle([0.; 2], radius))]);
    let can =
        model_of([Face::new(extruded(&arc(4, [0.; 2], 1., 1.), [0., 1.])), lid(-1e-4, 1.), lid(1., 1.0001)]);
    let is_closed = |gap: f64, limit| can.mesh(&tolerance(limit).with_sew_gap(gap)).unwrap().open_edges == 0;
    assert_eq!([is_closed(2e-4, 1e-3), is_closed(5e-5, 1e-3), is_closed(2e-4, 1e-4)], [true, false, false]);
    let mesh = can.mesh(&tolerance(1e-3).with_sew_gap(2e-4)).unwrap();
    assert!(crate::distance::distances(&can, &mesh, 1e-3).iter().all(|&distance| distance <= 1.));
    assert_eq!(sound(&mesh).euler, 2);
}

#[test]
fn a_thin_lens_is_not_pinched() {
    let cap = |height: f64| {
        let profile =
            Curve::new(Knots::clamped(3, 3).unwrap(), &[[0., height], [0.5, height], [1., 0.]]).unwrap();
        Face::new(revolved(&profile, 0.))
    };
    let audit = sound(&within(&model_of([cap(1e-3), cap(-1e-3)]), 0.05));
    assert!(audit.euler == 2 && audit.volume > 0.);
}

#[test]
fn curves_keep_the_tolerance() {
    let arch = Curve::from(Bezier::new(&[[0., 0., 0.], [2., 0., 4.], [4., 0., 0.]]).unwrap());
    let row = |seed| {
        let surface = random_surface(seed);
        let (points, weights): (Vec<_>, Vec<_>) = surface.control_points().take(surface.counts()[1]).unzip();
        Curve::rational(surface.knots()[1].clone(), &points, &weights).unwrap()
    };
    for (k, curve) in [arch].into_iter().chain((0..70).map(row)).enumerate() {
        let (mut model, limit) = (Model::default(), if k == 0 { 0.02 } else { 0.001 });
        model.curves.push(Wire::new(curve.clone()));
        let points = model.mesh(&tolerance(limit)).unwrap().positions;
        assert!(k > 0 || points.len() <= 11);
        for point in (0..=2000).map(|k| curve.point(f64::from(k) / 2000.)) {
            let is_near = |ends: &[[f64; 3]]| {
                ends[0] == point || Line::new(ends[0], ends[1]).distance_2(&point) <= limit * limit
            };
            assert!(points.windows(2).any(is_near), "curve {k}");
        }
    }
}

#[test]
fn a_colour_map_is_followed_across_a_flat_face() {
    let mut face = panel([0., 2.]).face();
    let corners = [[1., 0., 0., 1.], [0., 0., 1., 1.], [0., 1., 0., 1.], [0., 0., 0., 1.]];
    face.color = Some(Patch::new([2, 2], &corners).unwrap().into());
    let mesh = model_of([face]).mesh(&Options::default()).unwrap();
    for triangle in &mesh.triangles {
        let mean =
            |value: &dyn Fn(usize) -> f64| triangle.iter().map(|&k| value(k as usize) / 3.).sum::<f64>();
        let [x, y] = [0, 1].map(|c| mean(&|k| mesh.positions[k][c] / 2.));
        assert_near(mean(&|k| mesh.colors[k][0]), (1. - x) * (1. - y), 1. / 50.);
    }
}

#[test]
fn neither_scale_nor_distance_nor_threads_matter() {
    let count = model(&sphere()).mesh(&Options::default()).unwrap().triangles.len();
    for (scale, distance) in [(1e-9, 0.), (1e9, 0.), (1e-40, 1e3), (1e40, 1e3), (1., 1e7)] {
        let mesh = model(&placed(&sphere(), scale, [distance * scale; 3])).mesh(&Options::default()).unwrap();
        assert_eq!(sound_in(&mesh, scale).open_edges, 0);
        assert_near(mesh.triangles.len() as f64, count as f64, count as f64 / 20.);
    }
    let model = model(&blob(12, &mut Rng::with_seed(1)));
    let [one, several] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| model.mesh(&tolerance(1e-4)).unwrap())
    });
    assert!(one == several);
}

#[test]
fn impossible_tolerances_are_refused() {
    for bad in [0., -1., f64::NAN, f64::INFINITY] {
        assert_eq!(ball().mesh(&tolerance(bad)), Err(Error::Tolerance));
        assert_eq!(
            ball().mesh(&Options::default().with_tolerance(Length::Relative(bad))),
            Err(Error::Tolerance)
        );
        assert_eq!(ball().mesh(&Options::default().with_angle(bad)), Err(Error::Angle));
    }
    assert!(matches!(ball().mesh(&tolerance(1e-300)), Err(Error::Invalid { fault: Fault::TooFine, .. })));
    let disc = model_of([trimmed(plane([-2., 2.], 0.), [Loop::outer(circle([0.; 2], 1.))])]);
    let jobs = [
        (ball(), tolerance(1e-9)),
        (ball(), tolerance(1.).with_angle(1e-9)),
        (disc, tolerance(1e-12).with_max_triangles(100_000)),
    ];
    for (model, options) in jobs {
        let spent = allocation_counter::measure(|| {
            assert!(matches!(model.mesh(&options), Err(Error::TooManyTriangles { .. })))
        });
        assert!(spent.bytes_max < 1 << 20);
    }
}

#[test]
fn a_short_knot_span_costs_only_what_its_shape_needs() {
    let count = |order: usize, knots: &[f64]| {
        let height = |k: usize| (k * k % 5) as f64 / 4.;
        let points = Vec::from_iter(
            (0..3 * (knots.len() - order)).map(|k| [(k / 3) as f64, (k % 3) as f64, height(k)]),
        );
        let surface =
            Surface::new([Knots::new(order, knots).unwrap(), Knots::clamped(3, 3).unwrap()], &points);
        within(&model_of([Face::new(surface.unwrap())]), 0.005).triangles.len()
    };
    let counts = |e: f64| {
        [
            count(4, &[0., 0., 0., 0., e, 1., 1., 1., 1.]),
            count(3, &[0., 0., 0., 0.5, 0.5 + e, 1., 1., 1.]),
            count(2, &[0., 0., e, 1., 1.]),
        ]
    };
    for short in [1e-4, 1e-7, 1e-11] {
        assert!(
            counts(short).iter().zip(counts(0.05)).all(|(&count, usual)| count < 2 * usual),
            "{short}: {:?}",
            counts(short)
        );
    }
}

#[test]
fn an_angle_does_not_crumple_a_thin_tube() {
    let ring = model_of([Face::new(revolved(&arc(4, [2., 0.], 0.01, 0.), 0.))]);
    let audit = sound(&ring.mesh(&tolerance(0.05).with_angle(0.3)).unwrap());
    assert_near(audit.area, 0.08 * PI * PI, 0.01);
}
