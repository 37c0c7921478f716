// Joins the channel to Streamlit's connection, through the object that runs its page.

import { Channel } from "./channel.js";
import { root, showAddress } from "./page.js";

/**
 * One of Streamlit's requests for a run.
 * @typedef {object} Rerun
 * @property {string} [fragmentId]
 * @property {boolean} [isHistoryNavigation]
 * @property {{ widgets: { id: string, triggerValue?: boolean }[] }} [widgetStates]
 */

// What we add to a message travels as the state of a widget that is not there: see `runtime.py`.
const ENVELOPE = "$$ID-nbviz-None";

/** React leaves a pointer to its tree on each element. @returns {any} */
function findApp() {
  const key = Object.keys(root).find((name) => name.startsWith("__reactFiber$")) ?? "";
  let fiber = Reflect.get(root, key);
  while (!fiber.stateNode?.widgetMgr) fiber = fiber.return;
  return fiber.stateNode;
}

const app = findApp();
const { widgetMgr: widgets, sendBackMsg: transmit } = app;

/** Calls back once the page shows all that has been received. @param {() => void} callback */
const afterRender = (callback) => app.setState({}, callback);

/** Its events are "change", and "message" with what Python has sent outside of any element. */
export const connection = new EventTarget();

// Streamlit sends a press a moment after it is made. A message of ours in between would have it too.
export function rerunPage() {
  if (widgets.flushScheduled) setTimeout(rerunPage);
  else if (app.isServerConnected()) widgets.sendUpdateWidgetsMessage();
}

/** @type {Channel<Rerun>} */
export const channel = new Channel({
  transmit(rerun, serial, repeat) {
    // Python could not tell a press from its copy if the two arrived together.
    const states = (rerun.widgetStates?.widgets ?? []).filter(
      (widget) => !(repeat === "overdue" && widget.triggerValue),
    );
    const jsonValue = JSON.stringify({ serial, repeat, address: location.search.slice(1) });
    const widgetStates = { widgets: [...states, { id: ENVELOPE, jsonValue }] };
    transmit({ rerunScript: { ...rerun, widgetStates, ...(repeat && { fragmentId: "" }) } });
  },
  rerunPage: () => (missedLink ? showAddress() : rerunPage()),
  isConnected: () => app.isServerConnected(),
  isRunning: () => app.state.scriptRunState === "running" || widgets.flushScheduled,
  changed() {
    document.body.classList.toggle("nb-sending", !channel.isQuiet);
    connection.dispatchEvent(new Event("change"));
  },
});

/** @param {{ rerunScript?: Rerun }} message */
app.sendBackMsg = (message) => {
  if (!message.rerunScript) return transmit(message);
  missedLink = false;
  channel.post(message.rerunScript);
};

/** @param {{ message: string }} received */
app.handleCustomParentMessage = ({ message }) => {
  const detail = JSON.parse(message);
  afterRender(() => {
    connection.dispatchEvent(new CustomEvent("message", { detail }));
    channel.acknowledge(detail.heard);
  });
};

const attributeFilter = ["data-test-script-state", "data-test-connection-state"];
new MutationObserver(() => channel.update()).observe(root, { attributeFilter });

let missedLink = false; // Streamlit ignores Back while it has no connection
addEventListener("popstate", () => (missedLink = !app.isServerConnected()));

/** Whether an action of the visitor's has yet to reach Python. */
export const isBehind = () => channel.actions.length > 0 || widgets.flushScheduled;

export const isNavigating = () => channel.actions.some((rerun) => rerun.isHistoryNavigation);

/**
 * A component's way to Python, where `channel.received` gives its last message.
 * @param {{ parentElement: Element, setStateValue: Function }} component
 * @param {string} name
 */
export function senderOf({ parentElement, setStateValue }, name) {
  /** It rides with the next message, whatever sends that. @param {object | null} message */
  function keep(message) {
    /** @type {string | undefined} */
    let fragment;
    widgets.scheduleFlush = (/** @type {string} */ id) => (fragment = id);
    setStateValue("asked", message);
    delete widgets.scheduleFlush;
    return fragment;
  }

  /** The component's fragment is then run. @param {object | null} message */
  function send(message) {
    const fragment = keep(message);
    channel.request(name, () => {
      if (parentElement.isConnected) widgets.sendUpdateWidgetsMessage(fragment);
    });
  }
  return { keep, send };
}

// Streamlit goes on sending the address that Python last gave it, and `address.js` writes the bar.

/** @returns {string} */
export const pythonsQuery = () => app.state.queryParams;

app.getQueryString = pythonsQuery;
app.setState({ queryParams: location.search.slice(1) });

/** @param {string} query */
app.applyQueryStringToUrl = (query) =>
  app.setState({ queryParams: query }, () => connection.dispatchEvent(new Event("change")));

/** Community Cloud shows the app in a frame, and copies this to the real address bar. */
export const tellHost = () =>
  app.hostCommunicationMgr.sendMessageToHost({
    type: "SET_QUERY_PARAM",
    queryParams: location.search,
  });
