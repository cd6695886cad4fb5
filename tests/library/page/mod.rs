//! What the live page is told, against the reference solver and the command line.

mod files;
mod maps;
mod turns;

use coldmap::{Cancel, Context, Page};
use serde_json::{Value, json};

/// The last line of a reply, and its bytes.
fn reply(page: &Page, request: Value) -> (Value, Vec<u8>) {
    let reply = page.answer(request.to_string().as_bytes(), &Cancel::default(), drop);
    let end = reply.iter().position(|&byte| byte == b'\n').unwrap();
    let head = serde_json::from_slice(&reply[..end]).unwrap();
    (head, reply[end + 1..].to_vec())
}

/// The report and the bytes of a request that must succeed.
fn ask(page: &Page, request: Value) -> (Value, Vec<u8>) {
    let (mut head, bytes) = reply(page, request.clone());
    assert_eq!(head["error"], Value::Null, "{request}");
    (head["report"].take(), bytes)
}

/// The error of a request that must fail.
fn refusal(page: &Page, request: Value) -> Value {
    let error = reply(page, request.clone()).0["error"].take();
    assert!(error.is_object(), "{request}");
    error
}

fn page() -> Page {
    Page::new(&Context::default(), None, false).unwrap()
}

fn named(game: &str) -> Value {
    json!({"name": game})
}

fn window(x: [i64; 2], y: [i64; 2], step: i64) -> Value {
    json!({"x": x, "y": y, "step": step, "fix": [2, 1]})
}
