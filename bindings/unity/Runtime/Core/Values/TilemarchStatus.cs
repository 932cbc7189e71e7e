#nullable enable
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>Whether a call succeeded, and if not, the kind of its failure.</summary>
    public enum TilemarchStatus
    {
        /// <summary>The call succeeded.</summary>
        Ok = TILEMARCH_OK,

        /// <summary>A required pointer is null.</summary>
        NullPointer = TILEMARCH_ERROR_NULL_POINTER,

        /// <summary>The map or searcher has been disposed, or the view was never set.</summary>
        BadHandle = TILEMARCH_ERROR_BAD_HANDLE,

        /// <summary>Another thread is using the map or searcher.</summary>
        Busy = TILEMARCH_ERROR_BUSY,

        /// <summary>A value is out of its range or makes no sense here.</summary>
        InvalidArgument = TILEMARCH_ERROR_INVALID_ARGUMENT,

        /// <summary>A cell, area or unit is not wholly on the board.</summary>
        OffBoard = TILEMARCH_ERROR_OFF_BOARD,

        /// <summary>The profile has not been set on this map.</summary>
        UnknownProfile = TILEMARCH_ERROR_UNKNOWN_PROFILE,

        /// <summary>No unit on this map has that id.</summary>
        UnknownUnit = TILEMARCH_ERROR_UNKNOWN_UNIT,

        /// <summary>A unit would stand on another.</summary>
        Occupied = TILEMARCH_ERROR_OCCUPIED,

        /// <summary>A size or count is past one of the limits named on <see cref="TacticsMap"/>.</summary>
        Limit = TILEMARCH_ERROR_LIMIT,

        /// <summary>The buffer is too short. Nothing was written to it, and the count needed is reported.</summary>
        BufferTooSmall = TILEMARCH_ERROR_BUFFER_TOO_SMALL,

        /// <summary>The answer holds a cost past 2147483647.</summary>
        CostOverflow = TILEMARCH_ERROR_COST_OVERFLOW,

        /// <summary>Memory could not be had.</summary>
        OutOfMemory = TILEMARCH_ERROR_OUT_OF_MEMORY,

        /// <summary>A flag, constant or field comes from a later version than this library.</summary>
        Unsupported = TILEMARCH_ERROR_UNSUPPORTED,

        /// <summary>The searcher does not hold the result, range or trace that was asked for.</summary>
        NoResult = TILEMARCH_ERROR_NO_RESULT,

        /// <summary>A bug in Tilemarch. Please report the message.</summary>
        Internal = TILEMARCH_ERROR_INTERNAL,

        /// <summary>The unit that a query is about is absent.</summary>
        AbsentUnit = TILEMARCH_ERROR_ABSENT_UNIT,

        /// <summary>A saved map is cut short.</summary>
        TruncatedData = TILEMARCH_ERROR_TRUNCATED_DATA,

        /// <summary>The bytes are not a saved map, or have changed since it was saved.</summary>
        DamagedData = TILEMARCH_ERROR_DAMAGED_DATA,

        /// <summary>A saved map uses something from a later version than this library.</summary>
        NewerData = TILEMARCH_ERROR_NEWER_DATA,
    }
}
