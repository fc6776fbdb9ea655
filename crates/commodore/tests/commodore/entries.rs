//! The ROM's entry points on all three machines, against what the original ROMs do: see entries.txt.

use std::collections::BTreeMap;

use super::*;

/// The text with the machine's addresses for names, unless the machine lacks one of them.
fn addressed(text: &str, addresses: &BTreeMap<&str, Option<u16>>) -> Option<String> {
    let is_gap = |c: char| !c.is_ascii_uppercase();
    let word = |piece: &str| {
        let name = piece.trim_end_matches(is_gap);
        Some(match addresses.get(name) {
            Some(&address) => format!("{}{}", address?, &piece[name.len()..]),
            None => piece.to_owned(),
        })
    };
    text.split_inclusive(is_gap).map(word).collect()
}

#[test]
fn calls_by_address_do_as_on_the_original_roms() {
    let paragraphs = Vec::from_iter(include_str!("entries.txt").split("\n\n"));
    let mut faults = Vec::new();
    for (column, model) in ALL.into_iter().enumerate() {
        let rows = paragraphs[1].lines().map(|row| Vec::from_iter(row.split_whitespace()));
        let addresses = rows.map(|row| (row[0], u16::from_str_radix(row[1 + column], 16).ok())).collect();
        for case in &paragraphs[2..] {
            let (program, outcome) = case.split_once("\n=").unwrap();
            let (source, listing) = program.split_at(program.find("\n10 ").unwrap());
            let Some(source) = addressed(source, &addresses) else { continue };
            let parts = listing.split(['[', ']']).enumerate();
            let listing: String = parts
                .map(
                    |(index, part)| {
                        if index % 2 == 0 { part.into() } else { addressed(part, &addresses).unwrap() }
                    },
                )
                .collect();
            let mut desk = with_code(model, &source, &listing);
            let stop = desk.run(5.0);
            let [shown, wanted] =
                [&desk.screen().concat(), outcome].map(|text| String::from_iter(text.split_whitespace()));
            if shown != wanted || matches!(stop, Stop::Budget | Stop::Unsupported(_)) {
                faults.push(format!("{}: {case}\n{stop:?} {shown}", model.spec().id));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
