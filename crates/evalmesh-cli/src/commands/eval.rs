//! `evalmesh eval`

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use clap::error::ErrorKind;
use evalmesh::mesh::{Face, Model, Wire};
use evalmesh::nurbs::Surface;
use evalmesh_io::Document;
use serde_json::{Map, Value};

use crate::console::{counted, numbers, row};
use crate::job;
use crate::progress::Progress;
use crate::values::{self, Place};

#[derive(clap::Args)]
pub struct Arguments {
    /// The model to read
    file: PathBuf,
    /// The file's own parameters: one for a curve, two for a face
    #[arg(long, value_name = "U[,V]", value_parser = values::place, allow_hyphen_values = true)]
    at: Place,
    /// Which face, counting from 0 [default: 0]
    #[arg(long, value_name = "K", conflicts_with = "curve")]
    face: Option<usize>,
    /// Which curve, counting from 0 [default: 0]
    #[arg(long, value_name = "K")]
    curve: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// Each vector that may be printed, by name. Those of absent maps are `None`.
type Vectors = Vec<(&'static str, Option<Vec<f64>>)>;

pub fn run(arguments: &Arguments) -> Result<Vec<String>> {
    let misuse = |text: &str| clap::Error::raw(ErrorKind::ArgumentConflict, format!("{text}\n"));
    match (arguments.at, arguments.face, arguments.curve) {
        (Place::Curve(_), Some(_), _) => bail!(misuse("--face needs two parameters: --at U,V")),
        (Place::Face(..), _, Some(_)) => bail!(misuse("--curve needs one parameter: --at U")),
        _ => {}
    }
    let Document { model, unreadable, .. } =
        Progress::during(|progress| job::read(&arguments.file, progress))?;
    // Without them, the faces would not have the numbers that the user expects.
    unreadable.into_iter().try_for_each(Err)?;
    let index = arguments.face.or(arguments.curve).unwrap_or(0);
    let vectors = evaluate(&model, index, arguments.at);
    let vectors = vectors.map_err(|error| anyhow!("{}: {error}", arguments.file.display()))?;

    let present = vectors.into_iter().filter_map(|(key, vector)| Some((key, vector?)));
    Ok(if arguments.json {
        let object: Map<_, _> = present.map(|(key, vector)| (key.into(), vector.into())).collect();
        vec![Value::from(object).to_string()]
    } else {
        present.map(|(key, vector)| row(key, numbers(&vector))).collect()
    })
}

fn evaluate(model: &Model, index: usize, place: Place) -> Result<Vectors> {
    let (noun, vectors) = match place {
        Place::Face(u, v) => ("face", model.faces.get(index).map(|face| on_face(face, u, v))),
        Place::Curve(u) => ("curve", model.curves.get(index).map(|wire| on_curve(wire, u))),
    };
    let Some(vectors) = vectors else {
        let (faces, curves) = (counted(model.faces.len(), "face"), counted(model.curves.len(), "curve"));
        bail!(
            "there is no {noun} {index}: the file has {faces} (--at U,V) and {curves} (--at U), counted from 0"
        );
    };
    for (key, vector) in &vectors {
        ensure!(
            vector.iter().flatten().all(|x| x.is_finite()),
            "{noun} {index}: the {key} is not finite there"
        );
    }
    Ok(vectors)
}

/// The piece of a surface that a place belongs to. Evaluating the surface itself would first make them all.
fn piece<const N: usize>(surface: &Surface<f64, N>, place: [f64; 2]) -> Cow<'_, Surface<f64, N>> {
    let [u, v] = [0, 1].map(|axis| {
        let knots = &surface.knots()[axis];
        let piece = knots.piece_at(place[axis]);
        [knots.breaks()[piece], knots.breaks()[piece + 1]]
    });
    let piece = ([u, v] != surface.domain()).then(|| surface.within(u, v).ok()).flatten();
    piece.map_or(Cow::Borrowed(surface), Cow::Owned)
}

fn on_face(face: &Face, u: f64, v: f64) -> Vectors {
    let sample = piece(&face.surface, [u, v]).sample(u, v);
    vec![
        ("position", Some(sample.position.into())),
        ("normal", Some(sample.normal.into())),
        ("du", Some(sample.du.into())),
        ("dv", Some(sample.dv.into())),
        ("color", face.color.as_ref().map(|map| piece(map, [u, v]).point(u, v).into())),
        ("texture", face.texture.as_ref().map(|map| piece(map, [u, v]).point(u, v).into())),
        ("mapped_normal", face.normal.as_ref().map(|map| piece(map, [u, v]).point(u, v).into())),
    ]
}

fn on_curve(wire: &Wire, u: f64) -> Vectors {
    vec![
        ("position", Some(wire.curve.point(u).into())),
        ("du", Some(wire.curve.derivative(u).into())),
        ("color", wire.color.as_ref().map(|map| map.point(u).into())),
        ("texture", wire.texture.as_ref().map(|map| map.point(u).into())),
        ("mapped_normal", wire.normal.as_ref().map(|map| map.point(u).into())),
    ]
}
