// The control-flow graph, in layers: a block lies below all that lead to it, but for the edges that close loops.

const [blockWidth, blockHeight, columnWidth, layerHeight, blocksAtOnce] = [68, 20, 80, 42, 150];
/** A graph shrinks this far to fit its pane, and then scrolls. */
const leastScale = 0.6;

/** Orders the blocks that the entry reaches so that only loops lead backwards. @param {Block[]} graph */
function reversePostorder(graph) {
  const [order, seen, path] = [/** @type {number[]} */ ([]), new Set([0]), [{ block: 0, next: 0 }]];
  for (let top; (top = path.at(-1)); ) {
    const target = graph[top.block].targets[top.next++];
    if (target === undefined) {
      order.push(top.block);
      path.pop();
    } else if (!seen.has(target)) {
      seen.add(target);
      path.push({ block: target, next: 0 });
    }
  }
  return order.reverse();
}

/** @typedef {{block: number, layer: number, x: number, above: Spot[]}} Spot a block or, if that is -1, where a long edge crosses a layer */

/** Gives each block a spot, and each edge the spots that it goes through. @param {Block[]} graph */
function layOut(graph) {
  const order = reversePostorder(graph);
  /** @type {Spot[]} */
  const spots = [];
  const rank = graph.map(() => 0);
  order.forEach((block, i) => ([rank[block], spots[block]] = [i, { block, layer: 0, x: 0, above: [] }]));
  const edges = order.flatMap((from) => [...new Set(graph[from].targets)].map((to) => ({ from, to, back: rank[to] <= rank[from], route: [spots[from]] })));
  for (const { from, to, back } of edges) if (!back) spots[to].layer = Math.max(spots[to].layer, spots[from].layer + 1);

  /** @type {Spot[][]} */
  const layers = [];
  for (const block of order) (layers[spots[block].layer] ??= []).push(spots[block]);
  // Long edges to one block share their way, as a function's many checks share their raise.
  /** @type {Map<string, Spot>} */
  const crossings = new Map();
  for (const { to, back, route } of edges) {
    if (back) continue;
    for (let layer = route[0].layer + 1; layer <= spots[to].layer; layer++) {
      const key = `${to} ${layer}`;
      const known = layer === spots[to].layer ? spots[to] : crossings.get(key);
      const spot = known ?? { block: -1, layer, x: 0, above: [] };
      spot.above.push(route[route.length - 1]);
      route.push(spot);
      if (known) break;
      crossings.set(key, spot);
      layers[layer].push(spot);
    }
  }
  for (const layer of layers) spread(layer);
  return { spots: order.map((block) => spots[block]), all: layers.flat(), edges, at: spots, depth: layers.length };
}

/** Puts the spots of a layer under those that lead to them, as nearly as there is room. @param {Spot[]} layer */
function spread(layer) {
  for (const spot of layer) spot.x = spot.above.reduce((sum, { x }) => sum + x, 0) / Math.max(1, spot.above.length);
  layer.sort((a, b) => a.x - b.x);
  let [edge, pushed] = [-Infinity, 0];
  for (const spot of layer) {
    const half = spot.block < 0 ? 5 : columnWidth / 2;
    const x = Math.max(spot.x, edge + half);
    [pushed, spot.x, edge] = [pushed + x - spot.x, x, x + half];
  }
  for (const spot of layer) spot.x -= pushed / layer.length;
}

/** @param {Subject} subject @param {Unit} unit @returns {Element} */
function drawGraph(subject, unit) {
  const graph = unit.graph ?? [];
  const draw = () => [drawBlocks(subject, unit, graph)];
  return html("div", {}, graph.length > blocksAtOnce ? [moreButton(`Draw ${graph.length} blocks`, draw)] : draw());
}

/** @param {Subject} subject @param {Unit} unit @param {Block[]} graph */
function drawBlocks(subject, unit, graph) {
  /** @type {number[][]} */
  const linesOf = graph.map(() => []);
  let current = 0;
  unit.lines.forEach((text, line) => linesOf[(current = Number(/^b(\d+)\b/.exec(text)?.[1] ?? current))].push(line));

  const { spots, all, edges, at, depth } = layOut(graph);
  const top = (/** @type {Spot} */ spot) => 8 + spot.layer * layerHeight;
  const paths = edges.map(({ from, to, back, route }) => {
    let path = `M${at[from].x} ${top(at[from]) + blockHeight}`;
    for (let i = 1; i < route.length; i++) {
      const [y, bend] = [top(route[i]), (layerHeight - blockHeight) / 2];
      path += `C${route[i - 1].x} ${y - bend} ${route[i].x} ${y - bend - 4} ${route[i].x} ${y}${route[i].block < 0 ? `v${blockHeight}` : ""}`;
    }
    if (back) {
      const side = at[from].x < at[to].x ? -1 : 1;
      const [x1, x2] = [at[from].x + (side * blockWidth) / 2, at[to].x + (side * blockWidth) / 2];
      const [y1, y2, out] = [top(at[from]) + 14, top(at[to]) + 6, side * (Math.max(side * x1, side * x2) + 32)];
      path = `M${x1} ${y1}C${out} ${y1} ${out} ${y2} ${x2} ${y2}`;
    }
    const kinds = ["edge", back && "back", graph[from].handler === to && "handler", route[route.length - 1].block < 0 && "joins"];
    return svg("path", { d: path, class: kinds.filter(Boolean).join(" ") });
  });
  const blocks = spots.map((spot) => {
    const lines = linesOf[spot.block];
    return linked(subject, svg("g", { class: "block", transform: `translate(${spot.x} ${top(spot)})` }, [
      svg("title", {}, [lines.map((line) => unit.lines[line]).join("\n")]),
      svg("rect", { x: -blockWidth / 2, width: blockWidth, height: blockHeight, rx: 5 }),
      svg("text", { y: 14 }, [`b${spot.block} ${graph[spot.block].exit.replace("unreachable", "stop")}`]),
    ]), lines.flatMap((line) => unit.sites[line]));
  });
  const left = all.reduce((least, { x }) => Math.min(least, x), 0) - columnWidth * 0.8;
  const [width, height] = [all.reduce((most, { x }) => Math.max(most, x), 0) + columnWidth * 0.8 - left, depth * layerHeight];
  const arrow = svg("marker", { id: "arrow", viewBox: "0 0 6 6", refX: 6, refY: 3, markerWidth: 6, markerHeight: 6, orient: "auto" }, [svg("path", { d: "M0 0L6 3L0 6z" })]);
  const size = { viewBox: `${left} 0 ${width} ${height}`, width, height, style: `min-width: ${width * leastScale}px` };
  return svg("svg", { ...size, role: "img", "aria-label": counted(spots.length, "block") }, [arrow, ...paths, ...blocks]);
}
