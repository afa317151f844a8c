//! Renames what a piece of WGSL declares, since the language has neither modules nor generics.

use std::collections::HashSet;

/// Every name that is declared at the start of a line is changed, wherever it stands.
pub fn renamed(source: &str, new_name: impl Fn(&str) -> String) -> String {
    let declared: HashSet<_> = source.lines().filter_map(declared_in).collect();
    let pieces = source.split_inclusive(ends_name).map(|piece| {
        match piece.split_at(piece.trim_end_matches(ends_name).len()) {
            (word, rest) if declared.contains(word) => new_name(word) + rest,
            _ => piece.into(),
        }
    });
    pieces.collect()
}

fn ends_name(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

fn declared_in(line: &str) -> Option<&str> {
    let declares = |word: &&str| matches!(*word, "fn" | "const" | "struct" | "alias" | "var");
    let is_space = |word: &&str| matches!(*word, "" | "private" | "storage" | "uniform");
    let words = line.split(ends_name).skip_while(|word| !declares(word)).skip(1);
    words.filter(|_| !line.starts_with([' ', '/'])).find(|word| !is_space(word))
}
