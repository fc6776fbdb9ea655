//! From the addresses of a running program back to the lines that it was assembled from.

use std::sync::Arc;

use crate::assembler::FAULT_OPCODE;
use crate::cpu::Trap;
use crate::opcodes::LONGEST_INSTRUCTION;

/// The address at which each line starts, in rising order. Copies are cheap.
#[derive(Clone, Debug, Default)]
pub struct SourceMap(Arc<[(u16, u32)]>);

impl SourceMap {
    /// From the `lines` of a [`Body::Code`](typein_machine::Body::Code).
    pub fn new(lines: &[(u16, u32)]) -> Self {
        let mut lines = lines.to_vec();
        lines.sort_unstable();
        Self(lines.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn line_starting_at(&self, address: u16) -> Option<u32> {
        self.line_within(1, address)
    }

    /// The line whose instruction may hold `address`.
    pub fn line_holding(&self, address: u16) -> Option<u32> {
        self.line_within(LONGEST_INSTRUCTION, address)
    }

    /// What to say of a jam opcode in the program's own code.
    pub fn explain(&self, Trap { address, opcode }: Trap) -> String {
        if opcode == FAULT_OPCODE && self.line_holding(address).is_some() {
            return "this line could not be assembled".into();
        }
        format!("the processor jammed on ${opcode:02X} at ${address:04X} ({address})")
    }

    fn line_within(&self, reach: usize, address: u16) -> Option<u32> {
        let &(start, line) = self.0[..self.0.partition_point(|line| line.0 <= address)].last()?;
        (usize::from(address - start) < reach).then_some(line)
    }
}
