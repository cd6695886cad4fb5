//! Which files may be touched, and the one way in which a text file is read.

use std::{
    fs::File,
    io::{ErrorKind, Read},
    path::{Component, Path, PathBuf},
};

use crate::{Cause, Error, Place};

/// Which files may be read or written. The built-in games are no files, and are always at hand.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum FileAccess {
    /// Every file that the system allows.
    #[default]
    Anywhere,
    /// The files in this folder and below it. Neither `..` nor a symbolic link leads out.
    Within(PathBuf),
    /// No file at all.
    Nowhere,
}

impl FileAccess {
    /// Fails unless `path` may be read or written. The file need not exist, and the error does not
    /// tell whether it does. A link that another program makes after the check is not seen.
    pub fn check(&self, path: &Path) -> Result<(), Error> {
        let help = match self {
            Self::Anywhere => return Ok(()),
            Self::Within(folder) if is_within(path, folder) == Some(true) => return Ok(()),
            Self::Within(folder) => format!("use a file inside `{}`", folder.display()),
            Self::Nowhere => "no files may be used here".to_owned(),
        };
        Err(Error::new(format!("`{}` is out of reach", path.display())).with_help(help))
    }

    /// Whether `path` is a plain file that may be read.
    pub(crate) fn has_file(&self, path: &Path) -> bool {
        self.check(path).is_ok() && path.is_file()
    }
}

/// Follows `path` one name at a time, and gives up at the first that is neither in `folder` nor on
/// the way to it. So the answer never depends on what exists elsewhere.
fn is_within(path: &Path, folder: &Path) -> Option<bool> {
    let root = Path::new(".").join(folder).canonicalize().ok()?;
    let (mut reached, rest) = match path.strip_prefix(folder) {
        Ok(rest) => (root.clone(), rest),
        Err(_) => (Path::new(".").canonicalize().ok()?, path),
    };
    for part in rest.components() {
        match part {
            Component::CurDir => {}
            // `reached` holds no link, so its parent is the one that its text names.
            Component::ParentDir => _ = reached.pop(),
            _ => {
                reached.push(part);
                if reached.starts_with(&root) && reached.is_symlink() {
                    reached = reached.canonicalize().ok()?;
                }
                if !reached.starts_with(&root) && !root.starts_with(&reached) {
                    return Some(false);
                }
            }
        }
    }
    Some(reached.starts_with(&root))
}

/// Reads a text of at most `most_bytes`: UTF-8, or UTF-16 with a byte order mark. Errors call the
/// file `what`, such as "a rule file".
pub fn read_text(
    path: &Path,
    what: &str,
    most_bytes: usize,
    access: &FileAccess,
) -> Result<String, Error> {
    access.check(path)?;
    let (name, mut bytes) = (path.display(), Vec::new());
    let most = (most_bytes as u64).saturating_add(1);
    if let Err(error) = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
        let unread = Error::new(format!("cannot read `{name}`: {error}"));
        return Err(match error.kind() {
            _ if path.is_dir() => unread.with_help(format!("name {what} inside it")),
            ErrorKind::NotFound | ErrorKind::NotADirectory => {
                Error::new(format!("there is no file `{name}`"))
                    .with_help(format!("give the path of {what}"))
            }
            _ => unread.with_cause(Cause::Io),
        });
    }
    decode_text(&name.to_string(), &bytes, what, most_bytes)
}

/// As [`read_text`], for the `bytes` of a file that is called `name`.
pub fn decode_text(
    name: &str,
    bytes: &[u8],
    what: &str,
    most_bytes: usize,
) -> Result<String, Error> {
    if bytes.len() > most_bytes {
        let limit = most_bytes as f64 / f64::from(1 << 20);
        let message = format!("`{name}` is larger than {limit} MiB, the limit for {what}");
        return Err(Error::new(message).with_help("check that this is the file you meant"));
    }
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let at = text.find('\u{fffd}').unwrap_or(0);
        let place = Place::whole(name, &text).at(at..at + 1);
        let message = format!("this is not {} text", encoding.name());
        return Err(place.mistake(message, "save the file as UTF-8"));
    }
    Ok(text.into_owned())
}
