//! The files that the page may read, and those that it makes.

use coldmap::{Context, Page};
use coldmap_tests::Folder;
use serde_json::{Value, json};

use super::{ask, named, page, refusal};

const KNIGHT: &str = "extends = 'a-wythoff'\n[[move]]\ntake = [1, 2]\n";

#[test]
fn each_command_writes_what_the_page_saves() {
    let (page, folder) = (page(), Folder::default().with("mine.toml", KNIGHT));
    let mine = json!({"name": "mine", "text": KNIGHT, "params": {"a": "3"}, "misere": true});
    let figure = |games: Value, figure: Value| json!({"figure": {"games": games, "figure": figure, "file": "a.svg"}});
    let data = |game: &Value, values: bool, fix: Value| json!({"data": {"game": game, "values": values, "max": "9,6", "fix": fix, "file": "a.csv"}});
    let grid = json!({"game": {"name": "modulo-wythoff", "params": {"a": "1", "b": "5"}}, "choices": ["a=0..2"]});
    for (request, file) in [
        (
            figure(
                json!([mine]),
                json!({"kind": "cold", "window": "3..30,5..32"}),
            ),
            "a.svg",
        ),
        (
            figure(
                json!([named("nim"), named("wythoff")]),
                json!({"kind": "values", "max": 20}),
            ),
            "a.svg",
        ),
        (
            figure(
                json!([named("nim3")]),
                json!({"kind": "sieve", "fix": ["z=2"], "step": 2}),
            ),
            "a.svg",
        ),
        (data(&mine, false, json!([])), "a.csv"),
        (data(&named("nim3"), true, json!(["z=4"])), "a.csv"),
        (data(&named("blocking-wythoff"), true, json!([])), "a.csv"),
        (
            json!({"sheet": {"grid": grid, "max": 20, "file": "a.svg"}}),
            "a.svg",
        ),
        (
            json!({"prove": {"name": "a-wythoff", "params": {"a": "3"}}}),
            "certificate.json",
        ),
    ] {
        let (found, _) = ask(&page, json!({"command": request}));
        let command = found["command"].as_str().unwrap();
        folder.out(&command.replace('\'', "")["coldmap ".len()..]);
        assert!(folder.read(file) == ask(&page, request).1, "{command}");
        assert_eq!(
            found["unsaved"] == json!(["mine.toml"]),
            command.contains("mine")
        );
    }

    // The rules allow only the last two choices.
    let row = |number: u8| ask(&page, json!({"row": {"grid": grid, "number": number}})).0;
    let each = [0, 1, 2].map(|number| row(number)["rows"][0].take());
    let rows = json!({"columns": row(0)["columns"], "rows": each});
    let (found, _) = ask(&page, json!({"command": {"grid": grid}}));
    let printed =
        folder.out(&found["command"].as_str().unwrap().replace('\'', "")["coldmap ".len()..]);
    assert_eq!(printed.as_bytes(), ask(&page, json!({"rows": rows})).1);
}

#[test]
fn a_mistake_has_its_place_and_a_parameter_its_range() {
    let text = "name = 'é'\nextends = 'wytoff'";
    let error = refusal(&page(), json!({"about": {"name": "mine", "text": text}}));
    assert_eq!(
        error["place"],
        json!({"name": "mine.toml", "line": 2, "span": [23, 29]})
    );
    assert!(error["help"].as_str().unwrap().contains("`coldmap list`"));

    let game = json!({"name": "modulo-wythoff", "params": {"b": "6", "gone": "1"}});
    let (about, _) = ask(&page(), json!({"about": game}));
    assert_eq!(
        about["params"][1],
        json!({"name": "b", "value": "6", "default": "3", "least": 1})
    );
    assert_eq!(about["gcd"], 2);
}

#[test]
fn only_the_servers_own_game_reads_files() {
    let folder = (Folder::default().with("base.toml", KNIGHT))
        .with("mine.toml", "extends = 'base.toml'")
        .with("secret.toml", "extends = 'nim'");
    let [mine, base, secret] =
        ["mine", "base", "secret"].map(|it| folder.path(&format!("{it}.toml")));
    let page = Page::new(&Context::default(), mine.to_str(), false).unwrap();
    for path in [&mine, &base, &secret, &folder.path("missing.toml")] {
        for game in [
            json!({"name": path}),
            json!({"text": format!("extends = {}", json!(path))}),
        ] {
            let error = refusal(&page, json!({"about": game}));
            assert!(
                error["message"]
                    .as_str()
                    .unwrap()
                    .ends_with("is out of reach")
            );
        }
    }

    let look = || ask(&page, json!({"file": {}})).0;
    let about = |seen: &Value| json!({"about": {"version": seen["version"]}});
    let first = look();
    assert_eq!(
        (&look(), &first["text"]),
        (&first, &json!("extends = 'base.toml'"))
    );
    std::fs::write(&base, "extends = 'kayles'").unwrap();
    let second = look();
    assert_eq!(ask(&page, about(&second)).0["kind"], "line");
    std::fs::write(&mine, "extends = base").unwrap();
    let broken = look();
    assert_eq!(broken["text"], "extends = base");
    assert_eq!(refusal(&page, about(&broken))["place"]["line"], 1);
    assert_eq!(ask(&page, about(&second)).0["kind"], "line");
}

#[test]
fn what_is_not_a_request_or_is_too_long_is_refused() {
    let page = page();
    let message = |request: Value| {
        refusal(&page, request)["message"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert!(message(json!({"erase": {}})).contains("cannot be read"));
    assert!(message(json!({"about": {"text": "#".repeat(300_000)}})).contains("256 KiB"));
    assert!(message(json!({"about": {"text": "#".repeat(5 << 20)}})).contains("4 MiB"));
    let table =
        json!({"game": named("nim"), "values": true, "max": 4000, "fix": [], "file": "a.csv"});
    assert!(message(json!({"data": table})).contains("64 MiB"));
    // "né" as Notepad saves it, and then in Latin-1.
    let decode = |bytes: &str| json!({"decode": {"name": "a.toml", "bytes": bytes}});
    assert_eq!(ask(&page, decode("//5uAOkA")).0, "né");
    assert!(message(decode("buk=")).contains("not UTF-8"));
}
