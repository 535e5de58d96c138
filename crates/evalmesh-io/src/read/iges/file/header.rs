//! The global section: delimiters, units and scale.

use evalmesh::mesh::Unit;

use super::parameters::string;

/// Each unit's flag and names. Flag 3 leaves it to the name.
const UNITS: [(f64, &[&str], Unit); 10] = [
    (1., &["IN", "INCH"], Unit::Inch),
    (2., &["MM"], Unit::Millimetre),
    (4., &["FT"], Unit::Foot),
    (5., &["MI"], Unit::Mile),
    (6., &["M"], Unit::Metre),
    (7., &["KM"], Unit::Kilometre),
    (8., &["MIL"], Unit::Mil),
    (9., &["UM"], Unit::Micrometre),
    (10., &["CM"], Unit::Centimetre),
    (11., &["UIN"], Unit::Microinch),
];

/// The place of the scale among the fields that follow the delimiters. The unit's flag and name come next.
const SCALE: usize = 10;

pub struct Header {
    /// What ends a parameter, and what ends an entity's parameters.
    pub delimiters: [u8; 2],
    pub unit: Option<Unit>,
    /// The size of the model over that of the real thing.
    pub scale: f64,
    /// Whether Open CASCADE wrote the file.
    pub is_open_cascade: bool,
}

impl Header {
    /// Nothing here is an error: what cannot be understood is left unknown.
    pub fn parse(mut text: &[u8]) -> Self {
        let mut delimiters = *b",;";
        for place in 0..2 {
            text = text.trim_ascii_start();
            if let [b'1', b'H', delimiter, rest @ ..] = text {
                (delimiters[place], text) = (*delimiter, rest.trim_ascii_start());
            }
            text = text.strip_prefix(&delimiters[..1]).unwrap_or(text);
        }

        let mut fields = Vec::new();
        while !text.is_empty() && fields.len() < SCALE + 6 {
            let end = text.iter().position(|byte| delimiters.contains(byte)).unwrap_or(text.len());
            let (field, rest) = string(text, delimiters).unwrap_or(text.split_at(end));
            fields.push(String::from_utf8_lossy(field.trim_ascii()).to_ascii_uppercase());
            text = rest.get(1..).unwrap_or_default();
        }

        let number = |place: usize| fields.get(place)?.replace('D', "E").parse::<f64>().ok();
        let named = |place: usize| UNITS.iter().find(|unit| unit.1.contains(&fields[place].as_str()));
        // A string of the wrong length can gain or lose fields, so the unit's name says where the others are.
        let is_flag = |place: usize| number(place).is_some_and(|flag| flag <= 11.);
        let name = (2..fields.len()).rfind(|&k| named(k).is_some() && (k == SCALE + 2 || is_flag(k - 1)));
        let scale = name.map_or(SCALE, |name| name - 2);
        let flagged = UNITS.iter().find(|unit| Some(unit.0) == number(scale + 1));
        Self {
            delimiters,
            is_open_cascade: fields.iter().any(|field| field.starts_with("OPEN CASCADE")),
            unit: flagged.or(name.and_then(named)).map(|unit| unit.2),
            scale: number(scale).filter(|scale| scale.is_normal() && *scale > 0.).unwrap_or(1.),
        }
    }
}
