// The text that the visitor types, drops or opens.
import {plain, post} from "./api.js";
import {examples} from "./examples.js";
import {recall, remember} from "./saved.js";
import {$, element} from "./shared.js";
import {start} from "./task.js";

// A source has text, in the format from. One that came from a file has its name and, until it is edited, the
// file and a warning about reading it. A source is replaced, and never changed.
export let source;

let changed, replaced, kept;

function set(next) {
  source = next;
  const {text, from, name} = source;
  kept = remember("source", {text, from, name});
  if (![...$("from").options].some(option => option.value === from)) $("from").add(new Option(from, from));
  $("from").value = from;
  $("file-name").textContent = name ?? "";
}

// replace puts another text in the box. One of the visitor's own can be brought back.
function replace(next) {
  if (source?.text.trim() && !Object.values(examples).includes(source.text)) replaced = source;
  $("undo").hidden = !replaced;
  $("input").value = next.text;
  set(next);
  changed();
}

function open(file) {
  if (!file) return;
  start(`Reading ${file.name}`, async task => {
    const {body} = await post("page/read", {file, name: file.name}, {}, task);
    const {text, from, warnings = []} = JSON.parse(await body.text());
    task.signal.throwIfAborted();
    replace({text, from, name: file.name, file, warning: warnings.map(plain).join(" ")});
  });
}

// watchSource calls back now and on each change, with true where the visitor is typing.
export function watchSource(callback) {
  changed = callback;
  replace(recall("source") ?? {text: Object.values(examples)[0], from: "text"});
}

$("input").oninput = () => {
  const text = $("input").value.toWellFormed();
  set({text, from: source.from, name: text ? source.name : undefined});
  changed(true);
};
$("from").onchange = () => {
  set({text: source.text, from: $("from").value, name: source.name});
  changed();
};
$("clear").onclick = () => {
  replace({text: "", from: "text"});
  $("input").focus();
};
$("undo").onclick = () => {
  const earlier = replaced;
  replaced = undefined;
  replace(earlier);
  $("input").focus();
};
$("open").onclick = () => $("file").click();
$("file").onchange = ({target}) => {
  open(target.files[0]);
  target.value = "";
};
window.onbeforeunload = event => { if (!kept && source.text) event.preventDefault(); };

for (const [name, text] of Object.entries(examples)) {
  const button = Object.assign(element("button", "link", name), {type: "button"});
  button.onclick = () => replace({text, from: "text"});
  $("examples").append(button);
}

// A file may land anywhere, and words only in the box. Anywhere else, a browser would take them out of it.
const bringsFile = event => event.dataTransfer.types.includes("Files");
const isEditing = event => event.target === $("input") && !bringsFile(event);
document.ondragover = event => {
  if (isEditing(event)) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = bringsFile(event) ? "copy" : "none";
  $("form").classList.toggle("target", bringsFile(event));
};
document.ondragleave = () => $("form").classList.remove("target");
document.ondrop = event => {
  $("form").classList.remove("target");
  if (isEditing(event)) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]);
};
