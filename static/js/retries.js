// A POST that gets no answer may have worked. The page asks for its receipt (campaigns/support/receipts.py), and a retry
// is the very same request, which the server answers as it did the first time.
const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// Sends a POST for a button that may be gone before the answer comes, and is then no place to hear it.
async function postFromPage(path, options) {
  const source = document.body.appendChild(document.createElement("span"));
  await htmx.ajax("POST", path, { source, target: "#dialog", ...options }).catch(() => {});
  source.remove();
}

(() => {
  const HEADER = "Tap-Id";
  const on = (name, handler) => document.addEventListener(name, handler);
  // By id. A tap that is being sent again is not among them.
  const unanswered = new Map();

  // What a request says. Its one-time key is left out, since a button gets a new one when it is drawn again.
  function gistOf({ path, formData }) {
    const fields = [...formData].filter(([name]) => name !== "key");
    return JSON.stringify([path, fields.map(([name, value]) => [name, value.name ?? value])]);
  }

  // On the window, so that every other script has had its say about the request.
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
      // A proxy answers with a 5xx when it is the one that lost the reply.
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

  // A form that is changed no longer says what was sent. It stays open, whatever became of that.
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
    // A tap that was sent again meanwhile gets its answer that way.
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

  // Any sign that the server is within reach, or that something has happened there.
  on("live:heard", askForReceipts);
  on("visibilitychange", askForReceipts);
  addEventListener("online", askForReceipts);
})();
