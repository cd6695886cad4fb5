//! Depth-first search with a table of what is solved.
//!
//! Takes any game of piles in which play ends, whatever its moves do: positions on the board have
//! a cell each, and those off it go in a hash map. Costs time for every move, but no memory.

use std::cell::LazyCell;

use coldmap_core::Play;
use coldmap_rules::Position;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{
    method::{Attempt, Method, Offer, Task, Unfinished},
    reference,
    seen::{Seen, UNSOLVED, WAITING},
};
use crate::{
    Cells, Error, Grid, Table,
    enumerate::{Enumerator, OnGrid, Visitor},
};

/// About how many nanoseconds a move takes from a position that has no cell.
const OFF_GRID: u64 = 60;

struct DepthFirst;

pub(super) fn accept<'a>(task: &'a Task) -> Offer<'a> {
    task.needs_piles()?;
    Ok(Box::new(DepthFirst))
}

impl Method for DepthFirst {
    fn reason(&self, _: &Task) -> String {
        "it follows any moves; if they form a cycle, the reference engine takes over".into()
    }

    fn bytes(&self, task: &Task) -> u128 {
        task.cells().saturating_mul(4)
    }

    fn nanoseconds(&self, task: &Task) -> f64 {
        let moves =
            Enumerator::new(task.rules, task.shapes, &task.monitor).estimate(&task.max, false);
        // A frame that is many times the board shows that play leads far off it.
        let further = task.table_frame().map_or(0, |frame| {
            frame.cells().saturating_sub(task.cells().saturating_mul(8))
        }) as f64;
        task.cells() as f64 * (40.0 + moves.nanoseconds + 2.0 * moves.options)
            + further * moves.options * OFF_GRID as f64
    }

    fn table(&self, task: &Task) -> Attempt<Table> {
        let store = solve(task, &task.max, task.board.positions())?;
        Ok(task.table(None, Cells::Wide(store.cells.into())))
    }
}

/// The cells of the grid, then those of the positions met off it.
pub(crate) struct Store {
    grid: Grid,
    cells: Vec<i32>,
    outside: IndexSet<Position, FxBuildHasher>,
}

impl Store {
    fn index(&mut self, position: &[i64]) -> usize {
        if self.grid.contains(position) {
            return self.grid.offset(position) as usize;
        }
        let (number, new) = self.outside.insert_full(position.into());
        if new {
            self.cells.push(UNSOLVED);
        }
        self.grid.len() + number
    }

    fn position(&self, index: usize) -> Position {
        match index.checked_sub(self.grid.len()) {
            Some(number) => self.outside[number].clone(),
            None => self.grid.position(index as u64),
        }
    }

    /// The cell of a position that was reached.
    pub fn cell(&self, position: &[i64]) -> i32 {
        let index = match self.outside.get_index_of(position) {
            _ if self.grid.contains(position) => Some(self.grid.offset(position) as usize),
            number => number.map(|number| self.grid.len() + number),
        };
        match index.map(|index| self.cells[index]) {
            None | Some(UNSOLVED) => Table::ABSENT,
            Some(cell) => cell,
        }
    }
}

/// Calls `visit` with the index and the cell of each option.
struct Lookup<'a, F> {
    store: &'a mut Store,
    /// How many positions may be met off the grid.
    room: usize,
    count: u64,
    visit: F,
}

impl<F: FnMut(usize, i32)> Visitor for Lookup<'_, F> {
    #[inline]
    fn inside(&mut self, index: u64) {
        let index = index as usize;
        self.count += 1;
        (self.visit)(index, self.store.cells[index]);
    }

    fn outside(&mut self, position: &[i64]) {
        let index = self.store.index(position);
        self.inside(index as u64);
    }

    fn is_done(&self) -> bool {
        self.store.outside.len() > self.room
    }
}

struct Search<'a> {
    task: &'a Task<'a>,

    moves: Enumerator<'a>,
    forbids: Enumerator<'a>,
    grid: Grid,
    store: Store,
    seen: Seen,
    stack: Vec<usize>,
    further_moves: u64,
    /// After a cycle the cells mean nothing. The search still goes on, as the quickest way to learn
    /// whether the game stays within the budget, unless its graph of moves is too large anyway.
    cyclic: bool,
}

/// Solves each of `starts` and all that they lead to. A cell is ready for each position up to `max`.
pub(crate) fn solve(
    task: &Task,
    max: &[i64],
    starts: impl Iterator<Item = Position>,
) -> Attempt<Store> {
    let (grid, monitor) = (Grid::new(max), &task.monitor);
    // With no grid, all that can be shown is how much of the budget is spent.
    let (cells, budget) = (grid.len(), task.settings.budget);
    let total = if cells == 0 { budget } else { cells as u64 };
    monitor.progress.start(total);
    let mut search = Search {
        task,
        moves: Enumerator::new(task.rules, task.shapes, monitor),
        forbids: Enumerator::of_moves(task.rules, &task.shapes.forbids, monitor),
        store: Store {
            grid: grid.clone(),
            cells: monitor.filled(UNSOLVED, cells)?,
            outside: IndexSet::default(),
        },
        grid,
        seen: Seen::new(),
        stack: Vec::new(),
        further_moves: 0,
        cyclic: false,
    };
    let (mut solved, graph_fits) = (
        0,
        LazyCell::new(|| task.settings.afford(reference::bytes(task)).is_ok()),
    );
    for start in starts {
        if search.cyclic && !*graph_fits {
            break;
        }

        search.stack.push(search.store.index(&start));
        while let Some(&index) = search.stack.last() {
            monitor.spend(10)?;
            if !matches!(search.store.cells[index], UNSOLVED | WAITING) {
                search.stack.pop();
                continue;
            }
            let position = search.store.position(index);
            let cell = match search.examine(index, &position) {
                Err(error) if position != start => Err(error.off_board(&position)),
                other => other,
            }?;
            search.seen.admit(cell);
            search.store.cells[index] = cell;
            solved += usize::from(cell != WAITING && index < cells);
            let met = search.store.outside.len();
            let done = if cells == 0 { met } else { solved };
            monitor.progress.set(done as u64);
        }
    }
    match search.cyclic {
        true => Err(Unfinished::Unsuited("the moves form a cycle")),
        false => Ok(search.store),
    }
}

impl Search<'_> {
    /// The cell for `position`: its answer, or `WAITING` with its unsolved options on the stack.
    fn examine(&mut self, index: usize, position: &[i64]) -> Result<i32, Error> {
        let (rules, monitor, settings) = (self.task.rules, &self.task.monitor, self.task.settings);
        let (store, seen, stack) = (&mut self.store, &mut self.seen, &mut self.stack);
        let misere = rules.play == Play::Misere;
        if !rules.exists(position)? {
            return Ok(Table::ABSENT);
        }
        let blocked = rules.blocked(position)?;
        if rules.is_terminal(position)? {
            return Ok(misere.into());
        }
        let room = usize::try_from(settings.budget).unwrap_or(usize::MAX);
        macro_rules! each_option {
            ($enumerator:expr, $visit:expr) => {{
                let mut visitor = Lookup {
                    store,
                    room,
                    count: 0,
                    visit: $visit,
                };
                $enumerator.options(position, &mut OnGrid(&self.grid, &mut visitor))?;
                visitor.count
            }};
        }
        // What is no option looks absent while the options are listed.
        let mut hidden = Vec::new();
        store.cells[index] = Table::ABSENT;
        if !self.forbids.is_empty() {
            each_option!(self.forbids, |index, cell| hidden.push((index, cell)));
            for &(index, _) in &hidden {
                store.cells[index] = Table::ABSENT;
            }
        }
        seen.clear();
        let count = each_option!(self.moves, |_, cell| seen.insert(cell));
        if index >= self.grid.len() {
            self.further_moves += count;
            monitor.spend_long(OFF_GRID * count)?;
        }
        settings.allow(store.outside.len() as u64, self.further_moves)?;
        self.cyclic |= seen.contains(WAITING);
        let cell = if seen.contains(UNSOLVED) {
            each_option!(self.moves, |index, cell| stack
                .extend((cell == UNSOLVED).then_some(index)));
            let words = store.cells.len() / 2 + 2 * stack.len() + 12 * store.outside.len();
            settings.afford(8 * words as u128)?;
            WAITING
        } else if seen.contains(0) && blocked > 0 {
            let mut cold = Vec::new();
            each_option!(self.moves, |index, cell| cold
                .extend((cell == 0).then_some(index)));
            monitor.sort_distinct(&mut cold)?;
            (cold.len() as u64 > blocked).into()
        } else {
            match seen.mex() {
                0 => (misere && !seen.has_value()).into(),
                _ if rules.block.is_some() => 1,
                mex => mex,
            }
        };
        for (index, cell) in hidden {
            store.cells[index] = cell;
        }
        Ok(cell)
    }
}
