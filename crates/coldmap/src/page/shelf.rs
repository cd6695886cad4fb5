//! The games that requests name, of which the latest are kept with their laws.

use std::{
    collections::{BTreeMap, VecDeque},
    path::Path,
    sync::{Mutex, PoisonError},
};

use coldmap_core::Play;
use coldmap_rules::{FileAccess, Param, Rules, is_list};
use serde::Deserialize;

use super::followed::{Followed, MOST_TEXT};
use crate::{Error, Result, Ruleset, context::Call, sweep::grid::typed};

/// So many games are kept.
const KEPT: usize = 24;

/// A game, with all that it depends on.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct GameRequest {
    /// A built-in game, or what to call the file of `text`.
    name: String,
    /// A rule file or a list of moves. It can extend built-in games only.
    text: Option<String>,
    /// In place of both, this version of the server's file.
    version: Option<String>,
    /// Values as they are typed. One for a parameter that the rules do not have is passed over,
    /// since an edit may just have removed that.
    params: BTreeMap<String, String>,
    misere: bool,
}

/// A game, and how it came about.
#[derive(Clone)]
pub(super) struct Loaded {
    pub game: Ruleset,
    /// What the command line would call it, without its parameters.
    pub name: String,
    /// Whether the command line could find it only once it is saved.
    pub is_unsaved: bool,
    /// What its files say of the parameters and of the play.
    pub defaults: Vec<(String, Param)>,
    pub play: Play,
}

pub(super) struct Shelf {
    /// What the page opens on.
    pub first: Option<Followed>,
    kept: Mutex<VecDeque<(GameRequest, Loaded)>>,
}

/// `name`, which may come from anyone's link, as that of a file which no shell or command misreads.
fn file_name(name: &str) -> String {
    let last = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let plain = |c: char| match c.is_alphanumeric() || "._".contains(c) {
        true => c,
        false => '-',
    };
    let name: String = last.chars().take(80).map(plain).collect();
    match name.trim_start_matches(['-', '.']) {
        "" => "rules.toml".to_owned(),
        name if is_list(Path::new(name)) || name.to_lowercase().ends_with(".toml") => name.into(),
        name => format!("{name}.toml"),
    }
}

fn arguments<'a>(each: impl Iterator<Item = (&'a String, String)>) -> String {
    let each: Vec<String> = each
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    each.join(",")
}

impl Loaded {
    /// As the command line would call it, with those parameters that are not at their default and
    /// are `wanted`.
    pub fn given(&self, wanted: impl Fn(&str) -> bool) -> String {
        let params = self.game.rules().params.iter();
        let changed = params.filter(|it| !self.defaults.contains(it) && wanted(&it.0));
        match &*arguments(changed.map(|(name, value)| (name, typed(value)))) {
            "" => self.name.clone(),
            changed => format!("{}:{changed}", self.name),
        }
    }
}

impl Shelf {
    pub fn new(first: Option<Followed>) -> Self {
        let kept = Mutex::default();
        Self { first, kept }
    }

    /// The server's file, if it has one.
    pub fn followed(&self) -> Option<&Followed> {
        self.first.as_ref().filter(|it| it.is_file)
    }

    pub fn game(&self, call: &Call, asked: &GameRequest) -> Result<Ruleset> {
        Ok(self.load(call, asked)?.game.under(call))
    }

    pub fn load(&self, call: &Call, asked: &GameRequest) -> Result<Loaded> {
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || {
            let mut kept = kept();
            let place = kept.iter().position(|(known, _)| known == asked)?;
            kept.remove(place).map(|(_, loaded)| loaded)
        };
        let loaded = take().map_or_else(|| self.read(call, asked), Ok)?;
        let mut kept = kept();
        kept.truncate(KEPT - 1);
        kept.push_front((asked.clone(), loaded.clone()));
        Ok(loaded)
    }

    fn read(&self, call: &Call, asked: &GameRequest) -> Result<Loaded> {
        let (name, mut rules) = self.rules(asked)?;
        let (defaults, play) = (rules.params.clone(), rules.play);
        let is_known = |name: &String| defaults.iter().any(|(known, _)| known == name);
        let given = asked.params.iter().filter(|(name, _)| is_known(name));
        let given = arguments(given.map(|(name, value)| (name, value.clone())));
        if !given.is_empty() {
            rules = rules.with_arguments(&given)?;
        }
        let mut loaded = Loaded {
            game: (call.adopt(rules, &name)).misere_if(asked.misere && play == Play::Normal),
            is_unsaved: asked.text.is_some() && asked.version.is_none(),
            name,
            defaults,
            play,
        };
        loaded.game.given = loaded.given(|_| true);
        Ok(loaded)
    }

    /// The name and the rules, before any parameter is set.
    fn rules(&self, asked: &GameRequest) -> Result<(String, Rules)> {
        let (here, no_files) = (Path::new(""), &FileAccess::Nowhere);
        if let Some(version) = &asked.version {
            let none = || Error::input("no file is being followed", "reload the page");
            let followed = self.followed().ok_or_else(none)?;
            return Ok((followed.name.clone(), followed.rules(version)?));
        }
        let Some(text) = &asked.text else {
            let rules = Rules::load_in(&asked.name, here, no_files)?;
            let name = rules.files.last().expect("a game has a file").name.clone();
            let bare = Rules::load_in(&name, here, no_files)?;
            return match bare.params == rules.params {
                true => Ok((name, rules)),
                false => Err(Error::input(
                    format!("`{}` has parameters in its name", asked.name),
                    format!("choose `{name}`, and then set them"),
                )),
            };
        };
        if text.len() > MOST_TEXT {
            let problem = format!("the page takes rules of up to {} KiB", MOST_TEXT >> 10);
            let help = "save them, and give the file to ⟪serve⟫";
            return Err(Error::too_much(problem, help));
        }
        let name = file_name(&asked.name);
        let rules = match is_list(Path::new(&name)) {
            true => Rules::parse_list(&name, text)?,
            false => Rules::parse_in(&name, text, here, no_files)?,
        };
        Ok((name, rules))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_that_of_a_plain_file() {
        for (name, file) in [
            ("wythoff", "wythoff.toml"),
            ("../a b/Mine.TOML", "Mine.TOML"),
            ("moves.csv", "moves.csv"),
            ("-o=x;rm", "o-x-rm.toml"),
            ("", "rules.toml"),
        ] {
            assert_eq!(file_name(name), file);
        }
    }
}
