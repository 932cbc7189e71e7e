// A game with two Rust plugins, of which one panics and catches it.

#include "../../c/check.h"

uint32_t second_plugin_unwind(uint32_t depth);

int main(void) {
  CHECK(tilemarch_abi_version() == TILEMARCH_ABI_VERSION);
  CHECK(second_plugin_unwind(5) == 5);
  puts("a panic was caught");
  return 0;
}
