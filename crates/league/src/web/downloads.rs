//! The routes that give files.

use axum::body::Body;
use rectangles_render::{STYLE, player_script};
use tokio_util::io::ReaderStream;

use super::reply::{self, Reply};
use super::visit::Visit;
use crate::export::{kit_zip, standings_csv, submissions_zip};
use crate::failure::Failure;

const CSS: &str = "text/css; charset=utf-8";
const JAVASCRIPT: &str = "text/javascript; charset=utf-8";

pub fn asset(visit: &mut Visit) -> Reply {
    match visit.text("file") {
        "league.css" => Ok(reply::asset(CSS, [STYLE, include_str!("../../assets/league.css")].concat())),
        "league.js" => Ok(reply::asset(JAVASCRIPT, include_str!("../../assets/league.js"))),
        "player.js" => Ok(reply::asset(JAVASCRIPT, player_script())),
        _ => Err(Failure::not_found("file")),
    }
}

pub fn kit(visit: &mut Visit) -> Reply {
    let kit = visit.league().kits.iter().find(|kit| kit.filename() == visit.text("file"));
    let kit = kit.ok_or_else(|| Failure::not_found("kit"))?;
    Ok(reply::download(&kit.filename(), kit_zip(kit)?))
}

pub fn own_file(visit: &mut Visit) -> Reply {
    let file = visit.read(|db| db.file_of(db.own_upload(visit.id()?, visit.me()?.id)?.id))?;
    Ok(reply::download(&file.filename, file.bytes))
}

pub fn standings(visit: &mut Visit) -> Reply {
    visit.league().update_standings(None)?;
    // With this mark, Excel reads names as UTF-8.
    let csv = ["\u{feff}".as_bytes(), &standings_csv(&visit.league().standings())?].concat();
    Ok(reply::download("standings.csv", csv))
}

pub fn submissions(visit: &mut Visit) -> Reply {
    let waiting = visit.read(|db| db.waiting_uploads())?;
    if visit.settings.is_closed() && !waiting.is_empty() {
        return Err(Failure::invalid("uploads from before the deadline are still being tried; try again in a moment"));
    }
    let file = tokio::fs::File::from_std(submissions_zip(visit.league())?);
    Ok(reply::download("submissions.zip", Body::from_stream(ReaderStream::with_capacity(file, 1 << 16))))
}
