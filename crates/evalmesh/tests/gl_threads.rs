//! In a binary of its own, as it watches rayon's global pool.

use evalmesh::gl::{self, Context};

#[test]
fn a_context_without_threads_starts_no_pool() {
    let mut gl = Context::new().without_threads();
    // Doubles replace the map that the context began with.
    gl.map1d(gl::MAP1_VERTEX_3, 0., 1., 3, 16, &[1.; 48]).unwrap();
    gl.map2f(gl::MAP2_VERTEX_3, 0., 1., 3, 4, 0., 1., 12, 4, &[1.; 48]).unwrap();
    gl.enable(gl::MAP1_VERTEX_3).and(gl.enable(gl::MAP2_VERTEX_3)).unwrap();
    gl.eval_mesh1(gl::POINT, 1, 100_000).and(gl.eval_mesh2(gl::POINT, 1, 500, 1, 500)).unwrap();
    assert_eq!(gl.sink().positions().len(), 350_000);
    rayon::ThreadPoolBuilder::new().build_global().expect("nothing has built the pool yet");
}
