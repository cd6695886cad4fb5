//! How the cold positions are found: each new one strikes out the cells that can move to it.

mod history;
mod steps;

use coldmap_core::Outcome;
use coldmap_plot::{Figure, Format, Layer, Paint, Panel, Plot};
use coldmap_rules::counted;
pub(crate) use steps::Steps;

use self::history::History;
use super::{
    drawing::{Drawing, Medium},
    maps,
    moves::Names,
    subjects::{Point, Subject},
    titles,
};
use crate::{
    Error, Result,
    input::{LAST, Span},
    words,
};

/// The most steps in a strip and in an animation, and in an animation for which none are named.
const MOST_PANELS: usize = 36;
const MOST_FRAMES: usize = 200;
const USUAL_FRAMES: usize = 40;
/// The step that is shown when there is room for only one.
const USUAL_STEP: usize = 4;

/// The steps of each subject, as data.
pub(super) fn as_data(subjects: &[Subject]) -> Result<Vec<Steps>> {
    subjects.iter().map(Steps::of).collect()
}

/// One figure, or one for each frame of an animation.
pub(super) fn frames(drawing: &Drawing, subjects: &[Subject]) -> Result<Vec<Figure>> {
    let mut names = Names::default();
    let histories = subjects
        .iter()
        .map(|subject| History::new(subject, &mut names))
        .collect::<Result<Vec<_>>>()?;
    let last = histories
        .iter()
        .map(|history| history.steps.len())
        .max()
        .unwrap_or(0);
    let animated = drawing.medium == Medium::File(Format::Gif);
    let steps = steps(drawing, last, animated, subjects.len() == 1)?;
    let resolution = drawing
        .style
        .resolution(if animated { 1 } else { steps.len() } * subjects.len());
    let panel = |number: usize, step: usize| {
        let (subject, history) = (&subjects[number], &histories[number]);
        let step = step.min(history.steps.len());
        let found = step
            .checked_sub(1)
            .map_or(&[][..], |index| &history.steps[index]);
        let found: Vec<String> = (found.iter())
            .map(|&cell| {
                words::position(
                    subject.rules(),
                    &history.cells[cell].point[..subject.slice.free.len()],
                )
            })
            .collect();
        let caption = match &found[..] {
            [] if history.steps.is_empty() => "no cold positions".to_owned(),
            [] => "nothing is found yet".to_owned(),
            [heap] if subject.has_one_pile() => format!("{} = {heap}", subject.pile(0)),
            found => words::series(found),
        };
        Panel {
            title: format!("Step {step}"),
            caption,
            plots: vec![plot(subject, history, step, &names, resolution)],
            ..Panel::default()
        }
    };
    let of_games = |step: usize| {
        let captioned = |panel: Panel| Panel {
            caption: format!("{}: {}", panel.title, panel.caption),
            ..panel
        };
        titles::figure(
            drawing,
            subjects,
            (0..subjects.len())
                .map(|number| captioned(panel(number, step)))
                .collect(),
        )
    };
    let mut frames = match (&steps[..], subjects) {
        ([_, _, ..], [only]) if !animated => {
            vec![Figure {
                title: only.title(),
                columns: only.has_one_pile().then_some(1),
                ..Figure::of(steps.iter().map(|&step| panel(0, step)).collect())
            }]
        }
        ([_, _, ..], _) if !animated => {
            return Err(Error::input(
                "several games show one step each",
                "give ⟦step⟧ one number, or write a .gif",
            ));
        }
        _ => steps.iter().map(|&step| of_games(step)).collect(),
    };
    for figure in &mut frames {
        figure
            .notes
            .push("Faint cells were struck out in earlier steps.".to_owned());
    }
    Ok(frames)
}

/// The steps to draw. Step 0 is the board before any cold position is found.
fn steps(drawing: &Drawing, last: usize, animated: bool, alone: bool) -> Result<Vec<usize>> {
    let Some(asked) = &drawing.asked.step else {
        let mut steps: Vec<usize> = match () {
            () if animated => (0..last.min(USUAL_FRAMES)).chain([last]).collect(),
            () if alone && drawing.medium != Medium::Terminal => {
                (1..last.min(6)).chain([last]).collect()
            }
            () => vec![USUAL_STEP.min(last)],
        };
        steps.dedup();
        return Ok(steps);
    };
    let most = if animated { MOST_FRAMES } else { MOST_PANELS };
    let mut steps = Vec::new();
    for &span in &asked.0 {
        let [first, end] =
            [span.first, span.last].map(|step| if step == LAST { last as i64 } else { step });
        if let Some(step) = [first, end]
            .into_iter()
            .find(|step| !(0..=last as i64).contains(step))
        {
            return Err(Error::input(
                format!(
                    "there is no step {step}: the sieve of this board has {}",
                    counted(last, "step")
                ),
                "name an earlier one or `last`, or give a larger ⟦max⟧",
            ));
        }
        let span = Span {
            first,
            last: end,
            ..span
        };
        steps.extend(span.members().map(|step| step as usize));
    }
    if steps.len() > most {
        return Err(Error::input(
            format!("{} steps are too many for one figure", steps.len()),
            format!("name at most {most}"),
        ));
    }
    Ok(steps)
}

/// The board once `step` steps are made. Its legend is that of the whole history, so that it stays
/// the same from frame to frame.
fn plot(
    subject: &Subject,
    history: &History,
    step: usize,
    names: &Names,
    resolution: usize,
) -> Plot {
    let extent = subject.extent(resolution);
    let mut board = maps::ground(subject, extent);
    let mut add = |paint: Paint, name: &str, points: &mut dyn Iterator<Item = Point>| {
        let mut layer = Layer::new(extent, paint, name);
        points.for_each(|[x, y]| layer.mark(x, y));
        board.add(layer);
    };
    let cells = || history.cells.iter();
    if cells().any(|cell| cell.is_hot_at_first()) {
        add(
            Paint::Infinite,
            "hot from the start",
            &mut cells()
                .filter(|cell| cell.is_hot_at_first())
                .map(|cell| cell.point),
        );
    }
    let draws = || {
        cells()
            .filter(|cell| cell.outcome == Some(Outcome::D))
            .map(|cell| cell.point)
    };
    if draws().next().is_some() {
        add(
            Paint::Hole,
            "draw: never struck out",
            &mut draws().filter(|_| step == history.steps.len()),
        );
    }
    let used = || {
        (0..names.0.len()).filter(|&name| {
            cells()
                .flat_map(|cell| &cell.sources)
                .any(|source| source.1 == name)
        })
    };
    for name in used() {
        let earlier = cells().filter(|cell| {
            cell.settled.is_some_and(|at| at < step) && cell.struck_by == Some(name)
        });
        add(Paint::Faded(name), "", &mut earlier.map(|cell| cell.point));
    }
    let found = |steps: &[Vec<usize>]| -> Vec<&history::Cell> {
        steps
            .iter()
            .flatten()
            .map(|&cell| &history.cells[cell])
            .collect()
    };
    let newest = found(&history.steps[step.saturating_sub(1)..step]);
    for name in used() {
        let sources = newest
            .iter()
            .flat_map(|cell| &cell.sources)
            .filter(|source| source.1 == name);
        let struck = sources
            .map(|source| &history.cells[source.0])
            .filter(|cell| cell.settled.is_some_and(|at| at <= step));
        add(
            Paint::Tint(name),
            &names.0[name],
            &mut struck.map(|cell| cell.point),
        );
    }
    add(
        Paint::Cold,
        "cold",
        &mut found(&history.steps[..step])
            .into_iter()
            .map(|cell| cell.point),
    );
    add(
        Paint::Ring,
        "just found",
        &mut newest.iter().map(|cell| cell.point),
    );
    subject.plot(board)
}
