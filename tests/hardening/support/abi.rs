//! The exported C functions, wrapped just enough to own their handles and buffers.

use std::ffi::CStr;
use std::fmt;
use std::ptr::{null, null_mut};
use tilemarch::ffi::*;

/// A status other than OK. It prints with this thread's last message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Failure(pub i32);

pub type Status<T = ()> = Result<T, Failure>;

impl fmt::Debug for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?}: {}", unsafe { CStr::from_ptr(tilemarch_status_name(self.0)) }, message())
    }
}

pub fn message() -> String {
    let text = unsafe { CStr::from_ptr(tilemarch_error_message()) };
    text.to_str().expect("messages are UTF-8").to_owned()
}

pub fn status(code: i32) -> Status {
    if code == TILEMARCH_OK { Ok(()) } else { Err(Failure(code)) }
}

/// Calls an export through a pointer that the optimiser cannot see through, as a game would.
macro_rules! call {
    (@infer $argument:expr) => { _ };
    ($export:ident($($argument:expr),*)) => {{
        let export: unsafe extern "C" fn($(call!(@infer $argument)),*) -> i32 = $export;
        let export = $crate::support::locate!($export, export);
        $crate::support::abi::status(unsafe { export($($argument),*) })
    }};
}

/// A struct with its `struct_size` set, the given fields, and zero in the rest.
macro_rules! sized {
    ($kind:ident { $($field:ident $(: $value:expr)?),* $(,)? }) => {
        $kind { $($field $(: $value)?,)* ..$kind { struct_size: size_of::<$kind>() as u32, ..Default::default() } }
    };
}

#[allow(unused_imports, reason = "each program that includes this uses a part of it")]
pub(crate) use {call, sized};

pub const fn cell(x: i32, y: i32) -> TilemarchCell {
    TilemarchCell { x, y }
}

pub const fn area(x: i32, y: i32, width: u32, height: u32) -> TilemarchArea {
    TilemarchArea { x, y, width, height }
}

/// The cell so many floors above one.
pub const fn above(at: TilemarchCell, floors: i32) -> TilemarchCell {
    cell(at.x, at.y.wrapping_add(floors << 16))
}

/// On all its floors.
pub fn cell_count(board: TilemarchBoard) -> u32 {
    board.area.width * board.area.height * board.floors.max(1)
}

/// Row by row.
pub fn cells_of(area: TilemarchArea) -> impl Iterator<Item = TilemarchCell> {
    let row = move |y| (0..area.width as i32).map(move |x| cell(area.x + x, area.y + y));
    (0..area.height as i32).flat_map(row)
}

/// A path for a bare mover of profile 0 and team 0.
pub fn path(start: TilemarchCell, goal: TilemarchCell) -> TilemarchRequest {
    sized!(TilemarchRequest { query: TILEMARCH_QUERY_PATH, start, goal })
}

/// A range for a bare mover of profile 0 and team 0.
pub fn range(start: TilemarchCell, budget: i32) -> TilemarchRequest {
    let flags = TILEMARCH_REQUEST_HAS_BUDGET;
    sized!(TilemarchRequest { query: TILEMARCH_QUERY_RANGE, flags, start, budget })
}

#[derive(Debug)]
pub struct Map(pub TilemarchMap);

impl Map {
    pub fn new(grid: u32, area: TilemarchArea) -> Status<Self> {
        Self::of(sized!(TilemarchBoard { grid, area }))
    }

    pub fn of(board: TilemarchBoard) -> Status<Self> {
        let mut map = TilemarchMap::default();
        call!(tilemarch_map_create(&board, &mut map)).map(|()| Self(map))
    }

    pub fn try_clone(&self) -> Status<Self> {
        let mut clone = TilemarchMap::default();
        call!(tilemarch_map_clone(self.0, &mut clone)).map(|()| Self(clone))
    }

    pub fn copy_from(&self, source: &Self) -> Status {
        call!(tilemarch_map_copy(self.0, source.0))
    }

    pub fn set_terrain(&self, terrain: &[u16]) -> Status {
        call!(tilemarch_terrain_set(self.0, null(), terrain.as_ptr(), terrain.len() as u32))
    }

    pub fn set_cell(&self, at: TilemarchCell, terrain: u16) -> Status {
        call!(tilemarch_terrain_set(self.0, &area(at.x, at.y, 1, 1), &terrain, 1))
    }

    pub fn set_heights(&self, heights: &[i16]) -> Status {
        call!(tilemarch_heights_set(self.0, null(), heights.as_ptr(), heights.len() as u32))
    }

    pub fn set_opaque(&self, terrain: &[u16]) -> Status {
        call!(tilemarch_opaque_set(self.0, terrain.as_ptr(), terrain.len() as u32))
    }

    pub fn set_sight(
        &self,
        eye: u32,
        opaque_edges: &[u8],
        terrain_cover: &[u8],
        edge_cover: &[u8],
    ) -> Status {
        let settings = sized!(TilemarchSight {
            flags: TILEMARCH_SIGHT_HAS_EYE | TILEMARCH_SIGHT_HAS_OPAQUE_EDGES | TILEMARCH_SIGHT_HAS_COVER,
            eye,
            opaque_edge_count: opaque_edges.len() as u32,
            terrain_cover_count: terrain_cover.len() as u32,
            edge_cover_count: edge_cover.len() as u32,
            opaque_edges: opaque_edges.as_ptr(),
            terrain_cover: terrain_cover.as_ptr(),
            edge_cover: edge_cover.as_ptr(),
        });
        call!(tilemarch_sight_set(self.0, &settings))
    }

    pub fn set_walls(&self, walls: &[TilemarchWall]) -> Status {
        call!(tilemarch_walls_set(self.0, walls.as_ptr(), walls.len() as u32))
    }

    pub fn set_edges(&self, edges: &[TilemarchEdge]) -> Status {
        call!(tilemarch_edges_set(self.0, edges.as_ptr(), edges.len() as u32))
    }

    pub fn set_links(&self, links: &[TilemarchLink]) -> Status {
        call!(tilemarch_links_set(self.0, links.as_ptr(), links.len() as u32))
    }

    pub fn set_profile(&self, profile: u32, rules: TilemarchProfile, costs: &[u16]) -> Status {
        let settings = TilemarchProfile { costs: costs.as_ptr(), cost_count: costs.len() as u32, ..rules };
        call!(tilemarch_profile_set(self.0, profile, &settings))
    }

    pub fn prepare(&self, profile: u32) -> Status {
        call!(tilemarch_profile_prepare(self.0, profile, TilemarchMap::default()))
    }

    pub fn add_unit(&self, unit: TilemarchUnit) -> Status<u32> {
        let mut id = 0;
        call!(tilemarch_unit_add(self.0, &unit, &mut id)).map(|()| id)
    }

    pub fn move_unit(&self, id: u32, to: TilemarchCell) -> Status {
        call!(tilemarch_unit_move(self.0, id, to.x, to.y))
    }

    pub fn remove_unit(&self, id: u32) -> Status {
        call!(tilemarch_unit_remove(self.0, id))
    }

    pub fn units(&self) -> Status<Vec<u32>> {
        fetch_all(|ids, capacity, count| call!(tilemarch_unit_list(self.0, ids, capacity, count)))
    }

    pub fn save(&self) -> Status<Vec<u8>> {
        fetch_all(|bytes, capacity, count| call!(tilemarch_map_save(self.0, bytes, capacity, count)))
    }

    pub fn load(&self, bytes: &[u8]) -> Status {
        call!(tilemarch_map_load(self.0, bytes.as_ptr(), bytes.len() as u32))
    }

    pub fn hash(&self) -> Status<u64> {
        let mut hash = 0;
        call!(tilemarch_map_hash(self.0, &mut hash)).map(|()| hash)
    }
}

/// Asks for a list's length, and then for the list.
pub fn fetch_all<T: Clone + Default>(fetch: impl Fn(*mut T, u32, *mut u32) -> Status) -> Status<Vec<T>> {
    let mut count = 0;
    match fetch(null_mut(), 0, &mut count) {
        Ok(()) | Err(Failure(TILEMARCH_ERROR_BUFFER_TOO_SMALL)) => {}
        Err(failure) => return Err(failure),
    }
    let mut items = vec![T::default(); count as usize];
    fetch(items.as_mut_ptr(), count, &mut count).map(|()| items)
}

impl Drop for Map {
    fn drop(&mut self) {
        _ = call!(tilemarch_map_destroy(self.0));
    }
}

/// A searcher with the buffers that it writes to. An empty buffer is passed as null.
pub struct Searcher {
    pub handle: TilemarchSearcher,
    pub cells: Vec<TilemarchCell>,
    pub values: Vec<i32>,
    pub marks: Vec<u8>,
    pub next: Vec<TilemarchCell>,
    pub units: Vec<u32>,
    pub risks: Vec<i32>,
    pub result: TilemarchResult,
}

impl Searcher {
    /// A searcher that is given cells and values.
    pub fn new(kernels: u32, capacity: usize) -> Self {
        let mut handle = TilemarchSearcher::default();
        call!(tilemarch_searcher_create(kernels, &mut handle)).unwrap();
        Self::owning(handle, capacity)
    }

    pub fn owning(handle: TilemarchSearcher, capacity: usize) -> Self {
        let (cells, values) = (vec![cell(0, 0); capacity], vec![0; capacity]);
        Self {
            handle,
            cells,
            values,
            marks: vec![],
            next: vec![],
            units: vec![],
            risks: vec![],
            result: sized!(TilemarchResult {}),
        }
    }

    pub fn with_marks(mut self) -> Self {
        self.marks = vec![0; self.cells.len()];
        self
    }

    pub fn with_risks(mut self) -> Self {
        self.risks = vec![0; self.cells.len()];
        self
    }

    pub fn with_next(mut self) -> Self {
        self.next = self.cells.clone();
        self
    }

    #[inline]
    pub fn buffers(&mut self) -> TilemarchBuffers {
        fn column<T>(values: &mut [T]) -> *mut T {
            if values.is_empty() { null_mut() } else { values.as_mut_ptr() }
        }
        sized!(TilemarchBuffers {
            capacity: self.cells.len() as u32,
            cells: column(&mut self.cells),
            values: column(&mut self.values),
            marks: column(&mut self.marks),
            next: column(&mut self.next),
            units: column(&mut self.units),
            risks: column(&mut self.risks),
        })
    }

    #[inline]
    pub fn run(&mut self, map: &Map, request: &TilemarchRequest) -> Status<&TilemarchResult> {
        call!(tilemarch_query_run(self.handle, map.0, request, &self.buffers(), &mut self.result))?;
        Ok(&self.result)
    }

    /// Runs a query with no buffers.
    pub fn summarise(&mut self, map: &Map, request: &TilemarchRequest) -> Status<&TilemarchResult> {
        call!(tilemarch_query_run(self.handle, map.0, request, null(), &mut self.result))?;
        Ok(&self.result)
    }

    pub fn fetch(&mut self) -> Status {
        call!(tilemarch_result_fetch(self.handle, &self.buffers(), &mut self.result))
    }

    pub fn batch(&mut self, map: &Map, requests: &[TilemarchRequest], out: &mut [TilemarchResult]) -> Status {
        assert_eq!(requests.len(), out.len());
        let (count, buffers) = (requests.len() as u32, self.buffers());
        call!(tilemarch_batch_run(self.handle, map.0, requests.as_ptr(), count, &buffers, out.as_mut_ptr()))
    }

    /// The cells of the last answer with their values.
    pub fn listed(&self) -> impl Iterator<Item = (TilemarchCell, i32)> {
        self.cells.iter().copied().zip(self.values.iter().copied()).take(self.result.count as usize)
    }
}

impl Drop for Searcher {
    fn drop(&mut self) {
        _ = call!(tilemarch_searcher_destroy(self.handle));
    }
}
