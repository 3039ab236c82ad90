//! Takes in uploads. One counts from the moment that it began to arrive, however long it then waits for its turn.

use axum::Json;
use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::StatusCode;
use axum::response::Redirect;
use axum_extra::extract::Query;
use rectangles_bots::Packed;
use serde::Deserialize;
use tokio::sync::OwnedSemaphorePermit;

use super::api::submission_json;
use super::sent::{FORM_KEY, NONCE, Nonce, check_form_key};
use super::visit::{ExpectedKey, Me};
use crate::client::Submission;
use crate::failure::{Failure, Result};
use crate::limits::{MAX_FORM_BYTES, UPLOAD_TIME};
use crate::names::safe_filename;
use crate::store::{Db, UploadId};
use crate::time::{Time, now};
use crate::tokens::derived_token;

#[derive(Deserialize)]
pub struct Named {
    filename: Option<String>,
    /// In place of a name: the extension of code that was typed.
    language: Option<String>,
}

#[derive(Default)]
pub struct UploadForm {
    pub form_key: Option<String>,
    nonce: Option<String>,
    pub file: Option<Packed>,
    code: String,
    /// A file's extension.
    language: String,
}

/// A file that has been taken in whole.
pub struct Arrived {
    pub file: Packed,
    /// When it began to arrive.
    pub time: Time,
    /// It is the same if the same request is sent again.
    pub receipt: String,
    /// It counts as arriving until it is stored.
    _turn: [OwnedSemaphorePermit; 2],
}

pub async fn from_a_program(
    me: Me,
    Query(named): Query<Named>,
    request: Request,
) -> Result<(StatusCode, Json<Submission>)> {
    let id = store(&me, &receive_from_a_program(&me, named, request).await?)?;
    Ok((StatusCode::ACCEPTED, submission_json(&me, id)?))
}

/// The editor is such a program too. It is let in by a cookie, so it sends the form key in a header.
pub async fn receive_from_a_program(me: &Me, named: Named, request: Request) -> Result<Arrived> {
    check_form_key(request.extensions().get().cloned(), me.header(FORM_KEY).map(str::to_owned))?;
    let filename = named.filename.filter(|name| !name.trim().is_empty());
    if filename.is_none() && named.language.is_none() {
        return Err(Failure::invalid("the file's name is needed, as in `?filename=bot.py`"));
    }
    let nonce = Nonce::or_fresh(me.header("idempotency-key").map(str::to_owned));
    let read = async |request| {
        let bytes = Bytes::from_request(request, &()).await.map_err(|error| unreadable(error.status(), &error))?;
        let file = match filename {
            Some(filename) => Packed { filename, bytes: bytes.into() },
            None => pasted(&String::from_utf8_lossy(&bytes), &named.language.unwrap_or_default()),
        };
        Ok((file, nonce))
    };
    receive(me, request, read).await
}

pub async fn from_a_page(me: Me, request: Request) -> Result<Redirect> {
    let expected_key: Option<ExpectedKey> = request.extensions().get().cloned();
    let read = async |request| {
        let form = read_form(request).await?;
        check_form_key(expected_key, form.form_key)?;
        let file = match (form.file, form.code.trim().is_empty()) {
            (Some(file), true) => file,
            (None, false) => pasted(&form.code, &form.language),
            (Some(_), false) => return Err(Failure::invalid("there is both a file and pasted code; send one of them")),
            (None, true) => return Err(Failure::invalid("choose a file, or paste your code")),
        };
        Ok((file, Nonce::or_fresh(form.nonce)))
    };
    Ok(Redirect::to(&format!("/submissions/{}", store(&me, &receive(&me, request, read).await?)?)))
}

async fn receive<Reading>(me: &Me, mut request: Request, read: impl FnOnce(Request) -> Reading) -> Result<Arrived>
where
    Reading: Future<Output = Result<(Packed, Nonce)>>,
{
    let arrival = now();
    let max_file = me.league().allowances.upload_bytes();
    let max_body = max_file + MAX_FORM_BYTES;
    let too_large = || Failure::too_large(&format!("{} MiB for an upload", max_file >> 20));
    let size = request.body().size_hint().exact().map_or(max_body, |size| size as usize);
    if size > max_body {
        return Err(too_large());
    }

    let _turn = me.site.wait_for_upload_turn(me.entrant.id, size).await;
    DefaultBodyLimit::max(max_body).apply(&mut request);
    let read = tokio::time::timeout(UPLOAD_TIME, read(request)).await.map_err(|_| Failure::too_slow(UPLOAD_TIME))?;
    let (file, nonce) = match read {
        Ok((file, _)) if file.bytes.len() > max_file => Err(too_large()),
        Err(failure) if failure.status == StatusCode::PAYLOAD_TOO_LARGE => Err(too_large()),
        other => other,
    }?;

    let file = Packed { filename: safe_filename(&file.filename), ..file };
    let sender = nonce.token(&[me.request.uri.path(), &me.entrant.id.to_string(), &file.filename]);
    let receipt = derived_token(&[sender.as_bytes(), &file.bytes]);
    Ok(Arrived { file, time: arrival, receipt, _turn })
}

fn store(me: &Me, arrived: &Arrived) -> Result<UploadId> {
    let add = |db: &Db| {
        let id = db.add_upload(me.entrant.id, &arrived.file, arrived.time)?;
        me.member.iter().try_for_each(|member| db.set_sender(id, member.id)).map(|()| id)
    };
    me.league().change(|db| db.once(&arrived.receipt, || add(db)))
}

pub async fn read_form(request: Request) -> Result<UploadForm> {
    let mut parts = Multipart::from_request(request, &()).await.map_err(|error| unreadable(error.status(), &error))?;
    let mut form = UploadForm::default();
    while let Some(part) = parts.next_field().await.map_err(|error| unreadable(error.status(), &error))? {
        let name = part.name().unwrap_or_default().to_owned();
        let filename = part.file_name().map(str::to_owned);
        let bytes = part.bytes().await.map_err(|error| unreadable(error.status(), &error))?;
        let text = || String::from_utf8_lossy(&bytes).into_owned();
        match (&*name, filename) {
            // A browser sends a nameless file when none was chosen.
            (_, Some(filename)) if !filename.is_empty() => form.file = Some(Packed { filename, bytes: bytes.into() }),
            (FORM_KEY, _) => form.form_key = Some(text()),
            (NONCE, _) => form.nonce = Some(text()),
            ("code", _) => form.code = text(),
            ("language", _) => form.language = text(),
            _ => {}
        }
    }
    Ok(form)
}

fn unreadable(status: StatusCode, cause: &dyn std::error::Error) -> Failure {
    let status = if status == StatusCode::PAYLOAD_TOO_LARGE { status } else { StatusCode::BAD_REQUEST };
    Failure::new(status, format!("the upload cannot be read: {cause}"))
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
