//! The look and the small widgets that all scenes share. They are muted, so that the colour is on the board.

use bevy_egui::egui::{
    self, Align2, Color32, CornerRadius, FontId, RichText, Sense, Stroke, TextStyle, Theme, Ui, vec2,
};
use rectangles_core::{Seat, seat_letter};
use rectangles_render::{Rgb, seat_colour};

pub const ALARM: Color32 = Color32::from_rgb(0xe0, 0x4a, 0x1c);

pub fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn seat(seat: Seat) -> Color32 {
    colour(seat_colour(seat))
}

/// Black or white, whichever reads on this colour.
pub fn ink_on(fill: Color32) -> Color32 {
    colour(rectangles_render::ink_on([fill.r(), fill.g(), fill.b()]))
}

/// A see-through colour. Bevy blends in linear light, in which egui's own premultiplied colours come out grey.
pub fn faded(colour: Color32, opacity: f32) -> Color32 {
    let fade = |channel: u8| {
        let linear = egui::ecolor::linear_f32_from_gamma_u8(channel);
        egui::ecolor::gamma_u8_from_linear_f32(linear * opacity)
    };
    let alpha = (255.0 * opacity) as u8;
    Color32::from_rgba_premultiplied(fade(colour.r()), fade(colour.g()), fade(colour.b()), alpha)
}

/// What is behind a board.
pub fn backdrop(ui: &Ui) -> egui::Frame {
    let fill = if ui.visuals().dark_mode { [0x14, 0x15, 0x18] } else { [0xe6, 0xe3, 0xdc] };
    egui::Frame::new().fill(colour(fill))
}

pub fn install(context: &egui::Context) {
    // The size of everything follows the window's.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    for theme in [Theme::Light, Theme::Dark] {
        context.style_mut_of(theme, |style| {
            set_sizes(style);
            set_visuals(&mut style.visuals, theme);
            style.interaction.selectable_labels = false;
        });
    }
}

fn set_sizes(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Body, FontId::proportional(14.5)),
        (TextStyle::Button, FontId::proportional(14.5)),
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Heading, FontId::proportional(19.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]);
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.interact_size.y = 24.0;
}

fn set_visuals(visuals: &mut egui::Visuals, theme: Theme) {
    let pick = |light: u32, dark: u32| {
        let rgb = if theme == Theme::Light { light } else { dark };
        let [_, red, green, blue] = rgb.to_be_bytes();
        Color32::from_rgb(red, green, blue)
    };
    visuals.panel_fill = pick(0xfbfaf7, 0x1f2024);
    visuals.window_fill = pick(0xffffff, 0x26272c);
    visuals.extreme_bg_color = pick(0xefede7, 0x141518);
    visuals.selection.bg_fill = pick(0x1c53a8, 0x3a6fc4);
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.error_fg_color = pick(0xb3261e, 0xff8a80);
    visuals.weak_text_color = Some(pick(0x66645f, 0x9a9ca3));
    // The font is a light one, and too faint on a pale ground without this.
    visuals.text_options.color_transfer_function = egui::epaint::FontColorTransferFunction::TwoCoverageMinusCoverageSq;
    // A blinking cursor would keep the window redrawing.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = pick(0xd9d6ce, 0x35363c);
    widgets.inactive.weak_bg_fill = pick(0xebe8e1, 0x33343a);
    widgets.inactive.bg_fill = pick(0xdfdcd4, 0x3d3e45);
    for widget in [&mut widgets.noninteractive, &mut widgets.inactive] {
        widget.fg_stroke.color = pick(0x1a191c, 0xe4e3e0);
    }
    for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active, &mut widgets.open] {
        widget.corner_radius = CornerRadius::same(4);
    }
}

/// For a command or a log.
pub fn code_frame(ui: &Ui) -> egui::Frame {
    egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(4).inner_margin(6)
}

/// A few words in the middle of a panel that has nothing to show.
pub fn placeholder(ui: &mut Ui, text: &str) {
    ui.centered_and_justified(|ui| ui.weak(text));
}

pub fn panel(ui: &Ui) -> egui::Frame {
    egui::Frame::new().fill(ui.visuals().panel_fill).inner_margin(egui::Margin::symmetric(14, 8))
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(1.0));
}

/// A seat's colour with its letter, so that colour is never the only cue.
pub fn badge(ui: &mut Ui, of: Seat) {
    let (rect, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
    let fill = seat(of);
    ui.painter().rect_filled(rect, 3.0, fill);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, seat_letter(of), FontId::proportional(13.0), ink_on(fill));
}

pub fn modal_frame(context: &egui::Context) -> egui::Frame {
    egui::Frame::popup(&context.global_style()).inner_margin(20).corner_radius(8)
}

/// The button for what a panel is for.
pub fn primary_button(ui: &mut Ui, text: &str) -> egui::Response {
    let text = RichText::new(text).color(Color32::WHITE);
    ui.add(egui::Button::new(text).fill(ui.visuals().selection.bg_fill))
}

/// A button whose face does not say what it does. The name is its tooltip, and what a screen reader says.
pub fn icon_button(ui: &mut Ui, button: egui::Button, name: &str) -> egui::Response {
    let response = ui.add(button);
    set_accessible_name(&response, egui::WidgetType::Button, name);
    response.on_hover_text(name)
}

pub fn set_accessible_name(response: &egui::Response, kind: egui::WidgetType, name: &str) {
    response.widget_info(|| egui::WidgetInfo::labeled(kind, response.enabled(), name));
}

/// Whether a key was pressed that is not meant for a field, a focused button or a dialog.
pub fn shortcut(ui: &Ui, key: egui::Key) -> bool {
    use egui::Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Space};
    let works_a_widget = matches!(key, Space | Enter | ArrowUp | ArrowDown | ArrowLeft | ArrowRight);
    let modal_is_open = ui.memory(|memory| memory.top_modal_layer().is_some());
    let widget_has_focus = ui.memory(|memory| memory.focused().is_some());
    let was_typing = ui.data(|data| data.get_temp(egui::Id::new(WAS_TYPING))) == Some(true);
    if modal_is_open || (works_a_widget && widget_has_focus) || was_typing || ui.ctx().text_edit_focused() {
        return false;
    }
    ui.input(|input| input.key_pressed(key) && !input.modifiers.command)
}

const WAS_TYPING: &str = "was typing";

/// Call it first in a frame. Enter leaves a text field, and the letters that came in the same frame are no shortcuts.
pub fn note_whether_typing(context: &egui::Context) {
    let is_typing = context.text_edit_focused();
    context.data_mut(|data| data.insert_temp(egui::Id::new(WAS_TYPING), is_typing));
}
