//! Seeded, portable randomness.

use rand::SeedableRng;

/// Unlike `StdRng`, this generator gives the same numbers in every version of `rand`.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// A generator of its own for one part, so that a draw in one never shifts another's.
pub fn rng_for(part: &str, seed: u64) -> Rng {
    const FNV_PRIME: u64 = 0x0100_0000_01b3;
    let mixed = part.bytes().fold(seed, |mixed, byte| {
        (mixed ^ u64::from(byte)).wrapping_mul(FNV_PRIME)
    });
    Rng::seed_from_u64(mixed)
}
