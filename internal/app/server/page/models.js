// The switch among the server's models.
import {get} from "./api.js";
import {recall, remember} from "./saved.js";
import {$, element, fill} from "./shared.js";

// chosen is empty for the server's own, which a request does not name.
let chosen = recall("model") ?? "", own = "", listed = false;

export const modelOptions = () => chosen ? {model: chosen} : {};

export const modelName = () => chosen || own;

// listModels fills the switch, unless it has been. It calls back whenever the choice changes.
export async function listModels(changed) {
  const answer = !listed && await get("page/models").catch(() => undefined); // The next question tries again.
  if (!answer || listed) return;
  [own, listed] = [answer.default, true];
  const values = (own ? answer.names : ["", ...answer.names]).map(name => name === own ? "" : name);
  const choose = value => {
    remember("model", chosen = value);
    changed();
  };
  if (!values.includes(chosen)) choose("");
  fill($("model-list"), values.map(value => {
    const radio = Object.assign(element("input"), {type: "radio", name: "model", value, checked: value === chosen});
    radio.onchange = () => choose(value);
    return element("label", "", radio, value || own || "the server's own");
  }));
  $("models").hidden = false;
}
