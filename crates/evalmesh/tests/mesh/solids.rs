//! Whole solids, however their patches are stated.

use std::f64::consts::PI;

use fastrand::Rng;

use crate::audit::{assert_near, dot, sound, sound_in};
use crate::shapes::{blob, cube, grid, mesh, model, placed, scrambled, sphere, torus};

#[test]
fn solids_have_their_area_volume_and_euler_number() {
    let mut rng = Rng::with_seed(1);
    // On curved solids, chords that turn through θ = π/64 lose a few times θ²/12 of each measure.
    for (nets, area, volume, euler, error) in [
        (cube(0., 2.), 24., 8., 2, 1e-12),
        (sphere(), 4. * PI, 4. / 3. * PI, 2, 2e-3),
        (torus(), 12. * PI * PI, 6. * PI * PI, 0, 2e-3),
    ] {
        let mesh = mesh(&scrambled(&nets, &mut rng), 32);
        let audit = sound(&mesh);
        assert_near(audit.area, area, area * error);
        assert_near(audit.volume, volume, volume * error);
        assert_eq!((audit.euler, audit.open_edges), (euler, 0));
        assert!(mesh.faces.iter().all(|face| face.closed));
    }
}

#[test]
fn a_sphere_has_radial_normals_and_is_an_octahedron_at_grid_1() {
    let nets = scrambled(&sphere(), &mut Rng::with_seed(2));
    let fine = mesh(&nets, 5);
    fine.positions.iter().zip(&fine.normals).for_each(|(&p, &n)| assert_near(dot(p, n), 1., 1e-12));
    let coarse = mesh(&nets, 1);
    assert_eq!(coarse.triangles.len(), 8);
    assert_near(sound(&coarse).volume, 4. / 3., 1e-14);
}

#[test]
fn random_shells_close_and_face_out() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let (nets, euler) = match seed % 5 {
            0 => (sphere(), 2),
            1 => (torus(), 0),
            _ => (blob(rng.usize(1..4), &mut rng), 2),
        };
        let audit = sound(&mesh(&scrambled(&nets, &mut rng), rng.usize(1..7)));
        assert_eq!((audit.open_edges, audit.euler), (0, euler), "seed {seed}");
        assert!(audit.volume > 1., "seed {seed}");
    }
}

#[test]
fn neither_scale_nor_distance_matters() {
    let mut rng = Rng::with_seed(3);
    for nets in [cube(0., 1.), sphere(), torus()] {
        let expected = sound(&mesh(&nets, 4));
        for scale in [1e-250, 1e-100, 1e-9, 1., 1e9, 1e100, 1e154, 1e250] {
            for distance in [0., 1e3, 1e9] {
                let moved = placed(&nets, scale, [3., -5., 7.].map(|x| x * distance * scale));
                let audit = sound_in(&mesh(&scrambled(&moved, &mut rng), 4), scale);
                assert_eq!((audit.open_edges, audit.euler), (0, expected.euler), "{scale} at {distance}");
                assert_near(audit.volume, expected.volume, 1e-4 * expected.volume);
            }
        }
    }
}

#[test]
fn the_thread_count_changes_nothing() {
    let mut rng = Rng::with_seed(4);
    let many = scrambled(&blob(14, &mut rng), &mut rng);
    for (nets, segments) in [(&many[..], 3), (&sphere()[..1], 600)] {
        let [one, several] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| mesh(nets, segments))
        });
        assert!(one == several);
    }
}

#[test]
fn progress_rises_to_1() {
    let shares = std::sync::Mutex::new(Vec::new());
    model(&sphere()).mesh_with_progress(&grid(100), &|share| shares.lock().unwrap().push(share)).unwrap();
    let shares = shares.into_inner().unwrap();
    assert!(shares.len() > 8 && shares.is_sorted() && shares[0] < 0.2);
    assert_eq!(shares.last(), Some(&1.));
}
