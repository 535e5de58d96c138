// Mesa's own evaluators, with automatic normals. They are given every advantage: POINT mode evaluates each
// vertex once, and the rasteriser is off.
#include "timing.hpp"
#include <GL/osmesa.h>

static void grid(const std::string &workload, GLenum target, int patches, int order, int segments) {
  int size = target == GL_MAP2_VERTEX_4 ? 4 : 3, net = order * order * size;
  auto points = uniform<float>(patches * net, 0.5, 2);
  glEnable(target);
  glMapGrid2f(segments, 0, 1, segments, 0, 1);
  report(workload, patches * (segments + 1.) * (segments + 1), [&] {
    for (int k = 0; k < patches; k++) {
      glMap2f(target, 0, 1, order * size, order, 0, 1, size, order, &points[k * net]);
      glEvalMesh2(GL_POINT, 0, segments, 0, segments);
    }
    glFinish();
  });
}

int main() {
  unsigned pixel;
  OSMesaContext context = OSMesaCreateContext(OSMESA_RGBA, nullptr);
  if (!context || !OSMesaMakeCurrent(context, &pixel, GL_UNSIGNED_BYTE, 1, 1))
    return std::fputs("no OSMesa context\n", stderr), 1;
  glEnable(GL_RASTERIZER_DISCARD);
  glEnable(GL_AUTO_NORMAL);

  for (int n : {4, 8, 16, 64, 256}) grid("grid-" + std::to_string(n), GL_MAP2_VERTEX_3, 32, 4, n);
  auto uv = uniform<float>(2'000'000, 0, 1);
  report("one-by-one", uv.size() / 2, [&] {
    glBegin(GL_POINTS);
    for (size_t k = 0; k < uv.size(); k += 2) glEvalCoord2fv(&uv[k]);
    glEnd();
    glFinish();
  });
  grid("order-8", GL_MAP2_VERTEX_4, 1, 8, 64);
  return glGetError() == GL_NO_ERROR ? 0 : (std::fputs("GL error\n", stderr), 1);
}
