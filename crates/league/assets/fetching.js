// Getting another page of the league, which may be down for a while.

const TIMEOUT_SECONDS = 20;
const RETRY_SECONDS = 3;

/** @param {number} seconds */
export function sleep(seconds) {
  return new Promise((wake) => setTimeout(wake, 1000 * seconds));
}

/**
 * Puts a page's times in the reader's zone, and names the zone.
 * @param {Document} page
 */
export function withLocalTimes(page) {
  /** @type {Intl.DateTimeFormatOptions} */
  const short = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
  const shortFormat = new Intl.DateTimeFormat("en-GB", short);
  const longFormat = new Intl.DateTimeFormat("en-GB", { ...short, weekday: "long", month: "long", year: "numeric" });
  for (const time of page.querySelectorAll("time")) {
    time.textContent = (time.dataset.style === "long" ? longFormat : shortFormat).format(new Date(time.dateTime));
  }
  return page;
}

/**
 * @param {string} address
 * @returns {Promise<Document | null>} Nothing while the league is down.
 */
export async function fetchPage(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(1000 * TIMEOUT_SECONDS) });
    return response.ok ? withLocalTimes(new DOMParser().parseFromString(await response.text(), "text/html")) : null;
  } catch {
    return null;
  }
}

/**
 * Tries until the league answers.
 * @param {string} address
 * @returns {Promise<Document>}
 */
export async function waitForPage(address) {
  for (;;) {
    const page = await fetchPage(address);
    if (page) {
      return page;
    }
    await sleep(RETRY_SECONDS);
  }
}
