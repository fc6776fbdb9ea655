//! The PIA: port A reads the joysticks, and port B switches the ROMs.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on the PIA.

/// The bit of a control register that selects the port's data instead of its directions.
const SELECT_DATA: u8 = 0x04;

/// The bits of port B.
const SYSTEM_ROM_ON: u8 = 0x01;
const BASIC_ROM_OFF: u8 = 0x02;

#[derive(Clone, Copy, Default)]
struct Port {
    output: u8,
    /// The pins that are outputs.
    directions: u8,
    control: u8,
}

impl Port {
    /// An input that nothing pulls down is high.
    fn pins(self) -> u8 {
        self.output | !self.directions
    }
}

#[derive(Clone, Default)]
pub struct Pia([Port; 2]);

impl Pia {
    /// `pulled_down` are the closed switches of the joysticks.
    pub fn read(&self, register: u16, pulled_down: u8) -> u8 {
        let port = self.0[usize::from(register & 1)];
        match register & 3 {
            2 | 3 => port.control,
            _ if port.control & SELECT_DATA == 0 => port.directions,
            0 => port.pins() & !pulled_down,
            _ => port.pins(),
        }
    }

    pub fn write(&mut self, register: u16, byte: u8) {
        let port = &mut self.0[usize::from(register & 1)];
        match register & 3 {
            2 | 3 => port.control = byte & 0x3F,
            _ if port.control & SELECT_DATA == 0 => port.directions = byte,
            _ => port.output = byte,
        }
    }

    /// Whether BASIC's ROM is switched in, and the operating system's.
    pub fn roms(&self) -> (bool, bool) {
        let pins = self.0[1].pins();
        (pins & BASIC_ROM_OFF == 0, pins & SYSTEM_ROM_ON != 0)
    }
}
