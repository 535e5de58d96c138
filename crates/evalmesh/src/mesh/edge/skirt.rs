//! Following a colour map along a border whose chords a neighbour must be able to predict.
//!
//! ```text
//!    \  |  /  \  |  /      The face gets the cuts that its colours need. A skirt of triangles joins them to the
//!   o-.__o_____o__.-o      chord, which is all that the neighbour sees. The skirt is no deeper than the chord's
//!   '---------------'      error, and has no area where the border is straight.
//! ```

use super::{Edges, Shared};
use crate::mesh::job::Job;
use crate::mesh::plan::COLOR_ERROR;
use crate::mesh::vector::{between, lerp, near};

/// A chord is halved at most this often. Colours that jump would never be followed.
const HALVINGS: u32 = 5;

impl Edges {
    /// Cuts the borders of faces that have colours, and lists the skirts' triangles.
    pub(super) fn follow_colors(&mut self, job: &Job<'_>) {
        for (edge, side) in job.topology.sides.iter().enumerate() {
            let panel = &job.topology.panels[side.panel];
            let face = &job.model.faces[panel.face];
            let is_border = side.edge == edge && !side.is_pole && side.path.border().is_some();
            let Some(map) = face.color.as_ref().filter(|_| is_border) else { continue };
            let color = |t: f64| {
                let [u, v] = panel.in_domain(face, side.path.at(t));
                map.point(u, v)
            };
            let shows = |from: f64, to: f64| {
                let blend = |share| between(color(from), color(to), share);
                [0.25, 0.5, 0.75]
                    .into_iter()
                    .all(|share| near(color(lerp(from, to, share)), blend(share), COLOR_ERROR))
            };
            let (mut stops, mut fans) = (vec![0.], Vec::new());
            for &end in self.cuts[edge].iter().chain(&[1.]) {
                let (first, mut pending) = (stops.len() - 1, vec![(end, 0)]);
                while let Some((to, depth)) = pending.pop() {
                    match stops[stops.len() - 1] {
                        from if depth == HALVINGS || shows(from, to) => stops.push(to),
                        from => pending.extend([(to, depth + 1), (from.midpoint(to), depth + 1)]),
                    }
                }
                fans.extend((first + 2..stops.len()).map(|last| [first, last, last - 1]));
            }
            let point = |stop: usize| match stop {
                0 => Shared::Corner(side.corners[0] as u32),
                _ if stop + 1 == stops.len() => Shared::Corner(side.corners[1] as u32),
                _ => Shared::Cut { edge: edge as u32, index: stop as u32 - 1 },
            };
            self.skirts.extend(fans.into_iter().filter(|_| side.uses == 1).map(|fan| fan.map(point)));
            self.cuts[edge] = stops[1..stops.len() - 1].to_vec();
        }
    }
}
