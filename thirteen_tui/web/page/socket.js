// A WebSocket that opens again whenever the link is lost.
// It reports each of the server's messages by its kind, and also "open", "output" and "lost".
export class LastingSocket {
  static PING_EVERY = 15000;
  static ANSWER_WITHIN = 6000;
  static LONGEST_PAUSE = 5000;

  #address;
  #report;
  #socket = null;
  #failures = 0;
  #finished = false;
  #deadline;
  #retry;

  // `address` is asked afresh for each attempt.
  constructor(address, report) {
    this.#report = report;
    this.#address = address;
    // After a locked screen or a change of network, a socket can be dead and not know it.
    setInterval(() => this.#check(), LastingSocket.PING_EVERY);
    addEventListener("online", () => this.#check());
    document.addEventListener("visibilitychange", () => this.#check());
    this.connect();
  }

  connect() {
    this.#abandon();
    this.#finished = false;
    const socket = (this.#socket = new WebSocket(this.#address()));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#report("open");
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.#lose();
    this.#deadline = setTimeout(() => this.#lose(), 3 * LastingSocket.ANSWER_WITHIN);
  }

  // Says whether it went. Keys pressed while the link is down were meant for an older screen.
  send(...message) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify(message));
    return open;
  }

  #receive(data) {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    if (typeof data !== "string") {
      this.#failures = 0;
      this.#report("output", new Uint8Array(data));
      return;
    }
    const [kind, value] = JSON.parse(data);
    if (kind === "farewell") this.#finished = !value.retry;
    this.#report(kind, value);
  }

  #check() {
    if (this.#finished || document.hidden) return;
    if (!this.#socket) return this.connect();
    this.send("ping");
    this.#deadline ??= setTimeout(() => this.#lose(), LastingSocket.ANSWER_WITHIN);
  }

  #lose() {
    this.#abandon();
    if (this.#finished) return;
    this.#report("lost");
    // The pauses differ, so that a server that restarts is not met by everyone at once.
    const pause = Math.min(250 * 2 ** this.#failures++, LastingSocket.LONGEST_PAUSE);
    this.#retry = setTimeout(() => this.connect(), pause * (0.5 + Math.random() / 2));
  }

  #abandon() {
    clearTimeout(this.#deadline);
    clearTimeout(this.#retry);
    this.#deadline = undefined;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
