//! The sieve as data, for a front end that draws it by itself.

use coldmap_core::Outcome;
use serde::Serialize;

use super::history::{Cell, History};
use crate::{
    Result,
    figure::{
        moves::Names,
        subjects::{Point, Subject},
    },
    words,
};

#[derive(Serialize)]
pub(crate) struct Steps {
    /// In lexicographic order.
    cells: Vec<Settled>,
    steps: Vec<Step>,
    /// Of the moves.
    names: Vec<String>,
}

#[derive(Serialize)]
struct Settled {
    at: Point,
    /// `None` if it is not a position.
    outcome: Option<Outcome>,
    /// The step at which it is found or struck out. The first is 1.
    step: Option<usize>,
}

#[derive(Serialize)]
struct Step {
    /// The cold positions that it finds, in words.
    found: String,
    /// The hot cells that can move to those, each with the number of the move's name.
    struck: Vec<(usize, usize)>,
}

impl Steps {
    pub(super) fn of(subject: &Subject) -> Result<Self> {
        let mut names = Names::default();
        let History { cells, steps } = History::new(subject, &mut names)?;
        let step = |(number, found): (usize, &Vec<usize>)| {
            let named = |&cell: &usize| {
                words::position(subject.rules(), &subject.position(cells[cell].point))
            };
            let sources = found.iter().flat_map(|&cell| &cells[cell].sources).copied();
            let is_struck = |cell: usize| cells[cell].settled.is_some_and(|at| at <= number);
            Step {
                found: words::series(&found.iter().map(named).collect::<Vec<_>>()),
                struck: sources.filter(|&(cell, _)| is_struck(cell)).collect(),
            }
        };
        let settled = |cell: &Cell| Settled {
            at: cell.point,
            outcome: cell.outcome,
            step: cell.settled,
        };
        Ok(Self {
            steps: (1..).zip(&steps).map(step).collect(),
            cells: cells.iter().map(settled).collect(),
            names: names.0,
        })
    }
}
