//! The tiling, the sieve and the moves of one position.

use std::collections::BTreeSet;

use coldmap_tests::{Folder, cold};

use super::{
    read::{COLD, PAPER, Rgb, Svg, all, plots},
    skew,
};

/// The light forms of the first three colours.
const TINTS: [Rgb; 3] = [[0x66, 0xAA, 0xD1], [0xF0, 0xC5, 0x66], [0x66, 0xC5, 0xAB]];

/// The number of the move of [`super::SKEW`] that leads from one position to another.
fn move_between(from: [u64; 2], to: &[u64]) -> Option<usize> {
    match (from[0].checked_sub(to[0])?, from[1].checked_sub(to[1])?) {
        (1.., 0) => Some(0),
        (0, 1..) => Some(1),
        (k @ 1.., l) if l == k || l == k + 1 => Some(2),
        _ => None,
    }
}

#[test]
fn a_tiling_colours_each_integer_by_its_pairs() {
    let (folder, skew) = skew();
    let folder = folder.with(
        "gaps.toml",
        "extends = 'wythoff'\ndomain = 'x != 4 and y != 4'",
    );
    let gaps = folder.path("gaps.toml").display().to_string();
    for (game, faults) in [
        ("wythoff", [false; 2]),
        (&skew, [false, true]),
        (&gaps, [true, false]),
    ] {
        let pairs: BTreeSet<[u64; 2]> = cold(game, "400")
            .iter()
            .map(|at| [at[0].min(at[1]), at[0].max(at[1])])
            .collect();
        let command = format!("plot {game} --kind tiling --max 100");
        let (plot, mut counts) = (&plots(&folder, &command)[0], [0, 0]);
        for integer in 1..=100 {
            let is = |pile: usize| pairs.iter().any(|pair| pair[pile] == integer);
            let colour = match (is(0), is(1)) {
                (true, false) => [0xCA, 0xDB, 0xE6],
                (false, true) => [0x00, 0x72, 0xB2],
                (true, true) => TINTS[2],
                (false, false) => PAPER,
            };
            let cell = [(integer - 1) % 10, 9 - (integer - 1) / 10];
            assert_eq!(
                plot.within([10, 10], cell, 0.17),
                colour,
                "{integer} in {game}"
            );
            let count = pairs.iter().filter(|pair| pair.contains(&integer)).count();
            assert_eq!(
                plot.within([10, 10], cell, 0.9) == [0xA5, 0x0F, 0x15],
                count > 1
            );
            counts[0] += usize::from(count == 0);
            counts[1] += usize::from(count > 1);
        }
        assert_eq!(counts.map(|count| count > 0), faults, "{game}");
        let [gaps, collisions] = [(0, "gap"), (1, "collision")]
            .map(|(at, what)| coldmap_rules::counted(counts[at], what));
        let caption = match counts {
            [0, 0] => "each of 1 to 100 is in exactly one pair".to_owned(),
            _ => format!("{gaps} and {collisions} in 1 to 100"),
        };
        Svg::of(&folder, &command).assert_says(&[&caption]);
    }
}

#[test]
fn each_step_of_the_sieve_strikes_out_what_can_move_to_its_position() {
    let (folder, game) = skew();
    let (cold, cells) = (cold(&game, "13,10"), [14, 11]);
    let steps = plots(&folder, "plot skew.toml --max 13,10 --step all");
    assert_eq!(steps.len(), cold.len());
    for (step, plot) in steps.iter().enumerate() {
        let found = &cold[..=step];
        assert_eq!(plot.cells_of(cells, COLD), found);
        for cell in all(cells).filter(|cell| !found.contains(&cell.to_vec())) {
            let colour = plot.within(cells, cell, 0.5);
            assert_eq!(
                TINTS.iter().position(|&tint| tint == colour),
                move_between(cell, &cold[step])
            );
            assert_eq!(
                colour == PAPER,
                found.iter().all(|to| move_between(cell, to).is_none())
            );
        }
    }
}

#[test]
fn an_animated_sieve_has_a_frame_for_the_start_and_for_each_step() {
    let (folder, game) = skew();
    folder.out("plot skew.toml --max 9 -o a.gif");
    let bytes = folder.read("a.gif");
    let frames = gif::Decoder::new(&bytes[..])
        .unwrap()
        .into_iter()
        .map(Result::unwrap);
    assert_eq!(frames.count(), 1 + cold(&game, "9").len());
}

#[test]
fn options_have_the_colour_of_their_move_unless_they_win() {
    let (folder, game) = skew();
    let (from, cells, cold) = ([7, 10], [9, 12], cold(&game, "8,11"));
    let plot = &plots(&folder, "plot skew.toml --from 7,10")[0];
    let mut counts = [0, 0];
    for cell in all(cells).filter(|&cell| cell != from) {
        let colour = match move_between(from, &cell) {
            Some(_) if cold.contains(&cell.to_vec()) => COLD,
            family => family.map_or(PAPER, |family| TINTS[family]),
        };
        // An arrow may cross some part of the cell.
        let corner = |x: u64, y: u64| {
            plot.within(
                cells.map(|count| 4 * count),
                [4 * cell[0] + x, 4 * cell[1] + y],
                0.5,
            )
        };
        assert!([corner(0, 3), corner(3, 0)].contains(&colour), "{cell:?}");
        counts[0] += usize::from(colour != PAPER);
        counts[1] += usize::from(colour == COLD);
    }
    let caption = format!(
        "(7, 10) is hot: {} options, {}",
        counts[0],
        coldmap_rules::counted(counts[1], "winning move")
    );
    Svg::of(&folder, "plot skew.toml --from 7,10")
        .assert_says(&[&caption, "across", "down", "diagonal"]);
}

#[test]
fn the_options_of_a_heap_are_listed() {
    // The values of Kayles begin 0, 1, 2, 3, 1, 4, so only 2 + 2 has value 0.
    let svg = Svg::of(&Folder::default(), "plot kayles --from 5");
    svg.assert_says(&["4", "1 + 3", "2 + 2", "3", "1 + 2"]);
    let bold = svg.each("text", |node| {
        node.has_attribute("font-weight")
            .then(|| node.text().unwrap().trim().to_owned())
    });
    assert_eq!(
        bold.into_iter().flatten().collect::<Vec<_>>(),
        ["Kayles", "2 + 2"]
    );
}
