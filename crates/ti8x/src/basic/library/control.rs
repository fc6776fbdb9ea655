//! The words that steer a program, which [`flow`](crate::basic::flow) carries out, and those that typein lacks.

use crate::basic::error::Lack;
use crate::basic::word::{Control, Word, control, lacking};

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    control(0xCE, "If ", "condition", 300, Control::If,
        "Runs the next statement, or the block after Then, only if the condition is not 0."),
    control(0xCF, "Then", "", 0, Control::Then, "Starts the block of an If."),
    control(0xD0, "Else", "", 200, Control::Else, "Starts what runs when the condition of an If is 0."),
    control(0xD1, "While ", "condition", 400, Control::While,
        "Repeats up to End for as long as the condition holds."),
    control(0xD2, "Repeat ", "condition", 400, Control::Repeat,
        "Repeats up to End until the condition holds, and at least once."),
    control(0xD3, "For(", "&variable,first,last[,step]", 800, Control::For,
        "Repeats up to End, counting the variable from first to last."),
    control(0xD4, "End", "", 200, Control::End, "Closes the innermost block."),
    control(0xD5, "Return", "", 500, Control::Return, "Leaves this program for the one that called it."),
    control(0xD6, "Lbl ", "label", 0, Control::Label, "Names a place with one or two letters or digits."),
    control(0xD7, "Goto ", "label", 500, Control::Goto, "Jumps to a label, leaving any open blocks open."),
    control(0xD9, "Stop", "", 0, Control::Stop, "Ends this program and all that called it."),
    control(0xDA, "IS>(", "&variable,limit", 800, Control::Increment,
        "Adds 1, and skips the next statement if the variable is then above the limit."),
    control(0xDB, "DS<(", "&variable,limit", 800, Control::Decrement,
        "Subtracts 1, and skips the next statement if the variable is then below the limit."),
    control(0xE6, "Menu(", "title,item,label[,…]", 60_000, Control::Menu,
        "Shows a menu and jumps to the label of the item chosen."),
    control(0x5F, "prgm", "name", 3000, Control::Call, "Runs another program and comes back."),
    control(0xBB54, "DelVar ", "variable", 0, Control::Delete, "Deletes a variable. No colon need follow."),

    lacking(0xBB6A, "Asm(", Lack::Assembly, "Runs Z80 code, which typein cannot."),
    lacking(0xBB6B, "AsmComp(", Lack::Assembly, "Packs Z80 code, which typein cannot."),
    lacking(0xBB6C, "AsmPrgm", Lack::Assembly, "Starts Z80 code in hexadecimal."),
    lacking(0xBB6D, "AsmCode", Lack::Assembly, "Starts packed Z80 code."),
    lacking(0xEF68, "Asm84CPrgm", Lack::Assembly, "Starts Z80 code in hexadecimal."),
    lacking(0xEF69, "Asm84CCode", Lack::Assembly, "Starts packed Z80 code."),
    lacking(0xEF7A, "Asm84CEPrgm", Lack::Assembly, "Starts eZ80 code in hexadecimal."),
    lacking(0xEF7B, "Asm84CECode", Lack::Assembly, "Starts packed eZ80 code."),
    lacking(0xEF11, "OpenLib(", Lack::Library, "Opens an application's library, which typein cannot."),
    lacking(0xEF12, "ExecLib ", Lack::Library, "Calls an application's library, which typein cannot."),
    lacking(0xEF66, "QuickPlot&Fit-EQ", Lack::QuickPlot, "Fits points placed by hand, which typein lacks."),
];
