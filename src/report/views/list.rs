//! The tables of `list`.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::policy::{Gene, NetworkOption, OPTIONS, OptionKind, Preset, Role, Side, Signal};
use crate::report::render::document::Document;
use crate::report::render::presentation::Presentable;
use crate::report::render::table::{Field, Table, row};
use crate::world::{Kind, Metric, Setting, Spec, as_typed};

/// Every world, a line each.
#[derive(Serialize)]
pub struct Index {
    worlds: Vec<Catalogue>,
}

impl Index {
    pub fn new(specs: impl Iterator<Item = &'static Spec>) -> Self {
        Self { worlds: specs.map(Catalogue::new).collect() }
    }
}

impl Presentable for Index {
    const NAME: &str = "worlds";

    fn document(&self) -> Document {
        Document::default()
            .table(self.tidy().ending_in_prose())
            .paragraph("`redqueen list WORLD` shows a world's settings, genes, policies and metrics.")
    }

    fn tidy(&self) -> Table {
        Table::new(["world", "about"], self.worlds.iter().map(|world| row![world.name, world.about]))
    }
}

/// All that one world declares.
#[derive(Serialize)]
pub struct Catalogue {
    name: &'static str,
    about: &'static str,
    results_version: u32,
    settings: Vec<Item>,
    prey: SideCatalogue,
    predator: SideCatalogue,
    metrics: Vec<Item>,
}

#[derive(Serialize)]
struct SideCatalogue {
    fitness: &'static str,
    /// Of one agent in a mixed team.
    outcome: Option<Item>,
    genes: Vec<Item>,
    /// The settings that can evolve with it.
    body: Vec<Item>,
    policies: Vec<Item>,
    champions: Vec<Item>,
    /// Of the neural controller.
    observations: Vec<Item>,
    actions: Vec<Item>,
    network_options: Vec<Item>,
}

/// A setting, gene, policy or metric. Each fills the fields that apply to it.
#[derive(Default, Serialize)]
struct Item {
    name: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    follows: Option<Following>,
    /// The ends of the range over which an audit moves a setting.
    #[serde(skip_serializing_if = "Option::is_none")]
    plausible: Option<[Value; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<f64>,
    /// A setting's kind or choices, a gene's scale, a policy's senses and changed genes, or a metric's unit.
    detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<&'static str>,
    about: &'static str,
}

/// The choice on which a setting's default depends, and the default for each of its words.
#[derive(Serialize)]
struct Following {
    setting: &'static str,
    defaults: Map<String, Value>,
}

impl Following {
    fn of(setting: &Setting, all: &[Setting]) -> Option<Self> {
        let defaults = setting.defaults_by_word(all)?.into_iter();
        Some(Self {
            setting: setting.follows?.leader,
            defaults: defaults.map(|(word, default)| (word.to_owned(), setting.show(default))).collect(),
        })
    }

    fn sentence(&self) -> String {
        let defaults: Vec<_> =
            self.defaults.iter().map(|(word, default)| format!("{word} {default}")).collect();
        format!(". Its default follows `{}`: {}", self.setting, defaults.join(", "))
    }
}

impl Item {
    fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about, ..Self::default() }
    }

    fn setting(setting: &Setting, all: &[Setting]) -> Self {
        let (detail, bounds) = match setting.kind {
            Kind::Whole { min, max } => ("whole".to_owned(), Some((min.into(), max.into()))),
            Kind::Real { min, max } => ("real".to_owned(), Some((min, max))),
            Kind::Switch => ("true, false".to_owned(), None),
            Kind::Choice(choices) => (choices.join(", "), None),
        };
        let (default, (min, max)) = (Some(setting.show(setting.default)), bounds.unzip());
        let (follows, origin) = (Following::of(setting, all), Some(setting.origin.name()));
        let plausible = setting.plausible.map(|ends| ends.map(|end| setting.show(end)));
        Self {
            name: setting.name,
            default,
            follows,
            plausible,
            min,
            max,
            detail,
            origin,
            about: setting.about,
        }
    }

    fn gene(&Gene { name, about, origin, default, min, max, knee, is_whole }: &Gene) -> Self {
        let (default, origin) = (Some(default.into()), Some(origin.name()));
        let detail = knee.map_or("linear", |_| "log").to_owned() + if is_whole { ", rounded" } else { "" };
        Self {
            name,
            default,
            follows: None,
            plausible: None,
            min: Some(min),
            max: Some(max),
            detail,
            origin,
            about,
        }
    }

    fn preset(&Preset { name, about, origin, senses, changes }: &Preset) -> Self {
        let senses = (!senses.is_empty()).then(|| format!("senses {senses}"));
        let parts = senses.into_iter().chain(changes.iter().map(|(gene, value)| format!("{gene} {value}")));
        let detail = parts.collect::<Vec<_>>().join(", ");
        Self { detail, origin: Some(origin.name()), ..Self::new(name, about) }
    }

    /// The options that this role's network can have.
    fn network_options(role: Role) -> Vec<Self> {
        let item = |option: &NetworkOption| {
            let (detail, bounds) = match option.kind {
                OptionKind::Switch => ("true, false", None),
                OptionKind::Count { most } => ("whole", Some((0.0, most as f64))),
            };
            let (min, max) = bounds.unzip();
            let default = Some(option.show(option.default));
            Self { default, min, max, detail: detail.to_owned(), ..Self::new(option.name, option.about) }
        };
        let has_network = role.species.network_spec.is_some();
        OPTIONS.iter().filter(|option| has_network && option.is_for(role)).map(item).collect()
    }

    fn metric(metric: &Metric) -> Self {
        Self { detail: metric.unit.to_owned(), ..Self::new(metric.name, metric.about) }
    }

    /// Its default, min, max, detail, origin and description.
    fn fields(&self) -> Vec<Field> {
        let default = self.default.as_ref().map(|default| match default {
            Value::String(word) => Field::from(word),
            other => other.as_f64().map_or_else(|| Field::Number(other.to_string()), Field::from),
        });
        let plausible = self
            .plausible
            .iter()
            .map(|[low, high]| format!(". Plausible from {} to {}", as_typed(low), as_typed(high)));
        let about = self.about.to_owned()
            + &String::from_iter(self.follows.iter().map(Following::sentence).chain(plausible));
        row![default, self.min, self.max, &self.detail, self.origin, &about]
    }
}

impl Catalogue {
    pub fn new(spec: &'static Spec) -> Self {
        let signals =
            |list: &[Signal]| list.iter().map(|it| Item::new(it.name, it.about)).collect::<Vec<_>>();
        let [prey, predator] = Side::BOTH.map(|side| (spec.role(side), spec.agents[side as usize])).map(
            |(role @ Role { species, .. }, agents)| SideCatalogue {
                outcome: agents.map(|agents| Item::metric(&agents.outcome)),
                fitness: species.fitness,
                genes: species.genes.iter().map(Item::gene).collect(),
                body: species.body.iter().map(|it| Item::new(it.name, it.about)).collect(),
                policies: species.presets.iter().map(Item::preset).collect(),
                champions: species.champions.iter().map(|it| Item::new(it.name, it.about)).collect(),
                observations: signals(species.network_spec.map_or(&[], |network| network.observations)),
                actions: signals(species.network_spec.map_or(&[], |network| network.actions)),
                network_options: Item::network_options(role),
            },
        );
        Self {
            name: spec.name,
            about: spec.about,
            results_version: spec.results_version,
            settings: spec.settings.iter().map(|setting| Item::setting(setting, spec.settings)).collect(),
            prey,
            predator,
            metrics: spec.metrics.iter().map(Item::metric).collect(),
        }
    }

    fn sections(&self) -> Vec<Section<'_>> {
        let ranged = |detail| ["default", "min", "max", detail, "origin", "about"];
        let mut sections =
            vec![Section { side: None, kind: "setting", headings: ranged("values"), items: &self.settings }];
        for (side, lists) in Side::BOTH.map(Some).into_iter().zip([&self.prey, &self.predator]) {
            sections.push(Section { side, kind: "gene", headings: ranged("scale"), items: &lists.genes });
            let headings = ["", "", "", "sets", "origin", "about"];
            sections.push(Section { side, kind: "policy", headings, items: &lists.policies });
            let described = [
                ("champion", &lists.champions[..]),
                ("body setting", &lists.body),
                ("outcome", lists.outcome.as_slice()),
                ("observation", &lists.observations),
                ("action", &lists.actions),
            ];
            for (kind, items) in described {
                let headings = ["", "", "", "", "", "about"];
                sections.extend((!items.is_empty()).then_some(Section { side, kind, headings, items }));
            }
            let items = &lists.network_options;
            let headings = ["default", "min", "max", "values", "", "about"];
            sections.extend((!items.is_empty()).then_some(Section {
                side,
                kind: "network option",
                headings,
                items,
            }));
        }
        let headings = ["", "", "", "unit", "", "about"];
        sections.push(Section { side: None, kind: "metric", headings, items: &self.metrics });
        sections
    }
}

/// One list of a catalogue.
struct Section<'a> {
    side: Option<Side>,
    kind: &'static str,
    /// For [`Item::fields`]. An empty one leaves its column out.
    headings: [&'static str; 6],
    items: &'a [Item],
}

impl Presentable for Catalogue {
    const NAME: &str = "list";

    fn document(&self) -> Document {
        let mut document = Document::default().heading(format!("{}: {}", self.name, self.about));
        for Section { side, kind, headings, items } in self.sections() {
            let title = side.map_or_else(|| kind.to_owned(), |side| format!("{side} {kind}"));
            let line = |item: &Item| {
                let shown =
                    item.fields().into_iter().zip(headings).filter(|(_, heading)| !heading.is_empty());
                row![item.name, ..shown.map(|(field, _)| field)]
            };
            let header = row![title, ..headings.into_iter().filter(|heading| !heading.is_empty())];
            document = document.table(Table::new(header, items.iter().map(line)).ending_in_prose());
        }
        let (prey, predator) = (self.prey.fitness, self.predator.fitness);
        document.paragraph(format!(
            "Default fitness: `{prey}` for prey, `{predator}` for predators. A side's first policy is its default."
        ))
    }

    fn tidy(&self) -> Table {
        let rows = self.sections().into_iter().flat_map(|Section { side, kind, items, .. }| {
            items.iter().map(move |item| row![kind, side.map(Side::name), item.name, ..item.fields()])
        });
        Table::new(["kind", "side", "name", "default", "min", "max", "detail", "origin", "about"], rows)
    }
}
