//! Versions of Angular.

use std::{fmt, str::FromStr};

/// The patch number of a version that was written without one.
const LAST_PATCH: u16 = u16::MAX;

/// A version of Angular. A prerelease counts as the release that it leads to, and `22.1` as the
/// last `22.1.x`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AngularVersion {
    /// The first number.
    pub major: u16,
    /// The second number.
    pub minor: u16,
    /// The third number.
    pub patch: u16,
}

impl AngularVersion {
    /// The oldest version that an application may have.
    pub const OLDEST: Self = Self::new(20, 3, 0);
    /// The version whose compiler ngcast matches. Its later patch releases are supported too.
    pub const LATEST: Self = Self::new(22, 3, 4);

    /// The version `major.minor.patch`.
    pub const fn new(major: u16, minor: u16, patch: u16) -> Self {
        Self { major, minor, patch }
    }

    /// Whether it has reached the one of `rising` that has its major version, or else the last.
    #[inline]
    pub(crate) const fn has_reached_its_own(self, mut rising: &[Self]) -> bool {
        while let [first, later @ ..] = rising {
            if first.major == self.major || later.is_empty() {
                return self.rank() >= first.rank();
            }
            rising = later;
        }
        false
    }

    const fn rank(self) -> u64 {
        (self.major as u64) << 32 | (self.minor as u64) << 16 | self.patch as u64
    }
}

/// Why a version cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum VersionError {
    /// The text is not `major.minor` or `major.minor.patch`.
    #[error("`{0}` is not a version such as 22.3.4")]
    Malformed(String),
    /// ngcast cannot emit code for this version.
    #[error(
        "Angular {0} is not supported: ngcast compiles for {oldest_major}.{oldest_minor} to {major}.{minor}",
        oldest_major = AngularVersion::OLDEST.major,
        oldest_minor = AngularVersion::OLDEST.minor,
        major = AngularVersion::LATEST.major,
        minor = AngularVersion::LATEST.minor
    )]
    Unsupported(AngularVersion),
}

impl FromStr for AngularVersion {
    type Err = VersionError;

    fn from_str(text: &str) -> Result<Self, VersionError> {
        // The linker reads two versions for each declaration, and splitting bytes is the faster by
        // far.
        let release =
            text.as_bytes().split(|byte| matches!(byte, b'-' | b'+')).next().unwrap_or_default();
        let mut numbers = release.split(|&byte| byte == b'.').map(number);
        match (
            numbers.next(),
            numbers.next(),
            numbers.next().unwrap_or(Some(LAST_PATCH)),
            numbers.next(),
        ) {
            (Some(Some(major)), Some(Some(minor)), Some(patch), None) => {
                Ok(Self { major, minor, patch })
            }
            _ => Err(VersionError::Malformed(text.to_owned())),
        }
    }
}

fn number(digits: &[u8]) -> Option<u16> {
    if digits.is_empty() {
        return None;
    }
    let append = |number: u16, &digit: &u8| {
        number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)? as u16)
    };
    digits.iter().try_fold(0, append)
}

impl fmt::Display for AngularVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)?;
        if self.patch == LAST_PATCH { Ok(()) } else { write!(f, ".{}", self.patch) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn only_versions_parse() {
        assert_eq!("21.2".parse::<AngularVersion>().unwrap().to_string(), "21.2");
        for text in ["", "22", "^22.3.4", "22.x", "22.3.4.1", "22.3."] {
            assert_eq!(
                text.parse::<AngularVersion>(),
                Err(VersionError::Malformed(text.to_owned()))
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_printed_version_parses_back(major: u16, minor: u16, patch: u16, suffix in r"(-next\.[0-9])?(\+sha-[a-f]{4})?") {
            let version = AngularVersion::new(major, minor, patch);
            prop_assert_eq!(format!("{version}{suffix}").parse(), Ok(version));
        }
    }
}
