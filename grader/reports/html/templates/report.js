// Search, filter and sort the table of students, hide names, and keep the teacher's place.
"use strict";
const table = document.getElementById("students");
const form = document.getElementById("filters");
const search = form.elements.search;
const lists = [...form.querySelectorAll("select")];
const boxes = [...form.querySelectorAll("[type=checkbox]")];
const hideNames = document.getElementById("hide-names");
const headers = new Map([...table.tHead.rows[0].cells].map(th => [th.dataset.column, th]));
const collator = new Intl.Collator(undefined, {numeric: true});
const STORAGE_KEY = `grader ${location.pathname}`;
// Letters that Unicode does not split into a plain letter and an accent.
const PLAIN = JSON.parse(table.dataset.plain);
// Chinese names have no spaces, so each character is a word.
const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}])+/gu;
// One letter or a small number says nothing of who wrote it, and may well be the answer.
const TELLS_NOTHING = /^([a-z]|\d{1,3})$/;
// These stand for a hidden name until it is shown as dots. The page spells out its own control characters.
const BLOT = "\x01", PADDING = "\x00";

function words(text) {
  // An address loses its domain, or "Ed" would find everyone at an .edu.
  const bare = text.replace(/(?<=\S)@\S*/g, "").normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return [...bare].map(letter => PLAIN[letter] ?? letter).join("").match(WORD) ?? [];
}

// O'Brien is found by "o brien" and by "obrien".
function searchable(text) {
  const joined = text.split(/\s+/).map(words).filter(parts => parts.length > 1).map(parts => parts.join(""));
  return [...words(text), ...joined];
}

// Each term needs a word of its own, so "Li Li" does not find every Li. The longest chooses first.
function matches(terms, candidates) {
  const free = [...candidates];
  return terms.every(term => {
    const index = free.findIndex(word => word.startsWith(term));
    if (index >= 0) free.splice(index, 1);
    return index >= 0;
  });
}

const cell = (row, column) => row.cells[headers.get(column).cellIndex];
const students = [...table.tBodies[0].rows].map((row, place) => ({
  row,
  place,
  words: searchable(`${cell(row, "student").textContent} ${row.dataset.ids}`),
  values: Object.fromEntries(lists.map(({name}) => [name, [...cell(row, name).children].map(each => each.textContent)])),
}));
let order = {column: "student", descending: false};

function fill(list) {
  const counts = new Map();
  for (const value of students.flatMap(student => student.values[list.name])) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  for (const value of [...counts.keys()].sort(collator.compare)) {
    list.add(new Option(`${value} (${counts.get(value)})`, value));
  }
  list.disabled = counts.size === 0;
}

function filter() {
  const terms = words(search.value).sort((a, b) => b.length - a.length);
  const chosen = lists.filter(list => list.value);
  const ticked = boxes.filter(box => box.checked);
  let shown = 0;
  for (const student of students) {
    const fits = matches(terms, student.words)
      && chosen.every(list => student.values[list.name].includes(list.value))
      && ticked.every(box => box.name in student.row.dataset);
    student.row.hidden = !fits;
    if (fits) shown += 1;
  }
  // The form is not printed, so this line says what was chosen.
  const choices = chosen.map(list => `${list.name} ${list.value}`);
  choices.push(...ticked.map(box => box.parentElement.textContent.trim().toLowerCase()));
  if (terms.length) choices.unshift(`“${search.value.trim()}”`);
  const count = `${shown} of ${students.length} shown`;
  document.getElementById("shown").textContent = choices.length ? `${count}: ${choices.join(", ")}` : count;
}

function sort() {
  const header = headers.get(order.column);
  for (const other of headers.values()) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", order.descending ? "descending" : "ascending");
  // The rows were written in order of name, which also settles ties.
  const byName = order.column === "student";
  const compare = byName || header.classList.contains("number") ? (a, b) => a - b : collator.compare;
  const sign = order.descending ? -1 : 1;
  const keyed = students.map(({row, place}) => [byName ? place : cell(row, order.column).textContent.trim(), row]);
  // Empty cells go last, whichever way the column is sorted.
  keyed.sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b));
  table.tBodies[0].replaceChildren();
  for (const [, row] of keyed) table.tBodies[0].append(row);
}

// The texts that quote students' work, in the pieces into which marks and line breaks cut them.
const quotes = [...document.querySelectorAll(".theirs")].map(quote => {
  const walker = document.createTreeWalker(quote, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return {nodes, lengths: nodes.map(node => node.length), text: quote.textContent};
});

// Make a function that blots out every name, id and file name of the class, and keeps the length.
function masker() {
  const names = new Set(students.flatMap(student => student.words).filter(word => !TELLS_NOTHING.test(word)));
  const paths = new Set(students.flatMap(({row}) => row.dataset.files.split("/")));
  // A notebook is graded as a .py file, and a message may name either, or quote the module.
  const stems = [...paths].map(path => path.replace(/\.[^.]*$/, "")).filter(Boolean);
  const anyStem = stems.sort((a, b) => b.length - a.length).map(stem => stem.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const file = new RegExp(`(?<![a-z0-9])(${anyStem})(\\.[a-z]\\w*|/)|(?<=(module|from|named) ')(${anyStem})(?=')`, "gi");
  const blot = text => BLOT.padEnd(text.length, PADDING);
  // A name may be run together with another or with a number, or follow the n of a written \n.
  const isName = (word, afterBackslash) => [word, afterBackslash ? word.slice(1) : "", ...word.split(/(?=\p{Lu})|(?<=\D)(?=\d)/u)]
    .some(part => names.has(words(part).join("")));
  const blotName = (word, at, text) => isName(word, text[at - 1] === "\\") ? blot(word) : word;
  return text => (anyStem ? text.replace(file, blot) : text).replace(WORD, blotName);
}

function maskNames() {
  const mask = hideNames.checked ? masker() : text => text;
  for (const {nodes, lengths, text} of quotes) {
    const shown = mask(text);
    let end = 0;
    nodes.forEach((node, index) => {
      node.data = shown.slice(end, end += lengths[index]).replaceAll(PADDING, "").replaceAll(BLOT, "•••");
    });
  }
}

// Name each link, field and folded list by its part of the report, so that it is found after a regrade.
const controls = new Map();
for (const control of document.querySelectorAll("a, button, input, select, summary")) {
  const name = `${control.closest("[data-part]")?.dataset.part} ${control.getAttribute("href") ?? control.tagName}`;
  let number = 1;
  while (controls.has(`${name} ${number}`)) number += 1;
  controls.set(`${name} ${number}`, control);
}
const namesOf = test => [...controls.keys()].filter(name => test(controls.get(name)));

// The history entry serves Back and reload. The tab's storage also serves a link to the report,
// but a browser that blocks cookies refuses it.
function save() {
  const view = {
    order,
    fields: Object.fromEntries(new FormData(form)),
    namesHidden: hideNames.checked,
    unfolded: namesOf(control => control.matches("[open] > summary")),
    focus: namesOf(control => control === document.activeElement)[0],
    focusTop: document.activeElement.getBoundingClientRect().top,
    scrollY,
  };
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(view));
  } catch {}
  return view;
}

const remember = () => history.replaceState(save(), "");

function saved() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? history.state;
  } catch {
    return history.state;
  }
}

// This runs before the page has loaded, so Back and reload then scroll to the same rows.
function restore(view) {
  search.value = view.fields.search;
  // After a regrade, the chosen mistake or flag may be gone.
  for (const list of lists) {
    list.selectedIndex = Math.max(0, [...list.options].findIndex(option => option.value === view.fields[list.name]));
  }
  for (const box of boxes) box.checked = !box.disabled && box.name in view.fields;
  for (const name of view.unfolded ?? []) controls.get(name)?.parentElement.setAttribute("open", "");
  hideNames.checked = view.namesHidden;
  order = view.order;
  sort();
  maskNames();
}

// A "Class report" link ends in #back, or in #back= and the page that it is on.
function comeBack(view, studentsPage) {
  history.replaceState(view, "", location.pathname);
  const focused = controls.get(view?.focus);
  if (focused?.matches("a") && focused === document.activeElement) {
    scrollBy(0, focused.getBoundingClientRect().top - view.focusTop);
  } else if (view?.focus) {
    scrollTo(0, view.scrollY);
  } else {
    // Nothing was kept, as in a new tab.
    controls.get(`table sources/${studentsPage} 1`)?.focus();
  }
}

lists.forEach(fill);
for (const box of boxes) box.disabled = !students.some(({row}) => box.name in row.dataset);
form.hidden = hideNames.parentElement.hidden = false;
const lastView = saved();
if (lastView) restore(lastView);
filter();
controls.get(lastView?.focus)?.focus({preventScroll: true});
if (location.hash.startsWith("#back")) comeBack(lastView, location.hash.replace("#back=", ""));

form.addEventListener("submit", event => event.preventDefault());
form.addEventListener("input", () => {
  filter();
  remember();
});
document.getElementById("clear").addEventListener("click", () => {
  form.reset();
  filter();
  remember();
});
table.tHead.addEventListener("click", event => {
  const column = event.target.closest("th")?.dataset.column;
  if (!column) return;
  order = {column, descending: column === order.column && !order.descending};
  sort();
  remember();
});
hideNames.addEventListener("change", () => {
  maskNames();
  remember();
});
addEventListener("click", event => {
  const link = event.target.closest("a");
  if (!link) return;
  link.focus({preventScroll: true}); // Safari does not focus a link that is clicked.
  remember();
});
addEventListener("hashchange", remember);
addEventListener("pagehide", save);

// For browsers without ::details-content, with which style.css unfolds lists on paper.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  for (const each of folded) each.open = true;
  addEventListener("afterprint", () => folded.forEach(each => each.open = false), {once: true});
});
