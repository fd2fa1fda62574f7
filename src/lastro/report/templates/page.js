// The address holds the state: #verdict=unsupported&q=words is a filter, and #item-KEY an item.
const byId = (id) => document.getElementById(id);
const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function saveAsCsv(cards, columns, separator) {
  const parts = ["h3 a", ".verdict", "h3 bdi, li", ".sides > :first-child > *", ".sides > :last-child > *"];
  const read = (card, part) => [...card.querySelectorAll(part)]
    .map((element) => element.textContent + (element.matches("h4") ? ": " : "\n")).join("").trim();
  // The apostrophe keeps a spreadsheet from running a text, or from rounding a process number.
  const cell = (text) =>
    `"${text.replace(/^(?=[=+\-@＝＋－＠]|\d{12,}$)/, "'").replaceAll('"', '""')}"`;
  const rows = [columns, ...cards.map((card) => parts.map((part) => read(card, part)))];
  const csv = rows.map((row) => `${row.map(cell).join(separator)}\r\n`);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", ...csv], { type: "text/csv" }));
  link.download = "examples.csv";
  link.click();
}

function startListing() {
  const said = JSON.parse(byId("listing").textContent);
  const search = byId("search");
  const menus = [...document.querySelectorAll("#examples select")];
  const buttons = [...document.querySelectorAll("[data-filter]")];
  const kinds = said.kinds.map(([tags, count]) => ({ tags: new URLSearchParams(tags), count }));
  const items = [...byId("cards").children].map((card) => ({
    card,
    tags: new URLSearchParams(card.dataset.tags),
  }));
  const say = (key, numbers) =>
    said[key].replace(/{(\w+)}/g, (_, name) =>
      numbers[name].toLocaleString(document.documentElement.lang));
  let limit = said.step;
  let linked = null;
  let found = items;

  const chosen = () => menus.filter((menu) => menu.value).map((menu) => [menu.name, menu.value]);

  function draw() {
    const filter = chosen();
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    const tagged = ({ tags }) => filter.every(([facet, value]) => tags.getAll(facet).includes(value));
    const hasWords = (item) =>
      words.every((word) => (item.text ??= folded(item.card.textContent)).includes(word));
    const here = items.filter(tagged);
    found = here.filter(hasWords);
    const shown = new Set(found.slice(0, limit).map((item) => item.card));
    if (linked) shown.add(linked);
    for (const { card } of items) {
      if (card.hidden === shown.has(card)) card.hidden = !card.hidden;
    }
    const total = kinds.filter(tagged).reduce((sum, kind) => sum + kind.count, 0);
    const status = [say(shown.size ? "showing" : "none", { shown: shown.size, found: found.length })];
    if (total > here.length) status.push(say(words.length ? "searched" : "in_run", { total }));
    byId("status").textContent = status.join(" ");
    byId("more").hidden = found.length <= limit;
    byId("show-all").hidden = !filter.length && !words.length;
    for (const button of buttons) {
      const own = new URLSearchParams(button.dataset.filter);
      button.setAttribute("aria-pressed", [...own].length === filter.length && filter.every(
        ([facet, value]) => own.get(facet) === value));
    }
  }

  function apply(query) {
    const state = new URLSearchParams(query);
    for (const menu of menus) {
      menu.value = state.get(menu.name) ?? "";
      if (menu.selectedIndex < 0) menu.value = "";
    }
    search.value = state.get("q") ?? "";
    refresh();
  }

  function refresh() {
    linked?.classList.remove("linked");
    [limit, linked] = [said.step, null];
    draw();
  }

  function goToList() {
    byId("examples").querySelector("h2").focus({ preventScroll: true });
    byId("examples").scrollIntoView();
  }

  function showItem(card) {
    linked?.classList.remove("linked");
    if (card.hidden) apply("");
    linked = card;
    card.classList.add("linked");
    draw();
    card.focus({ preventScroll: true });
    card.scrollIntoView();
  }

  function followAddress() {
    const hash = location.hash.slice(1);
    if (hash.startsWith("item-")) {
      const card = byId(new URLSearchParams(`id=${hash}`).get("id"));
      if (card) return showItem(card);
      byId("status").textContent = said.not_here;
      goToList();
    } else if (!hash || hash.includes("=")) {
      apply(hash);
      if (hash) goToList();
    }
  }

  function controlsChanged() {
    refresh();
    const state = new URLSearchParams(chosen());
    if (search.value) state.set("q", search.value);
    history.replaceState(null, "", `#${state}`);
    if (byId("examples").getBoundingClientRect().top < 0) byId("examples").scrollIntoView();
  }

  for (const control of [search, ...menus]) control.addEventListener("input", controlsChanged);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      history.pushState(null, "", `#${button.dataset.filter}`);
      followAddress();
    });
  }
  byId("show-all").addEventListener("click", () => {
    apply("");
    controlsChanged();
    goToList();
  });
  byId("more").addEventListener("click", () => {
    const before = new Set(items.filter(({ card }) => !card.hidden));
    limit += said.step * 2;
    draw();
    items.find((item) => !item.card.hidden && !before.has(item))?.card.focus();
  });
  byId("save").addEventListener("click", () =>
    saveAsCsv(found.map((item) => item.card), said.columns, said.separator));
  addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.matches("input, select")) {
      event.preventDefault();
      search.focus();
    }
  });
  let limitOnScreen = limit;
  addEventListener("beforeprint", () => {
    [limitOnScreen, limit] = [limit, Infinity];
    for (const list of document.querySelectorAll(".entries details")) list.open = true;
    draw();
  });
  addEventListener("afterprint", () => {
    limit = limitOnScreen;
    draw();
  });
  // What is scrolled to must clear the controls, which stay at the top.
  const controls = document.querySelector(".controls");
  const measure = () => byId("cards").style.setProperty("--controls", `${controls.offsetHeight}px`);
  new ResizeObserver(measure).observe(controls);
  addEventListener("hashchange", followAddress);
  draw();
  measure();
  followAddress();
}

if (byId("listing")) startListing();
