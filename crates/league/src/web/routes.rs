//! Every address, with who may use it. The server checks that before it reads a body or calls a handler.

use self::Takes::{Form, FormWithUpload, Get, Upload};
use super::pages::{entrant, finals, home, join, matches, organiser, projector, rules, submission};
use super::reply::Reply;
use super::visit::{Role, Visit};
use super::{api, downloads, entrant_forms, organiser_forms};

/// What a request brings. All but `Get` are `POST`, and must come from one of our pages or have a token in a header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Get,
    Form,
    FormWithUpload,
    Upload,
}

pub type Route = (Takes, &'static str, Option<Role>, fn(&mut Visit) -> Reply);

const ANYONE: Option<Role> = None;
const ENTRANT: Option<Role> = Some(Role::Entrant);
const ORGANISER: Option<Role> = Some(Role::Organiser);

pub const ROUTES: &[Route] = &[
    (Get, "/", ANYONE, home::page),
    (Get, "/rules", ANYONE, rules::page),
    (Get, "/entrants/{id}", ANYONE, entrant::public_page),
    (Get, "/matches", ANYONE, matches::list),
    (Get, "/matches/{id}", ANYONE, matches::one),
    (Get, "/projector", ANYONE, projector::page),
    (Get, "/final", ANYONE, finals::bracket),
    (Get, "/final/ties/{id}", ANYONE, finals::tie),
    (Get, "/kits/{file}", ANYONE, downloads::kit),
    (Get, "/assets/{file}", ANYONE, downloads::asset),
    (Get, "/api/standings", ANYONE, api::standings),
    (Get, "/api/matches", ANYONE, api::matches),
    (Get, "/api/matches/{id}/replay", ANYONE, api::replay),
    (Get, "/enter/{token}", ANYONE, entrant_forms::enter),
    (Get, "/join", ANYONE, join::page),
    (Form, "/join", ANYONE, entrant_forms::join),
    (Get, "/me", ENTRANT, entrant::own_page),
    (Get, "/submissions/{id}", ENTRANT, submission::page),
    (Get, "/submissions/{id}/file", ENTRANT, downloads::own_file),
    (FormWithUpload, "/submissions", ENTRANT, entrant_forms::upload),
    (Form, "/versions/{id}/play", ENTRANT, entrant_forms::go_back),
    (Form, "/challenges", ENTRANT, entrant_forms::challenge),
    (Form, "/leave", ENTRANT, entrant_forms::leave),
    (Upload, "/api/submissions", ENTRANT, api::upload),
    (Get, "/api/submissions/{id}", ENTRANT, api::submission),
    (Get, "/organiser", ORGANISER, organiser::page),
    (Get, "/organiser/entrants/{id}", ORGANISER, organiser::entrant),
    (Get, "/organiser/standings.csv", ORGANISER, downloads::standings),
    (Get, "/organiser/submissions.zip", ORGANISER, downloads::submissions),
    (Form, "/organiser/entrants", ORGANISER, organiser_forms::add_entrants),
    (Form, "/organiser/entrants/{id}/link", ORGANISER, organiser_forms::renew_link),
    (Form, "/organiser/entrants/{id}/name", ORGANISER, organiser_forms::rename),
    (Form, "/organiser/entrants/{id}/withdrawn", ORGANISER, organiser_forms::withdraw),
    (Form, "/organiser/join-code", ORGANISER, organiser_forms::join_code),
    (Form, "/organiser/title", ORGANISER, organiser_forms::title),
    (Form, "/organiser/house", ORGANISER, organiser_forms::house_bots),
    (Form, "/organiser/pause", ORGANISER, organiser_forms::pause),
    (Form, "/organiser/deadline", ORGANISER, organiser_forms::deadline),
    (Form, "/organiser/final", ORGANISER, organiser_forms::start_final),
    (Form, "/organiser/final/publish", ORGANISER, organiser_forms::publish_final),
    (Form, "/organiser/leave", ORGANISER, organiser_forms::leave),
];
