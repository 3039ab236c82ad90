//! Chooses the graphics driver: Bevy's own choice, or on Linux without Vulkan, OpenGL.

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::RenderCreation;

/// It stands in for [`RenderPlugin`], which must be given its driver before there is a display to ask.
pub struct GraphicsPlugin;

impl Plugin for GraphicsPlugin {
    fn build(&self, app: &mut App) {
        let render_creation = open_gl(app).unwrap_or_default();
        app.add_plugins(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() });
    }
}

/// Bevy does not tell wgpu which display it is on, and without that OpenGL cannot draw to a window.
#[cfg(target_os = "linux")]
fn open_gl(app: &App) -> Option<RenderCreation> {
    use std::sync::Arc;

    use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
    use bevy::tasks::block_on;
    use bevy::winit::DisplayHandleWrapper;
    use wgpu::{Backends, DeviceDescriptor, Instance, InstanceDescriptor};

    let display = &app.world().resource::<DisplayHandleWrapper>().0;
    let adapter_of = |backends: Backends| {
        let descriptor = InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
        let backends = backends & Backends::from_env().unwrap_or(Backends::all());
        let instance = Instance::new(InstanceDescriptor { backends, ..descriptor });
        Some((block_on(instance.request_adapter(&default())).ok()?, instance))
    };
    if adapter_of(Backends::VULKAN).is_some() {
        return None;
    }

    let (adapter, instance) = adapter_of(Backends::GL)?;
    let wanted = DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}

#[cfg(not(target_os = "linux"))]
fn open_gl(_: &App) -> Option<RenderCreation> {
    None
}
