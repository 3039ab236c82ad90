//! Reads what a request brings, within limits on its size and on the time that it takes.

use std::pin::Pin;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::header::{CONTENT_TYPE, EXPECT};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use rectangles_bots::Packed;

use crate::failure::{Failure, Result};
use crate::limits::FORM_TIME;

pub type Fields = Vec<(String, String)>;

/// If it is dropped unread, the rest is taken in and thrown away. A client that was cut off while it was still sending
/// would never see why it was refused.
pub struct Incoming {
    body: Body,
    content_type: Option<HeaderValue>,
    /// Whether the client sends nothing until it is asked to.
    is_held_back: bool,
}

impl Incoming {
    pub fn new(body: Body, headers: &HeaderMap) -> Self {
        Self { body, content_type: headers.get(CONTENT_TYPE).cloned(), is_held_back: headers.contains_key(EXPECT) }
    }

    /// `too_large` makes the refusal.
    pub async fn bytes(&mut self, max: usize, time: Duration, too_large: impl Fn() -> Failure) -> Result<Vec<u8>> {
        let announced = self.body.size_hint().lower();
        if announced > max as u64 {
            return Err(too_large());
        }
        self.is_held_back = false;
        let read_all = async {
            let mut bytes = Vec::with_capacity(announced as usize);
            while let Some(chunk) = next_chunk(&mut self.body).await? {
                if bytes.len() + chunk.len() > max {
                    return Err(too_large());
                }
                bytes.extend_from_slice(&chunk);
            }
            Ok(bytes)
        };
        let too_slow =
            |_| Failure::new(StatusCode::REQUEST_TIMEOUT, format!("it took over {} s to arrive", time.as_secs()));
        tokio::time::timeout(time, read_all).await.map_err(too_slow)?
    }

    pub async fn form(&mut self, bytes: Vec<u8>) -> Result<Fields> {
        if bytes.is_empty() {
            return Ok(Fields::new());
        }
        Ok(axum::Form::from_request(self.request(bytes), &()).await.map_err(malformed)?.0)
    }

    /// A form with a file in it.
    pub async fn multipart(&mut self, bytes: Vec<u8>) -> Result<(Fields, Option<Packed>)> {
        let mut form = Multipart::from_request(self.request(bytes), &()).await.map_err(malformed)?;
        let mut fields = Fields::new();
        let mut file = None;
        while let Some(field) = form.next_field().await.map_err(malformed)? {
            let name = field.name().unwrap_or_default().to_owned();
            match field.file_name().map(str::to_owned) {
                // A browser sends a nameless file when none was chosen.
                Some(filename) if filename.is_empty() => {}
                Some(filename) => {
                    file = Some(Packed { filename, bytes: field.bytes().await.map_err(malformed)?.into() })
                }
                None => fields.push((name, field.text().await.map_err(malformed)?)),
            }
        }
        Ok((fields, file))
    }

    fn request(&self, bytes: Vec<u8>) -> Request {
        let mut request = Request::post("/").body(bytes.into()).expect("the address is valid");
        request.headers_mut().extend(self.content_type.clone().map(|kind| (CONTENT_TYPE, kind)));
        // The size has been checked.
        DefaultBodyLimit::disable().apply(&mut request);
        request
    }
}

impl Drop for Incoming {
    fn drop(&mut self) {
        if !self.is_held_back && !self.body.is_end_stream() {
            let mut body = std::mem::take(&mut self.body);
            let discard = async move { while let Ok(Some(_)) = next_chunk(&mut body).await {} };
            tokio::spawn(tokio::time::timeout(FORM_TIME, discard));
        }
    }
}

async fn next_chunk(body: &mut Body) -> Result<Option<Bytes>> {
    let frame = std::future::poll_fn(|context| Pin::new(&mut *body).poll_frame(context)).await;
    Ok(frame.transpose().map_err(malformed)?.map(|frame| frame.into_data().unwrap_or_default()))
}

fn malformed(cause: impl std::fmt::Display) -> Failure {
    Failure::invalid(format!("the request cannot be read: {cause}"))
}
