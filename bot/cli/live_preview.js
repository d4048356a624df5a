// Added to SimCord's page, which words a countdown only once, and which loses a click if the
// button is redrawn between press and release, or is pushed aside by a picture that loads.
const PRESSED = "button:active, [role=option]:active";
const UNITS = [["week", 604800], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

function updateCountdowns(now) {
  for (const stamp of document.querySelectorAll("time[data-style=R]")) {
    const relative = new Intl.RelativeTimeFormat(stamp.lang, { numeric: "auto" });
    const seconds = Date.parse(stamp.dateTime) / 1000 - now;
    const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
    const text = relative.format(Math.round(seconds / size), unit);
    if (stamp.textContent !== text) stamp.textContent = text;
  }
}

// Even opening a menu redraws every message, and each picture loads again. Until it has, it takes
// the room of the last one. Only a style is in force before the page measures where to scroll.
const keepRoom = new CSSStyleSheet();
keepRoom.replaceSync("img.embed-image:not(.loaded) { height: var(--last-picture, auto) }");
document.adoptedStyleSheets.push(keepRoom);
document.addEventListener("load", ({ target }) => {
  if (!target.matches("img.embed-image")) return;
  target.classList.add("loaded");
  const { height } = getComputedStyle(target);
  target.closest(".channel-message")?.style.setProperty("--last-picture", height);
}, true);

// What a click posts, or makes taller, stays in view until the page is scrolled by hand.
const [timeline, list] = ["timeline", "message-list"].map((id) => document.getElementById(`channel-${id}`));
const newest = () => [...list.querySelectorAll(".channel-message")].at(-1)?.dataset.messageId;
let followed = () => false;
timeline.addEventListener("click", ({ target }) => {
  const clicked = target.closest("button.component-button")?.closest(".channel-message");
  const before = newest();
  followed = () => clicked && (clicked.dataset.messageId === before || newest() !== before);
}, true);
for (const scrolling of ["wheel", "touchmove", "keydown", "pointerdown"]) {
  timeline.addEventListener(scrolling, () => (followed = () => false), { passive: true });
}
new ResizeObserver(() => followed() && (timeline.scrollTop = timeline.scrollHeight)).observe(list);

document.addEventListener("pointerdown", ({ target, pointerId }) => {
  target.closest("button.component-button")?.setPointerCapture(pointerId);
});

const readJson = Response.prototype.json;
Response.prototype.json = async function () {
  const answer = await readJson.call(this);
  const { demoTime } = answer;
  if (demoTime) {
    delete answer.demoTime; // The page redraws for any state that differs from the last.
    while (document.querySelector(PRESSED)) await new Promise((wake) => setTimeout(wake, 20));
    requestAnimationFrame(() => updateCountdowns(demoTime));
  }
  return answer;
};
