//! `evalmesh info`

mod census;
mod extent;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use evalmesh::mesh::Unit;
use evalmesh_io::report::list;
use serde_json::json;

use self::census::Census;
use self::extent::{Bounds, Extent};
use crate::console::{counted, numbers, row};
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
    let (document, Extent { bounds, faults }) = Progress::during(|progress| {
        let mut document = job::read(&arguments.file, progress)?;
        let extent = Extent::of(&mut document, progress);
        anyhow::Ok((document, extent))
    })?;
    let bad = Vec::from_iter(document.unreadable.iter().map(ToString::to_string).chain(faults));
    let model = &document.model;
    let (census, unit) = (Census::of(model), model.unit.map(Unit::symbol));
    let control_bounds = census.bounds.map(|ends| Bounds::rounded(ends, None));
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
            "bounds": bounds.map(|bounds| bounds.ends),
            "size": bounds.map(|bounds| bounds.size),
            "degrees": orders(1).collect::<BTreeMap<_, _>>(),
            "orders": orders(0).collect::<BTreeMap<_, _>>(),
            "rational": census.rational,
            "splines": census.splines,
            "pieces": census.pieces,
            "trimmed": census.trimmed,
            "loops": census.loops,
            "holes": census.holes,
            "control_points": census.control_points,
            "control_bounds": control_bounds.map(|bounds| bounds.ends),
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
    let span = |bounds: Option<Bounds>| {
        bounds.map_or(String::new(), |bounds| bounds.ends.map(|end| numbers(&end)).join("  to  "))
    };
    let ignored = document.ignored.iter().map(|(kind, count)| format!("{kind} ({count})"));
    let rows = [
        ("format", document.format.to_string()),
        ("unit", unit.unwrap_or("not stated").into()),
        ("size", bounds.map_or(String::new(), |bounds| numbers(&bounds.size).replace(' ', " x "))),
        ("bounds", span(bounds)),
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
        ("control bounds", span(control_bounds)),
        ("maps", list(census.maps.iter().map(|map| map.to_string()))),
        ("names", list(census.names.iter().map(|name| format!("{name:?}")))),
        ("ignored", Vec::from_iter(ignored).join(", ")),
    ];
    let rows = rows.into_iter().chain(bad.into_iter().map(|cause| ("bad", cause)));
    Ok(rows.filter(|(_, value)| !value.is_empty()).map(|(label, value)| row(label, value)).collect())
}
