// Helpers for building the page. Users' text only ever becomes text nodes.

export const $ = id => document.getElementById(id);

export function el(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(child => child != null && child !== false));
  return node;
}

// fill is replaceChildren for a list of any length.
export function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

const hues = [255, 55, 150, 335, 95, 205, 20, 295, 125, 230];

// tint gives a node the colour of an entity, or grey for null.
export function tint(node, entity) {
  node.classList.add("tinted");
  node.style.setProperty("--hue", hues[(entity ?? 0) % hues.length]);
  node.style.setProperty("--chroma", entity == null ? 0 : 1);
  return node;
}

// mark fills parent with text, and puts each span inside the node that wrap makes for
// it. A span that crosses the end of another is cut there.
export function mark(parent, text, spans, wrap) {
  const root = document.createDocumentFragment();
  const open = [{node: root, end: text.length}];
  let done = 0;
  const advance = to => {
    for (;;) {
      const {node, end} = open.at(-1);
      if (Math.min(end, to) > done) node.append(text.slice(done, done = Math.min(end, to)));
      if (end > to || open.length === 1) return;
      open.pop();
    }
  };
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    advance(span.start);
    const node = wrap(span);
    open.at(-1).node.append(node);
    open.push({node, end: Math.min(span.end, open.at(-1).end)});
  }
  advance(text.length);
  parent.replaceChildren(root);
}

// moveFor returns the index that an arrow key, Home or End leads to, or undefined.
export function moveFor(event, index, length) {
  const to = {ArrowLeft: index - 1, ArrowUp: index - 1, ArrowRight: index + 1, ArrowDown: index + 1, Home: 0, End: length - 1}[event.key];
  if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return undefined;
  event.preventDefault();
  return Math.max(0, Math.min(length - 1, to));
}

export const percent = p => p > 0 && p < 0.005 ? "<1%" : `${Math.round(100 * p)}%`;

export const count = (n, one, many = one + "s") => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

export function meter(share) {
  const node = el("span", "meter");
  node.style.setProperty("--share", share);
  return node;
}
