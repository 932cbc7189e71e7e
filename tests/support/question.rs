//! A request and its answer, as plain data.

use super::scene::{Cell, Key, Measure, Metric, Unit};
use serde::Deserialize;
use std::fmt;
use tilemarch::ffi::TILEMARCH_MARK_TURN_END;

/// In the order of `TILEMARCH_QUERY_*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Query {
    #[default]
    Path,
    Range,
    RangePath,
    Approach,
    Attack,
    AttackFrom,
    Threat,
    ThreatAt,
    Field,
    Route,
    Steer,
    Validate,
    Sight,
    Visible,
    Area,
    Cover,
}

/// In the order of `TILEMARCH_SHAPE_*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    #[default]
    Burst,
    Cone,
    NarrowCone,
    Line,
}

/// What `Area` asks about. Its origin is the question's goal.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub shape: Shape,
    pub aim: Cell,
    pub distances: Vec<i32>,
    pub needs_sight: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct OverlayCell {
    pub cell: Cell,
    pub extra: i32,
    pub closed: bool,
}

/// What one query changes about its unit.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WhatIf {
    pub at: Option<Cell>,
    pub profile: Option<u32>,
    #[serde(rename = "move")]
    pub points: Option<i32>,
    /// It replaces the distances alone.
    pub weapon: Option<Vec<i32>>,
    pub metric: Option<Metric>,
    pub up: Option<u16>,
    pub down: Option<u16>,
    pub lob: Option<u16>,
    pub needs_sight: Option<bool>,
    pub stationary: Option<bool>,
}

impl WhatIf {
    pub fn changes_reach(&self) -> bool {
        self.weapon.is_some() || self.metric.is_some() || self.up.or(self.down).or(self.lob).is_some()
    }

    pub fn applied_to(&self, unit: &Unit) -> Unit {
        Unit {
            at: self.at.unwrap_or(unit.at),
            profile: self.profile.unwrap_or(unit.profile),
            points: self.points.unwrap_or(unit.points),
            weapon: self.weapon.as_ref().unwrap_or(&unit.weapon).clone(),
            measure: Measure {
                metric: self.metric.unwrap_or(unit.measure.metric),
                up: self.up.or(unit.measure.up),
                down: self.down.or(unit.measure.down),
                lob: self.lob.or(unit.measure.lob),
            },
            needs_sight: self.needs_sight.unwrap_or(unit.needs_sight),
            stationary: self.stationary.unwrap_or(unit.stationary),
            ..unit.clone()
        }
    }
}

/// The fields of `TilemarchRequest`.
#[derive(Clone, Debug, Default)]
pub struct Question {
    pub query: Query,
    pub unit: Option<Key>,
    pub start: Cell,
    pub profile: u32,
    pub team: u32,
    pub goal: Cell,
    pub budget: Option<i32>,
    pub per_turn: Option<i32>,
    pub radius: i32,
    pub nearest: bool,
    pub any_optimal: bool,
    pub trace: bool,
    pub heuristic: u32,
    pub ignore: Vec<Key>,
    pub overlay: Vec<OverlayCell>,
    pub targets: Vec<Key>,
    pub cells: Vec<Cell>,
    pub what_if: WhatIf,
    /// For `Threat` and `ThreatAt`, the units that may count.
    pub only: Option<Vec<Key>>,
    pub friends_move: bool,
    /// For `Approach`, `AttackFrom` and `Cover`, in place of `targets`.
    pub all_enemies: bool,
    /// For `Visible`: the units of the mover's team and of its allies look.
    pub whole_team: bool,
    /// For `RangePath`: a range that an edit has followed is stale.
    pub current: bool,
    pub safest: bool,
    pub risks: Vec<(Cell, u8)>,
    /// For `Field`, none or one for each of `cells`.
    pub values: Vec<i32>,
    /// For `Area`, and its metric for `Visible`.
    pub measure: Measure,
    pub effect: Effect,
    pub lit_walls: bool,
    pub units_block: bool,
}

impl Question {
    /// Each unit that it names.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.unit.iter().chain(&self.ignore).chain(&self.targets).chain(self.only.iter().flatten()).copied()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Entry {
    pub cell: Cell,
    /// For `ThreatAt`, a unit's key. For `Area`, that of the unit there, or -1.
    pub value: i64,
    pub marks: u8,
    pub next: Cell,
    /// Under `safest`, the running risk. For `Cover`, how many see the mover there.
    pub risk: i64,
}

impl Entry {
    pub fn new(cell: Cell, value: i64) -> Entry {
        Entry { cell, value, marks: 0, next: cell, risk: 0 }
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}={}{}", self.cell, self.value, "*".repeat(self.marks.into()))?;
        if self.risk != 0 {
            write!(f, "!{}", self.risk)?;
        }
        if self.next == self.cell { Ok(()) } else { write!(f, ">{:?}", self.next) }
    }
}

/// The part of a result that the rules decide.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub outcome: u32,
    pub cost: i64,
    pub risk: i64,
    pub remaining: i64,
    pub turns: u32,
    pub reason: u32,
    pub step: u32,
    pub unit: Option<Key>,
    pub entries: Vec<Entry>,
    /// For `AttackFrom`, the targets that each entry hits, in the order given. A cell is not listed as one.
    pub hits: Vec<Vec<Key>>,
    /// For a whole team's `Visible`, the units seen, in the order of their first cells that are.
    pub seen: Vec<Key>,
}

impl Reply {
    pub fn cells(&self) -> Vec<Cell> {
        self.entries.iter().map(|entry| entry.cell).collect()
    }

    /// A route as one move for each turn, each beginning where the last one ended.
    pub fn moves(&self) -> Vec<Vec<Cell>> {
        let (mut moves, mut current) = (Vec::new(), Vec::new());
        for entry in &self.entries {
            current.push(entry.cell);
            if entry.marks & TILEMARCH_MARK_TURN_END != 0 {
                moves.push(std::mem::replace(&mut current, vec![entry.cell]));
            }
        }
        moves.push(current);
        moves
    }
}
