//! The Bevy app: one window, redrawn only when something happens.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{RequestRedraw, WindowResizeConstraints};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::{
    EguiContexts, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass, egui,
};

use super::preflight;
use super::settings::Settings;
use super::studio::Studio;
use crate::start::Start;
use rectangles_arena::bots::Resolver;

/// Whether a frame has been drawn. Until then a panic means that the machine lacks something.
static OPENED: AtomicBool = AtomicBool::new(false);

/// A new texture reaches the screen a frame or two after egui makes it.
const FRAMES_TO_SETTLE: u32 = 3;

/// Runs the window until it is closed, or says why it cannot open.
pub fn open(resolver: Resolver, start: Start) -> Result<(), String> {
    preflight::check_display()?;
    let (usual, main_thread) = (panic::take_hook(), std::thread::current().id());
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) || std::thread::current().id() != main_thread {
            usual(info);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| app(resolver, start).run())) {
        Ok(AppExit::Success) => Ok(()),
        Ok(AppExit::Error(_)) => Err("the graphics driver failed".to_owned()),
        Err(cause) if OPENED.load(Ordering::Relaxed) => panic::resume_unwind(cause),
        Err(cause) => {
            let message = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
            Err(preflight::explain(message.unwrap_or("the graphics stack failed to start")))
        }
    }
}

fn app(resolver: Resolver, start: Start) -> App {
    let window = Window {
        title: "Rectangles".to_owned(),
        resolution: (1280, 800).into(),
        resize_constraints: WindowResizeConstraints { min_width: 960.0, min_height: 600.0, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu=off".to_owned(), ..default() })
        .disable::<PipelinedRenderingPlugin>();
    let on_demand = UpdateMode::reactive_low_power(Duration::from_secs(60));
    let mut app = App::new();
    app.add_plugins((plugins, EguiPlugin::default()))
        .insert_resource(WinitSettings { focused_mode: on_demand, unfocused_mode: on_demand })
        .insert_non_send(Opening::Waiting(resolver, Box::new(start)))
        // Left to chance, a texture or a new letter may reach the GPU a frame late, which flickers.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)))
        .add_systems(
            PreUpdate,
            drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(EguiPrimaryContextPass, draw);
    app
}

/// bevy_egui reports the modifier keys in every frame, and egui answers any event with another frame.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
        _ => true,
    });
}

/// The studio needs egui's context, which exists only from the first frame.
enum Opening {
    Waiting(Resolver, Box<Start>),
    Open(Box<Studio>),
    Between,
}

fn draw(
    mut contexts: EguiContexts,
    mut opening: NonSendMut<Opening>,
    event_loop: Res<EventLoopProxyWrapper>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut window: Single<&mut Window>,
    mut calm_frames: Local<u32>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let mut studio = match std::mem::replace(&mut *opening, Opening::Between) {
        Opening::Open(studio) => studio,
        Opening::Between => return Ok(()),
        Opening::Waiting(resolver, start) => {
            OPENED.store(true, Ordering::Relaxed);
            let event_loop = (**event_loop).clone();
            context.set_request_repaint_callback(move |_| _ = event_loop.send_event(WinitUserEvent::WakeUp));
            Box::new(Studio::new(context, resolver, *start, Settings::usual_file()))
        }
    };
    let whole_window = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    studio.show(&mut egui::Ui::new(context.clone(), "window".into(), whole_window));
    let title = studio.title();
    if window.title != title {
        window.title = title;
    }
    *opening = Opening::Open(studio);

    *calm_frames = if context.has_requested_repaint() { 0 } else { calm_frames.saturating_add(1) };
    if *calm_frames < FRAMES_TO_SETTLE {
        redraw.write(RequestRedraw);
    }
    Ok(())
}
