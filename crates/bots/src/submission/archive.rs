//! Unpacks a zip or a tar, and refuses one that could do harm.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use rectangles_base::{Error, Result, shortened};
use sha2::{Digest, Sha256};

use super::files::{self, A_LINK, A_TWIN, Room, is_generated, is_ignored_name};
use super::node_packages;
use crate::cache::{Cache, Entry};
use crate::hashing::{fingerprint, hash_of};
use crate::program::{extension, has_an_archives_name};
use crate::sources::{MAX_SOURCE_BYTES, decoded};

/// These two count what is ignored too, such as a virtual environment, since it must be read past.
const MAX_MEMBERS: usize = 200_000;
const MAX_BYTES_IN_A_TAR: u64 = 2 << 30;

/// A file in an archive.
struct Member {
    path: PathBuf,
    bytes: u64,
    is_link: bool,
    is_executable: bool,
}

pub fn is_archive(path: &Path) -> bool {
    has_an_archives_name(path) && path.is_file()
}

/// Its errors say what is wrong, and leave it to the caller to name the archive.
pub fn unpack(archive: &Path, mut room: Room, cache: &Cache) -> Result<Entry> {
    if archive.metadata().is_ok_and(|metadata| metadata.len() > room.bytes) {
        return Err(Error::Input(room.too_many_bytes()));
    }
    let name = format!("archive-{}", fingerprint(Sha256::new().chain_update(hash_of(archive))));
    cache.entry(&name, |_| true, |folder| extract(archive, folder, &mut room))
}

/// The sizes that the archive states are checked before anything is written.
pub fn extract(archive: &Path, to: &Path, room: &mut Room) -> Result<()> {
    let members = wanted_members(archive).map_err(Error::Input)?;
    room.take(members.len(), members.iter().map(|member| member.bytes).fold(0, u64::saturating_add))
        .map_err(Error::Input)?;

    let paths: HashSet<&Path> = members.iter().map(|member| &*member.path).collect();
    let mut trouble = None;
    let read = read_members(
        archive,
        |member| paths.contains(&*member.path),
        |member, contents| {
            write_member(member, contents, to).inspect_err(|error| {
                if matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) {
                    trouble = Some(Error::Machine(format!("cannot write {}: {error}", to.display())));
                }
            })
        },
    );
    read.map_err(|cause| trouble.unwrap_or(Error::Input(cause)))
}

/// A link, or a second file of one name, leaves a mark. That refuses only the submission that it is in.
fn write_member(member: &Member, contents: &mut dyn Read, to: &Path) -> io::Result<()> {
    if member.is_link || to.join(&member.path).exists() {
        let mark = member.path.with_added_extension(if member.is_link { A_LINK } else { A_TWIN });
        return files::write(to, &mark, &mut io::empty(), false).map(drop);
    }
    // The size that an archive states may be a lie.
    match files::write(to, &member.path, &mut contents.take(member.bytes + 1), member.is_executable)? {
        written if written > member.bytes => Err(io::Error::other("it is larger than the archive says")),
        _ => Ok(()),
    }
}

/// All but what tools leave behind.
fn wanted_members(archive: &Path) -> Result<Vec<Member>, String> {
    let mut members = Vec::new();
    let note = |member: &Member| {
        members.push(Member { path: member.path.clone(), ..*member });
        false
    };
    read_members(archive, note, |_, _| Ok(()))?;

    let mut names_by_folder: HashMap<&Path, Vec<&Path>> = HashMap::new();
    for path in members.iter().flat_map(|member| member.path.ancestors().take(2)) {
        if let (Some(folder), Some(name)) = (path.parent().filter(|folder| *folder != Path::new("")), path.file_name())
        {
            names_by_folder.entry(folder).or_default().push(name.as_ref());
        }
    }
    let generated: HashSet<PathBuf> =
        names_by_folder.into_iter().filter(|(_, names)| is_generated(names)).map(|(folder, _)| folder.into()).collect();
    members.retain(|Member { path, .. }| {
        !path.iter().any(|part| is_ignored_name(&part.to_string_lossy()))
            && !path.ancestors().any(|above| generated.contains(above))
    });

    if members.iter().any(|member| node_packages::is_installed(&member.path)) {
        let needed = needed_packages(archive, &members)?;
        members.retain(|member| node_packages::package_of(&member.path).is_none_or(|package| needed.contains(package)));
    }
    Ok(members)
}

fn needed_packages(archive: &Path, members: &[Member]) -> Result<HashSet<PathBuf>, String> {
    let telling = members.iter().filter(|member| node_packages::may_need_packages(&member.path));
    let paths: HashSet<&Path> = telling.map(|member| &*member.path).collect();
    let mut texts = HashMap::new();
    let mut room = Room::FOR_A_BOT;
    let is_wanted = |member: &Member| paths.contains(&*member.path) && member.bytes <= MAX_SOURCE_BYTES;
    read_members(archive, is_wanted, |member, contents| {
        let mut bytes = Vec::new();
        contents.take(MAX_SOURCE_BYTES).read_to_end(&mut bytes)?;
        room.take(0, bytes.len() as u64).map_err(io::Error::other)?;
        texts.insert(member.path.clone(), decoded(&bytes));
        Ok(())
    })?;
    Ok(node_packages::needed(texts.keys(), |file| texts.get(file).cloned()))
}

/// Shows each file to `is_wanted`, and gives `take` the contents of those that are.
fn read_members(
    archive: &Path,
    mut is_wanted: impl FnMut(&Member) -> bool,
    mut take: impl FnMut(&Member, &mut dyn Read) -> io::Result<()>,
) -> Result<(), String> {
    let file = BufReader::new(File::open(archive).map_err(|error| format!("cannot be read: {error}"))?);
    let mut take = |member: &Member, contents: io::Result<&mut dyn Read>| {
        contents.and_then(|contents| take(member, contents)).map_err(|error| {
            format!("its entry `{}` cannot be unpacked: {error}", shortened(&member.path.to_string_lossy(), 100))
        })
    };
    match extension(archive).as_str() {
        "zip" => read_zip(file, &mut is_wanted, &mut take),
        "tar" => read_tar(file, &mut is_wanted, &mut take),
        _ => read_tar(flate2::read::GzDecoder::new(file), &mut is_wanted, &mut take),
    }
}

type Take<'a> = dyn FnMut(&Member, io::Result<&mut dyn Read>) -> Result<(), String> + 'a;

fn read_zip(file: BufReader<File>, is_wanted: &mut dyn FnMut(&Member) -> bool, take: &mut Take) -> Result<(), String> {
    let damaged = |error| format!("is not a zip that can be read, or is cut short ({error})");
    let mut zip = zip::ZipArchive::new(file).map_err(damaged)?;
    check_count(zip.len())?;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(damaged)?;
        let Some(path) = safe_path(&entry.name().map_err(damaged)?)? else { continue };
        let is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0);
        let member = Member { path, bytes: entry.size(), is_link: entry.is_symlink(), is_executable };
        drop(entry);
        if is_wanted(&member) {
            match zip.by_index(index) {
                Ok(mut contents) => take(&member, Ok(&mut contents))?,
                Err(error) => take(&member, Err(io::Error::other(error.to_string())))?,
            }
        }
    }
    Ok(())
}

fn read_tar(file: impl Read, is_wanted: &mut dyn FnMut(&Member) -> bool, take: &mut Take) -> Result<(), String> {
    let damaged = |error| format!("is not a tar archive that can be read, or is cut short ({error})");
    let mut tar = tar::Archive::new(file.take(MAX_BYTES_IN_A_TAR));
    for (index, entry) in tar.entries().map_err(damaged)?.enumerate() {
        check_count(index)?;
        let mut entry = entry.map_err(damaged)?;
        if entry.raw_file_position().saturating_add(entry.size()) > MAX_BYTES_IN_A_TAR {
            return Err(format!("it is larger than the limit of {} MiB", MAX_BYTES_IN_A_TAR >> 20));
        }
        let kind = entry.header().entry_type();
        let is_link = kind.is_symlink() || kind.is_hard_link();
        let Some(path) = safe_path(&String::from_utf8_lossy(&entry.path_bytes()))? else { continue };
        let is_executable = entry.header().mode().is_ok_and(|mode| mode & 0o111 != 0);
        let member = Member { path, bytes: entry.size(), is_link, is_executable };
        if (kind.is_file() || is_link) && is_wanted(&member) {
            take(&member, Ok(&mut entry))?;
        }
    }
    Ok(())
}

fn check_count(members: usize) -> Result<(), String> {
    if members > MAX_MEMBERS { Err(format!("it has more than the limit of {MAX_MEMBERS} entries")) } else { Ok(()) }
}

/// `None` for a folder.
fn safe_path(name: &str) -> Result<Option<PathBuf>, String> {
    let name = name.replace('\\', "/");
    let parts: Vec<&str> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let has_a_drive = parts.first().is_some_and(|first| first.ends_with(':'))
        || (cfg!(windows) && parts.iter().any(|part| part.contains(':')));
    if name.starts_with('/') && !parts.is_empty() || name.contains('\0') || has_a_drive || parts.contains(&"..") {
        return Err(format!("its entry `{}` leads out of the zip", shortened(&name, 100)));
    }
    Ok((!name.ends_with('/') && !parts.is_empty()).then(|| PathBuf::from_iter(parts)))
}
