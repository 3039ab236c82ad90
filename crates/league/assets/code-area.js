// Where code is typed: CodeMirror if the league's machine has it, and otherwise a plain text area.

/** @type {Record<string, string>} */
const MODES = { py: "python", js: "javascript", cpp: "text/x-c++src", c: "text/x-csrc", java: "text/x-java" };

export class CodeArea {
  /** @type {any} CodeMirror's editor, which has no types here. */
  #editor;
  /** @type {unknown} */
  #markedLine;
  #textArea;
  /** After Esc, Tab leaves the code, so that nobody is trapped in it without a mouse. */
  #letsTabOut = false;

  /**
   * @param {HTMLTextAreaElement} textArea
   * @param {string} language
   */
  constructor(textArea, language) {
    this.#textArea = textArea;
    const indentUnit = language === "js" ? 2 : 4;
    this.#editor = /** @type {any} */ (globalThis).CodeMirror?.fromTextArea(textArea, {
      mode: MODES[language],
      indentUnit,
      lineNumbers: true,
      lineWrapping: true,
      matchBrackets: true,
      // The default types into a hidden text area, which screen readers cannot follow.
      inputStyle: "contenteditable",
      screenReaderLabel: "Code",
      extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-/": "toggleComment", "Cmd-/": "toggleComment" },
    });

    textArea.parentElement?.addEventListener("keydown", (event) => {
      if (event.key === "Tab" && !this.#letsTabOut) {
        event.preventDefault();
        this.#indent(" ".repeat(indentUnit), event.shiftKey);
      }
      this.#letsTabOut = event.key === "Escape" || (event.key === "Shift" && this.#letsTabOut);
    });
  }

  /** @returns {string} */
  get text() {
    return this.#editor?.getValue() ?? this.#textArea.value;
  }

  set text(text) {
    this.#textArea.value = text;
    this.#editor?.setValue(text);
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#textArea.addEventListener("input", listener);
    this.#editor?.on("changes", listener);
  }

  /** @param {number | null} line From 1. */
  markLine(line) {
    if (this.#markedLine) {
      this.#editor.removeLineClass(this.#markedLine, "background");
    }
    // The panel with the error has changed the editor's height.
    this.#editor?.refresh();
    const isThere = line !== null && line <= this.#editor?.lineCount();
    this.#markedLine = isThere ? this.#editor.addLineClass(line - 1, "background", "wrong-line") : null;
    if (isThere) {
      this.#editor.scrollIntoView({ line: line - 1, ch: 0 }, 60);
    }
  }

  /** @param {number} line From 1. */
  goTo(line) {
    if (this.#editor) {
      this.#editor.focus();
      this.#editor.setCursor(line - 1);
      return;
    }
    const lines = this.text.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    this.#textArea.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
    this.#textArea.focus();
  }

  /**
   * @param {string} spaces
   * @param {boolean} isBackwards
   */
  #indent(spaces, isBackwards) {
    if (!this.#editor) {
      // Unlike setting the text, this can be undone.
      document.execCommand("insertText", false, isBackwards ? "" : spaces);
    } else if (isBackwards || this.#editor.somethingSelected()) {
      this.#editor.execCommand(isBackwards ? "indentLess" : "indentMore");
    } else {
      this.#editor.replaceSelection(spaces);
    }
  }
}
