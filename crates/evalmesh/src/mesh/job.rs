//! Meshing a model's panels: plan each, cut the edges, fill each, and go round again where a panel asks for more.

use super::edge::{Cutter, Edges, Request, Shared, untangle};
use super::fill::{Filler, Filling};
use super::gauge::{Gauge, Lattice};
use super::panel::Builder;
use super::plan::{Plan, Survey};
use super::topology::Topology;
use super::work::{self, Groups, Progress};
use super::{Error, Fault, Model};

/// How often the edges are cut again for loops that come close, and then for triangles that need it.
const UNTANGLINGS: usize = 16;
const REFILLS: usize = 10;
/// Roughly what a panel costs before it has any triangles, in triangles.
pub const PANEL_WORK: f64 = 64.;

/// The calling thread's scratch memory.
#[derive(Default)]
pub struct Scratch {
    pub builder: Builder,
    survey: Survey,
    pub cutter: Cutter,
    filler: Filler,
    /// Every face that has failed, of which an error names only the first.
    pub faults: Vec<(usize, Fault)>,
}

impl Scratch {
    /// Gives `keep` each result that is sound, notes the faces of the others, and names the first.
    pub fn sift<T>(
        &mut self,
        model: &Model,
        results: Vec<Result<T, (usize, Fault)>>,
        mut keep: impl FnMut(T),
    ) -> Result<(), Error> {
        self.faults.clear();
        results.into_iter().for_each(|result| result.map_or_else(|fault| self.faults.push(fault), &mut keep));
        self.faults.first().map_or(Ok(()), |&(face, fault)| Err(fault.of_face(model, face)))
    }
}

pub struct Job<'a> {
    pub model: &'a Model,
    pub topology: &'a Topology<'a>,
    pub gauge: Gauge<'a>,
    /// Whether the faces have neighbours that are meshed elsewhere. Such a job uses no threads.
    pub is_alone: bool,
    pub plans: Vec<Plan>,
    /// The sides of each panel, and of each edge.
    pub around: Groups,
    pub along: Groups,
    /// Roughly how many there will be.
    pub triangles: f64,
    /// The most that there may be.
    pub limit: u64,
}

impl<'a> Job<'a> {
    /// Plans a job, and refuses it if it would come to more than `limit` triangles with the `others`.
    pub fn new(
        (model, topology): (&'a Model, &'a Topology<'a>),
        (gauge, is_alone): (Gauge<'a>, bool),
        (others, limit): (f64, u64),
        scratch: &mut Scratch,
    ) -> Result<Self, Error> {
        let (panels, sides) = (&topology.panels, &topology.sides);
        for panel in panels.iter().filter(|_| gauge.lattice.is_none()) {
            // Fourth powers of lengths must stay in range.
            let fault = match panel.size {
                _ if gauge.view.is_none() && gauge.distance < 256. * panel.resolution => Fault::TooFine,
                1e-60..=1e60 => continue,
                _ => Fault::NotFinite,
            };
            return Err(fault.of_face(model, panel.face));
        }
        let nodes = panels.iter().map(|panel| (panel.ticks.0[0].len() * panel.ticks.0[1].len()) as f64).sum();
        let least = if is_alone { usize::MAX } else { work::least(panels.len(), nodes) };
        let plans = work::map(panels, least, &mut scratch.survey, |survey, panel| {
            Plan::new(panel, &model.faces[panel.face], &gauge, survey)
        });
        let mut job = Self {
            model,
            topology,
            gauge,
            is_alone,
            triangles: plans.iter().map(Plan::triangles).sum(),
            limit,
            plans,
            around: Groups::new(panels.len(), sides.iter().map(|side| side.panel)),
            along: Groups::new(sides.len(), sides.iter().map(|side| side.edge)),
        };
        check_size(job.triangles + others, limit)?;
        // Even a plane needs many triangles if its edges are curved. They are counted only if it could matter.
        let most =
            |size: f64| 8. * (size / gauge.distance).sqrt() + 8. * size / gauge.length + 16. / gauge.angle;
        let most = sides.iter().map(|side| most(panels[side.panel].size)).sum::<f64>();
        if gauge.lattice.is_none() && (gauge.view.is_some() || job.triangles + others + most > limit as f64) {
            job.triangles = job.triangles.max(Edges::count(&job, &mut scratch.cutter));
        }
        check_size(job.triangles + others, limit).map(|()| job)
    }

    /// The number of segments on each piece of a trim curve, under a lattice.
    pub fn segments_per_piece(&self) -> usize {
        if let Some(Lattice::PerPiece(segments)) = self.gauge.lattice { segments } else { 8 }
    }

    /// Whether a side may be cut for the sake of a panel.
    pub fn can_cut(&self, side: usize) -> bool {
        let side = &self.topology.sides[side];
        let is_given = self.is_alone || self.gauge.lattice.is_some() && self.gauge.angle.is_infinite();
        !(side.is_pole || is_given && side.path.border().is_some())
    }

    /// How many of so many jobs, which share the work, repay a hand-over to another thread.
    pub fn least(&self, jobs: usize) -> usize {
        if self.is_alone { usize::MAX } else { work::least(jobs, self.work()) }
    }

    fn work(&self) -> f64 {
        self.triangles + PANEL_WORK * self.plans.len() as f64
    }

    pub fn run(
        &self,
        scratch: &mut Scratch,
        report: &(dyn Fn(f64) + Sync),
    ) -> Result<(Edges, Vec<Filling>), Error> {
        let (count, progress) = (self.plans.len(), Progress::new(report, 1.25 * self.work()));
        let mut edges =
            Edges::new(self, self.least(self.topology.sides.len()).saturating_mul(4), &mut scratch.cutter)?;

        let mut pending = self.untangle(&mut edges, Vec::from_iter(0..count));

        let mut fillings = Vec::from_iter((0..count).map(|_| Filling::default()));
        let mut banned = vec![Vec::new(); count];
        // A panel whose requests have been refused must do without.
        let mut may_ask = vec![true; count];
        for round in 0..=REFILLS {
            let filled = work::map(&pending, self.least(count), &mut scratch.filler, |filler, &panel| {
                let filling =
                    filler.fill(self, &edges, panel, &banned[panel], may_ask[panel] && round < REFILLS);
                if round == 0 && count > 1 {
                    progress.advance((self.plans[panel].triangles() + PANEL_WORK) as usize);
                }
                filling
                    .map(|filling| (panel, filling))
                    .map_err(|fault| (self.topology.panels[panel].face, fault))
            });
            scratch.sift(self.model, filled, |(panel, filling)| fillings[panel] = filling)?;
            if round == REFILLS {
                break;
            }
            let mut requests =
                Vec::from_iter(pending.iter().flat_map(|&panel| fillings[panel].requests.iter().copied()));
            let asked =
                Vec::from_iter(pending.iter().copied().filter(|&panel| !fillings[panel].requests.is_empty()));
            let doubled = self.doubled(&edges, &fillings, &mut requests);
            pending = self.grant(&mut edges, requests);
            // Any new vertex may lie beyond another loop's chord.
            pending = self.untangle(&mut edges, pending);
            // New cuts renumber the points that were banned.
            pending.iter().for_each(|&panel| banned[panel].clear());
            let recut = pending.len();
            for (ends, panel) in doubled {
                if pending[..recut].binary_search(&panel).is_err() {
                    banned[panel].push(ends);
                    banned[panel].sort_unstable();
                    pending.push(panel);
                }
            }
            asked.iter().for_each(|panel| {
                may_ask[*panel] = pending[..recut].binary_search(panel).is_ok() && round + 4 < REFILLS
            });
            pending.extend(asked);
            pending.sort_unstable();
            pending.dedup();
            if pending.is_empty() {
                break;
            }
        }
        scratch.sift(self.model, self.trimmed_away(&fillings), |()| {})?;
        Ok((edges, fillings))
    }

    /// A fault for each face that has nothing left of any of its panels.
    fn trimmed_away(&self, fillings: &[Filling]) -> Vec<Result<(), (usize, Fault)>> {
        let (faces, mut rest) = (self.topology.panels.chunk_by(|a, b| a.face == b.face), fillings);
        let gone = faces.filter(|panels| {
            let own = rest.split_off(..panels.len()).unwrap_or_default();
            own.iter().all(|filling| filling.is_trimmed_away)
        });
        gone.map(|panels| Err((panels[0].face, Fault::TrimmedAway))).collect()
    }

    /// Cuts edges until the loops of some panels do not cross. Adds the panels beside those edges to them, in order.
    fn untangle(&self, edges: &mut Edges, mut panels: Vec<usize>) -> Vec<usize> {
        let mut pending = panels.clone();
        for round in 0..UNTANGLINGS {
            pending.retain(|&panel| !self.topology.panels[panel].is_rectangle);
            if pending.is_empty() {
                break;
            }
            let requests = work::map(pending, self.least(self.plans.len()), &mut (), |(), panel| {
                untangle(self.topology, edges, self.around.of(panel), round)
            });
            pending = self.grant(edges, requests.concat());
            panels.extend(&pending);
        }
        panels.sort();
        panels.dedup();
        panels
    }

    /// Grants what it may of some requests, and lists the panels whose edges have changed, in order.
    fn grant(&self, edges: &mut Edges, mut requests: Vec<Request>) -> Vec<usize> {
        requests.retain(|&(Request::Cut { side, .. } | Request::Drop { side, .. })| {
            !self.topology.sides[side].is_pole && (!self.is_alone || self.can_cut(side))
        });
        if requests.is_empty() {
            return Vec::new();
        }
        let sides = edges.grant(self.topology, &requests).into_iter().flat_map(|edge| self.along.of(edge));
        let mut panels = Vec::from_iter(sides.map(|&side| self.topology.sides[side as usize].panel));
        panels.sort_unstable();
        panels.dedup();
        panels
    }

    /// Finds the pairs of points that are joined twice, as by both caps of a thin lens, which would pinch the mesh.
    ///
    /// Lists those that a panel must give up. Where two edges of the model join them, it requests cuts.
    fn doubled(
        &self,
        edges: &Edges,
        fillings: &[Filling],
        requests: &mut Vec<Request>,
    ) -> Vec<([Shared; 2], usize)> {
        let sides = self.topology.sides.iter().enumerate();
        let uncut =
            sides.filter(|&(index, side)| side.edge == index && !side.is_pole && edges.len(index) == 0);
        let mut joins = Vec::from_iter(uncut.map(|(index, side)| {
            let [a, b] = side.corners.map(|corner| Shared::Corner(corner as u32));
            ([a.min(b), a.max(b)], false, index)
        }));
        for (panel, filling) in fillings.iter().enumerate() {
            joins.extend(filling.diagonals.iter().map(|&ends| (ends, true, panel)));
        }
        work::sort(&mut joins, Ord::cmp);
        let mut given_up = Vec::new();
        for joins in joins.chunk_by(|a, b| a.0 == b.0).filter(|joins| joins.len() > 1) {
            let (sides, diagonals) = joins.split_at(joins.partition_point(|join| !join.1));
            if sides.len() > 1 && self.gauge.lattice.is_none() {
                requests.extend(sides.iter().map(|join| Request::Cut { side: join.2, t: 0.5 }));
            }
            given_up.extend(diagonals[usize::from(sides.is_empty())..].iter().map(|join| (join.0, join.2)));
        }
        given_up
    }
}

/// Refuses a job that is too large. After this, no count overflows.
pub fn check_size(triangles: f64, limit: u64) -> Result<(), Error> {
    match triangles {
        _ if triangles > limit as f64 => Err(Error::TooManyTriangles { needed: triangles as u128, limit }),
        ..=4e9 => Ok(()),
        _ => Err(Error::TooManyVertices),
    }
}
