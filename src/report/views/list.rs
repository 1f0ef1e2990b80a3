//! The tables of `list`.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::policy::{BuiltInChampion, Gene, Preset, Side, Signal};
use crate::report::render::document::Document;
use crate::report::render::presentation::Presentable;
use crate::report::render::table::{Field, Table, row};
use crate::world::{Kind, Setting, Spec};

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
    genes: Vec<Item>,
    policies: Vec<Item>,
    champions: Vec<Item>,
    /// Of the neural controller.
    observations: Vec<Item>,
    actions: Vec<Item>,
}

/// A setting, gene, policy or metric. Each fills the fields that apply to it.
#[derive(Default, Serialize)]
struct Item {
    name: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    follows: Option<Following>,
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
    fn setting(setting: &Setting, all: &[Setting]) -> Self {
        let (detail, bounds) = match setting.kind {
            Kind::Whole { min, max } => ("whole".to_owned(), Some((min.into(), max.into()))),
            Kind::Real { min, max } => ("real".to_owned(), Some((min, max))),
            Kind::Switch => ("true, false".to_owned(), None),
            Kind::Choice(choices) => (choices.join(", "), None),
        };
        let (Setting { name, about, origin, .. }, (min, max)) = (setting, bounds.unzip());
        Self {
            name,
            default: Some(setting.show(setting.default)),
            follows: Following::of(setting, all),
            min,
            max,
            detail,
            origin: Some(origin.name()),
            about,
        }
    }

    fn gene(&Gene { name, about, origin, default, min, max, knee }: &Gene) -> Self {
        let detail = knee.map_or("linear", |_| "log").to_owned();
        Self {
            name,
            default: Some(default.into()),
            min: Some(min),
            max: Some(max),
            detail,
            origin: Some(origin.name()),
            about,
            ..Self::default()
        }
    }

    fn preset(&Preset { name, about, origin, senses, changes }: &Preset) -> Self {
        let senses = (!senses.is_empty()).then(|| format!("senses {senses}"));
        let parts = senses.into_iter().chain(changes.iter().map(|(gene, value)| format!("{gene} {value}")));
        Self {
            name,
            detail: parts.collect::<Vec<_>>().join(", "),
            origin: Some(origin.name()),
            about,
            ..Self::default()
        }
    }

    fn champion(&BuiltInChampion { name, about, .. }: &BuiltInChampion) -> Self {
        Self { name, about, ..Self::default() }
    }

    fn signal(&Signal { name, about }: &Signal) -> Self {
        Self { name, about, ..Self::default() }
    }

    /// Its default, min, max, detail, origin and description.
    fn fields(&self) -> Vec<Field> {
        let default = self.default.as_ref().map(|default| match default {
            Value::String(word) => Field::from(word),
            other => other.as_f64().map_or_else(|| Field::Figure(other.to_string()), Field::from),
        });
        let about =
            self.about.to_owned() + &self.follows.as_ref().map(Following::sentence).unwrap_or_default();
        row![default, self.min, self.max, &self.detail, self.origin, &about]
    }
}

impl Catalogue {
    pub fn new(spec: &'static Spec) -> Self {
        let [prey, predator] = Side::BOTH.map(|side| spec.role(side).species).map(|species| SideCatalogue {
            fitness: species.fitness,
            genes: species.genes.iter().map(Item::gene).collect(),
            policies: species.presets.iter().map(Item::preset).collect(),
            champions: species.champions.iter().map(Item::champion).collect(),
            observations: species
                .network_spec
                .iter()
                .flat_map(|network_spec| network_spec.observations)
                .map(Item::signal)
                .collect(),
            actions: species
                .network_spec
                .iter()
                .flat_map(|network_spec| network_spec.actions)
                .map(Item::signal)
                .collect(),
        });
        let metrics = spec.metrics.iter();
        Self {
            name: spec.name,
            about: spec.about,
            results_version: spec.results_version,
            settings: spec.settings.iter().map(|setting| Item::setting(setting, spec.settings)).collect(),
            prey,
            predator,
            metrics: metrics
                .map(|metric| Item {
                    name: metric.name,
                    detail: metric.unit.to_owned(),
                    about: metric.about,
                    ..Item::default()
                })
                .collect(),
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
                ("champion", &lists.champions),
                ("observation", &lists.observations),
                ("action", &lists.actions),
            ];
            for (kind, items) in described {
                let headings = ["", "", "", "", "", "about"];
                sections.extend((!items.is_empty()).then_some(Section { side, kind, headings, items }));
            }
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
    fn document(&self) -> Document {
        let mut document = Document::default().heading(format!("{}: {}", self.name, self.about));
        for Section { side, kind, headings, items } in self.sections() {
            let title = side.map_or_else(|| kind.to_owned(), |side| format!("{side} {kind}"));
            let line = |item: &Item| {
                let shown =
                    item.fields().into_iter().zip(headings).filter(|(_, heading)| !heading.is_empty());
                row![item.name].into_iter().chain(shown.map(|(field, _)| field)).collect()
            };
            let header =
                std::iter::once(&*title).chain(headings.into_iter().filter(|heading| !heading.is_empty()));
            document = document.table(Table::new(header, items.iter().map(line)).ending_in_prose());
        }
        let (prey, predator) = (self.prey.fitness, self.predator.fitness);
        document.paragraph(format!(
            "Default fitness: `{prey}` for prey, `{predator}` for predators. A side's first policy is its default."
        ))
    }

    fn tidy(&self) -> Table {
        let rows = self.sections().into_iter().flat_map(|Section { side, kind, items, .. }| {
            items
                .iter()
                .map(move |item| [row![kind, side.map(Side::name), item.name], item.fields()].concat())
        });
        Table::new(["kind", "side", "name", "default", "min", "max", "detail", "origin", "about"], rows)
    }
}
