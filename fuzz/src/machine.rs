//! The machine targets. An input is three sections with a form feed between them:
//!
//! | Section | Holds |
//! | --- | --- |
//! | 1 | a byte that chooses the model, a byte of [switches](switch), and the listing |
//! | 2 | a key script |
//! | 3 | machine code, which is put at [`CODE`] |

use typein_machine::{
    Disk, Fit, Frame, Io, Keys, Model, Program, Script, Setup, Sound, Stop, Unit, split_number,
};

use crate::{Dice, check, grow, lines, mutate, seeds};

/// Memory on every 6502 machine here, and beyond a short program.
pub const CODE: u16 = 0x1C00;

const SEPARATOR: u8 = 0x0C;

/// The bits of an input's second byte.
mod switch {
    pub const PAL: u8 = 0x01;
    /// Start at the prompt, and come back to it after each error.
    pub const PROMPT: u8 = 0x02;
    /// Draw and listen while the machine runs, and look at it afterwards.
    pub const WATCH: u8 = 0x04;
    pub const TRACE: u8 = 0x08;
    pub const MORE_MEMORY: u8 = 0x10;
    /// Type the illegal lines too, which are otherwise left out.
    pub const VERBATIM: u8 = 0x20;
    /// Switch on again afterwards, with what the run left on the disk.
    pub const AGAIN: u8 = 0x40;
}

/// What sets one machine target apart from the others.
pub struct Target {
    pub family: &'static str,
    /// How long an input may run, in the machine's time.
    pub seconds: f64,
    /// Lines that come before each listing and define its variables, so that fewer statements fail.
    pub prelude: &'static str,
}

struct Input {
    choice: u8,
    switches: u8,
    listing: Vec<u8>,
    keys: Vec<u8>,
    code: Vec<u8>,
}

impl Input {
    fn read(bytes: &[u8]) -> Self {
        let (&[choice, switches], rest) = bytes.split_first_chunk().unwrap_or((&[0; 2], &[]));
        let mut sections = rest.splitn(3, |&byte| byte == SEPARATOR);
        let [listing, keys, code] = std::array::from_fn(|_| sections.next().unwrap_or_default().to_vec());
        Self { choice, switches, listing, keys, code }
    }

    fn write(self) -> Vec<u8> {
        [vec![self.choice, self.switches], [self.listing, self.keys, self.code].join(&SEPARATOR)].concat()
    }

    fn model(&self, family: &str) -> &'static dyn Model {
        crate::model(self.choice, |model| model.spec().family == family)
    }

    fn has(&self, switch: u8) -> bool {
        self.switches & switch != 0
    }

    /// The listing, and a second copy for it to load or call.
    fn program(&self, model: &dyn Model, prelude: &str) -> Program {
        let basic = model.basic();
        let mut lines = lines(basic, &[prelude, &String::from_utf8_lossy(&self.listing)].concat());
        lines.retain(|line| self.has(switch::VERBATIM) || basic.parse(&line.text, None) == Fit::Whole);
        let body = basic.build(&lines).0.body;
        Program { units: ["PROG", "PART"].map(|name| Unit { name: name.into(), body: body.clone() }).into() }
    }
}

pub fn run(&Target { family, seconds, prelude }: &Target, input: &[u8]) {
    const SLICES: u64 = 3;
    const SAMPLE_RATE: u32 = 8000;
    let input = Input::read(input);
    let (model, mut disk) = (input.model(family), Disk::default());
    let setup = Setup {
        pal: input.has(switch::PAL),
        prompt: input.has(switch::PROMPT),
        memory: input.has(switch::MORE_MEMORY).then_some(24),
        ..Setup::default()
    };
    let Ok(mut machine) = model.boot(&input.program(model, prelude), &setup, &mut disk) else { return };
    let _ = (CODE..).zip(&input.code).try_for_each(|(address, &byte)| machine.poke(address, byte));

    let (spec, clock) = (model.spec(), machine.clock());
    let mut io = Io::new(Keys::new(clock), disk);
    let script = Script::parse(&String::from_utf8_lossy(&input.keys), spec.keys);
    io.keys.queue(script.unwrap_or_default(), machine.now());
    io.probe.trace = input.has(switch::TRACE).then(Vec::new);

    // Drawing costs more than all the rest, so only the first frame of each slice is drawn.
    for slice in 1..=SLICES {
        io.frame = input.has(switch::WATCH).then(|| Frame::new(spec.width, spec.height));
        io.sound = input.has(switch::WATCH).then(|| Sound::new(SAMPLE_RATE, clock, machine.now()));
        let until = clock.ticks(seconds) * slice / SLICES;
        let mut stop = machine.run(until, &mut io);
        if stop == Stop::Frame {
            io.frame = None;
            stop = machine.run(until, &mut io);
        }
        if stop != Stop::Budget {
            break;
        }
        machine = machine.fork();
    }
    if input.has(switch::WATCH) {
        check::appearance(model, &*machine);
    }
    machine.save(&mut io.disk);
    if input.has(switch::AGAIN) {
        model
            .boot(&Program::default(), &Setup { prompt: true, ..setup }, &mut io.disk)
            .expect("what was saved loads");
    }
}

pub fn mutate(&Target { family, .. }: &Target, bytes: &mut Vec<u8>, dice: &mut Dice) {
    let mut input = Input::read(bytes);
    let model = input.model(family);
    let basic = model.basic();
    let has_processor = model.dialects().len() > 1;
    match dice.below(40) {
        0 => input.choice = dice.below(256) as u8,
        1 => input.switches = dice.below(256) as u8,
        2 if dice.one_in(8) => input.listing = seeds::listing(model, dice).into(),
        3..6 => input.keys.extend(mutate::key(model, dice).bytes()),
        6..10 => {
            let line = grow::line(basic, dice).replace('{', "{{");
            input.keys.extend(line[split_number(&line).1..].bytes().chain([b'\n']));
        }
        10..14 if has_processor => {
            let at = dice.pick(&[0, input.code.len()]);
            input.code.splice(at..at, instructions(model, dice));
        }
        14 if has_processor => mutate::bytes(&mut input.code),
        _ => mutate::listing(&mut input.listing, basic, dice),
    }
    *bytes = input.write();
}

/// Loads the registers, and then stores to, calls or does anything else with an address.
fn instructions(model: &dyn Model, dice: &mut Dice) -> Vec<u8> {
    const LOAD_A_X_Y: [u8; 3] = [0xA9, 0xA2, 0xA0];
    const STA: u8 = 0x8D;
    const JSR: u8 = 0x20;
    let loads = LOAD_A_X_Y.map(|load| [load, dice.below(256) as u8 >> dice.pick(&[0, 4])]);
    let any = dice.below(256) as u8;
    let [low, high] = grow::address(model.basic(), dice).to_le_bytes();
    [loads.as_flattened(), &[dice.pick(&[STA, JSR, any]), low, high]].concat()
}
