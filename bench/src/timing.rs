use std::time::Instant;

/// The seconds that `run` takes: the best of 7 timings, each of about 20 ms or one run. The peers do the same.
pub fn best_seconds(mut run: impl FnMut()) -> f64 {
    let mut seconds = |repeats: u32| {
        let start = Instant::now();
        (0..repeats).for_each(|_| run());
        start.elapsed().as_secs_f64() / f64::from(repeats)
    };
    seconds(1);
    let repeats = ((0.02 / seconds(1)) as u32).max(1);
    (0..7).map(|_| seconds(repeats)).fold(f64::INFINITY, f64::min)
}

/// Runs `work` with a pool of so many threads.
pub fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .expect("threads can be started")
        .install(work)
}
