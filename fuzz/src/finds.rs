//! Going on after a panic, so that one shallow fault does not hide the rest.
//!
//! While `FUZZ_FINDS` names a folder, a panic does not end the run. The folder gets the shortest input that
//! reached each panicking line, named after that line. Without it, a panic is libFuzzer's usual crash.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};
use std::{env, fs};

use libfuzzer_sys::Corpus;

/// Where the latest panic was, as a file name.
static PLACE: Mutex<String> = Mutex::new(String::new());

static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let folder = env::var_os("FUZZ_FINDS")?;
    panic::set_hook(Box::new(|panic| {
        let Some(place) = panic.location() else { return };
        let file = place.file().rsplit("crates/").next().unwrap_or_default().replace('/', "-");
        *PLACE.lock().unwrap() = format!("panic-{file}-{}", place.line());
    }));
    Some(folder.into())
});

/// Does `work` on `input`, and says whether that input is fit to be mutated further.
pub fn attempt(input: &[u8], work: impl FnOnce(&[u8])) -> Corpus {
    let Some(folder) = &*FOLDER else {
        work(input);
        return Corpus::Keep;
    };
    if panic::catch_unwind(AssertUnwindSafe(|| work(input))).is_ok() {
        return Corpus::Keep;
    }
    let path = folder.join(&*PLACE.lock().unwrap());
    if fs::read(&path).ok().is_none_or(|known| input.len() < known.len()) {
        fs::write(path, input).expect("the find cannot be saved");
    }
    Corpus::Reject
}
