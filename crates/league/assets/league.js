// What the league's pages do by themselves. All of them can be read without it.
//
// An element with `data-live` is fetched again after that many seconds. If a `data-phase` has changed by then, the rest
// of the page is out of date too. A page with `data-next` goes there once its match is over.

/** How long the winner is shown. */
const END_SECONDS = 5;
const RETRY_SECONDS = 3;

/** @typedef {{playback: {isAtEnd: boolean, play: () => void}, refresh: () => void}} PlayerView */

let hasTyped = false;
let isLeaving = false;

/** @param {number} seconds */
function sleep(seconds) {
  return new Promise((wake) => setTimeout(wake, 1000 * seconds));
}

/**
 * @param {string} address
 * @returns {Promise<Document | null>} Nothing while the league is down.
 */
async function fetchPage(address) {
  try {
    const response = await fetch(address);
    return response.ok ? withLocalTimes(new DOMParser().parseFromString(await response.text(), "text/html")) : null;
  } catch {
    return null;
  }
}

/**
 * Puts a page's times in the reader's zone, and names the zone.
 * @param {Document} page
 */
function withLocalTimes(page) {
  /** @type {Intl.DateTimeFormatOptions} */
  const short = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
  const shortFormat = new Intl.DateTimeFormat("en-GB", short);
  const longFormat = new Intl.DateTimeFormat("en-GB", { ...short, weekday: "long", month: "long", year: "numeric" });
  for (const time of page.querySelectorAll("time")) {
    time.textContent = (time.dataset.style === "long" ? longFormat : shortFormat).format(new Date(time.dateTime));
  }
  return page;
}

function liveParts() {
  return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-live]"))];
}

/**
 * Keeps the reader's place: the link that has the focus, and how far a table is scrolled.
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 */
function replacePart(part, fresh) {
  const selection = getSelection();
  const isSelected = selection && !selection.isCollapsed && part.contains(selection.anchorNode);
  if (isSelected || part.innerHTML === fresh.innerHTML) {
    return;
  }
  /** @param {Element | null} control */
  const target = (control) => control?.getAttribute("href") ?? control?.closest("form")?.action;
  const focused = part.contains(document.activeElement) ? target(document.activeElement) : null;
  const controls = [...fresh.querySelectorAll("a, button")];
  const successor = /** @type {HTMLElement | undefined} */ (controls.find((control) => target(control) === focused));
  if (focused && !successor) {
    return;
  }

  const { scrollLeft = 0, scrollTop = 0 } = part.querySelector(".scroll") ?? {};
  part.replaceChildren(...fresh.childNodes);
  part.querySelector(".scroll")?.scrollTo(scrollLeft, scrollTop);
  successor?.focus({ preventScroll: true });
}

/** @param {Document} page */
function phaseOf(page) {
  return [...page.querySelectorAll("[data-phase]")].map((marker) => marker.getAttribute("data-phase")).join();
}

/** Reloading must not throw away what the reader has typed or opened. */
function reloadOrOfferTo() {
  if (hasTyped || document.querySelector("details[open]")) {
    document.getElementById("out-of-date")?.removeAttribute("hidden");
  } else if (!isLeaving) {
    location.reload();
  }
}

async function followLiveParts() {
  while (liveParts().length > 0) {
    await sleep(Math.min(...liveParts().map((part) => Number(part.dataset.live))));
    const page = document.hidden ? null : await fetchPage(location.href);
    if (page && phaseOf(page) !== phaseOf(document)) {
      reloadOrOfferTo();
    }
    for (const part of liveParts()) {
      const fresh = page?.getElementById(part.id);
      if (fresh) {
        replacePart(part, fresh);
      }
    }
  }
}

/** @param {string} next */
async function goOnAfterTheMatch(next) {
  const player = /** @type {{ready?: Promise<PlayerView>} | null} */ (document.querySelector("rectangles-player"));
  const view = await player?.ready?.catch(() => undefined);
  view?.playback.play();
  view?.refresh();

  // Whoever rewinds during the pause stays on the match.
  let secondsAtEnd = 0;
  while (secondsAtEnd < END_SECONDS) {
    await sleep(1);
    secondsAtEnd = !view || view.playback.isAtEnd ? secondsAtEnd + 1 : 0;
  }
  while (!(await fetchPage(next))) {
    await sleep(RETRY_SECONDS);
  }
  location.replace(next);
}

withLocalTimes(document);
addEventListener("input", () => (hasTyped = true));
addEventListener("submit", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));
for (const button of document.querySelectorAll("[data-back]")) {
  button.toggleAttribute("hidden", history.length < 2);
  button.addEventListener("click", () => history.back());
}
// A proxy would refuse a large file with a bare page of its own.
for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-max-mb]"))) {
  input.addEventListener("change", () => {
    const isTooLarge = (input.files?.[0]?.size ?? 0) > Number(input.dataset.maxMb) * 2 ** 20;
    input.setCustomValidity(isTooLarge ? `This file is larger than the limit of ${input.dataset.maxMb} MiB.` : "");
    input.reportValidity();
  });
}
const next = document.querySelector("[data-next]")?.getAttribute("data-next");
if (next) {
  goOnAfterTheMatch(next);
}
followLiveParts();
