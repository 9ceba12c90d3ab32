// The editable grid. Python decides what every cell says; this shows it and reports the typing.

const MOST_LETTERS = 12;

class View {
  #layout = null;
  #inputs = [];

  constructor(shadow, outbox) {
    this.table = shadow.querySelector("table");
    this.outbox = outbox;
    this.table.addEventListener("focusin", ({ target }) => target.select());
    this.table.addEventListener("input", ({ target }) => (target.isTyping = true));
    this.table.addEventListener("focusout", ({ target }) => target.isTyping && this.#send(target, target.value));
    this.table.addEventListener("keydown", (event) => this.#key(event));
    this.table.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text/plain");
      if (!/[\t\n\r;]/.test(text)) return; // a single number is pasted like typing
      event.preventDefault();
      event.target.value = event.target.settled;
      this.#send(event.target, text, "pasted");
    });
  }

  show(data) {
    const layout = JSON.stringify([data.address, data.first, data.labelHeadings, data.cellHeadings, data.lines.map(([labels]) => labels)]);
    if (layout !== this.#layout) this.#build(data);
    this.#layout = layout;
    data.lines.forEach(([, cells, warning], line) => {
      cells.forEach(([text, mark, hint, isStarred, placeholder], column) => {
        const input = this.#inputs[line][column];
        Object.assign(input, { className: mark, title: hint, placeholder, settled: text });
        input.ariaInvalid = String(mark === "bad");
        input.parentElement.classList.toggle("starred", isStarred);
        // What is still being typed, or on its way to Python, is newer than this answer.
        if (input.isTyping || !this.outbox.isEmpty || input.value === text) return;
        input.value = text;
        if (input.matches(":focus")) input.select();
      });
      this.table.tBodies[0].rows[line].querySelector(".warning").replaceChildren(warning);
    });
  }

  #build({ labelHeadings, cellHeadings, lines, first }) {
    for (const input of this.#inputs.flat()) input.isTyping = false;
    const longest = Math.max(0, ...lines.flatMap(([, cells]) => cells.map(([text]) => text.length)));
    this.table.style.setProperty("--longest", `${Math.min(longest, MOST_LETTERS)}ch`);
    const heading = (className) => (text) => element("th", { scope: "col", className }, text);
    this.table.tHead.replaceChildren(
      element("tr", {}, ...labelHeadings.map(heading("")), ...cellHeadings.map(heading("number"))),
    );
    this.#inputs = lines.map(([labels], line) =>
      cellHeadings.map((name, column) => {
        const ariaLabel = labels.length ? `${name} when ${labels.join(", ")}` : name;
        return element("input", { ariaLabel, autocomplete: "off", spellcheck: false, line, column, first });
      }),
    );
    const row = ([labels], line) =>
      element(
        "tr",
        {},
        ...labels.map((label) => element("th", { scope: "row" }, label)),
        ...this.#inputs[line].map((input) => element("td", {}, input)),
      );
    this.table.tBodies[0].replaceChildren(...lines.map(row));
    for (const inputs of this.#inputs) inputs.at(-1).after(element("div", { className: "warning" }));
    this.table.parentElement.scrollTo(0, 0);
  }

  #key(event) {
    const input = event.target;
    if (event.key === "Escape") Object.assign(input, { value: input.settled, isTyping: false });
    const step = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    if (input.isTyping) this.#send(input, input.value);
    (this.#inputs[input.line + step]?.[input.column] ?? input).focus();
  }

  #send(input, text, action = "typed") {
    input.isTyping = false;
    this.outbox.add(action, input.first + input.line, input.column, text);
  }
}
