//! [`Lanes`] in one AVX2 register.

use super::lanes::{EACH_BIT, Lanes, PLACES, inlined};
use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

// SAFETY: only `with_avx2` names this type, and it runs only where the processor has AVX2. Each load reads
// exactly the array that it is given.
impl Lanes for Avx2 {
    inlined! {
        fn splat(word: u32) -> Self { Self(unsafe { _mm256_set1_epi32(word as i32) }) }
        fn load(words: &[u32; 8]) -> Self { Self(unsafe { _mm256_loadu_si256(words.as_ptr().cast()) }) }
        fn widen(bytes: &[u8; 8]) -> Self {
            Self(unsafe { _mm256_cvtepu8_epi32(_mm_loadl_epi64(bytes.as_ptr().cast())) })
        }
        fn words(self) -> [u32; 8] { unsafe { transmute(self.0) } }
        fn bytes(self) -> [u8; 8] {
            unsafe {
                let halves = _mm_packus_epi32(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256(self.0, 1));
                _mm_cvtsi128_si64(_mm_packus_epi16(halves, halves)).to_le_bytes()
            }
        }
        fn and(self, other: Self) -> Self { Self(unsafe { _mm256_and_si256(self.0, other.0) }) }
        fn or(self, other: Self) -> Self { Self(unsafe { _mm256_or_si256(self.0, other.0) }) }
        fn xor(self, other: Self) -> Self { Self(unsafe { _mm256_xor_si256(self.0, other.0) }) }
        fn without(self, other: Self) -> Self { Self(unsafe { _mm256_andnot_si256(other.0, self.0) }) }
        fn plus(self, other: Self) -> Self { Self(unsafe { _mm256_add_epi32(self.0, other.0) }) }
        fn excess(self, other: Self) -> Self { Self(unsafe { _mm256_max_epu32(self.0, other.0) }).xor(other) }
        fn zeros(self) -> u8 { unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.equals(Self::splat(0)).0)) as u8 } }
        fn equals(self, other: Self) -> Self { Self(unsafe { _mm256_cmpeq_epi32(self.0, other.0) }) }
        fn shift_up(self, bits: u32) -> Self { Self(unsafe { _mm256_sllv_epi32(self.0, Self::splat(bits).0) }) }
        fn shift_down(self, bits: u32) -> Self { Self(unsafe { _mm256_srlv_epi32(self.0, Self::splat(bits).0) }) }
        fn after(self, before: Self) -> Self {
            Self(unsafe { _mm256_alignr_epi8(self.0, _mm256_permute2x128_si256(before.0, self.0, 0x21), 12) })
        }
        fn before(self, after: Self) -> Self {
            Self(unsafe { _mm256_alignr_epi8(_mm256_permute2x128_si256(self.0, after.0, 0x21), self.0, 4) })
        }
        fn packed(self, kept: u8) -> Self { Self::widen(&PLACES[usize::from(kept)]).look_up(self) }
        fn look_up(self, table: Self) -> Self { Self(unsafe { _mm256_permutevar8x32_epi32(table.0, self.0) }) }
        fn bits_at<const N: usize>(table: &[Self; N], words: Self, bits: Self) -> Self {
            unsafe {
                let mut found = _mm256_permutevar8x32_epi32(table[0].0, words.0);
                for (part, vector) in (0..).zip(&table[1..]) {
                    let beyond = _mm256_cmpgt_epi32(words.0, _mm256_set1_epi32(8 * part + 7));
                    found = _mm256_blendv_epi8(found, _mm256_permutevar8x32_epi32(vector.0, words.0), beyond);
                }
                Self(_mm256_srlv_epi32(found, bits.0)).and(Self::splat(1))
            }
        }
        fn splat_byte(byte: u8) -> Self { Self(unsafe { _mm256_set1_epi8(byte as i8) }) }
        fn plus_bytes(self, other: Self) -> Self { Self(unsafe { _mm256_adds_epu8(self.0, other.0) }) }
        fn min_bytes(self, other: Self) -> Self { Self(unsafe { _mm256_min_epu8(self.0, other.0) }) }
        fn max_bytes(self, other: Self) -> Self { Self(unsafe { _mm256_max_epu8(self.0, other.0) }) }
        fn equal_bytes(self, other: Self) -> Self { Self(unsafe { _mm256_cmpeq_epi8(self.0, other.0) }) }
        fn byte_bits(self) -> u32 { unsafe { _mm256_movemask_epi8(self.0) as u32 } }
        fn from_bits(bits: u32) -> Self {
            unsafe {
                let ones = 0x0101_0101_0101_0101;
                let spread = _mm256_shuffle_epi8(Self::splat(bits).0, _mm256_setr_epi64x(0, ones, 2 * ones, 3 * ones));
                let each = Self(_mm256_set1_epi64x(EACH_BIT as i64));
                Self(spread).and(each).equal_bytes(each)
            }
        }
        fn bytes_up(self, before: Self) -> Self {
            Self(unsafe { _mm256_alignr_epi8(self.0, _mm256_permute2x128_si256(before.0, self.0, 0x21), 15) })
        }
        fn bytes_down(self, after: Self) -> Self {
            Self(unsafe { _mm256_alignr_epi8(_mm256_permute2x128_si256(self.0, after.0, 0x21), self.0, 1) })
        }
        fn is_zero(self) -> bool { unsafe { _mm256_testz_si256(self.0, self.0) == 1 } }
        fn widest_gap(a: &[u16; 16], b: &[u16; 16]) -> u16 {
            unsafe {
                let (a, b) = (_mm256_loadu_si256(a.as_ptr().cast()), _mm256_loadu_si256(b.as_ptr().cast()));
                let gaps = _mm256_or_si256(_mm256_subs_epu16(a, b), _mm256_subs_epu16(b, a));
                let half = _mm_max_epu16(_mm256_castsi256_si128(gaps), _mm256_extracti128_si256(gaps, 1));
                !_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_xor_si128(half, _mm_set1_epi8(-1)))) as u16
            }
        }
    }
}
