//! Splitting a side where another ends on it, so that edges run from corner to corner.

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::{Side, Topology, Track};
use crate::mesh::panel::Path;
use crate::mesh::vector::{Vector, dot, near, stray_squared, sub, unit};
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

impl Topology<'_> {
    /// Gives the loops of one panel a common corner wherever one has a corner on another.
    pub(super) fn split_where_loops_touch(&mut self) {
        let panels = self.sides.chunk_by(|a, b| a.panel == b.panel);
        let trimmed = panels.filter(|sides| !self.panels[sides[0].panel].is_rectangle && sides.len() > 1);
        let (mut cuts, mut same) = (Vec::new(), Vec::new());
        for sides in trimmed {
            let mut starts = Vec::from_iter(sides.iter().map(|side| (side.path.ends[0], side.corners[0])));
            starts.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
            for side in sides {
                let ([low, high], ends, mut track) = (side.path.hull(), side.path.ends, None);
                let later = &starts[starts.partition_point(|start| start.0[0] < low[0] - SAME_PLACE)..];
                for &(place, corner) in later.iter().take_while(|start| start.0[0] <= high[0] + SAME_PLACE) {
                    if let Some(end) = (0..2).find(|&end| near(ends[end], place, SAME_PLACE)) {
                        same.push([side.corners[end], corner]);
                    } else if (low[1] - SAME_PLACE..=high[1] + SAME_PLACE).contains(&place[1]) {
                        let t = side.path.nearest(place, track.get_or_insert_with(|| side.path.polygon()));
                        cuts.extend(
                            t.filter(|&t| near(side.path.at(t), place, SAME_PLACE))
                                .map(|t| (side.edge, t, corner)),
                        );
                    }
                }
            }
        }
        same.into_iter().for_each(|[a, b]| self.corners.join(a, b));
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
            let (point, margin) = (self.sides[other].ends()[end], gap + 16. * self.rounding([side, other]));
            self.may_meet([side, other])
                && !self.sides[side].ends().iter().any(|&own| near(own, point, margin))
                && dot(self.direction(side, t), self.direction(other, end as f64)).abs() > PARALLEL
        });
        let cuts = Vec::from_iter(touches.iter().map(|touch| (touch.side, touch.t, self.corners.add())));
        self.cut(cuts, gap);
        !touches.is_empty()
    }

    fn direction(&self, side: usize, t: f64) -> Vector {
        let (Side { panel, path, .. }, mut points) = (&self.sides[side], [[0.; 3]; 2]);
        self.panels[*panel].trace(path, &[(t - 1e-3).max(0.), (t + 1e-3).min(1.)], &mut points);
        unit(sub(points[1], points[0])).unwrap_or_default()
    }

    /// Where the ends of some sides lie on others of them.
    fn touches(&self, sides: &[usize], gap: f64) -> Vec<Touch> {
        let ends = sides
            .iter()
            .flat_map(|&side| [0, 1].map(|end| GeomWithData::new(self.sides[side].ends()[end], [side, end])));
        let ends = RTree::bulk_load(ends.collect());
        let found = work::map(sides, 256, &mut (), |(), &side| {
            let track = self.track(side);
            let (mut touches, reach) = (Vec::new(), track.bow() + gap + 16. * self.rounding([side; 2]));
            for end in track.beside(&ends, gap + 16. * self.rounding([side; 2])) {
                let (point, by) = (*end.geom(), end.data);
                if stray_squared(point, self.sides[side].ends()) <= reach * reach
                    && !self.sides[side].ends().contains(&point)
                {
                    let (t, distance) = track.nearest(point);
                    let is_near = distance <= gap + 16. * self.rounding([side, by[0]]);
                    touches.extend(is_near.then_some(Touch { side, t, by }));
                }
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
        for (k, ends) in stops.windows(2).enumerate() {
            let index = if k == 0 { side } else { self.sides.len() };
            let part = Side::new(
                &self.panels,
                panel,
                path.part(ends[0].0, ends[1].0),
                [ends[0].1, ends[1].1],
                index,
            );
            if k == 0 { self.sides[side] = part } else { self.sides.push(part) }
        }
    }
}
