//! Reading the search space: which genes and settings evolve, and within which bounds.

use crate::error::{At, Error, Result};
use crate::input::{Given, InputFile, Names, Value, choose, listing, position, same_name};
use crate::policy::{Gene, Policy, Role, Side, Team};
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::file::ExperimentFile;
use crate::world::{Key, Settings, Spec};

/// A gene or a setting of one evolving side.
type Trait = (Side, &'static str);

struct Bounds {
    of: Trait,
    ends: [f64; 2],
    /// Where the experiment gives them.
    place: String,
}

pub struct SpaceReader<'a> {
    input: &'a InputFile<'a>,
    file: &'a ExperimentFile,
    /// Each set of settings that is played.
    sets: &'a [Settings],
    /// That of each side that evolves.
    starts: Vec<Policy>,
    free: Option<Vec<Trait>>,
    bounds: Vec<Bounds>,
}

impl<'a> SpaceReader<'a> {
    pub fn new(
        input: &'a InputFile<'a>,
        file: &'a ExperimentFile,
        sets: &'a [Settings],
        starts: Vec<Policy>,
    ) -> Result<Self> {
        let mut this = Self { input, file, sets, starts, free: None, bounds: Vec::new() };
        let find = |name: &&str| this.find(name).map(|(side, gene)| (side, gene.name));
        this.free = input.read(&file.evolve.free, |names| names.to_vec().iter().map(find).collect())?;
        let fix = "write [evolve.bounds] above lines such as `food = [1, 3]`";
        for entry in
            input.entry("evolve", "bounds").map_or(Ok(Vec::new()), |table| input.members(&table, fix))?
        {
            let bounds = input.read_entry(&entry, |value| {
                let (side, gene) = this.find(&entry.key)?;
                Ok(Bounds {
                    of: (side, gene.name),
                    ends: read_ends(value, gene)?,
                    place: input.place_of(&entry),
                })
            })?;
            // A flag comes after the file, and may spell the key another way.
            this.bounds.retain(|earlier| earlier.of != bounds.of);
            this.bounds.push(bounds);
        }
        Ok(this)
    }

    fn spec(&self) -> &'static Spec {
        self.sets[0].world().spec()
    }

    /// When both sides have a name without a prefix, it is the prey's.
    fn find(&self, name: &str) -> Result<(Side, &Gene)> {
        let spec = self.spec();
        let mut all = Vec::new();
        for start in &self.starts {
            let Role { side, species, .. } = start.role();
            all.extend(start.all_genes().map(|(gene, _)| (side, gene, Key::Gene(side, gene.name))));
            all.extend(species.body.iter().map(|setting| (side, setting, Key::Setting(setting.name))));
        }
        let names = || all.iter().map(|(_, gene, _)| gene.name);
        let key = match position(name, names()) {
            Some(place) => all[place].2,
            None if name.contains('.') || Key::all(spec).any(|key| same_name(key.name(), name)) => {
                Key::parse_among(name, spec, &Vec::from_iter(&self.starts))?
            }
            None => all[choose(name, names(), "gene or setting", &format!("in {}", spec.name))?].2,
        };
        all.iter().find(|(.., own)| *own == key).map(|&(side, gene, _)| (side, gene)).ok_or_else(|| {
            Error::input(format!(
                "`{key}` cannot evolve, since it is no gene of the {} and no setting of that side's own body; `redqueen list {}` shows \
                 those",
                listing(self.starts.iter().map(|start| start.role().side.name())).replace('`', ""), spec.name
            ))
        })
    }

    /// Gives a side its traits, with their bounds, and freezes those that do not evolve.
    pub fn apply(&self, frozen: &Given<Names>, evolving: &mut EvolvingSide) -> Result<()> {
        let role = evolving.role();
        let side = evolving.side();
        let free_key = &self.file.evolve.free;
        let bounds_of = |name| self.bounds.iter().find(|bounds| bounds.of == (side, name));
        let is_listed = |name| self.free.as_ref().map(|free| free.contains(&(side, name)));
        let is_free_setting = |name| is_listed(name).unwrap_or(bounds_of(name).is_some());
        for (place, setting) in
            role.species.body.iter().enumerate().filter(|(_, setting)| is_free_setting(setting.name))
        {
            let value = evolving
                .start
                .own_setting(place)
                .map_or_else(|| self.common_value(setting.name), Ok)
                .at(self.input.path().display())?;
            evolving.ancestor.assign_setting(setting.name, &Value::new(value))?;
        }
        let named = self.input.read(frozen, |genes| {
            genes.to_vec().iter().map(|name| evolving.start.gene_place(name)).collect::<Result<Vec<_>>>()
        })?;
        let named = named.unwrap_or_default();
        let mut values = Vec::new();
        for (place, (&gene, value)) in evolving.ancestor.traits().enumerate() {
            if named.contains(&place) && is_listed(gene.name) == Some(true) {
                self.input.refuse(
                    free_key,
                    format!("`{}` is both free and frozen; take it out of one list", gene.name),
                )?;
            }
            let is_free = is_listed(gene.name).unwrap_or(match place {
                _ if place >= evolving.start.all_genes().count() => is_free_setting(gene.name),
                _ if named.contains(&place) => false,
                // Rules were written for their base, so it stays as it is unless the experiment says otherwise.
                _ if place < role.species.genes.len() && evolving.start.rules().is_some() => {
                    evolving.stages.evolves_genes || bounds_of(gene.name).is_some()
                }
                _ => true,
            });
            if gene.is_unbounded() && bounds_of(gene.name).is_none() {
                evolving.unbounded.push(place);
            }
            let gene = gene.searched_from(value);
            let [min, max] = match bounds_of(gene.name) {
                Some(bounds) if is_free && evolving.evolves_genes() => bounds.ends,
                Some(bounds) => return Err(unused(bounds, evolving)),
                None => [gene.min, gene.max],
            };
            evolving.traits.push(Gene { min, max, ..gene });
            evolving.frozen.extend((!is_free).then_some(place));
            values.push(value.clamp(min, max));
        }
        let is_trait = |bounds: &&Bounds| evolving.traits.iter().any(|gene| gene.name == bounds.of.1);
        if let Some(bounds) = self.bounds.iter().find(|bounds| bounds.of.0 == side && !is_trait(bounds)) {
            return Err(unused(bounds, evolving));
        }
        evolving.ancestor = evolving.ancestor.clone().with_traits(&values);
        self.check_something_evolves(frozen, !named.is_empty(), evolving)?;
        self.check_ends(evolving).at(self.input.path().display())
    }

    /// The value from which a setting starts to evolve.
    fn common_value(&self, name: &str) -> Result<f64> {
        let value =
            self.sets[0].get(name).filter(|&first| self.sets.iter().all(|set| set.get(name) == Some(first)));
        value.ok_or_else(|| {
            Error::input(format!(
                "`{name}` both evolves and differs `across` the sets of settings; choose one"
            ))
        })
    }

    fn check_something_evolves(
        &self,
        frozen: &Given<Names>,
        has_frozen: bool,
        evolving: &EvolvingSide,
    ) -> Result<()> {
        let free = &self.file.evolve.free;
        let role = evolving.role();
        match evolving.ancestor.network() {
            Some(_) if evolving.evolves_genes() => Ok(()),
            Some(_) if has_frozen => self.input.refuse(frozen, "genes are frozen, but under a network no gene evolves; empty the list, or set `evolve_genes = true`"),
            Some(_) => self.input.refuse(free, "`free` is given, but under a network no gene evolves; remove it, or set `evolve_genes = true`"),
            None if evolving.frozen.len() < evolving.traits.len() => Ok(()),
            None => {
                self.input.refuse(free, format!("`free` has nothing of the {}, so nothing can evolve; name a gene", role.side))?;
                if has_frozen {
                    self.input.refuse(frozen, "every gene is frozen, so nothing can evolve; leave one out")?;
                }
                if evolving.start.rules().is_some() {
                    let why = "the start's rules have no constants, so nothing can evolve; name some of their numbers in `constants`";
                    return Err(Error::input(why).at(evolving.start.name()));
                }
                Err(Error::input(format!("the {} of {} has no genes, so nothing can evolve; set `side` to the other side", role.side, role.world)))
            }
        }
    }

    /// Refuses a bound of a setting at which the world could not be played.
    fn check_ends(&self, evolving: &EvolvingSide) -> Result<()> {
        let other = Team::from(self.spec().role(evolving.side().other()).first_preset());
        for (_, setting) in evolving.free_settings() {
            for end in [setting.min, setting.max] {
                let mut policy = evolving.ancestor.clone();
                policy.assign_setting(setting.name, &Value::new(end))?;
                let team = Team::from(policy);
                let checked = self.sets.iter().try_for_each(|set| set.with_bodies([&team, &other]).check());
                checked.at(format_args!(
                    "narrow the bounds of `settings.{}`, which reach {end}",
                    setting.name
                ))?;
            }
        }
        Ok(())
    }
}

fn unused(bounds: &Bounds, evolving: &EvolvingSide) -> Error {
    let fix = if evolving.evolves_genes() { "make it free" } else { "set `evolve_genes = true`" };
    Error::input(format!("`{}` has bounds, but does not evolve; {fix}, or remove them", bounds.of.1))
        .at(&bounds.place)
}

fn read_ends(value: &Value, gene: &Gene) -> Result<[f64; 2]> {
    let name = gene.name;
    match value.ends(name, gene.bounds())? {
        [low, high] if gene.is_whole && (low.fract() != 0.0 || high.fract() != 0.0) => Err(Error::input(
            format!("the bounds of `{name}` are {low} and {high}; it is a whole number, so give whole ones"),
        )),
        ends => Ok(ends),
    }
}
