//! The names of a disk's files in the host's folder.
//!
//! Characters that some host would take for a path, or refuse, are written as `%2F` and the like, so no name leads out
//! of the folder.

use percent_encoding::{percent_decode_str, percent_encode_byte};

/// The name of a disk's file on any host.
pub fn host_name(name: &str) -> String {
    if name.is_empty() {
        return "%".into();
    }
    let mut escaped = String::new();
    for (at, character) in name.char_indices() {
        let is_awkward = character.is_control()
            || r#"/\:*?"<>|%"#.contains(character)
            || at == 0 && (character == '.' || is_device(name))
            || at == name.len() - 1 && matches!(character, '.' | ' ');
        if is_awkward {
            escaped.extend(character.to_string().bytes().map(percent_encode_byte));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Whether Windows takes this name for a device, which it does whatever the extension.
fn is_device(name: &str) -> bool {
    const DEVICES: [&str; 8] = ["CON", "CONIN$", "CONOUT$", "PRN", "AUX", "NUL", "COM", "LPT"];
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ').to_ascii_uppercase();
    DEVICES.contains(&stem.trim_end_matches(char::is_numeric))
}

pub fn disk_name(host_name: &str) -> String {
    if host_name == "%" { String::new() } else { percent_decode_str(host_name).decode_utf8_lossy().into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_a_device_on_windows() {
        let names = ["con", "COM1.seq", "NUL .A", "CONOUT$", "CONTEST"];
        assert_eq!(names.map(host_name), ["%63on", "%43OM1.seq", "%4EUL .A", "%43ONOUT$", "CONTEST"]);
    }
}
