//! The values of a board as CSV. This is the largest text that is ever written, so it does not go
//! field by field through `rows`.

use std::io::{self, Write};

use coldmap_rules::Rules;
use coldmap_solve::{Progress, Table};

use super::{Output, rows::pile_columns};

/// Numbers below this are spelt once and looked up.
const SPELT: usize = 1 << 16;

pub fn table(
    out: &mut Output,
    rules: &Rules,
    table: &Table,
    progress: &Progress,
) -> io::Result<()> {
    writeln!(out, "{},value", pile_columns(rules, "value").join(","))?;
    // The digits, and in the last byte how many there are.
    let spell = |number: usize| {
        let (digits, mut spelt) = (number.to_string(), [0; 8]);
        spelt[..digits.len()].copy_from_slice(digits.as_bytes());
        spelt[7] = digits.len() as u8;
        spelt
    };
    let spelt: Vec<[u8; 8]> = (0..table.board().cells().min(SPELT as u128) as usize)
        .map(spell)
        .collect();
    let number = |text: &mut Vec<u8>, number: i64, end: u8| {
        match usize::try_from(number).ok().and_then(|it| spelt.get(it)) {
            Some(spelt) => {
                let length = text.len() + usize::from(spelt[7]);
                text.extend_from_slice(spelt);
                text.truncate(length);
            }
            None => text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
        text.push(end);
    };
    let (mut row, mut text, mut done) = (Vec::new(), Vec::new(), 0);
    progress.start(table.board().cells() as u64);
    table.stretches(|first, cells| {
        let (&from, others) = first.split_last().expect("a position has a pile");
        row.clear();
        text.clear();
        others.iter().for_each(|&size| number(&mut row, size, b','));
        for (size, &cell) in (from..)
            .zip(cells)
            .filter(|&(_, &cell)| cell != Table::ABSENT)
        {
            text.extend_from_slice(&row);
            number(&mut text, size, b',');
            match cell {
                0.. => number(&mut text, cell.into(), b'\n'),
                _ => text.extend_from_slice(b"inf\n"),
            }
        }
        done += cells.len() as u64;
        progress.set(done);
        out.write_all(&text)
    })
}
