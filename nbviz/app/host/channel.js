// The one channel to Python. Every message goes through it, whether a widget of Streamlit's or a
// script of ours sent it, and the next waits until Python has acknowledged the one before.
//
// So Python takes actions one at a time and in order, however long the network holds them. Left to
// itself, Streamlit would merge those that arrive together, and drop those that it cannot deliver.
// `connection.js` joins this to the page, and `channel.py` is the other end.

/**
 * @template Message
 * @typedef {object} Line
 * @property {(message: Message, serial: number, repeat?: Repeat) => void} transmit
 * @property {() => void} rerunPage Posts a message that runs the whole page.
 * @property {() => boolean} isConnected
 * @property {() => boolean} isRunning Whether Python is at work on the page.
 * @property {() => void} changed Called whenever the channel may have become busy or quiet.
 */

/**
 * Why a message is sent again. Either way it then runs the whole page.
 * - "reconnected": the first copy has arrived by now, or never will.
 * - "overdue": the first copy may still be on its way.
 * @typedef {"reconnected" | "overdue"} Repeat
 */

/** A repeat does no harm, so this sets only how soon a lost message is made good. */
export const OVERDUE_MS = 4000;

/** @template Message */
export class Channel {
  /** The first is on its way. @type {{ message: Message, serial: number, request?: Request }[]} */
  #queue = [];
  /** @typedef {[name: string, send: () => void]} Request */
  /** @type {Map<string, () => void>} */
  #requests = new Map();
  /** The request that is posting its message. @type {Request | undefined} */
  #posting;
  #serial = Date.now();
  #disconnected = false;
  #timer = 0;

  /** @param {Line<Message>} line */
  constructor(line) {
    this.line = line;
  }

  /** Whether Python has taken every message, and none is asked for. */
  get isQuiet() {
    return !this.#queue.length && !this.#requests.size;
  }

  /** The messages of the visitor's own that Python has yet to take. */
  get actions() {
    return this.#queue.filter(({ request }) => !request).map(({ message }) => message);
  }

  /** @param {Message} message */
  post(message) {
    this.#queue.push({ message, serial: ++this.#serial, request: this.#posting });
    if (this.#queue.length === 1) this.#transmit();
    this.line.changed();
  }

  /**
   * For a message that no one is waiting to see. `send` is called to post it once the page is at
   * rest, so it cannot stop a run, or name a page that is being left. A later request with the same
   * name takes its place.
   * @param {string} name
   * @param {() => void} send
   */
  request(name, send) {
    this.#requests.set(name, send);
    this.update();
  }

  /** @param {number} serial */
  acknowledge(serial) {
    if (serial !== this.#queue[0]?.serial) return;
    this.#queue.shift();
    this.#transmit();
    this.update();
  }

  /** Call this whenever the connection, or the state of the run, has changed. */
  update() {
    const { line } = this;
    if (!line.isConnected()) this.#disconnected = true;
    else if (this.#disconnected) {
      this.#disconnected = false;
      // A restarted server knows none of the page's buttons or fragments until the page has run.
      if (this.#queue.length) this.#transmit("reconnected");
      else line.rerunPage();
    } else {
      for (const request of this.#requests) {
        if (this.#queue.length || line.isRunning()) break;
        this.#requests.delete(request[0]);
        this.#posting = request;
        request[1]();
        this.#posting = undefined;
      }
    }
    line.changed();
  }

  /** @param {Repeat} [repeat] */
  #transmit(repeat) {
    clearTimeout(this.#timer);
    const [first] = this.#queue;
    if (!first || this.#disconnected) return;
    const { message, serial, request } = first;
    // A new session cannot read a tool's message in its first run, so the tool sends it once more.
    if (repeat && request && !this.#requests.has(request[0])) this.#requests.set(...request);
    // To repeat it would stop a run that is about to take it.
    if (repeat !== "overdue" || !this.line.isRunning()) this.line.transmit(message, serial, repeat);
    this.#timer = setTimeout(() => this.#transmit("overdue"), OVERDUE_MS);
  }
}
