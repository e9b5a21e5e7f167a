// The view of the rewritten text, and its options.
import {$, el, fill, percent, tint} from "./dom.js";

let rewritten = "";

export function rewriteOptions() {
  const fields = $("options").elements;
  return {
    "min-confidence": fields["min-confidence"].valueAsNumber,
    "once-per": fields["once-per"].value,
    descriptions: fields.descriptions.checked,
    dialogue: fields.dialogue.checked,
    annotate: fields.annotate.checked,
  };
}

export function showRewrite({text, edits, rewritten: whole}) {
  rewritten = whole;
  const parts = [];
  let done = 0;
  for (const edit of edits) {
    const added = tint(el("ins", "", edit.replacement), edit.entity);
    added.title = `“${edit.text}”, ${percent(edit.confidence)} sure`;
    parts.push(text.slice(done, edit.start), added);
    done = edit.end;
  }
  fill($("rewritten"), [...parts, text.slice(done)]);
  $("copy").textContent = "Copy the rewrite";
}

const showConfidence = () => { $("confidence").value = percent(rewriteOptions()["min-confidence"]); };
$("options").addEventListener("input", showConfidence);
showConfidence();

$("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(rewritten);
    $("copy").textContent = "Copied";
  } catch {
    // A page that is not served from this machine or over TLS has no clipboard.
    getSelection().selectAllChildren($("rewritten"));
    $("copy").textContent = "Selected: now press Ctrl+C";
  }
};
