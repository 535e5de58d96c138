//! The last steps for any mesh: evaluating attribute maps, and turning faces over.
//!
//! Until then, each vertex's texture coordinates are its parameters, scaled to run from 0 to 1.

use core::ops::Range;
use std::borrow::Cow;

use super::panel::FITS;
use super::topology::Facing;
use super::vector::{Uv, lerp, scale, unit};
use super::work::{self, BATCH};
use super::{Error, Fault, Mesh, Model, check};
use crate::bezier::Output;
use crate::nurbs::Surface;

/// The maps of a face or a curve.
struct Maps<'a> {
    vertices: Range<usize>,
    domain: [[f64; 2]; 2],
    normal: Option<&'a Surface<f64, 3>>,
    texture: Option<&'a Surface<f64, 2>>,
    color: Option<&'a Surface<f64, 4>>,
}

/// Does `work` for each face and each curve, and names the first that it fails on.
fn each(
    mesh: &mut Mesh,
    model: &Model,
    work: impl Fn(&mut Mesh, Maps<'_>) -> Result<(), Fault>,
) -> Result<(), Error> {
    for (index, face) in model.faces.iter().enumerate() {
        let (normal, texture, color) = (face.normal.as_ref(), face.texture.as_ref(), face.color.as_ref());
        let maps = Maps {
            vertices: mesh.faces[index].vertices.clone(),
            domain: face.surface.domain(),
            normal,
            texture,
            color,
        };
        work(mesh, maps).map_err(|fault| fault.of_face(model, index))?;
    }
    for (index, wire) in model.curves.iter().enumerate().take(mesh.polylines.len()) {
        let maps = Maps {
            vertices: mesh.polylines[index].vertices.clone(),
            domain: wire.curve.0.domain(),
            normal: wire.normal.as_ref().map(|map| &map.0),
            texture: wire.texture.as_ref().map(|map| &map.0),
            color: wire.color.as_ref().map(|map| &map.0),
        };
        work(mesh, maps).map_err(|fault| fault.of_curve(model, index))?;
    }
    Ok(())
}

/// Evaluates a map at fractions of a surface's `domain`.
fn evaluate<const N: usize>(
    map: &Surface<f64, N>,
    domain: [[f64; 2]; 2],
    fractions: &[Uv],
    values: &mut [[f64; N]],
) -> Result<(), Fault> {
    let (map, domain) = match map.domain() == domain && domain != [[0., 1.]; 2] {
        true => (Cow::Owned(map.clone().over_unit_square()), [[0., 1.]; 2]),
        false => (Cow::Borrowed(map), domain),
    };
    let results = work::map(
        fractions.chunks(BATCH).zip(values.chunks_mut(BATCH)),
        4,
        &mut Vec::new(),
        |parameters, (fractions, values)| {
            parameters.clear();
            parameters.extend(
                fractions
                    .iter()
                    .map(|fraction| [0, 1].map(|c| lerp(domain[c][0], domain[c][1], fraction[c]))),
            );
            map.eval_points(parameters, Output::new().positions(&mut *values)).expect(FITS);
            check::results(values)
        },
    );
    results.into_iter().collect()
}

/// Replaces the normals that have maps. They are left zero where the map is.
pub fn map_normals(mesh: &mut Mesh, model: &Model) -> Result<(), Error> {
    each(mesh, model, |mesh, Maps { vertices, domain, normal, .. }| {
        let (Some(map), normals) = (normal, &mut mesh.normals[vertices.clone()]) else { return Ok(()) };
        evaluate(map, domain, &mesh.texture_coordinates[vertices], normals)?;
        work::rows(normals, BATCH, |_, row| {
            row.iter_mut().for_each(|normal| *normal = unit(*normal).unwrap_or_default())
        });
        Ok(())
    })
}

pub fn turn_over(mesh: &mut Mesh, model: &Model, facings: &[Facing]) {
    for ((range, face), facing) in mesh.faces.iter_mut().zip(&model.faces).zip(facings) {
        (range.closed, range.flipped) = (facing.closed, facing.flipped);
        let normals = &mut mesh.normals[range.vertices.clone()];
        if face.normal.is_some() {
            // Where the map is zero, the surface's own normal stands in.
            let (side, [u, v]) =
                (if facing.flipped == facing.negated { 1. } else { -1. }, face.surface.domain());
            let pairs = normals.iter_mut().zip(&mesh.texture_coordinates[range.vertices.clone()]);
            for (normal, &[s, t]) in pairs.filter(|(normal, _)| **normal == [0.; 3]) {
                *normal = scale(face.surface.sample(lerp(u[0], u[1], s), lerp(v[0], v[1], t)).normal, side);
            }
        }
        if facing.negated {
            // Unlike -x, this makes no negative zeros.
            work::rows(normals.as_flattened_mut(), BATCH, |_, row| row.iter_mut().for_each(|x| *x = 0. - *x));
        }
        if facing.flipped {
            let triangles = &mut mesh.triangles[range.triangles.clone()];
            work::rows(triangles, BATCH, |_, row| row.iter_mut().for_each(|triangle| triangle.swap(1, 2)));
        }
    }
}

pub fn map_colors_and_textures(mesh: &mut Mesh, model: &Model) -> Result<(), Error> {
    if model.faces.iter().any(|face| face.color.is_some())
        || model.curves.iter().any(|wire| wire.color.is_some())
    {
        mesh.colors = work::zeroed(mesh.positions.len())?;
    }
    each(mesh, model, |mesh, Maps { vertices, domain, texture, color, .. }| {
        let (fractions, colors) = (
            &mut mesh.texture_coordinates[vertices.clone()],
            mesh.colors.get_mut(vertices).unwrap_or_default(),
        );
        match color {
            Some(map) => evaluate(map, domain, fractions, colors)?,
            None => work::rows(colors, BATCH, |_, row| row.fill([1.; 4])),
        }
        let Some(map) = texture else { return Ok(()) };
        let parameters = fractions.to_vec();
        evaluate(map, domain, &parameters, fractions)
    })
}
