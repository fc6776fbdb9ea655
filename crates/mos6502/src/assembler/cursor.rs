//! A place in one line of source. It is `Copy`: to try a reading, work on a copy and keep it if it fits.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    line: &'a str,
    /// The offset in bytes.
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str) -> Self {
        Cursor { line, at: 0 }
    }

    pub fn starting_at(line: &'a str, at: usize) -> Self {
        Cursor { line, at }
    }

    pub fn rest(&self) -> &'a str {
        &self.line[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn take(&mut self) -> Option<char> {
        self.peek().inspect(|taken| self.at += taken.len_utf8())
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Skips white space and says whether there was any.
    pub fn skip_spaces(&mut self) -> bool {
        let end = self.after_spaces();
        std::mem::replace(&mut self.at, end) < end
    }

    /// Where the white space from here ends. Mostly there is none, or one blank.
    #[inline]
    fn after_spaces(&self) -> usize {
        match self.line.as_bytes()[self.at..] {
            [b'!'..=b'~', ..] => self.at,
            [b' ', b'!'..=b'~', ..] => self.at + 1,
            _ => self.line.len() - self.rest().trim_start().len(),
        }
    }

    /// Takes `text`, in either case, if it comes next after any spaces.
    #[inline]
    pub fn eat(&mut self, text: &str) -> bool {
        let start = self.after_spaces();
        let next = self.line.as_bytes().get(start..start + text.len());
        let found = next.is_some_and(|next| next.eq_ignore_ascii_case(text.as_bytes()));
        if found {
            self.at = start + text.len();
        }
        found
    }

    /// Takes `name` if it is the whole of the next word.
    pub fn eat_name(&mut self, name: &str) -> bool {
        let mut ahead = *self;
        let found = ahead.eat(name) && !ahead.peek().is_some_and(continues_name);
        if found {
            *self = ahead;
        }
        found
    }

    /// Takes a label, a mnemonic or a directive, after any spaces, and returns it in upper case.
    pub fn name(&mut self) -> Option<String> {
        self.written_name().map(str::to_ascii_uppercase)
    }

    /// The same as it is written.
    pub fn written_name(&mut self) -> Option<&'a str> {
        let mut ahead = *self;
        ahead.skip_spaces();
        let start = ahead.at;
        let first = ahead.take()?;
        let tail = ahead.take_while(continues_name);
        let is_marked = matches!(first, '.' | '!' | '?' | '@' | ':' | ']') && !tail.is_empty();
        (first.is_ascii_alphabetic() || first == '_' || is_marked).then(|| {
            *self = ahead;
            &self.line[start..self.at]
        })
    }

    /// Whether only spaces or a comment are left.
    pub fn at_line_end(&self) -> bool {
        matches!(self.line.as_bytes().get(self.after_spaces()), None | Some(b';'))
    }

    /// Whether the line ends here, or a colon brings another statement.
    pub fn at_statement_end(&self) -> bool {
        let next = self.after_spaces();
        let is_local_label = |after_colon: &str| next > self.at && after_colon.starts_with(continues_name);
        self.at_line_end() || self.line[next..].strip_prefix(':').is_some_and(|after| !is_local_label(after))
    }

    /// Whether a field may end here.
    pub fn at_gap(&self) -> bool {
        self.peek().is_none_or(|c| c.is_whitespace() || c == ';' || c == ':')
    }
}

pub(crate) fn continues_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}
