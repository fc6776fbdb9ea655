//! Ten million passes of a counting loop, and of loops over a list, a short string and a long one.

use typein_machine::testing::{Desk, bench};
use typein_ti8x::TI83;

const LOOP: &str = "0→S\nFor(I,1,10000000)\nS+I→S\nEnd";
const LISTS: &str = "100→dim(ʟA)\nFor(J,1,100000)\nFor(I,1,100)\nʟA(I)+I→ʟA(I)\nEnd\nEnd";

/// Turns a string round by one token a pass.
fn strings(length: usize) -> String {
    let (text, rest) = ("ABCDEFGHIJ".repeat(length / 10), length - 1);
    format!("\"{text}\"→Str1\nFor(I,1,10000000)\nsub(Str1,2,{rest})+sub(Str1,1,1)→Str1\nlength(Str1)→L\nEnd")
}

fn main() {
    let (short, long) = (strings(10), strings(100));
    for (name, listing) in
        [("loop", LOOP), ("lists", LISTS), ("short string", &short), ("long string", &long)]
    {
        bench(name, Desk::new(&TI83, listing), 1e6);
    }
}
