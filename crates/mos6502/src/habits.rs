//! How often each opcode turns up in code written by hand. These are estimates, not counts.

use std::sync::LazyLock;

use typein_machine::{Operand, Operation};

use crate::{Access, Mnemonic, Mode, Opcode};

/// The share of the instructions after CLC that add, and of those after SEC that subtract.
const USES_CARRY: f32 = 0.6;

/// What a byte begins, if it is a documented opcode, given the byte before it.
pub fn operation(byte: u8, before: Option<u8>) -> Option<Operation> {
    static ALL_WEIGHTS: LazyLock<f32> = LazyLock::new(|| (0..=u8::MAX).filter_map(weight).sum());
    let Opcode { mnemonic, mode } = Opcode::decode(byte);
    let operand = match mode {
        Mode::Immediate => Operand::Constant,
        Mode::Relative => Operand::Branch,
        mode if mode.length() == 1 => Operand::None,
        mode if mode.length() == 2 => Operand::ShortAddress,
        _ => Operand::Address,
    };
    let anywhere = weight(byte)? / *ALL_WEIGHTS;
    let share = match (before.map(|before| Opcode::decode(before).mnemonic), mnemonic) {
        (Some(Mnemonic::Clc), Mnemonic::Adc) | (Some(Mnemonic::Sec), Mnemonic::Sbc) => {
            USES_CARRY * by_mode(mnemonic, mode)
        }
        (Some(Mnemonic::Clc | Mnemonic::Sec), _) => (1.0 - USES_CARRY) * anywhere,
        _ => anywhere,
    };
    Some(Operation { share, operand })
}

fn weight(byte: u8) -> Option<f32> {
    let Opcode { mnemonic, mode } = Opcode::decode(byte);
    Opcode::is_documented(byte).then(|| by_mnemonic(mnemonic) * by_mode(mnemonic, mode))
}

/// About how many in a hundred instructions.
fn by_mnemonic(mnemonic: Mnemonic) -> f32 {
    use Mnemonic::*;
    match mnemonic {
        Lda => 22.0,
        Sta => 18.0,
        Jsr | Bne => 7.0,
        Cmp | Ldy | Ldx | Beq => 4.5,
        Jmp | Rts | Inc => 3.0,
        Adc | Iny | And | Clc => 2.0,
        Bcc | Inx | Dex | Dey | Pla | Stx | Sty | Dec | Cpx | Cpy => 1.2,
        Bcs | Bpl | Pha | Tax | Txa | Tay | Tya | Sec | Sbc | Ora | Asl | Lsr => 0.8,
        Eor | Bmi | Rol | Nop | Sei | Cli | Bit | Ror => 0.3,
        _ => 0.05,
    }
}

/// Roughly the share of an instruction's uses that are in this mode.
fn by_mode(mnemonic: Mnemonic, mode: Mode) -> f32 {
    let reads = mnemonic.access() == Access::Read;
    match mode {
        Mode::Implied | Mode::Relative => 1.0,
        Mode::Absolute if mnemonic.access() == Access::Flow => 1.0,
        Mode::Accumulator => 0.7,
        Mode::Immediate if mnemonic == Mnemonic::Lda => 0.4,
        Mode::Immediate => 0.75,
        Mode::ZeroPage | Mode::Absolute if mnemonic == Mnemonic::Lda => 0.22,
        Mode::ZeroPage | Mode::Absolute if reads => 0.12,
        Mode::ZeroPage | Mode::Absolute => 0.42,
        Mode::IndirectY | Mode::AbsoluteX if matches!(mnemonic, Mnemonic::Lda | Mnemonic::Sta) => 0.07,
        Mode::IndirectY | Mode::AbsoluteX | Mode::AbsoluteY | Mode::Indirect => 0.025,
        Mode::ZeroPageX | Mode::ZeroPageY | Mode::IndirectX => 0.007,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shares_make_a_whole_and_leave_out_undocumented_opcodes() {
        let all: Vec<_> = (0..=u8::MAX).filter_map(|byte| operation(byte, None)).collect();
        assert_eq!(all.len(), 151);
        assert!((all.iter().map(|operation| operation.share).sum::<f32>() - 1.0).abs() < 0.001);
        assert_eq!(operation(0xD0, None).map(|branch| branch.operand), Some(Operand::Branch));
    }
}
