//! Meshes by the view: closed, within the tolerance, and within the budget.

use evalmesh::bezier::Patch;
use evalmesh::mesh::Face;
use evalmesh_wgpu::{Attributes, Batch, Budget, Readback, View, ViewMesh};
use fastrand::Rng;
use glam::camera::rh::proj::directx::{orthographic, perspective, perspective_infinite_reverse};
use glam::camera::rh::view::look_at_mat4;
use glam::{DVec2, DVec3, DVec4, Mat4, Vec2, Vec3, Vec4Swizzles, vec3};

use crate::shapes::{periodic_torus, ring, signed, sphere};
use crate::support::{GPU, distance, open_edges, run_view, sorted_triangles, view_from};

const AMPLE: Budget = Budget { vertices: 2_000_000, max_level: 1024 };

/// Patches whose vertices say where they are: the texture coordinates are (u, v), and red is the patch's number.
struct Scene {
    patches: Vec<Patch>,
    faces: Vec<Face>,
    batch: Batch,
}

impl Scene {
    fn new(patches: &[Patch]) -> Self {
        let faces = Vec::from_iter(patches.iter().enumerate().map(|(number, patch)| {
            let size = 3 + usize::from(patch.is_rational());
            let values =
                patch.weighted_points().flat_map(|([x, y, z], w)| [x, y, z, w].into_iter().take(size));
            let build = if patch.is_rational() { Patch::homogeneous } else { Patch::strided };
            let strides = [size * patch.orders()[1], size];
            let mut face =
                Face::new(build(patch.orders(), strides, &Vec::from_iter(values.map(f64::from))).unwrap());
            face.tint = Some([number as f64; 4]);
            face
        }));
        let attributes = Attributes { texture_coordinates: true, colors: true };
        Self {
            batch: Batch::with_attributes(&GPU, &faces, attributes).unwrap(),
            faces,
            patches: patches.to_vec(),
        }
    }

    /// Checks that the triangles tile each patch, and gives the largest error in view, in pixels.
    ///
    /// A point of a triangle is paired with the surface's at the same parameters, so the figure holds both ways.
    fn error(&self, mesh: &Readback, view: &View) -> f64 {
        let clip_from_model = Mat4::from_cols_array_2d(&view.clip_from_model).as_dmat4();
        let half_size = DVec2::from(view.size.map(f64::from)) / 2.;
        let in_view =
            |clip: DVec4| clip.xy().abs().max_element() <= clip.w && (0. ..=clip.w).contains(&clip.z);
        let denominators = Vec::from_iter(self.faces.iter().map(|face| {
            let weights = Vec::from_iter(face.surface.control_points().map(|(_, w)| [w]));
            Patch::new(face.surface.orders(), &weights).unwrap()
        }));
        let (mut areas, mut worst) = (vec![0.; self.faces.len()], 0_f64);
        for corners in mesh.triangles.iter().map(|triangle| triangle.map(|k| k as usize)) {
            let number = mesh.colors[corners[0]][0] as usize;
            let surface = &self.faces[number].surface;
            let uv = corners.map(|k| Vec2::from(mesh.texture_coordinates[k]).as_dvec2());
            let area = (uv[1] - uv[0]).perp_dot(uv[2] - uv[0]) / 2.;
            assert!(area > 0., "{uv:?}");
            areas[number] += area;

            let points = [0, 1, 2].map(|c| {
                let vertex = mesh.vertices[corners[c]];
                let expected = self.patches[number].sample(uv[c].x as f32, uv[c].y as f32);
                assert!(distance(expected.position, vertex.position) < 1e-4);
                assert!(distance(expected.normal, vertex.normal) < 1e-2);
                Vec3::from(vertex.position).as_dvec3().extend(1.)
                    * denominators[number].point(uv[c].x, uv[c].y)[0]
            });
            for [a, b, c] in
                [[1., 1., 0.], [1., 0., 1.], [0., 1., 1.], [2. / 3.; 3]].map(|mix| mix.map(|x| x / 2.))
            {
                let at = a * uv[0] + b * uv[1] + c * uv[2];
                let flat = clip_from_model * (a * points[0] + b * points[1] + c * points[2]);
                let curved = clip_from_model * DVec3::from(surface.point(at.x, at.y)).extend(1.);
                if in_view(flat) || in_view(curved) {
                    worst = worst.max(((flat.xy() / flat.w - curved.xy() / curved.w) * half_size).length());
                }
            }
        }
        assert!(areas.iter().all(|area| (area - 1.).abs() < 1e-5), "{areas:?}");
        worst
    }
}

/// A camera outside, inside or touching a ring, with any kind of projection.
fn random_view(random: &mut Rng) -> View {
    let mut point = |radius: f32| radius * vec3(signed(random), signed(random), signed(random));
    let (eyes, target) = ([point(3.), point(8.), point(40.)], point(2.));
    let projection = match random.u8(..4) {
        0 => orthographic(-4., 4., -2., 2., 0., 100.),
        1 => perspective_infinite_reverse(0.3 + random.f32(), 1.5, 0.2),
        _ => perspective(0.3 + 1.5 * random.f32(), 1.5, 0.1 + random.f32(), 200.),
    };
    let matrix = projection * look_at_mat4(eyes[random.usize(..3)], target, Vec3::Z);
    View {
        clip_from_model: matrix.to_cols_array_2d(),
        size: [600, 400],
        tolerance: (2. * signed(random) + 1.).exp2(),
    }
}

#[test]
fn random_views_are_closed_and_keep_their_tolerance() {
    let (mut shares, views) = (Vec::new(), 100);
    for seed in 0..views {
        let mut random = Rng::with_seed(seed);
        let (scene, view) = (Scene::new(&ring(&mut random)), random_view(&mut random));
        let (mesh, outcome) = run_view(
            &GPU,
            &ViewMesh::new(&scene.batch, Budget { vertices: 150_000, ..AMPLE }).unwrap(),
            &view,
        );
        assert_eq!((open_edges(&mesh), mesh.vertices.len()), (0, outcome.vertices as usize), "seed {seed}");
        let share = scene.error(&mesh, &view) / f64::from(view.tolerance);
        assert!(share <= 1. || outcome.coarsened, "seed {seed}: {share}");
        shares.extend((!outcome.coarsened).then_some(share));
    }
    shares.sort_by(f64::total_cmp);
    assert!(shares.len() as u64 >= views * 19 / 20, "{} views kept their budget", shares.len());
    assert!(shares[shares.len() / 2] > 0.5, "the meshes are finer than they need be: {shares:?}");
}

#[test]
fn a_straight_edge_takes_the_level_of_a_twisted_patch() {
    let saddle = Patch::new([2, 2], &[[-1., -1., 1.], [-1., 1., -1.], [1., -1., -1.], [1., 1., 1.]]).unwrap();
    let wall = Patch::new([2, 2], &[[1., -1., -1.], [1., 1., 1.], [3., -1., -1.], [3., 1., 1.]]).unwrap();
    let (scene, view) = (Scene::new(&[saddle, wall]), view_from(vec3(2., -7., 1.), Vec3::X, 0.25));
    let (mesh, outcome) = run_view(&GPU, &ViewMesh::new(&scene.batch, AMPLE).unwrap(), &view);
    assert!(!outcome.coarsened && scene.error(&mesh, &view) <= 0.25);
    let seam = |number: f32| {
        let places = (0..mesh.vertices.len())
            .filter(|&k| mesh.colors[k][0] == number)
            .map(|k| mesh.vertices[k].position);
        std::collections::BTreeSet::from_iter(
            places.filter(|place| place[0] == 1.).map(|place| place.map(f32::to_bits)),
        )
    };
    assert!(seam(0.) == seam(1.) && seam(0.).len() > 8);
}

#[test]
fn density_follows_the_view() {
    let batch = Batch::new(&GPU, &[sphere([0.; 3], 1.)]).unwrap();
    let mesh = ViewMesh::new(&batch, AMPLE).unwrap();
    let vertices = |distance: f32, towards: f32, tolerance: f32| {
        let eye = vec3(distance, 0.3, 0.2);
        let (copy, outcome) = run_view(&GPU, &mesh, &view_from(eye, eye + towards * Vec3::X, tolerance));
        assert!(!outcome.coarsened && open_edges(&copy) == 0);
        outcome.vertices
    };
    let usual = vertices(5., -1., 0.5);
    assert!((7..13).contains(&(vertices(5., -1., 0.05) / usual)));
    assert!((5..20).contains(&(usual / vertices(50., -1., 0.5))));
    assert_eq!(vertices(5., 1., 0.5), 8 * 4, "what is behind the camera has only corners");
    assert_eq!(vertices(5., -1., 0.5), usual);
}

#[test]
fn past_the_budget_or_the_level_it_coarsens_without_cracks() {
    let mut random = Rng::with_seed(1);
    let (scene, view) = (Scene::new(&ring(&mut random)), view_from(vec3(5., 4., 3.), Vec3::ZERO, 0.5));
    let mesh_within = |budget: Budget| run_view(&GPU, &ViewMesh::new(&scene.batch, budget).unwrap(), &view);
    let (full, outcome) = mesh_within(AMPLE);
    let needed = outcome.vertices;
    let (tight, outcome) = mesh_within(Budget { vertices: needed, ..AMPLE });
    assert!(!outcome.coarsened && sorted_triangles(&tight) == sorted_triangles(&full));

    for vertices in [needed - 1, needed / 2, needed / 10, 300, 97, 96] {
        let (mesh, outcome) = mesh_within(Budget { vertices, ..AMPLE });
        assert!(outcome.coarsened && open_edges(&mesh) == 0 && scene.error(&mesh, &view) > 0.);
        assert!(
            (vertices * 2 / 3..=vertices).contains(&(mesh.vertices.len() as u32)),
            "{outcome:?} of {vertices}"
        );
    }
    for max_level in [1, 2, 5] {
        let (mesh, outcome) = mesh_within(Budget { max_level, ..AMPLE });
        assert!(outcome.coarsened && open_edges(&mesh) == 0 && scene.error(&mesh, &view) > 0.5);
        assert!(outcome.vertices <= 24 * (max_level + 1).pow(2));
    }
}

#[test]
fn splines_are_closed_in_any_view() {
    for seed in 0..10 {
        let mut random = Rng::with_seed(seed);
        let batch = Batch::new(&GPU, &[periodic_torus(&mut random, [4, 3], seed % 2 == 0)]).unwrap();
        let mesh = ViewMesh::new(&batch, Budget { vertices: 50_000, max_level: 64 }).unwrap();
        assert_eq!(open_edges(&run_view(&GPU, &mesh, &random_view(&mut random)).0), 0, "seed {seed}");
    }
}

#[test]
fn the_flag_is_set_where_floats_cannot_hold_the_tolerance() {
    for (offset, coarsened) in [(100., false), (1e6, true)] {
        let mesh = ViewMesh::new(&Batch::new(&GPU, &[sphere([offset, 0., 0.], 1.)]).unwrap(), AMPLE).unwrap();
        let view = view_from(vec3(offset as f32, 5., 0.), vec3(offset as f32, 0., 0.), 0.5);
        assert_eq!(run_view(&GPU, &mesh, &view).1.coarsened, coarsened);
    }
}

#[test]
fn a_camera_inside_or_beside_a_surface_gets_no_more_than_it_needs() {
    let narrow = |piece: &Patch<f64>| {
        let (points, weights): (Vec<_>, Vec<_>) =
            piece.control_points().map(|(point, w)| (point.map(|x| x as f32), w as f32)).unzip();
        Patch::rational(piece.orders(), &points, &weights).unwrap()
    };
    let dome = Vec::from_iter(sphere([0.; 3], 10.).pieces().iter().map(narrow));
    let floor =
        Patch::new([2, 2], &[[-1e3, -1e3, -1.7], [-1e3, 1e3, -1.7], [1e3, -1e3, -1.7], [1e3, 1e3, -1.7]])
            .unwrap();
    for (patches, most) in [(dome, 20_000), (vec![floor], 4)] {
        let scene = Scene::new(&patches);
        let mesh = ViewMesh::new(&scene.batch, AMPLE).unwrap();
        for target in [vec3(1., 0., 0.), vec3(1., 0.7, -0.3), vec3(-0.2, 0.3, 0.5)] {
            let view = view_from(Vec3::ZERO, target, 0.5);
            let (copy, outcome) = run_view(&GPU, &mesh, &view);
            assert!(!outcome.coarsened && outcome.vertices <= most, "{outcome:?} towards {target}");
            assert!(scene.error(&copy, &view) <= 0.5);
        }
    }
}

#[test]
fn weights_that_are_not_positive_keep_the_tolerance() {
    for middle in [0., -0.3] {
        let arc = [[1., 0., 1.], [0., 1., middle], [-1., 0., 1.]];
        let net = arc.map(|[x, y, w]: [f32; 3]| [[x, y, 0., w], [x, y, w, w]]);
        let patch = Patch::homogeneous([3, 2], [8, 4], net.as_flattened().as_flattened()).unwrap();
        let (scene, view) = (Scene::new(&[patch]), view_from(vec3(3., 4., 3.), Vec3::ZERO, 0.5));
        let (mesh, outcome) = run_view(&GPU, &ViewMesh::new(&scene.batch, AMPLE).unwrap(), &view);
        assert!(
            !outcome.coarsened && outcome.vertices < 3000 && scene.error(&mesh, &view) <= 0.5,
            "{outcome:?}"
        );
    }
}

#[test]
fn what_is_before_the_near_plane_or_beyond_the_far_one_has_only_corners() {
    let mesh = ViewMesh::new(&Batch::new(&GPU, &[sphere([0.; 3], 1.)]).unwrap(), AMPLE).unwrap();
    for (depths, hidden) in [([-2., 2.], false), ([2., 9.], true), ([-9., -2.], true)] {
        let clip_from_model = orthographic(-2., 2., -2., 2., depths[0], depths[1]).to_cols_array_2d();
        let outcome = run_view(&GPU, &mesh, &View { clip_from_model, size: [500; 2], tolerance: 0.5 }).1;
        assert_eq!(outcome.vertices == 8 * 4, hidden);
    }
}
