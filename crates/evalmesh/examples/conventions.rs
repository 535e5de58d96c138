//! Draws the figure of the manual's conventions: `cargo run -p evalmesh --example conventions > conventions.svg`.

use evalmesh::bezier::{Error, Patch};

const ORDERS: [usize; 2] = [4, 3];
const SEGMENTS: [usize; 2] = [4, 3];
const BLUE: &str = "#1f6fb2";
const ORANGE: &str = "#d9600e";

fn main() -> Result<(), Error> {
    let [m, n] = ORDERS;
    let height = |i: usize, j: usize| [0., 0.6, -0.2, 0.2][i] + [0., 0.25, 0.][j];
    let net =
        Vec::from_iter((0..m * n).map(|k| [(k / n) as f32, 1.5 * (k % n) as f32, height(k / n, k % n)]));
    let patch: Patch = Patch::new(ORDERS, &net)?;

    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 920 330" font-family="sans-serif" font-size="13">"#
    );
    println!(r#"<rect width="920" height="330" fill="white"/>"#);
    draw_surface(&patch);
    for (k, &point) in net.iter().enumerate() {
        let neighbours = [(k % n > 0).then(|| k - 1), k.checked_sub(n)];
        neighbours.into_iter().flatten().for_each(|other| line(&[net[other], point], ORANGE));
        label(point, &format!("{k}: R({}, {})", k / n, k % n), ORANGE);
    }

    println!(r#"<g transform="translate(450)">"#);
    draw_surface(&patch);
    let (positions, normals) = patch.grid(SEGMENTS[0], SEGMENTS[1])?;
    for (k, (&position, normal)) in positions.iter().zip(normals).enumerate() {
        line(&[position, std::array::from_fn(|c| position[c] + 0.4 * normal[c])], BLUE);
        label(position, &k.to_string(), BLUE);
    }
    println!("</g></svg>");
    Ok(())
}

/// The lines of the grid on the surface, and the names of the axes.
fn draw_surface(patch: &Patch) {
    let steps = |count: usize| (0..=count).map(move |k| k as f32 / count as f32);
    for u in steps(SEGMENTS[0]) {
        line(&Vec::from_iter(steps(16).map(|v| patch.point(u, v))), "#aaa");
    }
    for v in steps(SEGMENTS[1]) {
        line(&Vec::from_iter(steps(16).map(|u| patch.point(u, v))), "#aaa");
    }
    for (name, point) in [("u →", [1.6, -0.7, 0.]), ("v ↗", [-0.75, 1.9, 0.])] {
        let [x, y] = on_page(point);
        println!(r#"<text x="{x}" y="{y}" font-size="18" font-style="italic">{name}</text>"#);
    }
}

/// An oblique view from above.
fn on_page([x, y, z]: [f32; 3]) -> [f32; 2] {
    [30. + 92. * x + 34. * y, 275. - 62. * y - 62. * z].map(|pixels| (10. * pixels).round() / 10.)
}

fn line(points: &[[f32; 3]], color: &str) {
    let points = Vec::from_iter(points.iter().map(|&point| on_page(point)).map(|[x, y]| format!("{x},{y}")));
    println!(r#"<polyline points="{}" fill="none" stroke="{color}"/>"#, points.join(" "));
}

fn label(point: [f32; 3], text: &str, color: &str) {
    let [x, y] = on_page(point);
    println!(
        r#"<circle cx="{x}" cy="{y}" r="3" fill="{color}"/><text x="{x}" y="{y}" dx="3" dy="15">{text}</text>"#
    );
}
