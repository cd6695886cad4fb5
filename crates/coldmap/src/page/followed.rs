//! The game that a server was started with, and its file as it changes.

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use coldmap_rules::{FileAccess, Rules, catalogue, read_text, split_game};
use serde::Serialize;
use serde_json::json;

use crate::{
    Context, Error, Result,
    sweep::{grid::typed, plan::fingerprint},
};

/// The longest text that the page shows or takes, in bytes.
pub(super) const MOST_TEXT: usize = 256 << 10;

pub(super) struct Followed {
    /// The name of a built-in game or the path of a file, without parameters.
    pub name: String,
    /// The parameters that were given with it.
    pub params: BTreeMap<String, String>,
    pub is_file: bool,
    access: FileAccess,
    /// The last version that was a game, and after it any newer one that is not.
    versions: Mutex<Vec<Version>>,
}

struct Version {
    seen: Seen,
    rules: Result<Rules>,
    /// When the file was changed, and its length.
    stamp: Option<(SystemTime, u64)>,
}

/// The file as it is now.
#[derive(Clone, Serialize)]
pub(super) struct Seen {
    /// It changes whenever the file does, or one that this extends.
    version: String,
    /// `None` if it is too long, or cannot be read.
    text: Option<String>,
}

impl Followed {
    /// Fails unless `game` can be loaded now.
    pub fn new(context: &Context, game: &str) -> Result<Self> {
        let (name, _) = split_game(game, Path::new(""), &context.files);
        let (given, usual) = (context.load(game)?, context.load(name)?);
        let params = given.rules().params.iter();
        let changed = params.filter(|param| !usual.rules().params.contains(param));
        let is_file = Path::new(name).exists() && catalogue().all(|known| known != name);
        if is_file && !Path::new(name).is_file() {
            let problem = format!("`{name}` is not a plain file, so it cannot be followed");
            return Err(Error::input(problem, "save the rules in a file"));
        }
        let built_in = usual.rules().files.last().filter(|_| !is_file);
        Ok(Self {
            name: built_in.map_or(name, |file| &file.name).to_owned(),
            params: changed
                .map(|(name, it)| (name.clone(), typed(it)))
                .collect(),
            is_file,
            access: context.files.clone(),
            versions: Mutex::default(),
        })
    }

    fn versions(&self) -> MutexGuard<'_, Vec<Version>> {
        self.versions.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads the file again, unless it stands alone and has not been touched.
    pub fn look(&self) -> Seen {
        let (path, mut versions) = (Path::new(&self.name), self.versions());
        let stamp = (path.metadata().ok()).and_then(|it| Some((it.modified().ok()?, it.len())));
        // A long list of moves takes seconds to read.
        let is_long = stamp.is_some_and(|(_, length)| length > MOST_TEXT as u64);
        let stands_alone = |it: &Version| it.rules.as_ref().is_ok_and(|it| it.files.len() == 1);
        if let Some(last) = versions.last()
            && is_long
            && last.stamp == stamp
            && stands_alone(last)
        {
            return last.seen.clone();
        }
        let rules = Rules::load_in(&self.name, Path::new(""), &self.access).map_err(Error::from);
        let (content, text) = match &rules {
            Ok(rules) => {
                let texts: Vec<&str> = rules.files.iter().map(|it| it.text.as_str()).collect();
                let own = texts.last().filter(|text| text.len() <= MOST_TEXT);
                (json!(texts), own.map(|text| (*text).to_owned()))
            }
            Err(error) => {
                let text = read_text(path, "a rule file", MOST_TEXT, &self.access).ok();
                (json!([error.to_string(), text]), text)
            }
        };
        let version = fingerprint(&content);
        let seen = Seen { version, text };
        versions.retain(|older| older.rules.is_ok() && rules.is_err());
        versions.push(Version {
            seen: seen.clone(),
            rules,
            stamp,
        });
        seen
    }

    /// The game as it was in that `version`.
    pub fn rules(&self, version: &str) -> Result<Rules> {
        let known = || {
            let versions = self.versions();
            let found = versions.iter().find(|it| it.seen.version == version);
            found.map(|it| it.rules.clone())
        };
        let after_a_look = || (self.look().version == version).then(known).flatten();
        let changed = || Error::input(format!("`{}` has changed", self.name), "reload the page");
        known().or_else(after_a_look).ok_or_else(changed)?
    }
}
