/* A program with no GL of its own. It runs the main function of a plug-in, which it loads in private. */
#include "check.h"
#include <dlfcn.h>

int main(int count, char **arguments) {
  void *plug_in = dlopen(arguments[1], RTLD_NOW | RTLD_LOCAL);
  CHECK(plug_in);
  return ((int (*)(int, char **))dlsym(plug_in, "main"))(count - 1, arguments + 1);
}
