//! Finds in a log the package that a bot could not import.

/// The name in a line with which Python, Node.js or `javac` gives up, if it is no path of the bot's own.
pub fn package_in(line: &str) -> Option<String> {
    let quoted_after = |words: &str| line.split_once(words)?.1.split('\'').next();
    let name = quoted_after("No module named '")
        .or_else(|| quoted_after("Cannot find module '"))
        .or_else(|| quoted_after("Cannot find package '"))
        .or_else(|| line.split_once("error: package ")?.1.strip_suffix(" does not exist"))?;
    (!name.starts_with(['.', '/'])).then(|| rectangles_base::shortened(name, 60))
}

#[test]
fn each_language_names_what_it_misses() {
    for (line, package) in [
        ("ModuleNotFoundError: No module named 'torch'", Some("torch")),
        ("Error: Cannot find module 'lodash'", Some("lodash")),
        (
            "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'ml-matrix' imported from /tmp/bot/a.mjs",
            Some("ml-matrix"),
        ),
        ("./Bot.java:1: error: package com.google.gson does not exist", Some("com.google.gson")),
        ("Error: Cannot find module './helper'", None),
    ] {
        assert_eq!(package_in(line).as_deref(), package);
    }
}
