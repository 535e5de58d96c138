/* Stands between the drop-in and the host, and stops the program if an evaluator call gets that far. */
#define _GNU_SOURCE
#include "check.h"
#include <dlfcn.h>

#define WIRE(name) \
  void name(void) { fail(__FILE__, __LINE__, "reached the host's " #name); }
#define WIRES(stem, suffix) WIRE(stem##f##suffix) WIRE(stem##d##suffix)

WIRES(glMap1, ) WIRES(glMap2, ) WIRES(glMapGrid1, ) WIRES(glMapGrid2, )
WIRES(glEvalCoord1, ) WIRES(glEvalCoord2, ) WIRES(glEvalCoord1, v) WIRES(glEvalCoord2, v)
WIRE(glEvalPoint1) WIRE(glEvalPoint2) WIRE(glEvalMesh1) WIRE(glEvalMesh2)
WIRES(glGetMap, v) WIRES(glGetnMap, v) WIRES(glGetnMap, vARB)
WIRE(glGetMapiv) WIRE(glGetnMapiv) WIRE(glGetnMapivARB)

void glEnable(unsigned capability) {
  CHECK(capability != 0x0D80 && (capability & ~0x20) - 0x0D90 > 8);
  ((void (*)(unsigned))dlsym(RTLD_NEXT, "glEnable"))(capability);
}
