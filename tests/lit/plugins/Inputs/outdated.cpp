// As if built against the headers of another version.
#undef SEAFAN_VERSION
#define SEAFAN_VERSION "0.0.1"
#include "passes/plugin.h"

SEAFAN_PLUGIN(passes) {}
