//! What can be said of a sequence in which no period is confirmed.

use coldmap_core::Interrupt;
use coldmap_rules::counted;
use coldmap_solve::period::{Period, Repeats, likeliest};

/// Shorter sequences repeat by chance.
const SHORTEST: usize = 16;

/// A period that holds for at least the last quarter of `terms`.
fn apparent(terms: &[i32], interrupt: &Interrupt) -> Option<Period> {
    let late = || {
        Repeats::new(terms, interrupt)
            .best(3)
            .filter(|found| found.preperiod * 4 < terms.len() * 3)
    };
    likeliest(terms, interrupt).or_else(late)
}

/// The apparent period of `terms`, unless such appearances have misled twice before. They do so on
/// every scale in a sequence that is built like the Fibonacci word, or that rises ever more slowly.
fn credible(terms: &[i32], interrupt: &Interrupt) -> Option<Period> {
    let last = apparent(terms, interrupt)?;
    let lengths = std::iter::successors(Some(terms.len() * 2 / 3), |length| Some(length * 2 / 3));
    let earlier = lengths
        .take_while(|&length| length >= SHORTEST)
        .filter_map(|length| apparent(&terms[..length], interrupt));
    // A true period often shows early, with exceptions that die out.
    let misled = |it: &Period| *it != last && (it.period != last.period || it.period == 1);
    let mut broken: Vec<Period> = earlier.filter(misled).collect();
    broken.dedup();
    (broken.len() < 2).then_some(last)
}

/// How the largest value changes with the range.
fn growth(terms: &[i32]) -> String {
    let range = terms.len() - 1;
    let largest = |end: usize| terms[..=end].iter().copied().fold(0, i32::max);
    let [early, middle, last] = [100, 10, 1].map(|part| largest(range / part));
    if last == middle {
        let first = terms.iter().position(|&term| term == last).unwrap_or(0);
        return format!("The values stay at most {last}, which is first reached at {first}.");
    }
    let power = (f64::from(last) / f64::from(early.max(1))).log10() / 2.0;
    let pace = match power {
        _ if range < 1000 => String::new(),
        0.97..1.03 => ", about in proportion to the pile".to_owned(),
        0.25.. => format!(", roughly as the pile to the power {power:.1}"),
        _ => ", far more slowly than the pile".to_owned(),
    };
    let verb = if terms.is_sorted() {
        "The values never fall, and the largest grows"
    } else {
        "The largest value grows"
    };
    format!(
        "{verb}{pace}: it is {middle} up to {} and {last} up to {range}.",
        range / 10
    )
}

/// Whether a longer range might show a period, or else what the values do.
pub(super) fn in_words(terms: &[i32], of_values: bool, interrupt: &Interrupt) -> String {
    if let Some(Period {
        preperiod, period, ..
    }) = credible(terms, interrupt)
    {
        let enough = (30 * (preperiod + period) as u64)
            .max(3 * terms.len() as u64)
            .next_multiple_of(100);
        return format!(
            "A period of {period} shows from {preperiod} on, but the range is too short to confirm it; try ⟦max {enough}⟧."
        );
    }
    let cold = match terms.iter().rposition(|&term| term == 0) {
        Some(last) => format!(
            "It has {}, and the last is {last}.",
            counted(terms.iter().filter(|&&it| it == 0).count(), "cold position")
        ),
        None => "It has no cold position.".to_owned(),
    };
    let values = if of_values {
        format!(" {}", growth(terms))
    } else {
        String::new()
    };
    format!("No period or arithmetic period shows in this range. {cold}{values}")
}
