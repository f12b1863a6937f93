//! The decimal message id: a 63-bit fingerprint made of two runs of Bob Jenkins's 1996 hash,
//! `lookup2`.

/// The id that Angular computes from a message's printed content and its meaning.
pub fn decimal_id(content: &str, meaning: &str) -> String {
    let id = match meaning {
        "" => fingerprint(content),
        _ => fingerprint(content).rotate_left(1).wrapping_add(fingerprint(meaning)),
    };
    (id & (u64::MAX >> 1)).to_string()
}

fn fingerprint(text: &str) -> u64 {
    match (u64::from(lookup2(text.as_bytes(), 0)) << 32)
        | u64::from(lookup2(text.as_bytes(), 102_072))
    {
        reserved @ (0 | 1) => reserved ^ 0x130F_9BEF_94A0_A928,
        fingerprint => fingerprint,
    }
}

fn lookup2(bytes: &[u8], seed: u32) -> u32 {
    const GOLDEN_RATIO: u32 = 0x9E37_79B9;
    let (blocks, rest) = bytes.as_chunks::<12>();
    let state = blocks
        .iter()
        .fold([GOLDEN_RATIO, GOLDEN_RATIO, seed], |state, block| mix(state, words(block)));
    let mut last = [0; 12];
    last[..rest.len()].copy_from_slice(rest);
    let [a, b, c] = words(&last);
    // The lowest byte of the third word is kept for the length.
    mix(state, [a, b, (c << 8).wrapping_add(bytes.len() as u32)])[2]
}

fn words(block: &[u8; 12]) -> [u32; 3] {
    std::array::from_fn(|index| u32::from_le_bytes(block.as_chunks().0[index]))
}

fn mix(state: [u32; 3], input: [u32; 3]) -> [u32; 3] {
    let [mut a, mut b, mut c] =
        std::array::from_fn(|index| state[index].wrapping_add(input[index]));
    for [first, second, third] in [[13, 8, 13], [12, 16, 5], [3, 10, 15]] {
        a = a.wrapping_sub(b).wrapping_sub(c) ^ (c >> first);
        b = b.wrapping_sub(c).wrapping_sub(a) ^ (a << second);
        c = c.wrapping_sub(a).wrapping_sub(b) ^ (b >> third);
    }
    [a, b, c]
}
