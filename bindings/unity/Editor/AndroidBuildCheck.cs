#nullable enable
using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Tilemarch.Editing
{
    /// <summary>Stops an Android build that would lack the library on some of its devices.</summary>
    internal sealed class AndroidBuildCheck : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            if (report.summary.platform != BuildTarget.Android)
            {
                return;
            }
            // The architectures differ between versions of Unity, which keeps those that it has dropped as obsolete.
            var chosen = typeof(AndroidArchitecture).GetFields()
                .Where(field => field.IsLiteral && !field.IsDefined(typeof(ObsoleteAttribute), false))
                .Select(field => (AndroidArchitecture)field.GetValue(null))
                .Where(one => one is not (AndroidArchitecture.None or AndroidArchitecture.All))
                .Where(one => PlayerSettings.Android.targetArchitectures.HasFlag(one))
                .Select(one => one.ToString());
            var present = PluginImporter.GetImporters(BuildTarget.Android)
                .Where(plugin => Path.GetFileName(plugin.assetPath) == AndroidLibraries.FileName)
                .Select(plugin => plugin.GetPlatformData(BuildTarget.Android, "CPU"));
            if (AndroidLibraries.Advice(chosen, present) is string advice)
            {
                throw new BuildFailedException(advice);
            }
        }
    }
}
