#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Tilemarch.Editing
{
    /// <summary>
    /// Parts a map into regions: sets of cells that can all reach one another, with no unit in the way. A ledge makes
    /// two regions as a wall does. It asks the library about each step once, so its time grows with the cells alone.
    /// </summary>
    internal sealed class Regions
    {
        /// <summary>More would keep the editor waiting for seconds.</summary>
        public const int MaxCells = 1 << 18;

        private readonly Dictionary<Cell, int> numbers = new Dictionary<Cell, int>();

        public Regions(TacticsMap source, Searcher searcher, int profile, List<Cell> passable)
        {
            using TacticsMap map = source.Clone();
            var units = new List<UnitId>();
            map.GetUnits(units);
            units.ForEach(map.RemoveUnit);

            var onward = passable.ToDictionary(cell => cell, _ => new List<Cell>());
            var back = passable.ToDictionary(cell => cell, _ => new List<Cell>());
            var step = new List<Cell> { default, default };
            foreach (Cell cell in passable)
            {
                foreach (Cell next in Candidates(map, cell).Where(onward.ContainsKey))
                {
                    (step[0], step[1]) = (cell, next);
                    if (searcher.Validate(map, new Mover(cell, profile), step).Reason
                        is IllegalReason.None or IllegalReason.NotAStop)
                    {
                        onward[cell].Add(next);
                        back[next].Add(cell);
                    }
                }
            }

            // Kosaraju's two passes.
            var met = new HashSet<Cell>();
            var finished = passable.SelectMany(cell => Explore(cell, onward, met)).Reverse().ToList();
            met.Clear();
            var regions = finished.Select(cell => Explore(cell, back, met)).Where(cells => cells.Count > 0).ToList();
            foreach (List<Cell> region in regions.OrderByDescending(cells => cells.Count))
            {
                region.ForEach(cell => numbers[cell] = Count);
                Count++;
            }
        }

        public int Count { get; }

        /// <summary>0 for the largest region, and so on; null for an impassable cell.</summary>
        public int? Of(Cell cell) => numbers.TryGetValue(cell, out int number) ? number : null;

        private static IEnumerable<Cell> Candidates(TacticsMap map, Cell cell)
        {
            var (columns, links, floors) = (new List<Cell>(), new List<LinkEdit>(), map.Floors);
            map.Grid.Neighbours(floors > 1 ? cell.Column : cell, columns);
            map.GetLinks(Areas.AreaOf(cell), links);
            return columns
                .Where(map.Bounds.Contains)
                .SelectMany(column => Enumerable.Range(0, floors).Select(floor => TilemapLayers.On(column, floor)))
                .Concat(links.Select(link => link.To));
        }

        /// <summary>The cells not yet met that a start leads to, each after all that it leads to in turn.</summary>
        private static List<Cell> Explore(Cell start, Dictionary<Cell, List<Cell>> steps, HashSet<Cell> met)
        {
            var (finished, open) = (new List<Cell>(), new Stack<(Cell Cell, int Tried)>());
            if (met.Add(start))
            {
                open.Push((start, 0));
            }
            while (open.TryPop(out var at))
            {
                if (at.Tried == steps[at.Cell].Count)
                {
                    finished.Add(at.Cell);
                    continue;
                }
                open.Push((at.Cell, at.Tried + 1));
                if (met.Add(steps[at.Cell][at.Tried]))
                {
                    open.Push((steps[at.Cell][at.Tried], 0));
                }
            }
            return finished;
        }
    }
}
