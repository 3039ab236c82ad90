//! A tournament as HTML: the one-file report, and the site.

mod bot_page;
mod report_page;
mod selection;
mod site;
mod standings;

pub use report_page::report_page;
pub use site::Site;
