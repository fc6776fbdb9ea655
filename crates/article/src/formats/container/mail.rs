//! MIME: a mail, a mailbox of them, or a saved web archive (RFC 2557).

use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{Message, MessageParser, MessagePart, MimeHeaders, PartType};

use super::{Result, plain_text, unreadable};
use crate::File;

/// The subject, the body and the attachments of each message. A body that comes in two forms is taken as HTML, in
/// which no mail program has wrapped its lines.
pub(super) fn parts(file: &[u8]) -> Result<Vec<File>> {
    if !file.starts_with(b"From ") {
        return message(file);
    }
    let messages =
        MessageIterator::new(file).map_while(|mail| mail.ok()).map(|mail| message(mail.contents()));
    Ok(messages.collect::<Result<Vec<_>>>()?.concat())
}

fn message(mail: &[u8]) -> Result<Vec<File>> {
    let mail: Message =
        MessageParser::new().parse(mail).ok_or_else(|| unreadable("mail", "it has no header"))?;
    let subject = mail.subject().map(|subject| plain_text(format!("{subject}\n\n")));
    // The style sheets, frames and pictures of a saved page have an address, and no name.
    let is_named = |part: &&MessagePart| part.attachment_name().is_some() || !part.is_text();
    let parts = mail.html_bodies().filter(|part| part.is_text()).chain(mail.attachments().filter(is_named));
    Ok(subject.into_iter().chain(parts.map(file)).collect())
}

fn file(part: &MessagePart) -> File {
    let name = part.attachment_name().unwrap_or_default().to_owned();
    let parameter = |name| part.content_type().and_then(|content| content.attribute(name));
    let says = |name, value: &str| parameter(name).is_some_and(|said| said.eq_ignore_ascii_case(value));
    let file = match &part.body {
        PartType::Text(text) if says("format", "flowed") => plain_text(unflowed(text, says("delsp", "yes"))),
        PartType::Text(text) => plain_text(text.to_string()),
        PartType::Html(html) => {
            File { content_type: Some("text/html; charset=utf-8".into()), ..File::new("", html.as_bytes()) }
        }
        _ => File::new("", part.contents()),
    };
    File { name, ..file }
}

/// Undoes RFC 3676: a row that ends in a blank goes on, and one that starts with a blank was given it.
fn unflowed(text: &str, drops_blank: bool) -> String {
    let mut joined = String::new();
    for row in text.lines().map(|row| row.strip_prefix(' ').unwrap_or(row)) {
        match row.strip_suffix(' ').filter(|_| row != "-- " && !row.starts_with('>')) {
            Some(start) => joined += if drops_blank { start } else { row },
            None => joined.extend([row, "\n"]),
        }
    }
    joined
}
