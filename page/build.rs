//! Tells Cargo that a file which is added to the page changes this crate.

fn main() {
    println!("cargo::rerun-if-changed=site");
}
