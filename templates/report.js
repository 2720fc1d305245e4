// Search, filters and order, which live in the address. Without this script the page is complete,
// and its links lead to examples.

const MARKED_ARTICLES = 100;
const byId = (id) => document.getElementById(id);
const every = (selector, within = document) => [...within.querySelectorAll(selector)];
const number = (count) => Number(count).toLocaleString("en");
const articles = every("article");
const fields = { q: byId("search"), show: byId("show"), sort: byId("sort") };
const expanded = new Set();
const opened = [];
let order = fields.sort?.value;
let place = 0;

function state() {
  const found = new URLSearchParams(location.hash.slice(1));
  const option = (name) =>
    [...fields[name].options].find((each) => each.value === found.get(name)) ??
    fields[name].options[0];
  const link = every("a[data-filter]").find((each) => each.dataset.filter === found.get("topic"));
  return { q: found.get("q") ?? "", show: option("show"), sort: option("sort").value, link };
}

function go(changes, replace = false) {
  const now = new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
  for (const [name, value] of Object.entries(changes)) {
    if (value) now.set(name, value);
    else now.delete(name);
  }
  history[replace ? "replaceState" : "pushState"](null, "", `#${`${now}` || "utterances"}`);
  apply();
}

function reveal(element) {
  for (let fold = element; (fold = fold.parentElement?.closest("details")); ) {
    if (!fold.open) opened.push(fold);
    fold.open = true;
  }
}

function apply() {
  const { q, show, sort, link } = state();
  if (fields.q.value !== q) fields.q.value = q;
  fields.show.value = show.value;
  fields.sort.value = sort;
  unmark();
  for (const fold of opened.splice(0)) fold.open = !fold.closest("article");

  const wanted = q.trim() && pattern(q.trim());
  const tagged = (tag) => (article) => article.dataset.tags.split(" ").includes(tag);
  const filters = [
    link && { key: "topic", words: link.dataset.name, test: tagged(link.dataset.filter) },
    show.value && { key: "show", words: show.text, test: tagged(show.value) },
    wanted && { key: "q", words: `containing “${q.trim()}”`, test: (a) => holds(a, wanted) },
  ].filter(Boolean);
  for (const article of articles) article.hidden = !filters.every(({ test }) => test(article));
  arrange(sort);

  const shown = every("article:not([hidden])");
  const words = wanted || (link?.dataset.find && pattern(link.dataset.find));
  for (const article of shown.slice(0, MARKED_ARTICLES)) {
    if (words) markWords(article, words);
    const boxes = link && !wanted ? every(`.c[data-tags~="${link.dataset.filter}"]`, article) : [];
    for (const box of boxes) box.classList.add("marked");
    const first = article.querySelector("mark, .marked");
    if (first) reveal(first);
  }
  place = 0;
  describe(filters, shown, link);
}

function arrange(sort) {
  if (sort === order) return;
  order = sort;
  const [sign, key] = sort.startsWith("-") ? [-1, sort.slice(1)] : [1, sort];
  const before = (a, b) => sign * (a.dataset[key] - b.dataset[key]) || a.dataset.row - b.dataset.row;
  for (const list of every(".utterances")) {
    for (const article of [...list.children].sort(before)) list.append(article);
  }
}

// The words stay on paper, where the controls do not.
function describe(filters, shown, link) {
  byId("filters").replaceChildren(
    ...filters.map(({ key, words }) => {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      button.textContent = `✕ ${words}`;
      button.setAttribute("aria-label", `Clear the filter: ${words}`);
      button.addEventListener("click", () => {
        go({ [key]: "" });
        fields.q.focus({ preventScroll: true });
      });
      return button;
    }),
  );
  for (const listing of every(".listing")) {
    listing.hidden = filters.length > 0 && !listing.querySelector("article:not([hidden])");
    listing.querySelector(".extent").hidden = filters.length > 0;
    const most = listing.matches(".minor") ? 3 : 50;
    const long = listing.querySelectorAll("article").length > most && !expanded.has(listing);
    listing.classList.toggle("short", long && !filters.length);
  }
  const [count, total] = [number(shown.length), number(byId("utterances").dataset.total)];
  const held = number(articles.length);
  const names = filters.map(({ words }) => words).join(", ");
  let text = "";
  if (link && filters.length === 1) {
    text = `${count} of ${number(link.dataset.total)} utterances: ${names}.`;
  } else if (shown.length && filters.length) {
    text = `${count} of ${held} utterances on this page: ${names}.`;
  } else if (filters.length) {
    const alone = filters.map(({ words, test }) => `${words}: ${articles.filter(test).length}`);
    text = `No match among the ${held} utterances on this page: ${names}. `;
    if (filters.length > 1) text += `Each filter alone matches (${alone.join("; ")}), so clear one. `;
    if (held !== total || byId("utterances").dataset.partial) {
      text += `The page holds only part of the ${total} utterances; --utterances N includes more.`;
    } else if (filters.length === 1) text += "The page holds every utterance.";
  }
  byId("count").value = text;
}

function showPlace(step = 0) {
  const marks = every("article :is(mark, .marked)");
  const mark = marks[(place += step) % marks.length];
  if (mark) reveal(mark);
  byId("utterances").scrollIntoView();
  if (mark?.getBoundingClientRect().bottom > innerHeight - 80) {
    mark.scrollIntoView({ block: "center" });
  }
}

function expand(listing) {
  expanded.add(listing);
  listing?.classList.remove("short");
}

// A link must reach its target, whatever is folded.
function showTarget() {
  const target = byId(location.hash.slice(1));
  if (!target) return;
  expand(target.closest(".listing"));
  reveal(target);
  target.scrollIntoView();
}

if (fields.q) {
  let typing = false;
  fields.q.addEventListener("input", () => {
    go({ q: fields.q.value }, typing);
    typing = true;
    showPlace();
  });
  fields.q.addEventListener("change", () => (typing = false));
  for (const name of ["show", "sort"]) {
    fields[name].addEventListener("change", () => go({ [name]: fields[name].value }));
  }
  byId("controls").addEventListener("submit", (event) => event.preventDefault());
  fields.q.addEventListener("keydown", (event) => event.key === "Enter" && showPlace(1));
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-filter]");
    if (!link) return;
    event.preventDefault();
    go({ topic: link.dataset.filter, q: "", show: "", sort: link.dataset.sort });
    byId("filters").firstChild.focus({ preventScroll: true });
    showPlace();
  });
  window.addEventListener("hashchange", () => {
    typing = false;
    apply();
    if (location.hash.includes("=")) showPlace();
  });
  for (const button of every(".more")) {
    button.addEventListener("click", () => expand(button.parentElement));
    button.hidden = false;
  }
  byId("controls").hidden = false;
  apply();
  if (location.hash.includes("=")) window.addEventListener("load", () => showPlace());
}
window.addEventListener("hashchange", showTarget);
showTarget();
