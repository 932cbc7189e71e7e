//! A profile compiled against the board, and patched round each edit.

use super::cost_span::{CostSpan, CostSpans};
use super::exits::Exits;
use super::{Crossing, Exceptions, Profile, Rules};
use crate::board::{Board, Layer, Revision};
use crate::grid::{Block, Grid, ones};
use crate::memory::{Allocated, Fallible, Mirror, filled, mirror_fields};

/// The rank of an entry cost among those of a profile.
pub type Class = u8;

pub const IMPASSABLE: Class = 0;
/// Shared by all the costs that are too many to rank. It stands for the least of them.
pub const DEAR: Class = Class::MAX;
pub const CLASSES: usize = DEAR as usize + 1;

/// The cost of a step that cannot be taken.
pub const NO_STEP: u32 = u32::MAX;

/// A layer of bytes has this many more, so that a row of 32 can be read from any cell.
pub const OVERHANG: usize = 32;

/// How an edit changed the entry costs.
#[derive(Clone, Copy, Default)]
pub struct Patched {
    /// Some cell became passable, or may have become cheaper.
    pub eased: bool,
    /// Some cell became passable or impassable.
    pub reshaped: bool,
}

#[derive(Default)]
pub struct Tables {
    pub profile: Profile,
    pub number: u8,
    /// When the profile was set.
    pub revision: Revision,
    /// Each cell's. The border is impassable.
    pub classes: Vec<Class>,
    /// The entry cost of each class.
    pub costs: Vec<u16>,
    /// For each class, the cost of a regular straight step into it, and of a diagonal one.
    prices: Vec<[u32; 2]>,
    /// The same for the first eight classes, by weight.
    pub few_prices: [[u32; 8]; 2],
    /// By terrain id. Empty if each id is its own cost.
    ranks: Vec<Class>,
    pub exits: Exits,
    spans: CostSpans,
    /// A bit for each class that some cell has.
    pub in_use: [u64; 4],
    /// The lowest and highest entry costs of the board's passable cells; 1 if there is none. The lowest is no more
    /// than any that a kind of edge puts in their place.
    pub cheapest: u16,
    pub dearest: u16,
    /// Whether the profile has no rule about leaving, spending or stopping, but for `zone_stops`.
    pub is_simple: bool,
}
mirror_fields!(Tables {
    owned: profile, classes, costs, prices, ranks, exits, spans;
    plain: few_prices, number, revision, in_use, cheapest, dearest, is_simple
});

impl Tables {
    pub fn compile(board: &Board, number: u8, profile: &Profile) -> Allocated<Self> {
        let layout = &board.layout;
        let classes = filled(layout.layer_len() + OVERHANG, IMPASSABLE)?;
        let mut tables = Self { classes, number, revision: Revision::fresh(), ..Self::default() };
        tables.profile.make_room(profile)?;
        tables.profile.mirror(profile);
        tables.is_simple = profile.zone_leave_cost == 0
            && !profile.zone_bars
            && !profile.minds_budget()
            && profile.pass_only.is_empty();
        tables.rank_costs(layout.grid)?;
        let pages = board.terrain.census.page_count();
        if pages > 1 {
            tables.spans.reserve()?;
        }
        tables.summarise_pages(board, &mut (0..pages));
        let held = [
            (Layer::Profiles, true),
            (Layer::Terrain, tables.dearest >= DEAR.into()),
            (Layer::Heights, !board.heights.is_flat()),
            (Layer::Edges, !board.edges.is_empty()),
        ];
        for (layer, _) in held.into_iter().filter(|&(_, is_held)| is_held) {
            tables.reserve(board, layer)?;
        }
        layout.floor_blocks().for_each(|floor| _ = tables.patch_classes(board, floor));
        tables.patch_exits(board, layout.whole());
        Ok(tables)
    }

    fn rank_costs(&mut self, grid: Grid) -> Allocated {
        let (listed, costs) = (&self.profile.costs, &mut self.costs);
        costs.room_for((listed.len() + 1).max(CLASSES))?;
        if listed.is_empty() {
            costs.extend(0..=DEAR as u16);
        } else {
            costs.extend(listed.iter().chain([&0]));
            costs.sort_unstable();
            costs.dedup();
            costs.truncate(CLASSES);
        }
        self.ranks.room_for(listed.len())?;
        self.ranks.extend(listed.iter().map(|cost| (costs.partition_point(|own| own <= cost) - 1) as Class));
        let weights = self.weights(grid);
        self.prices = filled(CLASSES, [NO_STEP; 2])?;
        for (price, &cost) in self.prices.iter_mut().zip(&self.costs).skip(1) {
            *price = weights.map(|weight| weight * u32::from(cost));
        }
        self.few_prices = [0, 1].map(|weight| std::array::from_fn(|class| self.prices[class][weight]));
        Ok(())
    }

    #[inline(always)]
    fn class_of(&self, terrain: u16) -> Class {
        let unlisted = if self.ranks.is_empty() { terrain.min(DEAR.into()) as Class } else { IMPASSABLE };
        self.ranks.get(usize::from(terrain)).copied().unwrap_or(unlisted)
    }

    /// Makes room for the irregular steps that `layer` can cause.
    pub fn reserve(&mut self, board: &Board, layer: Layer) -> Allocated {
        if layer == Layer::Terrain {
            self.spans.reserve()?;
        }
        let (layout, profile) = (&board.layout, &self.profile);
        let (bars, surcharges) = match layer {
            Layer::Terrain => (false, self.ranks.is_empty()),
            Layer::Heights => (profile.minds_heights(), profile.climb_cost > 0),
            Layer::Edges => (true, profile.edges.iter().any(|listed| listed.1 != Crossing::default())),
            Layer::Profiles => (
                profile.minds_corners(layout.grid) || layout.has_floors(),
                self.ranks.contains(&DEAR) || !profile.exhausting.is_empty(),
            ),
            Layer::Opaque | Layer::Links | Layer::Units => (false, false),
        };
        self.exits.reserve(layout, bars, surcharges)
    }

    /// Brings the steps round `block` up to date with one layer.
    #[inline(always)]
    pub fn patch(&mut self, board: &Board, layer: Layer, block: Block) -> Patched {
        let patched = match layer {
            Layer::Terrain => self.patch_classes(board, block),
            Layer::Heights | Layer::Edges => Patched::default(),
            Layer::Opaque | Layer::Links | Layer::Units | Layer::Profiles => return Patched::default(),
        };
        if !self.exits.is_empty() {
            self.patch_exits(board, block);
        }
        patched
    }

    #[inline(always)]
    fn patch_classes(&mut self, board: &Board, block: Block) -> Patched {
        let (mut patched, is_ground) = (Patched::default(), block.low.y < board.layout.height);
        for row in board.layout.rows(block) {
            for (index, &terrain) in row.clone().zip(&board.terrain.ids()[row]) {
                let new = if is_ground || terrain != 0 { self.class_of(terrain) } else { IMPASSABLE };
                let old = std::mem::replace(&mut self.classes[index], new);
                // Wrapping ranks impassable above every cost.
                patched.eased |= (new.wrapping_sub(1) < old.wrapping_sub(1)) | (new == DEAR);
                patched.reshaped |= (new == IMPASSABLE) != (old == IMPASSABLE);
            }
        }
        patched
    }

    #[inline(never)]
    fn patch_exits(&mut self, board: &Board, block: Block) {
        let (mut exits, none) = (std::mem::take(&mut self.exits), Exceptions::default());
        let rules = Rules::of_ground(board, self, &none);
        board.layout.over_and_under(block, 1).for_each(|around| exits.patch(&rules, around));
        self.exits = exits;
    }

    /// The entry cost of a cell of the board or its border, or 0 if it is impassable.
    #[inline(always)]
    pub fn entry_cost(&self, board: &Board, index: usize) -> u16 {
        match self.classes[index] {
            DEAR => self.profile.entry_cost(board.terrain.ids()[index]),
            class => self.costs[usize::from(class)],
        }
    }

    /// The entry cost of a cell's class, which is no more than its own.
    #[inline(always)]
    pub fn class_cost(&self, index: usize) -> u32 {
        self.costs[usize::from(self.classes[index])].into()
    }

    #[inline(always)]
    pub fn prices(&self) -> &[[u32; 2]; CLASSES] {
        self.prices.first_chunk().expect("a compiled profile prices every class")
    }

    /// The weights of a straight step and of a diagonal one, which are the same on a grid that has none.
    #[inline]
    pub fn weights(&self, grid: Grid) -> [u32; 2] {
        let Profile { straight, diagonal, .. } = self.profile;
        [straight.into(), if grid == Grid::Square8 { diagonal } else { straight }.into()]
    }

    pub fn classes_in_use(&self) -> impl Iterator<Item = usize> {
        (0..).step_by(64).zip(self.in_use).flat_map(|(first, bits)| ones(bits).map(move |bit| first + bit))
    }

    /// No step costs less.
    #[inline]
    pub fn cheapest_step(&self, grid: Grid) -> u32 {
        let [straight, diagonal] = self.weights(grid);
        u32::from(self.cheapest) * straight.min(diagonal)
    }

    /// The highest entry cost of a class that is in use.
    #[inline]
    pub fn dearest_class_cost(&self) -> u32 {
        self.dearest.min(self.costs[self.costs.len() - 1]).into()
    }

    /// Brings the range of costs up to date with the last edit of terrain.
    pub fn summarise(&mut self, board: &Board) {
        self.summarise_pages(board, &mut board.terrain.census.changed_pages());
    }

    fn summarise_pages(&mut self, board: &Board, pages: &mut dyn Iterator<Item = usize>) {
        let mut spans = std::mem::take(&mut self.spans);
        let price = |terrain| (self.profile.entry_cost(terrain), self.class_of(terrain));
        let CostSpan { cheapest, dearest, classes: in_use } =
            spans.update(&board.terrain.census, pages, price);
        self.spans = spans;
        let cheapest = self.profile.edge_entries().fold(cheapest.min(dearest), u16::min);
        (self.cheapest, self.dearest, self.in_use) = (cheapest, dearest, in_use);
    }
}
