// Each chart becomes a vector image, which scales to any screen or paper.
(async () => {
  const images = document.querySelectorAll("img.chart");
  for (const [at, { data, layout }] of JSON.parse(document.getElementById("figures").textContent).entries()) {
    for (const trace of data) trace.showlegend = Boolean(trace.name);
    const showlegend = data.some((trace) => trace.name);
    const margin = { ...layout.margin, t: layout.margin.t + (showlegend ? 28 : 0) };
    const rows = data[0]?.orientation === "h" ? layout.yaxis.range[0] + 0.5 : 0;
    const height = rows ? 60 + rows * (data.length > 1 ? 48 : 26) : 340;
    images[at].src = await Plotly.toImage({ data, layout: { ...layout, showlegend, margin } }, { format: "svg", width: 720, height });
  }
  document.documentElement.dataset.drawn = "";
})();
