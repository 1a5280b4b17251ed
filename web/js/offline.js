// Registers the service worker once Python has started, so that it finds the runtime in the HTTP
// cache, and says in the footer how that went.
pig.keepOffline = async () => {
  if (!pig.site.worker) return;
  const footer = document.getElementById("offline");
  const reaches = (worker, states) =>
    new Promise((resolve) => {
      const check = () => states.includes(worker.state) && resolve();
      worker.addEventListener("statechange", check);
      check();
    });

  try {
    const workers = navigator.serviceWorker;
    if (!workers) throw new Error("this browser has no service worker here");
    const returning = Boolean(workers.controller);
    const registration = await workers.register(pig.site.worker).catch(async (error) => {
      if (!returning) throw new Error("the service worker was refused", { cause: error });
      return workers.getRegistration();
    });
    const first = registration.active ?? registration.installing ?? registration.waiting;
    await reaches(first, ["activated", "redundant"]);
    if (!registration.active) throw new Error("storage is full, or a download failed");

    // Another site on this origin may have emptied the cache, so ask, and don't assume.
    const { port1, port2 } = new MessageChannel();
    registration.active.postMessage("store", [port2]);
    const { data: stored } = await new Promise((resolve) => (port1.onmessage = resolve));
    if (!stored) throw new Error("storage is full, or a download failed");
    document.documentElement.dataset.offline = "ready";
    footer.textContent = "Ready to play offline";

    workers.addEventListener("controllerchange", () => {
      if (returning) footer.textContent = "A new version is ready for your next visit";
    });
    await registration.update().catch(() => {}); // offline, this version carries on
  } catch (error) {
    footer.textContent = `Not kept for offline play: ${error.message}`;
  }
};
