//! The embedded DejaVu Sans: the width and the outline of a line of text.
//!
//! The glyph renderer of plotters drops side bearings, which spaces letters unevenly.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, GlyphId, OutlineCurve};
use kurbo::{Affine, BezPath, CubicBez, Line, PathSeg, QuadBez};

/// The design units in an em of DejaVu Sans.
const UNITS_PER_EM: f32 = 2048.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Weight {
    Regular,
    Bold,
    Oblique,
}

/// The file of each weight.
#[cfg(not(target_family = "wasm"))]
fn files() -> [&'static [u8]; 3] {
    use dejavu::sans::{bold, oblique, regular};
    [regular(), bold(), oblique()]
}

/// The same, from what the build script packed.
#[cfg(target_family = "wasm")]
fn files() -> [&'static [u8]; 3] {
    use std::io::Read;
    let packed: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/fonts.lzma2"));
    let mut reader = lzma_rust2::Lzma2Reader::new(packed, 8 << 20, None);
    let mut read = |bytes: &mut [u8]| reader.read_exact(bytes).expect("the packing is valid");
    std::array::from_fn(|_| {
        let mut length = [0; 4];
        read(&mut length);
        let file = vec![0; u32::from_le_bytes(length) as usize].leak();
        read(file);
        &*file
    })
}

impl Weight {
    fn face(self) -> &'static FontRef<'static> {
        static FACES: LazyLock<[FontRef<'static>; 3]> = LazyLock::new(|| {
            files().map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded font is valid"))
        });
        &FACES[self as usize]
    }

    pub fn has(self, character: char) -> bool {
        self.face().glyph_id(character) != GlyphId(0)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Font {
    /// The em, in pixels.
    pub size: f64,
    pub weight: Weight,
}

impl Font {
    pub fn new(size: f64, weight: Weight) -> Self {
        Self { size, weight }
    }

    pub fn bold(self) -> Self {
        Self::new(self.size, Weight::Bold)
    }

    /// The distance between the tops of consecutive lines.
    pub fn line_height(self) -> f64 {
        (self.size * 1.25).floor()
    }

    pub fn digit_height(self) -> f64 {
        self.size * 0.73
    }

    pub fn width(self, text: &str) -> f64 {
        (f64::from(self.typeset(text, |_, _| {}) / UNITS_PER_EM) * self.size).ceil()
    }

    /// The shape of `text`, from the start of its baseline and with `y` downwards.
    pub fn outline(self, text: &str) -> BezPath {
        let mut segments: Vec<PathSeg> = Vec::new();
        self.typeset(text, |glyph, offset| {
            let at = |point: ab_glyph::Point| (offset + point.x, -point.y);
            let outline = self.weight.face().outline(glyph);
            for curve in outline.into_iter().flat_map(|outline| outline.curves) {
                segments.push(match curve {
                    OutlineCurve::Line(a, b) => Line::new(at(a), at(b)).into(),
                    OutlineCurve::Quad(a, b, c) => QuadBez::new(at(a), at(b), at(c)).into(),
                    OutlineCurve::Cubic(a, b, c, d) => {
                        CubicBez::new(at(a), at(b), at(c), at(d)).into()
                    }
                });
            }
        });
        let scale = Affine::scale(self.size / f64::from(UNITS_PER_EM));
        scale * BezPath::from_path_segments(segments.into_iter())
    }

    /// Passes each glyph and its offset to `place`, and returns the total advance, in design units.
    fn typeset(self, text: &str, mut place: impl FnMut(GlyphId, f32)) -> f32 {
        let (face, mut offset, mut previous) = (self.weight.face(), 0.0, None);
        for glyph in text.chars().map(|character| face.glyph_id(character)) {
            offset += previous.map_or(0.0, |previous| face.kern_unscaled(previous, glyph));
            place(glyph, offset);
            // An SVG viewer takes a missing glyph from another font, where it may fill the em.
            offset += match glyph {
                GlyphId(0) => UNITS_PER_EM,
                _ => face.h_advance_unscaled(glyph),
            };
            previous = Some(glyph);
        }
        offset
    }
}
