//! Damage to a tree of JSON values.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::text::{number, rearrange};

/// The pointer of every value in a tree.
fn pointers(value: &Value, pointer: String, all: &mut Vec<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        pointers(item, format!("{pointer}/{index}"), all);
    }
    for (key, member) in value.as_object().into_iter().flatten() {
        pointers(member, format!("{pointer}/{key}"), all);
    }
    all.push(pointer);
}

/// A member that an object with these keys might have.
fn member(has: impl Fn(&str) -> bool, random: &mut Rng) -> (&'static str, Value) {
    let mut real = || f64::from(random.u8(..=8)) / 8.;
    let members = if has("vertex") {
        vec![
            ("name", json!("a\n\u{1b}[2J\u{202e}\" #\\")),
            ("loops", json!([{ "hole": { "center": [real(), real()], "radius": real() / 2. } }])),
            ("loops", json!([{ "outer": [[real(), 0], [1, real()], [real(), 1], [0, real()]] }])),
            ("color", json!({ "points": [[[real(), 0, 1], [1, 0, real()]]] })),
            ("normal", json!({ "points": [[[real(), 0, 0]], [[0, 0, real()]]] })),
            ("texture", json!({ "points": [[[real(), 0, 0, real()], [1, 1, 0, real() - 0.25]]] })),
        ]
    } else {
        let (degree, domain) = ((3. * real()).round(), [real(), 9. * real()]);
        vec![
            ("degree", json!(degree)),
            ("periodic", json!(true)),
            ("knots", json!(null)),
            ("domain", json!(domain)),
            ("domain", json!([domain, [real(), real()]])),
        ]
    };
    random.choice(members).unwrap()
}

pub fn damage(text: &str, random: &mut Rng) -> String {
    let Ok(mut root) = serde_json::from_str::<Value>(text) else { return crate::text::damage(text, random) };
    for _ in 0..1 << random.u8(..3) {
        let mut all = Vec::new();
        pointers(&root, String::new(), &mut all);
        let numbers = Vec::from_iter(all.iter().filter_map(|pointer| root.pointer(pointer)?.as_f64()));
        let other = root.pointer(random.choice(&all).unwrap()).unwrap().clone();
        if random.u8(..4) == 0 {
            all.retain(|pointer| root.pointer(pointer).unwrap().is_object());
        }
        let Some(value) = random.choice(&all).and_then(|pointer| root.pointer_mut(pointer)) else { break };
        match value {
            _ if random.u8(..24) == 0 => *value = other,
            Value::Array(items) => rearrange(items, random),
            Value::Object(members) if random.u8(..6) == 0 => members.retain(|_, _| random.u8(..3) > 0),
            Value::Object(members) => {
                let (key, value) = member(|key| members.contains_key(key), random);
                members.insert(key.into(), value);
            }
            _ => *value = number(value.as_f64().unwrap_or(1.), &numbers, random).into(),
        }
    }
    format!("{root:#}")
}
