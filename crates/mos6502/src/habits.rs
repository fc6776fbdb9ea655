//! How often each opcode turns up in code written by hand. These are estimates, not counts.

use std::sync::LazyLock;

use typein_machine::{Operand, Operation};

use crate::{Access, Mnemonic, Mode, Opcode};

/// What a byte begins, if it is a documented opcode.
pub fn operation(byte: u8) -> Option<Operation> {
    static ALL_WEIGHTS: LazyLock<f32> = LazyLock::new(|| (0..=u8::MAX).filter_map(weight).sum());
    let operand = match Opcode::decode(byte).mode {
        Mode::Immediate => Operand::Constant,
        Mode::Relative => Operand::Branch,
        mode if mode.length() == 1 => Operand::None,
        mode if mode.length() == 2 => Operand::ShortAddress,
        _ => Operand::Address,
    };
    Some(Operation { share: weight(byte)? / *ALL_WEIGHTS, operand })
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
        let all: Vec<_> = (0..=u8::MAX).filter_map(operation).collect();
        assert_eq!(all.len(), 151);
        assert!((all.iter().map(|operation| operation.share).sum::<f32>() - 1.0).abs() < 0.001);
        assert_eq!(operation(0xD0).map(|branch| branch.operand), Some(Operand::Branch));
    }
}
