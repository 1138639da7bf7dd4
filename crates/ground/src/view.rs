//! How well one space can be seen and reached from another.

#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    #[default]
    None,
    Half,
    ThreeQuarters,
    Total,
}

impl Cover {
    /// What it adds to armor class and to Dexterity saves.
    #[inline(always)]
    pub fn bonus(self) -> i32 {
        [0, 2, 5, 5][self as usize]
    }
}

/// How well a target can be got at. The lesser of two is the better.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct View {
    pub cover: Cover,
    /// Leaves hide it from the eye, though not from an arrow.
    pub is_obscured: bool,
}
