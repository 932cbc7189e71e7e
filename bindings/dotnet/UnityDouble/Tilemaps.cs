#nullable disable
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class GridLayout : Behaviour
    {
        public enum CellLayout { Rectangle, Hexagon, Isometric, IsometricZAsY }

        public enum CellSwizzle { XYZ = 0, XZY = 1, YXZ = 2 }

        public CellLayout cellLayout => Source.cellLayout;
        public CellSwizzle cellSwizzle => Source.cellSwizzle;
        public Vector3 cellSize => Source.cellSize;
        public Vector3 cellGap => Source.cellGap;

        private Grid Source => this as Grid ?? ((Tilemaps.Tilemap)this).layoutGrid;

        public Vector3 CellToLocal(Vector3Int cellPosition) => Place(cellPosition, default);
        public Vector3 CellToWorld(Vector3Int cellPosition) => transform.TransformPoint(CellToLocal(cellPosition));
        public Vector3Int WorldToCell(Vector3 worldPosition) =>
            LocalToCell(transform.InverseTransformPoint(worldPosition));

        public Vector3Int LocalToCell(Vector3 localPosition)
        {
            Vector3 local = Grid.InverseSwizzle(cellSwizzle, localPosition), stride = cellSize + cellGap;
            float x = local.x / stride.x, y = local.y / stride.y;
            int z = stride.z == 0 ? 0 : Floor(local.z / stride.z);
            if (cellLayout != CellLayout.Hexagon)
            {
                y -= cellLayout == CellLayout.IsometricZAsY ? local.z / 2 : 0;
                return cellLayout == CellLayout.Rectangle
                    ? new(Floor(x), Floor(y), z)
                    : new(Floor(y + x), Floor(y - x), z);
            }
            // The hex is in the row below the point or the one above, whichever has the nearer centre.
            (Vector3Int Cell, float Away) InRow(int row)
            {
                int column = Floor(x + 0.5f - ((row & 1) / 2f));
                var away = new Vector2((x - column - ((row & 1) / 2f)) * 0.866f, y - (row * 0.75f));
                return (new(column, row, z), away.magnitude);
            }
            var (below, above) = (InRow(Floor(y / 0.75f)), InRow(Floor(y / 0.75f) + 1));
            return below.Away < above.Away ? below.Cell : above.Cell;
        }

        internal Vector3 Place(Vector3Int cell, Vector3 anchor)
        {
            Vector3 stride = cellSize + cellGap;
            float x = cell.x + anchor.x, y = cell.y + anchor.y, z = cell.z + anchor.z;
            (x, y) = cellLayout switch
            {
                CellLayout.Rectangle => (x, y),
                CellLayout.Hexagon => (x + ((cell.y & 1) / 2f), y * 0.75f),
                CellLayout.Isometric => ((x - y) / 2, (x + y) / 2),
                _ => ((x - y) / 2, (x + y + (z * stride.z)) / 2),
            };
            return Grid.Swizzle(cellSwizzle, new Vector3(x * stride.x, y * stride.y, z * stride.z));
        }

        private static int Floor(float value) => (int)MathF.Floor(value);
    }

    public sealed class Grid : GridLayout
    {
        public new CellLayout cellLayout { get; set; }
        public new CellSwizzle cellSwizzle { get; set; }
        public new Vector3 cellSize { get; set; } = new(1, 1, 0);
        public new Vector3 cellGap { get; set; }

        public static Vector3 Swizzle(CellSwizzle swizzle, Vector3 position) => swizzle switch
        {
            CellSwizzle.XZY => new(position.x, position.z, position.y),
            CellSwizzle.YXZ => new(position.y, position.x, position.z),
            _ => position,
        };

        public static Vector3 InverseSwizzle(CellSwizzle swizzle, Vector3 position) => Swizzle(swizzle, position);
    }
}

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject
    {
    }

    public class Tile : TileBase
    {
        public Sprite sprite { get; set; }
    }

    public struct TileChangeData
    {
        public TileChangeData(Vector3Int position, TileBase tile, Color color, Matrix4x4 transform) =>
            (this.position, this.tile, this.color, this.transform) = (position, tile, color, transform);

        public Vector3Int position { get; set; }
        public TileBase tile { get; set; }
        public Color color { get; set; }
        public Matrix4x4 transform { get; set; }
    }

    public sealed class TilemapRenderer : Renderer
    {
    }

    /// <summary>As in Unity, the bounds grow with each tile, and erasing one does not shrink them.</summary>
    public sealed class Tilemap : GridLayout
    {
        private Matrix4x4 custom = Matrix4x4.identity;

        public static event Action<Tilemap, SyncTile[]> tilemapTileChanged;

        public enum Orientation { XY = 0, XZ = 1, Custom = 6 }

        public BoundsInt cellBounds { get; private set; } = new(0, 0, 0, 0, 0, 1);
        public Vector3 tileAnchor { get; set; } = new(0.5f, 0.5f, 0);
        public Grid layoutGrid => GetComponentInParent<Grid>(true);
        public Orientation orientation { get; set; }

        public Matrix4x4 orientationMatrix
        {
            get => orientation switch
            {
                Orientation.Custom => custom,
                Orientation.XZ => Matrix4x4.TRS(default, Quaternion.Euler(new Vector3(90, 0, 0)), new Vector3(1, 1, 1)),
                _ => Matrix4x4.identity,
            };
            set => custom = value;
        }

        internal Dictionary<Vector3Int, TileChangeData> Tiles { get; } = new();

        public Vector3 GetCellCenterLocal(Vector3Int position) => Place(position, tileAnchor);
        public Vector3 GetCellCenterWorld(Vector3Int position) =>
            transform.TransformPoint(GetCellCenterLocal(position));
        public TileBase GetTile(Vector3Int position) => Tiles.GetValueOrDefault(position).tile;
        public Matrix4x4 GetTransformMatrix(Vector3Int position) => Tiles[position].transform;

        public TileBase[] GetTilesBlock(BoundsInt bounds)
        {
            Vector3Int size = bounds.size;
            var block = new TileBase[checked(size.x * size.y * size.z)];
            for (int i = 0; i < block.Length; i++)
            {
                int x = i % size.x, y = i / size.x % size.y, z = i / size.x / size.y;
                block[i] = GetTile(new Vector3Int(bounds.xMin + x, bounds.yMin + y, bounds.zMin + z));
            }

            return block;
        }

        public void SetTransformMatrix(Vector3Int position, Matrix4x4 transform) =>
            SetTile(new TileChangeData(position, GetTile(position), Color.white, transform), true);

        public void SetTile(Vector3Int position, TileBase tile) =>
            SetTile(new TileChangeData(position, tile, Color.white, Matrix4x4.identity), true);

        public void SetTile(TileChangeData tileChangeData, bool ignoreLockFlags)
        {
            Vector3Int position = tileChangeData.position;
            Tiles.Remove(position);
            if (tileChangeData.tile != null)
            {
                // A Tile locks its colour unless told otherwise.
                tileChangeData.color = ignoreLockFlags ? tileChangeData.color : Color.white;
                Tiles[position] = tileChangeData;
                BoundsInt old = cellBounds;
                int x = Math.Min(old.xMin, position.x), width = Math.Max(old.xMax, position.x + 1) - x;
                int y = Math.Min(old.yMin, position.y), height = Math.Max(old.yMax, position.y + 1) - y;
                int z = Math.Min(old.zMin, position.z), depth = Math.Max(old.zMax, position.z + 1) - z;
                cellBounds = new BoundsInt(x, y, z, width, height, depth);
            }
            tilemapTileChanged?.Invoke(this, new[] { new SyncTile { position = position } });
        }

        public void ClearAllTiles()
        {
            Tiles.Clear();
            cellBounds = new BoundsInt(0, 0, 0, 0, 0, 1);
        }

        public struct SyncTile
        {
            public Vector3Int position { get; internal set; }
        }
    }
}
