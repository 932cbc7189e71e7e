//! A case's queries, as the edits and questions that they stand for.

use super::Case;
use super::board::{self, CaseCover, CaseUnit};
use super::keys::Keys;
use super::questions::{self, Ask, QUERIES};
use super::terrain::Legend;
use crate::support::question::{Query, Question};
use crate::support::scene::{Area, Edit, Key};
use anyhow::{Context, Result, bail};
use serde_json::Value;

pub enum Step {
    Edit(Edit),
    Ask(Box<Ask>),
    /// Clones the map.
    Keep,
    /// Copies the last clone over the map.
    Restore,
    /// Saves the map, and goes on with one loaded from those bytes.
    Reload,
}

type Reader = fn(&mut Script, &mut Keys) -> Result<Step>;

const EDITS: &[(&str, Reader)] = &[
    ("set_cell", |script, keys| {
        edit(Edit::Terrain(Area::square(keys.need("at")?, 1), vec![script.legend.id(keys.need("to")?)?]))
    }),
    ("set_height", |_, keys| edit(Edit::Heights(Area::square(keys.need("at")?, 1), vec![keys.need("to")?]))),
    ("set_edge", |_, keys| edit(Edit::Edge(keys.need("from")?, keys.need("to")?, keys.need("kind")?))),
    ("set_link", |_, keys| {
        edit(board::link(keys.need("from")?, keys.need("to")?, keys.need("cost")?, keys.or_default("kind")?))
    }),
    ("remove_link", |_, keys| edit(Edit::Link(keys.need("from")?, keys.need("to")?, None))),
    ("set_opaque", |script, keys| edit(Edit::Opaque(script.legend.ids(&keys.need::<String>("to")?)?))),
    ("set_opaque_edges", |_, keys| edit(Edit::OpaqueEdges(keys.need("to")?))),
    ("set_eye", |_, keys| edit(Edit::Eye(board::check_eye(keys.take("to")?)?))),
    ("set_cover", |script, keys| edit(Edit::Cover(keys.need::<CaseCover>("to")?.convert(&script.legend)?))),
    ("set_profile", |script, keys| {
        edit(Edit::Profile(
            keys.or_default("profile")?,
            board::profile(keys.need("to")?, &mut script.legend)?,
        ))
    }),
    ("set_alliance", |_, keys| {
        let (team, other) = keys.need("teams")?;
        edit(Edit::Alliance(team, other, keys.need("to")?))
    }),
    ("add_unit", |script, keys| {
        script.exists.push(true);
        edit(Edit::Unit(script.exists.len() - 1, keys.need::<CaseUnit>("to")?.convert()?))
    }),
    ("set_unit", |script, keys| {
        edit(Edit::Unit(script.unit(keys.need("unit")?)?, keys.need::<CaseUnit>("to")?.convert()?))
    }),
    ("move_unit", |script, keys| edit(Edit::MoveUnit(script.unit(keys.need("unit")?)?, keys.need("to")?))),
    ("remove_unit", |script, keys| {
        let key = script.unit(keys.need("unit")?)?;
        script.exists[key] = false;
        edit(Edit::RemoveUnit(key))
    }),
    ("prepare", |_, keys| edit(Edit::Prepare(keys.or_default("profile")?))),
    ("keep", |script, _| {
        script.kept = Some(script.exists.clone());
        Ok(Step::Keep)
    }),
    ("restore", |script, _| {
        let mut kept = script.kept.clone().context("`restore` needs an earlier `keep`")?;
        kept.resize(script.exists.len(), false);
        script.exists = kept;
        Ok(Step::Restore)
    }),
    ("reload", |_, _| Ok(Step::Reload)),
];

fn edit(edit: Edit) -> Result<Step> {
    Ok(Step::Edit(edit))
}

/// What the earlier queries of a case have made known to the later ones.
struct Script {
    legend: Legend,
    /// For each unit that the case has had, whether it is on the map.
    exists: Vec<bool>,
    kept: Option<Vec<bool>>,
    /// The question of the last range, and whether an edit has followed it.
    range: Option<Question>,
    is_edited: bool,
}

impl Script {
    fn unit(&self, key: Key) -> Result<Key> {
        match self.exists.get(key) {
            Some(true) => Ok(key),
            Some(false) => bail!("unit {key} is no longer on the map"),
            None => bail!("there is no unit {key}: the case has {}, counted from 0", self.exists.len()),
        }
    }

    fn ask(&mut self, name: &str, query: Query, keys: &mut Keys) -> Result<Ask> {
        if query == Query::RangePath && !keys.has("unit") && !keys.has("from") {
            let current = keys.or_default("current")?;
            let range = self.range.clone().filter(|_| current || !self.is_edited);
            let range =
                range.context("`range_path` needs a mover, `current`, or a range with no edit after it")?;
            let question = Question { query, goal: keys.need("to")?, current, ..range };
            return Ok(Ask {
                question,
                from_range: false,
                keeps_range: true,
                details: keys.or_default("details")?,
            });
        }
        let ask = questions::read(name, query, keys)?;
        ask.question.keys().try_for_each(|key| self.unit(key).map(drop))?;
        if ask.from_range || matches!(query, Query::Range | Query::RangePath) {
            self.range = Some(Question { nearest: false, any_optimal: false, ..ask.question.clone() });
            self.is_edited = false;
        }
        Ok(ask)
    }

    fn step(&mut self, query: &Value) -> Result<Step> {
        let mut keys = Keys(query.as_object().context("a query must be a JSON object")?.clone());
        keys.0.remove("expect");
        let name: String = keys.need("ask")?;
        let step = if let Some((_, read)) = EDITS.iter().find(|edit| edit.0 == name) {
            self.is_edited = true;
            read(self, &mut keys)?
        } else if let Some(&(_, query)) = QUERIES.iter().find(|query| query.0 == name) {
            Step::Ask(Box::new(self.ask(&name, query, &mut keys)?))
        } else {
            let names = QUERIES.iter().map(|query| query.0).chain(EDITS.iter().map(|edit| edit.0));
            bail!("`ask` is {name:?}, not one of {}", names.collect::<Vec<_>>().join(", "));
        };
        keys.finish(&name)?;
        Ok(step)
    }
}

impl Case {
    /// One for each query.
    pub fn steps(&self) -> Result<Vec<Step>> {
        let mut script = Script {
            legend: self.profiles()?.1,
            exists: vec![true; self.units.len()],
            kept: None,
            range: None,
            is_edited: false,
        };
        let queries = self.queries.iter().enumerate();
        queries.map(|(index, query)| script.step(query).with_context(|| format!("query {index}"))).collect()
    }
}
