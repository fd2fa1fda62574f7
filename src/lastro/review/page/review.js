// The page moves on only after the server has said that a label is on the disk.
import { RELATION_KEYS, byId, drawAnswer, drawCard, drawPlace, drawProblem, drawProgress, say, setup } from "./draw.js";

const PATIENCE_MS = 20000;
const reviewer = new URLSearchParams(location.search).get("reviewer")?.trim();
let progress = { items: [] };
// The item on the screen, as the server sent it. None on the closing screen.
let shown = null;
// The last change that was not confirmed. Sent again, it keeps its id and counts once.
let unconfirmed = {};
let queue = Promise.resolve();

const place = () => (shown ? progress.items.findIndex((item) => item.key === shown.key) : progress.items.length);
const current = () => progress.items[place()];

async function ask(path, query, body) {
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const url = `${path}?${new URLSearchParams({ reviewer, ...query })}`;
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (reply && response.ok) return reply;
  const problem = reply?.problem ?? say(response?.status === 403 ? "wrong_address" : "no_server");
  throw Object.assign(new Error(body ? `${say("not_saved")} ${problem}` : problem), { outdated: response?.status === 409 });
}

// Actions run one at a time. One that was meant for an item no longer on the screen is dropped.
function act(action, anywhere = false) {
  const meant = shown;
  queue = queue.then(async () => {
    try {
      if (anywhere || shown === meant) await action();
    } catch (error) {
      if (error.outdated) await refresh().catch(() => {});
      drawProblem(error.message);
    }
  });
}

// A note or a relation waits here for its label, and outlives a reload.
const draftName = (item) => JSON.stringify([location.pathname, reviewer, progress.settling, item.key, item.hash]);
const draft = (item) => JSON.parse(sessionStorage.getItem(draftName(item)));
const keepDraft = (item, parts) => sessionStorage.setItem(draftName(item), JSON.stringify({ ...draft(item), ...parts }));
const answer = (item) => ({ relations: item.own?.relations ?? {}, note: item.own?.note ?? "", ...draft(item) });

function redraw() {
  drawProgress(progress);
  drawPlace(place(), progress.items);
  if (current()) drawAnswer(current(), answer(current()));
}

async function show(item) {
  shown = item ? await ask("card", { key: item.key }) : null;
  if (item) drawCard(shown, item);
  redraw();
  drawProblem("");
  history.replaceState(item?.key ?? null, "");
  byId(item ? "item" : "done").focus({ preventScroll: true });
  byId("item").scrollTo(0, 0);
  scrollTo(0, 0);
}

function nextToLabel() {
  const { items } = progress;
  return items.slice(place() + 1).find((item) => !item.own) ?? items.find((item) => !item.own);
}

async function refresh() {
  const before = progress;
  progress = await ask("progress");
  const same = before.settling === progress.settling && before.blind === progress.blind;
  if (!unconfirmed.text) drawProblem("");
  if (same && shown && current()?.hash === shown.hash) return redraw();
  const key = shown?.key ?? history.state;
  await show(progress.items.find((item) => item.key === key) ?? nextToLabel());
}

async function send(change) {
  const text = JSON.stringify(change);
  if (unconfirmed.text !== text) unconfirmed = { text, id: crypto.randomUUID() };
  progress = await ask("save", {}, { ...change, id: unconfirmed.id, reviewer, settles: progress.settling });
  unconfirmed = {};
  drawProblem("");
}

async function save(label) {
  const item = current();
  const [sent, number] = [answer(item), place() + 1];
  await send({ key: item.key, hash: shown.hash, label, ...sent, replaces: item.own?.id });
  // What was typed while the label was on its way stays a draft.
  if (JSON.stringify(answer(item)) === JSON.stringify(sent)) sessionStorage.removeItem(draftName(item));
  byId("status").textContent = say("saved", { number, label: say(`label_${label}`) });
  redraw();
}

async function saveDetails() {
  const item = current();
  if (item?.own && draft(item)) await save(item.own.label);
}

function giveLabel(label) {
  act(async () => {
    await save(label);
    await show(nextToLabel());
  });
}

function setRelation(relation, choose) {
  act(async () => {
    const { [relation]: before, ...others } = answer(current()).relations;
    const standing = choose(before);
    keepDraft(current(), { relations: standing ? { ...others, [relation]: standing } : others });
    redraw();
    await saveDetails();
  });
}

function undo() {
  act(async () => {
    if (!progress.undoable) return;
    const { id, key, hash, relations, note } = progress.undoable;
    await send({ key, hash, undoes: id });
    const item = progress.items.find((other) => other.key === key);
    if (item && !item.own) keepDraft(item, { relations, note });
    await show(item ?? nextToLabel());
    byId("status").textContent = say("undone");
  }, true);
}

function move(step) {
  act(async () => {
    await saveDetails();
    if (place() + step >= 0) await show(progress.items[place() + step] ?? nextToLabel());
  }, true);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = event.key.toLowerCase();
  const relation = shown?.card.relations?.find((name) => RELATION_KEYS[name] === key);
  const label = current() && /^[1-9]$/.test(key) && setup.labels[current().kind][key - 1];
  if (event.target === byId("note")) {
    if (key !== "escape" && (key !== "enter" || event.shiftKey)) return;
    byId("item").focus({ preventScroll: true });
  } else if (event.repeat) return;
  else if (label) giveLabel(label);
  else if (relation) setRelation(relation, (before) => setup.standings[setup.standings.indexOf(before) + 1]);
  else if (key === "n" && shown) byId("note").focus();
  else if (key === "u") undo();
  else if (key === "arrowleft") move(-1);
  else if (key === "arrowright") move(1);
  else return;
  event.preventDefault();
}

function onClick({ target, detail }) {
  const { label, standing } = target.closest("button")?.dataset ?? {};
  // The second click of a double click would label the next item, unseen.
  if (label && detail < 2) giveLabel(label);
  if (standing) {
    setRelation(target.closest("[data-relation]").dataset.relation, (before) => before !== standing && standing);
  }
}

if (reviewer) {
  byId("who").textContent = reviewer;
  byId("standing").hidden = byId("controls").hidden = false;
  byId("asking").addEventListener("click", onClick);
  byId("note").addEventListener("input", () => keepDraft(current(), { note: byId("note").value }));
  byId("note").addEventListener("change", () => act(saveDetails));
  byId("undo").addEventListener("click", undo);
  byId("back").addEventListener("click", () => move(-1));
  byId("forward").addEventListener("click", () => move(1));
  addEventListener("keydown", onKey);
  addEventListener("focus", () => act(refresh));
  act(refresh);
} else {
  byId("welcome").hidden = false;
  byId("name").focus();
  byId("welcome").addEventListener("submit", (event) => {
    event.preventDefault();
    location.search = new URLSearchParams({ reviewer: byId("name").value.trim() });
  });
}
