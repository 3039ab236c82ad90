//! The organiser's text as HTML that can run nothing and loads nothing.

use maud::{Markup, PreEscaped};
use pulldown_cmark::{CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// HTML stays text, a picture becomes a link to it, and headings go below the page's own.
pub fn markdown(text: &str) -> Markup {
    let events =
        Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).map(|event| match event {
            Event::Html(html) | Event::InlineHtml(html) => Event::Text(html),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::Start(
                Tag::Link { link_type, dest_url, title, id } | Tag::Image { link_type, dest_url, title, id },
            ) => Event::Start(Tag::Link { link_type, dest_url: safe_address(dest_url), title, id }),
            Event::End(TagEnd::Image) => Event::End(TagEnd::Link),
            Event::Start(Tag::Heading { level, id, classes, attrs }) => {
                Event::Start(Tag::Heading { level: level.max(HeadingLevel::H2), id, classes, attrs })
            }
            Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(level.max(HeadingLevel::H2))),
            other => other,
        });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    PreEscaped(html)
}

fn safe_address(address: CowStr) -> CowStr {
    let scheme = address.split_once(':').map(|(scheme, _)| scheme.to_lowercase());
    let is_safe = scheme.is_none_or(|scheme| ["http", "https", "mailto"].contains(&&*scheme));
    if is_safe { address } else { "#".into() }
}

#[test]
fn nothing_in_the_text_runs_or_loads() {
    let text = "# Hi\n<script>alert(1)</script>\n\n[a](java&#115;cript:x) ![b](https://example.org/b.png) <img src=x>";

    assert_eq!(
        markdown(text).into_string(),
        "<h2>Hi</h2>\n<p>&lt;script&gt;alert(1)&lt;/script&gt;\n</p>\n\
         <p><a href=\"#\">a</a> <a href=\"https://example.org/b.png\">b</a> &lt;img src=x&gt;</p>\n"
    );
}
