// What charts do in the browser: downloads, clicks on a stack's layers, and playback.
(() => {
  const { createElement, useEffect, useRef, useState } = React;
  const q = window.queuescope;
  const PLAY_MS = 20000; // A whole run, however long.
  const FRAME_MS = 60;

  // On white paper, with the title and the legend that the page draws outside the figure.
  q.commands.saveChart = (id, format) => {
    const node = document.getElementById(id);
    const title = node.parentNode.getAttribute("aria-label");
    const { data, layout } = structuredClone({ data: node.data, layout: node.layout });
    const text = Object.assign(document.createElement("span"), { textContent: title }).innerHTML;
    Object.assign(layout, {
      paper_bgcolor: "#ffffff",
      title: { text: `<b>${text}</b>`, x: 0, xref: "container", y: 1, yanchor: "top", pad: { t: 20, l: 16 }, font: { size: 16 } },
      showlegend: data.some((trace) => trace.name),
      legend: { orientation: "h", x: 0, y: 1.01, yanchor: "bottom", traceorder: "normal" },
      margin: { l: layout.margin.l + 12, r: layout.margin.r + 12, t: 84, b: layout.margin.b + 16 },
    });
    const filename = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
    return Plotly.downloadImage({ data, layout }, { format, filename, width: 1000, height: 520, scale: format === "png" ? 2 : 1 });
  };

  // Plotly reports every layer at the clicked time. The one under the pointer is the lowest whose top is above it.
  function chooseLayer(node, { points, event }) {
    const box = node.getBoundingClientRect();
    const depth = ((event.clientY - box.top) * node.offsetHeight) / box.height; // Present enlarges its charts.
    const layers = points.filter((point) => point.data.stackgroup).sort((a, b) => a.curveNumber - b.curveNumber);
    const choice = layers.find((point) => point.y > 0 && point.bbox.y0 <= depth)?.data.meta;
    const entries = [...node.closest(".panel-body").querySelectorAll("[data-choice]")];
    const entry = entries.find((each) => each.dataset.choice === choice);
    if (entry) entry.click();
    else if (document.querySelector(".scrubber")) q.view({ t: Math.round(points[0].x) });
  }

  const heard = new WeakSet();
  document.addEventListener("queuescope:painted", () => {
    for (const node of document.querySelectorAll(".timed .js-plotly-plot")) {
      if (heard.has(node)) continue;
      heard.add(node);
      node.on("plotly_click", (click) => node.closest(".timed") && chooseLayer(node, click));
    }
  });

  // Each step waits for its paint, so a slow server makes playback coarser and never builds a backlog.
  q.elements.Play = ({ at, end, step }) => {
    const [playing, setPlaying] = useState(false);
    const run = useRef();
    run.current = { at, end, step };

    useEffect(() => {
      if (!playing) return;
      let stopped = false;
      const stop = new AbortController();
      document.addEventListener("input", ({ target }) => target.closest(".scrubber") && setPlaying(false), { signal: stop.signal });
      (async () => {
        const fromStart = q.state.view.t === undefined || run.current.at >= run.current.end;
        let time = fromStart ? 0 : run.current.at;
        while (!stopped) {
          const began = performance.now();
          const { end, step } = run.current;
          const t = Math.min(end, Math.round(time / step) * step);
          await Promise.all([q.view({ t }), new Promise((resolve) => setTimeout(resolve, FRAME_MS))]);
          if (t >= run.current.end) return setPlaying(false);
          time += (run.current.end * Math.min(performance.now() - began, 1000)) / PLAY_MS;
        }
      })();
      return () => {
        stopped = true;
        stop.abort();
      };
    }, [playing]);

    const label = playing ? "Pause" : "Play";
    const icon = createElement("i", { className: `bi bi-${playing ? "pause" : "play"}-fill`, "aria-hidden": true });
    const props = { type: "button", className: "button primary play", title: label, "aria-label": label };
    return createElement("button", { ...props, onClick: () => setPlaying(!playing) }, icon);
  };
})();
