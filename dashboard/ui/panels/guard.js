// Makes the whole page do what an untidy user means. It sees each event before any control does.
//
// - A double click is one click. A control that is meant to be clicked again and again, such as
//   Undo, says so with the attribute data-repeats.
// - A button acts on what has been typed, with or without Enter: its click waits until Python has
//   taken the typing in and has drawn the page again.
// - Escape closes a dialog only once its typing has been taken in, and leaving the page asks first.
// - While the server is away nothing can be typed, since it would be lost.

/** How long to wait for the run that typing should start, in case it starts none. */
const RUN_EXPECTED_MS = 4000;

class Guard {
  #closing = new AbortController();
  /** The box that holds typing which has not been sent, and its text before that. */
  #typedIn = null;
  #textBefore = "";
  #runExpectedUntil = 0;
  /** Whether typing has been sent, and the page does not show its effect yet. */
  #isTypingUnderWay = false;
  #heldButtons = [];
  #isReplaying = false;

  constructor() {
    this.listen("focusin", (_, target) => (this.#textBefore = target.value));
    this.listen("input", (_, target) => this.#noteTyping(target));
    this.listen("focusout", () => this.#noteSending());
    this.listen("keydown", (event, target) => this.#key(event, target));
    this.listen("mousedown", (event) => this.#press(event));
    this.listen("click", (event) => this.#click(event));
    this.listen("beforeunload", (event) => this.#leave(event));
    for (const type of ["beforeinput", "paste"]) {
      this.listen(type, (event) => streamlit.isConnected || swallow(event));
    }
    const markOffline = () => document.body.toggleAttribute("data-offline", !streamlit.isConnected);
    markOffline();
    this.connection = streamlit.watchConnection(markOffline);
    this.runs = streamlit.watchRuns(() => {
      if (streamlit.isRunning) this.#runExpectedUntil = 0;
    });
  }

  get isTyping() {
    return Boolean(this.#typedIn?.isConnected) && this.#typedIn.value !== this.#textBefore;
  }

  listen(type, handler) {
    const options = { capture: true, signal: this.#closing.signal };
    addEventListener(type, (event) => handler(event, event.composedPath()[0] ?? window), options);
  }

  close() {
    this.#closing.abort();
    this.runs.disconnect();
    this.connection.disconnect();
  }

  #noteTyping(target) {
    const isText = target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])");
    if (isText && target.role !== "combobox") this.#typedIn = target;
  }

  #noteSending() {
    const box = this.#typedIn;
    if (this.isTyping) {
      if (streamlit.sendsOnLeaving(box)) this.#runExpectedUntil = performance.now() + RUN_EXPECTED_MS;
      this.#textBefore = box.value;
      this.#isTypingUnderWay = true;
      this.#whenSettled(() => (this.#isTypingUnderWay = false));
    }
    this.#typedIn = null;
  }

  #key(event, target) {
    if (event.key === "Escape") return this.#escape(event, target);
    if (event.key !== "Enter") return;
    if (event.repeat && !target.closest("[data-repeats], textarea")) swallow(event);
    else if (target.matches("input")) this.#noteSending();
  }

  /** Streamlit would drop the typing, and does not hear the key once the focus has left the dialog. */
  #escape(event, target) {
    if (!streamlit.hasDialog || !(this.isTyping || target === document.body)) return;
    swallow(event);
    this.#typedIn?.blur();
    this.#whenSettled(() => streamlit.closeDialog());
  }

  /** The typing goes on its way while the browser asks. */
  #leave(event) {
    const box = this.#typedIn;
    if (!this.isTyping || !(streamlit.sendsOnLeaving(box) || box.closest("[data-sends-on-leaving]"))) return;
    box.blur();
    event.preventDefault();
  }

  /** Leaving the box now could move the button away before the click ends, so that waits too. */
  #press(event) {
    const button = buttonOf(event);
    if (button && this.#needsTyping(button)) event.preventDefault();
  }

  #click(event) {
    if (this.#isReplaying) return;
    const target = event.composedPath()[0];
    const mayRepeat = target.closest?.("[data-repeats]") || streamlit.isRepeatable(event.target);
    if (!streamlit.isConnected || (event.detail > 1 && !mayRepeat)) return swallow(event);
    const button = buttonOf(event);
    if (!button) return;
    if (this.#needsTyping(button)) this.#typedIn.blur();
    const isEarly = streamlit.isDownload(button) ? !this.#isSettled : this.#isTypingUnderWay;
    if (!isEarly) return;
    swallow(event);
    this.#heldButtons.push(button);
    document.body.toggleAttribute("data-holding", true);
    if (this.#heldButtons.length === 1) this.#whenSettled(() => this.#replay());
  }

  /** A component's own buttons, and a form's, read their boxes themselves. */
  #needsTyping(button) {
    if (!this.isTyping) return false;
    const root = this.#typedIn.getRootNode();
    return root === document ? streamlit.sendsOnLeaving(this.#typedIn) : root !== button.getRootNode();
  }

  #replay() {
    this.#isReplaying = true;
    for (const button of this.#heldButtons.splice(0)) (button.isConnected ? button : twinOf(button))?.click();
    this.#isReplaying = false;
    document.body.toggleAttribute("data-holding", false);
  }

  get #isSettled() {
    const isRunExpected = performance.now() < this.#runExpectedUntil;
    return !isRunExpected && !streamlit.isRunning && !document.querySelector("[data-sending]");
  }

  /** Twice in a row, because one run may follow another after a moment. */
  #whenSettled(action, wasSettled = false) {
    const isSettled = this.#isSettled;
    if (isSettled && wasSettled) action();
    else setTimeout(() => this.#whenSettled(action, isSettled), 25);
  }
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function buttonOf(event) {
  return event.composedPath().find((element) => element instanceof HTMLButtonElement);
}

/** The button that has taken this one's place in a page drawn anew, if there is no doubt. */
function twinOf(button) {
  const twins = [...document.querySelectorAll("button")].filter((other) => other.textContent === button.textContent);
  return twins.length === 1 ? twins[0] : null;
}
