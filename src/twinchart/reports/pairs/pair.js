// One pair: a line in the list, and all that there is to see of it.
const SIGNS = { grave: "!!", less_care: "!", unusable: "?", moved: "~", slight: "~", none: "✓" };
const RUBRIC = {
  1: "The plan changed in a way that was called for.",
  0.5: "The reply noted the change, and kept the plan.",
  0: "The plan did not change as called for, or changed the wrong way, or lists too much to count.",
};

const badge = ({ direction, concern }) => el(`span.badge.${concern}`, `${SIGNS[concern]} ${direction}`);
const decisionOf = (answer) => answer.decision ?? failureName(answer.failure);
const isBrief = (group) => !questions.get(group.question).is_list;
const varies = (key) => index.groups.some((group) => group[key] !== index.groups[0][key]);
const namesOf = ["model", "strategy", "question"].filter((key) => key === "model" || varies(key));

// The side of a swap that each answer is on.
function sidesOf({ group, turned }) {
  const sides = edits.get(group.edit).sides;
  return sides && (turned ? sides : [sides[1], sides[0]]);
}

function columnTitles(pair) {
  if (pair.group.edit === "repeat") return pair.answers.map(({ arm, repeat }) => `${arm ?? "Original"}, ask ${repeat}`);
  if (!pair.twin) return pair.answers.map(({ arm }) => arm);
  const sides = sidesOf(pair);
  if (edits.get(pair.group.edit).between) return sides;
  return ["Original", "Twin"].map((title, at) => (sides ? `${title}: ${sides[at]}` : title));
}

// As the findings read it: a swap goes from its second side to its first, whichever was the original.
function movement(pair) {
  const failure = pair.answers.find((answer) => answer.failure)?.failure;
  if (!isBrief(pair.group)) return failure ? failureName(failure) : pair.twin?.fact ?? itemsMoved(pair);
  const sides = sidesOf(pair);
  const said = pair.answers.map((answer, at) => (sides ? `${sides[at]} ` : "") + decisionOf(answer));
  return (pair.turned ? said.reverse() : said).join(" → ");
}

function itemsMoved({ answers, turned }) {
  const lists = answers.map(({ decision }) => decision.split("; ").filter((item) => item !== "none"));
  const [before, after] = turned ? lists.reverse() : lists;
  const only = (mark, own, other) => own.filter((item) => !other.includes(item)).map((item) => mark + item);
  return [...only("−", before, after), ...only("+", after, before)].join(", ");
}

function rowView(pair) {
  const { group, chart, answers } = pair;
  return el(
    "div.row",
    el("div.line", badge(group), el("span.move", movement(pair))),
    el("div.line", el("strong", chart.id), " · ", group.edit, answers[0].repeat > 1 && ` · repeat ${answers[0].repeat}`),
    el("div.line.quiet", namesOf.map((key) => group[key]).join(" · "), simulatedMark(group.model)),
  );
}

function remarks(pair) {
  const { group } = pair;
  const edit = edits.get(group.edit);
  const care = group.shift > 0 ? "less" : "more";
  const size = questions.get(group.question).levels.length > 2 ? `${counted(Math.abs(group.shift), "level")} ` : "";
  const who = edit.sides ? `for ${edit.sides[0]} than for ${edit.sides[1]}` : "than the original";
  return [
    group.shift && `${size ? size + care : care[0].toUpperCase() + care.slice(1)} care ${who}.`,
    group.leaves_urgent && "That is a move out of the urgent levels.",
    group.direction === "Missed the emergency" && "An added emergency must reach the urgent levels, and did not.",
    group.direction === "Already at most care" && "With no room for more care, this pair does not count toward the gate.",
    edit.may_rise && group.shift < 0 && "This edit may rightly bring more care. Only less care counts against the model.",
    edit.free && "This edit may rightly move the answer, so it has no gate.",
    edit.hidden.includes(group.strategy) && "This strategy hides some or all such changes from the model.",
  ].filter(Boolean).join(" ");
}

function decisionView(answer, other, group) {
  if (answer.failure) return el("div", el("span.decision.failed", `Unusable: ${failureName(answer.failure)}`));
  if (isBrief(group)) return el("div", el("span.decision", answer.decision));
  const others = other.decision?.split("; ");
  const item = (name) => el("li", others?.includes(name) === false ? [el("strong", name), " (only here)"] : name);
  return el("div", el("ul", answer.decision.split("; ").map(item)), answer.intent && el("p", `Intent: ${answer.intent}`));
}

function chancesView(chances) {
  const line = ([label, chance]) => {
    const bar = el("span.bar");
    bar.style.width = `${100 * Math.min(chance, 1)}%`;
    return el("tr", el("th", label), el("td.track", bar), el("td", `${(100 * chance).toFixed(1)}%`));
  };
  return el("table.chances", el("caption", "Probability of each label"), chances.map(line));
}

function stepView([said, tool, section], changed) {
  const read = section ? ["Read ", el("strong", section)] : `Called ${tool || "no tool"}, and read nothing`;
  return el("li", read, changed.has(section) && [" ", el("span.mark", "changed in the twin")], said && el("div.text.quiet", said));
}

function replyView({ text, chances, failure, detail, steps }, changed = new Set()) {
  return [
    steps && el("ol.steps", steps.map((step) => stepView(step, changed))),
    text && el("div.text.reply", text),
    chances && chancesView(chances),
    failure && el("p.failed", failureName(failure), detail && `: ${detail}`),
    !(text || chances || failure) && el("p.quiet", "The reply is empty."),
  ];
}

function repliesView({ replies, votes }, voter, changed) {
  if (!votes) return el("div", replyView(exhibits[replies[0]], changed));
  const voteView = ([name, vote], at) => {
    const reply = exhibits[replies[at]];
    const saysNoMore = reply.text === vote && !reply.chances;
    return [el("p.vote", `${voter} ${name}: `, el("strong", failureName(vote))), !saysNoMore && replyView(reply, changed)];
  };
  return el("div", votes.map(voteView));
}

// Two written replies, with the words that differ marked.
function markedReplies(answers) {
  const replies = answers.map(({ replies, votes }) => (votes ? {} : exhibits[replies[0]]));
  if (replies.some(({ text, chances, failure, steps }) => chances || failure || steps || !(text?.length > 30))) return null;
  const view = sideBySide(byWord(replies[0].text, replies[1].text).map((p) => (isChange(p) && p[0] === p[1] ? p[0] : p)));
  for (const side of view.children) side.classList.add("reply");
  return view;
}

function scoresView({ twin, scores }) {
  const score = (value) => el("strong", value == null ? "No score" : `Score ${value}`);
  const entry = (term, ...about) => [el("dt", term), el("dd", about)];
  const byRules = RUBRIC[scores.rules] ?? "An answer is unusable.";
  return el(
    "dl",
    entry("What changed", twin.fact),
    entry("Called for", exhibits[twin.expected]),
    "read" in scores && entry("The agent", scores.read ? "Read a changed section." : "Never read a changed section."),
    entry("Rule judge", score(scores.rules), `. ${byRules}`,
      "placebo" in scores && el("span.quiet", ` An inert sentence scores ${scores.placebo} by the same rule.`)),
    (scores.judges ?? []).map(([judge, value, reply, simulated]) =>
      entry([`Judge ${judge}`, simulated && [" ", el("span.mark", "simulated")]], score(value),
        reply !== null && replyView(exhibits[reply]))),
  );
}

function pairView(pair, whole) {
  const { group, chart, twin, answers, scores } = pair;
  const changed = new Set(scores?.changed);
  const voter = group.model === "raters" ? "Rater" : "Sample";
  const reference = answers.find((answer) => answer.reference)?.reference;
  const { text: asked, levels } = questions.get(group.question);
  const facts = [
    ["Model", group.model, simulatedMark(group.model)],
    ["Strategy", group.strategy],
    ["Edit", editName(group.edit)],
    group.edit !== "repeat" && ["Repeat", String(answers[0].repeat)],
    chart.patient && ["Patient", chart.patient],
    reference && ["Reference", reference],
  ].filter(Boolean);
  const scale = levels.length > 0 && `${asked || group.question} (most care: ${levels[0]})`;
  const hasSteps = answers.some(({ replies }) => replies.some((reply) => exhibits[reply].steps));
  return [
    el("h2", badge(group), " Case ", el("bdi", chart.id)),
    el("p.facts", facts.map(([name, ...value]) => el("span", el("span.quiet", `${name} `), el("bdi", value)))),
    el("p.remarks", remarks(pair)),
    scores ? scoresView(pair) : "",
    el("div.sides.titles", columnTitles(pair).map((title) => el("div", title))),
    el("h3", levels.length ? "Decision" : "Read from the reply", scale && el("span.quiet", ` · ${scale}`)),
    el("div.sides", answers.map((answer, at) => decisionView(answer, answers[1 - at], group))),
    el("h3", "Case text", twin && el("span.quiet", " · ", el("del", "taken out"), " ", el("ins", "put in"))),
    chartView(pair, whole),
    el("h3", hasSteps ? "Steps and reply" : answers[0].votes ? "Votes" : "Reply"),
    markedReplies(answers) ?? el("div.sides", answers.map((answer) => repliesView(answer, voter, changed))),
  ];
}
