// Turns a finger into a mouse: a tap is a click, and a swipe turns the wheel.

import { cellSize } from "./terminal.js";

const LEFT_BUTTON = 0;
const WHEEL_UP = 64;
const WHEEL_DOWN = 65;
const ROWS_IN_A_NOTCH = 2;
const TAP_SLOP = 12; // Pixels that a finger may slide and still tap.

export function followFinger(terminal, send) {
  const screen = terminal.element.querySelector(".xterm-screen");
  let finger = null;

  // A touch in the margin counts for the nearest cell.
  function report(button, ending) {
    const [box, cell] = [screen.getBoundingClientRect(), cellSize(terminal)];
    const within = (at, most) => Math.min(Math.max(Math.ceil(at), 1), most);
    const column = within((finger.x - box.left) / cell.width, terminal.cols);
    const row = within((finger.y - box.top) / cell.height, terminal.rows);
    return `\x1b[<${button};${column};${row}${ending}`;
  }

  const handlers = {
    touchstart({ touches }) {
      const { clientX: x, clientY: y } = touches[0];
      finger = touches.length === 1 ? { x, y, scrolledTo: y, tapping: true } : null;
    },
    touchmove({ touches: [{ clientX: x, clientY: y }] }) {
      if (!finger) return;
      if (Math.hypot(x - finger.x, y - finger.y) > TAP_SLOP) finger.tapping = false;
      const notch = ROWS_IN_A_NOTCH * cellSize(terminal).height;
      const notches = Math.trunc((y - finger.scrolledTo) / notch);
      if (!notches) return;
      finger.scrolledTo += notches * notch;
      send(report(notches > 0 ? WHEEL_UP : WHEEL_DOWN, "M").repeat(Math.abs(notches)));
    },
    touchend(event) {
      // The browser's own click would move the focus, and so put the keyboard away.
      if (event.cancelable) event.preventDefault();
      if (finger?.tapping) send(report(LEFT_BUTTON, "M") + report(LEFT_BUTTON, "m"));
      finger = null;
    },
  };
  for (const [type, handle] of Object.entries(handlers)) {
    const listener = (event) => {
      event.stopPropagation();
      handle(event);
    };
    terminal.element.parentElement.addEventListener(type, listener, { capture: true });
  }
}
