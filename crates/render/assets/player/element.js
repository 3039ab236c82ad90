// `<rectangles-player>`, which plays the match in the JSON script inside it.
//
// With the attribute `page` it is all that its page is for: it takes the keys and the wheel, follows `#round=N` in the
// address, and starts by itself. `round` is where it opens, and `patterns` turns those on. With `show` it is for an audience:
// it has large type, and hides its controls. With `teaser` it is small, for a page that is about something else.
// With `compact` it fills the height that it is given, and leaves out the chart to make room for the log.

import { Match } from "./match.js";
import { part, showText } from "./panels.js";
import { View } from "./view.js";

/** @param {string} template The styles and markup of a player. */
export function definePlayer(template) {
  class RectanglesPlayer extends HTMLElement {
    /** @type {Promise<View> | undefined} Settles once the first frame is drawn. */
    ready;

    #leaving = new AbortController();

    disconnectedCallback() {
      // It may only be on its way to another place in the page.
      queueMicrotask(() => this.isConnected || this.#leaving.abort());
    }

    connectedCallback() {
      this.ready ??= this.#open();
    }

    async #open() {
      const root = this.attachShadow({ mode: "open" });
      root.innerHTML = template;
      if (document.readyState === "loading") {
        await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
      }

      try {
        const match = await Match.load(JSON.parse(this.querySelector("script")?.text ?? ""));
        const view = new View(this, root, match, this.#leaving.signal);
        this.#start(view);
        return view;
      } catch (error) {
        showText(part(root, "stage"), `This match cannot be shown, perhaps because the browser is too old. ${error}`);
        throw error;
      }
    }

    /** @param {View} view */
    #start(view) {
      const isPage = this.hasAttribute("page");
      const linkedRound = () => (isPage ? /^#round=(\d+)$/.exec(location.hash)?.[1] : undefined);
      /** @param {string | null | undefined} round */
      const goTo = (round) => {
        if (round) {
          view.playback.pause();
          view.playback.seek(Number(round));
        }
        view.refresh();
      };
      addEventListener("hashchange", () => goTo(linkedRound()), { signal: this.#leaving.signal });

      if (isPage && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
        view.playback.play();
      }
      goTo(linkedRound() ?? this.getAttribute("round"));
    }
  }

  // Each fragment in a notebook brings this script along.
  if (!customElements.get("rectangles-player")) {
    customElements.define("rectangles-player", RectanglesPlayer);
  }
}
