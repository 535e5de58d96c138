//! Our own format, which `docs/formats.md` describes.

mod net;
mod source;

use evalmesh::mesh::{Face, Model, Unit, Wire};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use self::net::{Net, Shape, Target};
use self::source::{Source, locate, strip_comments};
use super::check_elements;
use crate::error::quote;
use crate::{Error, ErrorKind, Warning};

const VERSION: u64 = 1;

const VERTEX: Target = Target { key: "vertex", components: &[3], spelling: "[x, y, z]", takes_weights: true };
const NORMAL: Target = Target { key: "normal", takes_weights: false, ..VERTEX };
const COLOR: Target =
    Target { key: "color", components: &[3, 4], spelling: "[r, g, b] or [r, g, b, a]", ..NORMAL };
const TEXTURE: Target =
    Target { key: "texture", components: &[1, 2, 3, 4], spelling: "[s] to [s, t, r, q]", ..NORMAL };
const INDEX: Target = Target { key: "index", components: &[1], spelling: "[index]", ..NORMAL };

/// The keys that say what a file is, which are read first so that the others are judged by the right rules.
#[derive(Deserialize)]
struct Header<'a> {
    #[serde(borrow)]
    evalmesh: Option<&'a RawValue>,
    asset: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a> {
    #[serde(borrow)]
    evalmesh: &'a RawValue,
    unit: Option<String>,
    #[serde(default, borrow)]
    faces: Vec<Element<'a>>,
    #[serde(default, borrow)]
    curves: Vec<Element<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a face or curve such as {\"vertex\": {…}}")]
struct Element<'a> {
    name: Option<String>,
    #[serde(borrow)]
    vertex: &'a RawValue,
    normal: Option<&'a RawValue>,
    color: Option<&'a RawValue>,
    texture: Option<&'a RawValue>,
    index: Option<&'a RawValue>,
}

/// `misencoded` says that some bytes were not text, and were replaced. That is harmless only in comments.
pub fn parse(text: &str, misencoded: bool, warnings: &mut Vec<Warning>) -> Result<Model, Error> {
    let text = strip_comments(text)?;
    let source = Source(&text);
    if misencoded && let Some(offset) = text.find(char::REPLACEMENT_CHARACTER) {
        return Err(source.error(&text[offset..], "this line is not valid UTF-8; save the file as UTF-8"));
    }

    let file: File<'_> = source.parse(&text).map_err(|error| match source.parse(&text) {
        Ok(header) => check_version(source, &header).err().unwrap_or(error),
        Err(_) => error,
    })?;
    check_version(source, &Header { evalmesh: Some(file.evalmesh), asset: None })?;
    check_elements(file.faces.len() + file.curves.len())?;

    let mut reader = Reader { source, warnings, warned: Vec::new() };
    let mut model = Model::default();
    model.unit = file.unit.map(|symbol| unit(source, &symbol)).transpose()?;
    model.faces = file.faces.into_iter().map(|face| reader.face(face)).collect::<Result<_, _>>()?;
    model.curves = file.curves.into_iter().map(|curve| reader.wire(curve)).collect::<Result<_, _>>()?;
    Ok(model)
}

fn check_version(source: Source<'_>, header: &Header<'_>) -> Result<(), Error> {
    let unsupported = |part, cause| Err(Error::new(ErrorKind::Unsupported, cause).at(source.line(part)));
    let Some(version) = header.evalmesh.map(RawValue::get) else {
        let what = if header.asset.is_some() { "a glTF scene" } else { "JSON" };
        return unsupported(
            source.0.trim_start(),
            format!("this is {what} with no `\"evalmesh\": {VERSION}` to mark it as our format"),
        );
    };
    match version.parse::<f64>() {
        Ok(number) if number == VERSION as f64 => Ok(()),
        Ok(number) if number > VERSION as f64 => unsupported(
            version,
            format!(
                "this is version {number} of evalmesh JSON, and this release reads only version {VERSION}"
            ),
        ),
        _ => Err(source.error(version, format!("expected the version, {VERSION}, found {}", quote(version)))),
    }
}

fn unit(source: Source<'_>, symbol: &str) -> Result<Unit, Error> {
    Unit::ALL.into_iter().find(|unit| unit.symbol().eq_ignore_ascii_case(symbol.trim())).ok_or_else(|| {
        let known = Unit::ALL.map(Unit::symbol).join(", ");
        source.error(locate(source.0, "unit", &[]), format!("unit {} is none of {known}", quote(symbol)))
    })
}

struct Reader<'a, 'w> {
    source: Source<'a>,
    warnings: &'w mut Vec<Warning>,
    warned: Vec<&'static str>,
}

/// The maps of one element that reach the model.
struct Nets<'a> {
    vertex: Net<'a>,
    normal: Option<Net<'a>>,
    color: Option<Net<'a>>,
    texture: Option<Net<'a>>,
}

impl<'a> Reader<'a, '_> {
    fn face(&mut self, element: Element<'a>) -> Result<Face, Error> {
        let nets = self.nets(&element, Shape::Face)?;
        let mut face = Face::new(evalmesh::bezier::Patch::<f64>::clone(&nets.vertex.projected()?));
        face.name = element.name;
        face.normal = nets.normal.map(|net| net.polynomial()).transpose()?.map(evalmesh::bezier::Patch::into);
        face.color = nets.color.map(|net| net.polynomial()).transpose()?.map(evalmesh::bezier::Patch::into);
        face.texture =
            nets.texture.map(|net| net.projected()).transpose()?.map(evalmesh::bezier::Patch::into);
        Ok(face)
    }

    fn wire(&mut self, element: Element<'a>) -> Result<Wire, Error> {
        let nets = self.nets(&element, Shape::Curve)?;
        let mut wire = Wire::new(evalmesh::bezier::Curve::<f64>::clone(&nets.vertex.projected()?));
        wire.name = element.name;
        wire.normal = nets.normal.map(|net| net.polynomial()).transpose()?.map(evalmesh::bezier::Curve::into);
        wire.color = nets.color.map(|net| net.polynomial()).transpose()?.map(evalmesh::bezier::Curve::into);
        wire.texture =
            nets.texture.map(|net| net.projected()).transpose()?.map(evalmesh::bezier::Curve::into);
        Ok(wire)
    }

    fn nets(&mut self, element: &Element<'a>, shape: Shape) -> Result<Nets<'a>, Error> {
        let source = self.source;
        let vertex = Net::read(source, element.vertex.get(), shape, &VERTEX, [[0., 1.]; 2])?;
        let weights = vertex.corners().map(|corner| corner[3]);
        if !weights.iter().all(|&w| w > 0.) && !weights.iter().all(|&w| w < 0.) {
            let cause = "the vertex map runs to infinity: the weights at its ends are zero or differ in sign";
            return Err(source.error(vertex.text, cause));
        }

        let read = |map: Option<&'a RawValue>, target| {
            map.map(|map| Net::read(source, map.get(), shape, target, vertex.domain)).transpose()
        };
        let (normal, color) = (read(element.normal, &NORMAL)?, read(element.color, &COLOR)?);
        let mut texture = read(element.texture, &TEXTURE)?;

        if let Some(index) = read(element.index, &INDEX)? {
            self.warn(&index, "index maps have no effect on a mesh, which has no palette; use a `color` map");
        }
        if let Some(color) = &color
            && color.corners().as_flattened().iter().any(|value| !(0. ..=1.).contains(value))
        {
            self.warn(color, "colours run from 0 to 1, and are clamped to that when written");
        }
        if let Some(texture) = &mut texture {
            if texture.points.iter().any(|&[_, _, r, _]| r != 0.) {
                self.warn(texture, "texture coordinate r has no effect on a mesh, which holds only s and t");
            }
            texture.points.iter_mut().for_each(|point| point[2] = point[3]); // (s, t, q)
        }
        Ok(Nets { vertex, normal, color, texture })
    }

    /// Warns of each cause once, at the first map that gives it.
    fn warn(&mut self, net: &Net<'_>, cause: &'static str) {
        if !self.warned.contains(&cause) {
            self.warned.push(cause);
            self.warnings.push(Warning::new(self.source.line(net.text), cause));
        }
    }
}
