//! The 6526 Complex Interface Adapter: two ports, two timers, a clock with an alarm, and a shift register.
//!
//! | Register | | Register | |
//! | --- | --- | --- | --- |
//! | 0, 1 | ports A and B | 8 to 11 | tenths, seconds, minutes, hours, in BCD |
//! | 2, 3 | their directions | 12 | shift register |
//! | 4, 5 | timer A | 13 | interrupts |
//! | 6, 7 | timer B | 14, 15 | control of A and B |
//!
//! Nothing is wired to CNT, SP or FLAG. The timers start and reload at once, without the chip's delay of two cycles.
//!
//! Reference: MOS Technology's 6526 data sheet.

use typein_machine::Ticks;

use super::{NEVER, Port, change_mask, set_byte};

const TIMER_A: u8 = 1;
const TIMER_B: u8 = 2;
const ALARM: u8 = 4;
const SHIFTED: u8 = 8;

// The control registers.
const STARTED: u8 = 0x01;
const DRIVES_PORT: u8 = 0x02;
const TOGGLES: u8 = 0x04;
const ONE_SHOT: u8 = 0x08;
const RELOAD: u8 = 0x10;
const COUNTS_PIN: u8 = 0x20;
const A_SHIFTS_OUT: u8 = 0x40;
const B_COUNTS_A: u8 = 0x40;
const B_SETS_ALARM: u8 = 0x80;

#[derive(Clone, Debug)]
pub struct Cia {
    pub ports: [Port; 2],
    a: Timer,
    b: Timer,
    clock: Clock,
    shift_register: u8,
    /// Underflows of timer A until a byte has been shifted out.
    shifts_left: u64,
    flags: u8,
    mask: u8,
    at: Ticks,
    pub due: Ticks,
}

#[derive(Clone, Copy, Debug)]
struct Timer {
    count: u16,
    latch: u16,
    control: u8,
    toggle: bool,
}

impl Timer {
    const RESET: Self = Self { count: u16::MAX, latch: u16::MAX, control: 0, toggle: false };

    /// Counts down, and says how often it passed zero.
    #[inline(always)]
    fn run(&mut self, pulses: u64) -> u64 {
        let Some(beyond) = pulses.checked_sub(self.pulses_for(1)) else {
            self.count -= pulses as u16;
            return 0;
        };
        let period = u64::from(self.latch) + 1;
        let (underflows, into) = match beyond {
            _ if self.control & ONE_SHOT != 0 => {
                self.control &= !STARTED;
                (1, 0)
            }
            _ if beyond < period => (1, beyond),
            _ => (1 + beyond / period, beyond % period),
        };
        self.count = self.latch - into as u16;
        self.toggle ^= underflows % 2 == 1;
        underflows
    }

    fn pulses_for(&self, underflows: u64) -> u64 {
        u64::from(self.count) + 1 + (underflows - 1) * (u64::from(self.latch) + 1)
    }

    fn set_latch(&mut self, is_high: bool, byte: u8) {
        set_byte(&mut self.latch, is_high, byte);
        if is_high && self.control & STARTED == 0 {
            self.count = self.latch;
        }
    }

    fn set_control(&mut self, byte: u8) {
        self.toggle |= byte & !self.control & STARTED != 0;
        self.control = byte & !RELOAD;
        if byte & RELOAD != 0 {
            self.count = self.latch;
        }
    }

    /// Puts the timer's output on one pin of port B, if it is told to.
    fn drive(&self, pins: u8, pin: u8) -> u8 {
        match (self.control & DRIVES_PORT != 0, self.control & TOGGLES != 0 && self.toggle) {
            (false, _) => pins,
            (true, true) => pins | pin,
            (true, false) => pins & !pin,
        }
    }
}

impl Cia {
    pub fn new(cycles_per_second: Ticks) -> Self {
        Self {
            ports: Default::default(),
            a: Timer::RESET,
            b: Timer::RESET,
            clock: Clock::new(cycles_per_second / 10),
            shift_register: 0,
            shifts_left: 0,
            flags: 0,
            mask: 0,
            at: 0,
            due: NEVER,
        }
    }

    #[inline(always)]
    pub fn interrupts(&self) -> bool {
        self.flags & self.mask != 0
    }

    fn a_counts_cycles(&self) -> bool {
        self.a.control & (STARTED | COUNTS_PIN) == STARTED
    }

    fn b_counts_cycles(&self) -> bool {
        self.b.control & (STARTED | COUNTS_PIN | B_COUNTS_A) == STARTED
    }

    fn b_counts_a(&self) -> bool {
        self.b.control & (STARTED | B_COUNTS_A) == STARTED | B_COUNTS_A
    }

    #[inline(always)]
    pub fn catch_up(&mut self, now: Ticks) {
        let cycles = now - std::mem::replace(&mut self.at, now);
        let underflows = if self.a_counts_cycles() { self.a.run(cycles) } else { 0 };
        let mut flags = if underflows > 0 { TIMER_A } else { 0 };
        if self.b_counts_cycles() && self.b.run(cycles) > 0 || self.b_counts_a() && self.b.run(underflows) > 0
        {
            flags |= TIMER_B;
        }
        if self.shifts_left > 0 {
            self.shifts_left = self.shifts_left.saturating_sub(underflows);
            flags |= if self.shifts_left == 0 { SHIFTED } else { 0 };
        }
        if now >= self.clock.rings_at {
            flags |= ALARM;
            self.clock.set_alarm(now);
        }
        self.flags |= flags;
        self.schedule();
    }

    #[inline(always)]
    fn schedule(&mut self) {
        self.due = NEVER;
        if self.interrupts() {
            return;
        }
        let a_underflows =
            |times| if self.a_counts_cycles() { self.at + self.a.pulses_for(times) } else { NEVER };
        let mut due = if self.mask & TIMER_A != 0 { a_underflows(1) } else { NEVER };
        if self.mask & TIMER_B != 0 && self.b_counts_cycles() {
            due = due.min(self.at + self.b.pulses_for(1));
        }
        if self.mask & TIMER_B != 0 && self.b_counts_a() {
            due = due.min(a_underflows(self.b.pulses_for(1)));
        }
        if self.mask & SHIFTED != 0 && self.shifts_left > 0 {
            due = due.min(a_underflows(self.shifts_left));
        }
        self.due = if self.mask & ALARM != 0 { due.min(self.clock.rings_at) } else { due };
    }

    /// Reads the interrupt register, which clears it.
    #[inline(always)]
    pub fn acknowledge(&mut self, now: Ticks) -> u8 {
        if now != self.at {
            self.catch_up(now);
        }
        let byte = self.flags | u8::from(self.interrupts()) << 7;
        self.flags = 0;
        self.schedule();
        byte
    }

    /// A port reads as the chip drives it. What pulls its pins low is the caller's to add.
    pub fn read(&mut self, register: u16, now: Ticks) -> u8 {
        self.catch_up(now);
        let register = usize::from(register & 15);
        match register {
            0 => self.ports[0].pins(),
            1 => self.b.drive(self.a.drive(self.ports[1].pins(), 0x40), 0x80),
            2 | 3 => self.ports[register - 2].direction,
            4 | 5 => self.a.count.to_le_bytes()[register - 4],
            6 | 7 => self.b.count.to_le_bytes()[register - 6],
            8..=11 => self.clock.read(register - 8, now),
            12 => self.shift_register,
            13 => self.acknowledge(now),
            14 => self.a.control,
            _ => self.b.control,
        }
    }

    pub fn write(&mut self, register: u16, byte: u8, now: Ticks) {
        self.catch_up(now);
        let register = usize::from(register & 15);
        match register {
            0 | 1 => self.ports[register].latch = byte,
            2 | 3 => self.ports[register - 2].direction = byte,
            4 | 5 => self.a.set_latch(register == 5, byte),
            6 | 7 => self.b.set_latch(register == 7, byte),
            8..=11 => self.clock.write(register - 8, byte, self.b.control & B_SETS_ALARM != 0, now),
            12 => {
                self.shift_register = byte;
                self.shifts_left = if self.a.control & A_SHIFTS_OUT != 0 { 16 } else { 0 };
            }
            13 => change_mask(&mut self.mask, byte),
            14 => self.a.set_control(byte),
            _ => self.b.set_control(byte),
        }
        self.schedule();
    }
}

/// The time of day. Writing the hours stops it and reading them freezes the display, both until the tenths.
#[derive(Clone, Debug)]
struct Clock {
    cycles_per_tenth: Ticks,
    /// The registers as they were when the clock was started or stopped.
    set: [u8; 4],
    started_at: Option<Ticks>,
    frozen: Option<[u8; 4]>,
    alarm: [u8; 4],
    rings_at: Ticks,
}

const TENTHS: usize = 0;
const HOURS: usize = 3;
const AFTERNOON: u8 = 0x80;
const TENTHS_PER_DAY: u64 = 24 * 36_000;

impl Clock {
    fn new(cycles_per_tenth: Ticks) -> Self {
        Self {
            cycles_per_tenth,
            set: [0, 0, 0, 1],
            started_at: None,
            frozen: None,
            alarm: [0; 4],
            rings_at: NEVER,
        }
    }

    fn tenths([tenths, seconds, minutes, hours]: [u8; 4]) -> u64 {
        let binary = |bcd: u8| u64::from((bcd >> 4) * 10 + (bcd & 15));
        let hours = binary(hours & !AFTERNOON) % 12 + if hours & AFTERNOON != 0 { 12 } else { 0 };
        (((hours * 60 + binary(minutes)) * 60 + binary(seconds)) * 10 + binary(tenths)) % TENTHS_PER_DAY
    }

    fn registers(&self, now: Ticks) -> [u8; 4] {
        let Some(started_at) = self.started_at else { return self.set };
        let tenths = (Self::tenths(self.set) + (now - started_at) / self.cycles_per_tenth) % TENTHS_PER_DAY;
        let bcd = |number: u64| (number / 10 * 16 + number % 10) as u8;
        let hours =
            bcd((tenths / 36_000 + 11) % 12 + 1) | if tenths >= TENTHS_PER_DAY / 2 { AFTERNOON } else { 0 };
        [bcd(tenths % 10), bcd(tenths / 10 % 60), bcd(tenths / 600 % 60), hours]
    }

    fn read(&mut self, register: usize, now: Ticks) -> u8 {
        let shown = self.frozen.unwrap_or_else(|| self.registers(now));
        match register {
            HOURS => self.frozen = Some(shown),
            TENTHS => self.frozen = None,
            _ => {}
        }
        shown[register]
    }

    fn write(&mut self, register: usize, byte: u8, sets_alarm: bool, now: Ticks) {
        let byte = byte & [0x0F, 0x7F, 0x7F, 0x9F][register];
        if sets_alarm {
            self.alarm[register] = byte;
        } else {
            self.set = self.registers(now);
            // The chip turns morning into afternoon whenever the hour becomes 12, even when it is written.
            self.set[register] =
                if register == HOURS && byte & 0x1F == 0x12 { byte ^ AFTERNOON } else { byte };
            let runs = register == TENTHS || register != HOURS && self.started_at.is_some();
            self.started_at = runs.then_some(now);
        }
        self.set_alarm(now);
    }

    fn set_alarm(&mut self, now: Ticks) {
        self.rings_at = self.started_at.map_or(NEVER, |started_at| {
            let ahead = Self::tenths(self.alarm) + TENTHS_PER_DAY - Self::tenths(self.registers(now));
            now - (now - started_at) % self.cycles_per_tenth
                + ((ahead - 1) % TENTHS_PER_DAY + 1) * self.cycles_per_tenth
        });
    }
}
