//! `evalmesh mesh`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use evalmesh::mesh::{Mesh, Unit};
use evalmesh_io::{OutputFormat, WriteOptions};
use serde_json::json;

use crate::console::{self, counted};
use crate::job::{self, Input, Meshing};
use crate::values;

#[derive(clap::Args)]
pub struct Arguments {
    /// The model to read
    file: PathBuf,
    /// The mesh to write: .glb, .obj, .ply or .stl
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    meshing: Meshing,
    /// Convert to this unit from the one that the file states
    #[arg(long, value_name = "UNIT", value_parser = values::unit())]
    units: Option<Unit>,
    /// Print counts and times as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Vec<String>> {
    let Arguments { file, output, meshing, units, json } = arguments;
    let format = OutputFormat::from_path(output)?;
    job::check_output(file, output)?;
    meshing.run(|progress| {
        let start = Instant::now();
        let input = meshing.read(file, progress)?;
        let read = start.elapsed();

        let options =
            WriteOptions::default().with_up(meshing.up).with_source_unit(input.document.model.unit).with_unit(*units);
        let unit = options.output_unit(format).map_err(|error| error.in_file(file))?;

        let (mesh, meshing_time) = meshing.mesh(&input, progress)?;
        let meshed = start.elapsed();
        evalmesh_io::write_with_progress(output, &mesh, &options, &progress.step("writing"))?;
        let written = start.elapsed();
        if !format.holds_curves() && !mesh.polylines.is_empty() {
            let curves = counted(mesh.polylines.len(), "curve");
            progress.warn(format!(
                "{}: {format} cannot hold the model's {curves}; GLB, OBJ and PLY can",
                output.display()
            ));
        }

        Ok(vec![if *json {
            let ms = |time: Duration| time.as_micros() as f64 / 1e3;
            let summary = json!({
                "vertices": mesh.positions.len(),
                "triangles": mesh.triangles.len(),
                "open_edges": mesh.open_edges,
                "tolerance": mesh.tolerance,
                "closing_tolerance": mesh.closing_tolerance,
                "skipped": input.skipped(&mesh),
                "curves_left_out": input.curves_left_out + if format.holds_curves() { 0 } else { mesh.polylines.len() },
                "read_ms": ms(read),
                "mesh_ms": ms(meshing_time),
                "write_ms": ms(written - meshed),
            });
            summary.to_string()
        } else {
            let unit = unit.map_or("no unit stated".into(), |unit| format!("unit {}", unit.symbol()));
            let contents = contents(&input, &mesh, format);
            format!("{}: {contents}, {unit}, {}", output.display(), console::time(written))
        }])
    })
}

/// Such as "2,048 triangles, closed, within 0.05 mm".
fn contents(input: &Input<'_>, mesh: &Mesh, format: OutputFormat) -> String {
    let symbol = input.document.model.unit.map_or(String::new(), |unit| format!(" {}", unit.symbol()));
    let mut parts = vec![counted(mesh.triangles.len(), "triangle")];
    if !mesh.triangles.is_empty() {
        let open = counted(mesh.open_edges, "open edge");
        parts.push(match mesh.closing_tolerance {
            _ if mesh.open_edges == 0 => "closed".into(),
            // Rounding to three digits takes off half a per cent at most.
            Some(closing) => {
                format!("{open} (--tolerance {} would close gaps)", console::rounded(1.01 * closing))
            }
            None => open,
        });
    }
    match mesh.polylines.len() {
        0 => {}
        curves if format.holds_curves() => parts.push(counted(curves, "polyline")),
        curves => parts.push(counted(curves, "curve") + " left out"),
    }
    parts.extend(input.omissions(mesh));
    if let Some(tolerance) = mesh.tolerance {
        parts.push(format!("within {}{symbol}", console::rounded(tolerance)));
    }
    parts.join(", ")
}
