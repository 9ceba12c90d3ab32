/** In a narrower window, such as an upright tablet's, the drawing needs the sidebar's room. */
const WIDTH_FOR_SIDEBAR = 900;

class View {
  constructor(shadow, outbox) {
    Object.assign(this, { shadow, outbox, tabs: shadow.querySelector("nav") });
    for (const button of shadow.querySelectorAll("header button")) {
      button.onclick = () => outbox.add(button.dataset.action);
    }
    this.tabs.onkeydown = ({ key, target }) => {
      const next = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
      next?.focus();
    };
    this.guard = new Guard();
    this.guard.listen("keydown", (event) => this.#shortcut(event));
    this.guard.listen("popstate", (event) => this.#followAddress(event));
  }

  close() {
    this.guard.close();
  }

  /** The browser's Back and Forward buttons may lead to another audit. */
  #followAddress(event) {
    if (new URLSearchParams(location.search).get("audit") === this.token) return;
    event.stopImmediatePropagation();
    location.reload();
  }

  /** Ctrl+Z undoes, and Ctrl+Y or Ctrl+Shift+Z redoes, unless there is typing for them to act on. */
  #shortcut(event) {
    const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
    if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    if (this.guard.isTyping || streamlit.hasDialog || !streamlit.isConnected) return;
    event.preventDefault();
    this.shadow.querySelector(`[data-action=${action}]`).click();
  }

  show(data) {
    const button = (action) => this.shadow.querySelector(`[data-action=${action}]`);
    const heading = this.shadow.querySelector("h1");
    if (heading.title !== data.title && innerWidth < WIDTH_FOR_SIDEBAR) streamlit.foldSidebar();
    Object.assign(heading, { textContent: data.title, title: data.title });
    heading.classList.toggle("sample", data.isSample);
    Object.assign(button("checks"), { textContent: data.verdict, title: data.checked, className: data.hasFaults ? "faults" : "" });
    for (const action of ["undo", "redo"]) {
      const title = data[action] ? `${button(action).textContent}: ${data[action]}` : "";
      Object.assign(button(action), { hidden: !data.hasUndo, disabled: !(data.hasUndo && data[action]), title });
    }
    this.token = data.token;
    this.#showTabs(data.screens);
    if (this.outbox.isEmpty) this.#select(data.screen);
  }

  /** Tabs that stay are kept, since a click on one may be waiting for the typing that adds another. */
  #showTabs(screens) {
    const shown = new Map([...this.tabs.children].map((tab) => [tab.textContent, tab]));
    if (String([...shown.keys()]) === String(screens.map(([name]) => name))) return;
    this.tabs.replaceChildren(...screens.map(([name, question]) => shown.get(name) ?? this.#tab(name, question)));
  }

  #tab(name, question) {
    const onclick = () => {
      this.#select(name);
      this.outbox.add("screen", name);
    };
    return element("button", { role: "tab", title: question, onclick }, name);
  }

  #select(name) {
    for (const tab of this.tabs.children) tab.ariaSelected = String(tab.textContent === name);
  }
}
