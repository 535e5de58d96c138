use evalmesh::mesh::{Face, Model};
use evalmesh_io::{ErrorKind, parse};

use crate::writer::list;
use crate::{Iges, model, refused};

fn each<T>(model: &Model, f: impl Fn(&Face) -> T) -> Vec<T> {
    model.faces.iter().map(f).collect()
}

fn far_corner(face: &Face) -> [f64; 3] {
    face.surface.point(1., 1.)
}

#[test]
fn instances_nest_and_each_is_a_part() {
    let mut file = Iges::new();
    let square = file.square(1.);
    let tile = file.add(format!("308,0,4Htile,1,{square}"));
    let both = [file.add(format!("408,{tile}")), file.add(format!("408,{tile},5,0,0,2"))];
    let pair = file.add(format!("308,1,4Hpair,2,{}", list(both)));
    let turned = file.add(format!("408,{pair},1,0,0,"));
    file.transform(turned, "0,-1,0,0,1,0,0,0,0,0,1,3");
    let spare = file.square(9.);
    file.add(format!("308,0,6Hunused,1,{spare}"));

    let model = model(&file);
    assert_eq!(each(&model, far_corner), [[-1., 2., 3.], [-2., 8., 3.]]);
    assert_eq!(each(&model, |face| face.name.clone().unwrap()), ["tile", "tile"]);
    assert_ne!(model.faces[0].part, model.faces[1].part);
}

#[test]
fn a_mirror_image_keeps_its_front() {
    let mut file = Iges::new();
    let square = file.square(1.);
    let tile = file.add(format!("308,0,,1,{square}"));
    let image = file.add(format!("408,{tile},0,0,0,1"));
    file.transform(image, "-1,0,0,0,0,1,0,0,0,0,1,0");
    let sample = model(&file).faces[0].surface.sample(1., 1.);
    assert_eq!((sample.position, sample.normal), ([-1., 1., 0.], [0., 0., 1.]));
}

#[test]
fn solids_may_be_instanced_and_assembled() {
    let mut file = Iges::new();
    let (square, shift) = (file.square(1.), file.add("124,1,0,0,0,0,1,0,0,0,0,1,4"));
    let shell = file.add(format!("514,1,{square},1"));
    let solid = file.add(format!("186,{shell},1,0"));
    let instance = file.add(format!("430,{solid}"));
    file.transform(instance, "1,0,0,7,0,1,0,0,0,0,1,0");
    file.add(format!("184,2,{solid},{instance},0,{shift}"));
    assert_eq!(each(&model(&file), far_corner), [[1., 1., 0.], [8., 1., 4.]]);
}

#[test]
fn groups_are_parts_and_show_nothing_twice() {
    let mut file = Iges::new();
    let (support, outline) = (file.square(4.), file.rectangle([0., 1.], [0., 1.]));
    let faces = [file.trimmed(support, &[[outline, 0]]), file.square(2.), file.square(3.)];
    file.add_form(7, format!("402,4,{},{},{support},{outline}", faces[0], faces[1]));
    file.add_form(1, format!("402,2,{},{}", faces[1], faces[2]));
    let model = model(&file);
    assert_eq!((each(&model, |face| face.part), model.curves.len()), (vec![1, 1, 2], 0));
}

#[test]
fn colours_and_names_are_a_faces_own_or_else_its_groups() {
    let mut file = Iges::new();
    let (amber, faces) = (file.add("314,100,50,0,5Hamber"), [1., 2., 3.].map(|side| file.square(side)));
    let names = ["9Hlid, top;", "7Hcoffre "].map(|name| file.add_form(15, format!("406,1,{name}")));
    let group = file.add_form(1, format!("402,3,{},0,1,{}", list(faces), names[1]));
    file.entity(faces[0]).parameters += &format!(",1,{group},1,{}", names[0]);
    (file.entity(faces[0]).color, file.entity(faces[1]).color, file.entity(group).color) = (-amber, 7, 4);
    let model = model(&file);
    assert_eq!(
        each(&model, |face| face.tint.unwrap()),
        [[1., 0.5, 0., 1.], [0., 1., 1., 1.], [0., 0., 1., 1.]]
    );
    assert_eq!(each(&model, |face| face.name.clone().unwrap()), ["lid, top;", "coffre", "coffre"]);
}

#[test]
fn what_is_hidden_or_has_no_shape_is_counted() {
    let mut file = Iges::new();
    let (hidden, witness) = (file.square(1.), file.line([0.; 3], [1.; 3]));
    (file.entity(hidden).status, file.entity(witness).status) = (1_00_00_00, 1_01_00);
    refused(&file, "marks all of its shapes as hidden");

    // It says that it belongs to something, but nothing claims it.
    let orphan = file.square(2.);
    file.entity(orphan).status = 1_00_00;
    ["212,0", "212,0", "116,0,0,0", "5001,x"].into_iter().for_each(|text| _ = file.add(text));
    let document = parse(file.to_string().as_bytes()).unwrap();
    let ignored = Vec::from_iter(document.ignored.iter().map(|(what, count)| format!("{count} {what}")));
    assert_eq!(
        ignored,
        ["1 entity 110", "1 entity 116", "1 hidden entity 128", "2 entity 212", "1 entity 5001"]
    );
    assert_eq!(document.warnings.len(), 1);
    assert_eq!(Vec::from_iter(document.origins.iter().map(ToString::to_string)), ["entity 128 at line 8"]);
}

#[test]
fn a_face_that_is_left_out_as_construction_is_mentioned() {
    let mut file = Iges::new();
    let (support, _shown) = (file.square(1.), file.square(2.));
    let face = file.add(format!("144,{support},0,0,0"));
    file.entity(face).status = 6_00;
    let document = parse(file.to_string().as_bytes()).unwrap();
    assert_eq!(document.model.faces.len(), 1);
    assert!(matches!(&document.warnings[..], [warning] if warning.to_string().contains("are left out: 1")));
}

#[test]
fn a_shape_of_an_unknown_kind_is_an_error() {
    let mut file = Iges::new();
    file.square(1.);
    file.add("150,1,1,1");
    let error = refused(file, "line 6: entity 150: it is not a kind of shape that can be read");
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}
