//! The block and line graphics of Commodore and Atari, on a cell of any size.

use super::dots::Pattern;

/// Filled rectangles, in eighths of the cell: left, top, right and bottom.
const BLOCKS: [(char, &[[u8; 4]]); 24] = [
    ('▏', &[[0, 0, 1, 8]]),
    ('▎', &[[0, 0, 2, 8]]),
    ('▍', &[[0, 0, 3, 8]]),
    ('▌', &[[0, 0, 4, 8]]),
    ('▕', &[[7, 0, 8, 8]]),
    ('🮇', &[[6, 0, 8, 8]]),
    ('🮈', &[[5, 0, 8, 8]]),
    ('▔', &[[0, 0, 8, 1]]),
    ('🮂', &[[0, 0, 8, 2]]),
    ('🮃', &[[0, 0, 8, 3]]),
    ('▁', &[[0, 7, 8, 8]]),
    ('▂', &[[0, 6, 8, 8]]),
    ('▃', &[[0, 5, 8, 8]]),
    ('▄', &[[0, 4, 8, 8]]),
    ('▘', &[[0, 0, 4, 4]]),
    ('▝', &[[4, 0, 8, 4]]),
    ('▖', &[[0, 4, 4, 8]]),
    ('▗', &[[4, 4, 8, 8]]),
    ('▚', &[[0, 0, 4, 4], [4, 4, 8, 8]]),
    ('🭼', &[[0, 0, 1, 8], [0, 7, 8, 8]]),
    ('🭽', &[[0, 0, 1, 8], [0, 0, 8, 1]]),
    ('🭾', &[[7, 0, 8, 8], [0, 0, 8, 1]]),
    ('🭿', &[[7, 0, 8, 8], [0, 7, 8, 8]]),
    (' ', &[]),
];

/// The box characters that have an arm to the left, the right, the top and the bottom.
const ARMS: [&str; 4] = ["─┼┤┬┴┐┘╮╯", "─┼├┬┴┌└╭╰", "│┼├┤┴└┘╰╯", "│┼├┤┬┌┐╭╮"];

/// The dots of a graphic, if `character` is one. A bold font draws its lines two dots thick.
pub fn pattern(character: char, columns: i32, rows: i32, is_bold: bool) -> Option<Pattern> {
    let cell = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
    let filled =
        |has_ink: &dyn Fn(i32, i32) -> bool| Some(cell.clone().filter(|&(x, y)| has_ink(x, y)).collect());
    let eighth = |count: u8, of: i32| (i32::from(count) * of + if count < 5 { 3 } else { 4 }) / 8;
    let on = |at: i32, line: i32| at == line || is_bold && at == line + 1;
    let (middle, centre) = ((rows - 1) / 2, (columns - 1) / 2);
    // How far right of the diagonal from the top left corner a dot is.
    let beyond = |x: i32, y: i32| x as f32 - (y * (columns - 1)) as f32 / (rows - 1) as f32;
    let diagonal = |x: i32, y: i32| beyond(x, y).abs() <= if is_bold { 1.0 } else { 0.5 };
    let chequer = |x: i32, y: i32| (x >> u8::from(is_bold) ^ y >> u8::from(is_bold)) & 1 == 0;
    let mirrored = |x: i32| columns - 1 - x;

    if let Some((_, blocks)) = BLOCKS.iter().find(|block| block.0 == character) {
        let grow = i32::from(is_bold && blocks.len() == 2 && character != '▚');
        let within = |at: i32, from: u8, to: u8, of: i32| {
            (eighth(from, of) - grow..eighth(to, of) + grow).contains(&at)
        };
        return filled(&|x, y| {
            blocks.iter().any(|b| within(x, b[0], b[2], columns) && within(y, b[1], b[3], rows))
        });
    }
    let [left, right, up, down] = ARMS.map(|has_arm| has_arm.contains(character));
    if left || right || up || down {
        let is_round = "╭╮╰╯".contains(character);
        return filled(&|x, y| {
            let across = on(y, middle) && (left && x < centre || right && x > centre);
            let upright = on(x, centre) && (up && y < middle || down && y > middle);
            across || upright || !is_round && on(x, centre) && on(y, middle)
        });
    }
    let shift = i32::from(is_bold);
    match character {
        '🭶' | '🭷' => filled(&|_, y| on(y, 1 + i32::from(character == '🭷'))),
        '🭺' | '🭻' => filled(&|_, y| on(y, rows - 2 - shift - i32::from(character == '🭺'))),
        '🭰' | '🭱' => filled(&|x, _| on(x, (centre - 1 - i32::from(character == '🭰')).max(0))),
        '🭴' | '🭵' => filled(&|x, _| on(x, columns - 2 - shift - i32::from(character == '🭴'))),
        '╲' => filled(&diagonal),
        '╱' => filled(&|x, y| diagonal(mirrored(x), y)),
        '╳' => filled(&|x, y| diagonal(x, y) || diagonal(mirrored(x), y)),
        '◥' | '◣' => filled(&|x, y| (beyond(x, y) > -0.3) == (character == '◥')),
        '◤' | '◢' => filled(&|x, y| (beyond(mirrored(x), y) > -0.3) == (character == '◤')),
        '▒' => filled(&chequer),
        '🮌' => filled(&|x, y| chequer(x, y) && x < columns / 2),
        '🮏' => filled(&|x, y| chequer(x, y) && y >= rows / 2),
        _ => None,
    }
}
