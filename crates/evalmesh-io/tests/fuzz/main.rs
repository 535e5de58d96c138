//! Damages files of each format, then reads, meshes and writes them, and checks whatever comes out.
//!
//! A case depends only on its format and its seed. For a long run, which may also start from your own files:
//!
//! ```sh
//! FUZZ_SEEDS=0..1000000 FUZZ_FILES=folder cargo test -p evalmesh-io --test fuzz -- --nocapture iges
//! ```

mod check;
mod iges;
mod json;
#[path = "../read/manual.rs"]
mod manual;
mod text;
#[path = "../iges/writer.rs"]
#[expect(dead_code, reason = "the tests of the reader use the rest")]
mod writer;

use std::ops::Range;
use std::panic::catch_unwind;
use std::path::Path;
use std::{env, fs};

use evalmesh_io::InputFormat;
use fastrand::Rng;

const USUAL_SEEDS: Range<u64> = 0..400;

/// The files of a format to start from.
fn originals(format: InputFormat) -> Vec<String> {
    let own = env::var_os("FUZZ_FILES").into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut all = Vec::from_iter(own.filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok()));
    all.sort();
    all.extend(manual::examples().into_iter().map(|(_, text)| text.into()));
    all.push(writer::medley().to_string());
    all.retain(|text| evalmesh_io::parse(text.as_bytes()).is_ok_and(|document| document.format == format));
    all
}

fn fuzz(format: InputFormat, damage: fn(&str, &mut Rng) -> String) {
    let seeds = env::var("FUZZ_SEEDS").map_or(USUAL_SEEDS, |range| {
        let (start, end) = range.split_once("..").expect("FUZZ_SEEDS should be a range, such as 0..1000");
        start.parse().unwrap()..end.parse().unwrap()
    });
    let (originals, mut meshed, mut failures) = (originals(format), 0, Vec::new());
    for seed in seeds.clone() {
        let mut random = Rng::with_seed(seed);
        let mut bytes = damage(random.choice(&originals).unwrap(), &mut random).into_bytes();
        if random.u8(..8) == 0 {
            text::splice_bytes(&mut bytes, &mut random);
        }
        // Saved first, so that a case which hangs or runs out of memory is left behind too.
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{format:?}-{seed}"));
        fs::write(&path, &bytes).unwrap();
        let options = check::options(&mut random);
        match catch_unwind(|| check::file(&bytes, &options)) {
            Ok(is_meshed) => {
                meshed += u64::from(is_meshed);
                fs::remove_file(path).unwrap();
            }
            Err(_) => failures.push(format!("{} with {options:?}", path.display())),
        }
    }
    let cases = seeds.end - seeds.start;
    println!("{format}: {meshed} of {cases} cases were meshed");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(meshed >= cases / 10, "too few cases get past the reader");
}

#[test]
fn newell() {
    fuzz(InputFormat::Newell, text::damage);
}

#[test]
fn bpt() {
    fuzz(InputFormat::Bpt, text::damage);
}

#[test]
fn bez() {
    fuzz(InputFormat::Bez, text::damage);
}

#[test]
fn obj() {
    fuzz(InputFormat::Obj, text::damage);
}

#[test]
fn json() {
    fuzz(InputFormat::Json, json::damage);
}

#[test]
fn iges() {
    fuzz(InputFormat::Iges, iges::damage);
}
