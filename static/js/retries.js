// A POST that gets no answer may have worked. The page asks for its receipt (campaigns/support/receipts.py), and a retry
// is the very same request, which the server answers as it did the first time.
const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// Sends a POST from a temporary element, for a button that may be removed before the response's events arrive.
async function postFromPage(path, options) {
  const source = document.body.appendChild(document.createElement("span"));
  await htmx.ajax("POST", path, { source, target: "#dialog", ...options }).catch(() => {});
  source.remove();
}

(() => {
  const HEADER = "Tap-Id";
  const on = (name, handler) => document.addEventListener(name, handler);
  // Taps that got no answer, by id. A tap is removed while it is being sent again.
  const unanswered = new Map();

  // A request's path and fields, to recognise a repeat. The one-time key is omitted, as a redrawn button has a new one.
  function gistOf({ path, formData }) {
    const fields = [...formData].filter(([name]) => name !== "key");
    return JSON.stringify([path, fields.map(([name, value]) => [name, value.name ?? value])]);
  }

  // Listen on the window, so that this runs after every other script has changed the request.
  addEventListener("htmx:configRequest", ({ detail: request }) => {
    if (request.verb !== "post") return;
    const gist = gistOf(request);
    const earlier = unanswered.get(request.headers[HEADER]) ?? [...unanswered.values()].find((tap) => tap.gist === gist);
    request.headers[HEADER] = earlier?.id ?? newKey();
    if (earlier) request.parameters = request.formData = earlier.formData;
  });

  on("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig: request } }) => {
    if (request.verb !== "post") return;
    const { path, formData, headers: { [HEADER]: id } } = request;
    const tap = { id, elt, path, formData, gist: gistOf(request) };
    withdrawOffer();
    unanswered.delete(id);
    xhr.addEventListener("loadend", () => {
      // A 5xx counts as no answer, since a proxy sends one when it loses the reply.
      if (xhr.status && xhr.status < 500) return;
      unanswered.set(id, tap);
      offerRetry(tap, xhr.status ? errorIn(xhr) : "No answer from the server.");
      askForReceipts();
    });
  });

  // The red bar offers to send the last unanswered tap again.
  let offer = null;
  function offerRetry(tap, message) {
    const button = parseHtml('<button class="btn btn-sm" type="button">Try again</button>').firstChild;
    button.addEventListener("click", () => sendAgain(tap));
    say(message, button);
    offer = { tap, button };
  }
  const isOffered = (tap) => offer?.tap === tap && offer.button.isConnected;
  function withdrawOffer(tap = offer?.tap) {
    if (tap && isOffered(tap)) hush();
  }

  function sendAgain({ id, elt, path }) {
    const headers = { [HEADER]: id };
    if (elt.isConnected) htmx.ajax("POST", path, { source: elt, headers }).catch(() => {});
    else postFromPage(path, { headers });
  }

  // Once a form is edited, it no longer matches the unanswered tap. It stays open even if that tap worked.
  on("input", ({ target: { form } }) => {
    for (const tap of unanswered.values()) {
      if (!form?.contains(tap.elt)) continue;
      tap.isChanged = true;
      withdrawOffer(tap);
    }
  });

  let isAsking = false;
  let shouldAskAgain = false;
  async function askForReceipts() {
    const url = document.body.dataset.receipts;
    if (!url || !unanswered.size) return;
    shouldAskAgain = isAsking;
    if (isAsking) return;
    isAsking = true;
    const asked = [...unanswered.values()];
    const replies = await fetchJson(`${url}?${new URLSearchParams(asked.map(({ id }) => ["tap", id]))}`);
    isAsking = false;
    // Skip a tap that was sent again meanwhile, since the new request will bring its answer.
    for (const tap of asked.filter((each) => replies && unanswered.get(each.id) === each)) {
      if (replies[tap.id]) finish(tap, replies[tap.id]);
      else if (!isOffered(tap)) unanswered.delete(tap.id);
    }
    if (shouldAskAgain) askForReceipts();
  }

  function fetchJson(url) {
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), 5000);
    return fetch(url, { redirect: "error", signal: giveUp.signal }).then((response) => response.json()).catch(() => null);
  }

  // Do what the lost reply would have done.
  function finish(tap, events) {
    unanswered.delete(tap.id);
    withdrawOffer(tap);
    htmx.trigger(document.body, "tap:proved", { key: tap.formData.get("key") });
    if (tap.isChanged) return;
    for (const [name, detail] of Object.entries(events)) {
      htmx.trigger(tap.elt.isConnected ? tap.elt : document.body, name, detail);
    }
  }

  // Ask again at any sign that the server can be reached.
  on("live:heard", askForReceipts);
  on("visibilitychange", askForReceipts);
  addEventListener("online", askForReceipts);
})();
