//! [`Lanes`] in whatever every processor of the target has: SSE2, NEON or plain words.

use super::lanes::{EACH_BIT, Lanes, PLACES, inlined};
use std::array::from_fn;
use wide::bytemuck::cast;
use wide::{u8x16, u32x8, u64x4};

#[derive(Clone, Copy)]
pub struct Portable(u32x8);

impl Portable {
    #[inline(always)]
    fn bytewise(self, other: Self, each: impl Fn(u8x16, u8x16) -> u8x16) -> Self {
        let ([a, b], [c, d]): ([u8x16; 2], [u8x16; 2]) = (cast(self.0), cast(other.0));
        Self(cast([each(a, c), each(b, d)]))
    }
}

impl Lanes for Portable {
    const IS_FALLBACK: bool = cfg!(target_arch = "x86_64");
    inlined! {
        fn splat(word: u32) -> Self { Self(u32x8::splat(word)) }
        fn load(words: &[u32; 8]) -> Self { Self(u32x8::from_array(*words)) }
        fn widen(bytes: &[u8; 8]) -> Self { Self::load(&from_fn(|lane| bytes[lane].into())) }
        fn words(self) -> [u32; 8] { self.0.to_array() }
        fn bytes(self) -> [u8; 8] { self.words().map(|word| word as u8) }
        fn and(self, other: Self) -> Self { Self(self.0 & other.0) }
        fn or(self, other: Self) -> Self { Self(self.0 | other.0) }
        fn xor(self, other: Self) -> Self { Self(self.0 ^ other.0) }
        fn without(self, other: Self) -> Self { Self(self.0 & !other.0) }
        fn plus(self, other: Self) -> Self { Self(self.0 + other.0) }
        fn excess(self, other: Self) -> Self { Self(self.0.simd_gt(other.0)) }
        fn zeros(self) -> u8 { self.equals(Self::splat(0)).0.to_bitmask() as u8 }
        fn equals(self, other: Self) -> Self { Self(self.0.simd_eq(other.0)) }
        fn shift_up(self, bits: u32) -> Self { Self(self.0 << bits) }
        fn shift_down(self, bits: u32) -> Self { Self(self.0 >> bits) }
        fn after(self, before: Self) -> Self {
            let [a, b, c, d, e, f, g, _] = self.words();
            Self::load(&[before.words()[7], a, b, c, d, e, f, g])
        }
        fn before(self, after: Self) -> Self {
            let [_, b, c, d, e, f, g, h] = self.words();
            Self::load(&[b, c, d, e, f, g, h, after.words()[0]])
        }
        fn packed(self, kept: u8) -> Self { Self::widen(&PLACES[usize::from(kept)]).look_up(self) }
        fn look_up(self, table: Self) -> Self {
            Self::load(&self.words().map(|place| table.0.as_array()[place as usize % 8]))
        }
        fn splat_byte(byte: u8) -> Self { Self(cast([u8x16::splat(byte); 2])) }
        fn plus_bytes(self, other: Self) -> Self { self.bytewise(other, u8x16::saturating_add) }
        fn min_bytes(self, other: Self) -> Self { self.bytewise(other, u8x16::min) }
        fn max_bytes(self, other: Self) -> Self { self.bytewise(other, u8x16::max) }
        fn equal_bytes(self, other: Self) -> Self { self.bytewise(other, |a, b| a.simd_eq(b)) }
        fn byte_bits(self) -> u32 {
            let [low, high]: [u8x16; 2] = cast(self.0);
            low.to_bitmask() | high.to_bitmask() << 16
        }
        fn from_bits(bits: u32) -> Self {
            let each = Self(cast(u64x4::splat(EACH_BIT)));
            Self(cast(bits.to_le_bytes().map(|byte| [byte; 8]))).and(each).equal_bytes(each)
        }
        fn bytes_up(self, before: Self) -> Self {
            let ([.., z], [a, b, c, _]): ([u64; 4], [u64; 4]) = (cast(before.0), cast(self.0));
            Self(cast(cast::<_, u64x4>(self.0) << 8u32 | u64x4::from_array([z, a, b, c]) >> 56u32))
        }
        fn bytes_down(self, after: Self) -> Self {
            let ([_, b, c, d], [e, ..]): ([u64; 4], [u64; 4]) = (cast(self.0), cast(after.0));
            Self(cast(cast::<_, u64x4>(self.0) >> 8u32 | u64x4::from_array([b, c, d, e]) << 56u32))
        }
        fn is_zero(self) -> bool { self.words() == [0; 8] }
    }

    // These two are long, and inlining them costs more in size than it saves in time.
    #[inline(never)]
    fn bits_at<const N: usize>(table: &[Self; N], words: Self, bits: Self) -> Self {
        let (words, bits) = (words.words().map(|word| word as usize), bits.words());
        Self::load(&from_fn(|lane| {
            table[words[lane] / 8 % N].0.as_array()[words[lane] % 8] >> bits[lane] & 1
        }))
    }

    #[inline(never)]
    fn widest_gap(a: &[u16; 16], b: &[u16; 16]) -> u16 {
        a.iter().zip(b).fold(0, |widest, (a, &b)| widest.max(a.abs_diff(b)))
    }
}
