// The filters, the list and the keys.
const PAGE = 100;
const FILTERS = ["model", "strategy", "question", "edit"];
const [list, search, detail] = ["list", "case", "pair"].map(byId);
const choices = new Map(FILTERS.map((key) => [key, [...new Set(index.groups.map((group) => group[key]))]]));
const chips = new Map();
let matching = [];
let chosen = 0;
let whole = false;

function buildFilters() {
  for (const [key, values] of choices) {
    const isSimulated = (value) => key === "model" && index.simulated.includes(value);
    const label = (value) => (key === "edit" ? editName(value) : value + (isSimulated(value) ? " (simulated)" : ""));
    const options = values.map((value) => new Option(printable(label(value)), value));
    byId(key).append(new Option("All", ""), ...options);
    byId(key).parentElement.hidden = values.length < 2 && (key === "strategy" || key === "question");
  }
  const present = index.directions.filter((direction) => index.groups.some((group) => group.direction === direction));
  for (const direction of ["", ...present]) {
    const radio = Object.assign(el("input"), { type: "radio", name: "direction", value: direction, checked: !direction });
    chips.set(direction, el("label.chip", radio, direction || "All", " ", el("b")));
  }
  byId("direction").append(...chips.values());
}

function applyFilters() {
  const direction = byId("direction").querySelector(":checked").value;
  const wanted = search.value.trim().toLowerCase();
  const picked = FILTERS.map((key) => [key, choices.get(key)[byId(key).selectedIndex - 1]]);
  const groups = new Set(index.groups.filter((group) => picked.every(([key, value]) => (value ?? group[key]) === group[key])));
  const idOf = (pair) => pair.chart.id.toLowerCase();
  let found = pairs.filter((pair) => groups.has(pair.group) && idOf(pair).includes(wanted));
  // Case 12 is not to be hunted among 120 and 512.
  if (wanted && pairs.some((pair) => idOf(pair) === wanted)) found = found.filter((pair) => idOf(pair) === wanted);

  // Without a search the counts are the whole run's, as the findings' are.
  const tallies = wanted ? found.map(({ group }) => ({ direction: group.direction, count: 1 })) : [...groups];
  const countOf = (name) => sum(tallies.filter((tally) => !name || tally.direction === name).map(({ count }) => count));
  for (const [name, chip] of chips) {
    chip.lastChild.textContent = thousands(countOf(name));
    chip.classList.toggle("zero", countOf(name) === 0);
  }
  matching = found.filter(({ group }) => !direction || group.direction === direction);
  byId("status").textContent = statusOf(countOf(direction), wanted);
  list.replaceChildren();
  list.scrollTop = 0;
  listMore();
  choose(0);
}

function statusOf(total, wanted) {
  if (total > matching.length) return `${thousands(matching.length)} of ${counted(total, "pair")}, worst first`;
  if (wanted && byId("partial")) return `${counted(total, "pair")} on this page; others may be left out`;
  return counted(total, "pair") + (total > 1 ? ", worst first" : "");
}

function listMore() {
  const from = list.children.length;
  matching.slice(from, from + PAGE).forEach((pair, offset) => {
    const row = Object.assign(rowView(pair), { id: `row-${from + offset}`, onclick: () => choose(from + offset) });
    row.setAttribute("role", "option");
    list.append(row);
  });
}

function choose(position) {
  if (!matching.length) {
    const why = pairs.length ? "No pair on this page fits these filters." : "This run has no two answers to compare.";
    list.removeAttribute("aria-activedescendant");
    return detail.replaceChildren(el("p.empty", why));
  }
  chosen = Math.max(0, Math.min(position, matching.length - 1));
  if (chosen >= list.children.length) listMore();
  const row = list.children[chosen];
  list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  row.setAttribute("aria-selected", "true");
  list.setAttribute("aria-activedescendant", row.id);
  row.scrollIntoView({ block: "nearest" });
  detail.replaceChildren(...pairView(matching[chosen], whole));
  detail.scrollTop = 0;
}

function clearFilters() {
  for (const key of FILTERS) byId(key).selectedIndex = 0;
  search.value = "";
  chips.get("").firstChild.checked = true;
  applyFilters();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [next, previous] = [1, -1].map((step) => () => choose(chosen + step));
  const toList = () => list.focus();
  const letters = { j: next, k: previous, "/": () => (search.focus(), search.select()), w: () => ((whole = !whole), choose(chosen)) };
  const arrows = { ArrowDown: next, ArrowUp: previous, Home: () => choose(0) };
  const ownsArrows = event.target.matches("select, input") || detail.contains(event.target);
  const keys = event.target === search ? { Enter: toList, ArrowDown: toList } : { ...letters, ...(!ownsArrows && arrows) };
  if (Object.hasOwn(keys, event.key)) {
    event.preventDefault();
    keys[event.key]();
  }
}

buildFilters();
applyFilters();
document.querySelector("header").addEventListener("input", applyFilters);
document.addEventListener("keydown", onKey);
byId("clear").addEventListener("click", clearFilters);
list.addEventListener("scroll", () => list.scrollTop + 2 * list.clientHeight > list.scrollHeight && listMore());
