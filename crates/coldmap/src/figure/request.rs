//! The description of a figure.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use coldmap_plot::{ColourMap, Theme};
use serde::{Deserialize, Serialize};

use crate::{
    Error, Fix, Max, Position, Ranges, Result,
    input::{from_text, whole_number},
};

/// How many pixels a side of a picture may have.
const SIDES: RangeInclusive<u128> = 100..=10_000;

/// What a figure shows, and how it looks. A field that would change nothing is an error.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FigureRequest {
    /// What to draw. By default it is cold positions and values, or slices for one game of three
    /// piles, unless another field implies a kind.
    pub kind: Option<FigureKind>,
    /// The largest pile. The default suits the kind.
    pub max: Option<Max>,
    /// The piles that are held at one size, or that take a size for each panel.
    pub fix: Vec<Fix>,
    /// In place of `max`, the part of the board to draw: one range, or one for each axis.
    pub window: Option<Ranges>,
    /// Up to twelve Grundy values whose positions are picked out.
    pub value: Option<Ranges>,
    /// Whether to draw all games on one pair of axes.
    pub overlay: bool,
    /// Whether to show what two games share and where they differ.
    pub diff: bool,
    /// The slope of a residual, such as `1.618`, `phi` or `1+sqrt(2)`. By default each beam has its own.
    pub slope: Option<String>,
    /// The steps of the sieve. By default they are `1..5,last`, or all of them in an animation.
    #[serde(alias = "steps")]
    pub step: Option<Ranges>,
    /// The position whose moves are drawn. By default it is a small hot one.
    #[serde(alias = "at")]
    pub from: Option<Position>,
    /// Whether to leave out guide lines, captions and periods.
    #[serde(alias = "no_guides")]
    pub no_laws: bool,
    /// The title.
    pub title: Option<String>,
    /// The size in pixels. By default every cell gets the same whole number of them.
    pub size: Option<Size>,
    /// How many panels stand side by side.
    pub columns: Option<std::num::NonZeroU8>,
    /// The colours of paper and ink.
    pub theme: Option<Theme>,
    /// The colours of values.
    #[serde(alias = "color_map", alias = "colormap", alias = "colourmap")]
    pub colour_map: Option<ColourMap>,
}

/// What a figure shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FigureKind {
    /// The map of cold positions, with their laws.
    Cold,
    /// Grundy values in colour, or against heap size.
    Values,
    /// Cold positions and Grundy values.
    Both,
    /// y/x against x, where beams show.
    Ratio,
    /// y − slope·x against x, where a bounded strip shows.
    Residual,
    /// Which integers are small piles, and which large.
    Tiling,
    /// How the cold positions are found, step by step.
    Sieve,
    /// The options of one position.
    Moves,
    /// Three piles: a map for each size of the third.
    Slices,
    /// Three piles: all cold positions, seen along the diagonal x = y.
    Projection,
    /// The Rauzy fractal of a substitution with a cubic Pisot root.
    Rauzy,
}

/// A choice as it is typed.
pub(super) fn word(choice: impl Serialize) -> String {
    serde_json::json!(choice)
        .as_str()
        .unwrap_or_default()
        .to_owned()
}

impl FigureRequest {
    /// The fields that are given, each with its value as it would be typed, unless it is a switch.
    pub(crate) fn fields(&self) -> Vec<(&'static str, Option<String>)> {
        fn typed(value: &Option<impl ToString>) -> Option<String> {
            value.as_ref().map(ToString::to_string)
        }
        let fixes: Vec<String> = self.fix.iter().map(Fix::to_string).collect();
        let values = [
            ("kind", self.kind.map(word)),
            ("max", typed(&self.max)),
            ("fix", (!fixes.is_empty()).then(|| fixes.join(","))),
            ("window", typed(&self.window)),
            ("value", typed(&self.value)),
            ("slope", typed(&self.slope)),
            ("step", typed(&self.step)),
            ("from", typed(&self.from)),
            ("title", typed(&self.title)),
            ("size", typed(&self.size)),
            ("columns", typed(&self.columns)),
            ("theme", self.theme.map(word)),
            ("colour_map", self.colour_map.map(word)),
        ];
        let switches = [
            ("overlay", self.overlay),
            ("diff", self.diff),
            ("no_laws", self.no_laws),
        ];
        let on = switches.into_iter().filter(|(_, on)| *on);
        let given = values.into_iter().filter(|(_, value)| value.is_some());
        given.chain(on.map(|(name, _)| (name, None))).collect()
    }
}

/// The width of a picture in pixels, or its width and height, typed as `1200` or `1600x900`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub(super) coldmap_plot::Size);

from_text!(Size);

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side =
            |text: &str| Some(whole_number(text).filter(|side| SIDES.contains(side))? as u32);
        let (width, height) = match text
            .split(['x', 'X', '×', ','])
            .map(side)
            .collect::<Vec<_>>()[..]
        {
            [Some(width)] => (width, None),
            [Some(width), height @ Some(_)] => (width, height),
            _ => {
                let (least, most) = SIDES.into_inner();
                return Err(Error::input(
                    format!("{text:?} is not the size of a picture"),
                    format!(
                        "write ⟦size 1200⟧ or ⟦size 1600x900⟧, with {least} to {most} pixels a side"
                    ),
                ));
            }
        };
        Ok(Self(coldmap_plot::Size { width, height }))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.width)?;
        self.0
            .height
            .map_or(Ok(()), |height| write!(f, "x{height}"))
    }
}
