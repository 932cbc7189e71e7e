//! Reads a file as a stream of JSON values, each a case or an array of cases.

use super::Case;
use anyhow::{Context, Error, Result, anyhow, ensure};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};
use std::path::Path;

/// Calls `visit` with each case of a file, and names the file and line in any error.
pub fn for_each(file: &Path, mut visit: impl FnMut(&Case) -> Result<()>) -> Result<()> {
    let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    // The parser counts lines by LF alone.
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let source = Source { file, text: &text };
    let (mut values, mut cases) = (Deserializer::from_str(&text).into_iter::<Value>(), 0);
    loop {
        let rest = text[values.byte_offset()..].trim_ascii_start();
        let Some(value) = values.next() else { break };
        let is_array = value.map_err(|error| source.syntax_error(&error, rest))?.is_array();
        let written = &text[source.offset(rest)..values.byte_offset()];
        let parts: Vec<&RawValue> =
            if is_array { serde_json::from_str(written)? } else { vec![serde_json::from_str(written)?] };
        for part in parts.into_iter().map(RawValue::get) {
            visit(&source.case(part)?).with_context(|| source.name(source.place(part).0))?;
            cases += 1;
        }
    }
    ensure!(cases > 0, "{} holds no case", file.display());
    Ok(())
}

/// A file's text. Each `part` below is a slice of it.
struct Source<'a> {
    file: &'a Path,
    text: &'a str,
}

impl Source<'_> {
    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The line on which `part` begins, and how many bytes come before it there.
    fn place(&self, part: &str) -> (usize, usize) {
        let before = &self.text[..self.offset(part)];
        (1 + before.matches('\n').count(), before.rsplit('\n').next().map_or(0, str::len))
    }

    fn name(&self, line: usize) -> String {
        format!("{}:{line}", self.file.display())
    }

    fn case(&self, part: &str) -> Result<Case> {
        ensure!(part.starts_with('{'), "{}: a case must be a JSON object", self.name(self.place(part).0));
        serde_json::from_str(part).map_err(|error| {
            let (line, indent) = self.place(part);
            let column = error.column() + if error.line() == 1 { indent } else { 0 };
            anyhow!("{}: {} at column {column}", self.name(line + error.line() - 1), cause(&error))
        })
    }

    /// A bracket that was never closed shows only further on, so this also says where the value began.
    fn syntax_error(&self, error: &serde_json::Error, value: &str) -> Error {
        let (began, line) = (self.place(value).0, error.line());
        let origin =
            if began == line { String::new() } else { format!(", in the value that begins on line {began}") };
        let (written, column) = (self.text.lines().nth(line - 1).unwrap_or_default(), error.column());
        let found: String =
            written[written.floor_char_boundary(column.saturating_sub(1))..].chars().take(12).collect();
        anyhow!("{}: invalid JSON: {} at column {column} ({found:?}){origin}", self.name(line), cause(error))
    }
}

/// The parser's message, without its own idea of the place.
fn cause(error: &serde_json::Error) -> String {
    error.to_string().replace(&format!(" at line {} column {}", error.line(), error.column()), "")
}
