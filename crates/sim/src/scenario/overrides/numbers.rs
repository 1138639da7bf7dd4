//! The numbers in an override, and the refusal of a bad one.

const LARGEST_BONUS: i32 = 100;
pub(super) const MOST_HIT_POINTS: u32 = 1_000_000;

/// What went wrong with one override.
pub(super) type Refusal = String;

/// A sweep through `+{n}` gives `+-1`.
pub(super) fn bonus(text: &str) -> Result<i32, Refusal> {
    let number =
        text.strip_prefix('+').or(text.starts_with('-').then_some(text)).and_then(|it| it.parse().ok());
    number.filter(|number| (-LARGEST_BONUS..=LARGEST_BONUS).contains(number)).ok_or_else(|| {
        format!("`{text}` is not a bonus; write one with its sign, from -{LARGEST_BONUS} to +{LARGEST_BONUS}")
    })
}

pub(super) fn percentage(text: &str) -> Result<u8, Refusal> {
    let percent = text.strip_suffix('%').ok_or("write a share of the hit points, as in `flees at 50%`")?;
    Ok(whole(percent, 100)? as u8)
}

pub(super) fn whole(text: &str, most: u32) -> Result<u32, Refusal> {
    let number = text.parse().ok().filter(|number| (1..=most).contains(number) && !text.starts_with('+'));
    number.ok_or_else(|| format!("`{text}` must be a whole number from 1 to {most}, without a sign"))
}

pub(super) fn within<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
    text: &str,
    least: T,
    most: T,
) -> Result<T, Refusal> {
    let number = text.parse().ok().filter(|number| *number >= least && *number <= most);
    number.ok_or_else(|| format!("`{text}` must be a whole number from {least} to {most}"))
}
