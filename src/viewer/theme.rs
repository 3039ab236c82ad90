//! The look that all scenes share: a quiet gallery wall, so that the colour is in the painting.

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
    let channel =
        |value: u8| egui::ecolor::gamma_u8_from_linear_f32(egui::ecolor::linear_f32_from_gamma_u8(value) * opacity);
    Color32::from_rgba_premultiplied(
        channel(colour.r()),
        channel(colour.g()),
        channel(colour.b()),
        (255.0 * opacity) as u8,
    )
}

/// What a board hangs on.
pub fn wall(ui: &Ui) -> egui::Frame {
    egui::Frame::new().fill(colour(if ui.visuals().dark_mode { [0x14, 0x15, 0x18] } else { [0xe6, 0xe3, 0xdc] }))
}

pub fn install(context: &egui::Context) {
    // The size of everything follows the window's.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    for theme in [Theme::Light, Theme::Dark] {
        let pick = |light: u32, dark: u32| {
            let [_, red, green, blue] = if theme == Theme::Light { light } else { dark }.to_be_bytes();
            Color32::from_rgb(red, green, blue)
        };
        context.style_mut_of(theme, |style| {
            for (text, size) in [
                (TextStyle::Body, 14.5),
                (TextStyle::Button, 14.5),
                (TextStyle::Small, 12.0),
                (TextStyle::Heading, 19.0),
            ] {
                style.text_styles.insert(text, FontId::proportional(size));
            }
            style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.5));
            style.spacing.item_spacing = vec2(8.0, 6.0);
            style.spacing.button_padding = vec2(9.0, 4.0);
            style.spacing.interact_size.y = 24.0;
            style.interaction.selectable_labels = false;
            let visuals = &mut style.visuals;
            visuals.panel_fill = pick(0xfbfaf7, 0x1f2024);
            visuals.window_fill = pick(0xffffff, 0x26272c);
            visuals.extreme_bg_color = pick(0xefede7, 0x141518);
            visuals.selection.bg_fill = pick(0x1c53a8, 0x3a6fc4);
            visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
            visuals.weak_text_color = Some(pick(0x66645f, 0x9a9ca3));
            // The font is a light one, and too faint on paper without this.
            visuals.text_options.color_transfer_function =
                egui::epaint::FontColorTransferFunction::TwoCoverageMinusCoverageSq;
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
        });
    }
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
    ui.painter().rect_filled(rect, 3.0, seat(of));
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        seat_letter(of),
        FontId::proportional(13.0),
        ink_on(seat(of)),
    );
}

pub fn sheet(context: &egui::Context) -> egui::Frame {
    egui::Frame::popup(&context.global_style()).inner_margin(20).corner_radius(8)
}

/// The button for what a panel is for.
pub fn primary(ui: &mut Ui, text: &str) -> egui::Response {
    ui.add(egui::Button::new(RichText::new(text).color(Color32::WHITE)).fill(ui.visuals().selection.bg_fill))
}

/// A button whose face does not say what it does. The name is its tooltip, and what a screen reader says.
pub fn icon(ui: &mut Ui, button: egui::Button, what: &str) -> egui::Response {
    let response = ui.add(button);
    name(&response, egui::WidgetType::Button, what);
    response.on_hover_text(what)
}

pub fn name(response: &egui::Response, kind: egui::WidgetType, name: &str) {
    response.widget_info(|| egui::WidgetInfo::labeled(kind, response.enabled(), name));
}

/// Whether a key was pressed that is not meant for a field, a focused button or a dialog.
pub fn shortcut(ui: &Ui, key: egui::Key) -> bool {
    use egui::Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Space};
    let works_a_widget = matches!(key, Space | Enter | ArrowUp | ArrowDown | ArrowLeft | ArrowRight);
    let taken =
        ui.memory(|memory| memory.top_modal_layer().is_some() || (works_a_widget && memory.focused().is_some()));
    !taken && !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(key) && !input.modifiers.command)
}
