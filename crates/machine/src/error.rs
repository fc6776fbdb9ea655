//! Why a file or a request was refused. What a *program* does wrong is a [`Fault`](crate::Fault).

pub type Result<T> = std::result::Result<T, Error>;

/// A short message for a person. The caller adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A file of the named format ends before its contents do.
    #[error("the {0} file is cut short")]
    Cut(&'static str),
    #[error("the {format} file is damaged: {cause}")]
    Damaged { format: &'static str, cause: String },
    /// A disk image holds a different file under the name of one that was to be added.
    #[error("the disk holds another file called {0}")]
    Taken(String),
    /// A request that cannot be met, with the reason.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    pub fn damaged(format: &'static str, cause: impl Into<String>) -> Self {
        Self::Damaged { format, cause: cause.into() }
    }

    pub fn refused(reason: impl Into<String>) -> Self {
        Self::Refused(reason.into())
    }
}
