//! The board of a case, with its profiles and units.

use super::Case;
use super::keys::Keys;
use super::layers::lay;
use super::terrain::{self, Legend, cost_table};
use crate::support::scene::{Area, Cell, Cover, Crossing, Edit, Measure, Metric, Profile, Scene, Unit};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a unit, as a JSON object")]
pub struct CaseUnit {
    at: Cell,
    #[serde(default)]
    team: u32,
    #[serde(default)]
    profile: u32,
    size: Option<u8>,
    zone: Option<bool>,
    #[serde(default)]
    zone_by_step: bool,
    #[serde(default, rename = "move")]
    points: i32,
    #[serde(default)]
    weapon: Vec<i32>,
    #[serde(default)]
    metric: Metric,
    up: Option<u16>,
    down: Option<u16>,
    lob: Option<u16>,
    #[serde(default)]
    needs_sight: bool,
    #[serde(default)]
    stationary: bool,
    #[serde(default)]
    peeks: bool,
    #[serde(default)]
    absent: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "levels of cover, as a JSON object")]
pub struct CaseCover {
    terrain: BTreeMap<char, u8>,
    edges: BTreeMap<u8, u8>,
}

impl CaseCover {
    pub fn convert(&self, legend: &Legend) -> Result<Cover> {
        let terrain = self.terrain.iter().map(|(&symbol, &level)| Ok((legend.id(symbol)?, level)));
        Ok(Cover { terrain: terrain.collect::<Result<_>>()?, edges: self.edges.clone() })
    }
}

/// The ABI would take 0 for none.
pub fn check_eye(eye: Option<u16>) -> Result<Option<u16>> {
    ensure!(eye != Some(0), "`eye` cannot be 0");
    Ok(eye)
}

pub fn check_weapon(distances: &[i32], lob: Option<u16>) -> Result<()> {
    ensure!(lob != Some(0), "`lob` cannot be 0");
    match distances.iter().find(|distance| !(0..=63).contains(*distance)) {
        Some(distance) => bail!("the weapon distance {distance} is not from 0 to 63"),
        None => Ok(()),
    }
}

impl CaseUnit {
    pub fn convert(&self) -> Result<Unit> {
        check_weapon(&self.weapon, self.lob)?;
        ensure!(self.size != Some(0), "`size` cannot be 0");
        Ok(Unit {
            profile: self.profile,
            size: self.size.unwrap_or(1).into(),
            points: self.points,
            zone: self.zone.unwrap_or(true),
            zone_by_step: self.zone_by_step,
            weapon: self.weapon.clone(),
            measure: Measure { metric: self.metric, up: self.up, down: self.down, lob: self.lob },
            needs_sight: self.needs_sight,
            stationary: self.stationary,
            peeks: self.peeks,
            absent: self.absent,
            ..Unit::new(self.at, self.team)
        })
    }
}

/// Reads a profile, and adds the letters that it prices to `legend`.
pub fn profile(mut keys: Keys, legend: &mut Legend) -> Result<Profile> {
    let costs: BTreeMap<char, u16> = keys.or_default("costs")?;
    legend.0.extend(costs.keys());
    let mut terrains = |key: &str| {
        let ids = keys.or_default::<String>(key)?.chars().map(terrain::id).collect::<Result<_>>();
        ids.with_context(|| format!("`{key}`"))
    };
    let (exhausting, pass_only) = (terrains("exhausting")?, terrains("pass_only")?);
    let risks = keys.or_default::<BTreeMap<char, u8>>("risks")?.into_iter();
    let risks = risks
        .map(|(symbol, risk)| Ok((terrain::id(symbol)?, risk)))
        .collect::<Result<_>>()
        .context("`risks`")?;
    let zone_leave_risk = keys.or_default("zone_leave_risk")?;
    let edges: BTreeMap<u8, Crossing> = keys.or_default("edges")?;
    ensure!(!edges.contains_key(&0), "`edges`: kind 0 is nothing, and cannot be listed");
    ensure!(edges.values().all(|edge| edge.entry != Some(0)), "`edges`: an `entry` cannot be 0");
    let profile: Profile = serde_json::from_value(keys.0.into())?;
    ensure!(profile.straight > 0 && profile.diagonal > 0, "a weight cannot be 0");
    ensure!(profile.headroom > 0, "`headroom` cannot be 0");
    let costs = cost_table(&costs).context("`costs`")?;
    Ok(Profile { costs, edges, exhausting, pass_only, risks, zone_leave_risk, ..profile })
}

/// The edit that sets a link of any kind.
pub fn link(from: Cell, to: Cell, cost: i32, kind: u8) -> Edit {
    if kind == 0 { Edit::Link(from, to, Some(cost)) } else { Edit::LinkOfKind(from, to, cost, kind) }
}

impl Case {
    pub(super) fn profiles(&self) -> Result<(BTreeMap<u32, Profile>, Legend)> {
        let mut legend = Legend::default();
        let profiles = match (self.profile.clone(), self.profiles.clone()) {
            (Some(_), Some(_)) => bail!("give either `profile` or `profiles`"),
            (only, None) => {
                [(0, profile(only.unwrap_or_default(), &mut legend).context("`profile`")?)].into()
            }
            (None, Some(list)) => {
                let read = |(number, keys)| {
                    Ok((number, profile(keys, &mut legend).with_context(|| format!("profile {number}"))?))
                };
                (0..).zip(list).map(read).collect::<Result<_>>()?
            }
        };
        Ok((profiles, legend))
    }

    pub fn scene(&self) -> Result<Scene> {
        let width = self.rows.first().map_or(0, |row| row.chars().count());
        let area = Area { origin: self.origin, width: width as i32, height: self.rows.len() as i32 };
        let (profiles, legend) = self.profiles()?;
        ensure!(self.storey != Some(0), "`storey` cannot be 0");
        let mut scene = Scene {
            grid: self.grid,
            area,
            upper_floors: self.floors.len() as i32,
            storey: self.storey,
            opaque_edges: self.opaque_edges.clone(),
            eye: check_eye(self.eye)?,
            profiles,
            ..Scene::default()
        };
        lay(&mut scene, &self.rows, self.heights.as_deref(), &legend)?;
        for (number, floor) in (1..).zip(&self.floors) {
            lay(&mut scene, &floor.rows, floor.heights.as_deref(), &legend)
                .with_context(|| format!("floor {number}"))?;
        }
        scene.opaque = legend.ids(&self.opaque).context("`opaque`")?;
        scene.cover = self.cover.convert(&legend).context("`cover`")?;
        scene.walls.extend(&self.walls);
        scene.alliances.extend(self.alliances.iter().map(|&(a, b)| (a.min(b), a.max(b))));
        for edge in &self.edges {
            let (from, to, kind) = serde_json::from_value(edge.clone().into()).context("`edges`")?;
            scene.apply(&Edit::Edge(from, to, kind));
        }
        for items in &self.links {
            let with_kind = items.iter().cloned().chain((items.len() == 3).then(|| 0.into()));
            let (from, to, cost, kind) = serde_json::from_value(with_kind.collect()).context("`links`")?;
            if scene.links.get(&(from, to)).is_none_or(|&other| cost < other) {
                scene.apply(&link(from, to, cost, kind));
            }
        }
        for (key, unit) in self.units.iter().enumerate() {
            scene.units.insert(key, unit.convert().with_context(|| format!("unit {key}"))?);
        }
        Ok(scene)
    }
}
