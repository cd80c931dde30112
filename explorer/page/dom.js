// Building elements. Text only ever enters the page as text nodes, never as markup.

/**
 * @template {Element} E
 * @param {E} node @param {Record<string, string | number>} attributes @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  for (const child of children) node.append(child);
  return node;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
const html = (tag, attributes = {}, children = []) => fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
const svg = (tag, attributes = {}, children = []) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} text */
const faint = (text) => html("span", { class: "faint" }, [text]);

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Gives a button that makes way for what it stands for. @param {string} label @param {() => Node[] | Promise<Node[]>} content */
function moreButton(label, content) {
  const button = html("button", { class: "more" }, [label]);
  button.addEventListener("click", async () => {
    const [nodes, pane] = [await content(), button.closest(".body")];
    if (document.activeElement === button && pane instanceof HTMLElement) pane.focus();
    button.replaceWith(...nodes);
  }, { once: true });
  return button;
}

/** @param {Func} func */
const positionOf = (func) => `${index.files[func.file].name}:${func.line}`;

/** The functions that the page can show, by name. @type {Map<string, number[]>} */
const shownByName = new Map();
index.functions.forEach((func, id) => {
  if (func.pack < 0) return;
  if (!shownByName.has(func.name)) shownByName.set(func.name, []);
  shownByName.get(func.name)?.push(id);
});

/** Gives "#name" for the first function of a name, and "#name,2" and so on for the others. @param {number} id */
function fragmentOf(id) {
  const { name } = index.functions[id];
  const rank = shownByName.get(name)?.indexOf(id) ?? 0;
  return `#${encodeURIComponent(name)}${rank > 0 ? `,${rank + 1}` : ""}`;
}

/** @param {string} fragment @returns {number | undefined} */
function functionOf(fragment) {
  const [name, rank = "1"] = fragment.slice(1).split(",");
  try {
    return shownByName.get(decodeURIComponent(name))?.[Number(rank) - 1];
  } catch {
    return undefined; // a stray percent sign
  }
}

/** @param {number} id */
function linkTo(id) {
  const func = index.functions[id];
  if (!func) return faint("the top level or generated code");
  if (func.pack < 0) return faint(func.name);
  const hasNamesakes = (shownByName.get(func.name)?.length ?? 0) > 1 && !index.files[func.file].library;
  const where = hasNamesakes ? [faint(` ${positionOf(func).split("/").at(-1)}`)] : [];
  return html("a", { href: fragmentOf(id), title: positionOf(func) }, [func.name, ...where]);
}

const keywords = "and andalso as br call case datatype define do else end exception fn fun functor goto handle if in join jump let " +
  "local new of open orelse phi prim raise ret return sig signature struct structure switch tailcall then try type val while";
const tokens = new RegExp(
  String.raw`(\(\*.*?(?:\*\)|$)|// .*)|("(?:[^"\\]|\\.)*"|(?<![\w%#.'/$!])\d[\w.]*)|(?<![\w%.'])(${keywords.replaceAll(" ", "|")})(?![\w.'#])`, "g");

/** Colours a line of any of the languages, roughly. @param {string} text */
function coloured(text) {
  /** @type {(Node | string)[]} */
  const parts = [];
  let done = 0;
  for (const match of text.length > 2000 ? [] : text.matchAll(tokens)) {
    parts.push(text.slice(done, match.index), html("span", { class: match[1] ? "comment" : match[2] ? "literal" : "keyword" }, [match[0]]));
    done = match.index + match[0].length;
  }
  return [...parts, text.slice(done)];
}

/** Gives the characters of an element from one column up to another. @param {Element} node @param {number} from @param {number} to */
function rangeIn(node, from, to) {
  const range = new Range();
  range.selectNodeContents(node);
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  for (let column = 0, text; (text = walker.nextNode()); ) {
    const end = column + (text.textContent ?? "").length;
    if (column <= from && from <= end) range.setStart(text, from - column);
    if (column <= to && to <= end) range.setEnd(text, to - column);
    column = end;
  }
  return range;
}
