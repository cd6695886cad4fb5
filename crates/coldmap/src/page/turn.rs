//! One turn of a game that is played on the page, which itself remembers the turns before.

use serde::Deserialize;

use super::{
    reply::Reply,
    shelf::{GameRequest, Shelf},
};
use crate::{
    Error, Position, Result,
    context::Call,
    play::{Situation, Summand},
};

/// The most games in a sum.
const MOST_PARTS: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TurnRequest {
    pub parts: Vec<PartRequest>,
    /// The numbers of the moves that were forbidden, once that is done.
    forbidden: Option<Vec<usize>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PartRequest {
    pub game: GameRequest,
    /// Where play began, or else a small hot position.
    pub start: Option<Position>,
    /// Where it stands, or else at the start.
    position: Option<Position>,
}

pub(super) fn turn(call: &Call, shelf: &Shelf, asked: &TurnRequest) -> Result<Reply> {
    if !(1..=MOST_PARTS).contains(&asked.parts.len()) {
        let problem = format!("a sum has 1 to {MOST_PARTS} games");
        return Err(Error::input(problem, "choose that many"));
    }
    let summand = |part: &PartRequest| {
        let (start, position) = (part.start.as_ref(), part.position.as_ref());
        Summand::new(call, &shelf.game(call, &part.game)?, start, position)
    };
    let parts = asked
        .parts
        .iter()
        .map(summand)
        .collect::<Result<Vec<_>>>()?;
    Reply::of(Situation::new(&parts, asked.forbidden.as_deref())?)
}
