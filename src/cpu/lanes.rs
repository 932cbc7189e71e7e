//! Eight 32-bit words worked on together.

use wide::bytemuck::cast;

pub trait Lanes: Copy {
    /// Whether few processors will run these lanes, so that short code matters more than the last of the speed.
    const IS_FALLBACK: bool = false;

    fn splat(word: u32) -> Self;
    fn load(words: &[u32; 8]) -> Self;
    fn widen(bytes: &[u8; 8]) -> Self;
    fn words(self) -> [u32; 8];
    /// Each word must be below 256.
    fn bytes(self) -> [u8; 8];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    /// Zero in the lanes that are not greater than `other`'s, and not zero in the rest.
    fn excess(self, other: Self) -> Self;
    /// A bit for each lane that is zero.
    fn zeros(self) -> u8;
    /// All ones in the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    /// By fewer than 32 bits, as for the other shifts.
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;

    /// Each word moves to the next lane, and the last of `before` comes in.
    fn after(self, before: Self) -> Self;
    /// Each word moves to the previous lane, and the first of `after` comes in.
    fn before(self, after: Self) -> Self;
    /// The lanes whose bits are set in `kept` move to the front, and the rest mean nothing.
    fn packed(self, kept: u8) -> Self;
    /// In each lane, the word of `table` at that lane's place, which is below 8.
    fn look_up(self, table: Self) -> Self;
    /// In each lane, one bit of one word of `table`.
    fn bits_at<const N: usize>(table: &[Self; N], words: Self, bits: Self) -> Self;
    fn is_zero(self) -> bool;
    /// The greatest difference between two lists, place by place.
    fn widest_gap(a: &[u16; 16], b: &[u16; 16]) -> u16;

    // The same lanes as 32 bytes.

    /// From the first 32.
    #[inline(always)]
    fn read_bytes(bytes: &[u8]) -> Self {
        Self::load(&cast::<[u8; 32], _>(*bytes.first_chunk().expect("a row of 32 can be read")))
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; 32] {
        cast(self.words())
    }

    fn splat_byte(byte: u8) -> Self;
    /// The sums stop at 255.
    fn plus_bytes(self, other: Self) -> Self;
    fn min_bytes(self, other: Self) -> Self;
    fn max_bytes(self, other: Self) -> Self;
    /// All ones in the bytes that are equal.
    fn equal_bytes(self, other: Self) -> Self;
    /// The highest bit of each byte.
    fn byte_bits(self) -> u32;
    /// All ones in the bytes whose bits are set.
    fn from_bits(bits: u32) -> Self;
    /// Each byte moves to the next place, and the last of `before` comes in.
    fn bytes_up(self, before: Self) -> Self;
    /// Each byte moves to the previous place, and the first of `after` comes in.
    fn bytes_down(self, after: Self) -> Self;
}

/// Byte i has bit i.
pub(super) const EACH_BIT: u64 = 0x8040_2010_0804_0201;

/// For each byte, the places of its set bits, and then zeros.
pub static PLACES: [[u8; 8]; 256] = {
    let (mut table, mut entry) = ([[0; 8]; 256], 0usize);
    while entry < 256 * 8 {
        let (byte, place) = (entry / 8, entry % 8);
        if byte >> place & 1 == 1 {
            table[byte][(byte % (1 << place)).count_ones() as usize] = place as u8;
        }
        entry += 1;
    }
    table
};

/// Marks every method `#[inline(always)]`, which a [`Job`](super::Job) needs.
macro_rules! inlined {
    ($($method:item)*) => { $(#[inline(always)] $method)* };
}
pub(super) use inlined;
