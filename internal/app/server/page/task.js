// Runs one request at a time, and shows its progress or its failure.
import {Problem} from "./api.js";
import {percent} from "./dom.js";
import {$} from "./shared.js";

let running;

export function notify(message = "", retry) {
  $("message").textContent = message;
  $("notice").hidden = !message;
  $("notice").classList.toggle("failure", Boolean(retry));
  $("retry").hidden = !retry;
  $("retry").onclick = retry;
}

export function stop() {
  running?.abort();
  running = undefined;
  $("activity").hidden = true;
}

// start stops what is running, and calls work. After each wait, that must check its signal before it shows anything.
export async function start(label, work) {
  stop();
  notify();
  const own = running = new AbortController();
  const advance = share => {
    if (running !== own) return;
    $("progress").value = share;
    $("doing").textContent = `${label}: ${percent(share)}`;
  };
  $("progress").removeAttribute("value");
  $("doing").textContent = `${label}…`;
  $("activity").hidden = false;
  try {
    await work({signal: own.signal, advance});
  } catch (error) {
    if (own.signal.aborted) return;
    if (!(error instanceof Problem)) throw error;
    notify(error.message, () => start(label, work));
  } finally {
    if (running === own) stop();
  }
}

$("stop").onclick = stop;
