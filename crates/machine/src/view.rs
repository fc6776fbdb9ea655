//! The look inside a machine: what can be asked for, and the table that answers.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Variables,
    /// Open subroutines, loops and blocks, innermost first.
    Stack,
    /// The processor's registers.
    Registers,
    /// The instructions about to run, while machine code runs.
    Disassembly,
    /// Machine code that the program holds in DATA or strings.
    EmbeddedCode,
    DisplayList,
}

impl View {
    pub const ALL: [Self; 6] = [
        Self::DisplayList,
        Self::Variables,
        Self::Stack,
        Self::Registers,
        Self::Disassembly,
        Self::EmbeddedCode,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Variables => "Variables",
            Self::Stack => "Stack",
            Self::Registers => "Registers",
            Self::Disassembly => "Disassembly",
            Self::EmbeddedCode => "Machine code in the program",
            Self::DisplayList => "Display list",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Table {
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
    /// What is wrong with the thing shown.
    pub warnings: Vec<String>,
}

impl Table {
    pub fn new<const N: usize>(
        columns: &'static [&'static str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        Self { columns, rows: rows.into_iter().map(Vec::from).collect(), warnings: Vec::new() }
    }

    /// The cell for an array: its first values, and an ellipsis if there are more.
    pub fn elements(mut values: impl Iterator<Item = String>) -> String {
        const SHOWN: usize = 16;
        let mut shown: Vec<String> = values.by_ref().take(SHOWN).collect();
        shown.extend(values.next().map(|_| "…".to_owned()));
        shown.join(", ")
    }

    /// The headings and then each row, in aligned columns.
    pub fn lines(&self) -> Vec<String> {
        const WIDEST: usize = 40;
        let headings: Vec<String> = self.columns.iter().map(ToString::to_string).collect();
        let rows = || std::iter::once(&headings).chain(&self.rows);
        let width =
            |column| rows().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max();
        let widths: Vec<usize> =
            (0..headings.len()).map(|column| width(column).unwrap_or(0).min(WIDEST)).collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  "));
            cells.collect::<String>().trim_end().to_owned()
        };
        rows().map(line).collect()
    }
}
