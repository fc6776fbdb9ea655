//! A branch that cannot reach was never assembled, so the author's program did not have it as it is printed. It
//! stands for the opposite branch over a JMP, or it does not belong. The reading that leaves no dead code is taken.

use std::collections::{BTreeMap, BTreeSet};

use typein_machine::Kind;

use super::layout::{Layout, Row};
use crate::assembler::statement::{Action, Statement};
use crate::assembler::{FAULT_OPCODE, Problem};
use crate::dialect::editor::Edit;
use crate::disassembler::Instruction;
use crate::opcodes::{Mnemonic, Mode, Opcode};

/// The bit of a branch's opcode that says which way its flag must be.
const BRANCH_SENSE: u8 = 0x20;
const BRANCH_LENGTH: u16 = 2;

struct FarBranch {
    address: u16,
    opcode: u8,
    target: u16,
}

pub fn mend(layout: &Layout, text: &str, row: &Row) -> Option<Edit> {
    let (problem, distance) = row.problems.iter().find_map(|problem| match *problem {
        Problem::BranchTooFar(distance) => Some((problem, distance)),
        _ => None,
    })?;
    let makes_bytes =
        |statement: &&Statement| matches!(statement.action, Action::Instruction(..) | Action::Data(..));
    let mut statements = row.reading.statements.iter().filter(makes_bytes).zip(&row.placed);
    let (statement, placed) = statements.find(|(_, placed)| placed.bytes == [FAULT_OPCODE; 2])?;
    let Action::Instruction(mnemonic, _) = statement.action else { return None };
    let target = placed.address.wrapping_add(BRANCH_LENGTH).wrapping_add(distance as u16);
    let branch = FarBranch { address: placed.address, opcode: mnemonic.encode(Mode::Relative)?, target };

    let was = &text[statement.span.clone()];
    let destination = was.get(3..).filter(|operand| !operand.contains('*'))?.trim();
    let opposite = Opcode::decode(branch.opcode ^ BRANCH_SENSE).mnemonic;
    let (widened, dropped) = (format!("{} *+5:JMP {destination}", opposite.name()), format!(";{was}"));
    let (now, other, why) = match branch.overruled_test(layout) {
        Some(test) => {
            let why = format!(
                "it is left out, as with it the {} after the call could go only one way",
                test.name()
            );
            (dropped, widened, why)
        }
        None => (widened, dropped, "it is widened to a jump, but may not belong here at all".to_owned()),
    };
    let (span, why) = (statement.span.clone(), format!("{problem}; {why}"));
    Some(Edit { kind: Kind::Guessed, span, now, why, alternatives: vec![other] })
}

impl FarBranch {
    /// The caller's test that this branch would make pointless, if nothing is lost without it: the branch guards its
    /// subroutine's only return, so the flag is known there, and yet the caller branches on that flag.
    fn overruled_test(&self, layout: &Layout) -> Option<Mnemonic> {
        let code: BTreeMap<u16, Instruction> = layout.code().map(|code| (code.address, code)).collect();
        code.values().filter(|call| call.mnemonic == Mnemonic::Jsr).find_map(|call| {
            let test = code.get(&after(call))?;
            if test.byte | BRANCH_SENSE != self.opcode | BRANCH_SENSE {
                return None;
            }
            let routine = self.reachable_without(call.operand, &code);
            let returns =
                routine.iter().filter(|at| code.get(at).is_some_and(|c| c.mnemonic == Mnemonic::Rts));
            let exit = self.address.wrapping_add(BRANCH_LENGTH);
            let is_guarded = returns.eq([&exit]) && code.values().all(|other| other.target() != Some(exit));
            (is_guarded && routine.contains(&self.target)).then_some(test.mnemonic)
        })
    }

    /// The addresses that a subroutine can reach if this branch is never taken.
    fn reachable_without(&self, entry: u16, code: &BTreeMap<u16, Instruction>) -> BTreeSet<u16> {
        let (mut reached, mut open) = (BTreeSet::new(), vec![entry]);
        while let Some(address) = open.pop() {
            match code.get(&address) {
                _ if !reached.insert(address) => {}
                Some(found) => {
                    open.extend(found.target().filter(|_| found.mnemonic != Mnemonic::Jsr));
                    open.extend((!found.mnemonic.ends_flow()).then(|| after(found)));
                }
                None => open.extend((address == self.address).then(|| address.wrapping_add(BRANCH_LENGTH))),
            }
        }
        reached
    }
}

fn after(instruction: &Instruction) -> u16 {
    instruction.address.wrapping_add(instruction.length() as u16)
}
