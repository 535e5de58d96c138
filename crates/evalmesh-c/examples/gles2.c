// classic.c on OpenGL ES 2, which has no evaluators, no glBegin and no lighting.
//   cc gles2.c $(pkg-config --cflags --libs evalmesh egl glesv2) && ./a.out gles2.ppm
#include <GLES2/gl2.h>
#include <evalmesh.h>

#include "headless.h"
#include "scene.h"

enum { POSITION, NORMAL, COLOR, INDICES, BUFFERS };
static GLuint buffers[BUFFERS];
static GLint lighting;

// Feeds an attribute from its array. If there is none, every vertex has OpenGL's initial value.
static void upload(GLuint attribute, GLint size, const float *values, size_t vertices, const float initial[4]) {
  if (!values) {
    glDisableVertexAttribArray(attribute);
    glVertexAttrib4fv(attribute, initial);
    return;
  }
  glBindBuffer(GL_ARRAY_BUFFER, buffers[attribute]);
  glBufferData(GL_ARRAY_BUFFER, vertices * size * sizeof(float), values, GL_STREAM_DRAW);
  glVertexAttribPointer(attribute, size, GL_FLOAT, GL_FALSE, 0, NULL);
  glEnableVertexAttribArray(attribute);
}

// Draws what has gathered. Call it before any change to GL's own state.
static void flush(evalmesh_context *c) {
  size_t vertices = evalmesh_vertex_count(c), count = evalmesh_index_count(c);
  upload(POSITION, 3, evalmesh_positions(c), vertices, (float[]){0, 0, 0, 1});
  upload(NORMAL, 3, evalmesh_normals(c), vertices, (float[]){0, 0, 1, 0});
  upload(COLOR, 4, evalmesh_colors(c), vertices, (float[]){1, 1, 1, 1});

  uint16_t *indices = malloc(count * sizeof *indices);
  evalmesh_copy_indices16(c, count, indices);
  if (evalmesh_get_error(c)) require(0, evalmesh_error_message(c));
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[INDICES]);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, count * sizeof *indices, indices, GL_STREAM_DRAW);
  free(indices);

  for (size_t k = 0; k < evalmesh_draw_count(c); k++) {
    evalmesh_draw draw = evalmesh_get_draw(c, k);
    glDrawElements(draw.mode, draw.count, GL_UNSIGNED_SHORT, (void *)(draw.first * sizeof(uint16_t)));
  }
  evalmesh_clear(c);
}

static void draw(evalmesh_context *c) {
  evalmesh_map2f(c, EVALMESH_MAP2_VERTEX_3, 0, 1, 3, 4, 0, 1, 12, 4, sail);
  evalmesh_map2f(c, EVALMESH_MAP2_COLOR_4, 0, 1, 4, 2, 0, 1, 8, 2, dyes);
  evalmesh_enable(c, EVALMESH_MAP2_VERTEX_3);
  evalmesh_enable(c, EVALMESH_MAP2_COLOR_4);
  evalmesh_enable(c, EVALMESH_AUTO_NORMAL);
  evalmesh_map_grid2f(c, 48, 0, 1, 48, 0, 1);
  glUniform1i(lighting, 1);
  evalmesh_eval_mesh2(c, EVALMESH_FILL, 0, 48, 0, 48);
  flush(c);
  glUniform1i(lighting, 0);

  evalmesh_disable(c, EVALMESH_MAP2_COLOR_4);
  evalmesh_color3f(c, 1, 1, 1);
  for (int seam = 0; seam <= 48; seam += 8) evalmesh_eval_mesh2(c, EVALMESH_LINE, 0, 48, seam, seam);

  evalmesh_map1f(c, EVALMESH_MAP1_VERTEX_4, 0, 1, 4, 3, rope);
  evalmesh_enable(c, EVALMESH_MAP1_VERTEX_4);
  evalmesh_color3f(c, 1, .8f, .4f);
  evalmesh_begin(c, EVALMESH_LINE_STRIP);
  evalmesh_vertex2f(c, .8f, -.75f);
  for (int i = 0; i <= 30; i++) evalmesh_eval_coord1f(c, i / 30.f);
  evalmesh_vertex2f(c, -.65f, .8f);
  evalmesh_end(c);
  flush(c);
}

static void attach(GLuint program, GLenum stage, const char *source) {
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

// The fixed pipeline's first light, with GL_COLOR_MATERIAL.
static void use_shaders(void) {
  GLuint program = glCreateProgram();
  attach(program, GL_VERTEX_SHADER,
         "attribute vec4 position, color; attribute vec3 normal; uniform bool lighting; varying vec3 shade;"
         "void main() {"
         "  gl_Position = position;"
         "  shade = min(color.rgb * (lighting ? 0.2 + max(normal.z, 0.0) : 1.0), 1.0);"
         "}");
  attach(program, GL_FRAGMENT_SHADER, "varying mediump vec3 shade; void main() { gl_FragColor = vec4(shade, 1); }");
  glBindAttribLocation(program, POSITION, "position");
  glBindAttribLocation(program, NORMAL, "normal");
  glBindAttribLocation(program, COLOR, "color");
  glLinkProgram(program);
  glUseProgram(program);
  lighting = glGetUniformLocation(program, "lighting");
}

int main(int argc, char **argv) {
  require(argc == 2, "usage: gles2 PICTURE.ppm");
  open_canvas(EGL_OPENGL_ES_API);
  use_shaders();
  glGenBuffers(BUFFERS, buffers);
  glClearColor(.1f, .12f, .16f, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  evalmesh_context *c = evalmesh_context_new();
  draw(c);
  evalmesh_context_free(c);
  save_ppm(argv[1]);
  return 0;
}
