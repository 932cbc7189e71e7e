//! A stamp for each layer of a board, so that what was derived from a layer can tell that it still holds.

use std::sync::atomic::{AtomicU64, Ordering};

/// The parts of a map that are edited apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Terrain,
    Heights,
    Edges,
    /// With the eye, and what gives cover.
    Opaque,
    Links,
    /// With their alliances.
    Units,
    Profiles,
}

const LAYERS: usize = Layer::Profiles as usize + 1;

/// No two edits in a process get the same one, so equal revisions mean equal contents, even on different maps.
/// The default is that of no edit.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(u64);

impl Revision {
    #[inline]
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Revisions([Revision; LAYERS]);

impl Revisions {
    pub fn fresh() -> Self {
        Self([Revision::fresh(); LAYERS])
    }

    #[inline]
    pub fn touch(&mut self, layer: Layer) {
        self.0[layer as usize] = Revision::fresh();
    }

    /// Whether nothing differs but units and profiles.
    #[inline]
    pub fn has_ground_of(&self, other: &Self) -> bool {
        let is_ground = |layer| layer != Layer::Units as usize && layer != Layer::Profiles as usize;
        (0..LAYERS).all(|layer| !is_ground(layer) || self.0[layer] == other.0[layer])
    }

    /// The last edit to any of these layers, which names the contents of them all.
    #[inline(always)]
    pub fn of<const N: usize>(&self, layers: [Layer; N]) -> Revision {
        layers.into_iter().fold(Revision::default(), |last, layer| last.max(self.0[layer as usize]))
    }
}
