// Keeps what is typed. Every change goes to this browser's storage at once, and to the league a moment later.
//
// Each page that is opened writes a draft of its own, so two tabs never overwrite each other.

import { ask, byId } from "./requests.js";

/** @import { CodeArea } from "./code-area.js" */
/** @typedef {{id: string, revision: number, language: string, code: string, time: number}} Draft */

const SAVE_DELAY_MS = 1000;
const RETRY_DELAY_MS = 10_000;
const { owner = "", draft: id = "" } = document.body.dataset;
const PREFIX = `draft-${owner}-`;

export class Drafts {
  /** @type {Draft | null} */
  #unsaved = null;
  #revision = 0;
  #timer = 0;

  /**
   * @param {CodeArea} area
   * @param {string} language
   */
  constructor(area, language) {
    const unsent = draftsToSend();
    const opened = new URLSearchParams(location.search).get("open");
    const wanted = unsent.filter((draft) => opened === null || opened === `draft-${draft.id}`).at(-1);
    if (wanted?.language === language) {
      area.text = wanted.code;
    }
    // One in another language needs its own page, which the league can make once it has that draft.
    Promise.all(unsent.map(send))
      .then(() => wanted && wanted.language !== language && location.replace(`?open=draft-${wanted.id}`))
      .catch(() => {});

    area.onChange(() => this.#keep({ id, revision: ++this.#revision, language, code: area.text, time: Date.now() }));
    document.addEventListener("visibilitychange", () => this.save());
  }

  /** @param {Draft} draft */
  #keep(draft) {
    this.#unsaved = draft;
    show("Saving…");
    if (draft.revision === 1) {
      history.replaceState(null, "", `?open=draft-${id}`);
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_DELAY_MS);
    try {
      localStorage.setItem(PREFIX + id, JSON.stringify(draft));
      sessionStorage.setItem(`${PREFIX}last`, JSON.stringify(draft));
    } catch {
      this.save();
    }
  }

  async save() {
    const draft = this.#unsaved;
    clearTimeout(this.#timer);
    if (draft === null) {
      return;
    }
    try {
      await send(draft);
      if (this.#unsaved === draft) {
        this.#unsaved = null;
        show("Saved");
      }
    } catch (error) {
      show(`Kept in this browser only: ${/** @type {Error} */ (error).message}`, true);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.save(), RETRY_DELAY_MS);
    }
  }
}

/**
 * @param {string} text
 * @param {boolean} isBad
 */
function show(text, isBad = false) {
  Object.assign(byId("saved"), { textContent: text, className: isBad ? "bad" : "" });
}

/**
 * The drafts that the league did not have when it made this page, oldest first.
 *
 * A closed tab or a league that was down leaves them in the storage that all tabs share. Another tab may send and remove
 * one while this page loads, so each tab also keeps its own last draft.
 */
function draftsToSend() {
  const own = draftsIn(sessionStorage).filter((draft) => draft.revision > revisionOnThePage(draft.id));
  return [...draftsIn(localStorage), ...own].sort((a, b) => a.time - b.time);
}

/**
 * @param {Storage} storage
 * @returns {Draft[]}
 */
function draftsIn(storage) {
  const entries = Object.entries(storage).filter(([key]) => key.startsWith(PREFIX));
  return entries.map(([, json]) => JSON.parse(json));
}

/** @param {string} id */
function revisionOnThePage(id) {
  const option = document.querySelector(`option[value="draft-${id}"]`);
  return Number(option?.getAttribute("data-revision") ?? 0);
}

/** @param {Draft} draft */
async function send({ id, revision, language, code }) {
  await ask("/api/drafts", new URLSearchParams({ id, revision: String(revision), language, code }));
  if (JSON.parse(localStorage.getItem(PREFIX + id) ?? "{}").revision === revision) {
    localStorage.removeItem(PREFIX + id);
  }
}
