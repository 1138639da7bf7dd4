//! Whole numbers as bytes: each as a LEB128, and then a CRC-16 of them all.

pub(crate) fn sealed(numbers: impl Iterator<Item = u64>) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(32);
    for mut number in numbers {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes.extend(crc(&bytes).to_be_bytes());
    bytes
}

pub(crate) fn unsealed(bytes: &[u8]) -> Option<Vec<u64>> {
    let (body, _checksum) = bytes.split_last_chunk::<2>()?;
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |number, byte| number << 7 | u64::from(byte & 0x7f));
    let numbers: Vec<_> = body.split_inclusive(|byte| *byte < 0x80).map(number).collect();
    (sealed(numbers.iter().copied()) == bytes).then_some(numbers)
}

/// CRC-16/IBM-3740. It catches any one mistyped character, and any two neighbours swapped.
fn crc(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0xffff, |crc, &byte| {
        let mixed = crc >> 8 ^ u16::from(byte);
        let mixed = mixed ^ mixed >> 4;
        crc << 8 ^ mixed << 12 ^ mixed << 5 ^ mixed
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checksum_has_its_published_check_value() {
        assert_eq!(crc(b"123456789"), 0x29b1);
    }
}
