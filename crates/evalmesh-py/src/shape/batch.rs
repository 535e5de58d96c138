//! Evaluates a batch by loading its members, one after another, into the same memory.
//!
//! Loading a bicubic patch costs less than allocating one, so a batch is quick to make and stays small.

use std::ops::Range;

use evalmesh::bezier::{self, Curve, Grid, Patch, Real, Spacing};
use evalmesh::nurbs::Error;

use super::member::{Layout, Member};
use super::sink::{Sink, next, share, split_off};
use super::{Has, Space, kept};

/// The most points that are left to one thread.
const PER_THREAD: usize = 1 << 16;

/// Where each member is evaluated.
#[derive(Clone, Copy)]
pub enum At<'a, T> {
    /// Points that are the same for every member, or each member's in turn. On a curve, v is empty.
    Points([&'a [T]; 2]),
    /// Equal segments across the domain.
    Segments([usize; 2]),
    /// Every pair of a u and a v.
    Lines([&'a [T]; 2]),
}

/// A [`Batch`] whose dimension is known at run time.
pub trait Evaluate<T>: Send + Sync {
    fn layout(&self) -> &Layout<T>;
    fn values(&self) -> &[T];
    fn domain(&self) -> Vec<[f64; 2]>;
    /// Evaluates each member at `len` points.
    fn evaluate(&self, at: At<'_, T>, len: usize, sink: Sink<'_, T>) -> Result<(), Error>;
}

/// `values` holds the members' control points end to end, in homogeneous form if they are rational.
pub fn new<T: Real>(layout: Layout<T>, values: Vec<T>) -> Result<Box<dyn Evaluate<T>>, Error> {
    match layout.dimension {
        1 => Batch::<T, 1>::boxed(layout, values),
        2 => Batch::<T, 2>::boxed(layout, values),
        3 => Batch::<T, 3>::boxed(layout, values),
        _ => Batch::<T, 4>::boxed(layout, values),
    }
}

struct Batch<T, const N: usize> {
    layout: Layout<T>,
    values: Vec<T>,
    count: usize,
    first: Member<T, N>,
}

impl<T: Real, const N: usize> Evaluate<T> for Batch<T, N>
where
    Space: Has<N>,
{
    fn layout(&self) -> &Layout<T> {
        &self.layout
    }

    fn values(&self) -> &[T] {
        &self.values
    }

    fn domain(&self) -> Vec<[f64; 2]> {
        self.first.domain()
    }

    fn evaluate(&self, at: At<'_, T>, len: usize, sink: Sink<'_, T>) -> Result<(), Error> {
        if self.count == 0 || len == 0 {
            return Ok(());
        }
        if let (Member::Curve(first), 2..) = (&self.first, self.count) {
            return self.curves(first, at, len, sink);
        }
        // Loading a member is work too.
        let least = PER_THREAD.div_ceil(len + self.layout.points());
        share(0..self.count, least, len * N, sink, &|members, mut sink| match at {
            At::Points(parameters) => self.each(members, |index, member| {
                let own =
                    parameters.map(|all| if all.len() > len { &all[index * len..][..len] } else { all });
                self.scatter(member, own, split_off(&mut sink, len * N))
            }),
            At::Segments(segments) => {
                kept::with_grid(segments, |grid| self.on_grid(members, grid, len, sink))
            }
            At::Lines([u, v]) => self.on_grid(members, &mut Grid::new(u, v)?, len, sink),
        })
    }
}

impl<T: Real, const N: usize> Batch<T, N>
where
    Space: Has<N>,
{
    fn boxed(layout: Layout<T>, values: Vec<T>) -> Result<Box<dyn Evaluate<T>>, Error> {
        let first = match values.get(..layout.values()) {
            Some(values) => Member::new(&layout, values)?,
            // An empty batch is checked as any other is, and has a domain.
            None => Member::new(&layout, &vec![T::ONE; layout.values()])?,
        };
        let count = values.len() / layout.values();
        Ok(Box::new(Self { layout, values, count, first }))
    }

    fn each(
        &self,
        members: Range<usize>,
        mut work: impl FnMut(usize, &Member<T, N>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.count == 1 {
            return work(0, &self.first);
        }
        let (mut member, size) = (self.first.clone(), self.layout.values());
        for index in members {
            let values = &self.values[index * size..][..size];
            // A spline with a narrowed domain has dropped some of its control points, and so refuses them all.
            if member.set_points(values).is_err() {
                member = Member::new(&self.layout, values)?;
            }
            work(index, &member)?;
        }
        Ok(())
    }

    fn on_grid(
        &self,
        members: Range<usize>,
        grid: &mut Grid<T>,
        len: usize,
        mut sink: Sink<'_, T>,
    ) -> Result<(), Error> {
        match &self.first {
            Member::Patch(first) if self.count > 1 => self.in_blocks(first, members, grid, sink),
            _ => self.each(members, |_, member| member.eval_grid(grid, next(&mut sink, len))),
        }
    }

    /// Patches are quicker together: the last vector of one may spill into the room of the next.
    fn in_blocks(
        &self,
        model: &Patch<T, N>,
        members: Range<usize>,
        grid: &mut Grid<T>,
        mut sink: Sink<'_, T>,
    ) -> Result<(), Error> {
        let size = self.layout.values();
        kept::with_block(model, members.len(), |block| {
            for values in self.values[members.start * size..members.end * size].chunks(block.len() * size) {
                let block = &mut block[..values.len() / size];
                block
                    .iter_mut()
                    .zip(values.chunks(size))
                    .try_for_each(|(patch, net)| patch.set_points(net))?;
                let output = next(&mut sink, block.len() * grid.len());
                Patch::eval_grids(block, grid, output)?;
            }
            Ok(())
        })
    }

    /// Bézier curves need no loading: the core evaluates them from where they lie.
    fn curves(
        &self,
        first: &Curve<T, N>,
        at: At<'_, T>,
        len: usize,
        mut sink: Sink<'_, T>,
    ) -> Result<(), Error> {
        let mut steps = Vec::new();
        let parameters = match at {
            At::Points([u, _]) | At::Lines([u, _]) => u,
            At::Segments([segments, _]) => {
                let [start, end] = first.domain().map(T::wide);
                let spacing =
                    Spacing { segments: segments.try_into().or(Err(bezier::Error::TooLarge))?, start, end };
                steps.try_reserve_exact(len).or(Err(Error::OutOfMemory))?;
                steps.extend((0..=spacing.segments).map(|k| T::of(spacing.at(k))));
                &steps
            }
        };
        if parameters.len() == len {
            return Ok(first.eval_many(&self.values, parameters, next(&mut sink, self.count * len))?);
        }
        let size = self.layout.values();
        share(0..self.count, PER_THREAD.div_ceil(len), len * N, sink, &|mut members, mut sink| {
            members.try_for_each(|k| {
                let (values, own) = (&self.values[k * size..][..size], &parameters[k * len..][..len]);
                Ok(first.eval_many(values, own, next(&mut sink, len))?)
            })
        })
    }

    fn scatter(&self, member: &Member<T, N>, [u, v]: [&[T]; 2], mut sink: Sink<'_, T>) -> Result<(), Error> {
        match (u, v) {
            (_, []) => return member.eval_points(u, next(&mut sink, u.len())),
            (&[u], &[v]) => return member.eval_points(&[u, v], next(&mut sink, 1)),
            _ => {}
        }
        // The core takes pairs. A block of them stays in the cache, yet gives each piece of a spline several.
        let block = (32 * self.layout.points()).clamp(1 << 11, 1 << 18);
        share(0..u.len(), PER_THREAD.max(block), N, sink, &|part, mut sink| {
            let mut pairs = Vec::new();
            u[part.clone()].chunks(block).zip(v[part].chunks(block)).try_for_each(|(u, v)| {
                pairs.clear();
                pairs.extend(u.iter().zip(v).map(|(&u, &v)| [u, v]));
                member.eval_points(pairs.as_flattened(), next(&mut sink, u.len()))
            })
        })
    }
}
