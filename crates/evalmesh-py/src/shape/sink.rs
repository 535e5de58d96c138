//! The memory for results, and sharing it among threads.

use std::ops::Range;

use evalmesh::bezier::Output;
use evalmesh::nurbs::Error;

use super::{Has, Space};

/// Memory for the positions, normals, du and dv. An empty slice is not wanted.
pub type Sink<'a, T> = [&'a mut [T]; 4];

/// Takes the first `len` values of each slice that is wanted.
#[inline(always)]
pub fn split_off<'a, T>(sink: &mut Sink<'a, T>, len: usize) -> Sink<'a, T> {
    sink.each_mut().map(|values| values.split_off_mut(..len).unwrap_or_default())
}

/// Takes the first `len` points, as the core's output.
#[inline(always)]
pub fn next<'a, T, const N: usize>(sink: &mut Sink<'a, T>, len: usize) -> Output<'a, T, N>
where
    Space: Has<N>,
{
    let [positions, normals, du, dv] = split_off(sink, len * N).map(|values| values.as_chunks_mut::<N>().0);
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

/// Shares `units`, each of `size` values of the sink, among threads that take at least `least` of them.
pub fn share<T: Send>(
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
