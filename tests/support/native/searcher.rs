//! A searcher handle that takes questions and gives replies.

use super::{Map, Refusal, checked, distance_bits, flags, size};
use crate::support::question::{Entry, Query, Question, Reply};
use tilemarch::ffi::*;

pub struct Searcher {
    handle: TilemarchSearcher,
    /// The last single query's result, for the fields that a reply leaves out.
    pub last: TilemarchResult,
    columns: Columns,
}

impl Searcher {
    /// `kernels` is a `TILEMARCH_KERNELS_*`.
    pub fn new(kernels: u32) -> Result<Searcher, Refusal> {
        let mut handle = TilemarchSearcher::default();
        checked(unsafe { tilemarch_searcher_create(kernels, &mut handle) })?;
        Ok(Searcher { handle, last: blank_result(), columns: Columns::default() })
    }

    pub fn ask(&mut self, map: &Map, question: &Question) -> Result<Reply, Refusal> {
        let lists = Lists::new(map, question);
        let (request, result) = (lists.request(map, question), &mut self.last);
        let buffers = self.columns.buffers();
        let mut status = unsafe { tilemarch_query_run(self.handle, map.handle, &request, &buffers, result) };
        if status == TILEMARCH_ERROR_BUFFER_TOO_SMALL {
            self.columns = Columns::new(result.count);
            status = unsafe { tilemarch_result_fetch(self.handle, &self.columns.buffers(), result) };
        }
        checked(status)?;
        Ok(self.columns.reply(map, question, result))
    }

    /// Each question's reply or status, from one call with buffers of just the size needed.
    pub fn ask_batch(&mut self, map: &Map, questions: &[Question]) -> Vec<Result<Reply, i32>> {
        let lists: Vec<_> = questions.iter().map(|question| Lists::new(map, question)).collect();
        let requests: Vec<_> =
            lists.iter().zip(questions).map(|(own, asked)| own.request(map, asked)).collect();
        let run = |columns: &mut Columns| {
            let mut results = vec![blank_result(); requests.len()];
            let (count, buffers, out) = (requests.len() as u32, columns.buffers(), results.as_mut_ptr());
            let status = unsafe {
                tilemarch_batch_run(self.handle, map.handle, requests.as_ptr(), count, &buffers, out)
            };
            let mut statuses = results.iter().map(|result| result.status);
            assert_eq!(status, statuses.find(|&status| status != TILEMARCH_OK).unwrap_or(TILEMARCH_OK));
            results
        };
        let mut columns = Columns::new(run(&mut self.columns).iter().map(|result| result.count).sum());
        let results = run(&mut columns);
        let reply = |(result, question): (&TilemarchResult, _)| match result.status {
            TILEMARCH_OK => Ok(columns.reply(map, question, result)),
            status => Err(status),
        };
        results.iter().zip(questions).map(reply).collect()
    }

    pub fn trace(&self) -> Result<Vec<TilemarchVisit>, Refusal> {
        let mut count = 0;
        unsafe { tilemarch_trace_fetch(self.handle, std::ptr::null_mut(), 0, &mut count) };
        let mut visits = vec![TilemarchVisit::default(); count as usize];
        checked(unsafe { tilemarch_trace_fetch(self.handle, visits.as_mut_ptr(), count, &mut count) })?;
        Ok(visits)
    }
}

impl Drop for Searcher {
    fn drop(&mut self) {
        tilemarch_searcher_destroy(self.handle);
    }
}

fn blank_result() -> TilemarchResult {
    TilemarchResult { struct_size: size::<TilemarchResult>(), ..Default::default() }
}

/// What a request points to.
struct Lists {
    ignore: Vec<u32>,
    overlay: Vec<TilemarchOverlayCell>,
    targets: Vec<u32>,
    cells: Vec<TilemarchCell>,
    only: Vec<u32>,
    risk_cells: Vec<TilemarchCell>,
    risks: Vec<i32>,
}

impl Lists {
    fn new(map: &Map, question: &Question) -> Lists {
        let overlay = question.overlay.iter().map(|change| TilemarchOverlayCell {
            cell: change.cell.into(),
            extra: change.extra,
            closed: change.closed.into(),
        });
        // A case may have risks that do not count, where the library would take them for a forgotten flag.
        let risks = question.risks.iter().filter(|_| question.safest);
        let (risk_cells, risks) =
            risks.map(|&(cell, risk)| (TilemarchCell::from(cell), i32::from(risk))).unzip();
        Lists {
            risk_cells,
            risks,
            ignore: question.ignore.iter().map(|&key| map.id(key)).collect(),
            overlay: overlay.collect(),
            targets: question.targets.iter().map(|&key| map.id(key)).collect(),
            cells: question.cells.iter().map(|&cell| cell.into()).collect(),
            only: question.only.iter().flatten().map(|&key| map.id(key)).collect(),
        }
    }

    fn request(&self, map: &Map, question: &Question) -> TilemarchRequest {
        let what_if = &question.what_if;
        let armed = question.unit.filter(|_| what_if.changes_reach());
        let (weapon, measure) = match armed.map(|key| what_if.applied_to(map.unit(key))) {
            Some(unit) => (distance_bits(&unit.weapon), unit.measure),
            None => (distance_bits(&question.effect.distances), question.measure),
        };
        let needs_sight = question.effect.needs_sight.then_some(true).or(what_if.needs_sight);
        let weapon_flags = |is_on| {
            flags([
                (needs_sight == Some(is_on), TILEMARCH_UNIT_NEEDS_SIGHT),
                (what_if.stationary == Some(is_on), TILEMARCH_UNIT_STATIONARY_WEAPON),
            ])
        };
        TilemarchRequest {
            struct_size: size::<TilemarchRequest>(),
            query: question.query as u32,
            flags: flags([
                (question.budget.is_some(), TILEMARCH_REQUEST_HAS_BUDGET),
                (question.per_turn.is_some(), TILEMARCH_REQUEST_HAS_PER_TURN),
                (question.nearest, TILEMARCH_REQUEST_NEAREST),
                (question.any_optimal, TILEMARCH_REQUEST_ANY_OPTIMAL),
                (question.trace, TILEMARCH_REQUEST_TRACE),
                (what_if.at.is_some(), TILEMARCH_REQUEST_AS_START),
                (what_if.profile.is_some(), TILEMARCH_REQUEST_AS_PROFILE),
                (what_if.points.is_some(), TILEMARCH_REQUEST_AS_MOVE_POINTS),
                (what_if.changes_reach(), TILEMARCH_REQUEST_AS_WEAPON),
                (question.only.is_some(), TILEMARCH_REQUEST_HAS_ONLY),
                (question.friends_move, TILEMARCH_REQUEST_FRIENDS_MOVE),
                (question.all_enemies, TILEMARCH_REQUEST_ALL_ENEMIES),
                (question.whole_team, TILEMARCH_REQUEST_WHOLE_TEAM),
                (question.current, TILEMARCH_REQUEST_CURRENT),
                (question.safest, TILEMARCH_REQUEST_SAFEST),
                (measure.up.is_some(), TILEMARCH_REQUEST_HAS_UP),
                (measure.down.is_some(), TILEMARCH_REQUEST_HAS_DOWN),
                (question.lit_walls, TILEMARCH_REQUEST_LIT_WALLS),
                (question.units_block, TILEMARCH_REQUEST_UNITS_BLOCK),
            ]),
            unit: question.unit.map_or(0, |key| map.id(key)),
            start: what_if.at.unwrap_or(question.start).into(),
            profile: what_if.profile.unwrap_or(question.profile),
            team: question.team,
            goal: question.goal.into(),
            budget: question.budget.unwrap_or(0),
            per_turn: question.per_turn.unwrap_or(0),
            radius: question.radius,
            heuristic: question.heuristic,
            ignore_count: self.ignore.len() as u32,
            overlay_count: self.overlay.len() as u32,
            target_count: self.targets.len() as u32,
            cell_count: self.cells.len() as u32,
            ignore: self.ignore.as_ptr(),
            overlay: self.overlay.as_ptr(),
            targets: self.targets.as_ptr(),
            cells: self.cells.as_ptr(),
            move_points: what_if.points.unwrap_or(0),
            weapon_low: weapon as u32,
            weapon_high: (weapon >> 32) as u32,
            weapon_flags_on: weapon_flags(true),
            weapon_flags_off: weapon_flags(false),
            only_count: self.only.len() as u32,
            only: self.only.as_ptr(),
            risk_count: self.risks.len() as u32,
            value_count: question.values.len() as u32,
            risk_cells: self.risk_cells.as_ptr(),
            risks: self.risks.as_ptr(),
            values: question.values.as_ptr(),
            metric: measure.metric as u32,
            up: measure.up.map_or(0, u32::from),
            down: measure.down.map_or(0, u32::from),
            lob: measure.lob.map_or(0, u32::from),
            shape: question.effect.shape as u32,
            aim: question.effect.aim.into(),
            ..Default::default()
        }
    }
}

/// What `TilemarchBuffers` points to.
#[derive(Default)]
struct Columns {
    cells: Vec<TilemarchCell>,
    values: Vec<i32>,
    marks: Vec<u8>,
    next: Vec<TilemarchCell>,
    units: Vec<u32>,
    risks: Vec<i32>,
}

impl Columns {
    fn new(capacity: u32) -> Columns {
        let cells = vec![TilemarchCell::default(); capacity as usize];
        let len = cells.len();
        Columns {
            values: vec![0; len],
            marks: vec![0; len],
            next: cells.clone(),
            units: vec![u32::MAX; len],
            risks: vec![-1; len],
            cells,
        }
    }

    fn buffers(&mut self) -> TilemarchBuffers {
        TilemarchBuffers {
            struct_size: size::<TilemarchBuffers>(),
            capacity: self.cells.len() as u32,
            cells: self.cells.as_mut_ptr(),
            values: self.values.as_mut_ptr(),
            marks: self.marks.as_mut_ptr(),
            next: self.next.as_mut_ptr(),
            units: self.units.as_mut_ptr(),
            risks: self.risks.as_mut_ptr(),
        }
    }

    fn reply(&self, map: &Map, question: &Question, result: &TilemarchResult) -> Reply {
        let entry = |index: usize| Entry {
            cell: self.cells[index].into(),
            value: match question.query {
                Query::ThreatAt => map.key(self.values[index] as u32) as i64,
                Query::Area if self.units[index] == 0 => -1,
                Query::Area => map.key(self.units[index]) as i64,
                _ => self.values[index].into(),
            },
            marks: self.marks[index],
            next: self.next[index].into(),
            risk: self.risks[index].into(),
        };
        let mut reply = Reply {
            outcome: result.outcome,
            cost: result.cost.into(),
            risk: result.risk.into(),
            remaining: result.remaining.into(),
            turns: result.turns,
            reason: result.reason,
            step: result.step,
            unit: (result.unit != 0).then(|| map.key(result.unit)),
            ..Reply::default()
        };
        for index in (result.offset as usize..).take(result.count as usize) {
            let (entry, unit) = (entry(index), (self.units[index] != 0).then(|| map.key(self.units[index])));
            match question.query {
                // A reply has one entry for a stop, however many targets it hits.
                Query::AttackFrom if reply.entries.last() == Some(&entry) => {
                    reply.hits.last_mut().expect("each entry has its hits").push(unit.expect("it is a unit"));
                    continue;
                }
                Query::AttackFrom => reply.hits.push(unit.into_iter().collect()),
                Query::Visible => reply.seen.extend(unit),
                Query::ThreatAt => assert_eq!(unit, Some(entry.value as usize)),
                Query::Area => {}
                _ => assert_eq!(unit, None),
            }
            reply.entries.push(entry);
        }
        reply
    }
}
