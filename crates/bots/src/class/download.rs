//! A class as it comes from a course system, zipped or not, with each person's files brought together in the cache.
//!
//! A person is named by a path that goes on inside the download, such as `download.zip/Ada Lovelace`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rectangles_base::{Error, Result};

use super::hand_in::{HandIn, Person, file_name, name_of};
use super::layout;
use super::one_or_many::{Leaning, list_in};
use super::survey::{Item, Role, survey};
use crate::cache::{Cache, Entry};
use crate::hashing::{Stamp, stamp};
use crate::parallel::{cores, in_parallel};
use crate::spec::BotSpec;
use crate::submission::{self, MAX_NESTING, Room, gather, is_archive, only_entry};

/// The downloads that have been opened. Reading one takes too long to do it again for each person in it.
#[derive(Clone, Default)]
pub struct Downloads(Arc<Mutex<HashMap<PathBuf, Arc<Download>>>>);

pub struct Download {
    members: Vec<Member>,
    /// Of the archive or the folder.
    stamp: Stamp,
}

struct Member {
    item: Item,
    source: Source,
    /// Of the files that it was made from.
    stamps: Vec<(PathBuf, Stamp)>,
}

/// Where a member's files are.
#[derive(Clone)]
pub enum Source {
    /// A person's files, or why they cannot be had.
    Gathered(Result<Arc<Entry>, String>),
    /// Something that lies among the others, in a folder that is no person's.
    Loose(PathBuf),
}

/// Gives the files that an entrant is made of.
type FilesOf<'a> = &'a dyn Fn(&BotSpec) -> Vec<PathBuf>;

impl Downloads {
    /// Everything in a download, or `None` if the path is none. A plain folder of entrants needs no download.
    pub fn items(&self, path: &Path, cache: &Cache, files_of: FilesOf) -> Result<Option<Vec<Item>>> {
        let download = self.open(path, cache, files_of, |_| true)?;
        Ok(download.map(|download| download.members.iter().map(|member| member.item.clone()).collect()))
    }

    /// The member that a path names, if it leads into a download.
    pub fn member(&self, path: &Path, cache: &Cache, files_of: FilesOf) -> Result<Option<(BotSpec, Source)>> {
        let Some(parent) = path.parent().filter(|parent| parent.exists()) else { return Ok(None) };
        let is_named = |member: &&Member| member.item.spec.as_path().and_then(Path::file_name) == path.file_name();
        let is_current = |download: &Download| download.members.iter().find(is_named).is_none_or(Member::is_current);
        let Some(download) = self.open(parent, cache, files_of, is_current)? else { return Ok(None) };
        Ok(download.members.iter().find(is_named).map(|member| (member.item.spec.clone(), member.source.clone())))
    }

    fn open(
        &self,
        path: &Path,
        cache: &Cache,
        files_of: FilesOf,
        is_current: impl Fn(&Download) -> bool,
    ) -> Result<Option<Arc<Download>>> {
        let opened = || self.0.lock().expect("no holder panics");
        let known = opened().get(path).cloned();
        if let Some(download) = known.filter(|download| download.stamp == stamp(path) && is_current(download)) {
            return Ok(Some(download));
        }
        let download = Download::read(path, cache, files_of).map_err(|error| match error {
            Error::Input(cause) => Error::in_file(path, cause),
            other => other,
        })?;
        let download = download.map(Arc::new);
        opened().extend(download.clone().map(|download| (path.to_owned(), download)));
        Ok(download)
    }
}

impl Member {
    fn is_current(&self) -> bool {
        let is_whole = !matches!(&self.source, Source::Gathered(Ok(entry)) if !entry.is_intact());
        is_whole && self.stamps.iter().all(|(file, known)| stamp(file) == *known)
    }
}

impl Download {
    fn read(path: &Path, cache: &Cache, files_of: FilesOf) -> Result<Option<Self>> {
        let own_stamp = stamp(path);
        let mut room = Room::FOR_A_DOWNLOAD;
        let Some(folder) = unpacked(path, &mut room, cache)? else { return Ok(None) };
        let is_packed = folder != path;
        let (list, mut hand_ins, explained) = match layout::read(&folder)? {
            Some(layout) => (layout.folder, layout.hand_ins, layout.explained),
            None if is_packed && let Some(list) = list_in(&folder, Leaning::One) => (list, Vec::new(), Vec::new()),
            None => return Ok(None),
        };

        let mut members = Vec::new();
        let inside = |spec: &BotSpec| spec.as_path().map(|own| BotSpec::of_path(&path.join(name_of(own))).listed(true));
        for Item { spec, role } in survey(&list, &explained, files_of) {
            let real = spec.as_path().map(Path::to_owned).unwrap_or_default();
            let role = role.owner().and_then(inside).map_or(role, Role::PartOf);
            let person = Person { name: name_of(&real), ..Person::default() };
            if explained.is_empty() && role.owner().is_none() && (real.is_dir() || is_archive(&real)) {
                let name = if real.is_dir() { PathBuf::new() } else { name_of(&real).into() };
                hand_ins.push(HandIn { person, parts: vec![(real, name)] });
            } else if is_packed {
                let spec = inside(&spec).unwrap_or(spec).of_person(person);
                let item = Item { spec, role: if let Role::Entered = role { Role::Recognised } else { role } };
                members.push(Member { item, stamps: vec![(real.clone(), stamp(&real))], source: Source::Loose(real) });
            } else {
                members.push(Member { item: Item { spec, role }, source: Source::Loose(real), stamps: Vec::new() });
            }
        }
        members.extend(gather_all(path, &hand_ins, room, cache)?);
        Ok(Some(Self { members, stamp: own_stamp }))
    }
}

/// The folder itself, or the one that an archive is unpacked to. An archive may lie alone in a folder or in another.
fn unpacked(path: &Path, room: &mut Room, cache: &Cache) -> Result<Option<PathBuf>> {
    let mut place = path.to_owned();
    for _ in 0..=MAX_NESTING {
        if is_archive(&place) {
            let entry = submission::unpack(&place, *room, cache)?;
            room.take(0, entry.bytes()).map_err(Error::Input)?;
            place = entry.folder;
        }
        match only_entry(&place).filter(|inner| is_archive(inner)) {
            Some(inner) if layout::read(&place)?.is_none() => place = inner,
            _ => return Ok(place.is_dir().then_some(place)),
        }
    }
    Err(Error::Input(submission::too_deeply_nested()))
}

/// What goes wrong with one person's files is their own problem, unless all together are too large.
fn gather_all(download: &Path, hand_ins: &[HandIn], room: Room, cache: &Cache) -> Result<Vec<Member>> {
    let room = Mutex::new(room);
    let take = |files, bytes| room.lock().expect("no holder panics").take(files, bytes).map_err(Error::Input);
    let names = names_in(download, hand_ins);
    let members = in_parallel(hand_ins.len(), cores(), |index| {
        let HandIn { person, parts } = &hand_ins[index];
        take(0, 0)?;
        let files = parts.iter().flat_map(|(source, _)| walkdir::WalkDir::new(source)).flatten();
        let stamps = files.map(|file| (file.path().to_owned(), stamp(file.path()))).collect();
        let gathered = match gather(parts, cache) {
            Ok(entry) => take(entry.file_count(), entry.bytes()).map(|()| Ok(Arc::new(entry)))?,
            Err(Error::Input(cause)) => Err(cause),
            Err(trouble) => return Err(trouble),
        };
        let spec = BotSpec::of_path(&download.join(&names[index])).listed(true).of_person(person.clone());
        Ok(Member { item: Item { spec, role: Role::Recognised }, source: Source::Gathered(gathered), stamps })
    });
    members.into_iter().collect()
}

/// A different name for each person, under which nothing lies in the download. Paths are published, so it has no id.
fn names_in(download: &Path, hand_ins: &[HandIn]) -> Vec<PathBuf> {
    let mut taken = HashSet::new();
    let mut free_name = |name: &str| {
        let numbered = (2..).map(|number| file_name(&format!("{name} {number}")));
        let mut names = [file_name(name)].into_iter().chain(numbered);
        names.find(|name| !download.join(name).exists() && taken.insert(name.clone())).unwrap_or_default()
    };
    hand_ins.iter().map(|hand_in| free_name(&hand_in.person.name)).collect()
}
