// Gets xterm.js out of textual-serve's bundle, and sizes its letters to the window.

const UPRIGHT = { columns: 40, rows: 24 };
const USUAL = { columns: 80, rows: 24 };
const SIDEWAYS = { columns: 106, rows: 20 };
const SMALLEST = 12; // Pixels.
const LARGEST = 20;

// The bundle keeps its terminal to itself, as the `terminal` of an object that it makes when the
// window has loaded. A setter of that name on every object catches both. This is private to
// textual-serve, which is why its version is pinned.
export function takeTerminal(startBundle) {
  let owner;
  Object.defineProperty(Object.prototype, "terminal", {
    configurable: true,
    set(terminal) {
      delete Object.prototype.terminal;
      owner = Object.assign(this, { terminal, connect() {}, fit() {} });
      // Left out are a second renderer, the clipboard, and links: an address in the chat is text.
      const load = terminal.loadAddon.bind(terminal);
      const wanted = () => [owner.canvasAddon, owner.unicode11Addon];
      terminal.loadAddon = (addon) => wanted().includes(addon) && load(addon);
    },
  });
  // Where a phone is emulated this measure is wrong, and xterm.js would draw too large.
  delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  startBundle();
  owner.socket = { send() {} };
  owner.terminal.attachCustomKeyEventHandler((key) => !isForTheBrowser(key));
  return owner.terminal;
}

function isForTheBrowser(event) {
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  return event.type === "keydown" && ((chord && event.key !== "Backspace") || /^F\d/.test(event.key));
}

export function cellSize(terminal) {
  const { width, height } = terminal.element.querySelector(".xterm-screen").getBoundingClientRect();
  return { width: width / terminal.cols, height: height / terminal.rows };
}

// The largest letters that show the usual table, or else the upright or the sideways one.
export function fit(terminal, width, height) {
  const gridAt = (fontSize) => {
    terminal.options.fontSize = fontSize;
    const cell = cellSize(terminal);
    return { columns: Math.floor(width / cell.width), rows: Math.floor(height / cell.height) };
  };
  const largestFor = (wanted, smallest) => {
    const guess = Math.min(width / wanted.columns / 0.6, height / wanted.rows / 1.3, LARGEST);
    for (let size = Math.ceil(guess); size >= smallest; size--) {
      const grid = gridAt(size);
      if (grid.columns >= wanted.columns && grid.rows >= wanted.rows) return grid;
    }
  };
  const { columns, rows } =
    largestFor(USUAL, SMALLEST + 1) ??
    largestFor(width > height ? SIDEWAYS : UPRIGHT, SMALLEST) ??
    // Small letters are better than no game.
    largestFor(width > height ? { ...SIDEWAYS, columns: 60 } : UPRIGHT, 8) ??
    gridAt(8);
  terminal.resize(columns, rows);
}
