//! The example's port to OpenGL ES 2 draws what desktop GL's own evaluators do.

use std::fs;

use crate::support::{C99, CRATE, Prefix, run};

const SIZE: usize = 512;

fn picture(prefix: &Prefix, name: &str, packages: &str) -> Vec<[u8; 3]> {
    let program = prefix.compile(C99, format!("{CRATE}/examples/{name}.c").as_ref(), packages);
    let path = program.with_extension("ppm");
    run(prefix.command(program).arg(&path));
    let file = fs::read(path).unwrap();
    file.strip_prefix(format!("P6 {SIZE} {SIZE} 255\n").as_bytes()).unwrap().as_chunks().0.to_vec()
}

#[test]
fn the_port_matches_the_original() {
    let prefix = Prefix::install(&[]);
    let classic = picture(&prefix, "classic", "egl opengl");
    let ported = picture(&prefix, "gles2", "evalmesh egl glesv2");
    assert_eq!([classic.len(), ported.len()], [SIZE * SIZE; 2]);

    let drawn = classic.iter().filter(|&&pixel| pixel != classic[0]).count();
    assert!(drawn > SIZE * SIZE / 5, "only {drawn} pixels were drawn");
    // Mesa cuts each quad along its other diagonal, which moves shades a little.
    let differs = |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|c| a[c].abs_diff(b[c]) > 2);
    let different = classic.iter().zip(&ported).filter(differs).count();
    assert!(different <= drawn / 10_000, "{different} of {drawn} pixels differ");
}
