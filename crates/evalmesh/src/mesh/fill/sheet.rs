//! One panel's mesh while it is being made.

use super::judge::Triangle;
use crate::bezier::Output;
use crate::mesh::edge::{Edges, Shared};
use crate::mesh::panel::{FITS, Panel, clamped, inside};
use crate::mesh::plan::Rows;
use crate::mesh::topology::Topology;
use crate::mesh::vector::{Uv, Vector, dot, larger, near, sub};

/// Vertices that are the same point of the model, and this near in (u, v), are one vertex.
const SAME_PLACE: f64 = 1e-6;

/// A segment of the boundary. The panel lies on its left.
pub struct Segment {
    pub ends: [u32; 2],
    pub side: usize,
    /// The side's parameters at the ends.
    pub ts: [f64; 2],
}

#[derive(Default)]
pub struct Sheet {
    pub uv: Vec<Uv>,
    pub positions: Vec<Vector>,
    pub normals: Vec<Vector>,
    /// What each vertex of the boundary is in the model. Those vertices come first.
    pub shared: Vec<Shared>,
    /// For each of them, the parameter that is constant along the pole that it is on. Empty if there is no pole.
    poles: Vec<Option<u8>>,
    /// Whether two of its sides are the same pole.
    pub is_pinched: bool,
    /// In the order of their first ends.
    pub segments: Vec<Segment>,
    pub triangles: Vec<Triangle>,
    /// Pairs of points that the panel must not join, as another does. Each is in order, and so is the list.
    pub banned: Vec<[Shared; 2]>,
    /// The reciprocal of the panel's size.
    pub per_size: f64,
    order: Vec<u32>,
    cuts: Vec<(f64, Shared)>,
}

impl Sheet {
    /// Starts again with a panel's boundary. That of a rectangle is in order from the origin.
    pub fn start(&mut self, topology: &Topology<'_>, edges: &Edges, sides: &[u32], rows: &Rows) {
        let panel = &topology.panels[topology.sides[sides[0] as usize].panel];
        self.per_size = 1. / panel.size;
        self.uv.clear();
        self.shared.clear();
        self.poles.clear();
        self.segments.clear();
        self.triangles.clear();
        self.order.clear();
        self.order.extend(sides);
        if panel.is_rectangle {
            let around = |&side: &u32| match topology.sides[side as usize].path.ends[0] {
                [u, v] if v == 0. || u == 1. => u + v,
                [u, v] => 4. - u - v,
            };
            self.order.sort_by(|a, b| around(a).total_cmp(&around(b)));
        }

        for &index in &self.order {
            let (index, side) = (index as usize, &topology.sides[index as usize]);
            let [start, end] = side.corners.map(|corner| Shared::Corner(corner as u32));
            self.cuts.clear();
            self.cuts.push((0., start));
            match side.is_pole {
                true => self
                    .cuts
                    .extend(pole_cuts(topology, edges, sides, index, rows).into_iter().map(|t| (t, start))),
                false => self.cuts.extend(edges.cuts(topology, index)),
            }
            self.cuts.push((1., end));
            let first = self.uv.len() as u32;
            let segment = |(k, pair): (u32, &[(f64, Shared)])| Segment {
                ends: [k, k + 1],
                side: index,
                ts: [pair[0].0, pair[1].0],
            };
            self.segments.extend((first..).zip(self.cuts.windows(2)).map(segment));
            // Around a rectangle, each side's end is the next one's start.
            let cuts = &self.cuts[..self.cuts.len() - usize::from(panel.is_rectangle)];
            self.uv.extend(cuts.iter().map(|&(t, _)| [t, 0.]));
            side.path.place(&mut self.uv[first as usize..]);
            self.shared.extend(cuts.iter().map(|cut| cut.1));
        }
        self.uv.iter_mut().for_each(|uv| *uv = clamped(*uv));
        match self.segments.last_mut() {
            Some(last) if panel.is_rectangle => last.ends[1] = 0,
            _ => self.merge(topology),
        }
        for segment in self.segments.iter().filter(|segment| topology.sides[segment.side].is_pole) {
            self.poles.resize(self.shared.len(), None);
            let [a, b] = segment.ends.map(|end| self.uv[end as usize]);
            let axis = u8::from((a[0] - b[0]).abs() > (a[1] - b[1]).abs());
            segment.ends.iter().for_each(|&end| self.poles[end as usize] = Some(axis));
        }
        self.is_pinched = self.has_poles() && !panel.is_rectangle && {
            let poles = sides.iter().map(|&side| &topology.sides[side as usize]).filter(|side| side.is_pole);
            let mut corners = Vec::from_iter(poles.map(|side| side.corners[0]));
            corners.sort_unstable();
            corners.windows(2).any(|pair| pair[0] == pair[1])
        };
    }

    /// Makes one vertex of those that are in the same place.
    fn merge(&mut self, topology: &Topology<'_>) {
        // Only corners can be, unless two sides run along one edge.
        self.order.iter_mut().for_each(|side| *side = topology.sides[*side as usize].edge as u32);
        self.order.sort_unstable();
        let has_twins = self.order.windows(2).any(|pair| pair[0] == pair[1]);
        // Starts come first and so are kept, which leaves the segments in order.
        let starts = self.segments.iter().filter(|segment| {
            has_twins || matches!(self.shared[segment.ends[0] as usize], Shared::Corner(_))
        });
        let ends = self.segments.iter().filter(|segment| segment.ts[1] == 1.).map(|segment| segment.ends[1]);
        let mut order =
            Vec::from_iter(starts.map(|segment| segment.ends[0]).chain(ends).map(|vertex| vertex as usize));
        order.sort_by(|&a, &b| {
            self.shared[a]
                .cmp(&self.shared[b])
                .then((self.uv[a][0] + 0.7 * self.uv[a][1]).total_cmp(&(self.uv[b][0] + 0.7 * self.uv[b][1])))
        });
        let mut kept = Vec::from_iter(0..self.shared.len() as u32);
        for pair in order.windows(2) {
            if self.shared[pair[0]] == self.shared[pair[1]]
                && near(self.uv[pair[0]], self.uv[pair[1]], SAME_PLACE)
            {
                kept[pair[1]] = kept[pair[0]];
            }
        }
        self.segments
            .iter_mut()
            .for_each(|segment| segment.ends = segment.ends.map(|end| kept[end as usize]));
        self.segments.sort_by_key(|segment| segment.ends[0]);
    }

    pub fn evaluate(&mut self, panel: &Panel<'_>) {
        self.positions.resize(self.uv.len(), [0.; 3]);
        self.normals.resize(self.uv.len(), [0.; 3]);
        let output = Output::new().positions(&mut self.positions).normals(&mut self.normals);
        panel.surface.get().eval_points(&self.uv, output).expect(FITS);
    }

    /// Adds a vertex to a sheet that has been evaluated.
    pub fn add(&mut self, panel: &Panel<'_>, [u, v]: Uv) -> u32 {
        let sample = panel.surface.get().sample(u, v);
        self.uv.push([u, v]);
        self.positions.push(sample.position);
        self.normals.push(sample.normal);
        self.uv.len() as u32 - 1
    }

    /// The segment between two vertices, either way round.
    pub fn segment(&self, [a, b]: [u32; 2]) -> Option<&Segment> {
        [[a, b], [b, a]].into_iter().find_map(|ends| {
            let later = &self.segments[self.segments.partition_point(|segment| segment.ends[0] < ends[0])..];
            later.iter().take_while(|segment| segment.ends[0] == ends[0]).find(|segment| segment.ends == ends)
        })
    }

    /// A vertex's position and normal.
    #[inline(always)]
    pub fn vertex(&self, vertex: u32) -> (Vector, Vector) {
        (self.positions[vertex as usize], self.normals[vertex as usize])
    }

    /// A vertex's (u, v), as the start of a line to `end`. All of a pole is one point, so that is the nearest of it.
    #[inline]
    pub fn start_towards(&self, vertex: u32, mut end: Uv) -> Uv {
        let uv = self.uv[vertex as usize];
        let Some(axis) = self.pole(vertex).map(usize::from) else { return uv };
        end[axis] = uv[axis];
        end
    }

    #[inline(always)]
    pub fn has_poles(&self) -> bool {
        !self.poles.is_empty()
    }

    /// If a vertex is on a pole, the parameter that is constant along that.
    #[inline]
    pub fn pole(&self, vertex: u32) -> Option<u8> {
        *self.poles.get(vertex as usize)?
    }

    /// What the ends of an edge are in the model, in order, if both are on the boundary.
    #[inline(always)]
    pub fn shared_ends(&self, [a, b]: [u32; 2]) -> Option<[Shared; 2]> {
        let (&a, &b) = (self.shared.get(a as usize)?, self.shared.get(b as usize)?);
        Some([a.min(b), a.max(b)])
    }

    /// Whether two of its corners are on one pole.
    #[inline(always)]
    pub fn is_collapsed(&self, [a, b, c]: Triangle) -> bool {
        let meet = |a: u32, b: u32| {
            self.pole(a).is_some()
                && self.pole(b).is_some()
                && self.shared[a as usize] == self.shared[b as usize]
        };
        self.has_poles() && (meet(a, b) || meet(b, c) || meet(c, a))
    }

    /// Whether an edge joins two points that it must not.
    pub fn is_banned(&self, edge: [u32; 2]) -> bool {
        let is_listed = |ends| self.banned.binary_search(&ends).is_ok();
        !self.banned.is_empty()
            && self.shared_ends(edge).is_some_and(is_listed)
            && self.segment(edge).is_none()
    }

    /// Roughly how far the surface is from an edge, by the normals at its ends.
    #[inline(always)]
    pub fn sag(&self, [a, b]: [u32; 2]) -> f64 {
        let ((p, m), (q, n)) = (self.vertex(a), self.vertex(b));
        let (rise, fall) = (dot(sub(p, q), m), dot(sub(q, p), n));
        (rise + fall).abs() / 8. + (rise - fall).abs() / 32.
    }
}

/// The values of a parameter, strictly between 0 and 1, at which some sides are cut or end. Close ones count once.
pub fn cut_places(topology: &Topology<'_>, edges: &Edges, sides: &[u32], axis: usize) -> Vec<f64> {
    let mut places = vec![0., 1.];
    for &side in sides {
        let path = &topology.sides[side as usize].path;
        places.extend(
            edges.cuts(topology, side as usize).map(|(t, _)| path.at(t)[axis]).chain([path.ends[1][axis]]),
        );
    }
    places.sort_by(f64::total_cmp);
    let close = larger(2. * SAME_PLACE, 0.03 / places.len() as f64);
    places.retain(|place| (close..1. - close).contains(place));
    places.dedup_by(|a, b| *a - *b < close);
    places
}

/// A pole is cut in line with the vertices next to it, so that each of its triangles gets a normal of its own.
fn pole_cuts(topology: &Topology<'_>, edges: &Edges, sides: &[u32], pole: usize, rows: &Rows) -> Vec<f64> {
    let path = &topology.sides[pole].path;
    let Some(axis) = path.constant_axis() else { return Vec::new() };
    let opposite =
        if rows.places.is_empty() { cut_places(topology, edges, sides, 1 - axis) } else { Vec::new() };
    let places = match rows.places.len() {
        0 => &opposite,
        _ if axis != rows.axis => &rows.places,
        count => &rows.points[rows.range(if path.ends[0][axis] < 0.5 { 0 } else { count - 1 })],
    };
    let [from, to] = path.ends.map(|end| end[1 - axis]);
    let margin = (2. * SAME_PLACE).copysign(to - from);
    let mut cuts =
        Vec::from_iter(inside(places, from + margin, to - margin).iter().map(|x| (x - from) / (to - from)));
    cuts.retain(|t| 0. < *t && *t < 1.);
    cuts.sort_by(f64::total_cmp);
    cuts
}
