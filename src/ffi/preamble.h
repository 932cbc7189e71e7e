// Tilemarch: movement for tactics games. MIT licence. Generated from src/ffi; do not edit.
//
// Make a map, give it terrain and a profile, make a searcher, then call tilemarch_query_run.
//
// Status    Functions return TILEMARCH_OK or a TILEMARCH_ERROR_*, and tilemarch_error_message names the
//           cause. A call that fails changes no map and writes no out_ value but a count; a result gets the
//           status. "No path" is an outcome, not an error.
// Structs   Zero a struct that begins with struct_size, then set that field to its sizeof. Zero is the
//           default of every other field. The size from any earlier header works, and so does that from a
//           later one while the later fields are zero. Too small a size is INVALID_ARGUMENT.
// Memory    The library keeps no pointer of yours after a call. (NULL, 0) is a valid empty list.
// Handles   A handle is a checked id. A stale, foreign or zero one is TILEMARCH_ERROR_BAD_HANDLE.
//           Maps and searchers can be destroyed in any order, on any thread.
// Threads   A map takes many queries or one edit at a time, and a searcher one call at a time. The call
//           that loses gets TILEMARCH_ERROR_BUSY and never waits. Give each thread its own searcher.
