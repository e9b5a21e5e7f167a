// Parts that the views share.
import {HUES, element} from "./shared.js";

// tint gives a node the colour of an entity, or grey for none.
export function tint(node, entity) {
  node.classList.add("tinted", `hue${entity == null ? HUES - 1 : entity % (HUES - 1)}`);
  return node;
}

export const chip = (text, entity) => tint(element("span", "chip", text), entity);

export const percent = p => p > 0 && p < 0.005 ? "<1%" : `${Math.round(100 * p)}%`;

// sure says what a confidence is of. It rounds down, so that one below a limit never shows as the limit.
export const sure = (confidence, of) =>
  element("p", "sure", element("b", "", `${Math.floor(100 * confidence + 1e-6)}% sure`), ` ${of}`);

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
  const [before, after] = [index - 1, index + 1];
  const moves = {ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after, Home: 0, End: length - 1};
  const to = moves[event.key];
  if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return undefined;
  event.preventDefault();
  return Math.max(0, Math.min(length - 1, to));
}

// reveal brings a node into view, and with it the panel that tells of it, where that is below the text.
export function reveal(node, panel) {
  const below = panel.getBoundingClientRect().left < node.closest(".text").getBoundingClientRect().right - 1;
  if (below) panel.scrollIntoView({block: "nearest"});
  node.scrollIntoView({block: "nearest"});
}

// Chooser keeps one of a text's marks chosen, by pointer or by arrow keys, with one stop for Tab.
export class Chooser {
  items = [];
  chosen;

  // describe returns what the panel holds for an item.
  constructor(text, panel, describe) {
    Object.assign(this, {panel, describe});
    text.onkeydown = event => {
      const to = moveFor(event, this.items.indexOf(this.chosen), this.items.length);
      if (to !== undefined) this.visit(this.items[to]).focus();
      if (event.key !== " " && event.key !== "Enter" || !this.chosen) return;
      event.preventDefault();
      this.visit(this.chosen);
    };
  }

  clear() {
    this.items = [];
    this.chosen = undefined;
  }

  // add makes node the mark of an item. They come in reading order.
  add(item, node) {
    Object.assign(node, {role: "button", tabIndex: -1});
    node.onclick = event => { event.stopPropagation(); this.visit(item); };
    this.items.push(item);
    return item.node = node;
  }

  choose(item) {
    if (this.chosen) Object.assign(this.chosen.node, {tabIndex: -1, ariaCurrent: null});
    Object.assign(item.node, {tabIndex: 0, ariaCurrent: "true"});
    this.chosen = item;
    this.panel.replaceChildren(...this.describe(item).filter(Boolean));
  }

  visit(item) {
    this.choose(item);
    reveal(item.node, this.panel);
    return item.node;
  }

  // visitNext goes round the items that pass a test.
  visitNext(test) {
    const own = this.items.filter(test);
    this.visit(own[(own.indexOf(this.chosen) + 1) % own.length]);
  }
}
