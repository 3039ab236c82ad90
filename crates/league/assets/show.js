// Matches for an audience: the projector, the final, and the match on the front page.
//
// A page with `data-next` plays its match, uncovers its interlude, and goes there: by itself, or with `data-paced` at a
// key. The next page is swapped into this one, since loading it would leave the full screen.

import { sleep, waitForPage } from "./fetching.js";

/** How long the winner is shown, and then the standings. */
const END_SECONDS = 6;
const INTERLUDE_SECONDS = 8;
/** A presenter's clicker sends Page Down. */
const ADVANCE_KEYS = ["Enter", "n", "PageDown"];

/** @typedef {{playback: {isAtEnd: boolean, play: () => void, pause: () => void, seek: (round: number) => void}, refresh: () => void}} PlayerView */

/** It counts the pages, so that what waits on one does not act on the next. */
let pageNumber = 0;
let isLoading = false;

/** @param {ParentNode} parent */
async function viewIn(parent) {
  const player = /** @type {{ready?: Promise<PlayerView>} | null} */ (parent.querySelector("rectangles-player"));
  return player?.ready?.catch(() => undefined);
}

/** Pages without a match do not bring the player along. */
async function loadPlayer() {
  if (!customElements.get("rectangles-player")) {
    await import(String("/assets/player.js"));
  }
}

/**
 * Whoever rewinds during the pause stays on the match.
 * @param {PlayerView | undefined} view
 * @param {() => boolean} isWanted
 */
async function waitForTheEnd(view, isWanted) {
  for (let secondsAtEnd = 0; secondsAtEnd < END_SECONDS && isWanted(); ) {
    await sleep(1);
    secondsAtEnd = !view || view.playback.isAtEnd ? secondsAtEnd + 1 : 0;
  }
  return isWanted();
}

function interlude() {
  return /** @type {HTMLElement | null} */ (document.querySelector(".interlude"));
}

/** @param {string} address */
async function goTo(address) {
  if (isLoading) {
    return;
  }
  isLoading = true;
  pageNumber++;
  const page = await waitForPage(address);
  await loadPlayer().catch(() => location.assign(address));
  // The projector's own address is the one to reload or to pass on.
  if (!address.startsWith("/projector")) {
    history.pushState(null, "", address);
    addEventListener("popstate", () => location.reload(), { once: true });
  }
  document.title = page.title;
  document.body.replaceWith(page.body);
  scrollTo(0, 0);
  isLoading = false;
  playThisPage();
}

async function playThisPage() {
  const number = pageNumber;
  const isCurrent = () => number === pageNumber;
  const next = document.querySelector("[data-next]")?.getAttribute("data-next");
  if (!next) {
    return;
  }
  const view = await viewIn(document);
  view?.playback.play();
  view?.refresh();
  if (!(await waitForTheEnd(view, isCurrent))) {
    return;
  }
  interlude()?.removeAttribute("hidden");
  if (!document.body.hasAttribute("data-paced")) {
    await sleep(view ? INTERLUDE_SECONDS : 0);
    if (isCurrent()) {
      goTo(next);
    }
  }
}

/** One key leads through everything. In a final, the score comes between a match and what follows it. */
async function advance() {
  if (document.body.hasAttribute("data-paced") && interlude()?.hidden) {
    interlude()?.removeAttribute("hidden");
    const view = await viewIn(document);
    view?.playback.seek(Infinity);
    view?.refresh();
    return;
  }
  const next = document.querySelector("[data-advance]")?.getAttribute("href");
  if (next) {
    goTo(next);
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [target] = event.composedPath();
  const isTaken = target instanceof Element && target.matches(event.key === "Enter" ? "a, button, summary, select" : "select");
  if (isTaken || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !document.querySelector("[data-advance], .bracket")) {
    return;
  }
  if (ADVANCE_KEYS.includes(event.key)) {
    event.preventDefault();
    advance();
  } else if (event.key === "f" && !document.querySelector("rectangles-player")) {
    void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  }
}

/** @param {MouseEvent} event */
function onClick(event) {
  const link = event.target instanceof Element ? event.target.closest("[data-advance]")?.getAttribute("href") : null;
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    goTo(link);
  }
}

/**
 * The front page plays what the projector would.
 * @param {HTMLElement} frame
 */
async function playTeasers(frame) {
  frame.hidden = false;
  await loadPlayer();
  for (let address = "/projector"; ; ) {
    const page = await waitForPage(address);
    address = page.querySelector("[data-next]")?.getAttribute("data-next") ?? address;
    const player = page.querySelector("rectangles-player");
    player?.removeAttribute("page");
    player?.removeAttribute("show");
    player?.setAttribute("teaser", "");
    frame.replaceChildren(player ?? "");

    const view = await viewIn(frame);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
      view?.playback.play();
      view?.refresh();
    }
    await waitForTheEnd(view, () => true);
    while (frame.matches(":hover") && matchMedia("(hover)").matches) {
      await sleep(1);
    }
  }
}

export function startShow() {
  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  // All of a show follows the player's choice of light or dark.
  addEventListener("theme", (event) => {
    if (event instanceof CustomEvent && document.body.matches(".match")) {
      document.documentElement.style.colorScheme = event.detail ? "dark" : "light";
    }
  });
  const frame = /** @type {HTMLElement | null} */ (document.querySelector(".teaser"));
  if (frame) {
    playTeasers(frame);
  }
  playThisPage();
}
