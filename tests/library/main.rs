//! The public library, as a program uses it.

mod agreement;
mod page;
mod reports;
mod rulesets;

/// A request from its JSON.
fn request<T: serde::de::DeserializeOwned>(fields: serde_json::Value) -> T {
    serde_json::from_value(fields).unwrap()
}
