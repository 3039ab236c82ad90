//! Every address. Who may use one is in its handler's first argument: `Me`, `Staff`, `Organiser`, or `Visit` for anyone.

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{from_fn, from_fn_with_state, map_request};
use axum::routing::{get, post};
use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::timeout::TimeoutLayer;

use super::pages::{
    course, entrant, fair_play, finals, home, join, matches, organiser, people, projector, rules, staff, submission,
};
use super::pages::{editor, lesson, reference, setbacks};
use super::runs;
use super::site::Site;
use super::{
    api, course_forms, downloads, entrant_forms, final_forms, middleware, organiser_forms, people_forms, uploads,
};
use crate::failure::Failure;
use crate::limits::{FORM_TIME, MAX_FORM_BYTES, MAX_ROSTER_BYTES};

/// The player's styles are inline. No script is.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; \
    form-action 'self'; frame-ancestors 'none'";

pub fn router(site: Arc<Site>) -> Router {
    let header = |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    let no_page = async || Failure::not_found("page");
    routes()
        .fallback(no_page)
        .method_not_allowed_fallback(no_page)
        .layer(from_fn_with_state(site.clone(), middleware::refuse_other_sites))
        .layer(from_fn_with_state(site.clone(), middleware::run_on_a_handler_thread))
        .layer(from_fn_with_state(site.clone(), middleware::explain_failures))
        .layer(from_fn(middleware::log_forms))
        .layer(map_request(middleware::drain_unread_body))
        .layer(header(CACHE_CONTROL, "private, no-cache"))
        .layer(header(CONTENT_SECURITY_POLICY, POLICY))
        .layer(header(X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(header(REFERRER_POLICY, "same-origin"))
        .with_state(site)
}

fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/", get(home::page))
        .route("/rules", get(rules::page))
        .route("/entrants/{id}", get(entrant::public_page))
        .route("/matches", get(matches::list))
        .route("/matches/{id}", get(matches::one))
        .route("/projector", get(projector::page))
        .route("/final", get(finals::bracket))
        .route("/final/ties/{id}", get(finals::tie))
        .route("/final.csv", get(downloads::the_final))
        .route("/lesson", get(lesson::page))
        .route("/reference/{language}", get(reference::page))
        .route("/pictures/{file}", get(downloads::picture))
        .route("/downloads/{file}", get(downloads::offered))
        .route("/kits/{file}", get(downloads::kit))
        .route("/assets/{file}", get(downloads::asset))
        .route("/api/standings", get(api::standings))
        .route("/api/matches", get(api::matches))
        .route("/api/matches/{id}/replay", get(api::replay))
        .route("/enter/{token}", get(entrant_forms::enter))
        .route("/join", get(join::page))
        .route("/join", post(entrant_forms::join))
        .route("/me", get(entrant::own_page))
        .route("/me/losses", get(setbacks::losses))
        .route("/me/faults", get(setbacks::faults))
        .route("/editor", get(editor::page))
        .route("/api/runs/{id}", get(runs::state))
        .route("/api/runs/{id}/cancel", post(runs::cancel))
        .route("/api/runs/{id}/matches/{number}/replay", get(runs::replay))
        .route("/api/runs/{id}/matches/{number}/player", get(runs::player))
        .route("/submissions/{id}", get(submission::page))
        .route("/submissions/{id}/file", get(downloads::own_file))
        .route("/api/submissions/{id}", get(api::submission))
        .route("/versions/{id}/play", post(entrant_forms::play_version))
        .route("/challenges", post(entrant_forms::challenge))
        .route("/leave", post(entrant_forms::leave))
        .route("/organiser", get(organiser::page))
        .route("/organiser/standings.csv", get(downloads::standings))
        .route("/organiser/submissions.zip", get(downloads::submissions))
        .route("/organiser/class-list", post(people_forms::preview))
        .route("/organiser/entrants", post(people_forms::add))
        .route("/organiser/entrants/{id}", get(people::entrant))
        .route("/organiser/entrants/{id}/link", post(people_forms::renew_link))
        .route("/organiser/entrants/{id}/name", post(people_forms::rename))
        .route("/organiser/entrants/{id}/withdrawn", post(people_forms::withdraw))
        .route("/organiser/entrants/{id}/delete", post(people_forms::delete))
        .route("/organiser/join-code", post(people_forms::change_join_code))
        .route("/organiser/title", post(organiser_forms::title))
        .route("/organiser/house", post(organiser_forms::house_bots))
        .route("/organiser/recipes", post(organiser_forms::recipes))
        .route("/organiser/pause", post(organiser_forms::pause))
        .route("/organiser/deadline", post(organiser_forms::deadline))
        .route("/organiser/voids", post(organiser_forms::void))
        .route("/organiser/voids/{id}/undo", post(organiser_forms::undo_void))
        .route("/organiser/final", post(final_forms::start))
        .route("/organiser/finals/{id}/published", post(final_forms::publish))
        .route("/organiser/finals/{id}/restore", post(final_forms::restore))
        .route("/organiser/leave", post(organiser_forms::leave))
        .route("/organiser/people/{id}/link", post(people_forms::renew_member))
        .route("/organiser/people/{id}/remove", post(people_forms::remove_member))
        .route("/organiser/course", get(course::page))
        .route("/organiser/changes", get(course::changes))
        .route("/organiser/assistants", post(course_forms::add_assistant))
        .route("/organiser/assistants/{id}/remove", post(course_forms::remove_assistant))
        .route("/organiser/milestones", post(course_forms::set_milestone))
        .route("/organiser/milestones/{id}/remove", post(course_forms::remove_milestone))
        .route("/organiser/extensions", post(course_forms::extend))
        .route("/organiser/text", post(course_forms::front_text))
        .route("/organiser/similar", get(fair_play::page))
        .route("/organiser/similar", post(course_forms::compare))
        .route("/organiser/grades.csv", get(downloads::grades))
        .route("/organiser/marks.zip", get(downloads::marks))
        .route("/organiser/sources.zip", get(downloads::sources))
        .route("/organiser/site.zip", get(downloads::site))
        .route("/staff", get(staff::overview))
        .route("/staff/entrants/{id}", get(staff::entrant))
        .route("/staff/entrants/{id}/comments", post(course_forms::comment))
        .route("/staff/submissions/{id}", get(staff::submission))
        .route("/staff/submissions/{id}/file", get(downloads::any_file))
        .route("/staff/matches/{id}", get(staff::one_match))
        .route("/staff/leave", post(course_forms::leave))
        .layer(DefaultBodyLimit::max(MAX_FORM_BYTES))
        .route("/organiser/roster/preview", post(course_forms::preview_roster))
        .route("/organiser/roster", post(course_forms::import_roster))
        .route("/api/drafts", post(runs::save_draft))
        .layer(DefaultBodyLimit::max(MAX_ROSTER_BYTES))
        .layer(TimeoutLayer::with_status_code(StatusCode::REQUEST_TIMEOUT, FORM_TIME))
        // These have limits of their own.
        .route("/submissions", post(uploads::from_a_page))
        .route("/api/submissions", post(uploads::from_a_program))
        .route("/api/runs", post(runs::start))
}
