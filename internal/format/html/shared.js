// What the report and the server's page both need. Users' text only ever becomes text nodes.

export const HUES = 8; // as in shared.css

export const $ = (id) => document.getElementById(id);
export const number = (n) => n.toLocaleString("en");
export const counted = (n, one, many = one + "s") => `${number(n)} ${n === 1 ? one : many}`;
export const oneLine = (text) => text.replace(/\s+/g, " ");

/** Makes an element. A child that is a string stays text, and one that is false or missing is left out. */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child != null && child !== false));
  return made;
}

/** Is replaceChildren for a list of any length. */
export function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  parent.replaceChildren(fragment);
}
