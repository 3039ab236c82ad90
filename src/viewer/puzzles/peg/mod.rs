//! The view of peg solitaire: the board, its multiway graph, and an editor.

mod editor;
mod graph_canvas;
mod graph_searches;
mod graph_view;
mod hole;
mod view;

pub use view::PegView;
