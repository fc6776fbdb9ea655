//! Made-up rows of text: something like BASIC, calculator programs, dumps and prose, and plain noise.
//!
//! Names and numbers are random, and so is much else, so that the net learns shapes and little spelling.

use crate::alphabet::*;
use crate::chance::Chance;

const STATEMENTS: &str = "PRINT PRINT POKE POKE GOTO GOTO GOSUB GOSUB NEXT READ INPUT GET DIM RETURN END LET OPEN CLOSE SYS ON \
    RESTORE STOP CLS SOUND COLOR PLOT DRAWTO POSITION GRAPHICS SETCOLOR TRAP CALL DISPLAY ACCEPT RANDOMIZE WAIT DEF \
    LOCATE WHILE XIO PRINT# LOAD SAVE RUN ?";
const FUNCTIONS: &str = "PEEK INT RND CHR$ MID$ LEFT$ RIGHT$ STR$ VAL LEN ASC ABS SGN SQR TAB SPC SIN COS USR ADR \
    STICK SEG$ HCHAR VCHAR KEY JOYST EXP LOG FRE";
const OPERATORS: &str = "+ + - - * * / = = < > <> <= >= ^ ↑ AND OR & , , ;";
const CONTROL_NAMES: &str = "CLR DOWN UP LEFT RIGHT RGHT HOME RVS OFF SPACES CLEAR BLK WHT YEL";
const CALCULATOR_WORDS: &str = "Disp Output( If Then Else End For( While Repeat Lbl Goto getKey randInt( ClrHome \
    Input Pause Text( Line( Pxl-On( sub( dim( int( not( and or Ans prgm Str1 Menu( Xmin L₁ L₂ L₃ L₄ L₅ L₆";
const MNEMONICS: &str = "LDA STA LDX LDY JSR JMP BNE BEQ CMP INX DEY RTS ADC SBC AND ORA EOR .BYTE";
const SHORT_WORDS: &str = "the of and to a in is it you that for on with as this if will line be or all I";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Genre {
    Basic,
    Commodore,
    Atari,
    Calculator,
    Dump,
    Prose,
    Noise,
}

pub struct Writer<'a> {
    chance: &'a mut Chance,
    words: &'a [String],
    genre: Genre,
    /// What stands around a keyword.
    blank: &'static str,
    text: String,
}

impl<'a> Writer<'a> {
    /// At least `length` characters.
    pub fn row(genre: Genre, length: usize, words: &'a [String], chance: &'a mut Chance) -> Vec<char> {
        let blank = if chance.odds(0.5) { " " } else { "" };
        let is_small = genre != Genre::Calculator && chance.odds(0.05);
        let mut writer = Self { chance, words, genre, blank, text: String::new() };
        if genre != Genre::Prose && writer.chance.odds(0.35) {
            writer.number();
            writer.put(" ");
        }
        while writer.text.chars().count() < length {
            writer.phrase();
        }
        writer.text.chars().map(|c| if is_small { c.to_ascii_lowercase() } else { c }).collect()
    }

    fn phrase(&mut self) {
        match self.genre {
            Genre::Commodore | Genre::Atari if self.chance.odds(0.85) => {
                self.some("PRINT ; $= : +");
                self.put("\"");
                (0..self.chance.count(1, 5)).for_each(|_| self.symbols());
                self.some("\" \"; \":");
            }
            Genre::Basic | Genre::Commodore | Genre::Atari => {
                self.statement();
                self.some(": : : : : ;: ::");
            }
            Genre::Calculator => {
                self.put(":");
                for _ in 0..self.chance.count(1, 3) {
                    self.some(CALCULATOR_WORDS);
                    self.put(self.blank);
                    self.operand(1);
                    self.letters(CALCULATOR, 1, 2);
                    self.some("→ , ) { } [ ] X Y");
                }
            }
            Genre::Dump if self.chance.odds(0.3) => {
                self.some(MNEMONICS);
                self.put(" ");
                self.some("#$ $ # ($");
                self.letters("0123456789ABCDEF", 2, 4);
                self.letters("    ,;)", 1, 3);
            }
            Genre::Dump => {
                self.letters("0123456789ABCDEF", 2, 2);
                self.put(if self.blank.is_empty() { "," } else { " " });
            }
            Genre::Prose => self.prose(),
            Genre::Noise => {
                let kinds =
                    [CAPITALS, CAPITALS, CAPITALS, DIGITS, DIGITS, SIGNS, SIGNS, SMALL, RARE_SIGNS, " "];
                let letters = *self.chance.pick(&kinds);
                self.letters(letters, 1, 2);
            }
        }
    }

    fn statement(&mut self) {
        match self.chance.below(12) {
            0 | 1 => {
                self.name();
                self.put("=");
                self.expression(2);
            }
            2 => {
                self.keyword("IF");
                self.expression(2);
                self.put(self.blank);
                self.keyword("THEN");
                self.number();
            }
            3 => {
                self.keyword("FOR");
                self.name();
                self.put("=");
                self.number();
                self.put(self.blank);
                self.keyword("TO TO TO STEP");
                self.operand(1);
            }
            4 | 5 => {
                self.keyword("DATA");
                for _ in 0..self.chance.count(2, 8) {
                    self.number();
                    self.put(",");
                }
            }
            7 if self.chance.odds(0.6) => {
                self.keyword("REM");
                self.run("****--==#.", 16);
                self.put(" ");
            }
            6 => {
                self.keyword("REM PRINT PRINT");
                self.string();
            }
            _ => {
                self.keyword(STATEMENTS);
                self.expression(2);
            }
        }
    }

    fn expression(&mut self, depth: usize) {
        self.operand(depth);
        while self.chance.odds(0.5) {
            self.some(OPERATORS);
            self.operand(depth);
        }
    }

    fn operand(&mut self, depth: usize) {
        match self.chance.below(if depth == 0 { 6 } else { 10 }) {
            0..3 => self.number(),
            3..6 => self.name(),
            6 => self.string(),
            kind => {
                match kind {
                    7 => self.some(FUNCTIONS),
                    8 => self.name(),
                    _ => {}
                }
                self.put("(");
                self.expression(depth - 1);
                self.put(")");
            }
        }
    }

    fn name(&mut self) {
        self.letters(CAPITALS, 1, 2);
        match self.chance.below(12) {
            0 | 1 => self.letters(DIGITS, 1, 1),
            2..5 => self.put("$"),
            5 => self.letters("%%%#!", 1, 1),
            _ => {}
        }
    }

    fn number(&mut self) {
        self.letters(DIGITS, 1, 3);
        match self.chance.below(14) {
            0..4 => self.put("0"),
            4 | 5 => self.letters(DIGITS, 1, 2),
            6 => {
                self.put(".");
                self.letters(DIGITS, 1, 2);
            }
            _ => {}
        }
    }

    fn string(&mut self) {
        self.put("\"");
        for _ in 0..self.chance.below(4) {
            match self.chance.below(9) {
                0 => self.run("**--==..#+_", 12),
                1 => self.run(" ", 6),
                2 => self.letters(".-= *", 2, 8),
                3 => {
                    let [open, close] = *self.chance.pick(&[["{", "}"], ["{", "}"], ["[", "]"], ["(", ")"]]);
                    self.put(open);
                    self.some(CONTROL_NAMES);
                    self.put(close);
                }
                kind => {
                    let start = self.text.len();
                    self.prose();
                    if kind > 4 {
                        self.text[start..].make_ascii_uppercase();
                    }
                }
            }
        }
        self.put("\"");
    }

    fn symbols(&mut self) {
        let start = self.text.len();
        let is_reversed = match (self.genre, self.chance.below(12)) {
            (_, 0) => return self.letters("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789     ", 1, 4),
            (Genre::Commodore, kind @ 1..9) => {
                self.run(
                    COMMODORE_CONTROLS[[0, 0, 0, 0, 0, 1, 1, 2][kind - 1]],
                    if kind < 3 { 7 } else { 1 },
                );
                true
            }
            (Genre::Commodore, kind) => {
                self.run(COMMODORE_GRAPHICS, if kind == 9 { 4 } else { 1 });
                false
            }
            (_, 1..7) => {
                let letters = *self.chance.pick(&[CAPITALS, CAPITALS, CAPITALS, SMALL, DIGITS, SIGNS, " "]);
                self.letters(letters, 1, 5);
                true
            }
            _ => {
                self.run(ATARI_GRAPHICS, 2);
                self.chance.odds(0.3)
            }
        };
        if is_reversed {
            let shapes = self.text.split_off(start);
            self.text.extend(shapes.chars().map(reverse));
        }
    }

    fn prose(&mut self) {
        let start = self.text.len();
        match self.chance.below(12) {
            0 => self.number(),
            1..6 => self.some(SHORT_WORDS),
            _ => self.text.push_str(self.chance.pick::<String>(self.words)),
        }
        match self.chance.below(16) {
            0 | 1 => self.text[start..=start].make_ascii_uppercase(),
            2 => self.text[start..].make_ascii_uppercase(),
            3 => self.some("'s 't ’s ’re ’ll"),
            _ => {}
        }
        if self.chance.odds(0.3) {
            self.letters(",,,,....:;?!-()/“”’–\"'àéèüö", 1, 1);
        }
        self.put(" ");
    }

    fn keyword(&mut self, words: &str) {
        self.some(words);
        self.put(self.blank);
    }

    fn some(&mut self, words: &str) {
        self.text.push_str(self.chance.word(words));
    }

    fn letters(&mut self, letters: &str, least: usize, most: usize) {
        (0..self.chance.count(least, most)).for_each(|_| self.text.push(self.chance.letter(letters)));
    }

    /// One of the letters, up to `most` times.
    fn run(&mut self, letters: &str, most: usize) {
        self.text.extend(std::iter::repeat_n(self.chance.letter(letters), self.chance.count(1, most)));
    }

    fn put(&mut self, text: &str) {
        self.text.push_str(text);
    }
}
