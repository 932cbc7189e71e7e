//! The terrain and heights of each floor.

use super::terrain::Legend;
use crate::support::scene::{Area, Scene};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a floor, as a JSON object")]
pub struct Floor {
    pub rows: Vec<String>,
    pub heights: Option<Vec<Value>>,
}

/// Appends the next floor's cells to the scene's layers.
pub fn lay(scene: &mut Scene, rows: &[String], levels: Option<&[Value]>, legend: &Legend) -> Result<()> {
    scene.terrain.extend(layer(rows, scene.area, |row| legend.ids(row)).context("`rows`")?);
    if let Some(rows) = levels {
        scene.heights.extend(layer(rows, scene.area, heights).context("`heights`")?);
    }
    scene.heights.resize(scene.terrain.len(), 0);
    Ok(())
}

fn layer<R, T>(rows: &[R], area: Area, read: impl Fn(&R) -> Result<Vec<T>>) -> Result<Vec<T>> {
    ensure!(rows.len() == area.height as usize, "{} rows, but the board has {}", rows.len(), area.height);
    let mut values = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let row = read(row).with_context(|| format!("row {index}"))?;
        let width = area.width as usize;
        ensure!(row.len() == width, "row {index} has {} cells, but the board is {width} wide", row.len());
        values.extend(row);
    }
    Ok(values)
}

/// A row is a string of digits, or a list of any heights.
fn heights(row: &Value) -> Result<Vec<i16>> {
    let Value::String(digits) = row else { return Ok(Vec::deserialize(row)?) };
    let height = |symbol: char| {
        Ok(symbol.to_digit(10).with_context(|| format!("the height {symbol:?} is not a digit"))? as i16)
    };
    digits.chars().map(height).collect()
}
