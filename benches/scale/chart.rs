//! The table's times as an SVG. It has no background, and its colours read on light and dark pages.

use crate::Row;
use crate::support::timing::duration;

const INK: &str = "#7a828c";
const OURS: &str = "#2f81f7";
const PREPARED: &str = "#1f9d6b";
const PEER: &str = "#d9722b";

const PANEL_WIDTH: f64 = 440.0;
const PLOT_LEFT: f64 = 58.0;
const PLOT_WIDTH: f64 = 305.0;
const PLOT_TOP: f64 = 72.0;
const PLOT_BOTTOM: f64 = 320.0;

struct Series(&'static str, &'static str, fn(&Row) -> f64);

fn text(x: f64, y: f64, anchor: &str, colour: &str, words: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}' fill='{colour}'>{words}</text>\n")
}

/// Both axes are logarithmic.
fn panel(left: f64, title: &str, rows: &[Row], series: &[Series]) -> String {
    let decades = || series.iter().flat_map(|line| rows.iter().map(line.2)).map(f64::log10);
    let (low, high) = (decades().fold(f64::MAX, f64::min).floor(), decades().fold(f64::MIN, f64::max).ceil());
    let y = |seconds: f64| PLOT_BOTTOM - (seconds.log10() - low) / (high - low) * (PLOT_BOTTOM - PLOT_TOP);
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    let span = |row: &Row| (f64::from(row.side) / f64::from(first.side)).ln();
    let x = |row: &Row| PLOT_LEFT + span(row) / span(last) * PLOT_WIDTH;

    let mut svg = format!("<g transform='translate({left})'>\n<g font-size='15' font-weight='600'>");
    svg += &(text(PLOT_LEFT, 22.0, "start", INK, title) + "</g>\n");
    for decade in low as i32..=high as i32 {
        let (y, unit) = (y(10f64.powi(decade)), ["ns", "µs", "ms", "s"][(decade + 9) as usize / 3]);
        svg += &format!("<path d='M{PLOT_LEFT} {y:.1}h{PLOT_WIDTH}' stroke='{INK}' stroke-opacity='.3'/>\n");
        let label = format!("{} {unit}", 10u32.pow((decade + 9) as u32 % 3));
        svg += &text(PLOT_LEFT - 8.0, y + 4.0, "end", INK, &label);
    }
    for row in rows {
        svg += &text(x(row), PLOT_BOTTOM + 19.0, "middle", INK, &row.side.to_string());
    }
    svg += &text(PLOT_LEFT + PLOT_WIDTH / 2.0, PLOT_BOTTOM + 40.0, "middle", INK, "cells along a side");
    for (place, Series(name, colour, seconds)) in (0..).zip(series) {
        let points: String =
            rows.iter().map(|row| format!("{:.1},{:.1} ", x(row), y(seconds(row)))).collect();
        svg += &format!("<polyline points='{points}' fill='none' stroke='{colour}' stroke-width='2.5'/>\n");
        let key = PLOT_LEFT + f64::from(place) * 108.0;
        for (x, y) in rows.iter().map(|row| (x(row), y(seconds(row)))).chain([(key + 4.0, 44.0)]) {
            svg += &format!("<circle cx='{x:.1}' cy='{y:.1}' r='4' fill='{colour}'/>\n");
        }
        svg += &text(key + 13.0, 48.0, "start", colour, name);
        svg += &text(x(last) + 10.0, y(seconds(last)) + 4.0, "start", colour, &duration(seconds(last)));
    }
    svg + "</g>\n"
}

pub fn draw(rows: &[Row]) -> String {
    let long = [
        Series("pathfinding", PEER, |row| row.long_path.other),
        Series("Tilemarch", OURS, |row| row.long_path.ours),
        Series("after prepare", PREPARED, |row| row.prepared.expect("a charted board is prepared").1),
    ];
    let short = [
        Series("pathfinding", PEER, |row| row.short_range.other),
        Series("Tilemarch", OURS, |row| row.short_range.ours),
    ];
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='372' viewBox='0 0 {width} 372' \
         font-family='system-ui, sans-serif' font-size='13' role='img'>\n\
         <title>Time for one query against the size of the board. Lower is better.</title>\n{}{}</svg>\n",
        panel(0.0, "A long path", rows, &long),
        panel(PANEL_WIDTH, "A range with a budget of 6", rows, &short),
        width = 2.0 * PANEL_WIDTH,
    )
}
