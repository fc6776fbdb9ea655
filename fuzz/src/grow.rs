//! Random legal lines of any dialect, with no grammar of their own.
//!
//! A dialect's parser says whether a text can still become a line. So a line is grown a random word at a time,
//! and a word that kills it is taken back. Or it is filled in from a pattern, and kept if the parser takes it.
//! One vocabulary serves all, as each dialect refuses the others' words.

use typein_machine::{Dialect, Fit, Shape};

use crate::{Dice, finds};

/// The edges of screens, bytes, words and floats.
const NUMBERS: &str = "0|1|2|3|4|5|7|8|9|12|15|16|24|25|28|32|39|40|62|63|64|80|94|96|99|127|128|143|159|191|192|\
    254|255|256|264|319|320|999|1000|32767|32768|65535|65536|-1|-2|-128|-32768|⁻1|⁻9|.5|.001|1.5|1E9|1E-9|1E38|\
    1E-38|9E97|1E-98|9.99999999999999E127|1E-128|1ᴇ12|9ᴇ99|⁻9ᴇ99|1ᴇ⁻99|𝑖|π";
const NAMES: &str = "A|B|I|X|Y|A$|B$|A%|A(|B$(|A(1)|FNA(|F(|TI$|TI|ST|DS$|θ|𝑛|Ans|Str1|Str2|L₁|L₂|L₁(|ʟA|[A]|[B]|\
    [A](|Y₁|Y₂|r₁|X₁ᴛ|Y₁ᴛ|u|u(|Pic1|GDB1|Xmin|Xmax|Ymin|Ymax|Xscl|Yscl|ΔX|Xres|Tstep|θstep|𝑛Max|𝑛Min|TblStart|ΔTbl|\
    I%|PV|PMT|P/Y|prgmPROG|prgmPART|{1,2,3}|{0}|{4,⁻5,9ᴇ99}|{2,2}|[[1,2][3,4]]|[[0]]|[[1,2,3]]";
const SIGNS: &str =
    ",|,|,|,|,|,|(|(|)|)|)|=|=|;|:|::|#|+|-|*|/|^|<|>|<>|&|→|→|≠|²|⁻¹|!|{|}|[|]|ᵀ|°|'|$|%|,X|),Y";
/// Texts that mean something to a device, a format or a function.
const TEXTS: &str = "|A|HELLO|1E5|-1.5|X²|2X+1|expr(Str1)|Y₁|FFFFFFFFFFFFFFFF|###.##^^^^|235959|\
    {CLR}|{HOME}{30 DOWN}|{90 RIGHT}|{9 INST}|{9 DEL}|{UP}{LEFT}|{CLEAR}|{255 SPACES}|{$9b}|{$9d}{$9c}|{$fe}{$ff}|\
    DSK1.A|DSK1.PART|DSK1.|CS1|RS232|PIO|SPEECH|D:A|D:PART|D:*.*|D:A,B|E:|S:|K:|C:|P:|\
    PART|*|$|#|A,S,W|A,S,R|A,S,A|@0:A,P,W|A,L,{$20}|S0:A|R0:B=A|C0:B=A,A|N0:A,B|P{$02}{$ff}{$01}{$01}|\
    U1 2 0 18 1|U2 2 0 1 0|B-P 2 255|B-A 0 1 0|B-F 0 18 0|M-R{$00}{$ff}|I|V";
/// Statements that chance would seldom spell. `@` is an address, `!` that of the input's machine code, `~` a
/// number and `?` a text.
const OPENINGS: &str = "POKE @,~|POKE @,~|POKE @,~:POKE @,~|FOR I=0 TO ~:POKE @+I,~:NEXT I|PRINT PEEK(@)|\
    SYS @|SYS !|A=USR(!)|A=USR(@)|A=USR(@,~,~)|CALL INIT::CALL LOAD(@,~,~)|CALL PEEK(@,A,B)|\
    DIM C$(~),C(~)|DIM D(~,~)|A$=?|FOR I=~ TO ~|NEXT I|TRAP ~|ON ERROR ~|SUB F(A)|CALL F(A)|SUBEND|\
    OPEN 1,8,2,?|OPEN 2,8,15,?|OPEN 1,1,1|PRINT#1,?|PRINT#2,?|OPEN 2,8,15,?:INPUT#2,A$|\
    OPEN #1,8,0,\"D:A\":PRINT #1;?:CLOSE #1|OPEN #1,12,0,?|XIO 3~,#1,~,~,?|XIO 18,#6,0,0,\"S:\"|\
    GRAPHICS ~:PLOT ~,~:DRAWTO ~,~|OPEN #1:\"DSK1.A\"|OPEN #1:\"DSK1.A\",RELATIVE,INTERNAL,FIXED ~|\
    REPEAT:UNTIL ~|WHILE ~:WEND|DO:EXIT:LOOP|IF ~:ELSE:ENDIF|PROC A|EXEC A|MOVE @,@,~|GRAPHICS ~:PAINT ~,~|\
    PRINT #1:~,?|PRINT #1,REC ~:~|RESTORE #1|INPUT #1:A,A$|PRINT USING ?:~|RUN ?|\
    CALL SPRITE(#1,65,2,9,9,~,~,#2,66,3,~,~)|?→Str1|?→Y₁|{~,~,~}→L₁|{~,~,~}→L₂|[[~,~][~,~]]→[A]|\
    ~→dim(L₁)|~→A|~→rand|For(I,~,~)|End|DispGraph|Param:\"T\"→X₁ᴛ:\"T²\"→Y₁ᴛ:~→Tstep|Polar:\"θ\"→r₁|\
    Seq:\"u(𝑛-1)+𝑛\"→u:{~}→u(𝑛Min)|~→Xmin:~→Xmax|~→Xscl|~→Ymax";
/// What suits a parameter whose name in a keyword's syntax has one of these in it.
const PARAMETERS: [(&str, &str); 8] = [
    ("$|string|text|prompt|name|title|format|pattern|word", "A$|Str1|\"DSK1.A\"|\"D:A\"|\"X²\"|\"##.#\""),
    ("file|channel", "1|1|2|6|8|\"D:A\"|\"D:PART\"|\"PART\""),
    ("list|frequencies|flows|counts|bounds|observed|expected", "L₁|L₂|{1,2}|[A]"),
    ("matrix", "[A]|[B]"),
    ("formula|expression", "X²-2|1/X|Y₁|X"),
    ("variable|status", "X|A|A$|L₁"),
    ("equation", "Y₁|Y₂"),
    ("chance|area|level|tolerance", ".5|.05|1|0"),
];

/// Lines are numbered in tens up to this many, so that jumps often land.
const LINES: usize = 12;

/// A line of a program, with its number if the dialect has them.
pub fn line(dialect: &dyn Dialect, dice: &mut Dice) -> String {
    let number = match dialect.lexicon().shape {
        Shape::Numbered { .. } => format!("{} ", line_number(dice)),
        Shape::Unnumbered => String::new(),
    };
    if !dice.one_in(3) {
        let statement = if dice.one_in(2) { opening } else { from_syntax };
        let mut lines = (0..12).map(|_| number.clone() + &statement(dialect, dice));
        if let Some(line) = lines.find(|line| fit(dialect, line) == Fit::Whole) {
            return if dice.one_in(6) { finish(dialect, line, dice) } else { line };
        }
    }
    let mut starts = (0..20).map(|_| number.clone() + keyword(dialect, dice));
    let start = starts.find(|start| !matches!(fit(dialect, start), Fit::Dead { .. }));
    finish(dialect, start.filter(|_| !dice.one_in(4)).unwrap_or(number), dice)
}

/// Adds words to `line` until it is whole. If that takes too long, the line is left as it is.
pub fn finish(dialect: &dyn Dialect, mut line: String, dice: &mut Dice) -> String {
    const TRIES: usize = 100;
    let (mut whole, mut after_value) = (None, false);
    let leisure = dice.below(TRIES / 4);
    for tried in 0..TRIES {
        // Two values in a row would run together into one.
        let is_value = !after_value && !dice.one_in(4);
        let word = match dice.below(6) {
            _ if is_value => &value(dialect, dice),
            0 | 1 => keyword(dialect, dice),
            2 | 3 if tried > leisure => ")",
            _ => dice.word(SIGNS),
        };
        let blank = if dialect.lexicon().crunched || line.ends_with(' ') { "" } else { " " };
        let longer = [&line, blank, word].concat();
        match fit(dialect, &longer) {
            Fit::Dead { .. } => continue,
            Fit::Whole => whole = Some(longer.len()),
            Fit::Prefix => {}
        }
        (line, after_value) = (longer, is_value && !word.ends_with('(') || word == ")");
        if tried > leisure && whole.is_some() {
            break;
        }
    }
    line.truncate(whole.unwrap_or(line.len()));
    line
}

pub fn word(dialect: &dyn Dialect, dice: &mut Dice) -> String {
    match dice.below(3) {
        0 => keyword(dialect, dice).into(),
        1 => dice.word(SIGNS).into(),
        _ => value(dialect, dice),
    }
}

fn value(dialect: &dyn Dialect, dice: &mut Dice) -> String {
    match dice.below(8) {
        0..4 => number(dialect, dice),
        4..7 => dice.word(NAMES).into(),
        _ => text(dice),
    }
}

pub fn number(dialect: &dyn Dialect, dice: &mut Dice) -> String {
    match dice.below(10) {
        0 => line_number(dice).to_string(),
        1 => dice.below(256).to_string(),
        2 => address(dialect, dice).to_string(),
        3..6 => dice.below(9).to_string(),
        _ => dice.word(NUMBERS).into(),
    }
}

/// Mostly a place that the machine's memory map knows: a chip's register, a vector or a pointer of BASIC's.
pub fn address(dialect: &dyn Dialect, dice: &mut Dice) -> u16 {
    let known = dialect.lexicon().addresses;
    match dice.below(10) {
        0 => dice.below(0x1_0000) as u16,
        1 => dice.below(0x400) as u16,
        2 => dice.below(0x100) as u16,
        _ if known.is_empty() => dice.below(0x100) as u16,
        _ => {
            let place = dice.pick(known);
            place.first + dice.below(usize::from(place.last - place.first) + 1) as u16
        }
    }
}

fn opening(dialect: &dyn Dialect, dice: &mut Dice) -> String {
    let pattern = dice.word(OPENINGS);
    let fill = |character| match character {
        '@' => address(dialect, dice).to_string(),
        '!' => crate::machine::CODE.to_string(),
        '~' if pattern.contains('@') => dice.below(256).to_string(),
        '~' => number(dialect, dice),
        '?' => text(dice),
        other => other.into(),
    };
    pattern.chars().map(fill).collect()
}

/// A keyword as its help shows it, such as `CALL HCHAR(row,column,code[,count])`, with values for the names.
fn from_syntax(dialect: &dyn Dialect, dice: &mut Dice) -> String {
    let keywords = &dialect.lexicon().keywords;
    let Some(keyword) = keywords.get(dice.below(keywords.len().max(1))) else { return String::new() };
    let (before, after) = keyword.syntax.split_once(keyword.name).unwrap_or(("", keyword.syntax));
    let mut after = after.split(", (").next().unwrap_or_default().replace('…', "");
    while let Some(open) = after.rfind('[')
        && let Some(length) = after[open..].find(']')
    {
        let optional = if dice.one_in(2) { after[open + 1..open + length].to_owned() } else { String::new() };
        after.replace_range(open..=open + length, &optional);
    }
    let user = dice.word("|||PRINT |A=").to_owned();
    user + &with_values(before, dialect, dice) + keyword.name + &with_values(&after, dialect, dice)
}

fn with_values(mut syntax: &str, dialect: &dyn Dialect, dice: &mut Dice) -> String {
    let is_in_name = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '$';
    let mut filled = String::new();
    while let Some(start) = syntax.find(|c: char| c.is_ascii_lowercase()) {
        let rest = syntax[start..].trim_start_matches(is_in_name);
        let name = &syntax[start..syntax.len() - rest.len()];
        filled += &syntax[..start];
        filled += &match PARAMETERS.iter().find(|(names, _)| names.split('|').any(|part| name.contains(part)))
        {
            _ if dice.one_in(6) => value(dialect, dice),
            Some((_, values)) => dice.word(values).into(),
            None => dice.word("1|1|2|3|9|12|40|A").into(),
        };
        syntax = rest;
    }
    filled + syntax
}

fn keyword<'a>(dialect: &'a dyn Dialect, dice: &mut Dice) -> &'a str {
    let keywords = &dialect.lexicon().keywords;
    let Some(keyword) = keywords.get(dice.below(keywords.len().max(1))) else { return "" };
    // The syntax may have what belongs to the name but is not in it: CALL before it, or a blank after it.
    let start = if keyword.syntax.starts_with("CALL ") { "CALL ".len() } else { 0 };
    match keyword.syntax[start..].strip_prefix(keyword.name) {
        Some(rest) => &keyword.syntax[..start + keyword.name.len() + usize::from(rest.starts_with(' '))],
        None => keyword.name,
    }
}

fn text(dice: &mut Dice) -> String {
    format!("\"{}\"", dice.word(TEXTS))
}

fn line_number(dice: &mut Dice) -> usize {
    10 * (1 + dice.below(LINES))
}

/// The parser may have faults too, which count as finds.
pub fn fit(dialect: &dyn Dialect, line: &str) -> Fit {
    let mut fit = Fit::Dead { at: 0 };
    finds::attempt(line.as_bytes(), |_| fit = dialect.parse(line, None));
    fit
}
