//! The part of a board that the page shows, in bins of one pixel or more.

use coldmap_plot::Bins;
use coldmap_rules::{Position, Rules};
use serde::Deserialize;

use crate::{Error, Result};

/// The largest pile. Below it, a cell of one pile has a number in 32 bits.
pub(super) const LARGEST_PILE: i64 = 1_000_000_000;
/// The most bins along one pile, and in all.
const MOST_ALONG: i64 = 1 << 13;
const MOST_BINS: usize = 1 << 22;

/// A window as it is asked for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WindowRequest {
    /// The least and the largest size of the first pile, and of any second.
    x: [i64; 2],
    y: [i64; 2],
    /// How many sizes of a pile share a bin.
    step: i64,
    /// The size of each further pile, or else 0.
    fix: Vec<i64>,
}

/// A window of one game. Its bins are numbered row by row from the bottom left.
pub(super) struct Window {
    pub x: Bins,
    pub y: Bins,
    /// Its largest position.
    pub corner: Position,
    columns: usize,
}

impl Window {
    pub fn new(rules: &Rules, asked: &WindowRequest) -> Result<Self> {
        let piles = rules.piles.len();
        let (x, y) = (asked.x, if piles > 1 { asked.y } else { [0, 0] });
        let sizes = || x.iter().chain(&y).chain(&asked.fix).chain([&asked.step]);
        if rules.graph.is_some() || sizes().any(|size| !(0..=LARGEST_PILE).contains(size)) {
            let problem = format!("the map shows piles of 0 to {LARGEST_PILE}");
            return Err(Error::too_much(problem, "⟪cold⟫ and ⟪solve⟫ go further"));
        }
        let width = asked.step.max(1);
        let [x, y] = [x, y].map(|[first, last]| Bins { first, last, width });
        let fits = |it: Bins| it.first <= it.last && (it.last - it.first) / width < MOST_ALONG;
        if !(fits(x) && fits(y) && x.count() * y.count() <= MOST_BINS) {
            let problem = "this window is empty, or has more cells than a screen has pixels";
            return Err(Error::input(problem, "make the map smaller"));
        }
        let mut corner = Position::from_slice(&[x.last, y.last]);
        corner.extend_from_slice(&asked.fix);
        corner.resize(piles, 0);
        let columns = x.count();
        Ok(Self {
            x,
            y,
            corner,
            columns,
        })
    }

    /// How many bins there are.
    pub fn len(&self) -> usize {
        self.columns * self.y.count()
    }

    /// The sizes of the piles that are on no axis.
    pub fn fixed(&self) -> &[i64] {
        self.corner.get(2..).unwrap_or_default()
    }

    /// The bin of the first two piles of a position, if it has one.
    #[inline]
    pub fn bin(&self, x: i64, y: i64) -> Option<usize> {
        Some(self.y.index(y)? * self.columns + self.x.index(x)?)
    }

    /// Calls `visit` with each bin and one position of it, column by column.
    pub fn sample(&self, mut visit: impl FnMut(usize, &[i64]) -> Result) -> Result {
        let mut position = self.corner.clone();
        for column in 0..self.columns {
            for row in 0..self.y.count() {
                let bin = row * self.columns + column;
                let places = [(self.x, column), (self.y, row)];
                for (axis, (size, (bins, place))) in position.iter_mut().zip(places).enumerate() {
                    // The seed is the same in any window, so a picture does not shimmer as it moves.
                    let seed = (self.x.numbers(column).start() << 31) + self.y.numbers(row).start();
                    *size = match bins.width {
                        1 => bins.first + place as i64,
                        _ => bins.pick(place, 2 * seed as u64 + axis as u64),
                    };
                }
                visit(bin, &position)?;
            }
        }
        Ok(())
    }
}
