// Has Open CASCADE model solids, measure them and write them as IGES in each of its styles.
// Usage: solids FOLDER. For each file it prints the name, the area and the volume.
#include <BRepAlgoAPI_Common.hxx>
#include <BRepAlgoAPI_Cut.hxx>
#include <BRepAlgoAPI_Fuse.hxx>
#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakeWire.hxx>
#include <BRepBuilderAPI_NurbsConvert.hxx>
#include <BRepFilletAPI_MakeFillet.hxx>
#include <BRepGProp.hxx>
#include <BRepOffsetAPI_ThruSections.hxx>
#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCone.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <BRepPrimAPI_MakeTorus.hxx>
#include <BRep_Builder.hxx>
#include <GProp_GProps.hxx>
#include <Geom_BezierCurve.hxx>
#include <IGESBasic_HArray1OfHArray1OfIGESEntity.hxx>
#include <IGESBasic_HArray1OfHArray1OfInteger.hxx>
#include <IGESControl_Controller.hxx>
#include <IGESControl_Writer.hxx>
#include <IGESData_IGESModel.hxx>
#include <IGESGeom_CurveOnSurface.hxx>
#include <IGESSolid_Loop.hxx>
#include <Interface_Static.hxx>
#include <Message.hxx>
#include <Message_PrinterOStream.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Compound.hxx>
#include <gp_Circ.hxx>
#include <gp_Elips.hxx>
#include <string>
#include <vector>

using Shape = TopoDS_Shape;

static Shape box(gp_Pnt corner, double x, double y, double z) { return BRepPrimAPI_MakeBox(corner, x, y, z); }
static Shape rod(gp_Pnt base, gp_Dir axis, double radius, double length) {
  return BRepPrimAPI_MakeCylinder(gp_Ax2(base, axis), radius, length);
}
static Shape cut(const Shape &a, const Shape &b) { return BRepAlgoAPI_Cut(a, b); }

static Shape rounded(const Shape &shape, double radius) {
  BRepFilletAPI_MakeFillet fillet(shape);
  for (TopExp_Explorer e(shape, TopAbs_EDGE); e.More(); e.Next()) fillet.Add(radius, TopoDS::Edge(e.Current()));
  return fillet;
}

template <class Conic> static TopoDS_Wire ring(const Conic &conic) {
  return BRepBuilderAPI_MakeWire(BRepBuilderAPI_MakeEdge(conic));
}

// A region of the plane y = 0 between the z axis and a cubic.
static Shape profile() {
  gp_Pnt points[] = {{0, 0, 0}, {9, 0, 1}, {3, 0, 6}, {2, 0, 10}}, top(0, 0, 10);
  Handle(Geom_Curve) cubic = new Geom_BezierCurve(TColgp_Array1OfPnt(points[0], 1, 4));
  using Edge = BRepBuilderAPI_MakeEdge;
  BRepBuilderAPI_MakeWire outline(Edge(cubic), Edge(points[3], top), Edge(top, points[0]));
  return BRepBuilderAPI_MakeFace(outline.Wire());
}

static Shape loft() {
  BRepOffsetAPI_ThruSections sections(true);
  for (double z : {0, 4, 9}) sections.AddWire(ring(gp_Circ(gp_Ax2({z / 3, 0, z}, gp::DZ()), z == 4 ? 2 : 3)));
  return sections;
}

// Copies of one solid, each turned and moved.
static Shape assembly(const Shape &part) {
  TopoDS_Compound all;
  BRep_Builder builder;
  builder.MakeCompound(all);
  for (int k = 0; k < 3; k++) {
    gp_Trsf turn;
    turn.SetRotation(gp_Ax1({30, 0, 0}, {0, 1, 3}), 2 * k);
    builder.Add(all, part.Moved(turn));
  }
  return all;
}

// Leaves loops with only their curves in model space, as some writers do. The others stay in the file, unused.
static void drop_flat_curves(const Handle(IGESData_IGESModel) & model) {
  for (int k = 1; k <= model->NbEntities(); k++) {
    if (auto curve = Handle(IGESGeom_CurveOnSurface)::DownCast(model->Entity(k)))
      curve->Init(0, curve->Surface(), nullptr, curve->Curve3D(), 2);
    auto loop = Handle(IGESSolid_Loop)::DownCast(model->Entity(k));
    if (!loop) continue;
    int count = loop->NbEdges();
    auto zeros = [&] { return Handle(TColStd_HArray1OfInteger)(new TColStd_HArray1OfInteger(1, count, 0)); };
    auto kinds = zeros(), places = zeros(), senses = zeros();
    Handle(IGESData_HArray1OfIGESEntity) lists = new IGESData_HArray1OfIGESEntity(1, count);
    for (int e = 1; e <= count; e++) {
      kinds->SetValue(e, loop->EdgeType(e)), lists->SetValue(e, loop->Edge(e));
      places->SetValue(e, loop->ListIndex(e)), senses->SetValue(e, loop->Orientation(e));
    }
    loop->Init(kinds, lists, places, senses, zeros(), new IGESBasic_HArray1OfHArray1OfInteger(1, count),
               new IGESBasic_HArray1OfHArray1OfIGESEntity(1, count));
  }
}

int main(int argc, char **argv) {
  if (argc != 2) return fputs("usage: solids FOLDER\n", stderr), 2;
  Message::DefaultMessenger()->RemovePrinters(STANDARD_TYPE(Message_PrinterOStream));
  IGESControl_Controller::Init();

  gp_Ax2 askew({1, 2, 3}, {1, 2, 2});
  Shape ball = BRepPrimAPI_MakeSphere(5), pipe = rod({0, 0, -6}, gp::DZ(), 4, 12), torus = BRepPrimAPI_MakeTorus(6, 2);
  Shape plate = cut(box({0, 0, 0}, 12, 8, 3), rod({4, 4, -1}, {1, 0, 4}, 2, 6));
  std::vector<std::pair<std::string, Shape>> solids = {
      {"cylinder", BRepPrimAPI_MakeCylinder(askew, 3, 7)},
      {"cone", BRepPrimAPI_MakeCone(askew, 4, 0, 6)},
      {"frustum", BRepPrimAPI_MakeCone(askew, 2, 4, 6, 4)},
      {"sphere", BRepPrimAPI_MakeSphere(askew, 5)},
      {"wedge", BRepPrimAPI_MakeSphere(askew, 5, -0.4, M_PI / 2, 2)},
      {"torus", BRepPrimAPI_MakeTorus(askew, 6, 2)},
      {"elbow", BRepPrimAPI_MakeTorus(askew, 6, 2, 2)},
      // It writes these ellipses turned in their planes.
      {"slanted_rod", cut(pipe, rod({0, 0, 1}, {0, 1, 2}, 20, 20))},
      {"slanted_askew", cut(BRepPrimAPI_MakeCylinder(askew, 3, 17), rod({5, 10, 11}, gp::DZ(), 30, 30))},
      {"slanted_cone", cut(BRepPrimAPI_MakeCone(4, 1, 8), rod({0, 0, 4}, {1, 2, 5}, 20, 20))},
      {"plate", plate},
      {"rounded_box", rounded(box({0, 0, 0}, 10, 8, 6), 1.5)},
      {"rounded_rod", rounded(pipe, 1)},
      {"tee", BRepAlgoAPI_Fuse(pipe, rod({0, 0, 0}, {0, 1, 0}, 2, 8))},
      {"drilled_seam", cut(pipe, rod({-9, 0.3, 0}, gp::DX(), 1.5, 18))},
      {"bead", cut(ball, rod({-9, 1, 0.5}, gp::DX(), 2, 18))},
      {"drilled_torus", cut(torus, rod({0, 6, -5}, gp::DZ(), 1, 10))},
      {"sliced_cone", cut(BRepPrimAPI_MakeCone(4, 0, 8), box({1.5, -9, -1}, 9, 18, 18))},
      {"die", BRepAlgoAPI_Common(ball, box({-4, -4, -4}, 8, 8, 8))},
      {"cavity", cut(box({-7, -7, -7}, 14, 14, 14), ball)},
      {"vase", BRepPrimAPI_MakeRevol(profile(), gp::OZ())},
      {"prism", cut(BRepPrimAPI_MakePrism(profile(), gp_Vec(0, 6, 1)), rod({-5, 3, 4}, gp::DX(), 1, 20))},
      {"oval", BRepPrimAPI_MakePrism(BRepBuilderAPI_MakeFace(ring(gp_Elips(askew, 5, 2))), gp_Vec(0, 1, 6))},
      {"loft", loft()},
      {"nurbs_plate", BRepBuilderAPI_NurbsConvert(plate)},
      {"assembly", assembly(plate)},
  };

  for (auto &[name, solid] : solids) {
    GProp_GProps area, volume;
    // Its integration is 2% out on the oval, unless that is made a NURBS.
    BRepGProp::SurfaceProperties(BRepBuilderAPI_NurbsConvert(solid), area, 1e-6);
    BRepGProp::VolumeProperties(solid, volume, 1e-6);
    for (std::string style : {"faces", "faces_in_space", "brep", "brep_in_space", "swept_brep"}) {
      auto is = [&](const char *word) { return style.find(word) != std::string::npos; };
      Interface_Static::SetIVal("write.convertsurface.mode", is("swept"));
      IGESControl_Writer writer("MM", is("brep"));
      if (!writer.AddShape(solid)) return 1;
      if (is("in_space")) drop_flat_curves(writer.Model());
      std::string file = name + "_" + style + ".igs";
      if (!writer.Write((argv[1] + ("/" + file)).c_str())) return 1;
      printf("%s %.9g %.9g\n", file.c_str(), area.Mass(), volume.Mass());
    }
  }
}
