//! The player's modules as one script, since browsers refuse to import modules from a `file:` address.

use std::sync::LazyLock;

/// They share one scope, so their top-level names must differ. Each `import` must be one line.
const MODULES: [&str; 13] = [
    include_str!("../../assets/player/match.js"),
    include_str!("../../assets/player/playback.js"),
    include_str!("../../assets/player/camera.js"),
    include_str!("../../assets/player/canvas.js"),
    include_str!("../../assets/player/cells.js"),
    include_str!("../../assets/player/overlay.js"),
    include_str!("../../assets/player/charts.js"),
    include_str!("../../assets/player/panels.js"),
    include_str!("../../assets/player/story.js"),
    include_str!("../../assets/player/timeline.js"),
    include_str!("../../assets/player/preferences.js"),
    include_str!("../../assets/player/view.js"),
    include_str!("../../assets/player/element.js"),
];
const TEMPLATE: &str = concat!(
    "<style>",
    include_str!("../../assets/player/player.css"),
    "</style>",
    include_str!("../../assets/player/player.html")
);

/// Defines `<rectangles-player>`. It can be served as a file or stand in a `<script>`, and may be run more than once.
pub fn player_script() -> &'static str {
    static SCRIPT: LazyLock<String> = LazyLock::new(|| {
        let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
        let code: Vec<&str> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
        format!("(() => {{\n\"use strict\";\n{}\ndefinePlayer({});\n}})();\n", code.join("\n"), script_json(&TEMPLATE))
    });
    &SCRIPT
}

/// JSON with no `<`, so that nothing in it can end the `<script>` that holds it.
pub fn script_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the value has only text for keys").replace('<', "\\u003c")
}
