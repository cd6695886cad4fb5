//! The files of the live page, built into the binary that serves it.
//!
//! This crate is a part of `coldmap`.

use include_dir::{Dir, include_dir};

static SITE: Dir = include_dir!("$CARGO_MANIFEST_DIR/site");

/// The content of the file at `path` in the folder `site`, if there is one.
pub fn file(path: &str) -> Option<&'static [u8]> {
    SITE.get_file(path).map(include_dir::File::contents)
}
