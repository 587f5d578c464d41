//! The words after a command, taken one at a time.

use std::fmt::Display;
use std::time::Duration;

use super::failure::Failure;
use crate::game::Colour;
use crate::sys::number;

pub struct Arguments<'a>(&'a str);

impl<'a> Arguments<'a> {
    pub fn new(text: &'a str) -> Arguments<'a> {
        Arguments(text.trim())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The next word. `what` names it in a failure.
    pub fn word(&mut self, what: &str) -> Result<&'a str, Failure> {
        if self.is_empty() {
            return Err(Failure::syntax(format!("{what} is missing")));
        }
        let (word, rest) = self.0.split_once(char::is_whitespace).unwrap_or((self.0, ""));
        self.0 = rest.trim_start();
        Ok(word)
    }

    /// Takes the next word if it is this one.
    pub fn skip(&mut self, word: &str) -> bool {
        self.0.split_whitespace().next() == Some(word) && self.word(word).is_ok()
    }

    pub fn last_word(mut self, what: &str) -> Result<&'a str, Failure> {
        let word = self.word(what)?;
        self.end().map(|()| word)
    }

    /// The next word, as `read` understands it. Its error must read on from `what`.
    pub fn read<T, E: Display>(&mut self, what: &str, read: impl FnOnce(&str) -> Result<T, E>) -> Result<T, Failure> {
        read(self.word(what)?).map_err(|error| Failure::syntax(format!("{what} {error}")))
    }

    pub fn colour(&mut self) -> Result<Colour, Failure> {
        self.read("the colour", |word| Colour::from_name(word).ok_or("must be white or black"))
    }

    pub fn seconds(&mut self, what: &str) -> Result<Duration, Failure> {
        self.read(what, number::seconds)
    }

    pub fn count(&mut self, what: &str) -> Result<u32, Failure> {
        self.read(what, |word| number::whole(word, 0..=i32::MAX as u64)).map(|count| count as u32)
    }

    /// All the remaining words, for a move or a FEN.
    pub fn rest(self) -> &'a str {
        self.0
    }

    /// Call this before changing anything, since a failed command must change nothing.
    pub fn end(self) -> Result<(), Failure> {
        if self.is_empty() { Ok(()) } else { Err(Failure::syntax("too many arguments")) }
    }
}
