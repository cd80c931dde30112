// The page's data, inflated on demand. The scripts of this folder are joined into one module, in the
// order that write.go gives; the types here mirror its structs.

/** @typedef {{name: string, library: boolean, pack: number}} SourceFile */
/** @typedef {{name: string, file: number, line: number, start: number, end: number, last: number, pack: number}} Func */
/** @typedef {{name: string, stage: string, ms: number, size: string}} Pass */
/** @typedef {{files: SourceFile[], functions: Func[], stages: {name: string, note: string}[], passes: Pass[]}} Index */
/** @typedef {[stage: number, pack: number, place: number, owner: number]} UnitRef */
/**
 * @typedef {{id: string, start: number, end: number, type: string, bytes: number, elementBytes?: number, placement: string,
 *   library?: string, inlinedAt?: string[], escape?: string[], boxed?: string, group?: string, forced?: boolean}} Allocation
 */
/** @typedef {{units: UnitRef[], callers: ?number[], callees: ?number[], allocations: ?Allocation[]}} Details */
/** @typedef {{exit: string, targets: number[], handler?: number}} Block */
/** @typedef {{owner: number, text: string, marks: number[], graph?: Block[]}} PackedUnit */
/** @typedef {{func: number, start: number, end: number, caller: ?Site}} Site bytes of a function's file, and the call that inlined them */
/** @typedef {{owner: number, lines: string[], sites: Site[][], graph?: Block[]}} Unit a function of some stage; its sites are by line */

const packs = document.querySelectorAll("script.pack");

/** @param {number} number */
function inflate(number) {
  const bytes = Uint8Array.from(atob(packs[number].textContent ?? ""), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * Gives a loader that remembers the last few packs.
 * @template T
 * @param {(pack: number) => Promise<T>} load
 * @returns {(pack: number) => Promise<T>}
 */
function remembering(load) {
  /** @type {Map<number, Promise<T>>} */
  const recent = new Map();
  return (pack) => {
    const found = recent.get(pack) ?? load(pack);
    recent.delete(pack);
    recent.set(pack, found);
    if (recent.size > 64) recent.delete([...recent.keys()][0]);
    return found;
  };
}

/** @type {Index} */
const index = await inflate(packs.length - 1).json();
index.functions ??= [];

/** @type {(pack: number) => Promise<Record<number, Details>>} */
const loadDetails = remembering((pack) => inflate(pack).json());

const loadUnits = remembering(async (pack) => {
  /** @type {{sites: number[], units: PackedUnit[]}} */
  const { sites: numbers, units } = await inflate(pack).json();
  /** @type {Site[]} */
  const table = [];
  for (let i = 4; i < numbers.length; i += 4) {
    const [func, start, length, caller] = numbers.slice(i, i + 4);
    table[i / 4] = { func, start, end: start + length, caller: table[caller] ?? null };
  }
  return units.map(/** @returns {Unit} */ ({ owner, text, marks, graph }) => {
    const lines = text.trimEnd().split("\n");
    /** @type {Site[][]} */
    const sites = lines.map(() => []);
    for (let i = 0, line = 0; i < marks.length; i += 2) sites[(line += marks[i])].push(table[marks[i + 1]]);
    return { owner, lines, sites, graph };
  });
});

/** A source file. It stays bytes, since origins count bytes and the text need not be UTF-8. */
class Source {
  static decoder = new TextDecoder("utf-8", { ignoreBOM: true });

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.starts = [0];
    bytes.forEach((byte, i) => byte === 10 && this.starts.push(i + 1));
  }

  /** Gives the line of an offset, from 0. @param {number} offset */
  lineOf(offset) {
    let [low, high] = [0, this.starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return low;
  }

  /** Gives the text of a line, or its part before an offset. @param {number} line @param {number} [end] */
  text(line, end = this.starts[line + 1]) {
    return Source.decoder.decode(this.bytes.subarray(this.starts[line], end)).replace(/\r?\n?$/, "");
  }
}

const loadSource = remembering(async (pack) => new Source(new Uint8Array(await inflate(pack).arrayBuffer())));

/** The function that the page shows, with those written inside it. */
class Subject {
  /** @param {number} id @param {Details} details @param {Source} source */
  constructor(id, details, source) {
    this.id = id;
    this.func = index.functions[id];
    this.details = details;
    this.source = source;
  }

  /** @param {number} id */
  static async load(id) {
    const func = index.functions[id];
    const [details, source] = await Promise.all([loadDetails(func.pack), loadSource(index.files[func.file].pack)]);
    return new Subject(id, details[id], source);
  }

  /** @param {number} func */
  holds(func) {
    return this.id <= func && func <= this.func.last;
  }

  /** Gives the places in the subject that some code came from, innermost first. @param {Site[]} sites */
  placesOf(sites) {
    return sites.flatMap(chainOf).filter((site) => this.holds(site.func));
  }

  /** Gives the subject's units at a stage: its copies, then those of its inner functions, then the rest. @param {string} stage */
  unitsAt(stage) {
    const rank = (/** @type {UnitRef} */ [, , , owner]) => (owner === this.id ? 0 : this.holds(owner) ? 1 : 2);
    return this.details.units.filter((ref) => index.stages[ref[0]].name === stage).sort((a, b) => rank(a) - rank(b));
  }
}

/** Gives a site, then the calls that it was inlined through. @param {Site} site */
function chainOf(site) {
  const chain = [site];
  for (let at = site.caller; at; at = at.caller) chain.push(at);
  return chain;
}
