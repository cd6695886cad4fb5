//! Packs the fonts for WebAssembly, which a browser must load before anything is shown.
//!
//! The three faces have much in common, but too far apart for a web host's gzip to see. Packed
//! together they take 0.6 MB in place of 1.1.

use std::{env, error::Error, fs::File, io::Write, path::Path};

use dejavu::sans::{bold, oblique, regular};
use lzma_rust2::{Lzma2Options, Lzma2Writer};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family.contains("wasm")) {
        let file = File::create(Path::new(&env::var("OUT_DIR")?).join("fonts.lzma2"))?;
        let mut packer = Lzma2Writer::new(file, Lzma2Options::with_preset(6));
        for face in [regular(), bold(), oblique()] {
            packer.write_all(&u32::try_from(face.len())?.to_le_bytes())?;
            packer.write_all(face)?;
        }
        packer.finish()?;
    }
    Ok(())
}
