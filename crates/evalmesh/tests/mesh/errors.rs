//! What is refused, and how it is named.

use evalmesh::bezier::{Curve, Patch};
use evalmesh::mesh::{Error, Face, Fault, Model, Part, Wire};

use crate::audit::{assert_near, sound};
use crate::shapes::{Net, grid, mesh, model, model_of, panel};

/// The fault of a face that comes after a sound one.
fn fault(face: Face) -> Option<Fault> {
    match model_of([panel([7., 8.]).face(), face]).mesh(&grid(1)).err()? {
        Error::Invalid { part: Part::Face { index: 1, .. }, fault } => Some(fault),
        other => panic!("{other}"),
    }
}

/// A strip whose profile runs from (1, 0) to (-1, 0), by way of the homogeneous point (0, 1, weight).
fn arch(weight: f64) -> Net {
    let row = |z: f64| vec![[1., 0., z, 1.], [0., 1., z * weight, weight], [-1., 0., z, 1.]];
    Net(vec![row(0.), row(1.)])
}

#[test]
fn sizes_are_refused_before_any_work() {
    let mut model = model(&[panel([0., 1.]), panel([f64::NAN, 1.])]);
    assert_eq!(model.mesh(&grid(0)), Err(Error::NoSegments));
    assert_eq!(
        model.mesh(&grid(1_000_000)),
        Err(Error::TooManyTriangles { needed: 4_000_000_000_000, limit: 100_000_000 })
    );
    let unlimited = |segments| grid(segments).with_max_triangles(u64::MAX);
    assert!(matches!(model.mesh(&unlimited(usize::MAX)), Err(Error::TooManyTriangles { .. })));
    assert_eq!(model.mesh(&unlimited(50_000)), Err(Error::TooManyVertices));

    model.faces.pop();
    model.curves.push(Wire::new(Curve::new(&[[0.; 3], [1.; 3]]).unwrap()));
    assert!(model.mesh(&grid(3).with_max_triangles(21)).is_ok());
    assert_eq!(
        model.mesh(&grid(3).with_max_triangles(20)),
        Err(Error::TooManyTriangles { needed: 21, limit: 20 })
    );
}

/// Runs itself again in a process whose address space is limited.
#[cfg(target_os = "linux")]
#[test]
fn a_lack_of_memory_is_an_error() {
    if std::env::var_os("EVALMESH_TEST_LIMITED").is_some() {
        let result = model(&[panel([0., 1.])]).mesh(&grid(20_000).with_max_triangles(u64::MAX));
        return assert_eq!(result.err(), Some(Error::OutOfMemory));
    }
    let output = std::process::Command::new("sh")
        .args(["-c", "ulimit -v 4000000 && exec \"$0\" a_lack_of_memory_is_an_error"])
        .arg(std::env::current_exe().unwrap())
        .envs([("EVALMESH_TEST_LIMITED", "1"), ("RAYON_NUM_THREADS", "2")])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    for bad in [f64::NAN, f64::INFINITY] {
        assert_eq!(fault(panel([0., bad]).face()), Some(Fault::ControlPoint));
        assert_eq!(fault(arch(bad).face()), Some(Fault::ControlPoint));
        let mut face = panel([0., 1.]).face();
        face.color = Some(Patch::new([1, 1], &[[bad; 4]]).unwrap().into());
        assert_eq!(fault(face), Some(Fault::ControlPoint));
    }
    assert_eq!(fault(panel([f64::MIN, f64::MAX]).face()), Some(Fault::NotFinite));
    let mut face = panel([0., 1.]).face();
    face.texture = Some(
        Patch::new([3, 1], &[[0.; 2], [0.; 2], [1.; 2]])
            .unwrap()
            .with_domain([0., 1e-200], [0., 1.])
            .unwrap()
            .into(),
    );
    assert_eq!(fault(face), Some(Fault::NotFinite));
}

#[test]
fn weights_are_refused_only_if_they_reach_zero() {
    // At grid 1, no sample is near the trouble.
    for (weight, expected) in
        [(-3., Some(Fault::Weights)), (-1., Some(Fault::Weights)), (-0.99, None), (0., None)]
    {
        assert_eq!(fault(arch(weight).face()), expected);
        assert_eq!(fault(arch(weight).transposed().reweighted(-1.).face()), expected);
    }
    assert_near(sound(&mesh(&[arch(0.)], 64)).area, std::f64::consts::PI, 1e-3);
}

#[test]
fn so_is_the_q_of_a_texture() {
    for (q, expected) in [(-3., Some(Fault::Weights)), (-0.99, None)] {
        let mut face = panel([0., 1.]).face();
        face.texture =
            Some(Patch::rational([3, 1], &[[0.; 2], [0.5; 2], [1.; 2]], &[1., q, 1.]).unwrap().into());
        assert_eq!(fault(face), expected);
    }
}

#[test]
fn nothing_vanishes_leaving_a_crack_or_an_empty_mesh() {
    let crescent = Net::new(&[1., 2.].map(|r| [[r, 0., 0.], [0., r, 0.], [-r, 0., 0.]]));
    assert_eq!(fault(crescent.face()), Some(Fault::TooCoarse));
    let error = model(&[panel([1., 1.])]).mesh(&grid(4)).unwrap_err();
    assert_eq!(error, Error::Invalid { part: Part::Face { index: 0, name: None }, fault: Fault::NoArea });
}

#[test]
fn messages_name_the_first_culprit_as_plain_text() {
    let mut faces = vec![panel([0., 1.]).face(); 2000];
    for index in [700, 1500] {
        faces[index] = arch(-2.).face();
        faces[index].name = Some("lid\u{1b}[2J".into());
    }
    let message = model_of(faces).mesh(&grid(2)).unwrap_err().to_string();
    assert_eq!(message, r#"face 700 ("lid\u{1b}[2J"): its weights take it through infinity"#);

    let mut model = Model::default();
    model.curves.push(Wire::new(Curve::rational(&[[0.; 3], [1.; 3]], &[1., -2.]).unwrap()));
    assert_eq!(
        model.mesh(&grid(2)).unwrap_err().to_string(),
        "curve 0: its weights take it through infinity"
    );
}
