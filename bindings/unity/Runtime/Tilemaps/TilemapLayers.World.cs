#nullable enable
using UnityEngine;

namespace Tilemarch
{
    // Between cells and points of the world. None of this allocates, so it can run every frame.
    internal sealed partial class TilemapLayers
    {
        public const int AnyFloor = -1;

        public Vector3 PositionOf(Cell cell) => Frame.ToWorld(LocalPositionOf(cell));

        public Vector3 LocalPositionOf(Cell cell)
        {
            (Layer? layer, int z) = TopOf(ColumnOf(cell), FloorOf(cell));
            return Frame.CentreOf(ColumnOf(cell), z) + (layer?.Rise ?? default);
        }

        public bool HasGround(Cell cell) => TopOf(ColumnOf(cell), FloorOf(cell)).Layer != null;

        /// <summary>The layer and z that a column's ground on a floor is drawn at.</summary>
        public (Layer? Layer, int Z) TopOf(Cell column, int floor)
        {
            (Layer? Layer, int Z) top = default;
            foreach (Layer layer in Ground)
            {
                if (layer.Floor != floor || layer.TopZ(column) is not int z)
                {
                    continue;
                }
                int above = top.Layer == null ? 1 : layer.HeightAt(z) - top.Layer.HeightAt(top.Z);
                bool covers = top.Layer == null || (above > 0 && !layer.Drapes) || (above == 0 && z > top.Z);
                top = covers ? (layer, z) : top;
            }
            return top;
        }

        /// <summary>Of the cells that are drawn where a point is, the one in front.</summary>
        public Cell CellAt(Vector3 world, int floor) => Pick(Frame.ToLocal(world), Frame.TowardViewer, floor, true);

        public Cell CellAt(Ray ray, int floor)
        {
            Vector3 start = Frame.ToLocal(ray.origin);
            return Pick(start, Frame.ToLocal(ray.origin + ray.direction) - start, floor, true);
        }

        /// <summary>Of the cells that are drawn where a point is, the one that is nearest to it in depth.</summary>
        public Cell CellOf(Vector3 world, int floor) => Pick(Frame.ToLocal(world), Frame.TowardViewer, floor, false);

        /// <summary>
        /// The cell that a component stands on, where its Floor of 0 leaves the floor to its position.
        /// </summary>
        public Cell Locate(Vector3 world, int floor, string label)
        {
            Require.Within(floor, 0, Floors - 1, $"the floor of {label}");
            Cell cell = CellOf(world, floor > 0 ? floor : AnyFloor);
            return HasGround(cell) ? cell : throw SceneParts.Fault(
                $"{label} is at {Describe(cell)}, which has no ground; move it onto a tile", TilemarchStatus.OffBoard);
        }

        public string Describe(Cell cell) => Strays.Place(ColumnOf(cell), FloorOf(cell));

        private Cell Pick(Vector3 local, Vector3 direction, int floor, bool inFront)
        {
            Cell best = On(Frame.ColumnAt(local, direction), floor);
            double bestRank = double.NegativeInfinity;
            foreach (Layer layer in Ground)
            {
                bool wanted = layer.Tilemap != null && (floor == AnyFloor || layer.Floor == floor);
                BoundsInt bounds = wanted ? layer.Tilemap!.cellBounds : default;
                for (int z = bounds.zMin; z < bounds.zMax; z++)
                {
                    Vector3 flat = local - layer.Rise - Frame.Grid.CellToLocal(new Vector3Int(0, 0, z));
                    Cell column = Frame.ColumnAt(flat, direction);
                    double rank = inFront
                        ? (layer.Floor * 1e6) + layer.HeightAt(z)
                        : -System.Math.Abs(Vector3.Dot(flat, Frame.TowardViewer));
                    if (rank > bestRank && TopOf(column, layer.Floor) == (layer, z))
                    {
                        (best, bestRank) = (On(column, layer.Floor), rank);
                    }
                }
            }
            return best;
        }
    }
}
