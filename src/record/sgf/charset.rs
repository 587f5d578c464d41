//! SGF's `CA`, which has to be found before the bytes can be read as text.

use encoding_rs::{Encoding, UTF_8};

/// No encoding has a longer name.
const MAX_LABEL_BYTES: usize = 32;

/// The bytes, cut where each game with a `CA` begins, with the encoding that each part declares.
///
/// An editor that saves a file as UTF-8, or as something else, leaves `CA` as it was. The bytes then overrule it.
pub fn split_by_charset(bytes: &[u8]) -> impl Iterator<Item = (&[u8], Option<&'static Encoding>)> {
    let (mut parts, mut game) = (vec![(0, None)], 0);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'(' if bytes[at + 1..].trim_ascii_start().starts_with(b";") => game = at,
            b'[' => parts.extend(declared(&bytes[..at], &bytes[at + 1..]).map(|encoding| (game, Some(encoding)))),
            _ => {}
        }
    }
    parts.push((bytes.len(), None));
    (1..parts.len()).map(move |next| {
        let ((start, encoding), end) = (parts[next - 1], parts[next].0);
        let part = &bytes[start..end];
        (part, encoding.filter(|&encoding| (encoding == UTF_8) == str::from_utf8(part).is_ok()))
    })
}

/// The encoding, if the bytes on the two sides of a `[` are a `CA` and its value.
fn declared(before: &[u8], after: &[u8]) -> Option<&'static Encoding> {
    let [.., mark, b'C' | b'c', b'A' | b'a'] = before.trim_ascii_end() else { return None };
    let end = after.iter().take(MAX_LABEL_BYTES).position(|&byte| byte == b']')?;
    // A name that can be read here is not in UTF-16, whatever it says.
    Encoding::for_label(&after[..end]).filter(|_| !mark.is_ascii_alphabetic()).map(Encoding::output_encoding)
}
