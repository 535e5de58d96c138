//! Runs C programs with and without the drop-in. They need the Debian packages that `scripts/test` lists.

#![cfg(target_os = "linux")]

mod programs;
mod suite;
mod support;
