//! Makes a WebAssembly module compress better, without changing what it does.

use std::cmp::Reverse;

use anyhow::Result;
use walrus::ir::{Instr, InstrSeq, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, FunctionInfo, Module, ModuleConfig};

/// So many functions have an index of one byte.
const SHORT_INDICES: usize = 128;

/// Takes a module that has its functions' names, and gives one that has not.
pub fn shrink(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false).function_order(order);
    let mut module = config.parse(wasm)?;
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut TrapAtOnce, function, entry);
    }
    walrus::passes::gc::run(&mut module);
    blank_panic_locations(&mut module);
    Ok(module.emit_wasm())
}

/// The most called functions come first. The rest go by name, which puts the instances of a generic function
/// side by side, within reach of gzip's window.
fn order(module: &Module, functions: &mut [FunctionInfo]) {
    functions.sort_by_key(|function| Reverse(function.uses()));
    let short = SHORT_INDICES.saturating_sub(module.imports.iter().count()).min(functions.len());
    functions[short..].sort_by_key(|function| &module.funcs.get(function.id()).name);
}

/// Drops the straight-line code before a trap. A panic words a message that nothing shows and then traps, and
/// the page throws away an instance that has trapped, so only the trap can be observed.
struct TrapAtOnce;

impl VisitorMut for TrapAtOnce {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        let Some(trap) = sequence.iter().position(|(instr, _)| instr.is_unreachable()) else { return };
        let branch = sequence[..trap].iter().rposition(|(instr, _)| may_branch(instr));
        sequence.drain(branch.map_or(0, |branch| branch + 1)..trap);
    }
}

fn may_branch(instr: &Instr) -> bool {
    matches!(instr, Instr::Block(_) | Instr::Loop(_) | Instr::IfElse(_) | Instr::BrIf(_))
        || instr.following_instructions_are_unreachable()
}

/// Zeroes each `core::panic::Location` in the data: the address and length of a Rust file's name, a line and a column.
/// The names go too. Only the messages of panics read any of them.
fn blank_panic_locations(module: &mut Module) {
    for id in Vec::from_iter(module.data.iter().map(walrus::Data::id)) {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = data.kind {
            blank_locations(&mut data.value, start as usize);
        }
    }
}

/// `start` is the address of the `segment`.
fn blank_locations(segment: &mut [u8], start: usize) {
    const WORD: usize = 4;
    let file_name = |segment: &[u8], at: usize| {
        let words = segment.get(at..)?.as_chunks::<WORD>().0.first_chunk::<4>()?;
        let [name, length, line, column] = words.map(|word| u32::from_le_bytes(word) as usize);
        let first = name.checked_sub(start)?;
        let name = str::from_utf8(segment.get(first..)?.get(..length)?).ok()?;
        let is_place = (1..100_000).contains(&line) && (1..1000).contains(&column);
        (is_place && name.contains(['/', '\\']) && name.ends_with(".rs")).then_some(first..first + length)
    };
    let mut names = Vec::new();
    for at in (start.next_multiple_of(WORD) - start..segment.len()).step_by(WORD) {
        if let Some(name) = file_name(segment, at) {
            segment[at..at + 4 * WORD].fill(0);
            names.push(name);
        }
    }
    names.into_iter().for_each(|name| segment[name].fill(0));
}

#[cfg(test)]
mod tests {
    use walrus::{FunctionBuilder, ValType};

    use super::*;

    #[test]
    fn a_location_is_blanked_and_another_string_with_numbers_is_not() {
        let words = [64_u32, 8, 12, 5, 72, 4, 12, 5].map(u32::to_le_bytes);
        let mut segment = [b"src/a.rsGOTO", words.as_flattened()].concat();
        let wanted = [&[0; 8], &segment[8..12], &[0; 16], &segment[28..]].concat();
        blank_locations(&mut segment, 64);
        assert_eq!(segment, wanted);
    }

    #[test]
    fn a_check_keeps_its_branch_and_its_trap_and_loses_its_message() {
        let mut module = Module::default();
        let panic = FunctionBuilder::new(&mut module.types, &[ValType::I32], &[]);
        let panic = panic.finish(vec![module.locals.add(ValType::I32)], &mut module.funcs);
        let is_fine = module.locals.add(ValType::I32);
        let mut check = FunctionBuilder::new(&mut module.types, &[ValType::I32], &[]);
        let body = check.func_body_id();
        check.func_body().local_get(is_fine).br_if(body).i32_const(7).call(panic).unreachable();
        let check = check.finish(vec![is_fine], &mut module.funcs);
        module.exports.add("check", check);

        let shrunk = Module::from_buffer(&shrink(&module.emit_wasm()).unwrap()).unwrap();
        let [(_, check)] = Vec::from_iter(shrunk.funcs.iter_local())[..] else { panic!("the callee stayed") };
        let left = Vec::from_iter(check.block(check.entry_block()).iter().map(|(instr, _)| instr));
        assert!(matches!(left[..], [Instr::LocalGet(_), Instr::BrIf(_), Instr::Unreachable(_)]), "{left:?}");
    }
}
