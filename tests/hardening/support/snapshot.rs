//! Everything that the ABI shows of a map, so that two states can be compared.

use super::abi::{Failure, Map, Searcher, Status, above, call, cell_count, cells_of, range, sized};
use std::ptr::null;
use tilemarch::ffi::*;

/// What can be read back.
#[derive(Debug, PartialEq)]
pub struct Facts {
    pub board: TilemarchBoard,
    pub units: Vec<(u32, TilemarchUnit)>,
    pub preparations: [Status<u32>; 4],
    pub terrain: Vec<u16>,
    pub heights: Vec<i16>,
    pub hash: u64,
    pub saved: Vec<u8>,
}

pub fn facts(map: &Map) -> Facts {
    let mut board = sized!(TilemarchBoard {});
    call!(tilemarch_map_describe(map.0, &mut board)).unwrap();
    let count = cell_count(board);
    let (mut terrain, mut heights) = (vec![0; count as usize], vec![0; count as usize]);
    call!(tilemarch_terrain_get(map.0, null(), terrain.as_mut_ptr(), count)).unwrap();
    call!(tilemarch_heights_get(map.0, null(), heights.as_mut_ptr(), count)).unwrap();
    let read_unit = |id| {
        let (mut unit, mut found) = (sized!(TilemarchUnit {}), 0);
        call!(tilemarch_unit_get(map.0, id, &mut unit)).unwrap();
        call!(tilemarch_unit_at(map.0, unit.cell.x, unit.cell.y, &mut found)).unwrap();
        assert_eq!(found == id, unit.flags & TILEMARCH_UNIT_ABSENT == 0, "{found} is on the cell of {id}");
        (id, unit)
    };
    let units = map.units().unwrap().into_iter().map(read_unit).collect();
    let preparations = [0, 1, 2, 3].map(|profile| {
        let mut preparation = 0;
        call!(tilemarch_profile_preparation(map.0, profile, &mut preparation)).map(|()| preparation)
    });
    Facts {
        board,
        units,
        preparations,
        terrain,
        heights,
        hash: map.hash().unwrap(),
        saved: map.save().unwrap(),
    }
}

/// One answer, without the fields that may differ between kernels.
#[derive(Debug, PartialEq)]
pub struct Answer {
    pub result: TilemarchResult,
    pub cells: Vec<TilemarchCell>,
    pub values: Vec<i32>,
    pub marks: Vec<u8>,
    pub next: Vec<TilemarchCell>,
    pub units: Vec<u32>,
    pub risks: Vec<i32>,
}

/// Asks for the summary, then fetches a list of whatever length.
pub fn answer(searcher: &mut Searcher, map: &Map, request: &TilemarchRequest) -> Result<Answer, Failure> {
    let count = searcher.summarise(map, request)?.count as usize;
    searcher.cells.resize(count, TilemarchCell::default());
    searcher.values.resize(count, 0);
    searcher.marks.resize(count, 0);
    searcher.next.resize(count, TilemarchCell::default());
    searcher.units.resize(count, 0);
    searcher.risks.resize(count, 0);
    searcher.fetch().unwrap();
    let Searcher { cells, values, marks, next, units, risks, result, .. } = searcher;
    Ok(Answer {
        result: TilemarchResult { kernel: 0, visited: 0, ..*result },
        cells: std::mem::take(cells),
        values: std::mem::take(values),
        marks: std::mem::take(marks),
        next: std::mem::take(next),
        units: std::mem::take(units),
        risks: std::mem::take(risks),
    })
}

/// Answers that depend on what the map has compiled from its facts.
pub fn behaviour(map: &Map) -> Vec<Status<Answer>> {
    let Facts { board, preparations, .. } = facts(map);
    let count = (board.area.width * board.area.height) as usize;
    let mut requests = vec![];
    for (team, start) in (0..).zip(cells_of(board.area).skip(count / 6).step_by(count.div_ceil(3))) {
        let start = above(start, (team % board.floors) as i32);
        requests.push(sized!(TilemarchRequest { query: TILEMARCH_QUERY_VISIBLE, start, radius: 6 }));
        for (profile, _) in (0..).zip(preparations).filter(|(_, known)| known.is_ok()) {
            requests.push(TilemarchRequest { profile, team, ..range(start, i32::MAX) });
        }
    }
    let mut searcher = Searcher::new(TILEMARCH_KERNELS_FASTEST, 0);
    requests.iter().map(|request| answer(&mut searcher, map, request)).collect()
}
