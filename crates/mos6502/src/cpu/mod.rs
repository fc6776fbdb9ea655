//! The processor: registers, stepping and interrupts.
//!
//! The CPU keeps no time. Each call that it makes on its [`Bus`] is exactly one cycle, in the chip's own
//! order, so the bus knows when every access happens and stalls the CPU by letting its clock run on.
//! Interrupt lines belong to the machine too, which looks at them only when a chip has something due:
//!
//! ```text
//! while bus.now < until {
//!     if bus.now >= bus.next_event { catch up; cpu.nmi(bus) or cpu.irq(bus) if a line is low }
//!     if let Some(trap) = cpu.step(bus) { run the native routine at trap.address }
//! }
//! ```
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on the CPU.

mod addressing;
mod arithmetic;
mod execute;
mod flags;
mod flow;
mod native;

pub use flags::Flags;

use crate::opcodes;

/// Where the addresses of the interrupt handlers are kept. BRK shares IRQ's.
const NMI_VECTOR: u16 = 0xFFFA;
const IRQ_VECTOR: u16 = 0xFFFE;

const STACK_PAGE: u16 = 0x0100;

/// The memory and chips around the CPU. Every call is one cycle.
///
/// The accesses that chips notice are all made: an indexed instruction reads the address before its carry
/// is added, and a read-modify-write writes the old value before the new.
pub trait Bus {
    fn read(&mut self, address: u16) -> u8;

    fn write(&mut self, address: u16, byte: u8);

    /// Reads a byte of an instruction. A bus whose chips hold no code may go straight to memory.
    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// A cycle in which the CPU reads the program, the stack or page zero and ignores the result.
    /// A bus may simply count it.
    #[inline(always)]
    fn idle(&mut self, address: u16) {
        self.read(address);
    }
}

/// A jam opcode, which would halt a real chip. The machines put them where a native routine takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trap {
    /// Where the opcode lies. The program counter still points here.
    pub address: u16,
    /// Which of the twelve jam opcodes it is.
    pub opcode: u8,
}

/// An NMOS 6502.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    pub pc: u16,
    pub a: u8,
    pub x: u8,
    pub y: u8,
    /// The stack pointer: the next free byte of page one.
    pub s: u8,
    pub flags: Flags,
    poll: Poll,
}

/// How the last instruction looked at the interrupt lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Poll {
    /// Before its last cycle, with the interrupt flag as it is now.
    Usual,
    /// Before CLI, SEI or PLP changed the flag, which was set.
    WasMasked,
    /// Before CLI, SEI or PLP changed the flag, which was clear.
    WasOpen,
}

impl Default for Cpu {
    /// An empty stack, and every other register and flag zero.
    fn default() -> Self {
        Cpu { pc: 0, a: 0, x: 0, y: 0, s: 0xFF, flags: Flags::default(), poll: Poll::Usual }
    }
}

impl Cpu {
    /// Runs one instruction. A jam opcode takes one cycle and leaves the CPU parked on it, so an interrupt
    /// taken there comes back to the same trap.
    ///
    /// The whole instruction set is inlined here: call it from one loop, on a local copy of the CPU. No
    /// call that remains takes its address, so the host can keep it in registers.
    #[inline]
    pub fn step(&mut self, bus: &mut impl Bus) -> Option<Trap> {
        self.poll = Poll::Usual;
        let byte = self.fetch(bus);
        let jammed = opcodes::dispatch(
            byte,
            #[inline(always)]
            |opcode| self.execute(bus, opcode),
        );
        jammed.then_some(Trap { address: self.pc, opcode: byte })
    }

    /// Enters the IRQ handler, in seven cycles, unless interrupts are masked. Says whether it did.
    /// As on the chip, CLI, SEI and PLP take effect one instruction late.
    pub fn irq(&mut self, bus: &mut impl Bus) -> bool {
        let masked = match self.poll {
            Poll::WasMasked => true,
            Poll::WasOpen => false,
            Poll::Usual => self.flags.interrupt,
        };
        if !masked {
            self.interrupt(bus, IRQ_VECTOR);
        }
        !masked
    }

    /// Enters the NMI handler, in seven cycles.
    pub fn nmi(&mut self, bus: &mut impl Bus) {
        self.interrupt(bus, NMI_VECTOR);
    }

    fn interrupt(&mut self, bus: &mut impl Bus, vector: u16) {
        bus.idle(self.pc);
        bus.idle(self.pc);
        self.enter_handler(bus, vector, self.flags.to_byte());
    }

    /// Changes the interrupt flag as CLI, SEI and PLP do: after the lines were looked at.
    #[inline(always)]
    fn set_interrupt_late(&mut self, masked: bool) {
        self.poll = if self.flags.interrupt { Poll::WasMasked } else { Poll::WasOpen };
        self.flags.interrupt = masked;
    }

    /// The address of the stack's next free byte.
    #[inline(always)]
    fn stack_top(&self) -> u16 {
        STACK_PAGE | u16::from(self.s)
    }
}
