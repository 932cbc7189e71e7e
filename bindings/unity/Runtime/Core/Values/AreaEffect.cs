#nullable enable
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>Which of the cells at an effect's distances it covers.</summary>
    public enum AreaShape
    {
        /// <summary>All of them.</summary>
        Burst = (int)TILEMARCH_SHAPE_BURST,

        /// <summary>Those at most 45 degrees from the aim, or 30 on hexes.</summary>
        Cone = (int)TILEMARCH_SHAPE_CONE,

        /// <summary>Those no further to the side than half as far as they are ahead. On hexes it is a cone.</summary>
        NarrowCone = (int)TILEMARCH_SHAPE_NARROW_CONE,

        /// <summary>Those that the ray through the aim crosses.</summary>
        Line = (int)TILEMARCH_SHAPE_LINE,
    }

    /// <summary>A spell, a blast or a breath, for <c>Searcher.Area</c>.</summary>
    public struct AreaEffect
    {
        /// <summary>The cell that it spreads from.</summary>
        public Cell Origin { readonly get; set; }

        /// <summary>Its distances, metric and limits, from the origin. It can have no lob.</summary>
        public WeaponRange Reach { readonly get; set; }

        /// <summary>Its shape.</summary>
        public AreaShape Shape { readonly get; set; }

        /// <summary>A cell that a cone or a line points at, outside the column of the origin.</summary>
        public Cell Aim { readonly get; set; }

        /// <summary>Whether it covers only what the origin sees.</summary>
        public bool NeedsSight { readonly get; set; }

        /// <summary>An <see cref="AreaShape.Burst"/>. The origin is covered if the reach has the distance 0.</summary>
        public static AreaEffect Burst(Cell origin, WeaponRange reach) => Of(AreaShape.Burst, origin, default, reach);

        /// <summary>An <see cref="AreaShape.Cone"/>.</summary>
        public static AreaEffect Cone(Cell origin, Cell aim, WeaponRange reach) =>
            Of(AreaShape.Cone, origin, aim, reach);

        /// <summary>An <see cref="AreaShape.NarrowCone"/>.</summary>
        public static AreaEffect NarrowCone(Cell origin, Cell aim, WeaponRange reach) =>
            Of(AreaShape.NarrowCone, origin, aim, reach);

        /// <summary>An <see cref="AreaShape.Line"/>.</summary>
        public static AreaEffect Line(Cell origin, Cell aim, WeaponRange reach) =>
            Of(AreaShape.Line, origin, aim, reach);

        /// <summary>This effect with <see cref="NeedsSight"/>.</summary>
        public readonly AreaEffect WithSight()
        {
            AreaEffect effect = this;
            effect.NeedsSight = true;
            return effect;
        }

        internal readonly unsafe void Write(TilemarchRequest* request)
        {
            (request->goal, request->aim, request->shape) = (Origin.Native, Aim.Native, (uint)Shape);
            request->weapon_flags_on = NeedsSight ? TILEMARCH_UNIT_NEEDS_SIGHT : 0;
            Reach.Write(request);
        }

        private static AreaEffect Of(AreaShape shape, Cell origin, Cell aim, WeaponRange reach) =>
            new AreaEffect { Shape = shape, Origin = origin, Aim = aim, Reach = reach };
    }
}
