#nullable enable
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Tilemarch.Native;

namespace Tilemarch
{
    /// <summary>
    /// A question as a blittable value, for a batch or a job. It holds no managed reference, so it can be a
    /// field of a job or an element of a <c>NativeArray</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Query
    {
        // Room for a TilemarchRequest, which is reached only by a cast: Unity refuses to schedule a job that has
        // a pointer field, and a named field after the pointers would be misplaced where they take 4 bytes.
        // There the last words are a tail of zeros, which the library accepts.
        private ulong word0, word1, word2, word3, word4, word5, word6, word7, word8, word9, word10, word11,
            word12, word13, word14, word15, word16, word17, word18, word19, word20, word21, word22, word23, word24;

        /// <summary>A question with the default options.</summary>
        /// <param name="kind">What is asked.</param>
        /// <param name="mover">Who it is about. For a threat, a mover that is not a unit gives the team.</param>
        /// <param name="goal">The goal, cursor or target cell, if the question has one.</param>
        public Query(QueryKind kind, Mover mover, Cell goal = default)
            : this()
        {
            fixed (Query* query = &this)
            {
                TilemarchRequest* request = Request(query);
                request->struct_size = (uint)sizeof(Query);
                request->query = (uint)kind;
                request->unit = mover.Unit;
                request->start.x = mover.Start.X;
                request->start.y = mover.Start.Y;
                request->profile = (uint)mover.Profile;
                request->team = (uint)mover.Team;
                request->goal.x = goal.X;
                request->goal.y = goal.Y;
            }
        }

        /// <summary>A cheapest move to <paramref name="goal"/>.</summary>
        public static Query Path(Mover mover, Cell goal) => new Query(QueryKind.Path, mover, goal);

        /// <summary>Every position within a unit's move points, or within <see cref="WithBudget"/>.</summary>
        public static Query Range(Mover mover) => new Query(QueryKind.Range, mover);

        /// <summary>The surfaces that an effect covers, with the unit on each.</summary>
        public static Query Area(in AreaEffect effect) => Area(default, effect);

        /// <summary>The same, about a unit, so that <see cref="As"/> can move it.</summary>
        public static Query Area(Mover unit, in AreaEffect effect)
        {
            var query = new Query(QueryKind.Area, unit);
            effect.Write(Request(&query));
            return query;
        }

        /// <summary>Each stop's cover against the targets, or with <see cref="WithAllEnemies"/> against all.</summary>
        public static Query Cover(Mover mover) => new Query(QueryKind.Cover, mover);

        /// <summary>This question with <see cref="QueryOptions.Budget"/>.</summary>
        public readonly Query WithBudget(int points)
        {
            Query query = With(NativeMethods.TILEMARCH_REQUEST_HAS_BUDGET);
            Request(&query)->budget = points;
            return query;
        }

        /// <summary>This question with <see cref="QueryOptions.PerTurn"/>.</summary>
        public readonly Query WithPerTurn(int points)
        {
            Query query = With(NativeMethods.TILEMARCH_REQUEST_HAS_PER_TURN);
            Request(&query)->per_turn = points;
            return query;
        }

        /// <summary>This question with <see cref="QueryOptions.Nearest"/>.</summary>
        public readonly Query WithNearest() => With(NativeMethods.TILEMARCH_REQUEST_NEAREST);

        /// <summary>This question with <see cref="QueryOptions.AnyOptimal"/>.</summary>
        public readonly Query WithAnyOptimal() => With(NativeMethods.TILEMARCH_REQUEST_ANY_OPTIMAL);

        /// <summary>This question with <see cref="QueryOptions.Heuristic"/>.</summary>
        public readonly Query WithHeuristic(Heuristic estimate)
        {
            Query query = this;
            Request(&query)->heuristic = (uint)estimate;
            return query;
        }

        /// <summary>This question with the distance that <see cref="QueryKind.Visible"/> looks.</summary>
        public readonly Query WithRadius(int distance)
        {
            Query query = this;
            Request(&query)->radius = distance;
            return query;
        }

        /// <summary>This question with <see cref="QueryOptions.Metric"/>.</summary>
        public readonly Query WithMetric(Metric metric)
        {
            Query query = this;
            Request(&query)->metric = (uint)metric;
            return query;
        }

        /// <summary>This question with <see cref="QueryOptions.LitWalls"/>.</summary>
        public readonly Query WithLitWalls() => With(NativeMethods.TILEMARCH_REQUEST_LIT_WALLS);

        /// <summary>This question with <see cref="QueryOptions.UnitsBlock"/>.</summary>
        public readonly Query WithUnitsBlock() => With(NativeMethods.TILEMARCH_REQUEST_UNITS_BLOCK);

        /// <summary>This question with <see cref="QueryOptions.As"/>.</summary>
        public readonly Query As(in WhatIf whatIf)
        {
            Query query = this;
            whatIf.Write(Request(&query));
            return query;
        }

        /// <summary>This question with <see cref="QueryOptions.FriendsMove"/>.</summary>
        public readonly Query WithFriendsMove() => With(NativeMethods.TILEMARCH_REQUEST_FRIENDS_MOVE);

        /// <summary>This question with <see cref="TargetSet.Enemies"/> as its targets.</summary>
        public readonly Query WithAllEnemies() => With(NativeMethods.TILEMARCH_REQUEST_ALL_ENEMIES);

        /// <summary>This <see cref="QueryKind.Visible"/> for the mover's whole team and its allies.</summary>
        public readonly Query WithWholeTeam() => With(NativeMethods.TILEMARCH_REQUEST_WHOLE_TEAM);

        /// <summary>This <see cref="QueryKind.RangePath"/> as <see cref="Searcher.CurrentRangePath"/>.</summary>
        public readonly Query WithCurrent() => With(NativeMethods.TILEMARCH_REQUEST_CURRENT);

        /// <summary>This question with <see cref="QueryOptions.Safest"/>.</summary>
        public readonly Query WithSafest() => With(NativeMethods.TILEMARCH_REQUEST_SAFEST);

        /// <summary>
        /// Sets <see cref="QueryOptions.Risks"/> from two parallel arrays, such as a threat's cells and values. The
        /// memory must stay put until the query has run.
        /// </summary>
        public void SetRisks(Cell* cells, int* risks, int count)
        {
            fixed (Query* query = &this)
            {
                Request(query)->risk_count = (uint)count;
                Request(query)->risk_cells = (TilemarchCell*)cells;
                Request(query)->risks = risks;
            }
        }

        /// <summary>Sets <see cref="QueryOptions.GoalValues"/>. The memory must stay put until it has run.</summary>
        public void SetGoalValues(int* values, int count)
        {
            fixed (Query* query = &this)
            {
                Request(query)->value_count = (uint)count;
                Request(query)->values = values;
            }
        }

        /// <summary>Sets the units that a threat counts. The memory must stay put until the query has run.</summary>
        public void SetOnly(UnitId* units, int count)
        {
            fixed (Query* query = &this)
            {
                Request(query)->flags |= NativeMethods.TILEMARCH_REQUEST_HAS_ONLY;
                Request(query)->only_count = (uint)count;
                Request(query)->only = (uint*)units;
            }
        }

        /// <summary>Sets the units that are absent. The memory must stay put until the query has run.</summary>
        public void SetIgnore(UnitId* units, int count)
        {
            fixed (Query* query = &this)
            {
                Request(query)->ignore_count = (uint)count;
                Request(query)->ignore = (uint*)units;
            }
        }

        /// <summary>Sets the overlay. The memory must stay put until the query has run.</summary>
        public void SetOverlay(OverlayCell* cells, int count)
        {
            fixed (Query* query = &this)
            {
                Request(query)->overlay_count = (uint)count;
                Request(query)->overlay = (TilemarchOverlayCell*)cells;
            }
        }

        /// <summary>Sets the targets or the shooters. The memory must stay put until the query has run.</summary>
        public void SetTargets(UnitId* units, int count)
        {
            fixed (Query* query = &this)
            {
                Request(query)->target_count = (uint)count;
                Request(query)->targets = (uint*)units;
            }
        }

        /// <summary>
        /// Sets a field's goals, the arrow so far, or the move to validate. The memory must stay put until the
        /// query has run.
        /// </summary>
        public void SetCells(Cell* cells, int count)
        {
            fixed (Query* query = &this)
            {
                Request(query)->cell_count = (uint)count;
                Request(query)->cells = (TilemarchCell*)cells;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static TilemarchRequest* Request(Query* query) => (TilemarchRequest*)query;

        private readonly Query With(uint flag)
        {
            Query query = this;
            Request(&query)->flags |= flag;
            return query;
        }
    }
}
