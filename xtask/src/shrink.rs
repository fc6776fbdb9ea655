//! Makes a WebAssembly module compress better, without changing what it does.

use std::cmp::Reverse;

use anyhow::Result;
use walrus::ir::{Instr, InstrSeq, VisitorMut, dfs_pre_order_mut};
use walrus::{FunctionInfo, Module, ModuleConfig};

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

#[cfg(test)]
mod tests {
    use walrus::{FunctionBuilder, ValType};

    use super::*;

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
