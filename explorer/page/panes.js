// What the panes hold. Each draws only a bounded part at first, and leaves buttons for the rest.

const [linesAtOnce, unitsAtOnce, notesAtOnce, contextLines] = [600, 8, 4, 2];

/** @typedef {{lines: number[], places: Site[], sites: Site[]}} Link the source lines and places, within the subject, of an element */

/** @type {WeakMap<Element, Link>} */
const links = new WeakMap();

/**
 * Ties an element to the source of its code.
 * @template {Element} E
 * @param {Subject} subject @param {E} node @param {Site[]} sites
 */
function linked(subject, node, sites) {
  const places = subject.placesOf(sites);
  links.set(node, { lines: places.map((place) => subject.source.lineOf(place.start)), places, sites });
  node.classList.add("linked");
  node.classList.toggle("other", sites.length > 0 && places.length === 0);
  return node;
}

/**
 * Draws the lines from one up to another that matter, and folds the others.
 * @param {number} from @param {number} to @param {(line: number) => Node[]} draw @param {(line: number) => boolean} matters
 * @returns {Node[]}
 */
function folded(from, to, draw, matters = () => true) {
  const nodes = [];
  let line = from;
  while (line < to && nodes.length < linesAtOnce) {
    const start = line;
    while (line < to && !matters(line)) line++;
    const end = line;
    if (end - start > contextLines) nodes.push(moreButton(`⋯ ${end - start} lines of other code`, () => folded(start, end, draw)));
    else for (line = start; line < Math.max(end, start + 1); line++) nodes.push(...draw(line));
  }
  if (line < to) nodes.push(moreButton(`⋯ ${counted(to - line, "more line")}`, () => folded(line, to, draw, matters)));
  return nodes;
}

/** Gives the ranges that the source pane shows of some bytes. @param {Source} source @param {{start: number, end: number}} span */
function rangesOf(source, { start, end }) {
  const line = source.lineOf(start);
  const row = document.getElementById(`line-${line + 1}`);
  // Only the first line, so that a long expression does not hide those inside it.
  return row ? [rangeIn(row, source.text(line, start).length, source.lineOf(end) === line ? source.text(line, end).length : Infinity)] : [];
}

/** @type {Record<string, string>} */
const placementReasons = {
  registers: "no object is built: its fields are kept apart, or it is constant or unused",
  heap: "the packing file puts it there",
  old: "the packing file puts it straight into the old generation",
  packed: "it lies beside the other objects of its group",
  stack: "it dies with the frame of its function",
  region: "it dies with a call or a turn of a loop, and is freed then",
};

/** @param {Allocation} a */
function sizeOf(a) {
  if (a.placement === "registers") return "";
  return a.elementBytes === undefined ? ` ${a.bytes} bytes` : ` ${a.bytes} + ${a.elementBytes} n bytes`;
}

/** @param {Allocation} a */
const reasonOf = (a) => a.escape?.join(", then ") ?? placementReasons[a.placement];

/** Describes the copies of an allocation that fare alike. @param {Allocation[]} copies */
function allocationNote(copies) {
  const [first] = copies;
  const facts = new Set(copies.flatMap((a) => [
    a.inlinedAt ? `inlined at ${a.inlinedAt.join(", ")}: ${reasonOf(a)}` : reasonOf(a),
    a.group && `in group ${a.group}`,
    a.boxed && `boxed: ${a.boxed}`,
    a.library && `built by ${a.library}`,
  ]));
  return html("details", { class: `allocation ${first.placement}` }, [
    html("summary", {}, [html("b", {}, [first.placement]), html("span", {}, [sizeOf(first)]), ` · ${first.type} · ${reasonOf(first)}`]),
    ...[first.id, ...facts].flatMap((fact) => (fact ? [html("div", {}, [fact])] : [])),
  ]);
}

/** @param {Subject} subject */
function drawSource({ source, func, details }) {
  const allocations = Map.groupBy(details.allocations ?? [], (a) => source.lineOf(a.start));
  /** @param {number} line */
  const draw = (line) => {
    const row = html("div", { class: "line linked", id: `line-${line + 1}`, "data-number": line + 1 }, coloured(source.text(line)));
    links.set(row, { lines: [line], places: [], sites: [] });
    const here = [...Map.groupBy(allocations.get(line) ?? [], (a) => [a.id, a.start, a.placement, sizeOf(a), a.type].join()).values()];
    const rest = here.length > notesAtOnce ? [moreButton(`⋯ ${counted(here.length - notesAtOnce, "more allocation")}`, () => here.slice(notesAtOnce).map(allocationNote))] : [];
    return [row, ...here.slice(0, notesAtOnce).map(allocationNote), ...rest];
  };
  const [first, end] = [source.lineOf(func.start), source.lineOf(Math.max(func.start, func.end - 1)) + 1];
  return [html("div", {}, folded(first, end, draw))];
}

/** Underlines the allocations in the source lines that are drawn. @param {Subject} subject */
function underlineAllocations({ source, details }) {
  for (const placement of Object.keys(placementReasons)) {
    const placed = (details.allocations ?? []).filter((a) => a.placement === placement);
    CSS.highlights.set(placement, new Highlight(...placed.slice(0, 5000).flatMap((a) => rangesOf(source, a))));
  }
}

/** @param {Subject} subject @param {Unit} unit */
function drawUnit(subject, unit) {
  const own = unit.sites.map((sites) => subject.holds(unit.owner) || subject.placesOf(sites).length > 0);
  const matters = (/** @type {number} */ line) => line === 0 || own.slice(Math.max(0, line - contextLines), line + contextLines + 1).includes(true);
  const draw = (/** @type {number} */ line) => [linked(subject, html("div", { class: "line" }, coloured(unit.lines[line])), unit.sites[line])];
  return html("div", {}, folded(0, unit.lines.length, draw, matters));
}

/**
 * Draws the subject's units at a stage, each under a heading.
 * @param {Subject} subject @param {string} stage @param {(subject: Subject, unit: Unit) => Element} draw
 */
async function drawStage(subject, stage, draw) {
  const refs = subject.unitsAt(stage);
  const copies = refs.filter(([, , , owner]) => owner === subject.id).length;
  /** @param {number} from @returns {Promise<Node[]>} */
  const drawFrom = async (from) => {
    const units = await Promise.all(refs.slice(from, from + unitsAtOnce).map(async ([, pack, place]) => (await loadUnits(pack))[place]));
    /** @type {Node[]} */
    const nodes = units.flatMap((unit, i) => {
      const heading = unit.owner === subject.id ? [subject.func.name, copies > 1 ? `, ${from + i + 1} of ${copies}` : ""]
        : [subject.holds(unit.owner) ? "inner function " : "inside ", linkTo(unit.owner)];
      return [html("h3", {}, heading), draw(subject, unit)];
    });
    const rest = refs.length - from - units.length;
    return rest > 0 ? [...nodes, moreButton(`⋯ ${counted(rest, "more place")}`, () => drawFrom(from + units.length))] : nodes;
  };
  const note = index.stages.find(({ name }) => name === stage)?.note;
  return refs.length > 0 ? drawFrom(0) : [html("p", {}, [note || "No code at this stage comes from the function."])];
}

function drawPasses() {
  const longest = Math.max(...index.passes.map((pass) => pass.ms), 0.001);
  const total = index.passes.reduce((sum, pass) => sum + pass.ms, 0);
  const time = (/** @type {number} */ ms, share = 0) => html("td", { class: "time", style: `--share: ${share}%` }, [`${ms.toFixed(1)} ms`]);
  return [html("table", {}, [
    html("tr", {}, ["pass", "stage", "time", "size after it"].map((title) => html("th", title === "time" ? { class: "time" } : {}, [title]))),
    ...index.passes.map(({ name, stage, ms, size }) =>
      html("tr", {}, [html("td", {}, [name]), html("td", { class: "faint" }, [stage]), time(ms, (100 * ms) / longest), html("td", {}, [size])])),
    html("tr", {}, [html("th", { colspan: 2 }, ["total"]), time(total)]),
  ])];
}
