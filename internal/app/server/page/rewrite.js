// The view of the rewritten text, of the pronouns that were left, and of the options.
import {Chooser, chip, percent, sure, tint} from "./dom.js";
import {$, element, fill} from "./shared.js";

// Each reason for leaving a pronoun has a label, and a sentence.
const reasons = {
  unsure: ["Not sure enough", "Limeric has a name for it, but is less sure than the least confidence below."],
  no_antecedent: ["Not linked", "Limeric did not find who or what it refers to."],
  no_name: ["No name to use", "What it refers to has no name that would fit here."],
  grammar: ["Grammar needs it", "A name in its place would make the sentence wrong or clumsy."],
  markup: ["Part of the markup", "A name in its place would break a link or other markup."],
  no_referent: ["Refers to nothing", "It stands for nobody and nothing, like the “it” of “it rained”."],
  reflexive: ["Ends in “-self”", "Words such as “herself” always stay, since a name cannot stand there."],
  dialogue: ["I, you or we", "“I” and “you” change only in dialogue, with that option on. “We” always stays."],
  named_already: ["Named already", "You asked for each name only once in a sentence or paragraph."],
};

let rewritten = "";

const marks = new Chooser($("rewritten"), $("edit"), ({text, replacement, kind, entity, reason, confidence}) => {
  const figure = confidence && sure(confidence,
    "that the name is right here. That rests on every link back to the name, so it can be lower than in Entities.");
  if (reason) return [element("h2", "", chip(text), " stays"), element("p", "summary", reasons[reason][1]), figure];
  const heading = element("h2", "", chip(text), " became ", chip(replacement.trim(), entity));
  return [heading, kind === "verb" && element("p", "summary", "The verb changes to go with the name."), figure];
});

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

export function showRewrite(result) {
  // An uploaded document may have a "kept" of its own, beside which ours is renamed.
  const {text, edits, unresolved} = result, kept = result.limeric_kept ?? result.kept;
  const left = unresolved.concat(kept).filter(item => reasons[item?.reason]);
  const parts = [];
  let done = 0;
  marks.clear();
  for (const item of [...edits, ...left].sort((a, b) => a.start - b.start)) {
    const node = item.reason ? element("span", "left", item.text) : element("ins", "", item.replacement);
    parts.push(text.slice(done, item.start), marks.add(item, tint(node, item.entity)));
    done = item.end;
  }
  fill($("rewritten"), [...parts, text.slice(done)]);
  if (marks.items.length > 0) marks.choose(marks.items[0]);
  else fill($("edit"), [element("p", "quiet", "This text has no pronouns to replace.")]);
  fill($("left-list"), Object.keys(reasons).map(reason => leftRow(reason, left.filter(l => l.reason === reason))));
  rewritten = result.rewritten;
  $("copy").textContent = "Copy the rewrite";
}

function leftRow(reason, pronouns) {
  if (pronouns.length === 0) return undefined;
  const words = [...new Set(pronouns.map(p => p.text))].join(", ");
  const row = element("button", "row", element("span", "left", "Left"), element("b", "", reasons[reason][0]),
    element("span", "quiet", words), element("span", "quiet times", `×${pronouns.length}`));
  row.onclick = () => marks.visitNext(item => item.reason === reason);
  return element("li", "", tint(row));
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
