//! Editing and reading what blocks sight and what gives cover.

use super::Map;
use super::edit::Effect;
use crate::board::Layer;
use crate::error::Result;

impl Map {
    /// Names the terrain ids that block sight, in place of any named before.
    pub fn set_opaque(&mut self, terrain: &[u16]) -> Result {
        self.edit(Layer::Opaque, Effect::Fits, |board, _| Ok(board.terrain.set_opaque(terrain)?))
    }

    /// The terrain ids that block sight, from the lowest.
    pub fn opaque(&self) -> impl Iterator<Item = u16> + Clone {
        self.board.terrain.opaque_ids()
    }

    /// Names the kinds of edge that block sight, each from 1, in place of any named before. At first that is 1 alone.
    pub fn set_opaque_edges(&mut self, kinds: &[u8]) -> Result {
        self.edit(Layer::Opaque, Effect::Fits, |board, _| board.optics.set_opaque_edges(kinds))
    }

    /// The kinds of edge that block sight, from the lowest.
    pub fn opaque_edges(&self) -> impl Iterator<Item = u8> + Clone {
        self.board.optics.opaque_edges()
    }

    /// Has sight judged in three dimensions, from this height above each end: 1 or more, and less than a storey.
    /// With `None`, heights do not block sight, unless the map has floors, where the eye is then at 1.
    pub fn set_eye(&mut self, eye: Option<u16>) -> Result {
        self.edit(Layer::Opaque, Effect::Fits, |board, _| board.optics.set_eye(&board.layout, eye))
    }

    /// The eye's height, as it was set.
    pub fn eye(&self) -> Option<u16> {
        self.board.optics.eye()
    }

    /// Sets the levels of cover that each terrain id and each kind of edge gives. Those past the end of a list
    /// give 0, as kind 0 must.
    pub fn set_cover(&mut self, terrains: &[u8], edges: &[u8]) -> Result {
        self.edit(Layer::Opaque, Effect::Fits, |board, _| board.optics.set_cover(terrains, edges))
    }

    /// The cover that each terrain id gives, up to the last that gives any.
    pub fn terrain_cover(&self) -> &[u8] {
        self.board.optics.terrain_cover()
    }

    /// The cover that each kind of edge gives, up to the last that gives any.
    pub fn edge_cover(&self) -> &[u8] {
        self.board.optics.edge_cover()
    }
}
