//! The shape, colour and meaning of everything in a replay. The page, the GIF and their legends all draw these.

use maud::{Markup, html};
use plotters::style::RGBColor;
use serde::Serialize;

use super::captions::member_names;
use super::viewport::Viewport;
use crate::policy::Side;
use crate::report::render::chart::{Colour, GREEN, GREY, INK, ORANGE, SKY, css};
use crate::simd::Point;
use crate::study::Recording;
use crate::world::scene::{Agent, AgentSpec, Effect, Fate, MAX_FATES, Region, SceneSpec, Sense, Shape, Term};

/// Prey are cool and round, and predators warm and pointed. A side's states differ in lightness as well as in hue.
const STATE_COLOURS: [[Colour; 5]; 2] = [
    [SKY, RGBColor(0, 52, 110), RGBColor(142, 107, 191), RGBColor(160, 168, 176), GREEN],
    [ORANGE, RGBColor(178, 34, 0), RGBColor(128, 96, 64), INK, RGBColor(226, 208, 48)],
];
/// The members of a mixed side take these of the side's colours, in place of its states. Any more are grey.
const MEMBER_COLOURS: [[usize; COLOURED_MEMBERS]; 2] = [[0, 1, 4, 2], [0, 3, 1, 4]];
const COLOURED_MEMBERS: usize = 4;
const OTHER_MEMBERS: &str = "other members";
const GOAL_COLOUR: Colour = RGBColor(0, 114, 178);

const CIRCLE: &str = "M1 0A1 1 0 0 1-1 0A1 1 0 0 1 1 0Z";
const TRIANGLE: &str = "M2 0L-1 1.12V-1.12Z";
const SQUARE: &str = "M-1-1H1V1H-1Z";
const HEXAGON: &str = "M1 0L.5 .87H-.5L-1 0L-.5-.87H.5Z";
const LINE: &str = "M-1 0H1";
const CURVE: &str = "M-1 .4Q0-.8 1 .2";
/// For the ways to die, in the order in which a side declares them. A predator's has a square around it.
const CROSSES: [&str; MAX_FATES] =
    ["M-1-1L1 1M-1 1L1-1", "M-1 0H1M0-1V1", "M0-1V1M-.87-.5L.87 .5M-.87 .5L.87-.5"];
/// For the ways to leave alive.
const OUTLINES: [&str; MAX_FATES] = [CIRCLE, "M1.2 0L0 1.2L-1.2 0L0-1.2Z", HEXAGON];
/// For a side's senses in turn: the pixels of a dash, and of the gap after it.
const SENSE_DASHES: [Option<[f32; 2]>; 3] = [None, Some([5.0, 3.0]), Some([1.5, 2.5])];

/// The opacity of the inside of a member's agent that plays on although it counts as dead.
const DEAD_FILL: f32 = 0.15;

/// An agent is drawn at its true size, but with a radius of at least this many pixels.
const LEAST_RADIUS: f32 = 3.0;
/// The senses of a side with more agents than this would hide the scene.
const MOST_SENSING: usize = 12;

/// Every colour that a mark can have.
pub fn colours() -> impl Iterator<Item = Colour> {
    STATE_COLOURS.into_iter().flatten().chain([GREY, GOAL_COLOUR])
}

pub fn region_colour(effect: Effect) -> Colour {
    match effect {
        Effect::Encloses | Effect::Blocks => GREY,
        Effect::Hides => GREEN,
        Effect::Attracts => GOAL_COLOUR,
    }
}

/// The name and the colour of an agent's state, or of its member if its side is mixed.
pub fn look(scene_spec: &SceneSpec, agent: &Agent) -> (String, Colour) {
    let (spec, side) = (scene_spec.side(agent.side), agent.side as usize);
    match MEMBER_COLOURS[side].get(agent.member) {
        _ if !spec.is_mixed => (spec.states[agent.state].name.to_owned(), STATE_COLOURS[side][agent.state]),
        Some(&place) => (member_names(spec).swap_remove(agent.member), STATE_COLOURS[side][place]),
        None => (OTHER_MEMBERS.to_owned(), GREY),
    }
}

/// The place of an agent's mark among its side's [states](SideMarks::states).
pub fn body_mark(scene_spec: &SceneSpec, agent: &Agent) -> usize {
    match scene_spec.side(agent.side) {
        AgentSpec { is_mixed: false, .. } => agent.state,
        spec if spec.dead_state == Some(agent.state) => {
            spec.members.len().min(COLOURED_MEMBERS + 1) + agent.member.min(COLOURED_MEMBERS)
        }
        _ => agent.member.min(COLOURED_MEMBERS),
    }
}

/// Whether a side's senses are drawn unless the reader chooses otherwise.
pub fn shows_senses(recordings: &[Recording], side: Side) -> bool {
    recordings[0].frames[0].count(side) <= MOST_SENSING
}

/// One kind of thing in a picture. `painter.js` reads it as JSON.
#[derive(Clone, Default, Serialize)]
pub struct Mark {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub meaning: String,
    /// SVG path data, with a radius of about 1 around the origin, and facing along x.
    pub path: String,
    /// The radius in the world's lengths.
    pub radius: f32,
    /// The least radius in pixels.
    pub least: f32,
    pub colour: String,
    /// The opacity of the inside.
    pub fill: f32,
    /// The opacity of the outline, which is one pixel wide.
    pub stroke: f32,
    pub dashes: Option<[f32; 2]>,
}

impl Mark {
    fn outline(name: &str, meaning: &str, path: &str, colour: Colour) -> Self {
        let [name, meaning, path] = [name, meaning, path].map(str::to_owned);
        Self { name, meaning, path, colour: css(colour), stroke: 1.0, ..Self::default() }
    }

    fn filled(self) -> Self {
        Self { fill: 1.0, stroke: 0.0, ..self }
    }

    /// With this `share` of its opacity.
    pub fn faded(&self, share: f32) -> Self {
        Self { fill: self.fill * share, stroke: self.stroke * share, ..self.clone() }
    }

    /// At `centre`, turned by `bearing` radians, with a radius of `pixels`.
    pub fn svg(&self, centre: Point, bearing: f32, pixels: f32) -> Markup {
        let Point { x: cos, y: sin } = Point::at_radians(bearing) * pixels;
        let transform = format!("matrix({cos} {sin} {} {cos} {} {})", -sin, centre.x, centre.y);
        self.element(&self.path, Some(transform), pixels)
    }

    /// Another path in this mark's style, such as an actual trail. Its lengths are pixels.
    pub fn svg_along(&self, path: &str) -> Markup {
        self.element(path, None, 1.0)
    }

    fn element(&self, path: &str, transform: Option<String>, scale: f32) -> Markup {
        let (is_filled, is_stroked) = (self.fill > 0.0, self.stroke > 0.0);
        html! {
            path d=(path) transform=[transform]
                fill=(if is_filled { &self.colour } else { "none" })
                fill-opacity=[is_filled.then_some(self.fill)]
                stroke=[is_stroked.then_some(&self.colour)]
                stroke-opacity=[is_stroked.then_some(self.stroke)]
                stroke-width=[is_stroked.then_some(1.0 / scale)]
                stroke-dasharray=[self.dashes.map(|[dash, gap]| format!("{} {}", dash / scale, gap / scale))] {}
        }
    }
}

/// All the marks of a world.
#[derive(Serialize)]
pub struct Marks {
    /// The prey's, and then the predators'.
    pub sides: [SideMarks; 2],
    pub food: Mark,
    pub regions: Vec<RegionMarks>,
    /// It is only in the legend.
    #[serde(skip)]
    pub fading: Mark,
}

impl Marks {
    pub fn of(recordings: &[Recording], viewport: &Viewport) -> Self {
        let scene_spec = &recordings[0].scene_spec;
        let food = Mark::outline("food", "an item for the prey to take", SQUARE, GREEN).filled();
        let fades = format!("is older: marks fade away over {} steps", viewport.mark_steps());
        Self {
            sides: Side::BOTH.map(|side| SideMarks::of(side, scene_spec.side(side))),
            fading: Mark {
                least: LEAST_RADIUS + 1.0,
                ..Mark::outline("a pale mark", &fades, CROSSES[0], GREY).faded(0.4)
            },
            food: Mark { least: 2.0, ..food },
            regions: scene_spec.regions.iter().map(|region| RegionMarks::of(region, viewport)).collect(),
        }
    }
}

/// The states, senses and fates are in the order of the side's [`AgentSpec`].
#[derive(Serialize)]
pub struct SideMarks {
    /// Whether an agent's trail, target line and fate take the colour of its state, which is then its member's.
    #[serde(rename = "isMixed")]
    pub is_mixed: bool,
    /// For a mixed side, its members, and then each of them in any dead state.
    pub states: Vec<Mark>,
    pub leader: Option<Mark>,
    pub senses: Vec<Mark>,
    pub trail: Mark,
    pub target: Mark,
    pub fates: Vec<Mark>,
}

impl SideMarks {
    /// A trail, a target line or a fate, as it is drawn for an `agent`.
    pub fn for_agent(&self, mark: &Mark, scene_spec: &SceneSpec, agent: &Agent) -> Mark {
        let owner = if self.is_mixed { &self.states[body_mark(scene_spec, agent)] } else { mark };
        Mark { colour: owner.colour.clone(), ..mark.clone() }
    }

    fn of(side: Side, spec: &AgentSpec) -> Self {
        let colours = STATE_COLOURS[side as usize];
        let mark = |name: &str, meaning: &str, path: &str, colour| {
            Mark::outline(&format!("{side}: {name}"), meaning, path, colour)
        };
        // What the members share has no member's colour in the legend.
        let [light, dark] = if spec.is_mixed { [GREY; 2] } else { [colours[0], colours[1]] };
        let own = |meaning: &str| {
            format!("{meaning}{}", if spec.is_mixed { ", in its member's colour" } else { "" })
        };
        let sized =
            |times: f32, mark| Mark { radius: times * spec.radius, least: times * LEAST_RADIUS, ..mark };
        let body = side.arrange(CIRCLE, TRIANGLE).0;
        let state =
            |(term, colour): (&Term, _)| sized(1.0, mark(term.name, term.meaning, body, colour).filled());
        let sense = |(&(term, sense), dashes): (&(Term, Sense), Option<_>)| {
            let mark = mark(term.name, term.meaning, &sector(sense.degrees), light);
            let stroke = if dashes.is_none() { 0.35 } else { 0.55 };
            Mark { radius: sense.range, fill: 0.07, stroke, dashes, ..mark }
        };
        let (mut crosses, mut outlines) = (CROSSES.into_iter(), OUTLINES.into_iter());
        let fate = |&(fate, meaning): &(Fate, &str)| {
            let shapes = if matches!(fate, Fate::Left(_)) { &mut outlines } else { &mut crosses };
            let path = shapes.next().expect("a side has at most MAX_FATES fates").to_owned()
                + side.arrange("", SQUARE).0;
            let name = spec.fate_name(fate);
            Mark { least: LEAST_RADIUS + 1.0, ..mark(&name, &own(meaning), &path, dark) }
        };
        let mut states = Vec::from_iter(spec.states.iter().zip(colours).map(state));
        if spec.is_mixed {
            let palette = MEMBER_COLOURS[side as usize].map(|place| colours[place]);
            let others = (spec.members.len() > COLOURED_MEMBERS).then(|| (OTHER_MEMBERS.to_owned(), GREY));
            let members = Vec::from_iter(member_names(spec).into_iter().zip(palette).chain(others));
            let living =
                members.iter().map(|(name, colour)| sized(1.0, mark(name, "", body, *colour).filled()));
            let dead = spec.dead_state.into_iter().flat_map(|state| {
                let term = spec.states[state];
                members.iter().map(move |(name, colour)| {
                    let ring = mark(&format!("{name}, {}", term.name), term.meaning, body, *colour);
                    sized(1.0, Mark { fill: DEAD_FILL, ..ring })
                })
            });
            states = living.chain(dead).collect();
        }
        let target = format!("the {} that it is going for", side.other());
        Self {
            is_mixed: spec.is_mixed,
            states,
            leader: spec.leader.map(|term| sized(2.4, mark(term.name, term.meaning, HEXAGON, INK))),
            senses: spec.senses.iter().zip(SENSE_DASHES).map(sense).collect(),
            trail: Mark { stroke: 0.5, ..mark("trail", &own("where it has just been"), CURVE, light) },
            target: Mark { stroke: 0.8, ..mark("target", &own(&target), LINE, dark) },
            fates: spec.fates.iter().map(fate).collect(),
        }
    }
}

/// The part of a circle that is `degrees` wide, around the x axis.
fn sector(degrees: f32) -> String {
    if degrees >= 360.0 {
        return CIRCLE.to_owned();
    }
    let Point { x, y } = Point::at_radians(degrees.to_radians() / 2.0);
    format!("M0 0L{x} {}A1 1 0 0 1 1 0A1 1 0 0 1 {x} {y}Z", -y)
}

#[derive(Serialize)]
pub struct RegionMarks {
    /// Already [fitted](Viewport::fit).
    pub centre: [f32; 3],
    pub top: Mark,
    pub side: Mark,
}

impl RegionMarks {
    fn of(region: &Region, viewport: &Viewport) -> Self {
        let colour = region_colour(region.effect);
        let fill = match region.effect {
            Effect::Encloses => 0.0,
            Effect::Blocks => 0.7,
            Effect::Hides => 0.1,
            Effect::Attracts => 0.15,
        };
        let [low, high] = region.shape.extent().map(|corner| viewport.fit(corner));
        let (size, Term { name, meaning }) = (high - low, region.term);
        let radius = size.x / 2.0;
        let mark =
            |path: &str| Mark { radius, fill, stroke: 0.6, ..Mark::outline(name, meaning, path, colour) };
        let rectangle = |height: f32| mark(&format!("M-1 {0}H1V{1}H-1Z", -height / size.x, height / size.x));
        let top =
            if matches!(region.shape, Shape::Cylinder { .. }) { mark(CIRCLE) } else { rectangle(size.y) };
        Self { centre: ((low + high) / 2.0).into(), top, side: rectangle(size.z) }
    }
}
