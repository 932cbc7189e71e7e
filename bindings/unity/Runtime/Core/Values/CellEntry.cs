#nullable enable
namespace Tilemarch
{
    /// <summary>A listed cell with all that the query says about it.</summary>
    public readonly struct CellEntry
    {
        private readonly CellMarks marks;

        /// <summary>A cell with a value alone, for <see cref="QueryOptions.Risks"/>.</summary>
        public CellEntry(Cell cell, int value)
            : this(cell, value, default, cell, UnitId.None, 0)
        {
        }

        internal CellEntry(Cell cell, int value, CellMarks marks, Cell next, UnitId unit, int risk)
        {
            Cell = cell;
            Value = value;
            this.marks = marks;
            Next = next;
            Unit = unit;
            Risk = risk;
        }

        /// <summary>The cell.</summary>
        public Cell Cell { get; }

        /// <summary>
        /// Its cost. For <c>Threat</c> it is the number of enemies, for <c>ThreatAt</c> an enemy's
        /// <see cref="UnitId.Value"/>, for <c>Cover</c> the level of cover, and for <c>Attack</c>, <c>Visible</c> and
        /// <c>Area</c> 0.
        /// </summary>
        public int Value { get; }

        /// <summary>In a field, the next step. On a goal, and for other queries, the cell itself.</summary>
        public Cell Next { get; }

        /// <summary>
        /// The target hit for <c>AttackFrom</c>, the enemy for <c>ThreatAt</c>, a unit seen for
        /// <c>VisibleToTeam</c>, and the unit here for <c>Area</c>. Else it is <see cref="UnitId.None"/>.
        /// </summary>
        public UnitId Unit { get; }

        /// <summary>With <see cref="QueryOptions.Safest"/>, the risk of the move to here.</summary>
        public int Risk { get; }

        /// <summary>For <c>Cover</c>, how many of the enemies see it here. It shares the column of risks.</summary>
        public int SeenBy => Risk;

        /// <inheritdoc cref="CellMarks.Stop"/>
        public bool IsStop => (marks & CellMarks.Stop) != 0;

        /// <inheritdoc cref="CellMarks.TurnEnd"/>
        public bool EndsTurn => (marks & CellMarks.TurnEnd) != 0;
    }
}
