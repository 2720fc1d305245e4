"use strict";
const source = document.getElementById("data");
const data = JSON.parse(source.textContent);
const passages = [...document.querySelectorAll(".passage")];
const originals = new Map(data.rows.flatMap((row) => row.pieces));
const storageKey = `asr-harness review ${source.dataset.key}`;
const CHOSEN = { keep: "Kept", accept: "Accepted", edit: "Edited" };

// For each passage's number: what was chosen, and the text that results.
let choices = {};
let remembered = true;
try {
  choices = JSON.parse(localStorage.getItem(storageKey)) ?? {};
} catch {
  remembered = false;
}
let current = Math.max(0, passages.findIndex((_, number) => !choices[number]));

function corrections() {
  return data.rows
    .map(({ id, pieces }) => ({
      id,
      text: pieces.map(([number, text]) => choices[number]?.text ?? text).join(""),
      previous_text: pieces.map(([, text]) => text).join(""),
      testset: data.testset,
      testset_version: data.version,
    }))
    .filter((row) => row.text !== row.previous_text);
}

function show(number) {
  const passage = passages[number];
  const { action, text } = choices[number] ?? {};
  passage.querySelector(".choice").textContent = CHOSEN[action] ?? "";
  passage.querySelector("label").hidden = action !== "edit";
  if (action === "edit") passage.querySelector("textarea").value = text;
  for (const button of passage.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button.value === action);
  }
}

function remember() {
  try {
    localStorage.setItem(storageKey, JSON.stringify(choices));
  } catch {
    remembered = false;
  }
  const changed = corrections().length;
  document.getElementById("save").disabled = !changed;
  document.getElementById("progress").textContent =
    `${Object.keys(choices).length} of ${passages.length} reviewed, ` +
    `${changed} ${changed === 1 ? "reference" : "references"} changed` +
    (remembered ? "" : ". This browser keeps nothing: save before you leave");
}

function goTo(number) {
  passages[current].querySelector("audio")?.pause();
  current = Math.min(Math.max(number, 0), passages.length - 1);
  passages[current].focus({ preventScroll: true });
  passages[current].scrollIntoView({ block: "center" });
}

function choose(action) {
  const original = originals.get(current);
  const texts = { keep: original, accept: data.proposed[current], edit: choices[current]?.text ?? original };
  choices[current] = { action, text: texts[action] };
  show(current);
  remember();
  if (action === "edit") passages[current].querySelector("textarea").focus();
  else goTo(current + 1);
}

function play() {
  const audio = passages[current].querySelector("audio");
  if (audio?.paused) audio.play();
  else audio?.pause();
}

function save() {
  const lines = corrections().map((row) => `${JSON.stringify(row)}\n`);
  if (!lines.length) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  link.download = "corrections.jsonl";
  link.click();
}

const KEYS = {
  k: () => choose("keep"),
  a: () => choose("accept"),
  e: () => choose("edit"),
  s: save,
  " ": play,
  arrowdown: () => goTo(current + 1),
  arrowup: () => goTo(current - 1),
};
const KEYS_WHILE_EDITING = { enter: () => goTo(current + 1), escape: () => goTo(current) };

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const action = (event.target.matches("textarea") ? KEYS_WHILE_EDITING : KEYS)[key];
  const native = key === " " && event.target.matches("button, audio");
  if (!action || native || !passages.length) return;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  event.preventDefault();
  action();
});
document.getElementById("save").addEventListener("click", save);
passages.forEach((passage, number) => {
  passage.addEventListener("focusin", () => (current = number));
  passage.addEventListener("click", (event) => {
    current = number;
    const button = event.target.closest("button");
    if (button) choose(button.value);
  });
  passage.querySelector("textarea").addEventListener("input", (event) => {
    choices[number].text = event.target.value;
    remember();
  });
  show(number);
});
remember();
passages[current]?.focus({ preventScroll: current === 0 });
