// The page moves on only after the server has said that a label is on the disk.
import { unsentDetails } from "./details.js";
import { RELATION_KEYS, byId, drawAnswer, drawCard, drawPaused, drawPlace, drawProblem, drawProgress, isDone, say, setup } from "./draw.js";

const TIMEOUT_MS = 20000;
// Nobody reads an item in less, so a label that comes sooner is a double tap.
const LEAST_READING_MS = 500;
const TYPING_PAUSE_MS = 800;
const reviewer = new URLSearchParams(location.search).get("reviewer")?.trim();
let progress = { items: [] };
// The item on the screen, as the server sent it. None on the closing screen.
let shown = null;
// The last change that was not confirmed. Sent again, it keeps its id and counts once.
let unconfirmed = {};
let queue = Promise.resolve();
let pauseTimer = null;
let typingTimer = null;

const place = () => (shown ? progress.items.findIndex((item) => item.key === shown.key) : progress.items.length);
const current = () => progress.items[place()];

async function ask(path, query, body) {
  const options = body ? { method: "POST", body: JSON.stringify(body), keepalive: true } : {};
  const url = `${path}?${new URLSearchParams({ reviewer, ...query })}`;
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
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

const unsent = () => unsentDetails(reviewer, progress.settling);
const answer = (item) => ({ relations: item.own?.relations ?? {}, note: item.own?.note ?? "", ...unsent().of(item) });
const post = (change) => ask("save", {}, { ...change, reviewer, settles: progress.settling });

function redraw() {
  drawProgress(progress);
  drawPlace(place(), progress.items);
  if (current()) drawAnswer(current(), answer(current()));
}

async function show(item) {
  shown = item ? await ask("card", { key: item.key }) : null;
  if (item) drawCard(shown);
  redraw();
  drawProblem("");
  history.replaceState(item?.key ?? null, "");
  byId(item ? "item" : "done").focus({ preventScroll: true });
  byId("item").scrollTo(0, 0);
  scrollTo(0, 0);
}

function nextToLabel() {
  const { items } = progress;
  return [...items.slice(place() + 1), ...items].find((item) => !isDone(item));
}

async function refresh() {
  const before = progress;
  progress = await ask("progress");
  await saveDetails();
  const same = before.settling === progress.settling && before.blind === progress.blind;
  if (!unconfirmed.text) drawProblem("");
  if (same && shown && current()?.hash === shown.hash) return redraw();
  const key = shown?.key ?? history.state;
  await show(progress.items.find((item) => item.key === key) ?? nextToLabel());
}

async function send(change) {
  const text = JSON.stringify(change);
  if (unconfirmed.text !== text) unconfirmed = { text, id: crypto.randomUUID() };
  progress = await post({ ...change, id: unconfirmed.id });
  unconfirmed = {};
  drawProblem("");
}

async function saveDetails() {
  for (const details of unsent().all()) {
    // Those of an item that has left the run wait for it to come back.
    const number = progress.items.findIndex((item) => item.key === details.key) + 1;
    if (!number) continue;
    progress = await post(details);
    unsent().confirm(details);
    if (!unconfirmed.text) drawProblem("");
    byId("status").textContent = say("details_saved", { number });
    if (shown && current()?.hash === shown.hash) redraw();
  }
}

// Labels are not taken until the keys and buttons have been left alone for a moment.
function pauseLabelling() {
  clearTimeout(pauseTimer);
  drawPaused(true);
  pauseTimer = setTimeout(() => {
    pauseTimer = null;
    drawPaused(false);
  }, LEAST_READING_MS);
}

function giveLabel(label) {
  const tooSoon = pauseTimer;
  pauseLabelling();
  if (tooSoon) {
    byId("status").textContent = say("too_soon");
    return;
  }
  // The label that the reviewer saw, whatever the server says of the item meanwhile.
  const own = current()?.own;
  act(async () => {
    await saveDetails();
    const number = place() + 1;
    await send({ key: shown.key, hash: shown.hash, label, replaces: own?.label ? own.id : null });
    byId("status").textContent = say("saved", { number, label: say(`label_${label}`) });
    if (!isDone(current())) return redraw();
    await show(nextToLabel());
    pauseLabelling();
  });
}

function setRelation(relation, choose) {
  act(async () => {
    const { [relation]: before, ...others } = answer({ ...current(), ...shown }).relations;
    const standing = choose(before);
    unsent().add(shown, { relations: standing ? { ...others, [relation]: standing } : others });
    redraw();
    await saveDetails();
  });
}

// Takes back the label. Its note and relations stay.
function undo() {
  act(async () => {
    await saveDetails();
    if (!progress.undoable) return;
    const { id, key } = progress.undoable;
    const item = () => progress.items.find((other) => other.key === key);
    const { hash, own: { relations, note } } = item();
    await send({ key, hash, undoes: id });
    if (item() && !item().own && (note || Object.keys(relations).length)) unsent().add(item(), { relations, note });
    await saveDetails();
    await show(item() ?? nextToLabel());
    byId("status").textContent = say("undone");
  }, true);
}

function move(step) {
  act(async () => {
    await saveDetails();
    if (place() + step >= 0) await show(progress.items[place() + step] ?? nextToLabel());
  }, true);
}

function onTyping() {
  unsent().add(shown, { note: byId("note").value });
  byId("status").textContent = "";
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => act(saveDetails, true), TYPING_PAUSE_MS);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = event.key.toLowerCase();
  const relation = Object.keys(shown?.card.relations ?? {}).find((name) => RELATION_KEYS[name] === key);
  const label = shown && /^[1-9]$/.test(key) && setup.labels[shown.card.kind][key - 1];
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
  byId("note").addEventListener("input", onTyping);
  byId("note").addEventListener("change", () => act(saveDetails, true));
  // A tab that is closing runs no queue, but lets a request that has begun finish.
  for (const leaving of ["pagehide", "visibilitychange"]) {
    addEventListener(leaving, () => unsent().all().forEach((details) => post(details).catch(() => {})));
  }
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
