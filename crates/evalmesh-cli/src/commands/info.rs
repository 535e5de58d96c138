//! `evalmesh info`

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::slice;

use anyhow::Result;
use evalmesh::mesh::{Model, Unit};
use evalmesh::nurbs::Knots;
use serde_json::json;

use crate::console::{counted, list, numbers, row};
use crate::job;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// The model to read
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Vec<String>> {
    let document = Progress::during(|progress| job::read(&arguments.file, progress))?;
    let model = &document.model;
    let (census, unit) = (Census::of(model), model.unit.map(Unit::symbol));
    let orders = census
        .orders
        .iter()
        .map(|(orders, count)| (orders.iter().map(usize::to_string).collect::<Vec<_>>().join("x"), *count));
    if arguments.json {
        let summary = json!({
            "format": document.format.to_string(),
            "faces": model.faces.len(),
            "curves": model.curves.len(),
            "orders": orders.collect::<BTreeMap<_, _>>(),
            "rational": census.rational,
            "splines": census.splines,
            "pieces": census.pieces,
            "trimmed": census.trimmed,
            "loops": census.loops,
            "holes": census.holes,
            "control_points": census.control_points,
            "control_bounds": census.bounds,
            "unit": unit,
            "maps": census.maps,
            "names": census.names,
        });
        return Ok(vec![summary.to_string()]);
    }
    let unless_none =
        |count: usize, rest| if count == 0 { String::new() } else { format!("{count}, {rest}") };
    let loops = format!(
        "by {} and {}",
        counted(census.loops - census.holes, "outer loop"),
        counted(census.holes, "hole")
    );
    let rows = [
        ("format", document.format.to_string()),
        ("faces", model.faces.len().to_string()),
        ("curves", model.curves.len().to_string()),
        ("orders", list(orders.map(|(orders, count)| format!("{orders} ({count})")))),
        ("rational", census.rational.to_string()),
        (
            "splines",
            unless_none(census.splines, format!("of {} in all", counted(census.pieces, "Bézier piece"))),
        ),
        ("trimmed faces", unless_none(census.trimmed, loops)),
        ("control points", census.control_points.to_string()),
        (
            "control bounds",
            census.bounds.map_or(String::new(), |ends| ends.map(|end| numbers(&end)).join("  to  ")),
        ),
        ("unit", unit.unwrap_or("not stated").into()),
        ("maps", list(census.maps.iter().map(|map| map.to_string()))),
        ("names", list(census.names.iter().map(|name| format!("{name:?}")))),
    ];
    Ok(rows.iter().filter(|(_, value)| !value.is_empty()).map(|(label, value)| row(label, value)).collect())
}

/// Totals over a model's faces and curves.
#[derive(Default)]
struct Census<'a> {
    orders: BTreeMap<Vec<usize>, usize>,
    rational: usize,
    /// The faces and curves of more than one piece, and the pieces of those.
    splines: usize,
    pieces: usize,
    trimmed: usize,
    loops: usize,
    holes: usize,
    control_points: usize,
    /// Of the control points that are not at infinity.
    bounds: Option<[[f64; 3]; 2]>,
    maps: BTreeSet<&'static str>,
    names: BTreeSet<&'a str>,
}

impl<'a> Census<'a> {
    fn of(model: &'a Model) -> Self {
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
