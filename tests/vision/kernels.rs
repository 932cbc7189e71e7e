//! Every fast way gives the answers of the walk along each segment.

use crate::dice;
use fastrand::Rng;
use tilemarch::*;

type Listed = Result<(Outcome, u32, Option<UnitId>, Vec<Entry>), Error>;

fn listed(answer: Result<Answer, Error>) -> Listed {
    let summary = answer?.summary();
    Ok((summary.outcome, summary.remaining, summary.unit, answer?.entries().collect()))
}

/// The same seed gives the same question.
fn ask(searcher: &mut Searcher, map: &Map, reach: u32, rng: &mut Rng) -> (&'static str, Listed) {
    let ids = Vec::from_iter(map.units().map(|(id, _)| id));
    let (unit, ignored) = (Mover::unit(ids[rng.usize(..ids.len())]), [ids[rng.usize(..ids.len())]]);
    let unit = if rng.u8(..3) == 0 { unit.standing_at(dice::cell(map, rng)) } else { unit };
    let unit = unit.ignoring(&ignored[..usize::from(rng.u8(..4) == 0)]);
    let (cell, radius) = (dice::cell(map, rng), rng.u32(..=(4 * reach).min(255)));
    let anyone = if rng.bool() { unit } else { Mover::at(cell, 0, 0) };
    let sight = SightOptions::default().lit_walls(rng.u8(..4) == 0).units_block(rng.u8(..4) == 0);
    let sight = sight.metric(dice::metric(map, rng));
    let threat = ThreatOptions::default().friends_move(rng.bool());
    let shape = [AreaShape::Burst, AreaShape::Cone, AreaShape::NarrowCone, AreaShape::Line][rng.usize(..4)];
    let (aim, effect) = (Some(dice::cell(map, rng)), dice::weapon(map, reach, rng));
    let (name, answer) = match rng.u8(..11) {
        0..3 => ("visible", searcher.visible_with(map, &anyone, radius, &sight)),
        3 => ("visible_to_team", searcher.visible_to_team_with(map, &unit, radius / 2, &sight)),
        4 => ("attack", searcher.attack(map, &unit)),
        5 => ("attack_from", searcher.attack_from_many(map, &unit, Targets::Units(&ids))),
        6 => ("threat", searcher.threat_with(map, &unit, &threat)),
        7 => ("approach", searcher.approach_with(map, &unit, Targets::Enemies, &ApproachOptions::default())),
        8 => ("area", searcher.area(map, &unit, cell, shape, aim, &effect)),
        _ => ("cover", searcher.cover(map, &anyone, Targets::Units(&ids), rng.u32(..9))),
    };
    (name, listed(answer))
}

fn agree(seeds: std::ops::Range<u64>, reach: u32, size: fn(&mut Rng) -> (u32, u32)) {
    let scale: f64 = std::env::var("TILEMARCH_CASES").map_or(1.0, |scale| scale.parse().unwrap());
    let mut searchers = [Kernels::General, Kernels::Fastest, Kernels::Portable].map(Searcher::with_kernels);
    for seed in (seeds.start..).take(((seeds.end - seeds.start) as f64 * scale).ceil() as usize) {
        let rng = &mut Rng::with_seed(seed);
        let (width, height) = size(rng);
        let mut map = dice::map(width, height, reach, rng);
        for number in 0..12 {
            if rng.u8(..4) == 0 {
                dice::edit(&mut map, rng);
            }
            let question = rng.fork();
            let [(name, walked), fast @ ..] =
                searchers.each_mut().map(|searcher| ask(searcher, &map, reach, &mut question.clone()));
            if let Some((_, answer)) = fast.iter().find(|(_, answer)| *answer != walked) {
                let (Ok(ours), Ok(right)) = (answer, &walked) else {
                    panic!("seed {seed}: {answer:?}, not {walked:?}")
                };
                let only = |a: &[Entry], b: &[Entry]| a.iter().find(|entry| !b.contains(entry)).copied();
                let (extra, missing) = (only(&ours.3, &right.3), only(&right.3, &ours.3));
                panic!(
                    "seed {seed}, question {number}, {name} on {map:?}: extra {extra:?}, missing {missing:?}"
                );
            }
        }
    }
}

#[test]
fn on_small_boards() {
    agree(0..800, 6, |rng| (rng.u32(2..16), rng.u32(2..16)));
}

#[test]
fn on_battlefields() {
    agree(100_000..100_080, 24, |rng| (rng.u32(20..70), rng.u32(20..70)));
}

#[test]
fn along_boards_longer_than_any_shadow() {
    agree(200_000..200_040, 63, |rng| {
        let (long, short) = (rng.u32(100..700), rng.u32(1..14));
        if rng.bool() { (long, short) } else { (short, long) }
    });
}

#[test]
fn threat_at_names_as_many_as_threat_counts() {
    let mut searcher = Searcher::new();
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let map = dice::map(rng.u32(4..24), rng.u32(4..24), 5, rng);
        let mover = Mover::unit(map.units().next().unwrap().0);
        let counts = Vec::from_iter(searcher.threat(&map, &mover).unwrap().entries());
        let hit = counts.iter().step_by(7).map(|entry| entry.cell);
        for cell in hit.chain((0..10).map(|_| dice::cell(&map, rng))) {
            let count = counts.iter().find(|entry| entry.cell == cell).map_or(0, |entry| entry.value);
            assert_eq!(
                searcher.threat_at(&map, &mover, cell).unwrap().len() as u32,
                count,
                "seed {seed}, {cell}"
            );
        }
    }
}
