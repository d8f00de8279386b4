// Draws a plot's data inside the axes that uPlot has laid out.
import type uPlot from "uplot";
import { font } from "./axes";
import { paintDashes, paintLabel, trace, type Canvas } from "./canvas";
import { paintMarks } from "./marks";
import { OUTLINES, type Guide, type Plot, type Series } from "./model";

/** Below this much room for each point, a line is drawn without them. */
const LEAST_POINT_SPACING = 6;

/** Points of one series that fall in a square of this many pixels are drawn as one. */
const SPOT = 2;

function paintBand({ pen, x, y, ink }: Canvas, { points, color }: Series): void {
  if (!points.some((point) => point.band)) return;
  // A lone point's band is a bar.
  const shifts = points.length === 1 ? [-6, 6] : [0];
  const edge = (side: 0 | 1) =>
    points.flatMap((point) =>
      shifts.map((shift): [number, number] => [
        x(point.x) + shift,
        y(point.band?.[side] ?? point.y),
      ]),
    );
  trace(pen, [...edge(0), ...edge(1).reverse()]);
  pen.globalAlpha = 0.18;
  pen.fillStyle = ink(color);
  pen.fill();
  pen.globalAlpha = 1;
}

function inViewOf({ width, x }: Canvas, { points, scatter }: Series) {
  const inView = points.filter((point) => x(point.x) >= 0 && x(point.x) <= width);
  return { inView, roomy: scatter || inView.length * LEAST_POINT_SPACING <= width };
}

function paintLine(canvas: Canvas, series: Series): void {
  const { pen, x, y, ink } = canvas;
  trace(
    pen,
    series.points.map((point) => [x(point.x), y(point.y)]),
  );
  pen.strokeStyle = ink(series.color);
  pen.lineWidth = inViewOf(canvas, series).roomy && !series.thin ? 1.75 : 1;
  pen.stroke();
}

function paintPoints(canvas: Canvas, series: Series): void {
  const { pen, width, x, y, ink } = canvas;
  const { inView, roomy } = inViewOf(canvas, series);
  pen.globalAlpha = series.faint ? 0.5 : 1;
  pen.lineWidth = 1.5;
  const outlines = new Map(Object.entries(OUTLINES).map(([shape, d]) => [shape, new Path2D(d)]));
  const usual = series.faint || series.small || !roomy ? 0.7 : 1;
  const origin = pen.getTransform();
  const painted = new Set<number>();
  for (const point of inView) {
    // Colours repeat, so even a crowded line ends in its shape.
    const isEnd = !series.scatter && point === inView.at(-1);
    const style = point.style ?? (roomy || isEnd ? series : undefined);
    const outline = style && outlines.get(style.shape);
    if (!outline) continue;
    const [left, top] = [x(point.x), y(point.y)];
    // Of ten thousand points in a cloud, most would only cover one that is there.
    const spot = Math.round(top / SPOT) * Math.ceil(width + 1) + Math.round(left / SPOT);
    if (series.scatter && !point.style && painted.has(spot)) continue;
    painted.add(spot);
    const size = style.shape === "cross" ? 1.3 : isEnd ? 1 : usual;
    pen.transform(size, 0, 0, size, left, top);
    pen.fillStyle = ink(style.hollow ? "var(--surface)" : style.color);
    pen.fill(outline);
    if (style.hollow) {
      pen.strokeStyle = ink(style.color);
      pen.stroke(outline);
    }
    pen.setTransform(origin);
  }
  pen.globalAlpha = 1;
}

function paintGuide(canvas: Canvas, { label, through }: Guide): void {
  const { pen, width, x, y } = canvas;
  const left = (value: number) => (isFinite(value) ? x(value) : value < 0 ? 0 : width);
  const corners = through.map(([a, b]): [number, number] => [left(a), y(b)]);
  paintDashes(canvas, corners, "var(--muted)");
  const [bend = 0, top = 0] = corners.at(-2) ?? [];
  if (label)
    paintLabel(
      canvas,
      label,
      Math.max(4, Math.min(bend, width) - pen.measureText(label).width - 10),
      top - 1,
    );
}

export function paint(axes: uPlot, plot: Plot, ink: Canvas["ink"]): void {
  const { ctx: pen, bbox } = axes;
  const canvas: Canvas = {
    pen,
    width: bbox.width / devicePixelRatio,
    height: bbox.height / devicePixelRatio,
    x: (value) => axes.valToPos(value, "x"),
    y: (value) => axes.valToPos(value, "y"),
    ink,
  };
  pen.save();
  pen.transform(devicePixelRatio, 0, 0, devicePixelRatio, bbox.left, bbox.top);
  pen.font = font(11);
  pen.textAlign = "left";
  pen.textBaseline = "alphabetic";
  pen.lineJoin = "bevel";
  paintMarks(canvas, plot.series);
  pen.beginPath();
  pen.rect(0, -6, canvas.width, canvas.height + 12);
  pen.clip();
  for (const series of plot.series) paintBand(canvas, series);
  for (const series of plot.series) if (!series.scatter) paintLine(canvas, series);
  for (const series of plot.series) paintPoints(canvas, series);
  for (const guide of plot.guides ?? []) paintGuide(canvas, guide);
  pen.restore();
}
