//! A game's rules in words, and the engines that will solve it.

use std::fmt;

use bytesize::ByteSize;
use coldmap_rules::shape::Sublattice;
use coldmap_solve::{Board, Engine, Error as Solving, Job, Settings, Solver};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Context, Error, Fix, Identity, Max, Report, Result, Ruleset, context::Call, export::Version,
    input::Slice, words,
};

/// The board that engines are planned for, by number of piles.
const PLANNED: &[i64] = &[1000, 1000, 100, 15, 7, 3, 3];

/// The board that is solved to bring faults to light.
const TRIED: &[i64] = &[12, 8, 4, 2];

const TRIAL_BUDGET: u64 = 20_000;

/// The board for which [`Context::check`] plans.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CheckRequest {
    /// The largest pile. By default the board is small.
    pub max: Option<Max>,
    /// The piles that are held at one size.
    pub fix: Vec<Fix>,
}

/// A game in words, and how it will be solved.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckReport {
    format_version: Version,
    /// The game.
    pub game: Identity,
    /// Its `about` key.
    pub about: Option<String>,
    /// Its `source` key.
    pub source: Option<String>,
    /// The rules, a line for each part.
    pub rules: Vec<String>,
    /// The shapes of the moves, such as "3 rays, 2 steps".
    pub shapes: Option<String>,
    sublattice: Option<Value>,
    /// If the moves lie in a sublattice, what follows from that.
    #[serde(skip)]
    pub lattice: Option<String>,
    /// The largest size of each pile that the plans are for.
    pub max: Vec<i64>,
    /// The plan for a table.
    pub table: EnginePlan,
    /// The plan for the cold positions.
    pub cold: EnginePlan,
    /// What solving a small board brought to light.
    pub warning: Option<String>,
    #[serde(skip)]
    heading: String,
}

/// The engine for a job, and why.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EnginePlan {
    /// `None` if no engine can do the job.
    pub engine: Option<Engine>,
    /// Why it suits, or why none does.
    pub reason: String,
    /// An estimate of the memory that it needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<u64>,
    declined: Vec<Declined>,
    #[serde(skip)]
    job: String,
}

#[derive(Clone, Debug, Serialize)]
struct Declined {
    engine: Engine,
    reason: String,
}

impl Context {
    /// Describes `game`. It also solves a small board, so a fault in the rules is an error here.
    pub fn check(&self, game: &Ruleset, request: &CheckRequest) -> Result<CheckReport> {
        self.run(|call| {
            let (solver, rules) = (&game.under(call).solver, game.rules());
            let slice = Slice::new(rules, request.max.as_ref(), &request.fix, PLANNED)?;
            let (board, warning) = (solver.fit(&slice.board), trial(solver)?);
            let lattice = Sublattice::of(rules, solver.shapes());
            let table = match rules.block {
                Some(_) => "table ⟦outcomes⟧",
                None => "table",
            };
            Ok(CheckReport {
                format_version: Version,
                game: Identity::of(rules),
                about: rules.about.clone(),
                source: rules.source.clone(),
                rules: words::rules(rules),
                shapes: solver.shapes_in_words(),
                sublattice: lattice.as_ref().map(|it| {
                    json!({"basis": it.basis, "index": it.index, "divisor": it.divisor, "interleaved": it.interleaved})
                }),
                lattice: lattice.map(|lattice| lattice.in_words(rules)),
                max: board.max().to_vec(),
                table: plan(call, solver, (Job::Table, table), &board),
                cold: plan(call, solver, (Job::Cold, "cold"), &board),
                warning: warning.map(str::to_owned),
                heading: match rules.graph {
                    Some(_) => "Engines:".to_owned(),
                    None => format!("Engines, up to {}:", words::position(rules, &board.max())),
                },
            })
        })
    }
}

fn plan(call: &Call, solver: &Solver, (job, name): (Job, &str), board: &Board) -> EnginePlan {
    let (engine, reason, bytes, declined) = match solver.plan(job, board) {
        Ok(plan) => (
            Some(plan.engine),
            plan.reason,
            Some(plan.bytes as u64),
            plan.declined,
        ),
        Err(error) => {
            let error = Error::from(error).worded(&*call.context.wording);
            (None, error.to_string(), None, Vec::new())
        }
    };
    let declined = declined.into_iter();
    EnginePlan {
        engine,
        reason,
        bytes,
        declined: declined
            .map(|(engine, reason)| Declined { engine, reason })
            .collect(),
        job: call.word(name),
    }
}

/// Solves a small board. A fault is an error; reaching a limit is only a warning.
pub(crate) fn trial(solver: &Solver) -> Result<Option<&'static str>> {
    let settings = Settings {
        engine: None,
        budget: TRIAL_BUDGET,
        ..solver.settings().clone()
    };
    let board = Slice::new(solver.rules(), None, &[], TRIED)?.board;
    match solver.with_settings(settings).table(&board) {
        Err(Solving::Budget { .. } | Solving::Growth { .. } | Solving::Heaps { .. }) => Ok(Some(
            "play from small piles leads to very many positions; if piles can grow for ever, bound them with `domain`",
        )),
        Ok(_) | Err(Solving::Memory { .. }) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

impl Report for CheckReport {}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![self.game.title.clone()];
        lines.extend(self.about.clone());
        lines.extend(self.source.iter().map(|source| format!("Source: {source}")));
        lines.push(String::new());
        lines.extend(self.rules.iter().chain(&self.lattice).cloned());
        lines.push(String::new());
        lines.extend(self.shapes.iter().map(|shapes| format!("Shapes: {shapes}")));
        lines.extend([
            self.heading.clone(),
            self.table.to_string(),
            self.cold.to_string(),
        ]);
        lines.extend(self.warning.iter().map(|it| format!("\nWarning: {it}")));
        writeln!(f, "{}", lines.join("\n"))
    }
}

impl fmt::Display for EnginePlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  {}: ", self.job)?;
        if let (Some(engine), Some(bytes)) = (self.engine, self.bytes) {
            let memory = ByteSize(bytes.max(1000)).display().si();
            write!(f, "{engine} engine, about {memory}; ")?;
        }
        f.write_str(&self.reason.replace('\n', "\n    "))?;
        (self.declined.iter())
            .try_for_each(|it| write!(f, "\n    not {}: {}", it.engine, it.reason))
    }
}
