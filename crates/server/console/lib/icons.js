import { svg } from "./dom.js";

const PATHS = {
  inbox: "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  policy: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6zM9 12l2 2 4-4",
  activity: "M5 20v-7M12 20V4M19 20V9",
  grants: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  people: "M9 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM2 20c1-4 4-5 7-5s6 1 7 5M16 4.5a4 4 0 0 1 0 7M19 15.5c1.5 1 2.5 2 3 4.5",
  machines: "M5 5h14v11H5zM2 19h20",
  check: "M5 12.5l4.5 4.5L19 7",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 3v18M12 9l5-4M12 14l8-6M12 19l9-7",
  leave: "M10 4H4v16h6M15 8l4 4-4 4M9 12h10",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
