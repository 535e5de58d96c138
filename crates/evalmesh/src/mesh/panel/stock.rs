//! Keeping the Bézier pieces of only the surfaces that are in use.
//!
//! A spline's pieces take some fifty times the memory of its control points, and are quickly cut again.

use core::ops::Deref;
use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::nurbs::Surface;

/// The pieces that are kept have about this many control points in all, or belong to this many surfaces.
const POINTS: usize = 1 << 16;
const SURFACES: usize = 32;

/// The surfaces that were cut last, and the number of their pieces' control points.
#[derive(Default)]
pub struct Stock(Mutex<(VecDeque<Arc<Surface<f64>>>, usize)>);

impl Stock {
    fn keep(&self, surface: Surface<f64>) -> Arc<Surface<f64>> {
        let points = |surface: &Surface<f64>| {
            surface.knots().iter().map(|knots| knots.pieces() * knots.order()).product::<usize>()
        };
        let (surface, mut stock) = (Arc::new(surface), self.0.lock().unwrap_or_else(PoisonError::into_inner));
        let (kept, total) = &mut *stock;
        *total += points(&surface);
        kept.push_back(surface.clone());
        while *total > POINTS && kept.len() > SURFACES {
            *total -= kept.pop_front().map_or(0, |old| points(&old));
        }
        surface
    }
}

/// A surface that lives while some thread uses it.
type Shared = Mutex<Weak<Surface<f64>>>;

/// A surface whose pieces may come and go.
pub struct Stocked<'a> {
    /// Never evaluated, unless it is a single piece.
    definition: Cow<'a, Surface<f64>>,
    copy: Option<(Shared, Arc<Stock>)>,
}

impl<'a> Stocked<'a> {
    pub fn new(surface: Cow<'a, Surface<f64>>, stock: &Arc<Stock>) -> Self {
        if is_single(&surface) {
            return Self { definition: surface, copy: None };
        }
        Self {
            definition: Cow::Owned(surface.uncut()),
            copy: Some((Mutex::new(Arc::downgrade(&stock.keep(surface.into_owned()))), stock.clone())),
        }
    }

    /// The surface, to be looked at but not evaluated.
    pub fn definition(&self) -> &Surface<f64> {
        &self.definition
    }

    /// The surface, to be evaluated.
    #[inline]
    pub fn get(&self) -> Held<'_> {
        let Some((copy, stock)) = &self.copy else { return Held::Single(&self.definition) };
        let mut copy = copy.lock().unwrap_or_else(PoisonError::into_inner);
        let surface = copy.upgrade().unwrap_or_else(|| stock.keep(self.definition.uncut()));
        *copy = Arc::downgrade(&surface);
        Held::Copy(surface)
    }
}

pub fn is_single(surface: &Surface<f64>) -> bool {
    surface.knots().iter().all(|knots| knots.pieces() == 1)
}

pub enum Held<'a> {
    Single(&'a Surface<f64>),
    Copy(Arc<Surface<f64>>),
}

impl Deref for Held<'_> {
    type Target = Surface<f64>;

    #[inline]
    fn deref(&self) -> &Surface<f64> {
        match self {
            Self::Single(surface) => surface,
            Self::Copy(surface) => surface,
        }
    }
}
