//! GTP's framing, which knows no game.

use std::fmt::Display;

use crate::sys::line::trimmed;

/// A line that asks for a reply.
#[derive(Debug, PartialEq, Eq)]
pub struct Request {
    /// The digits that the reply must repeat, if any.
    pub id: String,
    /// The command and its arguments, or `None` if they are not UTF-8.
    pub text: Option<String>,
}

impl Request {
    /// `None` for a line that is blank once its comment and control bytes are gone.
    pub fn parse(line: &[u8]) -> Option<Request> {
        let before_comment = line.iter().take_while(|&&byte| byte != b'#');
        let kept: Vec<u8> = before_comment.copied().filter(|&byte| byte == b'\t' || !byte.is_ascii_control()).collect();
        let kept = kept.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&kept).trim_ascii();
        if kept.is_empty() {
            return None;
        }
        let digits = kept.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_id = kept.get(digits).is_none_or(u8::is_ascii_whitespace);
        let (id, text) = kept.split_at(if is_id { digits } else { 0 });
        let text = str::from_utf8(text.trim_ascii()).ok().map(str::to_owned);
        Some(Request { id: String::from_utf8_lossy(id).into_owned(), text })
    }
}

/// Whether a line is GoGui's `# interrupt`.
pub fn is_interrupt(line: &[u8]) -> bool {
    let comment = trimmed(line).strip_prefix(b"#");
    comment.is_some_and(|comment| comment.trim_ascii().eq_ignore_ascii_case(b"interrupt"))
}

/// A whole reply, with the empty line that ends it and no other.
pub fn reply(id: &str, result: Result<&str, impl Display>) -> String {
    let (sign, text) = match result {
        Ok(text) => ('=', text.to_owned()),
        Err(failure) => ('?', failure.to_string()),
    };
    let mut lines = text.lines();
    let first = format!("{sign}{id} {}\n", lines.next().unwrap_or_default());
    lines.filter(|line| !line.trim().is_empty()).fold(first, |reply, line| reply + line + "\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(line: &[u8]) -> Option<(String, Option<String>)> {
        Request::parse(line).map(|request| (request.id, request.text))
    }

    #[test]
    fn comments_and_control_bytes_are_dropped() {
        assert_eq!(parts(b" 12\tna\x00me \r# caf\xe9"), Some(("12".into(), Some("name".into()))));
        assert_eq!(parts(b"\t \r\x07# only a comment"), None);
    }

    #[test]
    fn an_id_is_a_word_of_its_own() {
        assert_eq!(parts(b"12name"), Some((String::new(), Some("12name".into()))));
        assert_eq!(parts(b"7 \xff"), Some(("7".into(), None)));
    }

    #[test]
    fn a_reply_has_one_empty_line_at_its_end() {
        assert_eq!(reply("3", Ok::<_, &str>("a\n\nb\n")), "=3 a\nb\n\n");
        assert_eq!(reply("", Err("unknown command")), "? unknown command\n\n");
    }
}
