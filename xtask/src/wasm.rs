//! Compiles a crate to WebAssembly, and generates the JavaScript and the types that wrap it.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

use crate::run;
use crate::shrink::shrink;

const TARGET: &str = "wasm32-unknown-unknown";
/// Names a compiler to use for this target alone.
const COMPILER: &str = "TYPEIN_WASM_RUSTC";

/// One of the page's WebAssembly modules.
pub struct Module {
    /// What its files are called.
    pub name: &'static str,
    pub package: &'static str,
    pub profile: &'static str,
    pub rustflags: &'static str,
}

impl Module {
    /// Leaves `NAME.js`, `NAME.d.ts` and `NAME.wasm.xz` in `bindings`. A `quick` one is not made small.
    pub fn build(&self, root: &Path, bindings: &Path, quick: bool) -> Result<()> {
        // A folder of its own, so that no other compiler or flags make it stale.
        let built = root.join("target/wasm").join(self.name);
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(root).env("RUSTC", compiler()?);
        cargo.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", self.rustflags);
        cargo.args(["build", "--package", self.package, "--target", TARGET, "--profile", self.profile]);
        run(cargo.arg("--target-dir").arg(&built))?;

        let file = format!("{}.wasm", self.package.replace('-', "_"));
        let mut bindgen = Bindgen::new();
        bindgen.input_path(built.join(TARGET).join(self.profile).join(file)).out_name(self.name);
        bindgen.web(true)?.typescript(true).omit_default_module_path(true).generate(bindings)?;

        let wasm = fs::read(bindings.join(format!("{}_bg.wasm", self.name)))?;
        let packed = if quick { pack(&wasm, 0) } else { pack(&shrink(&wasm)?, 9) };
        Ok(fs::write(bindings.join(format!("{}.wasm.xz", self.name)), packed?)?)
    }
}

fn compiler() -> Result<std::ffi::OsString> {
    let rustc = env::var_os(COMPILER).or(env::var_os("RUSTC")).unwrap_or("rustc".into());
    let library = run(Command::new(&rustc).args(["--print", "target-libdir", "--target", TARGET]))?;
    ensure!(
        Path::new(&library).is_dir(),
        "{} lacks the {TARGET} target. Add it with rustup:\n\n    \
         rustup target add {TARGET}\n\n\
         or take a compiler that has it from conda-forge:\n\n    \
         micromamba create -p DIR -c conda-forge rust=1.96 rust-std-{TARGET}=1.96\n    \
         export {COMPILER}=DIR/bin/rustc",
        rustc.display()
    );
    Ok(rustc)
}

/// Many static hosts offer only gzip, or nothing, for WebAssembly, so the page brings its own compression.
fn pack(wasm: &[u8], preset: u32) -> Result<Vec<u8>> {
    let mut options = XzOptions { check_type: CheckType::Crc32, ..XzOptions::with_preset(preset) };
    // The browser sets this much aside to unpack it. Instructions are not aligned.
    options.lzma_options.dict_size = options.lzma_options.dict_size.min(8 << 20);
    (options.lzma_options.pb, options.lzma_options.lc) = (0, 4);
    options.lzma_options.nice_len *= 2;
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(wasm)?;
    Ok(writer.finish()?)
}
