//! Links in the order of their ends, in pages, so that an edit moves only the links of one page.

use super::Link;
use crate::memory::{Allocated, Fallible, count_work, mirror_fields};

const PAGE: usize = 128;

/// A page in use. It is not empty.
#[derive(Clone, Copy)]
struct Heading {
    /// The rank of its last link.
    last: u64,
    page: u32,
    len: u32,
}

#[derive(Default)]
pub struct Pages {
    headings: Vec<Heading>,
    pages: Vec<[Link; PAGE]>,
    /// The pages that have been emptied.
    spare: Vec<u32>,
}
mirror_fields!(Pages { owned: headings, pages, spare; plain: });

/// The links from some place on.
#[derive(Clone)]
pub struct Onward<'a> {
    pages: &'a [[Link; PAGE]],
    links: &'a [Link],
    headings: &'a [Heading],
}

impl<'a> Iterator for Onward<'a> {
    type Item = &'a Link;

    #[inline]
    fn next(&mut self) -> Option<&'a Link> {
        if self.links.is_empty() {
            let heading = self.headings.split_off_first()?;
            self.links = &self.pages[heading.page as usize][..heading.len as usize];
        }
        self.links.split_off_first()
    }
}

impl Pages {
    #[inline]
    pub fn all(&self) -> Onward<'_> {
        Onward { pages: &self.pages, links: &[], headings: &self.headings }
    }

    #[inline]
    fn none(&self) -> Onward<'_> {
        Onward { headings: &[], ..self.all() }
    }

    /// The links whose rank is at least this.
    #[inline(never)]
    pub fn from(&self, rank: u64) -> Onward<'_> {
        let rest = &self.headings[self.headings.partition_point(|heading| heading.last < rank)..];
        let Some((heading, headings)) = rest.split_first() else { return self.none() };
        let links = &self.pages[heading.page as usize][..heading.len as usize];
        Onward {
            pages: &self.pages,
            links: &links[links.partition_point(|link| link.rank() < rank)..],
            headings,
        }
    }

    /// Makes room for so many calls of [`Self::put`].
    pub fn reserve(&mut self, links: usize) -> Allocated {
        // Only a full page is split, and its halves take half a page of links each to fill again.
        let splits =
            links.min(self.headings.len()) + links / (PAGE / 2) + usize::from(self.headings.is_empty());
        let pages = (self.headings.len() + splits).max(self.pages.len());
        let room = if pages <= self.pages.capacity() { pages } else { pages.max(2 * self.pages.len()) };
        self.pages.room_for(room)?;
        self.headings.room_for(self.pages.capacity())?;
        self.spare.room_for(self.pages.capacity())
    }

    /// Adds a link, and returns the one with the same ends that it replaces.
    pub fn put(&mut self, link: Link) -> Option<Link> {
        if self.headings.is_empty() {
            let page = self.fresh_page([link; PAGE]);
            self.headings.push(Heading { last: link.rank(), page, len: 1 });
            return None;
        }
        let (number, place) = self.find(link.rank());
        let heading = &mut self.headings[number];
        let (links, len) = (&mut self.pages[heading.page as usize], heading.len as usize);
        if place < len && links[place].rank() == link.rank() {
            return Some(std::mem::replace(&mut links[place], link));
        }
        if len == PAGE {
            self.split(number);
            return self.put(link);
        }
        count_work(len - place);
        links.copy_within(place..len, place + 1);
        links[place] = link;
        (heading.last, heading.len) = (links[len].rank(), heading.len + 1);
        None
    }

    /// Takes away the link of this rank, if there is one.
    pub fn take(&mut self, rank: u64) -> Option<Link> {
        let taken = *self.from(rank).next().filter(|link| link.rank() == rank)?;
        let (number, place) = self.find(rank);
        let heading = &mut self.headings[number];
        let links = &mut self.pages[heading.page as usize][..heading.len as usize];
        links.copy_within(place + 1.., place);
        heading.len -= 1;
        match links[..heading.len as usize].last() {
            Some(last) => heading.last = last.rank(),
            None => self.spare.push(self.headings.remove(number).page),
        }
        Some(taken)
    }

    /// The heading and the place at which a rank belongs. Some page is in use.
    fn find(&self, rank: u64) -> (usize, usize) {
        let number =
            self.headings.partition_point(|heading| heading.last < rank).min(self.headings.len() - 1);
        let Heading { page, len, .. } = self.headings[number];
        (number, self.pages[page as usize][..len as usize].partition_point(|link| link.rank() < rank))
    }

    fn split(&mut self, number: usize) {
        let (full, len) = (self.headings[number], (PAGE / 2) as u32);
        let mut links = self.pages[full.page as usize];
        self.headings[number] = Heading { last: links[PAGE / 2 - 1].rank(), len, ..full };
        links.copy_within(PAGE / 2.., 0);
        let page = self.fresh_page(links);
        count_work(PAGE + self.headings.len() - number);
        self.headings.insert(number + 1, Heading { page, len, ..full });
    }

    fn fresh_page(&mut self, links: [Link; PAGE]) -> u32 {
        let page = self.spare.pop().unwrap_or(self.pages.len() as u32);
        match self.pages.get_mut(page as usize) {
            Some(spare) => *spare = links,
            None => self.pages.push(links),
        }
        page
    }
}

#[cfg(test)]
mod tests {
    use crate::memory::WORK;
    use crate::{Area, Cell, Grid, LinkEdit, Map};

    #[test]
    fn adding_a_link_moves_few_of_the_others() {
        let mut map = Map::new(Grid::Square4, Area::new(0, 0, 256, 256)).unwrap();
        WORK.set(0);
        for number in (1..=50_000).rev() {
            map.edit_links([LinkEdit::add(Cell::new(number % 256, number / 256), Cell::new(0, 0), 1)])
                .unwrap();
        }
        assert!((50_000..50_000 * 300).contains(&WORK.get()), "{} were moved", WORK.get());
    }
}
