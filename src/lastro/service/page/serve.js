// The form. What the server draws comes escaped; all else is set as text.
import { Problem, address, runJob, say, setup } from "./jobs.js";

const byId = (id) => document.getElementById(id);
const against = byId("form").elements.against;
const chosen = { text: [], sources: [] };
let report = null;

function notice(place, sentence, tone) {
  const paragraph = Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: sentence });
  place.replaceChildren(paragraph);
  paragraph.scrollIntoView({ block: "nearest" });
}

function drawForm() {
  for (const [name, files] of Object.entries(chosen)) {
    byId(`${name}-chosen`).replaceChildren(...files.map((file) => chosenItem(name, file)));
  }
  byId("text").hidden = chosen.text.length > 0;
  byId("sources").hidden = against.value !== "sources";
  byId("asked").hidden = !["sources", "folder"].includes(against.value);
  byId("library-holding").hidden = against.value !== "library";
  byId("choice-example").hidden = against.value !== "example";
}

function chosenItem(name, file) {
  const [item, title, remove] = ["li", "bdi", "button"].map((tag) => document.createElement(tag));
  title.textContent = file.name;
  Object.assign(remove, { type: "button", textContent: say("remove"), ariaLabel: `${say("remove")}: ${file.name}` });
  remove.onclick = () => {
    chosen[name] = chosen[name].filter((own) => own !== file);
    changed();
    byId(`${name}-choose`).focus();
  };
  item.append(title, remove);
  return item;
}

// A result must not pass for that of a text which has changed since.
function changed() {
  drawForm();
  byId("result").classList.add("stale");
  if (byId("headline")) byId("stale").hidden = false;
}

// The user's own text is never checked against the fictional decisions.
function leaveTheExample() {
  if (against.value === "example") against.value = "library";
}

function take(name, files) {
  if (!files.length) return;
  byId("problem").replaceChildren();
  if (name === "sources") {
    chosen.sources.push(...files);
    against.value = "sources";
  } else if (files.length > 1) {
    notice(byId("problem"), say("one_file"), "bad");
  } else {
    chosen.text = [...files];
    leaveTheExample();
  }
  changed();
}

const encoded = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve({ name: file.name.toWellFormed(), content: reader.result.split("base64,")[1] ?? "" });
  reader.onerror = () => reject(new Problem(say("unreadable_file", { name: file.name })));
  reader.readAsDataURL(file);
});

async function submission() {
  const shown = (id) => (byId(id).closest("[hidden]") ? "" : byId(id).value.toWellFormed());
  const [text, source_text, question] = ["text", "source-text", "question"].map(shown);
  const sources = against.value === "sources" ? chosen.sources : [];
  if (!chosen.text.length && !text.trim()) throw new Problem(say("no_text"));
  if (sources.length > setup.files) throw new Problem(say("too_many_files", { limit: setup.files }));
  if (new Blob([text, source_text, ...chosen.text, ...sources]).size > setup.mebibytes * 2 ** 20) {
    throw new Problem(say("too_large", { limit: setup.mebibytes }));
  }
  const [[file], source_files] = await Promise.all([chosen.text, sources].map((own) => Promise.all(own.map(encoded))));
  return JSON.stringify({ against: against.value, text, file, question, source_text, source_files });
}

async function check() {
  const buttons = document.querySelectorAll(".actions button");
  if (byId("check").disabled) return;
  for (const button of buttons) button.disabled = true;
  byId("problem").replaceChildren();
  byId("result").replaceChildren();
  byId("result").classList.remove("stale");
  try {
    const done = await runJob(byId("check-working"), "check", submission);
    if (done) [byId("result").innerHTML, report] = [done.html, done.report];
    else notice(byId("problem"), say("cancelled"), "neutral");
  } catch (problem) {
    notice(byId("problem"), problem.message, "bad");
  }
  for (const button of buttons) button.disabled = false;
  (byId("headline") ?? byId("check")).focus({ preventScroll: true });
  byId("headline")?.scrollIntoView();
}

async function fetchFor(what) {
  const outcome = byId("fetch-outcome");
  const enable = (able) => byId("holdings").querySelectorAll("button").forEach((own) => { own.disabled = !able; });
  enable(false);
  outcome.replaceChildren();
  try {
    const done = await runJob(byId("fetch-working"), `fetch/${what}`);
    if (done) outcome.innerHTML = done.html;
    else notice(outcome, say("fetch_cancelled"), "neutral");
  } catch (problem) {
    notice(outcome, problem.message, "bad");
  }
  const response = await fetch(address("holdings")).catch(() => null);
  if (response?.ok) byId("holdings").innerHTML = await response.text();
  enable(true);
  drawForm();
  if (document.activeElement === document.body) outcome.focus();
}

function hasWork() {
  const examples = ["", setup.brief, say("example_answer"), say("example_source")];
  const isTheUsers = ["text", "source-text"].some((id) => !examples.includes(byId(id).value));
  return isTheUsers || Object.values(chosen).flat().length > 0;
}

function tryExample(what, text, source = "") {
  if (hasWork() && !confirm(say("replace_text"))) return;
  Object.assign(chosen, { text: [], sources: [] });
  [against.value, byId("text").value, byId("source-text").value, byId("question").value] = [what, text, source, ""];
  drawForm();
  check();
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([report], { type: "text/html" }));
  link.download = say("report_name");
  link.click();
}

function goToFirst(button) {
  const note = document.querySelector(`.note.${button.dataset.tone}`);
  note.focus({ preventScroll: true });
  note.scrollIntoView();
}

for (const name of Object.keys(chosen)) {
  const [picker, zone] = [byId(`${name}-picker`), byId(`${name}-zone`)];
  byId(`${name}-choose`).onclick = () => picker.click();
  picker.onchange = () => {
    take(name, [...picker.files]);
    picker.value = "";
  };
  zone.ondragover = (event) => zone.classList.toggle("over", event.dataTransfer.types.includes("Files"));
  zone.ondragleave = zone.ondrop = () => zone.classList.remove("over");
}
// A file that misses both panels is the text, or the browser would leave the page to show it.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") take(event.target.closest("#sources-zone") ? "sources" : "text", [...event.dataTransfer.files]);
  });
}
byId("form").addEventListener("input", (event) => {
  const isNewText = event.inputType?.startsWith("insertFrom") || !byId("text").value.startsWith(setup.brief.slice(0, 20));
  if (event.target === byId("text") && isNewText) leaveTheExample();
  changed();
});
byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
byId("form").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) check();
});
byId("example-brief").onclick = () => tryExample("example", setup.brief);
byId("example-answer").onclick = () => tryExample("sources", say("example_answer"), say("example_source"));
addEventListener("click", ({ target }) => {
  if (target.dataset?.fetch) fetchFor(target.dataset.fetch);
  else if (target.dataset?.tone) goToFirst(target);
  else if (target.id === "download") download();
  // The other language is another page, which must not take the place of the user's text.
  else if (target.matches("nav a")) target.target = hasWork() ? "_blank" : "";
});
// Leaving the page stops a download.
addEventListener("beforeunload", (event) => void (byId("fetch-working").hidden || event.preventDefault()));
drawForm();
