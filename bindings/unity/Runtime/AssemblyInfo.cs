#nullable enable
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Tilemarch.Editor")]
[assembly: InternalsVisibleTo("Tilemarch.UnityTests")]
