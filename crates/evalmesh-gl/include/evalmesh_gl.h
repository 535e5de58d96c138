/* Evaluators for OpenGL ES 1.1, from libevalmesh_gl.so. Link with -levalmesh_gl ahead of -lGLESv1_CM.
 *
 * These are the calls of desktop OpenGL, and behave as they do there. glEnable, glDisable, glIsEnabled, glGet and
 * glGetError know about them too. glEvalCoord and glEvalPoint need glBegin, which OpenGL ES lacks.
 *
 * Desktop programs need no header of ours: <GL/gl.h> declares everything.
 */
#ifndef EVALMESH_GL_H
#define EVALMESH_GL_H

#include <GLES/gl.h>

/* Map targets, and for glEnable. An INDEX map is stored, but OpenGL ES has nothing for it to feed. */
#define GL_MAP1_COLOR_4 0x0D90
#define GL_MAP1_INDEX 0x0D91
#define GL_MAP1_NORMAL 0x0D92
#define GL_MAP1_TEXTURE_COORD_1 0x0D93
#define GL_MAP1_TEXTURE_COORD_2 0x0D94
#define GL_MAP1_TEXTURE_COORD_3 0x0D95
#define GL_MAP1_TEXTURE_COORD_4 0x0D96
#define GL_MAP1_VERTEX_3 0x0D97
#define GL_MAP1_VERTEX_4 0x0D98
#define GL_MAP2_COLOR_4 0x0DB0
#define GL_MAP2_INDEX 0x0DB1
#define GL_MAP2_NORMAL 0x0DB2
#define GL_MAP2_TEXTURE_COORD_1 0x0DB3
#define GL_MAP2_TEXTURE_COORD_2 0x0DB4
#define GL_MAP2_TEXTURE_COORD_3 0x0DB5
#define GL_MAP2_TEXTURE_COORD_4 0x0DB6
#define GL_MAP2_VERTEX_3 0x0DB7
#define GL_MAP2_VERTEX_4 0x0DB8
#define GL_AUTO_NORMAL 0x0D80

/* For glGetMap. */
#define GL_COEFF 0x0A00
#define GL_ORDER 0x0A01
#define GL_DOMAIN 0x0A02

/* For glGet. */
#define GL_MAX_EVAL_ORDER 0x0D30
#define GL_MAP1_GRID_DOMAIN 0x0DD0
#define GL_MAP1_GRID_SEGMENTS 0x0DD1
#define GL_MAP2_GRID_DOMAIN 0x0DD2
#define GL_MAP2_GRID_SEGMENTS 0x0DD3

/* For glEvalMesh. */
#define GL_POINT 0x1B00
#define GL_LINE 0x1B01
#define GL_FILL 0x1B02

#ifdef __cplusplus
extern "C" {
#endif

/* Define a map. Point (i, j) starts at points[i * ustride + j * vstride], and is copied. */
void glMap1f(GLenum target, GLfloat u1, GLfloat u2, GLint stride, GLint order, const GLfloat *points);
void glMap1d(GLenum target, double u1, double u2, GLint stride, GLint order, const double *points);
void glMap2f(GLenum target, GLfloat u1, GLfloat u2, GLint ustride, GLint uorder, GLfloat v1, GLfloat v2,
             GLint vstride, GLint vorder, const GLfloat *points);
void glMap2d(GLenum target, double u1, double u2, GLint ustride, GLint uorder, double v1, double v2,
             GLint vstride, GLint vorder, const double *points);

/* Set a grid of un (by vn) segments. */
void glMapGrid1f(GLint un, GLfloat u1, GLfloat u2);
void glMapGrid1d(GLint un, double u1, double u2);
void glMapGrid2f(GLint un, GLfloat u1, GLfloat u2, GLint vn, GLfloat v1, GLfloat v2);
void glMapGrid2d(GLint un, double u1, double u2, GLint vn, double v1, double v2);

/* Draw the enabled maps over part of the grid, of any size. Vertex arrays and current values are left as they were. */
void glEvalMesh1(GLenum mode, GLint i1, GLint i2);
void glEvalMesh2(GLenum mode, GLint i1, GLint i2, GLint j1, GLint j2);

/* Read a map back. bufSize counts bytes. */
void glGetMapfv(GLenum target, GLenum query, GLfloat *v);
void glGetMapdv(GLenum target, GLenum query, double *v);
void glGetMapiv(GLenum target, GLenum query, GLint *v);
void glGetnMapfv(GLenum target, GLenum query, GLsizei bufSize, GLfloat *v);
void glGetnMapdv(GLenum target, GLenum query, GLsizei bufSize, double *v);
void glGetnMapiv(GLenum target, GLenum query, GLsizei bufSize, GLint *v);

#ifdef __cplusplus
}
#endif

#endif
