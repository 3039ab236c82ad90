//! Keeps each key with the modifiers that were held when it was pressed.
//!
//! bevy_egui gives all the keys of a frame the modifiers that are held at its end. So a change of modifier that follows
//! a key waits for the next frame, with all that comes after it.

use std::collections::VecDeque;

use bevy::ecs::message::MessageCursor;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::RequestRedraw;

pub fn defer_late_modifiers(
    mut messages: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut waiting: Local<VecDeque<KeyboardInput>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    waiting.extend(cursor.read(&messages).cloned());
    if waiting.is_empty() {
        return;
    }
    let is_modifier = |input: &KeyboardInput| {
        matches!(input.logical_key, Key::Control | Key::Shift | Key::Alt | Key::Super | Key::Meta)
    };
    let first_key = waiting.iter().position(|input| !is_modifier(input)).unwrap_or(waiting.len());
    let count = first_key + waiting.iter().skip(first_key).take_while(|input| !is_modifier(input)).count();

    messages.clear();
    messages.write_batch(waiting.drain(..count));
    cursor.clear(&messages);
    if !waiting.is_empty() {
        redraw.write(RequestRedraw);
    }
}
