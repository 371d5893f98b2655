// The page around the terminal: it carries the server's messages out, and knows nothing of the game.

import { Field } from "./field.js";
import { LastingSocket } from "./socket.js";
import { cellSize, fit, takeTerminal } from "./terminal.js";
import { followFinger } from "./touch.js";

const SPOKEN_LINES_KEPT = 50;

const main = document.querySelector("main");
const frame = document.querySelector("#terminal");
const speech = document.querySelector("#speech");
const notice = document.querySelector("#notice");
const comeBack = notice.querySelector("button");
const touch = matchMedia("(pointer: coarse)").matches;
const send = (...message) => socket.send(...message);
const field = new Field(document.querySelector("form"), send);
let ticket = location.hash.slice(1);
let terminal, socket, words, sound, canGoBack;

// What each of the socket's reports does.
const on = {
  open() {
    send("resize", { width: terminal.cols, height: terminal.rows });
    field.tellApp(); // What was typed while the link was down has not reached it.
  },
  output(bytes) {
    if (!notice.hidden) arrive();
    terminal.write(bytes, slide);
  },
  words(chosen) {
    words = chosen ?? words;
    document.documentElement.lang = words.language;
    comeBack.textContent = words.again;
    for (const each of document.querySelectorAll("[data-label]")) {
      each.setAttribute("aria-label", words[each.dataset.label]);
    }
  },
  title(title) {
    document.title = title || words.title;
  },
  field(focused) {
    if (!touch) return;
    field.show(focused);
    if (!focused) terminal.focus();
    layOut();
  },
  refused(line) {
    field.takeBack(line);
  },
  back(possible) {
    canGoBack = possible;
    if (notice.hidden) catchBack();
  },
  say(text) {
    speech.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (speech.childElementCount > SPOKEN_LINES_KEPT) speech.firstChild.remove();
  },
  async share(text) {
    const what = text.startsWith("http") ? { title: words.title, url: text } : { text };
    try {
      if (touch && navigator.share) return await navigator.share(what);
      await navigator.clipboard.writeText(text); // Browsers allow this only with HTTPS.
      send("copied");
    } catch ({ name }) {
      if (name !== "AbortError") prompt(words.copy, text);
    }
  },
  bell() {
    if (!sound) return;
    navigator.vibrate?.(100);
    const tone = new OscillatorNode(sound, { frequency: 880 });
    const volume = new GainNode(sound, { gain: 0.1 });
    volume.gain.setTargetAtTime(0, sound.currentTime, 0.1);
    tone.connect(volume).connect(sound.destination);
    tone.start();
    tone.stop(sound.currentTime + 0.5);
  },
  lost() {
    if (notice.hidden) announce(words.connecting);
  },
  farewell({ line, retry }) {
    on.field(null);
    announce(retry ? `${line} ${words.waiting}` : line || words.left, !retry);
  },
};

function announce(line, offerToComeBack = false) {
  notice.querySelector("p").textContent = line;
  notice.hidden = false;
  comeBack.hidden = !offerToComeBack;
  on.title("");
  if (offerToComeBack) comeBack.focus();
}

function arrive() {
  notice.hidden = true;
  if (!field.open) terminal.focus();
  // A reload must not go back to a table that has been left. A private server has no other.
  if (document.body.dataset.access === "public") {
    ticket = "";
    history.replaceState(history.state, "", location.pathname);
  }
  catchBack();
}

// The browser's Back steps off one extra entry of its history, and the page steps onto it again.
// A new entry each time would be skipped, since Chrome trusts only those made after a tap.
function catchBack() {
  if (canGoBack && !history.state) history.pushState("playing", "");
}

function goBack() {
  if (history.state || location.hash.slice(1) !== ticket) return;
  if (canGoBack && notice.hidden && send("back")) history.forward();
  else history.back();
}

// A phone's keyboard does not resize the terminal, since no table fits in the rows that it leaves.
let laidOut = {};
function layOut() {
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  const underKeyboard = field.open && width === laidOut.width && height < laidOut.height;
  if (!underKeyboard && (width !== laidOut.width || height !== laidOut.height)) {
    laidOut = { width, height };
    frame.style.height = `${height}px`;
    fit(terminal, width, height);
  }
  const { offsetTop, height: inSight, scale } = visualViewport;
  main.style.cssText = field.open && scale === 1 ? `top: ${offsetTop}px; height: ${inSight}px` : "";
  slide();
}

// Instead the terminal slides up, to bring the focused field toward the middle of what is in sight.
function slide() {
  let by = 0;
  if (field.open) {
    const inSight = frame.parentElement.clientHeight;
    const cursor = terminal.buffer.active.cursorY * cellSize(terminal).height;
    by = Math.max(0, Math.min(cursor - inSight / 2, laidOut.height - inSight));
  }
  frame.style.marginTop = `${-by}px`;
}

function socketAddress() {
  const address = new URL("play", location.href.replace(/^http/, "ws"));
  address.search = new URLSearchParams({
    width: terminal.cols,
    height: terminal.rows,
    table: ticket,
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    ...(touch && { touch }),
  });
  return address;
}

// Safari lets only a tap or a key start the sound, and stops it again when the screen locks.
for (const gesture of ["touchend", "click", "keydown"]) {
  const wake = () => (sound ??= new AudioContext()).resume();
  addEventListener(gesture, wake, { capture: true });
}

comeBack.onclick = () => {
  announce(words.connecting);
  socket.connect();
};

const startBundle = window.onload;
window.onload = async () => {
  on.words(JSON.parse(document.body.dataset.words));
  await document.fonts.load("16px 'Roboto Mono'").catch(() => {});
  // The bundle would obey a query.
  history.replaceState(history.state, "", location.pathname + location.hash);
  terminal = takeTerminal(startBundle);
  if (touch) terminal.textarea.inputMode = "none";
  terminal.options.cursorInactiveStyle = "none";
  layOut();
  socket = new LastingSocket(socketAddress, (kind, value) => on[kind]?.(value));
  terminal.onData((keys) => send("stdin", keys));
  terminal.onResize(({ cols, rows }) => send("resize", { width: cols, height: rows }));
  followFinger(terminal, (reports) => send("stdin", reports));
  window.onresize = visualViewport.onresize = visualViewport.onscroll = layOut;
  window.onpopstate = goBack;
  window.onhashchange = () => location.reload();
};
