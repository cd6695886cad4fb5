//! What goes back to the page.

use serde::Serialize;
use serde_json::{Value, json};

use crate::{Error, ErrorKind, Flags, Result};

/// A report, and any bytes that belong to it, such as a picture.
pub(super) struct Reply {
    report: Value,
    bytes: Vec<u8>,
}

/// An error or a warning.
#[derive(Clone, Serialize)]
pub(super) struct Problem {
    /// Whether the input was fine, and a limit stood in the way.
    is_limit: bool,
    message: String,
    help: Option<String>,
    notes: Vec<String>,
    place: Option<Spot>,
}

/// The stretch of a text at which a problem lies.
#[derive(Clone, Serialize)]
struct Spot {
    name: String,
    line: usize,
    /// In bytes of UTF-8.
    span: [usize; 2],
}

impl Problem {
    pub fn of(error: &Error) -> Self {
        let error = error.worded(&Flags);
        Self {
            is_limit: matches!(error.kind(), ErrorKind::Limit(_)),
            message: error.message(),
            help: error.help(),
            notes: error.notes().to_vec(),
            place: error.place().map(|place| Spot {
                name: place.name().to_owned(),
                line: place.line(),
                span: [place.span().start, place.span().end],
            }),
        }
    }
}

fn line(value: &Value) -> Vec<u8> {
    format!("{value}\n").into_bytes()
}

/// The line that tells how far `task` is.
pub(super) fn progress(task: &str, done: Option<f64>) -> Vec<u8> {
    line(&json!({"progress": {"task": task, "done": done}}))
}

/// The whole reply to a request that failed.
pub(super) fn failure(error: &Error) -> Vec<u8> {
    line(&json!({"error": Problem::of(error)}))
}

impl Reply {
    pub fn of(report: impl Serialize) -> Result<Self> {
        Self::with(report, Vec::new())
    }

    pub fn with(report: impl Serialize, bytes: Vec<u8>) -> Result<Self> {
        let report = serde_json::to_value(report).map_err(std::io::Error::from)?;
        Ok(Self { report, bytes })
    }

    /// The whole reply, with the `notes` that were made on the way.
    pub fn framed(self, notes: &[String]) -> Vec<u8> {
        let head = line(&json!({"report": self.report, "notes": notes}));
        [head, self.bytes].concat()
    }
}
