//! Bundles the page with the engine into one static folder.
//!
//! All but `index.html` and the service worker goes into a subfolder that is named after its contents, so no cache
//! can pair the script of one release with the engine of another.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::run;
use crate::wasm::Module;

/// What `index.html` calls the subfolder.
const ASSETS: &str = "assets";
/// It serves only the folder that it lies in.
const SERVICE_WORKER: &str = "offline.js";

pub fn modules(quick: bool) -> [Module; 2] {
    let profile = if quick { "web-quick" } else { "web" };
    let simd = "-Ctarget-feature=+simd128";
    [
        Module { name: "engine", package: "typein-web", profile, rustflags: "" },
        Module { name: "reader", package: "typein-web-reader", profile: "web-reader", rustflags: simd },
    ]
}

/// Installs what the lock file names, unless that was done since it last changed.
pub fn install_packages(page: &Path) -> Result<()> {
    let changed = |file: &str| fs::metadata(page.join(file)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        run(npm(page).args(["ci", "--no-audit", "--no-fund"]))
            .context("the page needs Node.js 20 or later")?;
    }
    Ok(())
}

pub fn build(root: &Path, page: &Path, site: &Path) -> Result<()> {
    if site.exists() {
        fs::remove_dir_all(site).with_context(|| format!("cannot clear {}", site.display()))?;
    }
    let assets = site.join(ASSETS);
    run(npm(page).args(["run", "--silent", "bundle", "--"]).arg(format!("--outdir={}", assets.display())))?;
    for file in modules(false).map(|module| format!("{}.wasm.xz", module.name)) {
        fs::copy(page.join("engine").join(&file), assets.join(&file))?;
    }
    fs::copy(page.join("icon.svg"), assets.join("icon.svg"))?;
    fs::write(assets.join("licences.txt"), licences(root, page)?)?;
    let service_worker = fs::read_to_string(assets.join(SERVICE_WORKER))?;
    fs::remove_file(assets.join(SERVICE_WORKER))?;

    let (html, files) = (fs::read_to_string(page.join("index.html"))?, files(&assets)?);
    let fingerprint = BuildHasherDefault::<DefaultHasher>::default().hash_one((&html, &files));
    let name = format!("{ASSETS}-{:08x}", fingerprint as u32);
    fs::rename(&assets, site.join(&name))?;
    let release = format!("const RELEASE = {{ folder: {name:?}, files: {:?} }};", files.keys());
    fs::write(site.join(SERVICE_WORKER), format!("{release}\n{service_worker}"))?;
    Ok(fs::write(site.join("index.html"), html.replace(&format!("\"{ASSETS}/"), &format!("\"{name}/")))?)
}

fn npm(page: &Path) -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(page);
    npm
}

/// Our own licence, and that of each package in the bundle.
fn licences(root: &Path, page: &Path) -> Result<String> {
    let mut text = format!("typein\n\n{}", fs::read_to_string(root.join("LICENSE-MIT"))?);
    let packages = run(npm(page).args(["ls", "--omit=dev", "--all", "--parseable"]))?;
    for (folder, name) in
        packages.lines().filter_map(|path| Some((path, path.rsplit_once("node_modules")?.1)))
    {
        // A package with no file for it names its licence at the top of its script.
        let licence = fs::read_to_string(Path::new(folder).join("LICENSE"));
        text += &format!("\n\n{}\n\n{}", &name[1..], licence.as_deref().unwrap_or("See the end of main.js."));
    }
    Ok(text)
}

fn files(folder: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let file = |entry: fs::DirEntry| Ok((entry.file_name().display().to_string(), fs::read(entry.path())?));
    fs::read_dir(folder)?.map(|entry| file(entry?)).collect()
}
