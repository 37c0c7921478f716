// The channel, on a line that the test controls.

import assert from "node:assert/strict";
import { beforeEach, afterEach, mock, test } from "node:test";

import { Channel, OVERDUE_MS } from "../../nbviz/app/host/channel.js";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

function open() {
  const line = {
    ...{ sent: [], connected: true, running: false },
    transmit: (message, serial, repeat) => line.sent.push({ message, serial, repeat }),
    rerunPage: () => channel.post("page"),
    isConnected: () => line.connected,
    isRunning: () => line.running,
    changed() {},
  };
  const channel = new Channel(line);
  return {
    ...{ channel, line },
    said: () => line.sent.map(({ message, repeat }) => (repeat ? `${message} ${repeat}` : message)),
    answer: () => channel.acknowledge(line.sent.at(-1).serial),
    request: (name, message = name) => channel.request(name, () => channel.post(message)),
    set(state) {
      Object.assign(line, state);
      channel.update();
    },
  };
}

test("a message waits until the one before is acknowledged", () => {
  const { channel, line, said, answer } = open();
  ["Reset", "KDE", "link"].forEach((message) => channel.post(message));
  assert.deepEqual(said(), ["Reset"]);
  answer();
  channel.acknowledge(line.sent[0].serial); // a second run of the same message
  assert.deepEqual([said(), channel.actions], [["Reset", "KDE"], ["KDE", "link"]]);
  answer();
  answer();
  assert.ok(channel.isQuiet);
  mock.timers.tick(10 * OVERDUE_MS);
  assert.deepEqual(said(), ["Reset", "KDE", "link"]);
});

test("an overdue message is repeated with its serial, but not while Python is at work", () => {
  const { channel, line, said, set } = open();
  channel.post("fold");
  set({ running: true });
  mock.timers.tick(OVERDUE_MS);
  set({ running: false });
  mock.timers.tick(OVERDUE_MS);
  assert.deepEqual(said(), ["fold", "fold overdue"]);
  assert.equal(line.sent[1].serial, line.sent[0].serial);
});

test("a request waits for the page to rest, gives way to actions, and is sent only once", () => {
  const { channel, said, answer, request, set } = open();
  set({ running: true });
  request("guess", "first guess");
  request("guess", "second guess");
  channel.post("link");
  set({ running: false });
  assert.deepEqual(said(), ["link"]);
  answer();
  assert.deepEqual([said(), channel.actions], [["link", "second guess"], []]);
});

test("a request whose tool has gone does not hold up the next", () => {
  const { channel, said, request, set } = open();
  set({ running: true });
  channel.request("gone", () => {});
  request("guess");
  set({ running: false });
  assert.deepEqual(said(), ["guess"]);
});

test("after a break the page runs first, and then what was asked meanwhile", () => {
  const { said, answer, request, set } = open();
  set({ connected: false });
  request("file");
  set({ connected: true });
  answer();
  assert.deepEqual(said(), ["page", "file"]);
});

test("a request that a break may have lost is made again", () => {
  const { said, answer, request, set } = open();
  request("file");
  set({ connected: false });
  set({ connected: true });
  answer();
  assert.deepEqual(said(), ["file", "file reconnected", "file"]);
});

for (let seed = 1; seed <= 200; seed++) {
  test(`with any stalls, losses and breaks, Python takes each action once, in order: ${seed}`, () => {
    let state = seed;
    const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
    const { channel, line, set } = open();
    const [posted, taken, replies] = [[], [], []];
    let last = null;
    function python() {
      const { message, serial } = line.sent.shift() ?? {};
      if (!serial) return;
      if (serial !== last && message !== "page") taken.push(message);
      replies.push((last = serial));
    }
    const reply = () => replies.length && channel.acknowledge(replies.shift());
    const events = [
      ...[python, python, reply, reply],
      () => channel.post(posted[posted.push(`action ${posted.length}`) - 1]),
      () => mock.timers.tick(10_000 * random()),
      () => line.sent.shift(),
      () => set({ connected: random() < 0.7 }),
      () => line.connected || (line.sent.length = replies.length = 0),
    ];
    for (let n = 0; n < 200; n++) events[Math.floor(events.length * random())]();
    set({ connected: true });
    for (let n = 0; n < 1000 && !channel.isQuiet; n++) {
      if (!line.sent.length && !replies.length) mock.timers.tick(OVERDUE_MS);
      python();
      reply();
    }
    assert.ok(posted.length > 5);
    assert.deepEqual(taken, posted);
  });
}
