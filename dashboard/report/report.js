// Each chart becomes a vector image, which scales to any screen or paper.
(async () => {
  const images = document.querySelectorAll("img.chart");
  for (const [at, { data, layout, height }] of JSON.parse(document.getElementById("figures").textContent).entries()) {
    for (const trace of data) trace.showlegend = Boolean(trace.name);
    const showlegend = data.some((trace) => trace.name);
    const margin = { ...layout.margin, t: layout.margin.t + (showlegend ? 28 : 0) };
    images[at].src = await Plotly.toImage({ data, layout: { ...layout, showlegend, margin } }, { format: "svg", width: 720, height });
  }
  document.documentElement.dataset.drawn = "";
})();
