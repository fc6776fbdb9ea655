//! What a session needs of this computer, whichever front end shows it: time, sound, files and the disk.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use typein_engine::{Command, Page, Recorder, Request, Session, Settings, State};
use typein_machine::{Stop, Transcript};

use super::ending::{self, Ending};
use super::keeper::Keeper;
use super::sound::{SAMPLE_RATE, Speaker};
use super::trace::Trace;
use super::watch::Watch;
use super::{Job, Options, open_disk, saves, signals};
use crate::folder::host_name;
use crate::streams::{self, harmless, one_line, remark};
use crate::{Status, files};

const STORE_INTERVAL: Duration = Duration::from_secs(1);

pub struct Host<'a> {
    pub session: Session,
    job: Job,
    options: &'a Options,
    keeper: Keeper,
    speaker: Option<Speaker>,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepad::Gamepads,
    watch: Option<Watch>,
    trace: Option<Trace>,
    recorder: Recorder,
    output: Transcript,
    /// Messages that are held until the front end has left the terminal.
    afterword: String,
    ticked: Instant,
    due: Instant,
    stored: Instant,
}

impl<'a> Host<'a> {
    /// Shows the findings, and boots the program.
    pub fn new(mut job: Job, options: &'a Options) -> Result<Self> {
        let speaker = (!options.mute).then(Speaker::open).transpose();
        let has_speaker = matches!(speaker, Ok(Some(_)));
        let (session, keeper) = start(&mut job, options, has_speaker)?;
        let recorder = ending::prepare(options, session.run())?;
        if !options.json {
            streams::eprint(&job.diagnostics(session.loaded()).findings())?;
            session.rescue().map_or(Ok(()), |rescue| streams::eprint(&format!("{rescue}.\n")))?;
        }
        if let Err(error) = &speaker {
            remark(&format!("playing without sound: {error}"))?;
        }
        let trace = Trace::of(options, session.loaded())?;
        let now = Instant::now();
        Ok(Self {
            speaker: speaker.unwrap_or_default(),
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepad::Gamepads::open(),
            watch: options.watch.then(|| Watch::new(job.files())),
            output: Transcript::default(),
            afterword: String::new(),
            ticked: now,
            due: now,
            stored: now,
            session,
            job,
            options,
            keeper,
            trace,
            recorder,
        })
    }

    /// Lets a front end run until the person leaves. The disk is stored however that comes about.
    pub fn serve(mut self, front_end: impl FnOnce(&mut Self) -> Result<()>) -> Result<Status> {
        signals::catch()?;
        let shown = panic::catch_unwind(AssertUnwindSafe(|| front_end(&mut self)));
        let stored = self.keeper.close(self.session.disk(), &mut self.afterword);
        let shown = shown.unwrap_or_else(|cause| panic::resume_unwind(cause));
        let status = self.conclude();
        stored.and_then(|()| signals::obey()).and(shown).and(status)
    }

    /// "towers · TI-99/4A"
    pub fn title(&self) -> String {
        one_line(&format!("{} · {}", self.job.name(), self.session.spec().title))
    }

    /// Keeps the trace off the terminal, which is about to show the picture.
    pub fn spare_the_screen(&mut self) {
        self.trace.iter_mut().for_each(Trace::spare_the_screen);
    }

    /// When [`tick`](Self::tick) should be called next.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// Runs the session up to the present, and gives the requests that are for the front end.
    pub fn tick(&mut self) -> Vec<Request> {
        let now = Instant::now();
        let elapsed = (now - std::mem::replace(&mut self.ticked, now)).as_secs_f64();
        self.due = now.max(self.due + Duration::from_secs_f64(self.session.frame_time()));
        #[cfg(feature = "gamepad")]
        self.gamepads.poll(&mut self.session);
        self.session.advance(elapsed);
        self.pass_on_output(elapsed);

        if self.watch.as_mut().is_some_and(Watch::was_saved) {
            self.attempt(|host| host.job.read_again().and_then(|()| host.restart_job("Read again")));
        }
        if now >= self.stored + STORE_INTERVAL {
            self.stored = now;
            self.attempt(|host| host.keeper.store(host.session.disk()).context("Not saved"));
        }
        if signals::caught() {
            self.session.command(Command::Quit);
        }
        self.serve_requests()
    }

    fn pass_on_output(&mut self, elapsed: f64) {
        let samples = self.session.take_sound();
        self.speaker.iter().for_each(|speaker| speaker.play(&samples));
        self.recorder.hear(&samples);
        if *self.session.state() == State::Running {
            self.recorder.see(self.session.frame());
            self.recorder.wait(elapsed);
        }
        let printed = self.session.take_output();
        if self.options.json {
            self.output.push_str(&printed);
        }
        let lines = self.session.take_trace();
        self.attempt(|host| host.trace.as_mut().map_or(Ok(()), |trace| trace.log(lines)));
    }

    fn serve_requests(&mut self) -> Vec<Request> {
        let mut others = Vec::new();
        for request in self.session.take_requests() {
            match request {
                Request::Save { extension, bytes } => self.attempt(|host| host.save(extension, &bytes)),
                Request::ApplySuggestions => self.attempt(|host| {
                    host.job.apply_suggestions().and_then(|()| host.restart_job("Suggestions applied"))
                }),
                Request::Play(game) => self.attempt(|host| host.play(game)),
                other => others.push(other),
            }
        }
        others
    }

    /// A failure is told in the guide, and the game goes on.
    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = action(self) {
            self.session.notify(format!("{error:#}"));
        }
    }

    fn restart_job(&mut self, why: &str) -> Result<()> {
        self.job.loaded.resolve_calls(self.session.disk());
        self.session.load(self.job.loaded.clone(), self.options.start.attended(&self.job)?)?;
        self.trace.iter_mut().for_each(|trace| trace.follow(&self.job.loaded));
        self.session.notify(format!("{why}. {}", self.job.diagnostics(&self.job.loaded).summary()));
        Ok(())
    }

    fn play(&mut self, game: &str) -> Result<()> {
        self.session.command(Command::Quit);
        self.serve_requests();
        if let Err(error) = self.keeper.close(self.session.disk(), &mut self.afterword) {
            self.afterword += &format!("typein: {error:#}\n");
        }
        self.job = Job::game(game, None)?;
        self.job.menu = true;
        (self.session, self.keeper) = start(&mut self.job, self.options, self.speaker.is_some())?;
        self.session.command(Command::Resume);
        self.recorder = ending::prepare(self.options, self.session.run())?;
        self.trace.iter_mut().for_each(|trace| trace.follow(&self.job.loaded));
        Ok(())
    }

    /// Writes a capture to the current folder, under the first name that is free.
    fn save(&mut self, extension: &str, bytes: &[u8]) -> Result<()> {
        let name = |number| host_name(&format!("{}-{number}.{extension}", self.job.name()));
        let saved = format!("Saved {}", files::write_new(name, bytes)?);
        self.afterword += &format!("{saved}\n");
        self.session.notify(saved);
        Ok(())
    }

    fn conclude(mut self) -> Result<Status> {
        self.session.command(Command::Quit);
        self.serve_requests();
        let traced = self.trace.map_or(Ok(()), Trace::finish);
        let stop = if let State::Over(stop) = self.session.state() { stop } else { &Stop::Budget };
        let (loaded, run, output) = (self.session.loaded(), self.session.run(), self.output.as_str());
        let (written, folder) = (self.session.written_program(), Some(self.keeper.path.as_path()));
        let ending =
            Ending { job: &self.job, options: self.options, loaded, run, stop, output, written, folder };
        let status = ending.conclude(self.recorder)?;
        streams::eprint(&harmless(&self.afterword)).and(traced).map(|()| status)
    }
}

fn start(job: &mut Job, options: &Options, has_speaker: bool) -> Result<(Session, Keeper)> {
    let settings = Settings {
        start: options.start.attended(job)?,
        reseed: options.start.seed.is_none(),
        speed: options.speed.unwrap_or(1.0),
        seconds: options.seconds,
        sample_rate: (has_speaker || options.wav.is_some()).then_some(SAMPLE_RATE),
        trace: options.trace.is_some(),
        menu: job.menu,
        rescue: job.may_be_rescued(),
        waits: true,
    };
    let (path, label) = options.start.disk.clone().map_or_else(|| job.own_disk(), |path| Ok((path, None)))?;
    let (mut folder, disk) = open_disk(Some(&path), job)?;
    folder.iter_mut().zip(label).for_each(|(folder, label)| folder.label(saves::LABEL, label));
    let mut session = Session::new(job.loaded.clone(), settings, disk)?;
    if job.menu {
        session.command(Command::Show(Page::Games));
    }
    if job.prompt {
        remark(&format!("what you save here is kept in {}", path.display()))?;
        session.notify(format!("Files are kept in {}", path.display()));
    }
    Ok((session, Keeper::new(path, folder)))
}
