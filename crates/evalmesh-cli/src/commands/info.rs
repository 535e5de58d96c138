//! `evalmesh info`

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::slice;

use anyhow::Result;
use evalmesh::mesh::{Length, Model, Options, Unit};
use evalmesh::nurbs::Knots;
use evalmesh_io::Document;
use serde_json::json;

use crate::console::{counted, list, numbers, row};
use crate::job;
use crate::progress::Progress;

/// The most triangles that are spent on measuring a model finely.
const FINE_TRIANGLES: u64 = 500_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The model to read
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Vec<String>> {
    let (document, Extent { bounds, faults }) = Progress::during(|progress| {
        let mut document = job::read(&arguments.file, progress)?;
        let extent = Extent::of(&mut document, progress);
        anyhow::Ok((document, extent))
    })?;
    let bad = Vec::from_iter(document.unreadable.iter().map(ToString::to_string).chain(faults));
    let model = &document.model;
    let (census, unit) = (Census::of(model), model.unit.map(Unit::symbol));
    let orders = |less: usize| {
        let label = move |orders: &[usize]| {
            Vec::from_iter(orders.iter().map(|order| (order - less).to_string())).join("x")
        };
        census.orders.iter().map(move |(orders, &count)| (label(orders), count))
    };
    if arguments.json {
        let summary = json!({
            "format": document.format.to_string(),
            "faces": model.faces.len(),
            "curves": model.curves.len(),
            "polygon_triangles": model.facets.len(),
            "bounds": bounds.map(|[low, high, _]| [low, high]),
            "size": bounds.map(|[.., size]| size),
            "degrees": orders(1).collect::<BTreeMap<_, _>>(),
            "orders": orders(0).collect::<BTreeMap<_, _>>(),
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
            "ignored": BTreeMap::from_iter(document.ignored.iter().cloned()),
            "bad": bad,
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
    let span = |bounds: Option<[[f64; 3]; 2]>| {
        bounds.map_or(String::new(), |ends| ends.map(|end| numbers(&end)).join("  to  "))
    };
    let ignored = document.ignored.iter().map(|(kind, count)| format!("{kind} ({count})"));
    let rows = [
        ("format", document.format.to_string()),
        ("unit", unit.unwrap_or("not stated").into()),
        ("size", bounds.map_or(String::new(), |[.., size]| numbers(&size).replace(' ', " x "))),
        ("bounds", span(bounds.map(|[low, high, _]| [low, high]))),
        ("faces", model.faces.len().to_string()),
        ("curves", model.curves.len().to_string()),
        (
            "polygons",
            if model.facets.is_empty() { String::new() } else { counted(model.facets.len(), "triangle") },
        ),
        ("degrees", list(orders(1).map(|(degrees, count)| format!("{degrees} ({count})")))),
        ("rational", census.rational.to_string()),
        (
            "splines",
            unless_none(census.splines, format!("of {} in all", counted(census.pieces, "Bézier piece"))),
        ),
        ("trimmed faces", unless_none(census.trimmed, loops)),
        ("control points", census.control_points.to_string()),
        ("control bounds", span(census.bounds)),
        ("maps", list(census.maps.iter().map(|map| map.to_string()))),
        ("names", list(census.names.iter().map(|name| format!("{name:?}")))),
        ("ignored", Vec::from_iter(ignored).join(", ")),
    ];
    let rows = rows.into_iter().chain(bad.into_iter().map(|cause| ("bad", cause)));
    Ok(rows.filter(|(_, value)| !value.is_empty()).map(|(label, value)| row(label, value)).collect())
}

/// What only a mesh can tell.
struct Extent {
    /// The least and the greatest coordinates, and their differences.
    bounds: Option<[[f64; 3]; 3]>,
    faults: Vec<String>,
}

impl Extent {
    /// Of what `mesh` would write. A small model is measured ten times as finely as it would be meshed.
    fn of(document: &mut Document, progress: &Progress) -> Self {
        let model = &mut document.model;
        let curves = model.take_stray_curves();
        let usual = Options::default().skipping_bad_faces(true);
        let limit = FINE_TRIANGLES + model.facets.len() as u64;
        let fine = usual.clone().with_tolerance(Length::Relative(1e-4)).with_max_triangles(limit);
        let report = progress.step("measuring");
        let mesh = model.mesh_with_progress(&fine, &report).ok().filter(|mesh| mesh.skipped.is_empty());
        let mesh = mesh.map_or_else(|| model.mesh_with_progress(&usual, &report), Ok);
        model.curves.extend(curves);
        let mesh = match mesh {
            Ok(mesh) => mesh,
            Err(error) => {
                return Self { bounds: None, faults: vec![evalmesh_io::explain(&document.origins, &error)] };
            }
        };

        // Digits below the tolerance mean nothing.
        let step = mesh.tolerance.map(|tolerance| tolerance.log10().round());
        let round = |x: f64| {
            let rounded =
                step.and_then(|step| format!("{}e{step}", (x / 10f64.powf(step)).round()).parse().ok());
            rounded.unwrap_or(x) + 0.
        };
        let bounds =
            mesh.bounds().map(|[low, high]| [low, high, from_fn(|c| high[c] - low[c])].map(|v| v.map(round)));
        let faults = mesh
            .skipped
            .iter()
            .map(|(part, fault)| format!("{}: {fault}", evalmesh_io::describe(&document.origins, part)));
        Self { bounds, faults: faults.collect() }
    }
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
