//! Every link in the docs leads somewhere, and every page and picture is linked.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::support::project_file;

fn files_in(folder: &str, endings: &[&str]) -> Vec<PathBuf> {
    let paths = project_file(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|own| endings.iter().any(|ending| own == *ending))).collect()
}

/// Its links, and the anchors that GitHub gives its headings.
fn links_and_anchors(page: &Path) -> (Vec<String>, Vec<String>) {
    let text = std::fs::read_to_string(page).unwrap();
    let (mut links, mut anchors) = (Vec::new(), Vec::new());
    let mut words = String::new();
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => links.push(dest_url.to_string()),
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(part) | Event::Code(part) => words += &part,
            Event::End(TagEnd::Heading(_)) => {
                let anchor = words.to_lowercase().replace(' ', "-");
                anchors.push(anchor.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), ""));
            }
            _ => {}
        }
    }
    (links, anchors)
}

#[test]
fn links_lead_somewhere_and_nothing_is_left_unlinked() {
    let pages = ["", "docs", "docs/reference"].map(|folder| files_in(folder, &["md"])).concat();
    let mut linked = BTreeSet::from([project_file("README.md").canonicalize().unwrap()]);
    let mut broken = Vec::new();
    for page in &pages {
        for link in links_and_anchors(page).0.into_iter().filter(|link| !link.starts_with("https://")) {
            let (path, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if path.is_empty() { page.clone() } else { page.parent().unwrap().join(path) };
            if !target.exists() || (!anchor.is_empty() && !links_and_anchors(&target).1.iter().any(|it| it == anchor)) {
                broken.push(format!("{}: {link}", page.display()));
            }
            linked.extend(target.canonicalize().ok().filter(|_| !path.is_empty()));
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");

    let all = [pages, files_in("docs/images", &["png", "gif", "svg"])].concat();
    let unlinked = Vec::from_iter(all.iter().filter(|file| !linked.contains(&file.canonicalize().unwrap())));
    assert!(unlinked.is_empty(), "{unlinked:#?}");
}
