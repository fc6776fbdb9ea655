//! One run of a program: a machine and the world around it, with nobody at the keyboard.
//!
//! A [`Run`] goes as fast as the host can. A [`Session`](crate::Session) wraps one for a person.

use typein_machine::{
    Disk, Fault, Frame, Io, Keys, Machine, Model, Result, Script, Setup, Sound, Stop, Ticks,
};

use crate::workspace::Workspace;
use crate::{Loaded, Recorder};

/// How a program is started.
#[derive(Clone, Debug, Default)]
pub struct Start {
    pub setup: Setup,
    /// Bytes to write after loading, each row from its address on.
    pub pokes: Vec<(u16, Vec<u8>)>,
    pub keys: Script,
}

pub struct Run {
    model: &'static dyn Model,
    foreign: Option<&'static str>,
    workspace: Option<Workspace>,
    pub machine: Box<dyn Machine>,
    pub io: Io,
}

impl Run {
    /// Boots the program with `disk` in the drive.
    pub fn start(loaded: &Loaded, start: &Start, mut disk: Disk) -> Result<Self> {
        let (mut machine, workspace) = if start.setup.prompt {
            let (machine, workspace) =
                Workspace::boot(loaded.model, &loaded.program(), &start.setup, &mut disk)?;
            (machine, Some(workspace))
        } else {
            (loaded.model.boot(&loaded.program(), &start.setup, &mut disk)?, None)
        };
        loaded.files.iter().for_each(|(name, bytes)| disk.lend(name, bytes));
        for (first, bytes) in &start.pokes {
            (*first..=u16::MAX).zip(bytes).try_for_each(|(address, &byte)| machine.poke(address, byte))?;
        }
        let io = Io::new(Keys::new(machine.clock()), disk);
        let mut run = Self { model: loaded.model, foreign: loaded.foreign, workspace, machine, io };
        run.queue(start.keys.clone());
        Ok(run)
    }

    pub fn model(&self) -> &'static dyn Model {
        self.model
    }

    /// Queues a key script.
    pub fn press(&mut self, script: &str) -> Result<()> {
        self.queue(Script::parse(script, self.model.spec().keys)?);
        Ok(())
    }

    pub fn queue(&mut self, script: Script) {
        self.io.keys.queue(script, self.machine.now());
    }

    /// Runs until `seconds` after RUN, unless the program stops first.
    pub fn run_until(&mut self, seconds: f64) -> Stop {
        self.run_to(self.machine.clock().ticks(seconds), |_| ())
    }

    /// Runs like [`run_until`](Self::run_until), in front of a camera and a microphone.
    pub fn record_until(&mut self, seconds: f64, recorder: &mut Recorder) -> Stop {
        if recorder.is_idle() {
            return self.run_until(seconds);
        }
        self.watch(recorder.gif.is_some());
        if let (Some(wav), None) = (&recorder.wav, &self.io.sound) {
            self.listen(Some(wav.rate()));
        }
        let clock = self.machine.clock();
        let end = clock.ticks(seconds);
        loop {
            let began = self.machine.now();
            let stop = self.run_to(end.min(began + clock.per_frame), |frame| recorder.see(frame));
            recorder.hear(&self.take_sound());
            recorder.wait(clock.seconds(self.machine.now() - began));
            if stop != Stop::Budget || self.machine.now() >= end {
                return stop;
            }
        }
    }

    /// The machine's time since RUN.
    pub fn seconds(&self) -> f64 {
        self.machine.clock().seconds(self.machine.now())
    }

    /// A copy of the disk with everything on it that should outlive the run.
    pub fn saved_disk(&self) -> Disk {
        let mut disk = self.io.disk.clone();
        disk.with_reserve(|disk| {
            self.machine.save(disk);
            self.workspace.iter().for_each(|workspace| workspace.keep(self.model, &*self.machine, disk));
        });
        disk
    }

    /// An independent copy that has printed nothing, and that nobody watches or listens to.
    pub fn fork(&self) -> Self {
        let io = Io { probe: self.io.probe.clone(), ..Io::new(self.io.keys.clone(), self.io.disk.clone()) };
        Self { machine: self.machine.fork(), io, workspace: self.workspace.clone(), ..*self }
    }

    pub(crate) fn run_to(&mut self, until: Ticks, mut finished: impl FnMut(&Frame)) -> Stop {
        if let Some(dialect) = self.foreign {
            return Stop::Unsupported(foreign_dialect(dialect));
        }
        loop {
            match self.machine.run(until, &mut self.io) {
                Stop::Frame => self.io.frame.iter().for_each(&mut finished),
                stop => return stop,
            }
        }
    }

    /// Has frames drawn, or spares the work.
    pub(crate) fn watch(&mut self, watching: bool) {
        if watching != self.io.frame.is_some() {
            // Drawing may begin in the middle of a frame, whose top must not be left blank.
            self.io.frame = watching.then(|| self.machine.picture());
        }
    }

    /// Takes so many samples to a second of the machine's time from now on, or none.
    pub(crate) fn listen(&mut self, rate: Option<u32>) {
        self.io.sound = rate.map(|rate| Sound::new(rate, self.machine.clock(), self.machine.now()));
    }

    pub(crate) fn take_sound(&mut self) -> Vec<i16> {
        self.io.sound.as_mut().map(|sound| std::mem::take(&mut sound.samples)).unwrap_or_default()
    }
}

pub(crate) fn foreign_dialect(dialect: &str) -> Fault {
    Fault { message: format!("this is {dialect}, a dialect that typein lacks"), location: None }
}
