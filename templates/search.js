// Finding words in an utterance, and marking them.

// The scored text has no punctuation, and a box may stand between two Chinese characters.
function pattern(query) {
  const words = query.normalize("NFKC").match(/[\p{L}\p{M}\p{N}]+/gu);
  if (!words) return new RegExp(query.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "giu");
  const unspaced = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}ー](?=.)/gu;
  const gap = /\s/.test(query) || words.length > 1 ? "[^\\p{L}\\p{M}\\p{N}]+" : "";
  return new RegExp(words.map((word) => word.replace(unspaced, "$&\\s*")).join(gap), "giu");
}

function textNodes(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes.filter((node) => !node.parentElement.closest("summary"));
}

// Each line is a list of text nodes that read as one text: the id, the speaker, the reference,
// each model's words, and last the raw texts. No phrase runs from one line into another.
function linesOf(article) {
  const all = (selector) => [...article.querySelectorAll(selector)].map(textNodes);
  const words = all(".al, .plain").flat();
  const rows = [0, 1, 2].slice(0, article.closest(".paired") ? 3 : 2).map((row) =>
    words.filter((node) => {
      const box = node.parentElement.closest(".c");
      return !box || (box.children[row].contains(node) && node.data !== "∅");
    }),
  );
  return [...all(".id, .speaker"), ...rows, ...all("dd")];
}

const joined = (nodes) => nodes.map((node) => node.data).join(" ");
const texts = new Map();

function holds(article, wanted) {
  if (!texts.has(article)) texts.set(article, linesOf(article).map(joined));
  return texts.get(article).some((text) => text.search(wanted) >= 0);
}

function markWords(article, wanted) {
  const ranges = new Map();
  for (const nodes of linesOf(article)) {
    // The raw text is opened only for what the alignment does not have.
    if (ranges.size && nodes[0]?.parentElement.closest("dd")) break;
    let [next, start] = [0, 0];
    for (const { index, 0: found } of [...joined(nodes).matchAll(wanted)].slice(0, 50)) {
      while (start + nodes[next].length < index) start += nodes[next++].length + 1;
      for (let n = next, at = start; at < index + found.length; at += nodes[n++].length + 1) {
        const own = ranges.get(nodes[n]) ?? new Map();
        own.set(Math.max(index - at, 0), Math.min(index + found.length - at, nodes[n].length));
        ranges.set(nodes[n], own);
      }
    }
  }
  for (const [node, own] of ranges) {
    for (const [from, to] of [...own].sort((a, b) => b[0] - a[0])) {
      if (!node.data.slice(from, to).trim()) continue;
      const range = new Range();
      range.setStart(node, from);
      range.setEnd(node, Math.min(to, node.length));
      range.surroundContents(document.createElement("mark"));
    }
  }
}

function unmark() {
  for (const mark of document.querySelectorAll("article mark")) {
    const parent = mark.parentNode;
    mark.replaceWith(...mark.childNodes);
    parent.normalize();
  }
  for (const box of document.querySelectorAll(".marked")) box.classList.remove("marked");
}
