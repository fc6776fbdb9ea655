//! The processor, cycle by cycle.

use typein_mos6502::{Assembler, Bus, Cpu, Flags, Mnemonic, Mode, Opcode, Trap};

use Cycle::{Read, Write};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cycle {
    Read(u16),
    Write(u16, u8),
}

/// Plain memory that notes every cycle.
struct Board {
    ram: Vec<u8>,
    cycles: Vec<Cycle>,
}

impl Bus for Board {
    fn read(&mut self, address: u16) -> u8 {
        self.cycles.push(Read(address));
        self.ram[usize::from(address)]
    }

    fn write(&mut self, address: u16, byte: u8) {
        self.cycles.push(Write(address, byte));
        self.ram[usize::from(address)] = byte;
    }
}

fn load(source: &str) -> (Cpu, Board) {
    let assembly = Assembler::new().origin(0x0200).assemble(source);
    assert_eq!(assembly.errors, []);
    let mut board = Board { ram: vec![0; 0x10000], cycles: Vec::new() };
    assembly.copy_into(&mut board.ram, 0);
    let mut cpu = Cpu::default();
    cpu.pc = 0x0200;
    (cpu, board)
}

fn run(source: &str) -> (Cpu, Board) {
    let (mut cpu, mut board) = load(&format!("{source}\nJAM"));
    assert!((0..10_000).any(|_| cpu.step(&mut board).is_some()), "the program did not end");
    (cpu, board)
}

/// The cycles of the instruction after the first `skipped`.
fn cycles_after(skipped: usize, source: &str) -> Vec<Cycle> {
    let (mut cpu, mut board) = load(source);
    for _ in 0..=skipped {
        board.cycles.clear();
        cpu.step(&mut board);
    }
    board.cycles
}

#[test]
fn every_opcode_takes_its_cycles() {
    // With no page crossed and no branch taken. A jam is given back after its fetch.
    const CYCLES: [&str; 16] = [
        "7618335532224466",
        "2518446624274477",
        "6618335542224466",
        "2518446624274477",
        "6618335532223466",
        "2518446624274477",
        "6618335542225466",
        "2518446624274477",
        "2626333322224444",
        "2616444425255555",
        "2626333322224444",
        "2515444424244444",
        "2628335522224466",
        "2518446624274477",
        "2628335522224466",
        "2518446624274477",
    ];
    for (byte, wanted) in (0..=255).zip(CYCLES.concat().chars()) {
        let (mut cpu, mut board) = load(&format!(".BYTE {byte}"));
        let branches_on_clear = Opcode::decode(byte).mode == Mode::Relative && byte & 0x20 == 0;
        cpu.flags = Flags::from_byte(if branches_on_clear { 0xFF } else { 0 });
        cpu.step(&mut board);
        assert_eq!(board.cycles.len().to_string(), wanted.to_string(), "opcode {byte:02X}");
    }
}

#[test]
fn the_table_names_151_documented_opcodes() {
    assert_eq!((0..=255).filter(|&byte| Opcode::is_documented(byte)).count(), 151);
    for mnemonic in (0..=255).map(|byte| Opcode::decode(byte).mnemonic) {
        assert_eq!(Mnemonic::named(mnemonic.name()), Some(mnemonic));
    }
}

#[test]
fn an_index_that_crosses_a_page_reads_the_wrong_page_first() {
    assert_eq!(cycles_after(1, "LDX #$20 : LDA $DCF0,X")[3..], [Read(0xDC10), Read(0xDD10)]);
    assert_eq!(cycles_after(1, "LDX #$01 : LDA $DCF0,X")[3..], [Read(0xDCF1)]);
    assert_eq!(cycles_after(1, "LDX #$01 : STA $DCF0,X")[3..], [Read(0xDCF1), Write(0xDCF1, 0)]);
}

#[test]
fn a_modification_writes_the_old_value_first() {
    let cycles = cycles_after(0, "ASL $D019 \n *=$D019 \n .BYTE $81");
    assert_eq!(cycles[3..], [Read(0xD019), Write(0xD019, 0x81), Write(0xD019, 0x02)]);
}

#[test]
fn a_taken_branch_costs_one_cycle_and_a_new_page_another() {
    assert_eq!(cycles_after(0, "BNE *+5").len(), 3);
    assert_eq!(cycles_after(0, "BNE *-5").len(), 4);
}

#[test]
fn pointers_and_page_zero_indexes_stay_in_their_page() {
    assert_eq!(cycles_after(0, "JMP ($10FF)")[3..], [Read(0x10FF), Read(0x1000)]);
    assert_eq!(cycles_after(0, "LDA ($FF),Y")[2..4], [Read(0xFF), Read(0x00)]);
    assert_eq!(cycles_after(1, "LDX #2 : LDA $FF,X").last(), Some(&Read(0x01)));
}

#[test]
fn decimal_mode_adds_and_subtracts_every_pair_of_numbers() {
    let packed = |number: i32| (number / 10 * 16 + number % 10) as u8;
    let (start, mut board) = load("ADC $10 : SBC $10");
    for (left, right, carry) in (0..20_000).map(|n| (n % 100, n / 100 % 100, n / 10_000)) {
        board.ram[0x10] = packed(right);
        for (pc, result) in [(0x0200, left + right + carry), (0x0202, left + 99 - right + carry)] {
            let mut cpu = start;
            (cpu.pc, cpu.a, cpu.flags.decimal, cpu.flags.carry) = (pc, packed(left), true, carry == 1);
            cpu.step(&mut board);
            assert_eq!((cpu.a, cpu.flags.carry), (packed(result % 100), result >= 100));
        }
    }
}

#[test]
fn decimal_flags_are_those_of_the_nmos_chip() {
    let (cpu, _) = run("SED : CLC : LDA #$99 : ADC #$01");
    assert_eq!((cpu.a, cpu.flags.carry, cpu.flags.zero, cpu.flags.negative), (0, true, false, true));
    let (cpu, _) = run("SED : SEC : LDA #$79 : ADC #$00");
    assert_eq!((cpu.a, cpu.flags.overflow), (0x80, true));
}

#[test]
fn binary_overflow_follows_the_signs() {
    for (source, a, overflow) in [
        ("CLC : LDA #$7F : ADC #1", 0x80, true),
        ("CLC : LDA #$FF : ADC #1", 0x00, false),
        ("SEC : LDA #$80 : SBC #1", 0x7F, true),
    ] {
        let (cpu, _) = run(source);
        assert_eq!((cpu.a, cpu.flags.overflow), (a, overflow), "{source}");
    }
}

#[test]
fn undocumented_instructions_combine_two_operations() {
    for (instruction, a, x, memory) in [
        ("LAX $10", 0x41, 0x41, 0x41),
        ("SAX $10", 0x3C, 0x0F, 0x0C),
        ("SLO $10", 0xBE, 0x0F, 0x82),
        ("RLA $10", 0x00, 0x0F, 0x83),
        ("SRE $10", 0x1C, 0x0F, 0x20),
        ("RRA $10", 0xDD, 0x0F, 0xA0),
        ("DCP $10", 0x3C, 0x0F, 0x40),
        ("ISC $10", 0xFA, 0x0F, 0x42),
        ("ALR #$F0", 0x18, 0x0F, 0x41),
        ("ARR #$F0", 0x98, 0x0F, 0x41),
        ("SBX #$02", 0x3C, 0x0A, 0x41),
    ] {
        let (cpu, board) = run(&format!("LDA #$41 : STA $10 : LDA #$3C : LDX #$0F : SEC : {instruction}"));
        assert_eq!((cpu.a, cpu.x, board.ram[0x10]), (a, x, memory), "{instruction}");
    }
}

const HANDLERS: &str = "\n *=$FFFA \n .WORD $3000,$4000,$5000";

#[test]
fn interrupts_take_seven_cycles_and_only_brk_pushes_the_break_bit() {
    let (mut cpu, mut board) = load(&format!("BRK {HANDLERS}"));
    cpu.step(&mut board);
    assert_eq!((cpu.pc, &board.ram[0x1FD..0x200]), (0x5000, &[0x30, 0x02, 0x02][..]));
    assert!(!cpu.irq(&mut board));
    cpu.nmi(&mut board);
    assert_eq!((cpu.pc, &board.ram[0x1FA..0x1FD]), (0x3000, &[0x24, 0x00, 0x50][..]));
    assert_eq!(board.cycles.len(), 14);
}

#[test]
fn cli_and_sei_act_one_instruction_late() {
    let (mut cpu, mut board) = load(&format!("CLI : SEI {HANDLERS}"));
    cpu.flags.interrupt = true;
    cpu.step(&mut board);
    assert!(!cpu.irq(&mut board));
    cpu.step(&mut board);
    assert!(cpu.irq(&mut board));
    assert!(!cpu.irq(&mut board), "the handler is not interrupted again");
}

#[test]
fn a_trap_parks_the_cpu_until_a_native_routine_returns() {
    let (mut cpu, mut board) =
        load("JSR $E000 \n *=$E000 \n .TRAP 7 \n *=$FFFE \n .WORD *+2-$FF00 \n *=$100 \n RTI");
    let trap = Some(Trap { address: 0xE000, opcode: 0x02 });
    assert_eq!([cpu.step(&mut board), cpu.step(&mut board)], [None, trap]);
    assert!(cpu.irq(&mut board));
    assert_eq!([cpu.step(&mut board), cpu.step(&mut board)], [None, trap]);
    cpu.rts(&board.ram);
    assert_eq!((cpu.pc, cpu.s), (0x0203, 0xFF));
}

#[test]
fn a_native_call_returns_where_it_was_told() {
    let (mut cpu, mut board) = load("RTS");
    cpu.jsr(&mut board.ram, 0x0200, 0xA123);
    cpu.step(&mut board);
    assert_eq!((cpu.pc, cpu.s), (0xA123, 0xFF));
}
