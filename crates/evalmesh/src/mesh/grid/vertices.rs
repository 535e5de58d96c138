//! Evaluating faces and curves straight into the mesh's arrays.

use super::{Layout, VERTEX_WORK};
use crate::bezier::{Curve, Grid, Output, Patch, Spacing};
use crate::mesh::topology::{Facing, Topology, over_unit_square};
use crate::mesh::vector::{Vector, scale, unit};
use crate::mesh::work::{self, BATCH, Progress};
use crate::mesh::{Error, Face, Fault, Mesh, Model, Wire, check};

const WHITE: [f64; 4] = [1.; 4];
const FITS: &str = "the size was checked, and the arrays were made to fit";

pub fn fill(
    mesh: &mut Mesh,
    model: &Model,
    topology: &Topology<'_>,
    layout: Layout,
    progress: &Progress<'_>,
) -> Result<(), Error> {
    let mut rest = Vertices {
        first: 0,
        positions: &mut mesh.positions,
        normals: &mut mesh.normals,
        texture_coordinates: &mut mesh.texture_coordinates,
        colors: &mut mesh.colors,
        welded: &mut mesh.welded,
    };
    if !topology.outlines.is_empty() {
        rest.fill(
            topology.outlines.len(),
            layout.vertices_per_face(),
            layout,
            progress,
            |sampler, face, out| {
                let outline = &topology.outlines[face];
                let result = sampler.face(outline.face, topology.facings[face], out);
                result.map_err(|fault| fault.of_face(model, outline.index))
            },
        )?;
    }
    rest.fill(model.curves.len(), layout.width(), layout, progress, |sampler, index, out| {
        sampler.wire(&model.curves[index], out).map_err(|fault| fault.of_curve(model, index))
    })
}

/// A run of vertices, from number `first` on.
struct Vertices<'a> {
    first: usize,
    positions: &'a mut [Vector],
    normals: &'a mut [Vector],
    texture_coordinates: &'a mut [[f64; 2]],
    /// Empty if the mesh has none.
    colors: &'a mut [[f64; 4]],
    welded: &'a mut [u32],
}

impl<'a> Vertices<'a> {
    /// Splits off the first `len`.
    fn take(&mut self, len: usize) -> Self {
        self.first += len;
        Self {
            first: self.first - len,
            positions: self.positions.split_off_mut(..len).unwrap_or_default(),
            normals: self.normals.split_off_mut(..len).unwrap_or_default(),
            texture_coordinates: self.texture_coordinates.split_off_mut(..len).unwrap_or_default(),
            colors: self.colors.split_off_mut(..len).unwrap_or_default(),
            welded: self.welded.split_off_mut(..len).unwrap_or_default(),
        }
    }

    /// Splits off `count` runs of `len`, and has `sample` fill each.
    fn fill(
        &mut self,
        count: usize,
        len: usize,
        layout: Layout,
        progress: &Progress<'_>,
        sample: impl Fn(&mut Sampler, usize, Vertices<'a>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let step = BATCH.div_ceil(len);
        let batches = (0..count).step_by(step).map(|first| first..count.min(first + step));
        let jobs = batches.map(|parts| (self.take(parts.len() * len), parts));
        let sampler =
            || Sampler { segments: layout.segments, fractions: Vec::new(), grid: None, foreign: None };
        let results = work::map(jobs, 1, sampler, |sampler, (mut batch, parts)| {
            work::rows(batch.welded, BATCH, |i, row| {
                row.iter_mut()
                    .zip(batch.first + i * BATCH..)
                    .for_each(|(welded, vertex)| *welded = vertex as u32);
            });
            parts.clone().try_for_each(|part| sample(sampler, part, batch.take(len)))?;
            progress.advance(VERTEX_WORK * parts.len() * len);
            Ok(())
        });
        results.into_iter().collect()
    }
}

/// One thread's grids, each made when first needed.
struct Sampler {
    segments: usize,
    /// The parameters from 0 to 1.
    fractions: Vec<f64>,
    grid: Option<Grid<f64>>,
    /// A surface's domain and its parameters, for the maps that have another domain.
    foreign: Option<([[f64; 2]; 2], Grid<f64>)>,
}

impl Sampler {
    fn face(&mut self, face: &Face, facing: Facing, out: Vertices<'_>) -> Result<(), Fault> {
        let (domain, surface, n) = (face.surface.domain(), over_unit_square(&face.surface), self.segments);
        let mut output = Output::new().positions(&mut *out.positions);
        if face.normal.is_none() {
            output = output.normals(&mut *out.normals);
        }
        surface.eval_grid(self.uniform(), output).expect(FITS);
        // A polynomial surface stays among its control points.
        if surface.is_rational() {
            check::results(out.positions)?;
            check::results(out.normals)?;
        }

        if let Some(map) = &face.normal {
            self.patch_map(map, domain, out.normals)?;
            let side = if facing.flipped == facing.negated { 1. } else { -1. };
            let own = |i, j| surface.sample(parameter([0., 1.], i, n), parameter([0., 1.], j, n)).normal;
            work::rows(out.normals, n + 1, |i, row| {
                for (j, normal) in row.iter_mut().enumerate() {
                    *normal = unit(*normal).unwrap_or_else(|| scale(own(i, j), side));
                }
            });
        }
        if facing.negated {
            // Unlike -x, this makes no negative zeros.
            work::rows(out.normals.as_flattened_mut(), BATCH, |_, row| {
                row.iter_mut().for_each(|x| *x = 0. - *x)
            });
        }

        if let Some(map) = &face.texture {
            self.patch_map(map, domain, out.texture_coordinates)?;
        } else {
            if self.fractions.is_empty() {
                self.fractions = parameters([0., 1.], n).collect();
            }
            work::rows(out.texture_coordinates, n + 1, |i, row| {
                let u = self.fractions[i];
                row.iter_mut().zip(&self.fractions).for_each(|(pair, &v)| *pair = [u, v]);
            });
        }
        match &face.color {
            Some(map) => self.patch_map(map, domain, out.colors)?,
            None => work::rows(out.colors, BATCH, |_, row| row.fill(WHITE)),
        }
        Ok(())
    }

    fn wire(&self, wire: &Wire, out: Vertices<'_>) -> Result<(), Fault> {
        check::wire(wire)?;
        let domain = wire.curve.domain();
        self.curve_map(&wire.curve, domain, out.positions)?;
        if let Some(map) = &wire.normal {
            self.curve_map(map, domain, out.normals)?;
            out.normals.iter_mut().for_each(|normal| *normal = unit(*normal).unwrap_or_default());
        }
        if let Some(map) = &wire.texture {
            self.curve_map(map, domain, out.texture_coordinates)?;
        } else {
            let pairs = out.texture_coordinates.iter_mut().zip(parameters([0., 1.], self.segments));
            pairs.for_each(|(pair, u)| *pair = [u, 0.]);
        }
        match &wire.color {
            Some(map) => self.curve_map(map, domain, out.colors)?,
            None => out.colors.fill(WHITE),
        }
        Ok(())
    }

    fn uniform(&mut self) -> &mut Grid<f64> {
        self.grid.get_or_insert_with(|| Grid::uniform(self.segments, self.segments).expect(FITS))
    }

    /// Evaluates a map across a surface's `domain`.
    fn patch_map<const N: usize>(
        &mut self,
        map: &Patch<f64, N>,
        domain: [[f64; 2]; 2],
        values: &mut [[f64; N]],
    ) -> Result<(), Fault> {
        let output = Output::new().positions(&mut *values);
        if map.domain() == domain {
            over_unit_square(map).eval_grid(self.uniform(), output).expect(FITS);
        } else {
            self.foreign.take_if(|(cached, _)| *cached != domain);
            let (_, grid) = self.foreign.get_or_insert_with(|| {
                let [u, v] = domain.map(|ends| Vec::from_iter(parameters(ends, self.segments)));
                (domain, Grid::new(&u, &v).expect(FITS))
            });
            map.eval_grid(grid, output).expect(FITS);
        }
        check::results(values)
    }

    /// Evaluates a map across a curve's `domain`.
    fn curve_map<const N: usize>(
        &self,
        map: &Curve<f64, N>,
        domain: [f64; 2],
        values: &mut [[f64; N]],
    ) -> Result<(), Fault> {
        if map.domain() == domain {
            let map = map.clone().with_domain([0., 1.]).expect("0 to 1 is a domain");
            map.eval_grid(self.segments, Output::new().positions(&mut *values)).expect(FITS);
        } else {
            values
                .iter_mut()
                .zip(parameters(domain, self.segments))
                .for_each(|(value, u)| *value = map.point(u));
        }
        check::results(values)
    }
}

fn parameters(domain: [f64; 2], segments: usize) -> impl Iterator<Item = f64> {
    (0..segments + 1).map(move |index| parameter(domain, index, segments))
}

fn parameter([start, end]: [f64; 2], index: usize, segments: usize) -> f64 {
    Spacing { segments: segments as i32, start, end }.at(index as i32)
}
