//! Keeping other sites away from the server.
//!
//! Any site that is open in the same browser can send requests to loopback. Those carry that site
//! as their `Origin`, or as their `Host` if it has pointed its own name at this machine.

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let text = |value: &HeaderValue| value.to_str().unwrap_or_default().to_ascii_lowercase();
    let hosts: Vec<String> = headers.get_all(header::HOST).iter().map(text).collect();
    let [host] = &hosts[..] else {
        return false;
    };
    // A browser leaves out the usual port of HTTP.
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    let mut origins = headers.get_all(header::ORIGIN).iter().map(text);
    ["127.0.0.1", "localhost"].contains(&name)
        && named_port == port.to_string()
        && origins.all(|origin| origin == format!("http://{host}"))
}

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_own(request.headers(), port) {
        let refusal = format!("coldmap answers only its own page, at http://127.0.0.1:{port}/\n");
        return (StatusCode::FORBIDDEN, refusal).into_response();
    }
    let headers = [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
    ];
    (headers, next.run(request).await).into_response()
}
