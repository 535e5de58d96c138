//! Each refusal has its type, and names its cause.

use evalmesh::bezier::{Curve, Patch};
use evalmesh::mesh::{Face, Loop, Part};
use evalmesh_wgpu::{Batch, Budget, Error, Evaluator, GridMesh, View, ViewMesh};
use fastrand::Rng;
use glam::Vec3;

use crate::shapes::{field, sphere};
use crate::support::{GPU, device_with, run_grid, run_view, view_from};

const BUDGET: Budget = Budget { vertices: 1000, max_level: 8 };

#[test]
fn a_trimmed_face_is_refused_by_name() {
    let mut faces = [0, 1].map(|_| Face::new(sphere([0.; 3], 1.)));
    let hole = Curve::new(&[[1., 1.], [3., 1.], [2., 2.], [1., 1.]]).unwrap();
    (faces[1].name, faces[1].loops) = (Some("lid".into()), vec![Loop::hole(vec![hole.into()])]);
    let error = Batch::new(&GPU, &faces).unwrap_err();
    assert_eq!(error, Error::Trimmed(Part::Face { index: 1, name: Some("lid".into()) }));
    assert!(
        ["lid", "trimmed", "CPU", "Model::mesh"].iter().all(|word| error.to_string().contains(word)),
        "{error}"
    );
}

#[test]
fn points_out_of_range_are_refused() {
    let error = Error::ControlPoint(Part::Face { index: 0, name: None });
    for bad in [f64::NAN, f64::INFINITY, -2e18, 1e300] {
        let mut points = [[0., 0., 0.], [0., 1., 0.], [1., 0., 0.], [1., 1., 0.]];
        let mut face = Face::new(Patch::new([2, 2], &points).unwrap());
        points[2][1] = bad;
        let patch = Patch::new([2, 2], &points).unwrap();
        assert_eq!(Batch::new(&GPU, &[&patch]).unwrap_err(), error);
        face.normal = Some(patch.into());
        assert_eq!(Batch::new(&GPU, &[face]).unwrap_err(), error);
    }
    for weights in [[1., f32::NAN], [f32::INFINITY, 1.], [0., 0.]] {
        let patch = Patch::rational([2, 1], &[[1., 2., 3.], [4., 5., 6.]], &weights).unwrap();
        assert_eq!(Batch::new(&GPU, &[patch]).unwrap_err(), error, "{weights:?}");
    }
}

#[test]
fn a_mesh_that_cannot_fit_is_refused() {
    let batch = Batch::new(&GPU, &field(&mut Rng::with_seed(1), 400)).unwrap();
    let grid = |segments: [u32; 2]| GridMesh::new(&batch, segments).unwrap_err();
    assert_eq!(grid([4, 0]), Error::Segments(0));
    assert_eq!(grid([u32::MAX, 1]), Error::Segments(u32::MAX));
    assert_eq!(grid([2999, 2999]), Error::GridTooLarge { needed: 9_000_000, limit: (128 << 20) / 24 });
    assert_eq!(grid([999, 999]), Error::TooManyVertices(400_000_000));

    let view =
        |vertices: u32, max_level: u32| ViewMesh::new(&batch, Budget { vertices, max_level }).unwrap_err();
    assert_eq!(view(1599, 8), Error::BudgetTooSmall { budget: 1599, needed: 1600 });
    assert_eq!([view(5000, 0), view(5000, 1025)], [Error::MaxLevel(0), Error::MaxLevel(1025)]);
    assert_eq!(view(u32::MAX, 999), Error::TooManyVertices(400_000_000));
}

#[test]
fn a_bad_view_is_refused() {
    let mesh = ViewMesh::new(&Batch::new(&GPU, &[sphere([0.; 3], 1.)]).unwrap(), BUDGET).unwrap();
    let good = view_from(Vec3::splat(3.), Vec3::ZERO, 1.);
    let record =
        |view: View| mesh.record(&mut GPU.device().create_command_encoder(&Default::default()), &view);
    for tolerance in [0., -1., f32::INFINITY] {
        assert_eq!(record(View { tolerance, ..good }), Err(Error::Tolerance(tolerance)));
    }
    for value in [0., 1., f32::NAN] {
        assert_eq!(record(View { clip_from_model: [[value; 4]; 4], ..good }), Err(Error::Camera));
    }
    assert_eq!(record(View { size: [0, 0], ..good }), Ok(()), "a minimised window is no error");
}

#[test]
fn an_empty_batch_gives_empty_meshes() {
    let batch = Batch::new(&GPU, &[] as &[Patch]).unwrap();
    assert!(run_grid(&GPU, &GridMesh::new(&batch, [4, 4]).unwrap()).vertices.is_empty());
    let (mesh, outcome) =
        run_view(&GPU, &ViewMesh::new(&batch, BUDGET).unwrap(), &view_from(Vec3::X, Vec3::ZERO, 1.));
    assert!(mesh.triangles.is_empty() && !outcome.coarsened && outcome.vertices == 0);
}

#[test]
fn a_missing_adapter_and_a_device_without_compute_are_errors() {
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor { backends: wgpu::Backends::empty(), ..descriptor });
    assert!(matches!(pollster::block_on(Evaluator::headless(&instance)), Err(Error::NoAdapter(_))));
    let (device, queue) = device_with(wgpu::Limits::downlevel_webgl2_defaults());
    assert!(matches!(Evaluator::new(&device, &queue), Err(Error::Unsupported { found: 0, .. })));
}

#[test]
fn a_lost_device_is_an_error_wherever_data_would_cross() {
    let (device, queue) = device_with(wgpu::Limits::default());
    let (gpu, shapes) = (Evaluator::new(&device, &queue).unwrap(), [sphere([0.; 3], 1.)]);
    let mut batch = Batch::new(&gpu, &shapes).unwrap();
    let (grid, by_view) = (GridMesh::new(&batch, [4, 4]).unwrap(), ViewMesh::new(&batch, BUDGET).unwrap());
    device.destroy();

    let mut encoder = device.create_command_encoder(&Default::default());
    grid.record(&mut encoder);
    let errors = [
        by_view.record(&mut encoder, &view_from(Vec3::X, Vec3::ZERO, 1.)).err(),
        Evaluator::new(&device, &queue).err(),
        Batch::new(&gpu, &shapes).err(),
        batch.update(0, &shapes).err(),
        GridMesh::new(&batch, [4, 4]).err(),
        ViewMesh::new(&batch, BUDGET).err(),
        grid.geometry().read().wait().err(),
        by_view.outcome().try_get().err(),
    ];
    assert_eq!(errors, [const { Some(Error::DeviceLost) }; 8]);
}
