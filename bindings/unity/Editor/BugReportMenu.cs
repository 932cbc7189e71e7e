#nullable enable
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using PackageInfo = UnityEditor.PackageManager.PackageInfo;

namespace Tilemarch.Editing
{
    internal static class BugReportMenu
    {
        private const string Title = "Save Board for a Bug Report";

        [MenuItem("Tools/Tilemarch/" + Title)]
        private static void Save()
        {
            var boards = SceneParts.Enabled<TilemapBoard>().ToList();
            TilemapBoard? board = boards.Count == 1 ? boards[0] : Surveys.BoardOf(Selection.activeGameObject);
            if (board == null)
            {
                EditorUtility.DisplayDialog(Title, "Select the Tilemap Board to save, and try again.", "OK");
                return;
            }
            string path = EditorUtility.SaveFilePanel(Title, "", "tilemarch-report", "zip");
            if (path.Length > 0)
            {
                string? version = PackageInfo.FindForAssembly(typeof(TilemapBoard).Assembly)?.version;
                using var survey = new BoardSurvey(board);
                File.WriteAllBytes(
                    path, BugReport.Pack(survey, $"Tilemarch {version}, Unity {Application.unityVersion}"));
                Debug.Log($"Saved {path}. Send it with the query, and the answer that you expected.");
            }
        }
    }
}
