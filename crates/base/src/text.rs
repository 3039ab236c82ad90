//! Reading a text file, up to a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};

/// Reads UTF-8, or UTF-16 with a byte-order mark, and gives the text `\n` line ends.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String> {
    let too_large = || Error::in_file(path, format!("larger than the limit of {}", size_in_words(max_bytes)));
    let unreadable = |error| Error::in_file(path, format!("cannot be read: {error}"));

    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > max_bytes) {
        return Err(too_large());
    }

    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(max_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > max_bytes {
        return Err(too_large());
    }
    decode_text(&bytes).map_err(|cause| Error::in_file(path, cause))
}

/// As [`read_text`] does, for a file that has been uploaded.
pub fn decode_text(bytes: &[u8]) -> Result<String, String> {
    let (text, encoding, had_errors) = encoding_rs::UTF_8.decode(bytes);
    let line_at = |offset: usize| 1 + text[..offset].matches('\n').count();
    if let Some(offset) = text.find('\0') {
        let line = line_at(offset);
        return Err(format!("line {line} has a NUL, as UTF-16 with no byte-order mark does; save the file as UTF-8"));
    }
    if had_errors {
        let line = line_at(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(format!("line {line} is not {} text; save the file as UTF-8", encoding.name()));
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn size_in_words(bytes: u64) -> String {
    match bytes {
        0..0x10_0000 => format!("{} KiB", bytes >> 10),
        0x10_0000..0x4000_0000 => format!("{} MiB", bytes >> 20),
        _ => format!("{} GiB", bytes >> 30),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVED: &str = "\u{feff}a é\r\nb\r";

    #[test]
    fn every_marked_encoding_reads_alike() {
        let little: Vec<u8> = SAVED.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = SAVED.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [SAVED.as_bytes(), &SAVED.as_bytes()[3..], &little, &big] {
            assert_eq!(decode_text(bytes).unwrap(), "a é\nb\n");
        }
    }

    #[test]
    fn any_other_encoding_is_refused_with_its_line() {
        let unmarked: Vec<u8> = SAVED.encode_utf16().skip(1).flat_map(u16::to_le_bytes).collect();
        assert!(decode_text(&unmarked).unwrap_err().contains("UTF-16 with no byte-order mark"));
        assert!(decode_text(b"ok\ncaf\xe9").unwrap_err().starts_with("line 2 is not UTF-8"));
    }
}
