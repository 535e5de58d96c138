//! OpenGL's enum values, beyond those that evaluators take.

pub use evalmesh::gl::Enum;

// Data types.
pub const BYTE: Enum = 0x1400;
pub const UNSIGNED_BYTE: Enum = 0x1401;
pub const SHORT: Enum = 0x1402;
pub const UNSIGNED_SHORT: Enum = 0x1403;
pub const INT: Enum = 0x1404;
pub const UNSIGNED_INT: Enum = 0x1405;
pub const FLOAT: Enum = 0x1406;
pub const TWO_BYTES: Enum = 0x1407;
pub const THREE_BYTES: Enum = 0x1408;
pub const FOUR_BYTES: Enum = 0x1409;
pub const DOUBLE: Enum = 0x140A;
pub const HALF_FLOAT: Enum = 0x140B;
pub const UNSIGNED_INT_2_10_10_10_REV: Enum = 0x8368;
pub const INT_2_10_10_10_REV: Enum = 0x8D9F;
/// As the size of a colour array.
pub const BGRA: Enum = 0x80E1;

// What the host is.
pub const VERSION: Enum = 0x1F02;
pub const EXTENSIONS: Enum = 0x1F03;
pub const NUM_EXTENSIONS: Enum = 0x821D;
pub const CONTEXT_FLAGS: Enum = 0x821E;
pub const CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT: Enum = 0x0001;
pub const CONTEXT_PROFILE_MASK: Enum = 0x9126;
pub const CONTEXT_CORE_PROFILE_BIT: Enum = 0x0001;
pub const MAX_ATTRIB_STACK_DEPTH: Enum = 0x0D35;
pub const MAX_CLIENT_ATTRIB_STACK_DEPTH: Enum = 0x0D3B;
pub const MAX_LIST_NESTING: Enum = 0x0B31;
pub const MAX_TEXTURE_COORDS: Enum = 0x8871;
pub const MAX_TEXTURE_UNITS: Enum = 0x84E2;
pub const MAX_VERTEX_ATTRIBS: Enum = 0x8869;

// Display lists.
pub const COMPILE: Enum = 0x1300;
pub const COMPILE_AND_EXECUTE: Enum = 0x1301;
pub const LIST_BIT: Enum = 0x20000;
pub const LIST_INDEX: Enum = 0x0B33;
pub const LIST_MODE: Enum = 0x0B30;

// Current values.
pub const CURRENT_COLOR: Enum = 0x0B00;
pub const CURRENT_INDEX: Enum = 0x0B01;
pub const CURRENT_NORMAL: Enum = 0x0B02;
pub const CURRENT_TEXTURE_COORDS: Enum = 0x0B03;
pub const ACTIVE_TEXTURE: Enum = 0x84E0;
pub const TEXTURE0: Enum = 0x84C0;

// Vertex arrays.
pub const VERTEX_ARRAY: Enum = 0x8074;
pub const VERTEX_ARRAY_SIZE: Enum = 0x807A;
pub const VERTEX_ARRAY_TYPE: Enum = 0x807B;
pub const VERTEX_ARRAY_STRIDE: Enum = 0x807C;
pub const VERTEX_ARRAY_POINTER: Enum = 0x808E;
pub const VERTEX_ARRAY_BUFFER_BINDING: Enum = 0x8896;
pub const NORMAL_ARRAY: Enum = 0x8075;
pub const NORMAL_ARRAY_TYPE: Enum = 0x807E;
pub const NORMAL_ARRAY_STRIDE: Enum = 0x807F;
pub const NORMAL_ARRAY_POINTER: Enum = 0x808F;
pub const NORMAL_ARRAY_BUFFER_BINDING: Enum = 0x8897;
pub const COLOR_ARRAY: Enum = 0x8076;
pub const COLOR_ARRAY_SIZE: Enum = 0x8081;
pub const COLOR_ARRAY_TYPE: Enum = 0x8082;
pub const COLOR_ARRAY_STRIDE: Enum = 0x8083;
pub const COLOR_ARRAY_POINTER: Enum = 0x8090;
pub const COLOR_ARRAY_BUFFER_BINDING: Enum = 0x8898;
pub const INDEX_ARRAY: Enum = 0x8077;
pub const INDEX_ARRAY_TYPE: Enum = 0x8085;
pub const INDEX_ARRAY_STRIDE: Enum = 0x8086;
pub const INDEX_ARRAY_POINTER: Enum = 0x8091;
pub const INDEX_ARRAY_BUFFER_BINDING: Enum = 0x8899;
pub const TEXTURE_COORD_ARRAY: Enum = 0x8078;
pub const TEXTURE_COORD_ARRAY_SIZE: Enum = 0x8088;
pub const TEXTURE_COORD_ARRAY_TYPE: Enum = 0x8089;
pub const TEXTURE_COORD_ARRAY_STRIDE: Enum = 0x808A;
pub const TEXTURE_COORD_ARRAY_POINTER: Enum = 0x8092;
pub const TEXTURE_COORD_ARRAY_BUFFER_BINDING: Enum = 0x889A;
pub const EDGE_FLAG_ARRAY: Enum = 0x8079;
pub const FOG_COORD_ARRAY: Enum = 0x8457;
pub const SECONDARY_COLOR_ARRAY: Enum = 0x845E;
pub const POINT_SIZE_ARRAY_OES: Enum = 0x8B9C;
pub const CLIENT_ACTIVE_TEXTURE: Enum = 0x84E1;
pub const CLIENT_ATTRIB_STACK_DEPTH: Enum = 0x0BB1;
pub const CLIENT_VERTEX_ARRAY_BIT: Enum = 0x0002;
pub const VERTEX_ARRAY_BINDING: Enum = 0x85B5;

// Buffers.
pub const ARRAY_BUFFER: Enum = 0x8892;
pub const ARRAY_BUFFER_BINDING: Enum = 0x8894;
pub const ELEMENT_ARRAY_BUFFER: Enum = 0x8893;
pub const ELEMENT_ARRAY_BUFFER_BINDING: Enum = 0x8895;
pub const BUFFER_MAPPED: Enum = 0x88BC;
pub const BUFFER_SIZE: Enum = 0x8764;

// How primitives are drawn.
pub const PATCHES: Enum = 0x000E;
pub const LINE_STIPPLE: Enum = 0x0B24;
pub const POLYGON_MODE: Enum = 0x0B40;
pub const POLYGON_BIT: Enum = 0x0008;
pub const FRONT: Enum = 0x0404;
pub const BACK: Enum = 0x0405;
pub const FRONT_AND_BACK: Enum = 0x0408;
pub const PRIMITIVE_RESTART: Enum = 0x8F9D;
pub const PRIMITIVE_RESTART_NV: Enum = 0x8558;
pub const PROVOKING_VERTEX: Enum = 0x8E4F;
pub const FIRST_VERTEX_CONVENTION: Enum = 0x8E4D;
pub const RENDER_MODE: Enum = 0x0C40;
pub const RENDER: Enum = 0x1C00;

// The view.
pub const VIEWPORT: Enum = 0x0BA2;
pub const MODELVIEW_MATRIX: Enum = 0x0BA6;
pub const PROJECTION_MATRIX: Enum = 0x0BA7;

// Shaders.
pub const VERTEX_SHADER: Enum = 0x8B31;
