//! What is joined, and what is left apart.

use evalmesh::mesh::Options;
use fastrand::Rng;

use crate::audit::{audit_in, flips, sound};
use crate::shapes::{Net, Point, cube, grid, mesh, model, panel, placed, scrambled};

const ARCH: [Point; 3] = [[0., 0., 0.], [2., 0., 4.], [4., 0., 0.]];

/// The surface that a curve sweeps as it moves along y.
fn swept<const N: usize>(curve: [Point; N], distance: f64) -> Net {
    Net::new(&[curve, curve.map(|[x, y, z]| [x, y + distance, z])])
}

#[test]
fn neighbours_share_an_edge_however_it_is_stated() {
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let segments = rng.usize(1..12);
        let nets = placed(&[swept(ARCH, 1.), swept(ARCH, -2.)], 0.7, [0.1, 0.2, 0.3]);
        let mesh = mesh(&scrambled(&nets, &mut rng), segments);
        assert_eq!(sound(&mesh).open_edges, 6 * segments, "seed {seed}");
        assert_eq!((0..).zip(&mesh.welded).filter(|(vertex, first)| vertex != *first).count(), segments + 1);
    }
}

#[test]
fn the_highest_order_meets_a_low_one() {
    let high = (3..64).fold(swept(ARCH, 1.), |net, _| net.elevated());
    assert_eq!(sound(&mesh(&[high, swept(ARCH, -1.).reversed().transposed()], 7)).open_edges, 42);
}

#[test]
fn a_curved_side_meets_a_hundred_short_ones() {
    // The arch's blossom gives the control points of any part of it.
    let blossom = |s: f64, t: f64| [2. * (s + t), 0., 4. * (s + t - 2. * s * t)];
    let part = |k: u8| {
        let [s, t] = [k, k + 1].map(|k| f64::from(k) / 100.);
        swept([blossom(s, s), blossom(s, t), blossom(t, t)], -1.)
    };
    let nets = Vec::from_iter((0..100).map(part).chain([swept(ARCH, 1.)]));
    let mesh = model(&nets).mesh(&Options::default()).unwrap();
    let on_seam =
        |edge: &&[u32; 2]| edge.iter().all(|&vertex| mesh.positions[vertex as usize][1].abs() < 1e-9);
    assert!(sound(&mesh).open_edges > 100);
    assert_eq!(mesh.list_open_edges().iter().filter(on_seam).count(), 0);
}

#[test]
fn domains_do_not_matter() {
    let mut model = model(&[swept(ARCH, 1.), swept(ARCH, -1.)]);
    let patch = swept(ARCH, -1.).patch().with_domain([5., -2.], [1e9, 1e9 + 0.7]).unwrap();
    model.faces[1].surface = patch.into();
    assert_eq!(sound(&model.mesh(&grid(7)).unwrap()).open_edges, 42);
}

#[test]
fn rounding_and_negative_zero_are_sewn() {
    for noise in [-0., std::f64::consts::FRAC_PI_2.cos(), -3e-16] {
        assert_eq!(sound(&mesh(&[panel([-1., 0.]), panel([noise, 1.])], 3)).open_edges, 18);
    }
}

#[test]
fn real_gaps_stay_open() {
    for (gap, scale, offset) in
        [(1e-10, 1., 0.), (1e-10, 1e-30, 0.), (1e-6, 1., 1e6), (1e-4, 1., 1e9), (1e-2, 1., 1e13)]
    {
        let nets = placed(&[panel([-1., 0.]), panel([gap, 1.])], scale, [offset; 3]);
        assert_eq!(audit_in(&mesh(&nets, 3), scale).open_edges, 24, "{gap} at {offset}");
    }
}

#[test]
fn a_huge_face_does_not_swallow_a_tiny_solid() {
    let nets = [cube(0., 1e-6), vec![panel([0., -1.]).placed(1e9, [0.; 3])]].concat();
    let mesh = mesh(&nets, 2);
    assert_eq!((audit_in(&mesh, 1e-6).open_edges, mesh.triangles.len()), (8, 56));
}

#[test]
fn a_crease_keeps_both_normals() {
    let mesh = mesh(&cube(0., 1.), 2);
    for face in &mesh.faces {
        let normals = &mesh.normals[face.vertices.clone()];
        assert!(normals.iter().all(|normal| *normal == normals[0]));
    }
    assert_eq!((0..).zip(&mesh.welded).filter(|(vertex, first)| vertex == *first).count(), 26);
}

#[test]
fn a_tube_closes_along_its_own_seam() {
    let tube = swept([[0.1, 0., 0.], [3., 0., 3.], [-3., 0., 3.], [0.3 - 0.2, 0., 0.]], 1.);
    for net in [tube.clone(), tube.transposed()] {
        let audit = sound(&mesh(&[net], 9));
        assert_eq!((audit.open_edges, audit.euler), (18, 0));
    }
}

#[test]
fn an_edge_that_folds_back_is_sewn_to_itself() {
    let fold = [[0.1, 0., 0.], [1.3, 0., 0.], [1.3, 0., 0.], [0.1, 0., 0.]];
    let pocket = Net::new(&[fold, [[0., 1., 0.], [2., 1., 2.], [2., 1., -2.], [0., 1., 0.]]]);
    for segments in [6, 7] {
        let audit = audit_in(&mesh(std::slice::from_ref(&pocket), segments), 1.);
        assert_eq!((audit.open_edges, audit.clashes, audit.euler), (segments, 0, 1));
    }
}

#[test]
fn different_edges_with_the_same_samples_are_not_glued() {
    // Mirror images that cross at their ends and in the middle. Glued, the two faces would disagree.
    let wave = |z: f64| [[0., 0., 0.], [1., 0., z], [2., 0., -z], [3., 0., 0.]];
    for segments in [1, 2, 3] {
        assert_eq!(flips(&mesh(&[swept(wave(1.), 1.), swept(wave(-1.), -1.)], segments)), [false; 2]);
    }
}

#[test]
fn three_faces_share_one_edge() {
    let fin = Net::new(&[ARCH, ARCH.map(|[x, y, z]| [x, y, z + 1.])]);
    let nets = scrambled(&[swept(ARCH, 1.), swept(ARCH, -1.), fin], &mut Rng::with_seed(5));
    let mesh = mesh(&nets, 5);
    assert_eq!((sound(&mesh).open_edges, flips(&mesh)), (45, vec![false; 3]));
}

#[test]
fn parts_are_sewn_within_themselves_first() {
    // The wall that the two boxes share is in both, and the second is a little loose.
    let mut nets = [cube(0., 1.), placed(&cube(0., 1.), 1., [1., 0., 0.])].concat();
    (6..12).for_each(|k| nets[k] = nets[k].clone().placed(1., [0., 0., 1e-6 * (k - 6) as f64]));
    let mut model = model(&nets);
    model.faces.iter_mut().enumerate().for_each(|(k, face)| face.part = k / 6);
    let mesh = model.mesh(&Options::default()).unwrap();
    let boxes = |vertex: usize| vertex >= mesh.faces[6].vertices.start;
    assert!(
        mesh.open_edges == 0 && (0..).zip(&mesh.welded).all(|(k, &first)| boxes(k) == boxes(first as usize))
    );

    // Parts that are only faces still join up.
    model.faces.drain(..6);
    model.faces.iter_mut().enumerate().for_each(|(k, face)| face.part = k);
    assert_eq!(model.mesh(&Options::default()).unwrap().open_edges, 0);
}

#[test]
fn a_gap_that_the_tolerance_cannot_afford_stays_open() {
    let model = model(&[panel([-1., 0.]), panel([1e-4, 1.])]);
    let mesh = |tolerance: f64| model.mesh(&Options::default().with_tolerance(tolerance)).unwrap();
    let closing = mesh(5e-5).closing_tolerance.unwrap();
    assert!(mesh(5e-5).open_edges == 8 && (1e-4..1.5e-4).contains(&closing));
    assert_eq!((mesh(closing).open_edges, mesh(closing).closing_tolerance), (6, None));
}
