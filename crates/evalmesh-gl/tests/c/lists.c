/* Display lists. */
#include "suite.h"

static void dot(float x) { PRIMITIVE(GL_POINTS, glVertex2f(x, 3.5)); }
static void ends(void) { glMapGrid1f(1, 0, 1), glEvalMesh1(GL_POINT, 0, 1); }

static int vertices_of(GLuint list) {
  FEEDBACK(&drawn, glCallList(list));
  return drawn.count;
}

SHARED(a_list_holds_a_whole_teapot_style_patch) {
  light();
  LIST(1, GL_COMPILE, glPushAttrib(GL_ENABLE_BIT | GL_EVAL_BIT), map_hill(), glMapGrid2f(32, 0, 1, 32, 0, 1),
       glScalef(.5, 1, 1), glEvalMesh2(GL_FILL, 0, 32, 0, 32), glTranslatef(4, 0, 0),
       glEvalMesh2(GL_FILL, 0, 32, 0, 32), glPopAttrib());
  CHECK(!glIsEnabled(GL_MAP2_VERTEX_3));
  glCallList(1), record_picture();
  CHECK(!glIsEnabled(GL_MAP2_VERTEX_3));
}

SHARED(a_list_copies_points_and_reads_maps_when_it_runs) {
  float points[] = {1, 1, 0, -1, -1, 3, 1, 0};
  LIST(1, GL_COMPILE, glMap1f(GL_MAP1_VERTEX_3, 0, 1, 5, 2, points), glEnable(GL_MAP1_VERTEX_3));
  LIST(2, GL_COMPILE, ends());
  memset(points, 0, sizeof points);
  CHECK(vertices_of(2) == 0);
  glCallList(1), CHECK(vertices_of(2) == 2);
  CHECK_AT(1, 3, 1);
  map_line(2), CHECK(vertices_of(2) == 2);
  CHECK_AT(1, 3, 2);
}

static void mixed(GLenum mode, bool vertex_first) {
  glBegin(mode);
  if (vertex_first) glVertex2f(2, .5);
  glMaterialfv(GL_FRONT_AND_BACK, GL_EMISSION, (float[]){0, 1, 0, 1});
  glEvalCoord2f(1, 0), glEvalCoord2f(1, 1), glEvalCoord2f(.5, 1.2), glEvalCoord2f(0, 1);
  glMaterialfv(GL_FRONT_AND_BACK, GL_EMISSION, (float[]){1, 0, 0, 1});
  glEnd();
}

OURS(a_cut_primitive_draws_as_it_does_at_once) {
  light();
  for (int k = 0; k < 20; k++) {
    GLenum mode = k / 2;
    /* The first list sets up its own map, and the others find it on. */
    glDisable(GL_MAP2_VERTEX_3);
    LIST(1, GL_COMPILE, dot(1));
    LIST(1, GL_COMPILE, map_square(), mixed(mode, k % 2));
    glCallList(1), take_picture(&first);
    LIST(2, GL_COMPILE, mixed(mode, k % 2));
    glCallList(1), take_picture(&first);
    mixed(mode, k % 2), take_picture(&second), CHECK(same_picture(&first, &second));
    glCallList(2), take_picture(&first), CHECK(same_picture(&first, &second));
    LIST(3, GL_COMPILE_AND_EXECUTE, mixed(mode, k % 2));
    take_picture(&first), CHECK(same_picture(&first, &second));
    glCallList(3), take_picture(&first), CHECK(same_picture(&first, &second));
    CHECK_ERROR(GL_NO_ERROR);
  }
}

SHARED(compile_and_execute_keeps_a_primitive_for_maps_that_come_later) {
  LIST(1, GL_COMPILE, glVertex2f(2, 2));
  LIST(2, GL_COMPILE_AND_EXECUTE, PRIMITIVE(GL_POINTS, glCallList(1)));
  LIST(3, GL_COMPILE_AND_EXECUTE, PRIMITIVE(GL_LINES, glVertex2f(1, 2), glEvalCoord1f(1)));
  LIST(1, GL_COMPILE, glEvalCoord1f(0));
  map_line(1);
  CHECK(vertices_of(2) == 1);
  CHECK_AT(0, 1, 1);
  CHECK(vertices_of(3) == 2);
  CHECK_AT(1, 3, 1);
}

SHARED(a_long_live_list_can_still_call_and_evaluate) {
  LIST(1, GL_COMPILE, glColor3f(0, 1, 0), glVertex2f(2, 2));
  FEEDBACK(&other, LIST(2, GL_COMPILE_AND_EXECUTE, for (int k = 0; k < 1100; k++) dot(1);
                        PRIMITIVE(GL_LINES, glVertex2f(1, 2), glCallList(1)),
                        PRIMITIVE(GL_LINES, glEvalCoord1f(0), glEvalCoord1f(1))));
  map_line(1);
  CHECK(other.count == 1102 && vertices_of(2) == 1104);
}

SHARED(nested_lists_follow_redefinition_and_deletion) {
  map_line(1);
  GLuint outer = glGenLists(2), inner = outer + 1;
  LIST(outer, GL_COMPILE, dot(1), glCallList(inner), dot(2));
  CHECK(vertices_of(outer) == 2);
  LIST(inner, GL_COMPILE, ends(), dot(3));
  CHECK(vertices_of(outer) == 5), record_feedback(&drawn);
  LIST(inner, GL_COMPILE, dot(3));
  CHECK(vertices_of(outer) == 3);
  LIST(inner, GL_COMPILE, ends());
  glDeleteLists(inner, 1);
  CHECK(vertices_of(outer) == 2 && !glIsList(inner) && glIsList(outer));
}

SHARED(the_program_can_choose_any_names) {
  map_line(1);
  LIST(1, GL_COMPILE, dot(1), ends(), dot(2), ends(), dot(3));
  for (GLuint name = 2; name < 200; name++) CHECK(!glIsList(name) && vertices_of(name) == 0);
  for (GLuint name = 2; name < 200; name++) LIST(name, GL_COMPILE, dot(name / 64.f); if (name % 2) ends());
  for (GLuint name = 2; name < 200; name++) {
    CHECK(glIsList(name) && vertices_of(name) == (name % 2 ? 3 : 1));
    CHECK_AT(0, name / 64.);
  }
  CHECK(glGenLists(1) >= 200);
  glDeleteLists(2, 5000);
  CHECK(!glIsList(2) && !glIsList(3) && vertices_of(3) == 0 && vertices_of(1) == 7);
  record_feedback(&drawn);
  glDeleteLists(1, -1), CHECK_ERROR(GL_INVALID_VALUE);
}

SHARED(call_lists_takes_every_type_and_the_base) {
  map_line(1);
  LIST(298, GL_COMPILE, ends());
  LIST(301, GL_COMPILE, dot(1));
  const struct {
    GLenum type;
    GLuint base;
    const void *offsets;
  } calls[] = {
      {GL_BYTE, 300, (GLbyte[]){-2, 1}},      {GL_UNSIGNED_BYTE, 100, (GLubyte[]){198, 201}},
      {GL_SHORT, 600, (short[]){-302, -299}}, {GL_UNSIGNED_SHORT, 0, (GLushort[]){298, 301}},
      {GL_INT, 300, (int[]){-2, 1}},          {GL_UNSIGNED_INT, 1, (GLuint[]){297, 300}},
      {GL_FLOAT, 300, (float[]){-2, 1}},      {GL_2_BYTES, 40, "\1\2\1\5"},
      {GL_3_BYTES, 40, "\0\1\2\0\1\5"},       {GL_4_BYTES, 40, "\0\0\1\2\0\0\1\5"},
  };
  for (int k = 0; k < COUNT(calls); k++) {
    LIST(1000, GL_COMPILE, glCallLists(2, calls[k].type, calls[k].offsets));
    LIST(1001, GL_COMPILE, glListBase(calls[k].base));
    glCallList(1001);
    glPushAttrib(GL_LIST_BIT), glListBase(7), glPopAttrib();
    FEEDBACK(&drawn, glCallLists(2, calls[k].type, calls[k].offsets), glCallList(1000));
    CHECK(drawn.count == 6), record_feedback(&drawn);
  }
  glCallLists(1, GL_DOUBLE, "12345678"), CHECK_ERROR(GL_INVALID_ENUM);
  glCallLists(-1, GL_BYTE, ""), CHECK_ERROR(GL_INVALID_VALUE);
}

SHARED(queries_run_while_a_list_is_compiled) {
  glNewList(5, GL_COMPILE);
  map_line(1);
  CHECK(!glIsEnabled(GL_MAP1_VERTEX_3) && !glIsList(5));
  CHECK_STATE(GL_LIST_INDEX, 5);
  CHECK_STATE(GL_LIST_MODE, GL_COMPILE);
  glNewList(6, GL_COMPILE), CHECK_ERROR(GL_INVALID_OPERATION);
  glDeleteLists(1, 10);
  ends(), glEndList();
  CHECK_STATE(GL_LIST_INDEX, 0);
  CHECK(vertices_of(5) == 2);
  glEndList(), CHECK_ERROR(GL_INVALID_OPERATION);
  glNewList(0, GL_COMPILE), CHECK_ERROR(GL_INVALID_VALUE);
}

SHARED(a_plain_list_takes_no_other_names) {
  LIST(glGenLists(1), GL_COMPILE, glEnable(GL_FOG), dot(1), glColor3f(1, 0, 0), dot(2));
  LIST(glGenLists(1), GL_COMPILE, glColor3f(1, 0, 0));
  CHECK(glGenLists(1) == 3);
}

OURS(errors_come_when_a_list_runs) {
  float point[3] = {0};
  LIST(1, GL_COMPILE, glMap1f(GL_MAP1_VERTEX_3, 0, 1, 2, 4, point));
  LIST(2, GL_COMPILE, glMap1f(GL_FOG, 0, 1, 3, 4, point));
  LIST(3, GL_COMPILE, glActiveTexture(GL_TEXTURE1), map_line(1), glActiveTexture(GL_TEXTURE0));
  LIST(4, GL_COMPILE, PRIMITIVE(GL_POINTS, glMapGrid1f(1, 0, 1)));
  LIST(5, GL_COMPILE, glEvalCoord1f(0));
  CHECK_ERROR(GL_NO_ERROR);
  glCallList(1), CHECK_ERROR(GL_INVALID_VALUE);
  glCallList(2), CHECK_ERROR(GL_INVALID_ENUM);
  glCallList(3), CHECK_ERROR(GL_INVALID_OPERATION);
  glCallList(4), CHECK_ERROR(GL_INVALID_OPERATION);
  CHECK(vertices_of(5) == 0);
}

OURS(recursion_stops_at_the_limit) {
  map_line(1);
  LIST(1, GL_COMPILE, ends(), glCallList(1));
  CHECK_STATE(GL_MAX_LIST_NESTING, vertices_of(1) / 2.);
}

OURS(compile_and_execute_does_each_once) {
  LIST(1, GL_COMPILE, dot(1), map_line(2), ends());
  feedback_begin(&other);
  glNewList(1, GL_COMPILE_AND_EXECUTE);
  dot(2), glCallList(1);
  CHECK(glIsEnabled(GL_MAP1_VERTEX_3));
  PRIMITIVE(GL_LINES, glVertex2f(1, 1), glColor3f(0, 1, 0), glEvalCoord1f(1));
  CHECK_STATE(GL_CURRENT_COLOR, 0, 1, 0);
  glEndList();
  CHECK(feedback_end(&other)->count == 6 && other.at[1].x == 1);

  FEEDBACK(&other, LIST(2, GL_COMPILE_AND_EXECUTE, ends()));
  CHECK(vertices_of(2) == 2 && same_feedback(&drawn, &other));
}

OURS(compile_and_execute_keeps_coordinates_that_have_no_map_yet) {
  LIST(1, GL_COMPILE, glVertex2f(2, 2));
  FEEDBACK(&other, LIST(2, GL_COMPILE_AND_EXECUTE, PRIMITIVE(GL_LINES, glEvalCoord1f(0), glEvalCoord1f(1)),
                        PRIMITIVE(GL_LINES, glVertex2f(1, 1), glCallList(1))));
  LIST(3, GL_COMPILE, dot(1)); /* Mesa has a vertex left over from that, for whatever it compiles next. */
  LIST(3, GL_COMPILE, glCallList(1));
  FEEDBACK(&drawn, LIST(4, GL_COMPILE_AND_EXECUTE, PRIMITIVE(GL_LINES, glVertex2f(1, 1), glCallList(3))));
  CHECK(other.count == 2 && same_feedback(&drawn, &other));
  map_line(1);
  CHECK(vertices_of(2) == 4);
}

OURS(primitives_span_commands_and_lists) {
  map_line(1);
  LIST(1, GL_COMPILE, dot(1));
  LIST(2, GL_COMPILE, PRIMITIVE(GL_LINES, glColor3f(0, 1, 0), glEvalCoord1f(0), glVertex2f(2, 2)),
       glCallList(1));
  CHECK(vertices_of(2) == 3);
  CHECK_AT(0, 1, 1, 0, 0, 1, 0);
  LIST(3, GL_COMPILE, glBegin(GL_LINES));
  LIST(4, GL_COMPILE, glEnd());
  FEEDBACK(&drawn, glCallList(3), glEvalCoord1f(0), glEvalCoord1f(1), glCallList(4), ends());
  CHECK(drawn.count == 4 && drawn.primitives == 3);
}

/* A random valid program draws the same at once, compiled and executed, and cut anywhere into nested lists.
 */
enum { STEPS = 40 };
typedef struct {
  enum { COLOR, TEXTURE, VERTEX, COORD, END, BEGIN, MESH, MAP, COLORS, TEXTURES, PUSH, POP, KINDS } kind;
  float value;
} Step;

/* Any but a line loop, which Mesa draws wrongly, list or no list, if an attribute first appears inside it. */
static GLenum mode_of(float x) {
  GLenum mode = (int)(x * 10) % 10;
  return mode == GL_LINE_LOOP ? GL_LINES : mode;
}

static void take(const Step *step, const Step *end) {
  for (; step < end; step++) {
    float x = step->value;
    switch (step->kind) {
    case COLOR: glColor3f(x, 1 - x, .5); break;
    case TEXTURE: glTexCoord2f(x, 2); break;
    case VERTEX: glVertex2f(1 + x, 2); break;
    case COORD: glEvalCoord1f(x); break;
    case END: glEnd(); break;
    case BEGIN: glBegin(mode_of(x)); break;
    case MESH: glEvalMesh1(GL_LINE, 0, 1); break;
    case MAP: map_line(1 + x); break;
    case COLORS: (x < .6 ? glEnable : glDisable)(GL_MAP1_COLOR_4); break;
    case TEXTURES: (x < .6 ? glEnable : glDisable)(GL_MAP1_TEXTURE_COORD_2); break;
    case PUSH: glPushAttrib(GL_EVAL_BIT); break;
    default: glPopAttrib();
    }
  }
}

static Step *generate(Step *steps, unsigned *state) {
  Step *end = steps;
  int open = 0, depth = 0;
  while (end < steps + STEPS || open || depth) {
    int kind = end >= steps + STEPS ? (open ? END : POP) : rand_r(state) % (open ? END + 1 : KINDS);
    if (!open && kind >= VERTEX && kind <= END) kind = BEGIN;
    if ((kind == END && end < steps + STEPS && rand_r(state) % 2) || (kind == POP && !depth)) continue;
    if (kind == PUSH && depth == 16) continue;
    open += (kind == BEGIN) - (kind == END), depth += (kind == PUSH) - (kind == POP);
    *end++ = (Step){kind, rand_r(state) / (float)RAND_MAX};
  }
  return end;
}

#define TRIAL(into, ...)                                                         \
  do {                                                                           \
    map_line(1), glDisable(GL_MAP1_COLOR_4), glDisable(GL_MAP1_TEXTURE_COORD_2); \
    glColor3f(1, 1, 1), glTexCoord2f(0, 0);                                      \
    FEEDBACK(into, __VA_ARGS__);                                                 \
  } while (0)

OURS(random_programs_draw_the_same_from_lists) {
  map_line_colors();
  for (unsigned seed = 1; seed <= 400; seed++) {
    unsigned state = seed;
    Step steps[2 * STEPS], *end = generate(steps, &state);
    Step *a = steps + rand_r(&state) % STEPS, *b = a + rand_r(&state) % (end - a);
    TRIAL(&other, take(steps, end));
    LIST(2, GL_COMPILE, take(a, b));
    for (int way = 0; way < 6; way++) {
      if (way == 0) LIST(1, GL_COMPILE, take(steps, end));
      if (way == 1) LIST(1, GL_COMPILE, take(steps, a), glCallList(2), take(b, end));
      TRIAL(&drawn, if (way == 2) take(steps, a), glCallList(2), take(b, end);
            else if (way == 3) LIST(1, GL_COMPILE_AND_EXECUTE, take(steps, end));
            else if (way == 4) LIST(1, GL_COMPILE_AND_EXECUTE, take(steps, a), glCallList(2), take(b, end));
            else glCallList(1));
      if (!same_feedback(&drawn, &other)) fprintf(stderr, "seed %u, way %d\n", seed, way);
      CHECK(same_feedback(&drawn, &other)), CHECK_ERROR(GL_NO_ERROR);
    }
  }
}
