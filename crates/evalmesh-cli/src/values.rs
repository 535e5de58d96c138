//! The values of options, from their text.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use evalmesh::mesh::{Length, Unit, Up};
use evalmesh_render::Size;

/// The parameters of a place on a curve or on a face.
#[derive(Clone, Copy)]
pub enum Place {
    Curve(f64),
    Face(f64, f64),
}

pub fn place(text: &str) -> Result<Place, String> {
    match finite_numbers(text)?[..] {
        [u] => Ok(Place::Curve(u)),
        [u, v] => Ok(Place::Face(u, v)),
        _ => Err("expected U for a curve or U,V for a face, such as 0.5,0.25".into()),
    }
}

pub fn view(text: &str) -> Result<[f64; 2], String> {
    finite_numbers(text)?.try_into().map_err(|_| "expected azimuth and elevation, such as -30,20".into())
}

fn finite_numbers(text: &str) -> Result<Vec<f64>, String> {
    let number = |word: &str| {
        let value = word.trim().parse().ok().filter(|value: &f64| value.is_finite());
        value.ok_or_else(|| format!("{word:?} is not a finite number"))
    };
    text.split(',').map(number).collect()
}

pub fn size(text: &str) -> Result<Size, String> {
    let sides = text.split(['x', 'X', '×']).map(|side| side.trim().parse()).collect::<Vec<_>>();
    match sides[..] {
        [Ok(width), Ok(height)] => Size::new(width, height).map_err(|error| error.to_string()),
        _ => Err("expected width and height in pixels, such as 1600x900".into()),
    }
}

pub fn positive(text: &str) -> Result<usize, String> {
    let value = text.parse().ok().filter(|&value| value > 0);
    value.ok_or_else(|| format!("expected a whole number from 1 to {}", usize::MAX))
}

/// A positive distance, or a share such as `0.1%`.
pub fn tolerance(text: &str) -> Result<Length, String> {
    let tolerance = match text.trim().strip_suffix('%') {
        Some(percent) => positive_times(percent, |x| x / 100.).map(Length::Relative),
        None => positive_times(text, |x| x).map(Length::Absolute),
    };
    tolerance.ok_or_else(|| {
        "expected a positive distance in the file's units, such as 0.05, or a share such as 0.1%".into()
    })
}

/// As a tolerance, or zero.
pub fn gap(text: &str) -> Result<Length, String> {
    match text.trim().trim_end_matches('%').trim_end().parse() {
        Ok(0.) => Ok(Length::Absolute(0.)),
        _ => tolerance(text).map_err(|expected| expected + ", or 0"),
    }
}

/// In radians.
pub fn angle(text: &str) -> Result<f64, String> {
    let radians = positive_times(text.trim().trim_end_matches('°'), f64::to_radians);
    radians.ok_or_else(|| "expected a positive number of degrees, such as 15".into())
}

/// A number after `scale`, if it is then positive and finite.
fn positive_times(text: &str, scale: fn(f64) -> f64) -> Option<f64> {
    text.trim().parse().ok().map(scale).filter(|&value| value > 0. && value.is_finite())
}

pub fn up() -> impl TypedValueParser<Value = Up> {
    PossibleValuesParser::new(["y", "z"])
        .map(|axis| if axis.eq_ignore_ascii_case("y") { Up::Y } else { Up::Z })
}

pub fn unit() -> impl TypedValueParser<Value = Unit> {
    PossibleValuesParser::new(Unit::ALL.map(Unit::symbol))
        .try_map(|symbol| Unit::ALL.into_iter().find(|unit| unit.symbol() == symbol).ok_or("unknown unit"))
}
