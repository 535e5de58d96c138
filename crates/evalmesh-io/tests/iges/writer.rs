//! Writes IGES from entities that are given as the text of their parameters.

use std::fmt;

pub type Point = [f64; 3];

#[derive(Clone)]
pub struct Iges {
    pub start: String,
    pub global: String,
    pub entities: Vec<Entity>,
}

#[derive(Clone, Default)]
pub struct Entity {
    pub parameters: String,
    pub form: i32,
    pub color: i32,
    pub transform: i32,
    pub status: u32,
}

pub fn list(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(",")
}

impl Iges {
    pub fn new() -> Self {
        Self::with_unit("1.,2,2HMM")
    }

    /// From the scale, the unit's flag and its name.
    pub fn with_unit(unit: &str) -> Self {
        let global =
            format!(",,4Htest,8Ha,b;.igs,1Hx,1Hy,32,308,15,308,15,,{unit},1,0.1,13H260101.120000,1E-7,9.;");
        Self { start: "A test".into(), global, entities: Vec::new() }
    }

    /// The pointer that the next entity will have.
    pub fn next(&self) -> i32 {
        2 * self.entities.len() as i32 + 1
    }

    pub fn add(&mut self, parameters: impl Into<String>) -> i32 {
        self.add_form(0, parameters)
    }

    pub fn add_form(&mut self, form: i32, parameters: impl Into<String>) -> i32 {
        self.entities.push(Entity { parameters: parameters.into(), form, ..Entity::default() });
        self.next() - 2
    }

    pub fn entity(&mut self, pointer: i32) -> &mut Entity {
        &mut self.entities[pointer as usize / 2]
    }

    /// Gives an entity a new transform, from its three rows.
    pub fn transform(&mut self, pointer: i32, rows: &str) -> i32 {
        self.entity(pointer).transform = self.next();
        self.add(format!("124,{rows}"))
    }

    pub fn line(&mut self, from: Point, to: Point) -> i32 {
        self.add(format!("110,{},{}", list(from), list(to)))
    }

    /// A whole circle in a plane of constant z.
    pub fn circle(&mut self, [x, y, z]: Point, radius: f64) -> i32 {
        self.add(format!("100,{z},{x},{y},{0},{y},{0},{y}", x + radius))
    }

    pub fn composite(&mut self, curves: &[i32]) -> i32 {
        self.add(format!("102,{},{}", curves.len(), list(curves)))
    }

    /// The sides of a polygon in the plane z = 0, or in (u, v).
    pub fn sides(&mut self, corners: &[[f64; 2]]) -> Vec<i32> {
        let corner = |k: usize| corners[k % corners.len()];
        (0..corners.len())
            .map(|k| [corner(k), corner(k + 1)])
            .map(|[[a, b], [c, d]]| self.line([a, b, 0.], [c, d, 0.]))
            .collect()
    }

    pub fn rectangle(&mut self, [u0, u1]: [f64; 2], [v0, v1]: [f64; 2]) -> i32 {
        let sides = self.sides(&[[u0, v0], [u1, v0], [u1, v1], [u0, v1]]);
        self.composite(&sides)
    }

    /// A square from the origin in the plane z = 0, on which (u, v) is (x, y).
    pub fn square(&mut self, s: f64) -> i32 {
        self.add(format!("128,1,1,1,1,0,0,1,0,0,0,0,{s},{s},0,0,{s},{s},1,1,1,1,0,0,0,{s},0,0,0,{s},0,{s},{s},0,0,{s},0,{s}"))
    }

    /// A surface and its loops, each a curve in (u, v) and one in space. The first is the outer one.
    pub fn trimmed(&mut self, surface: i32, loops: &[[i32; 2]]) -> i32 {
        let loops = Vec::from_iter(
            loops.iter().map(|[flat, spatial]| self.add(format!("142,0,{surface},{flat},{spatial},0"))),
        );
        self.add(format!("144,{surface},1,{},{}", loops.len() - 1, list(loops)))
    }
}

pub fn file(entities: &[&str]) -> Iges {
    let mut file = Iges::new();
    entities.iter().for_each(|&text| _ = file.add_form(text.starts_with("402").into(), text));
    file
}

/// One of nearly everything.
pub fn medley() -> Iges {
    let mut file = file(&[
        "100,0,3,0,4,0,3,1",
        "110,3,1,0,0,1,0",
        "104,1,0,4,0,0,-4,0,0,1,-2,0",
        "102,3,1,3,5",
        "110,0,0,0,1,0,0",
        "120,9,7,0,6",
        "126,2,2,0,0,1,0,0,0,0,1,1,1,1,2,1,1,1,0,2,4,0,3,1,0,0,1",
        "110,3,1,0,1,1,0",
        "102,2,13,15",
        "142,0,11,17,0,1",
        "144,11,1,0,19",
        "112,3,2,3,1,0,1,0,1,0,0,0,0,1,0,2,0,0,1",
        "118,23,13,1,0",
        "122,13,1,1,1",
        "116,0,0,0",
        "123,0,0,1",
        "194,29,31,1,30",
        "100,0,0,0,1,0,1,0",
        "504,1,35,0,1,0,1",
        "508,1,0,37,1,1,0",
        "510,33,1,1,39",
        "514,1,41,0",
        "186,43,1,0",
        "198,29,31,2,1",
        "308,0,2Hab,2,45,47",
        "408,49,1,2,3,1",
        "402,3,21,25,51",
    ]);
    file.transform(51, "1,0,0,0,0,1,0,0,0,0,1,0");
    file.square(1.);
    file
}

/// Cuts text into lines, after a comma where there is one.
fn wrap(mut text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    while text.len() > width {
        let (line, rest) = text.split_at(text[..width].rfind(',').map_or(width, |comma| comma + 1));
        lines.push(line);
        text = rest;
    }
    lines.push(text);
    lines
}

impl fmt::Display for Iges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut directory, mut parameters) = (Vec::new(), Vec::new());
        for Entity { parameters: text, form, color, transform, status } in &self.entities {
            let (kind, text) = (text.split(',').next().unwrap(), format!("{text};"));
            let (lines, pointer) = (wrap(&text, 64), directory.len() + 1);
            directory.push(format!(
                "{kind:>8}{:8}{:32}{transform:8}{:8}{status:08}",
                parameters.len() + 1,
                "",
                0
            ));
            directory.push(format!("{kind:>8}{:8}{color:8}{:8}{form:8}", 0, lines.len()));
            parameters.extend(lines.iter().map(|line| format!("{line:64}{pointer:8}")));
        }
        let global = wrap(&self.global, 72).into_iter().map(String::from).collect();
        let sections = [('S', vec![self.start.clone()]), ('G', global), ('D', directory), ('P', parameters)];
        for (letter, lines) in &sections {
            lines
                .iter()
                .zip(1..)
                .try_for_each(|(line, number)| writeln!(f, "{line:72}{letter}{number:7}"))?;
        }
        let counts = sections.map(|(letter, lines)| format!("{letter}{:7}", lines.len())).concat();
        writeln!(f, "{counts:72}T      1")
    }
}
