// What a viewer has chosen, kept from match to match. A browser may refuse to store anything, as in some notebooks.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`rectangles.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`rectangles.${name}`, String(value));
  } catch {
    // The choice then lasts for this match.
  }
}
