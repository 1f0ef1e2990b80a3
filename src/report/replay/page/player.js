// The controls of each player on the page.

/** With Shift, an arrow key moves by this share of the whole. */
const LEAP = 0.05;

class Player {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {Setup} */
    this.setup = JSON.parse(root.dataset.setup ?? "");
    /** @type {Focus} */
    this.focus = { zoom: 1, centre: [0, 0, 0] };
    this.panes = [...root.querySelectorAll("figure")].map((figure) => ({
      recording: readRecording(figure.dataset.frames ?? "", figure.dataset.removals ?? "", this.setup),
      painters: [...figure.querySelectorAll("canvas")].map((canvas) => new Painter(canvas, this.setup, this.focus)),
      /** The text of the counts, at each step at which it changes. @type {[number, string][]} */
      counts: JSON.parse(figure.dataset.counts ?? ""),
      caption: /** @type {Element} */ (figure.querySelector(".counts")),
    }));
    this.clock = /** @type {Element} */ (root.querySelector(".clock"));
    this.speed = /** @type {HTMLSelectElement} */ (root.querySelector("select"));
    this.button = /** @type {HTMLButtonElement} */ (root.querySelector("button"));
    this.scrubber = this.input("step");
    this.first = Number(this.scrubber.min);
    this.last = Number(this.scrubber.max);
    /** In steps. */
    this.time = this.first;
    /** The animation frame that is awaited, while it plays. @type {number | undefined} */
    this.request = undefined;
    this.listen();
  }

  /** @param {string} name */
  input(name) {
    return /** @type {HTMLInputElement} */ (this.root.querySelector(`input[name=${name}]`));
  }

  listen() {
    this.button.addEventListener("click", () => this.toggle());
    this.root.addEventListener("input", ({ target }) =>
      target === this.scrubber ? this.seek(this.scrubber.valueAsNumber) : this.show(),
    );
    // On a page that is only a replay, Space plays even when the focus is outside the player.
    const keyboard = this.root.closest(".alone") ? document.documentElement : this.root;
    keyboard.addEventListener("keydown", (event) => {
      if (event.key === " " || this.root.matches(":focus-within")) this.press(event);
    });
    // Firefox clicks the control that has the focus when Space is released.
    keyboard.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
    for (const painter of this.panes.flatMap((pane) => pane.painters)) {
      painter.canvas.addEventListener("pointerdown", (event) => painter.canvas.setPointerCapture(event.pointerId));
      painter.canvas.addEventListener("pointermove", (event) => this.drag(painter, event));
    }
    // This also draws the first picture.
    new ResizeObserver(() => this.show()).observe(this.panes[0].painters[0].canvas);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const stride = event.shiftKey ? Math.ceil((this.last - this.first) * LEAP) : 1;
    const senses = [this.input("prey"), this.input("predator")];
    const hidesSenses = senses.every((box) => !box.checked);
    /** @type {Record<string, (() => unknown) | undefined>} */
    const actions = {
      " ": () => event.repeat || this.toggle(),
      arrowleft: () => this.seek(Math.ceil(this.time) - stride),
      arrowright: () => this.seek(Math.floor(this.time) + stride),
      home: () => this.seek(this.first),
      end: () => this.seek(this.last),
      arrowup: () => (this.speed.selectedIndex = Math.min(this.speed.selectedIndex + 1, this.speed.length - 1)),
      arrowdown: () => (this.speed.selectedIndex = Math.max(this.speed.selectedIndex - 1, 0)),
      "+": () => this.input("zoom").stepUp(),
      "=": () => this.input("zoom").stepUp(),
      "-": () => this.input("zoom").stepDown(),
      t: () => this.input("trails").click(),
      s: () => senses.forEach((box) => (box.checked = hidesSenses)),
    };
    const box = this.root.querySelector("[type=checkbox]:focus");
    if (box instanceof HTMLElement) actions.enter = () => box.click();
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || this.isForControl(event)) return;
    event.preventDefault();
    action();
    this.show();
  }

  /**
   * Whether the control that has the focus has a use of its own for this key.
   * @param {KeyboardEvent} event
   */
  isForControl({ key, target }) {
    return key.length > 1 && (target === this.speed || target === this.input("zoom"));
  }

  /**
   * @param {Painter} painter
   * @param {PointerEvent} event
   */
  drag(painter, event) {
    if (!painter.canvas.hasPointerCapture(event.pointerId)) return;
    this.focus.centre[0] -= event.movementX / painter.scale;
    this.focus.centre[painter.up] += event.movementY / painter.scale;
    this.show();
  }

  /** @param {number} time */
  seek(time) {
    this.pause();
    this.time = Math.min(Math.max(time, this.first), this.last);
    this.show();
  }

  toggle() {
    if (this.request !== undefined) return this.pause();
    if (this.time >= this.last) this.time = this.first;
    this.button.textContent = "Pause";
    this.request = requestAnimationFrame((now) => this.advance(now, now));
  }

  pause() {
    if (this.request !== undefined) cancelAnimationFrame(this.request);
    this.request = undefined;
    this.button.textContent = "Play";
  }

  /**
   * @param {number} before In milliseconds.
   * @param {number} now
   */
  advance(before, now) {
    // A hidden tab gets no frames, and should not leap when it comes back.
    const seconds = Math.min((now - before) / 1000, 0.25);
    this.time = Math.min(this.time + seconds * this.setup.stepsPerSecond * Number(this.speed.value), this.last);
    this.request = requestAnimationFrame((next) => this.advance(now, next));
    if (this.time === this.last) this.pause();
    this.show();
  }

  /** Takes the zoom from its control, and keeps the focus within the view. */
  aim() {
    const { focus, setup } = this;
    if (focus.zoom === 1) setup.low.forEach((low, axis) => (focus.centre[axis] = (low + setup.high[axis]) / 2));
    focus.zoom = 2 ** this.input("zoom").valueAsNumber;
    focus.centre.forEach((centre, axis) => {
      const half = (setup.high[axis] - setup.low[axis]) / 2 / focus.zoom;
      focus.centre[axis] = Math.min(Math.max(centre, setup.low[axis] + half), setup.high[axis] - half);
    });
    this.root.classList.toggle("zoomed", focus.zoom > 1);
  }

  show() {
    this.aim();
    const trailSteps = this.input("trails").checked ? this.setup.trailSteps : 0;
    const showsSenses = [this.input("prey").checked, this.input("predator").checked];
    for (const { recording, painters, counts, caption } of this.panes) {
      const scene = sceneAt(recording, this.time, trailSteps);
      painters.forEach((painter) => painter.paint(scene, showsSenses));
      const [, text] = counts.findLast(([step]) => step <= scene.step) ?? counts[0];
      caption.textContent = text + remarks(scene, this.time, this.setup);
    }
    this.scrubber.valueAsNumber = Math.floor(this.time);
    this.clock.textContent = `step ${Math.floor(this.time)} of ${this.setup.length}`;
  }
}

/**
 * Why a picture may show less than its counts say, or stand still.
 * @param {Scene} scene
 * @param {number} time
 * @param {Setup} setup
 */
function remarks(scene, time, { low, high }) {
  const agents = [...scene.agents.values()];
  const strays = agents.filter(({ at }) => [0, 1].some((axis) => at[axis] < low[axis] || at[axis] > high[axis]));
  return [
    strays.length > 0 ? `; ${strays.length} out of view` : "",
    scene.step < Math.floor(time) ? `; ended at step ${scene.step}` : "",
  ].join("");
}

for (const root of document.querySelectorAll(".player")) {
  new Player(/** @type {HTMLElement} */ (root));
}
/** @type {HTMLElement | null} */ (document.querySelector(".alone .player"))?.focus({ preventScroll: true });
