//! Maps, and the cell under the pointer.

use coldmap::{Context, Engine, Outcome, Page};
use coldmap_rules::{Rules, catalogue};
use coldmap_solve::{Board, Entry, Settings, Solver, Table};
use serde_json::{Value, json};

use super::{ask, named, page, refusal, window};

const COLD: u8 = 1;
const ABSENT: u8 = 2;

/// The games that have piles, each with its table by the reference solver. Past the first two piles
/// it has the sizes of `window`.
fn solved(last: i64) -> impl Iterator<Item = (&'static str, Rules, Table)> {
    let games = catalogue().map(|name| (name, Rules::load(name).unwrap()));
    games
        .filter(|it| it.1.graph.is_none())
        .map(move |(name, rules)| {
            let settings = Settings {
                engine: Some(Engine::Reference),
                ..Settings::default()
            };
            let board = Board::up_to(&position(&rules, last, last));
            let table = Solver::new(rules.clone(), settings).table(&board).unwrap();
            (name, rules, table)
        })
}

fn position(rules: &Rules, x: i64, y: i64) -> Vec<i64> {
    [x, y, 2, 1][..rules.piles.len()].to_vec()
}

fn entry(table: &Table, position: &[i64]) -> Option<Entry> {
    table
        .board()
        .contains(position)
        .then(|| table.get(position))?
}

/// The values of a map, and its marks.
fn map(page: &Page, game: Value, window: Value, values: bool) -> (Vec<i32>, Vec<u8>) {
    let request = json!({"map": {"game": game, "window": window, "values": values}});
    let (report, bytes) = ask(page, request);
    let bins = report["columns"].as_u64().unwrap() * report["rows"].as_u64().unwrap();
    let (values, marks) = bytes.split_at(bytes.len() - bins as usize);
    let values = values
        .as_chunks()
        .0
        .iter()
        .map(|it| i32::from_le_bytes(*it));
    (values.collect(), marks.to_vec())
}

#[test]
fn every_map_shows_what_the_reference_solver_finds() {
    let page = page();
    for (name, rules, table) in solved(15) {
        let rows = if rules.piles.len() == 1 {
            0..=0
        } else {
            4..=15
        };
        let cells = rows.flat_map(|y| (2..=13).map(move |x| (x, y)));
        let wanted: Vec<_> = cells
            .map(|(x, y)| entry(&table, &position(&rules, x, y)))
            .collect();
        let (values, marks) = map(&page, named(name), window([2, 13], [4, 15], 1), true);
        assert_eq!(marks.len(), wanted.len(), "{name}");
        for (bin, entry) in wanted.iter().enumerate() {
            let value = values.get(bin).and_then(|&it| u32::try_from(it).ok());
            let outcome = [
                Some(Outcome::N),
                Some(Outcome::P),
                None,
                Some(Outcome::D),
                Some(Outcome::N),
            ];
            assert_eq!(value, entry.and_then(|it| it.value), "{name} {bin}");
            assert_eq!(
                outcome[marks[bin] as usize],
                entry.map(|it| it.outcome),
                "{name} {bin}"
            );
        }

        // One cell of a table that was kept is looked up, where the others were read in a run.
        let corner = map(&page, named(name), window([2, 2], [4, 4], 1), true);
        assert_eq!(
            (corner.0.first(), corner.1[0]),
            (values.first(), marks[0]),
            "{name}"
        );

        // A bin of 4 by 4 is cold if any of its cells is.
        let (_, coarse) = map(&page, named(name), window([2, 13], [4, 15], 4), true);
        for (bin, &mark) in coarse.iter().enumerate() {
            let is_inside = |cell: usize| cell % 12 / 4 == bin % 3 && cell / 48 == bin / 3;
            let any = (0..marks.len()).any(|cell| is_inside(cell) && marks[cell] == COLD);
            assert_eq!(mark == COLD, any, "{name} {bin}");
        }
    }
}

/// Wythoff 1907: the cold pairs are (⌊kφ⌋, ⌊kφ⌋ + k).
#[test]
fn a_far_window_holds_just_wythoffs_pairs() {
    let page = page();
    let small = |k: i64| (k + (5 * k * k).isqrt()) / 2;
    let (x, y) = (small(618_034) - 7, small(618_034) + 618_034 - 9);
    // The second window is read from what the first one left.
    for shift in [0, -20] {
        let far = window([x + shift, x + shift + 49], [y, y + 49], 1);
        let (values, marks) = map(&page, named("wythoff"), far, true);
        let pairs = (618_000..618_100).map(|k| (small(k) - x - shift, small(k) + k - y));
        let inside = pairs.filter(|(x, y)| (0..50).contains(x) && (0..50).contains(y));
        let wanted: Vec<i64> = inside.map(|(x, y)| 50 * y + x).collect();
        let cold: Vec<i64> = (0..2500)
            .filter(|&bin| marks[bin as usize] == COLD)
            .collect();
        assert!(values.is_empty() && wanted.len() > 10);
        assert_eq!(cold, wanted);
    }
}

#[test]
fn a_far_window_shows_the_domain_and_a_period_goes_on_for_ever() {
    let page = page();
    let half = json!({"text": "extends = 'nim'\ndomain = 'x <= y'"});
    let (_, marks) = map(
        &page,
        half,
        window([20_000, 20_001], [20_000, 20_001], 1),
        false,
    );
    assert_eq!(marks[1], ABSENT);
    // Taking 1, 2 or 3 leaves the value n mod 4.
    let game = json!({"name": "subtraction", "params": {"S": "1,2,3"}});
    let (values, _) = map(
        &page,
        game,
        window([999_999_990, 999_999_994], [0, 0], 1),
        true,
    );
    assert_eq!(values, [2, 3, 0, 1, 2]);
}

#[test]
fn pointing_lights_the_options_and_names_the_winning_moves() {
    let page = page();
    for (name, rules, table) in solved(15) {
        let from = position(&rules, 9, 7);
        let Some(wanted) = entry(&table, &from).filter(|_| !rules.splits()) else {
            continue;
        };
        let request =
            json!({"game": named(name), "position": from, "window": window([0, 15], [0, 15], 1)});
        let (report, lit) = ask(&page, json!({"point": request}));
        assert_eq!(report["outcome"], json!(wanted.outcome), "{name}");
        assert_eq!(
            report["value"],
            json!(wanted.value.map(|it| it.to_string())),
            "{name}"
        );

        let cell = |bin: usize| position(&rules, bin as i64 % 16, bin as i64 / 16);
        let options = rules.options(&from).unwrap();
        let is_option = |bin: usize| options.iter().any(|to| to[..] == cell(bin));
        assert!(
            (0..lit.len()).all(|bin| (lit[bin] == 1) == is_option(bin)),
            "{name}"
        );
        let is_cold = |bin: usize| entry(&table, &cell(bin)).unwrap().outcome == Outcome::P;
        let mut winning: Vec<Value> = (0..lit.len())
            .filter(|&bin| wanted.outcome == Outcome::N && is_option(bin) && is_cold(bin))
            .map(|bin| json!([bin % 16, bin / 16]))
            .collect();
        for made in report["winning"].as_array().unwrap() {
            let place = winning.iter().position(|it| *it == made["cell"]);
            assert_eq!(
                place.map(|it| winning.remove(it)).is_none(),
                made["cell"].is_null()
            );
        }
        assert!(winning.is_empty(), "{name}");
    }
}

#[test]
fn a_graph_has_every_move_and_no_two_positions_in_one_place() {
    let rows = (1..150).flat_map(|n| (1..=3.min(n)).map(move |k| format!("{n},{}\n", n - k)));
    let list =
        json!({"name": "take.csv", "text": format!("from,to\n{}", String::from_iter(rows.rev()))});
    for (game, drawn, total) in [(named("pong-hau-ki"), 30, 30), (list, 120, 150)] {
        let (graph, _) = ask(&page(), json!({"graph": game}));
        let nodes = graph["nodes"].as_array().unwrap();
        assert_eq!((nodes.len(), &graph["total"]), (drawn, &json!(total)));
        for (i, node) in nodes.iter().enumerate() {
            assert!(nodes[..i].iter().all(|other| other["at"] != node["at"]));
            if let Ok(heap) = node["name"].as_str().unwrap().parse::<usize>() {
                assert_eq!(node["value"], json!(heap % 4));
                assert_eq!(
                    node["has_more"],
                    node["options"].as_array().unwrap().len() < 3
                );
            }
        }
    }
}

#[test]
fn work_past_a_limit_is_refused_with_its_reason() {
    let mut context = Context::default();
    (context.seconds, context.memory_limit) = (Some(0.3), 20_000_000);
    let page = Page::new(&context, None, false).unwrap();
    let refused = |game: &str, window: Value| {
        let request = json!({"map": {"game": named(game), "window": window, "values": false}});
        refusal(&page, request)["message"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let all = |last: i64| window([0, last], [0, last], last / 500);
    assert!(refused("wythoff", all(2_000_000_000)).contains("piles of 0 to 1000000000"));
    assert!(refused("wythoff", window([0, 99_999], [0, 9], 1)).contains("more cells than"));
    assert!(refused("wythoff", window([5, 4], [0, 9], 1)).contains("empty"));
    assert!(refused("euclid", all(1_000_000)).contains("memory"));
    assert!(refused("mock-turtles", all(200_000)).contains("limit of 0.3 s"));
}
