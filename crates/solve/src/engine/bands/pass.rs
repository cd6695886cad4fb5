//! One worker's passes down the board, and how a row feeds the next.

use coldmap_core::{Interrupted, Play};
use coldmap_rules::shape::Ray;
use multiversion::multiversion;
use smallvec::SmallVec;

use super::{
    chunk::{Bands, Chunk},
    scan::{self, Along, MOST_VIEWS},
    sheet::{Feed, History, Hit, Near, Row, Sheaf, Sheet, View},
    stretch::Stretches,
};
use crate::{
    Enumerator, Interruptible, Monitor, Summary,
    engine::{bits::window, lines::next_in_turn, region::Preset},
};

pub(super) struct Pass<'a> {
    job: &'a Bands<'a>,
    monitor: &'a Monitor,
    moves: Enumerator<'a>,
    misere: bool,
    has_terminal: bool,
    sheaves: Vec<Sheaf>,
    steps: Vec<Feed>,
    /// Each ray along a row, with its stride.
    rows: Vec<(Feed, usize)>,
    history: History,
    near: Near,
    along: Along,
    /// For each row of a symmetric board, the values below the diagonal, and the hits there that
    /// are within `reach` of it.
    below: Vec<(u64, Vec<Hit>)>,
    reach: i64,
    band: u32,
    /// Whether this band can use the scan for a whole row.
    whole_row: bool,
    pub summary: Summary,
    /// A measure of the cells that were tried, which no thread or order of the bands changes.
    pub tried: u64,
}

impl<'a> Pass<'a> {
    pub fn new(job: &'a Bands, monitor: &'a Monitor) -> Interruptible<Self> {
        let (lines, frame) = (&job.lines, job.frame);
        let sheaves = lines.across.iter().map(|rays| Sheaf::new(rays, frame));
        let depth = lines.starts().map(|start| start[0] as usize).max();
        let feed = |ray: &Ray| Feed::new(&ray.start, &ray.direction);
        let row = |ray: &Ray| (feed(ray), ray.direction[1] as usize);
        let depth = (depth.unwrap_or(0) + 1).next_power_of_two();
        Ok(Self {
            job,
            monitor,
            moves: Enumerator::new(&frame.rules, &frame.shapes, monitor),
            misere: frame.rules.play == Play::Misere,
            has_terminal: frame.rules.terminal.is_some(),
            sheaves: sheaves.collect(),
            steps: lines.steps.iter().map(feed).collect(),
            rows: lines.along.iter().map(row).collect(),
            history: History(monitor.filled(Row::default(), depth)?),
            near: Near {
                sheet: Sheet::new(job.width),
                touched: Vec::new(),
                width: job.width,
            },
            along: Along::new(lines),
            below: vec![(0, Vec::new()); if job.symmetric { job.rows } else { 0 }],
            reach: 0,
            band: 0,
            whole_row: false,
            summary: Summary::default(),
            tried: 0,
        })
    }

    pub fn begin(&mut self, band: u32) -> Interruptible {
        let lines = &self.job.lines;
        self.band = band;
        let exceptions = band == 0 && (self.misere || self.has_terminal);
        let feeds = self
            .rows
            .iter()
            .map(|it| it.0)
            .chain(self.along.stretches.iter().map(|it| it.feed));
        let own_row = { feeds }.all(|feed| feed.back == 0);
        self.whole_row = lines.has_whole_row() && own_row && !exceptions;
        let mut directions = lines.across.iter().map(|rays| &rays.direction);
        let steep = directions.any(|direction| direction[1] > direction[0]);
        let starts = lines.starts().filter(|start| start[0] > 0);
        self.reach = match self.whole_row && !steep {
            true => starts.map(|start| start[1] - start[0]).fold(0, i64::max),
            false => i64::MAX,
        };
        for sheaf in &mut self.sheaves {
            sheaf.current = sheaf.sheets.len() - 1;
            for sheet in &mut sheaf.sheets {
                sheet.clear(self.monitor)?;
                sheet.offset = sheaf.first_offset.wrapping_add_signed(sheaf.dy);
            }
        }
        Ok(())
    }

    /// Brings the hits of earlier rows to the lines and steps of row `x`.
    #[inline(always)]
    fn feed(&mut self, x: usize) -> Interruptible {
        let (monitor, width) = (self.monitor, self.job.width);
        for sheaf in &mut self.sheaves {
            sheaf.current = next_in_turn(sheaf.current, sheaf.sheets.len());
            let sheet = &mut sheaf.sheets[sheaf.current];
            sheet.offset = sheet.offset.wrapping_add_signed(-sheaf.dy);
            if let Some(end) = sheaf.end {
                for hits in monitor.chunks(self.history.feeding(end, x).0) {
                    sheet.strike(hits?, x - end.back, end.shift, width);
                }
            }
            for &feed in &sheaf.feeds {
                let (hits, extent) = self.history.feeding(feed, x);
                for hits in monitor.chunks(hits) {
                    let hits = hits?;
                    sheet.feed(hits, extent.clone(), feed.shift, width);
                    if sheaf.is_dated {
                        sheet.date(hits, x - feed.back, feed.shift, width);
                    }
                }
            }
        }
        for touched in monitor.chunks(&self.near.touched) {
            touched?.iter().for_each(|&y| self.near.sheet.words[y] = 0);
        }
        self.near.touched.clear();
        for &step in self.steps.iter().filter(|step| step.back > 0) {
            for hits in monitor.chunks(self.history.feeding(step, x).0) {
                for &hit in hits? {
                    self.near.exclude(hit, step.shift);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn row(&mut self, chunk: &mut Chunk<'_>, within: usize) -> Interruptible {
        let (x, words) = (chunk.first_row + within, self.job.words());
        self.feed(x)?;
        let slot = self.history.slot(x);
        let mut hits = std::mem::take(&mut self.history.0[slot].hits);
        hits.clear();
        let mut used = 0;
        if let Some((values, mirrored)) = self.below.get_mut(x) {
            used = std::mem::take(values);
            hits.append(mirrored);
        }
        let mirrored = hits.len();
        let open = &mut chunk.open[within * words..][..words];
        let first = &mut chunk.first_open[within];
        if !self.whole_row {
            self.scan(x, open, *first, &mut hits)?;
        } else if *first < words && used != !0 {
            let mut views = [self.near.sheet.view(); MOST_VIEWS];
            for (view, sheaf) in views.iter_mut().zip(&self.sheaves) {
                *view = sheaf.view();
            }
            let count = self.sheaves.len() + usize::from(!self.steps.is_empty());
            let views = &views[..count.max(1)];
            self.tried += scan::whole_row(views, open, *first, used, &mut hits) as u64;
        }
        while open.get(*first) == Some(&0) {
            *first += 1;
        }
        let (own, base) = (&hits[mirrored..], 64 * self.band);
        let (mut count, mut sum, row) = (own.len() as u64, 0, within * self.job.width);
        for hits in self.monitor.chunks(own) {
            let hits = hits?.iter();
            let cell = |hit: &Hit| (row + hit.y as usize, (base + hit.value) as i32);
            chunk.values.store(hits.clone().map(cell));
            sum += hits.map(|hit| u64::from(hit.value)).sum::<u64>();
        }
        if self.job.symmetric {
            (count, sum) = (2 * count, 2 * sum);
            for &Hit { y, value } in own {
                if y as usize == x {
                    (count, sum) = (count - 1, sum - u64::from(value));
                    continue;
                }
                let (values, mirrored) = &mut self.below[y as usize];
                *values |= 1 << value;
                if i64::from(y) - x as i64 <= self.reach {
                    mirrored.push(Hit { y: x as u32, value });
                }
            }
        }
        self.summary.count += u128::from(count);
        self.summary.sum += u128::from(sum) + u128::from(count) * u128::from(base);
        let end = |hit: Option<&Hit>| hit.map_or(0, |hit| i64::from(hit.y));
        let extent = end(hits.first())..end(hits.last()) + 1;
        self.history.0[slot] = Row {
            hits,
            mirrored,
            extent,
        };
        Ok(())
    }

    /// The scan for any moves within a row, and for the exceptions of the first band.
    #[inline(always)]
    fn scan(
        &mut self,
        x: usize,
        open: &mut [u64],
        first: usize,
        hits: &mut Vec<Hit>,
    ) -> Interruptible {
        let (near, along, rows, steps) = (&mut self.near, &mut self.along, &self.rows, &self.steps);
        let (job, monitor, mirrored) = (self.job, self.monitor, hits.len());
        if self.band == 0 && self.has_terminal {
            let (mut preset, value) = (Preset::default(), self.misere.into());
            // The row met no fault when it was opened, so only an interrupt can end this.
            let (row, width) = ([x as i64, 0], job.width as i64);
            let found = job.regions.find(&row, width, &mut preset, monitor);
            found.map_err(|_| Interrupted)?;
            for y in preset.terminal.into_iter().flatten().map(|y| y as u32) {
                monitor.check()?;
                hits.extend((!job.symmetric || y >= x as u32).then_some(Hit { y, value }));
            }
        }
        let unsorted = hits.len() > mirrored;
        along.clear();
        for &(feed, stride) in rows.iter().filter(|(feed, _)| feed.back > 0) {
            for hit in self.history.feeding(feed, x).0 {
                monitor.check()?;
                along.exclude(hit.value, hit.y as usize + feed.shift as usize, stride, 0);
            }
        }
        for ray in along.stretches.iter_mut().filter(|it| it.feed.back > 0) {
            for hits in monitor.chunks(self.history.feeding(ray.feed, x).0) {
                hits?.iter().for_each(|&hit| ray.add(hit));
            }
        }
        let spread = |hit: Hit, next: usize, near: &mut Near, along: &mut Along| {
            for ray in along.stretches.iter_mut().filter(|it| it.feed.back == 0) {
                ray.add(hit);
            }
            for (feed, stride) in rows.iter().filter(|(feed, _)| feed.back == 0) {
                let from = hit.y as usize + feed.shift as usize;
                along.exclude(hit.value, from, *stride, next);
            }
            for step in steps.iter().filter(|step| step.back == 0) {
                near.exclude(hit, step.shift);
            }
        };
        let start = if self.job.symmetric { x } else { 0 }.max(64 * first);
        for &hit in &*hits {
            monitor.check()?;
            spread(hit, start, near, along);
        }
        let views: SmallVec<[View<'_>; 4]> = self.sheaves.iter().map(Sheaf::view).collect();
        let mut full_until = 0;
        for (word, open) in open.iter_mut().enumerate().skip(first) {
            if *open == 0 || 64 * (word + 1) <= full_until {
                continue;
            }
            let mut todo = views.iter().fold(*open, |todo, view| {
                todo & !window(view.full, view.offset + 64 * word)
            });
            monitor.check()?;
            self.tried += 3 * u64::from(todo.count_ones());
            while todo != 0 {
                let y = 64 * word + todo.trailing_zeros() as usize;
                todo &= todo - 1;
                let lines = views.iter().map(|view| view.words[view.offset + y]);
                let used = lines.fold(near.sheet.words[y] | along.at(y), |all, line| all | line);
                let mut value = used.trailing_ones();
                if value == 64 {
                    continue;
                }
                // Every option exists without fault or is absent, as the opening of the cells showed.
                if value + self.band == 0
                    && self.misere
                    && matches!(self.moves.has_move(&[x as i64, y as i64]), Ok(false))
                {
                    value = 1;
                }
                let hit = Hit { y: y as u32, value };
                *open &= !(1 << (y % 64));
                hits.push(hit);
                spread(hit, y + 1, near, along);
            }
            if along.is_full() {
                break;
            }
            full_until = along
                .stretches
                .iter()
                .map(Stretches::full_until)
                .max()
                .unwrap_or(0);
        }
        if unsorted {
            let order = |a: &Hit, b: &Hit| a.y.cmp(&b.y);
            monitor.interrupt.sort_by(&mut hits[mirrored..], order)?;
        }
        // An interrupt may have cut short the search for a move.
        monitor.check()
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn rows(pass: &mut Pass<'_>, chunk: &mut Chunk<'_>) -> Interruptible {
    for within in 0..chunk.first_open.len() {
        pass.monitor.check()?;
        pass.row(chunk, within)?;
    }
    Ok(())
}
