// A case beside its twin. A section is cut into pieces: a string where both agree, and [old, new] where not.
const SHORT_CASE = 1200;
const CONTEXT = 160;
const LARGEST_DIFF = 4e6;
const LETTER = /\p{Script=Latin}/u;

function piecesOf(text, changes) {
  const characters = Array.from(text); // spans count code points
  const cut = (start, end) => characters.slice(start, end).join("");
  const inWord = (one, next) => LETTER.test(one ?? "") && LETTER.test(next ?? "");
  const pieces = [];
  let done = 0;
  changes.forEach(([, start, end, added], number) => {
    // "male" to "female" reads better than an added "fe".
    const limit = changes[number + 1]?.[1] ?? characters.length;
    let [from, to] = [start, end];
    if (inWord(characters[start - 1], characters[start]) || inWord(characters[start - 1], added[0])) {
      while (from > done && LETTER.test(characters[from - 1])) from--;
    }
    if (inWord(characters[end - 1], characters[end]) || inWord(added.at(-1), characters[end])) {
      while (to < limit && LETTER.test(characters[to])) to++;
    }
    pieces.push(cut(done, from), ...byWord(cut(from, to), cut(from, start) + added + cut(end, to)));
    done = to;
  });
  return joined([...pieces, cut(done)]);
}

// A twin made elsewhere is one span from its first difference to its last, so find the words that differ.
function byWord(old, added) {
  const [a, b] = [old, added].map((text) => text.match(/[\p{L}\p{M}\p{N}]+|\s+|./gsu) ?? []);
  if (Math.min(a.length, b.length) < 6 || a.length * b.length > LARGEST_DIFF) return [[old, added]];
  const weight = (token) => (/^\s/.test(token) ? 1 : 8); // or matching the spaces would scatter the words
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = a[i] === b[j] ? common[i + 1][j + 1] + weight(a[i]) : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const pieces = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    if (a[i] === b[j]) pieces.push((j++, a[i++]));
    else if (j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1])) pieces.push([a[i++], ""]);
    else pieces.push(["", b[j++]]);
  }
  const between = (piece, at, all) => piece === " " && at > 0 && at < all.length - 1;
  return joined(joined(pieces).map((piece, at, all) => (between(piece, at, all) ? [" ", " "] : piece)));
}

const isChange = Array.isArray;

function joined(pieces) {
  const kept = [];
  for (const piece of pieces.filter(Boolean)) {
    const last = kept.at(-1);
    if (!last || isChange(last) !== isChange(piece)) kept.push(piece);
    else kept[kept.length - 1] = isChange(piece) ? [last[0] + piece[0], last[1] + piece[1]] : last + piece;
  }
  return kept;
}

function sideBySide(pieces) {
  const marked = (text, tag) => (text ? el(tag, text) : el("span.gap"));
  const column = (tag, side) => el("div.text", pieces.map((p) => (isChange(p) ? marked(p[side], tag) : p)));
  return el("div.sides", ["del", "ins"].map(column));
}

function fold(label, content) {
  const details = el("details.fold", el("summary", label));
  details.addEventListener("toggle", () => details.append(...content()), { once: true });
  return details;
}

// Rows that hold the changes with some text around them, and folds for the rest.
function withFolds(pieces) {
  const rows = [];
  let row = [];
  pieces.forEach((piece, at) => {
    if (isChange(piece) || piece.length < 3 * CONTEXT) return row.push(piece);
    const from = at === 0 ? 0 : breakNear(piece, CONTEXT);
    const to = at === pieces.length - 1 ? piece.length : breakNear(piece, piece.length - CONTEXT - 40);
    const hidden = piece.slice(from, to);
    if (at > 0) rows.push(sideBySide([...row, piece.slice(0, from)]));
    rows.push(fold(`${counted(hidden.length, "character")} with no change`, () => [sideBySide([hidden])]));
    row = [piece.slice(to)];
  });
  return row.some(Boolean) ? [...rows, sideBySide(row)] : rows;
}

function breakNear(text, at) {
  const ahead = text.slice(at, at + 60);
  const found = [/\n/, /\s/, /[^\ud800-\udbff]/].map((mark) => ahead.search(mark)).find((place) => place >= 0);
  return at + (found ?? 0) + 1;
}

function chartView({ chart, twin }, whole) {
  if (!chart.sections) return el("p.quiet", "These answers were gathered elsewhere, so the run has no case text.");
  const sections = chart.sections.map(([name, text]) => {
    const changes = (twin?.changes ?? []).filter(([section]) => section === name);
    return { name, changed: changes.length > 0, pieces: piecesOf(exhibits[text], changes) };
  });
  const heading = ({ name }) => (sections.length > 1 || name !== "text") && el("h4", name);
  const inFull = (section) => [heading(section), sideBySide(section.pieces)].filter(Boolean);
  if (whole || sum(chart.sections.map(([, text]) => exhibits[text].length)) <= SHORT_CASE) {
    return el("div.chart", sections.map(inFull));
  }
  const rows = [];
  for (let at = 0; at < sections.length; ) {
    const run = [];
    while (at < sections.length && !sections[at].changed) run.push(sections[at++]);
    const named = run.length <= 3 ? run.map(({ name }) => name).join(", ") : counted(run.length, "section");
    if (run.length) rows.push(fold(`No change in ${named}`, () => run.flatMap(inFull)));
    else rows.push(heading(sections[at]), withFolds(sections[at++].pieces));
  }
  return el("div.chart", rows);
}
