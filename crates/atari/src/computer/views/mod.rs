//! A look inside a machine: the text on its screen, and the tables that `explain` and the debugger show.

mod code;
mod text;
mod variables;

pub use text::{letters, screen};
use typein_machine::{Table, View};

use crate::chips::display_list;
use crate::computer::Computer;

pub fn view(computer: &Computer, what: View) -> Option<Table> {
    let basic = Some(&computer.hardware.memory).filter(|_| computer.os.has_basic);
    match what {
        View::DisplayList => Some(display_list::table(&computer.frozen().0.hardware)),
        View::Variables => basic.map(variables::values),
        View::Stack => basic.map(variables::stack),
        View::EmbeddedCode => basic.map(code::embedded),
        View::Registers => Some(code::registers(computer)),
        View::Disassembly => code::upcoming(computer),
    }
}
