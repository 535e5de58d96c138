//! The two uses of threads, and what stands in for them in a build without.

use std::ops::Range;

/// `f` of each block of `0..len`, in order.
pub fn map_blocks<T: Send>(len: usize, f: impl Fn(Range<usize>) -> T + Send + Sync) -> Vec<T> {
    const BLOCK: usize = 1 << 16;
    let block = |index: usize| f(index * BLOCK..len.min((index + 1) * BLOCK));
    let blocks = 0..len.div_ceil(BLOCK);
    #[cfg(feature = "threads")]
    if len > BLOCK && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        return blocks.into_par_iter().map(block).collect();
    }
    blocks.map(block).collect()
}

/// Encodes each block into a buffer, and gives the buffers to `write` in order, on the calling thread.
pub fn pipeline<B: Sync, E>(
    blocks: &[B],
    encode: impl Fn(&B, &mut Vec<u8>) + Sync,
    mut write: impl FnMut(&B, &[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let refill = |block: &B, buffer: &mut Vec<u8>| {
        // The buffers' lengths lie side by side, so threads that appended in place would fight over a cache line.
        let mut local = std::mem::take(buffer);
        local.clear();
        encode(block, &mut local);
        *buffer = local;
    };

    #[cfg(feature = "threads")]
    if blocks.len() > 4 && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        // The pool encodes one batch while this thread writes the one before.
        let size = 2 * rayon::current_num_threads();
        let (mut full, mut empty) = (vec![Vec::new(); size], vec![Vec::new(); size]);
        let mut encoded: &[B] = &[];
        for batch in blocks.chunks(size).chain([&[][..]]) {
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| {
                    batch.par_iter().zip(&mut empty).for_each(|(block, buffer)| refill(block, buffer))
                });
                encoded.iter().zip(&full).try_for_each(|(block, buffer)| write(block, buffer))
            })?;
            (full, empty, encoded) = (empty, full, batch);
        }
        return Ok(());
    }

    let mut buffer = Vec::new();
    blocks.iter().try_for_each(|block| {
        refill(block, &mut buffer);
        write(block, &buffer)
    })
}
