//! Evaluates a batch by loading its members, one after another, into the same memory.
//!
//! Loading a bicubic patch costs less than allocating one, so a batch is quick to make and stays small.

use std::any::Any;
use std::cell::Cell;
use std::ops::Range;

use evalmesh::bezier::{Grid, Output, Real};
use evalmesh::nurbs::Error;

use super::member::{Layout, Member};
use super::{Has, Space};

/// The most points that are left to one thread.
const PER_THREAD: usize = 1 << 16;
/// The longest side of a grid whose tables are kept for the next call.
const KEPT_SEGMENTS: usize = 1 << 12;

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

/// Memory for the positions, normals, du and dv. An empty slice is not wanted.
pub type Sink<'a, T> = [&'a mut [T]; 4];

/// A [`Batch`] whose dimension is known at run time.
pub trait Evaluate<T>: Send + Sync {
    fn layout(&self) -> &Layout;
    fn values(&self) -> &[T];
    fn domain(&self) -> Vec<[f64; 2]>;
    /// Evaluates each member at `len` points.
    fn evaluate(&self, at: At<'_, T>, len: usize, sink: Sink<'_, T>) -> Result<(), Error>;
}

/// `values` holds the members' control points end to end, in homogeneous form if they are rational.
pub fn new<T: Real>(layout: Layout, values: Vec<T>) -> Result<Box<dyn Evaluate<T>>, Error> {
    match layout.dimension {
        1 => Batch::<T, 1>::boxed(layout, values),
        2 => Batch::<T, 2>::boxed(layout, values),
        3 => Batch::<T, 3>::boxed(layout, values),
        _ => Batch::<T, 4>::boxed(layout, values),
    }
}

struct Batch<T, const N: usize> {
    layout: Layout,
    values: Vec<T>,
    count: usize,
    first: Member<T, N>,
}

impl<T: Real, const N: usize> Evaluate<T> for Batch<T, N>
where
    Space: Has<N>,
{
    fn layout(&self) -> &Layout {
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
        // Loading a member is work too.
        let least = PER_THREAD.div_ceil(len + self.layout.points());
        share(0..self.count, least, len * N, sink, &|members, mut sink| match at {
            At::Points(parameters) => self.each(members, |index, member| {
                let own =
                    parameters.map(|all| if all.len() > len { &all[index * len..][..len] } else { all });
                self.scatter(member, own, split_off(&mut sink, len * N))
            }),
            At::Segments(segments) => with_uniform(segments, |grid| self.on_grid(members, grid, len, sink)),
            At::Lines([u, v]) => self.on_grid(members, &mut Grid::new(u, v)?, len, sink),
        })
    }
}

impl<T: Real, const N: usize> Batch<T, N>
where
    Space: Has<N>,
{
    fn boxed(layout: Layout, values: Vec<T>) -> Result<Box<dyn Evaluate<T>>, Error> {
        let first = match values.get(..layout.values()) {
            Some(values) => Member::new(&layout, values)?,
            // An empty batch is checked as any other is, and has a domain.
            None => Member::new(&layout, &vec![T::ONE; layout.values()])?,
        };
        Ok(Box::new(Self { count: values.len() / layout.values(), layout, values, first }))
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
        self.each(members, |_, member| member.eval_grid(grid, self.output(split_off(&mut sink, len * N))))
    }

    fn scatter(&self, member: &Member<T, N>, [u, v]: [&[T]; 2], sink: Sink<'_, T>) -> Result<(), Error> {
        match (u, v) {
            (_, []) => return member.eval_points(u, self.output(sink)),
            (&[u], &[v]) => return member.eval_points(&[u, v], self.output(sink)),
            _ => {}
        }
        // The core takes pairs. A block of them stays in the cache, yet gives each piece of a spline several.
        let block = (32 * self.layout.points()).clamp(1 << 11, 1 << 18);
        share(0..u.len(), PER_THREAD.max(block), N, sink, &|part, mut sink| {
            let mut pairs = Vec::new();
            u[part.clone()].chunks(block).zip(v[part].chunks(block)).try_for_each(|(u, v)| {
                pairs.clear();
                pairs.extend(u.iter().zip(v).map(|(&u, &v)| [u, v]));
                member.eval_points(pairs.as_flattened(), self.output(split_off(&mut sink, u.len() * N)))
            })
        })
    }

    #[inline(always)]
    fn output<'a>(&self, sink: Sink<'a, T>) -> Output<'a, T, N> {
        let [positions, normals, du, dv] = sink.map(|values| values.as_chunks_mut::<N>().0);
        let mut output = Output::new();
        if !positions.is_empty() {
            output = output.positions(positions);
        }
        if !normals.is_empty() {
            output = Space::with_normals(output, normals);
        }
        if !du.is_empty() {
            output = output.du(du);
        }
        if dv.is_empty() { output } else { output.dv(dv) }
    }
}

/// Takes the first `len` values of each slice that is wanted.
#[inline(always)]
fn split_off<'a, T>(sink: &mut Sink<'a, T>, len: usize) -> Sink<'a, T> {
    sink.each_mut().map(|values| values.split_off_mut(..len).unwrap_or_default())
}

/// Shares `units`, each of `size` values of the sink, among threads that take at least `least` of them.
fn share<T: Send>(
    units: Range<usize>,
    least: usize,
    size: usize,
    mut sink: Sink<'_, T>,
    work: &(impl Fn(Range<usize>, Sink<'_, T>) -> Result<(), Error> + Sync),
) -> Result<(), Error> {
    let half = units.len() / 2;
    if half < least || rayon::current_num_threads() == 1 {
        return work(units, sink);
    }
    let (middle, front) = (units.start + half, split_off(&mut sink, half * size));
    let (front, back) = rayon::join(
        || share(units.start..middle, least, size, front, work),
        || share(middle..units.end, least, size, sink, work),
    );
    front.and(back)
}

/// Lends a uniform grid. Each thread keeps its last, as the tables take longer to make than a small job does.
fn with_uniform<T: Real>(
    segments: [usize; 2],
    work: impl FnOnce(&mut Grid<T>) -> Result<(), Error>,
) -> Result<(), Error> {
    thread_local!(static LAST: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) });
    let last = LAST.take().and_then(|last| last.downcast::<Grid<T>>().ok());
    let mut grid = match last.filter(|grid| grid.shape().map(|len| len - 1) == segments) {
        Some(grid) => grid,
        None => Box::new(Grid::uniform(segments[0], segments[1])?),
    };
    let result = work(&mut grid);
    if segments.iter().all(|&side| side <= KEPT_SEGMENTS) {
        LAST.set(Some(grid));
    }
    result
}
