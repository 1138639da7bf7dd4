//! The smallest parts of a tally.

/// A total that takes in another of its kind.
pub(crate) trait Absorb {
    fn absorb(&mut self, other: &Self);
}

impl Absorb for u64 {
    #[inline]
    fn absorb(&mut self, other: &Self) {
        *self += other;
    }
}

impl<T: Absorb, const N: usize> Absorb for [T; N] {
    #[inline]
    fn absorb(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(total, more)| total.absorb(more));
    }
}

/// Declares a struct of totals, which are absorbed field by field.
macro_rules! totals {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct $name { $($(#[$field_doc])* pub(crate) $field: $type,)+ }

        impl $crate::tally::Absorb for $name {
            #[inline]
            fn absorb(&mut self, other: &Self) {
                $($crate::tally::Absorb::absorb(&mut self.$field, &other.$field);)+
            }
        }
    };
}

pub(crate) use totals;

/// How many observations there were, their sum and the largest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    pub(crate) count: u64,
    pub(crate) sum: u64,
    pub(crate) max: u64,
}

impl Summary {
    #[inline(always)]
    pub(crate) fn observe(&mut self, value: u64) {
        self.count += 1;
        self.sum += value;
        self.max = self.max.max(value);
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.count | self.sum == 0
    }
}

/// Observations by bucket. The last of the `N` has no upper bound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Histogram<const N: usize> {
    pub(crate) buckets: [u64; N],
    pub(crate) sum: u64,
}

impl<const N: usize> Histogram<N> {
    #[inline(always)]
    pub(crate) fn observe(&mut self, scale: &Scale, value: u64) -> usize {
        let bucket = usize::from(scale.bucket_of[value.min(Scale::END as u64) as usize]).min(N - 1);
        self.buckets[bucket] += 1;
        self.sum += value;
        bucket
    }
}

impl<const N: usize> Default for Histogram<N> {
    fn default() -> Self {
        Self { buckets: [0; N], sum: 0 }
    }
}

impl<const N: usize> Absorb for Histogram<N> {
    fn absorb(&mut self, other: &Self) {
        self.buckets.absorb(&other.buckets);
        self.sum += other.sum;
    }
}

/// The upper bounds of a histogram's buckets, with a table that finds a bucket in one step.
pub(crate) struct Scale {
    pub(crate) bounds: &'static [u8],
    bucket_of: [u8; Self::END + 1],
}

impl Scale {
    /// Above every bound.
    const END: usize = 100;

    pub(crate) const fn new(bounds: &'static [u8]) -> Self {
        let (mut bucket_of, mut bucket, mut value) = ([0; Self::END + 1], 0, 0);
        while value <= Self::END {
            if bucket < bounds.len() && value > bounds[bucket] as usize {
                bucket += 1;
            }
            bucket_of[value] = bucket as u8;
            value += 1;
        }
        Self { bounds, bucket_of }
    }

    pub(crate) const fn buckets(&self) -> usize {
        self.bounds.len() + 1
    }
}

/// How often each face of each die up to the d20 came up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Faces([u64; Self::start(Self::LARGEST + 1)]);

impl Faces {
    pub(crate) const LARGEST: u16 = 20;

    /// A die's faces follow those of all smaller dice.
    #[inline(always)]
    const fn start(sides: u16) -> usize {
        sides as usize * (sides as usize).wrapping_sub(1) / 2
    }

    /// Counts a roll, unless the die is too large or has no such face.
    #[inline(always)]
    pub(crate) fn count(&mut self, sides: u16, face: u16) -> bool {
        let fits = sides <= Self::LARGEST && face.wrapping_sub(1) < sides;
        if fits {
            self.0[Self::start(sides) + usize::from(face) - 1] += 1;
        }
        fits
    }

    pub(crate) fn of(&self, sides: u16) -> &[u64] {
        &self.0[Self::start(sides)..Self::start(sides + 1)]
    }
}

impl Default for Faces {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Absorb for Faces {
    fn absorb(&mut self, other: &Self) {
        self.0.absorb(&other.0);
    }
}
