// The view of the coloured text, its entities, and why a mention was linked.
import {Chooser, chip, mark, percent, sure, tint} from "./dom.js";
import {$, element, fill} from "./shared.js";

let result, unfolded = false;

const same = (a, b) => a.start === b.start && a.end === b.end;
const nameOf = entity => entity.name ?? entity.mentions[0].text;

const mentions = new Chooser($("marked"), $("why"), mention => {
  for (const m of mentions.items) m.node.classList.toggle("kin", Boolean(m.entity) && m.entity === mention.entity);
  return explain(mention);
});

export function showEntities(next) {
  result = next;
  const linked = result.entities.flatMap(entity => entity.mentions.map(m => ({...m, entity})));
  const groups = (result.split_antecedents ?? []).filter(group => !linked.some(m => same(m, group)));
  mentions.clear();
  mark($("marked"), result.text, [...linked, ...groups], mention => {
    const node = tint(element("span", "mention"), mention.entity?.id);
    node.dataset.number = mention.entity ? mention.entity.id + 1 : "+";
    return mentions.add(mention, node);
  });
  fill($("entity-list"), result.entities.map(entityRow));
  const first = mentions.items.find(m => m.kind === "pronoun" && m.confidence) ?? mentions.items[0];
  if (first) mentions.choose(first);
  else fill($("why"), [element("p", "quiet", "Nothing in this text is mentioned twice.")]);
}

function entityRow(entity) {
  const facts = [entity.type, entity.gender, entity.number].filter(Boolean).join(" · ");
  const row = element("button", "row", element("span", "badge", entity.id + 1), element("b", "", nameOf(entity)),
    element("span", "quiet", facts), element("span", "quiet times", `×${entity.mentions.length}`));
  row.onclick = () => mentions.visitNext(m => m.entity === entity);
  return element("li", "", tint(row, entity.id));
}

function explain(mention) {
  const self = chip(mention.text, mention.entity?.id);
  const group = result.split_antecedents?.find(g => same(g, mention));
  if (group) {
    const members = group.members.flatMap((m, i) => [i > 0 && " and ", chip(m.name ?? "someone unnamed", m.entity)]);
    return [
      element("h2", "", self, " means ", ...members),
      element("p", "summary", "No one phrase of the text names them together."),
      sure(group.confidence, "that it means all of them."),
    ];
  }
  const decision = result.decisions?.find(d => same(d, mention));
  const starts = decision ? decision.move === "shift" : !mention.confidence;
  return [
    element("h2", "", self, ...starts ? [" is new here"] : [" is ", chip(nameOf(mention.entity), mention.entity.id)]),
    element("p", "summary", decision?.summary ?? "This text is too long for explanations. Try a part of it."),
    mention.confidence && sure(mention.confidence, "that it belongs with the earlier words that have this number."),
    decision && detail(decision),
  ];
}

// detail is the fold with the model's own figures. It stays as the visitor left it.
function detail(decision) {
  if (decision.rivals.length + decision.ruled_out.length === 0) return undefined;
  const entityOf = chain => result.decisions.find(d => d.chain === chain)?.entity;
  const rest = Math.max(0, 1 - decision.rivals.reduce((sum, r) => sum + r.probability, 0));
  const rivals = decision.rivals.filter((r, i) => i < 2 || r.probability >= 0.005)
    .map(r => bar(r.name, r.probability, entityOf(r.chain)));
  if (rivals.length > 0) rivals.push(bar(element("i", "", "none of these"), rest));
  const excluded = decision.ruled_out.map(e =>
    element("li", "", element("b", "", e.name), element("span", "quiet", ` — ${e.rule}`)));
  const fold = element("details", "", element("summary", "", "The detail"),
    ...section("Candidates", "bars", rivals, "How the model split its choice, if all before it was right."),
    ...section("What counted", "reasons", decision.reasons.map(reasonRow), "A higher weight counted for more."),
    ...section("Ruled out", "excluded", excluded));
  fold.open = unfolded;
  fold.ontoggle = () => { unfolded = fold.open; };
  return fold;
}

function section(title, className, rows, note) {
  if (rows.length === 0) return [];
  return [element("h3", "", title), note && element("p", "note", note), element("ul", className, ...rows)];
}

function bar(name, share, entity) {
  const meter = element("span", "meter");
  meter.style.setProperty("--share", share);
  return tint(element("li", "", element("span", "", name), meter, element("span", "figure", percent(share))), entity);
}

const reasonRow = ({text, weight}) =>
  element("li", "", element("span", "", text), element("span", "figure", weight.toFixed(1)));
