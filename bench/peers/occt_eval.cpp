// Open CASCADE, one point a call, by its fastest route: the adaptor, which caches the polynomial form. It is f64.
#include "timing.hpp"
#include <GeomAdaptor_Surface.hxx>
#include <Geom_BezierSurface.hxx>

int main() {
  auto xyz = uniform<double>(48, 0.5, 2), uv = uniform<double>(2'000'000, 0, 1);
  TColgp_Array2OfPnt net(0, 3, 0, 3);
  for (int k = 0; k < 16; k++) net(k / 4, k % 4) = gp_Pnt(xyz[3 * k], xyz[3 * k + 1], xyz[3 * k + 2]);
  GeomAdaptor_Surface surface(new Geom_BezierSurface(net));

  std::vector<gp_Pnt> positions(uv.size() / 2);
  std::vector<gp_Vec> normals(positions.size());
  report("one-by-one", positions.size(), [&] {
    for (size_t k = 0; k < positions.size(); k++) {
      gp_Vec du, dv;
      surface.D1(uv[2 * k], uv[2 * k + 1], positions[k], du, dv);
      normals[k] = du.Crossed(dv).Normalized();
    }
  });
  return std::abs(normals.back().Magnitude() - 1) < 1e-12 ? 0 : 1;
}
