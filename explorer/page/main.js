// Picking a function, showing and hiding panes, and pointing at code.

/** @typedef {{name: string, title: string, draw: (subject: Subject) => Node[] | Promise<Node[]>}} PaneKind */
/** @typedef {PaneKind & {frame: HTMLElement, body: HTMLElement, count: HTMLElement, toggle: HTMLElement, drawn: ?Subject}} Pane */

const help = "Point at a line to see what came of it; click to keep it.   / find · ↑ ↓ line · ← → pane · Enter unfold · 0–9 panes · Esc let go";

/** @type {Record<string, string>} */
const stageTitles = { coreml: "CoreML", xml: "XML", sxml: "SXML", ssa: "SSA", rssa: "RSSA", ll: "LLVM IR", s: "Assembly" };

/** @type {?Subject} */
let subject = null;
/** The element that a click or a key chose. While there is one, the pointer marks nothing. @type {?Element} */
let cursor = null;

/** @type {PaneKind[]} */
const kinds = [
  { name: "source", title: "Source", draw: drawSource },
  ...index.stages.map(({ name }) => ({ name, title: stageTitles[name], draw: (/** @type {Subject} */ s) => drawStage(s, name, drawUnit) })),
  ...index.stages.filter(({ name }) => name === "ssa").map(() => ({ name: "graph", title: "Graph", draw: (/** @type {Subject} */ s) => drawStage(s, "ssa", drawGraph) })),
  { name: "passes", title: "Passes", draw: drawPasses },
];

const lastStage = index.stages.findLast(({ note }) => !note)?.name;
const openAtFirst = ["source", "ssa", "graph", lastStage, innerWidth >= 1500 && "sxml"];

/** @type {Pane[]} */
const panes = kinds.map((kind, i) => {
  const [count, body] = [faint(""), html("div", { class: "body", tabindex: 0, role: "group", "aria-label": kind.title })];
  const frame = html("section", { class: "pane", id: `pane-${kind.name}` }, [html("h2", {}, [kind.title, count]), body]);
  const toggle = html("button", { id: `toggle-${kind.name}` }, [html("kbd", {}, [String((i + 1) % 10)]), kind.title]);
  byId("panes").append(frame);
  byId("toggles").append(toggle);
  return { ...kind, frame, body, count, toggle, drawn: null };
});

/** @param {Pane} pane @param {boolean} open */
async function setOpen(pane, open) {
  pane.frame.hidden = !open;
  pane.toggle.setAttribute("aria-pressed", String(open));
  const wanted = subject;
  if (!open || !wanted || pane.drawn === wanted) return;
  const nodes = await pane.draw(wanted);
  if (wanted !== subject) return;
  pane.body.replaceChildren(...nodes);
  pane.body.scrollTo(0, 0);
  const entry = pane.body.querySelector(".block");
  if (entry) reveal(pane.body, entry);
  pane.drawn = wanted;
}

const openPanes = () => panes.filter((pane) => !pane.frame.hidden);

/** @param {string} label @param {?number[]} ids */
function linkRow(label, ids) {
  const isLibrary = (/** @type {number} */ id) => Number(index.files[index.functions[id].file].library);
  const sorted = (ids ?? []).toSorted((a, b) => isLibrary(a) - isLibrary(b));
  const rest = sorted.length > 20 ? [moreButton(`and ${sorted.length - 20} more`, () => sorted.slice(20).map(linkTo))] : [];
  return html("div", { class: "links", id: label.toLowerCase() }, [faint(label), ...sorted.slice(0, 20).map(linkTo), ...rest, ...(ids ? [] : [faint("none")])]);
}

/** Shows the function that the URL names, or else the first. */
async function showFragment() {
  const fragment = location.hash;
  const named = functionOf(fragment);
  const all = search("");
  const id = named ?? all.find((id) => !index.files[index.functions[id].file].library && index.functions[id].name !== "toplevel") ?? all[0];
  if (id === undefined) {
    byId("status").textContent = "The page has no functions. If -keep-func was given, it matched none.";
    return;
  }
  const loaded = await Subject.load(id);
  if (fragment !== location.hash) return;
  [subject, cursor] = [loaded, null];
  const { func, details } = loaded;
  const callsAreKnown = index.stages.some(({ name }) => name === "sxml");
  byId("summary").replaceChildren(html("h1", {}, [func.name, faint(positionOf(func))]),
    ...(callsAreKnown ? [linkRow("Callers", details.callers), linkRow("Callees", details.callees)] : []));
  await Promise.all(openPanes().map((pane) => setOpen(pane, true)));
  if (subject !== loaded) return;
  point(null);
  if (named === undefined && fragment.length > 1) byId("status").textContent = `No function is called ${fragment.slice(1)}; this is the first.`;
  document.body.dataset.shown = func.name;
}

/** Marks, in every pane, all that has the same source as an element. @param {?Element} target */
function point(target) {
  const link = target && links.get(target);
  // A line of code stands for the innermost place that it came from; a source line, for all that start on it.
  const places = subject && link ? link.sites.flatMap((site) => subject?.placesOf([site]).slice(0, 1) ?? []) : [];
  const spans = new Set(places.map(({ start, end }) => `${start} ${end}`));
  const lines = new Set(link?.sites.length ? places.map(({ start }) => subject?.source.lineOf(start)) : link?.lines);
  /** @param {Link} other */
  const related = (other) => spans.size > 0 && other.sites.length > 0
    ? other.places.some(({ start, end }) => spans.has(`${start} ${end}`)) : other.lines.some((line) => lines.has(line));
  for (const { body, count, name } of openPanes()) {
    const lit = [...body.querySelectorAll(".linked")].filter((node) => node.classList.toggle("lit", related(/** @type {Link} */ (links.get(node)))));
    count.textContent = link && name !== "source" && name !== "passes" ? `${lit.length} marked` : "";
    if (lit.length > 0 && !body.contains(target) && !lit.some((node) => isInView(body, node))) reveal(body, lit[0]);
  }
  const source = subject?.source;
  CSS.highlights.set("exact", new Highlight(...(source ? places.flatMap((place) => rangesOf(source, place)) : [])));
  const chain = link?.sites.length ? chainOf(link.sites[0]).map(({ func }) => func).filter((func, i, all) => func !== all[i - 1]) : [];
  byId("status").replaceChildren(...(chain.length > 0 ? chain.slice(0, 20).flatMap((func, i) => [i ? ", inlined in " : "From ", linkTo(func)]) : [help]));
}

/** @param {Element} body @param {Element} node */
function isInView(body, node) {
  const [outer, inner] = [body.getBoundingClientRect(), node.getBoundingClientRect()];
  return inner.top >= outer.top && inner.bottom <= outer.bottom;
}

/** Scrolls one pane, and not the row of panes. @param {Element} body @param {Element} node */
function reveal(body, node) {
  const [outer, inner] = [body.getBoundingClientRect(), node.getBoundingClientRect()];
  body.scrollBy(node instanceof SVGElement ? inner.left - outer.left - outer.width / 2 : 0, inner.top - outer.top - outer.height / 3);
}

/** @param {?Element} node */
function setCursor(node) {
  cursor?.classList.remove("cursor");
  cursor = node;
  cursor?.classList.add("cursor");
  point(cursor);
}

const focusedPane = () => openPanes().find(({ body }) => body.contains(document.activeElement)) ?? openPanes().at(0);

/** @param {number} step */
function moveLine(step) {
  const body = focusedPane()?.body;
  const stops = [...(body?.querySelectorAll(".linked, .more") ?? [])];
  if (!body || stops.length === 0) return body?.scrollBy(0, 40 * step);
  const at = cursor ? stops.indexOf(cursor) : -1;
  const next = at < 0 ? body.querySelector(".lit") ?? stops.find((node) => isInView(body, node)) ?? stops[0] : stops[Math.max(0, Math.min(at + step, stops.length - 1))];
  (next instanceof HTMLButtonElement ? next : body).focus({ preventScroll: true });
  setCursor(next);
  if (!isInView(body, next)) reveal(body, next);
}

/** @param {number} step */
function movePane(step) {
  const open = openPanes();
  const pane = open[open.findIndex((pane) => pane === focusedPane()) + step];
  pane?.body.focus();
  const lit = pane?.body.querySelector(".lit");
  if (lit) setCursor(lit);
}

/** @type {Record<string, () => void>} */
const keys = {
  "/": () => byId("search").focus(),
  ArrowDown: () => moveLine(1), ArrowUp: () => moveLine(-1), ArrowLeft: () => movePane(-1), ArrowRight: () => movePane(1),
  Escape: () => setCursor(null),
};

panes.forEach((pane, i) => {
  keys[(i + 1) % 10] = () => pane.toggle.click();
  pane.toggle.addEventListener("click", async () => {
    await setOpen(pane, Boolean(pane.frame.hidden));
    pane.frame.scrollIntoView({ inline: "nearest" });
    point(cursor);
  });
  setOpen(pane, openAtFirst.includes(pane.name));
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key.startsWith("Arrow")) || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});

/** @param {Event} event */
const linkedAt = (event) => (event.target instanceof Element ? event.target.closest(".linked") : null);

/** @type {?Element} */
let hovered = null;
// Not mouseover, which scrolling also sends, and which would then fight the keys.
byId("panes").addEventListener("mousemove", (event) => {
  if (linkedAt(event) !== hovered && !cursor) point((hovered = linkedAt(event)));
});
byId("panes").addEventListener("click", (event) => {
  const node = linkedAt(event);
  if (node) setCursor(node === cursor ? null : node);
});
new MutationObserver(() => subject && underlineAllocations(subject)).observe(panes[0].body, { childList: true, subtree: true });
addEventListener("hashchange", showFragment);
startSearch(() => (openPanes().at(0)?.body ?? panes[0].toggle).focus());
await showFragment();
