//! What every command gets.

use rectangles_bots::Resolver;

pub struct Context {
    pub resolver: Resolver,
    pub json: bool,
}
