//! Which games the engine takes, and their moves as it follows them.

use coldmap_rules::{
    expr::{Expr, Interval},
    shape::{Ray, disjoint},
};
use num_integer::lcm;

use super::{frontier::Game, hop::MOST_BLOCKED};
use crate::{
    Frame,
    engine::{
        lines::{Ends, Lines},
        region::Regions,
    },
};

/// Mirror images take 4 bytes for each column, and are kept for no more columns than this.
const MOST_MIRRORED: i64 = 1 << 25;

/// A job that this engine has accepted.
pub(super) struct Leapfrog<'a> {
    pub frame: &'a Frame,
    pub lines: Lines,
    /// How many options may be forbidden.
    pub blocked: usize,
    /// The game again, if it has a frontier to walk along.
    pub symmetric: Option<Game>,
    /// Whether the two piles play alike, on a board so small that the mirror images can be kept.
    pub mirrored: bool,
}

impl<'a> Leapfrog<'a> {
    pub fn new(frame: &'a Frame) -> Result<Self, String> {
        if frame.max.len() == 1 {
            return Err("it takes games of two or more piles".into());
        }
        let (rules, rays) = (&frame.rules, Lines::only(&frame.shapes)?);
        let piles = Vec::from_iter(
            frame
                .max
                .iter()
                .map(|&max| Interval::new(Some(0), Some(max))),
        );
        // A guard of a ray must be the same throughout each residue class in which a row is searched.
        let with_guard = |all: i64, ray: &Ray| {
            let period = if ray.is_step() {
                1
            } else {
                ray.guard.other.period(piles.len() - 1)?
            };
            Some(lcm(all, period)).filter(|&all| all <= 64 && !ray.guard.other.may_fault(&piles))
        };
        let period = rays
            .iter()
            .try_fold(1, with_guard)
            .filter(|_| Regions::new(rules).are_linear());
        let period =
            period.ok_or("a condition on the position is more than inequalities and remainders")?;
        if frame.rows() > 1 << 60 {
            return Err("the board has more than 2^60 rows".into());
        }

        let (rays, blocked) = match rules.block.as_ref().map(|block| &block.meaning) {
            None => (rays.to_vec(), 0),
            Some(&Expr::Const(blocked)) if blocked as u64 <= MOST_BLOCKED as u64 => {
                (disjoint(rays)?, blocked as usize)
            }
            Some(_) => {
                return Err(format!("it takes a fixed `block` up to {MOST_BLOCKED}"));
            }
        };
        let ends = if blocked > 0 || rules.terminal.is_some() {
            Ends::None
        } else {
            Ends::Plain
        };
        let mut lines = Lines::new(&rays, &frame.max, ends)?;
        lines.modulus = lcm(lines.modulus, period);
        let side = frame.max[0].max(frame.max[1]);
        Ok(Self {
            frame,
            mirrored: frame.max.len() == 2
                && frame.max[1] < MOST_MIRRORED
                && frame.shapes.keeps(rules, &[1, 0]),
            symmetric: Game::new(rules, &frame.shapes, side).filter(|_| frame.is_upright()),
            lines,
            blocked,
        })
    }
}
