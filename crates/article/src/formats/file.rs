//! A file as it arrives: from a disk, from a server, or out of a container.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct File {
    /// Its path or its address. The text of a mail or of a word processor's document has none.
    pub name: String,
    pub bytes: Vec<u8>,
    /// What a server or a mail says that it is: `text/html; charset=utf-8`.
    pub content_type: Option<String>,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), content_type: None }
    }

    /// The content type without its parameters, in lower case.
    pub fn media_type(&self) -> Option<String> {
        Some(self.content_type.as_ref()?.split(';').next()?.trim().to_ascii_lowercase())
    }

    pub(crate) fn charset(&self) -> Option<&str> {
        let mut parameters = self.content_type.as_ref()?.split(';').filter_map(|part| part.split_once('='));
        let (_, value) = parameters.find(|(name, _)| name.trim().eq_ignore_ascii_case("charset"))?;
        Some(value.trim().trim_matches(['"', '\'']))
    }
}
