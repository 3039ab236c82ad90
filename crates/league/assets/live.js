// Keeps a page up to date, without moving anything that the reader is about to press.
//
// An element with `data-live` is fetched again after that many seconds. If a `data-phase` has changed by then, the rest
// of the page is out of date too.

import { fetchPage, sleep } from "./fetching.js";

/** A page that has no live part may get one, in a show. */
const IDLE_SECONDS = 4;

let hasTyped = false;
let isLeaving = false;

function liveParts() {
  return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-live]"))];
}

/** @param {Element | null} control */
function targetOf(control) {
  return control?.getAttribute("href") ?? control?.closest("form")?.action;
}

/** @param {Element} part */
function linksInRows(part) {
  return [...part.querySelectorAll("tr a, tr button")].map(targetOf).join();
}

/**
 * Whether the reader may be aiming at a row. A finger gives no sign before it lands, so there any table in view counts.
 * @param {HTMLElement} part
 */
function isAimedAt(part) {
  if (!matchMedia("(pointer: coarse)").matches) {
    return part.querySelector("table:hover") !== null;
  }
  const { top, bottom } = part.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/**
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 */
function wouldDisturb(part, fresh) {
  const selection = getSelection();
  const isSelected = selection && !selection.isCollapsed && part.contains(selection.anchorNode);
  // A click leaves the focus on a link too, but only the keyboard makes it visible.
  const focused = targetOf(part.querySelector(":focus-visible"));
  const losesFocus = focused && ![...fresh.querySelectorAll("a, button")].map(targetOf).includes(focused);
  const movesRows = linksInRows(part) !== "" && linksInRows(part) !== linksInRows(fresh);
  return isSelected || losesFocus || (movesRows && isAimedAt(part));
}

/**
 * Keeps the reader's place: the link that has the focus, how far a table is scrolled, and what is under the pointer.
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 */
function replacePart(part, fresh) {
  const focused = targetOf(part.querySelector(":focus"));
  const { scrollLeft = 0, scrollTop = 0 } = part.querySelector(".scroll") ?? {};
  const pointedAt = [...document.querySelectorAll("main :hover")].at(-1);
  const topBefore = pointedAt?.getBoundingClientRect().top ?? 0;

  part.replaceChildren(...fresh.childNodes);

  part.querySelector(".scroll")?.scrollTo(scrollLeft, scrollTop);
  const controls = /** @type {HTMLElement[]} */ ([...part.querySelectorAll("a, button")]);
  controls.find((control) => focused && targetOf(control) === focused)?.focus({ preventScroll: true });
  if (pointedAt?.isConnected) {
    scrollBy(0, pointedAt.getBoundingClientRect().top - topBefore);
  }
}

/**
 * What would disturb the reader waits, behind a button.
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 */
function update(part, fresh) {
  const button = part.querySelector(":scope > .update") ?? document.createElement("button");
  if (!wouldDisturb(part, fresh)) {
    if (part.innerHTML !== fresh.innerHTML) {
      replacePart(part, fresh);
    }
    return;
  }
  Object.assign(button, { className: "update small", textContent: "Update", onclick: () => replacePart(part, fresh) });
  if (!button.isConnected && part.innerHTML !== fresh.innerHTML) {
    part.append(button);
  }
}

/** @param {Document} page */
function phaseOf(page) {
  return [...page.querySelectorAll("[data-phase]")].map((marker) => marker.getAttribute("data-phase")).join();
}

/** Reloading must not throw away what the reader has typed or opened, or leave the full screen. */
function reloadOrOfferTo() {
  if (hasTyped || document.querySelector("details[open]") || document.fullscreenElement) {
    document.getElementById("out-of-date")?.removeAttribute("hidden");
  } else if (!isLeaving) {
    location.reload();
  }
}

export async function followLiveParts() {
  addEventListener("input", ({ target }) => (hasTyped ||= target instanceof Element && !target.closest("nav, rectangles-player")));
  addEventListener("submit", () => (isLeaving = true));
  addEventListener("pageshow", () => (isLeaving = false));
  for (;;) {
    const periods = liveParts().map((part) => Number(part.dataset.live));
    await sleep(periods.length > 0 ? Math.min(...periods) : IDLE_SECONDS);
    const address = location.href;
    const page = document.hidden || liveParts().length === 0 ? null : await fetchPage(address);
    if (!page || address !== location.href) {
      continue;
    }
    if (phaseOf(page) !== phaseOf(document)) {
      reloadOrOfferTo();
    }
    for (const part of liveParts()) {
      const fresh = page.getElementById(part.id);
      if (fresh) {
        update(part, fresh);
      }
    }
  }
}
