//! What can go wrong. A call that fails changes nothing.

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;

/// A refused call: its cause, and what to do.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The handle's object is gone.
    #[error(
        "this {kind} was removed or belongs to another `Shadows`; add it again for a new handle"
    )]
    StaleHandle {
        /// What the handle named.
        kind: &'static str,
    },
    /// Something else still needs the object.
    #[error("this {kind} is still used by {users} {user_kind}(s); remove those first")]
    InUse {
        /// What was to be removed.
        kind: &'static str,
        /// How many objects use it.
        users: usize,
        /// What they are.
        user_kind: &'static str,
    },
    /// A value is not allowed.
    #[error("{what} is {found}; it must be {allowed}")]
    Invalid {
        /// The field or argument.
        what: String,
        /// Its value.
        found: String,
        /// The values that work.
        allowed: String,
    },
    /// Two settings cannot go together.
    #[error("{setting} cannot go with {other} as they are set: {why}")]
    Conflict {
        /// The name of the filter or the refinement.
        setting: &'static str,
        /// That of the other.
        other: &'static str,
        /// The reason, and what to choose instead.
        why: &'static str,
    },
    /// The request is past a limit of the device or the library.
    #[error("{what}: {needed} exceeds the limit of {limit}; {cure}")]
    Limit {
        /// What is counted.
        what: &'static str,
        /// The amount asked for.
        needed: u64,
        /// The most allowed.
        limit: u64,
        /// What to do.
        cure: &'static str,
    },
    /// An effect's WGSL does not compile.
    #[error("line {line} of the effect's WGSL: {message}")]
    Wgsl {
        /// In the text as it was given, from 1.
        line: u32,
        /// What is wrong there.
        message: String,
    },
    /// A view has no bindings before its first frame, or its first with a new shader key.
    #[error("this view has not been rendered; call `render` for it first")]
    NotRendered,
}

impl Error {
    /// The same error, with its field named as part of the settings' `table`.
    pub(crate) fn inside(self, table: &str) -> Self {
        self.renamed(|what| format!("{table}.{what}"))
    }

    /// The same, with its field named as that of an `owner`.
    pub(crate) fn of(self, owner: impl Display) -> Self {
        self.renamed(|what| format!("the {} of {owner}", what.trim_start_matches("the ")))
    }

    fn renamed(mut self, name: impl FnOnce(&str) -> String) -> Self {
        if let Self::Invalid { what, .. } = &mut self {
            *what = name(what);
        }
        self
    }
}

/// Refuses `found` unless it is `valid`.
#[inline]
pub(crate) fn require(
    valid: bool,
    what: impl Display,
    found: impl Debug,
    allowed: impl Display,
) -> Result<(), Error> {
    valid.ok_or_else(|| invalid(&what, &found, &allowed))
}

/// Refuses a number outside `range`.
pub(crate) fn between<T: PartialOrd + Debug + Display>(
    what: &str,
    found: T,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    let valid = range.contains(&found);
    require(valid, what, found, format_args!("from {} to {}", range.start(), range.end()))
}

/// Refuses a width that has no middle, or is more than `most`.
pub(crate) fn odd(what: &str, found: u32, most: u32) -> Result<(), Error> {
    require(found % 2 == 1 && found <= most, what, found, format_args!("odd, from 1 to {most}"))
}

#[cold]
fn invalid(what: &dyn Display, found: &dyn Debug, allowed: &dyn Display) -> Error {
    let (what, found, allowed) = (what.to_string(), format!("{found:?}"), allowed.to_string());
    Error::Invalid { what, found, allowed }
}

/// Refuses more than `limit`.
pub(crate) fn within(
    needed: u64,
    limit: u64,
    what: &'static str,
    cure: &'static str,
) -> Result<(), Error> {
    (needed <= limit).ok_or(Error::Limit { what, needed, limit, cure })
}
