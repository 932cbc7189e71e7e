//! The entry costs that a board has for one profile. They are kept for each page of terrain ids, so that an edit
//! reads only the pages that it changed, however many ids are in use.

use super::tables::Class;
use crate::board::census::{Census, PAGES};
use crate::memory::{Allocated, Fallible, mirror_fields};

#[derive(Clone, Copy)]
pub struct CostSpan {
    pub cheapest: u16,
    pub dearest: u16,
    /// A bit for each class.
    pub classes: [u64; 4],
}

impl Default for CostSpan {
    fn default() -> Self {
        Self { cheapest: u16::MAX, dearest: 1, classes: [0; 4] }
    }
}

impl CostSpan {
    fn with(mut self, (cost, class): (u16, Class)) -> Self {
        (self.cheapest, self.dearest) = (self.cheapest.min(cost), self.dearest.max(cost));
        self.classes[usize::from(class / 64)] |= 1 << (class % 64);
        self
    }

    fn joined(self, other: &Self) -> Self {
        Self {
            cheapest: self.cheapest.min(other.cheapest),
            dearest: self.dearest.max(other.dearest),
            classes: std::array::from_fn(|word| self.classes[word] | other.classes[word]),
        }
    }
}

#[derive(Default)]
pub struct CostSpans {
    first: CostSpan,
    /// Those of the other pages, once the board has had an id in any.
    rest: Vec<CostSpan>,
}
mirror_fields!(CostSpans { owned: rest; plain: first });

impl CostSpans {
    /// Makes room for ids past the first page.
    pub fn reserve(&mut self) -> Allocated {
        self.rest.grow_to(PAGES - 1, CostSpan::default())
    }

    /// Reads these pages again, and returns the span of all. `price` gives an id's entry cost and class.
    pub fn update(
        &mut self,
        census: &Census,
        pages: &mut dyn Iterator<Item = usize>,
        price: impl Fn(u16) -> (u16, Class),
    ) -> CostSpan {
        for page in pages {
            let passable = census.in_page(page).map(&price).filter(|&(cost, _)| cost != 0);
            let span = if page == 0 { &mut self.first } else { &mut self.rest[page - 1] };
            *span = passable.fold(CostSpan::default(), CostSpan::with);
        }
        self.rest.iter().take(census.page_count() - 1).fold(self.first, CostSpan::joined)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    #[test]
    fn an_edit_prices_one_page_of_ids_however_many_are_in_use() {
        let (mut census, mut spans, priced) = (Census::default(), CostSpans::default(), Cell::new(0));
        spans.reserve().unwrap();
        let mut edit = |id, change| {
            census.reserve(&[id]).unwrap();
            census.begin_edit();
            census.count(id, change);
            let span = spans.update(&census, &mut census.changed_pages(), |id| {
                priced.set(priced.get() + 1);
                (id, (id >> 8) as Class)
            });
            assert!(priced.take() <= 256);
            (span.cheapest, span.dearest, span.classes.iter().map(|word| word.count_ones()).sum())
        };
        let ids = || (7..=u16::MAX).step_by(7);
        ids().for_each(|id| assert_eq!(edit(id, 1), (7, id, u32::from(id >> 8) + 1)));
        for (id, next) in ids().zip(ids().skip(1)) {
            assert_eq!(edit(id, -1), (next, 65534, 256 - u32::from(next >> 8)));
        }
    }
}
