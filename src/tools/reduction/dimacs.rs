//! Reads DIMACS CNF.

use std::str::FromStr;

use thiserror::Error;

use super::formula::Formula;

/// More than any formula that compiles could need, so that a huge file is refused before it fills the memory.
const MAX_NUMBERS: usize = 1_000_000;

/// How much of a bad word a message repeats.
const QUOTED_CHARACTERS: usize = 20;

#[derive(Debug, Error, PartialEq, Eq)]
pub enum DimacsError {
    #[error("it is not plain text; if it is compressed, unpack it first")]
    NotText,
    #[error(
        "it has no header: a line such as `p cnf 3 2`, for 3 variables and 2 clauses, must come before the clauses"
    )]
    NoHeader,
    #[error("line {0}: the header must be `p cnf VARIABLES CLAUSES`")]
    BadHeader(usize),
    #[error("line {0}: a second header; a file holds one formula")]
    SecondHeader(usize),
    #[error("line {0}: a clause comes before the header")]
    EarlyClause(usize),
    #[error("line {0}: {1:?} is not a literal")]
    BadLiteral(usize, String),
    #[error("line {line}: variable {variable} is beyond the {declared} in the header")]
    UndeclaredVariable { line: usize, variable: u32, declared: i32 },
    #[error(
        "the header's count of clauses is {declared}, but the file's is {found}; a clause ends at each 0, and the formula at any `%`"
    )]
    ClauseCount { declared: usize, found: usize },
    #[error("it has over {MAX_NUMBERS} literals and clauses, which is far past the limit")]
    TooLong,
}

impl FromStr for Formula {
    type Err = DimacsError;

    fn from_str(text: &str) -> Result<Formula, DimacsError> {
        if text.contains('\0') {
            return Err(DimacsError::NotText);
        }
        let mut lines = text.lines().zip(1..);
        let (variables, declared) = read_header(&mut lines)?;
        let (mut clauses, mut clause, mut numbers) = (Vec::new(), Vec::new(), 0);
        // SATLIB ends a file with `%` and a stray 0.
        for (text, line) in lines.take_while(|(text, _)| !words(text).next().is_some_and(|word| word.starts_with('%')))
        {
            if is_header(text) {
                return Err(DimacsError::SecondHeader(line));
            }
            for word in words(text) {
                let bad_literal = || DimacsError::BadLiteral(line, word.chars().take(QUOTED_CHARACTERS).collect());
                match literal(word).ok_or_else(bad_literal)? {
                    0 => clauses.push(std::mem::take(&mut clause)),
                    literal if (-variables..=variables).contains(&literal) => clause.push(literal),
                    literal => {
                        let variable = literal.unsigned_abs();
                        return Err(DimacsError::UndeclaredVariable { line, variable, declared: variables });
                    }
                }
                numbers += 1;
                if numbers > MAX_NUMBERS {
                    return Err(DimacsError::TooLong);
                }
            }
        }
        // The last 0 is optional.
        clauses.extend((!clause.is_empty()).then_some(clause));
        if clauses.len() != declared {
            return Err(DimacsError::ClauseCount { declared, found: clauses.len() });
        }
        Ok(Formula::new(&clauses))
    }
}

/// Passes over any text above the header, and gives its counts of variables and clauses.
fn read_header<'a>(lines: &mut impl Iterator<Item = (&'a str, usize)>) -> Result<(i32, usize), DimacsError> {
    let mut early_clause = None;
    for (text, line) in lines {
        if is_header(text) {
            let counts = || match words(text).take(5).collect::<Vec<_>>()[..] {
                [_, cnf, variables, clauses] if cnf.eq_ignore_ascii_case("cnf") => {
                    Some((variables.parse().ok().filter(|&count| count >= 0)?, clauses.parse().ok()?))
                }
                _ => None,
            };
            let counts = counts().ok_or(DimacsError::BadHeader(line))?;
            return early_clause.map_or(Ok(counts), |line| Err(DimacsError::EarlyClause(line)));
        }
        // A lone number may be a title.
        let is_clause = words(text).all(|word| literal(word).is_some()) && words(text).nth(1).is_some();
        early_clause = early_clause.or(is_clause.then_some(line));
    }
    Err(DimacsError::NoHeader)
}

/// Weighted and other kinds of CNF count, so that they are refused as what they are.
fn is_header(text: &str) -> bool {
    let mut words = words(text).map(str::to_ascii_lowercase);
    words.next().is_some_and(|word| word == "p") && words.next().is_some_and(|word| word.contains("cnf"))
}

/// Those before any comment. Within a line only a lone `c` begins one, so that a slip such as `c2` is not passed over.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control() || ",;".contains(letter));
    let is_comment = |place: usize, word: &str| {
        word.starts_with('#') || word.starts_with(['c', 'C']) && (place == 0 || word.len() == 1)
    };
    let words = words.filter(|word| !word.is_empty()).enumerate();
    words.map_while(move |(place, word)| (!is_comment(place, word)).then_some(word))
}

/// A word processor makes a minus sign or a dash of a hyphen. `-0` is more likely a slip than the end of a clause.
fn literal(word: &str) -> Option<i32> {
    let number: i32 = word.replace(['−', '–'], "-").parse().ok()?;
    (number != 0 || word.starts_with('0')).then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_from_the_wild_read_as_the_clean_one() {
        let clean = Formula::new(&[vec![1, -3], vec![2, 3]]);
        for text in [
            "p cnf 3 2\n1 -3 0\n2 3 0\n",
            "c p cnf 9 9\r\nc\r\np cnf 3  2 \r\n 1 -3 0\r\ncomment 4 0\r\n2 3 0\r\n%\r\n0\r\n\r\n",
            "p cnf 3 2\n1\n-3\n0 2\n\n3",
            "P and NP, exercise 4\n2026\n\nP CNF 3 2\n+1,\t−3, 0 c first\n2;3;0 # second\n\x1a",
            "p cnf 2147483647 2\n-3 1 1 -3 0 3 2 0",
        ] {
            assert_eq!(text.parse().as_ref(), Ok(&clean), "{text:?}");
        }
    }

    #[test]
    fn empty_clauses_stay_and_unused_variables_go() {
        let formula: Formula = "p cnf 9 3\n0\n7 -7 4 0 0".parse().unwrap();
        assert_eq!(formula.numbers, [4, 7]);
        assert_eq!(formula.clauses.iter().map(Vec::len).collect::<Vec<_>>(), [0, 3, 0]);
    }

    #[test]
    fn a_malformed_file_is_refused_with_its_cause() {
        use DimacsError::*;
        for (text, error) in [
            ("", NoHeader),
            ("1 2 0\n", NoHeader),
            ("1 -2\np cnf 2 1\n2 0", EarlyClause(1)),
            ("c\np wcnf 2 1\n", BadHeader(2)),
            ("p cnf 2\n", BadHeader(1)),
            ("p cnf -2 1\n", BadHeader(1)),
            ("p cnf 1 1\n1 0\np cnf 1 1\n", SecondHeader(3)),
            ("p cnf 2 1\n1 x2 0\n", BadLiteral(2, "x2".into())),
            ("p cnf 2 1\n1 -0\n", BadLiteral(2, "-0".into())),
            ("p cnf 2 1\n--1 0\n", BadLiteral(2, "--1".into())),
            ("p cnf 2 1\n-2147483649 0\n", BadLiteral(2, "-2147483649".into())),
            ("p cnf 3 1\n1 c2 3 0\n", BadLiteral(2, "c2".into())),
            ("\x1f\u{8b}\x08\0", NotText),
            ("p cnf 2 1\n1 -3 0\n", UndeclaredVariable { line: 2, variable: 3, declared: 2 }),
            ("p cnf 2 2\n1\n2\n", ClauseCount { declared: 2, found: 1 }),
            ("p cnf 2 1\n1 0\n0\n", ClauseCount { declared: 1, found: 2 }),
            (&format!("p cnf 1 1\n{}", "1 ".repeat(MAX_NUMBERS + 1)), TooLong),
        ] {
            assert_eq!(text.parse::<Formula>(), Err(error), "{text:.40}");
        }
    }
}
