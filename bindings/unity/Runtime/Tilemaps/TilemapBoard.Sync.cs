#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch
{
    // Keeping the map in step with the scene. Changes are noted as they come and read at the next use of the map,
    // since a script paints a tile before it turns it, and sets a component's fields after it is enabled.
    public sealed partial class TilemapBoard
    {
        /// <summary>Whether the map follows each tile that is painted or erased, with no call to Sync.</summary>
        [Tooltip("The map follows each tile that is painted or erased in Play mode, with no call to Sync.")]
        public bool followTiles;

        private readonly HashSet<Cell> changedColumns = new HashSet<Cell>();
        private bool behind, tilesChanged, linksChanged, listening;

        private bool IsBehind => behind || listening != followTiles;

        /// <summary>Reads one column's tiles again. Units stay, and a call that throws changes nothing.</summary>
        public void Sync(AnyCell cell)
        {
            Cell column = Import.Layers.ColumnOf(cell.Cell);
            Import.SyncTiles(new List<Area> { Areas.AreaOf(column) });
        }

        /// <summary>Reads the tiles of these columns and rows again, at every z and on every floor.</summary>
        public void Sync(BoundsInt cells) => Import.SyncTiles(new List<Area> { Areas.AreaOf(cells) });

        /// <summary>Reads every tile and link again, and the terrain set too.</summary>
        public void Sync()
        {
            Import.SyncAll();
            changedColumns.Clear();
        }

        internal void NoticeLinks() => behind = linksChanged = true;

        /// <summary>Joins columns into runs along their rows, which are quicker to read.</summary>
        private static List<Area> Runs(IEnumerable<Cell> columns)
        {
            var runs = new List<Area>();
            foreach (Cell column in columns.OrderBy(column => (column.Y, column.X)))
            {
                if (runs.Count > 0 && runs[^1].Y == column.Y && runs[^1].X + runs[^1].Width == column.X)
                {
                    runs[^1] = new Area(runs[^1].X, column.Y, runs[^1].Width + 1, 1);
                }
                else
                {
                    runs.Add(Areas.AreaOf(column));
                }
            }
            return runs;
        }

        // The editor calls this when the component is added, so a scene that was saved without the field keeps it off.
        private void Reset() => followTiles = true;

        private void LateUpdate()
        {
            if (IsBehind && HasMap)
            {
                CatchUp();
            }
        }

        private void BeginFollowing()
        {
            Listen(followTiles);
            linksChanged = false;
            NoticeAllUnits();
        }

        private void EndFollowing()
        {
            Listen(false);
            changedColumns.Clear();
            ForgetUnits();
        }

        /// <summary>While anyone listens, Unity makes an array for each change to any Tilemap.</summary>
        private void Listen(bool on)
        {
            if (on && !listening)
            {
                Tilemap.tilemapTileChanged += NoticeTiles;
            }
            else if (!on && listening)
            {
                Tilemap.tilemapTileChanged -= NoticeTiles;
            }
            listening = on;
        }

        private void NoticeTiles(Tilemap tilemap, Tilemap.SyncTile[] tiles)
        {
            if (followTiles && (ground.Contains(tilemap) || obstacles.Contains(tilemap) || edges.Contains(tilemap)))
            {
                // A Tilemap that has joined a list since the last sync has yet to be placed.
                Layer layer = Layers.Find(tilemap) ?? new TilemapLayers(this).Find(tilemap)!;
                changedColumns.UnionWith(tiles.Select(tile => layer.ToBoard(tile.position)));
                behind = tilesChanged = true;
            }
        }

        private void CatchUp()
        {
            behind = false;
            Listen(followTiles);
            try
            {
                // Tiles that are refused wait, and are tried again with the next that change.
                if (tilesChanged && SceneParts.Attempt(this, () => Import.SyncTiles(Runs(changedColumns))))
                {
                    changedColumns.Clear();
                }
                tilesChanged = false;
                if (linksChanged)
                {
                    SceneParts.Attempt(this, Import.SyncLinks);
                }
                linksChanged = false;
                SyncUnits();
            }
            catch (TilemarchException fault) when (fault.Status == TilemarchStatus.Busy)
            {
                // A job is reading the map.
                behind = true;
            }
        }
    }
}
