// Drawing a scene on a canvas. Lengths on the canvas are in CSS pixels.
/* exported Painter */

/** Where the viewer looks: how far in, and at which point. @typedef {{zoom: number, centre: Point}} Focus */

const INK = "#222";

class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Setup} setup
   * @param {Focus} focus
   */
  constructor(canvas, setup, focus) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.setup = setup;
    this.focus = focus;
    /** The axis of the world that points up. */
    this.up = canvas.dataset.from === "side" ? 2 : 1;
    this.width = this.height = this.scale = 1;
    /** Each mark's path, once it has been parsed. @type {Map<Mark, Path2D>} */
    this.paths = new Map();
  }

  /**
   * @param {Scene} scene
   * @param {boolean[]} showsSenses For each side.
   */
  paint(scene, showsSenses) {
    this.clear();
    const { sides, food, regions } = this.setup.marks;
    const agents = [...scene.agents.values()];
    regions.forEach(({ centre, top, side }) => this.mark(this.up === 1 ? top : side, [{ at: centre }]));
    sides.forEach(({ senses }, side) => {
      const sensing = agents.filter((agent) => agent.side === side && showsSenses[side]);
      senses.forEach((sense) => this.mark(sense, sensing));
    });
    this.mark(food, scene.food.map((at) => ({ at })));
    for (const { step, agent, fate } of scene.removals) {
      const opacity = 1 - (scene.step - step) / this.setup.markSteps;
      if (opacity > 0) this.mark(sides[agent.side].fates[fate], [{ at: agent.at }], opacity, this.memberColour(agent));
    }
    for (const agent of agents) {
      const past = scene.trails.flatMap((frame) => frame.agents.get(agent.key) ?? []);
      this.line(sides[agent.side].trail, [agent, ...past]);
      const target = agent.target === undefined ? undefined : scene.agents.get(agent.target);
      if (target) this.line(sides[agent.side].target, [agent, target]);
    }
    for (const agent of agents) {
      const { states, leader } = sides[agent.side];
      this.mark(states[agent.state], [agent]);
      if (leader && agent.id === 0) this.mark(leader, [agent]);
    }
    this.ruler();
  }

  /**
   * On a mixed side, all that belongs to an agent has its member's colour.
   * @param {Agent} agent
   */
  memberColour({ side, state }) {
    const { isMixed, states } = this.setup.marks.sides[side];
    return isMixed ? states[state].colour : undefined;
  }

  clear() {
    const { canvas, setup } = this;
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    // Setting the size also wipes the canvas.
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    const fits = [this.width / (setup.high[0] - setup.low[0]), this.height / (setup.high[this.up] - setup.low[this.up])];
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
   * Draws a mark at some places. They make one path, so that a shade is no darker where two overlap.
   * @param {Mark} mark
   * @param {{at: Point, heading?: Point}[]} places
   */
  mark(mark, places, opacity = 1, colour = mark.colour) {
    const shape = this.paths.get(mark) ?? new Path2D(mark.path);
    this.paths.set(mark, shape);
    const [path, radius] = [new Path2D(), Math.max(mark.radius * this.scale, mark.least)];
    for (const { at, heading } of places) {
      const [[x, y], bearing] = [this.place(at), heading ? Math.atan2(-heading[this.up], heading[0]) : 0];
      const [cos, sin] = [Math.cos(bearing) * radius, Math.sin(bearing) * radius];
      path.addPath(shape, { a: cos, b: sin, c: -sin, d: cos, e: x, f: y });
    }
    this.draw(path, { ...mark, colour }, opacity);
  }

  /**
   * @param {Mark} mark
   * @param {Agent[]} through The first is the agent that the line belongs to.
   */
  line(mark, through) {
    const path = new Path2D();
    through.forEach(({ at }) => path.lineTo(...this.place(at)));
    this.draw(path, { ...mark, colour: this.memberColour(through[0]) ?? mark.colour }, 1);
  }

  /**
   * @param {Path2D} path
   * @param {Mark} style
   * @param {number} opacity
   */
  draw(path, { colour, fill, stroke, dashes }, opacity) {
    const { pen } = this;
    pen.fillStyle = pen.strokeStyle = colour;
    pen.setLineDash(dashes ?? []);
    pen.globalAlpha = fill * opacity;
    if (fill > 0) pen.fill(path);
    pen.globalAlpha = stroke * opacity;
    if (stroke > 0) pen.stroke(path);
  }

  /** A bar of a round length, in the lower left corner. */
  ruler() {
    const most = this.width / 5 / this.scale;
    const power = 10 ** Math.floor(Math.log10(most));
    const length = ([5, 2].find((factor) => factor * power <= most) ?? 1) * power;
    const label = this.up === 1 ? `${Number(length.toPrecision(1))} ${this.setup.unit}` : this.setup.sideLabel;
    const [{ pen }, baseline] = [this, this.up === 1 ? this.height - 11 : 14];
    pen.font = "11px system-ui, sans-serif";
    [pen.fillStyle, pen.globalAlpha] = ["#fff", 0.9];
    pen.fillRect(4, baseline - 11, pen.measureText(label).width + 4, 14);
    [pen.fillStyle, pen.globalAlpha] = [INK, 0.7];
    pen.fillText(label, 6, baseline);
    if (this.up === 1) pen.fillRect(6, this.height - 7, length * this.scale, 1.5);
  }
}
