//! Rule files to [`Rules`]. Everything is checked here, once.

mod chain;
mod edges;
mod graph;
mod keys;
mod lint;
mod moves;
mod names;
mod node;
mod octal;
mod params;
mod piles;
mod text;

use std::path::Path;

pub use chain::{catalogue, split_game};
use coldmap_core::Play;
pub use edges::is_list;
pub use keys::schema;
pub use names::Names;
pub use params::pieces;
pub use text::parse_toml;

use self::{chain::FileChain, keys::printable, node::Node, piles::Piles};
use crate::{
    Clause, Effect, Error, FileAccess, Move, Param, Place, RuleFile, Rules,
    expr::{Cond, Expr, Scope},
    limits, shape,
};

impl Rules {
    /// Reads a built-in game or a rule file, with any parameters after a colon.
    pub fn load(game: &str) -> Result<Self, Error> {
        Self::load_in(game, Path::new(""), &FileAccess::Anywhere)
    }

    /// As [`Self::load`], with a relative path taken from `folder`. The file, and every file that
    /// it extends, must be within `access`.
    pub fn load_in(game: &str, folder: &Path, access: &FileAccess) -> Result<Self, Error> {
        assemble(FileChain::load(game, folder, access)?)
    }

    /// Reads a rule file from memory; errors call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        Self::parse_in(name, text, Path::new(""), &FileAccess::Anywhere)
    }

    /// As [`Self::parse`], with the path of `extends` taken from `folder`, and within `access`.
    pub fn parse_in(
        name: &str,
        text: &str,
        folder: &Path,
        access: &FileAccess,
    ) -> Result<Self, Error> {
        assemble(FileChain::parse(name, text, folder, access)?)
    }

    /// Reads a game from what [`Self::files`] and [`Self::params`] held. Each file extends the one
    /// before it, whatever it calls it, so neither the disk nor the catalogue is consulted.
    pub fn from_files(files: &[RuleFile], params: &[(String, Param)]) -> Result<Self, Error> {
        assemble(FileChain::from_files(files, params)?)
    }

    /// Reads a list of moves from memory; errors call it `name`.
    pub fn parse_list(name: &str, text: &str) -> Result<Self, Error> {
        assemble(FileChain::parse_list(name, text)?)
    }

    /// This game with other values for some parameters, which are written as after the colon of a
    /// game's name. No file is read again.
    pub fn with_arguments(&self, arguments: &str) -> Result<Self, Error> {
        let mut chain = FileChain::from_files(&self.files, &self.params)?;
        let place = Place::whole("the parameters", arguments);
        chain.params.assign(&chain.stem, arguments, &place)?;
        assemble(chain)
    }

    /// Reads a condition on this game's piles and parameters; errors call the text `name`.
    pub fn read_condition(&self, name: &str, text: &str) -> Result<Cond, Error> {
        self.names().condition(name, text)
    }

    /// Reads a number made of this game's piles and parameters; errors call the text `name`.
    pub fn read_number(&self, name: &str, text: &str) -> Result<Expr, Error> {
        self.names().number(name, text)
    }

    fn names(&self) -> Names {
        Names {
            variables: self.piles.clone(),
            params: self.params.clone(),
        }
    }
}

fn assemble(mut chain: FileChain) -> Result<Rules, Error> {
    let (listed, doubts) = chain.listed.take().unzip();
    let files = &chain.files;
    let own = files.last().expect("a game has a file");
    let params = chain.params.scope();
    let graph = graph::read(files, listed)?;
    let piles = piles::read(files, &params)?;
    // The last file that has a key decides it.
    let last = |key: &str| {
        files
            .iter()
            .zip(&piles)
            .rev()
            .find_map(|(file, piles)| Some((file.get(key)?, piles)))
    };
    let condition = |key: &str| {
        last(key)
            .map(|(node, piles)| clause(node, node.condition(&piles.scope)))
            .transpose()
    };
    let mut rules = Rules {
        name: own
            .text("name")?
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| printable(&chain.stem)),
        about: own.text("about")?,
        source: own.text("source")?,
        params: chain.params.0.clone(),
        piles: match graph {
            Some(_) => vec!["position".to_owned()],
            None => piles[piles.len() - 1].names.clone(),
        },
        play: last("play").map_or(Ok(Play::Normal), |(node, _)| play(node))?,
        moves: Vec::new(),
        forbids: Vec::new(),
        domain: condition("domain")?,
        terminal: condition("terminal")?,
        block: last("block")
            .map(|(node, piles)| clause(node, node.number(&piles.scope)))
            .transpose()?,
        graph,
        warnings: [doubts.unwrap_or_default(), lint::warnings(files)].concat(),
        files: chain.texts.as_slice().into(),
    };
    if let Some((node, _)) = last("require") {
        require(node, &params, &rules)?;
    }
    let mut room = limits::RULE_TERMS;
    for (file, piles) in files.iter().zip(&piles) {
        for (key, list) in [("move", &mut rules.moves), ("forbid", &mut rules.forbids)] {
            for family in moves::read(file, key, &piles.names, &piles.scope)? {
                list.extend(images(family, piles, &mut room)?);
            }
        }
    }
    match last("octal") {
        Some((node, _)) if rules.piles.len() > 1 => {
            return Err(node.mistake("`octal` is for games of one pile", "write piles = [\"n\"]"));
        }
        Some((node, _)) => rules.moves.extend(octal::moves(node, &rules.params)?),
        None if rules.moves.is_empty() && rules.graph.is_none() => {
            let help =
                "add a [[move]], `octal`, `extends` or a [graph]; ⟪new⟫ writes a starter file";
            let start = chain.start.as_ref().expect("a game has a file");
            return Err(start.mistake("the game has no moves", help));
        }
        None => {}
    }
    check_block(&mut rules)?;
    simplify_heaps(&mut rules);
    bound_ranges(&mut rules)?;
    Ok(rules)
}

fn clause<T>(node: &Node, meaning: Result<T, Error>) -> Result<Clause<T>, Error> {
    Ok(Clause {
        meaning: meaning?,
        text: printable(node.written()),
        place: node.place.clone(),
    })
}

fn play(node: &Node) -> Result<Play, Error> {
    match node.written().to_lowercase().as_str() {
        "normal" => Ok(Play::Normal),
        "misere" | "misère" | "misére" | "mise\u{300}re" => Ok(Play::Misere),
        other => {
            let error = node.place.error(format!("unknown play `{other}`"));
            Err(error.with_help("write play = \"normal\" or play = \"misere\""))
        }
    }
}

fn require(node: &Node, params: &Scope, rules: &Rules) -> Result<(), Error> {
    let (text, given) = (node.written(), rules.settings());
    let message = match node.condition(params)?.eval(&[]) {
        Ok(true) => return Ok(()),
        Ok(false) => format!("{} requires {text}, but has {given}", rules.name),
        Err(fault) => format!("{fault} with {given}"),
    };
    Err(node.mistake(
        message,
        format!("choose parameters for which `{text}` holds"),
    ))
}

fn images(family: Move, piles: &Piles, room: &mut usize) -> Result<Vec<Move>, Error> {
    let size = family.numbers().map(Expr::size).sum::<usize>().max(1);
    let place = family.origin.place.clone();
    let images = family
        .images(&piles.generators, *room / size)
        .ok_or_else(|| {
            let message = format!(
                "with symmetry written out, the moves have more than {} terms",
                limits::RULE_TERMS
            );
            place.mistake(
                message,
                "permute fewer piles, or write the rule so that it needs no `symmetric`",
            )
        })?;
    *room -= size * images.len();
    Ok(images)
}

/// A game in which nothing may be forbidden is an ordinary game.
fn check_block(rules: &mut Rules) -> Result<(), Error> {
    let Some(block) = &rules.block else {
        return Ok(());
    };
    match block.meaning {
        Expr::Const(0) => rules.block = None,
        Expr::Const(..0) => {
            return Err(block.place.mistake("`block` is negative", "use 0 or more"));
        }
        _ if rules.splits() && block.meaning.mentions(&|_| true) => {
            let error = block
                .place
                .error("`block` cannot depend on the pile in a game with several heaps");
            return Err(error.with_help("use a number or a parameter"));
        }
        _ => {}
    }
    Ok(())
}

/// A game that never leaves two heaps is a game of one pile, with 0 for no heap.
fn simplify_heaps(rules: &mut Rules) {
    let single = |family: &Move| family.effect.sizes().len() <= 1;
    if !rules.splits()
        || rules.piles.len() > 1
        || !rules.moves.iter().chain(&rules.forbids).all(single)
        || !rules.exists(&[0]).unwrap_or(false)
    {
        return;
    }
    for family in rules.moves.iter_mut().chain(&mut rules.forbids) {
        let size = family
            .effect
            .sizes()
            .first()
            .cloned()
            .unwrap_or(Expr::Const(0));
        family.effect = Effect::Piles(vec![size]);
        let heap = Cond::Less(Expr::Const(0), Expr::Slot(0));
        family.condition = Cond::All(vec![heap, family.condition.clone()]);
    }
}

/// Tries each open range at a few positions, so that one without a bound is reported at once.
/// Where intervals find no bound, linear algebra may.
fn bound_ranges(rules: &mut Rules) -> Result<(), Error> {
    let samples: [fn(i64) -> i64; 5] = [|_| 0, |_| 1, |_| 6, |i| 2 + 3 * i, |i| 50 - 3 * i];
    let mut positions: Vec<Vec<i64>> = samples
        .map(|size| (0..rules.piles.len() as i64).map(size).collect())
        .into();
    positions
        .retain(|at| rules.exists(at).unwrap_or(false) && !rules.is_terminal(at).unwrap_or(true));
    let check = |family: &Move| {
        positions
            .iter()
            .try_for_each(|at| rules.check_bounded(family, at))
    };
    let bounded = |moves: &[Move]| {
        let each = moves.iter().map(|family| match check(family) {
            Ok(()) => Ok(family.clone()),
            Err(_) => {
                let closed = shape::close_ranges(family, rules.piles.len());
                check(&closed).map(|()| closed)
            }
        });
        each.collect::<Result<Vec<Move>, Error>>()
    };
    (rules.moves, rules.forbids) = (bounded(&rules.moves)?, bounded(&rules.forbids)?);
    Ok(())
}
