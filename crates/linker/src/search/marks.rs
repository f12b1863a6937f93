//! Finds the next byte that matters to the scan, looking at 64 bytes at a time.
//!
//! Such bytes are a dozen apart in real code. A loop over bytes, or a call to `memchr`, would
//! mispredict a branch at each of them; here the next one is a shift away.

use wide::u8x16;

const BLOCK: usize = 64;

/// Which bytes matter.
#[derive(Clone, Copy)]
pub(super) enum Context {
    /// Brackets, quotes, slashes and backslashes.
    Code,
    /// Quotes, backslashes and `$`.
    Literal,
}

#[derive(Default)]
pub(super) struct Marks {
    start: usize,
    /// A bit for each byte of the block at `start`, for each context.
    bits: [u64; 2],
}

impl Marks {
    pub(super) fn new(bytes: &[u8]) -> Self {
        Self::of_block(bytes, 0)
    }

    /// The first byte that matters from `at` on.
    #[inline(always)]
    pub(super) fn next(&mut self, bytes: &[u8], mut at: usize, context: Context) -> Option<usize> {
        loop {
            let skipped = at.wrapping_sub(self.start);
            if skipped < BLOCK {
                let bits = self.bits[context as usize] >> skipped;
                if bits != 0 {
                    return Some(at + bits.trailing_zeros() as usize);
                }
                at = self.start + BLOCK;
            }
            if at >= bytes.len() {
                return None;
            }
            *self = Self::of_block(bytes, at);
        }
    }

    #[inline(always)]
    fn of_block(bytes: &[u8], start: usize) -> Self {
        let block =
            bytes[start..].first_chunk().copied().unwrap_or_else(|| padded(&bytes[start..]));
        let mut bits = [0; 2];
        for (index, &lane) in block.as_chunks().0.iter().enumerate() {
            let lane = u8x16::from_array(lane);
            let is = |byte| lane.simd_eq(u8x16::splat(byte));
            // `(` and `)` differ in one bit, and so do `[` and `{`, and `]` and `}`.
            let is_with = |bit, byte| (lane | u8x16::splat(bit)).simd_eq(u8x16::splat(byte));
            let both = is(b'"') | is(b'\'') | is(b'`') | is(b'\\');
            let code =
                both | is(b'/') | is_with(0x01, b')') | is_with(0x20, b'{') | is_with(0x20, b'}');
            bits[Context::Code as usize] |= u64::from(code.to_bitmask()) << (16 * index);
            bits[Context::Literal as usize] |=
                u64::from((both | is(b'$')).to_bitmask()) << (16 * index);
        }
        Self { start, bits }
    }
}

#[cold]
fn padded(rest: &[u8]) -> [u8; BLOCK] {
    let mut block = [0; BLOCK];
    block[..rest.len()].copy_from_slice(rest);
    block
}
