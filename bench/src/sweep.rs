//! Variations on the standard workloads. A cliff shows as a drop in multiply-adds per second.

use evalmesh::bezier::Level;
use evalmesh::gl::{FILL, LINE};

use crate::spline::SplineCall;
use crate::workload::{Call, Workload, standard};

pub fn run(level: Level, only: &str) {
    println!("{:<36}{:>12}{:>20}", "", "M vertices/s", "G multiply-adds/s");
    for (name, work) in rows(level).into_iter().filter(|(name, _)| name.contains(only)) {
        let rate = work.rate();
        println!("{name:<36}{rate:>12.1}{:>20.1}", rate * work.multiply_adds() / 1e3);
    }
}

fn rows(level: Level) -> Vec<(String, Workload)> {
    let standard = standard(level);
    let mut rows = Vec::new();
    let mut vary = |label: &str, change: &dyn Fn(Workload) -> Option<Workload>| {
        rows.extend(
            standard.iter().filter_map(|(name, work)| Some((format!("{name} {label}"), change(*work)?))),
        );
    };
    let square =
        |work: Workload| if let Call::Grid([segments, _]) = work.call { Some(segments) } else { None };
    let in_bulk = |work: Workload| (!matches!(work.call, Call::OneByOne(_))).then_some(work);
    vary("f32", &Some);
    vary("f64", &|work| Some(Workload { double: true, ..work }));
    vary("packed", &|work| in_bulk(Workload { packed: true, ..work }));
    vary("2 threads", &|work| in_bulk(Workload { threads: 2, ..work }));
    vary("poles", &|work| square(work).map(|_| Workload { poles: true, ..work }));
    vary("rational", &|work| (!work.rational).then_some(Workload { rational: true, ..work }));
    for (label, mode, attributes) in
        [("gl fill", FILL, false), ("gl line", LINE, false), ("gl, colour, texture", FILL, true)]
    {
        vary(label, &|work| {
            square(work)
                .map(|segments| Workload { call: Call::GlMesh { segments, mode, attributes }, ..work })
        });
    }

    let base = standard[0].1;
    let mut add =
        |name: String, patches, orders, call| rows.push((name, Workload { patches, orders, call, ..base }));
    add("one-by-one gl".into(), 1, [4, 4], Call::GlCoord(100_000));
    let square_orders = (2..=16).chain([32, 64]).map(|order| [order; 2]);
    for orders @ [u, v] in square_orders.chain([[2, 4], [4, 2], [3, 16], [16, 3]]) {
        add(format!("orders {u}x{v} grid-16"), 32, orders, Call::Grid([16, 16]));
        add(format!("orders {u}x{v} grid-64"), 4, orders, Call::Grid([64, 64]));
        add(format!("orders {u}x{v} scattered"), 1, orders, Call::Scattered(20_000));
        add(format!("orders {u}x{v} one-by-one"), 1, orders, Call::OneByOne(2_000));
    }
    let square_sizes = [1, 2, 3, 5, 7, 11, 15, 23, 31, 50, 100, 271, 272, 300, 1000].map(|n| [n, n]);
    for [u, v] in square_sizes.into_iter().chain([[1, 5000], [5000, 1], [3, 40], [40, 3]]) {
        add(format!("size {u}x{v}"), (30_000 / ((u + 1) * (v + 1))).clamp(1, 32), [4, 4], Call::Grid([u, v]));
    }
    for count in [4, 20, 100, 1000] {
        add(format!("batch of {count}"), 1, [4, 4], Call::Scattered(count));
    }
    for order in [2, 3, 4, 5, 8, 16] {
        for segments in [8, 32, 1000] {
            add(format!("curve order {order}, {segments} segments"), 32, [1, order], Call::Curve(segments));
        }
    }
    let small = [3, 9, 29].map(SplineCall::Given).into_iter().chain([5, 30, 200].map(SplineCall::Path));
    let large = [
        SplineCall::Grid(16),
        SplineCall::Grid(512),
        SplineCall::Grid(128),
        SplineCall::Scattered(1_000_000),
    ];
    for pieces @ [u, v] in [[1, 1], [3, 3], [29, 29], [200, 200], [1, 5000]] {
        for (call, double) in small.clone().map(|call| (call, true)).chain(large.map(|call| (call, false))) {
            let name =
                format!("nurbs {u}x{v} {call:?} {}", if double { "f64" } else { "f32" }).to_lowercase();
            let call = Call::Spline(pieces, call);
            rows.push((name, Workload { call, patches: 1, rational: true, packed: double, double, ..base }));
        }
    }
    rows
}
