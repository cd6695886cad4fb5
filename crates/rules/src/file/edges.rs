//! A graph as a list of moves, one to a row, as a spreadsheet or networkx saves it.

use std::{ops::Range, path::Path};

use rustc_hash::FxHashMap;

use crate::{Error, Graph, Place, error::counted, limits};

/// The first of these that divides most rows is the separator.
const SEPARATORS: [u8; 4] = *b"\t;, ";
/// So many rows are looked at for the separator and the header.
const OPENING: usize = 50;
/// What a header may call the two columns.
const HEADERS: [[&str; 2]; 7] = [
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["position", "option"],
    ["parent", "child"],
    ["tail", "head"],
];
const ADD_HEADER: &str =
    "put the header `from,to` above the first move, with the separator of the other rows";

/// Whether the name of a file says that it lists moves.
pub fn is_list(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["csv", "tsv", "edges"]
        .iter()
        .any(|it| ending.eq_ignore_ascii_case(it))
}

/// A row that is neither empty nor a comment.
#[derive(Default)]
struct Row {
    /// The cells, trimmed, end to end.
    text: String,
    cells: Vec<Range<usize>>,
    /// Where it stands in the file.
    span: Range<usize>,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells
            .get(column)
            .map_or("", |it| &self.text[it.clone()])
    }

    fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !self.cell(column).is_empty())
    }

    /// The columns of the move's start and end, if this is a header.
    fn header(&self) -> Option<[usize; 2]> {
        let column = |name| {
            self.filled()
                .find(|&it| self.cell(it).eq_ignore_ascii_case(name))
        };
        HEADERS
            .iter()
            .find_map(|[from, to]| Some([column(from)?, column(to)?]))
    }

    /// networkx writes `(0, 1)` and `{'weight': 2}` without quotes, so a separator between brackets
    /// belongs to the cell.
    fn fill(&mut self, record: &csv::StringRecord, separator: u8) {
        let opened = |cell: &str| -> i32 {
            let step =
                |byte: u8| i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
            cell.bytes().map(step).sum()
        };
        let joins = record.len() > 2 && opened(record.as_slice()) == 0;
        let mut depth = 0;
        self.text.clear();
        self.cells.clear();
        for cell in record
            .iter()
            .filter(|it| separator != b' ' || !it.is_empty())
        {
            match self.cells.last_mut() {
                Some(last) if depth > 0 => {
                    self.text.push(separator.into());
                    self.text += cell.trim_end();
                    last.end = self.text.len();
                }
                _ => {
                    let start = self.text.len();
                    self.text += cell.trim();
                    self.cells.push(start..self.text.len());
                }
            }
            depth += if joins { opened(cell) } else { 0 };
        }
    }
}

struct Rows<'a> {
    text: &'a str,
    separator: u8,
    reader: csv::Reader<&'a [u8]>,
    record: csv::StringRecord,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        let builder = builder
            .delimiter(separator)
            .has_headers(false)
            .flexible(true);
        let (reader, record) = (builder.from_reader(text.as_bytes()), Default::default());
        Self {
            text,
            separator,
            reader,
            record,
        }
    }

    /// Reads the next row into `row`, if there is one.
    fn read(&mut self, row: &mut Row) -> bool {
        let mut start = self.reader.position().byte() as usize;
        while (self.reader.read_record(&mut self.record)).expect("any text is flexible CSV") {
            let end = self.reader.position().byte() as usize;
            let line = self.text[start..end].trim_start();
            row.fill(&self.record, self.separator);
            row.span = end - line.len()..end - line.len() + line.trim_end().len();
            // In a spreadsheet, `#1` may well be a name.
            let is_comment = line.starts_with('#')
                && (self.separator == b' ' || line.starts_with("# ") || row.filled().count() < 2);
            if !is_comment && row.filled().next().is_some() {
                return true;
            }
            start = end;
        }
        false
    }

    fn opening(mut self) -> Vec<Row> {
        let next = || Some(Row::default()).and_then(|mut row| self.read(&mut row).then_some(row));
        std::iter::from_fn(next).take(OPENING).collect()
    }
}

/// How the rows are to be read.
struct Layout {
    separator: u8,
    /// The number of the header among the rows, and its columns for the start and end of a move.
    header: Option<(usize, [usize; 2])>,
}

impl Layout {
    fn of(text: &str) -> Self {
        let openings =
            SEPARATORS.map(|separator| (separator, Rows::new(text, separator).opening()));
        let is_wide = |row: &&Row| row.filled().count() >= 2;
        let divides = |rows: &[Row]| 2 * rows.iter().filter(is_wide).count() >= rows.len();
        let header = |rows: &[Row]| {
            // A title may use the same words, but the header is the last such row in its run.
            let first = rows.iter().position(|row| row.header().is_some())?;
            let run = rows[first..].iter().map_while(Row::header);
            (first..)
                .zip(run)
                .last()
                .filter(|_| divides(&rows[first..]))
        };
        let named = openings.iter().find(|(_, rows)| header(rows).is_some());
        let chosen = named.or_else(|| openings.iter().find(|(_, rows)| divides(rows)));
        let (separator, rows) = chosen.unwrap_or(&openings[2]);
        Self {
            separator: *separator,
            header: header(rows),
        }
    }
}

/// The positions, numbered as they first come, and the moves between them.
#[derive(Default)]
struct Moves {
    numbers: FxHashMap<Box<str>, u32>,
    moves: Vec<[u32; 2]>,
}

impl Moves {
    fn number(&mut self, name: &str) -> u32 {
        let next = self.numbers.len() as u32;
        let known = self.numbers.get(name).copied();
        known.unwrap_or_else(|| *self.numbers.entry(name.into()).or_insert(next))
    }

    fn into_graph(self) -> Graph {
        let mut sorted: Vec<(Box<str>, u32)> = self.numbers.into_iter().collect();
        sorted.sort_unstable();
        let (mut places, mut options) = (vec![0; sorted.len()], vec![Vec::new(); sorted.len()]);
        for (place, (_, number)) in sorted.iter().enumerate() {
            places[*number as usize] = place;
        }
        for [from, to] in self.moves {
            options[places[from as usize]].push(places[to as usize]);
        }
        for own in &mut options {
            own.sort_unstable();
            own.dedup();
        }
        let names = sorted.into_iter().map(|(name, _)| name.into()).collect();
        Graph {
            names,
            options,
            first: places[0],
        }
    }
}

/// The graph that `file` lists, and warnings of rows that may be meant otherwise.
pub(super) fn read(file: &Place) -> Result<(Graph, Vec<Error>), Error> {
    let Layout { separator, header } = Layout::of(file.text());
    let (mut rows, mut row) = (Rows::new(file.text(), separator), Row::default());
    let (mut found, mut warnings, mut alone) = (Moves::default(), Vec::new(), Vec::new());
    let (mut above, mut titles, mut first) = (Vec::new(), Row::default(), 0..0);
    for _ in header.iter().flat_map(|&(number, _)| 0..=number) {
        above.push(std::mem::take(&mut titles));
        rows.read(&mut titles);
    }
    while rows.read(&mut row) {
        let wrong = |message: &str, help: &str| file.at(row.span.clone()).mistake(message, help);
        let filled = row
            .filled()
            .filter(|&column| column < 2 || !row.cell(column).starts_with('{'));
        let columns = match (header, filled.count()) {
            (Some(_), _) if row.text == titles.text && row.cells == titles.cells => continue,
            (Some(_), _) if row.filled().any(|it| it >= titles.cells.len()) => {
                let help = "give each column a name in the header, and put quotes around a name that holds the separator";
                return Err(wrong("this row has more entries than the header", help));
            }
            (Some((_, columns)), _) => columns,
            (None, 1) if found.moves.is_empty() => {
                warnings.push(wrong(
                    "this row is no move, and is taken for a title",
                    ADD_HEADER,
                ));
                continue;
            }
            (None, 1) => [0, 1],
            (None, 2) => [0, 1].map(|nth| row.filled().nth(nth).unwrap_or(0)),
            (None, count) => {
                let help = "if it is a title, delete it; otherwise give each move a row of its own, or add a header such as `from,to,weight`";
                return Err(wrong(
                    &format!("this row has {count} entries, and a move has two"),
                    help,
                ));
            }
        };
        let [from, to] = columns.map(|column| row.cell(column));
        if from.is_empty() {
            return Err(wrong(
                "this move starts nowhere",
                "name the position that it is made from",
            ));
        }
        if row.text.contains(|c: char| c.is_control() && c != '\t')
            || from.contains('\t')
            || to.contains('\t')
        {
            return Err(wrong(
                "a position needs a visible name on one line",
                "look for a quote that is not closed, or a row with another separator",
            ));
        }
        if found.moves.len() == limits::LISTED_MOVES {
            let message = format!(
                "the file lists more than {}",
                counted(limits::LISTED_MOVES, "move")
            );
            return Err(wrong(
                &message,
                "describe the game by piles and moves in a rule file",
            ));
        }
        match to {
            "" => alone.push((from.to_owned(), row.span.clone())),
            _ => {
                first = if found.moves.is_empty() {
                    row.span.clone()
                } else {
                    first
                };
                let numbers = [found.number(from), found.number(to)];
                found.moves.push(numbers);
            }
        }
    }
    if found.moves.is_empty() {
        let help = "write one move a row, as in `a,b`: the position, and one of its options";
        return Err(file.at(0..0).mistake("this file lists no move", help));
    }
    // Nothing tells a header in other words from a move whose positions come nowhere else.
    let apart = found.moves.len() > 1 && found.moves[1..].as_flattened().iter().all(|&it| it > 1);
    if header.is_none() && apart {
        let message = "this row is read as a move, though no other row names its positions";
        warnings.push(file.at(first).mistake(
            message,
            "if it is a header, call the columns `from` and `to`",
        ));
    }
    let is_position = |row: &Row| {
        row.filled()
            .any(|it| found.numbers.contains_key(row.cell(it)))
    };
    if let Some((_, [from, to])) = header {
        // Rows above a header are skipped, so they and it must not look like moves.
        let named = [from, to]
            .iter()
            .any(|&it| found.numbers.contains_key(titles.cell(it)));
        let is_plain = titles.cell(from).eq_ignore_ascii_case("from");
        let moved = above
            .iter()
            .find(|row| row.filled().count() == 2 && is_position(row));
        if let Some(doubtful) = moved.or((named && !is_plain).then_some(&titles)) {
            let help = format!("delete it if it is no move, and {ADD_HEADER}");
            return Err(file
                .at(doubtful.span.clone())
                .mistake("this row could be a move or a heading", help));
        }
    }
    let graph = found.into_graph();
    for (name, span) in alone {
        if !graph
            .names
            .binary_search(&name)
            .is_ok_and(|it| graph.options[it].is_empty())
        {
            let help = "add the position that it leads to, with the separator of the other rows; or delete the row, since a position that is only moved to needs none";
            return Err(file.at(span).mistake("this row is no whole move", help));
        }
    }
    warnings.extend(twins(&graph));
    warnings.truncate(5);
    Ok((graph, warnings))
}

/// A name that is typed in another case, or with a full stop, makes a new position.
fn twins(graph: &Graph) -> Option<Error> {
    let mut known = FxHashMap::default();
    graph.names.iter().find_map(|name| {
        let stem = name.strip_suffix('.').filter(|stem| !stem.contains('.'));
        let twin = known.insert(stem.unwrap_or(name).to_lowercase(), name)?;
        let error = Error::new(format!("`{twin}` and `{name}` are two positions"));
        Some(error.with_help("if they are one, write them alike and in the same case"))
    })
}
