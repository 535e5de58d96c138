//! Damage to the entities of an IGES file, which is then written out soundly.

use fastrand::Rng;

use crate::text::{number, rearrange, spelling};
use crate::writer::{Entity, Iges};

const KINDS: [u16; 33] = [
    100, 102, 104, 106, 108, 110, 112, 114, 116, 118, 120, 122, 123, 124, 126, 128, 140, 141, 142, 143, 144,
    184, 186, 190, 192, 194, 196, 198, 308, 402, 408, 430, 510,
];

fn entities(text: &str) -> Vec<Entity> {
    let section =
        |letter| text.lines().filter(move |line| line.is_ascii() && line.get(72..73) == Some(letter));
    let field = |line: &str, place: usize| line[8 * place..][..8].trim().parse().unwrap_or(0);
    let (directory, lines) = (Vec::from_iter(section("D")), Vec::from_iter(section("P")));
    let entity = |&[first, second]: &[&str; 2]| {
        let lines = lines.iter().skip(field(first, 1).max(1) as usize - 1).take(field(second, 3) as usize);
        let parameters = String::from_iter(lines.map(|line| line[..64].trim()));
        let (form, color, transform) = (field(second, 4), field(second, 2), field(first, 6));
        let parameters = parameters.split(';').next().unwrap().into();
        Entity { parameters, form, color, transform, status: field(first, 8) as u32 }
    };
    directory.as_chunks().0.iter().map(entity).collect()
}

pub fn damage(text: &str, random: &mut Rng) -> String {
    let mut file = Iges::with_unit(if random.u8(..8) == 0 { "0.01,1,2HIN" } else { "1.,2,2HMM" });
    file.entities = entities(text);
    for _ in 0..1 << random.u8(..3) {
        let [target, other] = [0; 2].map(|_| 2 * random.i32(0..file.next() / 2) + 1);
        let entity = file.entity(target);
        let mut fields = Vec::from_iter(entity.parameters.split(',').map(String::from));
        let mut kind = fields.remove(0);
        let numbers = Vec::from_iter(fields.iter().filter_map(|field| field.parse().ok()));
        let choice = random.u8(..20);
        match (choice, random.choice(&mut fields)) {
            (0, _) => entity.form = random.choice([-1, 0, 1, 2, 3, 7, 9, 12, 63]).unwrap(),
            (1, _) => entity.status = random.choice([0, 100, 1_00_00, 1_00_00_00]).unwrap(),
            (2, _) => (entity.transform, entity.color) = (other, -other),
            (3, _) => kind = random.choice(KINDS).unwrap().to_string(),
            (4, _) => rearrange(&mut fields, random),
            (5 | 6, Some(field)) => *field = other.to_string(),
            (10.., Some(field)) => *field = spelling(number(field.parse().unwrap_or(1.), &numbers, random)),
            _ => {}
        }
        entity.parameters = format!("{kind},{}", fields.join(","));
        let [a, b, c] = [1., 1., 0.].map(|usual| spelling(number(usual, &[usual], random)));
        match choice {
            7 => drop(file.transform(target, &format!("{a},{c},0,{b},0,{b},0,{c},0,0,{a},0"))),
            // Fitting an offset is slow.
            8 if random.u8(..8) == 0 => drop(file.add(format!("140,0,0,1,{a},{target}"))),
            9 => drop(
                file.add(format!("{},{target},{other},{c},{a}", random.choice([118, 120, 122]).unwrap())),
            ),
            _ => {}
        }
    }
    file.to_string()
}
