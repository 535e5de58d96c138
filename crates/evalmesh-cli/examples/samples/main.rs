//! Remakes the generated files of `samples/`: `cargo run --example samples -- samples`.

mod nurbs;

use std::array::from_fn;
use std::f64::consts::{PI, TAU};
use std::path::PathBuf;
use std::{env, fs, io};

use glam::{DMat3, DVec2, DVec3, dvec3};

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or(io::Error::other("name a folder to write to"))?);
    let files = [
        ("shell.json", shell()),
        ("knot.json", knot()),
        ("ring.json", ring()),
        ("circles.json", circles()),
        ("vase.bpt", vase()),
        ("flange.json", nurbs::flange()),
        ("sunflower.json", nurbs::sunflower()),
        ("twist.json", nurbs::twist()),
    ];
    files.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))
}

/// A wentletrap: a tube that grows as it winds, with one patch from each rib to the next.
fn shell() -> String {
    const RIBS: usize = 78;
    let lying = DMat3::from_rotation_z(0.42) * DMat3::from_rotation_y(-1.9);
    let faces = pieces(RIBS, 3).map(|(i, j)| {
        let net = bicubic(|u, v| {
            let turns = (i + u - RIBS as f64) / 12.;
            let size = 1.42f64.powf(turns);
            let (sin, cos) = (TAU * (j + v) / 3.).sin_cos();
            let radius = 9.6 * (1. + 0.13 * (2. * u - 1.).powi(2));
            // The first turn starts from a point.
            let opened = 1. - (1. - (i + u) / 12.).max(0.).powi(2);
            let section = opened * dvec3(9.4 + radius * cos, 0., 1.1 * radius * sin) - 50. * DVec3::Z;
            lying * DMat3::from_rotation_z(TAU * turns + 3.9) * section * size
        });
        let body = gradient(&[[0.3, 0.12, 0.42], [0.66, 0.14, 0.36], [0.86, 0.27, 0.1]], i / RIBS as f64);
        let crest = dvec3(0.97, 0.83, 0.62);
        let colors = [crest, body, body, body, body, crest].map(|color| [color]);
        format!(r#"{{"vertex":{{"points":{}}},"color":{{"points":{}}}}}"#, rows(&net), rows(&colors))
    });
    document(Some("mm"), "faces", faces)
}

/// A trefoil, swept by a triangle with bulging sides that twists as it goes.
fn knot() -> String {
    const LENGTHS: usize = 36;
    let upright = DMat3::from_cols(DVec3::Z, DVec3::X, DVec3::Y);
    let hues =
        [[0.05, 0.55, 0.62], [0.2, 0.28, 0.7], [0.8, 0.2, 0.45], [0.98, 0.66, 0.16], [0.05, 0.55, 0.62]];
    let faces = pieces(LENGTHS, 3).map(|(i, j)| {
        let net = bicubic(|u, v| {
            let t = TAU * (i + u) / LENGTHS as f64;
            let [once, twice, thrice] = [1., -2., 3.].map(|k| DVec2::from_angle(k * t));
            let centre = (once + 2. * twice).extend(1.1 * thrice.y);
            let along = (once - 4. * twice).perp().extend(3.3 * thrice.x).normalize();
            let aside = along.cross(DVec3::Z).normalize();
            let corner = |k: f64| {
                let (sin, cos) = (TAU * k / 3. + 2. * t).sin_cos();
                0.6 * (cos * aside + sin * along.cross(aside))
            };
            upright * (centre + corner(j).lerp(corner(j + 1.), v) + 1.3 * v * (1. - v) * corner(j + 0.5))
        });
        let colors = [i, i + 1.].map(|i| [gradient(&hues, i / LENGTHS as f64)]);
        format!(r#"{{"vertex":{{"points":{}}},"color":{{"points":{}}}}}"#, rows(&net), rows(&colors))
    });
    document(None, "faces", faces)
}

/// An exact torus of radii 30 and 12.
fn ring() -> String {
    let faces = (0..16).map(|k| {
        let net =
            quarter(k / 4).map(|a| quarter(k % 4).map(|b| a * (30. + 12. * b.x) + 12. * b.y * DVec3::Z));
        let weights = QUARTER_WEIGHTS.map(|w| w * DVec3::from(QUARTER_WEIGHTS));
        format!(r#"{{"vertex":{{"points":{},"weights":{}}}}}"#, rows(&net), row(&weights))
    });
    document(Some("mm"), "faces", faces)
}

/// Villarceau circles: the slanting circles that lie in a torus, each linked with all the others.
fn circles() -> String {
    const CIRCLES: usize = 18;
    let hues =
        [[0.05, 0.55, 0.62], [0.45, 0.2, 0.65], [0.95, 0.35, 0.14], [0.8, 0.72, 0.15], [0.05, 0.55, 0.62]];
    let curves = (0..4 * CIRCLES).map(|k| {
        let share = (k / 4) as f64 / CIRCLES as f64;
        let turn = DMat3::from_rotation_z(TAU * share);
        let points = quarter(k % 4).map(|p| turn * dvec3(5. * p.x + 3., 4. * p.y, 3. * p.y));
        let (points, color) = (row(&points), row(&[gradient(&hues, share)]));
        let weights = triple(QUARTER_WEIGHTS.into(), ",");
        format!(r#"{{"vertex":{{"points":{points},"weights":[{weights}]}},"color":{{"points":{color}}}}}"#)
    });
    document(None, "curves", curves)
}

/// A vase with twisted flutes, open at the top. Each flute is a column of patches.
fn vase() -> String {
    const FLUTES: usize = 12;
    // Cubics of radius and height: the base, the belly, the shoulder and the neck.
    let profile = [
        [[0., 0.], [0.3, 0.], [0.6, 0.], [0.9, 0.]],
        [[0.9, 0.], [1.3, 0.4], [1.9, 1.3], [1.9, 2.2]],
        [[1.9, 2.2], [1.9, 3.3], [0.7, 3.5], [0.7, 4.4]],
        [[0.7, 4.4], [0.7, 4.85], [0.9, 5.2], [1.25, 5.4]],
    ];
    let patches = pieces(profile.len(), FLUTES).map(|(i, j)| {
        let net = bicubic(|up, round| {
            let basis =
                [(1. - up).powi(3), 3. * up * (1. - up).powi(2), 3. * up * up * (1. - up), up.powi(3)];
            let [radius, z] = from_fn(|c| (0..4).map(|k| basis[k] * profile[i as usize][k][c]).sum::<f64>());
            let angle = TAU * (j + round) / FLUTES as f64 + 0.26 * z;
            DMat3::from_rotation_z(angle) * dvec3(radius * (1. + 0.08 * (PI * round).sin()), 0., z)
        });
        net.as_flattened().iter().fold("3 3\n".to_owned(), |text, &point| text + &triple(point, " ") + "\n")
    });
    format!("{}\n{}", profile.len() * FLUTES, patches.collect::<String>())
}

fn pieces(rows: usize, columns: usize) -> impl Iterator<Item = (f64, f64)> {
    (0..rows * columns).map(move |k| ((k / columns) as f64, (k % columns) as f64))
}

/// The net of the bicubic patch that has a surface's values and derivatives at the corners of the unit square.
fn bicubic(surface: impl Fn(f64, f64) -> DVec3) -> [[DVec3; 4]; 4] {
    fn control(k: usize, curve: impl Fn(f64) -> DVec3) -> DVec3 {
        const STEP: f64 = 1e-3;
        let end = (k / 2) as f64;
        curve(end) + (k as f64 / 3. - end) * (curve(end + STEP) - curve(end - STEP)) / (2. * STEP)
    }
    from_fn(|i| from_fn(|j| control(i, |u| control(j, |v| surface(u, v)))))
}

const QUARTER_WEIGHTS: [f64; 3] = [1., 1., 2.];

/// The control points of one quarter of the unit circle.
fn quarter(index: usize) -> [DVec3; 3] {
    let axes = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y];
    let (from, to) = (axes[index], axes[(index + 1) % 4]);
    [from, from + to, to]
}

fn gradient(stops: &[[f64; 3]], share: f64) -> DVec3 {
    let place = share * (stops.len() - 1) as f64;
    let k = (place as usize).min(stops.len() - 2);
    DVec3::from(stops[k]).lerp(stops[k + 1].into(), place - k as f64)
}

fn number(x: f64) -> String {
    ((x * 1e3).round() / 1e3 + 0.).to_string()
}

fn triple(point: DVec3, separator: &str) -> String {
    point.to_array().map(number).join(separator)
}

fn row(points: &[DVec3]) -> String {
    format!("[[{}]]", points.iter().map(|&point| triple(point, ",")).collect::<Vec<_>>().join("],["))
}

fn rows<const N: usize>(net: &[[DVec3; N]]) -> String {
    format!("[{}]", net.iter().map(|points| row(points)).collect::<Vec<_>>().join(","))
}

fn document(unit: Option<&str>, key: &str, elements: impl Iterator<Item = String>) -> String {
    let unit = unit.map_or(String::new(), |unit| format!("  \"unit\": \"{unit}\",\n"));
    let elements = elements.collect::<Vec<_>>().join(",\n    ");
    format!("{{\n  \"evalmesh\": 1,\n{unit}  \"{key}\": [\n    {elements}\n  ]\n}}\n")
}
