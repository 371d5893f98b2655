"use strict";

// textual.js makes the terminal when the window has loaded, and keeps it to itself. So this page
// reaches it through what it uses: its element's data, its WebSocket and its hidden text area.

const SMALLEST = { columns: 40, rows: 24 };
const USUAL = { columns: 80, rows: 24 };
const CELL = { width: 0.6, height: 1.35 }; // Of the font's size.
const READABLE = 13;
const LARGEST = 20;

const terminal = document.querySelector("#terminal");
const notice = document.querySelector("#notice");
const comeBack = notice.querySelector("button");
const touch = matchMedia("(pointer: coarse)").matches;
const title = document.title;
const keyboard = () => terminal.querySelector("textarea");
let ticket = location.hash.slice(1);

// The usual table if it can be read, and otherwise the upright one.
function fontSize() {
  const fitting = ({ columns, rows }) =>
    Math.floor(Math.min(innerWidth / columns / CELL.width, innerHeight / rows / CELL.height));
  const size = fitting(USUAL) >= READABLE ? fitting(USUAL) : fitting(SMALLEST);
  return Math.max(8, Math.min(size, LARGEST));
}

function say(line, offerToComeBack = false) {
  notice.querySelector("p").textContent = line;
  notice.hidden = false;
  comeBack.hidden = !offerToComeBack;
  document.title = title;
  if (offerToComeBack) comeBack.focus();
}

let sound;
function ring() {
  if (!navigator.userActivation?.hasBeenActive) return;
  navigator.vibrate?.(100);
  sound ??= new AudioContext();
  const tone = new OscillatorNode(sound, { frequency: 880 });
  const volume = new GainNode(sound, { gain: 0.1 });
  volume.gain.setTargetAtTime(0, sound.currentTime, 0.1);
  tone.connect(volume).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.5);
}

// A phone's own keyboard covers half the table, so it is allowed only while a field has the cursor.
function allowTyping(allowed) {
  const mode = allowed ? "text" : "none";
  if (!touch || keyboard().inputMode === mode) return;
  keyboard().inputMode = mode;
  keyboard().blur();
  keyboard().focus();
}

// What xterm.js leaves to its page: the title, the bell, and whether the cursor is shown.
function follow(output) {
  for (const [, name, cursor] of output.matchAll(/\x1b]2;([^\x07]*)\x07|\x1b\[\?25([hl])|\x07/g)) {
    if (name !== undefined) document.title = name || title;
    else if (!cursor) ring();
  }
  const shown = output.lastIndexOf("\x1b[?25h");
  const hidden = output.lastIndexOf("\x1b[?25l");
  if (shown !== hidden) allowTyping(shown > hidden);
}

function arrived() {
  notice.hidden = true;
  keyboard().focus();
  // A reload must not go back to a table that has been left. A private server has no other.
  if (document.body.dataset.access === "public") {
    ticket = "";
    history.replaceState(null, "", location.pathname);
  }
}

function openSocket(wanted) {
  const socket = new LastingSocket(() => `${wanted}&table=${encodeURIComponent(ticket)}`);
  const decoder = new TextDecoder();
  socket.addEventListener("message", ({ data }) => {
    if (!notice.hidden) arrived();
    follow(decoder.decode(data));
  });
  socket.addEventListener("lost", () => notice.hidden && say(notice.dataset.connecting));
  socket.addEventListener("farewell", ({ detail }) =>
    detail.retry
      ? say(`${detail.line} ${notice.dataset.waiting}`)
      : say(detail.line || notice.dataset.left, true),
  );
  comeBack.onclick = () => {
    say(notice.dataset.connecting);
    socket.connect();
  };
  return socket;
}

// xterm.js opens any address on the screen that is clicked. One in the chat must stay mere text,
// and an invitation is offered for sending on.
function offerLink(url) {
  if (!url.startsWith(`${location.origin}/#`)) return;
  if (navigator.share) navigator.share({ title, url }).catch(() => {});
  else prompt(title, url);
}

// The terminal's letters cannot change size, but a reload costs a player nothing.
let resizing;
function reloadIfTooSmall() {
  const size = Number(terminal.dataset.fontSize);
  const typing = touch && keyboard()?.inputMode === "text";
  const unfit = fontSize() < size || (size < READABLE && fontSize() > size);
  if (unfit && !typing && notice.hidden) location.reload();
}

const startTerminal = window.onload;
window.onload = async () => {
  await document.fonts.load("16px 'Roboto Mono'").catch(() => {});
  // textual.js obeys the query, and `?ping=` would have it call another host.
  history.replaceState(null, "", location.pathname + location.hash);
  terminal.dataset.fontSize = fontSize();
  terminal.dataset.sessionWebsocketUrl = `${location.origin.replace("http", "ws")}/play`;
  window.WebSocket = openSocket;
  window.open = () => ({ location: { set href(url) { offerLink(url); } } });
  // Where a phone is emulated this measure is wrong, and xterm.js would draw too large.
  delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  startTerminal();
  allowTyping(false);
  addEventListener("hashchange", () => location.reload());
  addEventListener("resize", () => {
    clearTimeout(resizing);
    resizing = setTimeout(reloadIfTooSmall, 500);
  });
};
