//! What a question runs under.

use std::{
    fmt,
    sync::Arc,
    time::{Duration, Instant},
};

use coldmap_core::{Interrupt, LibraryWording, Wording, reword};
use coldmap_rules::FileAccess;
use coldmap_solve::{Engine, Settings};

use crate::{Error, ErrorKind, Limit, Result, words::duration};

/// How often the clock and [`Cancel`] are looked at, and progress is told.
const TICK: Duration = Duration::from_millis(20);
/// Work that is estimated to take this long says so as it starts.
const LONG_SECONDS: f64 = 90.0;
/// The prover walks formulas by recursion, as deep as the limits of a rule file allow.
const STACK_BYTES: usize = 16 << 20;

/// The limits, threads and files of a question, and the ways to follow and to stop it. Every
/// question is a method of this type.
///
/// A question runs on threads of its own, which have ended when it returns. Its answer never
/// depends on their number or on the clock, except that `seconds` can end it with an error.
///
/// ```
/// use coldmap::{ColdRequest, Context, ErrorKind, Limit, Ruleset};
///
/// let mut context = Context::default();
/// context.seconds = Some(0.1);
/// let mut request = ColdRequest::default();
/// request.max = Some(1_000_000.into());
/// let stopped = context.cold(&Ruleset::load("mock-turtles")?, &request);
/// assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Limit(Limit::Seconds));
/// # Ok::<(), coldmap::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Context {
    /// The most bytes that a job may be estimated to need. By default it is three quarters of the
    /// machine's memory.
    pub memory_limit: u64,
    /// The most positions to visit besides those that are asked about.
    pub budget: u64,
    /// The longest that a question may take.
    pub seconds: Option<f64>,
    /// If given, `seconds` count from this moment, so that several questions share them.
    pub since: Option<Instant>,
    /// How many threads work. By default there is one for each core.
    pub threads: Option<usize>,
    /// The engine to use. By default the planner chooses.
    pub engine: Option<Engine>,
    /// Which files may be read and written.
    pub files: FileAccess,
    /// Stops the questions of this context and of its clones.
    pub cancel: Cancel,
    /// How messages spell the fields and questions that they name.
    pub wording: Arc<dyn Wording>,
    /// Is told of progress and remarks.
    pub listener: Arc<dyn Fn(Event) + Send + Sync>,
}

/// A way to stop questions from another thread. Its clones are the same.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Interrupt);

impl Cancel {
    /// Ends each question that is running, within about 0.2 s, and each that is asked later.
    pub fn cancel(&self) {
        self.0.set();
    }
}

/// What a [`Context`] tells its listener.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Work goes on. This comes about fifty times a second, on the thread that asked.
    #[non_exhaustive]
    Progress {
        /// What is being worked out.
        task: &'a str,
        /// The share of it that is done, from 0 to 1, if that is known.
        done: Option<f64>,
    },
    /// A question has ended.
    Finished,
    /// Something about the answer that one might not expect.
    Note(&'a str),
    /// Something that is allowed, but is probably a mistake.
    Warning(&'a str),
    /// A file is whole: its path, and perhaps what it holds.
    Wrote(&'a str),
}

impl Default for Context {
    fn default() -> Self {
        let usual = Settings::default();
        Self {
            memory_limit: usual.memory_limit,
            budget: usual.budget,
            seconds: None,
            since: None,
            threads: None,
            engine: None,
            files: FileAccess::default(),
            cancel: Cancel::default(),
            wording: Arc::new(LibraryWording),
            listener: Arc::new(|_| {}),
        }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").finish_non_exhaustive()
    }
}

/// One question while it runs. The parts of the library ask each other through this, so that they
/// share its threads and its time.
#[derive(Clone)]
pub(crate) struct Call<'a> {
    pub context: &'a Context,
    pub settings: Settings,
}

impl Context {
    /// Does `work`, while the clock is watched and the progress told.
    pub(crate) fn run<T: Send>(&self, work: impl FnOnce(&Call) -> Result<T> + Send) -> Result<T> {
        let settings = Settings {
            engine: self.engine,
            memory_limit: self.memory_limit,
            budget: self.budget,
            progress: Arc::default(),
            interrupt: Interrupt::default(),
        };
        let call = &Call {
            context: self,
            settings,
        };
        let answer = call.watched(work);
        (self.listener)(Event::Finished);
        answer.map_err(|error| error.worded(&*self.wording))
    }
}

/// Does `work` with a pool of so many threads, which end with it.
pub(crate) fn with_threads<T>(
    count: usize,
    work: impl FnOnce(&rayon::ThreadPool) -> T,
) -> Result<T> {
    let builder = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
    (builder
        .num_threads(count)
        .build_scoped(|thread| thread.run(), work))
    .map_err(|error| {
        let message = format!("cannot start {count} threads: {error}");
        Error::too_much(message, "ask for fewer ⟦threads⟧")
    })
}

impl Call<'_> {
    /// Does `work` on new threads, while this one watches it.
    #[cfg(not(target_family = "wasm"))]
    fn watched<T: Send>(&self, work: impl FnOnce(&Call) -> Result<T> + Send) -> Result<T> {
        use std::sync::mpsc::{self, RecvTimeoutError};
        let started = self.context.since.unwrap_or_else(Instant::now);
        let watch = || self.watch(started.elapsed().as_secs_f64()).err();
        let threads = (self.context.threads).unwrap_or_else(rayon::current_num_threads);
        let watched = |pool: &rayon::ThreadPool| {
            let mut stopped = watch();
            let (sender, answer) = mpsc::channel();
            pool.in_place_scope(|scope| {
                if stopped.is_none() {
                    scope.spawn(move |_| drop(sender.send(work(self))));
                    // Whatever an interrupted job gives may be incomplete, so the stop comes first.
                    loop {
                        match answer.recv_timeout(TICK) {
                            Err(RecvTimeoutError::Timeout) if stopped.is_some() => {}
                            Err(RecvTimeoutError::Timeout) => stopped = watch(),
                            answer => return stopped.map(Err).or(answer.ok()),
                        }
                    }
                }
                stopped.map(Err)
            })
        };
        with_threads(threads, watched)?.expect("the scope passes a panic on")
    }

    /// Does `work` on the only thread, which breaks off now and then to watch it.
    #[cfg(target_family = "wasm")]
    fn watched<T>(&self, work: impl FnOnce(&Call) -> Result<T>) -> Result<T> {
        use coldmap_core::pulse;
        self.watch(0.0)?;
        let stopped = std::rc::Rc::new(std::cell::OnceCell::new());
        let (context, settings) = (self.context.clone(), self.settings.clone());
        let (reason, started, mut due) = (stopped.clone(), pulse::seconds(), 0.0);
        let watcher = move || {
            let elapsed = pulse::seconds() - started;
            if elapsed >= due {
                due = elapsed + TICK.as_secs_f64();
                let (context, settings) = (&context, settings.clone());
                if let Err(stop) = (Call { context, settings }).watch(elapsed) {
                    reason.get_or_init(|| stop);
                }
            }
        };
        let answer = pulse::watched(watcher, || work(self));
        stopped.get().cloned().map_or(answer, Err)
    }

    /// Tells the progress after so many seconds have `elapsed`. If the work must stop, it interrupts
    /// it and gives the reason.
    fn watch(&self, elapsed: f64) -> Result {
        let (context, progress) = (self.context, &self.settings.progress);
        let (task, (done, total)) = (progress.task(), progress.get());
        let done = (total > 0).then(|| (done as f64 / total as f64).min(1.0));
        (context.listener)(Event::Progress { task: &task, done });
        let forecast = progress.take_forecast() as f64;
        if forecast >= LONG_SECONDS && context.seconds.is_none_or(|limit| limit >= LONG_SECONDS) {
            self.note(format!(
                "working out {task} may take {} on one core; ⟦seconds⟧ sets a limit",
                duration(forecast)
            ));
        }
        let how_far = match done {
            _ if task.is_empty() => String::new(),
            Some(done) => format!(", {}% of the way through {task}", (done * 100.0).floor()),
            None => format!(", while working on {task}"),
        };
        let stop = match context.seconds {
            _ if context.cancel.0.check().is_err() => {
                Error::new(ErrorKind::Cancelled, format!("cancelled{how_far}"))
            }
            Some(seconds) if elapsed >= seconds => Error::limit(
                Limit::Seconds,
                format!("stopped at the limit of {seconds} s{how_far}"),
                "raise ⟦seconds⟧, or ask for less",
            ),
            _ => return Ok(()),
        };
        self.settings.interrupt.set();
        Err(stop)
    }

    /// Fails once the work must stop.
    #[inline]
    pub fn check(&self) -> Result {
        Ok(self.settings.interrupt.check()?)
    }

    /// `message` in the words of the front end.
    pub fn word(&self, message: &str) -> String {
        reword(message, &*self.context.wording)
    }

    pub fn note(&self, message: impl AsRef<str>) {
        (self.context.listener)(Event::Note(&self.word(message.as_ref())));
    }

    pub fn warn(&self, message: impl fmt::Display) {
        (self.context.listener)(Event::Warning(&message.to_string()));
    }

    pub fn wrote(&self, what: impl fmt::Display) {
        (self.context.listener)(Event::Wrote(&what.to_string()));
    }
}
