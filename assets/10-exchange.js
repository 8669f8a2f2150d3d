// The tab's side of the exchange: one ordered queue of actions, and at most one request that carries any.
// An action leaves the queue only when the server has settled it, so none is lost to a failure or a reload.
window.queuescope = (() => {
  const PREFIX = JSON.parse(document.getElementById("_dash-config").textContent).requests_pathname_prefix;
  const RETRY_MS = 1500;
  const TIMEOUT_MS = 60000;
  const KEPT = "queuescope.pending";
  const tab = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const otherTabs = new BroadcastChannel(`queuescope${PREFIX}`);

  const state = { ...readAddress(), digest: "", copy: null, shown: null, unsaved: "", offline: false, waiting: false };
  let queue = [];
  let sections = new Map();
  let flight = null; // The request whose reply is awaited.
  let screen = null;
  let counter = 0;
  let timer = null;
  let behind = true; // A repaint is due, though no action asks for one.
  let returnedTo = null; // Where the Back button led, until the queue has emptied.
  let painting = 0;

  function readAddress() {
    const { s, link, ...view } = Object.fromEntries(new URLSearchParams(location.search));
    const path = `/${location.pathname.slice(PREFIX.length)}`.replace(/(.)\/$/, "$1");
    return { path, view, scenario: s ?? null, link: link ?? null };
  }

  function address(path = state.path, changes = {}) {
    const entries = Object.entries({ s: state.scenario, link: state.link, ...state.view, ...changes });
    const query = new URLSearchParams(entries.filter(([, value]) => value !== null)).toString();
    return PREFIX + path.slice(1) + (query && `?${query}`);
  }

  const changes = (sent) => sent.action.kind !== "view";
  const inTrouble = () => Boolean(state.unsaved || state.offline);

  // Resolves, once the result is painted, to "" or to the reason why the action was refused.
  // With `latest`, it replaces the same action if that has not left yet, as when a slider is dragged.
  function send(action, value, { fields = {}, latest = false } = {}) {
    if (action.kind === "browser") return Promise.resolve(api.commands[action.name](...(action.args ?? []))).then(() => "");
    return new Promise((resolve) => {
      const values = value === undefined ? [] : [value];
      const last = queue.at(-1);
      const replaces = latest && last && !last.again && last.latest === latest;
      const waiters = [...(replaces ? queue.pop().waiters : []), resolve];
      queue.push({ tab, number: ++counter, scenario: state.scenario, action, values, fields, latest, waiters });
      keep();
      transmit();
    });
  }

  function refresh() {
    behind = true;
    transmit();
  }

  function transmit(polling = false) {
    const mayInterrupt = flight?.polling && !flight.batch.length && queue.length;
    if (screen && !state.waiting && (!flight || mayInterrupt)) {
      clearTimeout(timer);
      if (returnedTo && !queue.length) {
        Object.assign(state, returnedTo);
        returnedTo = null;
      }
      const batch = queue.slice(0, 1000);
      const { path, view, scenario, link, digest, shown } = state;
      const request = { path, view, scenario, link, digest, shown, polling, known: [...sections.keys()] };
      request.theme = document.documentElement.dataset.bsTheme;
      request.actions = batch.map(({ waiters, latest, ...sent }) => sent);
      if (state.unsaved) request.copy = state.copy;
      const body = JSON.stringify(request, (_, value) => value?.toWellFormed?.() ?? value);
      for (const sent of batch) sent.again = true;
      flight = { id: ++counter, batch, polling, hadCopy: Boolean(request.copy) };
      behind = false;
      timer = setTimeout(failed, TIMEOUT_MS);
      screen.request({ id: flight.id, body });
    }
    report();
  }

  function failed(error) {
    if (error?.status === 413 && flight?.batch.length) {
      // Sending it again would fail for ever, and hold up every edit behind it.
      const size = (sent) => JSON.stringify(sent.values).length;
      flight.batch = [flight.batch.reduce((largest, sent) => (size(sent) > size(largest) ? sent : largest))];
      return receive({ id: flight.id, refused: "That is larger than this server, or its proxy, accepts at once." });
    }
    flight = null;
    state.offline = behind = true;
    later(RETRY_MS);
    keep();
    report();
  }

  function later(milliseconds, polling = false) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      state.waiting = false;
      transmit(polling);
    }, milliseconds);
  }

  function receive({ id, body, refused }) {
    if (id !== flight?.id) return; // Overtaken by a newer request.
    const { batch, hadCopy } = flight;
    clearTimeout(timer);
    flight = null;
    state.offline = false;
    const reply = refused ? refusal(batch, refused) : JSON.parse(body);
    if (reply.wait) {
      state.waiting = behind = true;
      later(Math.max(1000 * reply.wait, 1000));
      return report();
    }
    const saved = reply.digest && state.digest && reply.digest !== state.digest && batch.some(changes);
    adopt(reply);
    const results = settle(batch, reply);
    keep();
    if (saved) otherTabs.postMessage(state.scenario);
    for (const { text, tone } of reply.toasts ?? []) api.toast(text, tone);
    for (const { name, data } of reply.downloads ?? []) api.save(name, data);
    paint(reply, results);

    const unsent = queue.some((sent) => !sent.again);
    if (state.unsaved && !unsent) later(reply.tree || hadCopy || !state.copy ? RETRY_MS : 0, Boolean(state.shown));
    else if (queue.length || behind || returnedTo) transmit();
    else if (reply.refresh !== undefined) later(1000 * reply.refresh, true);
    report();
  }

  // The server could not read the request at all, so sending it again would not help.
  function refusal(batch, reason) {
    const settled = Object.fromEntries(batch.map((sent) => [`${sent.tab}/${sent.number}`, reason]));
    const { path, view, scenario } = state;
    const toasts = batch.length ? [] : [{ text: reason, tone: "bad" }];
    const tree = sections.size ? undefined : ["div", { className: "starting" }, [reason]];
    return { path, view, scenario, settled, toasts, tree };
  }

  function adopt(reply) {
    const moved = state.scenario && (reply.path !== state.path || reply.scenario !== state.scenario);
    Object.assign(state, { path: reply.path, view: reply.view, scenario: reply.scenario });
    Object.assign(state, { shown: reply.shown ?? null, unsaved: reply.unsaved ?? "" });
    if (!reply.unsaved) state.link = null;
    if (reply.copy) Object.assign(state, { digest: reply.digest, copy: reply.copy });
    if (reply.title) document.title = reply.title;
    if (moved) scrollTo(0, 0);
    if (returnedTo || address() === location.pathname + location.search) return;
    try {
      history[moved ? "pushState" : "replaceState"](null, "", address());
    } catch {
      // Safari refuses more than a few of these a second, which playback exceeds. A later one catches up.
    }
  }

  function settle(batch, reply) {
    const results = [];
    for (const sent of batch) {
      const refused = reply.settled?.[`${sent.tab}/${sent.number}`];
      if (refused === undefined && !(reply.unsaved && reply.tree)) continue;
      if (refused && !sent.waiters.length) api.toast(refused, "bad");
      results.push(...sent.waiters.splice(0).map((resolve) => () => resolve(refused ?? "")));
      if (refused === undefined) sent.action = { ...sent.action, view: {}, path: null }; // Shown, but not saved yet.
      else queue = queue.filter((other) => other !== sent);
    }
    return results;
  }

  async function paint(reply, results) {
    painting += 1;
    if (reply.tree) {
      const held = sections;
      sections = new Map();
      const collect = (node) => {
        if (!Array.isArray(node)) return;
        if (node[0] !== "Section") return node[2].forEach(collect);
        const { digest } = node[1];
        const section = held.get(digest) ?? { tree: reply.sections[digest] };
        sections.set(digest, (node[1].section = section));
        collect(section.tree);
      };
      collect(reply.tree);
      await screen.draw(reply.tree);
    }
    for (const finish of results) finish();
    painting -= 1;
    document.dispatchEvent(new CustomEvent("queuescope:painted", { detail: state }));
    report();
  }

  function report() {
    const working = queue.length || behind || painting || (flight && !flight.polling);
    const phase = state.offline ? "offline" : state.waiting ? "waiting" : state.unsaved ? "unsaved" : working ? "busy" : state.shown ? "running" : "idle";
    const root = document.documentElement.dataset;
    root.saving = queue.some(changes);
    if (root.phase !== phase) root.phase = phase;
    screen?.status({ phase, cause: state.unsaved, pending: queue.filter(changes).length });
  }

  // What is not saved yet outlives a reload. The receipts on the server keep it from being applied twice.
  function keep() {
    const pending = queue.filter(changes).map((sent) => ({ ...sent, again: true, waiters: [] }));
    const { scenario, digest, copy } = state;
    try {
      if (!pending.length && !inTrouble()) sessionStorage.removeItem(KEPT);
      else sessionStorage.setItem(KEPT, JSON.stringify({ scenario, pending, ...(inTrouble() && { digest, copy }) }));
    } catch {
      // Too large for the browser's allowance. The queue in memory still holds it.
    }
  }

  function stored(storage, key) {
    try {
      return window[storage].getItem(key);
    } catch {
      return null; // Cookies are blocked, and storage with them. The server's reply will say so.
    }
  }

  function attach(drawer) {
    const { scenario, pending, ...copy } = JSON.parse(stored("sessionStorage", KEPT)) ?? {};
    if (pending && !state.link && (state.scenario ?? scenario) === scenario) {
      Object.assign(state, { scenario }, copy);
      queue = pending;
    }
    screen = drawer;
    transmit();
  }

  addEventListener("popstate", () => {
    returnedTo = readAddress();
    refresh();
  });
  addEventListener("beforeunload", (event) => (inTrouble() || state.waiting) && queue.some(changes) && event.preventDefault());
  otherTabs.onmessage = ({ data }) => data === state.scenario && refresh();

  const api = { PREFIX, state, commands: {}, address, attach, failed, receive, refresh, send, stored };
  api.view = (view) => send({ kind: "view", view }, undefined, { latest: Object.keys(view).join() });
  return api;
})();
