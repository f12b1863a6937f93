//! Lines and columns as editors and source maps count them.

/// Finds the line and the UTF-16 column of a byte offset, both from 0, in logarithmic time even on
/// a minified line.
#[derive(Debug, Clone)]
pub struct Lines {
    starts: Vec<usize>,
    /// For each character past ASCII: where it ends, and how many more bytes than UTF-16 units come
    /// before that.
    surplus: Vec<(usize, usize)>,
}

impl Lines {
    /// Indexes `text`.
    pub fn new(text: &str) -> Self {
        const CHUNK: usize = 32;
        let (mut starts, mut surplus, mut total) = (vec![0], Vec::new(), 0);
        let bytes = text.as_bytes();
        // Two passes that the processor can vectorize are several times faster than one that looks
        // at each byte.
        let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        starts.extend(breaks.map(|at| at + 1));
        for (index, chunk) in bytes.chunks(CHUNK).enumerate().filter(|(_, chunk)| !chunk.is_ascii())
        {
            for (at, first) in (index * CHUNK..).zip(chunk).filter(|&(_, &byte)| byte >= 0xC0) {
                let length = first.leading_ones() as usize;
                total += length - if length == 4 { 2 } else { 1 };
                surplus.push((at + length, total));
            }
        }
        Self { starts, surplus }
    }

    /// The line and column of a character boundary.
    pub fn position(&self, offset: usize) -> (u32, u32) {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let column = self.units_before(offset) - self.units_before(self.starts[line]);
        (line as u32, column as u32)
    }

    /// The byte offset of a position. It lies on a later line, or past the end, if the column does
    /// not exist.
    pub fn offset(&self, (line, column): (u32, u32)) -> Option<usize> {
        let units = self.units_before(*self.starts.get(line as usize)?) + column as usize;
        Some(self.bytes_before(units))
    }

    /// The byte offset for an offset in UTF-16 units.
    pub fn bytes_before(&self, units: usize) -> usize {
        units + self.last_surplus(|end, total| end - total <= units)
    }

    /// The offset in UTF-16 units for a character boundary.
    pub fn units_before(&self, offset: usize) -> usize {
        offset - self.last_surplus(|end, _| end <= offset)
    }

    fn last_surplus(&self, is_before: impl Fn(usize, usize) -> bool) -> usize {
        let count = self.surplus.partition_point(|&(end, total)| is_before(end, total));
        self.surplus[..count].last().map_or(0, |&(_, total)| total)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn positions_count_units_and_lead_back(text in "[aɵ€😀\n]{0,20}") {
            let lines = Lines::new(&text);
            for (at, _) in text.char_indices() {
                let column = text[..at].rsplit('\n').next().unwrap().encode_utf16().count();
                prop_assert_eq!(lines.position(at), (text[..at].matches('\n').count() as u32, column as u32));
                prop_assert_eq!(lines.offset(lines.position(at)), Some(at));
            }
        }
    }
}
