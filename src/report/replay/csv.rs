//! A row for each agent and step.

use std::io::{self, Write};

use crate::eval::Pairing;
use crate::report::render::presentation::CONDITIONS;
use crate::report::render::table::{self, row};
use crate::study::Frame;
use crate::world::Conditions;
use crate::world::scene::SceneSpec;

/// Writes the frames of one pair after another.
pub struct Rows {
    /// Whether several pairs share the table, so that each row must name its own.
    names_pairs: bool,
    /// What ends each row: a comma, the conditions and a line break.
    ending: String,
    has_header: bool,
}

impl Rows {
    pub fn new(pairs: usize, conditions: &Conditions) -> Self {
        let ending = table::csv([row!["", &conditions.changes()]]);
        Self { names_pairs: pairs > 1, ending, has_header: false }
    }

    pub fn write(
        &mut self,
        file: &mut dyn Write,
        pairing: &Pairing<'_>,
        scene_spec: &SceneSpec,
        frame: &Frame,
    ) -> io::Result<()> {
        let lead = |cells| {
            if self.names_pairs { table::csv([cells]).trim_end().to_owned() + "," } else { String::new() }
        };
        let (header, names) =
            (lead(row!["prey", "predator"]), lead(row![pairing.prey.name(), pairing.predator.name()]));
        let sides = [&scene_spec.prey, &scene_spec.predators];
        let is_mixed = sides.iter().any(|side| side.is_mixed);
        let has_parents = is_mixed && sides.iter().any(|side| side.breeds);
        if !std::mem::replace(&mut self.has_header, true) {
            let z = if scene_spec.is_flat() { "" } else { "z," };
            let (member, parent) =
                (if is_mixed { ",member" } else { "" }, if has_parents { ",parent" } else { "" });
            writeln!(
                file,
                "{header}step,side,id,x,y,{z}heading,state,target,fate{member}{parent},{CONDITIONS}"
            )?;
        }
        let cell = |name: &String| table::csv([row!["", name]]).trim_end_matches('\n').to_owned();
        let members = sides.map(|side| Vec::from_iter(side.members.iter().filter(|_| is_mixed).map(cell)));
        let mut removals = frame.removals.iter().peekable();
        for agent in &frame.scene.agents {
            write!(file, "{names}{},{},{},", frame.step, agent.side, agent.id)?;
            for coordinate in agent.position.iter().take(if scene_spec.is_flat() { 2 } else { 3 }) {
                write!(file, "{coordinate:.3},")?;
            }
            let heading =
                (libm::atan2f(agent.heading.y, agent.heading.x).to_degrees().round() as i32).rem_euclid(360);
            write!(file, "{heading},{},", scene_spec.side(agent.side).states[agent.state].name)?;
            agent.target.iter().try_for_each(|target| write!(file, "{target}"))?;
            let gone = removals.next_if(|gone| (gone.agent.side, gone.agent.id) == (agent.side, agent.id));
            let fate = gone.map_or("", |gone| scene_spec.side(agent.side).fates[gone.fate].0.name());
            write!(
                file,
                ",{fate}{}",
                members[agent.side as usize].get(agent.member).map_or("", |name| name)
            )?;
            if has_parents {
                write!(file, ",{}", agent.parent.map(|parent| parent.to_string()).unwrap_or_default())?;
            }
            write!(file, "{}", self.ending)?;
        }
        Ok(())
    }
}
