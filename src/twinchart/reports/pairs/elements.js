// The page's data, and the one way that text enters the page: as a text node.
const byId = (id) => document.getElementById(id);
const index = JSON.parse(byId("index").textContent);
const exhibits = JSON.parse(byId("exhibits").textContent);
const edits = new Map(index.edits.map((edit) => [edit.name, edit]));
const questions = new Map(index.questions.map((question) => [question.name, question]));
const pairs = index.pairs.map(([group, turned, ...positions]) => {
  const [chart, twin, first, second, scores] = positions.map((position) => exhibits[position]);
  return { group: index.groups[group], turned, chart, twin, answers: [first, second], scores };
});

const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]/gu;

function printable(text) {
  return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}

// el("p.quiet", "text", node, [more]) leaves out any child that is false, null or empty.
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children.flat(Infinity).filter(Boolean)) {
    element.append(child instanceof Node ? child : printable(String(child)));
  }
  return element;
}

const thousands = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${thousands(count)} ${noun}${count === 1 ? "" : "s"}`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const simulatedMark = (model) => index.simulated.includes(model) && [" ", el("span.mark", "simulated")];
const editName = (name) => (edits.get(name).control ? `${name} (${edits.get(name).control})` : name);
const failureName = (failure) => failure.replaceAll("_", " ");
