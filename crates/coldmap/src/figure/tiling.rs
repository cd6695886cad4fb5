//! Which integers are the small pile of a cold pair, and which the large one.

use std::collections::HashSet;

use coldmap_plot::{Board, Figure, Layer, Paint, Panel, Plot};
use coldmap_rules::counted;
use coldmap_solve::{Engine, Job, LARGEST_PILE};

use super::{
    drawing::Drawing,
    subjects::{Point, Subject},
    titles,
};
use crate::{Error, Result};

/// The most integers in a picture, so that each has a pixel.
const MOST_INTEGERS: i64 = 1_000_000;
/// The search for the partners of the integers goes at most this many times as far as they do.
const FURTHEST: i64 = 128;

/// What an integer is in the cold pairs.
#[derive(Clone, Copy, Default)]
struct Role {
    small: bool,
    large: bool,
    /// In how many pairs it is, up to 255.
    pairs: u8,
}

type Test = fn(Role) -> bool;

/// The first three differ in lightness, so that they can be told apart without colour.
const KEYS: [(Test, Paint, &str); 5] = [
    (
        |role| role.small && !role.large,
        Paint::Faded(0),
        "small pile",
    ),
    (
        |role| role.large && !role.small,
        Paint::Solid(0),
        "large pile",
    ),
    (
        |role| role.small && role.large,
        Paint::Tint(2),
        "small and large",
    ),
    (|role| role.pairs == 0, Paint::Hole, "gap: in no pair"),
    (
        |role| role.pairs > 1,
        Paint::Clash,
        "collision: in several pairs",
    ),
];

fn count(roles: &[Role], test: Test) -> usize {
    roles.iter().filter(|&&role| test(role)).count()
}

pub(super) fn figure(drawing: &Drawing, subjects: &[Subject]) -> Result<Figure> {
    let window = &subjects[0].window[0];
    let (first, last) = ((*window.start()).max(1), (*window.end()).max(1));
    if last - first >= MOST_INTEGERS {
        return Err(Error::input(
            format!("a tiling shows at most {MOST_INTEGERS} integers"),
            "give a smaller ⟦max⟧, or a ⟦window⟧ such as 5000000..5000400",
        ));
    }
    let width = [10, 20, 50, 100, 200, 500]
        .into_iter()
        .find(|width| width * width > last - first)
        .unwrap_or(1000);
    let rows: Vec<i64> = ((first - 1) / width..=(last - 1) / width)
        .rev()
        .map(|row| row * width)
        .collect();
    let (mut panels, mut searched) = (Vec::new(), LARGEST_PILE);
    for subject in subjects {
        let (roles, reach) = roles(subject, first, last)?;
        let mut board = Board::numbered((1..=width).collect(), rows.clone(), width as usize + 1);
        let mut layers = KEYS.map(|(_, paint, name)| Layer::new(board.extent(), paint, name));
        for (integer, &role) in (first..).zip(&roles) {
            let (x, y) = (
                (integer - 1) % width,
                (last - 1) / width - (integer - 1) / width,
            );
            let those = layers
                .iter_mut()
                .zip(KEYS)
                .filter(|(_, (test, ..))| test(role));
            those.for_each(|(layer, _)| layer.mark(x, y));
            board.write(x, y, integer);
        }
        layers.into_iter().for_each(|layer| board.add_if_any(layer));
        let caption = match (
            count(&roles, |role| role.pairs == 0),
            count(&roles, |role| role.pairs > 1),
        ) {
            (0, 0) => format!("each of {first} to {last} is in exactly one pair"),
            (gaps, collisions) => format!(
                "{} and {} in {first} to {last}",
                counted(gaps, "gap"),
                counted(collisions, "collision")
            ),
        };
        searched = searched.min(reach);
        panels.push(Panel {
            caption,
            plots: vec![Plot::new(board, "column", "row")],
            ..Panel::default()
        });
    }
    let notes = vec![
        "An integer is its row plus its column.".to_owned(),
        format!("Cold pairs were sought up to {searched}."),
    ];
    Ok(Figure {
        notes,
        ..titles::figure(drawing, subjects, panels)
    })
}

/// The role of each integer, and how far their partners were sought.
///
/// The large pile of a pair may lie far beyond the integers that are drawn, which would leave a
/// false gap at its small pile. So the search goes twice as far each time, while that fills gaps.
fn roles(subject: &Subject, first: i64, last: i64) -> Result<(Vec<Role>, i64)> {
    if subject.max(1) > subject.max(0) {
        return Ok((
            roles_within(subject, first, last, subject.max(1))?,
            subject.max(1),
        ));
    }
    let gaps = |roles: &[Role]| count(roles, |role| role.pairs == 0);
    let leaps = subject
        .game
        .solver
        .plan(Job::Cold, &subject.slice.board)
        .is_ok_and(|plan| plan.engine == Engine::Leapfrog);
    let further = |reach: i64| (reach * 2).min(LARGEST_PILE);
    let mut reach = further(last.max(if leaps { 200 } else { 50 }));
    let (mut roles, limit) = (roles_within(subject, first, last, reach)?, reach * FURTHEST);
    while gaps(&roles) > 0 && reach < limit.min(LARGEST_PILE) {
        let more = match roles_within(subject, first, last, further(reach)) {
            Err(error) if error.is_too_much() => break,
            more => more?,
        };
        let filled = gaps(&more) < gaps(&roles);
        (roles, reach) = (more, further(reach));
        if !filled {
            break;
        }
    }
    Ok((roles, reach))
}

/// The roles in the pairs whose large pile is at most `reach`. A pair and its mirror image are one.
fn roles_within(subject: &Subject, first: i64, last: i64, reach: i64) -> Result<Vec<Role>> {
    let mut roles = vec![Role::default(); (last - first + 1) as usize];
    let mirrored = subject.game.solver.is_symmetric();
    // For a game that is not symmetric: the pairs that changed a role, and must not count twice.
    let mut met: HashSet<Point> = HashSet::new();
    let mut add = |[x, y]: Point| {
        let pair @ [small, large] = [x.min(y), x.max(y)];
        if mirrored && x > y || met.contains(&pair) {
            return;
        }
        let piles = [small, large]
            .into_iter()
            .take(if small == large { 1 } else { 2 });
        for integer in piles.filter(|integer| (first..=last).contains(integer)) {
            let role = &mut roles[(integer - first) as usize];
            let before = (role.small, role.large, role.pairs.min(2));
            role.small |= integer == small;
            role.large |= integer == large;
            role.pairs = role.pairs.saturating_add(1);
            met.extend(
                (!mirrored && before != (role.small, role.large, role.pairs.min(2)))
                    .then_some(pair),
            );
        }
    };
    for corner in [[last, reach], [reach, last]]
        .into_iter()
        .take(if mirrored { 1 } else { 2 })
    {
        let mut board = subject.slice.board.clone();
        (subject.slice.free.iter().zip(corner))
            .for_each(|(&pile, size)| board.ranges[pile] = 0..=size);
        subject.game.solver.cold::<Error>(&board, |position| {
            add(subject.point(position));
            Ok(())
        })?;
    }
    Ok(roles)
}
