// Search, filter and sort. Without this script the page is complete, and its links lead to examples.
"use strict";
(() => {
  const controls = document.getElementById("controls");
  if (!controls) return;
  const [search, show, sort, clear, count] = ["search", "show", "sort", "clear", "count"].map(
    (id) => document.getElementById(id),
  );
  const articles = [...document.querySelectorAll("article")];
  const texts = new Map();
  let lead = "";

  const fold = (text) => text.normalize("NFKC").toLowerCase();

  function textOf(article) {
    if (!texts.has(article)) {
      // Each piece stands alone, so that a phrase cannot run from one model's row into another's.
      const parts = [...article.querySelectorAll(".id bdi, .al, .fold, .c > *, dd")];
      const nodes = parts.flatMap((part) => [...part.childNodes]);
      texts.set(article, fold(nodes.map((node) => node.nodeValue ?? "").join("\n")));
    }
    return texts.get(article);
  }

  function filter() {
    const query = fold(search.value.trim());
    const wanted = [show.value, lead].filter(Boolean);
    for (const article of articles) {
      const tags = article.dataset.tags.split(" ");
      article.hidden =
        !wanted.every((tag) => tags.includes(tag)) ||
        (query !== "" && !textOf(article).includes(query));
    }
    for (const list of document.querySelectorAll(".utterances")) {
      list.parentElement.hidden =
        (query !== "" || wanted.length > 0) && !list.querySelector("article:not([hidden])");
    }
    clear.hidden = !lead;
    count.value = `${articles.filter((article) => !article.hidden).length} of ${articles.length}`;
  }

  function reset(tag) {
    search.value = show.value = "";
    lead = tag;
    filter();
  }

  sort.addEventListener("change", () => {
    const sign = sort.value.startsWith("-") ? -1 : 1;
    const key = sort.value.replace("-", "");
    const order = (a, b) => sign * (a.dataset[key] - b.dataset[key]) || a.dataset.row - b.dataset.row;
    for (const list of document.querySelectorAll(".utterances")) {
      for (const article of [...list.children].sort(order)) list.append(article);
    }
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-filter]");
    if (!link) return;
    event.preventDefault();
    reset(link.dataset.filter);
    clear.textContent = `✕ ${link.textContent}`;
    clear.setAttribute("aria-label", `Remove the filter ${link.textContent}`);
    document.getElementById("utterances").scrollIntoView();
    clear.focus({ preventScroll: true });
  });

  // A link to an utterance must reach it, whatever is filtered out.
  window.addEventListener("hashchange", () => {
    const target = document.getElementById(location.hash.slice(1));
    if (target && target.closest("[hidden]")) {
      reset("");
      target.scrollIntoView();
    }
  });

  clear.addEventListener("click", () => {
    reset("");
    search.focus();
  });
  search.addEventListener("input", filter);
  show.addEventListener("change", filter);
  controls.addEventListener("submit", (event) => event.preventDefault());
  controls.hidden = false;
  filter();
})();
