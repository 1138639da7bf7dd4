//! A baseline's file: JSON, compressed with gzip.

use std::io::{self, BufWriter, Read};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Deserialize;

use crate::pairing::COUNTED;
use crate::record::FORMAT;
use crate::{Baseline, Error};

/// The most JSON that is unpacked. Both SRDs come to a tenth of it.
const MOST_BYTES: u64 = 1 << 30;

impl Baseline {
    /// The bytes of its file.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let mut out = BufWriter::new(GzEncoder::new(Vec::new(), Compression::new(3)));
        serde_json::to_writer(&mut out, self)?;
        out.into_inner()?.finish()
    }

    /// Reads its file.
    pub fn read(file: impl Read) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
        }

        let unfit = |cause: &dyn std::fmt::Display| {
            Error::File(format!(
                "it is not a whole baseline ({cause}); `highlander baseline --out FILE` makes one"
            ))
        };
        let mut json = Vec::new();
        GzDecoder::new(file).take(MOST_BYTES).read_to_end(&mut json).map_err(|cause| unfit(&cause))?;
        if json.len() as u64 == MOST_BYTES {
            return Err(Error::File("a baseline can hold 1 GiB at most, once it is unpacked".to_owned()));
        }
        let Head { format } = serde_json::from_slice(&json).map_err(|cause| unfit(&cause))?;
        if !(1..=FORMAT).contains(&format) {
            return Err(Error::File(format!(
                "it has format {format}, and this release reads up to {FORMAT}; use a later one"
            )));
        }
        let baseline: Self = serde_json::from_slice(&json).map_err(|cause| unfit(&cause))?;
        if baseline.pairings.iter().flat_map(|it| it.wins).any(|wins| wins > COUNTED) {
            return Err(unfit(&"a side has more wins than runs"));
        }
        Ok(baseline)
    }
}
