//! Everything around the processor: the address space, the chips and the clock.
//!
//! A table says what each page holds. The three machines differ in that table and in their [`Chips`], which
//! each have a file that only wires the chips together.

mod bus;
mod c64;
pub mod keyboard;
pub mod pet;
mod vic20;

use typein_machine::{Clock, Disk, Io, Keys, Ticks};

use crate::Kind;
use crate::chips::{NEVER, TextScreen};
use crate::map::Map;
use crate::memory::{Image, Memory, Watch};
pub use bus::Bus;
pub use vic20::Expansion;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Ram,
    /// RAM, of which a few bytes stand for the keyboard, and on the 64 two for the processor's port.
    Zero,
    Rom,
    /// ROM that lets writes through to the RAM beneath.
    Overlay,
    Colours,
    Chips,
    Empty,
}

/// What a chip may need while it is touched.
struct Context<'a> {
    memory: &'a Memory,
    io: &'a mut Io,
    now: Ticks,
    /// The address of the instruction or statement that touches it.
    reader: u16,
}

/// What the chips ask of the processor.
struct Signals {
    irq: bool,
    nmi: bool,
    due: Ticks,
    finished_frame: bool,
}

#[derive(Clone)]
#[expect(
    clippy::large_enum_variant,
    reason = "there is one to a machine, and it is in the processor's hot path"
)]
enum Chips {
    C64(c64::C64),
    Vic20(vic20::Vic20),
    Pet(pet::Pet),
}

/// Evaluates an expression with whichever chips the board has.
macro_rules! with {
    ($chips:expr, $name:ident => $body:expr) => {
        match $chips {
            Chips::C64($name) => $body,
            Chips::Vic20($name) => $body,
            Chips::Pet($name) => $body,
        }
    };
}

#[derive(Clone)]
pub struct Board {
    pub kind: Kind,
    pub map: Map,
    pub clock: Clock,
    pub memory: Memory,
    pages: [Page; 256],
    chips: Chips,
    pub now: Ticks,
    /// When [`catch_up`](Self::catch_up) must next be called.
    pub due: Ticks,
    /// When the processor's loop is to end. Writing to a chip ends it at once, as that may change any plan.
    pub limit: Ticks,
    pub irq: bool,
    /// Set when the NMI line falls, until the processor has answered.
    pub nmi: bool,
    nmi_line: bool,
    restore_at: Ticks,
    /// Whether RUN/STOP was down at the latest RESTORE.
    pub wants_reset: bool,
    pub finished_frame: bool,
    /// The address of the instruction or statement that is running.
    pub reader: u16,
    /// The shift keys that go with the script's key in the zero page.
    pub offered_shifts: u8,
    /// Program text that has been compiled.
    pub watch: Watch,
    /// Whether anything has happened that a waiting loop could notice, since this was last cleared.
    pub has_changed: bool,
}

impl Board {
    pub fn new(kind: Kind, rom: &'static Image, pal: bool, expansion: Expansion) -> Self {
        let (chips, pages) = match kind {
            Kind::C64 => (Chips::C64(c64::C64::new(pal)), c64::pages(0xFF)),
            Kind::Vic20 => (Chips::Vic20(vic20::Vic20::new(pal)), vic20::pages(expansion)),
            Kind::Pet => (Chips::Pet(pet::Pet::default()), pet::pages()),
        };
        Self {
            kind,
            map: Map::of(kind),
            clock: with!(&chips, chips => chips.clock()),
            memory: Memory::new(rom),
            pages,
            chips,
            now: 0,
            due: 0,
            limit: 0,
            irq: false,
            nmi: false,
            nmi_line: false,
            restore_at: NEVER,
            wants_reset: false,
            finished_frame: false,
            reader: 0,
            offered_shifts: 0,
            watch: Watch::default(),
            has_changed: true,
        }
    }

    /// An `Io` with no keys, files or listeners, for touching the chips between runs.
    pub fn null_io(&self) -> Io {
        Io::new(Keys::new(self.clock), Disk::default())
    }

    #[inline(always)]
    fn page(&self, address: u16) -> Page {
        self.pages[usize::from(address >> 8)]
    }

    pub fn is_ram(&self, address: u16) -> bool {
        matches!(self.page(address), Page::Ram | Page::Zero)
    }

    #[inline(always)]
    pub fn is_rom(&self, address: u16) -> bool {
        matches!(self.page(address), Page::Rom | Page::Overlay)
    }

    /// Whether what this address holds is up to the keyboard or a joystick.
    pub fn shows_controls(&self, address: u16) -> bool {
        let is_port = match self.kind {
            Kind::C64 => address & 0xFF0E == 0xDC00,
            Kind::Vic20 => matches!(address, 0x9111 | 0x911F | 0x9120 | 0x9121),
            Kind::Pet => address == 0xE812,
        };
        is_port
            || address == self.map.shift_keys
            || self.map.keyboard_bytes.get(usize::from(address)) == Some(&true)
    }

    /// Whether the jiffy interrupt finds its ROM and its timer.
    #[inline(always)]
    pub fn shows_system(&self) -> bool {
        self.kind != Kind::C64 || self.is_rom(0xE000) && self.page(0xDC00) == Page::Chips
    }

    /// Reads with no side effects.
    pub fn peek(&self, address: u16) -> u8 {
        match self.page(address) {
            Page::Ram | Page::Zero => self.memory.ram[address],
            Page::Rom | Page::Overlay => self.memory.rom[usize::from(address)],
            Page::Colours => self.memory.colour(address),
            Page::Empty => (address >> 8) as u8,
            Page::Chips => {
                let mut context =
                    Context { memory: &self.memory, io: &mut self.null_io(), now: self.now, reader: 0 };
                with!(&mut self.chips.clone(), chips => chips.read(address, &mut context))
            }
        }
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    #[inline(always)]
    pub fn read(&mut self, address: u16, io: &mut Io) -> u8 {
        self.read_ram(address).unwrap_or_else(|| self.read_slowly(address, io))
    }

    /// The byte at an address, if that is plain RAM.
    #[inline(always)]
    fn read_ram(&self, address: u16) -> Option<u8> {
        let page = self.page(address);
        let is_plain =
            page == Page::Ram || page == Page::Zero && !self.map.keyboard_bytes[usize::from(address as u8)];
        is_plain.then(|| self.memory.ram[address])
    }

    /// The ROM and the raster, for which programs wait in tight loops, are read without touching the chips.
    #[cold]
    #[inline(never)]
    fn read_slowly(&mut self, address: u16, io: &mut Io) -> u8 {
        match (self.page(address), &self.chips) {
            (Page::Rom | Page::Overlay, _) => return self.memory.rom[usize::from(address)],
            (Page::Chips, Chips::C64(chips)) if self.now < self.due => {
                if let Some(byte) = chips.read_raster(address, self.now) {
                    self.has_changed = true;
                    return byte;
                }
            }
            _ => {}
        }
        self.read_device(address, io)
    }

    #[inline(never)]
    fn read_device(&mut self, address: u16, io: &mut Io) -> u8 {
        match self.page(address) {
            Page::Zero => {
                let (is_spent, stored) = (io.keys.is_spent(self.now), self.memory.ram[address]);
                let byte = self.read_keyboard_byte(address, io);
                self.has_changed |= !is_spent || byte != stored || self.offered_shifts != 0;
                byte
            }
            Page::Chips => {
                self.access_chips(io, |chips, context| with!(chips, chips => chips.read(address, context)))
            }
            _ => self.peek(address),
        }
    }

    /// A script's keys wait for the program to look, so looking is what presses them.
    fn read_keyboard_byte(&mut self, address: u16, io: &mut Io) -> u8 {
        let (kind, map, stored) = (self.kind, &self.map, self.memory.ram[address]);
        if address == map.stop_row {
            return if kind == Kind::C64 { self.read(c64::JOYSTICK_1, io) } else { stored };
        }
        if address == map.key_count {
            self.offer_key(io);
            return self.memory.ram[address];
        }
        let was_held = io.keys.held(self.now).count();
        let mut seen = io.keys.level(self.now, self.reader.into(), |_| true).skip(was_held);
        let offered = seen.next().and_then(|key| keyboard::press(kind, key));
        drop(seen);
        self.offered_shifts = offered.map_or(0, |press| press.shifts);
        self.memory.ram[map.shift_keys] |= self.offered_shifts;
        self.schedule(io);
        offered.map_or(stored, |press| keyboard::number(kind, press.position))
    }

    /// Puts the script's next key into the keyboard buffer, if that is empty.
    pub fn offer_key(&mut self, io: &mut Io) {
        if self.memory.ram[self.map.key_count] == 0
            && let Some(key) = io.keys.take(self.now)
        {
            if let Some(code) = keyboard::code(self.kind, key) {
                (self.memory.ram[self.map.key_buffer], self.memory.ram[self.map.key_count]) = (code, 1);
            }
            self.schedule(io);
        }
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16, byte: u8, io: &mut Io) {
        if !self.write_ram(address, byte) {
            self.write_slowly(address, byte, io);
        }
    }

    /// Writes to plain RAM, and says whether the address was such.
    #[inline(always)]
    fn write_ram(&mut self, address: u16, byte: u8) -> bool {
        match self.page(address) {
            Page::Ram | Page::Overlay => {
                self.store(address, byte);
                self.watch.was_written |= self.watch.range.contains(&address);
            }
            Page::Zero if address > c64::PORT => self.store(address, byte),
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn store(&mut self, address: u16, byte: u8) {
        self.has_changed |= std::mem::replace(&mut self.memory.ram[address], byte) != byte;
    }

    #[cold]
    #[inline(never)]
    fn write_slowly(&mut self, address: u16, byte: u8, io: &mut Io) {
        self.has_changed = true;
        match (self.page(address), &mut self.chips) {
            (Page::Zero, Chips::C64(chips)) => {
                let [direction, pins] = chips.write_port(address, byte);
                self.memory.ram.set_bytes(0, [direction, pins]);
                self.pages = c64::pages(pins);
            }
            (Page::Zero, _) => self.memory.ram[address] = byte,
            (Page::Colours, _) => self.memory.set_colour(address, byte),
            (Page::Chips, _) => {
                self.access_chips(
                    io,
                    |chips, context| with!(chips, chips => chips.write(address, byte, context)),
                );
                self.limit = 0;
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn access_chips<T>(&mut self, io: &mut Io, access: impl FnOnce(&mut Chips, &mut Context) -> T) -> T {
        let result = access(
            &mut self.chips,
            &mut Context { memory: &self.memory, io, now: self.now, reader: self.reader },
        );
        self.has_changed = true;
        self.schedule(io);
        result
    }

    #[inline(always)]
    fn schedule(&mut self, io: &Io) {
        let signals = with!(&mut self.chips, chips => chips.signals());
        self.nmi |= signals.nmi && !self.nmi_line;
        (self.irq, self.nmi_line) = (signals.irq, signals.nmi);
        self.finished_frame |= signals.finished_frame;
        // RESTORE is looked for once a frame while keys move.
        if self.restore_at == NEVER && !io.keys.is_still() {
            self.restore_at = (self.now + 1).next_multiple_of(self.clock.per_frame);
        }
        self.due = signals.due.min(self.restore_at);
        self.limit = if self.nmi { 0 } else { self.limit.min(self.due) };
    }

    /// While memory stays as it is, time may run past [`due`](Self::due) up to this: the lines that the 64's video chip
    /// only searches for collisions can then be worked together.
    #[inline(always)]
    pub fn next_signal(&self, io: &Io) -> Ticks {
        match &self.chips {
            Chips::C64(chips) if io.frame.is_none() => chips.next_interrupt().min(self.restore_at),
            _ => self.due,
        }
    }

    /// Lets each chip that is due act.
    #[inline(always)]
    pub fn catch_up(&mut self, io: &mut Io) {
        if self.restore_at <= self.now {
            self.watch_restore(io);
        }
        self.access_chips(
            io,
            #[inline(always)]
            |chips, context| with!(chips, chips => chips.catch_up(context)),
        );
    }

    /// Presses RESTORE, if the person or the script has.
    #[cold]
    fn watch_restore(&mut self, io: &mut Io) {
        self.restore_at = NEVER;
        if let Some(key) =
            io.keys.strike_if(self.now, |key| matches!(key, keyboard::RESTORE | keyboard::RESET))
        {
            self.wants_reset =
                key == keyboard::RESET || io.keys.held(self.now).any(|key| key == keyboard::STOP);
            match &mut self.chips {
                Chips::C64(_) => self.nmi |= !self.nmi_line,
                Chips::Vic20(chips) => chips.restore(),
                Chips::Pet(_) => {}
            }
        }
    }

    /// Begins a run, in which `io` may or may not want frames.
    pub fn resume(&mut self, io: &mut Io) {
        self.access_chips(io, |chips, context| with!(chips, chips => chips.resume(context)));
    }

    /// Brings the sound up to now.
    pub fn play(&mut self, io: &mut Io) {
        if let Some(sound) = &mut io.sound {
            with!(&mut self.chips, chips => chips.play(sound, self.now));
        }
    }

    /// Answers the jiffy interrupt as the operating system does.
    #[inline(always)]
    pub fn acknowledge_jiffy(&mut self, io: &mut Io) {
        self.access_chips(
            io,
            #[inline(always)]
            |chips, context| with!(chips, chips => chips.acknowledge_jiffy(context.now)),
        );
    }

    /// Leaves the keyboard's rows as a scan does, with that of RUN/STOP selected.
    #[inline(always)]
    pub fn rest_keyboard(&mut self) {
        with!(&mut self.chips, chips => chips.rest_keyboard());
    }

    /// Sets the ports, the jiffy timer and the sound as they are after a reset.
    pub fn reset_chips(&mut self, io: &mut Io) {
        for (address, byte) in with!(&self.chips, chips => chips.port_settings()) {
            self.write(address, byte, io);
        }
    }

    pub fn reset_video(&mut self, io: &mut Io) {
        let screen_page = self.memory.ram[self.map.screen_page];
        for (address, byte) in with!(&self.chips, chips => chips.video_settings(screen_page)) {
            self.write(address, byte, io);
        }
    }

    pub fn select_case(&mut self, lower: bool, io: &mut Io) {
        let address = self.map.case_register;
        let byte = self.peek(address) & !2 | u8::from(lower) << 1;
        self.write(address, byte, io);
    }

    #[inline(always)]
    pub fn text_screen(&self) -> TextScreen {
        with!(&self.chips, chips => chips.text_screen())
    }

    /// When the 64's video chip may next stall the processor, for a bad line or for sprites.
    #[inline(always)]
    pub fn next_dma_stall(&mut self, io: &mut Io) -> Ticks {
        let Chips::C64(chips) = &mut self.chips else { return NEVER };
        chips.video.catch_up(self.now, &chips.bank.of(&self.memory), io.frame.as_mut());
        chips.video.next_dma_stall()
    }

    /// Lets it do so.
    #[inline(always)]
    pub fn stall(&mut self, io: &mut Io) {
        self.now += self.access_chips(io, |chips, context| match chips {
            Chips::C64(chips) => chips.catch_up_video(context).stolen,
            _ => 0,
        });
    }

    /// The cycles that it takes in so long a time, up to a frame.
    pub fn stolen_during(&self, cycles: Ticks) -> Ticks {
        let Chips::C64(chips) = &self.chips else { return 0 };
        chips.video.stolen_per_frame() * cycles.min(self.clock.per_frame) / self.clock.per_frame
    }

    /// The same for a jiffy.
    #[inline(always)]
    pub fn stolen_per_jiffy(&self) -> Ticks {
        let Chips::C64(chips) = &self.chips else { return 0 };
        chips.stolen_per_jiffy()
    }
}
