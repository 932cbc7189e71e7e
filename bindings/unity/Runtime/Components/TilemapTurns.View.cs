#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Tilemarch
{
    // What the player is shown: the highlights, and the units that fog does not hide.
    public sealed partial class TilemapTurns
    {
        /// <summary>Whether to paint all that the player's enemies can hit next turn.</summary>
        [Header("View"), Tooltip("Paints all that the player's enemies can hit next turn.")]
        public bool showDanger;

        /// <summary>How far the player's units see in fog of war, or 0 for no fog. The computer sees all.</summary>
        [Tooltip("How far the player's units see in fog of war, or 0 for no fog. The computer sees all."), Min(0)]
        public int sightRadius;

        private readonly HashSet<UnitId> hidden = new HashSet<UnitId>();
        private readonly HashSet<Renderer> masked = new HashSet<Renderer>();
        private readonly List<UnitId> ids = new List<UnitId>();
        private readonly List<Cell> seen = new List<Cell>();
        private (ulong Map, bool Danger, int Radius, bool Awaits) drawn;
        private bool stale, arrowStale;
        private int viewer = -1;

        /// <summary>The units that fog hides from the player, to pass as a query's Ignore.</summary>
        public ICollection<UnitId> Hidden => hidden;

        private QueryOptions AsKnown => new QueryOptions { Ignore = hidden };

        private void OnEnable() => stale = true;

        private void OnDisable()
        {
            (Selected, CanGo) = (null, false);
            arrow.Clear();
            hidden.Clear();
            Unmask();
            if (Highlighter != null)
            {
                Highlighter.Clear();
            }
        }

        private void Redraw()
        {
            var now = (Board.Map.Hash, showDanger, sightRadius, AwaitsPlayer);
            // The map has a walker at its end already, but the player should see no more until it gets there.
            if ((stale || now != drawn) && walker is null)
            {
                (drawn, stale) = (now, false);
                Selected = Selected != null && AwaitsPlayer && IsReady(Selected) ? Selected : null;
                viewer = playerTeams.Contains(Team) ? Team : viewer < 0 ? playerTeams.DefaultIfEmpty(-1).Min() : viewer;
                DrawFog();
                DrawDanger();
                Hover(Cursor);
                if (Selected != null)
                {
                    Highlighter.ShowRange(Selected.Id, AsKnown);
                }
            }
            if (arrowStale)
            {
                arrowStale = false;
                if (Selected == null)
                {
                    arrow.Clear();
                    Highlighter.Hide(Highlighter.range);
                    Highlighter.Hide(Highlighter.attack);
                }
                Highlighter.ShowArrow(arrow);
                changed.Invoke();
            }
        }

        private void DrawFog()
        {
            hidden.Clear();
            Unmask();
            if (sightRadius <= 0 || viewer < 0)
            {
                Highlighter.Hide(Highlighter.fog);
                return;
            }
            Board.Map.GetUnits(ids);
            hidden.UnionWith(ids);
            Board.Searcher.VisibleToTeam(
                Board.Map, viewer, sightRadius, seen, ids, new QueryOptions { LitWalls = true });
            hidden.ExceptWith(ids);
            Highlighter.ShowFog(seen);
            foreach (TilemapUnit unit in Board.Units.Where(unit => hidden.Contains(unit.KnownId)))
            {
                masked.UnionWith(unit.GetComponentsInChildren<Renderer>());
            }
            foreach (Renderer renderer in masked)
            {
                renderer.forceRenderingOff = true;
            }
        }

        private void Unmask()
        {
            foreach (Renderer renderer in masked.Where(renderer => renderer != null))
            {
                renderer.forceRenderingOff = false;
            }
            masked.Clear();
        }

        private void DrawDanger()
        {
            // An enemy may make way for another.
            var options = new QueryOptions { Ignore = hidden, FriendsMove = true };
            if (!showDanger || viewer < 0)
            {
                Highlighter.Hide(Highlighter.danger);
            }
            else if (Selected != null)
            {
                Highlighter.ShowDanger(Selected.Id, options);
            }
            else
            {
                Highlighter.ShowDanger(viewer, options);
            }
        }
    }
}
