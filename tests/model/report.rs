//! Cuts a failing board down to what matters, and draws it.

use crate::support::question::Question;
use crate::support::scene::{Area, Edit, Scene};
use anyhow::Error;
use std::time::{Duration, Instant};

/// `afresh` asks the question on a new map with new searchers, and says what is wrong with the reply.
pub fn explain(
    scene: &Scene,
    question: &Question,
    fault: Error,
    afresh: impl Fn(&Scene, &Question) -> Option<Error>,
) -> String {
    let Some(mut fault) = afresh(scene, question) else {
        let cause = "A new map and searcher get this right, so earlier edits or queries matter.";
        return format!("{fault}\n{cause}\n{question:?}\n{}", draw(scene));
    };
    let (mut scene, began) = (scene.clone(), Instant::now());
    let (mut tried, mut in_a_row) = (0, 0);
    while began.elapsed() < Duration::from_secs(5) {
        let cuts = cuts(&scene, question);
        if in_a_row >= cuts.len() {
            break;
        }
        let simpler = cuts[tried % cuts.len()].apply(&scene);
        match afresh(&simpler, question) {
            Some(still) => (scene, fault, in_a_row) = (simpler, still, 0),
            None => (tried, in_a_row) = (tried + 1, in_a_row + 1),
        }
    }
    format!("{fault}\n{question:?}\n{}", draw(&scene))
}

enum Cut {
    Crop(Area),
    Edit(Edit),
}

impl Cut {
    fn apply(&self, scene: &Scene) -> Scene {
        let mut simpler = scene.clone();
        match *self {
            Cut::Edit(ref edit) => simpler.apply(edit),
            Cut::Crop(area) => {
                simpler.area = area;
                simpler.terrain = simpler.cells().map(|cell| scene.terrain_at(cell)).collect();
                simpler.heights = simpler.cells().map(|cell| scene.heights[scene.index(cell)]).collect();
                let is_kept =
                    |&(from, to): &_| [from, to].iter().all(|&end| area.contains(scene.column(end)));
                simpler.walls.retain(is_kept);
                simpler.edges.retain(|ends, _| is_kept(ends));
                simpler.links.retain(|ends, _| is_kept(ends));
            }
        }
        simpler
    }
}

/// Each way to make the scene simpler while the question still makes sense.
fn cuts(scene: &Scene, question: &Question) -> Vec<Cut> {
    let named = |key: &usize| question.keys().any(|other| other == *key);
    let mut needed = vec![question.start, question.goal];
    needed.extend(&question.cells);
    needed.extend(question.overlay.iter().map(|change| change.cell));
    needed.extend(question.risks.iter().map(|&(cell, _)| cell));
    needed.extend(scene.units.values().flat_map(|unit| unit.body().cells()));
    let mover = question.unit.map(|key| question.what_if.applied_to(&scene.units[&key]));
    needed.extend(mover.iter().flat_map(|unit| unit.body().cells()));
    needed.retain(|&cell| scene.contains(cell));
    let Area { origin, width, height } = scene.area;
    let crops = [(0, 0, 1, 0), (0, 0, 0, 1), (1, 0, 1, 0), (0, 1, 0, 1)]
        .map(|(x, y, across, down)| Area {
            origin: origin.offset(x, y),
            width: width - across,
            height: height - down,
        })
        .into_iter()
        .filter(|area| {
            area.width > 0 && area.height > 0 && needed.iter().all(|&cell| area.contains(scene.column(cell)))
        });

    let mut edits: Vec<_> =
        scene.units.keys().filter(|key| !named(key)).map(|&key| Edit::RemoveUnit(key)).collect();
    edits.extend(scene.walls.iter().chain(scene.edges.keys()).map(|&(from, to)| Edit::Edge(from, to, 0)));
    edits.extend(scene.links.keys().map(|&(from, to)| Edit::Link(from, to, None)));
    for (index, cell) in scene.cells().enumerate() {
        let (plain, cell) = (u16::from(scene.floor(cell) == 0), Area::square(cell, 1));
        edits.extend((scene.terrain[index] != plain).then(|| Edit::Terrain(cell, vec![plain])));
        edits.extend((scene.heights[index] != 0).then(|| Edit::Heights(cell, vec![0])));
    }
    crops.map(Cut::Crop).chain(edits.into_iter().map(Cut::Edit)).collect()
}

/// Terrain ids as rows, with `#` for 0 and `.` for 1, and then all that stands on them.
pub fn draw(scene: &Scene) -> String {
    let width = scene.area.width as usize;
    let symbol = |&id: &u16| {
        ['#', '.'].get(usize::from(id)).copied().or(char::from_digit(id.into(), 36)).unwrap_or('+')
    };
    let mut lines = vec![format!("{:?} {:?}", scene.grid, scene.area)];
    let size = width * scene.area.height as usize;
    for (floor, (terrain, heights)) in scene.terrain.chunks(size).zip(scene.heights.chunks(size)).enumerate()
    {
        lines.extend((floor > 0).then(|| format!("floor {floor}")));
        lines.extend(terrain.chunks(width).map(|row| row.iter().map(symbol).collect()));
        if heights.iter().any(|&height| height != 0) {
            lines.extend(heights.chunks(width).map(|row| format!("heights {row:?}")));
        }
    }
    let Scene { storey, eye, opaque_edges, cover, .. } = scene;
    lines.push(format!("storey {storey:?}, eye {eye:?}, opaque edges {opaque_edges:?}, {cover:?}"));
    let Scene { opaque, walls, edges, links, link_kinds, alliances, .. } = scene;
    lines.push(format!("opaque {opaque:?}, walls {walls:?}, links {links:?}, alliances {alliances:?}"));
    lines.push(format!("edges {edges:?}, link kinds {link_kinds:?}"));
    lines.extend(scene.profiles.iter().map(|(number, profile)| format!("{number}: {profile:?}")));
    lines.extend(scene.units.iter().map(|(key, unit)| format!("{key}: {unit:?}")));
    lines.join("\n")
}
