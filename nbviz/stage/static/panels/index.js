// Every kind of panel that a picture can be made of. A `Panel` in Python has each one's settings.
//
// A panel is a function from its description to { node, update(state), close() }.

export { grid, stacks } from "./counts.js";
export { legend } from "./legend.js";
export { plot } from "./plot.js";
export { areas, bags, formula, icons, tree } from "./population.js";
export { curtain, drawing, readout } from "./simple.js";
export { pulls, verdicts } from "./verdicts.js";
