#nullable enable
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text;

namespace Tilemarch.Editing
{
    /// <summary>
    /// A board as one zip file, from which a wrong answer can be had again without the game or its art.
    /// </summary>
    internal static class BugReport
    {
        public static byte[] Pack(BoardSurvey survey, string versions)
        {
            using var bytes = new MemoryStream();
            using (var zip = new ZipArchive(bytes, ZipArchiveMode.Create, leaveOpen: true))
            {
                Add(zip, "notes.txt", Encoding.UTF8.GetBytes(string.Join("\n", Notes(survey, versions)) + "\n"));
                if (survey.HasMap)
                {
                    Add(zip, "board.tilemarch", survey.Map.Save());
                }
            }
            return bytes.ToArray();
        }

        private static void Add(ZipArchive zip, string name, byte[] content)
        {
            using Stream entry = zip.CreateEntry(name).Open();
            entry.Write(content, 0, content.Length);
        }

        /// <summary>A saved map has only numbers, so these give their names.</summary>
        private static List<string> Notes(BoardSurvey survey, string versions)
        {
            var notes = new List<string> { versions, $"board \"{survey.Board.name}\"" };
            notes.AddRange(survey.Faults.Select(fault => $"fault: {fault.Message}"));
            if (survey.HasMap)
            {
                TacticsMap map = survey.Map;
                notes.Add($"{map.Grid}, {map.Bounds}, floors {map.Floors}, hash {map.Hash:x16}");
                notes.Add("board.tilemarch loads with TacticsMap.FromSaved or tilemarch_map_load");
                notes.AddRange(
                    survey.Set.terrains.Select((kind, i) => $"terrain {TerrainSet.FirstKind + i}: {kind.name}"));
                notes.AddRange(survey.Set.edgeKinds.Select((kind, i) => $"edge {1 + i}: {kind.name}"));
                notes.AddRange(survey.Set.profiles.Select((profile, i) => $"profile {i}: {profile.name}"));
                notes.AddRange(survey.Units.Select(pair => $"{pair.Value}: {pair.Key.name}"));
            }
            return notes;
        }
    }
}
