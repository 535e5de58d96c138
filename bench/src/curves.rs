//! Everyday calls on curves in `f64`. Each result is checked against de Boor's algorithm before it is timed.

use std::hint::black_box;

use evalmesh::bezier::{self, Level, Output};
use evalmesh::nurbs::{Curve, Knots};

use crate::reference::{Net, knots};
use crate::timing::{best_seconds, on_threads};

pub fn run(level: Level, only: &str) {
    println!("{:<52}{:>12}{:>12}", "", "ns", "ns a point");
    let mut random = fastrand::Rng::with_seed(1);
    let points = Vec::from_iter((0..100_000).map(|_| [(); 3].map(|()| random.f64())));
    let along = |count: usize| Vec::from_iter((0..count).map(|k| k as f64 / (count - 1).max(1) as f64));
    let scattered = Vec::from_iter((0..100_000).map(|_| random.f64()));
    // `work` evaluates `at` on some curves, of which the last has the control points `net`.
    let row = |name: String,
               curves: usize,
               net: &[[f64; 3]],
               at: &[f64],
               work: &(dyn Fn(&mut [[f64; 3]]) + Sync)| {
        if name.contains(only) {
            let mut found = vec![[0.; 3]; curves * at.len()];
            work(&mut found);
            let points = net.iter().map(|&[x, y, z]| [x, y, z, 1.]).collect();
            let net = Net { knots: [knots(4, net.len() - 3), knots(1, 1)], orders: [4, 1], points };
            at.iter().rev().zip(found.iter().rev()).for_each(|(&u, &point)| net.check([u, 0.], point, None));
            let time = 1e9 * on_threads(1, || best_seconds(|| work(black_box(&mut found))));
            println!("{name:<52}{time:>12.0}{:>12.1}", time / found.len() as f64);
        }
    };

    for net in [&points[..100], &points] {
        let (count, values) = (net.len(), knots(4, net.len() - 3));
        let make = || Curve::new(Knots::new(4, black_box(&values)).unwrap(), net).unwrap().with_level(level);
        let (kept, at) = (make(), along(count));
        row(format!("{count} control points: making it, and as many points"), 1, net, &at, &|found| {
            make().eval_points(&at, Output::new().positions(found)).unwrap();
        });
        row(format!("{count} control points: one by one"), 1, net, &at, &|found| {
            found.iter_mut().zip(&at).for_each(|(found, &u)| *found = black_box(&kept).point(u));
        });
        for (order, at) in
            [("along it", &along(100)), ("along it", &along(100_000)), ("at random", &scattered)]
        {
            row(format!("{count} control points: {} {order}", at.len()), 1, net, at, &|found| {
                kept.eval_points(at, Output::new().positions(found)).unwrap();
            });
        }
    }

    let (nets, at) = (&points[..40_000], along(17));
    let (model, last) = (bezier::Curve::new(&nets[..4]).unwrap().with_level(level), &nets[nets.len() - 4..]);
    row("10000 cubics of 16 segments, in a loop".into(), 10_000, last, &at, &|found| {
        let mut curve = model.clone();
        for (net, found) in nets.chunks(4).zip(found.chunks_mut(17)) {
            curve.set_points(net.as_flattened()).unwrap();
            curve.eval_grid(16, Output::new().positions(found)).unwrap();
        }
    });
    row("10000 cubics of 16 segments, at once".into(), 10_000, last, &at, &|found| {
        model.eval_many(nets.as_flattened(), &at, Output::new().positions(found)).unwrap();
    });
}
