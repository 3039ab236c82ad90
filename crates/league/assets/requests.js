// What the editor's scripts share.

import { sleep } from "./fetching.js";

/** A league that is being restarted is back within about this many tries. */
const TRIES = 8;
const RETRY_SECONDS = 2;

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Sends a request, and again if the league is down or busy. A refusal is thrown, with the league's own words.
 * @param {string} address
 * @param {string | URLSearchParams} [body] With one, it is a POST.
 */
export async function ask(address, body) {
  const key = document.body.dataset.key ?? "";
  const once = crypto.getRandomValues(new Uint32Array(5)).join("");
  if (body instanceof URLSearchParams) {
    body.set("form-key", key);
  }
  const post = { method: "POST", body, headers: { "Form-Key": key, "Idempotency-Key": once } };
  for (let tries = 1; ; tries++) {
    const response = await fetch(address, body === undefined ? {} : post).catch(() => null);
    if (response?.ok) {
      return response;
    }
    if (tries === TRIES || (response && response.status < 500 && !response.headers.has("Retry-After"))) {
      const refusal = await response?.json().catch(() => null);
      throw new Error(refusal?.error ?? "the league cannot be reached");
    }
    await sleep(RETRY_SECONDS);
  }
}
