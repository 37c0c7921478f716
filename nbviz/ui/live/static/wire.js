// The conversation with Python. Moves are sent shortly after release, never while the pointer is
// held, and are sent again until Python acknowledges them, so a dropped connection loses nothing.

const AFTER_RELEASE_MS = 150;
const RETRY_MS = 4000;

/** Wait, briefly, for the last move to reach the address. */
export async function settled() {
  for (let tries = 0; tries < 40 && document.body.classList.contains("nb-waiting"); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

export function onReconnect(listener) {
  const app = document.querySelector(".stApp");
  const changed = () => app.dataset.testConnectionState === "CONNECTED" && listener();
  new MutationObserver(changed).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

export class Wire {
  #edits = new Map(); // key -> { text, value }; a typed edit has no value until Python reads it
  #unsent = false;
  #held = false;
  #serial = 0;
  #timer;

  /** Set by the stage whenever Python speaks. */
  send = null;

  /** The values on screen that Python has not confirmed yet. */
  get ahead() {
    const moved = [...this.#edits].filter(([, edit]) => "value" in edit);
    return Object.fromEntries(moved.map(([key, edit]) => [key, edit.value]));
  }

  edit(key, edit, wait = AFTER_RELEASE_MS) {
    this.#edits.set(key, edit);
    this.#unsent = true;
    document.body.classList.add("nb-waiting");
    this.#later(wait);
  }

  hold() {
    this.#held = true;
  }

  release() {
    if (!this.#held) return;
    this.#held = false;
    this.#later(this.#unsent ? AFTER_RELEASE_MS : RETRY_MS);
  }

  /** Send now what would be sent soon: the student is about to click something else. */
  hurry() {
    if (this.#unsent) this.#flush();
  }

  acknowledge(serial) {
    if (serial === this.#serial && !this.#unsent) this.close();
  }

  close() {
    clearTimeout(this.#timer);
    this.#edits.clear();
    document.body.classList.remove("nb-waiting");
  }

  #later(wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush(), wait);
  }

  #flush() {
    if (this.#held || !this.#edits.size) return;
    this.#serial = Math.max(Date.now(), this.#serial + 1);
    this.#unsent = false;
    const texts = Object.fromEntries([...this.#edits].map(([key, edit]) => [key, edit.text]));
    this.send({ serial: this.#serial, texts });
    this.#later(RETRY_MS);
  }
}
