// Drawing a scene on a canvas. Lengths on the canvas are in CSS pixels.
/* exported Painter */

/** Where the viewer looks: how far in, and at which point. @typedef {{zoom: number, centre: Point}} Focus */

/** The mark of a removal fades over this many trails' time. */
const MARK_TRAILS = 40;
const INK = "#222";

class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Setup} set
   * @param {Focus} focus
   */
  constructor(canvas, set, focus) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.set = set;
    this.focus = focus;
    /** The axis of the world that points up. */
    this.up = canvas.dataset.from === "side" ? 2 : 1;
    this.width = this.height = this.scale = 1;
  }

  /**
   * @param {Scene} scene
   * @param {boolean[]} showsSenses For each side.
   */
  paint(scene, showsSenses) {
    this.clear();
    const agents = [...scene.agents.values()];
    this.set.regions.forEach((region) => this.region(region));
    this.set.sides.forEach((agent_spec, side) => {
      if (showsSenses[side]) this.senses(agents.filter((agent) => agent.side === side), agent_spec);
    });
    scene.food.forEach((item) => this.food(item));
    scene.removals.forEach((removal) => this.removal(removal, scene.step));
    for (const agent of agents) {
      const { colours } = this.set.sides[agent.side];
      const past = scene.trails.flatMap((frame) => frame.agents.get(agent.key) ?? []);
      this.line([agent, ...past], colours[0], 0.5);
      const target = agent.target === undefined ? undefined : scene.agents.get(agent.target);
      if (target) this.line([agent, target], colours[1], 0.8);
    }
    agents.forEach((agent) => this.agent(agent));
    this.ruler();
  }

  clear() {
    const { canvas, set } = this;
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    // Setting the size also wipes the canvas.
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    const fits = [this.width / (set.high[0] - set.low[0]), this.height / (set.high[this.up] - set.low[this.up])];
    this.scale = Math.min(...fits) * this.focus.zoom;
  }

  /**
   * @param {Point} point
   * @returns {[number, number]}
   */
  place(point) {
    const { centre } = this.focus;
    return [
      this.width / 2 + (point[0] - centre[0]) * this.scale,
      this.height / 2 - (point[this.up] - centre[this.up]) * this.scale,
    ];
  }

  /**
   * @param {(pen: CanvasRenderingContext2D) => void} trace
   * @param {string} colour
   * @param {number} inside The opacity of the inside.
   * @param {number} edge The opacity of the edge.
   */
  draw(trace, colour, inside, edge) {
    const { pen } = this;
    pen.beginPath();
    trace(pen);
    pen.fillStyle = pen.strokeStyle = colour;
    pen.globalAlpha = inside;
    if (inside > 0) pen.fill();
    pen.globalAlpha = edge;
    if (edge > 0) pen.stroke();
  }

  /**
   * @param {Agent[]} agents
   * @param {string} colour
   * @param {number} opacity
   */
  line(agents, colour, opacity) {
    this.draw((pen) => agents.forEach(({ at }) => pen.lineTo(...this.place(at))), colour, 0, opacity);
  }

  /** @param {Region} region */
  region({ low, high, isRound, colour, opacity }) {
    const [[left, bottom], [right, top]] = [this.place(low), this.place(high)];
    /** @param {CanvasRenderingContext2D} pen */
    const trace = (pen) =>
      isRound && this.up === 1
        ? pen.arc((left + right) / 2, (top + bottom) / 2, (right - left) / 2, 0, 2 * Math.PI)
        : pen.rect(left, top, right - left, bottom - top);
    this.draw(trace, colour, opacity, 0.6);
  }

  /** @param {Point} item */
  food(item) {
    const [[x, y], { colour, size }] = [this.place(item), this.set.food];
    this.draw((pen) => pen.rect(x - size / 2, y - size / 2, size, size), colour, 1, 0);
  }

  /** @param {Agent} agent */
  bearing({ heading }) {
    return Math.atan2(-heading[this.up], heading[0]);
  }

  /**
   * All in one path, so that the shade is no darker where fields overlap.
   * @param {Agent[]} agents
   * @param {AgentSpec} agent_spec
   */
  senses(agents, agent_spec) {
    /** @param {CanvasRenderingContext2D} pen */
    const trace = (pen) => {
      for (const agent of agents) {
        const [[x, y], bearing] = [this.place(agent.at), this.bearing(agent)];
        for (const [range, degrees] of agent_spec.senses) {
          const [radius, start] = [range * this.scale, bearing - (degrees * Math.PI) / 360];
          pen.moveTo(x + Math.cos(start) * radius, y + Math.sin(start) * radius);
          pen.arc(x, y, radius, start, 2 * bearing - start);
          if (degrees < 360) pen.lineTo(x, y);
          pen.closePath();
        }
      }
    };
    this.draw(trace, agent_spec.colours[0], 0.07, 0.22);
  }

  /**
   * @param {Removal} removal
   * @param {number} now
   */
  removal({ step, agent, fate }, now) {
    const [[x, y], arm] = [this.place(agent.at), this.set.leastRadius + 1];
    /** @param {CanvasRenderingContext2D} pen */
    const trace = (pen) => {
      if (!fate.isDeath) return pen.arc(x, y, arm, 0, 2 * Math.PI);
      for (const rise of [arm, -arm]) {
        pen.moveTo(x - arm, y - rise);
        pen.lineTo(x + arm, y + rise);
      }
    };
    const opacity = 1 - (now - step) / (MARK_TRAILS * this.set.trailSteps);
    if (opacity > 0) this.draw(trace, fate.colour, 0, opacity);
  }

  /** @param {Agent} agent */
  agent(agent) {
    const [[x, y], bearing, agent_spec] = [this.place(agent.at), this.bearing(agent), this.set.sides[agent.side]];
    const radius = Math.max(agent_spec.radius * this.scale, this.set.leastRadius);
    /** @param {CanvasRenderingContext2D} pen */
    const trace = (pen) => {
      if (agent.side === 0) return pen.arc(x, y, radius, 0, 2 * Math.PI);
      for (const [turn, reach] of [[0, 2], [2.3, 1.5], [-2.3, 1.5]]) {
        pen.lineTo(x + Math.cos(bearing + turn) * radius * reach, y + Math.sin(bearing + turn) * radius * reach);
      }
    };
    this.draw(trace, agent_spec.colours[agent.state], 1, 0);
    if (agent_spec.hasLeader && agent.id === 0) this.draw((pen) => pen.arc(x, y, 2 * radius, 0, 2 * Math.PI), INK, 0, 1);
  }

  /** A bar of a round length, in the lower left corner. */
  ruler() {
    const most = this.width / 5 / this.scale;
    const power = 10 ** Math.floor(Math.log10(most));
    const length = ([5, 2].find((factor) => factor * power <= most) ?? 1) * power;
    const label = this.up === 1 ? `${Number(length.toPrecision(1))} ${this.set.unit}` : this.set.sideLabel;
    this.draw((pen) => pen.rect(6, this.height - 7, this.up === 1 ? length * this.scale : 0, 1.5), INK, 0.7, 0);
    const baseline = this.up === 1 ? this.height - 11 : 14;
    this.pen.font = "11px system-ui, sans-serif";
    this.draw((pen) => pen.rect(4, baseline - 11, pen.measureText(label).width + 4, 14), "#fff", 0.9, 0);
    this.pen.globalAlpha = 0.7;
    this.pen.fillStyle = INK;
    this.pen.fillText(label, 6, baseline);
  }
}
