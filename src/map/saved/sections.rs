//! What each section of a saved map holds. Each is read back through the setters, and so through their checks.

use super::{Loader, Map, Tag, Writer};
use crate::board::record::{Source, Value};
use crate::board::{EdgeEdit, LinkEdit, Unit, UnitId, WallEdit};
use crate::error::{Error, Result};
use crate::grid::{Area, Cell, Layout, Pos};
use crate::memory::{Fallible, filled};
use crate::rules::Profile;

pub struct Section {
    pub tag: Tag,
    /// Writes nothing for a layer that is not in use.
    pub write: fn(&Map, &mut Writer),
    pub read: fn(&mut Source, &mut Loader) -> Result,
}

/// In the order in which they are saved and loaded. Profiles follow the ground, so that each is compiled once.
pub const SECTIONS: &[Section] = &[
    Section { tag: *b"TERR", write: write_terrain, read: read_terrain },
    Section { tag: *b"HGHT", write: write_heights, read: read_heights },
    Section { tag: *b"OPAQ", write: write_opaque, read: read_opaque },
    Section { tag: *b"OPED", write: write_opaque_edges, read: read_opaque_edges },
    Section { tag: *b"EYES", write: write_eye, read: read_eye },
    Section { tag: *b"COVR", write: write_cover, read: read_cover },
    Section {
        tag: *b"WALL",
        write: |map, to| write_edges(map, to, false),
        read: |from, to| read_edges(from, to, false),
    },
    Section {
        tag: *b"EDGE",
        write: |map, to| write_edges(map, to, true),
        read: |from, to| read_edges(from, to, true),
    },
    Section {
        tag: *b"LINK",
        write: |map, to| write_links(map, to, false),
        read: |from, to| read_links(from, to, false),
    },
    Section {
        tag: *b"LKND",
        write: |map, to| write_links(map, to, true),
        read: |from, to| read_links(from, to, true),
    },
    Section { tag: *b"PROF", write: write_profiles, read: read_profiles },
    Section { tag: *b"ALLY", write: write_alliances, read: read_alliances },
    Section { tag: *b"UNIT", write: write_units, read: read_units },
    Section { tag: *b"GONE", write: write_removed, read: read_removed },
];

fn write_terrain(map: &Map, writer: &mut Writer) {
    let terrain = &map.board.terrain;
    if terrain.in_use().any(|id| id != 0) {
        write_layer(&map.board.layout, writer, |index| terrain.ids()[index].to_le_bytes());
    }
}

fn read_terrain(source: &mut Source, loader: &mut Loader) -> Result {
    read_layer(source, loader, u16::from_le_bytes, Map::set_terrain_area)
}

fn write_heights(map: &Map, writer: &mut Writer) {
    if !map.board.heights.is_flat() {
        write_layer(&map.board.layout, writer, |index| map.board.heights.at(index).to_le_bytes());
    }
}

fn read_heights(source: &mut Source, loader: &mut Loader) -> Result {
    read_layer(source, loader, i16::from_le_bytes, Map::set_height_area)
}

fn write_opaque(map: &Map, writer: &mut Writer) {
    map.opaque().for_each(|id| id.write(writer));
}

fn read_opaque(source: &mut Source, loader: &mut Loader) -> Result {
    let ids = list(source, |source| source.read())?;
    loader.edit(|map| map.set_opaque(&ids))
}

/// They are counted, since none is not the default.
fn write_opaque_edges(map: &Map, writer: &mut Writer) {
    if !map.board.optics.has_default_edges() {
        (map.opaque_edges().count() as u8).write(writer);
        map.opaque_edges().for_each(|kind| kind.write(writer));
    }
}

fn read_opaque_edges(source: &mut Source, loader: &mut Loader) -> Result {
    let count = source.read::<u8>()?;
    let kinds = source.take(count.into())?;
    loader.edit(|map| map.set_opaque_edges(kinds))
}

fn write_eye(map: &Map, writer: &mut Writer) {
    map.eye().into_iter().for_each(|eye| eye.write(writer));
}

fn read_eye(source: &mut Source, loader: &mut Loader) -> Result {
    let eye = source.read()?;
    loader.edit(|map| map.set_eye(Some(eye)))
}

fn write_cover(map: &Map, writer: &mut Writer) {
    let lists = [map.terrain_cover(), map.edge_cover()];
    if lists.iter().any(|levels| !levels.is_empty()) {
        for levels in lists {
            (levels.len() as u32).write(writer);
            writer.put(levels);
        }
    }
}

fn read_cover(source: &mut Source, loader: &mut Loader) -> Result {
    let mut levels = || source.read::<u32>().and_then(|count| source.take(count as usize));
    let (terrains, edges) = (levels()?, levels()?);
    loader.edit(|map| map.set_cover(terrains, edges))
}

/// Walls between cells that share a side need no kind, and have a section of their own.
fn write_edges(map: &Map, writer: &mut Writer, with_kinds: bool) {
    let layout = &map.board.layout;
    let edges = map.board.edges.leaving(layout, layout.stack());
    for edge in edges.filter(|edge| edge.is_side_wall(layout) != with_kinds) {
        (cell_number(layout, edge.from), edge.direction as u8).write(writer);
        if with_kinds {
            edge.kind.write(writer);
        }
    }
}

fn read_edges(source: &mut Source, loader: &mut Loader, with_kinds: bool) -> Result {
    let layout = &loader.layout;
    let edges = list(source, |source| {
        let from = read_pos(source, layout)?;
        let offset = layout.offsets(from).get(usize::from(source.read::<u8>()?));
        let (from, Pos { x, y }) =
            (layout.cell(from), *offset.ok_or(Error::Damaged("an edge has no such direction"))?);
        let to = Cell::new(from.x.wrapping_add(x), from.y.wrapping_add(y));
        Ok(if with_kinds { EdgeEdit::set(from, to, source.read()?) } else { WallEdit::add(from, to).0 }
            .one_way())
    })?;
    loader.edit(|map| map.edit_edges(edges.iter().copied()))
}

/// Links of kind 0 have a section of their own.
fn write_links(map: &Map, writer: &mut Writer, with_kinds: bool) {
    let number = |pos| cell_number(&map.board.layout, pos);
    for link in map.board.links.all().filter(|link| (link.kind != 0) == with_kinds) {
        ((number(link.near()), number(link.far())), link.cost).write(writer);
        if with_kinds {
            link.kind.write(writer);
        }
    }
}

fn read_links(source: &mut Source, loader: &mut Loader, with_kinds: bool) -> Result {
    let cell = |source: &mut Source| read_pos(source, &loader.layout).map(|pos| loader.layout.cell(pos));
    let links = list(source, |source| {
        let link = LinkEdit::add(cell(source)?, cell(source)?, source.read()?);
        Ok(if with_kinds { link.of_kind(source.read()?) } else { link })
    })?;
    loader.edit(|map| map.edit_links(links))
}

fn write_profiles(map: &Map, writer: &mut Writer) {
    for (number, profile) in map.profiles() {
        number.write(writer);
        profile.write(writer);
    }
}

fn read_profiles(source: &mut Source, loader: &mut Loader) -> Result {
    let mut last = None;
    each(source, |(number, profile): (u8, Profile)| {
        // Each costs a pass over the board, so none may come twice.
        if last.replace(number) >= Some(number) {
            return Err(Error::Damaged("a profile is repeated or out of order"));
        }
        profile.check()?;
        loader.edit(|map| map.set_profile(number, &profile))
    })
}

fn write_alliances(map: &Map, writer: &mut Writer) {
    map.board.units.alliances.pairs().for_each(|teams| teams.write(writer));
}

fn read_alliances(source: &mut Source, loader: &mut Loader) -> Result {
    each(source, |(team, other)| loader.edit(|map| map.set_allied(team, other, true)))
}

/// Every slot is filled in turn. That of a removed unit gets a stand-in, for the next section to remove.
fn write_units(map: &Map, writer: &mut Writer) {
    let profile = map.profiles().next().map_or(0, |(number, _)| number);
    let stand_in = Unit { absent: true, profile, ..Unit::new(Cell::default()) };
    for (id, unit) in map.board.units.slots() {
        (id.0, unit.unwrap_or(stand_in)).write(writer);
    }
}

fn read_units(source: &mut Source, loader: &mut Loader) -> Result {
    each(source, |(id, unit): (u32, Unit)| {
        unit.check(loader.layout.grid)?;
        loader.edit(|map| map.add_unit_as(Some(UnitId(id)), unit).map(drop))
    })
}

fn write_removed(map: &Map, writer: &mut Writer) {
    map.board.units.removed().for_each(|id| id.0.write(writer));
}

fn read_removed(source: &mut Source, loader: &mut Loader) -> Result {
    each(source, |id| loader.edit(|map| map.remove_unit(UnitId(id))))
}

fn write_layer<const WIDTH: usize>(layout: &Layout, writer: &mut Writer, at: impl Fn(usize) -> [u8; WIDTH]) {
    for row in layout.floor_blocks().flat_map(|floor| layout.rows(floor)) {
        let places = writer.next(row.len() * WIDTH).unwrap_or_default().as_chunks_mut().0;
        places.iter_mut().zip(row).for_each(|(place, index)| *place = at(index));
    }
}

fn read_layer<T: Clone + Default, const WIDTH: usize>(
    source: &mut Source,
    loader: &mut Loader,
    decode: impl Fn([u8; WIDTH]) -> T,
    set: fn(&mut Map, Area, &[T]) -> Result,
) -> Result {
    let (layout, board) = (loader.layout, loader.layout.area());
    let cells = source.take(layout.cell_count() * WIDTH)?.as_chunks().0;
    loader.edit(|map| {
        let mut row = filled(board.width as usize, T::default())?;
        cells.chunks(row.len()).enumerate().try_for_each(|(number, saved)| {
            row.iter_mut().zip(saved).for_each(|(value, &bytes)| *value = decode(bytes));
            let first = layout.cell(numbered(&layout, number as u32 * board.width));
            set(map, Area { y: first.y, height: 1, ..board }, &row)
        })
    })
}

/// Cells are numbered row by row, from the lowest floor up.
fn cell_number(layout: &Layout, pos: Pos) -> u32 {
    ((layout.floor(pos) * layout.height + layout.column(pos).y) * layout.width + pos.x) as u32
}

fn numbered(layout: &Layout, number: u32) -> Pos {
    let (row, x) = (number as i32 / layout.width, number as i32 % layout.width);
    layout.on_floor(Pos::new(x, row % layout.height), row / layout.height)
}

fn read_pos(source: &mut Source, layout: &Layout) -> Result<Pos> {
    let number = Some(source.read::<u32>()?).filter(|&number| (number as usize) < layout.cell_count());
    Ok(numbered(layout, number.ok_or(Error::Damaged("it names a cell past the board's last"))?))
}

fn each<T: Value>(source: &mut Source, mut take: impl FnMut(T) -> Result) -> Result {
    while !source.0.is_empty() {
        take(source.read()?)?;
    }
    Ok(())
}

fn list<T>(source: &mut Source, mut read: impl FnMut(&mut Source) -> Result<T>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    while !source.0.is_empty() {
        items.try_push(read(source)?)?;
    }
    Ok(items)
}
