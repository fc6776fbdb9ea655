//! The Rugg/Feldman benchmarks, and work on strings, unseen.

use typein_machine::testing::{Desk, bench, rugg_feldman};
use typein_plain::PLAIN;

const PASSES: u32 = 10_000_000;
const STRINGS: &str = "\
10 FOR K=1 TO 1000000
20 A$=STR$(K)+\"ABC\":IF MID$(A$,2,1)=\"7\" THEN N=N+INSTR(A$,\"B\")
30 NEXT
";

fn main() {
    for number in 1..=8 {
        let desk = Desk::new(&PLAIN, &rugg_feldman(number, PASSES));
        bench(&format!("plain Rugg/Feldman {number}"), desk, 1e7);
    }
    bench("plain strings", Desk::new(&PLAIN, STRINGS), 1e7);
}
