//! A progress bar that appears only on a terminal, and only once a job has proved to be long.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::console;

const PATIENCE: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

pub struct Progress(ProgressBar);

impl Progress {
    /// Does a job, and wipes away the bar, if it came to be shown, before returning.
    pub fn during<T>(job: impl FnOnce(&Self) -> T) -> T {
        let progress = Self(ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden()));
        thread::scope(|scope| {
            // Nothing is sent: the sender is dropped when the job ends, in whatever way.
            let (_running, ended) = mpsc::channel();
            if io::stderr().is_terminal() {
                let progress = &progress;
                scope.spawn(move || progress.show_until(&ended));
            }
            job(&progress)
        })
    }

    /// Names the step that begins now, and gives the function that takes its share done.
    pub fn step(&self, name: &'static str) -> impl Fn(f64) + Sync {
        self.0.set_position(0);
        self.0.set_message(name);
        |share| self.0.set_position(self.0.position().max((share * STEPS as f64) as u64))
    }

    /// Prints a warning without disturbing the bar.
    pub fn warn(&self, text: impl Display) {
        self.0.suspend(|| console::message("warning", text));
    }

    fn show_until(&self, ended: &mpsc::Receiver<()>) {
        let runs_after = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        if runs_after(PATIENCE) {
            let style = ProgressStyle::with_template("{msg:8} {bar:30.cyan/blue} {percent:>3}%  {elapsed}");
            self.0.set_style(style.expect("the template is valid"));
            self.0.set_draw_target(ProgressDrawTarget::stderr());
            while runs_after(TICK) {
                self.0.tick();
            }
            self.0.finish_and_clear();
        }
    }
}
