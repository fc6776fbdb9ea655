//! Nanoseconds for one pass of a counting loop, and of loops over a list, a short string and a long one.

use std::time::Instant;

use typein_machine::Stop;
use typein_machine::testing::Desk;
use typein_ti8x::TI83;

const PASSES: f64 = 5e6;

const LOOP: &str = "0→S\nFor(I,1,5000000)\nS+I→S\nEnd";
const LISTS: &str = "100→dim(ʟA)\nFor(J,1,50000)\nFor(I,1,100)\nʟA(I)+I→ʟA(I)\nEnd\nEnd";

/// Turns a string round by one token a pass.
fn strings(length: usize) -> String {
    let (text, rest) = ("ABCDEFGHIJ".repeat(length / 10), length - 1);
    format!("\"{text}\"→Str1\nFor(I,1,5000000)\nsub(Str1,2,{rest})+sub(Str1,1,1)→Str1\nlength(Str1)→L\nEnd")
}

fn main() {
    for (name, listing) in
        [("loop", LOOP), ("lists", LISTS), ("short string", &strings(10)), ("long string", &strings(100))]
    {
        let mut desk = Desk::new(&TI83, listing);
        let start = Instant::now();
        assert_eq!(desk.run(1e6), Stop::End);
        println!("{name:12} {:4.0} ns a pass", start.elapsed().as_secs_f64() * 1e9 / PASSES);
    }
}
