//! `coldmap serve` as a server. `page/tests` drives the page itself, in a browser.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Child,
};

use coldmap_tests::Folder;

struct Server {
    child: Child,
    port: u16,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Server {
    fn start(folder: &Folder, more: &[&str]) -> Self {
        let args = [&["serve", "--port", "0", "--no-open"], more].concat();
        let (mut child, mut url) = (folder.command(&args).spawn().unwrap(), String::new());
        let printed = BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut url);
        let mut server = Self { child, port: 0 };
        assert!(printed.is_ok());
        let port = url.strip_prefix("http://127.0.0.1:").unwrap();
        server.port = port.strip_suffix("/\n").unwrap().parse().unwrap();
        server
    }

    /// Sends a request whose `headers` have PORT for the server's port.
    fn send(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let (headers, length) = (headers.replace("PORT", &self.port.to_string()), body.len());
        let head = format!(
            "{line} HTTP/1.1\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n"
        );
        // A server that refuses the request need not read all of it.
        stream.write_all((head + body).as_bytes()).ok();
        stream
    }

    fn response(&self, line: &str, headers: &str, body: &str) -> String {
        let mut bytes = Vec::new();
        self.send(line, headers, body).read_to_end(&mut bytes).ok();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

const OWN: &str = "Host: 127.0.0.1:PORT\r\n";

fn status(response: &str) -> &str {
    response.split(' ').nth(1).unwrap_or_default()
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start(&Folder::default(), &[]);
    for (headers, wanted) in [
        (OWN, "200"),
        (
            "Host: LocalHost:PORT\r\nOrigin: http://localhost:PORT\r\n",
            "200",
        ),
        ("", "403"),
        ("Host: example.org:PORT\r\n", "403"),
        ("Host: 127.0.0.1.example.org:PORT\r\n", "403"),
        ("Host: 127.0.0.1:1\r\n", "403"),
        (
            "Host: 127.0.0.1:PORT\r\nOrigin: http://example.org\r\n",
            "403",
        ),
        (
            "Host: 127.0.0.1:PORT\r\nOrigin: http://127.0.0.1:1\r\n",
            "403",
        ),
        ("Host: 127.0.0.1:PORT\r\nOrigin: null\r\n", "403"),
    ] {
        for (line, body) in [("GET /", ""), ("POST /ask", r#"{"start":{}}"#)] {
            let response = server.response(line, headers, body);
            assert_eq!(status(&response), wanted, "{line} {headers}");
        }
    }
}

#[test]
fn it_serves_its_own_files_and_no_others() {
    let folder = Folder::default().with("mine.toml", "extends = 'nim'");
    let server = Server::start(&folder, &["mine.toml"]);
    let get = |path: &str| server.response(&format!("GET {path}"), OWN, "");
    assert!(get("/").contains("<title>coldmap</title>"));
    assert!(get("/script/main.js").contains("content-type: text/javascript"));
    for path in [
        "/mine.toml",
        "/../mine.toml",
        "/script/../../lib.rs",
        "/script",
    ] {
        assert_eq!(status(&get(path)), "404", "{path}");
    }
    let long = server.response("POST /ask", OWN, &" ".repeat((4 << 20) + 1));
    assert_eq!(status(&long), "413");
}

#[test]
fn work_that_nobody_waits_for_is_cancelled() {
    let server = Server::start(&Folder::default(), &["--seconds", "3600"]);
    let window = r#"{"x":[0,9999999],"y":[0,0],"step":10000,"fix":[]}"#;
    let endless = format!(
        r#"{{"map":{{"game":{{"name":"mock-turtles"}},"window":{window},"values":true}}}}"#
    );
    // Only six requests run at once, so the seventh starts only if an earlier one has ended.
    for _ in 0..7 {
        let mut lines = BufReader::new(server.send("POST /ask", OWN, &endless)).lines();
        assert!(lines.any(|line| line.unwrap().starts_with(r#"{"progress""#)));
    }
}

#[test]
fn a_busy_port_and_a_bad_game_are_explained() {
    let folder = Folder::default().with("bad.toml", "extends = 'nim'\npile = 1");
    let server = Server::start(&folder, &[]);
    let busy = folder.run(&format!("serve --no-open --port {}", server.port));
    assert_eq!((busy.status, &*busy.out), (1, ""));
    assert!(busy.err.contains("is in use") && busy.err.contains("--port 0"));
    for (game, words) in [("bad.toml", "bad.toml:2"), ("wytoff", "`wythoff`")] {
        let bad = folder.run(&format!("serve {game} --no-open --port 0"));
        assert_eq!((bad.status, &*bad.out), (2, ""));
        assert!(bad.err.contains(words), "{}", bad.err);
    }
}
