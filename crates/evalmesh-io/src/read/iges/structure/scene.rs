//! The walk from the entities that nothing uses, through groups, solids and instances, down to faces and curves.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use super::Role;
use super::links::Links;
use crate::read::iges::fault::{Fault, Result};
use crate::read::iges::file::{Entity, File, MAX_DEPTH};
use crate::read::iges::geometry::frame::Frame;
use crate::read::iges::{shapes, style};
use crate::{Error, ErrorKind, MAX_ELEMENTS};

/// What containers pass down to the shapes in them.
#[derive(Clone)]
pub struct Setting {
    pub frame: Frame,
    pub part: usize,
    pub tint: Option<[f64; 4]>,
    pub name: Option<Rc<str>>,
}

/// One showing of a face or a curve.
pub struct Placement {
    pub entity: usize,
    pub setting: Rc<Setting>,
    pub is_reversed: bool,
}

#[derive(Default)]
pub struct Scene {
    pub placements: Vec<Placement>,
    /// Those that say they belong to another entity, though none refers to them.
    pub orphans: Vec<Placement>,
    pub unreadable: Vec<Error>,
    /// The entities that are left out on purpose, by type and by whether that is because they are hidden.
    pub ignored: BTreeMap<(u16, bool), usize>,
    pub has_names: bool,
}

/// What refers to an entity.
#[derive(Clone, Copy, Default)]
struct Users {
    any: bool,
    /// Something that it is a part of, as a surface is of a face, and not just a list.
    owner: bool,
    /// A subfigure's definition, which is shown only through its instances.
    definition: bool,
}

struct Walk {
    scene: Scene,
    users: Vec<Users>,
    parts: usize,
    /// The entities that have been reported or counted, which happens once however often they are placed.
    noted: HashSet<usize>,
}

/// The members of the model, or of one instance, that have been placed. An entity may be in several groups.
struct Scope {
    placed: HashSet<usize>,
    is_instance: bool,
}

impl Scene {
    pub fn new(file: &File<'_>) -> Result<Self, Error> {
        let links = Links::new(file);
        let mut users = vec![Users::default(); file.entities().len()];
        for parent in file.entities() {
            let is_list = matches!(parent.kind, 308 | 402) && Role::of(parent) != Role::Face;
            for child in links.children(parent.index) {
                users[child].any = true;
                users[child].owner |= !is_list;
                users[child].definition |= parent.kind == 308;
            }
        }
        let roots = Vec::from_iter(file.entities().filter(|entity| !users[entity.index].any));
        check_instances(&roots, &links, users.len())?;

        let scene =
            Self { has_names: file.entities().any(|entity| style::is_name(&entity)), ..Self::default() };
        let mut reached = vec![false; users.len()];
        let mut walk = Walk { scene, users, parts: 0, noted: HashSet::new() };
        let setting = Rc::new(Setting {
            frame: Frame::scaled([0.; 3], file.header.scale.recip()),
            part: 0,
            tint: None,
            name: None,
        });
        let mut scope = Scope { placed: HashSet::new(), is_instance: false };
        for root in roots {
            links.reach(root.index, &mut reached);
            let placed = walk.scene.placements.len();
            walk.member(root, &setting, &mut scope);
            if root.is_dependent && Role::of(root) != Role::Container {
                walk.scene.orphans.extend(walk.scene.placements.drain(placed..));
            }
        }
        // What no root leads to is in a cycle, or below one. Containers and faces are the likeliest to be in it.
        let mut rest = Vec::from_iter(file.entities().filter(|entity| !reached[entity.index]));
        rest.sort_by_key(|&entity| {
            (Role::of(entity) != Role::Container, !matches!(entity.kind, 143 | 144 | 510))
        });
        for entity in rest {
            if !reached[entity.index] && links.children(entity.index).next().is_some() {
                links.reach(entity.index, &mut reached);
                walk.report(
                    entity,
                    &Fault::invalid("it is in a cycle of pointers, or only a cycle leads to it"),
                );
            }
        }
        Ok(walk.scene)
    }
}

/// Counts the placements before any is made, as a few instances of instances can stand for billions.
fn check_instances(roots: &[Entity<'_>], links: &Links, entities: usize) -> Result<(), Error> {
    fn count(entity: Entity<'_>, links: &Links, counts: &mut [usize], depth: u8) -> usize {
        if counts[entity.index] == 0 {
            // A cycle finds this, and is reported by the walk.
            counts[entity.index] = 1;
            if depth < MAX_DEPTH && (entity.kind == 308 || Role::of(entity) == Role::Container) {
                let children = links.children(entity.index).map(|child| entity.file.entity(child));
                let total = children
                    .map(|child| count(child, links, counts, depth + 1))
                    .fold(1, usize::saturating_add);
                counts[entity.index] = total;
            }
        }
        counts[entity.index]
    }
    let (mut counts, mut total) = (vec![0; entities], 0usize);
    for &root in roots.iter().filter(|&&root| Role::of(root) == Role::Container) {
        total = total.saturating_add(count(root, links, &mut counts, 0));
        if total > MAX_ELEMENTS {
            let cause = format!("the instances come to more than the limit of {MAX_ELEMENTS} shapes");
            return Err(Fault::new(ErrorKind::TooLarge, cause).spoiling(root));
        }
    }
    Ok(())
}

impl Walk {
    fn report(&mut self, entity: Entity<'_>, fault: &Fault) {
        if self.noted.insert(entity.index) {
            self.scene.unreadable.push(fault.spoiling(entity));
        }
    }

    fn ignore(&mut self, entity: Entity<'_>, is_hidden: bool) {
        if self.noted.insert(entity.index) {
            *self.scene.ignored.entry((entity.kind, is_hidden)).or_default() += 1;
        }
    }

    /// Places an entity that stands alone, or in a group or a definition, unless it is not to be shown there.
    fn member(&mut self, entity: Entity<'_>, setting: &Rc<Setting>, scope: &mut Scope) {
        let (role, users) = (Role::of(entity), self.users[entity.index]);
        let is_elsewhere = users.owner || (users.definition && !scope.is_instance);
        if role == Role::Support || is_elsewhere {
            return;
        }
        // A group has no visibility of its own, and a definition's parts take that of the instance.
        let is_group = entity.kind == 402 && role == Role::Container;
        if role == Role::Shapeless || (entity.is_auxiliary && !is_group) {
            self.ignore(entity, false);
        } else if entity.is_blanked && !is_group && !(users.definition && entity.is_dependent) {
            self.ignore(entity, true);
        } else if !users.any || scope.placed.insert(entity.index) {
            self.place(entity, setting, false, scope);
        }
    }

    fn place(&mut self, entity: Entity<'_>, setting: &Rc<Setting>, is_reversed: bool, scope: &mut Scope) {
        if Role::of(entity) != Role::Container {
            self.scene.placements.push(Placement {
                entity: entity.index,
                setting: setting.clone(),
                is_reversed,
            });
        } else if !self.noted.contains(&entity.index)
            && let Err(fault) = self.open(entity, setting, true, scope)
        {
            self.report(entity, &fault);
        }
    }

    /// Places what a container holds.
    fn open(&mut self, entity: Entity<'_>, outer: &Setting, is_part: bool, scope: &mut Scope) -> Result<()> {
        self.parts += usize::from(is_part);
        let name = self.scene.has_names.then(|| style::name(entity)).flatten().map(Rc::from);
        let mut setting = Setting {
            frame: outer.frame.after(&shapes::frame(entity)?),
            part: if is_part { self.parts } else { outer.part },
            tint: style::tint(entity).or(outer.tint),
            name: name.clone().or_else(|| outer.name.clone()),
        };
        entity.read(|p| {
            match entity.kind {
                184 => {
                    for item in p.entities()? {
                        let frame = p.optional_entity()?.map_or(Ok(Frame::IDENTITY), shapes::transform)?;
                        let setting = Setting { frame: setting.frame.after(&frame), ..setting.clone() };
                        self.place(item, &Rc::new(setting), false, scope);
                    }
                }
                186 => {
                    self.open(p.entity()?, &setting, false, scope)?;
                    p.optional(1.)?;
                    for _ in 0..p.optional(0.)? as usize {
                        self.open(p.entity()?, &setting, false, scope)?;
                        p.real()?;
                    }
                }
                402 => {
                    let setting = Rc::new(setting);
                    p.entities()?.into_iter().for_each(|member| self.member(member, &setting, scope));
                }
                408 => {
                    let (definition, origin) =
                        (p.entity()?, [p.optional(0.)?, p.optional(0.)?, p.optional(0.)?]);
                    let scale = Some(p.optional(1.)?).filter(|&scale| scale != 0.).unwrap_or(1.);
                    let (_, title, members) = definition
                        .read_as(308, "a subfigure", |p| Ok((p.real()?, p.text()?, p.entities()?)))?;
                    setting.frame =
                        setting.frame.after(&Frame::scaled(origin, scale)).after(&shapes::frame(definition)?);
                    setting.tint = style::tint(entity).or_else(|| style::tint(definition)).or(outer.tint);
                    setting.name = name.or(title.map(Rc::from)).or(setting.name);
                    let (setting, mut scope) =
                        (Rc::new(setting), Scope { placed: HashSet::new(), is_instance: true });
                    members.into_iter().for_each(|member| self.member(member, &setting, &mut scope));
                }
                430 => self.place(p.entity()?, &Rc::new(setting), false, scope),
                514 => {
                    let setting = Rc::new(setting);
                    for _ in 0..p.count(2)? {
                        let (face, agrees) = (p.entity()?, p.optional(1.)? != 0.);
                        self.place(face, &setting, !agrees, scope);
                    }
                }
                _ => return Err(entity.is_not("a shell")),
            }
            Ok(())
        })
    }
}
