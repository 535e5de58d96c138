//! What a file says, with its indices counted from 0 but not yet followed.

use std::rc::Rc;

use evalmesh::mesh::{Corner, Facets};

use crate::Error;

/// The index of a normal or of texture coordinates that a corner does not have.
pub const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub struct Written {
    /// Those of `v`, `vn` and `vt`. It has no groups yet.
    pub lists: Facets,
    /// Those of the first so many positions. The rest are 1.
    pub weights: Vec<f64>,
    /// Each `vp`, and its weight.
    pub parameters: Vec<([f64; 2], f64)>,
    pub labels: Vec<Label>,
    pub elements: Vec<Element>,
    pub polygons: Vec<Polygon>,
    /// Those of all the polygons, end to end.
    pub corners: Vec<Corner>,
}

/// What `o`, `g` and `usemtl` say of the shapes that follow them.
#[derive(Clone, Default, PartialEq)]
pub struct Label {
    pub name: Option<String>,
    pub part: usize,
    pub tint: Option<[f64; 4]>,
}

/// An `f`. There may be many millions, so it is small.
pub struct Polygon {
    pub line: u32,
    pub label: u32,
    /// Its smoothing group, or 0 if it is flat.
    pub smoothing: u32,
    pub corners: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Line,
    Curve,
    TrimCurve,
    Surface,
}

impl Kind {
    pub fn keyword(self) -> &'static str {
        ["l", "curv", "curv2", "surf"][self as usize]
    }
}

/// What `cstype` and `deg` say of the elements that follow them.
#[derive(Clone, Default)]
pub struct Basis {
    pub name: Option<Rc<str>>,
    pub is_rational: bool,
    pub degrees: [Option<usize>; 2],
}

/// A curve or a surface, with the statements up to its `end`.
pub struct Element {
    pub kind: Kind,
    pub line: usize,
    pub label: usize,
    pub basis: Basis,
    pub ranges: [[f64; 2]; 2],
    /// With u fastest.
    pub points: Vec<Corner>,
    /// Those of `parm u` and `parm v`.
    pub parameters: [Vec<f64>; 2],
    pub loops: Vec<TrimLoop>,
    /// The first thing that was wrong with those statements.
    pub fault: Option<Error>,
}

pub struct TrimLoop {
    pub line: usize,
    pub is_hole: bool,
    /// A range of each `curv2`, and its index.
    pub stretches: Vec<([f64; 2], u32)>,
}

/// The entry at an index, in the list that `keyword` fills.
pub fn entry<'a, T>(list: &'a [T], index: u32, keyword: &str) -> Result<&'a T, String> {
    let missing = || format!("there is no `{keyword}` {}: the file has {}", u64::from(index) + 1, list.len());
    list.get(index as usize).ok_or_else(missing)
}
