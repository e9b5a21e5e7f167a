"use strict";

const byId = (id) => document.getElementById(id);
const { classes, documents } = JSON.parse(byId("data").textContent);
const bars = [...byId("chart").children];

// filter and error are -1 where none is chosen. The address keeps the state, so a view can be linked to.
const state = { filter: -1, document: 0, error: -1 };

// element makes an element. Strings become text nodes, never markup.
function element(tag, className, ...children) {
  const e = document.createElement(tag);
  e.className = className;
  e.append(...children);
  return e;
}

function button(className, onClick, ...children) {
  const b = element("button", className, ...children);
  b.type = "button";
  b.addEventListener("click", onClick);
  return b;
}

const passes = (error) => state.filter < 0 || error.class === state.filter;

function choose(change) {
  const before = { ...state };
  Object.assign(state, change);
  const address = new URLSearchParams({ document: state.document + 1 });
  if (state.filter >= 0) address.set("class", classes[state.filter].key);
  if (state.error >= 0) address.set("error", state.error + 1);
  history.replaceState(null, "", "#" + address);

  if (state.filter !== before.filter) showChart();
  if (state.filter !== before.filter || state.document !== before.document) showErrors();
  showChoice();
}

function showChart() {
  byId("chart").classList.toggle("filtered", state.filter >= 0);
  bars.forEach((bar, i) => bar.setAttribute("aria-pressed", i === state.filter));
  const chosen = classes[state.filter];
  byId("hint").textContent = chosen ? `${chosen.name}: ${chosen.meaning}.` : "Choose a bar to see only its class.";
  byId("document").replaceChildren();
  for (const d of documents) byId("document").add(new Option(`(${d.errors.filter(passes).length}) ${d.id}`));
}

function quote(d, [start, end]) {
  const characters = [...d.text.slice(start, end)];
  if (characters.length === 0) return "∅";
  return `“${characters.slice(0, 60).join("")}${characters.length > 60 ? "…" : ""}”`;
}

function showErrors() {
  const d = documents[state.document];
  const list = byId("errors");
  byId("document").selectedIndex = state.document;
  list.replaceChildren();
  list.scrollTop = 0;
  d.errors.forEach((error, i) => {
    if (!passes(error)) return;
    const { key, name, relation } = classes[error.class];
    const item = button(key, () => choose({ error: state.error === i ? -1 : i }),
      element("span", "label", name), error.mentions.slice(0, 3).map((m) => quote(d, m)).join(", "));
    if (error.mentions.length > 3) item.append(element("span", "relation", ` and ${error.mentions.length - 3} more`));
    if (error.anchor) item.append(element("span", "relation", ` ${relation} `), quote(d, error.anchor));
    item.dataset.error = i;
    list.append(element("li", "", item));
  });
  if (!list.firstChild) list.append(element("li", "none", `No errors${state.filter < 0 ? "" : " of this class"} in this document.`));
}

// marksOf says how to show each side's mentions, by their spans.
function marksOf(d) {
  const marks = { key: new Map(), response: new Map() };
  // across finds a mention on the other side, where a span error may have changed its extent.
  const across = (span, fromKey) => {
    const extents = d.errors.filter((e) => classes[e.class].key === "span").map((e) => [e.mentions[0], e.anchor]);
    const [from, to] = fromKey ? [1, 0] : [0, 1];
    return extents.find((pair) => String(pair[from]) === String(span))?.[to] ?? span;
  };
  d.errors.forEach((error, i) => {
    if (state.error < 0 ? !passes(error) : i !== state.error) return;
    const { key, ofRecall } = classes[error.class];
    const [own, other] = ofRecall ? [marks.key, marks.response] : [marks.response, marks.key];
    const mark = (side, span, role) => side.set(String(span), { className: `${role} ${key}`, error: i });
    for (const span of error.mentions) mark(own, span, "fault");
    if (i !== state.error) return;
    for (const span of error.mentions) mark(other, across(span, ofRecall), "counterpart");
    if (!error.anchor) return;
    mark(own, error.anchor, "anchor");
    mark(other, across(error.anchor, ofRecall), "anchor");
  });
  return marks;
}

// A row runs from the start of its sentence to the start of the next.
function rowStarts(d) {
  return [0, ...d.sentences.slice(1).map(([start]) => start)];
}

// rowsOf lists the rows that a span touches. An empty span stays with the word before it.
function rowsOf(starts, [start, end]) {
  const rowAt = (position) => {
    let low = 0;
    for (let high = starts.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= position) low = middle;
      else high = middle;
    }
    return low;
  };
  const last = rowAt(end - 1);
  const first = Math.min(rowAt(start), last);
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

// mentionsByRow gives each row its mentions, the outer before the inner.
function mentionsByRow(starts, entities, marks) {
  const rows = starts.map(() => []);
  for (const { number, mentions } of entities) {
    for (const span of mentions) {
      const mention = { start: span[0], end: span[1], entity: number, mark: marks.get(String(span)) };
      for (const row of rowsOf(starts, span)) rows[row].push(mention);
    }
  }
  for (const row of rows) row.sort((a, b) => a.start - b.start || b.end - a.end);
  return rows;
}

// paragraph cuts a row at every edge of a mention, since mentions may cross.
function paragraph(text, from, to, mentions) {
  const p = element("p", "");
  const add = (className, inside, ...children) => {
    if (inside.length === 0) return p.append(...children);
    const mark = inside.findLast((m) => m.mark)?.mark;
    const piece = element("span", `${className} ${mark?.className ?? ""}`, ...children);
    piece.dataset.entities = inside.map((m) => m.entity).join(" ");
    if (mark) piece.dataset.error = mark.error;
    p.append(piece);
  };
  const bracket = (m, at, ...children) => {
    const encloses = (outer) => (outer.start < at && at < outer.end) || (outer.start <= m.start && m.end <= outer.end);
    add(m.mark ? "bracket own" : "bracket", [...mentions.filter((outer) => outer !== m && encloses(outer)), m], ...children);
  };

  const edges = mentions.flatMap((m) => [m.start, m.end]).filter((at) => from <= at && at <= to);
  const cuts = [...new Set([from, to, ...edges])].sort((a, b) => a - b);
  cuts.forEach((at, i) => {
    for (const m of mentions.toReversed()) {
      if (m.end === at) bracket(m, at, m.start === at ? "[∅]" : "]", element("sub", "", m.entity));
    }
    if (at === to) return;
    for (const m of mentions) if (m.start === at && m.end > at) bracket(m, at, "[");
    add("", mentions.filter((m) => m.start <= at && at < m.end), text.slice(at, cuts[i + 1]));
  });
  return p;
}

// showChoice shows the whole document, or the sentences of the chosen error with the rest folded.
function showChoice() {
  const d = documents[state.document];
  const starts = rowStarts(d);
  const marks = marksOf(d);
  const sides = ["key", "response"].map((side) => mentionsByRow(starts, d[side], marks[side]));
  const row = (i) => element("div", "row", element("span", "", i + 1),
    ...sides.map((mentions) => paragraph(d.text, starts[i], starts[i + 1] ?? d.text.length, mentions[i])));
  const rows = (first, end) => {
    const fragment = document.createDocumentFragment();
    for (let i = first; i < end; i++) fragment.append(row(i));
    return fragment;
  };
  const folded = (first, end) => {
    if (end - first < 2) return rows(first, end);
    const gap = button("gap", () => gap.replaceWith(rows(first, end)), `Show sentences ${first + 1} to ${end}`);
    return gap;
  };

  const error = d.errors[state.error];
  const view = byId("rows");
  view.replaceChildren();
  if (error) {
    const wanted = [...error.mentions, error.anchor].filter(Boolean).flatMap((span) => rowsOf(starts, span));
    let next = 0;
    for (const i of [...new Set(wanted)].sort((a, b) => a - b)) {
      view.append(folded(next, i), row(i));
      next = i + 1;
    }
    view.append(folded(next, starts.length));
  } else {
    view.append(rows(0, starts.length));
  }
  byId("texts").scrollTop = 0;
  byId("legend").className = error?.anchor ? classes[error.class].key : "";
  byId("legend").replaceChildren(...(error?.anchor
    ? [element("span", "fault", "shaded"), ` ${classes[error.class].relation} `, element("span", "anchor", "underlined")]
    : []));

  for (const item of byId("errors").querySelectorAll("button")) {
    const chosen = Number(item.dataset.error) === state.error;
    item.setAttribute("aria-pressed", chosen);
    if (chosen) item.scrollIntoView({ block: "nearest" });
  }
}

// step moves to the next error that passes the filter, in this document or another.
function step(direction) {
  let error = state.error < 0 && direction < 0 ? 0 : state.error;
  for (let n = 0, at = state.document; n <= documents.length; n++) {
    const { errors } = documents[at];
    for (error += direction; error >= 0 && error < errors.length; error += direction) {
      if (passes(errors[error])) return choose({ document: at, error });
    }
    at = (at + direction + documents.length) % documents.length;
    error = direction > 0 ? -1 : documents[at].errors.length;
  }
}

function chooseClass(i) {
  const filter = state.filter === i ? -1 : i;
  const has = (d) => filter < 0 || d.errors.some((error) => error.class === filter);
  const nearest = has(documents[state.document]) ? -1 : documents.findIndex(has);
  choose({ filter, document: nearest < 0 ? state.document : nearest, error: -1 });
}

// pointAt shades the entity of the innermost mention under the pointer, on both sides.
function pointAt(target) {
  const entity = target?.closest("[data-entities]")?.dataset.entities.split(" ").at(-1);
  for (const piece of byId("rows").querySelectorAll(".pointed")) piece.classList.remove("pointed");
  if (!entity) return;
  for (const piece of byId("rows").querySelectorAll(`[data-entities~="${entity}"]`)) piece.classList.add("pointed");
}

function start() {
  const address = new URLSearchParams(location.hash.slice(1));
  const index = (name, list) => (list[address.get(name) - 1] ? address.get(name) - 1 : -1);
  state.filter = classes.findIndex((c) => c.key === address.get("class"));
  state.document = Math.max(0, index("document", documents));
  const { errors } = documents[state.document];
  state.error = index("error", errors);
  if (state.error >= 0 && !passes(errors[state.error])) state.filter = -1;
  showChart();
  showErrors();
  showChoice();
}

bars.forEach((bar, i) => bar.addEventListener("click", () => chooseClass(i)));
byId("document").addEventListener("change", (event) => choose({ document: event.target.selectedIndex, error: -1 }));
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("rows").addEventListener("mouseover", (event) => pointAt(event.target));
byId("rows").addEventListener("mouseleave", () => pointAt(null));
byId("rows").addEventListener("click", (event) => {
  const piece = event.target.closest("[data-error]");
  if (piece && state.error < 0 && getSelection().isCollapsed) choose({ error: Number(piece.dataset.error) });
});
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === byId("document")) return;
  if (event.key === "j") step(1);
  if (event.key === "k") step(-1);
  if (event.key === "Escape") choose({ error: -1 });
});
addEventListener("hashchange", start);
start();
