//! Batches that exceed a binding or a dispatch are split, and come out the same.

use evalmesh_wgpu::{Attributes, Batch, Budget, Evaluator, GridMesh, ViewMesh};
use fastrand::Rng;
use glam::vec3;

use crate::shapes::{field, ring};
use crate::support::{GPU, device_with, open_edges, run_grid, run_view, sorted_triangles, view_from};
use crate::updates::reshaped;

const ALL: Attributes = Attributes { texture_coordinates: true, colors: true };

/// A device with small bindings, and one with small dispatches.
fn small_devices() -> [Evaluator; 2] {
    let limits = [
        wgpu::Limits { max_storage_buffer_binding_size: 1 << 17, ..Default::default() },
        wgpu::Limits { max_compute_workgroups_per_dimension: 16, ..Default::default() },
    ];
    limits.map(device_with).map(|(device, queue)| Evaluator::new(&device, &queue).unwrap())
}

#[test]
fn a_split_grid_is_the_same_mesh() {
    let mut random = Rng::with_seed(1);
    let patches = field(&mut random, 2500);
    let changed = Vec::from_iter(patches[100..2400].iter().map(|patch| reshaped(&mut random, patch)));
    let meshes = |gpu: &Evaluator| {
        [(2500, [1, 1]), (2500, [4, 3]), (5, [70, 70])].map(|(count, segments)| {
            let mut batch = Batch::with_attributes(gpu, &patches[..count], ALL).unwrap();
            let mesh = GridMesh::new(&batch, segments).unwrap();
            if count == patches.len() {
                batch.update(100, &changed).unwrap();
            }
            (mesh.geometry().pages().len(), run_grid(gpu, &mesh))
        })
    };
    let (whole, [bindings, dispatches]) = (meshes(&GPU), small_devices().each_ref().map(meshes));
    for k in 0..3 {
        assert!(whole[k].0 == 1 && bindings[k].0 > 1);
        assert!(bindings[k].1 == whole[k].1 && dispatches[k].1 == whole[k].1, "case {k}");
    }
}

#[test]
fn a_split_view_is_the_same_mesh() {
    let mut random = Rng::with_seed(2);
    let mut patches = Vec::new();
    for k in 0..100 {
        patches.extend(ring(&mut random).into_iter().map(|patch| {
            let shift = |([x, y, z], w): ([f32; 3], f32)| {
                ([x + 7. * (k / 10) as f32, y + 7. * (k % 10) as f32, z], w)
            };
            let (points, weights): (Vec<_>, Vec<_>) = patch.control_points().map(shift).unzip();
            evalmesh::bezier::Patch::rational(patch.orders(), &points, &weights).unwrap()
        }));
    }
    random.shuffle(&mut patches);
    let view = view_from(vec3(-20., -20., 20.), vec3(30., 30., 0.), 2.);
    let meshes = |gpu: &Evaluator| {
        let batch = Batch::with_attributes(gpu, &patches, ALL).unwrap();
        [100_000, 20_000].map(|vertices| {
            let mesh = ViewMesh::new(&batch, Budget { vertices, max_level: 20 }).unwrap();
            let (copy, outcome) = run_view(gpu, &mesh, &view);
            assert_eq!((open_edges(&copy), outcome.coarsened), (0, vertices == 20_000));
            (mesh.geometry().pages().len(), sorted_triangles(&copy))
        })
    };
    let whole = meshes(&GPU);
    for split in small_devices().each_ref().map(meshes) {
        assert!((0..2).all(|k| whole[k].0 == 1 && split[k].0 > 1 && split[k].1 == whole[k].1));
    }
}

#[test]
fn a_grid_past_the_default_binding_takes_two_pages() {
    let patches = field(&mut Rng::with_seed(3), 2);
    let mesh = GridMesh::new(&Batch::new(&GPU, &patches).unwrap(), [1700, 1700]).unwrap();
    let copy = run_grid(&GPU, &mesh);
    assert_eq!((mesh.geometry().pages().len(), copy.triangles.len()), (2, 4 * 1700 * 1700));
    let middle = copy.vertices[1701 * 1701 + mesh.vertex_of([850, 850]) as usize];
    assert!(crate::support::distance(middle.position, patches[1].point(0.5, 0.5)) < 1e-6);
}
