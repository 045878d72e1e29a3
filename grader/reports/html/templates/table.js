// Search, filter and sort the table of students, and keep that view for Back and reload.
"use strict";
const table = document.getElementById("students");
const form = document.getElementById("filters");
const search = form.elements.search;
const lists = [...form.querySelectorAll("select")];
const headers = new Map([...table.tHead.rows[0].cells].map(th => [th.dataset.column, th]));
const collator = new Intl.Collator(undefined, {numeric: true});
const STORAGE_KEY = `grader ${location.pathname}`;
// Letters that Unicode does not split into a plain letter and an accent.
const PLAIN = JSON.parse(table.dataset.plain);
// Chinese names have no spaces, so each character is a word.
const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;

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
  let shown = 0;
  for (const student of students) {
    const fits = matches(terms, student.words) && chosen.every(list => student.values[list.name].includes(list.value));
    student.row.hidden = !fits;
    if (fits) shown += 1;
  }
  // The form is not printed, so this line says what was chosen.
  const choices = chosen.map(list => `${list.name} ${list.value}`);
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

// The history entry serves Back and reload. The tab's storage also serves a link to the report,
// but a browser that blocks cookies refuses it.
function save() {
  const view = {order, fields: Object.fromEntries(new FormData(form))};
  history.replaceState(view, "");
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(view));
  } catch {}
}

function saved() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? history.state;
  } catch {
    return history.state;
  }
}

// This runs before the page has loaded, so the browser then scrolls back to the same rows.
function restore() {
  const view = saved();
  if (view) {
    search.value = view.fields.search;
    // After a regrade, the chosen mistake or flag may be gone.
    for (const list of lists) {
      list.selectedIndex = Math.max(0, [...list.options].findIndex(option => option.value === view.fields[list.name]));
    }
    order = view.order;
    sort();
  }
  filter();
}

lists.forEach(fill);
form.hidden = false;
restore();

form.addEventListener("submit", event => event.preventDefault());
form.addEventListener("input", () => {
  filter();
  save();
});
document.getElementById("clear").addEventListener("click", () => {
  form.reset();
  filter();
  save();
});
table.tHead.addEventListener("click", event => {
  const column = event.target.closest("th")?.dataset.column;
  if (!column) return;
  order = {column, descending: column === order.column && !order.descending};
  sort();
  save();
});
addEventListener("hashchange", save);

// For browsers without ::details-content, with which style.css unfolds lists on paper.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  for (const each of folded) each.open = true;
  addEventListener("afterprint", () => folded.forEach(each => each.open = false), {once: true});
});
