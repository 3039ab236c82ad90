//! What an entrant can do.

use rectangles_bots::Packed;

use super::pages::join;
use super::reply::{Reply, go_to, with_cookie};
use super::visit::{Role, Visit, is_organisers, unknown_token};
use crate::failure::{Failure, Result};
use crate::names::safe_filename;
use crate::store::{Entrant, UploadId};
use crate::tokens::is_join_code;

/// A personal link leaves its token in a cookie, and leads to an address that is safe to show.
pub fn enter(visit: &mut Visit) -> Reply {
    let token = visit.text("token").trim();
    let (role, page) = if is_organisers(&visit.settings, token) {
        (Role::Organiser, "/organiser")
    } else if visit.read(|db| db.entrant_with_token(token))?.is_some() {
        (Role::Entrant, "/me")
    } else {
        return Err(unknown_token());
    };
    Ok(with_cookie(visit.cookie_for(role, Some(token)), go_to(page)))
}

pub fn leave(visit: &mut Visit) -> Reply {
    Ok(with_cookie(visit.cookie_for(Role::Entrant, None), go_to("/")))
}

pub fn join(visit: &mut Visit) -> Reply {
    match add_joiner(visit) {
        Ok(token) => Ok(with_cookie(visit.cookie_for(Role::Entrant, Some(&token)), go_to("/me?joined=1"))),
        Err(failure) if failure.is_internal() => Err(failure),
        Err(failure) => Ok(join::again(visit, &failure)),
    }
}

/// Returns the new entrant's token.
fn add_joiner(visit: &Visit) -> Result<String> {
    if visit.settings.is_closed() {
        return Err(Failure::forbidden("the deadline has passed, so nobody new can join"));
    }
    let Some(code) = &visit.settings.join_code else {
        return Err(Failure::forbidden("this league takes no join code now"));
    };
    let is_right = is_join_code(visit.text("code"), code);
    if !visit.site.wrong_codes.add((), u32::from(!is_right)) {
        return Err(Failure::too_many("too many wrong codes have been tried; wait a minute"));
    }
    if !is_right {
        return Err(Failure::forbidden("that is not the join code"));
    }
    visit.league().change(|db| db.renew_token(&db.add_entrant(visit.text("name"), None)?))
}

pub fn upload(visit: &mut Visit) -> Reply {
    let chosen = visit.file.take();
    let code = visit.text("code");
    let file = match (chosen, code.trim().is_empty()) {
        (Some(file), true) => file,
        (None, false) => pasted(code, visit.text("language")),
        (Some(_), false) => return Err(Failure::invalid("there is both a file and pasted code; send one of them")),
        (None, true) => return Err(Failure::invalid("choose a file, or paste your code")),
    };
    Ok(go_to(&format!("/submissions/{}", store_upload(visit, file)?)))
}

pub fn store_upload(visit: &Visit, file: Packed) -> Result<UploadId> {
    let file = Packed { filename: safe_filename(&file.filename), ..file };
    visit.league().change(|db| db.add_upload(visit.me()?.id, &file))
}

pub fn go_back(visit: &mut Visit) -> Reply {
    let me = within_limits(visit)?;
    visit.league().change(|db| {
        let version = db.version(visit.id()?)?;
        if version.entrant != me.id {
            return Err(Failure::not_found("version"));
        }
        db.check_may_change(me)?;
        db.play_version(&version)
    })?;
    Ok(go_to("/me#versions"))
}

pub fn challenge(visit: &mut Visit) -> Reply {
    let me = within_limits(visit)?;
    if me.playing_version().is_none() {
        return Err(Failure::invalid("you have no bot that plays"));
    }
    let standings = visit.league().standings();
    let mut rivals = Vec::new();
    for chosen in visit.all("rival").filter(|chosen| !chosen.is_empty()) {
        let row = chosen.parse().ok().and_then(|id| standings.row_of(id));
        let rival = row.ok_or_else(|| Failure::invalid("that opponent has no bot that plays"))?.entrant.id;
        if rival == me.id || rivals.contains(&rival) {
            return Err(Failure::invalid("each bot can take only one seat"));
        }
        rivals.push(rival);
    }
    let max_rivals = visit.league().game.players - 1;
    if !(1..=max_rivals).contains(&rivals.len()) {
        return Err(Failure::invalid(format!("choose from 1 to {max_rivals} opponents")));
    }
    visit.league().change(|db| db.add_challenge(me.id, &rivals))?;
    Ok(go_to("/me#challenge"))
}

fn within_limits(visit: &Visit) -> Result<&Entrant> {
    let me = visit.me()?;
    if visit.site.forms.add(me.id, 1) { Ok(me) } else { Err(Failure::too_many("that is too often; wait a minute")) }
}

/// `extension` is from the form's list of languages.
fn pasted(code: &str, extension: &str) -> Packed {
    let stem = if extension == "java" { java_class(code).unwrap_or("Bot") } else { "bot" };
    // Browsers send every line end as CRLF.
    Packed { filename: format!("{stem}.{extension}"), bytes: code.replace("\r\n", "\n").into_bytes() }
}

/// Java wants a file to be named after its public class.
fn java_class(code: &str) -> Option<&str> {
    let declares_a_class = |line: &&str| line.split_whitespace().any(|word| word == "class");
    let lines =
        || code.lines().map(str::trim_start).filter(|line| !line.starts_with(['/', '*'])).filter(declares_a_class);
    let line =
        lines().find(|line| line.starts_with("public") && !line.contains(" static ")).or_else(|| lines().next())?;
    let words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
    words.skip_while(|&word| word != "class").nth(1)
}

#[test]
fn pasted_java_is_named_after_its_public_class() {
    let code = "// This class plays.\r\nclass Helper {\r\n  public static class Inner {}\r\n}\r\npublic final class My_Bot{}\r\n";

    assert_eq!(pasted(code, "java").filename, "My_Bot.java");
    assert_eq!(pasted("class Main {}", "java").filename, "Main.java");
}
