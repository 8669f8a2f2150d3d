// Draws the server's elements (dashboard/web/h.py) with React. `Screen` is the Dash component that holds them.
(() => {
  const { createElement, Fragment, memo, useEffect, useLayoutEffect, useRef, useState } = React;
  const q = window.queuescope;

  // Elements with behaviour of their own, by tag. Other scripts add theirs.
  q.elements = {};
  // What must finish before a paint counts as done.
  q.drawing = new Set();

  q.draw = (node) => {
    if (!Array.isArray(node)) return node;
    const [tag, attributes, children] = node;
    const drawn = children.map(q.draw);
    if (tag === "") return createElement(Fragment, attributes, ...drawn);
    if (q.elements[tag]) return createElement(q.elements[tag], { tag, ...attributes }, ...drawn);
    if (!attributes.act) return createElement(tag, attributes, ...drawn);
    const { act, ...plain } = attributes;
    return createElement(tag, { ...plain, onClick: (event) => click(event, act) }, ...drawn);
  };

  function click(event, action) {
    const { currentTarget: node, target } = event;
    const inner = target.closest("a, button, input, label, select, textarea");
    if (inner && inner !== node && node.contains(inner)) return;
    if (node.tagName === "A" && (event.ctrlKey || event.metaKey || event.shiftKey)) {
      node.href = q.address(action.path, action.view);
      return;
    }
    event.preventDefault();
    q.act(action);
  }

  // Sends an action that has no field of its own to show a refusal at.
  q.act = async (...sent) => {
    const refused = await q.send(...sent);
    if (refused) q.toast(refused, "bad");
    return refused;
  };

  q.elements.Section = memo(
    ({ section }) => q.draw(section.tree),
    (before, after) => before.section === after.section,
  );

  q.elements.Dash = ({ component, on = {}, slots = {}, children }) => {
    const [own, setOwn] = useState({});
    useEffect(() => setOwn({}), [JSON.stringify(component.props)]);
    const setProps = (changed) => {
      setOwn((before) => ({ ...before, ...changed }));
      for (const [name, value] of Object.entries(changed)) {
        if (on[name]) q.act(on[name], name === "n_clicks" ? undefined : value);
      }
    };
    const drawn = Object.fromEntries(Object.entries(slots).map(([name, node]) => [name, q.draw(node)]));
    const props = { ...component.props, ...own, ...drawn, setProps, ...(children !== undefined && { children }) };
    return createElement(window[component.namespace][component.type], props);
  };

  const plotly = new Promise((resolve) => {
    if (window.Plotly) resolve();
    else document.getElementById("plotly-script").addEventListener("load", resolve);
  });

  // A figure that fills its box. A click sends `click` with the point's customdata.
  q.elements.Chart = ({ tag, figure, config, click, ...attributes }) => {
    const box = useRef();
    const latest = useRef();
    latest.current = click;

    useLayoutEffect(() => {
      const node = box.current;
      const drawn = plotly.then(async () => {
        if (!node.isConnected) return;
        const first = !node.on;
        // Plotly writes into what it is given, and a section may be drawn again.
        const { data, layout } = structuredClone(figure);
        await Plotly.react(node, data, { ...layout, ...measure(node) }, { ...config, responsive: false });
        if (first) listen(node, latest);
      });
      q.drawing.add(drawn);
      drawn.finally(() => q.drawing.delete(drawn));
    }, [figure]);

    useEffect(() => {
      const node = box.current;
      const observer = new ResizeObserver(() => {
        const size = measure(node);
        const changed = node.layout && (size.width !== node.layout.width || size.height !== node.layout.height);
        if (changed && node.offsetWidth) Plotly.relayout(node, size);
      });
      observer.observe(node.parentNode);
      return () => {
        observer.disconnect();
        window.Plotly?.purge(node);
      };
    }, []);

    const { id, ...outer } = attributes;
    return createElement("div", outer, createElement("div", { id, ref: box, className: "chart-plot" }));
  };

  const measure = ({ parentNode: box }) => ({ width: Math.max(box.clientWidth, 10), height: Math.max(box.clientHeight, 10) });

  function listen(node, click) {
    const choose = ({ points }) => {
      const value = points[0].customdata ?? points[0].data.meta;
      if (click.current && value !== undefined) q.act(click.current, Array.isArray(value) ? value[0] : value);
    };
    node.on("plotly_click", (event) => ["icicle", "treemap"].includes(event.points[0].data.type) || choose(event));
    for (const kind of ["icicle", "treemap"]) {
      node.on(`plotly_${kind}click`, (event) => {
        choose(event);
        return !click.current; // Choosing takes the place of Plotly's own zoom.
      });
    }
  }

  const nextFrame = () => new Promise((resolve) => (document.hidden ? resolve() : requestAnimationFrame(resolve)));

  const Page = memo(() => {
    const [tree, setTree] = useState(null);
    q.setTree = setTree;
    return tree ? q.draw(tree) : createElement("div", { className: "starting", role: "status" }, "Loading Queuescope…");
  });

  q.Screen = ({ reply, setProps }) => {
    useEffect(() => {
      q.attach({
        request: (request) => setProps({ request }),
        status: (status) => q.setStatus(status),
        async draw(tree) {
          ReactDOM.flushSync(() => q.setTree(tree));
          await Promise.allSettled(q.drawing);
          await nextFrame();
        },
      });
    }, []);
    useLayoutEffect(() => {
      if (reply) queueMicrotask(() => q.receive(reply));
    }, [reply]);
    return createElement(Fragment, null, createElement(Page), createElement(q.Messages));
  };
})();
