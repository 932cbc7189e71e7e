//! The laws of sight and cover. Like those of movement, they hold the library to itself.

use crate::dice::{Dice, Rules, Tactic, seeds};
use crate::judge::{build, searcher};
use crate::laws::on_boards;
use crate::report::draw;
use crate::support::question::{Effect, Query, Question, Reply};
use crate::support::scene::{Area, Cell, Edit, Grid, Measure, Scene, Unit, cell};
use std::collections::BTreeSet;
use tilemarch::ffi::*;

fn battlefield(dice: &mut Dice) -> Scene {
    let rule = dice.pick(&[Tactic::Eye, Tactic::Floors, Tactic::Peeking, Tactic::OpaqueEdges]);
    dice.tactics.push(rule);
    let (width, height) = (dice.roll(1..=20), dice.roll(1..=20));
    dice.scene(width, height, Rules::All)
}

fn look(start: Cell, goal: Cell) -> Question {
    Question { query: Query::Sight, start, goal, ..Question::default() }
}

fn view(start: Cell) -> Question {
    Question { query: Query::Visible, start, radius: 200, ..Question::default() }
}

fn is_seen(reply: Reply) -> bool {
    reply.outcome == TILEMARCH_OUTCOME_SEEN
}

#[test]
fn a_sees_b_exactly_when_b_sees_a() {
    on_boards(400, battlefield, |dice, scene, ask| {
        let units_block = dice.percent(40);
        // A cell is looked at as the unit that peeks from it, but a bare mover on it does not peek.
        let peekers: Vec<_> = scene.present().filter(|(_, unit)| unit.peeks).map(|(key, _)| key).collect();
        let a = dice.spot(scene);
        for b in scene.cells() {
            let [there, back] = [look(a, b), look(b, a)]
                .map(|look| is_seen(ask(&Question { units_block, ignore: peekers.clone(), ..look })));
            assert_eq!(there, back);
        }
        for (a, _) in scene.present().take(6) {
            for (b, _) in scene.present() {
                let [there, back] = [(a, b), (b, a)].map(|(viewer, target)| {
                    let (unit, targets) = (Some(viewer), vec![target]);
                    is_seen(ask(&Question {
                        query: Query::Sight,
                        unit,
                        targets,
                        units_block,
                        ..Question::default()
                    }))
                });
                assert_eq!(there, back);
            }
        }
    });
}

#[test]
fn visible_lists_what_sight_says() {
    on_boards(400, battlefield, |dice, scene, ask| {
        let units_block = dice.percent(40);
        let viewer = Question { units_block, overlay: Vec::new(), ..dice.mover(scene, Rules::Plain) };
        let listed = ask(&Question { query: Query::Visible, radius: 200, ..viewer.clone() }).cells();
        let sight = |&goal: &Cell| is_seen(ask(&Question { query: Query::Sight, goal, ..viewer.clone() }));
        assert_eq!(
            listed,
            Vec::from_iter(scene.cells().filter(|&cell| scene.is_surface(cell)).filter(sight))
        );
    });
}

#[test]
fn a_burst_that_needs_sight_covers_what_is_visible_from_its_origin() {
    on_boards(300, battlefield, |dice, scene, ask| {
        let (origin, radius) = (dice.spot(scene), dice.roll(0..=12));
        let measure = Measure { metric: dice.metric(scene), ..Measure::default() };
        let effect = Effect { distances: (0..=radius).collect(), needs_sight: true, ..Effect::default() };
        let burst =
            ask(&Question { query: Query::Area, goal: origin, effect, measure, ..Question::default() });
        assert_eq!(burst.cells(), ask(&Question { radius, measure, ..view(origin) }).cells());
    });
}

#[test]
fn a_level_board_of_one_floor_gives_the_same_answers_with_an_eye() {
    let mut searcher = searcher();
    for mut dice in seeds(300) {
        dice.tactics.retain(|&rule| rule != Tactic::Floors);
        let (width, height) = (dice.roll(1..=20), dice.roll(1..=20));
        let mut flat = Scene { eye: None, ..dice.scene(width, height, Rules::All) };
        flat.heights.fill(dice.pick(&[0, 0, 7, i16::MIN, i16::MAX]));
        let eye = Some(dice.roll(1..=flat.storey() - 1) as u16);
        let maps = [build(&flat), build(&Scene { eye, ..flat.clone() })];
        let queries =
            [Query::Sight, Query::Visible, Query::Visible, Query::Attack, Query::Area, Query::Cover];
        for question in dice.questions(&flat, &queries, 8, Rules::All) {
            let [without, with] = maps.each_ref().map(|map| searcher.ask(map, &question).unwrap());
            assert_eq!(without, with, "{question:?}\n{}", draw(&flat));
        }
    }
}

#[test]
fn no_sight_passes_an_unbroken_floor() {
    /// Floor 1 covers the board. However uneven, it is over every eye below it and under every surface above.
    fn roofed(dice: &mut Dice) -> Scene {
        let (grid, width, height) = (dice.grid(), dice.roll(1..=12), dice.roll(1..=12));
        let (mut scene, floors) = (dice.empty(grid, width, height), dice.roll(2..=3));
        dice.add_air(&mut scene, floors);
        (scene.storey, scene.eye) = (Some(9), Some(dice.roll(1..=3) as u16));
        let (size, roughness) = ((width * height) as usize, dice.pick(&[0, 2, 5]));
        scene.terrain[size..2 * size].fill(1);
        scene.terrain[2 * size..].fill_with(|| dice.percent(20).into());
        scene.heights.fill_with(|| dice.roll(0..=roughness) as i16);
        scene
    }
    on_boards(300, roofed, |dice, scene, ask| {
        for _ in 0..10 {
            let viewer = dice.spot(scene);
            let is_below = |cell| scene.floor(cell) == 0;
            assert!(ask(&view(viewer)).cells().into_iter().all(|seen| is_below(seen) == is_below(viewer)));
        }
    });
}

#[test]
fn from_anywhere_in_an_empty_room_all_its_walls_are_lit() {
    fn room(dice: &mut Dice) -> Scene {
        let (grid, width, height) = (dice.pick(&Grid::ALL[..2]), dice.roll(3..=40), dice.roll(3..=12));
        let mut scene = Scene { opaque: vec![0], ..dice.empty(grid, width, height) };
        scene.eye = dice.percent(30).then_some(1);
        scene.terrain.fill(0);
        let inside = Area { origin: scene.area.origin.offset(1, 1), width: width - 2, height: height - 2 };
        scene.apply(&Edit::Terrain(inside, vec![1; inside.cells().count()]));
        scene
    }
    on_boards(30, room, |_, scene, ask| {
        for viewer in scene.cells().filter(|&cell| !scene.is_opaque(cell)) {
            assert_eq!(ask(&Question { lit_walls: true, ..view(viewer) }).entries.len(), scene.terrain.len());
        }
    });
}

/// A board's reflection in one of its axes or in its diagonal.
#[derive(Clone, Copy, Debug)]
enum Mirror {
    X,
    Y,
    Diagonal,
}

impl Mirror {
    fn grid(self, grid: Grid) -> Grid {
        use Grid::*;
        match (self, grid) {
            (Mirror::X, HexOddR) | (Mirror::Diagonal, HexEvenQ) => HexEvenR,
            (Mirror::X, HexEvenR) | (Mirror::Diagonal, HexOddQ) => HexOddR,
            (Mirror::Y, HexOddQ) | (Mirror::Diagonal, HexEvenR) => HexEvenQ,
            (Mirror::Y, HexEvenQ) | (Mirror::Diagonal, HexOddR) => HexOddQ,
            _ => grid,
        }
    }

    fn cell(self, scene: &Scene, of: Cell) -> Cell {
        let Cell { x, y } = scene.column(of);
        let column = match self {
            Mirror::X => cell(-x, y),
            Mirror::Y => cell(x, -y),
            Mirror::Diagonal => cell(y, x),
        };
        scene.on_floor(column, scene.floor(of))
    }

    fn area(self, scene: &Scene, of: Area) -> Area {
        let origin = of.cells().map(|cell| self.cell(scene, cell)).min().expect("no area is empty");
        let is_turned = matches!(self, Mirror::Diagonal);
        if is_turned { Area { origin, width: of.height, height: of.width } } else { Area { origin, ..of } }
    }

    fn scene(self, scene: &Scene) -> Scene {
        let ends = |&(from, to): &(Cell, Cell)| (self.cell(scene, from), self.cell(scene, to));
        let mut image =
            Scene { grid: self.grid(scene.grid), area: self.area(scene, scene.area), ..scene.clone() };
        let sources: Vec<_> = image.cells().map(|cell| scene.index(self.cell(scene, cell))).collect();
        image.terrain = sources.iter().map(|&index| scene.terrain[index]).collect();
        image.heights = sources.iter().map(|&index| scene.heights[index]).collect();
        image.walls = scene.walls.iter().map(ends).collect();
        image.edges = scene.edges.iter().map(|(edge, &kind)| (ends(edge), kind)).collect();
        image.links = scene.links.iter().map(|(link, &cost)| (ends(link), cost)).collect();
        image.link_kinds = scene.link_kinds.iter().map(|(link, &kind)| (ends(link), kind)).collect();
        image.units.values_mut().for_each(|unit| unit.at = self.area(scene, unit.body()).origin);
        image
    }
}

#[test]
fn mirroring_a_board_mirrors_its_sight_and_cover() {
    let mut searcher = searcher();
    for mut dice in seeds(500) {
        let (mut scene, mirror) =
            (battlefield(&mut dice), dice.pick(&[Mirror::X, Mirror::Y, Mirror::Diagonal]));
        let Cell { x, y } = scene.area.origin;
        if x.abs().max(y.abs()) > 1000 {
            // The image would be outside the range of y.
            continue;
        }
        // A large unit's position is a corner of it, which no mirror but the diagonal keeps.
        let has_mirror_image = |unit: &Unit| unit.size == 1 || matches!(mirror, Mirror::Diagonal);
        scene.units.retain(|_, unit| has_mirror_image(unit));
        let (map, image) = (build(&scene), build(&mirror.scene(&scene)));
        let queries = [Query::Sight, Query::Visible, Query::Visible, Query::Area, Query::Cover, Query::Cover];
        for question in dice.questions(&scene, &queries, 8, Rules::Plain) {
            let (mut reflected, flip) = (question.clone(), |cell| mirror.cell(&scene, cell));
            let Question { start, goal, effect, what_if, .. } = &mut reflected;
            [start, goal, &mut effect.aim]
                .into_iter()
                .chain(&mut what_if.at)
                .for_each(|cell| *cell = flip(*cell));
            let facts = |reply: Reply, flip: &dyn Fn(Cell) -> Cell| {
                let entries = reply.entries.iter().map(|entry| (flip(entry.cell), entry.value, entry.risk));
                (reply.outcome, BTreeSet::from_iter(entries), BTreeSet::from_iter(reply.seen))
            };
            assert_eq!(
                facts(searcher.ask(&map, &question).unwrap(), &flip),
                facts(searcher.ask(&image, &reflected).unwrap(), &|cell| cell),
                "{mirror:?} {question:?}\n{}",
                draw(&scene)
            );
        }
    }
}
