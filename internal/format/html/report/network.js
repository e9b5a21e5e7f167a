// The network of the main characters.

const MOST_NODES = 30;
const CELL = { width: 104, height: 60 }; // the room for a node and its name, in pixels

/** Returns each pair of characters that has a tie of that kind, the strongest first. */
function tiesOf(kind) {
  const ties = new Map();
  for (const edge of shown.network) {
    const [a, b] = [Math.min(edge.source, edge.target), Math.max(edge.source, edge.target)];
    const key = `${a} ${b}`;
    // Both directions have the same paragraphs.
    const weight = edge[kind] + (kind === "quotations" ? ties.get(key)?.weight ?? 0 : 0);
    if (weight) ties.set(key, { a, b, weight });
  }
  return [...ties.values()].sort((x, y) => y.weight - x.weight);
}

/** Returns the characters with the strongest ties, and the chosen one if it has any. */
function mainCharacters(ties, most) {
  const strength = new Map();
  for (const { a, b, weight } of ties) for (const id of [a, b]) strength.set(id, (strength.get(id) ?? 0) + weight);
  const ids = [...strength.keys()].sort((a, b) => strength.get(b) - strength.get(a)).slice(0, most);
  if (strength.has(chosen.id) && !ids.includes(chosen.id)) ids.splice(-1, 1, chosen.id);
  return { ids, total: strength.size };
}

/** Places nodes as Fruchterman and Reingold do: all repel each other, and ties pull. It starts from a spiral. */
function arrange(ids, ties) {
  const spiral = (i) => ({ x: Math.sqrt(i) * Math.cos(2.4 * i), y: Math.sqrt(i) * Math.sin(2.4 * i) });
  const nodes = new Map(ids.map((id, i) => [id, spiral(i)]));
  for (let heat = 1; heat > 0.01; heat *= 0.98) {
    for (const p of nodes.values()) {
      [p.dx, p.dy] = [-0.2 * p.x, -0.2 * p.y];
      for (const q of nodes.values()) {
        const push = 1 / ((p.x - q.x) ** 2 + (p.y - q.y) ** 2 + 0.01);
        [p.dx, p.dy] = [p.dx + (p.x - q.x) * push, p.dy + (p.y - q.y) * push];
      }
    }
    for (const { a, b, weight } of ties) {
      const [p, q] = [nodes.get(a), nodes.get(b)];
      const pull = Math.hypot(p.x - q.x, p.y - q.y) * Math.sqrt(weight / ties[0].weight);
      [p.dx, p.dy] = [p.dx + (q.x - p.x) * pull, p.dy + (q.y - p.y) * pull];
      [q.dx, q.dy] = [q.dx + (p.x - q.x) * pull, q.dy + (p.y - q.y) * pull];
    }
    for (const p of nodes.values()) {
      const stride = Math.min(heat / Math.hypot(p.dx, p.dy), 1);
      [p.x, p.y] = [p.x + p.dx * stride, p.y + p.dy * stride];
    }
  }
  return nodes;
}

/** Returns the centres of staggered cells that fill a box. */
function cellsIn(width, height) {
  const [columns, rows] = [Math.max(Math.floor(width / CELL.width), 1), Math.max(Math.floor(height / CELL.height), 2)];
  return Array.from({ length: rows }, (_, row) => Array.from({ length: columns - (row % 2) }, (_, column) => ({
    x: ((column + 0.5 + (row % 2) / 2) * width) / columns, y: ((row + 0.5) * height) / rows - 13,
  }))).flat();
}

/** Spreads nodes evenly in their order, and gives each a cell, so that no name is hidden or off the screen. */
function settle(nodes, cells, width, height) {
  for (const [axis, length] of [["x", width], ["y", height]]) {
    const ordered = [...nodes.values()].sort((p, q) => p[axis] - q[axis]);
    ordered.forEach((p, i) => (p[axis] = ((i + 0.5) * length) / nodes.size));
  }
  for (const p of nodes.values()) {
    const far = (cell) => Math.hypot(cell.x - p.x, cell.y - p.y);
    Object.assign(p, cells.sort((a, b) => far(a) - far(b)).shift());
  }
}

function drawNetwork() {
  listTies();
  const all = tiesOf(checked("tie"));
  const { clientWidth: width, clientHeight: height } = $("graph");
  const cells = cellsIn(width, height);
  const { ids, total } = mainCharacters(all, Math.min(Math.ceil(0.6 * cells.length), MOST_NODES));
  const ties = all.filter(({ a, b }) => ids.includes(a) && ids.includes(b));
  const nodes = arrange(ids, ties);
  settle(nodes, cells, width, height);

  const lines = svgElement("svg", { width, height, class: chosen.hue, "aria-hidden": true });
  const isOwn = ({ a, b }) => a === chosen.id || b === chosen.id;
  // The weakest ties of the others would only hide the rest.
  for (const tie of ties.filter((tie, i) => isOwn(tie) || i < 3 * ids.length).reverse()) {
    const [p, q] = [nodes.get(tie.a), nodes.get(tie.b)];
    // A bend keeps a line from seeming to end at a node that it passes.
    const bend = [(p.x + q.x) / 2 + (q.y - p.y) / 8, (p.y + q.y) / 2 - (q.x - p.x) / 8];
    lines.append(svgElement("path", {
      d: `M${p.x} ${p.y}Q${bend} ${q.x} ${q.y}`, class: isOwn(tie) ? "own" : "",
      "stroke-width": 0.5 + 7 * Math.sqrt(tie.weight / ties[0].weight),
    }));
  }
  const focused = $("graph").contains(document.activeElement) && +document.activeElement.dataset.entity;
  const buttons = ids.map((id) => {
    const [e, { x, y }] = [shown.entities[id], nodes.get(id)];
    const node = button(e.hue, () => choose(e), element("span", "", e.name));
    Object.assign(node, { title: e.name, ariaPressed: e === chosen }).dataset.entity = id;
    const size = 8 + 18 * Math.sqrt(e.mentions.length / ranked[0].mentions.length);
    node.style.cssText = `left: ${x}px; top: ${y}px; max-width: ${CELL.width - 4}px; --size: ${size}px`;
    return node;
  });
  $("graph").replaceChildren(lines, ...buttons);
  buttons[ids.indexOf(focused)]?.focus({ preventScroll: true });
  $("drawn").textContent = total ? `${number(ids.length)} of ${counted(total, "character")}` : "None found";
}

/** Gives the counts of all the chosen character's ties, each way. */
function listTies() {
  const others = new Map();
  for (const { source, target, quotations, paragraphs } of shown.network) {
    if (source !== chosen.id && target !== chosen.id) continue;
    const id = source === chosen.id ? target : source;
    const tie = others.get(id) ?? { e: shown.entities[id], to: 0, from: 0, paragraphs };
    others.set(id, Object.assign(tie, { [source === chosen.id ? "to" : "from"]: quotations }));
  }
  const weight = (tie) => (checked("tie") === "quotations" ? tie.to + tie.from : tie.paragraphs);
  const ties = [...others.values()].sort((a, b) => weight(b) - weight(a) || b.paragraphs - a.paragraphs);
  const visit = (e) => {
    choose(e);
    $("network").scrollTop = 0;
    focusOn($("name"));
  };
  const row = (tie) => element("tr", "", element("th", "", button("link", () => visit(tie.e), tie.e.name)),
    ...[tie.to, tie.from, tie.paragraphs].map((n) => element("td", "count", number(n))));
  const [body, more] = paged("tbody", ties, row, 20);
  const columns = [chosen.name, "Speaks to", "Hears from", "Appears with"];
  const head = element("tr", "", ...columns.map((s) => element("th", "", s)));
  const none = element("p", "note", `${chosen.name} is not in the network.`);
  fill($("ties"), ties.length ? [element("table", "", element("thead", "", head), body), more] : [none]);
}
