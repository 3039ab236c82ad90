//! Rebuilds the program when a file that is built into it is added or changed.

fn main() {
    println!("cargo::rerun-if-changed=bots");
    println!("cargo::rerun-if-changed=scenarios");
}
