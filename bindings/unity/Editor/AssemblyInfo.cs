#nullable enable
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Tilemarch.UnityTests")]
