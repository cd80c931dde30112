// The box that finds a function.

const mostResults = 100;

/** Gives the functions whose name or file has every word: whole names first, and the user's before the library's. @param {string} query */
function search(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const found = [];
  for (const [id, func] of index.functions.entries()) {
    const [name, file] = [func.name.toLowerCase(), index.files[func.file]];
    if (func.pack < 0 || !words.every((word) => name.includes(word) || file.name.toLowerCase().includes(word))) continue;
    const fit = words.includes(name) ? 0 : words.some((word) => name.endsWith(`.${word}`)) ? 1 : words.every((word) => name.includes(word)) ? 2 : 3;
    found.push({ id, rank: 2 * fit + Number(file.library) });
  }
  return found.sort((a, b) => a.rank - b.rank).map(({ id }) => id);
}

/** @param {() => void} leave takes the focus once a function is picked */
function startSearch(leave) {
  const [box, list] = [/** @type {HTMLInputElement} */ (byId("search")), byId("results")];
  let [found, chosen] = [/** @type {number[]} */ ([]), 0];
  const open = (/** @type {boolean} */ shown) => {
    list.hidden = !shown;
    box.setAttribute("aria-expanded", String(shown));
  };
  const choose = (/** @type {number} */ i) => {
    list.children[chosen]?.removeAttribute("aria-selected");
    chosen = Math.max(0, Math.min(i, found.length - 1, mostResults - 1));
    list.children[chosen]?.setAttribute("aria-selected", String(found.length > 0));
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
    box.setAttribute("aria-activedescendant", `result-${chosen}`);
  };
  const pick = (/** @type {number} */ i) => {
    if (i >= found.length) return;
    location.hash = fragmentOf(found[i]);
    leave();
  };
  const refresh = () => {
    found = search(box.value);
    list.replaceChildren(...found.slice(0, mostResults).map((id, i) => {
      const func = index.functions[id];
      const row = html("div", { role: "option", id: `result-${i}` }, [func.name, faint(positionOf(func))]);
      row.addEventListener("click", () => pick(i));
      return row;
    }));
    if (found.length === 0) list.append(faint("No function matches."));
    if (found.length > mostResults) list.append(faint(`and ${found.length - mostResults} more`));
    open(true);
    choose(0);
  };
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  box.addEventListener("input", refresh);
  box.addEventListener("focus", () => {
    box.select();
    refresh();
  });
  box.addEventListener("blur", () => open(false));
  box.addEventListener("keydown", (event) => {
    const action = { ArrowDown: () => choose(chosen + 1), ArrowUp: () => choose(chosen - 1), Enter: () => pick(chosen), Escape: leave }[event.key];
    event.stopPropagation();
    if (action) {
      event.preventDefault();
      action();
    }
  });
}
