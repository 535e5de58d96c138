//! The three ways to write a loop: a curve on a surface (142), a boundary (141) and a loop of edges (508).

use super::{curves, frame};
use crate::read::iges::fault::{Fault, Result};
use crate::read::iges::file::{Entity, Parameters};
use crate::read::iges::geometry::{Curve, spline};

/// A loop, as the entities of its curves. Either list may be empty.
pub struct Boundary<'a> {
    pub entity: Entity<'a>,
    pub is_hole: bool,
    /// In the surface's parameters.
    pub flat: Vec<Entity<'a>>,
    /// In model space, each with whether the loop runs against it.
    pub spatial: Vec<(Entity<'a>, bool)>,
}

impl<'a> Boundary<'a> {
    pub fn read(entity: Entity<'a>, is_hole: bool) -> Result<Self> {
        let mut boundary = Self { entity, is_hole, flat: Vec::new(), spatial: Vec::new() };
        match entity.kind {
            141 => entity.read(|p| boundary.read_boundary(p))?,
            142 => entity.read(|p| {
                p.reals::<2>()?;
                boundary.flat.extend(p.optional_entity()?);
                boundary.spatial.extend(p.optional_entity()?.map(|curve| (curve, false)));
                Ok(())
            })?,
            508 => entity.read(|p| boundary.read_edges(p))?,
            // A bounded plane points straight at a curve.
            _ => boundary.spatial.push((entity, false)),
        }
        if boundary.flat.is_empty() && boundary.spatial.is_empty() && entity.kind != 508 {
            return Err(Fault::invalid("it has no curves").of(entity));
        }
        Ok(boundary)
    }

    fn read_boundary(&mut self, p: &mut Parameters<'a>) -> Result<()> {
        p.reals::<3>()?;
        let (mut all_flat, mut all_spatial) = (true, true);
        for _ in 0..p.count(3)? {
            let (curve, sense, flat) = (p.optional_entity()?, p.whole()?, p.entities()?);
            (all_flat, all_spatial) = (all_flat && !flat.is_empty(), all_spatial && curve.is_some());
            self.spatial.extend(curve.map(|curve| (curve, sense == 2)));
            self.flat.extend(flat);
        }
        self.flat.retain(|_| all_flat);
        self.spatial.retain(|_| all_spatial || !all_flat);
        Ok(())
    }

    fn read_edges(&mut self, p: &mut Parameters<'a>) -> Result<()> {
        let mut all_flat = true;
        for _ in 0..p.count(5)? {
            let (is_vertex, list, number, agrees) =
                (p.whole()? == 1, p.entity()?, p.whole()?, p.whole()? != 0);
            let count = p.count(2)?;
            for _ in 0..count {
                p.real()?;
                self.flat.push(p.entity()?);
            }
            if !is_vertex {
                self.spatial.push((list.edge(number)?, !agrees));
                all_flat &= count > 0;
            }
        }
        self.flat.retain(|_| all_flat);
        Ok(())
    }

    pub fn flat_curves(&self) -> Result<Vec<Curve>> {
        let mut all = Vec::new();
        for &entity in &self.flat {
            all.extend(curves::paths(entity)?.into_iter().map(|path| path.curve));
        }
        Ok(all)
    }

    /// In order, and each the way that the loop runs.
    pub fn spatial_curves(&self) -> Result<Vec<Curve>> {
        let mut all = Vec::new();
        for &(entity, is_reversed) in &self.spatial {
            let mut paths = curves::paths(entity)?;
            if self.entity.transform != 0 && matches!(self.entity.kind, 141 | 142) {
                let frame = frame(self.entity)?;
                paths = paths.into_iter().map(|path| path.moved(&frame)).collect::<Result<_, _>>()?;
            }
            if is_reversed {
                paths
                    .iter()
                    .rev()
                    .try_for_each(|path| spline::reversed(&path.curve).map(|curve| all.push(curve)))?;
            } else {
                all.extend(paths.into_iter().map(|path| path.curve));
            }
        }
        Ok(all)
    }
}
