//! Reading text however it was saved, and writing files whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::{Error, Result};

/// Reads UTF-8 or UTF-16 text, with or without a byte-order mark, and gives it `\n` line ends.
pub fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    let too_large = || Error::in_file(path, format!("larger than the limit of {}", indicatif::HumanBytes(most_bytes)));
    let unreadable = |error| Error::in_file(path, format!("cannot be read: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > most_bytes) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(most_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > most_bytes {
        return Err(too_large());
    }
    decode(bytes).map_err(|cause| Error::in_file(path, cause))
}

fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd_byte) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd_byte.is_empty()).ok_or("is broken UTF-16; save it as UTF-8")
    };
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            format!("line {} is not UTF-8 text; save the file as UTF-8", good.split(|&byte| byte == b'\n').count())
        })?,
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

/// Writes beside the file and then renames, so that a failure leaves the old file or none.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        write(&mut buffered)?;
        buffered.flush()
    };
    let attempt = || {
        // A link's target is what gets replaced, and a pipe or a device cannot be replaced at all.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return fill(&File::create(path)?);
        }
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let draft = tempfile::Builder::new().prefix(".rectangles").make_in(folder, |draft| File::create_new(draft))?;
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|error| Error::writing(path, error))
}

/// A path as a file in `folder` should name it: relative if it is inside, and absolute if not.
pub fn seen_from(folder: &Path, path: &Path) -> Option<PathBuf> {
    let [path, folder] = [path, folder].map(|path| Path::new(".").join(path).canonicalize().ok());
    let path = path?;
    Some(path.strip_prefix(folder?).unwrap_or(&path).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_reads_alike() {
        let saved = "\u{feff}a é\r\nb\r";
        let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [saved.as_bytes(), &little, &big, &little[2..], &big[2..]] {
            assert_eq!(decode(bytes.to_vec()).unwrap(), "a é\nb\n");
        }
        assert!(decode(b"ok\ncaf\xe9".to_vec()).unwrap_err().starts_with("line 2 "));
    }

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        std::fs::write(&path, "old").unwrap();
        let result = write_whole(&path, |out| out.write_all(b"new").and(Err(io::ErrorKind::StorageFull.into())));
        assert!(matches!(result, Err(Error::Failed(_))));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
