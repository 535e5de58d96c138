use evalmesh_io::{ErrorKind, ReadOptions, parse, parse_with};

use crate::writer::{file, medley};
use crate::{Iges, refused};

#[test]
fn a_bad_face_is_named_and_may_be_skipped() {
    let mut file = Iges::new();
    let (support, curve) = (file.square(4.), file.add("110,0,0,0,1,x\x1b,0"));
    file.trimmed(support, &[[curve, 0]]);
    file.square(1.);
    let message = "line 10: entity 144: entity 110 at line 6: expected a finite number, found `x\\u{1b}`";
    assert_eq!(refused(&file, message).to_string(), message);

    let skipping = ReadOptions::default().with_skip_bad_faces(true);
    let document = parse_with(file.to_string().as_bytes(), &skipping).unwrap();
    assert_eq!(Vec::from_iter(document.unreadable.iter().map(ToString::to_string)), [message]);
    assert_eq!((document.model.faces.len(), document.origins[0].line), (1, 12));
}

#[test]
fn a_skipped_faces_surface_is_not_shown_whole() {
    let mut file = file(&["144,99,0,0,0"]);
    let support = file.square(4.);
    file.entity(support).status = 1_00_00;
    file.square(1.);
    let skipping = ReadOptions::default().with_skip_bad_faces(true);
    assert_eq!(parse_with(file.to_string().as_bytes(), &skipping).unwrap().model.faces.len(), 1);
}

#[test]
fn dangling_pointers() {
    for pointer in [0, 2, 5, -1, 99_999_999_999i64] {
        refused(
            file(&[&format!("102,1,{pointer}")]),
            &format!("entity 102: pointer {pointer} leads to no entity"),
        );
    }
    refused(file(&["314,0,0,0", "144,1,0,0,0"]), "entity 314 at line 4: it is not a surface");
    refused(file(&["504,0", "508,1,0,1,7,1,0", "108,0,0,1,0,0", "510,5,1,1,3"]), "it has no edge 7");
}

#[test]
fn cycles() {
    let cycles: [&[&str]; 7] = [
        &["102,1,1"],
        &["102,2,1,1", "102,1,1"],
        &["402,1,3", "402,1,1"],
        &["308,0,,1,3", "408,1"],
        &["308,0,,2,3,5", "408,1", "408,1", "408,1"],
        &["140,0,0,1,1,1", "144,1,0,0,0"],
        &["430,1", "184,2,1,1,0,0"],
    ];
    cycles.into_iter().for_each(|entities| _ = refused(file(entities), "cycle"));

    let mut file = file(&["110,0,0,0,1,1,1"]);
    let transform = file.transform(1, "1,0,0,0,0,1,0,0,0,0,1,0");
    file.entity(transform).transform = transform;
    refused(file, "cycle");
}

#[test]
fn runaway_instances_and_composites() {
    let mut instances = Iges::new();
    let mut member = instances.square(1.);
    for _ in 0..25 {
        let definition = instances.add(format!("308,0,,1,{member}"));
        let copies = [0; 3].map(|_| instances.add(format!("408,{definition}")));
        member = instances.add_form(1, format!("402,3,{},{},{}", copies[0], copies[1], copies[2]));
    }
    assert_eq!(refused(instances, "the instances come to more than").kind(), ErrorKind::TooLarge);

    let mut composites = Iges::new();
    (0..50).fold(composites.line([0.; 3], [1.; 3]), |half, _| composites.composite(&[half, half]));
    assert_eq!(refused(composites, "too many times over").kind(), ErrorKind::TooLarge);
}

#[test]
fn huge_counts() {
    for text in
        ["126,4000000000,3", "128,9,9,99999999999,1", "102,1000000", "112,3,2,3,1E14", "114,3,1,99,99"]
    {
        refused(file(&[text]), "too few for a count");
    }
    refused(file(&["126,-5,3"]), "a count is -5");
    refused(file(&["126,1E300,3"]), "expected a whole number");
    refused(file(&["110,0,0,0,1,1"]), "end too soon");
    refused(file(&["110,0,0,0,1,1,1E999"]), "expected a finite number");
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    let text = medley().to_string();
    assert_eq!(parse(text.as_bytes()).unwrap().model.faces.len(), 6);
    for end in (81..text.rfind(';').unwrap()).step_by(7) {
        refused(&text[..end], "the file is cut off");
    }
}

#[test]
fn the_manuals_washer_is_meshed_and_its_fault_reads_as_shown() {
    let blocks = include_str!("../../../../docs/iges.md").split("```").skip(1).step_by(2);
    let [washer, message] = Vec::from_iter(blocks.map(|block| block.split_once('\n').unwrap().1))[..] else {
        panic!("an example has no test");
    };
    crate::assert_area(washer, std::f64::consts::PI * (81. - 16.));
    let error = refused(washer.replacen(",9,", ",x,", 1), "");
    assert_eq!(error.in_file("washer.igs").to_string(), message.trim_end());
}
