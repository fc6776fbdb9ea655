//! Bundles the page with the engine into one static folder.
//!
//! All but `index.html` goes into a subfolder that is named after its contents, so no cache can pair the
//! script of one release with the engine of another.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::run;

/// What `index.html` calls the subfolder.
const ASSETS: &str = "assets";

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
    fs::copy(page.join("engine/engine_bg.wasm"), assets.join("engine.wasm"))?;
    fs::copy(page.join("icon.svg"), assets.join("icon.svg"))?;
    fs::write(assets.join("licences.txt"), licences(root, page)?)?;

    let name = format!("{ASSETS}-{:08x}", fingerprint(&assets)? as u32);
    fs::rename(&assets, site.join(&name))?;
    let html = fs::read_to_string(page.join("index.html"))?;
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
        let licence = fs::read_to_string(Path::new(folder).join("LICENSE"));
        text += &format!("\n\n{}\n\n{}", &name[1..], licence.with_context(|| format!("{folder}: LICENSE"))?);
    }
    Ok(text)
}

fn fingerprint(folder: &Path) -> Result<u64> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        files.insert(entry.file_name(), fs::read(entry.path())?);
    }
    Ok(BuildHasherDefault::<DefaultHasher>::default().hash_one(files))
}
