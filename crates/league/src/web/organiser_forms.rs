//! What the organiser can do.

use rectangles_base::{check_range, plural, shortened};
use rectangles_bots::BotSpec;

use super::pages::organiser::{house_choices, links_page};
use super::reply::{Reply, go_to, with_cookie};
use super::visit::{Role, Visit};
use crate::commands::Invitation;
use crate::failure::{Failure, Result};
use crate::limits::{MAX_FINALISTS, MAX_GAMES_IN_A_TIE};
use crate::names::{class_list, clean_name};
use crate::settings::{Settings, link};
use crate::store::{Db, Entrant};
use crate::tokens::new_join_code;
use crate::{house, time};

/// Those who are in the league already keep their links.
pub fn add_entrants(visit: &mut Visit) -> Reply {
    let names =
        class_list(visit.text("names")).map_err(|cause| Failure::invalid(format!("nobody was added: {cause}")))?;
    if names.is_empty() {
        return Err(Failure::invalid("the list has no names; put one on each line"));
    }
    let mut added = Vec::new();
    let mut known = Vec::new();
    visit.league().change(|db| {
        for name in names {
            match db.entrant_named(&name)?.filter(|entrant| !entrant.is_house()) {
                Some(entrant) => known.push(entrant.name),
                None => added.push(invitation(visit, db, db.add_entrant(&name, None)?)?),
            }
        }
        Ok(())
    })?;
    links_page(visit, &added, &known)
}

pub fn renew_link(visit: &mut Visit) -> Reply {
    let renewed = visit.league().change(|db| invitation(visit, db, db.entrant(visit.id()?)?))?;
    links_page(visit, &[renewed], &[])
}

pub fn rename(visit: &mut Visit) -> Reply {
    visit.league().change(|db| db.rename(db.entrant(visit.id()?)?.id, visit.text("name")))?;
    Ok(go_to("/organiser#entrants"))
}

pub fn withdraw(visit: &mut Visit) -> Reply {
    visit.league().change(|db| {
        let entrant = db.entrant(visit.id()?)?;
        if entrant.is_house() {
            return Err(Failure::not_found("entrant"));
        }
        db.set_withdrawn(entrant.id, is_on(visit))
    })?;
    Ok(go_to("/organiser#entrants"))
}

pub fn join_code(visit: &mut Visit) -> Reply {
    change_settings(visit, "invite", |settings| settings.join_code = is_on(visit).then(new_join_code))
}

pub fn title(visit: &mut Visit) -> Reply {
    let title = clean_name(visit.text("title")).map_err(Failure::invalid)?;
    change_settings(visit, "settings", |settings| settings.title = title)
}

pub fn pause(visit: &mut Visit) -> Reply {
    change_settings(visit, "top", |settings| settings.is_paused = is_on(visit))
}

pub fn deadline(visit: &mut Visit) -> Reply {
    let deadline = match visit.text("choice") {
        "none" => None,
        "now" => Some(time::now()),
        _ => Some(time::parse(visit.text("time")).map_err(Failure::invalid)?),
    };
    change_settings(visit, "deadline", |settings| settings.deadline = deadline)
}

/// A form can pick only from the list that it showed. A path or a command is named on the command line alone.
pub fn house_bots(visit: &mut Visit) -> Reply {
    let choices = house_choices(visit);
    let mut specs = Vec::new();
    for chosen in visit.all("bot") {
        if !choices.iter().any(|choice| choice.spec == chosen) {
            return Err(Failure::invalid(format!("`{}` is not a house bot to choose", shortened(chosen, 60))));
        }
        specs.push(BotSpec::parse(chosen));
    }
    house::choose(visit.league(), &specs)?;
    Ok(go_to("/organiser#house"))
}

pub fn start_final(visit: &mut Visit) -> Reply {
    let count = visit.number("finalists")?.unwrap_or_default();
    let count = check_range("the number of finalists", count, 2..=MAX_FINALISTS).map_err(Failure::invalid)?;
    let games = visit.number("games")?.unwrap_or_default();
    let games = check_range("the matches in a tie", games, 1..=MAX_GAMES_IN_A_TIE).map_err(Failure::invalid)?;

    let league = visit.league();
    let standings = league.standings();
    let rows: Vec<_> = standings.competitors().filter(|row| league.bots.why_broken(row.version).is_none()).collect();
    if rows.len() < count {
        return Err(Failure::invalid(format!("a final of {count} needs more than {}", plural(rows.len(), "bot"))));
    }
    let is_unsure = rows.iter().any(|row| row.is_provisional()) || !visit.read(|db| db.waiting_uploads())?.is_empty();
    if is_unsure && visit.text("anyway").is_empty() {
        let message = "some bots are still being tried or have only a provisional rating, so the wrong ones might go \
            through. Wait for the ladder, or tick the box to start anyway";
        return Err(Failure::invalid(message));
    }

    let finalists: Vec<_> = rows[..count].iter().map(|row| row.version).collect();
    league.change(|db| db.start_final(&finalists, games))?;
    Ok(go_to("/organiser#final"))
}

pub fn publish_final(visit: &mut Visit) -> Reply {
    visit.league().change(|db| db.publish_final(db.last_final()?.ok_or_else(|| Failure::not_found("final"))?.id))?;
    Ok(go_to("/organiser#final"))
}

pub fn leave(visit: &mut Visit) -> Reply {
    Ok(with_cookie(visit.cookie_for(Role::Organiser, None), go_to("/")))
}

fn invitation(visit: &Visit, db: &Db, entrant: Entrant) -> Result<Invitation> {
    let token = db.renew_token(&entrant)?;
    Ok(Invitation { name: entrant.name, link: link(&visit.url(), &token), token })
}

fn is_on(visit: &Visit) -> bool {
    visit.text("on") == "true"
}

/// `section` is the part of the organiser's page to go back to.
fn change_settings(visit: &Visit, section: &str, change: impl FnOnce(&mut Settings)) -> Reply {
    visit.league().change(|db| db.change_settings(change))?;
    Ok(go_to(&format!("/organiser#{section}")))
}
