//! The C in the manual compiles, runs, and prints what the manual says.

use std::fs;

use crate::support::{C99, Prefix, ROOT, program, run};

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(format!("{ROOT}/docs/{page}")).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(str::to_owned).collect()
}

#[test]
fn programs_print_what_follows_them() {
    let (sources, outputs) = (blocks("c.md", "c"), blocks("c.md", "text"));
    assert_eq!((sources.len(), outputs.len()), (4, 4));
    let prefix = Prefix::install(&[]);
    for (source, output) in sources.iter().zip(outputs) {
        assert_eq!(prefix.check(&prefix.compile(C99, &prefix.write("manual.c", source), "evalmesh")), output);
    }
}

#[test]
fn before_and_after_draw_the_same() {
    let [before, after] = blocks("porting.md", "c").try_into().unwrap();
    let prefix = Prefix::install(&[]);
    prefix.write("before.inc", &before);
    prefix.write("after.inc", &after);
    let compiler = format!("{C99} -I{}", prefix.path("").display());
    run(&mut prefix.command(prefix.compile(&compiler, &program("porting"), "evalmesh egl opengl")));
}
