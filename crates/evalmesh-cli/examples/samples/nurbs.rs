//! The samples that are splines, trimmed or not.

use std::array::from_fn;
use std::f64::consts::{FRAC_1_SQRT_2, PI, TAU};

use glam::{DMat3, DVec2, DVec3, dvec2, dvec3};

use crate::{document, gradient, number, row, rows};

/// A pipe flange: two flat faces with holes, and the walls between them, which are turned from profiles.
pub fn flange() -> String {
    const THICKNESS: f64 = 12.;
    // Rounded as the points are, so that each hole is exactly on its wall.
    let bolts = (0..6).map(|k| (45e3 * DVec2::from_angle(TAU * f64::from(k) / 6.)).round() / 1e3);
    let flat = |name: &str, z: f64, bore: f64| {
        let net = [-60., 60.].map(|x| [-60., 60.].map(|y| dvec3(x, y, z)));
        let vertex = format!(r#"{{"points":{},"domain":[[-60,60],[-60,60]]}}"#, rows(&net));
        let loops = [circle("outer", DVec2::ZERO, 58.), circle("hole", DVec2::ZERO, bore)];
        let loops = list(loops.into_iter().chain(bolts.clone().map(|center| circle("hole", center, 6.))));
        format!(r#"{{"name":"{name}","vertex":{vertex},"loops":{loops}}}"#)
    };
    let rim = [[58., 0.], [60., 0.], [60., 2.], [60., 6.], [60., 10.], [60., THICKNESS], [58., THICKNESS]];
    let hub = [
        [32., THICKNESS],
        [25., THICKNESS],
        [25., 19.],
        [25., 27.],
        [25., 35.],
        [25., 38.],
        [22., 38.],
        [20., 38.],
        [18., 38.],
        [17., 37.],
        [16., 36.],
        [16., 18.],
        [16., 0.],
    ];
    let faces = [
        flat("front", THICKNESS, 32.),
        flat("back", 0., 16.),
        turned("rim", DVec2::ZERO, &rim),
        turned("hub", DVec2::ZERO, &hub),
    ];
    let wall = [[6., THICKNESS], [6., THICKNESS / 2.], [6., 0.]];
    let walls = bolts.clone().map(|center| turned("bolt hole", center, &wall));
    document(Some("mm"), "faces", faces.into_iter().chain(walls))
}

/// The surface swept about an upright axis by a chain of straight lines and quarter circles, three points to each.
fn turned<const N: usize>(name: &str, axis: DVec2, profile: &[[f64; 2]; N]) -> String {
    const COSINES: [f64; 8] = [1., 1., 0., -1., -1., -1., 0., 1.];
    let net: [[DVec3; N]; 9] = from_fn(|i| {
        profile.map(|[radius, z]| (axis + radius * dvec2(COSINES[i % 8], COSINES[(i + 6) % 8])).extend(z))
    });
    let is_corner = |j: usize| {
        let [before, at, after] = [j - 1, j, j + 1].map(|j| DVec2::from(profile[j]));
        (at - before).dot(after - at) == 0.
    };
    let weight = |i: usize, j: usize| {
        [1., FRAC_1_SQRT_2, 0.5][i % 2 + usize::from(j % 2 == 1 && is_corner(j))].to_string()
    };
    let weights = (0..9).map(|i| format!("[{}]", Vec::from_iter((0..N).map(|j| weight(i, j))).join(",")));
    let knots = [9, N].map(|count| Vec::from_iter((0..count + 3).map(|k| (k.clamp(1, count) - 1) / 2)));
    let knots = format!("{knots:?}").replace(' ', "");
    let (points, weights) = (list(net.iter().map(|points| row(points))), list(weights));
    format!(
        r#"{{"name":"{name}","vertex":{{"degree":2,"knots":{knots},"points":{points},"weights":{weights}}}}}"#
    )
}

/// A wavy dish with a scalloped edge, pierced in the pattern of a sunflower's seeds.
pub fn sunflower() -> String {
    const SEEDS: u32 = 89;
    let golden_angle = PI * (3. - 5f64.sqrt());
    // These places of a clamped cubic's control points make x and y follow u and v exactly.
    let place = |k: usize| (k..k + 3).map(|knot| knot.clamp(2, 8) as f64 - 5.).sum::<f64>() / 9.;
    let plane: [[DVec2; 9]; 9] = from_fn(|i| from_fn(|j| dvec2(place(i), place(j))));
    let height = |p: DVec2| 0.36 * p.length_squared() + 0.14 * p.length_squared() * (3. * p.to_angle()).cos();
    let net = plane.map(|row| row.map(|p| 100. * p.extend(height(p))));
    let hues = [[0.45, 0.1, 0.08], [0.88, 0.33, 0.08], [0.99, 0.74, 0.15], [1., 0.88, 0.4]];
    let colors = plane.map(|row| row.map(|p| gradient(&hues, (p.length() / 1.2).min(1.))));

    let edge = (0..42).map(|k| pair([1.04, 0.84][k % 2] * DVec2::from_angle(TAU * k as f64 / 42.)));
    let edge = Vec::from_iter(edge).join(",");
    let edge = format!(r#"{{"outer":{{"degree":3,"periodic":true,"points":[{edge}]}}}}"#);
    let seeds = (1..=SEEDS).map(|k| {
        let share = (f64::from(k) / f64::from(SEEDS)).sqrt();
        circle("hole", 0.8 * share * DVec2::from_angle(golden_angle * f64::from(k)), 0.02 + 0.034 * share)
    });
    let vertex = format!(r#"{{"degree":3,"domain":[[-1,1],[-1,1]],"points":{}}}"#, rows(&net));
    let color = format!(r#"{{"degree":3,"points":{}}}"#, rows(&colors));
    let loops = list([edge].into_iter().chain(seeds));
    let face = format!("{{\"vertex\":{vertex},\n    \"color\":{color},\n    \"loops\":{loops}}}");
    document(Some("mm"), "faces", [face].into_iter())
}

/// A ring of three lobes that twist as they go round: one face, which closes on itself both ways.
pub fn twist() -> String {
    let net: [[DVec3; 6]; 16] = from_fn(|i| {
        let angle = TAU * i as f64 / 16.;
        from_fn(|j| {
            let section = [1.9, 0.3][j % 2] * DVec2::from_angle(TAU * j as f64 / 6. + 2. * angle);
            DMat3::from_rotation_z(angle) * dvec3(3. + section.x, 0., section.y)
        })
    });
    let colors = [[0.05, 0.55, 0.62], [0.2, 0.28, 0.7], [0.95, 0.4, 0.3], [0.98, 0.75, 0.2]];
    let spline = |points| format!(r#"{{"degree":3,"periodic":true,"points":{points}}}"#);
    let vertex = spline(list(net.iter().map(|points| row(points))));
    let color = spline(rows(&colors.map(|color| [DVec3::from(color)])));
    document(None, "faces", [format!(r#"{{"vertex":{vertex},"color":{color}}}"#)].into_iter())
}

fn circle(kind: &str, center: DVec2, radius: f64) -> String {
    format!(r#"{{"{kind}":{{"center":{},"radius":{}}}}}"#, pair(center), number(radius))
}

fn pair(point: DVec2) -> String {
    format!("[{}]", point.to_array().map(number).join(","))
}

/// A list with each entry on a line of its own.
fn list(entries: impl Iterator<Item = String>) -> String {
    format!("[\n      {}\n    ]", Vec::from_iter(entries).join(",\n      "))
}
