//! Trimming a face by loops that are given in space.
//!
//! A loop that goes round a closed surface, or through a pole, falls apart in (u, v) into chains that end on the
//! domain's border. Stretches of the border then join those up again:
//!
//! ```text
//! +-----------+
//! |~~~~~~~~~~~|      Two circles round a cylinder, and the seam twice between them,
//! #           #      make one loop.
//! |~~~~~~~~~~~|
//! +-----------+
//! ```

mod foot;
mod stroke;

use self::foot::Target;
pub(super) use self::foot::towards;
use self::stroke::{Stroke, strokes};
use super::vector::{Uv, add, cross, dot, each, near, peak, scale, square, sub, turn};
use super::{Face, Fault, Loop, check};
use crate::nurbs::{Curve, Homogeneous, Surface};

/// A chain may end this far from the border in (u, v), and its strokes lie this far apart.
const NEAR: f64 = 5e-3;
/// A loop that is further from its surface than this share of the surface's size is not on it.
const OFF: f64 = 0.02;

/// A closed chain of curves that lie on a surface. A seam may be among them twice, or be left out.
#[derive(Clone, Debug)]
pub struct SpaceLoop {
    /// In order, each starting where the last ends. If the loop could enclose either side, the face is on their left.
    pub curves: Vec<Curve<f64, 3>>,
    /// Whether the face lies outside it.
    pub is_hole: bool,
}

type Chain = Vec<Stroke>;

impl Face {
    /// Projects loops onto the surface, and adds them to [`loops`](Self::loops). Give all of a face's at once.
    ///
    /// On a plane that is exact. Elsewhere the new curves are within about 2e-7 of the surface's size.
    pub fn trim_in_space(&mut self, loops: &[SpaceLoop]) -> Result<(), Fault> {
        check::geometry(&self.surface)?;
        loops.iter().flat_map(|trim| &trim.curves).try_for_each(|curve| check::geometry(&curve.0))?;
        if let Some(flatten) = flattening(&self.surface) {
            self.loops.extend(loops.iter().map(|trim| Loop {
                curves: trim.curves.iter().filter_map(&flatten).collect(),
                is_hole: trim.is_hole,
            }));
            return Ok(());
        }

        let target = Target::new(self.surface.clone().over_unit_square());
        let (mut closed, mut open, mut seams) = (Vec::new(), Vec::new(), Vec::new());
        for (index, trim) in loops.iter().enumerate() {
            let mut all = Vec::new();
            for curve in &trim.curves {
                // A copy, so that the model does not keep the pieces.
                let (strokes, distance) = strokes(&target, &curve.clone());
                (distance <= OFF * target.size).then_some(()).ok_or(Fault::LoopOffSurface(index))?;
                all.extend(strokes);
            }
            let is_on_seam = |stroke: &Stroke| {
                (0..2)
                    .any(|axis| target.is_closed[axis] && stroke.points.iter().all(|point| point[axis] == 0.))
            };
            let (along, rest): (Chain, Chain) = all.into_iter().partition(is_on_seam);
            // The face may lie on either side of the seam, or on both.
            let across = |seam: &Stroke| {
                let [a, b] = seam.ends();
                Stroke::line([a, b].map(|end| each(|c| if a[c] == 0. && b[c] == 0. { 1. } else { end[c] })))
            };
            seams.extend(along.iter().map(across));
            seams.extend(along);
            match chains(rest) {
                Ok(chain) => closed.extend((!chain.is_empty()).then_some((chain, trim.is_hole))),
                Err(chains) => open.extend(chains),
            }
        }
        let has_outer = loops.iter().any(|trim| !trim.is_hole);
        let joined = join(&target, open, &seams, has_outer && self.loops.iter().all(|trim| trim.is_hole));
        closed.iter_mut().for_each(|(_, is_hole)| *is_hole |= !joined.is_empty());

        let domain = self.surface.domain();
        let chains = joined.into_iter().map(|chain| (chain, false)).chain(closed);
        self.loops.extend(chains.map(|(chain, is_hole)| Loop {
            curves: chain.iter().filter_map(|stroke| stroke.curve(domain)).collect(),
            is_hole,
        }));
        Ok(())
    }
}

/// If a surface is an evenly parametrised plane, the map from curves on it to curves in its (u, v).
fn flattening(surface: &Surface<f64>) -> Option<impl Fn(&Curve<f64>) -> Option<Curve<f64, 2>> + use<>> {
    (surface.counts() == [2, 2] && !surface.is_rational()).then_some(())?;
    let (copy, [u, v]) = (surface.clone(), surface.domain());
    let (origin, [du, dv]) = (copy.point(u[0], v[0]), copy.derivatives(u[0], v[0]));
    let diagonal = add(scale(du, u[1] - u[0]), scale(dv, v[1] - v[0]));
    let area = cross(du, dv);
    (near(add(origin, diagonal), copy.point(u[1], v[1]), 1e-9 * peak(diagonal)) && square(area) > 0.)
        .then_some(())?;
    let (duals, start) =
        ([cross(dv, area), cross(area, du)].map(|dual| scale(dual, 1. / square(area))), [u[0], v[0]]);
    Some(move |curve: &Curve<f64>| {
        let flatten = |Homogeneous { weighted, weight }| Homogeneous {
            weighted: each(|c| dot(sub(weighted, scale(origin, weight)), duals[c]) + start[c] * weight),
            weight,
        };
        let points = Vec::from_iter(curve.weighted_points().map(flatten));
        let flat = match curve.is_rational() {
            true => Curve::homogeneous(curve.knots().clone(), &points),
            false => {
                Curve::new(curve.knots().clone(), &Vec::from_iter(points.iter().map(|point| point.weighted)))
            }
        };
        flat.ok()
    })
}

/// How far round the unit square, from 0 to 4, the point of its border is that a point is near.
fn around([u, v]: Uv) -> Option<f64> {
    let sides = [(v, u), (1. - u, 1. + v), (1. - v, 3. - u), (u, 4. - v)];
    sides.into_iter().filter(|side| side.0 < NEAR).min_by(|a, b| a.0.total_cmp(&b.0)).map(|side| side.1 % 4.)
}

fn on_border(place: f64) -> Uv {
    let t = place.fract();
    [[t, 0.], [1., t], [1. - t, 1.], [0., 1. - t]][place as usize % 4]
}

/// A loop's strokes as one closed chain, or else as chains from border to border.
fn chains(mut strokes: Chain) -> Result<Chain, Vec<Chain>> {
    let is_broken = |before: &Stroke, after: &Stroke| {
        let (end, start) = (before.ends()[1], after.ends()[0]);
        !near(end, start, NEAR) && around(end).is_some() && around(start).is_some()
    };
    let count = strokes.len();
    let Some(first) = (0..count).find(|&k| is_broken(&strokes[(k + count - 1) % count], &strokes[k])) else {
        return Ok(strokes);
    };
    strokes.rotate_left(first);
    let mut chains: Vec<Chain> = Vec::new();
    for stroke in strokes {
        match chains.last_mut() {
            Some(chain) if !is_broken(&chain[chain.len() - 1], &stroke) => chain.push(stroke),
            _ => chains.push(vec![stroke]),
        }
    }
    Err(chains)
}

/// The corners of the border from one place to the next, counter-clockwise.
fn border(from: f64, to: f64) -> Vec<Uv> {
    let to = if to < from { to + 4. } else { to };
    let corners = (from as usize + 1..).map(|corner| corner as f64).take_while(|&corner| corner < to);
    [from].into_iter().chain(corners).chain([to]).map(on_border).collect()
}

/// Joins chains into outer loops. Every other stretch of border between their ends is part of the face.
fn join(target: &Target, chains: Vec<Chain>, seams: &[Stroke], has_outer: bool) -> Vec<Chain> {
    // Each end: its place on the border, its chain, and whether the chain finishes there.
    let ends = chains
        .iter()
        .enumerate()
        .flat_map(|(k, chain)| [(chain[0].ends()[0], k, false), (chain[chain.len() - 1].ends()[1], k, true)]);
    let mut ends = Vec::from_iter(ends.map(|(point, k, is_last)| (around(point).unwrap_or(0.), k, is_last)));
    ends.sort_by(|a, b| a.0.total_cmp(&b.0));
    let count = ends.len();
    let stretch = |k: usize| border(ends[k].0, ends[(k + 1) % count].0);

    // The evidence for the odd stretches over the even ones, from the surest down.
    let mut votes = [0.; 4];
    for (k, end) in ends.iter().enumerate() {
        let sign = if k % 2 == 1 { 1. } else { -1. };
        for pair in stretch(k).windows(2).filter(|pair| !near(pair[0], pair[1], NEAR)) {
            let is_covered = |seam: &Stroke| {
                let middle = scale(add(seam.ends()[0], seam.ends()[1]), 0.5);
                turn(pair[0], pair[1], middle) == 0. && dot(sub(middle, pair[0]), sub(middle, pair[1])) < 0.
            };
            votes[0] += sign * seams.iter().filter(|seam| is_covered(seam)).count() as f64;
            votes[1] += sign * f64::from(target.is_rim(pair[0], pair[1])) * if has_outer { -1. } else { 1. };
            votes[2] += sign * f64::from(!has_outer) * peak(sub(pair[1], pair[0]));
        }
        votes[3] += sign * f64::from(end.2);
    }
    let parity = usize::from(votes.into_iter().find(|vote| vote.abs() > NEAR).unwrap_or(0.) > 0.);

    let mut places = vec![[0; 2]; chains.len()];
    ends.iter().enumerate().for_each(|(k, end)| places[end.1][usize::from(end.2)] = k);
    let (mut chains, mut loops) = (Vec::from_iter(chains.into_iter().map(Some)), Vec::new());
    for mut k in (parity..count).step_by(2) {
        let mut strokes = Vec::new();
        while let (_, index, is_last) = ends[(k + 1) % count]
            && let Some(mut chain) = chains[index].take()
        {
            let lines = Vec::from_iter(stretch(k).windows(2).map(|pair| [pair[0], pair[1]]));
            strokes.extend(lines.into_iter().filter(|[a, b]| !near(*a, *b, 1e-6)).map(Stroke::line));
            if is_last {
                chain.reverse();
                chain.iter_mut().for_each(Stroke::reverse);
            }
            strokes.append(&mut chain);
            k = places[index][usize::from(!is_last)];
        }
        loops.extend((!strokes.is_empty()).then_some(strokes));
    }
    loops
}
