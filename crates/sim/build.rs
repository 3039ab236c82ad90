//! Finds the folder of the shipped recipes, for `src/recipe/built_in.rs`.

fn main() {
    // `recipes` links to the repository's `bots`, so that a package holds them. Git for Windows makes no links.
    let folder = if std::path::Path::new("recipes").is_dir() { "recipes" } else { "../../bots" };
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=RECIPES={folder}");
}
