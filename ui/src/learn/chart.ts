// The four methods against n, timed on this machine when the chart first comes into view.
import { ask, isStaticSite, Job } from "../api";
import { drawingWidth, enable, fill, find, onPress, say, svg, table } from "../dom";
import { busy } from "../waiting";
import { duration, grouped, methods } from "../words";

interface Lap {
  method: string;
  n: number;
  count: string;
  seconds: number;
}

/** Each method has a marker of its own, as well as a colour. */
const markers = {
  scan: "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  columns: "m-3.5-3.5h7v7h-7z",
  bitmask: "m0-5l5 8.5h-10z",
  colour: "m0-5.5l5 5.5l-5 5.5l-5-5.5z",
};

function range(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, i) => from + i);
}

function plot(laps: Lap[], width: number): SVGElement {
  const height = 300;
  const box = { left: 52, right: width - 6, top: 34, bottom: height - 40 };
  const sizes = range(Math.min(6, ...laps.map(({ n }) => n)), Math.max(16, ...laps.map(({ n }) => n)));
  const decade = ({ seconds }: Lap) => Math.log10(Math.max(seconds, 1e-6));
  const [lowest, highest] = [
    Math.floor(Math.min(-5, ...laps.map(decade))),
    Math.ceil(Math.max(0, ...laps.map(decade))),
  ];
  const x = (n: number) => box.left + ((sizes.indexOf(n) + 0.3) / (sizes.length - 0.7)) * (box.right - box.left);
  const y = (power: number) => box.bottom - ((power - lowest) / (highest - lowest)) * (box.bottom - box.top);

  const keyWidth = Math.min(100, width / methods.length);
  const lines = methods.map((method, i) => {
    const points = laps.filter((lap) => lap.method === method).map((lap) => `${x(lap.n)} ${y(decade(lap))}`);
    const key = (width - keyWidth * methods.length) / 2 + i * keyWidth + 8;
    return svg(
      "g",
      { class: `method ${method}` },
      svg("polyline", { points: points.join(" ") }),
      svg("path", { d: [...points, `${key} 10`].map((point) => `M${point}${markers[method]}`).join("") }),
      svg("text", { x: key + 9, y: 10 }, method),
    );
  });
  return svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": "Time against board size for each method. The table that follows has the figures.",
    },
    ...range(lowest, highest).flatMap((power) => [
      svg("line", { class: "rule", x1: box.left, x2: box.right, y1: y(power), y2: y(power) }),
      svg("text", { class: "time", x: box.left - 6, y: y(power) }, duration(10 ** power)),
    ]),
    ...sizes.map((n) => svg("text", { x: x(n), y: box.bottom + 14 }, String(n))),
    svg("text", { x: (box.left + box.right) / 2, y: height - 8 }, "board size n"),
    ...lines,
  );
}

function figures(laps: Lap[]): HTMLElement {
  const rows = [...new Map(laps.map(({ n, count }) => [n, count]))].map(([n, count]) => {
    const times = methods.map((method) => laps.find((lap) => lap.n === n && lap.method === method));
    return [String(n), grouped(count), ...times.map((lap) => (lap ? duration(lap.seconds) : ""))];
  });
  return table(["n", "solutions", ...methods], rows);
}

export class Chart {
  private readonly host = find("chart");
  private readonly status = find("chart-status");
  private readonly again = onPress(find("chart-again"), () => this.measure());
  private readonly job = new Job((message) => this.rest("bad", message));
  private laps: Lap[] = [];
  private wanted = true;

  constructor() {
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.host);
    new IntersectionObserver((entries) => {
      if (this.wanted && entries.some((entry) => entry.isIntersecting)) this.measure();
    }).observe(this.host);
  }

  stop(): void {
    this.wanted ||= this.job.running;
    this.job.cancel();
  }

  private measure(): void {
    this.wanted = false;
    this.laps = [];
    enable(this.again, false);
    say(this.status, "plain", busy("Measuring…"));
    this.job.start(async (signal) => {
      this.laps = await ask<Lap[]>("race", {}, signal, (lap: Lap) => {
        this.laps.push(lap);
        this.draw();
      });
      this.rest(
        "plain",
        `Measured just now, on one thread of ${isStaticSite ? "this browser" : "the machine that serves this page"}.`,
      );
    });
  }

  private rest(tone: "plain" | "bad", message: string): void {
    say(this.status, tone, message);
    enable(this.again, true);
  }

  private draw(): void {
    if (this.host.clientWidth === 0) return;
    fill(this.host, plot(this.laps, drawingWidth(this.host)));
    fill(find("chart-table"), figures(this.laps));
  }
}
