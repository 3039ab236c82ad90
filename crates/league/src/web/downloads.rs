//! The routes that give files.

use std::fs::File;

use std::path::PathBuf;

use axum::body::Body;
use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum_extra::extract::Query;
use rectangles_render::{STYLE, player_script};
use serde::Deserialize;
use tokio_util::io::ReaderStream;

use super::pages::rules::offered_files;
use super::sent::Id;
use super::viewing::visible_final;
use super::visit::{Me, Organiser, Staff, Visit};
use crate::course::gradebook::Gradebook;
use crate::course::repeat::marks_zip;
use crate::course::sources::sources_zip;
use crate::export::{Zip, final_csv, in_a_nameless_file, kit_zip, standings_csv, submissions_zip};
use crate::failure::{Failure, Result};
use crate::practice::languages::{CODEMIRROR_SCRIPTS, CODEMIRROR_STYLE, codemirror};
use crate::practice::pictures;
use crate::static_site::StaticSite;
use crate::sync::lock;

const CSS: &str = "text/css; charset=utf-8";
const JAVASCRIPT: &str = "text/javascript; charset=utf-8";

#[derive(Deserialize)]
pub struct GradesFormat {
    #[serde(default)]
    canvas: bool,
}

pub async fn asset(Path(file): Path<String>) -> Result<Response> {
    let (kind, text): (_, Body) = match &*file {
        "league.css" => (CSS, [STYLE, include_str!("../../assets/league.css")].concat().into()),
        "league.js" => (JAVASCRIPT, include_str!("../../assets/league.js").into()),
        "fetching.js" => (JAVASCRIPT, include_str!("../../assets/fetching.js").into()),
        "live.js" => (JAVASCRIPT, include_str!("../../assets/live.js").into()),
        "show.js" => (JAVASCRIPT, include_str!("../../assets/show.js").into()),
        "editor.css" => (CSS, include_str!("../../assets/editor.css").into()),
        "editor.js" => (JAVASCRIPT, include_str!("../../assets/editor.js").into()),
        "code-area.js" => (JAVASCRIPT, include_str!("../../assets/code-area.js").into()),
        "drafts.js" => (JAVASCRIPT, include_str!("../../assets/drafts.js").into()),
        "requests.js" => (JAVASCRIPT, include_str!("../../assets/requests.js").into()),
        "codemirror.css" => (CSS, from_codemirror(&[CODEMIRROR_STYLE])?.into()),
        "codemirror.js" => (JAVASCRIPT, from_codemirror(&CODEMIRROR_SCRIPTS)?.into()),
        "player.js" => (JAVASCRIPT, player_script().into()),
        _ => return Err(Failure::not_found("file")),
    };
    Ok(([(CACHE_CONTROL, "max-age=600"), (CONTENT_TYPE, kind)], text).into_response())
}

fn from_codemirror(files: &[&str]) -> Result<String> {
    let read = |folder: PathBuf| files.iter().map(|file| std::fs::read_to_string(folder.join(file)).ok()).collect();
    codemirror().and_then(read).ok_or_else(|| Failure::not_found("file"))
}

pub async fn picture(visit: Visit, Path(file): Path<String>) -> Result<Response> {
    let mut drawn = lock(&visit.site.pictures);
    if !drawn.contains_key(&file) {
        drawn.insert(file.clone(), pictures::png(visit.league(), &file)?);
    }
    Ok(([(CACHE_CONTROL, "max-age=600"), (CONTENT_TYPE, "image/png")], drawn[&file].clone()).into_response())
}

/// One of the files that the organiser offers.
pub async fn offered(visit: Visit, Path(file): Path<String>) -> Result<Response> {
    let path = offered_files(&visit).contains(&file).then(|| visit.league().store.downloads().join(&file));
    let opened = path.and_then(|path| std::fs::File::open(path).ok()).ok_or_else(|| Failure::not_found("file"))?;
    Ok(download(&file, Body::from_stream(ReaderStream::with_capacity(tokio::fs::File::from_std(opened), 1 << 16))))
}

pub async fn kit(visit: Visit, Path(file): Path<String>) -> Result<Response> {
    let kit = visit.league().kits.iter().find(|kit| kit.filename() == file).ok_or_else(|| Failure::not_found("kit"))?;
    Ok(download(&file, kit_zip(kit)?))
}

pub async fn own_file(me: Me, Id(id): Id) -> Result<Response> {
    let file = me.read(|db| db.file_of(db.own_upload(id, me.entrant.id)?.id))?;
    Ok(download(&file.filename, file.bytes))
}

pub async fn the_final(visit: Visit) -> Result<Response> {
    let whole = visible_final(&visit)?.ok_or_else(|| Failure::not_found("final"))?;
    Ok(download("final.csv", final_csv(&whole)?))
}

pub async fn standings(organiser: Organiser) -> Result<Response> {
    organiser.league().update_standings(None)?;
    Ok(download("standings.csv", standings_csv(&organiser.league().standings())?))
}

pub async fn submissions(organiser: Organiser) -> Result<Response> {
    if organiser.settings.is_closed() && organiser.read(|db| organiser.site.has_pending_uploads(db))? {
        return Err(Failure::invalid("uploads from before the deadline are still being tried; try again in a moment"));
    }
    large_download(&organiser, "submissions.zip", |file| submissions_zip(organiser.league(), file))
}

pub async fn any_file(staff: Staff, Id(id): Id) -> Result<Response> {
    let file = staff.read(|db| db.file_of(id))?;
    Ok(download(&file.filename, file.bytes))
}

pub async fn grades(organiser: Organiser, Query(GradesFormat { canvas }): Query<GradesFormat>) -> Result<Response> {
    let gradebook = organiser.read(|db| Gradebook::read(db, &organiser.league().standings()))?;
    Ok(download("grades.csv", gradebook.to_csv(canvas)?))
}

pub async fn marks(organiser: Organiser) -> Result<Response> {
    let standings = organiser.league().standings();
    large_download(&organiser, "marks.zip", |file| {
        organiser.read(|db| marks_zip(db, &Gradebook::read(db, &standings)?, file))
    })
}

pub async fn sources(organiser: Organiser) -> Result<Response> {
    large_download(&organiser, "sources.zip", |file| {
        organiser.read(|db| sources_zip(db, &organiser.league().kits, file))
    })
}

pub async fn site(organiser: Organiser) -> Result<Response> {
    let StaticSite(files) = organiser.read(|db| StaticSite::read(db, &organiser.league().standings()))?;
    large_download(&organiser, "site.zip", |file| {
        let mut zip = Zip::new(file);
        files.iter().try_for_each(|(path, text)| zip.add(&format!("site/{path}"), text.as_bytes()))?;
        zip.finish()
    })
}

fn large_download(visit: &Visit, filename: &str, write: impl FnOnce(File) -> Result<File>) -> Result<Response> {
    let file = in_a_nameless_file(&visit.league().bots.scratch()?, write)?;
    Ok(download(filename, Body::from_stream(ReaderStream::with_capacity(tokio::fs::File::from_std(file), 1 << 16))))
}

/// `filename` must be a safe one. A browser never shows the file, so an upload cannot pose as a page.
fn download(filename: &str, body: impl Into<Body>) -> Response {
    let disposition = format!("attachment; filename=\"{filename}\"");
    ([(CONTENT_DISPOSITION, &*disposition), (CONTENT_TYPE, "application/octet-stream")], body.into()).into_response()
}
