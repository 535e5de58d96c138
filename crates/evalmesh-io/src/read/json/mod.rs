//! Our own format, which `docs/formats.md` describes.

mod basis;
mod lists;
mod loops;
mod net;
mod source;
mod written;

use evalmesh::mesh::{Face, Model, Part, Unit, Wire};
use evalmesh::nurbs::{Curve, Surface};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use self::basis::Basis;
use self::lists::Elements;
use self::net::{Form, Map, Net, Target};
use self::source::{Source, items, locate, strip_comments};
use self::written::{Shape, Site};
use super::limits::{Room, check_elements, spline_points};
use crate::error::{excerpt, quote};
use crate::{Error, ErrorKind, Warning};

const VERSION: u64 = 1;
const UNIT_SQUARE: [[f64; 2]; 2] = [[0., 1.]; 2];

const VERTEX: Target = Target { homogeneous: Some(Form(&[4], "[wx, wy, wz, w]")), ..NORMAL };
const NORMAL: Target = Target { plain: Form(&[3], "[x, y, z]"), homogeneous: None };
const COLOR: Target = Target { plain: Form(&[3, 4], "[r, g, b] or [r, g, b, a]"), ..NORMAL };
const TEXTURE: Target = Target { plain: Form(&[1, 2, 3, 4], "[s] to [s, t, r, q]"), ..NORMAL };
const INDEX: Target = Target { plain: Form(&[1], "[index]"), ..NORMAL };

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
    faces: Elements<Element<'a>>,
    #[serde(default, borrow)]
    curves: Elements<Element<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Element<'a> {
    name: Option<String>,
    #[serde(borrow)]
    vertex: &'a RawValue,
    normal: Option<&'a RawValue>,
    color: Option<&'a RawValue>,
    texture: Option<&'a RawValue>,
    index: Option<&'a RawValue>,
    loops: Option<&'a RawValue>,
}

/// `misencoded` says that some bytes were not text, and were replaced. That is harmless only in comments.
pub fn parse(text: &str, misencoded: bool, warnings: &mut Vec<Warning>) -> Result<Model, Error> {
    // Most files have no comments to strip, and so need no copy.
    if !misencoded && let Ok(file) = serde_json::from_str(text) {
        return model(Source(text), file, warnings);
    }
    let text = strip_comments(text)?;
    let source = Source(&text);
    if misencoded && let Some(offset) = text.find(char::REPLACEMENT_CHARACTER) {
        return Err(source.error(&text[offset..], "this line is not valid UTF-8; save the file as UTF-8"));
    }

    let file: File<'_> = source.parse(&text).map_err(|error| match source.parse(&text) {
        Ok(header) => {
            check_version(source, &header).err().or_else(|| faulty_element(source)).unwrap_or(error)
        }
        Err(_) => error,
    })?;
    model(source, file, warnings)
}

fn model<'a>(source: Source<'a>, file: File<'a>, warnings: &mut Vec<Warning>) -> Result<Model, Error> {
    check_version(source, &Header { evalmesh: Some(file.evalmesh), asset: None })?;
    check_elements(file.faces.count + file.curves.count)?;

    let mut reader = Reader { source, warnings, warned: Vec::new(), room: Room::new(0) };
    let mut model = Model::default();
    model.unit = file.unit.map(|symbol| unit(source, &symbol)).transpose()?;
    model.faces = reader.each(&file.faces.kept, Shape::Face, Reader::face)?;
    model.curves = reader.each(&file.curves.kept, Shape::Curve, Reader::wire)?;
    Ok(model)
}

/// Says which face or curve a fault is in.
fn in_element(error: Error, shape: Shape, index: usize, name: Option<&str>) -> Error {
    let name = name.map(|name| excerpt(name, 40));
    error.within(if shape == Shape::Face { Part::Face { index, name } } else { Part::Curve { index, name } })
}

/// The fault of the first face or curve that has the wrong keys, in a file that could not be parsed as a whole.
fn faulty_element(source: Source<'_>) -> Option<Error> {
    [("faces", Shape::Face), ("curves", Shape::Curve)].into_iter().find_map(|(key, shape)| {
        let list = Some(locate(source.0, key, &[])).filter(|list| list.starts_with('['))?;
        items(list).enumerate().find_map(|(index, text)| {
            let error = match text.starts_with('{') {
                true => source.parse::<Element<'_>>(text).err()?,
                false => source.error(text, "expected a face or curve such as {\"vertex\": {…}}"),
            };
            let name = serde_json::from_str::<String>(locate(text, "name", &[])).ok();
            Some(in_element(error, shape, index, name.as_deref()))
        })
    })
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
    room: Room,
}

/// The maps of one element that reach the model, as surfaces or as curves of three, four and two components.
struct Maps<M3, M4, M2> {
    vertex: M3,
    normal: Option<M3>,
    color: Option<M4>,
    texture: Option<M2>,
}

impl<'a> Reader<'a, '_> {
    fn each<T>(
        &mut self,
        elements: &[Element<'a>],
        shape: Shape,
        read: fn(&mut Self, &Element<'a>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut all = Vec::with_capacity(elements.len().min(1 << 16));
        for (index, element) in elements.iter().enumerate() {
            all.push(
                read(self, element)
                    .map_err(|error| in_element(error, shape, index, element.name.as_deref()))?,
            );
        }
        Ok(all)
    }

    fn face(&mut self, element: &Element<'a>) -> Result<Face, Error> {
        let Maps::<Surface<f64>, _, _> { vertex, normal, color, texture } =
            self.maps(element, Shape::Face)?;
        let mut face = Face::new(vertex);
        (face.name, face.normal, face.color, face.texture) = (element.name.clone(), normal, color, texture);
        face.loops = element.loops.map_or(Ok(Vec::new()), |loops| self.loops(loops.get()))?;
        Ok(face)
    }

    fn wire(&mut self, element: &Element<'a>) -> Result<Wire, Error> {
        if let Some(loops) = element.loops {
            return Err(self.source.error(loops.get(), "only a face has `loops`"));
        }
        let Maps::<Curve<f64>, _, _> { vertex, normal, color, texture } = self.maps(element, Shape::Curve)?;
        let mut wire = Wire::new(vertex);
        (wire.name, wire.normal, wire.color, wire.texture) = (element.name.clone(), normal, color, texture);
        Ok(wire)
    }

    fn maps<M3: Map<3>, M4: Map<4>, M2: Map<2>>(
        &mut self,
        element: &Element<'a>,
        shape: Shape,
    ) -> Result<Maps<M3, M4, M2>, Error> {
        let (vertex, domain) = self.vertex(element.vertex, shape).map_err(|error| error.within("vertex"))?;
        let frame = (shape, domain);
        self.attribute(("index", element.index), &INDEX, frame, Self::index)?;
        Ok(Maps {
            vertex,
            normal: self.attribute(("normal", element.normal), &NORMAL, frame, |_, net| net.polynomial())?,
            color: self.attribute(("color", element.color), &COLOR, frame, Self::color)?,
            texture: self.attribute(("texture", element.texture), &TEXTURE, frame, Self::texture)?,
        })
    }

    /// The vertex map, and its domain.
    fn vertex<M: Map<3>>(&mut self, map: &'a RawValue, shape: Shape) -> Result<(M, [[f64; 2]; 2]), Error> {
        let net = self.net(map.get(), shape, &VERTEX, UNIT_SQUARE)?;
        let weights = net.corners().map(|corner| corner[3]);
        let has_one_sign = weights.iter().all(|&w| w > 0.) || weights.iter().all(|&w| w < 0.);
        if matches!(net.basis, Basis::Bezier(_)) && !has_one_sign {
            let cause = "the map runs to infinity: the weights at its ends are zero or differ in sign";
            return Err(net.site.fault("", &[], cause));
        }
        Ok((net.projected()?, net.basis.domain()))
    }

    /// What `finish` makes of the map under a key, if there is one.
    fn attribute<M>(
        &mut self,
        (key, map): (&str, Option<&'a RawValue>),
        target: &Target,
        (shape, domain): (Shape, [[f64; 2]; 2]),
        finish: fn(&mut Self, Net<'a>) -> Result<M, Error>,
    ) -> Result<Option<M>, Error> {
        let map = map.map(|map| self.net(map.get(), shape, target, domain).and_then(|net| finish(self, net)));
        map.transpose().map_err(|error| error.within(key))
    }

    fn index(&mut self, net: Net<'a>) -> Result<(), Error> {
        self.warn(&net, "index maps have no effect on a mesh, which has no palette; use a `color` map");
        Ok(())
    }

    fn color<M: Map<4>>(&mut self, net: Net<'a>) -> Result<M, Error> {
        if net.corners().as_flattened().iter().any(|value| !(0. ..=1.).contains(value)) {
            self.warn(&net, "colours run from 0 to 1, and are clamped to that when written");
        }
        net.polynomial()
    }

    fn texture<M: Map<2>>(&mut self, mut net: Net<'a>) -> Result<M, Error> {
        if net.points().any(|[_, _, r, _]| r != 0.) {
            self.warn(&net, "texture coordinate r has no effect on a mesh, which holds only s and t");
        }
        if net.components < 4 {
            return net.polynomial();
        }
        (net.values, net.components) = (net.points().flat_map(|[s, t, _, q]| [s, t, q]).collect(), 3);
        net.projected()
    }

    fn net(
        &mut self,
        text: &'a str,
        shape: Shape,
        target: &Target,
        domain: [[f64; 2]; 2],
    ) -> Result<Net<'a>, Error> {
        let net = Net::read(Site { source: self.source, text, shape }, target, domain)?;
        if let Basis::Spline(knots) = &net.basis {
            self.take_room(text, spline_points(knots))?;
        }
        Ok(net)
    }

    /// Counts what some text stands for against the limit on control points.
    fn take_room(&mut self, text: &str, points: usize) -> Result<(), Error> {
        self.room.take(points).map_err(|error| error.at(self.source.line(text)))
    }

    /// Warns of each cause once, at the first map that gives it.
    fn warn(&mut self, net: &Net<'_>, cause: &'static str) {
        if !self.warned.contains(&cause) {
            self.warned.push(cause);
            self.warnings.push(Warning::new(self.source.line(net.site.text), cause));
        }
    }
}
