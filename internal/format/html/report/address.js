// The address keeps the document, the entity, the view and the place, for a reload or a link.

/** Is the timer of a change that the address does not have yet. */
let unsaved;

function saveAddress() {
  unsaved = clearTimeout(unsaved);
  const state = Object.entries({
    document: shownIndex || null, entity: chosen?.id, mention: current >= 0 ? current : null,
    view: view === "text" ? null : view, at: place() || null,
  });
  const address = "#" + new URLSearchParams(state.filter(([, value]) => value != null));
  if (address !== (location.hash || "#")) history.replaceState(null, "", address);
}

/** Browsers refuse a page that changes its address several times a second for long. */
function saveAddressSoon() {
  unsaved ??= setTimeout(saveAddress, 350);
}

/** Passes over whatever the page does not have, as the address may be that of an earlier one. */
function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const index = (name) => (/^\d+$/.test(asked.get(name)) ? +asked.get(name) : -1);
  const wanted = sources[index("document")] ? index("document") : 0;
  if (wanted !== shownIndex) show(wanted);
  choose(shown.entities[index("entity")] ?? ranked[0]);
  const mention = chosen?.mentions[index("mention")] && setCurrent(index("mention"));
  scrollToOffset(Math.min(Math.max(index("at"), 0), shown.text.length));
  setView(asked.get("view"));
  if (mention && view === "text" && onScreen(mention)) focusOn(mention);
}
