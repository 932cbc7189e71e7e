//! A map as bytes: a header, tagged sections and a checksum. docs/saving.md describes the format.

mod sections;

use super::Map;
use crate::board::Board;
use crate::board::record::{Sink, Source, Value};
use crate::error::{Error, Result, check_limit};
use crate::grid::{Area, Cell, Layout};
use crate::limits::MAX_SAVED_BYTES;
use crate::memory::Fallible;
use crc32fast::hash as checksum;
use sections::SECTIONS;

const MAGIC: [u8; 8] = *b"TMARCH\r\n";
const VERSION: u32 = 1;
const CHECKSUM_LEN: usize = 4;
/// The magic, the version, the length of the whole, and a checksum of those three.
const HEADER_LEN: usize = 20;
/// The first section, on which the others depend.
const BOARD: Tag = *b"GRID";

type Tag = [u8; 4];

impl Map {
    /// Replaces the contents of `bytes` with this map, unit ids included, for [`Self::load`].
    /// The bytes are the same on every platform. Preparation is not saved.
    pub fn save(&self, bytes: &mut Vec<u8>) -> Result {
        let len = self.saved_len()?;
        bytes.grow_to(len, 0)?;
        bytes.truncate(len);
        self.save_into(bytes);
        Ok(())
    }

    /// The map that [`Self::save`] wrote, in this release or an earlier one.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let mut sections = unsealed(bytes)?;
        let layout = match next_section(&mut sections)? {
            (BOARD, contents) => read_all(contents, read_layout)?,
            _ => return Err(Error::Damaged("its first section is not the board")),
        };
        // All is read once with no map, so that data which cannot be read costs no large allocation.
        read_sections(sections.clone(), &mut Loader { layout, map: None })?;
        let mut map = Self::of(layout)?;
        read_sections(sections, &mut Loader { layout, map: Some(&mut map) })?;
        Ok(map)
    }

    pub(crate) fn saved_len(&self) -> Result<usize> {
        let mut counter = Writer { bytes: &mut [], len: HEADER_LEN + CHECKSUM_LEN };
        self.write_sections(&mut counter);
        check_limit("the size of a saved map", counter.len as u64, MAX_SAVED_BYTES).map(|()| counter.len)
    }

    /// `bytes` is as long as [`Self::saved_len`] says.
    pub(crate) fn save_into(&self, bytes: &mut [u8]) {
        let len = bytes.len() as u32;
        let mut writer = Writer { bytes, len: 0 };
        writer.put(&MAGIC);
        (VERSION, len).write(&mut writer);
        writer.seal();
        self.write_sections(&mut writer);
        writer.seal();
    }

    fn write_sections(&self, writer: &mut Writer) {
        writer.section(BOARD, |writer| self.board.layout.describe(writer));
        for section in SECTIONS {
            writer.section(section.tag, |writer| (section.write)(self, writer));
        }
    }
}

/// Counts every byte, and stores those that it has room for.
struct Writer<'a> {
    bytes: &'a mut [u8],
    len: usize,
}

impl Writer<'_> {
    fn next(&mut self, len: usize) -> Option<&mut [u8]> {
        let start = self.len;
        self.len = start.saturating_add(len);
        self.bytes.get_mut(start..self.len)
    }

    fn put(&mut self, bytes: &[u8]) {
        if let Some(place) = self.next(bytes.len()) {
            place.copy_from_slice(bytes);
        }
    }

    /// A section with no contents is left out.
    fn section(&mut self, tag: Tag, write: impl FnOnce(&mut Self)) {
        let start = self.len;
        let contents = start.saturating_add(size_of::<(Tag, u32)>());
        self.len = contents;
        write(self);
        let len = self.len - contents;
        self.len = start;
        if len > 0 {
            self.put(&tag);
            (len as u32).write(self);
            self.next(len);
        }
    }

    /// Appends the checksum of all that has been written.
    fn seal(&mut self) {
        checksum(&self.bytes[..self.len]).write(self);
    }
}

impl Sink for Writer<'_> {
    #[inline(never)]
    fn number(&mut self, value: u64, width: usize) {
        self.put(&value.to_le_bytes()[..width]);
    }
}

/// Where a section's facts go. On the first reading they go nowhere.
struct Loader<'a> {
    layout: Layout,
    map: Option<&'a mut Map>,
}

impl Loader<'_> {
    fn edit(&mut self, edit: impl FnOnce(&mut Map) -> Result) -> Result {
        self.map.as_deref_mut().map_or(Ok(()), edit)
    }
}

/// The sections, once the header and both checksums have been checked.
fn unsealed(bytes: &[u8]) -> Result<Source<'_>> {
    if !bytes.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
        return Err(Error::Damaged("it does not begin as a saved map does; was it stored as text?"));
    }
    let truncated = |needed| Error::Truncated { given: bytes.len(), needed };
    let header = bytes.get(..HEADER_LEN).ok_or(truncated(HEADER_LEN))?;
    let header = checked(header).ok_or(Error::Damaged("its header does not match its checksum"))?;
    let (version, len) = Source(&header[MAGIC.len()..]).read::<(u32, u32)>()?;
    match version {
        0 => return Err(Error::Damaged("its version is 0")),
        1..=VERSION => {}
        _ => return Err(Error::NewerData { name: "format version", value: version }),
    }
    if bytes.len() < len as usize {
        return Err(truncated(len as usize));
    }
    if bytes.len() > len as usize {
        return Err(Error::Damaged("more bytes follow its end"));
    }
    let sections = checked(bytes).and_then(|sealed| sealed.get(HEADER_LEN..));
    sections.map(Source).ok_or(Error::Damaged("its contents do not match their checksum"))
}

/// The bytes before a final checksum, if it is theirs.
fn checked(bytes: &[u8]) -> Option<&[u8]> {
    let (sealed, seal) = bytes.split_last_chunk::<CHECKSUM_LEN>()?;
    (checksum(sealed) == u32::from_le_bytes(*seal)).then_some(sealed)
}

fn next_section<'a>(sections: &mut Source<'a>) -> Result<(Tag, Source<'a>)> {
    let (tag, len) = sections.read::<(u32, u32)>()?;
    Ok((tag.to_le_bytes(), Source(sections.take(len as usize)?)))
}

fn read_all<T>(mut contents: Source, read: impl FnOnce(&mut Source) -> Result<T>) -> Result<T> {
    let value = read(&mut contents)?;
    if contents.0.is_empty() { Ok(value) } else { Err(Error::Damaged("a section is too long")) }
}

fn read_layout(source: &mut Source) -> Result<Layout> {
    let (grid, Cell { x, y }) = source.read()?;
    let area = Area::new(x, y, source.read()?, source.read()?);
    let (floors, storey) = if source.0.is_empty() { (1u8, Layout::DEFAULT_STOREY) } else { source.read()? };
    Board::layout(grid, area, floors.into(), storey.into())
}

fn read_sections(mut sections: Source, loader: &mut Loader) -> Result {
    let mut to_come = SECTIONS.iter();
    while !sections.0.is_empty() {
        let (tag, contents) = next_section(&mut sections)?;
        match to_come.find(|section| section.tag == tag) {
            Some(section) => read_all(contents, |contents| (section.read)(contents, loader))?,
            None if tag == BOARD || SECTIONS.iter().any(|section| section.tag == tag) => {
                return Err(Error::Damaged("a section is repeated or out of order"));
            }
            None => return Err(Error::NewerSection(tag)),
        }
    }
    Ok(())
}
