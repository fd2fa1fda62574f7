const buttons = document.querySelectorAll("[data-filter]");
const showAll = document.getElementById("show-all");

function filterBy(tag) {
  let showing = 0;
  for (const item of document.querySelectorAll("[data-tags]")) {
    item.hidden = tag !== null && !item.dataset.tags.split(" ").includes(tag);
    if (!item.hidden) showing += 1;
  }
  for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.filter === tag);
  document.getElementById("showing").textContent = showing.toLocaleString(document.documentElement.lang);
  showAll.hidden = tag === null;
  if (tag !== null) showAll.scrollIntoView({ block: "center" });
}

for (const button of buttons) {
  button.addEventListener("click", () =>
    filterBy(button.getAttribute("aria-pressed") === "true" ? null : button.dataset.filter));
}
showAll?.addEventListener("click", () => filterBy(null));
