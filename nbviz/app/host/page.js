// Streamlit's page, behind names of our own. No script outside this folder knows its markup.

export const MAIN = ".stMain";
export const FORM = ".stMain .stForm";
export const MODAL = ".stDialog";
export const SIDEBAR_BUTTON = ".stSidebar .stButton button";
export const WIDGET_WITH_ARROW_KEYS = ".stButtonGroup, .stDataFrame";

/** Selects the container or widget that Python gave this key. @param {string} key */
export const keyed = (key) => `.st-key-${key}`;

/** Selects those whose keys begin so. @param {string} start */
export const keyedFrom = (start) => `[class*="st-key-${start}"]`;

/** The rest of such a key, around this element. @param {Element} node @param {string} start */
export const restOfKey = (node, start) =>
  node.closest(keyedFrom(start))?.className.match(`st-key-${start}(\\S+)`)?.[1];

export const root = /** @type {HTMLElement} */ (document.querySelector(".stApp"));

/** No run is under way, asked for, or being stopped. */
export const isIdle = () => root.dataset.testScriptState === "notRunning";

/** And every element has its script, which is fetched when it is first needed. */
export const isDrawn = () => isIdle() && !document.querySelector(`${MAIN} .stSkeleton`);

/** Streamlit would open a link as it was first drawn, but it follows the browser's history. */
export const showAddress = () => dispatchEvent(new PopStateEvent("popstate"));

/** Where the sidebar lies over the page, Streamlit closes it at a press on the page. */
export const uncoverPage = () =>
  document.querySelector(MAIN)?.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));

export const closePopover = () =>
  document
    .querySelector('[data-testid="stPopoverButton"][aria-expanded="true"]')
    ?.dispatchEvent(new MouseEvent("click", { bubbles: true }));

/** An upload must repeat this cookie, which the server set before the page could connect. */
export const hasUploadCookie = () => /\b_streamlit_xsrf=/.test(document.cookie);
