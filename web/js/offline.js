// Keeps the site for offline play, and notices new versions of it.
{
  const footer = document.getElementById("offline");
  const reaches = (worker, states) =>
    new Promise((resolve) => {
      const check = () => states.includes(worker.state) && resolve();
      worker.addEventListener("statechange", check);
      check();
    });
  const ask = (worker, question) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      worker.postMessage(question, [port2]);
    });

  // The worker is asked, since an event can come before the page listens for it.
  const compareVersions = async ({ active }) => {
    const version = await ask(active, "version");
    if (typeof version !== "string" || version === pig.site.version) return;
    pig.outdated = true;
    dispatchEvent(new Event("outdated"));
  };
  // In Chromium, a request that arrives while the old worker stops leaves the new one waiting,
  // until it is told again not to.
  const hurry = async (worker) => {
    await reaches(worker, ["installed", "activating", "activated", "redundant"]);
    const timer = setInterval(() => (worker.state === "installed" ? worker.postMessage("take-over") : clearInterval(timer)), 1000);
  };
  const hurryEach = (registration) => {
    registration.onupdatefound = () => hurry(registration.installing);
    for (const worker of [registration.installing, registration.waiting]) if (worker) hurry(worker);
  };
  const within = (seconds, promise) =>
    Promise.race([promise.catch(() => {}), new Promise((resolve) => setTimeout(resolve, seconds * 1000))]);
  const update = async (registration, patience = 600) => {
    hurryEach(registration);
    await within(patience, registration.update()); // offline, this version carries on
    const next = registration.installing ?? registration.waiting;
    if (next) await reaches(next, ["activated", "redundant"]);
    await compareVersions(registration);
  };

  // A link may name a rule set or a player that is newer than the stored or cached page.
  pig.catchUpWithLink = async () => {
    if (!pig.link.isUnknown || !pig.site.worker) return;
    // A network that does not answer gets little time. A new version that is arriving gets more.
    // One that comes later still is taken up by Python.
    const look = async () => {
      if (navigator.serviceWorker?.controller) return update(await navigator.serviceWorker.ready, 2);
      const page = await fetch(location.href, { cache: "reload", signal: AbortSignal.timeout(2000) });
      pig.outdated = page.ok && !(await page.text()).includes(pig.site.version);
    };
    await within(30, look());
    if (!pig.outdated) return;
    pig.reload();
    await new Promise(() => {});
  };

  // Firefox would ask the player. The others decide by themselves.
  const keepStorage = async () => {
    const { state } = await navigator.permissions.query({ name: "persistent-storage" }).catch(() => ({}));
    if (state === "granted" || !navigator.userAgent.includes("Firefox")) await navigator.storage.persist();
  };

  // Gives the id of the sentence that says how it went.
  const store = async () => {
    const workers = navigator.serviceWorker;
    if (!workers) return "offline-no-worker";
    const registration = await workers.register(pig.site.worker).catch(() => workers.controller && workers.getRegistration());
    if (!registration) return "offline-refused";
    const first = registration.active ?? registration.installing ?? registration.waiting;
    await reaches(first, ["activated", "redundant"]);
    if (!registration.active) return "offline-not-stored";
    workers.oncontrollerchange = () => compareVersions(registration);

    // Another site on this origin may have emptied the cache, so ask, and don't assume.
    const stored = ask(registration.active, "store");
    update(registration);
    return (await stored) ? "offline-ready" : "offline-not-stored";
  };
  // A network can come back with no event, so a failure is tried again, less and less often.
  let retry;
  let retrySeconds = 30;
  const storeAndReport = async () => {
    const outcome = await store().catch(() => "offline-refused");
    clearTimeout(retry);
    footer.textContent = pig.say(outcome);
    if (outcome === "offline-ready") {
      document.documentElement.dataset.offline = "ready";
    } else {
      retry = setTimeout(storeAndReport, retrySeconds * 1000);
      retrySeconds = Math.min(2 * retrySeconds, 3600);
    }
  };

  // Called once Python has started, so that the worker finds the runtime in the HTTP cache.
  pig.keepOffline = () => {
    if (!pig.site.worker) return;
    if (pig.outdated) dispatchEvent(new Event("outdated")); // again, as Python was not yet listening
    keepStorage().catch(() => {});
    storeAndReport();
    // These look for a new version, and try again if the site could not be stored.
    addEventListener("online", storeAndReport);
    document.addEventListener("visibilitychange", () => document.hidden || storeAndReport());
  };
}
