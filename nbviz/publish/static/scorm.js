// Reports to the course site that this page is in, by SCORM 1.2.

/** @typedef {import("./progress.js").Keeper} Keeper */

/** It is on one of the windows round this one, or round the one that opened it. @returns {any} */
function findApi() {
  for (const start of [window, window.opener]) {
    for (let at = start; at; at = at === at.parent ? null : at.parent) {
      try {
        if (at.API?.LMSInitialize) return at.API;
      } catch {
        // That window is another site's, but one further out may not be.
      }
    }
  }
  return null;
}

/** As HH:MM:SS. @param {number} seconds */
const clock = (seconds) =>
  [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":");

/** Null if there is none, or if it does not answer. @returns {Keeper | null} */
export function courseSite() {
  const api = findApi();
  if (String(api?.LMSInitialize("")) !== "true") return null;
  const started = Date.now();
  /** @type {(name: string) => string} */
  const get = (name) => String(api.LMSGetValue(`cmi.${name}`) ?? "");
  /** @type {(name: string, value: unknown) => boolean} */
  const set = (name, value) => String(api.LMSSetValue(`cmi.${name}`, String(value))) === "true";
  const short = (/** @type {string} */ text) => text.slice(0, 255); // the most that an answer may have
  const isReview = get("core.lesson_mode") === "review";
  let answers = Number(get("interactions._count"));
  let isOpen = !isReview;

  addEventListener("pagehide", () => {
    if (isOpen) set("core.session_time", clock((Date.now() - started) / 1000));
    isOpen = false;
    api.LMSFinish("");
  });

  return {
    says: isReview
      ? "This is a review, so nothing more is reported to the course site."
      : "Your answers and your progress are reported to the course site.",
    kept: get("suspend_data"),
    keep(text, { last, right, outOf, isFinished }) {
      if (!isOpen) return isReview;
      const values = {
        suspend_data: text,
        "core.lesson_location": last,
        "core.lesson_status": isFinished ? "completed" : "incomplete",
        "core.exit": "suspend",
        ...(outOf > 0 && {
          "core.score.min": 0,
          "core.score.max": 100,
          "core.score.raw": Math.round((100 * right) / outOf),
        }),
      };
      const taken = Object.entries(values).map(([name, value]) => set(name, value));
      return String(api.LMSCommit("")) === "true" && taken.every(Boolean);
    },
    report(step, { part, typed, right, isRight, mistake }) {
      if (!isOpen) return;
      const now = new Date();
      const values = {
        id: part ? `${step}-${part}` : step,
        type: "fill-in",
        time: clock(3600 * now.getHours() + 60 * now.getMinutes() + now.getSeconds()),
        ...(right && { "correct_responses.0.pattern": short(right) }),
        // SCORM 1.2 has no other place for the mistake's name.
        student_response: short(mistake ? `${typed.slice(0, 120)} (${mistake})` : typed),
        result: isRight ? "correct" : right ? "wrong" : "neutral",
      };
      for (const [name, value] of Object.entries(values))
        set(`interactions.${answers}.${name}`, value);
      answers++;
    },
  };
}
