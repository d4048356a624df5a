// Added to SimCord's page, which words a countdown only once, and which loses a click if the
// button is redrawn between press and release, or is pushed aside by a picture that loads.
const PRESSED = "button:active, [role=option]:active";
const UNITS = [["week", 604800], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const relative = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });

function updateCountdowns(now) {
  for (const stamp of document.querySelectorAll("time.discord-timestamp")) {
    if (/[:/,]/.test(stamp.textContent)) continue; // A date or a time of day.
    const seconds = Date.parse(stamp.dateTime) / 1000 - now;
    const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
    const text = relative.format(Math.round(seconds / size), unit);
    if (stamp.textContent !== text) stamp.textContent = text;
  }
}

const pictureHeights = new WeakMap();
document.addEventListener("load", ({ target }) => {
  if (!target.matches(".channel-message img.embed-image")) return;
  target.style.height = "";
  pictureHeights.set(target.closest(".channel-message"), `${target.height}px`);
}, true);

function keepRoomForPictures() {
  for (const picture of document.querySelectorAll("img.embed-image:not([src])")) {
    picture.style.height = pictureHeights.get(picture.closest(".channel-message")) ?? "";
  }
}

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
    requestAnimationFrame(keepRoomForPictures);
  }
  return answer;
};
