//! What can be counted without meshing.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};
use std::slice;

use evalmesh::mesh::Model;
use evalmesh::nurbs::Knots;

/// Totals over a model's faces and curves.
#[derive(Default)]
pub struct Census<'a> {
    pub orders: BTreeMap<Vec<usize>, usize>,
    pub rational: usize,
    /// The faces and curves of more than one piece, and the pieces of those.
    pub splines: usize,
    pub pieces: usize,
    pub trimmed: usize,
    pub loops: usize,
    pub holes: usize,
    pub control_points: usize,
    /// Of the control points that are not at infinity.
    pub bounds: Option<[[f64; 3]; 2]>,
    pub maps: BTreeSet<&'static str>,
    pub names: BTreeSet<&'a str>,
}

impl<'a> Census<'a> {
    pub fn of(model: &'a Model) -> Self {
        let mut census = Self::default();
        for face in &model.faces {
            census.add_net(face.surface.knots(), face.surface.is_rational(), face.surface.control_points());
            census.trimmed += usize::from(!face.loops.is_empty());
            census.loops += face.loops.len();
            census.holes += face.loops.iter().filter(|trim| trim.is_hole).count();
            census.add_labels(
                &face.name,
                [face.color.is_some(), face.texture.is_some(), face.normal.is_some()],
            );
        }
        for wire in &model.curves {
            census.add_net(
                slice::from_ref(wire.curve.knots()),
                wire.curve.is_rational(),
                wire.curve.control_points(),
            );
            census.add_labels(
                &wire.name,
                [wire.color.is_some(), wire.texture.is_some(), wire.normal.is_some()],
            );
        }
        census.names.extend(model.facets.groups.iter().filter_map(|group| group.name.as_deref()));
        census
    }

    fn add_net(
        &mut self,
        knots: &[Knots<f64>],
        rational: bool,
        points: impl ExactSizeIterator<Item = ([f64; 3], f64)>,
    ) {
        *self.orders.entry(knots.iter().map(Knots::order).collect()).or_default() += 1;
        if let pieces @ 2.. = knots.iter().map(Knots::pieces).product::<usize>() {
            self.splines += 1;
            self.pieces += pieces;
        }
        self.rational += usize::from(rational);
        self.control_points += points.len();
        for (point, _) in points.filter(|(point, _)| point.iter().all(|x| x.is_finite())) {
            let [low, high] = self.bounds.unwrap_or([point; 2]);
            self.bounds = Some([from_fn(|c| low[c].min(point[c])), from_fn(|c| high[c].max(point[c]))]);
        }
    }

    fn add_labels(&mut self, name: &'a Option<String>, maps: [bool; 3]) {
        self.names.extend(name.as_deref());
        self.maps.extend(
            ["color", "texture", "normal"].into_iter().zip(maps).filter_map(|(map, has)| has.then_some(map)),
        );
    }
}
