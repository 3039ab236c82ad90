//! Finds out why a window cannot open, before the graphics stack finds out with a panic.

/// Says what to do if the window system is out of reach.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn check_display() -> Result<(), String> {
    // Each with its Debian package.
    const FOR_X11: [(&str, &str); 5] = [
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];
    const FOR_WAYLAND: [(&str, &str); 2] =
        [("libwayland-client.so.0", "libwayland-client0"), ("libxkbcommon.so.0", "libxkbcommon0")];
    let needed = match display() {
        Some(("DISPLAY", _)) => &FOR_X11[..],
        Some(_) => &FOR_WAYLAND,
        None => return Err("there is no display (neither WAYLAND_DISPLAY nor DISPLAY is set)".to_owned()),
    };

    // SAFETY: these are the libraries that the window is about to load anyway.
    #[allow(unsafe_code)]
    let missing = needed.iter().copied().filter(|(library, _)| unsafe { libloading::Library::new(library) }.is_err());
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

/// The variable that the window goes by, and its value.
fn display() -> Option<(&'static str, String)> {
    let with_value = |name| Some((name, std::env::var(name).ok().filter(|value| !value.is_empty())?));
    ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DISPLAY"].into_iter().find_map(with_value)
}

/// Puts a panic of the graphics stack's start-up in plain words. Its text is all that the stack gives to go by.
pub fn explain(panic: &str) -> String {
    if panic.contains("GPU") || panic.contains("adapter") || panic.contains("surface") {
        "there is no Vulkan or OpenGL driver (on Debian or Ubuntu: sudo apt install mesa-vulkan-drivers)".to_owned()
    } else if panic.contains("event loop") {
        format!("the display `{}` does not answer", display().unwrap_or_default().1)
    } else {
        panic.to_owned()
    }
}
