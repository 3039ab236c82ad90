//! Times are stored as seconds since 1970, and written in the server's zone, which they name.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use rectangles_base::{plural, shortened};

pub type Time = i64;

pub const HOUR: Time = 3_600;

pub fn now() -> Time {
    Timestamp::now().as_second()
}

pub fn formatted(time: Time, pattern: &str) -> String {
    let timestamp = Timestamp::from_second(time).unwrap_or_default();
    timestamp.to_zoned(TimeZone::system()).strftime(pattern).to_string()
}

pub fn short(time: Time) -> String {
    formatted(time, "%-d %b, %H:%M %Z")
}

pub fn long(time: Time) -> String {
    formatted(time, "%A %-d %B %Y, %H:%M %Z")
}

/// RFC 3339.
pub fn exact(time: Time) -> String {
    formatted(time, "%FT%T%:z")
}

/// `in 3 days` or `5 minutes ago`.
pub fn relative(time: Time) -> String {
    let seconds = time - now();
    if seconds > 0 { format!("in {}", span(seconds)) } else { format!("{} ago", span(-seconds)) }
}

/// Such as `5 minutes`.
pub fn span(seconds: Time) -> String {
    match seconds {
        ..60 => "less than a minute".to_owned(),
        span @ 60..7_200 => plural(span / 60, "minute"),
        span @ 7_200..172_800 => plural(span / HOUR, "hour"),
        span => plural(span / (24 * HOUR), "day"),
    }
}

/// RFC 3339, or a date and time in this machine's zone, as a browser's field sends it.
pub fn parse(text: &str) -> Result<Time, String> {
    if let Ok(exact) = text.trim().parse::<Timestamp>() {
        return Ok(exact.as_second());
    }
    let wrong = || format!("`{}` is not a date and time, such as 2030-01-31 23:59", shortened(text, 40));
    // A date alone would mean the start of that day, where people mean its end.
    let civil: DateTime = text.trim().parse().ok().filter(|_| text.contains(':')).ok_or_else(wrong)?;
    Ok(civil.to_zoned(TimeZone::system()).map_err(|_| wrong())?.timestamp().as_second())
}

#[test]
fn a_time_reads_back_as_it_was_typed() {
    assert_eq!(formatted(parse("2030-01-31T23:59").unwrap(), "%F %R"), "2030-01-31 23:59");
    assert_eq!(parse("1970-01-01T02:00:05+02:00"), Ok(5));
    assert!(parse("2030-01-31").is_err() && parse("31/1/2030 23:59").is_err());
}
