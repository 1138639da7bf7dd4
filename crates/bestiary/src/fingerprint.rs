//! A hash of TOML text that passes over comments and layout, and is the same in every release.

/// FNV-1a. It reads text, not stat blocks, so that one fight need not parse every monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint(pub(crate) u64);

impl Fingerprint {
    pub(crate) const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    pub(crate) fn with(self, toml: &str) -> Self {
        toml.lines()
            .flat_map(significant)
            .fold(self, |Self(hash), byte| Self((hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
    }
}

/// A line up to its comment, without the spaces and commas between values.
fn significant(line: &str) -> impl Iterator<Item = u8> {
    let mut quoted = false;
    let uncommented = line.bytes().map_while(move |byte| {
        quoted ^= byte == b'"';
        (quoted || byte != b'#').then_some((quoted, byte))
    });
    let mut after_digit = false;
    uncommented.filter_map(move |(quoted, byte)| {
        // `[4, 3]` is not `[43]`.
        let layout = byte.is_ascii_whitespace() || (byte == b',' && !after_digit);
        after_digit = byte.is_ascii_digit();
        (quoted || !layout).then_some(byte)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn same(a: &str, b: &str) -> bool {
        Fingerprint::EMPTY.with(a) == Fingerprint::EMPTY.with(b)
    }

    #[test]
    fn comments_and_layout_do_not_count() {
        assert!(same("hit = [\"1d6 fire\"]\n", "# Hot.\r\nhit=[\r\n  \"1d6 fire\", # very\r\n]"));
    }

    #[test]
    fn values_do() {
        assert!(!same("hit = [\"1d6 fire\"]", "hit = [\"1d8 fire\"]"));
        assert!(!same("name = \"Ogre #1\"", "name = \"Ogre #2\""));
        assert!(!same("slots = [4, 3]", "slots = [43]"));
    }
}
