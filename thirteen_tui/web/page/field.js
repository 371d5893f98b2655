// A real <input> that stands for the app's focused field, so that prediction and paste work.

export class Field {
  #form;
  #input;
  #send;
  #sent = "";
  #unechoed = [];

  constructor(form, send) {
    this.#form = form;
    this.#input = form.querySelector("input");
    this.#send = send;
    this.#input.oninput = () => this.#edit();
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#edit();
      send("key", "enter");
    };
    form.querySelector("[type=button]").onclick = () => send("key", "escape");
    // A button that took the focus would put the keyboard away.
    form.onmousedown = ({ target }) => target === this.#input;
  }

  get open() {
    return !this.#form.hidden;
  }

  // The app echoes each edit, and an echo must not undo what has been typed since.
  show(field) {
    const opening = !this.open;
    this.#form.hidden = !field;
    if (!field) return;
    const echoed = opening ? -1 : this.#unechoed.indexOf(field.value);
    this.#unechoed = echoed < 0 ? [] : this.#unechoed.slice(echoed + 1);
    this.#input.inputMode = field.numeric ? "numeric" : "text";
    this.#input.placeholder = field.hint;
    this.#input.maxLength = field.most;
    if (echoed >= 0 || (!opening && field.value === this.#input.value)) return;
    this.#input.value = this.#sent = field.value;
    this.#input.focus({ preventScroll: true });
    if (field.numeric) this.#input.select();
    else this.#input.setSelectionRange(field.cursor, field.cursor);
  }

  // What was typed while the link was down has not reached the app.
  resend() {
    if (this.open && this.#unechoed.length) this.#send("edit", this.#input.value);
  }

  #edit() {
    if (this.#input.value === this.#sent) return;
    this.#sent = this.#input.value;
    this.#unechoed.push(this.#sent);
    this.#send("edit", this.#sent);
  }
}
