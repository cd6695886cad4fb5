//! The library's fields and questions as flags and commands.

use coldmap_core::Wording;

/// The wording of the command line, in which a field is a flag and a question is a command.
#[derive(Clone, Copy, Debug)]
pub struct Flags;

impl Flags {
    /// The command with these arguments, as a POSIX shell must be given it.
    pub fn command_line(words: impl IntoIterator<Item = String>) -> String {
        let words: Vec<String> = ["coldmap".to_owned()].into_iter().chain(words).collect();
        let quoter = shlex::Quoter::new().allow_nul(true);
        (quoter.join(words.iter().map(String::as_str))).unwrap_or_default()
    }
}

fn flag(name: &str) -> String {
    format!("--{}", name.replace('_', "-"))
}

impl Wording for Flags {
    fn field(&self, name: &str, value: Option<&str>) -> String {
        value.map_or(flag(name), |value| format!("{} {value}", flag(name)))
    }

    fn question(&self, name: &str) -> String {
        format!("`coldmap {name}`")
    }

    fn call(&self, question: &str, games: &[&str], fields: &[(&str, Option<&str>)]) -> String {
        let flags = fields.iter().flat_map(|&(name, value)| match value {
            Some(value) if value.starts_with('-') => vec![format!("{}={value}", flag(name))],
            Some(value) => vec![flag(name), value.to_owned()],
            None => vec![flag(name)],
        });
        let words = [&question].into_iter().chain(games);
        Self::command_line(words.map(|word| word.to_string()).chain(flags))
    }
}
