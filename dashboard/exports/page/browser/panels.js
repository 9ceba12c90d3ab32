// The page's words and bars, as shapes for the drawing's painter, which keeps names as text.

const MOST_ROWS = 10;
const MOST_RANKED = 5;
const LEAST_RISE = 0.001;

const element = (tag, className, content, attributes = {}) => [
  tag,
  { class: className, ...attributes },
  content,
];
const onScale = (share) => `${(100 * share).toFixed(2)}%`;

/** A label, a bar and a figure. `was` is { share, words } for the tick of the baseline. */
function barRow(label, share, figure, was) {
  const bar = element("span", "bar", "", { style: `width:${onScale(share)}` });
  const tick = was ? [element("span", "tick", "", { style: `left:${onScale(was.share)}` })] : [];
  return element("li", "row", [
    label,
    element("span", "track", [bar, ...tick]),
    element("span", "figure", figure),
    element("span", "was", was?.words ?? ""),
  ]);
}

class Panels {
  /** `baseline` is the answer with nothing entered. */
  constructor(data, baseline, entries, answer) {
    Object.assign(this, { data, baseline, entries, answer });
  }

  form() {
    return this.data.inputs.map((number) => {
      const [node, entry] = [this.data.nodes[number], this.entries.get(number)];
      const shares = percents(this.answer.beliefs[number]);
      const buttons = node.states.map((label, state) => {
        const { name, pressed } = stateButton(node, state, entry, `${shares[state]}%`);
        return element("button", "", label, {
          "aria-label": name,
          "aria-pressed": pressed,
          "data-action": "state",
          "data-node": number,
          "data-state": state,
        });
      });
      return element("fieldset", "", [element("legend", "", node.label), ...buttons]);
    });
  }

  entered() {
    if (!this.entries.size) return [element("span", "quiet", "Nothing is entered yet.")];
    return [...this.entries].map(([node, entry]) =>
      element("button", "chip", entryInWords(this.data, node, entry), {
        "aria-label": `Withdraw ${entryInWords(this.data, node, entry)}`,
        "data-action": "withdraw",
        "data-node": node,
      }),
    );
  }

  /** About the state of interest, else the expected value of intervals, else `followedState`. */
  headline(number) {
    const { label, states, pinned, hasIntervals } = this.data.nodes[number];
    const [now, before] = [this.answer, this.baseline];
    const entry = this.entries.get(number);
    if (entry && !entry.isWeighted)
      return `${label} is ${entry.isSet ? "set to" : "entered as"} ${entry.words}.`;
    const compared = (figure, baseline, hasRisen) => {
      if (!this.entries.size || baseline === undefined) return ".";
      if (figure === baseline) return ", as with nothing entered.";
      return `, ${hasRisen ? "up" : "down"} from ${baseline} with nothing entered.`;
    };
    // The values of named states may be mere codes.
    if (pinned === null && hasIntervals && now.moments[number]) {
      const means = [now, before].flatMap(({ moments }) => moments[number]?.mean ?? []);
      const [mean, baseline] = figuresApart(means);
      const change = compared(mean, baseline, means[0] > means[1]);
      return `The expected value of ${label} is ${mean}${change}`;
    }
    const state = pinned ?? followedState(now.beliefs[number], before.beliefs[number]);
    const [share, baseline] = [now, before].map(
      ({ beliefs }) => `${percents(beliefs[number])[state]}%`,
    );
    const hasRisen = now.beliefs[number][state] > before.beliefs[number][state];
    const change = compared(share, baseline, hasRisen);
    return `The chance that ${label} is “${states[state]}” is ${share}${change}`;
  }

  outcomes() {
    return this.data.outcomes.map((number) => {
      const { label, states } = this.data.nodes[number];
      const [belief, before] = [this.answer.beliefs[number], this.baseline.beliefs[number]];
      const [shares, earlier] = [percents(belief), percents(before)];
      const shown = likeliestStates(belief, MOST_ROWS);
      const rows = shown.map((state) => {
        const was = this.entries.size
          ? { share: before[state], words: `was ${earlier[state]}%` }
          : null;
        return barRow(element("span", "", states[state]), belief[state], `${shares[state]}%`, was);
      });
      const rest = `These are the ${shown.length} likeliest of its ${states.length} states.`;
      return card(label, this.headline(number), rows, shown.length < states.length ? rest : "");
    });
  }

  decision() {
    const { choice } = this.answer;
    if (!choice) return [];
    const labelOf = (node) => `“${this.data.nodes[node].label}”`;
    if (choice.premature) {
      const [node, open] = choice.premature;
      const words =
        `The finding at ${labelOf(node)} depends on what is decided at ` +
        `${listed(open.map(labelOf))}. ` +
        "To compare the options, enter the choice that was made, or withdraw the finding.";
      return [card("What to do", words)];
    }
    if (choice.unavailable) {
      return [card("What to do", unavailableInWords(this.data, this.entries, choice.unavailable))];
    }
    const { next, worth, expectedUtility } = choice;
    const [expected, ...figures] = figuresApart([expectedUtility, ...worth]);
    if (next === undefined) {
      return [card("What to expect", `No decision is open. The expected utility is ${expected}.`)];
    }
    const { label, states } = this.data.nodes[next];
    const best = states.filter((_, option) => isBest(worth, option)).map((state) => `“${state}”`);
    const verdict = best.length > 1 ? "are equally good" : "has the highest expected utility";
    let words = best.length ? `${listed(best)} ${verdict}.` : "No option is always available.";
    const isSettled = (option) => isAlwaysBest(worth[option], expectedUtility);
    if (!states.some((_, option) => isSettled(option))) {
      const depends = "The best choice depends on what will be known at the time";
      words = `${depends}, and choosing by that is worth ${expected}. Chosen blindly: ${words}`;
    }
    const rows = states.map((state, option) =>
      element("li", isSettled(option) ? "option best" : "option", [
        element("span", "", state),
        element("span", "figure", Number.isNaN(worth[option]) ? "not available" : figures[option]),
      ]),
    );
    const note =
      "Expected utility is the average payoff, with any later decisions made at their best.";
    return [card(`What to do: ${label}`, words, rows, note)];
  }

  ranking() {
    const { nodes, candidates, model } = this.data;
    const { told, moments } = this.answer;
    const outcome = nodes[model.query].label;
    const settled = (node) => Number(told[node].toPrecision(10)); // so that ties keep their order
    const telling = candidates
      .filter((node) => told[node] > 0)
      .sort((a, b) => settled(b) - settled(a));
    const heading = "What would tell most";
    if (!telling.length) {
      return [card(heading, `No single further finding here would tell more about ${outcome}.`)];
    }
    const leaders = telling.filter((node) => settled(node) === settled(telling[0]));
    const named = listed(
      leaders.map((node) => nodes[node].label),
      3,
    );
    const rows = telling.slice(0, MOST_RANKED).map((node) => {
      const link = element("button", "link", nodes[node].label, {
        "aria-label": `Go to ${nodes[node].label}`,
        "data-action": "find",
        "data-node": node,
      });
      return barRow(link, told[node], `${percent(told[node], told[node] > 1 - 1e-12)}%`);
    });
    const measure = moments[model.query] ? "variance reduction" : "mutual information";
    const note = `A bar is the share of doubt that a finding removes, on average (${measure}).`;
    return [card(heading, `${named} would now tell most about ${outcome}.`, rows, note)];
  }
}

/**
 * Of two states always the rarer, so that "up" keeps one meaning. Of more, the one that has risen
 * most, or the likeliest if none has risen enough to show.
 */
function followedState(belief, before) {
  if (belief.length === 2) return before[1] < before[0] - ROUNDING ? 1 : 0;
  const rises = belief.map((share, state) => share - before[state]);
  const risen = likeliestState(rises);
  return rises[risen] >= LEAST_RISE ? risen : likeliestState(belief);
}

function card(heading, sentence, rows = [], note = "") {
  return element("section", "card", [
    element("h2", "", heading),
    element("p", "", sentence),
    element("ul", "rows", rows),
    element("p", "quiet", note),
  ]);
}

function entryInWords({ nodes }, node, { isSet, words }) {
  return `${nodes[node].label}${isSet ? " set to" : ":"} ${words}`;
}

function entriesInWords(data, entries, nodes) {
  return listed(nodes.map((node) => `“${entryInWords(data, node, entries.get(node))}”`));
}

function unavailableInWords(data, entries, choices) {
  const made = entriesInWords(
    data,
    entries,
    choices.filter((node) => entries.has(node)),
  );
  const danger = "can lead to a situation that the model marks as impossible";
  return made
    ? `Choosing ${made} is not available: it ${danger}.`
    : `Every option ${danger}, so this page cannot compare them.`;
}

function clashInWords(data, entries, clash) {
  const set = [...entries.keys()].filter((node) => entries.get(node).isSet);
  const conditions = [
    ...(set.length ? [`with ${entriesInWords(data, entries, set)}`] : []),
    ...(data.model.followsPolicy ? ["while decisions follow the best policy"] : []),
  ];
  const [named, when] = [
    entriesInWords(data, entries, clash),
    conditions.map((c) => ` ${c}`).join(""),
  ];
  return clash.length > 1
    ? `${named} cannot hold together${when}: the model gives them probability 0. ` +
        "Withdraw or change one of them first."
    : `${named} is impossible${when}: the model gives it probability 0.`;
}
