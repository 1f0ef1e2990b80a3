// Reading the recordings that `packing.rs` wrote. This file, `painter.js` and `player.js` are joined into one script.
/* exported readRecording, sceneAt */

/** @typedef {[number, number, number]} Point */
/**
 * These four types are those of `marks.rs`.
 * @typedef {{path: string, radius: number, least: number, colour: string, fill: number, stroke: number,
 *   dashes: number[] | null}} Mark
 * @typedef {{isMixed: boolean, states: Mark[], leader: Mark | null, senses: Mark[], trail: Mark, target: Mark,
 *   fates: Mark[]}} SideMarks
 * @typedef {{centre: Point, top: Mark, side: Mark}} RegionMarks
 * @typedef {{sides: SideMarks[], food: Mark, regions: RegionMarks[]}} Marks
 */

/**
 * What the recordings of one player share.
 * @typedef {object} Setup
 * @property {Point} low
 * @property {Point} high
 * @property {number} widthsSpanned
 * @property {string} unit
 * @property {string} sideLabel
 * @property {number} stepsPerSecond
 * @property {number} trailSteps
 * @property {number} length The steps of the longest episode, shown or not.
 * @property {number} markSteps
 * @property {Marks} marks
 */

/**
 * `key` is unique across both sides, and `target` is another agent's key.
 * @typedef {{side: number, id: number, key: number, target?: number, at: Point, heading: Point, state: number}} Agent
 */
/** @typedef {{step: number, agents: Map<number, Agent>, food: Point[]}} Frame */
/** @typedef {{step: number, agent: Agent, fate: number}} Removal */
/** @typedef {{steps: number[], frame: (index: number) => Frame, removals: Removal[]}} Recording */
/** @typedef {Frame & {trails: Frame[], removals: Removal[]}} Scene */

const AGENT_WORDS = 6;
const NOBODY = 0xffff;
/** A trail passes through at most this many frames. */
const TRAIL_FRAMES = 32;

/** Reads 16-bit words in turn. */
class Words {
  /**
   * @param {string} base64
   * @param {Setup} setup
   */
  constructor(base64, setup) {
    this.bytes = atob(base64);
    this.setup = setup;
    this.place = 0;
  }

  get isDone() {
    return 2 * this.place >= this.bytes.length;
  }

  word() {
    const first = 2 * this.place++;
    return this.bytes.charCodeAt(first) | (this.bytes.charCodeAt(first + 1) << 8);
  }

  step() {
    return this.word() + this.word() * 0x10000;
  }

  /** @param {number} axis */
  coordinate(axis) {
    const { low, high, widthsSpanned } = this.setup;
    return (low[axis] + high[axis]) / 2 + (this.word() / 0xffff - 0.5) * (high[0] - low[0]) * widthsSpanned;
  }

  /** @returns {Agent} */
  agent() {
    const [id, target] = [this.word(), this.word()];
    /** @type {Point} */
    const at = [this.coordinate(0), this.coordinate(1), this.coordinate(2)];
    const pose = this.word();
    const side = pose >> 15;
    const bearing = (((pose >> 4) & 127) / 128) * 2 * Math.PI;
    const climb = (((pose & 15) - 7) / 28) * 2 * Math.PI;
    return {
      side,
      id,
      key: 2 * id + side,
      target: target === NOBODY ? undefined : 2 * target + 1 - side,
      at,
      heading: [Math.cos(bearing) * Math.cos(climb), Math.sin(bearing) * Math.cos(climb), Math.sin(climb)],
      state: (pose >> 11) & 15,
    };
  }

  /** @returns {Frame} */
  frame() {
    const [step, agents, items] = [this.step(), this.word(), this.word()];
    return {
      step,
      agents: new Map(Array.from({ length: agents }, () => this.agent()).map((agent) => [agent.key, agent])),
      food: Array.from({ length: items }, () => [this.coordinate(0), this.coordinate(1), 0]),
    };
  }
}

/**
 * A frame is unpacked only when it is shown.
 * @param {string} packedFrames
 * @param {string} packedRemovals
 * @param {Setup} setup
 * @returns {Recording}
 */
function readRecording(packedFrames, packedRemovals, setup) {
  const frames = new Words(packedFrames, setup);
  /** @type {number[]} */
  const starts = [];
  const steps = [];
  while (!frames.isDone) {
    starts.push(frames.place);
    steps.push(frames.step());
    const length = frames.word() * AGENT_WORDS + frames.word() * 2;
    frames.place += length;
  }
  const removals = [];
  for (const words = new Words(packedRemovals, setup); !words.isDone; ) {
    removals.push({ step: words.step(), agent: words.agent(), fate: words.word() });
  }
  /** @param {number} index */
  const frame = (index) => {
    frames.place = starts[index];
    return frames.frame();
  };
  return { steps, frame, removals };
}

/**
 * The scene at any time. Between two frames, agents glide in a straight line.
 * @param {Recording} recording
 * @param {number} time In steps.
 * @param {number} trailSteps
 * @returns {Scene}
 */
function sceneAt(recording, time, trailSteps) {
  const { steps } = recording;
  const index = Math.max(0, steps.findLastIndex((step) => step <= time));
  const frame = recording.frame(index);
  const removals = recording.removals.filter((removal) => removal.step <= time);
  if (time > frame.step && index + 1 < steps.length) {
    const next = recording.frame(index + 1);
    const share = (time - frame.step) / (next.step - frame.step);
    for (const { at, key } of frame.agents.values()) {
      next.agents.get(key)?.at.forEach((end, axis) => (at[axis] += (end - at[axis]) * share));
    }
    removals.filter(({ step }) => step > frame.step).forEach(({ agent }) => frame.agents.delete(agent.key));
  }
  const oldest = steps.findIndex((step) => step >= Math.min(time - trailSteps, frame.step));
  // A trail keeps to the same frames as time goes on, or it would shiver.
  const spacing = Math.ceil(trailSteps / (steps[1] - steps[0]) / TRAIL_FRAMES) || 1;
  const trails = [];
  for (let past = index - (index % spacing); trailSteps > 0 && past >= oldest; past -= spacing) {
    trails.push(recording.frame(past));
  }
  return { ...frame, step: Math.floor(Math.min(time, steps[steps.length - 1])), trails, removals };
}
