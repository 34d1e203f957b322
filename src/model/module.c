/* The modules of this build, which defines ECO_MODULES. */
#include "model/module.h"

#define X(name) extern const eco_module eco_##name##_module;
ECO_MODULES
#undef X

#define X(name) &eco_##name##_module,
const eco_module *const eco_modules[] = {ECO_MODULES NULL};
