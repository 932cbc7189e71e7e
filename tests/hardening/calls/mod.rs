//! Plays bytes as a sequence of calls through the C ABI, for `cargo fuzz` and for the seeded tests.
//!
//! Each map has a twin that gets only the edits that succeeded, and is searched by the general loop alone.
//! So a difference between the two is a failed call that changed something, or a kernel that is wrong.
//! Set `SHOW_CALLS` to print the sequence.

mod edits;
mod geometry;
mod lifetimes;
mod memory;
mod queries;
mod requests;
mod saving;
mod tape;

use crate::support::abi::{Map, Searcher, Status, area, message, sized};
use crate::support::meter::{Refuse, measure, refusing};
use crate::support::reserve_handles;
use crate::support::snapshot::{Facts, behaviour, facts};
use memory::Memory;
use std::fmt::Debug;
use std::sync::LazyLock;
use tape::Tape;
use tilemarch::ffi::*;

/// What a sequence reached: one bit for each constant of the ABI.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reached {
    pub statuses: u32,
    pub queries: u32,
    pub outcomes: u32,
    pub kernels: u32,
}

/// Something under test, and the twin that says what it should do.
struct Pair<T> {
    tested: T,
    twin: T,
}

struct Table {
    maps: Pair<Map>,
    board: TilemarchBoard,
    /// Ids that are, or once were, on this map.
    units: Vec<u32>,
}

struct Session<'a> {
    tape: Tape<'a>,
    memory: Memory,
    /// Calls go to the first.
    tables: Vec<Table>,
    searchers: Vec<Pair<Searcher>>,
    /// A searcher that is known to hold the same range as its twin.
    in_step: Option<TilemarchSearcher>,
    destroyed: Vec<u64>,
    /// Whether the last call was refused an allocation.
    was_short_of_memory: bool,
    reached: &'a mut Reached,
}

type Step = fn(&mut Session);

/// Each kind of step, and how often it is taken.
const STEPS: [(u32, Step); 27] = [
    (88, queries::run),
    (12, queries::batch),
    (8, queries::fetch_trace),
    (16, edits::add_unit),
    (12, edits::change_unit),
    (14, edits::set_terrain),
    (10, edits::set_profile),
    (8, edits::prepare),
    (2, edits::set_heights),
    (3, edits::set_walls),
    (4, edits::set_edges),
    (3, edits::set_links),
    (4, edits::set_opaque),
    (4, edits::set_sight),
    (4, edits::set_alliance),
    (8, edits::read_back),
    (4, edits::read_lists),
    (4, geometry::ask),
    (2, saving::save),
    (2, saving::load),
    (8, saving::load_forgery),
    (4, lifetimes::furnish_map),
    (2, lifetimes::create_map),
    (4, lifetimes::clone_map),
    (4, lifetimes::copy_map),
    (4, lifetimes::switch_or_destroy_map),
    (4, lifetimes::create_or_destroy_searcher),
];

/// Panics on a caught panic, a failed call that changed a map, a write past a buffer, or a leak.
pub fn play(bytes: &[u8], reached: &mut Reached) {
    reserve_handles();
    LazyLock::force(&SHOW_CALLS);
    let ((), usage) = measure(|| Session::new(bytes, reached).play());
    // A test harness keeps what is printed.
    assert!(usage.held == 0 || *SHOW_CALLS, "{} bytes leaked", usage.held);
}

static SHOW_CALLS: LazyLock<bool> = LazyLock::new(|| std::env::var_os("SHOW_CALLS").is_some());

impl<'a> Session<'a> {
    fn new(bytes: &'a [u8], reached: &'a mut Reached) -> Self {
        let board = sized!(TilemarchBoard { area: area(0, 0, 1, 1) });
        let [tested, twin] = [(); 2].map(|()| Map::of(board).unwrap());
        let searchers = [TILEMARCH_KERNELS_FASTEST, TILEMARCH_KERNELS_PORTABLE].map(|kernels| Pair {
            tested: Searcher::new(kernels, 0),
            twin: Searcher::new(TILEMARCH_KERNELS_GENERAL, 0),
        });
        Self {
            tape: Tape::new(bytes),
            memory: Memory::default(),
            tables: vec![Table { maps: Pair { tested, twin }, board, units: vec![] }],
            searchers: searchers.into(),
            in_step: None,
            destroyed: vec![0, u64::MAX],
            was_short_of_memory: false,
            reached,
        }
    }

    fn play(mut self) {
        lifetimes::furnish_map(&mut self);
        while !self.tape.is_spent() {
            self.tape.hostile = self.tape.one_in(4);
            let mut steps = STEPS.iter().flat_map(|&(weight, step)| (0..weight).map(move |_| step)).cycle();
            steps.nth(self.tape.byte().into()).unwrap()(&mut self);
            self.memory = Memory::default();
        }
        let Pair { tested, twin } = &self.tables[0].maps;
        assert_eq!(facts(tested), facts(twin), "the map is not what its successful edits made it");
        assert!(behaviour(tested) == behaviour(twin), "the map does not act as its successful edits made it");
    }

    /// Makes one call, perhaps short of memory, and checks what holds of every call.
    fn attempt(&mut self, about: impl Debug, call: impl FnOnce() -> Status) -> Status {
        let refuse = match self.tape.below(32) {
            30 => Refuse::Only(self.tape.below(12) as usize),
            31 => Refuse::From(self.tape.below(12) as usize),
            _ => Refuse::Nothing,
        };
        self.attempt_with(refuse, about, call)
    }

    fn attempt_with(&mut self, refuse: Refuse, about: impl Debug, call: impl FnOnce() -> Status) -> Status {
        if *SHOW_CALLS {
            eprintln!("{about:?}, refusing {refuse:?}");
        }
        let (status, usage) = refusing(refuse, call);
        if *SHOW_CALLS {
            eprintln!("    {status:?}");
        }
        self.memory.check_fences();
        self.was_short_of_memory = usage.refused > 0;
        let code = status.map_or_else(|failure| failure.0, |()| TILEMARCH_OK);
        assert_ne!(code, TILEMARCH_ERROR_INTERNAL, "{about:?}: {status:?}");
        assert_ne!(code, TILEMARCH_ERROR_BUSY, "{about:?}: a handle was left pinned");
        assert!(code != TILEMARCH_ERROR_OUT_OF_MEMORY || usage.refused > 0, "{about:?}: {status:?}");
        assert!(status.is_ok() || !message().is_empty(), "{about:?} failed without a message");
        self.reached.statuses |= 1 << code;
        status
    }

    /// In a hostile call, sometimes a handle that must be refused: destroyed, made up, or `foreign`.
    fn bad_handle(&mut self, foreign: u64) -> Option<u64> {
        let spoiled = self.tape.spoils();
        spoiled.then(|| if self.tape.one_in(3) { foreign } else { self.tape.pick(&self.destroyed) })
    }

    fn bad_map(&mut self) -> Option<TilemarchMap> {
        self.bad_handle(self.searchers[0].tested.handle.id).map(|id| TilemarchMap { id })
    }

    fn bad_searcher(&mut self) -> Option<TilemarchSearcher> {
        self.bad_handle(self.map().id).map(|id| TilemarchSearcher { id })
    }

    fn map(&self) -> TilemarchMap {
        self.tables[0].maps.tested.0
    }

    fn board(&self) -> TilemarchBoard {
        self.tables[0].board
    }

    fn cell(&mut self) -> TilemarchCell {
        self.tape.cell(self.tables[0].board)
    }

    fn unit(&mut self) -> u32 {
        let units = &self.tables[0].units;
        let known = if units.is_empty() { 0 } else { self.tape.pick(units) };
        self.tape.or_extreme(known)
    }

    /// Makes a call on the present map, and if it succeeds, on the twin.
    fn edit(&mut self, about: impl Debug, call: impl Fn(TilemarchMap) -> Status) -> bool {
        let twin = self.tables[0].maps.twin.0;
        self.edit_pair(about, &call, || call(twin))
    }

    fn edit_pair(
        &mut self,
        about: impl Debug,
        call: impl FnOnce(TilemarchMap) -> Status,
        on_twin: impl FnOnce() -> Status,
    ) -> bool {
        let bad = self.bad_map();
        let map = bad.unwrap_or(self.map());
        let status = self.attempt((map, &about), || call(map));
        if status.is_ok() {
            assert_eq!(bad, None, "{about:?} took a bad handle");
            on_twin().unwrap();
            if self.was_short_of_memory {
                self.follow_stale_preparations(about);
            }
        } else {
            let Pair { tested, twin } = &self.tables[0].maps;
            assert_eq!(facts(tested), facts(twin), "{about:?} failed and changed the map");
        }
        status.is_ok()
    }

    /// An edit stands even if its repair runs out of memory. The twin, which had plenty, must then go stale too.
    fn follow_stale_preparations(&self, about: impl Debug) {
        let Pair { tested, twin } = &self.tables[0].maps;
        let (found, wanted) = (facts(tested), facts(twin));
        let stale = Ok(TILEMARCH_PREPARATION_STALE);
        let mut pairs = found.preparations.into_iter().zip(wanted.preparations);
        assert!(pairs.all(|(found, wanted)| found == wanted || found == stale), "{about:?}");
        assert_eq!(Facts { preparations: wanted.preparations, ..found }, wanted, "{about:?}");
        twin.copy_from(tested).unwrap();
    }
}
