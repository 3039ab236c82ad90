//! The Bevy app: one window, redrawn only when something happens.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::asset::AssetEventSystems;
use bevy::input::InputSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{RequestRedraw, WindowMode, WindowResizeConstraints};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::{
    EguiContexts, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass, egui,
};
use rectangles_bots::Resolver;

use super::app::App;
use super::graphics::GraphicsPlugin;
use super::keyboard::defer_late_modifiers;
use super::preflight;
use super::settings::Settings;
use crate::start::{Start, WindowEnd};

/// Whether a frame has been drawn. Until then a panic means that the machine lacks something.
static OPENED: AtomicBool = AtomicBool::new(false);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A new texture reaches the screen a frame or two after egui makes it.
const FRAMES_TO_SETTLE: u32 = 3;

/// Runs the window until it is closed, or says why it cannot open.
pub fn open(resolver: Resolver, start: Start, is_presenting: bool) -> WindowEnd {
    if let Err(reason) = preflight::check_display() {
        return WindowEnd::CannotOpen(reason);
    }
    silence_panics_until_opened();
    match panic::catch_unwind(AssertUnwindSafe(|| bevy_app(resolver, start, is_presenting).run())) {
        Ok(_) if INTERRUPTED.load(Ordering::Relaxed) => WindowEnd::Interrupted,
        Ok(AppExit::Success) => WindowEnd::Closed,
        Ok(AppExit::Error(_)) => WindowEnd::CannotOpen("the graphics driver failed".to_owned()),
        Err(cause) if OPENED.load(Ordering::Relaxed) => panic::resume_unwind(cause),
        Err(cause) => {
            let formatted = cause.downcast_ref::<String>().map(String::as_str);
            let literal = cause.downcast_ref::<&str>().copied();
            let message = formatted.or(literal).unwrap_or("the graphics stack failed to start");
            WindowEnd::CannotOpen(preflight::explain(message))
        }
    }
}

/// A panic of this thread before the first frame is reported by [`open`], in plain words.
fn silence_panics_until_opened() {
    let usual_hook = panic::take_hook();
    let main_thread = std::thread::current().id();
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) || std::thread::current().id() != main_thread {
            usual_hook(info);
        }
    }));
}

fn bevy_app(resolver: Resolver, start: Start, is_presenting: bool) -> bevy::app::App {
    let window = Window {
        title: "Rectangles".to_owned(),
        resolution: (1280, 800).into(),
        resize_constraints: WindowResizeConstraints { min_width: 960.0, min_height: 600.0, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .add_before::<RenderPlugin>(GraphicsPlugin)
        .disable::<RenderPlugin>()
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu=off".to_owned(), ..default() })
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    let on_demand = UpdateMode::reactive_low_power(Duration::from_secs(60));

    let mut app = bevy::app::App::new();
    app.add_plugins((plugins, EguiPlugin::default()))
        .insert_resource(WinitSettings { focused_mode: on_demand, unfocused_mode: on_demand })
        .insert_non_send(Content { arguments: Some((resolver, start, is_presenting)), app: None })
        // Left to chance, a texture or a new letter may reach the GPU a frame late, which flickers.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(Startup, (spawn_camera, catch_interrupts))
        .add_systems(PreUpdate, defer_late_modifiers.before(InputSystems).before(EguiPreUpdateSet::ProcessInput))
        .add_systems(Update, exit_if_interrupted)
        .add_systems(
            PreUpdate,
            drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(EguiPrimaryContextPass, draw);
    app
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
}

/// Bevy's own handler would not wake a window that is waiting for events. A second Ctrl-C ends the program at once.
fn catch_interrupts(event_loop: Res<EventLoopProxyWrapper>) {
    let event_loop = (**event_loop).clone();
    _ = ctrlc::set_handler(move || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
        _ = event_loop.send_event(WinitUserEvent::WakeUp);
    });
}

fn exit_if_interrupted(mut exit: MessageWriter<AppExit>) {
    if INTERRUPTED.load(Ordering::Relaxed) {
        exit.write(AppExit::Success);
    }
}

/// bevy_egui reports the modifier keys in every frame, and egui answers any event with another frame.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| {
        let egui::Event::ModifiersChanged(now) = *event else { return true };
        let has_changed = now != *held;
        *held = now;
        has_changed
    });
}

/// The [`App`] needs egui's context, which exists only from the first frame. Its arguments wait here until then.
struct Content {
    arguments: Option<(Resolver, Start, bool)>,
    app: Option<App>,
}

fn draw(
    mut contexts: EguiContexts,
    mut content: NonSendMut<Content>,
    event_loop: Res<EventLoopProxyWrapper>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut window: Single<&mut Window>,
    mut calm_frames: Local<u32>,
    mut last_size: Local<(UVec2, Option<egui::Rect>)>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if let Some((resolver, start, is_presenting)) = content.arguments.take() {
        OPENED.store(true, Ordering::Relaxed);
        let event_loop = (**event_loop).clone();
        context.set_request_repaint_callback(move |_| _ = event_loop.send_event(WinitUserEvent::WakeUp));
        let app = content.app.insert(App::new(context, resolver, start, Settings::usual_file()));
        app.shared.is_presenting = is_presenting;
    }
    let Some(app) = &mut content.app else { return Ok(()) };

    let whole_window = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    app.show(&mut egui::Ui::new(context.clone(), "window".into(), whole_window));
    let title = app.title();
    if window.title != title {
        window.title = title;
    }
    let full_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if app.shared.is_presenting { full_screen } else { WindowMode::Windowed };
    if window.mode != mode {
        window.mode = mode;
    }

    // A new size reaches the window, egui and the screen in different frames.
    let size = (window.physical_size(), Some(context.viewport_rect()));
    let was_resized = std::mem::replace(&mut *last_size, size) != size;
    *calm_frames = if was_resized || context.has_requested_repaint() { 0 } else { calm_frames.saturating_add(1) };
    if *calm_frames < FRAMES_TO_SETTLE {
        redraw.write(RequestRedraw);
    }
    Ok(())
}
