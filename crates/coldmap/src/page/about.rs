//! What the page starts with, and what it needs to know of a game.

use std::collections::BTreeMap;

use coldmap_core::Play;
use coldmap_rules::{Param, Rules};
use serde::Serialize;

use super::{
    followed::MOST_TEXT,
    reply::{Problem, Reply},
    shelf::{GameRequest, Shelf},
};
use crate::{
    Catalogue, Result,
    context::Call,
    describe::trial,
    input::Slice,
    sweep::{grid::typed, measure::common_factor},
    words,
};

/// The largest pile that is shown at first, by the number of piles.
const SHOWN: &[i64] = &[127, 63, 31, 15, 15, 7, 7];

#[derive(Serialize)]
struct Start<'a> {
    catalogue: Vec<Listed>,
    /// The colours of values, from the lowest up.
    shades: Vec<[u8; 3]>,
    first: Option<First<'a>>,
    misere: bool,
    most_text: usize,
}

#[derive(Serialize)]
struct Listed {
    game: String,
    name: String,
    kind: &'static str,
}

/// The game that a server was started with.
#[derive(Serialize)]
struct First<'a> {
    name: &'a str,
    params: &'a BTreeMap<String, String>,
    is_file: bool,
}

#[derive(Serialize)]
struct About<'a> {
    /// What the command line would call it.
    file: &'a str,
    name: &'a str,
    title: String,
    about: Option<&'a str>,
    source: Option<&'a str>,
    /// That of its own file, unless it is too long.
    text: Option<&'a str>,
    words: Vec<String>,
    piles: &'a [String],
    kind: &'static str,
    params: Vec<Parameter<'a>>,
    /// Of the parameters that are integers, if there are several.
    gcd: Option<u64>,
    has_values: bool,
    is_always_misere: bool,
    /// The largest pile to show at first.
    shown: i64,
    warnings: Vec<Problem>,
    remark: Option<&'static str>,
}

#[derive(Serialize)]
struct Parameter<'a> {
    name: &'a str,
    value: String,
    default: String,
    /// For an integer, where its slider begins.
    least: Option<i64>,
}

/// How the positions of a game are laid out.
fn kind(rules: &Rules) -> &'static str {
    match rules.piles.len() {
        _ if rules.graph.is_some() => "graph",
        1 => "line",
        2 => "plane",
        _ => "space",
    }
}

pub(super) fn start(shelf: &Shelf, misere: bool) -> Result<Reply> {
    let listed = Catalogue::default().games.into_iter().map(|entry| {
        Ok(Listed {
            kind: kind(&Rules::load(&entry.game)?),
            game: entry.game,
            name: entry.name,
        })
    });
    Reply::of(Start {
        catalogue: listed.collect::<Result<_>>()?,
        shades: coldmap_plot::shades(),
        first: shelf.first.as_ref().map(|it| First {
            name: &it.name,
            params: &it.params,
            is_file: it.is_file,
        }),
        misere,
        most_text: MOST_TEXT,
    })
}

/// The least of 0, 1, 2 and its own `value` that the rules allow for a parameter.
fn least(rules: &Rules, name: &str, value: i64) -> i64 {
    let is_allowed = |tried: &i64| rules.with_arguments(&format!("{name}={tried}")).is_ok();
    (0..value.min(3)).find(is_allowed).unwrap_or(value.min(3))
}

pub(super) fn game(call: &Call, shelf: &Shelf, asked: &GameRequest) -> Result<Reply> {
    let loaded = shelf.load(call, asked)?;
    let (solver, rules) = (&loaded.game.under(call).solver, loaded.game.rules());
    let remark = trial(solver)?;
    let mut params = Vec::new();
    for ((name, value), (_, default)) in rules.params.iter().zip(&loaded.defaults) {
        call.check()?;
        params.push(Parameter {
            name,
            value: typed(value),
            default: typed(default),
            least: value.integer().map(|value| least(rules, name, value)),
        });
    }
    let values: Vec<Param> = rules.params.iter().map(|(_, it)| it.clone()).collect();
    let own = rules.files.last().map(|file| file.text.as_str());
    let warnings = rules
        .warnings
        .iter()
        .map(|it| Problem::of(&it.clone().into()));
    Reply::of(About {
        file: &loaded.name,
        name: &rules.name,
        title: words::title(rules, &[]),
        about: rules.about.as_deref(),
        source: rules.source.as_deref(),
        text: own.filter(|text| text.len() <= MOST_TEXT),
        words: words::rules(rules),
        piles: &rules.piles,
        kind: kind(rules),
        gcd: common_factor(&values)
            .filter(|_| values.iter().filter_map(Param::integer).count() > 1),
        params,
        has_values: rules.block.is_none(),
        is_always_misere: loaded.play == Play::Misere,
        shown: Slice::new(rules, None, &[], SHOWN)?.board.max()[0],
        warnings: warnings.collect(),
        remark,
    })
}
