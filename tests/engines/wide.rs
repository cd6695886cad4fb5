//! Numbers past 2^32, which a `usize` does not hold on every machine.

use coldmap_rules::{
    Rules,
    expr::{Unary, is_prime},
};
use coldmap_solve::{Board, Error, Solver, period::Theorem};

use crate::agreement::{entries, solver};

const WIDE: i64 = 1 << 32;

fn load(game: &str) -> Solver {
    solver(&Rules::load(game).unwrap(), None)
}

fn parse(text: &str) -> Solver {
    solver(&Rules::parse("test", text).unwrap(), None)
}

#[test]
fn functions_read_their_whole_argument() {
    assert!(!is_prime(WIDE + 7));
    assert!(is_prime(WIDE + 15));
    assert!(Unary::Fib.apply(WIDE + 5).is_err());
}

#[test]
fn a_periodic_table_keeps_its_period() {
    let board = Board {
        ranges: vec![WIDE - 10..=WIDE + 10],
    };
    for (position, entry) in entries(&load("subtraction:S=[1,2]"), &board).unwrap() {
        assert_eq!(entry.value, Some((position[0] % 3) as u32));
    }
}

#[test]
fn no_period_is_proved_before_a_long_move_is_met() {
    let game = load(&format!("subtraction:S=[1,{}]", WIDE + 2));
    let interrupt = &game.settings().interrupt;
    let terms = game.table(&Board::up_to(&[100])).unwrap().terms(interrupt);
    let theorem = Theorem::for_pile(&game, 0).unwrap();
    assert!(theorem.prove(&terms.unwrap(), interrupt).is_err());
}

#[test]
fn cold_positions_of_a_turned_board_keep_their_cells() {
    let (board, mut count) = (Board::up_to(&[69_999, 69_999, 1]), 0);
    let listed = load("nim3").cold::<Error>(&board, |position| {
        assert_eq!(position[0], count / 2);
        assert_eq!(position[0] ^ position[1], position[2]);
        count += 1;
        Ok(())
    });
    listed.unwrap();
    assert_eq!(count, 140_000);
}

#[test]
fn a_large_block_forbids_every_option() {
    let game = parse(&format!("extends = 'nim'\nblock = {WIDE}"));
    let cold = game.cold_summary(&Board::up_to(&[9, 9])).unwrap();
    assert_eq!(cold.count, 100);
}
