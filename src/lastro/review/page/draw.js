// Puts the review on the screen. Every text goes in as a text node, never as markup.
export const setup = JSON.parse(document.body.dataset.setup);
export const RELATION_KEYS = { citation_source: "q", claim_citation: "w", claim_source: "e" };
export const byId = (id) => document.getElementById(id);
const TONES = {
  supported: "good", correct: "good", unsupported: "bad", wrong: "bad",
  partial: "partial", abstained: "neutral", unsure: "doubt",
};
const SIDES = {
  asked: ["question", "field"],
  said: ["claim", "answer", "citation", "reference"],
  held: ["source", "gold", "whole"],
};

export function say(key, values = {}) {
  return setup.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function section({ role, heading, pieces }) {
  const text = pieces.map(([words, mark]) => (mark ? make("mark", { class: mark }, words) : words));
  const [box, title] = role === "whole" ? ["details", "summary"] : ["section", "h3"];
  return make(box, { "data-role": role }, make(title, {}, heading), make("p", { dir: "auto" }, ...text));
}

function aside(heading, lines) {
  const items = lines.map((line) => make("li", { dir: "auto" }, line));
  return lines.length ? [make("section", { class: "aside" }, make("h3", {}, heading), make("ul", {}, ...items))] : [];
}

export function drawProgress({ items, undoable, settling, blind }) {
  const done = items.filter((item) => item.own).length;
  Object.assign(byId("bar"), { max: items.length || 1, value: done });
  byId("count").textContent = say("progress", { done, total: items.length });
  byId("pass").textContent = say(settling ? "last_pass" : "title");
  byId("mode").textContent = say(blind ? "verdict_hidden" : "verdict_shown");
  byId("done-title").textContent = say(items.length ? "all_done" : "no_disputes");
  byId("next-settle").hidden = settling;
  byId("undo").disabled = !undoable;
}

export function drawCard({ key, card, others }, item) {
  const [verdict, ...reasons] = card.opinion ?? [];
  byId("key").textContent = key;
  for (const [side, roles] of Object.entries(SIDES)) {
    byId(side).replaceChildren(...card.sections.filter(({ role }) => roles.includes(role)).map(section));
  }
  byId("opinions").replaceChildren(
    ...aside(say("reviewers_say"), others),
    ...aside(say("lastro_says"), verdict ? [make("b", {}, verdict), ...reasons] : []),
  );
  byId("question").textContent = say(`ask_${item.kind}`);
  byId("labels").replaceChildren(...setup.labels[item.kind].map((label, at) => make(
    "button",
    { "data-label": label, "aria-keyshortcuts": at + 1 },
    make("kbd", {}, String(at + 1)), make("b", { class: `sign ${TONES[label]}` }, say(`label_${label}`)), make("span", {}, say(`means_${label}`)),
  )));
  byId("relations").replaceChildren(...(card.relations ?? []).map((relation) => make(
    "div",
    { role: "group", "aria-label": say(relation), "data-relation": relation },
    make("span", {}, say(relation), " ", make("kbd", {}, RELATION_KEYS[relation].toUpperCase())),
    make("div", {}, ...setup.standings.map((standing) => make("button", { "data-standing": standing }, say(`label_${standing}`)))),
  )));
}

export function drawAnswer(item, { relations, note }) {
  for (const button of byId("labels").children) {
    button.setAttribute("aria-pressed", button.dataset.label === item.own?.label);
  }
  for (const button of byId("relations").querySelectorAll("button")) {
    const { relation } = button.closest("[data-relation]").dataset;
    button.setAttribute("aria-pressed", relations[relation] === button.dataset.standing);
  }
  if (byId("note").value !== note) byId("note").value = note;
  byId("changed").hidden = !item.changed;
}

// With `at` past the last item, the closing screen.
export function drawPlace(at, items) {
  const finished = at >= items.length;
  byId("item").hidden = byId("asking").hidden = finished;
  byId("done").hidden = !finished;
  byId("place").textContent = say("place", { number: at + 1, total: items.length });
  byId("back").disabled = at === 0;
  byId("forward").disabled = finished;
}

export function drawProblem(text) {
  byId("problem").textContent = text;
  byId("problem").hidden = !text;
  if (!text) return;
  byId("status").textContent = "";
  byId("problem").scrollIntoView({ block: "nearest" });
}
