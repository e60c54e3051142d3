import { heading, tabs } from "../lib/widgets.js";

export default async function activity(page) {
  const tab = await import(page.parts[0] === "log" ? "../activity/log.js" : "../activity/overview.js");
  return [
    heading("Activity", "What agents have called, and what came of it."),
    tabs("Activity", [
      ["/activity", "Overview"],
      ["/activity/log", "Log"],
    ]),
    await tab.default(page),
  ];
}
