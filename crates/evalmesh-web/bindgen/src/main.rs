//! `evalmesh-bindgen MODULE FOLDER NAME` writes the JavaScript that goes with a WebAssembly module.
//!
//! It stands in for the `wasm-bindgen` command, which must match the lock file's version and is far slower to compile.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder, name] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: evalmesh-bindgen MODULE FOLDER NAME");
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .ts_typed_array_buffers(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .remove_producers_section(true)
        .remove_name_section(true)
        .generate(folder)
}
