"use strict";
const table = document.getElementById("students");
const body = table.tBodies[0];
const rows = [...body.rows];
const texts = new Map(rows.map(row => [row, [...row.cells].map(cell => cell.textContent).join(" ").toLowerCase()]));
const filter = document.getElementById("filter");
const collator = new Intl.Collator(undefined, {numeric: true});

filter.addEventListener("input", () => {
  const words = filter.value.toLowerCase().split(/\s+/);
  let shown = 0;
  for (const row of rows) {
    row.hidden = !words.every(word => texts.get(row).includes(word));
    shown += !row.hidden;
  }
  document.getElementById("shown").textContent = `${shown} of ${rows.length} shown`;
});

table.tHead.addEventListener("click", event => {
  const header = event.target.closest("th");
  if (!header?.querySelector("button")) return;
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const compare = header.classList.contains("number") ? (a, b) => a - b : collator.compare;
  const keyed = rows.map(row => [row.cells[header.cellIndex].textContent.trim(), row]);
  // Empty cells go last, whichever way the column is sorted.
  keyed.sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b));
  body.replaceChildren();
  for (const [, row] of keyed) body.append(row);
});
