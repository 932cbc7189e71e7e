#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Tilemarch.Editing
{
    /// <summary>Unity builds for an architecture that has no library without a word, and the game then fails.</summary>
    internal static class AndroidLibraries
    {
        public const string FileName = "libtilemarch.so";

        /// <summary>What to change, or null if each chosen architecture has a library.</summary>
        public static string? Advice(IEnumerable<string> chosen, IEnumerable<string> present)
        {
            string[] have = present.Distinct().OrderBy(name => name, StringComparer.Ordinal).ToArray();
            string[] lacking = chosen.Except(have, StringComparer.OrdinalIgnoreCase).ToArray();
            if (lacking.Length == 0)
            {
                return null;
            }
            if (have.Length == 0)
            {
                return "This copy of the Tilemarch package has no library for Android. Install a release of the "
                    + "package, or make one with `cargo xtask dist --all`.";
            }
            string without = string.Join(" and ", lacking);
            return $"Tilemarch has no Android library for {without}, so the game would fail on such a device. "
                + $"Under Project Settings > Player > Other Settings > Target Architectures, untick {without}, and "
                + $"tick {string.Join(" or ", have)}. ARM64 needs Scripting Backend set to IL2CPP.";
        }
    }
}
