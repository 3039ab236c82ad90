// What the league's pages do by themselves. All of them can be read without it.

import { withLocalTimes } from "./fetching.js";
import { followLiveParts } from "./live.js";
import { startShow } from "./show.js";

const SHOWS_RESULTS = "rectangles.results";

/** A browser may refuse to store anything. The switch then holds for this page. */
function rememberResultsSwitch() {
  const box = /** @type {HTMLInputElement | null} */ (document.getElementById("show-results"));
  try {
    if (box) {
      box.checked = localStorage.getItem(SHOWS_RESULTS) === "true";
      box.addEventListener("change", () => localStorage.setItem(SHOWS_RESULTS, String(box.checked)));
    }
  } catch {
    // The results stay hidden.
  }
}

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
withLocalTimes(document);
rememberResultsSwitch();
startShow();
followLiveParts();
