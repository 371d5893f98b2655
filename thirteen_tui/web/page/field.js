// A real <input> that stands for the app's focused field, so that prediction and paste work.
// The text is the page's own. The app's is taken when a field opens, and never while it is open:
// on a slow link it is out of date, and any write upsets a predictive keyboard.

export class Field {
  #form;
  #input;
  #send;
  #field = null;
  #draft = null; // The chat's unsent line. It outlives each opening of the chat.

  constructor(form, send) {
    this.#form = form;
    this.#input = form.querySelector("input");
    this.#send = send;
    this.#input.oninput = () => this.tellApp();
    form.onsubmit = (event) => {
      event.preventDefault();
      this.tellApp();
      if (send("key", "enter") && this.#field?.draft) this.#input.value = "";
    };
    form.querySelector("[type=button]").onclick = () => send("key", "escape");
    // A button that took the focus would put the keyboard away.
    form.onmousedown = ({ target }) => target === this.#input;
  }

  get open() {
    return !this.#form.hidden;
  }

  show(field) {
    if (field?.id === this.#field?.id) return;
    if (this.#field?.draft) this.#draft = this.#input.value;
    this.#field = field;
    this.#form.hidden = !field;
    if (!field) return;
    this.#input.inputMode = field.numeric ? "numeric" : "text";
    this.#input.placeholder = field.hint;
    this.#input.maxLength = field.most;
    const text = (field.draft ? this.#draft : null) ?? field.value;
    if (this.#input.value !== text) this.#input.value = text;
    if (field.value !== text) this.tellApp();
    this.#input.focus({ preventScroll: true });
    if (field.numeric) this.#input.select();
  }

  // A line that was sent has been refused. It comes back, unless the next has been begun.
  takeBack(line) {
    if (this.open) this.#input.value ||= line;
  }

  tellApp() {
    if (this.open) this.#send("edit", this.#input.value);
  }
}
