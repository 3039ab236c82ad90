//! What every command gets.

use rectangles_arena::bots::Resolver;

pub struct Context {
    pub resolver: Resolver,
    pub json: bool,
}
