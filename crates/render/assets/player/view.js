// One match on the screen: its controls, and a frame whenever something has changed.

import { Camera, followGestures } from "./camera.js";
import { clearedPen } from "./canvas.js";
import { CellLayer } from "./cells.js";
import { drawScoreChart, drawTimeline, withCommas } from "./charts.js";
import { Overlay } from "./overlay.js";
import { Scoreboard, part, showInspector, showResult, showText, stallCountdown } from "./panels.js";
import { Playback } from "./playback.js";
import { recall, remember } from "./preferences.js";
import { showStory } from "./story.js";
import { Timeline } from "./timeline.js";

/** @import { Look } from "./canvas.js" */
/** @import { Match } from "./match.js" */

/** A tab that was hidden goes on from where it was. */
const MAX_FRAME_SECONDS = 0.1;
const ZOOM_STEP = 1.5;
const REMEMBERED_SWITCHES = ["skip", "reveal", "patterns", "dark"];
/** In a show the controls are hidden once the pointer has rested for this long. */
const IDLE_MILLISECONDS = 2500;

export class View {
  /** @type {number | null} */
  #focus = null;
  #isFrameDue = false;
  #lastFrameTime = 0;
  /** The round that the panels show, or -1 if they must be drawn again. */
  #panelsRound = -1;

  /**
   * @param {HTMLElement} host
   * @param {ShadowRoot} root
   * @param {Match} match
   * @param {AbortSignal} signal Ends its listening to the page.
   */
  constructor(host, root, match, signal) {
    this.signal = signal;
    this.host = host;
    this.root = root;
    this.match = match;
    this.playback = new Playback(match);
    this.camera = new Camera(this.#canvas("overlay"), match.width, match.height);
    this.cells = new CellLayer(match, this.camera, this.#canvas("cells"));
    this.scoreboard = new Scoreboard(root, match, (seat) => this.#act(() => this.#toggleFocus(seat)));

    const seatsWithLogs = [...match.seats.keys()].filter((seat) => match.seats[seat].log);
    this.#focus = seatsWithLogs.length === 1 ? seatsWithLogs[0] : null;
    this.timeline = new Timeline(root, match, (round) => this.#goTo(round));
    this.#recallChoices();
    this.#introduce();
    part(root, "stage").style.setProperty("--shape", String(match.width / match.height));
    showText(part(root, "setting"), match.data.setting);

    const prefersDark = matchMedia("(prefers-color-scheme: dark)");
    const followSystemTheme = () => this.#act(() => (this.#input("dark").checked = (recall("dark") ?? String(prefersDark.matches)) === "true"));
    prefersDark.addEventListener("change", followSystemTheme, { signal });
    followSystemTheme();

    this.#connectControls();
    followGestures(this.camera, host.hasAttribute("page"), () => this.#requestFrame());
    const observer = new ResizeObserver(() => this.refresh());
    observer.observe(part(root, "stage"));
    signal.addEventListener("abort", () => observer.disconnect());
  }

  #recallChoices() {
    for (const name of REMEMBERED_SWITCHES) {
      const input = this.#input(name);
      input.checked = (recall(name) ?? String(input.checked)) === "true";
      input.addEventListener("change", () => remember(name, input.checked));
    }
    this.#input("patterns").checked ||= this.host.hasAttribute("patterns");
    // An audience has not asked to know the end.
    this.#input("reveal").checked &&= !this.host.hasAttribute("show");
    const speed = this.#input("speed");
    speed.value = recall("speed") ?? speed.value;
    speed.addEventListener("change", () => remember("speed", speed.value));
  }

  /** The explanation is open until the viewer closes it. A page names its rules with `<link rel="help">`. */
  #introduce() {
    const introduction = /** @type {HTMLDetailsElement} */ (part(this.root, "introduction"));
    introduction.open = this.host.hasAttribute("show") || (recall("introduction") !== "false" && this.#focus === null);
    introduction.firstElementChild?.addEventListener("click", () => remember("introduction", !introduction.open));
    const rules = document.querySelector("link[rel=help]")?.getAttribute("href");
    part(this.root, "rules").hidden = !rules;
    part(this.root, "rules").setAttribute("href", rules ?? "");
    part(this.root, "wet-key").hidden = !this.match.wetRounds;
  }

  /** @param {number} round */
  #goTo(round) {
    this.#act(() => {
      this.playback.pause();
      this.playback.seek(round);
    });
  }

  /** A show goes on to other matches, so there the whole page fills the screen. */
  #toggleFullScreen() {
    const whole = this.host.hasAttribute("show") ? document.documentElement : this.host;
    return document.fullscreenElement ? document.exitFullscreen() : whole.requestFullscreen();
  }

  /** Draws everything now, and goes on drawing while something moves. */
  refresh() {
    this.#panelsRound = -1;
    this.#draw();
    this.#requestFrame();
  }

  /** @param {string} name */
  #canvas(name) {
    return /** @type {HTMLCanvasElement} */ (part(this.root, name));
  }

  /** @param {string} name */
  #input(name) {
    return /** @type {HTMLInputElement} */ (part(this.root, name));
  }

  /** @returns {Look} */
  #look() {
    const { light, dark } = this.match.data.palettes;
    const palette = this.#input("dark").checked ? dark : light;
    return { palette, patterns: this.#input("patterns").checked, focus: this.#focus };
  }

  /**
   * Does what the viewer asked for, and shows its effect.
   * @param {() => unknown} action
   */
  #act(action) {
    action();
    this.playback.speed = Number(this.#input("speed").value);
    this.playback.skipsQuiet = this.#input("skip").checked;
    part(this.root, "player").classList.toggle("is-dark", this.#input("dark").checked);
    this.scoreboard.restyle(this.#look());
    part(this.root, "key").style.setProperty("--ground", this.#look().palette.seats[0].ground[0]);
    this.host.dispatchEvent(new CustomEvent("theme", { bubbles: true, detail: this.#input("dark").checked }));
    this.refresh();
  }

  /** @param {number} seat */
  #toggleFocus(seat) {
    this.#focus = this.#focus === seat ? null : seat;
  }

  #connectControls() {
    const { playback, camera, root } = this;
    const togglePlay = () => (playback.isPlaying ? playback.pause() : playback.play());
    /** @type {Record<string, () => unknown>} */
    const buttons = {
      start: () => playback.seek(0),
      back: () => playback.step(-1),
      play: togglePlay,
      "big-play": togglePlay,
      forward: () => playback.step(1),
      end: () => playback.seek(Infinity),
      "zoom-in": () => camera.zoomBy(ZOOM_STEP),
      "zoom-out": () => camera.zoomBy(1 / ZOOM_STEP),
      "full-screen": () => this.#toggleFullScreen(),
      link: () => this.#linkToRound(),
    };
    for (const [name, action] of Object.entries(buttons)) {
      part(root, name).addEventListener("click", () => this.#act(action));
    }
    part(root, "full-screen").hidden = !document.fullscreenEnabled;
    part(root, "link").hidden = !this.host.hasAttribute("page");

    root.addEventListener("click", ({ target }) => {
      const moment = /** @type {HTMLElement} */ (target).closest(".moment");
      if (moment instanceof HTMLButtonElement) {
        this.#goTo(Number(moment.value));
      }
    });
    let idleTimer = 0;
    this.host.addEventListener("pointermove", () => {
      part(root, "player").classList.add("is-in-use");
      clearTimeout(idleTimer);
      idleTimer = setTimeout(() => part(root, "player").classList.remove("is-in-use"), IDLE_MILLISECONDS);
    });
    root.addEventListener("change", () => this.#act(() => {}));

    /** @type {Record<string, (isShifted: boolean) => unknown>} */
    const keys = {
      " ": togglePlay,
      k: togglePlay,
      ArrowLeft: (isShifted) => playback.step(isShifted ? -10 : -1),
      ArrowRight: (isShifted) => playback.step(isShifted ? 10 : 1),
      ArrowUp: () => this.#changeSpeed(1),
      ArrowDown: () => this.#changeSpeed(-1),
      Home: buttons.start,
      End: buttons.end,
      "+": buttons["zoom-in"],
      "=": buttons["zoom-in"],
      "-": buttons["zoom-out"],
      0: () => camera.fit(),
      f: () => part(root, "full-screen").click(),
      p: () => this.#input("patterns").click(),
      Escape: () => (this.#focus = null),
    };
    const listener = this.host.hasAttribute("page") ? document.body : this.host;
    listener.addEventListener("keydown", (event) => {
      // Space works whichever control has the focus, and arrows scroll the log or choose a speed.
      const control = event.key === " " ? "button, [type=checkbox], select, summary" : ".log, select";
      const isForControl = root.activeElement?.matches(control);
      if (keys[event.key] && !isForControl && !event.ctrlKey && !event.metaKey && !event.altKey) {
        event.preventDefault();
        this.#act(() => keys[event.key](event.shiftKey));
      }
    }, { signal: this.signal });
    // After a click, Space should play rather than press the same button again.
    root.addEventListener("click", (event) => {
      if (event instanceof MouseEvent && event.detail > 0 && root.activeElement?.matches("button")) {
        part(root, "stage").focus({ preventScroll: true });
      }
    });
  }

  /** @param {number} steps */
  #changeSpeed(steps) {
    const menu = /** @type {HTMLSelectElement} */ (part(this.root, "speed"));
    menu.selectedIndex = Math.max(0, Math.min(menu.selectedIndex + steps, menu.length - 1));
    remember("speed", menu.value);
  }

  async #linkToRound() {
    // A page that shows one match after another says where this one lives.
    const lasting = this.host.closest("[data-address]")?.getAttribute("data-address");
    const link = new URL(`${lasting ?? ""}#round=${this.match.round}`, location.href).href;
    if (!lasting) {
      this.playback.pause();
      location.replace(link);
    }
    const button = part(this.root, "link");
    try {
      await navigator.clipboard.writeText(link);
      button.textContent = "Link copied";
    } catch {
      button.textContent = lasting ? link : "The link is in the address bar";
    }
    setTimeout(() => (button.textContent = "Link to this round"), 2500);
  }

  #requestFrame() {
    if (this.#isFrameDue) {
      return;
    }
    this.#isFrameDue = true;
    requestAnimationFrame((time) => {
      this.#isFrameDue = false;
      if (!this.host.isConnected) {
        return;
      }
      this.playback.advance(Math.min((time - this.#lastFrameTime) / 1000, MAX_FRAME_SECONDS));
      this.#lastFrameTime = time;
      this.#draw();
      if (this.playback.isAnimating) {
        this.#requestFrame();
      }
    });
  }

  #draw() {
    const look = this.#look();
    const pen = clearedPen(this.camera.canvas);
    this.cells.draw(look);
    new Overlay(pen, this.playback, this.camera, look).draw();
    part(this.root, "stage").classList.toggle("is-zoomed", this.camera.zoom > 1);

    if (this.#panelsRound !== this.match.round) {
      this.#panelsRound = this.match.round;
      this.#drawPanels(look);
    }
  }

  /** @param {Look} look */
  #drawPanels(look) {
    const { root, match, playback } = this;
    const known = this.#input("reveal").checked ? match.lastRound : playback.watched;
    this.timeline.update(known);
    drawTimeline(this.#canvas("claims"), match, look, known, this.timeline.length);
    drawScoreChart(this.#canvas("chart"), match, look, known);

    this.scoreboard.update();
    showResult(part(root, "result"), match);
    showStory(root, playback, known);
    const length = known === match.lastRound ? ` of ${withCommas(match.lastRound)}` : "";
    showText(part(root, "round"), `Round ${withCommas(match.round)}${length}`);
    showText(part(root, "stall"), stallCountdown(match));
    showText(part(root, "hurry"), playback.isPlaying && playback.hurry() > 1.5 ? "Fast-forward" : "");

    part(root, "play").ariaLabel = playback.isPlaying ? "Pause" : "Play";
    part(root, "big-play").hidden = playback.isPlaying || playback.watched > 0;
    showInspector(part(root, "inspector"), match, look.focus);
  }
}
