//! Bad input is refused with its cause, and changes nothing.

use crate::dice::bare;
use tilemarch::*;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(ending: Result<T, Error>, cause: &str) {
    let message = ending.unwrap_err().to_string();
    assert!(message.contains(cause), "wanted {cause:?}, not {message:?}");
}

fn armed(change: fn(&mut Weapon)) -> Unit {
    let mut unit = Unit::new(Cell::new(2, 2));
    change(&mut unit.weapon);
    unit
}

#[test]
fn a_bad_edit_changes_nothing() -> Result<(), Error> {
    let mut map = bare(Grid::HexOddR, Area::new(0, 0, 4, 4), 1, 5);
    map.set_eye(Some(4))?;
    map.set_opaque_edges(&[2])?;
    map.set_cover(&[1], &[0, 2])?;
    let (id, hash) = (map.add_unit(Unit::new(Cell::new(1, 1)))?, map.hash());
    assert_refused(map.set_eye(Some(5)), "the eye's height is 5, but must be from 1 to 4");
    assert_refused(map.set_eye(Some(0)), "the eye's height is 0");
    assert_refused(map.set_opaque_edges(&[3, 0]), "an opaque kind of edge is 0");
    assert_refused(map.set_cover(&[7], &[1]), "the cover of kind 0");
    assert_refused(map.set_cover(&[7], &[0; 257]), "is 257, past the limit of 256");
    assert_refused(map.set_cover(&[0; 65537], &[]), "is 65537, past the limit of 65536");
    assert_refused(map.add_unit(armed(|weapon| weapon.metric = Metric::Round)), "Round needs a square grid");
    assert_refused(map.set_unit(id, armed(|weapon| weapon.lob = Some(0))), "lob is 0");
    assert_refused(Weapon::new(&[64]), "distance is 64, but must be from 0 to 63");
    assert_eq!(
        (map.hash(), map.eye(), map.terrain_cover(), map.edge_cover()),
        (hash, Some(4), &[1][..], &[0, 2][..])
    );
    assert!(map.opaque_edges().eq([2]));
    Ok(())
}

#[test]
fn a_bad_question_is_refused_by_every_kernel() -> Result<(), Error> {
    let mut map = bare(Grid::HexEvenQ, Area::new(0, 0, 4, 4), 2, 4);
    let (origin, reach) = (Cell::new(1, 1), Weapon::new(&[0, 1, 2])?);
    let (unit, round) =
        (Mover::unit(map.add_unit(Unit::new(origin))?), armed(|weapon| weapon.metric = Metric::Round).weapon);
    let (options, nowhere) = (SightOptions::default().metric(Metric::Manhattan), Cell::on_floor(2, 2, 2));
    for mut searcher in [Kernels::Fastest, Kernels::General].map(Searcher::with_kernels) {
        let mut area =
            |origin, shape, aim, reach| searcher.area(&map, &unit, origin, shape, aim, reach).map(drop);
        for shape in [AreaShape::Cone, AreaShape::NarrowCone, AreaShape::Line] {
            assert_refused(area(origin, shape, Some(origin), &reach), "is in the column of its origin");
            assert_refused(
                area(origin, shape, Some(Cell::on_floor(1, 1, 1)), &reach),
                "is in the column of its origin",
            );
            assert_refused(area(origin, shape, None, &reach), "needs a cell to aim at");
            assert_refused(area(origin, shape, Some(nowhere), &reach), "has no floor 2");
        }
        assert_refused(area(nowhere, AreaShape::Burst, None, &reach), "has no floor 2");
        assert_refused(area(origin, AreaShape::Burst, None, &round), "needs a square grid");
        assert_refused(searcher.visible_with(&map, &unit, 3, &options), "Manhattan needs a square grid");
        assert_refused(searcher.visible_to_team_with(&map, &unit, 3, &options), "needs a square grid");
        assert_refused(searcher.attack(&map, &unit.with_weapon(round)), "needs a square grid");
        assert_refused(searcher.sight(&map, &unit, Target::Cell(nowhere)), "has no floor 2");
        assert_refused(searcher.cover(&map, &unit, Targets::Units(&[UnitId(9)]), 0), "no unit 9");
        assert_refused(searcher.last_answer(), "the last one failed");
    }
    Ok(())
}

#[test]
fn an_aim_may_be_as_far_off_as_a_cell_can() -> Result<(), Error> {
    let (origin, reach) = (Cell::new(i32::MIN + 2, i32::MIN + 2), Weapon::new(&[1, 2, 63])?);
    for grid in crate::dice::GRIDS {
        let map = bare(grid, Area::new(i32::MIN, i32::MIN, 5, 5), 1, 4);
        for mut searcher in [Kernels::Fastest, Kernels::General].map(Searcher::with_kernels) {
            for shape in [AreaShape::Cone, AreaShape::NarrowCone, AreaShape::Line] {
                let [near, far] = [origin.x + 2, i32::MAX - 1].map(|x| {
                    let aim = Some(Cell::new(x, origin.y));
                    Vec::from_iter(
                        searcher.area(&map, &Mover::team(0), origin, shape, aim, &reach).unwrap().cells(),
                    )
                });
                assert!(!near.is_empty() && near == far, "{grid:?} {shape:?}");
            }
        }
    }
    Ok(())
}
