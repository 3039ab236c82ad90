//! Numbers in messages and files.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// Passes a value that is within its limits, and words the refusal of one that is not.
pub fn check_range<T: PartialOrd + Display>(what: &str, value: T, range: RangeInclusive<T>) -> Result<T, String> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(format!("{what} must be from {} to {}, not {value}", range.start(), range.end()))
    }
}

/// A count with its thousands marked: `12,000`.
pub fn with_commas(count: u64) -> String {
    match count {
        0..1_000 => count.to_string(),
        _ => format!("{},{:03}", with_commas(count / 1_000), count % 1_000),
    }
}

/// A count with its noun: `1 match`, `12,000 matches`.
pub fn plural(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    let ending = match count {
        1 => "",
        _ if noun.ends_with("ch") || noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", with_commas(count))
}

/// A number as files have it: never like a whole number, and with an exponent if it is very small or large.
/// Stored fingerprints depend on this text.
pub fn decimal(value: f64) -> String {
    if value != 0.0 && !(1e-4..1e16).contains(&value.abs()) {
        format!("{value:e}")
    } else if value.fract() == 0.0 {
        format!("{value:.1}")
    } else {
        value.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_decimals_have_one_spelling() {
        assert_eq!([0, 999, 1_000, 12_034_005].map(with_commas), ["0", "999", "1,000", "12,034,005"]);
        assert_eq!([0.0, -3.0, 0.25, 0.0001, 0.00002].map(decimal), ["0.0", "-3.0", "0.25", "0.0001", "2e-5"]);
    }
}
