// Keeps the page's one stream open, and passes on what it hears as `live:…` events on the body.
// The table screen runs this, so it keeps to ES2019.
(() => {
  const holder = () => document.querySelector("[data-stream]");
  if (!holder()) return;

  const SILENCE = 40000; // The server sends a heartbeat every 15 seconds.
  // On a healthy stream, a move's update arrives at about the same time as its reply.
  const ECHO = 700;
  const GRACE = 2500;
  // A stream that is not ready after this long may be stuck in a proxy's buffer.
  const HELD_BACK = 4000;
  const POLL = 2000;
  const PROBE = 60000;
  // How long a hidden tab stays connected, so that a call can still change its title.
  const LINGER = matchMedia("(pointer: fine)").matches ? 30 * 60000 : 20000;

  let source = null;
  let failures = 0;
  let heardAt = 0;
  let hiddenAt = 0;
  // A tab that was opened in the background takes no connection until it is shown.
  let paused = document.hidden;
  let polling = false;
  let retryTimer, graceTimer, lingerTimer;

  const emit = (name, detail) =>
    document.body.dispatchEvent(new CustomEvent(`live:${name}`, { bubbles: true, cancelable: true, detail }));

  function streamUrl() {
    const url = new URL(holder().dataset.stream, location.href);
    url.searchParams.set("after", holder().dataset.after || "");
    if ("as" in holder().dataset) url.searchParams.set("as", holder().dataset.as);
    if (polling) url.searchParams.set("poll", "");
    return url;
  }

  const fromLog = (name) => ({ data, lastEventId }) => {
    holder().dataset.after = lastEventId;
    emit(name, data);
  };

  const handlers = {
    entry: fromLog("entry"),
    redraw: fromLog("redraw"),
    gone: fromLog("gone"),
    ready() {
      failures = 0;
      clearTimeout(retryTimer);
      clearTimeout(graceTimer);
      graceTimer = null;
      document.body.dataset.live = "on";
      emit("resumed");
      if (polling) retry(POLL);
    },
    reset() {
      // Reconnect anyway if the page fails to fetch its log, and so never sends `live:connect`.
      retry(10000);
      emit("reset");
    },
    reload() {
      pause();
      // A page that may hold typed text cancels the event, and stays.
      if (emit("reload")) location.reload();
    },
    board: ({ data }) => emit("board", data),
    parts: ({ data }) => emit("parts", data),
    nudge: () => emit("nudge"),
    presence: ({ data }) => emit("presence", data.split(" ").filter(Boolean)),
    // A new connection brings the whole board, and with it a turn that has begun at midnight.
    beat({ data }) {
      const isDue = (time) => new Date(time.dateTime) <= new Date(data);
      if ([...document.querySelectorAll("time[data-due]")].some(isDue)) connect();
    },
  };

  function connect() {
    close();
    paused = false;
    heardAt = Date.now();
    source = new EventSource(streamUrl());
    for (const [name, handle] of Object.entries(handlers)) {
      source.addEventListener(name, (event) => {
        heardAt = Date.now();
        handle(event);
        emit("heard");
      });
    }
    if (!polling) retryTimer = setTimeout(startPolling, HELD_BACK);
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) reloadIfShutOut();
      retry(Math.min(5000, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
    };
  }

  // A response that ends gets through any buffering proxy, so poll for just the catch-up.
  function startPolling() {
    polling = true;
    connect();
    setTimeout(probe, HELD_BACK);
  }

  // The server may only have been slow: go back to the stream as soon as one gets through.
  function probe() {
    if (paused) return setTimeout(probe, PROBE);
    const url = streamUrl();
    for (const name of ["poll", "as"]) url.searchParams.delete(name);
    const trial = new EventSource(url);
    const giveUp = setTimeout(() => (trial.close(), setTimeout(probe, PROBE)), HELD_BACK);
    trial.addEventListener("ready", () => {
      clearTimeout(giveUp);
      trial.close();
      polling = false;
      if (!paused) connect();
    });
  }

  function close() {
    clearTimeout(retryTimer);
    if (source) source.close();
    source = null;
    graceTimer = graceTimer || setTimeout(() => (document.body.dataset.live = "off"), polling ? POLL + GRACE : GRACE);
  }

  function retry(delay) {
    close();
    retryTimer = setTimeout(connect, delay);
  }

  function pause() {
    close();
    paused = true;
  }

  // EventSource doesn't say why it was refused, so ask again.
  async function reloadIfShutOut() {
    const response = await fetch(streamUrl(), { redirect: "manual" }).catch(() => null);
    if (!response) return;
    if (response.body) response.body.cancel();
    if (response.type === "opaqueredirect" || [401, 403, 404].includes(response.status)) handlers.reload();
  }

  // A browser allows six connections to a server, so hidden tabs disconnect when another tab is opened or shown.
  const tabs = new BroadcastChannel("live");
  tabs.onmessage = () => document.hidden && pause();

  function wake() {
    clearTimeout(lingerTimer);
    tabs.postMessage("shown");
    // A phone that slept may have lost the connection without any error.
    if (!source || heardAt < hiddenAt && Date.now() - hiddenAt > 3000) connect();
  }

  function hide() {
    hiddenAt = Date.now();
    lingerTimer = setTimeout(pause, LINGER);
  }

  // If a move brings nothing down the stream, the stream has died silently, so reconnect.
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post") return;
    const sentAt = Date.now();
    xhr.addEventListener("loadend", () => {
      // A refusal often means that the board is out of date.
      if (xhr.status >= 400 && xhr.status !== 422 && xhr.status !== 429) connect();
      // A move that got no answer may have worked too.
      if (xhr.status === 204 || !xhr.status) setTimeout(() => (!source || polling || heardAt < sentAt) && connect(), source && !polling ? ECHO : 0);
    });
  });

  document.addEventListener("visibilitychange", () => (document.hidden ? hide() : wake()));
  document.addEventListener("live:connect", () => source || connect(), { capture: true });
  addEventListener("online", () => paused || connect());
  addEventListener("offline", () => paused || retry(1000));
  addEventListener("pagehide", pause);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  setInterval(() => source && Date.now() - heardAt > SILENCE && connect(), 5000);

  // Start after the other deferred scripts, which listen for the live events.
  addEventListener("DOMContentLoaded", () => (document.hidden ? hide() : wake()));
})();
