// Says so if the page's own download stalls or is cut short, as the rest of it then can't.
if (pig.supported) {
  const STALL_SECONDS = 15;
  const root = document.documentElement;
  const { content: sentence, dataset } = document.querySelector("meta[name=cut-short]");
  const notice = Object.assign(document.createElement("p"), { role: "alert", textContent: `${sentence} ` });
  const retry = notice.appendChild(Object.assign(document.createElement("button"), { textContent: dataset.button }));
  notice.style = "position:fixed;inset:30% 0 auto;z-index:9;padding:2em;background:#fff;color:#222;font:1.1rem/2 sans-serif;text-align:center";
  // The HTTP cache may have kept the part that came.
  retry.onclick = () => fetch(location.href, { cache: "reload" }).then((page) => page.text()).then(() => location.reload(), () => {});

  const stall = setTimeout(() => root.append(notice), STALL_SECONDS * 1000);
  document.addEventListener("readystatechange", () => {
    clearTimeout(stall);
    if (pig.isWhole) return notice.remove();
    root.dataset.state = "failed";
    root.append(notice);
  });
}
