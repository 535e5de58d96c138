//! Triangles from `f`, with the normals that the file leaves out.

use std::array::from_fn;
use std::collections::HashMap;

use evalmesh::mesh::{Corner, FacetGroup, Facets};

use super::reject;
use super::triangulate::{MAX_CONCAVE, Triangulator, area_vector};
use super::written::{ABSENT, Written, entry};
use crate::Error;
use crate::read::{Document, Origin};
use crate::vector::plus;

pub fn build(written: Written, document: &mut Document) -> Result<(), Error> {
    let Written { lists, labels, polygons, mut corners, .. } = written;
    if polygons.is_empty() {
        return Ok(());
    }
    let mut builder = Builder::new(lists);
    let (mut rest, mut label) = (&mut corners[..], None);
    for polygon in polygons {
        let (corners, line) =
            (rest.split_off_mut(..polygon.corners as usize).unwrap_or_default(), polygon.line as usize);
        if let Err(cause) = builder.prepare(corners, polygon.smoothing) {
            reject(document, Error::invalid(line, cause).within("`f`"))?;
            continue;
        }
        let groups = &mut builder.facets.groups;
        if label.replace(polygon.label) != Some(polygon.label) {
            let (mut group, label) = (FacetGroup::default(), &labels[polygon.label as usize]);
            (group.name, group.part, group.tint) = (label.name.clone(), label.part, label.tint);
            groups.push(group);
            document.origins.push(Origin { what: "`f`", line });
        }
        // A triangle with two corners at one place is only an edge of its neighbours.
        let (points, triangulator) = (&builder.points, &builder.triangulator);
        let is_whole = |&&[a, b, c]: &&[usize; 3]| {
            points[a] != points[b] && points[b] != points[c] && points[c] != points[a]
        };
        let triangles = triangulator.triangles.iter().filter(is_whole);
        let last = groups.len() - 1;
        groups[last].triangles.extend(triangles.map(|&[a, b, c]| [corners[a], corners[b], corners[c]]));
    }
    document.model.facets = builder.facets;
    Ok(())
}

/// The normal at each position in each smoothing group.
#[derive(Default)]
struct SmoothNormals {
    /// The first group at each position, or 0, and its normal. Few positions have another.
    firsts: Vec<[u32; 2]>,
    others: HashMap<[u32; 2], u32>,
}

impl SmoothNormals {
    fn at(&mut self, position: u32, group: u32, new: impl FnOnce() -> u32) -> u32 {
        if self.firsts.len() <= position as usize {
            self.firsts.resize(position as usize + 1, [0; 2]);
        }
        let first = &mut self.firsts[position as usize];
        match first[0] {
            0 => *first = [group, new()],
            other if other != group => return *self.others.entry([position, group]).or_insert_with(new),
            _ => {}
        }
        first[1]
    }
}

struct Builder {
    facets: Facets,
    /// How many normals and texture coordinates the file has. Those that are made here come after them.
    normals: usize,
    textures: usize,
    smooth: SmoothNormals,
    points: Vec<[f64; 3]>,
    triangulator: Triangulator,
}

impl Builder {
    fn new(mut facets: Facets) -> Self {
        // Some writers give colours as bytes.
        let channels = || facets.colors.iter().flat_map(|color| &color[..3]);
        if channels().any(|&x| x > 1.) && channels().all(|x| x.fract() == 0.) {
            for color in &mut facets.colors {
                *color = from_fn(|c| if c < 3 || color[c] > 1. { color[c] / 255. } else { color[c] });
            }
        }
        let (normals, textures) = (facets.normals.len(), facets.texture_coordinates.len());
        facets.texture_coordinates.push([0.; 2]);
        let (smooth, points, triangulator) = Default::default();
        Self { facets, normals, textures, smooth, points, triangulator }
    }

    /// Checks a polygon's corners, gives them what they lack, and triangulates it.
    fn prepare(&mut self, corners: &mut [Corner], smoothing: u32) -> Result<(), String> {
        let Facets { positions, normals, texture_coordinates, .. } = &mut self.facets;
        self.points.clear();
        for corner in corners.iter_mut() {
            self.points.push(*entry(positions, corner.position, "v")?);
            match corner.texture {
                ABSENT => corner.texture = self.textures as u32,
                index => _ = entry(&texture_coordinates[..self.textures], index, "vt")?,
            }
            if corner.normal != ABSENT && *entry(&normals[..self.normals], corner.normal, "vn")? == [0.; 3] {
                corner.normal = ABSENT;
            }
        }
        let area = area_vector(&self.points);
        // This leaves room for the sums below.
        if !area.iter().all(|x| x.abs() < 1e290) {
            return Err("it is too large for its area to be worked out".into());
        }
        if !self.triangulator.run(&self.points, area) {
            return Err(format!("it is concave, and has more than the limit of {MAX_CONCAVE} corners"));
        }

        // A flat polygon has one normal. In a smoothing group, a position has the sum of its polygons', by area.
        let mut flat = None;
        for corner in corners.iter_mut().filter(|corner| corner.normal == ABSENT) {
            let new = || {
                normals.push([0.; 3]);
                normals.len() as u32 - 1
            };
            corner.normal = match smoothing {
                0 => *flat.get_or_insert_with(new),
                _ => self.smooth.at(corner.position, smoothing, new),
            };
            let sum = &mut normals[corner.normal as usize];
            *sum = plus(*sum, area);
        }
        Ok(())
    }
}
