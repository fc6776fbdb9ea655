//! What every family's tests share: a desk to sit at, and the checks that each model and dialect must pass.
//!
//! Everything here panics when something is wrong.

use crate::{
    Dialect, Disk, Fit, Frame, Io, Keys, Line, Machine, Model, Native, Program, Script, Setup, Shape, Sound,
    Stop, Ticks, Traced, Unit,
};

/// The rate at which a [`Desk`] listens.
pub const SAMPLE_RATE: u32 = 44_100;

/// A machine with a tester at its keyboard.
pub struct Desk {
    model: &'static dyn Model,
    pub machine: Box<dyn Machine>,
    pub io: Io,
}

impl Desk {
    /// Types in a clean BASIC listing, ready to run.
    pub fn new(model: &'static dyn Model, listing: &str) -> Self {
        Self::with(model, &program(model, &[("PROG", listing)]), &Setup::default(), Disk::default())
    }

    /// Loads a built-in game.
    pub fn game(model: &'static dyn Model, name: &str) -> Self {
        let game = model.games().iter().find(|game| game.name == name).expect("no such game");
        Self::with(model, &program(model, game.parts), &Setup::default(), Disk::default())
    }

    pub fn with(model: &'static dyn Model, program: &Program, setup: &Setup, mut disk: Disk) -> Self {
        let machine = model.boot(program, setup, &mut disk).expect("the machine did not boot");
        let io = Io::new(Keys::new(machine.clock()), disk);
        Self { model, machine, io }
    }

    /// Queues a key script.
    pub fn press(&mut self, script: &str) -> &mut Self {
        let script = Script::parse(script, self.model.spec().keys).expect("a bad key script");
        self.io.keys.queue(script, self.machine.now());
        self
    }

    /// Runs for `seconds` more, or until the program stops or waits for a key.
    pub fn run(&mut self, seconds: f64) -> Stop {
        self.run_until(self.machine.now() + self.machine.clock().ticks(seconds))
    }

    /// Runs like [`run`](Self::run), and gives what was heard.
    pub fn listen(&mut self, seconds: f64) -> Vec<i16> {
        self.io.sound = Some(Sound::new(SAMPLE_RATE, self.machine.clock(), self.machine.now()));
        self.run(seconds);
        self.io.sound.take().map(|sound| sound.samples).unwrap_or_default()
    }

    /// The rows of the screen that show something, trimmed on the right.
    pub fn screen(&self) -> Vec<String> {
        let rows = self.machine.screen().into_iter().map(|row| row.trim_end().to_owned());
        rows.filter(|row| !row.is_empty()).collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.machine.screen().iter().any(|row| row.contains(text))
    }

    pub fn output(&self) -> &str {
        self.io.output.as_str()
    }

    pub fn seconds(&self) -> f64 {
        self.machine.clock().seconds(self.machine.now())
    }

    fn run_until(&mut self, until: Ticks) -> Stop {
        loop {
            match self.machine.run(until, &mut self.io) {
                Stop::Frame => {}
                stop => return stop,
            }
        }
    }
}

/// The lines of a clean listing.
pub fn lines(dialect: &dyn Dialect, listing: &str) -> Vec<Line> {
    let rows = Traced::rows(listing, 0).into_iter().filter(|row| !row.trim().is_empty());
    match dialect.lexicon().shape {
        Shape::Numbered { .. } => {
            rows.map(|row| Line::numbered(row).expect("a line has no number")).collect()
        }
        Shape::Unnumbered => rows.zip(1..).map(|(text, number)| Line { number, text }).collect(),
    }
}

/// Builds named BASIC listings into one program.
pub fn program(model: &dyn Model, parts: &[(&str, &str)]) -> Program {
    let basic = model.basic();
    let unit =
        |&(name, text): &(&str, &str)| Unit { name: name.into(), ..basic.build(&lines(basic, text)).0 };
    Program { units: parts.iter().map(unit).collect() }
}

/// The programs and variables in one of the machine's own files.
pub fn imported(model: &dyn Model, name: &str, file: &[u8]) -> Program {
    let import = model.import(name, file).expect("not a file of this machine").expect("a damaged file");
    let unit = |native| if let Native::Unit(unit) = native { Some(unit) } else { None };
    Program { units: import.programs.into_iter().filter_map(unit).collect() }
}

/// For `cargo bench`: times a run of up to `seconds`, unless the command line asks for other names.
pub fn bench(name: &str, mut desk: Desk, seconds: f64) {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    if wanted.is_none_or(|wanted| name.contains(&wanted)) {
        let start = std::time::Instant::now();
        assert_eq!(desk.run(seconds).fault(), None, "{name}");
        let taken = start.elapsed().as_secs_f64();
        println!("{name:24} {:8.1} ms {:8.0} times the real speed", taken * 1e3, desk.seconds() / taken);
    }
}

/// Checks that slicing the time, forking, drawing and listening change nothing about a run.
pub fn assert_deterministic(start: impl Fn() -> Desk, seconds: f64) {
    let mut plain = start();
    let plain_stop = plain.run(seconds);

    let mut watched = start();
    let (spec, clock) = (watched.model.spec(), watched.machine.clock());
    watched.io.frame = Some(Frame::new(spec.width, spec.height));
    watched.io.sound = Some(Sound::new(SAMPLE_RATE, clock, watched.machine.now()));
    let end = watched.machine.now() + clock.ticks(seconds);
    let mut chance = crate::Chance::new(1);
    let watched_stop = loop {
        let stop = watched.run_until(end.min(watched.machine.now() + 1 + chance.below(5 * clock.per_frame)));
        if stop != Stop::Budget || watched.machine.now() >= end {
            break stop;
        }
        if chance.below(8) == 0 {
            watched.machine = watched.machine.fork();
        }
    };

    assert_eq!(plain_stop, watched_stop);
    assert_eq!(plain.machine.now(), watched.machine.now());
    assert_eq!(plain.output(), watched.output());
    assert_eq!(plain.screen(), watched.screen());
    assert!(plain.machine.picture() == watched.machine.picture(), "the pictures differ");
    let differs = |&address: &u16| plain.machine.peek(address) != watched.machine.peek(address);
    assert_eq!((0..=u16::MAX).find(differs), None, "the memories differ");
}

/// Checks that each line of a clean listing is whole, and that none of its prefixes is dead.
pub fn assert_prefixes_live(dialect: &dyn Dialect, listing: &str) {
    for Line { text, .. } in lines(dialect, listing) {
        assert_eq!(dialect.parse(&text, None), Fit::Whole, "{text}");
        for prefix in text.char_indices().map(|(at, _)| &text[..at]) {
            assert!(!matches!(dialect.parse(prefix, None), Fit::Dead { .. }), "{prefix:?} of {text} is dead");
        }
    }
}

/// One of the eight Rugg/Feldman benchmarks, in what all the numbered BASICs share. Published times are for
/// 1,000 passes.
pub fn rugg_feldman(number: u32, passes: u32) -> String {
    let lines = [
        (1..=1, format!("400 FOR K=1 TO {passes}\n500 NEXT K\n")),
        (2..=8, "400 K=0\n".into()),
        (6..=7, "430 DIM M(5)\n".into()),
        (2..=8, "500 K=K+1\n".into()),
        (3..=3, "510 A=K/K*K+K-K\n".into()),
        (4..=7, "510 A=K/2*3+4-5\n".into()),
        (8..=8, "510 A=K^2\n520 B=LOG(K)\n530 C=SIN(K)\n".into()),
        (5..=7, "520 GOSUB 820\n".into()),
        (6..=7, "530 FOR L=1 TO 5\n".into()),
        (7..=7, "535 M(L)=A\n".into()),
        (6..=7, "540 NEXT L\n".into()),
        (2..=8, format!("600 IF K<{passes} THEN 500\n")),
        (1..=8, "800 END\n".into()),
        (5..=7, "820 RETURN\n".into()),
    ];
    lines.into_iter().filter(|(benchmarks, _)| benchmarks.contains(&number)).map(|(_, text)| text).collect()
}

/// The frequency of a steady tone, from its rising edges.
pub fn pitch(samples: &[i16], rate: u32) -> f64 {
    let threshold = samples.iter().map(|sample| sample.saturating_abs()).max().unwrap_or(0) / 4;
    let loud: Vec<_> = samples.iter().enumerate().filter(|(_, s)| s.saturating_abs() > threshold).collect();
    let edges: Vec<_> =
        loud.windows(2).filter(|pair| *pair[0].1 < 0 && *pair[1].1 > 0).map(|p| p[1].0).collect();
    match edges[..] {
        [first, .., last] => (edges.len() - 1) as f64 * f64::from(rate) / (last - first) as f64,
        _ => 0.0,
    }
}
