//! Why a request has no answer.

use std::fmt::Display;
use std::ops::RangeInclusive;

use highlander_statblock::nearest;

/// A request that cannot be answered, with the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    #[doc(hidden)]
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    /// The same refusal, said of `place`.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    #[doc(hidden)]
    pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self(format!("there is no {kind} `{name}`; the nearest is `{}`", nearest(name, known).join("` or `")))
    }
}

/// Refuses, for the reason given, unless `allowed`.
#[doc(hidden)]
#[macro_export]
macro_rules! require {
    ($allowed:expr, $($reason:tt)+) => {
        let allowed: bool = $allowed;
        if !allowed {
            return Err($crate::Refusal::new(format_args!($($reason)+)));
        }
    };
}

/// The `value` of `field`, or `default` if it is not given.
pub fn within(
    field: &str,
    value: Option<i32>,
    default: i32,
    range: RangeInclusive<i32>,
) -> Result<i32, Refusal> {
    let Some(value) = value else { return Ok(default) };
    require!(
        range.contains(&value),
        "`{field}` is {value}, but runs from {} to {}",
        range.start(),
        range.end()
    );
    Ok(value)
}
