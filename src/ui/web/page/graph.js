// The course of a line: White's chance of a win above White's expected margin.

import { byId, svg } from "./dom.js";

/** @typedef {{outlook: import("./evaluation.js").Outlook | undefined, mark: string | undefined}} Point */

const [WIDTH, CAPTION, PLOT, INSET] = [370, 17, 52, 4];

/** @param {Point[]} points @param {number} now @param {(index: number) => void} onChoose */
export function drawGraph(points, now, onChoose) {
  const graph = byId("graph");
  graph.hidden = points.length < 2;
  if (graph.hidden) return;
  const pitch = (WIDTH - 2 * INSET) / (points.length - 1);
  const x = (/** @type {number} */ index) => INSET + pitch * index;
  const widest = Math.ceil(Math.max(4, ...points.map(({ outlook }) => Math.abs(outlook?.margin ?? 0))));
  const proved = points.findLastIndex(({ outlook }) => !outlook?.isProved) + 1;

  /** @param {number} place @param {string} caption @param {string} note @param {(number | undefined)[]} heights From -1 to 1. */
  const panel = (place, caption, note, heights) => {
    const top = place * (CAPTION + PLOT) + CAPTION;
    const y = (/** @type {number} */ height) => top + PLOT / 2 - (PLOT / 2 - 3) * height;
    const known = heights.flatMap((height, index) => (height === undefined ? [] : [{ index, cx: x(index), cy: y(height) }]));
    const course = known.map(({ index, cx, cy }, order) => `${known[order - 1]?.index === index - 1 ? "L" : "M"}${cx} ${cy}h0`);
    return [
      svg("text", { y: top - 4 }, caption),
      svg("text", { x: WIDTH, y: top - 4, "text-anchor": "end" }, note),
      svg("rect", { y: top, width: WIDTH, height: PLOT }),
      proved < points.length ? svg("rect", { class: "proved", x: x(proved), y: top, width: WIDTH - x(proved), height: PLOT }) : "",
      svg("path", { class: "even", d: `M0 ${y(0)}H${WIDTH}` }),
      svg("path", { class: "now", d: `M${x(now)} ${top}v${PLOT}` }),
      svg("path", { class: "course", d: course.join("") }),
      ...known.filter(({ index }) => points[index].mark === "??").map(({ cx, cy }) => svg("circle", { cx, cy, r: 3 })),
    ];
  };
  const chances = points.map(({ outlook }) => (typeof outlook?.chance === "number" ? 2 * outlook.chance - 1 : undefined));
  const margins = points.map(({ outlook }) => outlook && outlook.margin / widest);
  graph.replaceChildren(
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${2 * (CAPTION + PLOT)}`, role: "img", "aria-label": "White's chance and margin after each move" },
      ...panel(0, "White's chance of a win", proved < points.length ? `proved from move ${proved}` : "", chances),
      ...panel(1, "White's margin", `±${widest} moves`, margins),
    ),
  );
  graph.onpointerdown = (event) => {
    const { left, width } = graph.getBoundingClientRect();
    const index = Math.round((((event.clientX - left) / width) * WIDTH - INSET) / pitch);
    onChoose(Math.max(0, Math.min(points.length - 1, index)));
  };
}
