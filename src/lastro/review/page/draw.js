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

// In the last pass, an item is not done while a relation is still in dispute.
export const isDone = (item) => Boolean(item.own?.label) && !item.unsettled.length;

export function say(key, values = {}) {
  return setup.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function section({ role, heading, pieces, notice }) {
  const text = pieces.map(([words, mark]) => (mark ? make("mark", { class: mark }, words) : words));
  const [box, title] = role === "whole" ? ["details", "summary"] : ["section", "h3"];
  return make(box, { "data-role": role, class: notice ? "notice" : "" }, make(title, {}, heading), make("p", { dir: "auto" }, ...text));
}

function aside(heading, lines) {
  const items = lines.map((line) => make("li", { dir: "auto" }, line));
  return lines.length ? [make("section", { class: "aside" }, make("h3", {}, heading), make("ul", {}, ...items))] : [];
}

export function drawProgress({ items, undoable, settling, blind }) {
  const done = items.filter(isDone).length;
  Object.assign(byId("bar"), { max: items.length || 1, value: done });
  byId("count").textContent = say("progress", { done, total: items.length });
  byId("pass").textContent = say(settling ? "last_pass" : "title");
  byId("mode").textContent = say(blind ? "verdict_hidden" : "verdict_shown");
  byId("done-title").textContent = say(items.length ? "all_done" : "no_disputes");
  byId("next-settle").hidden = settling;
  byId("undo").disabled = !undoable;
}

export function drawCard({ title, card, others }) {
  const [verdict, ...reasons] = card.opinion ?? [];
  byId("key").textContent = title;
  for (const [side, roles] of Object.entries(SIDES)) {
    byId(side).replaceChildren(...card.sections.filter(({ role }) => roles.includes(role)).map(section));
  }
  byId("opinions").replaceChildren(
    ...aside(say("reviewers_say"), others),
    ...aside(say("lastro_says"), verdict ? [make("b", {}, verdict), ...reasons] : []),
  );
  const meaning = (label) => setup.words[`${card.prefix}means_${label}`] ?? say(`means_${label}`);
  byId("question").textContent = card.question;
  byId("labels").replaceChildren(...setup.labels[card.kind].map((label, at) => make(
    "button",
    { "data-label": label, "aria-keyshortcuts": at + 1 },
    make("kbd", {}, String(at + 1)), make("b", { class: `sign ${TONES[label]}` }, say(`label_${label}`)), make("span", {}, meaning(label)),
  )));
  byId("relations").replaceChildren(...Object.entries(card.relations ?? {}).map(([relation, question]) => make(
    "div",
    { role: "group", "aria-label": question, "data-relation": relation },
    make("span", {}, question, " ", make("kbd", {}, RELATION_KEYS[relation].toUpperCase())),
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
  // The server trims a note, which must not take the space that has just been typed.
  if (byId("note").value.trim() !== note.trim()) byId("note").value = note;
  const open = [...byId("relations").children].filter((group) => group.classList.toggle("disputed", item.unsettled.includes(group.dataset.relation)));
  byId("unsettled").hidden = !open.length;
  byId("unsettled").textContent = say("settle_too", { relations: open.map((group) => group.ariaLabel).join(" ") });
  byId("changed").hidden = !item.changed;
}

export function drawPaused(paused) {
  for (const button of byId("labels").children) button.ariaDisabled = paused;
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
