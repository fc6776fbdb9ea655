//! The dialects that typein lacks: what prose calls them, and the words that give them away.
//!
//! Repair could bend many a foreign line into a legal one. Naming the dialect instead tells the truth.

use typein_machine::{Dialect, Line};

use crate::case::is_legal;
use crate::cut::outside_strings;

#[derive(Debug, PartialEq, Eq)]
pub struct Foreign {
    pub name: &'static str,
    /// What prose calls it, or the machine that it runs on.
    pub mentions: &'static [&'static str],
    /// The words that start its statements, between blanks.
    statements: &'static str,
    /// Its other words that nobody would call a variable.
    functions: &'static str,
    /// Common words that tell it from other foreign dialects, though not from ours.
    habits: &'static str,
}

pub static BASICS: &[Foreign] = &[
    Foreign {
        name: "Applesoft BASIC",
        mentions: &["Apple", "Apple II", "Apple IIe", "Applesoft"],
        statements: "HOME HTAB VTAB HGR HGR2 HPLOT HCOLOR HLIN VLIN INVERSE NORMAL FLASH TEXT ONERR XDRAW \
                     HIMEM LOMEM PR# IN# NOTRACE",
        functions: "PDL SCRN",
        habits: "CALL COLOR=",
    },
    Foreign {
        name: "Sinclair BASIC",
        mentions: &["Spectrum", "ZX Spectrum", "Sinclair", "ZX81", "Timex"],
        statements: "BORDER PAPER INK BRIGHT BEEP CLS PAUSE CIRCLE DRAW FLASH OVER INVERSE UNPLOT SCROLL \
                     SLOW FAST",
        functions: "INKEY$ SCREEN$ ATTR",
        habits: "LET RANDOMIZE",
    },
    Foreign {
        name: "Simons' BASIC",
        mentions: &["Simons' BASIC"],
        statements: "HIRES MULTI COLOUR REC BLOCK PAINT CIRCLE ARC ANGL LINE PLOT TEXT CHAR CENTRE PAUSE \
                     EXEC PROC REPEAT UNTIL MOB MMOB RLOCMOB DESIGN NRM CSET FCHR FCOL FILL FETCH VOL WAVE \
                     ENVELOPE MUSIC",
        functions: "",
        habits: "SYS GET#",
    },
    Foreign {
        name: "Commodore BASIC 3.5 or 7.0",
        mentions: &["Commodore 128", "C128", "128", "Plus/4", "Commodore 16", "C16"],
        statements: "GRAPHIC SCNCLR GETKEY DO LOOP BOX CIRCLE PAINT DRAW CHAR SPRITE MOVSPR SPRSAV SSHAPE \
                     GSHAPE SLEEP TEMPO PLAY VOL ENVELOPE BANK FAST SLOW WINDOW BEND PUDEF BLOAD",
        functions: "RSPPOS RGR RDOT HEX$",
        habits: "SYS GET# DOPEN TI$",
    },
    Foreign {
        name: "BBC BASIC",
        mentions: &["BBC", "BBC Micro", "Acorn Electron"],
        statements: "MODE VDU GCOL COLOUR CLG CLS MOVE DRAW REPEAT UNTIL ENDPROC ENVELOPE LOCAL *FX",
        functions: "GET$ INKEY$ STRING$ ADVAL",
        habits: "PROC TIME",
    },
    Foreign {
        name: "TRS-80 BASIC",
        mentions: &["TRS-80", "Tandy", "Radio Shack", "Color Computer", "CoCo", "Dragon 32"],
        statements: "CLS PMODE PCLS PCLEAR PSET PRESET RESET DEFINT DEFSTR CLEAR LINE CIRCLE PAINT PLAY \
                     SCREEN PRINT@",
        functions: "INKEY$ STRING$ JOYSTK VARPTR",
        habits: "PRINT@ CLOAD",
    },
    Foreign {
        name: "MSX BASIC",
        mentions: &["MSX"],
        statements: "VPOKE SPRITE INTERVAL MAXFILES",
        functions: "VPEEK SPRITE$ BIN$",
        habits: "LOCATE COLOR",
    },
    Foreign {
        name: "an assembler's source kept in BASIC lines",
        mentions: &[],
        statements: "LDA LDX LDY STA STX STY JSR JMP RTS BNE BEQ BCC BCS BPL BMI CMP CPX CPY INX INY DEX \
                     DEY PHA PLA .OPT",
        functions: "",
        habits: "",
    },
    Foreign::named("Amiga BASIC", &["Amiga"]),
    Foreign::named("ST BASIC", &["Atari ST", "520ST"]),
    Foreign::named("Macintosh BASIC", &["Macintosh"]),
    Foreign::named("SmartBASIC", &["Coleco Adam", "Coleco"]),
];

/// The calculators' dialects. Each of their statements fills a row, and their functions stand anywhere in one.
pub static CALCULATORS: &[Foreign] = &[
    Foreign {
        statements: "Prgm EndPrgm EndFunc EndIf EndFor EndWhile EndLoop ClrIO EndTry",
        ..Foreign::named("TI-89 BASIC", &[])
    },
    Foreign {
        statements: "EffÉcr EffEcr EffDess EffDessin AxesNAff AxesAff FonctNAff AffGraph EffToutListes",
        functions: "EffListe codeTouch entAléat( nbrAléatEnt( NbrAléat partEnt( partDéc( arrondi( sous-Chaîne( \
                    longueur( Chaîne1 Chn1 Rép Texte( Ligne( Cercle( Pt-Aff( Pt-NAff( Pxl-Aff( Pxl-NAff( somme( \
                    Remplir( suite( pgcd( CouleurTexte(",
        ..Foreign::named("TI-BASIC with French tokens", &[])
    },
    Foreign {
        statements: "LimpPrinc LimpDib BorrDib",
        functions: "LimpLista entAleat( entAleatorio( Texto( Línea( Círculo( parteEnt( redondear( longitud(",
        ..Foreign::named("TI-BASIC with Spanish tokens", &[])
    },
];

/// A listing is foreign if foreign words explain one in this many of the lines that no dialect takes.
const EXPLAINED_SHARE: usize = 4;
/// A lone word has to be this long to be no accident.
const TELLING_LENGTH: usize = 3;

impl Foreign {
    /// One that is known only when the prose names it.
    const fn named(name: &'static str, mentions: &'static [&'static str]) -> Self {
        Self { name, mentions, statements: "", functions: "", habits: "" }
    }

    /// Whether a calculator's row has one of its words.
    pub(super) fn marks(&self, row: &str) -> bool {
        let has = |word: &str| outside_strings(row).any(|code| code.contains(word));
        self.statements.split_ascii_whitespace().any(|word| word == row)
            || self.functions.split_ascii_whitespace().any(has)
    }

    /// Its words in a line's code, which is in capitals.
    fn words_in<'a>(&'a self, code: &'a str) -> impl Iterator<Item = &'static str> + 'a {
        let statements: Vec<&str> =
            code.split(':').flat_map(|statement| statement.split("THEN")).map(str::trim_start).collect();
        let opens = move |word: &&str| statements.iter().any(|statement| is_opened_by(statement, word));
        let functions = self.functions.split_ascii_whitespace().filter(move |word| has_word(code, word));
        self.statements.split_ascii_whitespace().filter(opens).chain(functions)
    }
}

/// Whether the statement starts with the word, and is no assignment to a name that does.
fn is_opened_by(statement: &str, word: &str) -> bool {
    statement.strip_prefix(word).is_some_and(|rest| {
        let assigns = rest
            .trim_start_matches(|c: char| c.is_alphanumeric() || "$% ".contains(c))
            .starts_with(['=', '(']);
        let is_longer = rest.starts_with(|c: char| c.is_alphabetic() || c == '$');
        !is_longer
            && (!assigns || rest.starts_with(' ') && !rest.trim_start().starts_with('=') || word == "HCOLOR")
    })
}

fn has_word(text: &str, word: &str) -> bool {
    let stands_alone = |at: usize| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    text.contains(word) && text.match_indices(word).any(|(at, _)| stands_alone(at))
}

/// A line up to its remark or its data.
pub(super) fn statements(line: &str) -> &str {
    let free_text = ["REM", "rem", "DATA", "data"].into_iter().filter_map(|word| line.find(word)).min();
    &line[..free_text.unwrap_or(line.len())]
}

fn code(body: &str) -> String {
    outside_strings(statements(body)).collect::<Vec<_>>().join("\"").to_ascii_uppercase()
}

/// Whether a line's statements have a word of some foreign dialect.
pub(super) fn is_marked(body: &str) -> bool {
    let code = code(body);
    BASICS.iter().any(|foreign| foreign.words_in(&code).next().is_some())
}

/// The foreign BASICs that would explain why none of `ours` takes all these lines, each with its evidence.
pub fn basics(lines: &[Line], ours: &[&dyn Dialect]) -> Vec<(&'static Foreign, usize)> {
    let refused_by = |&dialect: &&dyn Dialect| {
        let refused = lines.iter().filter(|line| !is_legal(dialect, &format!("1 {}", line.body())));
        refused.map(|line| code(line.body())).collect::<Vec<_>>()
    };
    let refused = ours.iter().map(refused_by).min_by_key(Vec::len).unwrap_or_default();
    let is_ours = |word: &str| {
        ours.iter().any(|dialect| dialect.lexicon().keywords.iter().any(|keyword| keyword.name == word))
    };
    let weigh = |foreign: &'static Foreign| {
        let each = refused.iter().map(|code| foreign.words_in(code).collect::<Vec<_>>());
        let each: Vec<_> = each.filter(|words| !words.is_empty()).collect();
        let mut words = each.concat();
        words.sort_unstable();
        words.dedup();
        let is_telling = words.iter().any(|word| word.len() >= TELLING_LENGTH && !is_ours(word));
        let explains = each.len() * EXPLAINED_SHARE >= refused.len() || words.len() >= EXPLAINED_SHARE;
        let is_used = |word: &&str| lines.iter().any(|line| code(line.body()).contains(word));
        let habits = || foreign.habits.split_ascii_whitespace().filter(is_used).count();
        (is_telling && explains).then(|| (foreign, 2 * words.len() + habits()))
    };
    BASICS.iter().filter_map(weigh).collect()
}
