#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch
{
    /// <summary>
    /// Works out a <see cref="Layer"/> from how its Tilemap's transform and Tile Anchor differ from those of the
    /// board's first. A difference either moves its tiles by whole cells, or draws them higher in their own.
    /// </summary>
    internal sealed class Placement
    {
        // In cells. Less than these only adjusts the art.
        private const float LeastLift = 0.2f, MostNudge = 0.4f;

        // Parts two cells that are drawn at one spot, so that a position tells which of them it is on.
        private const float DepthOfLevel = 0.01f;

        private readonly GridFrame board;
        private readonly Layer layer;
        private readonly TilemapLevel? level;
        private readonly Vector3 offset;
        private readonly Vector2 move, anchor;
        private float moveLift, anchorLift;

        private Placement(GridFrame board, Tilemap tilemap)
        {
            this.board = board;
            layer = new Layer(tilemap == board.Tilemap ? board : new GridFrame(tilemap));
            if (layer.Frame.Layout != board.Layout || layer.Frame.Swizzle != board.Swizzle)
            {
                throw SceneParts.Fault(
                    $"the Tilemaps \"{board.Tilemap.name}\" and \"{tilemap.name}\" differ in their cell layout or "
                    + "swizzle; put them under one Grid");
            }
            if (tilemap.TryGetComponent(out level))
            {
                Require.Within(level!.floor, 0, TacticsMap.MaxFloors - 1, $"the floor of {Label}");
                Require.Within(level.height, short.MinValue, short.MaxValue, $"the height of {Label}");
                (layer.Floor, layer.Height) = (level.floor, level.height);
            }
            layer.Drapes = level == null && !board.IsIsometric;
            offset = OffsetAt(default);
            (move, anchor) = (board.CellsOf(offset), tilemap.tileAnchor - board.Tilemap.tileAnchor);
            if (board.IsIsometric || layer.Floor != 0 || layer.Height != 0)
            {
                (moveLift, anchorLift) = (Upward(move), Upward(anchor));
            }
        }

        private string Label => $"the Tilemap \"{layer.Tilemap.name}\"";

        private float Lift => moveLift + anchorLift;

        public static Layer[] OfGround(GridFrame board, List<Tilemap> tilemaps, int storey, out List<Placement> levels)
        {
            List<Placement> all = levels = Of(board, tilemaps);
            // The manual has a higher level drawn later, so this one's anchor only suits its sprites' pivots.
            foreach (Placement over in all.Where(at => at.Lift < 0 && OrderOf(at.layer.Frame) > OrderOf(board)))
            {
                over.anchorLift = 0;
            }
            Placement lowest = all.OrderBy(at => at.Lift).First();
            float step = board.ZIsHeight ? board.CellsOf(board.Grid.CellToLocal(new Vector3Int(0, 0, 1))).x : Step(all);
            all.ForEach(at => at.SetHeight(at.Lift - lowest.Lift, step, storey));
            foreach (Placement at in all)
            {
                at.SetShift();
                int below = all.Count(other => (other.layer.Floor, other.layer.Height)
                    .CompareTo((at.layer.Floor, at.layer.Height)) < 0);
                at.SetRise(at.anchorLift - lowest.anchorLift, below);
            }
            return all.Select(at => at.layer).ToArray();
        }

        /// <summary>A Tilemap that is raised as far as some ground belongs to that ground.</summary>
        public static Layer[] OnGround(GridFrame board, List<Tilemap> tilemaps, List<Placement> levels) =>
            Of(board, tilemaps).Select(at => at.Settle(levels)).ToArray();

        // The Inspector leaves empty slots, and repeats the last element in a new one.
        private static List<Placement> Of(GridFrame board, List<Tilemap> tilemaps) =>
            tilemaps.FindAll(tilemap => tilemap != null).ConvertAll(tilemap => new Placement(board, tilemap));

        private static int? OrderOf(GridFrame frame) =>
            frame.Tilemap.TryGetComponent(out TilemapRenderer renderer) ? renderer.sortingOrder : null;

        /// <summary>The least lift between two levels, which is one level of height.</summary>
        private static float Step(List<Placement> all) =>
            all.SelectMany(high => all.Select(low => high.Lift - low.Lift))
                .Where(gap => gap >= LeastLift).DefaultIfEmpty(0).Min();

        private static bool Within(Vector2 cells, float most) => Math.Abs(cells.x) < most && Math.Abs(cells.y) < most;

        private float Upward(Vector2 cells)
        {
            float lift = Vector2.Dot(cells, board.Up) / Vector2.Dot(board.Up, board.Up);
            return Math.Abs(lift) >= LeastLift && Within(cells - (board.Up * lift), LeastLift) ? lift : 0;
        }

        private Vector3 OffsetAt(Cell own) => layer.Frame == board
            ? default
            : board.ToLocal(layer.Frame.ToWorld(layer.Frame.CentreOf(own))) - board.CentreOf(own);

        private void SetHeight(float lift, float step, int storey)
        {
            float levels = step > 0 && board.IsIsometric ? lift / step : 0;
            int whole = (int)(levels + LeastLift);
            if (level == null && !board.ZIsHeight && levels - whole > LeastLift)
            {
                throw SceneParts.Fault(
                    $"{Label} is raised by no whole number of levels; raise each level's Tile Anchor by the same "
                    + "step, or add a Tilemap Level to it and set its height");
            }
            // In Z as Y, what is drawn is the elevation, of which the floor is a part.
            layer.Height += level == null
                ? whole
                : board.ZIsHeight && layer.Floor > 0 ? whole - (layer.Floor * storey) : 0;
        }

        private void SetRise(float anchorRise, int levelsBelow)
        {
            Vector3 moved = offset - board.LocalOf(board.CellsTo(board.Nearest(move - (board.Up * moveLift))));
            layer.Rise = (moveLift != 0 || level != null ? moved : default)
                + board.LocalOf(board.Up * anchorRise)
                + (board.TowardViewer * (levelsBelow * DepthOfLevel));
        }

        private Layer Settle(List<Placement> levels)
        {
            Placement? ground = levels.Find(at => Math.Abs(at.Lift - Lift) < LeastLift);
            if (level == null && ground != null && Lift != 0)
            {
                layer.Floor = ground.layer.Floor;
            }
            else if (level == null && Math.Abs(moveLift - MathF.Round(moveLift)) < LeastLift)
            {
                moveLift = 0;
            }
            SetShift();
            return layer;
        }

        private void SetShift()
        {
            Vector2 lifted = board.Up * moveLift, whole = board.CellsTo(board.Nearest(move - lifted));
            if (!Within(move - lifted - whole, MostNudge))
            {
                throw SceneParts.Fault(
                    $"{Label} lies between the cells of \"{board.Tilemap.name}\"; move it by whole cells, or use its "
                    + "Tile Anchor to place its sprites");
            }
            BoundsInt bounds = layer.Tilemap.cellBounds;
            for (int corner = 0; corner < 4; corner++)
            {
                var cell =
                    new Cell(corner < 2 ? bounds.xMin : bounds.xMax, corner % 2 == 0 ? bounds.yMin : bounds.yMax);
                if (!Within(board.CellsOf(OffsetAt(cell)) - lifted - whole, MostNudge))
                {
                    throw SceneParts.Fault(
                        $"the cells of {Label} do not line up with those of \"{board.Tilemap.name}\"; give both the "
                        + "same rotation, scale and cell size");
                }
            }
            Vector2 beyond = anchorLift != 0 || (board.IsIsometric && Upward(anchor) != 0) ? default : anchor;
            layer.Shift = board.Nearest(whole + new Vector2((int)beyond.x, (int)beyond.y));
        }
    }
}
