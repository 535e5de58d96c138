//! What the vertices have besides their positions. That depends on who takes them.

use std::borrow::Cow;

use super::Tessellation;
use super::net::complete;
use super::tessellation::narrow;
use crate::bezier::{Output, Patch};
use crate::gl::{self, Attribute, Context, Enum, Sink};
use crate::nurbs::Surface;

/// Each has one value for each vertex of a [`Tessellation`], or else none.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Attributes<'a> {
    /// Those of a map need not have unit length.
    pub normals: Cow<'a, [[f32; 3]]>,
    pub colors: Vec<[f32; 4]>,
    /// Completed from (0, 0, 0, 1).
    pub texture_coordinates: Vec<[f32; 4]>,
    pub color_indices: Vec<[f32; 1]>,
}

/// The curve targets that give each [`Attribute`], the strongest first.
const TARGETS: [&[Enum]; 4] = [
    &[gl::MAP1_NORMAL],
    &[gl::MAP1_COLOR_4],
    &[gl::MAP1_TEXTURE_COORD_4, gl::MAP1_TEXTURE_COORD_3, gl::MAP1_TEXTURE_COORD_2, gl::MAP1_TEXTURE_COORD_1],
    &[gl::MAP1_INDEX],
];

impl Tessellation {
    /// The attributes in tessellator mode: those of its maps, and a surface's own normals if it has no map for them.
    pub fn attributes(&self) -> Attributes<'_> {
        let maps = self.maps.each_ref().map(Option::as_ref);
        self.evaluate(maps, maps[Attribute::Normal as usize].is_none())
    }

    /// The attributes in renderer mode, where [`AUTO_NORMAL`](gl::AUTO_NORMAL) decides on a surface's own normals.
    pub fn rendered_attributes(&self, auto_normal: bool) -> Attributes<'_> {
        self.evaluate(self.maps.each_ref().map(Option::as_ref), auto_normal)
    }

    /// The attributes in renderer mode, under a GL's evaluator state.
    ///
    /// libGLU draws through that state, so the maps enabled there give any attribute that the object lacks.
    pub fn attributes_under<S: Sink>(&self, gl: &Context<S>) -> Attributes<'_> {
        let shift = if self.display.is_some() { gl::MAP2_COLOR_4 - gl::MAP1_COLOR_4 } else { 0 };
        let inherited = TARGETS.map(|targets| {
            let mut targets = targets.iter().map(|target| target + shift);
            copy_map(gl, targets.find(|&target| gl.is_enabled(target) == Ok(true))?)
        });
        let maps = core::array::from_fn(|k| self.maps[k].as_ref().or(inherited[k].as_ref()));
        self.evaluate(maps, gl.is_enabled(gl::AUTO_NORMAL) == Ok(true))
    }

    fn evaluate(&self, maps: [Option<&Surface<f64, 4>>; 4], auto_normal: bool) -> Attributes<'_> {
        let [normal, color, texture, index] = maps;
        Attributes {
            normals: match auto_normal && self.display.is_some() {
                true => Cow::Borrowed(&self.normals),
                false => self.values(normal).into(),
            },
            colors: self.values(color),
            texture_coordinates: self.values(texture),
            color_indices: self.values(index),
        }
    }

    fn values<const N: usize>(&self, map: Option<&Surface<f64, 4>>) -> Vec<[f32; N]> {
        let Some(map) = map else { return Vec::new() };
        let at = |place: &[f64; 2]| {
            [0, 1].map(|k| (1. - place[k]) * self.domain[k][0] + place[k] * self.domain[k][1])
        };
        let parameters = Vec::from_iter(self.places.iter().map(at));
        let mut values = vec![[0.; 4]; parameters.len()];
        map.eval_points(&parameters, Output::new().positions(&mut values)).expect("the lengths agree");
        narrow(&values)
    }
}

fn copy_map<S: Sink>(gl: &Context<S>, target: Enum) -> Option<Surface<f64, 4>> {
    let (orders, domain) = (gl.get_map::<i32>(target, gl::ORDER).ok()?, gl.get_map(target, gl::DOMAIN).ok()?);
    let orders = [0, 1].map(|axis| orders.get(axis).map_or(1, |&order| order as usize));
    let [u, v] = [0, 1].map(|axis| domain.as_chunks().0.get(axis).copied().unwrap_or([0., 1.]));
    let values = gl.get_map::<f32>(target, gl::COEFF).ok()?;
    let points = Vec::from_iter(values.chunks(values.len() / (orders[0] * orders[1])).map(complete));
    Some(Patch::new(orders, &points).ok()?.with_domain(u, v).ok()?.into())
}
