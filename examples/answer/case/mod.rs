//! The case format: a board and its queries, as a JSON object.

mod board;
mod file;
mod keys;
mod layers;
mod questions;
mod steps;
mod terrain;

pub use file::for_each;
pub use questions::Ask;
pub use steps::Step;

use crate::support::scene::{Cell, Grid};
use keys::Keys;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    #[serde(default, rename = "name")]
    _name: IgnoredAny,
    #[serde(default)]
    grid: Grid,
    #[serde(default)]
    origin: Cell,
    rows: Vec<String>,
    heights: Option<Vec<Value>>,
    #[serde(default)]
    floors: Vec<layers::Floor>,
    storey: Option<u16>,
    eye: Option<u16>,
    #[serde(default)]
    opaque: String,
    opaque_edges: Option<Vec<u8>>,
    #[serde(default)]
    cover: board::CaseCover,
    #[serde(default)]
    walls: Vec<(Cell, Cell)>,
    #[serde(default)]
    edges: Vec<Vec<Value>>,
    #[serde(default)]
    links: Vec<Vec<Value>>,
    profile: Option<Keys>,
    profiles: Option<Vec<Keys>>,
    #[serde(default)]
    alliances: Vec<(u32, u32)>,
    #[serde(default)]
    units: Vec<board::CaseUnit>,
    pub queries: Vec<Value>,
}
