//! The characters of a case's rows. Each is a terrain of its own.

use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;

/// By terrain id.
const SYMBOLS: &str = "_.234567891#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// What the symbols before the letters cost, unless a profile says otherwise.
const COSTS: [u16; 12] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 0];

pub fn id(symbol: char) -> Result<u16> {
    let id = SYMBOLS.find(symbol).map(|id| id as u16);
    id.with_context(|| {
        format!("the terrain {symbol:?} is not `.`, `#`, `_`, a digit from 1 to 9 or a letter")
    })
}

/// A profile's entry costs by terrain id.
pub fn cost_table(costs: &BTreeMap<char, u16>) -> Result<Vec<u16>> {
    let mut table = COSTS.to_vec();
    for (&symbol, &cost) in costs {
        let id = usize::from(id(symbol)?);
        table.resize(table.len().max(id + 1), 0);
        table[id] = cost;
    }
    Ok(table)
}

/// The letters that some profile has priced. Any other is more likely a slip than an impassable terrain.
#[derive(Default)]
pub struct Legend(pub Vec<char>);

impl Legend {
    pub fn id(&self, symbol: char) -> Result<u16> {
        let is_known = !symbol.is_ascii_alphabetic() || self.0.contains(&symbol);
        ensure!(is_known, "the terrain {symbol:?} is in no profile's `costs`");
        id(symbol)
    }

    pub fn ids(&self, symbols: &str) -> Result<Vec<u16>> {
        symbols.chars().map(|symbol| self.id(symbol)).collect()
    }
}
