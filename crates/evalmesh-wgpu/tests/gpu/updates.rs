//! Changing control points in place.

use evalmesh::bezier::Patch;
use evalmesh::mesh::{Face, Part};
use evalmesh_wgpu::{Batch, Budget, Error, Evaluator, GridMesh, ViewMesh};
use fastrand::Rng;
use glam::Vec3;

use crate::shapes::{bumpy, field, sphere, weigh};
use crate::support::{GPU, device_with, on_grid, run_grid, view_from};

pub fn reshaped(random: &mut Rng, patch: &Patch) -> Patch {
    let mut points = bumpy(random, patch.orders());
    if random.bool() {
        points[..patch.orders()[1]].fill([0.; 3]);
    }
    weigh(random, patch.orders(), &points, patch.is_rational())
}

#[test]
fn an_updated_batch_is_the_same_as_a_new_one() {
    let mut random = Rng::with_seed(1);
    let mut patches = field(&mut random, 30);
    let mut batch = Batch::new(&GPU, &patches).unwrap();
    let mesh = GridMesh::new(&batch, [5, 5]).unwrap();
    for range in [0..30, 7..8, 29..30, 30..30, 3..20] {
        patches[range.clone()].iter_mut().for_each(|patch| *patch = reshaped(&mut random, patch));
        batch.update(range.start, &patches[range]).unwrap();
        assert_eq!(run_grid(&GPU, &mesh), on_grid(&patches, [5, 5]).1);
    }
}

#[test]
fn splines_and_their_maps_are_updated_too() {
    let tinted = |radius: f64| {
        let mut face = Face::new(sphere([0.; 3], radius));
        face.tint = Some([radius; 4]);
        face
    };
    let mut batch = Batch::new(&GPU, &[tinted(0.1), tinted(0.2)]).unwrap();
    assert_eq!((batch.shape_count(), batch.patch_count(), batch.patches_of(1)), (2, 16, 8..16));
    let mesh = GridMesh::new(&batch, [3, 3]).unwrap();
    batch.update(1, &[tinted(0.9)]).unwrap();
    assert_eq!(run_grid(&GPU, &mesh), on_grid(&[tinted(0.1), tinted(0.9)], [3, 3]).1);
}

#[test]
fn a_refused_update_changes_nothing() {
    let mut random = Rng::with_seed(2);
    let patches = field(&mut random, 4);
    let mut batch = Batch::new(&GPU, &patches).unwrap();
    let mesh = GridMesh::new(&batch, [3, 3]).unwrap();
    let before = run_grid(&GPU, &mesh);

    let (good, orders, second) =
        (reshaped(&mut random, &patches[0]), patches[1].orders(), Part::Face { index: 1, name: None });
    let points = bumpy(&mut random, orders);
    let cases = [
        (Patch::new([2, 2], &points[..4]).unwrap(), Error::Changed(second.clone())),
        (weigh(&mut random, orders, &points, true), Error::Changed(second.clone())),
        (Patch::new(orders, &vec![[f32::NAN; 3]; points.len()]).unwrap(), Error::ControlPoint(second)),
    ];
    for (bad, error) in cases {
        assert_eq!(batch.update(0, &[&good, &bad]), Err(error));
    }
    assert_eq!(batch.update(1, &patches), Err(Error::NoSuchShape { last: 4, count: 4 }));
    assert_eq!(run_grid(&GPU, &mesh), before);
}

#[test]
fn a_frame_allocates_nothing_that_grows_with_the_batch() {
    // A device of its own, as wgpu may tidy up after other tests on this thread.
    let (device, queue) = device_with(wgpu::Limits::default());
    let gpu = Evaluator::new(&device, &queue).unwrap();
    let [small, large] = [30, 10_000].map(|count| {
        let patches = field(&mut Rng::with_seed(3), count);
        let mut batch = Batch::new(&gpu, &patches).unwrap();
        let grid = GridMesh::new(&batch, [2, 2]).unwrap();
        let by_view = ViewMesh::new(&batch, Budget { vertices: 50_000, max_level: 4 }).unwrap();
        let mut frame = || {
            let mut encoder = device.create_command_encoder(&Default::default());
            let allocations = allocation_counter::measure(|| {
                batch.update(0, &patches).unwrap();
                grid.record(&mut encoder);
                by_view.record(&mut encoder, &view_from(Vec3::ONE, Vec3::ZERO, 1.)).unwrap();
            });
            queue.submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
            allocations.bytes_total
        };
        [frame(), frame(), frame()][2]
    });
    // What is left is wgpu's list of commands.
    assert!(large <= small + 1024, "{small} bytes for a small batch, and {large} for a large one");
}
