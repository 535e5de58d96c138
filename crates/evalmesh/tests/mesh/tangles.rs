//! Loops on a coarse lattice, which touch, overlap, cross and leave the domain. They give the right region or an error.

use evalmesh::mesh::{Error, Face, Fault, Loop, Options};
use fastrand::Rng;

use crate::audit::audit_in;
use crate::distance::distances;
use crate::shapes::{grid, model_of};
use crate::splines::{arc, plane, polygon, random_surface, rectangle, trimmed};

type Uv = [f64; 2];

const TOLERANCE: f64 = 0.002;

fn random_loop(rng: &mut Rng, is_first: bool) -> Loop {
    let (kind, is_hole, radius) = (rng.u8(..5), rng.u8(..8) < if is_first { 3 } else { 7 }, rng.u8(1..4));
    let (phase, corners) = (rng.f64() * f64::from(rng.u8(..2)), rng.usize(3..6));
    let mut point = || [(); 2].map(|()| f64::from(rng.i8(-1..10)) / 8.);
    let curves = match kind {
        0 | 1 => rectangle(point(), point()),
        2 => polygon(&Vec::from_iter((0..corners).map(|_| point()))),
        _ => vec![arc(4, point(), f64::from(radius) / if is_first { 4. } else { 16. }, phase)],
    };
    if is_hole { Loop::hole(curves) } else { Loop::outer(curves) }
}

fn winding(outline: &[Uv], [u, v]: Uv) -> i32 {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossed = edges.filter(|(a, b)| (a[0] <= u) != (b[0] <= u));
    let below = crossed.filter(|(a, b)| a[1] + (b[1] - a[1]) * (u - a[0]) / (b[0] - a[0]) < v);
    below.map(|(a, b)| if a[0] < b[0] { 1 } else { -1 }).sum()
}

pub fn random_case(seed: u64, rng: &mut Rng) -> (Face, Options) {
    let loops = Vec::from_iter((0..rng.usize(1..5)).map(|k| random_loop(rng, k == 0)));
    // Smooth, or wiggly. Either may have creases.
    let surface = if rng.bool() { plane([0., 1.], 0.) } else { random_surface(7 * seed + rng.u64(..2)) };
    let options = if rng.u8(..4) == 0 { grid(16) } else { Options::default().with_tolerance(TOLERANCE) };
    (trimmed(surface, loops), options)
}

/// Says whether the loops were accepted.
pub fn run(seed: u64) -> bool {
    let mut rng = Rng::with_seed(seed);
    let (face, options) = random_case(seed, &mut rng);
    let model = model_of([face]);
    let (loops, is_flat) =
        (&model.faces[0].loops, model.faces[0].surface.control_points().all(|point| point.0[2] == 0.));
    let mesh = match model.mesh(&options) {
        Ok(mesh) => mesh,
        Err(Error::Invalid {
            fault: Fault::LoopsCross | Fault::EmptyLoop(_) | Fault::TrimmedAway | Fault::NoArea,
            ..
        }) => {
            return false;
        }
        Err(error) => panic!("{error}"),
    };
    assert_eq!(audit_in(&mesh, 1.).clashes, 0);

    let weight = |trim: &Loop| trim.signed_area().abs() - if trim.is_hole { 1e-9 } else { 0. };
    let is_bordered = loops.iter().max_by(|a, b| weight(a).total_cmp(&weight(b))).unwrap().is_hole;
    let outlines = Vec::from_iter(loops.iter().map(|trim| {
        let (curve, breaks) = (&trim.curves[0], trim.curves[0].knots().breaks());
        let ts = breaks.windows(2).flat_map(|t| (0..16).map(|k| t[0] + (t[1] - t[0]) * f64::from(k) / 16.));
        let sign = if (trim.signed_area() < 0.) == trim.is_hole { 1 } else { -1 };
        (sign, Vec::from_iter(ts.map(|t| curve.point(t))))
    }));
    let wanted = |point| {
        let windings = outlines.iter().map(|(sign, outline)| sign * winding(outline, point));
        i32::from(is_bordered) + windings.sum::<i32>()
    };
    for _ in 0..40 {
        let [u, v] = [rng.f64(), rng.f64()];
        let mut around =
            (0..25).map(|k| [u + 0.012 * f64::from(k / 5 - 2), v + 0.012 * f64::from(k % 5 - 2)]);
        if around.all(|point| wanted(point) == wanted([u, v])) {
            let corners = |triangle: &[u32; 3]| triangle.map(|k| mesh.texture_coordinates[k as usize]);
            let covers = mesh.triangles.iter().map(|triangle| winding(&corners(triangle), [u, v]));
            if covers.sum::<i32>() != wanted([u, v]) {
                // On a warped surface, a chord that is close in space can be far off in (u, v).
                assert!(!is_flat && mesh.tolerance.is_some(), "the region is wrong at {u}, {v}");
                let found = distances(&model, &mesh, TOLERANCE);
                assert!(found[0] <= 1. && found[1] <= 1., "the distances are {found:?} tolerances");
            }
        }
    }
    true
}

#[test]
fn tangled_loops_give_their_region_or_an_error() {
    let accepted = (0..200).inspect(|seed| println!("seed {seed}")).filter(|&seed| run(seed));
    assert!(accepted.count() > 50);
}

#[test]
fn loops_that_graze_or_overlap_leave_no_crack_or_flat_triangle() {
    let grazing = [10137, 28048, 59670]; // A circle is tangent to a line of the grid.
    let retraced = [15528, 47547, 62349, 68740]; // A polygon runs back along itself, from a slight bend.
    let bowed = [64148, 116812]; // A chord is close to its curve, but far from the surface beneath it in (u, v).
    let crossing = [2627, 14256, 19215, 45244, 96577]; // Two loops cross by very little.
    let doubled = [204812, 232299, 389820, 444127]; // Two straight sides are cut in one place.
    for seed in grazing.into_iter().chain(retraced).chain(bowed) {
        assert!(run(seed), "seed {seed}");
    }
    crossing.into_iter().chain(doubled).for_each(|seed| _ = run(seed));
}
