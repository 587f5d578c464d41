//! SGF's named values.

use crate::game::Colour;

/// Values are kept as SGF spells them, escapes and all, since only a property's own type says what `\:` means in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Properties(Vec<(String, String)>);

impl Properties {
    pub const COMMENT: &str = "C";
    const TURN: &str = "PL";
    /// SGF's value of a position, which is for Black.
    const VALUE: &str = "V";

    /// A `]` that the file left bare gets its escape.
    pub(super) fn push_escaped(&mut self, name: &str, value: &str) {
        let (mut kept, mut is_escaped) = (String::with_capacity(value.len()), false);
        for character in value.chars() {
            kept.extend((character == ']' && !is_escaped).then_some('\\'));
            kept.push(character);
            is_escaped = character == '\\' && !is_escaped;
        }
        self.0.push((name.to_owned(), kept));
    }

    pub(super) fn append(&mut self, mut others: Properties) {
        self.0.append(&mut others.0);
    }

    pub(super) fn escaped(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(known, _)| known != name);
    }

    /// Adds one more value under `name`.
    pub fn push(&mut self, name: &str, text: &str) {
        self.push_escaped(name, &escape(text));
    }

    pub fn set(&mut self, name: &str, text: &str) {
        self.remove(name);
        self.push(name, text);
    }

    pub fn texts(&self, name: &str) -> impl Iterator<Item = String> {
        self.escaped().filter(move |&(known, _)| known == name).map(|(_, value)| unescape(value))
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.texts(name).next()
    }

    /// The side that is said to move next.
    pub fn turn(&self) -> Option<Colour> {
        Colour::from_name(self.texts(Properties::TURN).last()?.trim())
    }

    /// What the position is said to be worth to `colour`.
    pub fn value(&self, colour: Colour) -> Option<f64> {
        let for_black = self.text(Properties::VALUE)?.trim().parse().ok().filter(|value: &f64| value.is_finite())?;
        Some(if colour == Colour::Black { for_black } else { 0.0 - for_black })
    }

    pub fn set_value(&mut self, colour: Colour, value: f64) {
        self.set(Properties::VALUE, &(if colour == Colour::Black { value } else { 0.0 - value }).to_string());
    }

    /// Adds a line to the comment.
    pub fn remark(&mut self, text: &str) {
        match self.0.iter_mut().rfind(|(name, _)| name == Properties::COMMENT) {
            _ if text.trim().is_empty() => {}
            Some((_, comment)) => comment.extend(["\n", &escape(text.trim())]),
            None => self.push(Properties::COMMENT, text.trim()),
        }
    }

    /// Takes the lines that are `unwanted` out of the comment, and returns them.
    pub fn withdraw(&mut self, unwanted: impl Fn(&str) -> bool) -> Vec<String> {
        let mut all_taken = Vec::new();
        self.0.retain_mut(|(name, value)| {
            let text = unescape(value);
            let (taken, kept): (Vec<&str>, Vec<&str>) = text.lines().partition(|line| unwanted(line));
            if name != Properties::COMMENT || taken.is_empty() {
                return true;
            }
            all_taken.extend(taken.into_iter().map(str::to_owned));
            *value = escape(&kept.join("\n"));
            !kept.is_empty()
        });
        all_taken
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

fn unescape(value: &str) -> String {
    let (mut text, mut characters) = (String::with_capacity(value.len()), value.chars());
    while let Some(character) = characters.next() {
        // An escaped line break is only there to keep the file's lines short.
        text.extend(if character == '\\' { characters.next().filter(|&next| next != '\n') } else { Some(character) });
    }
    text
}
