//! B-splines (126, 128) and piecewise cubics (112, 114).

use std::array::from_fn;

use crate::read::iges::fault::Result;
use crate::read::iges::file::Parameters;
use crate::read::iges::geometry::spline::{self, bezier_knots, places};
use crate::read::iges::geometry::{Curve, Knots, Surface};

/// The knots of `count` control points, and which of those points have any bearing on the spline. A knot that is
/// repeated more often than the order leaves one without.
fn knots(p: &mut Parameters<'_>, count: usize, order: usize) -> Result<(Knots, Vec<usize>)> {
    let mut values = p.list(count + order)?;
    let rounding = 1e-9 * (values[values.len() - 1] - values[0]);
    for k in 1..values.len() {
        if values[k] < values[k - 1] && values[k - 1] - values[k] <= rounding {
            values[k] = values[k - 1];
        }
    }
    let kept = Vec::from_iter((0..count).filter(|&k| values[k] != values[k + order]));
    if kept.len() < count {
        values = kept.iter().copied().chain(count..count + order).map(|k| values[k]).collect();
    }
    Ok((Knots::new(order, &values)?, kept))
}

/// The part of the domain that a stated range leaves. A range that leaves nothing stands for all of it.
fn range(p: &mut Parameters<'_>, knots: &Knots) -> Result<[f64; 2]> {
    let ([start, end], a, b) = (knots.domain(), p.optional(0.)?, p.optional(0.)?);
    let common = [a.min(b).max(start), a.max(b).min(end)];
    Ok(if common[0] < common[1] { common } else { [start, end] })
}

pub fn b_spline_curve(p: &mut Parameters<'_>) -> Result<Curve> {
    let (count, order) = (p.count(1)? + 1, p.count(1)? + 1);
    p.reals::<4>()?;
    let (knots, kept) = knots(p, count, order)?;
    let (mut weights, mut points) = (p.list(count)?, p.groups::<3>(count)?);
    if kept.len() < count {
        (weights, points) = kept.iter().map(|&k| (weights[k], points[k])).unzip();
    }
    let range = range(p, &knots)?;
    let curve = spline::curve(knots, &points, &weights)?;
    Ok(if range == curve.domain() { curve } else { curve.within(range)? })
}

/// The stated ranges only matter if nothing else bounds the surface.
pub fn b_spline_surface(p: &mut Parameters<'_>, is_bounded: bool) -> Result<Surface> {
    let [m, n, u_order, v_order] = [p.count(1)?, p.count(1)?, p.count(1)?, p.count(1)?].map(|k| k + 1);
    p.reals::<5>()?;
    let ((u, rows), (v, columns)) = (knots(p, m, u_order)?, knots(p, n, v_order)?);
    let (weights, points) = (p.list(m.saturating_mul(n))?, p.groups::<3>(m * n)?);
    let ranges = [range(p, &u)?, range(p, &v)?];
    // One surface may be nearly all of a file, so no more than two forms of it are held at a time.
    p.release();
    let net = places(rows.len(), columns.len()).map(|(i, j)| columns[j] * m + rows[i]);
    let surface = spline::surface([u, v], net.map(move |k| (points[k], weights[k])))?;
    Ok(if is_bounded || ranges == surface.domain() {
        surface
    } else {
        surface.within(ranges[0], ranges[1])?
    })
}

/// The Bézier points of `a + b s + c s² + d s³`, for s from 0 to `h`.
fn bezier([a, b, c, d]: [f64; 4], h: f64) -> [f64; 4] {
    let (b, c, d) = (b * h, c * h * h, d * h * h * h);
    [a, a + b / 3., a + (2. * b + c) / 3., a + b + c + d]
}

/// Which of `count` cubics a control point is taken from, and its place in that.
fn owner(index: usize, count: usize) -> (usize, usize) {
    let piece = (index / 3).min(count - 1);
    (piece, index - 3 * piece)
}

pub fn cubic_curve(p: &mut Parameters<'_>) -> Result<Curve> {
    p.reals::<3>()?;
    let count = p.count(13)?;
    let breaks = p.list(count + 1)?;
    let (knots, cubics) = (bezier_knots(3, &breaks)?, p.groups::<4>(3 * count)?);
    let point = |(piece, k): (usize, usize)| {
        from_fn(|c| bezier(cubics[3 * piece + c], breaks[piece + 1] - breaks[piece])[k])
    };
    Ok(Curve::new(knots, &Vec::from_iter((0..=3 * count).map(|index| point(owner(index, count)))))?)
}

pub fn cubic_surface(p: &mut Parameters<'_>) -> Result<Surface> {
    p.reals::<2>()?;
    let (m, n) = (p.count(1)?, p.count(1)?);
    let (us, vs) = (p.list(m + 1)?, p.list(n + 1)?);
    let knots = [bezier_knots(3, &us)?, bezier_knots(3, &vs)?];
    // A patch is four cubics in u for each coordinate. Each row of patches ends with one that means nothing.
    let cubics = p.groups::<4>((m.saturating_mul(n + 1) - 1).saturating_mul(12))?;
    let point = |(i, k): (usize, usize), (j, l): (usize, usize)| {
        let patch = &cubics[12 * (i * (n + 1) + j)..];
        let along_v = |c: usize| from_fn(|power| bezier(patch[4 * c + power], us[i + 1] - us[i])[k]);
        (from_fn(|c| bezier(along_v(c), vs[j + 1] - vs[j])[l]), 1.)
    };
    Ok(spline::surface(knots, places(3 * m + 1, 3 * n + 1).map(|(i, j)| point(owner(i, m), owner(j, n))))?)
}
