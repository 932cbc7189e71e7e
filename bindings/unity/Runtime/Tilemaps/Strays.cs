#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Tilemaps;

namespace Tilemarch
{
    /// <summary>Painted tiles that a terrain set lacks. One message names them all, to spare many runs.</summary>
    internal sealed class Strays
    {
        private const int MaxNamed = 10;

        private readonly Dictionary<TileBase, (Cell Column, int Floor)> places = new();

        public IEnumerable<TileBase> Tiles => places.Keys;

        public void Note(TileBase tile, Cell column, int floor) => places.TryAdd(tile, (column, floor));

        public static string Place(Cell column, int floor) => floor > 0 ? $"{column} on floor {floor}" : $"{column}";

        public void RequireNone(TerrainTable table, string noun)
        {
            if (places.Count > 0)
            {
                var named = places.Take(MaxNamed)
                    .Select(at => $"\"{at.Key.name}\" at {Place(at.Value.Column, at.Value.Floor)}");
                string more = places.Count > MaxNamed ? $" and {places.Count - MaxNamed} more" : "";
                throw SceneParts.Fault(
                    $"{table.Label} has no {noun} for {string.Join(", ", named)}{more}; add each tile to a {noun}");
            }
        }
    }
}
