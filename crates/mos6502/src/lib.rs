//! The NMOS 6502, shared by the Commodore and Atari families: the [`Cpu`], an [`Assembler`] and a
//! [disassembler](disassemble), all on one table of [`Opcode`]s.
//!
//! Two dialects find machine code on a page: [`AssemblyDialect`] for source and [`DumpDialect`] for rows of
//! bytes. A [`SourceMap`] and the [`views`] show a running program.
//!
//! This crate knows no machine: a family describes its own in a [`Target`].

mod assembler;
mod cpu;
mod dialect;
mod disassembler;
mod habits;
mod opcodes;
mod source_map;
pub mod views;

pub use assembler::{Assembler, Assembly, AssemblyError, FAULT_OPCODE, Placed, Problem, Pseudo};
pub use cpu::{Bus, Cpu, Flags, Trap};
pub use dialect::{AssemblyDialect, DumpDialect, Target};
pub use disassembler::{Names, Row, disassemble, disassemble_from, looks_like_code};
pub use habits::operation;
pub use opcodes::{Access, Mnemonic, Mode, Opcode};
pub use source_map::SourceMap;
