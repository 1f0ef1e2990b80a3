//! The pictures of `invade`.

use ndarray::Array2;

use crate::report::render::chart::{
    Axis, Chart, Figure, GREY, HeatMap, LegendKey, Panel, Pen, Rule, Sample, Series, Style,
};
use crate::report::render::labels::{LONG_LABEL, SHORT_LABEL, distinct_labels};
use crate::report::render::table::count;
use crate::report::render::world_axes::metric_axis;
use crate::stats::Estimate;
use crate::study::invade::{Among, Answer, Invasibility, InvasionResult, Pair, Point};

impl InvasionResult {
    pub fn draw(&self) -> Figure {
        match &self.answer {
            Answer::Pair(pair) => self.curves(pair),
            Answer::Invasibility(plot @ Invasibility { base, gene, values, points, .. }) => {
                let by_resident = Vec::from_iter(plot.by_resident());
                let point = |resident: usize, mutant: usize| {
                    (resident != mutant)
                        .then(|| &by_resident[resident][mutant - usize::from(mutant > resident)].point)
                };
                let title = format!("{}: variants of {base}", self.heading());
                let labels = values.iter().map(f64::to_string).collect();
                self.lead_map(&title, &format!(" {gene}"), labels, points[0].point.mutants, &point)
            }
            Answer::Among(among @ Among { policies, pairs, .. }) => {
                let labels =
                    distinct_labels(&Vec::from_iter(policies.iter().map(String::as_str)), SHORT_LABEL);
                let point = |resident, mutant| Some(&among.pair(resident, mutant)?.pair.points[0]);
                self.lead_map(&self.heading(), " policy", labels, pairs[0].pair.points[0].mutants, &point)
            }
        }
    }

    /// Both outcomes against the mutants' share, and beside them the lead.
    fn curves(&self, Pair { resident, mutant, points, .. }: &Pair) -> Figure {
        let curve = |pen, estimate: fn(&Point) -> &Estimate| {
            let sample =
                |point: &Point| Sample::of(point.mutants as f64 / self.agents as f64, estimate(point));
            let samples = Vec::from_iter(points.iter().map(sample));
            let dots = samples.iter().map(|&sample| Sample { band: None, ..sample }).collect();
            [Series { pen, style: Style::Line, samples }, Series { pen, style: Style::Filled, samples: dots }]
        };
        let (residents, mutants) = (Pen::preset(0, false), Pen::evolved(0));
        let x = Axis::new(format!("the mutants' share of the {} agents", self.agents), "");
        let outcomes = Chart {
            title: "an agent's own outcome".to_owned(),
            x: x.clone(),
            y: metric_axis(&(&self.outcome).into()),
            series: [curve(residents, |point| &point.resident), curve(mutants, |point| &point.mutant)]
                .concat(),
            ..Chart::default()
        };
        let lead = Chart {
            title: "mutants minus residents".to_owned(),
            x,
            y: self.lead_axis(),
            series: curve(mutants, |point| &point.lead.estimate).into(),
            rules: vec![Rule { label: "no lead".to_owned(), colour: GREY, y: 0.0, band: None }],
            ..Chart::default()
        };
        let names =
            distinct_labels(&[&format!("residents: {resident}"), &format!("mutants: {mutant}")], LONG_LABEL);
        let keys = names
            .into_iter()
            .zip([residents, mutants])
            .map(|(name, pen)| LegendKey::new(name, pen, Style::Line).banded());
        let title =
            format!("{}: mean and 95% interval over {}", self.heading(), count(self.episodes, "episode"));
        Figure::new(title, [outcomes, lead].map(Panel::Chart)).with_legend(keys)
    }

    /// The residents across and the mutants up, as a pairwise invasibility plot has them.
    fn lead_map<'a>(
        &self,
        heading: &str,
        what: &str,
        labels: Vec<String>,
        mutants: usize,
        point: &dyn Fn(usize, usize) -> Option<&'a Point>,
    ) -> Figure {
        let lead =
            |(resident, mutant)| point(resident, mutant).map_or(Some(0.0), |point| point.lead.estimate.mean);
        let values = Array2::from_shape_fn((labels.len(), labels.len()), lead);
        let reach = values.iter().flatten().fold(0.0, |most: f64, lead| most.max(lead.abs()));
        let (mutants, episodes) = (count(mutants, "mutant"), count(self.episodes, "episode"));
        Figure::from(HeatMap {
            title: format!(
                "{heading}. Mean lead of {mutants} among {}, over {episodes}; red invades",
                self.agents
            ),
            x: Axis::new(format!("residents'{what}"), ""),
            y: Axis::new(format!("mutants'{what}"), ""),
            colour: self.lead_axis(),
            columns: labels.clone(),
            rows: labels,
            values,
            scale: Some([-reach, reach]),
            is_signed: true,
            path: Vec::new(),
        })
    }

    fn lead_axis(&self) -> Axis {
        Axis::new(format!("lead in {}", self.metric), self.outcome.unit)
    }
}
