#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tilemarch.Sample
{
    /// <summary>A door that is walked through stays open. This only swaps its tile, and the board follows.</summary>
    internal sealed class Doors
    {
        private readonly Battlefield field;
        private readonly Stack<(Vector2Int Cell, CellSides Side)> opened = new();

        public Doors(Battlefield field) => this.field = field;

        public int Opened => opened.Count;

        public void OpenAlong(IReadOnlyList<Cell> move)
        {
            int shut = field.Board.terrainSet!.EdgeId("door");
            for (int i = 1; i < move.Count; i++)
            {
                (Cell from, Cell to) = (move[i - 1], move[i]);
                if (field.Board.Map.GetEdge(from, to) == shut)
                {
                    var cell = new Vector2Int(Math.Min(from.X, to.X), Math.Min(from.Y, to.Y));
                    opened.Push((cell, from.X != to.X ? CellSides.Right : CellSides.Up));
                    field.PaintEdge("open door", cell, opened.Peek().Side);
                }
            }
        }

        public void ShutAfter(int count)
        {
            while (opened.Count > count)
            {
                (Vector2Int cell, CellSides side) = opened.Pop();
                field.PaintEdge("door", cell, side);
            }
        }
    }
}
