//! Splitting a side where another ends on it, so that edges run from corner to corner.

use super::sew::BETWEEN;
use super::{Marker, Side, Topology, Track};
use crate::mesh::nearby::Nearby;
use crate::mesh::panel::Path;
use crate::mesh::vector::{Uv, Vector, dot, length, near, sub, unit};
use crate::mesh::work;

/// One side runs along another if the cosine of the angle between them is greater than this.
const PARALLEL: f64 = 0.9;
/// Corners of one panel this near in (u, v) are one.
const SAME_PLACE: f64 = 1e-7;

/// A side's end, on another side.
struct Touch {
    side: usize,
    t: f64,
    /// The side that ends there, and which end.
    by: [usize; 2],
}

/// Where a panel's boundary turns.
#[derive(Clone, Copy)]
enum Turn {
    Corner(usize),
    /// Slightly, at this parameter of a side that is a polyline.
    Joint(usize, f64),
}

/// The parameter at which a path passes through a place, between two neighbouring marks.
///
/// At a mark, it is exactly that mark's. So all who find the place agree, and no scrap is left between their cuts.
fn passing(path: &Path<'_>, marks: &[(f64, Uv)], place: Uv) -> Option<f64> {
    let is_there = |point| near(point, place, SAME_PLACE);
    let mark = marks.iter().find(|mark| is_there(mark.1)).map(|mark| mark.0);
    mark.or_else(|| path.nearest(place, marks).filter(|&t| is_there(path.at(t))))
}

impl Topology<'_> {
    /// Gives the loops of one panel a common corner wherever one turns on another.
    pub(super) fn split_where_loops_touch(&mut self) {
        let panels = self.sides.chunk_by(|a, b| a.panel == b.panel);
        let trimmed = panels.filter(|sides| !self.panels[sides[0].panel].is_rectangle && sides.len() > 1);
        let (mut cuts, corners) = (Vec::new(), &mut self.corners);
        for sides in trimmed {
            let polygons = Vec::from_iter(sides.iter().map(|side| side.path.polygon()));
            let mut turns =
                Vec::from_iter(sides.iter().map(|side| (side.path.ends[0], Turn::Corner(side.corners[0]))));
            for (side, polygon) in sides.iter().zip(&polygons).filter(|(side, _)| side.path.order() == 2) {
                turns.extend(
                    polygon[1..polygon.len() - 1].iter().map(|&(t, at)| (at, Turn::Joint(side.edge, t))),
                );
            }
            let turns = Nearby::new(turns);
            for (side, polygon) in sides.iter().zip(&polygons) {
                for pair in polygon.windows(2) {
                    let (path, chord) = (&side.path, [pair[0].1, pair[1].1]);
                    let bulge = if path.order() > 2 { length(sub(chord[1], chord[0])) / 4. } else { 0. };
                    turns.along(chord, bulge + 2. * SAME_PLACE, |place, &turn| {
                        let end = (0..2).find(|&end| near(path.ends[end], place, SAME_PLACE));
                        let found = || passing(path, pair, place);
                        let is_own = |other, at| other == side.edge && pair.iter().any(|mark| mark.0 == at);
                        match (turn, end) {
                            (Turn::Corner(corner), Some(end)) => corners.join(side.corners[end], corner),
                            (Turn::Corner(corner), None) => {
                                cuts.extend(found().map(|t| (side.edge, t, corner)))
                            }
                            (Turn::Joint(other, at), None) if !is_own(other, at) => {
                                if let Some(t) = found() {
                                    let corner = corners.add();
                                    cuts.extend([(side.edge, t, corner), (other, at, corner)]);
                                }
                            }
                            (Turn::Joint(..), _) => {}
                        }
                    });
                }
            }
        }
        self.cut(cuts, 0.);
    }

    /// Joins the corners that a face has on one pole, which its loops may reach more than once.
    pub(super) fn join_along_poles(&mut self) {
        let mut found = Vec::new();
        for side in self.sides.iter().filter(|side| !self.panels[side.panel].is_rectangle) {
            let (panel, start) = (&self.panels[side.panel], side.path.ends[0]);
            for axis in (0..2).filter(|&axis| [0., 1.].contains(&panel.in_face(start)[axis])) {
                found.push(((panel.face, axis, start[axis] > 0.5), side));
            }
        }
        found.sort_by_key(|found| found.0);
        for found in found.chunk_by(|a, b| a.0 == b.0) {
            let ((_, axis, is_upper), first) = found[0];
            let is_on_pole = |side: &Side<'_>| {
                let (panel, at) = (&self.panels[side.panel], f64::from(is_upper));
                let border = Path::straight([0., 1.].map(|x| if axis == 0 { [at, x] } else { [x, at] }));
                near(side.marks[0], first.marks[0], panel.rounding)
                    && Track::new(panel, &border).size() <= panel.rounding
            };
            let others =
                || found.iter().map(|found| found.1).filter(|side| side.corners[0] != first.corners[0]);
            if others().next().is_some() && others().all(is_on_pole) && is_on_pole(first) {
                others().for_each(|side| self.corners.join(first.corners[0], side.corners[0]));
            }
        }
    }

    /// Splits open sides where other open sides leave them, and says whether there were any.
    pub(super) fn split_where_others_end(&mut self, gap: f64) -> bool {
        let mut touches = self.touches(&self.open_sides(), gap);
        touches.retain(|&Touch { side, t, by: [other, end] }| {
            dot(self.direction(side, t), self.direction(other, end as f64)).abs() > PARALLEL
        });
        let cuts = Vec::from_iter(touches.iter().map(|touch| (touch.side, touch.t, self.corners.add())));
        self.cut(cuts, gap);
        !touches.is_empty()
    }

    fn direction(&self, side: usize, t: f64) -> Vector {
        unit(sub(self.point(side, (t + 1e-3).min(1.)), self.point(side, (t - 1e-3).max(0.))))
            .unwrap_or_default()
    }

    /// Where the ends of some sides lie on others of them, away from their ends.
    fn touches(&self, sides: &[usize], gap: f64) -> Vec<Touch> {
        let ends =
            sides.iter().flat_map(|&side| [0, 1].map(|end| (self.sides[side].ends()[end], [side, end])));
        let ends = Nearby::new(ends.collect());
        let found = work::map(sides, 256, &mut (), |(), &side| {
            let (track, mut touches) = (self.track(side), Vec::new());
            for by in track.beside(&ends, gap + 16. * self.rounding([side; 2])) {
                let (pair, point) = ([side, by[0]], self.sides[by[0]].ends()[by[1]]);
                let noise = 16. * self.rounding(pair);
                if !self.may_meet(pair)
                    || self.sides[side].ends().iter().any(|&own| near(own, point, gap + noise))
                {
                    continue;
                }
                let (t, distance) = track.nearest(point);
                // The far side of a thin face or a narrow hole will not be sewn to this one.
                let is_beside = |middle| length(sub(middle, point)) <= BETWEEN * distance;
                let is_across = || {
                    distance > self.hairline(pair)
                        && self.halfway(pair, [t, by[1] as f64]).is_some_and(is_beside)
                };
                touches.extend((distance <= gap + noise && !is_across()).then_some(Touch { side, t, by }));
            }
            touches
        });
        found.into_iter().flatten().collect()
    }

    /// Splits sides at parameters, with the given corners there. Cuts within the gap of each other are one.
    fn cut(&mut self, mut cuts: Vec<(usize, f64, usize)>, gap: f64) {
        cuts.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for cuts in cuts.chunk_by(|a, b| a.0 == b.0) {
            let (side, ts) = (cuts[0].0, Vec::from_iter(cuts.iter().map(|cut| cut.1)));
            let (points, margin) = (self.track(side).at(&ts), gap + 16. * self.rounding([side; 2]));
            let (mut kept, mut last) = (vec![(cuts[0].1, cuts[0].2)], 0);
            for (k, &(_, t, corner)) in cuts.iter().enumerate() {
                if near(points[k], points[last], margin) {
                    self.corners.join(cuts[last].2, corner);
                } else {
                    kept.push((t, corner));
                    last = k;
                }
            }
            kept.retain(|&(t, _)| 0. < t && t < 1.);
            self.split(side, &kept);
        }
    }

    /// Splits an open side at ascending parameters, with the given corners there.
    pub(super) fn split(&mut self, side: usize, cuts: &[(f64, usize)]) {
        let Side { panel, ref path, corners: [start, end], .. } = self.sides[side];
        let (path, stops) = (path.clone(), [&[(0., start)], cuts, &[(1., end)]].concat());
        let (parts, mut marker) =
            (Vec::from_iter(stops.windows(2).map(|ends| path.part(ends[0].0, ends[1].0))), Marker::default());
        marker.mark(&self.panels[panel], &parts);
        for (k, (path, marks)) in parts.into_iter().zip(marker.marks).enumerate() {
            let index = if k == 0 { side } else { self.sides.len() };
            let part = Side::new(panel, path, marks, [stops[k].1, stops[k + 1].1], index);
            if k == 0 { self.sides[side] = part } else { self.sides.push(part) }
        }
    }
}
