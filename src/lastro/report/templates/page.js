// The address holds the state. #verdict=unsupported&q=words is a filter, and &at=ID the place:
// the card or section at the top of the window. #item-KEY alone leads to a card.
const byId = (id) => document.getElementById(id);
const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const MOST_PRINTED = 2000;
// A link to a card further down the list than this leaves out the cards before it.
const MOST_ABOVE = 500;
// Safari refuses to change the address more often than this.
const MS_BETWEEN_SAVES = 350;
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&#34;": '"', "&#39;": "'" };

function parsed(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content.firstElementChild;
}

function fitForPrint(root) {
  for (const table of root.querySelectorAll(".wide table")) {
    table.style.setProperty("--columns", table.rows[0].cells.length);
  }
}

// Each item has an id and a kind. The first are cards in the page; the rest wait, compressed.
function readItems() {
  const items = [...byId("cards").children].map((card) => ({ id: card.id, kind: +card.dataset.kind, card }));
  for (const chunk of document.querySelectorAll("script[data-index]")) {
    JSON.parse(chunk.dataset.index).forEach(([key, kind], at) =>
      items.push({ id: `item-${key}`, kind, chunk, at }));
  }
  return items;
}

// Calls `use` with each item and its HTML, one chunk in memory at a time, while `isWanted()`.
async function unpack(items, use, isWanted = () => true) {
  let chunk, cards;
  for (const item of items) {
    if (item.chunk !== chunk) {
      if (!isWanted()) return;
      chunk = item.chunk;
      const packed = atob(chunk.textContent);
      const bytes = new Uint8Array(packed.length);
      for (let at = 0; at < packed.length; at++) bytes[at] = packed.charCodeAt(at);
      const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
      cards = await new Response(stream).json();
    }
    use(item, cards[item.at]);
  }
}

async function saveAsCsv(items, columns, separator) {
  const parts = ["h3 a", ".verdict", "h3 bdi, li", ".sides > :first-child > *", ".sides > :last-child > *"];
  const read = (card, part) => [...card.querySelectorAll(part)]
    .map((element) => element.textContent + (element.matches("h4") ? ": " : "\n")).join("").trim();
  // The apostrophe keeps a spreadsheet from running a text, or from rounding a process number.
  const cell = (text) =>
    `"${text.replace(/^(?=[=+\-@＝＋－＠]|\d{12,}$)/, "'").replaceAll('"', '""')}"`;
  const line = (texts) => `${texts.map(cell).join(separator)}\r\n`;
  const csv = ["\ufeff", line(columns)];
  const add = (card) => csv.push(line(parts.map((part) => read(card, part))));
  for (const item of items) if (!item.chunk) add(item.card);
  await unpack(items.filter((item) => item.chunk), (_, html) => add(parsed(html)));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(csv, { type: "text/csv" }));
  link.download = "examples.csv";
  link.click();
}

function startListing() {
  const said = JSON.parse(byId("listing").textContent);
  const [search, list, controls] = [byId("search"), byId("cards"), document.querySelector(".controls")];
  const menus = [...document.querySelectorAll("#examples select")];
  const buttons = [...document.querySelectorAll("[data-filter]")];
  const kinds = said.kinds.map(([tags, count]) => ({ tags: new URLSearchParams(tags), count }));
  const items = readItems();
  const inPage = items.filter((item) => !item.chunk);
  const say = (key, numbers) =>
    said[key].replace(/{(\w+)}/g, (_, name) =>
      numbers[name].toLocaleString(document.documentElement.lang));
  // The items that match, of which those from `start` to `end` are shown.
  let [found, start, end] = [items, 0, said.step];
  let [shown, remark, place] = [[], "", null];
  // Unpacking takes time, and only the latest request may draw.
  let turn = 0;

  const chosen = () => menus.filter((menu) => menu.value).map((menu) => [menu.name, menu.value]);
  const isBusy = () => list.ariaBusy === "true";

  // Returns a promise only if some must be unpacked, so that a small page answers at once.
  function load(wanted, part, keep) {
    const [lacking, own] = [wanted.filter((item) => item.chunk && !item[part]), turn];
    return lacking.length && unpack(lacking, (item, html) => { item[part] = keep(html); }, () => own === turn);
  }
  const loadCards = (wanted) => load(wanted, "html", (html) => html);
  const loadTexts = (wanted) => load(wanted, "text", (html) =>
    folded(html.replace(/<[^>]*>/g, "").replace(/&[#\w]+;/g, (entity) => ENTITIES[entity])));

  async function isLatestAfter(loading) {
    const own = turn;
    list.ariaBusy = "true";
    byId("status").textContent = said.working;
    await loading;
    return own === turn;
  }

  // Filters the list, and then shows it from its start, or from the item with the id `at`.
  async function filter(at, then) {
    turn++;
    const tags = chosen();
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    const isTagged = kinds.map((kind) => tags.every(([facet, value]) => kind.tags.getAll(facet).includes(value)));
    const tagged = items.filter((item) => isTagged[item.kind]);
    const loading = words.length && loadTexts(tagged);
    if (loading && !(await isLatestAfter(loading))) return;
    found = tagged.filter((item) =>
      words.every((word) => (item.text ??= folded(item.card.textContent)).includes(word)));
    const total = kinds.reduce((sum, kind, n) => sum + isTagged[n] * kind.count, 0);
    remark = total > tagged.length ? say(words.length ? "searched" : "in_run", { total }) : "";
    byId("show-all").hidden = !tags.length && !words.length;
    for (const button of buttons) {
      const own = new URLSearchParams(button.dataset.filter);
      button.setAttribute("aria-pressed", [...own].length === tags.length && tags.every(
        ([facet, value]) => own.get(facet) === value));
    }
    const number = Math.max(0, found.findIndex((item) => item.id === at));
    const page = number - (number % said.step);
    [start, end] = [number > MOST_ABOVE ? page : 0, page + said.step * (number > said.step - 10 ? 2 : 1)];
    show(then);
  }

  async function show(then) {
    const loading = loadCards(found.slice(start, end));
    if (loading && !(await isLatestAfter(loading))) return;
    draw(found.slice(start, end));
    then?.();
    loadCards(found.slice(start, start + MOST_PRINTED)); // Printing cannot wait for them.
  }

  function draw(wanted) {
    const kept = new Set(wanted);
    for (const { card } of inPage) card.hidden ||= true;
    for (const item of shown) if (item.chunk && !kept.has(item)) item.card = void item.card.remove();
    let next = null;
    for (const item of wanted.toReversed()) {
      if (item.chunk && !item.card) fitForPrint(item.card = list.insertBefore(parsed(item.html), next));
      item.card.hidden = false;
      next = item.card;
    }
    shown = wanted;
    const counted = say(shown.length ? "showing" : "none", { shown: shown.length, found: found.length });
    byId("status").textContent = [counted, start && say("from", { number: start + 1 }), remark].filter(Boolean).join(" ");
    byId("more").hidden = found.length <= end;
    byId("earlier").hidden = !start;
    list.ariaBusy = "false";
  }

  function setControls(state) {
    for (const menu of menus) {
      menu.value = state.get(menu.name) ?? "";
      if (menu.selectedIndex < 0) menu.value = "";
    }
    search.value = state.get("q") ?? "";
  }

  function address() {
    const state = new URLSearchParams(chosen());
    if (search.value) state.set("q", search.value);
    if (place && (place !== "top" || `${state}`)) state.set("at", place);
    return `#${state}`;
  }

  // The offset makes a reload exact. A link has only the address.
  function save() {
    const offset = byId(place)?.getBoundingClientRect().top;
    history.replaceState({ offset }, "", address());
  }

  function notePlace() {
    if (isBusy()) return;
    const edge = Math.max(0, controls.getBoundingClientRect().top <= 0 ? controls.getBoundingClientRect().bottom : 0);
    const isBelowEdge = (element) => element.getBoundingClientRect().bottom > edge + 20;
    const led = document.querySelector(".linked");
    const isInView = led?.id === place && isBelowEdge(led) && led.getBoundingClientRect().top < innerHeight;
    if (!isInView) {
      const cards = list.getBoundingClientRect().top <= edge + 20 ? shown.map((item) => item.card) : [];
      place = (cards.find(isBelowEdge) ?? [...document.querySelectorAll("header, section[id]")].find(isBelowEdge))?.id;
    }
    save();
  }

  function goTo(id, offset) {
    const target = byId(id) ?? byId("examples");
    document.querySelector(".linked")?.classList.remove("linked");
    if (target.matches("article, a")) target.classList.add("linked");
    (target.id === "examples" ? target.querySelector("h2") : target).focus({ preventScroll: true });
    target.scrollIntoView();
    if (offset !== undefined) scrollBy(0, target.getBoundingClientRect().top - offset);
    place = target.id;
    save();
  }

  // A card that the filter hides is shown without the filter.
  function goToItem(id, offset) {
    filter(id, () => {
      if (shown.some((item) => item.id === id)) return goTo(id, offset);
      if (items.some((item) => item.id === id)) {
        setControls(new URLSearchParams());
        return goToItem(id);
      }
      goTo("examples");
      byId("status").textContent = said.not_here;
    });
  }

  function followAddress() {
    const hash = location.hash.slice(1);
    const isState = !hash || (hash.includes("=") && !hash.startsWith("item-"));
    const state = new URLSearchParams(isState ? hash : `at=${hash}`);
    const [at, offset] = [state.get("at") ?? (hash ? "examples" : "top"), history.state?.offset];
    if (isState) setControls(state);
    if (at.startsWith("item-")) goToItem(at, offset);
    else filter(null, () => goTo(at, offset));
  }

  function controlsChanged() {
    place = "examples";
    history.replaceState(null, "", address());
    filter(null, () => byId("examples").getBoundingClientRect().top < 0 && byId("examples").scrollIntoView());
  }

  for (const control of [search, ...menus]) control.addEventListener("input", controlsChanged);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      history.pushState(null, "", `#${button.dataset.filter}`);
      followAddress();
    });
  }
  byId("show-all").addEventListener("click", () => {
    setControls(new URLSearchParams());
    filter(null, () => goTo("examples"));
  });
  byId("more").addEventListener("click", () => {
    const next = found[end];
    end += said.step * 2;
    show(() => next.card.focus());
  });
  byId("earlier").addEventListener("click", () => {
    const previous = found[start - 1];
    start = Math.max(0, start - said.step * 2);
    show(() => goTo(previous.id));
  });
  byId("save").addEventListener("click", () => saveAsCsv(found, said.columns, said.separator));
  addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.matches("input, select")) {
      event.preventDefault();
      search.focus();
    }
  });
  addEventListener("beforeprint", () => {
    for (const entries of document.querySelectorAll(".entries details")) entries.open = true;
    draw(found.slice(start, Math.max(end, start + MOST_PRINTED)).filter((item) => !item.chunk || item.html));
  });
  addEventListener("afterprint", () => show());
  let waiting = false;
  addEventListener("scroll", () => {
    if (waiting) return;
    waiting = true;
    notePlace();
    setTimeout(() => { waiting = false; notePlace(); }, MS_BETWEEN_SAVES);
  });
  // What is scrolled to must clear the controls, which stay at the top.
  const measure = () => list.style.setProperty("--controls", `${controls.offsetHeight}px`);
  new ResizeObserver(measure).observe(controls);
  // Unlike hashchange, it comes before the scroll that would write over the new address.
  addEventListener("popstate", followAddress);
  history.scrollRestoration = "manual";
  measure();
  followAddress();
}

fitForPrint(document);
if (byId("listing")) startListing();
