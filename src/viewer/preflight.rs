//! Finds out why a window cannot open, before the graphics stack finds out with a panic.

/// Says what to do if the window system is out of reach.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn check_display() -> Result<(), String> {
    // Each with its Debian package.
    const LIBRARIES: [(&str, &str); 6] = [
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libvulkan.so.1", "libvulkan1"),
    ];
    if std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        let on_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some();
        let hint = if on_wayland { "on Wayland, install XWayland" } else { "DISPLAY is not set" };
        return Err(format!("there is no display ({hint})"));
    }

    // SAFETY: these are the libraries that the window is about to load anyway.
    #[allow(unsafe_code)]
    let missing = LIBRARIES.into_iter().filter(|(library, _)| unsafe { libloading::Library::new(library) }.is_err());
    let (libraries, packages): (Vec<_>, Vec<_>) = missing.unzip();
    if libraries.is_empty() {
        return Ok(());
    }
    let libraries = libraries.join(", ");
    let packages = packages.join(" ");
    Err(format!("the system lacks {libraries} (on Debian or Ubuntu: sudo apt install {packages})"))
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub fn check_display() -> Result<(), String> {
    Ok(())
}

/// Puts a panic of the graphics stack's start-up in plain words. Its text is all that the stack gives to go by.
pub fn explain(panic: &str) -> String {
    if panic.contains("GPU") || panic.contains("adapter") || panic.contains("surface") {
        "there is no graphics driver (on Debian or Ubuntu: sudo apt install mesa-vulkan-drivers)".to_owned()
    } else if panic.contains("event loop") {
        format!("the display `{}` does not answer", std::env::var("DISPLAY").unwrap_or_default())
    } else {
        panic.to_owned()
    }
}
